// The `volatile` warp-synchronous idiom: every lane reads, then every lane writes.
#include "rewriters/ir/builder.h"
#include "rewriters/passes/passes.h"

namespace cuport::passes {
namespace {

using namespace ir;

bool isVolatileShared(const Expr &expr) {
  if (!expr.type.isVolatile || !isPlace(&expr))
    return false;
  const Expr *root = rootOf(const_cast<Expr *>(&expr));
  Space space = root->variable ? root->variable->space() : root->operands[0]->type.space;
  return space == Space::Local || space == Space::Tagged;
}

/// Whether `expr` loads from volatile shared memory; taking an address does not.
bool reads(const Expr *expr, bool isAddress = false) {
  if (!expr)
    return false;
  bool onlyLocates = expr->is(Expr::AddressOf) || expr->is(Expr::Decay) || expr->is(Expr::Member) ||
                     (expr->is(Expr::Assign) && expr->op == Op::None);
  return (!isAddress && isVolatileShared(*expr)) ||
         llvm::any_of(expr->operands, [&](const Expr *operand) {
           return reads(operand, onlyLocates && operand == expr->operands[0]);
         });
}

bool synchronizes(const Stmt &stmt) {
  return stmt.is(Stmt::Evaluate) && stmt.expr->builtin && stmt.expr->builtin->isConvergent();
}

class Orderer {
public:
  explicit Orderer(Module &module) : b(module) {}

  void run(Function &function) {
    bool writes = false;
    forEachExpr(function.body, [&](Expr *&expr) {
      if (expr->writes() && isVolatileShared(*expr->operands[0])) {
        expr = splitWrite(expr);
        writes = true;
      }
    });
    if (writes)
      flatten(b.module, function, [](const Expr &) { return false; });
    rewriteStmts(function.body, [&](Stmt *stmt, Block &out) {
      b.location = stmt->location;
      bool needsStep =
          synchronizes(*stmt) ? stmt->expr->is(Builtin::Role::Lockstep) : reads(stmt->expr);
      bool hasStep = !out.empty() && synchronizes(*out.back());
      size_t first = out.size();
      if (needsStep && !hasStep)
        out.push_back(step());
      if (needsStep && stmt->isLoop())
        stmt->body.push_back(step());
      if (!needsStep || !synchronizes(*stmt))
        out.push_back(stmt);
      b.takeOverComments(*stmt, out, first);
    });
  }

private:
  Builder b;

  Stmt *step() {
    return b.evaluate(b.intrinsic("cuport_lockstep", Builtin::Role::Lockstep, Type::Void, {}));
  }

  Expr *splitWrite(Expr *write) {
    b.location = write->location;
    b.explain(
        "convergence", "cuport_lockstep",
        "lanes exchange values through volatile shared memory, so all read before any writes");
    Block first;
    Expr *given = write->is(Expr::Assign) ? write->operands[1] : nullptr;
    if (given && hasSideEffects(write->operands[0]))
      given = write->operands[1] = b.save(given, "value", first);
    Expr *target = b.reusablePlace(write->operands[0], first);
    if (reads(target, true))
      target = b.pinnedPlace(target, first);
    bool isPlain = given && write->op == Op::None;
    Expr *fresh = b.save(isPlain ? given : b.copy(target), "updated", first);
    Expr *result = b.copy(fresh);
    if (write->op == Op::PostIncrement || write->op == Op::PostDecrement)
      result = b.save(result, "old", first);
    if (!isPlain) {
      write->operands[0] = b.copy(fresh);
      first.push_back(b.evaluate(write));
    }
    first.insert(first.end(), {step(), b.set(target, fresh), step()});
    return b.sequence(std::move(first), result);
  }
};

} // namespace

void orderVolatileAccesses(Module &module) {
  for (Function *function : module.functions)
    Orderer(module).run(*function);
}

} // namespace cuport::passes
