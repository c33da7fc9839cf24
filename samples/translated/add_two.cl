// The smallest CUDA program: one thread adds two numbers.

__kernel void addTwo(int left, int right, __global int *sum) {
  *sum = left + right;
}
