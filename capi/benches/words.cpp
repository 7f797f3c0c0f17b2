// The time of one word from each bit generator, and of one normal by each route.

#include <chrono>
#include <cstdio>
#include <lanerand.hpp>

template <class Draw>
static void report(const char *name, Draw draw) {
    constexpr int count = 200000;
    std::chrono::duration<double, std::nano> best = std::chrono::hours(1);
    for (int run = 0; run < 20; run++) {
        auto start = std::chrono::steady_clock::now();
        decltype(draw()) sum = 0;
        for (int i = 0; i < count; i++) sum += draw();
        [[maybe_unused]] volatile auto kept = sum;
        best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
    }
    std::printf("%-40s %5.2f ns\n", name, best.count() / count);
}

int main() {
    lanerand::engine rng(1);
    report("std::mt19937", std::mt19937());
    report("lanerand::mt19937", lanerand::mt19937());
    report("std::mt19937_64", std::mt19937_64());
    report("lanerand::mt19937_64", lanerand::mt19937_64());
    report("lanerand::bit_generator", lanerand::bit_generator(rng));
    report("std::normal_distribution on std::mt19937",
           [words = std::mt19937(), normal = std::normal_distribution()]() mutable { return normal(words); });
    report("lanerand::normal_distribution",
           [&rng, normal = lanerand::normal_distribution()] { return normal(rng); });
}
