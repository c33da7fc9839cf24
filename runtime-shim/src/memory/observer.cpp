// Tells the program's observer, if it has one, what happens to memory.
#include "observer.h"

#include "index.h"

#include <atomic>

namespace cuport::shim {
namespace {

std::atomic<Observer *> theObserver{nullptr};

} // namespace

void announce(const Allocation &allocation) {
  if (Observer *watcher = observer()) {
    Unlocked observing;
    watcher->allocated(allocation.start(), allocation.size, allocation.host != nullptr);
  }
}

void announceRelease(void *pointer) {
  if (Observer *watcher = observer()) {
    Unlocked observing;
    watcher->releasing(pointer);
  }
}

void announceReleaseOfAll(const Device &device) {
  std::vector<void *> pointers;
  for (Allocation *allocation : allocationsOf(device))
    if (allocation->kind <= Allocation::Kind::Managed)
      pointers.push_back(allocation->start());
  for (void *pointer : pointers)
    announceRelease(pointer);
}

Observer *observer() { return theObserver; }

} // namespace cuport::shim

void cuport::observe(Observer *observer) { shim::theObserver = observer; }
