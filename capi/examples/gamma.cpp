#include <cstdio>
#include <lanerand.hpp>
#include <vector>

int main() {
    std::vector<double> x(5);
    lanerand::engine rng(42);
    lanerand::gamma_distribution<double>(2.5, 1.0).fill(rng, x);
    for (double value : x) std::printf("%18.15f\n", value);
}
