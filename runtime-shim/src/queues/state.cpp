// Sets up the state block, and reads it once kernels are done. opencl/state.cl is the other side.
#include "state.h"

#include "format.h"
#include "queues.h"

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <thread>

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
enum Record { End, Print, Assertion, String, Complete = 0x80 };
constexpr size_t heapUnit = 16;

struct State {
  StateSizes sizes;
  AllocationRef block;
  Traits ofUsers;
  /// The words of the log that have been dealt with.
  size_t printed = 0;
  /// The streams that have run its kernels since it was last read.
  std::set<std::shared_ptr<Stream>> users;
  /// Pinned memory for the header, and whether a read into it follows the last of those kernels.
  AllocationRef readAhead;
  bool isReadAhead = false;
};

/// Visits the records from `at` up to `end`, and returns where it stopped: there, or at one that is
/// not whole.
template <class Visit>
size_t forEachRecord(const std::vector<uint64_t> &log, size_t at, size_t end, Visit visit) {
  for (size_t length; at < end; at += length) {
    unsigned kind = log[at] & 0xff, count = log[at] >> 8 & 0xffffff;
    length = log[at] >> 32;
    if ((kind != String && !(kind & Complete)) || length <= count || length > log.size() - at)
      break;
    visit(kind & ~Complete, at, count);
  }
  return at;
}

size_t printLog(const std::vector<uint64_t> &log, size_t from, size_t to, Printing printing) {
  auto textAt = [&](uint64_t word) -> std::string {
    if (word == 0 || word >= log.size())
      return "(null)";
    auto *text = reinterpret_cast<const char *>(&log[word]);
    return {text, strnlen(text, (log.size() - word) * sizeof(uint64_t))};
  };
  size_t end = forEachRecord(
      log, from, std::min(to, log.size()), [&](unsigned kind, size_t at, unsigned count) {
        if (kind == String || (kind == Print && printing == Printing::Discard))
          return;
        // An assertion's strings come after it, and its last one is the first not to fit.
        if (kind == Assertion && log[at + count] == 0)
          return;
        std::string text = formatPrintf(textAt(at + 1 + count), log.data() + at + 1, count, textAt);
        std::fwrite(text.data(), 1, text.size(), kind == Print ? stdout : stderr);
      });
  std::fflush(stdout);
  return end;
}

Allocation &blockOf(Device &device) {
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
    writeNow(*block, &header, sizeof header, sizeof header, logBytes + bitmapBytes);
    state.block = block;
  }
  return *state.block;
}

Header readHeader(Device &device) {
  Header header = {};
  CL(clEnqueueReadBuffer, device.serviceQueue(), blockOf(device).buffer(), CL_TRUE, 0,
     sizeof header, &header, 0, nullptr, nullptr);
  return header;
}

std::vector<uint64_t> readLog(Device &device, const Header &header) {
  std::vector<uint64_t> log(std::min(header.logUsed, header.logCapacity));
  if (!log.empty())
    CL(clEnqueueReadBuffer, device.serviceQueue(), blockOf(device).buffer(), CL_TRUE, sizeof header,
       log.size() * sizeof log[0], log.data(), 0, nullptr, nullptr);
  return log;
}

/// A running thread finishes its record in moments. The last reading has all that such a record
/// refers to.
std::vector<uint64_t> readLogInUse(Device &device, const Header &first, size_t from) {
  constexpr int mostAttempts = 100;
  for (int attempt = 0; attempt < mostAttempts && first.logUsed <= first.logCapacity; attempt++) {
    if (forEachRecord(readLog(device, first), from, first.logUsed, [](auto...) {}) == first.logUsed)
      break;
    std::this_thread::yield();
  }
  return readLog(device, readHeader(device));
}

void enqueueWord(Stream &stream, size_t offset, uint32_t value) {
  CL(clEnqueueFillBuffer, stream.begin(), blockOf(*stream.device).buffer(), &value, sizeof value,
     offset, sizeof value, 0, nullptr, nullptr);
}

} // namespace

StateSizes stateSizes(Device &device) { return device.part<State>().sizes; }

void resizeState(Device &device, StateSizes sizes) {
  constexpr size_t largest = size_t(8) << 30;
  synchronize(device);
  auto &state = device.part<State>();
  require(!state.ofUsers.has(Trait::Heap) && state.users.empty() &&
          (!state.ofUsers.has(Trait::Prints) || sizes.log == state.sizes.log) &&
          sizes.log <= largest && sizes.heap <= largest);
  state.sizes = sizes;
  if (state.block)
    forget(*std::exchange(state.block, nullptr));
}

char *useState(Stream &stream, Traits kernel) {
  char *address = blockOf(*stream.device).address;
  auto &state = stream.device->part<State>();
  state.users.insert(stream.shared_from_this());
  state.ofUsers.add(kernel);
  state.isReadAhead = false;
  return address;
}

bool stateIsUnread(Device &device) { return !device.part<State>().users.empty(); }

void readStateAhead(Stream &stream) {
  Device &device = *stream.device;
  auto &state = device.part<State>();
  if (state.users.size() != 1 || state.users.begin()->get() != &stream || state.isReadAhead ||
      memoryOf(device)->pointers != Pointers::Addresses)
    return;
  if (!state.readAhead)
    state.readAhead = allocatePinned(device, sizeof(Header));
  state.isReadAhead =
      CL_TRY(clEnqueueReadBuffer, stream.append(), blockOf(device).buffer(), CL_FALSE, 0,
             sizeof(Header), state.readAhead->host, 0, nullptr, nullptr) == CL_SUCCESS;
}

void readState(Device &device, Printing printing) {
  auto &state = device.part<State>();
  if (state.users.empty())
    return;
  const bool isQuiet = std::all_of(state.users.begin(), state.users.end(),
                                   [](auto &stream) { return stream->isIdle(); });
  const Header header = isQuiet && state.isReadAhead
                            ? *reinterpret_cast<Header *>(state.readAhead->host)
                            : readHeader(device);
  if (header.logUsed > state.printed)
    state.printed =
        printLog(isQuiet ? readLog(device, header) : readLogInUse(device, header, state.printed),
                 state.printed, header.logUsed, printing);
  if (header.logUsed > header.logCapacity)
    warn("kernels printed more than their buffer holds, and the rest is lost. Synchronise more "
         "often, or raise cudaLimitPrintfFifoSize");
  if (isQuiet && header.logUsed) {
    Header cleared = header;
    cleared.logUsed = 0;
    writeNow(*state.block, &cleared, sizeof cleared, sizeof cleared,
             std::min(header.logUsed, header.logCapacity) * sizeof(uint64_t));
    state.printed = 0;
  }
  if (isQuiet)
    state.users.clear();

  if (header.failure == cudaErrorAssert)
    device.breakDown(cudaErrorAssert, {});
  if (header.failure)
    device.breakDown(cudaErrorLaunchFailure,
                     "a kernel failed: " +
                         std::string(header.reason, strnlen(header.reason, sizeof header.reason)));
}

CooperativeGrid::CooperativeGrid(Stream &stream, uint32_t blocks) : stream(stream) {
  followOthers(stream);
  enqueueWord(stream, offsetof(Header, gridArrived), 0);
  enqueueWord(stream, offsetof(Header, gridRound), 0);
  enqueueWord(stream, offsetof(Header, gridBlocks), blocks);
}

void CooperativeGrid::end() {
  enqueueWord(stream, offsetof(Header, gridBlocks), 0);
  leadOthers(stream);
}

} // namespace cuport::shim
