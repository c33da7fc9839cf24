// Reads facts off a launch, and puts them in a compiler's terms.
#include "facts.h"

#include "../programs/arguments.h"

#include <algorithm>
#include <array>
#include <sstream>

namespace cuport::shim {
namespace {

constexpr int blockSize = -1, gridSize = -2, separatePointers = -3;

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

bool pointersAreSeparate(const Launch &launch, Device &device) {
  Kernel &kernel = *launch.kernel;
  // Compilers move accesses through a `restrict` pointer across barriers and atomics.
  if (kernel.has(Trait::LoadsPointers) || kernel.has(Trait::Textures) ||
      kernel.has(Trait::Communicates))
    return false;
  std::set<AllocationRef> seen;
  bool separate = true;
  auto add = [&](const AllocationRef &allocation) {
    separate &= allocation && seen.insert(allocation).second;
  };
  for (size_t i = 0; i < kernel.sizes.size(); i++)
    if (kernel.record.parameters[i].isAddress() && pointerAt(launch.arguments[i]))
      add(findAllocation(pointerAt(launch.arguments[i])));
  forEachVariable(kernel, [&](Variable &variable) { add(storageOf(variable, device)); });
  return separate;
}

bool isSmallInteger(const Kernel &kernel, size_t index) {
  return index < kernel.sizes.size() && kernel.sizes[index] <= sizeof(uint64_t) &&
         kernel.record.parameters[index].kind == Parameter::Kind::Integer;
}

uint64_t valueOf(int what, const Launch &launch, Device &device) {
  if (what == separatePointers)
    return pointersAreSeparate(launch, device);
  if (what < 0)
    return pack(what == blockSize ? launch.block : launch.grid);
  uint64_t value = 0;
  std::memcpy(&value, launch.arguments[what], launch.kernel->sizes[what]);
  return value;
}

} // namespace

Facts factsOf(const Launch &launch, Device &device) {
  const Kernel &kernel = *launch.kernel;
  Facts found = {{blockSize, pack(launch.block)}, {gridSize, pack(launch.grid)}};
  if (pointersAreSeparate(launch, device))
    found[separatePointers] = 1;
  for (size_t i = 0; i < kernel.sizes.size() && !kernel.has(Trait::Unrolls); i++)
    if (isSmallInteger(kernel, i))
      found[i] = valueOf(i, launch, device);
  return found;
}

bool allHold(const Facts &facts, const Launch &launch, Device &device) {
  return std::all_of(facts.begin(), facts.end(), [&](auto fact) {
    return (fact.first < 0 || isSmallInteger(*launch.kernel, fact.first)) &&
           valueOf(fact.first, launch, device) == fact.second;
  });
}

Facts withoutIntegers(const Facts &facts) { return {facts.begin(), facts.lower_bound(0)}; }

Assumptions assumptionsFrom(const Facts &facts) {
  Assumptions assumed;
  for (auto [what, value] : facts) {
    if (what == separatePointers) {
      assumed.pointersAreSeparate = true;
    } else if (what == gridSize) {
      assumed.opening += assumeRange("get_num_groups", "get_group_id", value);
    } else if (what == blockSize) {
      assumed.opening += assumeRange("get_local_size", "get_local_id", value);
      auto [x, y, z] = unpack(value);
      assumed.block = {x, y, z};
    } else {
      assumed.integers[what] = value;
    }
  }
  return assumed;
}

} // namespace cuport::shim
