// The smallest CUDA program: one thread adds two numbers.
#include "add_two.helpers.cl"

__kernel void addTwo(int left, int right, __global int *sum) {
  *sum = left + right;
}
