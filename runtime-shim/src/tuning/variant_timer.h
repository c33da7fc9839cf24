// Times a kernel and its variant on launches that the program makes anyway.
#pragma once

#include "../queues/timing.h"

#include <deque>
#include <iosfwd>

namespace cuport::shim {

class VariantTimer {
public:
  enum Side { General, Variant };

  /// Whose launch is to be timed next. Nobody's once enough are queued.
  std::optional<Side> turn() const;
  /// The launch whose turn it was.
  void queued(Timing launch) {
    if (turn())
      running.push_back(std::move(launch));
  }
  /// Counts the launches that have finished. False if none has.
  bool collect(Device &device);
  std::optional<Side> winner() const;

  /// The scores, so that a kernel launched once in each run can take its turns over several.
  friend std::ostream &operator<<(std::ostream &text, const VariantTimer &timer);
  friend std::istream &operator>>(std::istream &text, VariantTimer &timer);

private:
  unsigned finished = 0;
  uint64_t totalNanoseconds = 0;
  /// By side. The quickest launch is the one least disturbed by other work.
  uint64_t quickest[2] = {UINT64_MAX, UINT64_MAX};
  std::deque<Timing> running;
};

} // namespace cuport::shim
