// Lines of output: indentation, wrapping, comments, and where each line came from.
#pragma once

#include "rewriters/ir/type.h"

namespace cuport::opencl {

class Writer {
public:
  std::string text;
  /// One for each line of `text`.
  std::vector<Location> origins;
  unsigned depth = 0;
  /// Given to each new line.
  Location origin;

  /// Starts a line, and breaks it where it is too long.
  void line(llvm::StringRef code);
  /// Adds to the last line.
  void append(llvm::StringRef code);
  /// Writes lines as they are.
  void verbatim(llvm::StringRef lines);
  /// Never gives two in a row, or one at the start of a block.
  void blankLine();
  void commentsBefore(const ir::Comments &comments);
  void commentAfter(const ir::Comments &comments);

private:
  void put(unsigned indentation, llvm::StringRef code);
};

} // namespace cuport::opencl
