// Lists the devices, and checks that each runs a block as large as it says that it can.
#include <cstdio>

__global__ void reportBlockSize(int *size) {
  if (threadIdx.x == blockDim.x - 1)
    *size = threadIdx.x + 1;
}

int main() {
  int count = 0;
  cudaError_t status = cudaGetDeviceCount(&count);
  if (status != cudaSuccess) {
    printf("No device: %s\n", cudaGetErrorString(status));
    return 1;
  }

  int wrong = 0;
  for (int device = 0; device < count; device++) {
    cudaDeviceProp properties;
    cudaGetDeviceProperties(&properties, device);
    printf("Device %d: %s\n", device, properties.name);
    printf("  Multiprocessors          %d\n", properties.multiProcessorCount);
    printf("  Global memory            %zu MiB\n", properties.totalGlobalMem >> 20);
    printf("  Shared memory per block  %zu KiB\n", properties.sharedMemPerBlock >> 10);
    printf("  Threads per warp         %d\n", properties.warpSize);
    printf("  Threads per block        %d\n", properties.maxThreadsPerBlock);

    int size = 0, *deviceSize;
    cudaSetDevice(device);
    cudaMalloc(&deviceSize, sizeof size);
    reportBlockSize<<<1, properties.maxThreadsPerBlock>>>(deviceSize);
    cudaMemcpy(&size, deviceSize, sizeof size, cudaMemcpyDeviceToHost);
    cudaFree(deviceSize);
    printf("  Largest block that ran   %d\n", size);
    wrong += size != properties.maxThreadsPerBlock;
  }
  return wrong != 0;
}
