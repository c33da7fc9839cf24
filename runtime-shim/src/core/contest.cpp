#include "contest.h"

#include <algorithm>
#include <istream>
#include <ostream>

namespace cuport::shim {
namespace {

/// Neither a trend nor launches that alternate favour a side in this order.
constexpr Contest::Side order[] = {Contest::Variant, Contest::General, Contest::General,
                                   Contest::Variant, Contest::General, Contest::Variant,
                                   Contest::Variant, Contest::General};

/// Launches that take this long together need no repeats.
constexpr uint64_t enoughNanoseconds = 500'000'000;

} // namespace

std::optional<Contest::Side> Contest::turn() const {
  size_t next = finished + running.size();
  return next < std::size(order) && !winner() ? std::optional(order[next]) : std::nullopt;
}

bool Contest::collect(Device &device) {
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

std::optional<Contest::Side> Contest::winner() const {
  bool endsEarly = finished % 2 == 0 && totalNanoseconds >= enoughNanoseconds;
  if (finished < std::size(order) && !endsEarly)
    return std::nullopt;
  // A variant costs a build in every run, so it must win by a twentieth.
  return quickest[Variant] < quickest[General] / 20 * 19 ? Variant : General;
}

std::ostream &operator<<(std::ostream &text, const Contest &contest) {
  return text << contest.finished << ' ' << contest.totalNanoseconds << ' '
              << contest.quickest[Contest::General] << ' ' << contest.quickest[Contest::Variant];
}

std::istream &operator>>(std::istream &text, Contest &contest) {
  return text >> contest.finished >> contest.totalNanoseconds >>
         contest.quickest[Contest::General] >> contest.quickest[Contest::Variant];
}

} // namespace cuport::shim
