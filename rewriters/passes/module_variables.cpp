// OpenCL C 1.2 has no variables outside functions, and only kernels may declare local memory. So
// a kernel declares or is given each one that it needs, and passes its address down.
#include "rewriters/ir/builder.h"
#include "rewriters/passes/passes.h"

namespace cuport::passes {
namespace {

using namespace ir;

/// Lets the driver use its widest loads on shared arrays, as nvcc does.
constexpr uint64_t sharedAlignment = 16;

using Needs = llvm::SetVector<Variable *>;

bool isPassed(const Variable *variable) {
  return variable && variable->storage != Storage::Automatic &&
         variable->storage != Storage::ReadOnly;
}

/// An array is passed as a pointer to its first element.
Type addressTypeOf(const Variable &variable) {
  Type pointee = variable.type.is(Type::Array) ? *variable.type.element : variable.type;
  return Type::pointerTo(pointee, variable.space());
}

class Threader {
public:
  Threader(Module &module, Function &function, const llvm::DenseMap<Function *, Needs> &allNeeds)
      : b(module), function(function), allNeeds(allNeeds) {}

  void run() {
    b.location = function.location;
    const Needs &needs = allNeeds.find(&function)->second;
    llvm::DenseMap<Variable *, Stmt *> declarations;
    llvm::DenseSet<Stmt *> outermost(function.body.begin(), function.body.end());
    rewriteStmts(function.body, [&](Stmt *stmt, Block &out) {
      if (isPassed(stmt->variable))
        declarations[stmt->variable] = stmt;
      bool stays = function.kernel && outermost.contains(stmt) && stmt->variable &&
                   stmt->variable->storage == Storage::Shared && needs.contains(stmt->variable);
      if (!isPassed(stmt->variable) || stays)
        out.push_back(stmt);
    });
    llvm::SmallVector<Variable *> dynamic;
    for (Variable *variable : needs) {
      bool isOwn = llvm::is_contained({Storage::Shared, Storage::Scratch, Storage::Carry},
                                      variable->storage);
      if (function.kernel && isOwn)
        declareLocal(variable, declarations.lookup(variable), outermost);
      else if (function.kernel && variable->storage == Storage::DynamicShared)
        dynamic.push_back(variable);
      else
        addParameter(variable);
    }
    if (!dynamic.empty())
      addDynamicShared(dynamic);
    forEachExpr(function.body, [&](Expr *&expr) { rewrite(expr); });
    function.body.insert(function.body.begin(), opening.begin(), opening.end());
  }

private:
  Builder b;
  Function &function;
  const llvm::DenseMap<Function *, Needs> &allNeeds;
  /// For each module variable, the local memory that it is, or the pointer to it.
  llvm::DenseMap<Variable *, Variable *> standIns;
  llvm::DenseSet<Expr *> wholeArrays;
  Block opening;

  void declareLocal(Variable *variable, Stmt *declaration,
                    const llvm::DenseSet<Stmt *> &outermost) {
    Variable *own = standIns[variable] = b.module.make(*variable);
    // Each has an alignment, since that is where PoCL's driver file marks it as shared.
    if (variable->storage != Storage::Carry)
      own->alignment = std::max(own->alignment, own->type.alignment());
    if (variable->storage == Storage::Scratch || own->type.size() >= sharedAlignment)
      own->alignment = std::max(own->alignment, sharedAlignment);
    if (!outermost.contains(declaration)) {
      Comments comments = declaration ? declaration->comments : variable->comments;
      llvm::erase(comments.before, "");
      declaration = opening.emplace_back(b.declare(own));
      declaration->comments = std::move(comments);
      if (variable->storage == Storage::Carry)
        declaration->expr = b.zero(own->type);
    }
    declaration->variable = own;
  }

  Variable *addParameter(Variable *variable) {
    Variable *parameter = standIns[variable] = b.variable(variable->name, addressTypeOf(*variable));
    parameter->isGenerated = false;
    parameter->location = variable->location;
    parameter->type.isRestrict = variable->storage == Storage::DeviceConstant;
    if (function.kernel && variable->space() == Space::Global)
      parameter->carries = variable;
    if (function.kernel && (variable->storage == Storage::Device || parameter->type.isRestrict)) {
      b.location = variable->location;
      b.explain(parameter->type.isRestrict ? "__constant__" : "__device__", "__global",
                "OpenCL C 1.2 has no variables outside functions, so '" + variable->name +
                    "' is a buffer that the shim passes to each kernel that uses it");
    }
    return function.parameters.emplace_back(parameter);
  }

  /// All `extern __shared__` arrays start at the same address.
  void addDynamicShared(llvm::ArrayRef<Variable *> arrays) {
    bool escapes = arrays.size() > 1 || arrays[0]->alignment ||
                   addressTakenIn(function.body).contains(arrays[0]);
    for (Function *callee : calleesOf(function))
      escapes |= allNeeds.find(callee)->second.contains(arrays[0]);
    if (!escapes) {
      addParameter(arrays[0]);
      return;
    }
    // OpenCL aligns it only for the parameter's own type, and it may be cast to a wider one.
    Record *widest = b.module.make<Record>();
    widest->name = "uint4";
    widest->size = widest->alignment = sharedAlignment;
    widest->isVector = true;
    Variable *all = b.variable("dynamic_shared", Type::pointerTo(Type::of(widest), Space::Local));
    function.parameters.push_back(all);
    for (Variable *array : arrays) {
      Variable *view = standIns[array] = b.variable(array->name, addressTypeOf(*array));
      view->isGenerated = false;
      opening.push_back(b.declare(view, b.cast(b.use(all), view->type)));
    }
  }

  Expr *addressOf(Variable *variable) {
    Expr *own = b.use(standIns[variable]);
    if (own->variable->storage == Storage::Automatic)
      return own;
    Expr *address = own->type.is(Type::Array) ? b.decay(own) : b.addressOf(own);
    address->type.space = variable->space();
    return address;
  }

  void rewrite(Expr *&expr) {
    b.location = expr->location;
    if (expr->callee)
      for (Variable *variable : allNeeds.find(expr->callee)->second)
        expr->operands.push_back(addressOf(variable));
    Expr *first = expr->operands.empty() ? nullptr : expr->operands[0];
    if (wholeArrays.contains(first) && expr->is(Expr::Index))
      expr->operands[0] = first->operands[0]->operands[0];
    else if (wholeArrays.contains(first) && expr->is(Expr::Decay))
      expr = first->operands[0]->operands[0];
    else if (expr->is(Expr::AddressOf) && first->is(Expr::Deref))
      expr = first->operands[0];

    Variable *standIn = expr->is(Expr::Use) ? standIns.lookup(expr->variable) : nullptr;
    if (!standIn)
      return;
    if (standIn->storage != Storage::Automatic) {
      expr->variable = standIn;
    } else if (expr->type.is(Type::Array)) {
      expr = b.deref(
          b.node(Expr::Cast, Type::pointerTo(expr->type, standIn->type.space), b.use(standIn)));
      wholeArrays.insert(expr);
    } else {
      expr = b.deref(b.use(standIn));
    }
  }
};

} // namespace

void passModuleVariables(Module &module) {
  llvm::DenseMap<Function *, Needs> allNeeds;
  for (Function *function : module.functions) {
    Needs needs;
    forEachExpr(function->body, [&](Expr *&expr) {
      if (isPassed(expr->variable))
        needs.insert(expr->variable);
      if (expr->callee)
        needs.insert_range(allNeeds[expr->callee]);
    });
    allNeeds[function] = std::move(needs);
    Threader(module, *function, allNeeds).run();
  }
}

} // namespace cuport::passes
