// Conversions, written and implicit.
#include "rewriters/lower/body.h"

#include "clang/AST/Attr.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cuport::lower {

using ir::Block;
using ir::Expr;
using ir::Op;
using ir::Type;

namespace {

/// How far the base lies into the derived class, along the path of the cast.
int64_t baseOffsetOf(const clang::CastExpr &expr, const clang::CXXRecordDecl *derived) {
  int64_t offset = 0;
  for (const clang::CXXBaseSpecifier *step : expr.path()) {
    const clang::CXXRecordDecl *base = step->getType()->getAsCXXRecordDecl();
    if (!step->isVirtual())
      offset += derived->getASTContext()
                    .getASTRecordLayout(derived)
                    .getBaseClassOffset(base)
                    .getQuantity();
    derived = base;
  }
  return offset;
}

const clang::CXXRecordDecl *classOf(clang::QualType type) {
  if (const auto *member = type->getAs<clang::MemberPointerType>())
    return member->getMostRecentCXXRecordDecl();
  return type->isPointerType() ? type->getPointeeCXXRecordDecl() : type->getAsCXXRecordDecl();
}

/// The variable of which `expr` is a member or an element.
const clang::VarDecl *containingVariable(const clang::Expr *expr) {
  expr = expr->IgnoreParenImpCasts();
  if (const auto *access = dyn_cast<clang::MemberExpr>(expr))
    return containingVariable(access->getBase());
  if (const auto *subscript = dyn_cast<clang::ArraySubscriptExpr>(expr))
    return containingVariable(subscript->getBase());
  const auto *reference = dyn_cast<clang::DeclRefExpr>(expr);
  return reference ? dyn_cast<clang::VarDecl>(reference->getDecl()) : nullptr;
}

/// Programs view a local array as `float4`s and leave it to nvcc to align it for that.
Expr *alignedFor(Expr *cast) {
  Expr *address = cast;
  while (address->is(Expr::Cast) || address->is(Op::Add))
    address = address->operands[0];
  if (!cast->type.is(Type::Pointer) || (!address->is(Expr::AddressOf) && !address->is(Expr::Decay)))
    return cast;
  ir::Variable *variable = ir::variableOf(address->operands[0]);
  uint64_t needed = cast->type.element->alignment();
  if (variable && variable->storage == ir::Storage::Automatic &&
      needed > variable->type.alignment())
    variable->alignment = std::max(variable->alignment, needed);
  return cast;
}

} // namespace

Expr *Body::convertNumber(Expr *operand, const Type &type, bool isWritten) {
  if (isWide(operand->type) || isWide(type))
    return convertWide(b, operand, type);
  if (operand->type.isFloating() && type.is(Type::Bool))
    return b.binary(Op::NotEqual, operand, b.zero(operand->type));
  if (operand->type.isFloating() && type.isInteger()) {
    // CUDA saturates, to 32 bits at least; in C the result is undefined out of range.
    Type wide = type.size() < 4 ? Type::integer(4, type.isSigned()) : Type(type.kind);
    operand =
        b.intrinsic("convert_" + wide.word() + "_sat", ir::Builtin::Effect::None, wide, operand);
  }
  return isWritten ? b.cast(operand, type) : b.convert(operand, type);
}

Expr *Body::reinterpret(Expr *object, const Type &type) {
  return b.deref(alignedFor(b.cast(b.addressOf(object), Type::pointerTo(type))));
}

Expr *Body::load(const clang::Expr &place) {
  llvm::SaveAndRestore kept(keepsAddress, false);
  // A part of a host constant exists on the device only as a value.
  const clang::VarDecl *whole = containingVariable(&place);
  if (whole && whole->isConstexpr() && !places.contains(whole) &&
      place.getType()->isArithmeticType() && !isa<clang::DeclRefExpr>(place.IgnoreParens()))
    if (Expr *known = folded(place))
      return known;

  // `*(int *)&x` breaks the aliasing rules, and OpenCL has a built-in for what it means.
  Expr *loaded = value(&place);
  if (!loaded->is(Expr::Deref) || !loaded->type.isArithmetic() || loaded->type.isVolatile)
    return loaded;
  Expr *pointer = loaded->operands[0];
  if (!pointer->is(Expr::Cast) || !pointer->operands[0]->is(Expr::AddressOf))
    return loaded;
  Expr *original = pointer->operands[0]->operands[0];
  bool hasSameSize = original->type.isArithmetic() && original->type.size() == loaded->type.size();
  return hasSameSize ? b.bitCast(original, loaded->type) : loaded;
}

Expr *Body::classConversion(const clang::CastExpr &expr) {
  const clang::Expr &source = *expr.getSubExpr();
  bool isPointer = expr.getType()->isPointerType();
  bool isDownward = expr.getCastKind() == clang::CK_BaseToDerived;
  const clang::CXXRecordDecl *derived = classOf(isDownward ? expr.getType() : source.getType());
  int64_t offset = baseOffsetOf(expr, derived);
  Type type = typeOf(expr);
  auto convertObject = [&](Expr *object) {
    if (isDownward)
      return b.partAt(object, b.integer(-offset), isPointer ? *type.element : type);
    for (const clang::CXXBaseSpecifier *step : expr.path()) {
      const clang::CXXRecordDecl *base = step->getType()->getAsCXXRecordDecl();
      object = context.baseOf(object, *std::exchange(derived, base), *base);
    }
    return object;
  };
  Expr *operand = value(&source);
  if (!isPointer)
    return convertObject(operand);
  if (expr.getCastKind() == clang::CK_UncheckedDerivedToBase || operand->is(Expr::AddressOf) ||
      isa<clang::CXXThisExpr>(source.IgnoreParenImpCasts()))
    return b.addressOf(convertObject(b.deref(operand)));

  Block first;
  if (offset != 0 || derived->getNumVBases()) {
    operand = b.reusable(operand, "object", first);
    Expr *converted = b.convert(b.addressOf(convertObject(b.deref(b.copy(operand)))), type);
    return b.sequence(first,
                      b.conditional(b.convert(operand, Type::Bool), converted, b.zero(type)));
  }
  return b.addressOf(b.partAt(b.deref(operand), b.integer(0), *type.element));
}

