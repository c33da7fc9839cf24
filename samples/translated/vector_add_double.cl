// Adds vectors of doubles. One holds sin^2 and the other cos^2, so every sum is 1.

#ifndef cl_khr_fp64
#error "These kernels compute in double precision, which this device lacks."
#endif
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

__kernel void squaresOfWaves(__global double *sines, __global double *cosines, int count) {
  int i = get_group_id(0) * get_local_size(0) + get_local_id(0);
  if (i < count) {
    double angle = 0.01 * i;
    sines[i] = sin(angle) * sin(angle);
    cosines[i] = cos(angle) * cos(angle);
  }
}

__kernel void vectorAdd(__global const double *a, __global const double *b, __global double *sum,
    int count) {
  int i = get_group_id(0) * get_local_size(0) + get_local_id(0);
  if (i < count)
    sum[i] = a[i] + b[i];
}
