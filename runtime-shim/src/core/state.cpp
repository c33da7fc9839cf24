// Sets up the state block, and reads it once kernels are done. opencl/state.cl is the other side.
#include "state.h"

#include "format.h"

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <cstring>

namespace cuport::shim {
namespace {

/// cuport_state_t. The log follows it, then the heap's bitmap, then the heap.
struct Header {
  uint32_t failure, logUsed, logCapacity;
  uint32_t heapUnits, heapCursor;
  uint32_t gridBlocks, gridArrived, gridRound;
  char reason[224];
};

/// The first word of a record in the log has its kind, its count of arguments and its length.
enum Record { End, Print, Assertion, String };
constexpr size_t heapUnit = 16;

struct State {
  StateSizes sizes;
  AllocationRef block;
  bool heapMayBeInUse = false;
  /// The streams that have run its kernels since it was last read.
  std::set<std::shared_ptr<Stream>> users;
};

void print(const std::vector<uint64_t> &log, Printing printing) {
  auto textAt = [&](uint64_t word) -> std::string {
    if (word == 0 || word >= log.size())
      return "(null)";
    auto *text = reinterpret_cast<const char *>(&log[word]);
    return {text, strnlen(text, (log.size() - word) * sizeof(uint64_t))};
  };
  for (size_t at = 0, length; at < log.size(); at += length) {
    unsigned kind = log[at] & 0xff, count = log[at] >> 8 & 0xffffff;
    length = log[at] >> 32;
    if (kind == End || length <= count || length > log.size() - at)
      break;
    if (kind == String || (kind == Print && printing == Printing::Discard))
      continue;
    // An assertion's strings come after it, and its last one is the first not to fit.
    if (kind == Assertion && log[at + count] == 0)
      continue;
    std::string text = formatPrintf(textAt(at + 1 + count), log.data() + at + 1, count, textAt);
    std::fwrite(text.data(), 1, text.size(), kind == Print ? stdout : stderr);
  }
  std::fflush(stdout);
}

void enqueueWord(Stream &stream, size_t offset, uint32_t value) {
  CL(clEnqueueFillBuffer, stream.begin(), stateOf(*stream.device).buffer(), &value, sizeof value,
     offset, sizeof value, 0, nullptr, nullptr);
}

} // namespace

StateSizes stateSizes(Device &device) { return device.part<State>().sizes; }

void resizeState(Device &device, StateSizes sizes) {
  constexpr size_t largest = size_t(8) << 30;
  synchronize(device);
  auto &state = device.part<State>();
  require(!state.heapMayBeInUse && state.users.empty() && sizes.log <= largest &&
          sizes.heap <= largest);
  state.sizes = sizes;
  if (state.block)
    forget(*std::exchange(state.block, nullptr));
}

Allocation &stateOf(Device &device) {
  auto &state = device.part<State>();
  if (!state.block) {
    Header header = {};
    size_t logBytes = roundUp(state.sizes.log, 256);
    size_t heapBytes = roundUp(state.sizes.heap, heapUnit * 8 * 256);
    size_t bitmapBytes = heapBytes / heapUnit / 8;
    header.logCapacity = logBytes / sizeof(uint64_t);
    header.heapUnits = heapBytes / heapUnit;
    AllocationRef block = allocate(device, sizeof header + logBytes + bitmapBytes + heapBytes,
                                   Allocation::Kind::Internal);
    writeNow(*block, &header, sizeof header, sizeof header + logBytes, bitmapBytes);
    state.block = block;
  }
  return *state.block;
}

void noteStateUser(Stream &stream, const Module &module) {
  auto &state = stream.device->part<State>();
  stateOf(*stream.device);
  state.users.insert(stream.shared_from_this());
  stream.device->stateIsUnread = true;
  state.heapMayBeInUse |= module.usesHeap;
}

bool stateIsQuiet(Device &device) {
  auto &users = device.part<State>().users;
  return std::all_of(users.begin(), users.end(), [](auto &stream) { return stream->isIdle(); });
}

void readState(Device &device, Printing printing) {
  // Other threads may launch more during a wait.
  for (;;) {
    auto &users = device.part<State>().users;
    auto busy =
        std::find_if(users.begin(), users.end(), [](auto &user) { return user->mayBeBusy(); });
    if (busy == users.end())
      break;
    std::shared_ptr(*busy)->finish();
  }

  cl_command_queue queue = device.serviceStream->begin();
  cl_mem block = stateOf(device).buffer();
  Header header = {};
  CL(clEnqueueReadBuffer, queue, block, CL_TRUE, 0, sizeof header, &header, 0, nullptr, nullptr);
  if (header.logUsed) {
    std::vector<uint64_t> log(std::min(header.logUsed, header.logCapacity));
    const uint32_t zero = 0;
    if (!log.empty())
      CL(clEnqueueReadBuffer, queue, block, CL_TRUE, sizeof header, log.size() * sizeof log[0],
         log.data(), 0, nullptr, nullptr);
    CL(clEnqueueWriteBuffer, queue, block, CL_TRUE, offsetof(Header, logUsed), sizeof zero, &zero,
       0, nullptr, nullptr);
    print(log, printing);
    if (header.logUsed > header.logCapacity)
      warn("kernels printed more than their buffer holds, and the rest is lost. Synchronise more "
           "often, or raise cudaLimitPrintfFifoSize");
  }
  device.part<State>().users.clear();
  device.stateIsUnread = false;

  if (header.failure == cudaErrorAssert)
    device.breakDown(cudaErrorAssert, {});
  if (header.failure)
    device.breakDown(cudaErrorLaunchFailure,
                     "a kernel failed: " +
                         std::string(header.reason, strnlen(header.reason, sizeof header.reason)));
}

CooperativeGrid::CooperativeGrid(Stream &stream, uint32_t blocks) : stream(stream) {
  for (const auto &other : stream.device->streams)
    stream.follow(*other);
  enqueueWord(stream, offsetof(Header, gridArrived), 0);
  enqueueWord(stream, offsetof(Header, gridRound), 0);
  enqueueWord(stream, offsetof(Header, gridBlocks), blocks);
}

void CooperativeGrid::end() {
  enqueueWord(stream, offsetof(Header, gridBlocks), 0);
  for (const auto &other : stream.device->streams)
    other->follow(stream);
}

} // namespace cuport::shim
