// Puts OpenCL C that a driver needs in front of a program.
#pragma once

#include <string>

namespace cuport::shim {

inline constexpr const char *endOfPrologue = "#line 1\n";

/// Every line of `source` keeps its number.
inline std::string withPrologue(std::string source, const std::string &prologue) {
  // A byte order mark must stay first.
  return source.insert(source.rfind("\xef\xbb\xbf", 0) == 0 ? 3 : 0, prologue + endOfPrologue);
}

} // namespace cuport::shim
