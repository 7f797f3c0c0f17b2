// What only a C host can do to the library: bad pointers, foreign modes, threads and forks.
#define _POSIX_C_SOURCE 200809L

#include <dirent.h>
#include <fenv.h>
#include <lanerand.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

#define CHECK(holds) ((holds) ? (void)0 : fail(__LINE__, #holds))
#define OK(call) CHECK((call) == LANERAND_OK)
#define FAILS(call, status, cause) \
    CHECK((call) == (status) && strstr(lanerand_error_message(), cause))
#define REFUSED(call, cause) FAILS(call, LANERAND_BAD_ARGUMENT, cause)

enum { LONG = 1 << 20 };

static void fail(int line, const char *text) {
    fprintf(stderr, "line %d: %s\nlast message: %s\n", line, text, lanerand_error_message());
    exit(1);
}

static bool same_place(const lanerand_engine *a, const lanerand_engine *b) {
    uint8_t saved[2][LANERAND_CHECKPOINT_SIZE];
    OK(lanerand_checkpoint(a, saved[0], sizeof saved[0]));
    OK(lanerand_checkpoint(b, saved[1], sizeof saved[1]));
    return !memcmp(saved[0], saved[1], sizeof saved[0]);
}

static void bad_input_changes_nothing(lanerand_engine *rng, lanerand_engine *twin) {
    double x[4] = {7, 7, 7, 7}, bad[4] = {1, 1, -1, 1}, one = 1;
    bool flags[3] = {true, true, true};
    uint64_t index = 7;
    uint8_t saved[LANERAND_CHECKPOINT_SIZE];
    lanerand_argument arguments[3] = {{LANERAND_F64, &one, 1}, {LANERAND_F64, bad, 4}, {0, NULL, 0}};

    REFUSED(lanerand_normal_f64(NULL, 0, 1, x, 4), "rng is null");
    REFUSED(lanerand_normal_f64(rng, 0, 1, NULL, 4), "out is null");
    REFUSED(lanerand_normal_f64(rng, 0, -1, x, 4), "sd must be");
    REFUSED(lanerand_normal_f64(rng, NAN, 1, x, 0), "mean must be");
    REFUSED(lanerand_normal_f64(rng, 0, 1, x, SIZE_MAX), "no array can have");
    REFUSED(lanerand_normal_f64(rng, 0, 1, x, SIZE_MAX / 8 + 2), "no array can have");
    REFUSED(lanerand_normal_each_f64(rng, &one, 1, bad, 4, x, 4), "sd at index 2");
    REFUSED(lanerand_normal_each_f64(rng, &one, 1, NULL, 4, x, 4), "sd is null");
    REFUSED(lanerand_bernoulli_each_bool(rng, bad, 2, flags, 3), "p must have length 1 or 3");
    REFUSED(lanerand_fill(rng, "gauss", NULL, 0, LANERAND_F64, x, 4), "one of uniform");
    REFUSED(lanerand_fill(rng, NULL, NULL, 0, LANERAND_F64, x, 4), "name is null");
    REFUSED(lanerand_fill(rng, "gamma", NULL, 0, LANERAND_F64, x, 4), "shape");
    REFUSED(lanerand_fill(rng, "normal", NULL, 0, 99, x, 4), "99 is no value type");
    REFUSED(lanerand_fill(rng, "normal", NULL, 0, LANERAND_U8, x, 4), "one of f64, f32");
    REFUSED(lanerand_fill(rng, "normal", NULL, 0, LANERAND_F64, (char *)x + 1, 2), "aligned");
    REFUSED(lanerand_fill(rng, "normal", arguments, 3, LANERAND_F64, x, 4), "at most 2");
    REFUSED(lanerand_unit_sphere_f64(rng, 3, x, 4), "whole rows of 3");
    REFUSED(lanerand_unit_sphere_f64(rng, UINT64_MAX, x, 4), "dimensions must be");
    REFUSED(lanerand_multivariate_normal_f64(rng, bad, 2, bad, 3, x, 4), "covariance must have length 4");
    REFUSED(lanerand_multivariate_normal_f64(rng, bad, 2, bad, 4, x, 4), "symmetric");
    REFUSED(lanerand_histogram_f64(rng, bad, 4, bad, 3, x, 4), "edge");
    REFUSED(lanerand_skip(rng, "dirichlet", LANERAND_F64, 1), "without rows");
    REFUSED(lanerand_skip_rows(rng, "dirichlet", LANERAND_F64, 0, 1), "row_len must be");
    REFUSED(lanerand_sample_weighted(rng, bad, 4, &index, 1), "weight at index 2");
    REFUSED(lanerand_sample_weighted(rng, bad, 2, NULL, 1), "out is null");
    REFUSED(lanerand_shuffle(rng, x, SIZE_MAX / 2, 8), "no array can have");
    REFUSED(lanerand_shuffle(rng, x, 4, 0), "size must be");
    REFUSED(lanerand_sin_cos_f64(x, x + 1, 3), "overlap");
    REFUSED(lanerand_exp_f64(NULL, 1), "values is null");
    REFUSED(lanerand_brownian_bridge_f64(bad, 4, x, 4), "time");
    REFUSED(lanerand_set_backend(rng, "neon"), "one of avx512");
    REFUSED(lanerand_set_threads(-1), "threads must be");
    REFUSED(lanerand_checkpoint(rng, saved, 47), "at least 48");
    CHECK(!lanerand_with_generator("pcg", 1) && lanerand_error_status() == LANERAND_BAD_ARGUMENT);
    CHECK(!lanerand_sampler_new("normal", LANERAND_F64, arguments, 2));
    CHECK(!lanerand_sobol_scrambled(0, rng) && !lanerand_stream(NULL, 1));
    CHECK(!lanerand_mt19937_from_key(NULL, 0));

    OK(lanerand_checkpoint(rng, saved, sizeof saved));
    FAILS(lanerand_restore(rng, saved, 47), LANERAND_BAD_CHECKPOINT, "truncated");
    saved[20] ^= 1;
    FAILS(lanerand_restore(rng, saved, sizeof saved), LANERAND_BAD_CHECKPOINT, "altered");

    OK(lanerand_normal_f64(rng, 0, 1, NULL, 0));
    CHECK(same_place(rng, twin) && x[0] == 7 && x[3] == 7 && flags[0] && index == 7);
}

