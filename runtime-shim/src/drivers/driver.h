// Every question whose answer depends on who made the OpenCL driver. This class gives the answers
// that the specification promises, and each file beside it overrides some for one driver.
#pragma once

#include "../opencl/opencl.h"
#include "traits.h"

#include <vector_types.h>

#include <optional>

namespace cuport::shim {

struct Hardware;

/// A CPU's driver may keep the private memory of a whole work-group on the stack of a thread that
/// it starts when first asked for its devices. The usual 8 MiB would leave each work-item 8 KiB.
constexpr size_t driverStackSize = 128 << 20;

/// What a driver adds to the OpenCL C of a kernel. The text itself stays as the port shows it.
struct Additions {
  /// Lines before the source.
  std::string prelude;
  /// Statements that open the kernel's body.
  std::string opening;
  /// Lines after the source.
  std::string ending;
  std::string options;
};

/// Has every function inlined.
Additions inliningAll();

class Driver {
public:
  /// The driver of a device of which all else is known.
  static std::shared_ptr<const Driver> of(const Hardware &hardware);

  explicit Driver(const Hardware &hardware);
  virtual ~Driver() = default;

  /// What programs are told where OpenCL has no answer.
  struct {
    /// As in `sm_90`; 0 if the device has none.
    unsigned computeCapability = 0;
#ifndef CUPORT_SMALL_SHIM
    /// What one compute unit holds at once.
    size_t threadsPerUnit = 1024, blocksPerUnit = 16, sharedMemoryPerUnit = 0;
    /// In kHz and bits.
    int memoryClock = 0, busWidth = 0;
#endif // CUPORT_SMALL_SHIM
  } estimates;

  /// It applies CUDA_VISIBLE_DEVICES itself.
  bool hidesDevices = false;
  /// The most threads in a block, and along one axis of a grid.
  size_t threadsPerBlock = 0, threadsPerAxis = SIZE_MAX;
  /// The flag, if there is one, with which an allocation may be larger than the device's limit.
  cl_mem_flags unlimitedSize = 0;
  /// A buffer over shared virtual memory may start anywhere in it.
  bool wrapsInnerPointers = false;
  /// Its prelude defines the shuffle and the ballot of sub-groups.
  bool suppliesShuffles = false;
  /// Its compiler has an atomic add of floats.
  bool addsFloats = false;
  /// Kernels may be able to read a clock.
  bool hasClock = true;
  /// Inline PTX works, with warp operations whose lanes may diverge.
  bool runsPtx = false;
  /// Commands start with no flush, unless they wait for another queue.
  bool startsCommandsAtOnce = false;
  /// Floats are divided as IEEE 754 says, though it does not promise it.
  bool dividesExactly = false;
  /// Where else its arithmetic may stray from IEEE 754, if anywhere.
  std::string inexactCases;
  /// Keeping its binaries on disk saves time and loses nothing.
  bool wantsCache = true;

#ifndef CUPORT_SMALL_SHIM
  /// How many of the largest blocks are sure to run at once.
  unsigned multiprocessors = 0;
  /// Device memory comes from cl_intel_unified_shared_memory.
  bool usesUnifiedMemory = false;
  /// The bytes that it keeps for itself, of the device's memory and of each block's.
  size_t reservedMemory = 0, reservedSharedMemory = 0;
  /// The most local memory that a kernel may declare, which may be more than it may be passed.
  size_t largestStaticShared = 0;
  /// The most private memory that a block may have, if the driver would not report more.
  size_t privateMemoryPerBlock = SIZE_MAX;
  /// A buffer may keep its address, so that kernels can be given that in its place.
  bool keepsAddresses = false;
  /// If not 0, it gives any smaller piece of shared virtual memory this much, and slowly.
  size_t svmBlockSize = 0;
  /// An atomic add of floats is a loop, unless it is known not to be in the host's memory.
  bool addsSlowlyOnHost = false;
  /// Its own fill is slower than a kernel.
  bool fillsSlowly = false;
  /// OpenCL C that reads the device's time into `nanoseconds`, if profiling slows every launch.
  const char *readTime = nullptr;
  /// Most of a small kernel's build goes to what any build needs, such as the driver's library.
  bool startsBuildsSlowly = false;
  /// Most of a kernel is compiled at its first launch, before the command starts to run.
  bool compilesAtLaunch = false;
  /// A kernel runs for this long before a variant is worth a build; 0 if none has been seen to
  /// gain.
  uint64_t hotNanoseconds = 0;
  /// Its calls use objects of the calling thread, so static destructors must not reach it.
  bool diesWithMainThread = false;
  /// What a failed wait most likely means.
  cudaError_t usualFault = cudaErrorLaunchFailure;
  /// Why such a kernel cannot run here; empty if it can.
  virtual std::string refusalOf(const Hardware &hardware, Traits kernel) const;
  /// More of a prelude, for a kernel whose blocks have at most so many threads.
  virtual std::string preludeForBound(size_t /*threads*/) const { return {}; }
  /// What to load in place of the binary that it has just made, if that must differ.
  virtual std::optional<std::string> editBinary(const std::string & /*source*/, cl_program) const {
    return {};
  }
  /// A build's log with the line numbers of the source, after a prelude of this many lines.
  virtual std::string renumberLog(std::string log, size_t /*preludeLines*/) const { return log; }
#endif // CUPORT_SMALL_SHIM

  /// Called before each context is made. What it sets holds for every program of the process.
  virtual void start() const {}
  /// Called before each build from source, on any thread.
  virtual void beforeCompiling() const {}

  virtual Additions additionsFor(Traits /*kernel*/) const { return {}; }
  /// A program's own build options, as this driver should get them.
  virtual std::string fitOptions(std::string options) const { return options; }

  /// The most threads in a block of a built kernel.
  virtual size_t maxThreadsOf(const Hardware &hardware, cl_kernel kernel) const;
  /// The work-group that runs blocks of this size.
  virtual dim3 workGroupFor(Traits /*kernel*/, dim3 /*grid*/, dim3 block,
                            size_t /*maxThreads*/) const {
    return block;
  }
  /// Build options with which so many of a kernel's threads fit a compute unit.
  virtual std::string optionsToFit(size_t /*threads*/) const { return {}; }
};

/// Call it before the drivers load. It is false if AMD's had, with another setting.
bool orderAmdKernels();

/// Each gives null for a device that is not its own.
std::shared_ptr<const Driver> nvidiaDriver(const Hardware &hardware);
std::shared_ptr<const Driver> amdDriver(const Hardware &hardware);
std::shared_ptr<const Driver> intelGpuDriver(const Hardware &hardware);
std::shared_ptr<const Driver> rusticlDriver(const Hardware &hardware);
std::shared_ptr<const Driver> poclDriver(const Hardware &hardware);
std::shared_ptr<const Driver> intelCpuDriver(const Hardware &hardware);
#ifndef CUPORT_SMALL_SHIM
std::shared_ptr<const Driver> oclgrindDriver(const Hardware &hardware);
#endif // CUPORT_SMALL_SHIM

} // namespace cuport::shim
