// A CUDA stream: an in-order queue, and the waits that tie it to the default stream.
#pragma once

#include "../memory/index.h"
#include "work.h"

#include <cuport/attributes.h>

#include <optional>

struct CUgraphNode_st;

namespace cuport::shim {

/// The nodes that the next captured work must follow.
using Frontier = std::vector<CUgraphNode_st *>;

/// Takes a stream's work while a graph is being captured. The graphs part implements it.
class Capture {
public:
  virtual ~Capture() = default;
  virtual void add(Stream &stream, const Work &work) = 0;
  virtual void *allocate(Stream &stream, size_t size) = 0;
  virtual void release(Stream &stream, void *pointer) = 0;

  bool isOver = false;
  /// Something was done that a graph cannot hold.
  bool isInvalid = false;
  [[noreturn]] void refuse(cudaError_t code) {
    isInvalid = true;
    fail(code);
  }
};

class Stream : public std::enable_shared_from_this<Stream> {
public:
  enum class Kind { Legacy, Blocking, NonBlocking };
  Stream(std::shared_ptr<Device> device, Kind kind);

  const std::shared_ptr<Device> device;
  const Kind kind;
  cudaStream_t handle = nullptr;
  const uintptr_t id = nextHandle();
  std::shared_ptr<class HostWorker> hostWorker;
  /// Pinned memory from which small writes are queued. It is all free whenever the stream is idle.
  struct {
    AllocationRef memory;
    size_t used = 0;
    /// While this is the count of commands, only such writes are unfinished.
    uint64_t afterWrites = 0;
  } smallWrites;
  /// The program has the queue, and may add commands that the shim does not count.
  bool isLent = false;
  /// They are remembered, and have no effect.
  struct {
    cudaAccessPolicyWindow window = {};
    cudaSynchronizationPolicy waiting = cudaSyncPolicyAuto;
  } hints;

  std::shared_ptr<Capture> capture;
  Frontier frontier;
  /// Fails for what cannot be captured.
  void refuseCapture() const;

  /// The queue, for a command that must follow whatever CUDA orders before it. `flush` comes next.
  cl_command_queue begin();
  void flush();
  /// The queue, for a command that follows no other stream's.
  cl_command_queue append() { return queued++, queue.get(); }
  /// The queue, for a command that nothing waits for.
  cl_command_queue rawQueue() const { return queue.get(); }
  /// Waits if the host is thousands of commands ahead, as CUDA does, so the queue stays bounded.
  void keepPace();
  /// The point after the commands queued so far.
  Marker mark();
  void follow(const Marker &marker);
  void follow(Stream &other);

  void finish();
  bool isIdle();
  uint64_t commandCount() const { return queued; }
  bool mayBeBusy() const { return done < queued; }
  /// cudaStreamSynchronize and cudaStreamQuery.
  void synchronize();
  bool poll();

  /// The handle is gone. The stream goes too, once its work is done.
  void retire();
  bool isRetired() const { return hasNoHandle; }
  /// Waits as far as the driver lets it, and never fails.
  void drainQuietly();
  /// Whatever fails in `steps`, the driver is done with the host's memory when this returns.
  template <class Steps> void withHostMemory(Steps steps) {
    try {
      steps();
    } catch (...) {
      drainQuietly();
      throw;
    }
  }

private:
  void followDefaultRules();
  void countFollowedAsDone();

  Owned<cl_command_queue> queue;
  /// Counts of commands: all, those known to be done, and those before `polled`.
  uint64_t queued = 0, done = 0, beforePolled = 0;
  Marker polled, milestone;
  uint64_t beforeMilestone = 0, afterLastWait = 0;
  /// How far this stream has waited for the legacy stream, and that stream for this one.
  uint64_t seenOfLegacy = 0, seenByLegacy = 0;
  bool hasNoHandle = false;
};

/// Events are timed by a kernel that reads the device's clock, and not by OpenCL's profiling.
inline bool timesByKernel(Device &device) {
  return device.driver.readTime && memoryOf(device)->pointers == Pointers::Addresses;
}

} // namespace cuport::shim
