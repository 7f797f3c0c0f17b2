// lanerand for C++17, on top of lanerand.h.
//
//     lanerand::engine rng(42);
//     std::vector<float> x(4096);
//     lanerand::gamma_distribution<float>(2.5, 1).fill(rng, x);
//
// `out` is any contiguous range. A call that fails throws lanerand::error, and has changed nothing.

#ifndef LANERAND_HPP
#define LANERAND_HPP

#include "lanerand.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <limits>
#include <memory>
#include <random>
#include <stdexcept>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace lanerand {

struct error : std::runtime_error {
    int status = lanerand_error_status();
    error() : std::runtime_error(lanerand_error_message()) {}
};

// Throws if a function of lanerand.h has failed.
inline void check(int status) {
    if (status != LANERAND_OK) throw error();
}

template <class Object>
Object *check(Object *object) {
    if (!object) throw error();
    return object;
}

namespace detail {

template <class T>
using exactly = typename std::enable_if<true, T>::type;

template <class Range>
using element = std::remove_pointer_t<decltype(std::data(std::declval<Range &>()))>;

// By size and sign, so that `long` and `long long` both serve.
template <class T>
constexpr int type_of() {
    constexpr bool is_signed = std::is_signed_v<T>;
    if (std::is_same_v<T, float>) return LANERAND_F32;
    if (std::is_same_v<T, double>) return LANERAND_F64;
    if (std::is_same_v<T, bool>) return LANERAND_BOOL;
    switch (std::is_integral_v<T> ? sizeof(T) : 0) {
    case 1: return is_signed ? LANERAND_I8 : LANERAND_U8;
    case 2: return is_signed ? LANERAND_I16 : LANERAND_U16;
    case 4: return is_signed ? LANERAND_I32 : LANERAND_U32;
    case 8: return is_signed ? LANERAND_I64 : LANERAND_U64;
    default: return 0;
    }
}

template <class T, class... Known>
constexpr bool is_one_of = ((type_of<T>() == type_of<Known>()) || ...);

// Owns an object of the C library, and copies it by cloning.
template <class Object, auto clone, auto release>
class handle {
public:
    explicit handle(Object *object) : object_(check(object)) {}
    handle(const handle &other) : handle(clone(other.object_)) {}
    handle(handle &&other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
    handle &operator=(handle other) noexcept {
        std::swap(object_, other.object_);
        return *this;
    }
    ~handle() { release(object_); }

    // For the functions of lanerand.h.
    Object *get() { return object_; }
    const Object *get() const { return object_; }

private:
    Object *object_;
};

// Calls the function that suits the range's type, on these arguments and the range.
template <auto f32, auto f64, class Range, class... Arguments>
void on_floats(Range &range, Arguments... arguments) {
    if constexpr (std::is_same_v<element<Range>, float>) {
        check(f32(arguments..., std::data(range), std::size(range)));
    } else {
        check(f64(arguments..., std::data(range), std::size(range)));
    }
}

} // namespace detail

inline void set_threads(int threads) { check(lanerand_set_threads(threads)); }

// A stream of random bytes, and a position in it. A copy gives the same values.
class engine : public detail::handle<lanerand_engine, lanerand_clone, lanerand_free> {
public:
    explicit engine(std::uint64_t seed, const char *generator = nullptr)
        : handle(lanerand_with_generator(generator, seed)) {}

    static engine from_text(std::string_view seed, const char *generator = nullptr) {
        return engine(handle(lanerand_from_bytes(generator, seed.data(), seed.size())));
    }

    static engine from_os(const char *generator = nullptr) {
        return engine(handle(lanerand_from_os(generator)));
    }

    engine stream(std::uint64_t id) const { return engine(handle(lanerand_stream(get(), id))); }

    std::array<std::uint8_t, LANERAND_CHECKPOINT_SIZE> checkpoint() const {
        std::array<std::uint8_t, LANERAND_CHECKPOINT_SIZE> bytes;
        check(lanerand_checkpoint(get(), bytes.data(), bytes.size()));
        return bytes;
    }

    template <class Bytes>
    void restore(const Bytes &bytes) {
        static_assert(sizeof(detail::element<const Bytes>) == 1);
        auto start = reinterpret_cast<const std::uint8_t *>(std::data(bytes));
        check(lanerand_restore(get(), start, std::size(bytes)));
    }

    template <class Range>
    void shuffle(Range &&range) {
        static_assert(std::is_trivially_copyable_v<detail::element<Range>>, "use std::shuffle");
        check(lanerand_shuffle(get(), std::data(range), std::size(range), sizeof *std::data(range)));
    }

private:
    explicit engine(handle &&object) : handle(std::move(object)) {}
};

// An argument that is a number, a braced list, or any contiguous range. It is only a view.
template <class T>
class values {
public:
    values(T number) : number_(number), start_(&number_), len_(1) {}
    values(const std::initializer_list<T> &list) : start_(std::data(list)), len_(list.size()) {}
    template <class Range, class = detail::element<const Range>>
    values(const Range &range) : start_(std::data(range)), len_(std::size(range)) {}
    values(const values &) = delete;

    const T *data() const { return start_; }
    std::size_t size() const { return len_; }

private:
    T number_{};
    const T *start_;
    std::size_t len_;
};

namespace detail {

using arguments = std::initializer_list<lanerand_argument>;

template <class T>
lanerand_argument argument(const T &number) {
    return {type_of<T>(), &number, 1};
}

template <class T>
lanerand_argument argument(const values<T> &array) {
    return {type_of<T>(), array.data(), array.size()};
}

template <class T, class Out>
void fill(engine &rng, const char *name, arguments given, Out &out) {
    T *start = std::data(out);
    check(lanerand_fill(rng.get(), name, given.begin(), given.size(), type_of<T>(), start, std::size(out)));
}

} // namespace detail

// What every distribution can do. It never changes, so threads may share it.
template <class T>
class distribution {
public:
    using result_type = T;

