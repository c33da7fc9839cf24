// The types behind kernel parameters and device variables, as `cuport verify` compares them.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <string_view>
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

/// A parameter of a library's routine. Floats that are passed by value have none.
struct RoutineParameter {
  std::string name;
  /// What it points to, if it is a typed pointer.
  const Layout *element = nullptr;
  /// For a `void *`, the place of the `cudaDataType` that follows it, or 0.
  size_t typedBy = 0;
};

struct Layouts {
  std::deque<Layout> types;
  /// Both by `symbolOf`.
  std::map<std::string, KernelLayout> kernels;
  std::map<std::string, Layout::Field> variables;
  /// By `routineName`.
  std::map<std::string, std::vector<RoutineParameter>> routines;
  /// By the value of a `cudaDataType`.
  std::map<uint32_t, const Layout *> dataTypes;
};

bool isLibraryRoutine(std::string_view symbol);
/// Without the `_v2` that only some headers add.
std::string routineName(std::string_view symbol);

/// Adds the kernels that `context` defines or instantiates, its device variables, and the
/// libraries' routines that it uses.
void addLayouts(clang::ASTContext &context, Layouts &layouts);

} // namespace cuport::lower
