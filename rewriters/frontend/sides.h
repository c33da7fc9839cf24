// nvcc reads a file once for the device and once for the host, and `__CUDA_ARCH__` can make the
// two readings differ. Each of them checks only the calls that its own side makes.
#pragma once

#include "rewriters/frontend/leniency.h"

namespace cuport::frontend {

/// If `message` is about a call that only the other side makes, or that nobody makes, as in
/// `decltype`, has the next attempt allow it.
void planCrossCall(const clang::Diagnostic &message, const Unit &unit, Repairs &repairs);

/// Clang passes over the other side's overload, which nvcc would have chosen, and may then find the
/// rest ambiguous. Has the next attempt consider it.
void planAmbiguousCall(const clang::Diagnostic &error, const Unit &unit, Repairs &repairs);

/// Numbers `__device__` lambdas apart from the others, as nvcc does. A kernel's symbol holds these
/// numbers, so a lambda that only one side sees must not shift them.
void numberDeviceLambdas(const Unit &unit);

} // namespace cuport::frontend
