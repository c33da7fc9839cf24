// In C, a jump out of a block ends the life of its variables.
#include "rewriters/ir/builder.h"
#include "rewriters/passes/passes.h"

namespace cuport::passes {
namespace {

/// AMD's compiler runs out of registers with so many, and takes minutes with twice as many.
constexpr size_t manyPlaces = 32;

using namespace ir;

class Hoister {
public:
  Hoister(Module &module, const Block &body, llvm::ArrayRef<Label *> labels)
      : b(module), labels(labels.begin(), labels.end()), addressed(addressTakenIn(body)) {}

  Block hoisted;

  /// Returns whether one of the labels is in `stmt`.
  bool visit(Stmt &stmt) {
    bool isEntered = stmt.is(Stmt::Target) && labels.contains(stmt.label);
    isEntered |= visit(stmt.body);
    isEntered |= visit(stmt.orElse);
    llvm::DenseSet<Variable *> wanted;
    for (Stmt *first : stmt.init) {
      isEntered |= visit(*first);
      wanted.insert(first->variable);
    }
    if (isEntered)
      hoist(stmt.init, wanted);
    return isEntered;
  }

private:
  Builder b;
  llvm::DenseSet<Label *> labels;
  llvm::DenseSet<Variable *> addressed;

  bool visit(Block &block) {
    llvm::DenseMap<Variable *, size_t> lastUse;
    bool hasOtherLabel = false;
    for (size_t i = 0; i < block.size(); i++)
      forEachExpr(*block[i], [&](Expr *&expr) { lastUse[expr->variable] = i; });
    forEachStmt(block, [&](Stmt &stmt) {
      hasOtherLabel |= stmt.is(Stmt::Target) && !labels.contains(stmt.label);
    });

    llvm::DenseSet<Variable *> wanted;
    std::optional<size_t> nextEntry;
    for (size_t i = block.size(); i--;) {
      Variable *variable = block[i]->variable;
      if (visit(*block[i]))
        nextEntry = i;
      else if (variable && nextEntry &&
               (hasOtherLabel || addressed.contains(variable) || lastUse[variable] >= *nextEntry))
        wanted.insert(variable);
    }
    hoist(block, wanted);
    return nextEntry.has_value();
  }

  void hoist(Block &block, const llvm::DenseSet<Variable *> &wanted) {
    Block kept;
    for (Stmt *stmt : block) {
      Variable *variable = stmt->variable;
      if (!variable || !wanted.contains(variable) || variable->storage != Storage::Automatic) {
        kept.push_back(stmt);
        continue;
      }
      b.location = stmt->location;
      variable->type = variable->type.withoutConst();
      variable->type.isRestrict = false;
      hoisted.push_back(b.declare(variable));
      hoisted.back()->continuesDeclaration = true;
      size_t first = kept.size();
      if (stmt->expr)
        b.store(b.use(variable), stmt->expr, kept);
      b.takeOverComments(*stmt, kept, first);
    }
    block = std::move(kept);
  }
};

} // namespace

Block hoistVariables(Module &module, const Block &body, llvm::ArrayRef<Label *> labels) {
  Hoister hoister(module, body, labels);
  for (Stmt *stmt : body)
    hoister.visit(*stmt);
  for (Stmt *declaration : hoister.hoisted)
    declaration->variable->keptBy = labels.size() < manyPlaces ? "CUPORT_KEPT" : "CUPORT_SPILLED";
  return hoister.hoisted;
}

} // namespace cuport::passes
