// Squares an array in place, one thread for each element.
#include "square_array.helpers.cl"

__kernel void square(__global float *values, int count) {
  int i = get_global_id(0);
  // The last block reaches past the end.
  if (i < count)
    values[i] *= values[i];
}
