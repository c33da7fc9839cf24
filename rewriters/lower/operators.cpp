// Built-in operators. Most are C's own; the rest differ at the edges, where CUDA's result is kept.
#include "rewriters/lower/body.h"

#include "clang/AST/ComparisonCategories.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cuport::lower {

using ir::Block;
using ir::Expr;
using ir::Op;
using ir::Type;

namespace {

Op opFor(clang::BinaryOperatorKind kind) {
  if (clang::BinaryOperator::isCompoundAssignmentOp(kind))
    kind = clang::BinaryOperator::getOpForCompoundAssignment(kind);
  llvm::StringRef spelling = clang::BinaryOperator::getOpcodeStr(kind);
  for (auto op = static_cast<uint8_t>(Op::Multiply); op <= static_cast<uint8_t>(Op::Comma); op++)
    if (ir::spellingOf(static_cast<Op>(op)) == spelling)
      return static_cast<Op>(op);
  return Op::None;
}

bool isVoidPointer(const Type &type) {
  return type.is(Type::Pointer) && type.element->is(Type::Void);
}

/// The member access that `expr` is, if it names a bit-field.
const clang::MemberExpr *bitFieldAccess(const clang::Expr &expr) {
  const clang::Expr *inner = expr.IgnoreParens();
  if (const auto *reference = dyn_cast<clang::DeclRefExpr>(inner))
    if (const auto *binding = dyn_cast<clang::BindingDecl>(reference->getDecl()))
      inner = binding->getBinding();
  return expr.refersToBitField() ? dyn_cast<clang::MemberExpr>(inner) : nullptr;
}

} // namespace

Expr *Body::unary(const clang::UnaryOperator &expr) {
  const clang::Expr &operand = *expr.getSubExpr();
  switch (expr.getOpcode()) {
  case clang::UO_Plus:
  case clang::UO_Extension:
    return value(&operand);
  case clang::UO_Minus:
    if (Type type = typeOf(expr); isWide(type))
      return wideArithmetic(b, Op::Subtract, b.zero(type), value(&operand));
    return b.unary(Op::Negate, value(&operand));
  case clang::UO_Not:
    return b.unary(Op::Complement, value(&operand));
  case clang::UO_LNot:
    return b.unary(Op::Not, value(&operand));
  case clang::UO_Deref:
    return expr.getType()->isFunctionType() ? value(&operand) : b.deref(value(&operand));
  case clang::UO_AddrOf: {
    if (expr.getType()->isMemberPointerType())
      return folded(expr);
    llvm::SaveAndRestore kept(keepsAddress, true);
    return operand.getType()->isFunctionType() ? value(&operand) : b.addressOf(value(&operand));
  }
  default:
    if (!expr.isIncrementDecrementOp())
      return unsupported(expr, "a compiler complex type", "use cuComplex");
  }
  if (operand.refersToBitField() || isVoidPointer(typeOf(operand)) || isWide(typeOf(operand)))
    return update(operand, {}, expr.isPostfix(), [&](Expr *old) {
      Type type = old->type.isInteger() && old->type.size() < 4 ? Type::Int : old->type;
      Expr *one = type.is(Type::Pointer) ? b.integer(1) : convertNumber(b.integer(1), type, false);
      return arithmetic(expr.isIncrementOp() ? Op::Add : Op::Subtract, b.convert(old, type), one,
                        nullptr);
    });
  Op up = expr.isPrefix() ? Op::PreIncrement : Op::PostIncrement;
  Op down = expr.isPrefix() ? Op::PreDecrement : Op::PostDecrement;
  return b.unary(expr.isIncrementOp() ? up : down, value(&operand));
}

