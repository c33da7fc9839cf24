// Runs host code on device arrays, in stream order: copies out, a host function, copies back.
#pragma once

#include "libraries/common/failure.h"

#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

namespace cuport::solver {

using namespace libraries;

/// A batch of matrices on the device. The host sees them one after another, with no gaps.
struct Operand {
  enum Use { Read = 1, Written = 2, Changed = Read | Written };

  void *device;
  Use use;
  size_t bytesEach;
  int64_t rows, columns, leading, batches = 1, stride = 0;
  /// If set, `device` lists the address of each matrix, and this copies them to or from `packed`.
  void (*copyListed)(cudaStream_t, const Operand &, void *packed, Use direction) = nullptr;

  size_t bytes() const { return device ? bytesEach * rows * columns * batches : 0; }
};

template <class T> struct Typed : Operand {
  Typed batched(int64_t count, int64_t step) const {
    Typed result = *this;
    result.batches = count;
    result.stride = step;
    return result;
  }
};

/// Requires valid sizes, and an array unless they are 0.
template <class T>
Typed<T> matrix(Operand::Use use, const void *device, int64_t rows, int64_t columns,
                int64_t leading) {
  require(rows >= 0 && columns >= 0 && leading >= std::max<int64_t>(rows, 1));
  require(device || rows == 0 || columns == 0);
  return {{const_cast<void *>(device), use, sizeof(T), rows, columns, leading}};
}

template <class T> Typed<T> vector(Operand::Use use, const void *device, int64_t size) {
  return matrix<T>(use, device, size, 1, std::max<int64_t>(size, 1));
}

/// The host sees an absent array as null.
template <class T> Typed<T> optional(Operand::Use use, const void *device, int64_t size) {
  return vector<T>(use, device, device ? size : 0);
}

/// A stream, and the pinned memory through which its calls pass their operands.
class HostCalls {
public:
  HostCalls() = default;
  HostCalls(const HostCalls &) = delete;
  HostCalls &operator=(const HostCalls &) = delete;
  ~HostCalls();

  /// Queues `body`, which gets a pointer for each operand. The caller does not wait.
  template <class Body, class... T> void run(Body body, const Typed<T> &...operands) {
    runIndexed<T...>(std::move(body), std::index_sequence_for<T...>(), {operands...});
  }

  /// Waits for the stream, for a result that goes to the host.
  void wait() const;

  cudaStream_t stream = nullptr;

private:
  using Untyped = std::function<void(void *const *)>;

  template <class... T, class Body, size_t... i>
  void runIndexed(Body body, std::index_sequence<i...>, const std::vector<Operand> &operands) {
    queue([body = std::move(body)](void *const *host) { body(static_cast<T *>(host[i])...); },
          operands);
  }

  void queue(Untyped body, const std::vector<Operand> &operands);
  char *staging(size_t bytes);

  /// Only the last is in use. Freeing the others would wait for the device.
  std::vector<void *> blocks;
  size_t capacity = 0;
  /// Follows the last use of that block, which may have been on another stream.
  cudaEvent_t released = nullptr;
};

} // namespace cuport::solver
