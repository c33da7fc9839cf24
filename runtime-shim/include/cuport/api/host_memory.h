// Memory that the host can touch: pinned, registered, mapped and managed.
#pragma once

#include "../../driver_types.h"

#define cudaHostAllocDefault 0
#define cudaHostAllocPortable 1
#define cudaHostAllocMapped 2
#define cudaHostAllocWriteCombined 4
#define cudaHostRegisterDefault 0
#define cudaHostRegisterPortable 1
#define cudaHostRegisterMapped 2
#define cudaHostRegisterReadOnly 8
#define cudaMemAttachGlobal 1
#define cudaMemAttachHost 2
#define cudaMemAttachSingle 4

typedef enum cudaMemoryType {
  cudaMemoryTypeUnregistered,
  cudaMemoryTypeHost,
  cudaMemoryTypeDevice,
  cudaMemoryTypeManaged
} cudaMemoryType;

typedef struct cudaPointerAttributes {
  cudaMemoryType type;
  int device;
  void *devicePointer;
  void *hostPointer;
} cudaPointerAttributes;

typedef enum cudaMemoryAdvise {
  cudaMemAdviseSetReadMostly = 1,
  cudaMemAdviseUnsetReadMostly,
  cudaMemAdviseSetPreferredLocation,
  cudaMemAdviseUnsetPreferredLocation,
  cudaMemAdviseSetAccessedBy,
  cudaMemAdviseUnsetAccessedBy
} cudaMemoryAdvise;

CUPORT_BEGIN_C
cudaError_t cudaMallocHost(void **__pointer, size_t __size);
cudaError_t cudaHostAlloc(void **__pointer, size_t __size, unsigned __flags);
cudaError_t cudaFreeHost(void *__pointer);
cudaError_t cudaHostRegister(void *__pointer, size_t __size, unsigned __flags);
cudaError_t cudaHostUnregister(void *__pointer);
cudaError_t cudaHostGetDevicePointer(void **__onDevice, void *__onHost, unsigned __flags);
cudaError_t cudaHostGetFlags(unsigned *__flags, void *__pointer);
cudaError_t cudaMallocManaged(void **__pointer, size_t __size,
                              unsigned __flags CUPORT_DEFAULT(cudaMemAttachGlobal));
cudaError_t cudaMemAdvise(const void *__pointer, size_t __size, cudaMemoryAdvise __advice,
                          int __device);
cudaError_t cudaMemPrefetchAsync(const void *__pointer, size_t __size, int __device,
                                 cudaStream_t __stream CUPORT_DEFAULT(nullptr));
cudaError_t cudaStreamAttachMemAsync(cudaStream_t __stream, void *__pointer,
                                     size_t __size CUPORT_DEFAULT(0),
                                     unsigned __flags CUPORT_DEFAULT(cudaMemAttachSingle));
cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *__attributes, const void *__pointer);
CUPORT_END_C

#ifdef __cplusplus
template <class _Tp>
cudaError_t cudaMallocHost(_Tp **__pointer, size_t __size, unsigned __flags = 0) {
  return cudaHostAlloc((void **)__pointer, __size, __flags);
}
template <class _Tp> cudaError_t cudaHostAlloc(_Tp **__pointer, size_t __size, unsigned __flags) {
  return cudaHostAlloc((void **)__pointer, __size, __flags);
}
template <class _Tp>
cudaError_t cudaHostGetDevicePointer(_Tp **__onDevice, void *__onHost, unsigned __flags) {
  return cudaHostGetDevicePointer((void **)__onDevice, __onHost, __flags);
}
template <class _Tp>
cudaError_t cudaMallocManaged(_Tp **__pointer, size_t __size,
                              unsigned __flags = cudaMemAttachGlobal) {
  return cudaMallocManaged((void **)__pointer, __size, __flags);
}

// CUDA 13 names a location where earlier versions name a device.
inline cudaError_t cudaMemAdvise(const void *__pointer, size_t __size, cudaMemoryAdvise __advice,
                                 cudaMemLocation __where) {
  return cudaMemAdvise(__pointer, __size, __advice,
                       __where.type == cudaMemLocationTypeDevice ? __where.id : cudaCpuDeviceId);
}
inline cudaError_t cudaMemPrefetchAsync(const void *__pointer, size_t __size,
                                        cudaMemLocation __where, unsigned /*flags*/,
                                        cudaStream_t __stream = nullptr) {
  return cudaMemPrefetchAsync(
      __pointer, __size, __where.type == cudaMemLocationTypeDevice ? __where.id : cudaCpuDeviceId,
      __stream);
}
#endif
