// Adds two vectors of integers, and times the kernel with events.
#include "vector_add.helpers.cl"

__kernel void vectorAdd(__global const int *a, __global const int *b, __global int *sum,
    int count) {
  int i = get_global_id(0);
  if (i < count)
    sum[i] = a[i] + b[i];
}
