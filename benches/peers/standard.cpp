// Timing server for C++'s Mersenne twisters. With the argument `memset`, it times the memory's own
// limit instead, whatever the job.

#include "server.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <random>
#include <string_view>

namespace {

template <class Engine, class Word> void generate(const request *r) {
    static Engine engine(1);
    std::generate_n(static_cast<Word *>(r->out), r->count, std::ref(engine));
}

void twisters(const request *r) {
    const std::string_view law = r->law;
    if (law == "bits" || law == "mt19937")
        printf("%.0f", rate(generate<std::mt19937, std::uint32_t>, r));
    if (law == "mt19937_64") printf("%.0f", rate(generate<std::mt19937_64, std::uint64_t>, r));
}

// Not zero, for which some processors have a short cut that random data cannot take.
void set(const request *r) { memset(r->out, 0x5a, r->bytes); }

void memory(const request *r) { printf("%.0f", rate(set, r)); }

} // namespace

int main(int argc, char **argv) {
    serve(argc > 1 && argv[1] == std::string_view("memset") ? memory : twisters);
}
