// Timing server for Intel MKL's vector statistics library.
//
// Usage: mkl [mt19937|sfmt19937|ars5]
//
// Each input line `JOB COUNT` gets one line in reply: values a second at COUNT values a call, or
// `-` for an unknown job. The line `kernels` gets the name of the kernel library that MKL chose.

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <mkl_vsl.h>

#define SECONDS 0.02
#define LENGTH(array) (sizeof(array) / sizeof *(array))

// MKL picks much slower kernels on processors that are not Intel's, which would flatter us.
// Exported by -rdynamic, this replaces its vendor check. The 2026 releases ignore it.
int mkl_serv_intel_cpu_true(void) { return 1; }

// Name, bytes a value, and the call that fills `out` with `n` values from the stream `s`.
#define JOBS(X)                                                                                    \
    X(bits_u32, 4, viRngUniformBits32(VSL_RNG_METHOD_UNIFORMBITS32_STD, s, n, out))                \
    X(uniform_f32, 4, vsRngUniform(VSL_RNG_METHOD_UNIFORM_STD, s, n, out, 0, 1))                   \
    X(uniform_f64, 8, vdRngUniform(VSL_RNG_METHOD_UNIFORM_STD, s, n, out, 0, 1))                   \
    X(int_10000, 4, viRngUniform(VSL_RNG_METHOD_UNIFORM_STD, s, n, out, 0, 10000))                 \
    X(normal_f32, 4, vsRngGaussian(VSL_RNG_METHOD_GAUSSIAN_ICDF, s, n, out, 0, 1))                 \
    X(normal_f64, 8, vdRngGaussian(VSL_RNG_METHOD_GAUSSIAN_ICDF, s, n, out, 0, 1))                 \
    X(exponential_f32, 4, vsRngExponential(VSL_RNG_METHOD_EXPONENTIAL_ICDF, s, n, out, 0, 1))      \
    X(exponential_f64, 8, vdRngExponential(VSL_RNG_METHOD_EXPONENTIAL_ICDF, s, n, out, 0, 1))      \
    X(lognormal_f64, 8, vdRngLognormal(VSL_RNG_METHOD_LOGNORMAL_ICDF, s, n, out, 0, 1, 0, 1))      \
    X(gamma_f64, 8, vdRngGamma(VSL_RNG_METHOD_GAMMA_GNORM, s, n, out, 2.5, 0, 1))                  \
    X(beta_f64, 8, vdRngBeta(VSL_RNG_METHOD_BETA_CJA, s, n, out, 2, 5, 0, 1))                      \
    X(poisson_4, 4, viRngPoisson(VSL_RNG_METHOD_POISSON_POISNORM, s, n, out, 4))                   \
    X(poisson_1000, 4, viRngPoisson(VSL_RNG_METHOD_POISSON_PTPE, s, n, out, 1000))                 \
    X(binomial, 4, viRngBinomial(VSL_RNG_METHOD_BINOMIAL_BTPE, s, n, out, 100, 0.3))               \
    X(bernoulli, 4, viRngBernoulli(VSL_RNG_METHOD_BERNOULLI_ICDF, s, n, out, 0.3))

#define DEFINE(name, width, call)                                                                  \
    static int name(VSLStreamStatePtr s, int n, void *out) { return call; }
JOBS(DEFINE)

#define ENTRY(name, width, call) {#name, width, name},
static const struct job {
    const char *name;
    size_t width;
    int (*fill)(VSLStreamStatePtr, int, void *);
} jobs[] = {JOBS(ENTRY)};

static const struct {
    const char *name;
    int id;
} engines[] = {
    {"mt19937", VSL_BRNG_MT19937},
    {"sfmt19937", VSL_BRNG_SFMT19937},
    {"ars5", VSL_BRNG_ARS5},
};

static _Noreturn void fail(const char *message) {
    fprintf(stderr, "mkl: %s\n", message);
    exit(1);
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + 1e-9 * time.tv_nsec;
}

// The one buffer, touched as it grows so that no timing includes page faults.
static void *buffer(size_t bytes) {
    static void *data;
    static size_t capacity;
    if (bytes > capacity) {
        free(data);
        capacity = (bytes + 63) / 64 * 64;
        data = aligned_alloc(64, capacity);
        if (!data) fail("out of memory");
        memset(data, 1, capacity);
    }
    return data;
}

static double rate(const struct job *job, VSLStreamStatePtr stream, int count) {
    void *out = buffer(job->width * count);
    long calls = 0;
    double start = now(), elapsed;
    do {
        // Batches grow so that reading the clock costs short calls nothing.
        long batch = calls / 8 + 1;
        for (long i = 0; i < batch; i++)
            if (job->fill(stream, count, out) != VSL_STATUS_OK) fail("the generator failed");
        calls += batch;
        elapsed = now() - start;
    } while (elapsed < SECONDS);
    return (double)calls * count / elapsed;
}

static void print_kernels(void) {
    FILE *maps = fopen("/proc/self/maps", "r");
    if (!maps) fail("cannot read /proc/self/maps");
    char line[4096], *name = NULL;
    while (!name && fgets(line, sizeof line, maps)) name = strstr(line, "libmkl_vml_");
    fputs(name ? name : "-\n", stdout);
    fclose(maps);
}

static VSLStreamStatePtr open_stream(const char *engine) {
    for (size_t i = 0; i < LENGTH(engines); i++) {
        if (strcmp(engine, engines[i].name)) continue;
        VSLStreamStatePtr stream;
        if (vslNewStream(&stream, engines[i].id, 1) != VSL_STATUS_OK) fail("cannot open a stream");
        return stream;
    }
    fail("the engine must be mt19937, sfmt19937 or ars5");
}

static const struct job *find_job(const char *name) {
    for (size_t i = 0; i < LENGTH(jobs); i++)
        if (!strcmp(name, jobs[i].name)) return &jobs[i];
    return NULL;
}

int main(int argc, char **argv) {
    VSLStreamStatePtr stream = open_stream(argc > 1 ? argv[1] : "mt19937");
    char line[256];
    while (fgets(line, sizeof line, stdin)) {
        char name[64] = "";
        long count = 0;
        sscanf(line, "%63s %ld", name, &count);
        const struct job *job = find_job(name);
        if (!strcmp(name, "kernels")) print_kernels();
        else if (!job) puts("-");
        else if (count < 1 || count > INT_MAX) fail("COUNT must be from 1 to 2147483647");
        else printf("%.0f\n", rate(job, stream, count));
        fflush(stdout);
    }
    vslDeleteStream(&stream);
}
