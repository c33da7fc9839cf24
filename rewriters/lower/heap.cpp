// `new` and `delete`, over whichever allocation functions Clang chose.
#include "rewriters/lower/body.h"

namespace cuport::lower {

using ir::Block;
using ir::Expr;
using ir::Op;
using ir::Type;

namespace {

/// An array whose elements have destructors starts with its length. This keeps it aligned.
constexpr int64_t lengthBytes = 16;

/// Where the length of the array at `elements` is kept.
Expr *storedLength(ir::Builder &b, Expr *elements) {
  return b.partAt(b.deref(elements), b.integer(-lengthBytes), Type::ULong);
}

} // namespace

Expr *callOperatorDelete(Context &context, const clang::FunctionDecl &release, Expr *pointer) {
  ir::Builder &b = context.b;
  uint64_t size = pointer->type.element->size();
  Expr *bytes = b.cast(pointer, Type::pointerTo(Type::Void));
  bytes->keepsLayout |= bytes != pointer;
  if (!isUsers(release))
    return b.intrinsic("cuport_free($state, $0)", ir::Builtin::Role::Free, Type::Void, bytes);
  if (release.param_size() == 1)
    return callFunction(context, release, bytes);
  return callFunction(context, release, {bytes, b.integer(size, Type::ULong)});
}

Expr *Body::newExpression(const clang::CXXNewExpr &expr) {
  const clang::FunctionDecl &allocate = *expr.getOperatorNew();
  Type type = context.typeOf(expr.getAllocatedType()).unqualified();
  bool isPlacement = allocate.isReservedGlobalPlacementOperator();
  bool keepsLength = expr.isArray() && !isPlacement && expr.getAllocatedType().isDestructedType();
  Block first;
  Expr *length = nullptr;
  Expr *size = b.node(Expr::SizeOf, Type::ULong, b.zero(type));
  if (expr.isArray()) {
    length = b.convert(value(*expr.getArraySize()), Type::ULong);
    length = ir::isConstantExpression(length) ? length : b.save(length, "length", first);
    size = b.binary(Op::Multiply, b.copy(length), size);
  }
  if (keepsLength)
    size = b.binary(Op::Add, size, b.integer(lengthBytes, Type::ULong));

  Expr *memory = nullptr;
  if (isPlacement) {
    memory = value(expr.getPlacementArg(0));
    if (memory->is(Expr::Cast) && memory->operands[0]->type.is(Type::Pointer))
      memory = memory->operands[0];
  } else if (!isUsers(allocate)) {
    memory = b.intrinsic("cuport_malloc($state, $0)", ir::Builtin::Role::Allocate,
                         Type::pointerTo(Type::Void), size);
  } else {
    llvm::SmallVector<Expr *> arguments = {size};
    for (auto [i, argument] : llvm::enumerate(expr.placement_arguments()))
      arguments.push_back(valueFor(allocate.getParamDecl(i + 1)->getType(), argument));
    memory = callFunction(context, allocate, arguments);
  }
  Expr *typed = b.cast(memory, Type::pointerTo(type));
  typed->keepsLayout |= typed != memory && !isPlacement;
  Expr *pointer = b.save(typed, "object", first);

  Block build;
  if (keepsLength) {
    build.push_back(b.set(b.copy(pointer), b.addressOf(b.partAt(b.deref(b.copy(pointer)),
                                                                b.integer(lengthBytes), type))));
    build.push_back(b.set(storedLength(b, b.copy(pointer)), b.copy(length)));
  }
  if (const clang::Expr *init = expr.getInitializer())
    fullExpression(build, [&](Block &out) {
      if (!length)
        return initialize(b.deref(b.copy(pointer)), init, out);
      const auto *list = dyn_cast<clang::InitListExpr>(init);
      if (list && list->isStringLiteralInit())
        init = std::exchange(list, nullptr)->getInit(0);
      const auto *text = dyn_cast<clang::StringLiteral>(init->IgnoreParens());
      unsigned given = text ? text->getLength() : list ? list->getNumInits() : 0;
      for (unsigned i = 0; i < given; i++) {
        Expr *element = b.index(b.copy(pointer), b.integer(i));
        if (text)
          out.push_back(b.set(element, b.integer(text->getCodeUnit(i))));
        else
          initialize(element, list->getInit(i), out);
      }
      if (list && !list->hasArrayFiller())
        return;
      out.push_back(forEachElement(
          pointer, b.integer(given), b.copy(length), [&](Expr *element, Block &body) {
            if (list)
              initialize(element, list->getArrayFiller(), body);
            else if (const auto *construction = dyn_cast<clang::CXXConstructExpr>(init))
              construct(element, *construction, body);
            else
              store(element, b.zero(type), expr.getAllocatedType(), body);
          }));
    });
  if (isPlacement)
    llvm::append_range(first, build);
  else if (!build.empty())
    first.push_back(b.ifThen(b.convert(b.copy(pointer), Type::Bool), std::move(build)));
  return b.sequence(std::move(first), pointer);
}

Expr *Body::deleteExpression(const clang::CXXDeleteExpr &expr) {
  clang::QualType type = expr.getDestroyedType();
  Expr *pointer = value(expr.getArgument());
  if (!type.isDestructedType())
    return callOperatorDelete(context, *expr.getOperatorDelete(), pointer);

  Block first, steps;
  pointer = b.save(pointer, "object", first);
  Expr *memory = b.copy(pointer);
  const clang::CXXRecordDecl *record = type->getAsCXXRecordDecl();
  if (expr.isArrayForm()) {
    Expr *length = b.save(storedLength(b, b.copy(pointer)), "length", steps);
    steps.push_back(
        forEachElement(pointer, b.integer(0), b.copy(length), [&](Expr *element, Block &body) {
          Expr *last = b.binary(Op::Subtract, length, b.convert(b.integer(1), Type::ULong));
          element->operands[1] = b.binary(Op::Subtract, last, element->operands[1]);
          body.push_back(destruction(element, type));
        }));
    memory = b.addressOf(storedLength(b, memory));
  } else if (record->getDestructor()->isVirtual()) {
    ir::Function *dispatcher = context.dispatcherFor(*record->getDestructor(), true);
    steps.push_back(
        b.evaluate(b.call(dispatcher, b.convert(memory, dispatcher->parameters[0]->type))));
    memory = nullptr;
  } else {
    steps.push_back(destruction(b.deref(b.copy(pointer)), type));
  }
  if (memory)
    steps.push_back(b.evaluate(callOperatorDelete(context, *expr.getOperatorDelete(), memory)));
  first.push_back(b.ifThen(b.convert(pointer, Type::Bool), std::move(steps)));
  return b.sequence(std::move(first), b.nothing());
}

} // namespace cuport::lower
