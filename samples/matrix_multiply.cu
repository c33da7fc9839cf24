// Multiplies square matrices, a tile at a time through shared memory.
#include <cstdio>
#include <vector>

#define TILE 16

// `size` is a multiple of TILE.
__global__ void multiply(const float *a, const float *b, float *product, int size) {
  __shared__ float tileA[TILE][TILE];
  __shared__ float tileB[TILE][TILE];
  int row = blockIdx.y * TILE + threadIdx.y;
  int column = blockIdx.x * TILE + threadIdx.x;

  float sum = 0;
  for (int start = 0; start < size; start += TILE) {
    // Each thread loads one element of each tile.
    tileA[threadIdx.y][threadIdx.x] = a[row * size + start + threadIdx.x];
    tileB[threadIdx.y][threadIdx.x] = b[(start + threadIdx.y) * size + column];
    __syncthreads();
    for (int k = 0; k < TILE; k++)
      sum += tileA[threadIdx.y][k] * tileB[k][threadIdx.x];
    __syncthreads(); // before the next tiles replace these
  }
  product[row * size + column] = sum;
}

int main() {
  const int size = 4 * TILE;
  const size_t bytes = size * size * sizeof(float);
  // Small whole numbers, so that the product is exact.
  std::vector<float> a(size * size), b(size * size), product(size * size);
  for (int i = 0; i < size * size; i++) {
    a[i] = i % 7 - 3;
    b[i] = i % 11 - 5;
  }

  float *deviceA, *deviceB, *deviceProduct;
  cudaMalloc(&deviceA, bytes);
  cudaMalloc(&deviceB, bytes);
  cudaMalloc(&deviceProduct, bytes);
  cudaMemcpy(deviceA, a.data(), bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(deviceB, b.data(), bytes, cudaMemcpyHostToDevice);

  dim3 grid(size / TILE, size / TILE), block(TILE, TILE);
  multiply<<<grid, block>>>(deviceA, deviceB, deviceProduct, size);

  cudaMemcpy(product.data(), deviceProduct, bytes, cudaMemcpyDeviceToHost);
  cudaFree(deviceA);
  cudaFree(deviceB);
  cudaFree(deviceProduct);

  int wrong = 0;
  for (int row = 0; row < size; row++)
    for (int column = 0; column < size; column++) {
      float expected = 0;
      for (int k = 0; k < size; k++)
        expected += a[row * size + k] * b[k * size + column];
      wrong += product[row * size + column] != expected;
    }
  printf("%d of %d elements of the product are wrong\n", wrong, size * size);
  return wrong != 0;
}
