// The types behind kernel parameters and device variables, as `cuport verify` compares them.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <vector>

namespace clang {
class ASTContext;
} // namespace clang

namespace cuport::lower {

/// What the bytes of a type mean. Bytes that no field covers are padding.
struct Layout {
  enum class Kind {
    Signed,
    Unsigned,
    Half,
    BFloat16,
    Float,
    Double,
    Pointer,
    /// The handle of a surface, through which a kernel writes to an image.
    Surface,
    /// An object with virtual functions, whose static type does not tell what it holds.
    Polymorphic,
    Array,
    Record,
  };

  struct Field {
    /// Empty for a base class or an anonymous member.
    std::string name;
    const Layout *type = nullptr;
    uint64_t offset = 0;
    /// For a bit-field, where it starts in the byte at `offset`, and its width.
    unsigned firstBit = 0;
    unsigned bits = 0;
  };

  /// Its place in `Layouts::types`.
  size_t index = 0;
  Kind kind = Kind::Record;
  uint64_t size = 1;
  /// What an array holds, or what a pointer points to.
  const Layout *element = nullptr;
  bool pointsToConst = false;
  bool holdsPointers = false;
  std::vector<Field> fields = {};
};

struct KernelLayout {
  /// Without its namespace, and with its template arguments.
  std::string name;
  std::vector<Layout::Field> parameters;
};

struct Layouts {
  std::deque<Layout> types;
  /// Both by `symbolOf`.
  std::map<std::string, KernelLayout> kernels;
  std::map<std::string, Layout::Field> variables;
};

/// Adds the kernels that `context` defines or instantiates, and its device variables.
void addLayouts(clang::ASTContext &context, Layouts &layouts);

} // namespace cuport::lower
