// What translated host code calls: launches through a stub, and managed variables.
#pragma once

#include "../driver_types.h"

// Ports use these names, so they cannot be reserved ones. A program's macros wait until the end.
// clang-format off
#define CUPORT_PLAIN_NAMES(EACH)                                                                   \
  EACH("configure") EACH("copy") EACH("copyBuffer") EACH("createBuffer") EACH("detail")            \
  EACH("deviceOnly") EACH("fillBuffer") EACH("finish") EACH("launch") EACH("readBuffer")           \
  EACH("releaseBuffer") EACH("runsPtx") EACH("managed") EACH("kernel") EACH("variable")            \
  EACH("Program") EACH("TableEntry") EACH("registerTable") EACH("writeBuffer")
// clang-format on
#define CUPORT_SAVE(name) CUPORT_PRAGMA(push_macro(name))
#define CUPORT_RESTORE(name) CUPORT_PRAGMA(pop_macro(name))
CUPORT_PLAIN_NAMES(CUPORT_SAVE)
#undef configure
#undef copy
#undef copyBuffer
#undef createBuffer
#undef detail
#undef deviceOnly
#undef fillBuffer
#undef finish
#undef launch
#undef readBuffer
#undef releaseBuffer
#undef runsPtx
#undef managed
#undef kernel
#undef variable
#undef Program
#undef TableEntry
#undef registerTable
#undef writeBuffer

#include "buffers.h"
#include "table.h"

namespace cuport {

#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
inline namespace __per_thread {
#endif

/// `kernel<<<grid, block>>>(a)` is `(configure(grid, block), kernel(a))`.
void configure(dim3 __grid, dim3 __block, size_t __sharedBytes = 0, cudaStream_t __stream = nullptr,
               const char *__file = __builtin_FILE(), int __line = __builtin_LINE());

inline void __configure(dim3 __grid, dim3 __block, size_t __sharedBytes = 0,
                        cudaStream_t __stream = nullptr, const char *__file = __builtin_FILE(),
                        int __line = __builtin_LINE()) {
  configure(__grid, __block, __sharedBytes, __stream, __file, __line);
}

#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
} // namespace __per_thread
#endif

void *__managedAddress(const void *__name);
/// What host code uses in place of a `__managed__` variable: the one that kernels see too.
template <class _Tp> _Tp &managed(_Tp &__name) {
  return *(_Tp *)__managedAddress((const void *)__builtin_addressof(__name));
}

/// Whether the current device runs kernels with NVIDIA's own instructions.
bool runsPtx();

namespace detail {
void launch(const void *__stub, const void *const *__arguments);

// GCC would keep `restrict` in the function's type.
template <class _Tp> struct _Plain {
  typedef _Tp _Type;
};
template <class _Tp> struct _Plain<_Tp *__restrict__> {
  typedef _Tp *_Type;
};

template <class... _Parameters> struct _Stub {
  typedef void (*_Pointer)(typename _Plain<_Parameters>::_Type...);
};

template <class _Tp> struct _Argument {
  const _Tp &__value;
  const void *__bytes() const { return (const void *)__builtin_addressof(__value); }
};
template <class _Tp> struct _Argument<_Tp *__restrict__> {
  _Tp *__value;
  const void *__bytes() const { return (const void *)&__value; }
};
template <class _Tp> struct _Argument<_Tp &> {
  _Argument(_Tp &__value) : __address(__builtin_addressof(__value)) {}
  const void *__bytes() const { return (const void *)&__address; }
  _Tp *__address;
};

template <class... _Arguments>
void __launchWith(const void *__stub, const _Arguments &...__arguments) {
  const void *__bytes[] = {__arguments.__bytes()..., nullptr};
  launch(__stub, __bytes);
}
} // namespace detail

/// The body of a kernel's stub: `void add(int *a, int n) { cuport::launch(add, a, n); }`. A kernel
/// that takes a reference must spell its parameter types: `launch<int &>(bump, counter)`.
template <class... _Parameters>
void launch(typename detail::_Stub<_Parameters...>::_Pointer __stub,
            const _Parameters &...__arguments) {
  detail::__launchWith((const void *)__stub, detail::_Argument<_Parameters>{__arguments}...);
}

// The translator writes these where the program has a macro of the plain name.
template <class _Tp> _Tp &__managed(_Tp &__name) { return managed(__name); }
[[__noreturn__]] inline void __deviceOnly() { deviceOnly(); }
template <class... _Parameters>
void __launch(typename detail::_Stub<_Parameters...>::_Pointer __stub,
              const _Parameters &...__arguments) {
  launch<_Parameters...>(__stub, __arguments...);
}

} // namespace cuport

CUPORT_PLAIN_NAMES(CUPORT_RESTORE)
