// The table that ends each ported file, and ties its stubs and variables to the OpenCL program:
//
//   static const cuport::Program program = {"add.cl", add_cl, "-cl-std=CL1.2"};
//   CUPORT_TABLE(program,
//                cuport::kernel(add, "__kernel void add(__global int *a, __global int *calls)"),
//                cuport::variable(calls, "calls").initialized());
#pragma once

#include <initializer_list>
#include <stddef.h>

namespace cuport {

/// OpenCL C and its build options. Tables that name the same object share one built program.
struct Program {
  const char *name;
  const char *source;
  const char *options;
};

/// One line of a table. Entries for a variable of one name in one program are merged.
struct Entry {
  enum Kind { Kernel, Variable, Address };
  Entry(Kind kind, const void *host, const char *text, size_t size)
      : kind(kind), host(host), text(text), size(size) {}

  /// The kernel follows pointers that were not passed as arguments.
  Entry &loadsPointers() { return needsAddresses = true, *this; }
  /// The kernel's `__launch_bounds__`.
  Entry &maxThreads(unsigned count) { return threadLimit = count, *this; }
  /// The variable is `__managed__`.
  Entry &managed() { return isManaged = true, *this; }
  /// The variable starts as the host's copy does. Otherwise it starts as zero.
  Entry &initialized() { return initialized(host, size); }
  /// The variable starts with these bytes, and zeros after them.
  Entry &initialized(const void *bytes, size_t count) {
    return initialBytes = bytes, initialSize = count, *this;
  }

  Kind kind;
  const void *host;
  const char *text;
  size_t size;
  const size_t *parameterSizes = nullptr;
  bool needsAddresses = false;
  unsigned threadLimit = 0;
  bool isManaged = false;
  const void *initialBytes = nullptr;
  size_t initialSize = 0;
  const char *target = nullptr;
  long long addend = 0;
};

namespace detail {
template <class T> struct PassedAs {
  static const size_t size = sizeof(T);
};
template <class T> struct PassedAs<T &> : PassedAs<T *> {};

template <class... Parameters> Entry kernel(void (*stub)(Parameters...), const char *signature) {
  static const size_t sizes[] = {PassedAs<Parameters>::size..., 0};
  Entry entry(Entry::Kernel, (const void *)stub, signature, sizeof...(Parameters));
  entry.parameterSizes = sizes;
  return entry;
}
} // namespace detail

/// A kernel, by its stub and OpenCL signature. Pick an overload with `kernel<void(int *)>(...)`.
template <class Stub> Entry kernel(Stub *stub, const char *signature) {
  return detail::kernel(stub, signature);
}

/// A `__device__`, `__constant__` or `__managed__` variable, and its name in the program.
template <class T> Entry variable(const T &host, const char *name) {
  return Entry(Entry::Variable, (const void *)__builtin_addressof(host), name, sizeof(T));
}

/// A variable that host code cannot name, such as a static local.
inline Entry hiddenVariable(const char *name, size_t size) {
  return Entry(Entry::Variable, nullptr, name, size);
}

/// The 8 bytes at `offset` in the variable `name` start as the address of `target`, plus `addend`.
inline Entry address(const char *name, size_t offset, const char *target, long long addend = 0) {
  Entry entry(Entry::Address, nullptr, name, offset);
  entry.target = target;
  entry.addend = addend;
  return entry;
}

/// Makes entries known to the shim. It copies all that it needs, and calls no OpenCL.
void registerTable(const Program &program, std::initializer_list<Entry> entries);

} // namespace cuport

/// Registers a table before any static constructor can launch a kernel. One to a file.
#define CUPORT_TABLE(program, ...)                                                                 \
  __attribute__((constructor(101))) static void cuportRegisterTable() {                            \
    cuport::registerTable(program, {__VA_ARGS__});                                                 \
  }                                                                                                \
  static_assert(true, "")
