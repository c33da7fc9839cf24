// The kernels and variables that the program's tables name, and their forms on each device.
#pragma once

#include "memory.h"
#include "outline.h"

#include <cuport/table.h>

#include <future>

namespace cuport::shim {

struct Module;

struct Variable {
  struct Address {
    size_t offset;
    std::string target;
    long long addend;
  };

  Module *module = nullptr;
  std::string name;
  void *host = nullptr;
  size_t size = 0;
  bool isManaged = false;
  std::string initialBytes;
  std::vector<Address> addresses;
  /// Runs before each launch that receives the variable. Texture references use it.
  std::function<void(Stream &)> beforeLaunch;

  /// By device number.
  std::map<int, AllocationRef> storage;
};

/// A kernel on one device.
struct LoadedKernel {
  std::vector<Passing> passing;
  bool isInSource = false;
  Owned<cl_kernel> handle;
  size_t staticSharedBytes = 0, maxThreads = 0;
  bool mayMergeBlocks = false;
  /// The registers for each thread that it was built to fit in, if it had to be.
  unsigned registerLimit = 0;

  /// What the driver has been told, so that it is not told again.
  std::vector<std::string> lastArguments;
  uint64_t lastAllocationVersion = 0;
};

struct Kernel {
  Kernel(Module &module, const Entry &entry);
  Kernel(const Kernel &) = delete;

  Module &module;
  const void *stub;
  const std::string text;
  const Signature signature;
  /// Of CUDA's parameters, which the hidden ones follow.
  const std::vector<size_t> sizes;
  const bool loadsPointers;
  const unsigned maxThreads;
  bool usesState = false;
  bool hasFailed = false;
  bool maySyncGrid() const;

  /// By device number.
  std::map<int, LoadedKernel> loaded;
};

struct Module {
  struct Loaded {
    std::string source;
    /// By build options.
    std::map<std::string, Owned<cl_program>> programs;
    std::optional<Error> refusal;
  };

  const Program *program = nullptr;
  /// Whether its source calls malloc or grid.sync, or reads textures.
  bool usesHeap = false, syncsGrid = false, usesTextures = false;
  /// Of its source, worked out on first use.
  const Outline &outline();
  /// By signature and by name.
  std::map<std::string, Kernel> kernels;
  std::map<std::string, Variable> variables;
  /// By device number.
  std::map<int, Loaded> loaded;

private:
  std::optional<Outline> parsed;
};

inline constexpr std::string_view stateParameter = "cuport_state";

/// Null, or a failure, if `stub` is not a kernel's.
Kernel *findKernel(const void *stub);
Kernel &kernelOf(const void *stub);
/// Builds its program if need be.
LoadedKernel &load(Kernel &kernel, Device &device);
/// Builds it again to fit in `registers` for each thread. Only NVIDIA's driver can.
void limitRegisters(Kernel &kernel, Device &device, unsigned registers);

/// Builds it anew, for launches of which `assumed` holds. The build does not need the lock.
std::future<LoadedKernel> buildVariant(Kernel &kernel, Device &device, const Assumptions &assumed,
                                       std::launch when);

/// Null if `host` is not the address of a device variable.
Variable *findVariable(const void *host);
Variable &variableNamed(Module &module, const std::string &name);
/// Allocates and initialises it if need be.
AllocationRef storageOf(Variable &variable, Device &device);
/// Makes `__managed__` variables known as allocations, since any call may be given their address.
void shareManagedVariables(Device &device);

/// How many blocks are sure to run at once if one waits for another. Programs size cooperative
/// grids by it, and a CPU's driver may run several blocks in turn on one thread.
unsigned multiprocessorCount(const Hardware &hardware);

void unloadModules(Device &device);

} // namespace cuport::shim
