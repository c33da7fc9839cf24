// The atomics that name a memory order and a scope, as plain atomics between fences.
#pragma once

#include <cuport/device/intrinsics.h>
#include <cuport/device/runtime.h>

enum {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};

enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};

inline __device__ void __nv_atomic_thread_fence(int __order,
                                                int __scope = __NV_THREAD_SCOPE_SYSTEM) {
  if (__order == __NV_ATOMIC_RELAXED)
    return;
  if (__scope == __NV_THREAD_SCOPE_SYSTEM)
    __threadfence_system();
  else
    __threadfence();
}

template <class _Tp>
__device__ _Tp __nv_atomic_load_n(const _Tp *__at, int __order,
                                  int __scope = __NV_THREAD_SCOPE_SYSTEM) {
  __nv_atomic_thread_fence(__order, __scope);
  _Tp __value = *(const volatile _Tp *)__at;
  __nv_atomic_thread_fence(__order, __scope);
  return __value;
}

template <class _Tp, class _Value>
__device__ void __nv_atomic_store_n(_Tp *__at, _Value __value, int __order,
                                    int __scope = __NV_THREAD_SCOPE_SYSTEM) {
  __nv_atomic_thread_fence(__order, __scope);
  *(volatile _Tp *)__at = __value;
  __nv_atomic_thread_fence(__order, __scope);
}

#define CUPORT_ORDERED(name, plain)                                                                \
  template <class _Tp, class _Value>                                                               \
  __device__ _Tp name(_Tp *__at, _Value __value, int __order,                                      \
                      int __scope = __NV_THREAD_SCOPE_SYSTEM) {                                    \
    __nv_atomic_thread_fence(__order, __scope);                                                    \
    _Tp __old = __scope == __NV_THREAD_SCOPE_SYSTEM ? plain##_system(__at, _Tp(__value))           \
                                                    : plain(__at, _Tp(__value));                   \
    __nv_atomic_thread_fence(__order, __scope);                                                    \
    return __old;                                                                                  \
  }
CUPORT_ORDERED(__nv_atomic_exchange_n, atomicExch)
CUPORT_ORDERED(__nv_atomic_fetch_add, atomicAdd)
CUPORT_ORDERED(__nv_atomic_fetch_sub, atomicSub)
CUPORT_ORDERED(__nv_atomic_fetch_and, atomicAnd)
CUPORT_ORDERED(__nv_atomic_fetch_or, atomicOr)
CUPORT_ORDERED(__nv_atomic_fetch_xor, atomicXor)
CUPORT_ORDERED(__nv_atomic_fetch_min, atomicMin)
CUPORT_ORDERED(__nv_atomic_fetch_max, atomicMax)
#undef CUPORT_ORDERED
