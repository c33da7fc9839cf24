// One of the user's files, and the small repairs that let Clang read it as nvcc does.
#pragma once

#include <compare>
#include <set>
#include <string>

namespace cuport::frontend {

/// Replaces `length` bytes at `offset`. It never adds or removes a line.
struct Patch {
  size_t offset;
  size_t length;
  std::string text;
  /// The host's compiler needs it too.
  bool isForHost = false;

  auto operator<=>(const Patch &) const = default;
};

struct SourceFile {
  /// Absolute, without `.` or `..`.
  std::string path;
  /// As `__FILE__` spells it.
  std::string name;
  /// The bytes that the user wrote.
  std::string text;
  std::set<Patch> patches;
  /// For a header of CCCL, the name by which it is included. Only its kernels and launches matter.
  std::string libraryName;

  /// The text that Clang reads.
  std::string patchedText() const;
  /// The place in `text` for a place in the patched text.
  size_t originalOffset(size_t patchedOffset) const;
};

/// The patches for forms that can be told from the tokens alone: `<< <` and `>> >`, a braced
/// launch dimension, a single `%` before a PTX register, and a macro that is a `#pragma`.
std::set<Patch> spellingPatches(const std::string &text);

/// A carriage return that ends a line by itself becomes a line feed, so no offset moves.
std::string withPlainLineEnds(std::string text);

} // namespace cuport::frontend
