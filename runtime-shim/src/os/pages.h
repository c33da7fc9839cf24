// Pages of the host's memory, and which of them the program has written.
#pragma once

#include <cstddef>
#include <vector>

namespace cuport::shim {

size_t pageSize();

struct ByteRange {
  size_t begin, end;
};

/// Has the operating system note writes to a range, with no signal and no fault that the program
/// could see. Where it cannot, all of the range always counts as written.
class WriteWatch {
public:
  /// Only memory that `ownsPages` is watched.
  WriteWatch(char *start, size_t size, bool ownsPages);
  WriteWatch(const WriteWatch &) = delete;
  ~WriteWatch() { stop(); }

  /// What may have been written since the last call; all of it after `stop`.
  std::vector<ByteRange> takeWritten();
  /// Until the next `takeWritten`, writes cost nothing extra.
  void stop();

private:
  char *const start;
  const size_t size;
  bool isPossible = false, isWatching = false;
  long faultsSeen = 0;
};

} // namespace cuport::shim
