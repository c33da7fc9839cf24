// Every block knows its place, also in grids of over 2^32 threads, which a driver might split.
//
// RUN: %cuport-nvcc %s -o %t && %t 40 30
// RUN: %if cuda %{ %t 200000000 65535 %}
#include <cstdio>
#include <cstdlib>

struct Place {
  uint3 thread, block, size, grid;
};

__global__ void reportLast(Place *place, unsigned *firsts, uint3 block, uint3 thread) {
  if (threadIdx.x != thread.x || threadIdx.y != thread.y || threadIdx.z != thread.z)
    return;
  if (blockIdx.x == 0 && blockIdx.y == 0 && blockIdx.z == 0)
    atomicAdd(firsts, 1);
  if (blockIdx.x == block.x && blockIdx.y == block.y && blockIdx.z == block.z)
    *place = {threadIdx, blockIdx, blockDim, gridDim};
}

bool isRight(dim3 grid, dim3 size) {
  Place expected = {{size.x - 1, size.y - 1, size.z - 1},
                    {grid.x - 1, grid.y - 1, grid.z - 1},
                    size,
                    grid};
  struct Results {
    Place place;
    unsigned firsts;
  } results = {}, *device;
  cudaMalloc(&device, sizeof results);
  cudaMemset(device, 0, sizeof results);
  reportLast<<<grid, size>>>(&device->place, &device->firsts, expected.block, expected.thread);
  cudaMemcpy(&results, device, sizeof results, cudaMemcpyDeviceToHost);
  bool right = results.firsts == 1 && memcmp(&results.place, &expected, sizeof expected) == 0;
  printf("%u x %u x %u: %s\n", grid.x, grid.y, grid.z, right ? "right" : "wrong");
  return right;
}

int main(int, char **argv) {
  unsigned wide = atoi(argv[1]), deep = atoi(argv[2]);
  return !(isRight(wide, 32) & isRight({3, deep, 5}, {2, 3, 4}) & isRight({7, 3, deep}, {4, 3, 2}));
}
