// The table that ends each ported file, and ties its stubs and variables to a module image:
//
//   static const cuport::Program program = {"add.cl", add_cl, add_cl_records};
//   CUPORT_TABLE(program, cuport::kernel(add, "add"), cuport::variable(calls, "calls"));
#pragma once

#include "api/core.h"

#include <initializer_list>
#include <stddef.h>

namespace cuport {

/// OpenCL C, and the records of its kernels and variables. Tables may share one.
struct Program {
  const char *__name;
  const char *__source;
  const char *__records;
};

/// What the host code and the records call one kernel or variable.
struct TableEntry {
  const void *__host;
  const char *__name;
  /// A variable's bytes, or a kernel's count of parameters.
  size_t __size;
  /// Null for a variable.
  const size_t *__parameterSizes;
};

template <class _Tp> struct _PassedAs {
  static const size_t __size = sizeof(_Tp);
};
template <class _Tp> struct _PassedAs<_Tp &> : _PassedAs<_Tp *> {};

template <class... _Parameters>
TableEntry __kernelEntry(void (*__stub)(_Parameters...), const char *__name) {
  static const size_t __sizes[] = {_PassedAs<_Parameters>::__size..., 0};
  return {(const void *)__stub, __name, sizeof...(_Parameters), __sizes};
}

/// A kernel, by its stub. Pick an overload with `kernel<void(int *)>(...)`.
template <class _Stub> TableEntry kernel(_Stub *__stub, const char *__name) {
  return __kernelEntry(__stub, __name);
}

/// A `__device__`, `__constant__` or `__managed__` variable.
template <class _Tp> TableEntry variable(const _Tp &__host, const char *__name) {
  return {(const void *)__builtin_addressof(__host), __name, sizeof(_Tp), nullptr};
}

/// Makes entries known to the shim. It calls no OpenCL.
void registerTable(const Program &__program, std::initializer_list<TableEntry> __entries);

/// Ends the process if another runtime answers the caller's CUDA calls. A static one is hidden from
/// the shim, so the caller shows it one of them.
void __checkRuntime(const char *(*__errorName)(cudaError_t) = cudaGetErrorName);

} // namespace cuport

/// Registers a table, if the compiler can before any static constructor. One to a file.
#ifdef __GNUC__
#define CUPORT_TABLE(program, ...)                                                                 \
  __attribute__((__constructor__(101))) static void __cuportRegisterTable() {                      \
    cuport::__checkRuntime();                                                                      \
    cuport::registerTable(program, {__VA_ARGS__});                                                 \
  }                                                                                                \
  static_assert(true, "")
#else
#define CUPORT_TABLE(program, ...)                                                                 \
  static const bool __cuportIsRegistered = (cuport::registerTable(program, {__VA_ARGS__}), true)
#endif
