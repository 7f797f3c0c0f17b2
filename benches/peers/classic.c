// Timing server for the classic generators as plain C loops.

#include "server.h"

#include <stdint.h>

typedef uint32_t u32;

static u32 state[4] = {1, 2, 3, 4}, ring[607], head, carry;

static u32 rotl(u32 x, int k) { return x << k | x >> (32 - k); }

// The state is kept in locals, as a careful programmer would.
#define GENERATOR(name, ...)                                                                       \
    static void name(const struct request *request) {                                              \
        u32 *restrict out = request->out;                                                          \
        u32 a = state[0], b = state[1], c = state[2], d = state[3], at = head, borrow = carry, t;  \
        for (int i = 0, count = request->count; i < count; i++) { __VA_ARGS__; }                   \
        state[0] = a, state[1] = b, state[2] = c, state[3] = d, head = at, carry = borrow;         \
    }
#define BACK(lag, size) ring[at >= lag ? at - lag : at + size - lag]
#define LAGGED(j, k) t = ring[at] + BACK(j, k), out[i] = ring[at] = t, at = at == k - 1 ? 0 : at + 1

GENERATOR(xoshiro, out[i] = rotl(b * 5, 7) * 9, t = b << 9, c ^= a, d ^= b, b ^= c, a ^= d, c ^= t,
          d = rotl(d, 11))
GENERATOR(sfc32, out[i] = t = a + b + d++, a = b ^ b >> 9, b = c + (c << 3), c = rotl(c, 21) + t)
GENERATOR(jsf32, t = a - rotl(b, 27), a = b ^ rotl(c, 17), b = c + d, c = d + t, out[i] = d = a + t)
GENERATOR(xor128, t = a ^ a << 11, a = b, b = c, c = d, out[i] = d ^= d >> 19 ^ t ^ t >> 8)
GENERATOR(mulberry32, a += 0x6D2B79F5, t = (a ^ a >> 15) * (a | 1),
          t ^= t + (t ^ t >> 7) * (t | 61), out[i] = t ^ t >> 14)
GENERATOR(minstd, t = (uint64_t)a * 48271 % 0x7FFFFFFF, out[i] = a = t)
GENERATOR(mcg, t = a * 741103597, out[i] = a = t)
GENERATOR(msvc, t = a * 214013 + 2531011, a = t, out[i] = a >> 16 & 0x7FFF)
GENERATOR(ranlux24, t = BACK(10, 24) - ring[at] - borrow, borrow = t >> 31,
          out[i] = ring[at] = t & 0xFFFFFF, at = at == 23 ? 0 : at + 1)
GENERATOR(lfg_7_10, LAGGED(7, 10))
GENERATOR(lfg_24_55, LAGGED(24, 55))
GENERATOR(lfg_273_607, LAGGED(273, 607))

static const struct {
    const char *name;
    void (*fill)(const struct request *);
} JOBS[] = {
    {"xoshiro128ss", xoshiro},  {"sfc32", sfc32},           {"jsf32", jsf32},
    {"xor128", xor128},         {"mulberry32", mulberry32}, {"minstd", minstd},
    {"mcg741103597", mcg},      {"msvc", msvc},             {"ranlux24_base", ranlux24},
    {"lfg_7_10", lfg_7_10},     {"lfg_24_55", lfg_24_55},   {"lfg_273_607", lfg_273_607},
};

static void answer(const struct request *request) {
    for (u32 i = 0; i < LENGTH(ring); i++) ring[i] = i * 2654435761u >> 8;
    head = 0;
    for (size_t i = 0; i < LENGTH(JOBS); i++)
        if (!strcmp(JOBS[i].name, request->law)) printf("%.0f", rate(JOBS[i].fill, request));
}

int main(void) { serve(answer); }
