// Copies that a cooperative group shares. Here each thread does its part at once.
#pragma once

#include <cooperative_groups.h>

namespace cooperative_groups {

template <class _Group, class _Tp>
__device__ void memcpy_async(const _Group &__group, _Tp *__to, const _Tp *__from, size_t __bytes) {
  for (size_t __i = __group.thread_rank(); __i < __bytes; __i += __group.size())
    ((char *)__to)[__i] = ((const char *)__from)[__i];
}

template <class _Group, class _Tp>
__device__ void memcpy_async(const _Group &__group, _Tp *__to, size_t __toCount, const _Tp *__from,
                             size_t __fromCount) {
  for (size_t __i = __group.thread_rank(); __i < min(__toCount, __fromCount); __i += __group.size())
    __to[__i] = __from[__i];
}

template <class _Group> __device__ void wait(const _Group &__group) { __group.sync(); }
template <unsigned _Stages, class _Group> __device__ void wait_prior(const _Group &__group) {
  __group.sync();
}

} // namespace cooperative_groups
