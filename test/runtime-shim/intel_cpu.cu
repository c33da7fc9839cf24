// On Intel's CPU runtime the shim folds a thread's index into get_global_id, and merges
// blocks. Sums that only look like an index keep their value, and so do kernels that see blocks.
//
// RUN: %cuport-nvcc %s -I%build/share/cuport/opencl/include -o %t && %t | count 0
// RUN: %if intel %{ %on-intel CUPORT_CACHE=off %t | FileCheck %s %}
//
// CHECK:      guarded
// CHECK-NEXT: guarded, with global indices
// CHECK-NEXT: merged
// CHECK-NEXT: guarded{{$}}
#include "Inputs/interposing.h"

#include <cstdio>
#include <vector>

constexpr int forms = 10;

static size_t blockThreads;

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **texts,
                                     const size_t *lengths, cl_int *status) {
  if (strstr(texts[0], "__builtin_prefetch"))
    puts(strstr(texts[0], "#define get_group_id") ? "guarded, with global indices" : "guarded");
  return DRIVERS(clCreateProgramWithSource)(context, count, texts, lengths, status);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t *offset, const size_t *global, const size_t *local,
                              cl_uint waits, const cl_event *after, cl_event *event) {
  if (dimensions == 3 && blockThreads && local[0] * local[1] > blockThreads)
    puts("merged");
  return DRIVERS(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, global, local, waits,
                                         after, event);
}

#define FILL(out, block, size, thread)                                                             \
  out[0] = block.x * size.x + thread.x;                                                            \
  out[1] = size.y * block.y + thread.y;                                                            \
  out[2] = thread.x + block.x * size.x - 1;                                                        \
  out[3] = thread.y + size.y * block.y;                                                            \
  out[4] = block.x * size.x + thread.x * 2;                                                        \
  out[5] = 2 * block.x * size.x + thread.x;                                                        \
  out[6] = 1000 - block.x * size.x + thread.x;                                                     \
  out[7] = block.x * size.x + thread.y;                                                            \
  int whole = block.y * size.y + thread.y;                                                         \
  long wide = block.x * size.x + thread.x;                                                         \
  out[8] = whole * 512;                                                                            \
  out[9] = wide << 32 >> 30

__global__ void fill(unsigned *out) {
  if (blockIdx.x == 2 && blockIdx.y == 1 && threadIdx.x == 3 && threadIdx.y == 2) {
    FILL(out, blockIdx, blockDim, threadIdx);
  }
}

__global__ void addPlace(int *out, int width) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  out[y * width + x] += y * width + x;
}

__device__ int placeInBlock() { return threadIdx.x; }

__global__ void addPlaceInBlock(int *out, int width) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  out[y * width + x] += 100000 * placeInBlock();
}

bool narrowBlocksAreRight(dim3 grid, dim3 block) {
  const int width = grid.x * block.x, count = width * grid.y * block.y;
  std::vector<int> found(count);
  int *device;
  cudaMalloc(&device, count * sizeof(int));
  cudaMemset(device, 0, count * sizeof(int));
  blockThreads = block.x * block.y;
  addPlace<<<grid, block>>>(device, width);
  addPlaceInBlock<<<grid, block>>>(device, width);
  cudaMemcpy(found.data(), device, count * sizeof(int), cudaMemcpyDeviceToHost);
  for (int i = 0; i < count; i++)
    if (found[i] != i + 100000 * int(i % block.x))
      return printf("thread %d of %d gives %d\n", i, count, found[i]), false;
  return true;
}

int main() {
  const dim3 block(2, 1), size(8, 4), thread(3, 2);
  unsigned *device, found[forms], expected[forms];
  FILL(expected, block, size, thread);
  cudaMalloc(&device, sizeof found);
  fill<<<dim3(3, 2), size>>>(device);
  int wrong = cudaMemcpy(found, device, sizeof found, cudaMemcpyDeviceToHost) != cudaSuccess;
  for (int i = 0; i < forms; i++)
    if (found[i] != expected[i]) {
      printf("form %d gives %u, not %u\n", i, found[i], expected[i]);
      wrong = 1;
    }
  return wrong || !narrowBlocksAreRight({240, 160}, {4, 4}) || !narrowBlocksAreRight(1009, 3) ||
         !narrowBlocksAreRight({256, 4}, {2, 512});
}
