// A printed program taken apart, so that a port can lay it out in several files, and can tell which
// of the user's constants are still names in it.
#pragma once

#include "rewriters/ir/diagnostics.h"

#include <cstdint>
#include <map>
#include <set>
#include <tuple>

namespace cuport::ir {
struct Module;
} // namespace cuport::ir

namespace cuport::opencl {

struct Printed;

struct Piece {
  /// A `Setting` is a pragma for the whole file. A `Tag` declares a struct ahead.
  enum Kind {
    Heading,
    Setting,
    Helper,
    Macro,
    Enumerator,
    Alias,
    Tag,
    Record,
    Table,
    Prototype,
    Function,
    Kernel
  };

  Kind kind;
  /// Whole lines, with their comments.
  std::string text;
  std::string name = {};
  /// Where the user defined it. A library's have none.
  Location location = {};
  /// Of a function, as a line that declares it.
  std::string prototype = {};
  /// Of a struct. It has no `fields` if it needs more than these, as they are, for its layout.
  uint64_t size = 0, alignment = 0;
  std::vector<std::string> fields = {};
  std::string nameOnHost = {};
};

/// A place in the user's source, and the name that the OpenCL has there. That is empty for a local
/// variable or a `sizeof`.
using Mention = std::tuple<llvm::StringRef, unsigned, unsigned, std::string>;
inline Mention mentionOf(Location place, std::string name) {
  return {place.file, place.line, place.column, std::move(name)};
}

struct Outline {
  std::vector<Piece> pieces;
  std::map<Mention, unsigned> mentions;
  /// The lengths of the array types that are printed with a number.
  std::set<uint64_t> bareLengths;
  /// It keeps pointers in memory, or turns them into numbers.
  bool needsAddresses = false;
};

Outline outlineOf(const ir::Module &module, const Printed &printed);

} // namespace cuport::opencl
