// OpenCL has no `__int128`. A `ulong2` has the same layout, and helpers do the arithmetic.
#include "rewriters/lower/context.h"

namespace cuport::lower {

using ir::Expr;
using ir::Op;
using ir::Type;

namespace {

constexpr llvm::StringLiteral signedName = "cuport_int128", unsignedName = "cuport_uint128";

/// Calls the helper for `operation` on the wide type `wide`.
Expr *helper(ir::Builder &b, const Type &wide, const llvm::Twine &operation, const Type &result,
             llvm::ArrayRef<Expr *> arguments) {
  return b.intrinsic(wide.record->name + "_" + operation, ir::Builtin::Effect::None,
                     result.unqualified(), arguments);
}

} // namespace

Type Context::wideType(bool isSigned) {
  ir::Record *&record = wideRecords[isSigned];
  if (!record) {
    record = b.module.make<ir::Record>();
    record->name = isSigned ? signedName : unsignedName;
    record->append("x", Type::ULong);
    record->append("y", Type::ULong);
    record->alignment = record->size;
    record->isVector = true;
  }
  return Type::of(record);
}

bool isWide(const Type &type) {
  return type.isVector() && (type.record->name == signedName || type.record->name == unsignedName);
}

Expr *wideConstant(ir::Builder &b, const llvm::APInt &value, const Type &type) {
  return b.node(Expr::Aggregate, type.unqualified(),
                {b.integer(value.extractBitsAsZExtValue(64, 0), Type::ULong),
                 b.integer(value.extractBitsAsZExtValue(64, 64), Type::ULong)});
}

Expr *convertWide(ir::Builder &b, Expr *operand, const Type &type) {
  const Type &from = operand->type;
  if (isWide(from) && isWide(type))
    return b.convert(operand, type);
  if (isWide(from) && type.isInteger() && !type.is(Type::Bool))
    return b.convert(b.member(operand, &from.record->fields.front()), type);
  if (isWide(from))
    return helper(b, from, "to_" + type.word(), type, operand);
  if (from.isFloating())
    return helper(b, type, "from_" + from.word(), type, operand);
  if (from.isSigned() && ir::integerValue(operand).value_or(-1) < 0)
    return helper(b, type, "from_long", type, b.convert(operand, Type::Long));
  return b.node(Expr::Aggregate, type.unqualified(), b.convert(operand, Type::ULong));
}

Expr *narrowed(ir::Builder &b, Expr *operand) {
  return isWide(operand->type) ? convertWide(b, operand, Type::Long) : operand;
}

Expr *wideArithmetic(ir::Builder &b, Op op, Expr *left, Expr *right) {
  const Type &type = left->type;
  if (ir::isComparison(op))
    return b.binary(op, helper(b, type, "compare", Type::Int, {left, right}), b.integer(0));
  if (ir::isShift(op))
    return helper(b, type, op == Op::ShiftLeft ? "shl" : "shr", type,
                  {left, b.convert(narrowed(b, right), Type::UInt)});
  if (op >= Op::BitAnd)
    return b.binary(op, left, right);
  static constexpr std::array words = {"multiply", "divide", "remainder", "add", "subtract"};
  return helper(b, type, words[static_cast<size_t>(op) - static_cast<size_t>(Op::Multiply)], type,
                {left, right});
}

} // namespace cuport::lower
