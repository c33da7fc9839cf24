// Adds two vectors of integers, and times the kernel with events.

__kernel void vectorAdd(__global const int *a, __global const int *b, __global int *sum,
    int count) {
  int i = get_group_id(0) * get_local_size(0) + get_local_id(0);
  if (i < count)
    sum[i] = a[i] + b[i];
}
