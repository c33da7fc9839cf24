// Temporaries, and when they and other objects are destroyed.
#include "rewriters/lower/body.h"

#include "llvm/Support/SaveAndRestore.h"

namespace cuport::lower {

using ir::Block;
using ir::Expr;
using ir::Op;
using ir::Stmt;
using ir::Type;

void Body::fullExpression(Block &out, llvm::function_ref<void(Block &)> fill) {
  Temporaries made;
  llvm::SaveAndRestore current(temporaries, &made);
  Block block;
  fill(block);
  llvm::append_range(out, made.flags);
  llvm::append_range(out, block);
  llvm::append_range(out, llvm::reverse(made.destructions));
}

Expr *Body::fullValue(const clang::Expr *expr) {
  Block first;
  Expr *result = nullptr;
  fullExpression(first, [&](Block &out) {
    result = value(expr);
    if (!temporaries->destructions.empty())
      result = b.save(result, result->type.is(Type::Bool) ? "condition" : "value", out);
  });
  return b.sequence(std::move(first), result);
}

void Body::discard(const clang::Expr *expr, Block &out) {
  fullExpression(out, [&](Block &inner) { inner.push_back(b.evaluate(value(expr))); });
}

Expr *Body::temporary(const clang::Expr &init, bool lastsToEndOfScope) {
  ir::Variable *variable = b.variable("temporary", typeOf(init).unqualified());
  Block first;
  // Under a condition, `flatten` must be able to move the declaration out.
  if (temporaries->conditions) {
    first.push_back(b.declare(variable));
    initialize(b.use(variable), &init, first);
  } else {
    define(variable, init, first);
  }
  if (Stmt *destroy = destruction(b.use(variable), init.getType())) {
    if (temporaries->conditions) {
      ir::Variable *made = b.variable("constructed", Type::Bool);
      temporaries->flags.push_back(b.declare(made, b.boolean(false)));
      first.push_back(b.set(made, b.boolean(true)));
      destroy = b.ifThen(b.use(made), {destroy});
    }
    if (lastsToEndOfScope)
      cleanups.push_back({destroy});
    else
      temporaries->destructions.push_back(destroy);
  }
  return b.sequence(std::move(first), b.use(variable));
}

Stmt *Body::forEachElement(Expr *array, Expr *first, Expr *end,
                           llvm::function_ref<void(Expr *, Block &)> fill) {
  llvm::SaveAndRestore index(arrayIndex,
                             b.variable("i", end->type.size() > 4 ? Type::ULong : Type::Int));
  ir::Variable *counter = arrayIndex;
  Block body;
  fullExpression(body, [&](Block &out) { fill(b.index(b.copy(array), b.use(counter)), out); });
  return b.countUp(counter, first, end, std::move(body));
}

Stmt *Body::destruction(Expr *object, clang::QualType type, bool isBase) {
  if (!type.isDestructedType())
    return nullptr;
  if (const clang::ConstantArrayType *array = ast.getAsConstantArrayType(type)) {
    int64_t count = array->getZExtSize();
    return forEachElement(object, b.integer(0), b.integer(count), [&](Expr *element, Block &out) {
      element->operands[1] = b.binary(Op::Subtract, b.integer(count - 1), element->operands[1]);
      out.push_back(destruction(element, array->getElementType()));
    });
  }
  return b.evaluate(
      callStructor(*type->getAsCXXRecordDecl()->getDestructor(), b.addressOf(object), isBase));
}

} // namespace cuport::lower
