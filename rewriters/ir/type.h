// The IR's types: those of OpenCL C, laid out as the host lays them out.
#pragma once

#include "rewriters/ir/diagnostics.h"

#include <cstdint>
#include <deque>
#include <memory>

namespace cuport::ir {

struct Expr;
struct Record;
struct Alias;

/// Where a pointer points. Lowering leaves it `Unknown`. A `Tagged` pointer may point anywhere,
/// and says where in its top byte.
enum class Space : uint8_t { Unknown, Private, Global, Local, Constant, Tagged };

/// The OpenCL word for a space, without underscores.
llvm::StringRef nameOf(Space space);

struct Type {
  enum Kind : uint8_t {
    Void,
    Bool,
    Char,
    UChar,
    Short,
    UShort,
    Int,
    UInt,
    Long,
    ULong,
    Float,
    Double,
    Pointer,
    Array,
    Struct,
  };

  Kind kind = Void;
  /// An array's qualifiers are on its element.
  bool isConst = false;
  bool isVolatile = false;
  bool isRestrict = false;
  Space space = Space::Unknown;
  /// What a pointer points to, or an array holds.
  std::shared_ptr<const Type> element;
  uint64_t count = 0;
  /// How the user spelled `count`, if that is a constant expression in C too.
  const Expr *bound = nullptr;
  Record *record = nullptr;
  /// The user's name for this scalar type.
  Alias *alias = nullptr;

  Type(Kind kind = Void) : kind(kind) {}
  static Type pointerTo(Type pointee, Space space = Space::Unknown);
  static Type arrayOf(Type element, uint64_t count);
  static Type of(Record *record);
  static Type integer(uint64_t bytes, bool isSigned);

  bool is(Kind other) const { return kind == other; }
  bool isInteger() const { return kind >= Bool && kind <= ULong; }
  bool isSigned() const { return kind == Char || kind == Short || kind == Int || kind == Long; }
  bool isFloating() const { return kind == Float || kind == Double; }
  bool isArithmetic() const { return isInteger() || isFloating(); }
  bool isScalar() const { return isArithmetic() || kind == Pointer; }
  bool isTagged() const { return kind == Pointer && space == Space::Tagged; }
  bool isVector() const;
  bool containsPointer() const;

  /// The element of an array of any rank; any other type itself.
  const Type &innermost() const { return kind == Array ? element->innermost() : *this; }
  Type unqualified() const;
  Type withoutConst() const;
  Type qualifiedLike(const Type &other) const;
  Type withElement(Type other) const;

  uint64_t size() const;
  uint64_t alignment() const;
  /// A short description that can be part of an identifier, such as `float_ptr`.
  std::string word() const;
};

/// Ignores qualifiers and aliases, at every level.
bool isSameType(const Type &a, const Type &b);

/// The user's comments around a declaration or statement, with their `//` or `/* */`.
struct Comments {
  /// An empty string is a blank line.
  std::vector<std::string> before;
  std::string after;
};

struct Alias {
  std::string name;
  Type type;
  Location location;
  Comments comments;
  /// Accesses of this type may touch objects of any other.
  bool mayAlias = false;
};

struct Field {
  std::string name;
  Type type;
  uint64_t offset = 0;
  /// Bytes that the program never names: padding, bit-fields, or a type that OpenCL lacks.
  bool isFiller = false;
  Location location;
  Comments comments;
};

/// A struct or union whose fields, by C's rules and the flags here, fall at their offsets.
struct Record {
  std::string name;
  /// What the user's code calls it, without scope or template arguments.
  std::string nameOnHost;
  std::deque<Field> fields;
  /// Classes that lie in filler bytes, such as a base whose tail padding is reused.
  std::vector<Record *> hiddenParts;
  /// 0 if the type is incomplete.
  uint64_t size = 0;
  uint64_t alignment = 1;
  bool isUnion = false;
  bool isPacked = false;
  /// Accesses of this type may touch objects of any other.
  bool mayAlias = false;
  /// OpenCL has a vector type of this name and layout.
  bool isVector = false;
  /// A helper defines it, and only helpers look inside.
  bool isPredefined = false;
  Location location;
  Comments comments;

  /// Adds a field where C would put it.
  Field &append(std::string fieldName, const Type &type);
  /// The alignment that C gives it without an attribute.
  uint64_t naturalAlignment() const;
};

} // namespace cuport::ir
