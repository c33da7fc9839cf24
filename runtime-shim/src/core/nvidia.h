// What NVIDIA's OpenCL compiler needs in order to write code like nvcc's.
#pragma once

#include <string>

namespace cuport::shim {

/// Puts quicker forms of some built-in functions in front of the source.
std::string prepareForNvidia(std::string source);

/// The options that turn on the PTX in a program's helpers.
std::string ptxMacros(unsigned architecture, const std::string &source, const std::string &options);

/// A build log with the line numbers of the user's file, since this driver's ignores `#line`.
std::string withoutPrologueLines(std::string log, const std::string &source);

} // namespace cuport::shim
