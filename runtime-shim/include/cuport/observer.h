// Lets a tool watch a port's allocations and launches.
#pragma once

#include "../driver_types.h"

namespace cuport {

struct VariableInfo {
  const char *name;
  void *address;
  size_t size;
};

struct LaunchInfo {
  const void *stub;
  const char *name;
  /// The OpenCL signature. CUDA's parameters come first.
  const char *signature;
  /// Where the launch is written; null for one made through the API.
  const char *file;
  int line;
  dim3 grid, block;
  size_t sharedBytes;
  cudaStream_t stream;
  /// CUDA's arguments: where the bytes of each are, and how many.
  size_t count;
  const void *const *arguments;
  const size_t *sizes;
  /// The device variables of the kernel's program, which it may also reach through pointers.
  size_t variableCount;
  const VariableInfo *variables;
};

/// Is called on the program's own threads with no lock held, so it may call the runtime.
class Observer {
public:
  virtual ~Observer() = default;
  /// Memory from cudaMalloc and its relatives, pinned and managed memory included.
  virtual void allocated(void * /*pointer*/, size_t /*size*/, bool /*hostVisible*/) {}
  virtual void releasing(void * /*pointer*/) {}
  /// Around the queueing of each valid launch, those of a graph included. The kernel is built by
  /// then.
  virtual void launching(const LaunchInfo &) {}
  virtual void launched(const LaunchInfo &) {}
  /// Around all the work of one cudaGraphLaunch.
  virtual void graphLaunching() {}
  virtual void graphLaunched() {}
};

/// Sets the one observer, or removes it if null.
void observe(Observer *observer);

} // namespace cuport
