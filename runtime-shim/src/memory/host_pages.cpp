#include "host_pages.h"

#include "allocation.h"
#include "free_list.h"

#include <cstring>
#include <optional>

namespace cuport::shim {
namespace {

using Pages = std::shared_ptr<void>;

struct FreedPinned : std::optional<FreeList<Pages>> {};
struct FreedSvm : std::optional<FreeList<Pages>> {};

/// The pages go to the list `Freed` when their last owner lets go.
template <class Freed, class Create> Pages take(Device &device, size_t bytes, Create create) {
  constexpr size_t mostKept = 64 << 20;
  auto &freed = device.part<Freed>();
  if (!freed)
    freed.emplace(*memoryOf(device), mostKept);
  bool isNew = false;
  Pages pages = freed->take(bytes, [&] { return isNew = true, create(); });
  if (!pages)
    return nullptr;
  // Programs get away with taking new memory for zeros.
  if (!isNew)
    std::memset(pages.get(), 0, bytes);
  return {pages.get(), [&device, pages, bytes](void *) {
            if (!device.isClosed())
              device.part<Freed>()->keep(bytes, pages);
          }};
}

Pages pin(Device &device, size_t bytes) {
  std::shared_ptr buffer = createPlainBuffer(device, bytes, CL_MEM_ALLOC_HOST_PTR);
  cl_command_queue queue = device.serviceQueue();
  return {CL_CREATE(clEnqueueMapBuffer, queue, buffer.get(), CL_TRUE,
                    CL_MAP_WRITE_INVALIDATE_REGION, 0, bytes, 0, nullptr, nullptr),
          [queue, buffer](void *mapping) {
            CL_TRY(clEnqueueUnmapMemObject, queue, buffer.get(), mapping, 0, nullptr, nullptr);
            CL_TRY(clFlush, queue);
          }};
}

} // namespace

Pages takePinnedPages(Device &device, size_t bytes) {
  return take<FreedPinned>(device, bytes, [&] { return pin(device, bytes); });
}

Pages takeSvmPages(Device &device, size_t bytes) {
  return take<FreedSvm>(device, bytes, [&] { return allocateSvm(device, 0, bytes); });
}

} // namespace cuport::shim
