// What a device lacks, and which of the shim's ways it gets.
#pragma once

#include <string>

namespace cuport::shim {
struct Hardware;
} // namespace cuport::shim

namespace cuport::tool {

/// Indented lines, for `cuport devices` and `cuport selftest`.
std::string describeAbilities(const shim::Hardware &device);

} // namespace cuport::tool
