// Builds the flow graph of a function's statements, and tests whether it is reducible.
#include "rewriters/image/loop_entries.h"

#include "rewriters/ir/walk.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cuport::image {
namespace {

using namespace ir;

class FlowGraph {
public:
  explicit FlowGraph(const Function &function) : isResumable(function.isResumable) {
    auto isSwitch = [](const Stmt *stmt) { return stmt->is(Stmt::Switch); };
    alwaysPauses = isResumable && (*llvm::find_if(function.body, isSwitch))->expr->is(Expr::Use);
    add(function.body, node());
  }

  /// Drops each edge from a node to itself, and merges a node that has one way in with that.
  bool isReducible() const {
    llvm::SetVector<size_t> reached;
    reached.insert(0);
    std::vector<std::vector<size_t>> sources(targets.size());
    for (size_t i = 0; i < reached.size(); i++)
      for (size_t target : targets[reached[i]]) {
        reached.insert(target);
        sources[target].push_back(reached[i]);
      }
    llvm::DenseMap<size_t, size_t> mergedWith;
    auto groupOf = [&](size_t one) {
      for (auto found = mergedWith.end(); (found = mergedWith.find(one)) != mergedWith.end();)
        one = found->second;
      return one;
    };
    std::vector<size_t> left(reached.begin() + 1, reached.end());
    for (size_t before = 0; before != left.size();) {
      before = left.size();
      llvm::erase_if(left, [&](size_t one) {
        llvm::SmallSetVector<size_t, 2> from;
        for (size_t source : sources[one])
          from.insert(groupOf(source));
        from.remove(one);
        return from.size() == 1 && mergedWith.try_emplace(one, from[0]).second;
      });
    }
    return left.empty();
  }

private:
  size_t node() {
    targets.emplace_back();
    return targets.size() - 1;
  }
  size_t link(size_t from, size_t to) { return targets[from].emplace_back(to); }
  size_t nodeOf(const Label *label) {
    return labels.contains(label) ? labels[label] : labels[label] = node();
  }
  /// Gives a node that nothing reaches, for what follows.
  size_t jump(size_t from, size_t to) { return link(from, to), node(); }

  bool alwaysJumps(const Stmt &branch) const {
    const Expr &test = *branch.expr;
    return isResumable && test.builtin && test.builtin->effect == Builtin::Effect::Memory &&
           !test.operands.empty() && test.operands[0]->is(Expr::AddressOf) &&
           branch.body.size() == 1 && branch.body[0]->is(Stmt::Goto) &&
           (alwaysPauses || passed.contains(branch.body[0]->label));
  }

  /// Each takes the node before the code, and gives the one after it.
  size_t add(const Block &block, size_t at) {
    for (const Stmt *stmt : block)
      at = add(*stmt, at);
    return at;
  }

  size_t add(const Stmt &stmt, size_t at) {
    if (stmt.isLoop())
      return addLoop(stmt, at);
    switch (stmt.kind) {
    case Stmt::If: {
      if (alwaysJumps(stmt))
        return add(stmt.body, at);
      size_t after = node();
      for (const Block *side : {&stmt.body, &stmt.orElse})
        link(add(*side, link(at, node())), after);
      return after;
    }
    case Stmt::Switch: {
      llvm::SaveAndRestore outerChoice(choice, at), outerBreak(ofBreak, link(at, node()));
      return link(add(stmt.body, node()), ofBreak);
    }
    case Stmt::Case:
      return link(at, link(choice, node()));
    case Stmt::Target:
      passed.insert(stmt.label);
      return link(at, nodeOf(stmt.label));
    case Stmt::Goto:
      return jump(at, nodeOf(stmt.label));
    case Stmt::Break:
    case Stmt::Continue:
      return jump(at, stmt.is(Stmt::Break) ? ofBreak : ofContinue);
    case Stmt::Return:
      return node();
    default:
      return add(stmt.body, at);
    }
  }

  size_t addLoop(const Stmt &loop, size_t at) {
    const size_t test = node(), top = link(test, node());
    llvm::SaveAndRestore outerBreak(ofBreak, link(test, node())), outerContinue(ofContinue, test);
    link(at, loop.is(Stmt::DoWhile) ? top : test);
    link(add(loop.body, top), test);
    return ofBreak;
  }

  const bool isResumable;
  /// All its work-items take the same way, and jump to its end at every barrier.
  bool alwaysPauses = false;
  std::vector<std::vector<size_t>> targets;
  llvm::DenseMap<const Label *, size_t> labels;
  llvm::DenseSet<const Label *> passed;
  size_t choice = 0, ofBreak = 0, ofContinue = 0;
};

} // namespace

bool entersLoopTwice(const Function &function) {
  bool hasLabels = false;
  forEachStmt(function.body,
              [&](const Stmt &stmt) { hasLabels |= stmt.is(Stmt::Target) || stmt.is(Stmt::Case); });
  return hasLabels && !FlowGraph(function).isReducible();
}

} // namespace cuport::image
