// The calls that every port has: errors, the current device, memory and waiting.
#pragma once

#include "../../driver_types.h"

CUPORT_BEGIN_C
cudaError_t cudaGetLastError(void);
cudaError_t cudaPeekAtLastError(void);
const char *cudaGetErrorName(cudaError_t error);
const char *cudaGetErrorString(cudaError_t error);

cudaError_t cudaGetDeviceCount(int *count);
cudaError_t cudaGetDevice(int *device);
cudaError_t cudaSetDevice(int device);
cudaError_t cudaDeviceSynchronize(void);
cudaError_t cudaThreadSynchronize(void);
cudaError_t cudaDeviceReset(void);
cudaError_t cudaThreadExit(void);

cudaError_t cudaMalloc(void **pointer, size_t size);
cudaError_t cudaFree(void *pointer);
cudaError_t cudaMemcpy(void *to, const void *from, size_t size, cudaMemcpyKind kind);
cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, cudaMemcpyKind kind,
                            cudaStream_t stream CUPORT_DEFAULT(nullptr));
cudaError_t cudaMemcpyPeer(void *to, int toDevice, const void *from, int fromDevice, size_t size);
cudaError_t cudaMemcpyPeerAsync(void *to, int toDevice, const void *from, int fromDevice,
                                size_t size, cudaStream_t stream CUPORT_DEFAULT(nullptr));
cudaError_t cudaMemset(void *pointer, int byte, size_t size);
cudaError_t cudaMemsetAsync(void *pointer, int byte, size_t size,
                            cudaStream_t stream CUPORT_DEFAULT(nullptr));
cudaError_t cudaMemGetInfo(size_t *available, size_t *total);
CUPORT_END_C

#ifdef __cplusplus
template <class T> cudaError_t cudaMalloc(T **pointer, size_t size) {
  return cudaMalloc((void **)pointer, size);
}
#endif