Expr *Body::binary(const clang::BinaryOperator &expr) {
  if (expr.isAssignmentOp())
    return assignment(expr);
  if (expr.getOpcode() == clang::BO_Cmp)
    return threeWayComparison(expr);
  Expr *left = value(expr.getLHS());
  Expr *right = expr.isLogicalOp() ? conditionalValue(expr.getRHS()) : value(expr.getRHS());
  if (expr.isPtrMemOp())
    return b.partAt(expr.getOpcode() == clang::BO_PtrMemI ? b.deref(left) : left, right,
                    typeOf(expr));
  if (expr.isCommaOp() && !right->type.isScalar() && !right->type.is(Type::Void))
    return b.sequence({b.evaluate(left)}, right);
  if (expr.isEqualityOp() && expr.getLHS()->getType()->isMemberFunctionPointerType()) {
    left = b.member(left, &left->type.record->fields.front());
    right = b.member(right, &right->type.record->fields.front());
  }
  return arithmetic(opFor(expr.getOpcode()), left, right, expr.getRHS());
}

bool Body::isShiftInRange(const clang::Expr &count, uint64_t width) const {
  auto largest = [&](auto &self, const clang::Expr *expr) -> std::optional<uint64_t> {
    expr = expr->IgnoreParens();
    clang::Expr::EvalResult known;
    if (expr->EvaluateAsInt(known, ast))
      return known.Val.getInt().isNegative()
                 ? std::nullopt
                 : std::optional(known.Val.getInt().getLimitedValue(~0U));
    if (expr->getType()->isBooleanType())
      return 1;
    if (const auto *converted = dyn_cast<clang::ImplicitCastExpr>(expr))
      return self(self, converted->getSubExpr());
    if (const auto *reference = dyn_cast<clang::DeclRefExpr>(expr)) {
      auto limit = counterLimits.find(reference->getDecl());
      return limit == counterLimits.end() ? std::nullopt : std::optional(limit->second);
    }
    const auto *operation = dyn_cast<clang::BinaryOperator>(expr);
    if (!operation)
      return std::nullopt;
    std::optional<uint64_t> left = self(self, operation->getLHS());
    std::optional<uint64_t> right = self(self, operation->getRHS());
    clang::BinaryOperatorKind kind = operation->getOpcode();
    if (kind == clang::BO_And)
      return left && right ? std::min(left, right) : std::max(left, right);
    if (kind == clang::BO_Rem && right && (left || expr->getType()->isUnsignedIntegerType()))
      return *right - 1;
    if (!left || !right || *left > width || *right > width)
      return std::nullopt;
    if (kind == clang::BO_Mul || kind == clang::BO_Add)
      return kind == clang::BO_Mul ? *left * *right : *left + *right;
    bool staysPositive = operation->getLHS()->isEvaluatable(ast) && *right <= *left;
    return kind == clang::BO_Sub && staysPositive ? left : std::nullopt;
  };
  return largest(largest, &count).value_or(width) < width;
}

Expr *Body::arithmetic(Op op, Expr *left, Expr *right, const clang::Expr *count) {
  if (op == Op::Comma)
    return b.binary(op, left, right);
  if (isWide(left->type) && !right->type.is(Type::Pointer))
    return wideArithmetic(b, op, left, right);
  left = narrowed(b, left);
  right = narrowed(b, right);
  if (ir::isShift(op) && !isShiftInRange(*count, left->type.size() * 8)) {
    std::string helper = (op == Op::ShiftLeft ? "cuport_shl_" : "cuport_shr_") + left->type.word();
    explain(ir::spellingOf(op), helper, "CUDA shifts every bit out where OpenCL wraps the count");
    return b.intrinsic(helper, ir::Builtin::Effect::None, left->type.unqualified(),
                       {left, b.convert(right, Type::UInt)});
  }
  if ((op == Op::Add || op == Op::Subtract) && isVoidPointer(left->type)) {
    Type bytes = Type::pointerTo(Type(Type::Char).qualifiedLike(*left->type.element));
    Expr *result =
        b.binary(op, b.cast(left, bytes), right->type.isInteger() ? right : b.cast(right, bytes));
    return result->type.isInteger() ? result : b.cast(result, left->type);
  }
  return b.binary(op, left, right);
}

