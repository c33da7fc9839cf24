// PoCL runs the code between two barriers as one loop over the work-items, and needs all of them to
// leave it the same way. LLVM breaks that where it can tell from one branch which way the next will
// go, and joins the two. It does not look past a barrier, so on PoCL `cuport_rejoin` is one.
#include "rewriters/ir/builder.h"
#include "rewriters/passes/passes.h"
#include "rewriters/passes/uniformity.h"

namespace cuport::passes {
namespace {

using namespace ir;

bool branches(const Expr &expr) {
  return expr.callee || expr.is(Expr::Conditional) || expr.is(Op::And) || expr.is(Op::Or);
}

bool isStraight(const Stmt *stmt) {
  if (stmt->is(Stmt::Scope))
    return llvm::all_of(stmt->body, isStraight);
  return (stmt->is(Stmt::Empty) || stmt->is(Stmt::Declare) || stmt->is(Stmt::Evaluate)) &&
         !anyExpr(stmt->expr, branches);
}

class Rejoiner {
public:
  explicit Rejoiner(Module &module) : b(module), meeting(functionsReaching(module, isMeeting)) {}

  void run() {
    for (Function *function : b.module.functions)
      if (meeting.contains(function) && !function->isResumable)
        visit(function->body, function->kernel.has_value());
  }

private:
  Builder b;
  llvm::DenseSet<const Function *> meeting;

  bool meets(const Expr *expr) const {
    return anyExpr(
        expr, [&](const Expr &part) { return isMeeting(part) || meeting.contains(part.callee); });
  }

  bool meets(Stmt *stmt) const {
    return holds({stmt}, [&](const Expr &part) { return meets(&part); });
  }

  Stmt *rejoin(const Stmt &loop) {
    b.location = loop.location;
    b.explain("convergence", "cuport_rejoin",
              "PoCL miscompiles some branches at the end of a loop with a barrier, or after it");
    return b.evaluate(b.intrinsic("cuport_rejoin", Builtin::Role::Barrier, Type::Void, {}));
  }

  /// Whether `code` comes to a meeting before any branch.
  template <class Range> bool meetsFirst(Range code) const {
    for (Stmt *stmt : code)
      if (!isStraight(stmt) || meets(stmt))
        return isStraight(stmt) && !stmt->is(Stmt::Scope);
    return false;
  }

  /// A test of the thread's position, which cannot be known to hold because `loop` was skipped.
  static bool testsPosition(const Expr *test, Stmt &loop) {
    if (test->is(Op::And))
      return testsPosition(test->operands[0], loop) && testsPosition(test->operands[1], loop);
    if (!test->is(Op::Less) && !test->is(Op::Equal))
      return false;
    auto isChanged = [&](const Expr &part) {
      return part.variable && holds({&loop}, [&](const Expr &other) {
               return other.writes() && variableOf(other.operands[0]) == part.variable;
             });
    };
    auto isTested = [&](const Expr &part) {
      auto isSame = [&](const Expr &other) {
        return (part.variable && other.variable == part.variable) ||
               (part.builtin && other.is(part.builtin->role));
      };
      return anyExpr(loop.expr, isSame) || holds(loop.init, isSame);
    };
    return !anyExpr(test, isChanged) && !anyExpr(test, branches) &&
           !isConstantExpression(test->operands[0]) && !anyExpr(test->operands[0], isTested);
  }

  /// The end of a kernel that has at most one `if`, for the threads that store its results.
  static bool onlyStores(llvm::ArrayRef<Stmt *> rest, Stmt &loop) {
    rest = rest.drop_while([](const Stmt *stmt) { return stmt->is(Stmt::Empty); });
    return llvm::all_of(rest, isStraight) ||
           (rest.size() == 1 && rest[0]->is(Stmt::If) && rest[0]->orElse.empty() &&
            llvm::all_of(rest[0]->body, isStraight) && testsPosition(rest[0]->expr, loop));
  }

  void visit(Block &block, bool isKernelBody) {
    for (size_t i = 0; i < block.size(); i++) {
      Stmt &stmt = *block[i];
      if (!meets(&stmt))
        continue;
      visit(stmt.body, false);
      visit(stmt.orElse, false);
      // A loop whose test is a meeting has a barrier at both places already.
      if (!stmt.isLoop() || meets(stmt.expr))
        continue;
      if (!meetsFirst(llvm::reverse(stmt.body)))
        stmt.body.push_back(rejoin(stmt));
      llvm::ArrayRef<Stmt *> rest = llvm::ArrayRef(block).drop_front(i + 1);
      if (mayBeSkipped(stmt) && !meetsFirst(rest) && !(isKernelBody && onlyStores(rest, stmt)))
        block.insert(std::next(block.begin(), static_cast<ptrdiff_t>(i + 1)), rejoin(stmt));
    }
  }
};

} // namespace

void rejoinBranches(Module &module) { Rejoiner(module).run(); }

} // namespace cuport::passes
