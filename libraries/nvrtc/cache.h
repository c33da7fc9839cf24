// Keeps what NVRTC made on disk, so that the same text is translated once.
#pragma once

#include "libraries/nvrtc/compile.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Chrono.h"

namespace cuport::nvrtc {

/// The entry for one input. Trouble with the cache is never an error.
class CacheEntry {
public:
  explicit CacheEntry(const Input &input);

  /// Returns false if there is no sound entry, or a file that it was made from has changed.
  bool load(Output &output) const;
  /// `files` are all that the result depends on, with those that would count if they existed.
  void store(const Output &output, llvm::ArrayRef<std::string> files) const;

private:
  /// Empty if there is no cache.
  std::string path;
  llvm::sys::TimePoint<> start = std::chrono::system_clock::now();
};

} // namespace cuport::nvrtc
