#include <lanerand.h>
#include <stdio.h>

int main(void) {
    double x[5];
    lanerand_engine *rng = lanerand_new(42);
    int status = lanerand_gamma_f64(rng, 2.5, 1.0, x, 5);
    if (status) fprintf(stderr, "%s\n", lanerand_error_message());
    for (int i = 0; i < 5 && !status; i++) printf("%18.15f\n", x[i]);
    lanerand_free(rng);
    return status;
}
