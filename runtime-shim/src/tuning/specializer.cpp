// Decides when a kernel has earned a variant, and which build runs each launch.
#include "specializer.h"

#include "../os/cache.h"
#include "../os/process.h"
#include "../programs/builds.h"
#include "../programs/program_source.h"
#include "facts.h"
#include "variant_timer.h"
#include "workload.h"

#include <algorithm>
#include <sstream>
#include <unordered_map>

namespace cuport::shim {
namespace {

enum class Policy { Off, WhenHot, Always };

Policy choosePolicy() {
  std::string wanted = setting("CUPORT_SPECIALIZE");
  if (!wanted.empty() && wanted != "off" && wanted != "always")
    fail(cudaErrorInitializationError, "CUPORT_SPECIALIZE must be off or always");
  return wanted.empty() ? Policy::WhenHot : wanted == "off" ? Policy::Off : Policy::Always;
}

Policy policy() {
  static const Policy chosen = choosePolicy();
  return chosen;
}

bool remembersFacts() { return policy() == Policy::WhenHot && setting("CUPORT_CACHE") != "off"; }

/// A build holds up a launch, and takes longer for a longer kernel.
uint64_t hotNanosecondsOf(const Kernel &kernel, const Device &device) {
  constexpr size_t linesPerStep = 250;
  return device.driver.hotNanoseconds * (1 + kernel.record.lineCount() / linesPerStep);
}

class Specializer {
public:
  Specializer(Kernel &kernel, Device &device)
      : kernel(kernel), device(device), hotNanoseconds(hotNanosecondsOf(kernel, device)),
        key("facts 3\n" + device.hardware.name + '\n' + kernel.record.name + '\n' +
            std::to_string(std::hash<std::string>()(sourceOf({&kernel})))) {
    std::optional<std::string> stored = remembersFacts() ? loadCached(key) : std::nullopt;
    if (!stored)
      return;
    isHot = true;
    facts.emplace();
    std::istringstream text(*stored);
    text >> timer;
    for (std::pair<int, uint64_t> fact; text >> fact.first >> fact.second;)
      facts->insert(fact);
  }

  void launch(Stream &stream, const Launch &launch, BuiltKernel &general) {
    std::shared_ptr<BuiltKernel> chosen = variantFor(launch);
    std::optional<Timing> timing, *wanted = wantsTiming() ? &timing : nullptr;
    if (chosen && !tryLaunch(stream, launch, *chosen, wanted))
      giveUp(), chosen = nullptr;
    if (!chosen)
      enqueueLaunch(stream, launch, general, wanted);
    if (!isHot)
      workload.queued(std::move(timing));
    else if (timing)
      timer.queued(std::move(*timing));
  }

  void countTimes() {
    if (!isHot && workload.total(device) >= hotNanoseconds && canHaveVariant()) {
      isHot = true;
      remember();
    }
    if (!timer.collect(device))
      return;
    if (timer.winner() != VariantTimer::General)
      return remember();
    // Known integers are what most often leads a compiler astray: a constant stride can turn vector
    // loads into gathers. The other facts get one more try without them.
    Facts others = withoutIntegers(*facts);
    startOver(others.size() < facts->size() ? others : Facts());
  }

private:
  bool canHaveVariant() const {
    return (!facts || !facts->empty()) && (variant || variantsLeft > 0);
  }

  bool wantsTiming() const {
    if (policy() != Policy::WhenHot || !canHaveVariant() || isBuilding)
      return false;
    return isHot ? timer.turn().has_value() : workload.wantsSample();
  }

  /// Null for the kernel as it is.
  std::shared_ptr<BuiltKernel> variantFor(const Launch &launch) {
    if (!canHaveVariant() || isBuilding ||
        (!isHot && workload.isBrief() && !workload.wantsSample()))
      return nullptr;
    if (!facts)
      facts = factsOf(launch, device);
    if (!allHold(*facts, launch, device)) {
      Facts now = factsOf(launch, device), common;
      std::set_intersection(now.begin(), now.end(), facts->begin(), facts->end(),
                            std::inserter(common, common.end()));
      startOver(std::move(common));
    }

    countTimes();
    bool isChosen =
        timer.turn() == VariantTimer::Variant || timer.winner() == VariantTimer::Variant;
    const bool isWanted = policy() == Policy::Always || (isHot && isChosen);
    if (!canHaveVariant() || !isWanted)
      return nullptr;
    if (!variant)
      buildForFacts();
    return variant;
  }

  /// On the launching thread, since a driver that is still compiling when the process exits may
  /// crash. Other threads' launches run the general kernel meanwhile.
  void buildForFacts() {
    variantsLeft--;
    isBuilding = true;
    try {
      variant = buildVariant(kernel, device, assumptionsFrom(*facts));
    } catch (const Error &) {
      giveUp();
    }
    isBuilding = false;
  }

  void giveUp() {
    variant = nullptr;
    variantsLeft = 0;
  }

  void startOver(Facts remaining) {
    facts = std::move(remaining);
    timer = {};
    if (isHot)
      remember();
    // The next variant must earn its build too.
    if (std::exchange(variant, nullptr))
      isHot = false, workload = {};
  }

  void remember() const {
    if (!remembersFacts())
      return;
    std::ostringstream text;
    text << timer << '\n';
    for (auto [what, value] : *facts)
      text << what << ' ' << value << '\n';
    storeCached(key, text.str());
  }

  Kernel &kernel;
  Device &device;
  const uint64_t hotNanoseconds;
  /// In the cache, under which a later run finds the facts.
  const std::string key;

  /// What has held in every launch, earlier runs included. Facts are only ever lost.
  std::optional<Facts> facts;
  bool isHot = false, isBuilding = false;
  Workload workload;
  std::shared_ptr<BuiltKernel> variant;
  unsigned variantsLeft = 3;
  VariantTimer timer;
};

using Specializers = std::unordered_map<const Kernel *, std::shared_ptr<Specializer>>;

} // namespace

void launchQuickest(Stream &stream, const Launch &launch, BuiltKernel &general) {
  Device &device = *stream.device;
  Kernel &kernel = *launch.kernel;
  if (policy() == Policy::Off || (policy() == Policy::WhenHot && !device.driver.hotNanoseconds) ||
      kernel.has(Trait::RoundsFreely) || general.assumed.declaredSharedBytes)
    return enqueueLaunch(stream, launch, general);
  std::shared_ptr<Specializer> &known = device.part<Specializers>()[&kernel];
  if (!known)
    known = std::make_shared<Specializer>(kernel, device);
  // A copy, since a reset may come during a build.
  std::shared_ptr(known)->launch(stream, launch, general);
}

void rememberTimes(Device &device) {
  for (auto &[kernel, specializer] : device.part<Specializers>())
    specializer->countTimes();
}

} // namespace cuport::shim
