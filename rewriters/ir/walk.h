// Traversals of the IR, and the questions that many passes ask of it.
#pragma once

#include "rewriters/ir/ir.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SetVector.h"

namespace cuport::ir {

/// Visits operands before the expression that uses them. The visitor may replace the node.
using ExprVisitor = llvm::function_ref<void(Expr *&)>;
void forEachExpr(Expr *&expr, ExprVisitor visit);
void forEachExpr(Stmt &stmt, ExprVisitor visit);
void forEachExpr(const Block &block, ExprVisitor visit);

/// Visits a statement before those inside it. Does not look into a `Sequence`.
void forEachStmt(const Block &block, llvm::function_ref<void(Stmt &)> visit);

/// Replaces every statement, innermost first, by those that `rewrite` appends to `out`.
void rewriteStmts(Block &block, llvm::function_ref<void(Stmt *stmt, Block &out)> rewrite);

using ExprTest = llvm::function_ref<bool(const Expr &)>;
bool anyExpr(const Expr *expr, ExprTest test);

/// Whether `body` has a `break` or `continue` (as `jump` says) that leaves it.
bool jumpsOut(const Block &body, Stmt::Kind jump);

bool hasSideEffects(const Expr *expr);
/// Made of numbers, names for numbers and operators alone.
bool isConstantExpression(const Expr *expr);
/// The value of an integer constant expression.
std::optional<int64_t> integerValue(const Expr *expr);
/// An lvalue in C.
bool isPlace(const Expr *expr);
/// The `Use`, `Deref` or pointer `Index` of which the place `expr` is a part.
Expr *rootOf(Expr *expr);
inline const Expr *rootOf(const Expr *expr) { return rootOf(const_cast<Expr *>(expr)); }
/// A `Deref`, or an `Index` of a pointer.
bool loadsThroughPointer(const Expr &expr);
/// The variable of which `expr` is a part, if no pointer lies between.
Variable *variableOf(Expr *expr);

/// The variables whose address is taken in `block`.
llvm::DenseSet<Variable *> addressTakenIn(const Block &block);

llvm::SetVector<Function *> calleesOf(const Function &function);
/// `function`, then all that it calls, directly or not.
llvm::SetVector<Function *> reachedFrom(Function &function);
/// The functions with an expression that passes `test`, and those that call one, directly or not.
/// Callees must come first in the module.
llvm::DenseSet<const Function *> functionsReaching(const Module &module, ExprTest test);
/// Drops functions that no kernel reaches, and puts callees before their callers.
void orderFunctions(Module &module);

/// Copies trees. Variables and labels declared in them are copied too.
class Cloner {
public:
  explicit Cloner(Module &module) : module(module) {}

  Expr *clone(const Expr *expr);
  Block clone(const Block &block);
  Function *clone(const Function &function);
  Variable *clone(Variable *variable);
  /// The copy of `variable`, or itself if it was declared elsewhere.
  Variable *copyOf(Variable *variable) const { return variables.lookup_or(variable, variable); }

private:
  Module &module;
  llvm::DenseMap<Variable *, Variable *> variables;
  llvm::DenseMap<Label *, Label *> labels;
};

} // namespace cuport::ir
