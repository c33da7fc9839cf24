#include "specialization.h"

#include "arguments.h"
#include "cache.h"
#include "outline.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <sstream>

namespace cuport::shim {
namespace {

/// About what the driver takes to build a kernel.
uint64_t hotNanoseconds(const Hardware &hardware) {
  return hardware.architecture ? 200'000'000 : 500'000'000;
}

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

/// CUDA's limits leave 16 bits for each of `y` and `z`.
uint64_t pack(dim3 size) { return uint64_t(size.x) << 32 | size.y << 16 | size.z; }
std::array<uint64_t, 3> unpack(uint64_t size) {
  return {size >> 32, size >> 16 & 0xffff, size & 0xffff};
}

/// Statements that tell the compiler a size and the range of an index, so that it can drop checks.
std::string assumeRange(const std::string &size, const std::string &index, uint64_t packed) {
  std::ostringstream text;
  for (int axis = 0; axis < 3; axis++) {
    uint64_t count = unpack(packed)[axis];
    text << " __builtin_assume(" << size << '(' << axis << ") == " << count << ");"
         << " __builtin_assume(" << index << '(' << axis << ") < " << count << ");";
  }
  return text.str();
}

using Specializers = std::map<const Kernel *, Specializer>;

} // namespace

Specializer *Specializer::of(Kernel &kernel, Device &device) {
  // Only these have been measured to gain. Oclgrind claims to be every kind of device.
  bool gains = device.hardware.type == CL_DEVICE_TYPE_CPU || device.hardware.architecture;
  if (policy() == Policy::Off || (policy() == Policy::WhenHot && !gains))
    return nullptr;
  return &device.part<Specializers>().try_emplace(&kernel, kernel, device).first->second;
}

void Specializer::settle(Device &device) {
  for (auto &[kernel, specializer] : device.part<Specializers>())
    specializer.countTimes();
}

void Specializer::awaitBuilds(Device &device) {
  for (auto &[kernel, specializer] : device.part<Specializers>())
    if (specializer.building.valid())
      specializer.building.wait();
}

Specializer::Specializer(Kernel &kernel, Device &device)
    : kernel(kernel), device(device),
      // Compilers move accesses through a `restrict` pointer across barriers and atomics.
      mayRestrict(!kernel.loadsPointers && !kernel.module.usesTextures &&
                  !kernel.module.outline().communicates(kernel.signature.name)),
      key("facts 2\n" + device.hardware.name + '\n' + kernel.text + '\n' +
          std::to_string(std::hash<std::string_view>()(kernel.module.program->source))) {
  std::optional<std::string> stored = remembersFacts() ? loadCached(key) : std::nullopt;
  if (!stored)
    return;
  isHot = true;
  facts.emplace();
  std::istringstream text(*stored);
  text >> contest;
  for (std::pair<int, uint64_t> fact; text >> fact.first >> fact.second;)
    facts->insert(fact);
}

void Specializer::remember() const {
  if (!remembersFacts())
    return;
  std::ostringstream text;
  text << contest << '\n';
  for (auto [what, value] : *facts)
    text << what << ' ' << value << '\n';
  storeCached(key, text.str());
}

bool Specializer::pointersAreSeparate(const Launch &launch) const {
  std::set<AllocationRef> seen;
  bool separate = true;
  auto add = [&](const AllocationRef &allocation) {
    separate &= allocation && seen.insert(allocation).second;
  };
  for (size_t i = 0; i < kernel.sizes.size(); i++) {
    void *pointer = nullptr;
    if (kernel.signature.parameters[i].space != Parameter::Space::None &&
        kernel.sizes[i] == sizeof pointer)
      std::memcpy(static_cast<void *>(&pointer), launch.arguments[i], sizeof pointer);
    if (pointer)
      add(findAllocation(pointer));
  }
  forEachVariable(kernel, [&](Variable &variable) { add(storageOf(variable, device)); });
  return separate;
}

Specializer::Facts Specializer::factsOf(const Launch &launch) const {
  Facts found = {{blockSize, pack(launch.block)}, {gridSize, pack(launch.grid)}};
  if (mayRestrict && pointersAreSeparate(launch))
    found[separatePointers] = 1;
  // A known float could change what the compiler rounds, so only integers count.
  for (size_t i = 0; i < kernel.sizes.size(); i++)
    if (kernel.signature.parameters[i].isInteger && kernel.sizes[i] <= sizeof(uint64_t))
      std::memcpy(&found[i], launch.arguments[i], kernel.sizes[i]);
  return found;
}

Assumptions Specializer::assumptions() const {
  Assumptions assumed;
  for (auto [what, value] : *facts) {
    if (what == separatePointers) {
      assumed.pointersAreSeparate = true;
    } else if (what == gridSize) {
      assumed.opening += assumeRange("get_num_groups", "get_group_id", value);
    } else if (what == blockSize) {
      assumed.opening += assumeRange("get_local_size", "get_local_id", value);
      auto [x, y, z] = unpack(value);
      assumed.attribute = "__attribute__((reqd_work_group_size(" + std::to_string(x) + ", " +
                          std::to_string(y) + ", " + std::to_string(z) + "))) ";
    } else {
      assumed.integers[what] = value;
    }
  }
  return assumed;
}

void Specializer::startOver(Facts remaining) {
  facts = std::move(remaining);
  contest = {};
  if (isHot)
    remember();
  // The next variant must earn its build too.
  if (variant || building.valid())
    isHot = false, workload = {};
  variant.reset();
  building = {};
}

void Specializer::startBuild(std::launch when) {
  variantsLeft--;
  building = buildVariant(kernel, device, assumptions(), when);
}

void Specializer::collectBuild() {
  if (!building.valid() ||
      building.wait_for(std::chrono::seconds(0)) == std::future_status::timeout)
    return;
  try {
    variant = building.get();
  } catch (const Error &) {
    giveUp(); // An edited kernel may have attributes of its own.
  }
}

LoadedKernel *Specializer::variantFor(const Launch &launch) {
  if (!canHaveVariant())
    return nullptr;
  if (!isHot && workload.isBrief() && !workload.wantsSample())
    return nullptr;
  Facts now = factsOf(launch);
  if (!facts)
    facts = now;
  if (!std::includes(now.begin(), now.end(), facts->begin(), facts->end())) {
    Facts common;
    std::set_intersection(now.begin(), now.end(), facts->begin(), facts->end(),
                          std::inserter(common, common.end()));
    startOver(std::move(common));
  }

  countTimes();
  bool isChosen = contest.turn() == Contest::Variant || contest.winner() == Contest::Variant;
  bool isWanted = policy() == Policy::Always || (isHot && isChosen);
  if (!canHaveVariant() || !isWanted)
    return nullptr;
  // What an earlier run built is in a cache, and quick to load.
  if (!variant && !building.valid())
    startBuild(std::launch::deferred);
  collectBuild();
  return variant ? &*variant : nullptr;
}

void Specializer::giveUp() {
  variant.reset();
  variantsLeft = 0;
}

bool Specializer::wantsTiming() const {
  if (policy() != Policy::WhenHot || !canHaveVariant())
    return false;
  return isHot ? contest.turn() && !building.valid() : workload.wantsSample();
}

void Specializer::queued(std::optional<Timing> timing) {
  if (!isHot)
    workload.queued(std::move(timing));
  else if (timing)
    contest.queued(std::move(*timing));
}

void Specializer::countTimes() {
  if (!isHot && workload.total(device) >= hotNanoseconds(device.hardware) && canHaveVariant()) {
    isHot = true;
    remember();
    startBuild(std::launch::async);
  }
  if (!contest.collect(device))
    return;
  if (contest.winner() != Contest::General)
    return remember();
  // Known integers are what most often leads a compiler astray: a constant stride can turn vector
  // loads into gathers. The other facts get one more try without them.
  Facts others(facts->begin(), facts->lower_bound(0));
  startOver(others.size() < facts->size() ? others : Facts());
}

} // namespace cuport::shim
