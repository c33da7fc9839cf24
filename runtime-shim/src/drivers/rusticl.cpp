// Mesa's Rusticl, on any of its GPUs, or on the CPU through llvmpipe.
#include "hardware.h"

namespace cuport::shim {
namespace {

/// llvmpipe rounds twice in a `fma` of doubles. This one multiplies exactly, as Dekker does, and
/// rounds the small terms to odd. It is exact unless the product is near the ends of the range.
const char *const fusedDoubles = R"(double2 cuport_exact_sum(double a, double b) {
  double sum = a + b, fromB = sum - a;
  return (double2)(sum, (a - (sum - fromB)) + (b - fromB));
}
double cuport_fma(double, double, double) __asm__("_Z3fmaddd");
double cuport_fma(double a, double b, double c) {
  double2 both = (double2)(a, b), high = as_double2(as_long2(both) + (1 << 26) & -(1L << 27));
  double2 low = both - high, sum = cuport_exact_sum(a * b, c);
  double lost = high.x * high.y - a * b + high.x * low.y + low.x * high.y + low.x * low.y;
  double2 rest = cuport_exact_sum(sum.y, lost);
  long odd = as_long(rest.x) - ((as_long(rest.x) ^ as_long(rest.y)) < 0) | 1;
  return rest.x == 0 || !isfinite(rest.x) ? sum.x : sum.x + (rest.y == 0 ? rest.x : as_double(odd));
}
)";

class RusticlDriver : public Driver {
public:
  explicit RusticlDriver(const Hardware &hardware) : Driver(hardware), isCpu(hardware.isCpu()) {
    hasClock = false;
    inexactCases = isCpu ? "operands that its compiler knows to be zero, and " : "";
    inexactCases += "Mesa's functions of doubles, its gamma functions and the zeros of its fma";
  }

  /// llvmpipe crashes on many calls. Mesa drops NaNs and infinities, as in `x * 0`, from a sum that
  /// it may fuse, and from any operation that lists no liberties. It takes none for this one.
  Additions additionsFor(Traits kernel) const override {
    Additions added = inliningAll();
    added.prelude += "#pragma OPENCL FP_CONTRACT OFF\n";
    if (isCpu && kernel.has(Trait::Doubles))
      added.prelude += fusedDoubles;
    added.options = " -DCUPORT_RUSTICL -freciprocal-math";
    return added;
  }

#ifndef CUPORT_SMALL_SHIM
  std::string refusalOf(const Hardware &hardware, Traits kernel) const override {
    if (kernel.has(Trait::JumpsIntoLoops))
      return "it jumps into a loop, and Mesa lacks a sound way to compile that. Remove the goto, "
             "the case inside a loop, or the recursion from a loop";
    return Driver::refusalOf(hardware, kernel);
  }
#endif // CUPORT_SMALL_SHIM

private:
  const bool isCpu;
};

} // namespace

std::shared_ptr<const Driver> rusticlDriver(const Hardware &hardware) {
  if (hardware.platformName != "rusticl")
    return nullptr;
  return std::make_shared<RusticlDriver>(hardware);
}

} // namespace cuport::shim
