// Says which kernel crashed, on a CPU.
#pragma once

#include <string_view>

namespace cuport::shim {

/// Asked before any driver starts, this tells whether the program has a handler of its own.
bool programHandlesCrashes();

/// Has a bad access say which kernel made it before it ends the process, in place of a driver's
/// handler. `kernelOf` is given the symbol around the instruction, and may answer with nothing.
void explainCrashes(std::string_view (*kernelOf)(std::string_view symbol));

} // namespace cuport::shim