    template <class Out>
    void fill(engine &rng, Out &&out) const {
        fill(rng, std::data(out), std::size(out));
    }

    void fill(engine &rng, T *out, std::size_t count) const {
        check(lanerand_sampler_fill(sampler_.get(), rng.get(), detail::type_of<T>(), out, count));
    }

    T operator()(engine &rng) const {
        T value;
        fill(rng, &value, 1);
        return value;
    }

    // A fill is of whole rows, and a skip counts them. Where there are no rows, this is 1.
    std::size_t row_len() const { return lanerand_sampler_row_len(sampler_.get()); }

    void skip(engine &rng, std::uint64_t count) const {
        check(lanerand_sampler_skip(sampler_.get(), rng.get(), count));
    }

protected:
    distribution(const char *name, detail::arguments given)
        : sampler_(check(lanerand_sampler_new(name, detail::type_of<T>(), given.begin(), given.size())),
                   lanerand_sampler_free) {}

private:
    std::shared_ptr<lanerand_sampler> sampler_;
};

#include "lanerand_distributions.hpp"

namespace detail {

// A UniformRandomBitGenerator that makes its words a block ahead.
template <class Word, class Source, auto fill_words, auto skip_words>
class buffered {
public:
    using result_type = Word;
    static constexpr Word(min)() { return 0; }
    static constexpr Word(max)() { return ~Word(0); }

    explicit buffered(Source source) : source_(std::move(source)) {}

    Word operator()() {
        if (used_ == block) refill();
        return words_[used_++];
    }

    template <class Out>
    void fill(Out &&out) {
        Word *start = std::data(out);
        std::size_t ready = (std::min<std::size_t>)(std::size(out), block - used_);
        check(fill_words(source_.get(), start + ready, std::size(out) - ready));
        std::copy_n(words_ + used_, ready, start);
        used_ += ready;
    }

    void discard(std::uint64_t count) {
        auto ready = static_cast<std::size_t>((std::min<std::uint64_t>)(count, block - used_));
        check(skip_words(source_.get(), count - ready));
        used_ += ready;
    }

private:
    static constexpr std::size_t block = 4096 / sizeof(Word);

    void refill() {
        check(fill_words(source_.get(), words_, block));
        used_ = 0;
    }

    Source source_;
    std::size_t used_ = block;
    Word words_[block]{};
};

template <int type>
int skip_bits(lanerand_engine *rng, std::uint64_t count) {
    return lanerand_skip(rng, "bits", type, count);
}

template <class Word, class Source, auto from_seed, auto from_seed_seq, auto fill, auto skip>
struct twister : buffered<Word, Source, fill, skip> {
    static constexpr Word default_seed = 5489;

    twister() : twister(default_seed) {}
    explicit twister(Word seed) : twister::buffered(Source(from_seed(seed))) {}
    explicit twister(const std::seed_seq &seeds) : twister::buffered(from(seeds)) {}

    template <class... Seed>
    void seed(const Seed &...value) {
        *this = twister(value...);
    }

private:
    static Source from(const std::seed_seq &seeds) {
        std::vector<std::uint32_t> words(seeds.size());
        seeds.param(words.begin());
        return Source(from_seed_seq(words.data(), words.size()));
    }
};

} // namespace detail

// For <random> and <algorithm>. It gives the words of bits_distribution, from its own copy of an engine.
using bit_generator = detail::buffered<std::uint64_t, engine, lanerand_bits_u64, detail::skip_bits<LANERAND_U64>>;

// The outputs of their namesakes in std, with `fill` and a `discard` that jumps.
using mt19937 = detail::twister<
    std::uint32_t, detail::handle<lanerand_mt19937, lanerand_mt19937_clone, lanerand_mt19937_free>,
    lanerand_mt19937_new, lanerand_mt19937_from_seed_seq, lanerand_mt19937_fill, lanerand_mt19937_skip>;
using mt19937_64 = detail::twister<
    std::uint64_t, detail::handle<lanerand_mt19937_64, lanerand_mt19937_64_clone, lanerand_mt19937_64_free>,
    lanerand_mt19937_64_new, lanerand_mt19937_64_from_seed_seq, lanerand_mt19937_64_fill, lanerand_mt19937_64_skip>;

// Sobol points, row after row.
class sobol : public detail::handle<lanerand_sobol, lanerand_sobol_clone, lanerand_sobol_free> {
public:
    sobol(std::size_t dimensions, engine &rng) : handle(lanerand_sobol_scrambled(dimensions, rng.get())) {}
    static sobol unscrambled(std::size_t dimensions) { return sobol(lanerand_sobol_unscrambled(dimensions)); }

    template <class Out>
    void fill(Out &&out) {
        detail::on_floats<lanerand_sobol_uniform_f32, lanerand_sobol_uniform_f64>(out, get());
    }

    template <class Out>
    void fill_normal(Out &&out) {
        detail::on_floats<lanerand_sobol_normal_f32, lanerand_sobol_normal_f64>(out, get());
    }

    void skip(std::uint64_t points) { check(lanerand_sobol_skip(get(), points)); }
    void reset() { check(lanerand_sobol_reset(get())); }

private:
    explicit sobol(lanerand_sobol *object) : handle(object) {}
};

// Turns rows of standard normals into Brownian paths at these times.
template <class Rows>
void brownian_bridge(const values<detail::element<Rows>> &times, Rows &&rows) {
    detail::on_floats<lanerand_brownian_bridge_f32, lanerand_brownian_bridge_f64>(rows, times.data(), times.size());
}

} // namespace lanerand

#endif
