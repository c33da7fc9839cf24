// What a variant of a kernel may rely on.
#pragma once

#include "../queues/launch.h"

namespace cuport::shim {

/// The values of the integer parameters by index, and the others under negative numbers.
using Facts = std::map<int, uint64_t>;

/// Those of a launch that cannot change a bit of its results.
Facts factsOf(const Launch &launch, Device &device);
bool allHold(const Facts &facts, const Launch &launch, Device &device);
Facts withoutIntegers(const Facts &facts);
Assumptions assumptionsFrom(const Facts &facts);

} // namespace cuport::shim
