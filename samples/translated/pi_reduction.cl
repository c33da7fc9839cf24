// Pi by the midpoint rule again, with each block adding up its threads' sums in shared memory.
#include "pi_reduction.helpers.cl"
#include "pi_reduction.shared.h"

static double height(double x) {
  return 4 / (1 + x * x);
}

__kernel void sumStrips(__global double *blockSums, int strips) {
  __local double sums[THREADS] __attribute__((aligned(16)));
  double width = 1.0 / strips;
  double sum = 0;
  for (int i = get_global_id(0); i < strips; i += BLOCKS * THREADS)
    sum += height((i + 0.5) * width);
  sums[get_local_id(0)] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);

  // Fold the upper half onto the lower until one sum is left.
  for (int span = THREADS / 2; span > 0; span /= 2) {
    if ((uint)get_local_id(0) < span)
      sums[get_local_id(0)] += sums[(uint)get_local_id(0) + span];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (get_local_id(0) == 0)
    blockSums[get_group_id(0)] = sums[0] * width;
}
