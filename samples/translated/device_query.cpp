// Lists the devices, and checks that each runs a block as large as it says that it can.
#include <cuda_runtime.h>
#include <cstdio>

void reportBlockSize(int *size) { cuport::launch(reportBlockSize, size); }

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
    cuport::createBuffer(&deviceSize, sizeof size);
    (cuport::configure(1, properties.maxThreadsPerBlock), reportBlockSize(deviceSize));
    cuport::readBuffer(&size, deviceSize, sizeof size);
    cuport::releaseBuffer(deviceSize);
    printf("  Largest block that ran   %d\n", size);
    wrong += size != properties.maxThreadsPerBlock;
  }
  return wrong != 0;
}

// Ties the kernels and device variables above to their OpenCL.
extern const char device_query_cl[], device_query_cl_records[];
static const cuport::Program cuportProgram = {
    "device_query.cl", device_query_cl, device_query_cl_records};
CUPORT_TABLE(cuportProgram,
    cuport::kernel(reportBlockSize, "reportBlockSize"));
