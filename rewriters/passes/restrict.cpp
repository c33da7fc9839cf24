// `restrict` lets a compiler move an access across a barrier, which it takes for a call that cannot
// know the pointer. Programs that exchange values through one work where nvcc happens not to.
#include "rewriters/ir/walk.h"
#include "rewriters/passes/passes.h"

namespace cuport::passes {
namespace {

using namespace ir;

bool ordersMemory(const Builtin &builtin) {
  return builtin.isConvergent() || builtin.role == Builtin::Role::Fence;
}

/// What a function does with the memory behind one of its pointers.
class Accesses {
public:
  Accesses(const Variable *pointer, const Block &body) : pointer(pointer) {
    forEachStmt(body, [&](Stmt &stmt) {
      note(stmt.expr);
      note(stmt.step);
    });
  }

  bool mayExchange() const { return reads && writes; }

private:
  const Variable *pointer;
  bool reads = false, writes = false;

  void note(Expr *expr) {
    if (!expr)
      return;
    llvm::ArrayRef<Expr *> operands = expr->operands;
    if (expr->variable == pointer)
      reads = writes = true;
    else if (expr->writes() && operands[0]->variable == pointer)
      operands = operands.drop_front();
    else if (expr->writes())
      notePlace(operands.consume_front(), expr->op != Op::None, true);
    else if (expr->is(Expr::AddressOf) || expr->is(Expr::Decay))
      notePlace(operands.consume_front(), true, true);
    else if (isPlace(expr))
      return notePlace(expr, true, false);
    for (Expr *operand : operands)
      note(operand);
  }

  void notePlace(Expr *place, bool isRead, bool isWritten) {
    for (Expr *operand : place->operands) {
      if (operand->variable == pointer) {
        reads |= isRead;
        writes |= isWritten;
      } else if (operand == place->operands[0] && !operand->type.is(Type::Pointer)) {
        notePlace(operand, isRead, isWritten);
      } else {
        note(operand);
      }
    }
  }
};

} // namespace

void relaxRestrict(Module &module) {
  auto ordering = functionsReaching(
      module, [](const Expr &expr) { return expr.builtin && ordersMemory(*expr.builtin); });
  for (Function *function : module.functions) {
    if (!ordering.contains(function))
      continue;
    for (Variable *parameter : function->parameters)
      if (Type &type = parameter->type; type.isRestrict && !type.element->innermost().isConst)
        type.isRestrict = !Accesses(parameter, function->body).mayExchange();
  }
}

} // namespace cuport::passes
