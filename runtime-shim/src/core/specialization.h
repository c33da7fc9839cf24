// Builds a busy kernel again for what all its launches have had in common, and keeps the quicker.
#pragma once

#include "contest.h"
#include "module.h"
#include "work.h"

namespace cuport::shim {

class Specializer {
public:
  /// Null if the kernels of this device always run as they are.
  static Specializer *of(Kernel &kernel, Device &device);
  /// Counts the time of the launches that have finished.
  static void settle(Device &device);

  Specializer(Kernel &kernel, Device &device);

  /// A variant that suits the launch, or null for the kernel as it is.
  LoadedKernel *variantFor(const Launch &launch);
  /// The driver could not run the variant.
  void giveUp();

  /// Whether to hand that launch's event to `queued`.
  bool wantsEvent() const;
  void queued(cl_event event);

private:
  /// The values of the integer parameters by index, and the facts below.
  using Facts = std::map<int, uint64_t>;
  static constexpr int blockSize = -1, gridSize = -2, separatePointers = -3;

  Facts factsOf(const Launch &launch) const;
  bool pointersAreSeparate(const Launch &launch) const;
  Assumptions assumptions() const;
  bool canHaveVariant() const { return !facts->empty() && (variant || variantsLeft > 0); }
  void startOver(Facts remaining);
  void countTimes();
  void remember() const;

  Kernel &kernel;
  Device &device;
  const bool mayRestrict;
  /// In the cache, under which a later run finds the facts.
  const std::string key;

  /// What has held in every launch, earlier runs included. Facts are only ever lost.
  std::optional<Facts> facts;
  bool isHot = false;
  std::optional<LoadedKernel> variant;
  unsigned variantsLeft = 3;
  Contest contest;

  /// Until it is hot, one launch is timed, and stands for those queued until it has finished.
  Marker sample;
  uint64_t launchesInSample = 0, nanoseconds = 0;
};

} // namespace cuport::shim
