// The program that holds the shim.
#pragma once

#include <string>

namespace cuport::shim {

bool isMainThread();
unsigned processNumber();
bool errorsGoToTerminal();

/// The running program's file.
std::string programPath();

/// Keeps the library that holds `address` in memory until the process ends.
void stayLoaded(const void *address);

/// From now on, a child of `fork` knows that it is one. It has none of a driver's threads.
void watchForks();
bool isForkedChild();

} // namespace cuport::shim
