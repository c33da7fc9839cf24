// Pi as the area under 4 / (1 + x^2) from 0 to 1, by the midpoint rule.

#ifndef cl_khr_fp64
#error "These kernels compute in double precision, which this device lacks."
#endif
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define BLOCKS 8
#define THREADS 128

// Each thread adds up its own share of the strips.
__kernel void sumStrips(__global double *sums, int strips) {
  int thread = get_group_id(0) * get_local_size(0) + get_local_id(0);
  double width = 1.0 / strips;
  double sum = 0;
  for (int i = thread; i < strips; i += BLOCKS * THREADS) {
    double x = (i + 0.5) * width;
    sum += 4 / (1 + x * x);
  }
  sums[thread] = sum * width;
}
