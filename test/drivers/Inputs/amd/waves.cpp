#include "waves.h"

#include "layout.h"

#include <sys/mman.h>
#include <ucontext.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <span>

namespace amd {
namespace {

struct Fiber {
  /// In the order in which a wave attends to them.
  enum State : uint8_t { Ready, AtWaveCall, AtBarrier, Ended } state;
  unsigned site;
  uint32_t value;
  Position position;
  ucontext_t context;
};

std::array<Fiber, mostThreads> fibers;
Fiber *current;
ucontext_t scheduler;
Meeting meeting;

[[noreturn]] void breach(const char *rule) {
  std::fprintf(stderr, "amd on the host: %s\n", rule);
  std::abort();
}

char *at(uintptr_t address) {
  return reinterpret_cast<char *>(address); // NOLINT(performance-no-int-to-ptr)
}

void mapNarrowMemory() {
  if (mmap(at(staticLocalStart), 2 * localSize + mostThreads * stackSize, PROT_READ | PROT_WRITE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1, 0) == MAP_FAILED)
    breach("the addresses for local and private memory are taken");
}

void runWorkItem() {
  current->position.launch->entry(current->position.launch->arguments);
  current->state = Fiber::Ended;
}

void wait(Fiber::State state, unsigned site) {
  current->state = state;
  current->site = site;
  swapcontext(&current->context, &scheduler);
}

/// Until each lane is at a barrier or has ended.
void runWave(std::span<Fiber> lanes) {
  auto placeOf = [](const Fiber &fiber) { return std::pair(fiber.state, fiber.site); };
  for (;;) {
    for (Fiber &lane : lanes)
      if (lane.state == Fiber::Ready)
        swapcontext(&scheduler, &(current = &lane)->context);
    const auto first = placeOf(*std::ranges::min_element(lanes, {}, placeOf));
    auto isElsewhere = [&](const Fiber &lane) {
      return lane.state != Fiber::Ended && placeOf(lane) != first;
    };
    if (first.first == Fiber::AtBarrier && std::ranges::any_of(lanes, isElsewhere))
      breach("lanes of one wave are at different barriers, which the wave would run in turn");
    if (first.first != Fiber::AtWaveCall)
      return;
    meeting.lanes = 0;
    for (Fiber &lane : lanes)
      if (placeOf(lane) == first) {
        meeting.lanes |= uint64_t(1) << lane.position.lane;
        meeting.values[lane.position.lane] = lane.value;
        lane.state = Fiber::Ready;
      }
  }
}

Triple coordinatesOf(uint64_t rank, Triple size) {
  return {uint32_t(rank % size[0]), uint32_t(rank / size[0] % size[1]),
          uint32_t(rank / size[0] / size[1])};
}

uint64_t volumeOf(Triple size) { return uint64_t(size[0]) * size[1] * size[2]; }

void runGroup(const Launch &launch, Triple group) {
  const std::span<Fiber> all(fibers.data(), volumeOf(launch.block));
  // So that nothing gets away with reading it first.
  std::memset(at(staticLocalStart), 0xcd, size_t(2) * localSize);
  for (size_t rank = 0; rank < all.size(); rank++) {
    Fiber &fiber = all[rank];
    fiber.state = Fiber::Ready;
    fiber.position = {&launch, group, coordinatesOf(rank, launch.block),
                      unsigned(rank % launch.waveSize)};
    getcontext(&fiber.context);
    fiber.context.uc_stack = {at(stacksStart + rank * stackSize), 0, stackSize};
    fiber.context.uc_link = &scheduler;
    makecontext(&fiber.context, runWorkItem, 0);
  }
  for (bool goesOn = true; goesOn;) {
    for (size_t first = 0; first < all.size(); first += launch.waveSize)
      runWave(all.subspan(first, std::min<size_t>(launch.waveSize, all.size() - first)));
    goesOn = false;
    for (Fiber &fiber : all)
      if (fiber.state == Fiber::AtBarrier)
        fiber.state = Fiber::Ready, goesOn = true;
  }
}

} // namespace

void run(const Launch &launch) {
  static std::once_flag once;
  static std::mutex mutex;
  std::call_once(once, mapNarrowMemory);
  const std::lock_guard lock(mutex);
  for (uint64_t rank = 0; rank < volumeOf(launch.grid); rank++)
    runGroup(launch, coordinatesOf(rank, launch.grid));
}

const Position &position() { return current->position; }

const Meeting &meetWave(unsigned site, uint32_t value) {
  current->value = value;
  wait(Fiber::AtWaveCall, site);
  return meeting;
}

void meetGroup(unsigned site) { wait(Fiber::AtBarrier, site); }

} // namespace amd