Expr *Body::conversion(const clang::CastExpr &expr) {
  const clang::Expr &source = *expr.getSubExpr();
  const auto *implicit = dyn_cast<clang::ImplicitCastExpr>(&expr);
  bool isWritten = !implicit || implicit->isPartOfExplicitCast();
  auto converted = [&](Expr *operand) {
    return isWritten ? b.cast(operand, typeOf(expr)) : b.convert(operand, typeOf(expr));
  };
  switch (expr.getCastKind()) {
  case clang::CK_LValueToRValue:
    return load(source);
  case clang::CK_NoOp:
    if (expr.getType()->isPointerType() && expr.isPRValue())
      return converted(value(&source));
    if (expr.isGLValue() && isWritten &&
        (expr.getType().isVolatileQualified() != source.getType().isVolatileQualified() ||
         (source.getType().isConstQualified() && !expr.getType().isConstQualified())))
      return reinterpret(value(&source), typeOf(expr));
    return value(&source);
  case clang::CK_FunctionToPointerDecay:
  case clang::CK_BuiltinFnToFnPtr:
  case clang::CK_ConstructorConversion:
  case clang::CK_UserDefinedConversion:
  case clang::CK_ReinterpretMemberPointer:
    return value(&source);
  case clang::CK_ArrayToPointerDecay: {
    Expr *array = value(&source);
    if (array->is(Expr::Deref) && array->operands[0]->is(Expr::Cast) &&
        array->operands[0]->operands[0]->is(Expr::String))
      return array->operands[0]->operands[0];
    return b.decay(array);
  }
  case clang::CK_ToVoid:
    return b.cast(value(&source), Type::Void);
  case clang::CK_NullToPointer:
  case clang::CK_NullToMemberPointer: {
    Expr *null = expr.getType()->isMemberDataPointerType() ? b.integer(-1, Type::Long)
                                                           : b.zero(typeOf(expr));
    return source.HasSideEffects(ast) ? b.sequence({b.evaluate(value(&source))}, null) : null;
  }
  case clang::CK_FloatingToIntegral:
    if (Expr *known = folded(expr)) {
      Expr *operand = value(&source);
      return ir::isConstantExpression(operand) && !isWide(known->type) ? converted(operand) : known;
    }
    [[fallthrough]];
  case clang::CK_IntegralCast:
  case clang::CK_IntegralToBoolean:
  case clang::CK_IntegralToFloating:
  case clang::CK_FloatingToBoolean:
  case clang::CK_FloatingCast:
    return convertNumber(value(&source), typeOf(expr), isWritten);
  case clang::CK_BitCast:
    return alignedFor(converted(value(&source)));
  case clang::CK_IntegralToPointer:
    return converted(narrowed(b, value(&source)));
  case clang::CK_PointerToIntegral:
    if (isWide(typeOf(expr)))
      return convertWide(b, b.cast(value(&source), Type::ULong), typeOf(expr));
    [[fallthrough]];
  case clang::CK_PointerToBoolean:
  case clang::CK_AddressSpaceConversion:
    return converted(value(&source));
  case clang::CK_LValueBitCast:
    return reinterpret(value(&source), typeOf(expr));
  case clang::CK_LValueToRValueBitCast:
    return b.bitCast(value(&source), typeOf(expr));
  case clang::CK_DerivedToBase:
  case clang::CK_UncheckedDerivedToBase:
  case clang::CK_BaseToDerived:
    return classConversion(expr);
  case clang::CK_MemberPointerToBoolean: {
    Expr *pointer = value(&source);
    if (pointer->type.is(Type::Struct))
      return b.convert(b.member(pointer, &pointer->type.record->fields.front()), Type::Bool);
    return b.binary(Op::NotEqual, pointer, b.integer(-1, Type::Long));
  }
  case clang::CK_BaseToDerivedMemberPointer:
  case clang::CK_DerivedToBaseMemberPointer: {
    bool isDownward = expr.getCastKind() == clang::CK_BaseToDerivedMemberPointer;
    if (baseOffsetOf(expr, classOf(isDownward ? expr.getType() : source.getType())) == 0)
      return value(&source);
    Expr *known = folded(expr);
    return known ? known
                 : unsupported(expr, "converting a member pointer between bases at run time",
                               "take the member's address in the class that you need");
  }
  case clang::CK_Dynamic:
    return unsupported(expr, "'dynamic_cast'", "use a virtual function, or 'static_cast'");
  default:
    return unsupported(expr, llvm::Twine("this conversion (") + expr.getCastKindName() + ")",
                       "use CUDA's own vector and complex types");
  }
}

} // namespace cuport::lower
