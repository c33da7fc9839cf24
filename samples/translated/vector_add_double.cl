// Adds vectors of doubles. One holds sin^2 and the other cos^2, so every sum is 1.
#include "vector_add_double.helpers.cl"

__kernel void squaresOfWaves(__global double *sines, __global double *cosines, int count) {
  int i = get_global_id(0);
  if (i < count) {
    double angle = 0.01 * i;
    sines[i] = sin(angle) * sin(angle);
    cosines[i] = cos(angle) * cos(angle);
  }
}

__kernel void vectorAdd(__global const double *a, __global const double *b, __global double *sum,
    int count) {
  int i = get_global_id(0);
  if (i < count)
    sum[i] = a[i] + b[i];
}
