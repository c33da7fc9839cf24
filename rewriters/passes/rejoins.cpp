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

/// How deeply the branches and loops in `block` nest.
unsigned depthOf(const Block &block) {
  unsigned depth = 0;
  for (const Stmt *stmt : block) {
    bool opens = stmt->isLoop() || stmt->is(Stmt::If) || stmt->is(Stmt::Switch);
    depth = std::max({depth, opens + depthOf(stmt->body), opens + depthOf(stmt->orElse)});
  }
  return depth;
}

class Rejoiner {
public:
  explicit Rejoiner(Module &module) : b(module), meeting(functionsReaching(module, isMeeting)) {}

  void run() {
    llvm::DenseSet<const Function *> intricate;
    for (Function *function : b.module.functions) {
      if (!meeting.contains(function) || function->isResumable)
        continue;
      isIntricate =
          holds(function->body, [&](const Expr &expr) { return intricate.contains(expr.callee); });
      visit(function->body, function->kernel ? Place::Kernel : Place::Other);
      if (function->kernel)
        closeEnding(function->body);
      if (!isIntricate)
        continue;
      intricate.insert(function);
      function->attributes +=
          function->attributes.empty() ? "CUPORT_INTRICATE" : " CUPORT_INTRICATE";
    }
  }

private:
  /// What a block is the body of.
  enum class Place : uint8_t { Kernel, Loop, Other };

  Builder b;
  llvm::DenseSet<const Function *> meeting;
  /// The function reaches a loop with a meeting and with branches inside branches.
  bool isIntricate = false;

  bool meets(const Expr *expr) const {
    return anyExpr(
        expr, [&](const Expr &part) { return isMeeting(part) || meeting.contains(part.callee); });
  }

  bool meets(Stmt *stmt) const {
    return holds({stmt}, [&](const Expr &part) { return meets(&part); });
  }

  Stmt *rejoin(const Stmt &beside) {
    b.location = beside.location;
    b.explain(
        "convergence", "cuport_rejoin",
        "PoCL miscompiles some branches next to one that decides whether a barrier is reached");
    return b.evaluate(b.intrinsic("cuport_rejoin", Builtin::Role::Barrier, Type::Void, {}));
  }

  /// Whether `code` comes to a meeting before any branch.
  template <class Range> bool meetsFirst(const Range &code) const {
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

  /// An `if` that all work-items take alike, and that decides whether they come to a meeting.
  bool decides(Stmt *stmt, llvm::ArrayRef<Stmt *> rest, Place place) const {
    if (!stmt->is(Stmt::If) || stmt->expr->builtin || isConstantExpression(stmt->expr))
      return false;
    return meets(stmt) || (place == Place::Loop && jumpsOut({stmt}, Stmt::Break)) ||
           (onlyReturns(*stmt) && llvm::any_of(rest, [&](Stmt *later) { return meets(later); }));
  }

  /// Where the whole work-group may skip to a kernel's end, PoCL takes the last branches before
  /// that end for ones that all take alike. A barrier of their own must come between.
  void closeEnding(Block &body) {
    auto last = llvm::find_if(llvm::reverse(body), [&](Stmt *stmt) { return meets(stmt); });
    Block ending(last.base(), body.end());
    Stmt &branch = **last;
    if (decides(&branch, {}, Place::Kernel) && !meetsFirst(llvm::reverse(branch.body)))
      branch.body.insert(
          llvm::find_if(branch.body, [](Stmt *stmt) { return stmt->is(Stmt::Return); }),
          rejoin(branch));
    if (llvm::none_of(llvm::make_range(body.begin(), last.base()),
                      [](const Stmt *stmt) { return onlyReturns(*stmt); }) ||
        meetsFirst(llvm::reverse(body)))
      return;
    Label *finish = nullptr;
    rewriteStmts(ending, [&](Stmt *stmt, Block &out) {
      size_t first = out.size();
      out.push_back(stmt->is(Stmt::Return)
                        ? b.labelled(Stmt::Goto, finish = finish ? finish : b.label("finish"))
                        : stmt);
      b.takeOverComments(*stmt, out, first);
    });
    body.erase(last.base(), body.end());
    llvm::append_range(body, ending);
    if (finish)
      body.push_back(b.labelled(Stmt::Target, finish));
    body.push_back(rejoin(branch));
  }

  void visit(Block &block, Place place) {
    Block out;
    for (auto [i, stmt] : llvm::enumerate(block)) {
      llvm::ArrayRef<Stmt *> rest = llvm::ArrayRef(block).drop_front(i + 1);
      // A loop whose test is a meeting has a barrier at each of these places already.
      bool isLoop = stmt->isLoop() && meets(stmt) && !meets(stmt->expr);
      bool isOptional = isLoop && mayBeSkipped(*stmt);
      if ((isOptional || decides(stmt, rest, place)) && !meetsFirst(llvm::reverse(out)) &&
          (place == Place::Other || !llvm::all_of(out, [](Stmt *before) {
             return isStraight(before) || onlyReturns(*before);
           })))
        out.push_back(rejoin(*stmt));
      out.push_back(stmt);
      if (!meets(stmt))
        continue;
      isIntricate |= stmt->isLoop() && depthOf(stmt->body) > 1;
      visit(stmt->body, stmt->isLoop() ? Place::Loop : Place::Other);
      visit(stmt->orElse, Place::Other);
      if (isLoop && !meetsFirst(llvm::reverse(stmt->body)))
        stmt->body.push_back(rejoin(*stmt));
      if (isOptional && !meetsFirst(rest) && (place != Place::Kernel || !onlyStores(rest, *stmt)))
        out.push_back(rejoin(*stmt));
    }
    block = std::move(out);
  }
};

} // namespace

void rejoinBranches(Module &module) { Rejoiner(module).run(); }

} // namespace cuport::passes
