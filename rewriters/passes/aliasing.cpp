// nvcc lets a program read memory as another type than it was written; OpenCL compilers assume
// that it does not. Where a kernel may do so, the type that it casts to is marked `may_alias`.
#include "rewriters/ir/builder.h"
#include "rewriters/passes/passes.h"

#include <map>
#include <set>

namespace cuport::passes {
namespace {

using namespace ir;

/// A type in an address space, as the aliasing rules see it.
struct View {
  Space space;
  Type::Kind kind;
  Record *record;

  auto operator<=>(const View &) const = default;
};

/// Nothing for bytes and vectors, which may alias anything already.
std::optional<View> viewOf(const Type &object, Space space) {
  const Type &type = object.innermost();
  if (type.isVector() || (type.size() == 1 && !type.record))
    return std::nullopt;
  return View{space, type.isInteger() ? Type::integer(type.size(), true).kind : type.kind,
              type.record};
}

std::optional<View> viewThrough(const Type &pointer) {
  return pointer.is(Type::Pointer) ? viewOf(*pointer.element, pointer.space) : std::nullopt;
}

bool reinterprets(const Expr &expr) {
  return expr.is(Expr::Cast) && !expr.keepsLayout &&
         viewThrough(expr.type) != viewThrough(expr.operands[0]->type);
}

/// What a function, and all that it calls, does with memory.
struct Views {
  std::set<View> accessed, cast;
  std::set<Expr *> casts;
};

/// An access to an object is one to each of its fields too.
void addWithFields(const Type &object, Space space, std::set<View> &views) {
  std::optional<View> view = viewOf(object, space);
  if (!view)
    return;
  views.insert(*view);
  if (view->record)
    for (const Field &field : view->record->fields)
      addWithFields(field.type, space, views);
}

void collect(Expr *expr, bool isAddress, Views &views) {
  if (!expr)
    return;
  Expr *root = isPlace(expr) ? rootOf(expr) : nullptr;
  if (root && !isAddress) {
    Space space = root->variable ? root->variable->space() : root->operands[0]->type.space;
    addWithFields(expr->type, space, views.accessed);
    for (Expr *part = expr; part != root;) {
      part = part->operands[0];
      if (std::optional<View> view = viewOf(part->type, space))
        views.accessed.insert(*view);
    }
  }
  if (reinterprets(*expr) || expr->is(Builtin::Role::Tag))
    for (const Type *type : {&expr->type, &expr->operands[0]->type})
      if (std::optional<View> view = viewThrough(*type))
        views.cast.insert(*view);
  if (reinterprets(*expr) && viewThrough(expr->type))
    views.casts.insert(expr);
  for (Expr *operand : expr->operands) {
    bool locates = expr->is(Expr::AddressOf) || expr->is(Expr::Decay) ||
                   (root && root != expr && operand == expr->operands[0]);
    collect(operand, locates, views);
  }
}

class Marker {
public:
  explicit Marker(Module &module) : b(module) {}

  void run() {
    llvm::DenseMap<Function *, Views> summaries;
    for (Function *function : b.module.functions) {
      Views views;
      forEachStmt(function->body, [&](Stmt &stmt) {
        collect(stmt.expr, false, views);
        collect(stmt.step, false, views);
      });
      forEachExpr(function->body, [&](Expr *&expr) { noteImmediateUses(*expr); });
      for (Function *callee : calleesOf(*function)) {
        const Views &inner = summaries[callee];
        views.accessed.insert(inner.accessed.begin(), inner.accessed.end());
        views.cast.insert(inner.cast.begin(), inner.cast.end());
        views.casts.insert(inner.casts.begin(), inner.casts.end());
      }
      if (function->kernel)
        markCasts(views);
      else
        summaries[function] = std::move(views);
    }
    if (everywhere.empty())
      return;
    for (Variable &variable : b.module.all<Variable>())
      variable.type = marked(variable.type);
    for (Function *function : b.module.functions) {
      function->result = marked(function->result);
      forEachExpr(function->body, [&](Expr *&expr) { expr->type = marked(expr->type); });
    }
    for (Record &record : b.module.all<Record>())
      for (Field &field : record.fields)
        field.type = marked(field.type);
  }

private:
  Builder b;
  /// Casts whose result goes no further than one access, or one built-in.
  llvm::DenseSet<Expr *> dereferenced, givenToBuiltin;
  /// A pointer of these may have come from a cast, wherever it is.
  std::set<View> everywhere;
  std::map<Type::Kind, Alias *> aliases;

  void noteImmediateUses(const Expr &expr) {
    if (expr.is(Expr::Deref) || expr.is(Expr::Index))
      dereferenced.insert(expr.operands[0]);
    else if (expr.is(Expr::AddressOf) || expr.is(Expr::Decay))
      for (Expr *pointer : rootOf(expr.operands[0])->operands)
        dereferenced.erase(pointer);
    else if (expr.builtin && !expr.is(Builtin::Role::Access) &&
             !expr.is(Builtin::Role::VolatileAccess))
      givenToBuiltin.insert_range(expr.operands);
  }

  void markCasts(const Views &views) {
    for (Expr *cast : views.casts) {
      View target = *viewThrough(cast->type);
      bool meetsAnother = llvm::any_of(views.cast, [&](const View &other) {
        return other.space == target.space && other != target && views.accessed.contains(other);
      });
      if (!meetsAnother || givenToBuiltin.contains(cast))
        continue;
      if (target.record)
        target.record->mayAlias = true;
      else if (dereferenced.contains(cast))
        cast->type = cast->type.withElement(aliasing(*cast->type.element));
      else
        everywhere.insert(target);
    }
  }

  Type aliasing(Type type) {
    if (type.is(Type::Array))
      return type.withElement(aliasing(*type.element));
    if (!type.isArithmetic())
      return type;
    Alias *&alias = aliases[type.kind];
    if (!alias) {
      alias = b.module.make<Alias>();
      alias->name = "aliasing_" + type.word();
      alias->type = type.kind;
      alias->mayAlias = true;
    }
    type.alias = alias;
    return type;
  }

  Type marked(const Type &type) {
    if (!type.element)
      return type;
    std::optional<View> view = viewThrough(type);
    return type.withElement(view && everywhere.contains(*view) ? aliasing(*type.element)
                                                               : marked(*type.element));
  }
};

} // namespace

void allowTypePunning(Module &module) { Marker(module).run(); }

} // namespace cuport::passes
