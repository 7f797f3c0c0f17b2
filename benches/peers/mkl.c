// Timing server for Intel MKL, which answers with a rate for each method that it has for a job.
//
// Usage: mkl GENERATOR [METHOD]
//
// With METHOD it answers with that method's raw values instead, for exactness.py. The generator
// SOBOL serves only the quasi-random jobs, and VML only the functions.

#include "server.h"

#include <math.h>
#include <mkl.h>

// MKL picks much slower kernels on processors that are not Intel's, which would flatter us.
// Exported by -rdynamic, this replaces its vendor check. The 2026 releases ignore it.
int mkl_serv_intel_cpu_true(void) { return 1; }

#define MAX_DIMENSIONS 64
#define MAX_INPUTS 4096

static const char *dumped_method;
static VSLStreamStatePtr stream;
// What the rows and the functions read, which jobs.py describes.
static double zeros[MAX_DIMENSIONS], shares[MAX_DIMENSIONS];
static double factor[MAX_DIMENSIONS * MAX_DIMENSIONS];
static _Alignas(64) double x_f64[MAX_INPUTS], cosines_f64[MAX_INPUTS];
static _Alignas(64) float x_f32[MAX_INPUTS], cosines_f32[MAX_INPUTS];

// Each entry is a law, a type, a method, and the call that fills `out` with `n` values, given the
// parameters `p`.
#define FILL(function, method, ...) function(VSL_RNG_METHOD_##method, stream, n, out, __VA_ARGS__)
#define REAL(law, function, family, method, ...)                                                   \
    X(law, f32, method, FILL(vsRng##function, family##_##method, __VA_ARGS__))                     \
    X(law, f64, method, FILL(vdRng##function, family##_##method, __VA_ARGS__))
#define COUNT(law, function, family, method, ...)                                                  \
    X(law, u32, method, FILL(viRng##function, family##_##method, __VA_ARGS__))
#define CORRELATED(method)                                                                         \
    X(multivariate_normal, f64, method,                                                            \
      vdRngGaussianMV(VSL_RNG_METHOD_GAUSSIANMV_##method, stream, n / p[0], out, p[0],             \
                      VSL_MATRIX_STORAGE_FULL, zeros, factor))
#define FUNCTION(law, function, ...)                                                               \
    X(law, f32, LA, (vms##function(n, x_f32, __VA_ARGS__, VML_LA), 0))                             \
    X(law, f64, LA, (vmd##function(n, x_f64, __VA_ARGS__, VML_LA), 0))

#define LAWS                                                                                       \
    X(bits, u32, STD, viRngUniformBits32(VSL_RNG_METHOD_UNIFORMBITS32_STD, stream, n, out))        \
    REAL(uniform, Uniform, UNIFORM, STD, p[0], p[1])                                               \
    COUNT(integer, Uniform, UNIFORM, STD, p[0], p[1])                                              \
    REAL(normal, Gaussian, GAUSSIAN, ICDF, p[0], p[1])                                             \
    REAL(normal, Gaussian, GAUSSIAN, BOXMULLER2, p[0], p[1])                                       \
    REAL(exponential, Exponential, EXPONENTIAL, ICDF, 0, 1 / p[0])                                 \
    REAL(lognormal, Lognormal, LOGNORMAL, ICDF, p[0], p[1], 0, 1)                                  \
    REAL(lognormal, Lognormal, LOGNORMAL, BOXMULLER2, p[0], p[1], 0, 1)                            \
    REAL(gamma, Gamma, GAMMA, GNORM, p[0], 0, p[1])                                                \
    REAL(beta, Beta, BETA, CJA, p[0], p[1], 0, 1)                                                  \
    REAL(chi_squared, ChiSquare, CHISQUARE, CHI2GAMMA, p[0])                                       \
    REAL(chi_squared, Gamma, GAMMA, GNORM, p[0] / 2, 0, 2)                                         \
    REAL(weibull, Weibull, WEIBULL, ICDF, p[0], 0, p[1])                                           \
    REAL(laplace, Laplace, LAPLACE, ICDF, p[0], p[1])                                              \
    REAL(cauchy, Cauchy, CAUCHY, ICDF, p[0], p[1])                                                 \
    REAL(rayleigh, Rayleigh, RAYLEIGH, ICDF, 0, sqrt(2) * p[0])                                    \
    REAL(gumbel, Gumbel, GUMBEL, ICDF, p[0], p[1])                                                 \
    X(bernoulli, bool, ICDF, FILL(viRngBernoulli, BERNOULLI_ICDF, p[0]))                           \
    COUNT(geometric, Geometric, GEOMETRIC, ICDF, p[0])                                             \
    COUNT(poisson, Poisson, POISSON, PTPE, p[0])                                                   \
    COUNT(poisson, Poisson, POISSON, POISNORM, p[0])                                               \
    COUNT(binomial, Binomial, BINOMIAL, BTPE, p[0], p[1])                                          \
    COUNT(negative_binomial, NegBinomial, NEGBINOMIAL, NBAR, p[0], p[1])                           \
    COUNT(hypergeometric, Hypergeometric, HYPERGEOMETRIC, H2PE, p[0], p[2], p[1])                  \
    X(multinomial, u32, MULTPOISSON,                                                               \
      viRngMultinomial(VSL_RNG_METHOD_MULTINOMIAL_MULTPOISSON, stream, n / p[0], out, p[1], p[0],  \
                       shares))                                                                    \
    CORRELATED(ICDF)                                                                               \
    CORRELATED(BOXMULLER2)
#define MT19937                                                                                    \
    X(mt19937, u32, STD, viRngUniformBits(VSL_RNG_METHOD_UNIFORMBITS_STD, stream, n, out))
#define SOBOL                                                                                      \
    REAL(sobol_uniform, Uniform, UNIFORM, STD, 0, 1)                                               \
    REAL(sobol_normal, Gaussian, GAUSSIAN, ICDF, 0, 1)
#define VML                                                                                        \
    FUNCTION(ln, Ln, out)                                                                          \
    FUNCTION(exp, Exp, out)                                                                        \
    FUNCTION(pow, Powx, p[2], out)                                                                 \
    FUNCTION(normal_cdf, CdfNorm, out)                                                             \
    FUNCTION(normal_quantile, CdfNormInv, out)                                                     \
    X(sin_cos, f32, LA, (vmsSinCos(n, x_f32, out, cosines_f32, VML_LA), 0))                        \
    X(sin_cos, f64, LA, (vmdSinCos(n, x_f64, out, cosines_f64, VML_LA), 0))

#define X(law, type, method, call)                                                                 \
    static void law##_##type##_##method(const struct request *r) {                                 \
        const double *p __attribute__((unused)) = r->parameters;                                   \
        int n = r->count;                                                                          \
        void *out = r->out;                                                                        \
        require((call) == VSL_STATUS_OK, "MKL failed at " #law " by " #method);                    \
    }
LAWS MT19937 SOBOL VML
#undef X

struct entry {
    const char *law, *type, *method;
    void (*fill)(const struct request *);
};

#define X(law, type, method, call) {#law, #type, #method, law##_##type##_##method},
static const struct entry laws[] = {LAWS {0}}, twister[] = {LAWS MT19937 {0}};
static const struct entry sobol[] = {SOBOL {0}}, vml[] = {VML {0}};

// The other generators are slower, except for MCG31, whose period lasts about a second.
static const struct server {
    const char *name;
    int generator;
    const struct entry *entries;
} servers[] = {
    {"MT19937", VSL_BRNG_MT19937, twister},
    {"SFMT19937", VSL_BRNG_SFMT19937, laws},
    {"MT2203", VSL_BRNG_MT2203, laws},
    {"ARS5", VSL_BRNG_ARS5, laws},
    {"PHILOX", VSL_BRNG_PHILOX4X32X10, laws},
    {"SOBOL", VSL_BRNG_SOBOL, sobol},
    {"VML", VSL_BRNG_MT19937, vml},
}, *server;

// Equal shares, and the Cholesky factor of the covariance 0.5^|i - j|.
static void prepare_rows(int dimensions) {
    require(dimensions <= MAX_DIMENSIONS, "too many dimensions");
    for (int j = 0; j < dimensions; j++) {
        shares[j] = 1.0 / dimensions;
        for (int i = 0; i < dimensions; i++)
            factor[i * dimensions + j] = i < j ? 0 : pow(0.5, i - j) * (j ? sqrt(0.75) : 1);
    }
}

static void prepare_inputs(int count, double low, double high) {
    require(count <= MAX_INPUTS, "too many inputs");
    vdRngUniform(VSL_RNG_METHOD_UNIFORM_STD, stream, count, x_f64, low, high);
    for (int i = 0; i < count; i++) x_f32[i] = x_f64[i];
}

static void prepare(const struct request *r) {
    const double *p = r->parameters;
    if (server->entries == sobol) {
        vslDeleteStream(&stream);
        require(!vslNewStream(&stream, VSL_BRNG_SOBOL, p[0]), "cannot open a Sobol stream");
    }
    if (server->entries == vml) prepare_inputs(r->count, p[0], p[1]);
    if (!strncmp(r->law, "multi", 5)) prepare_rows(p[0]);
}

static void answer(const struct request *r) {
    for (const struct entry *e = server->entries; e->law; e++) {
        if (strcmp(e->law, r->law) || strcmp(e->type, r->type)) continue;
        prepare(r);
        if (!dumped_method) printf("%s=%.0f ", e->method, rate(e->fill, r));
        else if (!strcmp(dumped_method, e->method)) e->fill(r), fwrite(r->out, 1, r->bytes, stdout);
    }
}

int main(int argc, char **argv) {
    for (size_t i = 0; argc > 1 && i < LENGTH(servers); i++)
        if (!strcmp(argv[1], servers[i].name)) server = &servers[i];
    require(server, "usage: mkl GENERATOR [METHOD]");
    dumped_method = argv[2];
    require(!vslNewStream(&stream, server->generator, 1), "cannot open a stream");
    serve(answer);
}
