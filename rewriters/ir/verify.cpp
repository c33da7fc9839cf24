#include "rewriters/ir/verify.h"

#include "rewriters/ir/walk.h"

#include "llvm/ADT/DenseSet.h"

namespace cuport::ir {
namespace {

class Verifier {
public:
  Verifier(const Function &function, Stage stage, llvm::StringRef pass)
      : function(function), stage(stage), pass(pass), location(function.location) {}

  void run() {
    visible.insert_range(function.parameters);
    checkScope(function.body);
    for (Label *label : jumpedTo)
      require(placed.contains(label), "a goto has no target");
  }

private:
  const Function &function;
  Stage stage;
  llvm::StringRef pass;
  Location location;
  llvm::SetVector<Variable *> visible;
  llvm::DenseSet<const void *> seen;
  llvm::DenseSet<Label *> jumpedTo, placed;
  unsigned loops = 0, switches = 0;

  void require(bool holds, const llvm::Twine &otherwise) const {
    if (!holds)
      internalError("after '" + pass + "', in '" + function.name + "': " + otherwise, location);
  }

  void requireFits(const Expr &value, const Type &type, llvm::StringRef what) const {
    bool fits = isSameType(value.type, type);
    if (value.type.is(Type::Pointer) && type.is(Type::Pointer))
      fits = stage < Stage::Spaced || value.type.space == type.space;
    require(fits, what + " has type " + value.type.word() + ", not " + type.word());
  }

  void checkScope(const Block &block) {
    size_t outer = visible.size();
    checkAll(block);
    closeScope(outer);
  }

  void closeScope(size_t outer) {
    while (visible.size() > outer)
      visible.pop_back();
  }

  void checkAll(const Block &block) {
    for (const Stmt *stmt : block)
      check(*stmt);
  }

  void check(const Stmt &stmt) {
    if (stmt.location)
      location = stmt.location;
    require(seen.insert(&stmt).second, "a statement has two parents");
    if (stmt.is(Stmt::Declare))
      require(visible.insert(stmt.variable), "'" + stmt.variable->name + "' is declared twice");
    size_t outer = visible.size();
    checkAll(stmt.init);
    for (const Expr *expr : {stmt.expr, stmt.step})
      if (expr)
        check(*expr);
    loops += stmt.isLoop();
    switches += stmt.is(Stmt::Switch);
    checkScope(stmt.body);
    checkScope(stmt.orElse);
    loops -= stmt.isLoop();
    switches -= stmt.is(Stmt::Switch);
    if (stmt.isLoop())
      closeScope(outer);

    if (stmt.is(Stmt::Declare) && stmt.expr)
      requireFits(*stmt.expr, stmt.variable->type, "an initialiser");
    if (stmt.is(Stmt::Return) && stmt.expr)
      requireFits(*stmt.expr, function.result, "a result");
    if (stmt.label)
      (stmt.is(Stmt::Goto) ? jumpedTo : placed).insert(stmt.label);
    require(!stmt.is(Stmt::Continue) || loops, "continue outside a loop");
    require(!stmt.is(Stmt::Break) || loops || switches, "break outside a loop or switch");
    require(!stmt.is(Stmt::Case) || switches, "case outside a switch");
  }

  void check(const Expr &expr) {
    require(seen.insert(&expr).second, "an expression has two parents");
    require(stage < Stage::Flat || !expr.is(Expr::Sequence), "a sequence is left");
    checkAll(expr.statements);
    if (expr.is(Expr::SizeOf))
      return;
    for (const Expr *operand : expr.operands)
      check(*operand);
    if (expr.type.is(Type::Pointer)) {
      require(stage < Stage::Spaced || expr.type.space != Space::Unknown, "a pointer has no space");
      require(stage < Stage::Untagged || !expr.type.isTagged(), "a tagged pointer is left");
    }
    checkOperands(expr);
  }

  void checkOperands(const Expr &expr) const {
    const auto &operands = expr.operands;
    if (expr.writes() || expr.is(Expr::AddressOf))
      require(isPlace(operands[0]), "an operand is not a place");
    switch (expr.kind) {
    case Expr::Use: {
      Storage storage = expr.variable->storage;
      bool isOutside =
          stage < Stage::Closed ? storage != Storage::Automatic : storage == Storage::ReadOnly;
      return require(isOutside || visible.contains(expr.variable),
                     "'" + expr.variable->name + "' is out of scope");
    }
    case Expr::Member:
      return require(operands[0]->type.is(Type::Struct), "a member of something not a struct");
    case Expr::Index:
    case Expr::Deref:
      return require(operands[0]->type.element != nullptr, "a dereference of a non-pointer");
    case Expr::Assign:
      require(!expr.type.is(Type::Array), "an array is assigned");
      if (expr.op == Op::None)
        requireFits(*operands[1], operands[0]->type, "an assigned value");
      return;
    case Expr::Binary:
      if (operands[0]->type.isArithmetic() && operands[1]->type.isArithmetic() &&
          !isShift(expr.op) && expr.op != Op::Comma)
        requireFits(*operands[1], operands[0]->type, "a right operand");
      return;
    case Expr::Conditional:
      return requireFits(*operands[2], operands[1]->type, "a branch");
    case Expr::Call:
      require(operands.size() == expr.callee->parameters.size(), "a wrong number of arguments");
      for (auto [argument, parameter] : llvm::zip(operands, expr.callee->parameters))
        requireFits(*argument, parameter->type, "an argument");
      return;
    default:
      return;
    }
  }
};

} // namespace

void verify(const Module &module, Stage stage, llvm::StringRef pass) {
  for (const Function *function : module.functions)
    Verifier(*function, stage, pass).run();
}

} // namespace cuport::ir
