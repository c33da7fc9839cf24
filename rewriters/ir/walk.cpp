#include "rewriters/ir/walk.h"

namespace cuport::ir {
namespace {

int64_t wrapTo(const Type &type, uint64_t bits) {
  if (type.is(Type::Bool))
    return bits != 0;
  unsigned width = type.size() * 8;
  return type.isSigned() ? llvm::SignExtend64(bits, width)
                         : static_cast<int64_t>(bits & llvm::maxUIntN(width));
}

std::optional<uint64_t> apply(Op op, int64_t a, int64_t b) {
  switch (op) {
  case Op::Add:
    return static_cast<uint64_t>(a) + b;
  case Op::Subtract:
    return static_cast<uint64_t>(a) - b;
  case Op::Multiply:
    return static_cast<uint64_t>(a) * b;
  case Op::BitAnd:
    return a & b;
  case Op::BitOr:
    return a | b;
  default:
    break;
  }
  if (a < 0 || b < 0)
    return std::nullopt;
  if (isShift(op) && b < 32)
    return op == Op::ShiftLeft ? static_cast<uint64_t>(a) << b : a >> b;
  if ((op == Op::Divide || op == Op::Remainder) && b != 0)
    return op == Op::Divide ? a / b : a % b;
  return std::nullopt;
}

} // namespace

void forEachExpr(Expr *&expr, ExprVisitor visit) {
  if (!expr)
    return;
  forEachExpr(expr->statements, visit);
  for (Expr *&operand : expr->operands)
    forEachExpr(operand, visit);
  visit(expr);
}

void forEachExpr(Stmt &stmt, ExprVisitor visit) {
  forEachExpr(stmt.init, visit);
  forEachExpr(stmt.expr, visit);
  forEachExpr(stmt.body, visit);
  forEachExpr(stmt.step, visit);
  forEachExpr(stmt.orElse, visit);
}

void forEachExpr(const Block &block, ExprVisitor visit) {
  for (Stmt *stmt : block)
    forEachExpr(*stmt, visit);
}

void forEachStmt(const Block &block, llvm::function_ref<void(Stmt &)> visit) {
  for (Stmt *stmt : block) {
    visit(*stmt);
    for (const Block *inner : {&stmt->init, &stmt->body, &stmt->orElse})
      forEachStmt(*inner, visit);
  }
}

void rewriteStmts(Block &block, llvm::function_ref<void(Stmt *, Block &)> rewrite) {
  Block out;
  for (Stmt *stmt : block) {
    for (Block *inner : {&stmt->init, &stmt->body, &stmt->orElse})
      rewriteStmts(*inner, rewrite);
    rewrite(stmt, out);
  }
  block = std::move(out);
}

bool anyExpr(const Expr *expr, ExprTest test) {
  if (!expr)
    return false;
  bool found = test(*expr);
  if (!found)
    forEachExpr(expr->statements, [&](Expr *&inner) { found = found || test(*inner); });
  return found || llvm::any_of(expr->operands, [&](Expr *one) { return anyExpr(one, test); });
}

bool jumpsOut(const Block &body, Stmt::Kind jump) {
  return llvm::any_of(body, [&](const Stmt *stmt) {
    if (stmt->isLoop() || (stmt->is(Stmt::Switch) && jump == Stmt::Break))
      return false;
    return stmt->is(jump) || jumpsOut(stmt->body, jump) || jumpsOut(stmt->orElse, jump);
  });
}

bool hasSideEffects(const Expr *expr) {
  return anyExpr(expr, [](const Expr &part) {
    if (part.is(Expr::Intrinsic))
      return part.builtin->effect >= Builtin::Effect::Memory;
    return part.writes() || part.is(Expr::Call) || part.is(Expr::Sequence);
  });
}

bool isConstantExpression(const Expr *expr) {
  switch (expr->kind) {
  case Expr::Integer:
  case Expr::Floating:
  case Expr::Named:
  case Expr::SizeOf:
    return true;
  case Expr::Unary:
  case Expr::Binary:
  case Expr::Conditional:
  case Expr::Cast:
  case Expr::Aggregate:
    return !isStep(expr->op) && expr->op != Op::Comma &&
           llvm::all_of(expr->operands, isConstantExpression);
  default:
    return false;
  }
}

std::optional<int64_t> integerValue(const Expr *expr) {
  if (!expr || !expr->type.isInteger())
    return std::nullopt;
  if (expr->is(Expr::Integer))
    return expr->bits;
  if (expr->is(Expr::Named))
    return integerValue(expr->constant->value);
  if (expr->is(Expr::SizeOf))
    return expr->operands[0]->type.size();
  if (expr->is(Op::Complement))
    if (std::optional<int64_t> operand = integerValue(expr->operands[0]))
      return wrapTo(expr->type, ~*operand);
  if (!expr->is(Expr::Cast) && !expr->is(Expr::Binary) && !expr->is(Op::Negate))
    return std::nullopt;
  std::optional<int64_t> last = integerValue(expr->operands.back());
  if (!last)
    return std::nullopt;
  if (!expr->is(Expr::Binary))
    return wrapTo(expr->type, expr->is(Expr::Cast) ? *last : -static_cast<uint64_t>(*last));
  if (std::optional<int64_t> first = integerValue(expr->operands[0]))
    if (std::optional<uint64_t> result = apply(expr->op, *first, *last))
      return wrapTo(expr->type, *result);
  return std::nullopt;
}

bool isPlace(const Expr *expr) {
  if (expr->is(Expr::Member) || expr->is(Expr::Sequence) ||
      (expr->is(Expr::Index) && expr->operands[0]->type.is(Type::Array)))
    return isPlace(expr->operands[0]);
  return expr->is(Expr::Use) || expr->is(Expr::Deref) || expr->is(Expr::Index);
}

Expr *rootOf(Expr *expr) {
  while (expr->is(Expr::Member) || expr->is(Expr::Sequence) ||
         (expr->is(Expr::Index) && expr->operands[0]->type.is(Type::Array)))
    expr = expr->operands[0];
  return expr;
}

bool loadsThroughPointer(const Expr &expr) {
  return expr.is(Expr::Deref) || (expr.is(Expr::Index) && expr.operands[0]->type.is(Type::Pointer));
}

Variable *variableOf(Expr *expr) { return rootOf(expr)->variable; }

llvm::DenseSet<Variable *> addressTakenIn(const Block &block) {
  llvm::DenseSet<Variable *> taken;
  forEachExpr(block, [&](Expr *&expr) {
    if (expr->is(Expr::AddressOf) || expr->is(Expr::Decay))
      if (Variable *variable = variableOf(expr->operands[0]))
        taken.insert(variable);
  });
  return taken;
}

llvm::SetVector<Function *> calleesOf(const Function &function) {
  llvm::SetVector<Function *> callees;
  forEachExpr(function.body, [&](Expr *&expr) {
    if (expr->is(Expr::Call))
      callees.insert(expr->callee);
  });
  return callees;
}

llvm::SetVector<Function *> reachedFrom(Function &function) {
  llvm::SetVector<Function *> reached;
  reached.insert(&function);
  for (size_t next = 0; next < reached.size(); next++)
    reached.insert_range(calleesOf(*reached[next]));
  return reached;
}

llvm::DenseSet<const Function *> functionsReaching(const Module &module, ExprTest test) {
  llvm::DenseSet<const Function *> found;
  for (const Function *function : module.functions)
    forEachExpr(function->body, [&](Expr *&expr) {
      if (test(*expr) || found.contains(expr->callee))
        found.insert(function);
    });
  return found;
}

void orderFunctions(Module &module) {
  std::vector<Function *> ordered;
  llvm::DenseSet<Function *> seen;
  auto visit = [&](auto &self, Function *function) -> void {
    if (!seen.insert(function).second)
      return;
    for (Function *callee : calleesOf(*function))
      self(self, callee);
    ordered.push_back(function);
  };
  for (Function *function : module.functions)
    if (function->kernel)
      visit(visit, function);
  module.functions = std::move(ordered);
}

Expr *Cloner::clone(const Expr *expr) {
  if (!expr)
    return nullptr;
  Expr *copy = module.make(*expr);
  copy->statements = clone(expr->statements);
  for (Expr *&operand : copy->operands)
    operand = clone(operand);
  if (copy->variable)
    copy->variable = copyOf(copy->variable);
  return copy;
}

Block Cloner::clone(const Block &block) {
  Block copies;
  for (const Stmt *stmt : block) {
    Stmt *copy = copies.emplace_back(module.make(*stmt));
    if (stmt->variable)
      copy->variable = clone(stmt->variable);
    if (stmt->label) {
      Label *&label = labels[stmt->label];
      copy->label = label = label ? label : module.make(*stmt->label);
    }
    copy->init = clone(stmt->init);
    copy->expr = clone(stmt->expr);
    copy->step = clone(stmt->step);
    copy->body = clone(stmt->body);
    copy->orElse = clone(stmt->orElse);
  }
  return copies;
}

Function *Cloner::clone(const Function &function) {
  Function *copy = module.make(function);
  for (Variable *&parameter : copy->parameters)
    parameter = clone(parameter);
  copy->body = clone(function.body);
  return copy;
}

Variable *Cloner::clone(Variable *variable) {
  if (variable->storage != Storage::Automatic)
    return variable;
  return variables[variable] = module.make(*variable);
}

} // namespace cuport::ir
