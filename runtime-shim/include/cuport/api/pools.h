// Stream-ordered allocation, and its pools.
#pragma once

#include "../../driver_types.h"

typedef struct CUmemPoolHandle_st *cudaMemPool_t;

typedef enum cudaMemPoolAttr {
  cudaMemPoolReuseFollowEventDependencies = 1,
  cudaMemPoolReuseAllowOpportunistic,
  cudaMemPoolReuseAllowInternalDependencies,
  cudaMemPoolAttrReleaseThreshold,
  cudaMemPoolAttrReservedMemCurrent,
  cudaMemPoolAttrReservedMemHigh,
  cudaMemPoolAttrUsedMemCurrent,
  cudaMemPoolAttrUsedMemHigh
} cudaMemPoolAttr;

typedef enum cudaMemAllocationType {
  cudaMemAllocationTypeInvalid,
  cudaMemAllocationTypePinned
} cudaMemAllocationType;

typedef enum cudaMemAllocationHandleType {
  cudaMemHandleTypeNone,
  cudaMemHandleTypePosixFileDescriptor
} cudaMemAllocationHandleType;

typedef enum cudaMemAccessFlags {
  cudaMemAccessFlagsProtNone = 0,
  cudaMemAccessFlagsProtRead = 1,
  cudaMemAccessFlagsProtReadWrite = 3
} cudaMemAccessFlags;

typedef struct cudaMemAccessDesc {
  cudaMemLocation location;
  cudaMemAccessFlags flags;
} cudaMemAccessDesc;

typedef struct cudaMemPoolProps {
  cudaMemAllocationType allocType;
  cudaMemAllocationHandleType handleTypes;
  cudaMemLocation location;
  void *win32SecurityAttributes;
  size_t maxSize;
} cudaMemPoolProps;

CUPORT_BEGIN_C
cudaError_t cudaMallocAsync(void **__pointer, size_t __size, cudaStream_t __stream);
cudaError_t cudaMallocFromPoolAsync(void **__pointer, size_t __size, cudaMemPool_t __pool,
                                    cudaStream_t __stream);
cudaError_t cudaFreeAsync(void *__pointer, cudaStream_t __stream);
cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *__pool, int __device);
cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *__pool, int __device);
cudaError_t cudaDeviceSetMemPool(int __device, cudaMemPool_t __pool);
cudaError_t cudaMemPoolCreate(cudaMemPool_t *__pool, const cudaMemPoolProps *__properties);
cudaError_t cudaMemPoolDestroy(cudaMemPool_t __pool);
cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t __pool, cudaMemPoolAttr __which, void *__value);
cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t __pool, cudaMemPoolAttr __which, void *__value);
cudaError_t cudaMemPoolSetAccess(cudaMemPool_t __pool, const cudaMemAccessDesc *__access,
                                 size_t __count);
cudaError_t cudaMemPoolTrimTo(cudaMemPool_t __pool, size_t __keptBytes);
CUPORT_END_C

#ifdef __cplusplus
template <class _Tp>
cudaError_t cudaMallocAsync(_Tp **__pointer, size_t __size, cudaStream_t __stream) {
  return cudaMallocAsync((void **)__pointer, __size, __stream);
}
template <class _Tp>
cudaError_t cudaMallocFromPoolAsync(_Tp **__pointer, size_t __size, cudaMemPool_t __pool,
                                    cudaStream_t __stream) {
  return cudaMallocFromPoolAsync((void **)__pointer, __size, __pool, __stream);
}
template <class _Tp>
cudaError_t cudaMallocAsync(_Tp **__pointer, size_t __size, cudaMemPool_t __pool,
                            cudaStream_t __stream) {
  return cudaMallocFromPoolAsync((void **)__pointer, __size, __pool, __stream);
}
#endif
