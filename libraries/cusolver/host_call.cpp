#include "host_call.h"

#include <algorithm>
#include <chrono>
#include <memory>

namespace cuport::solver {
namespace {

struct Job {
  std::function<void(void *const *)> body;
  std::vector<void *> operands;
  /// A graph may run it any number of times, and nothing tells of the graph's end.
  bool isKept;
};

void runJob(void *data) {
  auto *job = static_cast<Job *>(data);
  job->body(job->operands.data());
  if (!job->isKept)
    delete job;
}

/// A job this small takes about as long as handing it to another thread.
constexpr size_t smallJobBytes = 16 << 10;

/// The stream may be waiting for something that the caller does next, so this gives up.
bool endsSoon(cudaStream_t stream) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point limit = Clock::now() + std::chrono::microseconds(50);
  while (cudaStreamQuery(stream) != cudaSuccess)
    if (Clock::now() > limit)
      return false;
  return true;
}

size_t padded(size_t bytes) { return (bytes + 63) / 64 * 64; }

void copy(cudaStream_t stream, Operand operand, void *packed, Operand::Use direction) {
  if (!(operand.use & direction) || operand.bytes() == 0)
    return;
  if (operand.copyListed)
    return operand.copyListed(stream, operand, packed, direction);
  if (operand.columns == 1 && operand.stride >= operand.rows)
    operand.leading = operand.stride;
  if (operand.stride == operand.leading * operand.columns)
    operand.columns *= std::exchange(operand.batches, 1);

  size_t width = operand.rows * operand.bytesEach;
  for (int64_t batch = 0; batch < operand.batches; batch++) {
    void *from = static_cast<char *>(operand.device) + batch * operand.stride * operand.bytesEach;
    void *to = static_cast<char *>(packed) + batch * operand.columns * width;
    size_t fromPitch = operand.leading * operand.bytesEach, toPitch = width;
    if (direction == Operand::Written) {
      std::swap(from, to);
      std::swap(fromPitch, toPitch);
    }
    check(fromPitch == toPitch || operand.columns == 1
              ? cudaMemcpyAsync(to, from, width * operand.columns, cudaMemcpyDefault, stream)
              : cudaMemcpy2DAsync(to, toPitch, from, fromPitch, width, operand.columns,
                                  cudaMemcpyDefault, stream));
  }
}

} // namespace

HostCalls::~HostCalls() {
  if (released) {
    cudaEventSynchronize(released);
    cudaEventDestroy(released);
  }
  for (void *block : blocks)
    cudaFreeHost(block);
}

char *HostCalls::staging(size_t bytes) {
  if (!released)
    check(cudaEventCreateWithFlags(&released, cudaEventDisableTiming));
  if (bytes > capacity || blocks.empty()) {
    size_t size = std::max({bytes, capacity + capacity / 2, size_t(4096)});
    void *block = nullptr;
    check(cudaMallocHost(&block, size));
    blocks.push_back(block);
    capacity = size;
  }
  check(cudaStreamWaitEvent(stream, released));
  return static_cast<char *>(blocks.back());
}

void HostCalls::queue(Untyped body, const std::vector<Operand> &operands) {
  size_t bytes = 0;
  for (const Operand &operand : operands)
    bytes += padded(operand.bytes());
  auto job = std::make_unique<Job>(Job{std::move(body), {}, isCapturing(stream)});
  bool isKept = job->isKept;
  char *next = nullptr;
  if (isKept)
    check(cudaMallocHost(&next, bytes + 1));
  else
    next = staging(bytes);
  for (const Operand &operand : operands) {
    job->operands.push_back(operand.device ? next : nullptr);
    copy(stream, operand, next, Operand::Read);
    next += padded(operand.bytes());
  }

  std::vector<void *> packed = job->operands;
  if (!isKept && bytes <= smallJobBytes && endsSoon(stream)) {
    job->body(packed.data());
  } else {
    check(cudaLaunchHostFunc(stream, runJob, job.get()));
    std::ignore = job.release();
  }
  for (size_t i = 0; i < operands.size(); i++)
    copy(stream, operands[i], packed[i], Operand::Written);
  if (!isKept)
    check(cudaEventRecord(released, stream));
}

void HostCalls::wait() const { check(cudaStreamSynchronize(stream)); }

} // namespace cuport::solver
