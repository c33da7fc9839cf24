#include "replays.h"

#include "arguments.h"

namespace cuport::shim {

std::shared_ptr<BuiltKernel> Replays::next(const Kernel &kernel,
                                           const std::shared_ptr<BuiltKernel> &built) {
  // Making a kernel takes as long as several launches.
  constexpr unsigned worthOwn = 8;
  if (original != built)
    original = built, own = nullptr, count = 0;
  if (own || ++count < worthOwn)
    return own ? own : built;
  auto copy = std::make_shared<BuiltKernel>();
  static_cast<BuildFacts &>(*copy) = *built;
  copy->handle = anotherHandle(kernel, *built);
  copy->lastArguments.resize(built->passing.size());
  return own = copy;
}

} // namespace cuport::shim
