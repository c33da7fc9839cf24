// Multiplies square matrices, a tile at a time through shared memory.
#include "matrix_multiply.helpers.cl"
#include "matrix_multiply.shared.h"

// `size` is a multiple of TILE.
__kernel void multiply(__global const float *a, __global const float *b, __global float *product,
    int size) {
  __local float tileA[TILE][TILE] __attribute__((aligned(16)));
  __local float tileB[TILE][TILE] __attribute__((aligned(16)));
  int row = get_group_id(1) * TILE + get_local_id(1);
  int column = get_group_id(0) * TILE + get_local_id(0);

  float sum = 0;
  for (int start = 0; start < size; start += TILE) {
    // Each thread loads one element of each tile.
    tileA[get_local_id(1)][get_local_id(0)] = a[row * size + start + (uint)get_local_id(0)];
    tileB[get_local_id(1)][get_local_id(0)] = b[(start + (uint)get_local_id(1)) * size + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < TILE; k++)
      sum += tileA[get_local_id(1)][k] * tileB[k][get_local_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);  // before the next tiles replace these
  }
  product[row * size + column] = sum;
}
