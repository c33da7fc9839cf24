// One of the user's files, and the edits that make it plain C++.
#pragma once

#include "rewriters/ir/diagnostics.h"

namespace cuport::host {

/// Replaces `length` bytes at `offset` with `text`.
struct Edit {
  enum Kind {
    Replace,
    /// Takes a device function out of a header, unless another unit has a `Keep` for it.
    Remove,
    Keep
  };

  size_t offset;
  size_t length;
  std::string text;
  /// What was there: a CUDA name such as `cudaMalloc`, `<<<`, `__global__` or `__device__`, or
  /// one of `lambda`, `macro` and `#include`.
  std::string term;
  Kind kind = Replace;

  size_t end() const { return offset + length; }
  bool operator==(const Edit &) const = default;
};

struct File {
  /// As `__FILE__` spells it.
  std::string name;
  /// The bytes that the user wrote.
  std::string text;
  std::vector<Edit> edits;
  /// See `frontend::SourceFile`.
  std::string libraryName = {};

  /// Reduces the edits of all units to those that take effect: in order, and none overlapping.
  void settle(Diagnostics &diagnostics);
  /// The text with the settled edits made.
  std::string edited() const;

  Location locationAt(size_t offset) const;
  /// `lines` with the line ending that this file uses.
  std::string withLineEndings(llvm::StringRef lines) const;
};

constexpr llvm::StringLiteral byteOrderMark = "\xEF\xBB\xBF";

} // namespace cuport::host
