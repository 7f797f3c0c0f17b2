// The C and C++ timing servers' side of the protocol that run.py describes.

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define LENGTH(array) (sizeof(array) / sizeof *(array))

struct request {
    int count;
    double seconds, parameters[4];
    char law[32], type[8];
    void *out;
    size_t bytes;
};

static inline void require(bool holds, const char *complaint) {
    if (holds) return;
    fprintf(stderr, "%s\n", complaint);
    exit(1);
}

static inline double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + 1e-9 * time.tv_nsec;
}

// The one buffer, aligned, and touched as it grows so that no timing includes page faults.
static inline void *buffer(size_t bytes) {
    static void *data;
    static size_t capacity;
    if (bytes > capacity) {
        free(data);
        require(!posix_memalign(&data, 64, capacity = bytes), "out of memory");
        memset(data, 1, bytes);
    }
    return data;
}

// Values a second.
static inline double rate(void (*fill)(const struct request *), const struct request *request) {
    long calls = 0;
    double start = now(), elapsed;
    do {
        // Batches grow so that reading the clock costs short calls nothing.
        long batch = calls / 8 + 1;
        for (long i = 0; i < batch; i++) {
            fill(request);
            // Nothing reads the values, so the compiler could otherwise drop the stores.
            __asm__ volatile("" : : "r"(request->out) : "memory");
        }
        calls += batch;
        elapsed = now() - start;
    } while (elapsed < request->seconds);
    return (double)calls * request->count / elapsed;
}

// Calls `answer` for each line of the input, and ends the line that it prints.
static inline void serve(void (*answer)(const struct request *)) {
    for (char line[256]; fgets(line, sizeof line, stdin); fflush(stdout)) {
        struct request r;
        double *p = r.parameters;
        int words = sscanf(line, "%d %lf %31s %7s %lf %lf %lf %lf", &r.count, &r.seconds, r.law,
                           r.type, p, p + 1, p + 2, p + 3);
        require(words >= 4 && r.count > 0, "a request is COUNT SECONDS LAW TYPE PARAMETERS...");
        r.bytes = (size_t)r.count * (strstr(r.type, "64") ? 8 : 4);
        r.out = buffer(r.bytes);
        answer(&r);
        putchar('\n');
    }
}
