// Where local and private memory lie, so that 32 bits can address them.
#pragma once

#include <cstdint>

namespace amd {

constexpr uint32_t localSize = 64 << 10, stackSize = 512 << 10, mostThreads = 1024;
constexpr uint32_t staticLocalStart = 1 << 30, dynamicLocalStart = staticLocalStart + localSize;
constexpr uint32_t stacksStart = dynamicLocalStart + localSize;

} // namespace amd
