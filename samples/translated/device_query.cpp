// Lists the devices, and checks that each runs a block as large as it says that it can.
#include <cuport/runtime.h>
#include <cstdio>
#include "device_query.kernels.h"

int main() {
  int count = 0;
  cuport::Status status = cuport::getDeviceCount(&count);
  if (status != cuport::success) {
    printf("No device: %s\n", cuport::errorString(status));
    return 1;
  }

  int wrong = 0;
  for (int device = 0; device < count; device++) {
    cuport::DeviceInfo properties;
    cuport::getDeviceInfo(&properties, device);
    printf("Device %d: %s\n", device, properties.name);
    printf("  Multiprocessors          %d\n", properties.multiProcessorCount);
    printf("  Global memory            %zu MiB\n", properties.totalGlobalMem >> 20);
    printf("  Shared memory per block  %zu KiB\n", properties.sharedMemPerBlock >> 10);
    printf("  Threads per warp         %d\n", properties.warpSize);
    printf("  Threads per block        %d\n", properties.maxThreadsPerBlock);

    int size = 0, *deviceSize;
    cuport::setDevice(device);
    cuport::createBuffer(&deviceSize, sizeof size);
    kernels::reportBlockSize({1, properties.maxThreadsPerBlock}, deviceSize);
    cuport::readBuffer(&size, deviceSize, sizeof size);
    cuport::releaseBuffer(deviceSize);
    printf("  Largest block that ran   %d\n", size);
    wrong += size != properties.maxThreadsPerBlock;
  }
  return wrong != 0;
}
