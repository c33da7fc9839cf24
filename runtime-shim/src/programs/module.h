// The modules that a process has loaded, and the kernels and variables in them.
#pragma once

#include "../memory/index.h"
#include "entry.h"

#include <deque>

namespace cuport::shim {

struct Module;

struct Variable {
  Variable(Module &module, VariableRecord record) : module(module), record(std::move(record)) {}

  Module &module;
  VariableRecord record;
  /// The name by which host code knows it.
  const void *host = nullptr;

  /// By device number. One that is managed has a single storage.
  std::map<int, AllocationRef> storage;
};

struct BuildFacts {
  Traits traits;
  Assumptions assumed;
  std::vector<Passing> passing;
  /// As the driver counts them, so with what the translator added.
  size_t localBytes = 0, maxThreads = 0;
  /// It was built to fit a block of so many threads.
  size_t fittedThreads = 0;
  bool hasBeenLaunched = false;
};

/// One build of a kernel for one device.
struct BuiltKernel : BuildFacts {
  Owned<cl_kernel> handle;

  /// What the driver has been told, so that it is not told again.
  std::vector<std::string> lastArguments;
  uint64_t lastMemoryVersion = 0;
  bool hasSvmList = false;
  /// What that list holds once the program has freed all its SVM.
  AllocationRef placeholder;
};

struct Kernel {
  Kernel(Module &module, KernelRecord record);
  Kernel(const Kernel &) = delete;

  Module &module;
  KernelRecord record;
  /// What the runtime API knows it by: a host stub, or else its own address.
  const void *handle = this;
  /// Of CUDA's parameters, which the hidden ones follow.
  std::vector<size_t> sizes;
  bool usesState = false, stubDiffers = false, hasFailed = false, isBeingBuilt = false;

  /// Its direct form; and for such a form, the kernel that the program knows.
  std::unique_ptr<Kernel> direct;
  Kernel *known = this;

  bool has(Trait trait) const { return record.traits.has(trait); }

  struct OnDevice {
    std::shared_ptr<BuiltKernel> built;
    /// By `Assumptions::declaredSharedBytes`.
    std::map<size_t, std::shared_ptr<BuiltKernel>> declaringShared;
    std::optional<Error> refusal;
    /// From cudaFuncSetAttribute.
    std::optional<size_t> dynamicSharedLimit;
  };
  /// By device number.
  std::map<int, OnDevice> onDevices;
};

struct Module {
  /// Takes the source from `image` unless it is given, and then it must last.
  Module(std::string name, std::string_view image, const char *source = nullptr);
  Module(const Module &) = delete;

  const std::string name;
  std::string options;
  unsigned architecture = 0;
  std::string_view source;
  /// A person has changed the source, so of its records only the parameters still hold.
  bool isEdited = false;
  /// By their names in OpenCL.
  std::map<std::string, Kernel> kernels;
  std::map<std::string, Variable> variables;
  /// By device number, then by the first of the kernels that were built together. A program is null
  /// if the driver refused it.
  using SharedProgram = std::shared_ptr<std::remove_pointer_t<cl_program>>;
  std::map<int, std::map<const Kernel *, SharedProgram>> sharedPrograms;

private:
  std::string ownSource;
};

/// It lasts as long as the process, since graphs may name its kernels.
Module &addModule(std::string name, std::string_view image, const char *source = nullptr);
/// Releases what a module has on the device; every module's, if it is null.
void unloadFrom(Device &device, Module *only = nullptr);

/// What runs such blocks of the kernel there: itself, or its direct form.
Kernel &formFor(Kernel &kernel, const Device &device, dim3 block);

/// Their handles are no longer valid.
void forgetKernelsOf(Module &module);

/// Null, or a failure, if `handle` is not a kernel's.
Kernel *findKernel(const void *handle);
Kernel &kernelOf(const void *handle);

void nameOnHost(Variable &variable, const void *host);
/// Null if `host` is not the address of a device variable.
Variable *findVariable(const void *host);
Variable &variableNamed(Module &module, const std::string &name);
/// Allocates and initialises it if need be. For one that is managed, that may let go of the lock.
AllocationRef storageOf(Variable &variable, Device &device);

/// How many blocks are sure to run at once if one waits for another. Programs size cooperative
/// grids by it, and a CPU's driver may run several blocks in turn on one thread.
unsigned multiprocessorCount(const Hardware &hardware);
/// The device's own. If it has none, programs must see the one that they were translated for.
unsigned computeCapabilityOf(const Hardware &hardware);

} // namespace cuport::shim
