// Squares an array in place, one thread for each element.

__kernel void square(__global float *values, int count) {
  int i = get_group_id(0) * get_local_size(0) + get_local_id(0);
  // The last block reaches past the end.
  if (i < count)
    values[i] *= values[i];
}
