// Timing server for std::mt19937 (job `bits_u32`) and for the memory's own limit (job `memset`).
//
// Each input line `JOB COUNT` gets one line in reply: 4-byte values a second at COUNT values a
// call, or `-` for an unknown job.

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <iostream>
#include <random>
#include <sstream>
#include <string>

namespace {

constexpr double SECONDS = 0.02;

[[noreturn]] void fail(const char *message) {
    std::cerr << "mt19937: " << message << '\n';
    std::exit(1);
}

// The one buffer, touched as it grows so that no timing includes page faults.
std::uint32_t *buffer(std::size_t bytes) {
    static void *data;
    static std::size_t capacity;
    if (bytes > capacity) {
        std::free(data);
        capacity = (bytes + 63) / 64 * 64;
        data = std::aligned_alloc(64, capacity);
        if (!data) fail("out of memory");
        std::memset(data, 1, capacity);
    }
    return static_cast<std::uint32_t *>(data);
}

template <class Fill> long long rate(int count, Fill fill) {
    using Clock = std::chrono::steady_clock;
    if (count < 1) fail("COUNT must be positive");
    std::uint32_t *out = buffer(sizeof *out * count);
    long calls = 0;
    double elapsed;
    const auto start = Clock::now();
    do {
        // Batches grow so that reading the clock costs short calls nothing.
        const long batch = calls / 8 + 1;
        for (long i = 0; i < batch; i++) {
            fill(out);
            // Nothing reads the values, so the compiler could otherwise drop the stores.
            asm volatile("" : : "r"(out) : "memory");
        }
        calls += batch;
        elapsed = std::chrono::duration<double>(Clock::now() - start).count();
    } while (elapsed < SECONDS);
    return static_cast<double>(calls) * count / elapsed;
}

} // namespace

int main() {
    std::mt19937 engine(1);
    for (std::string line; std::getline(std::cin, line);) {
        std::string job;
        int count = 0;
        std::istringstream(line) >> job >> count;
        const auto bits = [&](std::uint32_t *out) { std::generate_n(out, count, std::ref(engine)); };
        // Not zero, for which some processors have a short cut that random data cannot take.
        const auto set = [&](std::uint32_t *out) { std::memset(out, 0x5a, sizeof *out * count); };
        if (job == "bits_u32") std::cout << rate(count, bits);
        else if (job == "memset") std::cout << rate(count, set);
        else std::cout << '-';
        std::cout << std::endl;
    }
}
