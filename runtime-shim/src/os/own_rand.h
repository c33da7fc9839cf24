// Keeps a driver from changing the numbers that a program gets from `rand`.
#pragma once

namespace cuport::shim {

/// Loads the library for good, if there is one, and points its calls of `rand` and `srand` at a
/// sequence that each thread keeps for it.
void giveOwnRand(const char *library);

} // namespace cuport::shim
