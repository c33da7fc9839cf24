// Hands out the words of a few pinned pages.
#include "stamps.h"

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

} // namespace cuport::shim