static void the_end_of_the_stream_is_a_status(lanerand_engine *rng, lanerand_engine *twin) {
    bool flags[2] = {true, true};
    uint64_t word;
    uint8_t byte = 7;
    for (int i = 0; i < 64; i++) OK(lanerand_skip(rng, "bits", LANERAND_U64, UINT64_C(1) << 63));
    FAILS(lanerand_bits_u64(rng, &word, 1), LANERAND_END_OF_STREAM, "end of the stream");
    FAILS(lanerand_bits_u8(rng, &byte, 1), LANERAND_END_OF_STREAM, "end of");
    FAILS(lanerand_bernoulli_bool(rng, 0.5, flags, 2), LANERAND_END_OF_STREAM, "end of");
    FAILS(lanerand_shuffle(rng, flags, 2, 1), LANERAND_END_OF_STREAM, "end of");
    FAILS(lanerand_sample_distinct(rng, 5, &word, 1), LANERAND_END_OF_STREAM, "end of");
    CHECK(flags[0] && byte == 7 && !same_place(rng, twin));
}

static void every_route_gives_the_same_values(lanerand_engine *rng, lanerand_engine *twin) {
    uint32_t whole[100], part[60];
    uint8_t saved[LANERAND_CHECKPOINT_SIZE];
    double *weights = malloc(3 * sizeof *weights);
    for (int i = 0; i < 3; i++) weights[i] = i + 1;
    lanerand_argument list = {LANERAND_F64, weights, 3};
    lanerand_sampler *choice = lanerand_sampler_new("Choice", LANERAND_U32, &list, 1);
    OK(lanerand_choice_u32(rng, weights, 3, whole, 100));
    free(weights);

    OK(lanerand_skip(twin, "choice", LANERAND_U32, 15));
    OK(lanerand_sampler_skip(choice, twin, 25));
    OK(lanerand_checkpoint(twin, saved, sizeof saved));
    OK(lanerand_set_backend(rng, "portable"));
    OK(lanerand_restore(rng, saved, sizeof saved));
    REFUSED(lanerand_sampler_fill(choice, rng, LANERAND_U64, part, 30), "type of out");
    OK(lanerand_sampler_fill(choice, rng, LANERAND_U32, part, 60));
    CHECK(!memcmp(part, whole + 40, sizeof part));
    lanerand_sampler_free(choice);
}

static void rows_are_skipped_whole(lanerand_engine *rng, lanerand_engine *twin) {
    float whole[30], last[3];
    double alpha[] = {0.5, 1, 2};
    lanerand_argument list = {LANERAND_F64, alpha, 3};
    lanerand_sampler *dirichlet = lanerand_sampler_new("dirichlet", LANERAND_F32, &list, 1);
    CHECK(lanerand_sampler_row_len(dirichlet) == 3 && lanerand_sampler_row_len(NULL) == 0);
    OK(lanerand_dirichlet_f32(rng, alpha, 3, whole, 30));
    OK(lanerand_skip_rows(twin, "dirichlet", LANERAND_F32, 3, 4));
    OK(lanerand_sampler_skip(dirichlet, twin, 5));
    OK(lanerand_sampler_fill(dirichlet, twin, LANERAND_F32, last, 3));
    CHECK(!memcmp(last, whole + 27, sizeof last) && same_place(rng, twin));
    lanerand_sampler_free(dirichlet);
}

