// The C++ header, against the C functions and the standard library.

#include <cassert>
#include <lanerand.hpp>
#include <numeric>
#include <string>

namespace lr = lanerand;

static void distributions_fill_any_range_as_in_c() {
    lr::engine rng(1), twin = rng;
    std::vector<float> x(100), expected(100);
    lr::check(lanerand_gamma_f32(twin.get(), 2.5, 1, expected.data(), 100));
    const lr::gamma_distribution<float> gamma(2.5);
    lr::engine moved = lr::engine(rng);
    gamma.fill(rng, x);
    gamma.skip(moved, 99);
    assert(x == expected && gamma(moved) == x[99]);

    long long dice[9];
    std::array<std::int64_t, 9> theirs;
    lr::int_distribution<long long>(1, 6).fill(rng, dice);
    lr::check(lanerand_int_i64(twin.get(), 1, 6, theirs.data(), 9));
    assert(std::equal(theirs.begin(), theirs.end(), dice));

    const std::vector<double> weights{0, 0, 3};
    assert(lr::choice_distribution({0, 1})(rng) == 1 && lr::choice_distribution(weights)(rng) == 2);
    assert(lr::bernoulli_distribution(1)(rng));

    lr::normal_distribution<float>::fill_each(rng, x, expected, 0);
    std::reverse(expected.begin(), expected.end());
    lr::normal_distribution<float>::fill_each(rng, expected, x, 0);
    assert(x == expected && x[0] > 0);
}

static void rows_fill_a_flat_range() {
    lr::engine rng(1);
    std::array<double, 6> x;
    const lr::multivariate_normal_distribution twins({0, 0}, {1, 1, 1, 1});
    twins.fill(rng, x);
    assert(twins.row_len() == 2 && x[4] == x[5] && x[3] != x[4]);
    lr::unit_sphere_distribution(1).fill(rng, x);
    assert(x[5] * x[5] == 1);
    std::array<std::uint32_t, 3> cells;
    lr::multinomial_distribution<std::uint32_t>(10, {0, 1, 0}).fill(rng, cells);
    assert(cells[1] == 10);
    assert(lr::histogram_distribution({0, 1, 2}, {0, 1})(rng) >= 1);
}

static void engines_are_values_and_errors_are_exceptions() {
    lr::engine rng = lr::engine::from_text("run 7", "lfg").stream(2), other = lr::engine::from_os();
    assert(rng.checkpoint() != other.checkpoint());
    other.restore(rng.checkpoint());
    std::vector<int> order(50);
    std::iota(order.begin(), order.end(), 0);
    auto same = order;
    rng.shuffle(order);
    other.shuffle(same);
    assert(order == same && !std::is_sorted(order.begin(), order.end()));

    auto throws = [](int status, const char *cause, auto call) {
        try {
            call();
        } catch (const lr::error &error) {
            return error.status == status && std::string(error.what()).find(cause) == 0;
        }
        return false;
    };
    assert(throws(LANERAND_BAD_ARGUMENT, "sd must be", [] { lr::normal_distribution(0, -1); }));
    assert(throws(LANERAND_BAD_CHECKPOINT, "cannot read", [&] { rng.restore(std::string("no")); }));
}

template <class Ours, class Theirs>
static void same_outputs(Ours ours, Theirs theirs) {
    static_assert(Ours::min() == Theirs::min() && Ours::max() == Theirs::max());
    for (std::size_t count : {3u, 1500u, 0u, 700u, 5000u}) {
        for (std::size_t i = 0; i < count; i++) assert(ours() == theirs());
        ours.discard(count);
        theirs.discard(count);
        std::vector<typename Ours::result_type> words(count);
        Ours copy = ours;
        copy.fill(words);
        ours = copy;
        for (auto word : words) assert(word == theirs());
    }
    assert(std::normal_distribution<>()(ours) == std::normal_distribution<>()(theirs));
}

static void bit_generators_follow_their_sources() {
    std::seed_seq seeds{1, 2, 3};
    lr::mt19937 reseeded(1);
    reseeded.seed(seeds);
    same_outputs(reseeded, std::mt19937(seeds));
    same_outputs(lr::mt19937(), std::mt19937());
    same_outputs(lr::mt19937_64(42), std::mt19937_64(42));
    same_outputs(lr::mt19937_64(seeds), std::mt19937_64(seeds));

    lr::engine rng(1);
    lr::bit_generator words(rng);
    const lr::bits_distribution<std::uint64_t> bits;
    for (int i = 0; i < 2000; i++) assert(words() == bits(rng));
    words.discard(1000000000000);
    bits.skip(rng, 1000000000000);
    assert(words() == bits(rng));
}

static void sobol_points_become_paths() {
    auto plain = lr::sobol::unscrambled(2);
    std::array<float, 4> points;
    plain.skip(1);
    plain.fill(points);
    assert((points == std::array{0.5f, 0.5f, 0.75f, 0.25f}));

    lr::engine rng(1);
    std::vector<double> normals(2);
    lr::sobol(2, rng).fill_normal(normals);
    auto path = normals;
    lr::brownian_bridge({1, 4}, path);
    assert(path[1] == 2 * normals[0]);
}

int main() {
    distributions_fill_any_range_as_in_c();
    rows_fill_a_flat_range();
    engines_are_values_and_errors_are_exceptions();
    bit_generators_follow_their_sources();
    sobol_points_become_paths();
}
