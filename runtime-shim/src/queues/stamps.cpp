// Hands out the words of a few pinned pages.
#include "stamps.h"

#include "queues.h"

namespace cuport::shim {
namespace {

struct Stamps {
  std::vector<AllocationRef> pages;
  std::shared_ptr<std::vector<volatile uint64_t *>> free =
      std::make_shared<std::vector<volatile uint64_t *>>();
};

} // namespace

Stamp takeStamp(Device &device) {
  constexpr size_t wordsPerPage = 4096;
  auto &stamps = device.part<Stamps>();
  if (stamps.free->empty()) {
    AllocationRef page = allocatePinned(device, wordsPerPage * sizeof(uint64_t));
    stamps.pages.push_back(page);
    for (size_t i = 0; i < wordsPerPage; i++)
      stamps.free->push_back(reinterpret_cast<uint64_t *>(page->host) + i);
  }
  volatile uint64_t *word = stamps.free->back();
  stamps.free->pop_back();
  return {word, [free = stamps.free](volatile uint64_t *done) { free->push_back(done); }};
}

void keepStamp(Device &device, Marker written, const Stamp &stamp) {
  // Asking the driver about a marker takes as long as a launch, and would count as time measured.
  // So that is left to the next wait, unless the program never waits.
  constexpr size_t mostUnasked = 64;
  auto &kept = queuesOf(device).kept;
  kept.emplace_back(std::move(written), std::const_pointer_cast<uint64_t>(stamp));
  if (kept.size() > mostUnasked)
    dropFinished(device);
}

} // namespace cuport::shim
