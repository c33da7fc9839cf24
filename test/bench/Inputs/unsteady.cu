// Gives another result in every run.
#include "bench.h"

#include <unistd.h>

int main() {
  bench::result(bench::array<int>(1, [](int) { return getpid(); }), 1);
}
