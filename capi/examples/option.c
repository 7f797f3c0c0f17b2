// Prices a European call, with the same bits on any number of MPI ranks.
//
// Two things make that so. Each batch of paths has its own stream, whichever rank takes it. And the
// batches' means are added in one fixed order, since a sum of floats depends on its order.

#include <lanerand.h>
#include <math.h>
#include <mpi.h>
#include <stdio.h>

enum { BATCHES = 1000, PATHS = 4096 };
static const double spot = 100, strike = 105, rate = 0.05, volatility = 0.2, years = 1;

static void check(int status) {
    if (status == LANERAND_OK) return;
    fprintf(stderr, "%s\n", lanerand_error_message());
    MPI_Abort(MPI_COMM_WORLD, status);
}

static double mean_payoff(const lanerand_engine *root, int batch) {
    double growth[PATHS], sum = 0;
    double drift = (rate - volatility * volatility / 2) * years;
    lanerand_engine *rng = lanerand_stream(root, batch);
    check(lanerand_lognormal_f64(rng, drift, volatility * sqrt(years), growth, PATHS));
    lanerand_free(rng);
    for (int path = 0; path < PATHS; path++) sum += fmax(spot * growth[path] - strike, 0);
    return sum / PATHS;
}

static double black_scholes(void) {
    double deviation = volatility * sqrt(years);
    double d = (log(spot / strike) + rate * years) / deviation;
    double chances[] = {d + deviation / 2, d - deviation / 2};
    check(lanerand_normal_cdf_f64(chances, 2));
    return spot * chances[0] - strike * exp(-rate * years) * chances[1];
}

int main(int argc, char **argv) {
    int rank, ranks;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);

    double mine[BATCHES] = {0}, means[BATCHES];
    lanerand_engine *root = lanerand_new(42);
    for (int batch = rank; batch < BATCHES; batch += ranks) mine[batch] = mean_payoff(root, batch);
    lanerand_free(root);
    // This adds only zeros to each mean, so it is exact.
    MPI_Reduce(mine, means, BATCHES, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);
    MPI_Finalize();
    if (rank != 0) return 0;

    double mean = 0, squares = 0, discount = exp(-rate * years);
    for (int batch = 0; batch < BATCHES; batch++) mean += means[batch] / BATCHES;
    for (int batch = 0; batch < BATCHES; batch++) squares += pow(means[batch] - mean, 2);
    double price = discount * mean, error = discount * sqrt(squares / (BATCHES - 1) / BATCHES);
    printf("price %.17g (%a) +- %.4f, exact %.4f\n", price, price, error, black_scholes());
    return fabs(price - black_scholes()) > 4 * error;
}
