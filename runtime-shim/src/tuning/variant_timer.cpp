// The order of the turns, and the verdict.
#include "variant_timer.h"

#include <algorithm>
#include <istream>
#include <ostream>

namespace cuport::shim {
namespace {

/// Neither a trend nor launches that alternate favour a side in this order.
constexpr VariantTimer::Side order[] = {
    VariantTimer::Variant, VariantTimer::General, VariantTimer::General, VariantTimer::Variant,
    VariantTimer::General, VariantTimer::Variant, VariantTimer::Variant, VariantTimer::General};

/// Launches that take this long together need no repeats.
constexpr uint64_t enoughNanoseconds = 500'000'000;

} // namespace

std::optional<VariantTimer::Side> VariantTimer::turn() const {
  size_t next = finished + running.size();
  return next < std::size(order) && !winner() ? std::optional(order[next]) : std::nullopt;
}

bool VariantTimer::collect(Device &device) {
  unsigned before = finished;
  while (!running.empty()) {
    std::optional<uint64_t> nanoseconds = running.front().nanoseconds(device);
    if (!nanoseconds)
      break;
    running.pop_front();
    Side side = order[finished++];
    quickest[side] = std::min(quickest[side], *nanoseconds);
    totalNanoseconds += *nanoseconds;
    if (winner())
      running.clear();
  }
  return finished != before;
}

std::optional<VariantTimer::Side> VariantTimer::winner() const {
  bool endsEarly = finished % 2 == 0 && totalNanoseconds >= enoughNanoseconds;
  if (finished < std::size(order) && !endsEarly)
    return std::nullopt;
  // A variant costs a build in every run, so it must win by a twentieth.
  return quickest[Variant] < quickest[General] / 20 * 19 ? Variant : General;
}

std::ostream &operator<<(std::ostream &text, const VariantTimer &timer) {
  return text << timer.finished << ' ' << timer.totalNanoseconds << ' '
              << timer.quickest[VariantTimer::General] << ' '
              << timer.quickest[VariantTimer::Variant];
}

std::istream &operator>>(std::istream &text, VariantTimer &timer) {
  return text >> timer.finished >> timer.totalNanoseconds >>
         timer.quickest[VariantTimer::General] >> timer.quickest[VariantTimer::Variant];
}

} // namespace cuport::shim
