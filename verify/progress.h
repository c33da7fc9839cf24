// Says on standard error what a long verification is doing. A short one shows nothing.
#pragma once

#include "llvm/ADT/Twine.h"
#include "llvm/Support/raw_ostream.h"

#include <chrono>

namespace cuport::verify {

class Progress {
public:
  ~Progress() { erase(); }

  void show(const llvm::Twine &state) {
    if (Clock::now() < next)
      return;
    // A terminal has one line that changes; a log gets a line now and then.
    bool isTerminal = llvm::errs().is_displayed();
    erase();
    llvm::errs() << "cuport verify: " << state << (isTerminal ? "" : "\n");
    isShown = isTerminal;
    next = Clock::now() + std::chrono::milliseconds(isTerminal ? 200 : 10000);
  }

private:
  using Clock = std::chrono::steady_clock;

  void erase() {
    if (std::exchange(isShown, false))
      llvm::errs() << "\r\033[K";
  }

  Clock::time_point next =
      Clock::now() + std::chrono::seconds(llvm::errs().is_displayed() ? 1 : 10);
  bool isShown = false;
};

} // namespace cuport::verify
