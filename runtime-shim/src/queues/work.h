// The kinds of work that a stream can run now, or a graph later.
#pragma once

#include "../opencl/opencl.h"

#include <variant>

namespace cuport::shim {

class Stream;
struct Kernel;
class Replays;

struct Extent {
  size_t width = 0, height = 1, depth = 1;
  bool isEmpty() const { return !width || !height || !depth; }
  size_t volume() const { return width * height * depth; }
};

/// The first byte of a box in memory, and the bytes from one row or slice to the next.
struct Place {
  Place(const void *start = nullptr, size_t pitch = 0, size_t slicePitch = 0)
      : start(static_cast<char *>(const_cast<void *>(start))), pitch(pitch),
        slicePitch(slicePitch) {}
  char *start;
  size_t pitch, slicePitch;

  /// The bytes from the first of the box to its last.
  size_t span(Extent extent) const;
  char *row(size_t y, size_t z) const { return start + y * pitch + z * slicePitch; }
};

struct Copy {
  Place to, from;
  Extent extent;
  cudaMemcpyKind kind = cudaMemcpyDefault;
  /// Its source is read when the stream gets to it, since an earlier node may write it.
  bool isInGraph = false;
};

struct Fill {
  Place to;
  Extent extent;
  /// Repeats every four bytes. Each row starts at a multiple of the pattern's own period.
  uint32_t pattern = 0;
};

inline uint32_t repeatByte(int byte) { return uint8_t(byte) * 0x01010101u; }

/// `width` counts elements of `size` bytes, which must be 1, 2 or 4.
Fill fillOfElements(Place to, unsigned value, unsigned size, size_t width, size_t height);

struct Launch {
  Kernel *kernel = nullptr;
  dim3 grid, block;
  size_t sharedBytes = 0;
  const void *const *arguments = nullptr;
  const char *file = nullptr;
  int line = 0;
  bool isCooperative = false, isInGraph = false;
  /// Set while a graph runs it.
  Replays *replays = nullptr;
};

constexpr dim3 maxGridSize(0x7fffffff, 65535, 65535);

struct HostCall {
  cudaHostFn_t function;
  void *data;
};

/// An event that keeps its meaning outside the graph that holds the step.
struct WaitStep {
  cudaEvent_t event;
};
struct RecordStep {
  cudaEvent_t event;
};

using Work = std::variant<Copy, Fill, Launch, HostCall, WaitStep, RecordStep>;

/// Whether the host may touch the memory as soon as the call returns, as after cudaMemcpy.
enum class Blocking { No, Yes };

/// Each checks the work, and then queues it or, if the stream is being captured, records it.
void submit(Stream &stream, const Copy &copy, Blocking blocking = Blocking::No);
void submit(Stream &stream, const Fill &fill, Blocking blocking = Blocking::No);
void submit(Stream &stream, const HostCall &call);

/// Only the checks.
void validate(const Copy &copy);
void validate(const Fill &fill);

} // namespace cuport::shim
