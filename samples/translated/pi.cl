// Pi as the area under 4 / (1 + x^2) from 0 to 1, by the midpoint rule.
#include "pi.helpers.cl"
#include "pi.shared.h"

// Each thread adds up its own share of the strips.
__kernel void sumStrips(__global double *sums, int strips) {
  int thread = get_global_id(0);
  double width = 1.0 / strips;
  double sum = 0;
  for (int i = thread; i < strips; i += BLOCKS * THREADS) {
    double x = (i + 0.5) * width;
    sum += 4 / (1 + x * x);
  }
  sums[thread] = sum * width;
}