static void parameters_may_be_overwritten(lanerand_engine *rng, lanerand_engine *twin) {
    double x[5000], next[5000], sd = 1;
    for (int i = 0; i < 5000; i++) x[i] = i;
    OK(lanerand_normal_each_f64(twin, x, 4999, &sd, 1, next, 4999));
    OK(lanerand_normal_each_f64(rng, x, 4999, &sd, 1, x + 1, 4999));
    CHECK(!memcmp(x + 1, next, 4999 * sizeof *x));
}

static void a_shuffle_ignores_the_size(lanerand_engine *rng, lanerand_engine *twin) {
    uint32_t small[1000], large[1000][3];
    for (uint32_t i = 0; i < 1000; i++) small[i] = large[i][0] = large[i][1] = large[i][2] = i;
    OK(lanerand_shuffle(rng, small, 1000, sizeof *small));
    OK(lanerand_shuffle(twin, large, 1000, sizeof *large));
    for (int i = 0; i < 1000; i++) CHECK(small[i] == large[i][0] && small[i] == large[i][2]);
    CHECK(small[0] != 0);
}

static void a_twister_resumes_from_its_state(void) {
    uint32_t terms[624], key = 42, word;
    size_t position;
    double first;
    lanerand_mt19937 *python = lanerand_mt19937_from_key(&key, 1), *cpp = lanerand_mt19937_new(5489);
    OK(lanerand_mt19937_fill_f64(python, &first, 1));
    CHECK(first == 0.6394267984578837);
    OK(lanerand_mt19937_skip(cpp, 9999));
    OK(lanerand_mt19937_state(cpp, terms, 624, &position));
    lanerand_mt19937 *resumed = lanerand_mt19937_from_state(terms, 624, position);
    OK(lanerand_mt19937_fill(resumed, &word, 1));
    CHECK(word == 4123659995);
    lanerand_mt19937_free(python);
    lanerand_mt19937_free(cpp);
    lanerand_mt19937_free(resumed);
}

static int thread_count(void) {
    int count = 0;
    DIR *tasks = opendir("/proc/self/task");
    for (struct dirent *task; (task = readdir(tasks));) count += task->d_name[0] != '.';
    closedir(tasks);
    return count;
}

// Many of these values are subnormal.
static float *tiny_gammas(void) {
    float *out = malloc(LONG * sizeof *out);
    lanerand_engine *rng = lanerand_new(1);
    OK(lanerand_gamma_f32(rng, 0.01f, 1, out, LONG));
    OK(lanerand_normal_f32(rng, 1e-40f, 1e-41f, out, 9));
    lanerand_free(rng);
    return out;
}

static void *repeats(void *expected) {
    float *again = tiny_gammas();
    CHECK(!memcmp(again, expected, LONG * sizeof *again));
    free(again);
    return NULL;
}

static void modes_threads_and_forks_change_no_value(void) {
    float *expected = tiny_gammas();
    int subnormals = 0;
    for (int i = 0; i < LONG; i++) subnormals += fpclassify(expected[i]) == FP_SUBNORMAL;
    CHECK(subnormals > 0 && thread_count() == 1);

    fesetround(FE_UPWARD);
#ifdef __SSE__
    // Flush-to-zero and denormals-are-zero.
    unsigned mode = _mm_getcsr() | 0x8040;
    _mm_setcsr(mode);
#endif
    repeats(expected);
    OK(lanerand_set_threads(3));
    repeats(expected);
    CHECK(thread_count() == 4 && fegetround() == FE_UPWARD);
#ifdef __SSE__
    CHECK(_mm_getcsr() == mode);
#endif

    pthread_t other;
    CHECK(!pthread_create(&other, NULL, repeats, expected));
    repeats(expected);
    pthread_join(other, NULL);

    // The sanitizer's allocator is not safe in a fork while the pool's threads are still busy.
    nanosleep(&(struct timespec){.tv_nsec = 200000000}, NULL);
    int status;
    pid_t child = fork();
    if (child == 0) {
        alarm(60);
        repeats(expected);
        _exit(thread_count() != 4);
    }
    CHECK(waitpid(child, &status, 0) == child && status == 0);
    free(expected);
}

int main(void) {
    void (*tests[])(lanerand_engine *, lanerand_engine *) = {
        bad_input_changes_nothing,     the_end_of_the_stream_is_a_status,
        parameters_may_be_overwritten, every_route_gives_the_same_values,
        a_shuffle_ignores_the_size,    rows_are_skipped_whole,
    };
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
        lanerand_engine *rng = lanerand_new(i), *twin = lanerand_clone(rng);
        tests[i](rng, twin);
        lanerand_free(rng);
        lanerand_free(twin);
    }
    lanerand_free(NULL);
    a_twister_resumes_from_its_state();
    modes_threads_and_forks_change_no_value();
    return 0;
}
