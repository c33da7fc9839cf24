// The tokens of C++ or OpenCL C as it is written, with no preprocessing. Clang's raw lexer finds
// them.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <vector>

namespace cuport {

struct RawToken {
  enum Kind { Word, Literal, Comment, Punctuation };

  Kind kind;
  /// A part of the text that was lexed, and where it starts.
  llvm::StringRef text;
  size_t offset;
  bool startsLine;
};

struct LexOptions {
  bool keepsComments = false;
  /// `<<<` and `>>>` are single tokens.
  bool isCuda = false;
};

std::vector<RawToken> rawTokensOf(llvm::StringRef text, LexOptions options = {});

} // namespace cuport
