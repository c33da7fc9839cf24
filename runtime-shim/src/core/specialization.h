// Builds a busy kernel again for what all its launches have had in common, and keeps the quicker.
#pragma once

#include "contest.h"
#include "module.h"
#include "work.h"
#include "workload.h"

namespace cuport::shim {

class Specializer {
public:
  /// Null if the kernels of this device always run as they are.
  static Specializer *of(Kernel &kernel, Device &device);
  /// Counts the time of the launches that have finished.
  static void settle(Device &device);
  /// A driver that is compiling when the process exits may crash.
  static void awaitBuilds(Device &device);

  Specializer(Kernel &kernel, Device &device);

  /// A variant that suits the launch, or null for the kernel as it is.
  LoadedKernel *variantFor(const Launch &launch);
  /// The driver could not run the variant.
  void giveUp();

  /// Whether to hand a timing of that launch to `queued`.
  bool wantsTiming() const;
  void queued(std::optional<Timing> timing);

private:
  /// The values of the integer parameters by index, and the facts below.
  using Facts = std::map<int, uint64_t>;
  static constexpr int blockSize = -1, gridSize = -2, separatePointers = -3;

  Facts factsOf(const Launch &launch) const;
  bool pointersAreSeparate(const Launch &launch) const;
  Assumptions assumptions() const;
  bool canHaveVariant() const {
    return (!facts || !facts->empty()) && (variant || building.valid() || variantsLeft > 0);
  }
  void startBuild(std::launch when);
  void collectBuild();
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
  Workload workload;
  std::future<LoadedKernel> building;
  std::optional<LoadedKernel> variant;
  unsigned variantsLeft = 3;
  Contest contest;
};

} // namespace cuport::shim
