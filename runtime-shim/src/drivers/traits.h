// What the translator knows of a kernel, as far as it matters to a driver or the shim.
#pragma once

#include <cstdint>

namespace cuport::shim {

enum class Trait {
#define CUPORT_TRAIT(name, word) name,
#include <cuport/kernel_traits.def>
};

class Traits {
public:
  bool has(Trait trait) const { return bits >> int(trait) & 1; }
  void add(Trait trait) { bits |= 1u << int(trait); }
  void add(Traits others) { bits |= others.bits; }

private:
  uint32_t bits = 0;
};

} // namespace cuport::shim
