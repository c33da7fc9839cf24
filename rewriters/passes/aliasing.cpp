// nvcc lets a program read memory as another type than it was written; OpenCL compilers assume
// that it does not. Where a kernel may do so, the type that it casts to is marked `may_alias`.
// Pointers of different types may also reach a kernel pointing into one buffer, with no cast to
// see. NVIDIA's compiler allows for that; for the others, macros mark every type that could meet.
#include "rewriters/ir/builder.h"
#include "rewriters/opencl/helpers.h"
#include "rewriters/passes/passes.h"

#include "llvm/Support/FormatVariadic.h"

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
  std::set<View> accessed, written, handedOn, cast;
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

Space spaceOf(const Expr &root) {
  return root.variable ? root.variable->space() : root.operands[0]->type.space;
}

void collect(Expr *expr, bool isAddress, Views &views) {
  if (!expr)
    return;
  Expr *root = isPlace(expr) ? rootOf(expr) : nullptr;
  if (root && !isAddress) {
    Space space = spaceOf(*root);
    addWithFields(expr->type, space, views.accessed);
    for (Expr *part = expr; part != root;) {
      part = part->operands[0];
      if (std::optional<View> view = viewOf(part->type, space))
        views.accessed.insert(*view);
    }
  }
  if (Expr *target = expr->writes() ? rootOf(expr->operands[0]) : nullptr)
    addWithFields(expr->operands[0]->type, spaceOf(*target), views.written);
  // A built-in such as `__ldg` or `atomicAdd` may do either.
  if (expr->builtin && expr->builtin->effect == Builtin::Effect::Memory)
    for (const Expr *operand : expr->operands)
      if (std::optional<View> view = viewThrough(operand->type))
        views.handedOn.insert(*view);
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
        views.written.insert(inner.written.begin(), inner.written.end());
        views.handedOn.insert(inner.handedOn.begin(), inner.handedOn.end());
        views.cast.insert(inner.cast.begin(), inner.cast.end());
        views.casts.insert(inner.casts.begin(), inner.casts.end());
      }
      if (function->kernel) {
        markCasts(views);
        noteSharedBuffers(views);
      } else {
        summaries[function] = std::move(views);
      }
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

  /// The words of OpenCL C for the types that may meet in one buffer.
  std::set<std::string> meeting;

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

  void noteSharedBuffers(const Views &views) {
    auto isGlobal = [](const View &view) { return view.space == Space::Global; };
    if (llvm::none_of(views.written, isGlobal) && llvm::none_of(views.handedOn, isGlobal))
      return;
    std::set<Type::Kind> scalars;
    std::set<Record *> records;
    for (const View &view : llvm::concat<const View>(views.accessed, views.handedOn)) {
      if (!isGlobal(view) || (view.record && view.record == b.module.state->type.record))
        continue;
      if (view.record)
        records.insert(view.record);
      else
        scalars.insert(view.kind);
    }
    if (records.size() > 1)
      meeting.insert("struct");
    // One type can stay as it is. A pointer has no word to mark, so it is that one.
    if (!scalars.erase(Type::Pointer) && !scalars.empty())
      scalars.erase(scalars.begin());
    for (Type type : scalars) {
      meeting.insert(type.word());
      if (type.isInteger())
        meeting.insert("u" + type.word());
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

void allowTypePunning(Module &module, opencl::Helpers &helpers) {
  Marker marker(module);
  marker.run();
  if (marker.meeting.empty())
    return;
  std::string names, lines;
  for (const std::string &word : marker.meeting) {
    names += " " + word;
    lines += word == "struct"
                 ? "#define struct struct __attribute__((may_alias))\n"
                 : llvm::formatv("typedef {0} __attribute__((may_alias)) cuport_any_{0};\n"
                                 "#define {0} cuport_any_{0}\n",
                                 word)
                       .str();
  }
  helpers.add("//@" + names + "\n// In CUDA, pointers of different types may share a buffer.\n" +
              "#ifndef CUPORT_PTX\n" + lines + "#endif");
}

} // namespace cuport::passes
