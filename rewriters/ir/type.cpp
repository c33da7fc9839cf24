#include "rewriters/ir/type.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <array>

namespace cuport::ir {

llvm::StringRef nameOf(Space space) {
  static constexpr std::array names = {"unknown", "private", "global", "local", "constant", "any"};
  return names[static_cast<size_t>(space)];
}

Type Type::pointerTo(Type pointee, Space space) {
  Type type = Type(Pointer).withElement(std::move(pointee));
  type.space = space;
  return type;
}

Type Type::arrayOf(Type element, uint64_t count) {
  Type type = Type(Array).withElement(std::move(element));
  type.count = count;
  return type;
}

Type Type::of(Record *record) {
  Type type(Struct);
  type.record = record;
  return type;
}

Type Type::integer(uint64_t bytes, bool isSigned) {
  return static_cast<Kind>(Char + 2 * llvm::Log2_64(bytes) + (isSigned ? 0 : 1));
}

bool Type::isVector() const { return kind == Struct && record->isVector; }

bool Type::containsPointer() const {
  const Type &type = innermost();
  if (!type.is(Struct))
    return type.is(Pointer);
  return llvm::any_of(type.record->fields, [](auto &one) { return one.type.containsPointer(); }) ||
         llvm::any_of(type.record->hiddenParts,
                      [](Record *part) { return of(part).containsPointer(); });
}

Type Type::unqualified() const {
  if (kind == Array)
    return withElement(element->unqualified());
  Type type = *this;
  type.isConst = type.isVolatile = type.isRestrict = false;
  return type;
}

Type Type::withoutConst() const {
  if (kind == Array)
    return withElement(element->withoutConst());
  Type type = *this;
  type.isConst = false;
  return type;
}

Type Type::qualifiedLike(const Type &other) const {
  if (kind == Array)
    return withElement(element->qualifiedLike(other));
  Type type = *this;
  type.isConst |= other.innermost().isConst;
  type.isVolatile |= other.innermost().isVolatile;
  return type;
}

Type Type::withElement(Type other) const {
  Type type = *this;
  type.element = std::make_shared<const Type>(std::move(other));
  return type;
}

uint64_t Type::size() const {
  switch (kind) {
  case Void:
  case Bool:
  case Char:
  case UChar:
    return 1;
  case Short:
  case UShort:
    return 2;
  case Int:
  case UInt:
  case Float:
    return 4;
  case Array:
    return count * element->size();
  case Struct:
    return record->size;
  default:
    return 8;
  }
}

uint64_t Type::alignment() const {
  const Type &type = innermost();
  return type.is(Struct) ? type.record->alignment : type.size();
}

std::string Type::word() const {
  static constexpr std::array scalars = {"void", "bool", "char", "uchar", "short", "ushort",
                                         "int",  "uint", "long", "ulong", "float", "double"};
  if (kind == Pointer)
    return element->word() + "_ptr";
  if (kind == Array)
    return element->word() + "_" + std::to_string(count);
  return kind == Struct ? record->name : scalars[kind];
}

bool isSameType(const Type &a, const Type &b) {
  return a.kind == b.kind && a.record == b.record && a.count == b.count && a.space == b.space &&
         (!a.element || isSameType(*a.element, *b.element));
}

Field &Record::append(std::string fieldName, const Type &type) {
  uint64_t end = fields.empty() ? 0 : fields.back().offset + fields.back().type.size();
  Field &field = fields.emplace_back();
  field.name = std::move(fieldName);
  field.type = type;
  field.offset = llvm::alignTo(end, type.alignment());
  alignment = std::max(alignment, type.alignment());
  size = llvm::alignTo(field.offset + type.size(), alignment);
  return field;
}

uint64_t Record::naturalAlignment() const {
  uint64_t natural = 1;
  if (!isPacked)
    for (const Field &field : fields)
      natural = std::max(natural, field.type.alignment());
  return natural;
}

} // namespace cuport::ir
