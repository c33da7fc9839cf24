// Formats what a kernel passed to printf.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace cuport::shim {

/// Each word is a widened integer, the bits of a double, or something that `textOf` can turn into
/// a string. A conversion that is malformed or has no argument is printed as it stands.
std::string formatPrintf(const std::string &format, const uint64_t *words, size_t count,
                         const std::function<std::string(uint64_t)> &textOf);

} // namespace cuport::shim