Expr *Body::assignment(const clang::BinaryOperator &expr) {
  const clang::Expr &target = *expr.getLHS();
  Op op = opFor(expr.getOpcode());
  Expr *given = value(expr.getRHS());
  const auto *compound = dyn_cast<clang::CompoundAssignOperator>(&expr);
  Type type = typeOf(target);
  Type working = compound ? context.typeOf(compound->getComputationLHSType()) : type;

  bool staysBoolean = op >= Op::BitAnd && expr.getRHS()->isKnownToHaveBooleanValue();
  bool differsInC =
      compound &&
      ((type.is(Type::Bool) && !staysBoolean) || isVoidPointer(type) ||
       (type.isInteger() && working.isFloating()) || isWide(type) || isWide(given->type) ||
       (ir::isShift(op) && !isShiftInRange(*expr.getRHS(), working.size() * 8)));
  if (!differsInC && !target.refersToBitField())
    return b.assign(value(&target), given, op);

  Block first;
  if (ir::hasSideEffects(given) || target.HasSideEffects(ast, true))
    if (!ir::isConstantExpression(given))
      given = b.save(given, "value", first);
  return update(target, std::move(first), false, [&](Expr *old) {
    if (!compound)
      return given;
    Expr *result = arithmetic(op, convertNumber(old, working, false), given, expr.getRHS());
    return type.is(Type::Pointer) ? result : convertNumber(result, type, false);
  });
}

Expr *Body::update(const clang::Expr &target, Block first, bool givesOldValue,
                   llvm::function_ref<Expr *(Expr *)> compute) {
  const clang::MemberExpr *access = bitFieldAccess(target);
  if (target.refersToBitField() && !access)
    return unsupported(target, "this way of assigning a bit-field", "name the field directly");
  Expr *place = b.reusablePlace(access ? objectOf(*access) : value(&target), first);
  const auto *field = access ? cast<clang::FieldDecl>(access->getMemberDecl()) : nullptr;
  auto read = [&] { return field ? context.readBitField(b.copy(place), *field) : b.copy(place); };

  Expr *old = givesOldValue ? b.save(read(), "old", first) : read();
  Expr *fresh = compute(b.copy(old));
  if (!field && !givesOldValue)
    return b.sequence(std::move(first), b.assign(place, fresh));
  if (field)
    place = b.pinnedPlace(place, first);
  first.push_back(b.evaluate(field ? context.writeBitField(b.copy(place), *field, fresh)
                                   : b.assign(b.copy(place), fresh)));
  return b.sequence(std::move(first), givesOldValue ? old : read());
}

Expr *Body::threeWayComparison(const clang::BinaryOperator &expr) {
  Block first;
  Expr *left = b.reusable(value(expr.getLHS()), "left", first);
  Expr *right = b.reusable(value(expr.getRHS()), "right", first);
  const clang::ComparisonCategoryInfo &category = ast.CompCategories.getInfoForType(expr.getType());
  Type type = typeOf(expr);
  auto code = [&](const clang::ComparisonCategoryInfo::ValueInfo *outcome) {
    return b.integer(outcome->getIntValue().getSExtValue());
  };
  auto when = [&](Op op, Expr *result, Expr *otherwise) {
    return b.conditional(arithmetic(op, b.copy(left), b.copy(right), nullptr), result, otherwise);
  };
  Expr *result = code(category.getEqualOrEquiv());
  if (category.isPartial())
    result = when(Op::Equal, result, code(category.getUnordered()));
  result = when(Op::Less, code(category.getLess()),
                when(Op::Greater, code(category.getGreater()), result));
  return b.sequence(std::move(first), b.node(Expr::Aggregate, type,
                                             b.convert(result, type.record->fields.front().type)));
}

} // namespace cuport::lower
