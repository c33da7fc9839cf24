// Keeps a failure inside the translator from ending the process that called it.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"

#include <optional>
#include <string>

namespace cuport {

struct Failure {
  /// The fault is cuport's, and not a lack of memory or stack.
  bool isBug;
  std::string message;
};

/// Runs `work` on a stack deep enough for any reasonable AST, and returns what stopped it: an
/// exception, a fatal error of LLVM, a lack of memory or stack, or a crash. After a fatal error or
/// a crash, what `work` had allocated is not freed.
///
/// It handles the signals of a crash while it runs, and passes on those of other threads.
std::optional<Failure> runContained(llvm::function_ref<void()> work);

} // namespace cuport
