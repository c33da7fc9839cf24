// Makes well-typed IR nodes.
#pragma once

#include "rewriters/ir/walk.h"

namespace cuport::ir {

class Builder {
public:
  explicit Builder(Module &module) : module(module) {}

  Module &module;
  /// Given to each new node.
  Location location;

  /// A variable whose name gives way to the user's.
  Variable *variable(const llvm::Twine &name, const Type &type);
  Label *label(const llvm::Twine &name);
  Function *function(const llvm::Twine &name, const Type &result,
                     std::vector<Variable *> parameters);
  /// Records something for `cuport explain`.
  void explain(llvm::StringRef term, const llvm::Twine &opencl, const llvm::Twine &reason = "");

  Expr *node(Expr::Kind kind, const Type &type, llvm::ArrayRef<Expr *> operands = {});
  Expr *copy(const Expr *expr) { return Cloner(module).clone(expr); }

  Expr *nothing() { return node(Expr::Integer, Type::Void); }
  Expr *integer(int64_t value, const Type &type = Type::Int);
  Expr *boolean(bool value) { return integer(value, Type::Bool); }
  Expr *floating(double value, const Type &type);
  Expr *zero(const Type &type);
  Expr *string(llvm::StringRef bytes);
  Expr *named(Constant *constant);
  Expr *use(Variable *variable);

  Expr *member(Expr *object, Field *field);
  Expr *index(Expr *base, Expr *position);
  Expr *deref(Expr *pointer);
  Expr *addressOf(Expr *expr);
  Expr *decay(Expr *array);
  /// The object of type `type` that lies `offset` bytes into, or before, `object`.
  Expr *partAt(Expr *object, Expr *offset, const Type &type);

  Expr *unary(Op op, Expr *operand);
  Expr *binary(Op op, Expr *left, Expr *right);
  Expr *negation(Expr *condition);
  Expr *assign(Expr *target, Expr *value, Op op = Op::None);
  Expr *conditional(Expr *condition, Expr *ifTrue, Expr *ifFalse);
  /// A written cast; `expr` itself if it has that type.
  Expr *cast(Expr *expr, const Type &type);
  /// The same, but left to C where C would make it.
  Expr *convert(Expr *expr, const Type &type);
  /// The bytes of `expr` as a `type` of the same size.
  Expr *bitCast(Expr *expr, const Type &type);
  Expr *call(Function *callee, llvm::ArrayRef<Expr *> arguments);
  /// Takes a pattern as docs/device-library.md gives it, and adds the operands that it asks for.
  Expr *intrinsic(Builtin builtin, const Type &type, llvm::ArrayRef<Expr *> arguments);
  Expr *intrinsic(const llvm::Twine &pattern, Builtin::Effect effect, const Type &type,
                  llvm::ArrayRef<Expr *> arguments);
  Expr *intrinsic(const llvm::Twine &pattern, Builtin::Role role, const Type &type,
                  llvm::ArrayRef<Expr *> arguments);
  /// Fails the launch and ends the thread.
  Expr *fail(const llvm::Twine &reason);
  Expr *sequence(Block statements, Expr *value);

  /// `expr` as a C lvalue: C++ has more of them, and gives the rest a temporary.
  Expr *place(Expr *expr);
  /// Evaluates `expr` into a new variable, in `out`.
  Expr *save(Expr *expr, const llvm::Twine &name, Block &out);
  /// A value, or a place, that can be copied and evaluated again. What must happen only once
  /// goes to `out`.
  Expr *reusable(Expr *expr, const llvm::Twine &name, Block &out);
  Expr *reusablePlace(Expr *expr, Block &out);
  /// Like `reusablePlace`, but no later assignment to a variable moves it either.
  Expr *pinnedPlace(Expr *expr, Block &out);

  Stmt *statement(Stmt::Kind kind, Expr *expr = nullptr, Block body = {});
  Stmt *declare(Variable *variable, Expr *value = nullptr);
  Stmt *evaluate(Expr *expr) { return statement(Stmt::Evaluate, expr); }
  Stmt *set(Expr *target, Expr *value) { return evaluate(assign(target, value)); }
  Stmt *set(Variable *target, Expr *value) { return set(use(target), value); }
  /// Like `set`, but `value` may be an array's initialiser.
  void store(Expr *target, Expr *value, Block &out);
  /// `block` with assignments in place of the declarations of `wanted`, which go to `out`.
  Block withoutDeclarations(const Block &block, const llvm::DenseSet<Variable *> &wanted,
                            Block &out);
  /// Puts the comments of `old` around the statements from `first` on, which replace it.
  void takeOverComments(const Stmt &old, Block &out, size_t first);
  Stmt *ifThen(Expr *condition, Block body, Block orElse = {});
  /// A `Goto` or a `Target`.
  Stmt *labelled(Stmt::Kind kind, Label *label);
  /// for (`counter` = `first`; `counter` < `end`; `counter`++) `body`
  Stmt *countUp(Variable *counter, Expr *first, Expr *end, Block body);
};

} // namespace cuport::ir
