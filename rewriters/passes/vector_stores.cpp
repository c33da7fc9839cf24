// OpenCL compilers store to one component of a vector by loading and storing all of them, which
// undoes what another work-item stores to the others. The same bytes as a struct have no such race.
#include "rewriters/ir/builder.h"
#include "rewriters/passes/passes.h"

namespace cuport::passes {
namespace {

using namespace ir;

Space spaceOf(Expr *place) {
  Expr *root = rootOf(place);
  return root->variable ? root->variable->space() : root->operands[0]->type.space;
}

/// The vector that others can see, of which `expr` is a component; else null.
Expr *sharedVectorOf(const Expr &expr) {
  Expr *whole = expr.is(Expr::Member) ? expr.operands[0] : nullptr;
  return whole && whole->type.isVector() && isPlace(whole) && spaceOf(whole) != Space::Private
             ? whole
             : nullptr;
}

Expr *vectorWrittenBy(const Expr &expr) {
  return expr.writes() ? sharedVectorOf(*expr.operands[0]) : nullptr;
}

bool isSameBuiltin(const Builtin &a, const Builtin &b) {
  return &a == &b || (a.isIndex() && a.role == b.role && a.dimension == b.dimension);
}

bool isSame(const Expr *a, const Expr *b) {
  return a->kind == b->kind && a->op == b->op && a->bits == b->bits && a->constant == b->constant &&
         a->variable == b->variable && a->field == b->field && isSameType(a->type, b->type) &&
         (!a->builtin || isSameBuiltin(*a->builtin, *b->builtin)) &&
         llvm::equal(a->operands, b->operands, isSame);
}

class Narrower {
public:
  explicit Narrower(Module &module) : b(module) {}

  void run(Function &function) {
    findWholeStores(function.body);
    forEachStmt(function.body, [&](Stmt &stmt) {
      findWholeStores(stmt.body);
      findWholeStores(stmt.orElse);
    });
    forEachExpr(function.body, [&](Expr *&expr) {
      if (vectorWrittenBy(*expr) && !partsOfWhole.contains(expr))
        expr->operands[0] = throughStruct(*expr->operands[0]);
    });
    // No compiler may narrow a volatile load by itself.
    forEachExpr(function.body, [&](Expr *&expr) {
      if (Expr *vector = sharedVectorOf(*expr); vector && vector->type.isVolatile)
        expr = throughStruct(*expr);
    });
  }

private:
  Builder b;
  llvm::DenseSet<Expr *> partsOfWhole;
  llvm::DenseMap<Record *, Record *> structs;

  /// Statements in a row that write every component leave none for another work-item.
  void findWholeStores(llvm::ArrayRef<Stmt *> block) {
    auto vectorOf = [](const Stmt *stmt) {
      return stmt->is(Stmt::Evaluate) ? vectorWrittenBy(*stmt->expr) : nullptr;
    };
    while (!block.empty()) {
      Expr *vector = vectorOf(block.front());
      auto row = block.take_while([&](const Stmt *stmt) {
        return vectorOf(stmt) && isSame(vectorOf(stmt), vector) && !hasSideEffects(vector);
      });
      llvm::SmallDenseSet<Field *> written;
      for (Stmt *stmt : row)
        written.insert(stmt->expr->operands[0]->field);
      for (Stmt *stmt : row)
        if (written.size() == vector->type.record->fields.size())
          partsOfWhole.insert(stmt->expr);
      block = block.drop_front(std::max<size_t>(row.size(), 1));
    }
  }

  Expr *throughStruct(const Expr &component) {
    b.location = component.location;
    Expr *vector = component.operands[0];
    Record *&parts = structs[vector->type.record];
    if (!parts) {
      parts = b.module.make(*vector->type.record);
      parts->comments.before = {"// A store to one component of a " + parts->name +
                                " may rewrite the others. One to a field does not."};
      parts->name += "_fields";
      parts->isVector = false;
      parts->mayAlias = true;
    }
    Type view = Type::pointerTo(Type::of(parts).qualifiedLike(vector->type), spaceOf(vector));
    Expr *object = nullptr;
    if (vector->is(Expr::Index) && vector->operands[0]->type.is(Type::Pointer)) {
      object = b.index(b.cast(vector->operands[0], view), vector->operands[1]);
    } else {
      Expr *address = b.addressOf(vector);
      address->type.space = view.space;
      object = b.deref(b.cast(address, view));
    }
    return b.member(object, &parts->fields[component.field->offset / component.type.size()]);
  }
};

} // namespace

void narrowVectorStores(Module &module) {
  Narrower narrower(module);
  for (Function *function : module.functions)
    narrower.run(*function);
}

} // namespace cuport::passes
