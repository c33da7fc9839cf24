// Launches and allocations at the edges of what GPUs' drivers allow. Each line names its outcome.
#include <cooperative_groups.h>
#include <cstdio>

__global__ void count(int *total) { atomicAdd(total, 1); }
__global__ void timed(int *total) { *total = clock() != -1; }
__global__ void timedInPtx(int *total) {
  long time;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
  *total = time != -1;
}
__global__ void precise(int *total) { *total = int(*total * 0.1 + 7.5); }
__global__ void follow(int **table) { *table[0] = 5; }
__global__ void meet(int *total) {
  cooperative_groups::this_grid().sync();
  *total = gridDim.x;
}

static int *total;

static void report(const char *label, cudaError_t launch = cudaGetLastError()) {
  int value = -1;
  cudaMemcpy(&value, total, sizeof value, cudaMemcpyDeviceToHost);
  cudaMemset(total, 0, sizeof value);
  cudaGetLastError();
  printf("%s: %d %s\n", label, value, cudaGetErrorName(launch));
}

int main(int argc, char **) {
  cudaMalloc(&total, sizeof *total);
  cudaMemset(total, 0, sizeof *total);
  count<<<2, 1024>>>(total);
  report("large blocks");
  timed<<<1, 1>>>(total);
  report("clock");
  timedInPtx<<<1, 1>>>(total);
  report("timer");
  precise<<<1, 1>>>(total);
  report("doubles");

  int **table;
  cudaMalloc(&table, sizeof total);
  cudaMemcpy(table, &total, sizeof total, cudaMemcpyHostToDevice);
  follow<<<1, 1>>>(table);
  report("pointer in memory");

  int *pinned;
  cudaMallocHost(&pinned, sizeof *pinned);
  *pinned = 40;
  count<<<1, 2>>>(pinned);
  cudaDeviceSynchronize();
  printf("pinned: %d\n", *pinned);

  void *arguments[] = {&total};
  report("one resident block", cudaLaunchCooperativeKernel((void *)meet, 1, 64, arguments));
  report("two resident blocks", cudaLaunchCooperativeKernel((void *)meet, 2, 64, arguments));

  constexpr size_t words = 40 << 20;
  if (int *large; cudaMalloc(&large, words * sizeof(int)) == cudaSuccess) {
    total = large + words - 1;
    cudaMemset(total, 0, sizeof *total);
    count<<<1, 3>>>(total);
  }
  report("large allocation");

  if (argc > 1) {
    count<<<1 << 22, 1024>>>(total);
    report("long grid");
  }
}
