// Five launches, of which only the last result is printed.
#include <cstdio>

struct Point {
  char tag;
  float weight;
};

__global__ void fill(int *data, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    data[i] = i + 1;
}

__global__ void weigh(const int *data, Point *points) {
  points[threadIdx.x].tag = 'p';
  points[threadIdx.x].weight = data[threadIdx.x] * 0.25f;
}

__global__ void scale(int *data, int by) { data[threadIdx.x] *= by; }

__global__ void total(const int *data, int *sum) { *sum = data[0] + data[1]; }

int main() {
  int *data, *sum, result;
  Point *points;
  cudaMalloc(&data, 128 * sizeof(int));
  cudaMalloc(&points, 64 * sizeof(Point));
  cudaMalloc(&sum, sizeof(int));
  fill<<<2, 64>>>(data, 100);
  scale<<<1, 64>>>(data, 2);
  scale<<<1, 64>>>(data + 8, 3);
  weigh<<<1, 64>>>(data, points);
  total<<<1, 1>>>(data, sum);
  cudaMemcpy(&result, sum, sizeof result, cudaMemcpyDeviceToHost);
  printf("sum %d\n", result);
}
