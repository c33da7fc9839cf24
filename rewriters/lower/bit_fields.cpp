// OpenCL has no bit-fields, so each gets a function that reads its bits and one that writes them.
#include "rewriters/lower/context.h"

namespace cuport::lower {

using ir::Op;
using ir::Type;

ir::Function *Context::bitFieldAccessor(const clang::FieldDecl &field, bool writes) {
  if (ir::Function *known = bitFieldAccessors.lookup({keyOf(field), writes}))
    return known;
  Type type = typeOf(field.getType()).unqualified();
  if (isWide(type))
    unsupported("a bit-field of a 128-bit integer", "give it a type of up to 64 bits");
  Type owner = Type::of(layoutOf(*field.getParent()).record);
  owner.isConst = !writes;
  int64_t first = field.getASTContext().getFieldOffset(&field);
  int64_t width = std::min<int64_t>(field.getBitWidthValue(), type.size() * 8);
  Type word = width + first % 8 > 32 ? Type::ULong : Type::UInt;

  ir::Variable *self = b.variable("self", Type::pointerTo(owner));
  ir::Variable *value = b.variable("value", type);
  ir::Function *accessor = bitFieldAccessors[{keyOf(field), writes}] =
      b.function(owner.word() + (writes ? "_set_" : "_get_") + field.getName(),
                 writes ? Type::Void : type, {self});
  accessor->isUsers = isUsers(field);
  auto shifted = [&](ir::Expr *bits, int64_t left) {
    if (left == 0)
      return bits;
    return b.binary(left > 0 ? Op::ShiftLeft : Op::ShiftRight, bits, b.integer(std::abs(left)));
  };
  auto masked = [&](ir::Expr *bits, unsigned mask) {
    ir::Expr *literal = b.integer(mask);
    literal->text = "0x" + llvm::utohexstr(mask, true, 2);
    return b.binary(Op::BitAnd, b.cast(bits, word), b.convert(literal, word));
  };

  ir::Expr *bits = nullptr;
  for (int64_t byte = first / 8; byte * 8 < first + width; byte++) {
    int64_t position = byte * 8 - first;
    unsigned mask = llvm::maskTrailingOnes<unsigned>(std::min<int64_t>(width - position, 8)) &
                    llvm::maskTrailingZeros<unsigned>(std::max<int64_t>(-position, 0));
    ir::Expr *stored = b.partAt(b.deref(b.use(self)), b.integer(byte), Type::UChar);
    if (writes) {
      ir::Expr *fresh = masked(shifted(b.cast(b.use(value), word), -position), mask);
      ir::Expr *kept = masked(b.copy(stored), ~mask & 0xff);
      accessor->body.push_back(b.set(stored, b.binary(Op::BitOr, kept, fresh)));
    } else {
      ir::Expr *part = shifted(masked(stored, mask), position);
      bits = bits ? b.binary(Op::BitOr, bits, part) : part;
    }
  }
  if (writes) {
    accessor->parameters.push_back(value);
    return accessor;
  }
  if (field.getType()->isSignedIntegerOrEnumerationType() &&
      (!field.getType()->isEnumeralType() ||
       field.getType()->getAsEnumDecl()->getIntegerType()->isSignedIntegerType())) {
    int64_t unused = static_cast<int64_t>(word.size()) * 8 - width;
    bits = shifted(b.cast(shifted(bits, unused), Type::integer(word.size(), true)), -unused);
  }
  accessor->body.push_back(b.statement(ir::Stmt::Return, b.convert(bits, type)));
  return accessor;
}

ir::Expr *Context::readBitField(ir::Expr *object, const clang::FieldDecl &field) {
  ir::Function *getter = bitFieldAccessor(field, false);
  return b.call(getter, b.convert(b.addressOf(object), getter->parameters[0]->type));
}

ir::Expr *Context::writeBitField(ir::Expr *object, const clang::FieldDecl &field, ir::Expr *value) {
  ir::Function *setter = bitFieldAccessor(field, true);
  return b.call(setter, {b.convert(b.addressOf(object), setter->parameters[0]->type),
                         b.convert(value, setter->parameters[1]->type)});
}

} // namespace cuport::lower
