// What makes NVIDIA's OpenCL compiler write code as quick as nvcc's.
#pragma once

#include <string>

namespace cuport::shim {

/// Puts quicker forms of some built-in functions in front of the source.
std::string prepareForNvidia(std::string source);

} // namespace cuport::shim
