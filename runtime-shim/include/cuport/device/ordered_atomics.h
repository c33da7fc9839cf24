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

inline __device__ void __nv_atomic_thread_fence(int order, int scope = __NV_THREAD_SCOPE_SYSTEM) {
  if (order == __NV_ATOMIC_RELAXED)
    return;
  if (scope == __NV_THREAD_SCOPE_SYSTEM)
    __threadfence_system();
  else
    __threadfence();
}

template <class T>
__device__ T __nv_atomic_load_n(const T *at, int order, int scope = __NV_THREAD_SCOPE_SYSTEM) {
  __nv_atomic_thread_fence(order, scope);
  T value = *(const volatile T *)at;
  __nv_atomic_thread_fence(order, scope);
  return value;
}

template <class T, class Value>
__device__ void __nv_atomic_store_n(T *at, Value value, int order,
                                    int scope = __NV_THREAD_SCOPE_SYSTEM) {
  __nv_atomic_thread_fence(order, scope);
  *(volatile T *)at = value;
  __nv_atomic_thread_fence(order, scope);
}

#define CUPORT_ORDERED(name, plain)                                                                \
  template <class T, class Value>                                                                  \
  __device__ T name(T *at, Value value, int order, int scope = __NV_THREAD_SCOPE_SYSTEM) {         \
    __nv_atomic_thread_fence(order, scope);                                                        \
    T old =                                                                                        \
        scope == __NV_THREAD_SCOPE_SYSTEM ? plain##_system(at, T(value)) : plain(at, T(value));    \
    __nv_atomic_thread_fence(order, scope);                                                        \
    return old;                                                                                    \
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
