// Host access to `__device__` and `__constant__` variables.
#pragma once

#include "../../driver_types.h"

CUPORT_BEGIN_C
cudaError_t cudaGetSymbolAddress(void **__pointer, const void *__symbol);
cudaError_t cudaGetSymbolSize(size_t *__size, const void *__symbol);
cudaError_t cudaMemcpyToSymbol(const void *__symbol, const void *__from, size_t __size,
                               size_t __offset CUPORT_DEFAULT(0),
                               cudaMemcpyKind __kind CUPORT_DEFAULT(cudaMemcpyHostToDevice));
cudaError_t cudaMemcpyFromSymbol(void *__to, const void *__symbol, size_t __size,
                                 size_t __offset CUPORT_DEFAULT(0),
                                 cudaMemcpyKind __kind CUPORT_DEFAULT(cudaMemcpyDeviceToHost));
cudaError_t cudaMemcpyToSymbolAsync(const void *__symbol, const void *__from, size_t __size,
                                    size_t __offset, cudaMemcpyKind __kind,
                                    cudaStream_t __stream CUPORT_DEFAULT(nullptr));
cudaError_t cudaMemcpyFromSymbolAsync(void *__to, const void *__symbol, size_t __size,
                                      size_t __offset, cudaMemcpyKind __kind,
                                      cudaStream_t __stream CUPORT_DEFAULT(nullptr));
CUPORT_END_C

#ifdef __cplusplus
template <class _Tp> cudaError_t cudaGetSymbolAddress(void **__pointer, const _Tp &__symbol) {
  return cudaGetSymbolAddress(__pointer, (const void *)__builtin_addressof(__symbol));
}
template <class _Tp> cudaError_t cudaGetSymbolSize(size_t *__size, const _Tp &__symbol) {
  return cudaGetSymbolSize(__size, (const void *)__builtin_addressof(__symbol));
}
template <class _Tp>
cudaError_t cudaMemcpyToSymbol(const _Tp &__symbol, const void *__from, size_t __size,
                               size_t __offset = 0,
                               cudaMemcpyKind __kind = cudaMemcpyHostToDevice) {
  return cudaMemcpyToSymbol((const void *)__builtin_addressof(__symbol), __from, __size, __offset,
                            __kind);
}
template <class _Tp>
cudaError_t cudaMemcpyFromSymbol(void *__to, const _Tp &__symbol, size_t __size,
                                 size_t __offset = 0,
                                 cudaMemcpyKind __kind = cudaMemcpyDeviceToHost) {
  return cudaMemcpyFromSymbol(__to, (const void *)__builtin_addressof(__symbol), __size, __offset,
                              __kind);
}
template <class _Tp>
cudaError_t cudaMemcpyToSymbolAsync(const _Tp &__symbol, const void *__from, size_t __size,
                                    size_t __offset = 0,
                                    cudaMemcpyKind __kind = cudaMemcpyHostToDevice,
                                    cudaStream_t __stream = nullptr) {
  return cudaMemcpyToSymbolAsync((const void *)__builtin_addressof(__symbol), __from, __size,
                                 __offset, __kind, __stream);
}
template <class _Tp>
cudaError_t cudaMemcpyFromSymbolAsync(void *__to, const _Tp &__symbol, size_t __size,
                                      size_t __offset = 0,
                                      cudaMemcpyKind __kind = cudaMemcpyDeviceToHost,
                                      cudaStream_t __stream = nullptr) {
  return cudaMemcpyFromSymbolAsync(__to, (const void *)__builtin_addressof(__symbol), __size,
                                   __offset, __kind, __stream);
}
#endif
