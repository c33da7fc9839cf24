// Function signatures: `this`, references and objects with copy constructors become pointers.
#include "rewriters/lower/context.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cuport::lower {

using ir::Type;

namespace {

bool mentionsThis(const clang::Stmt *stmt) {
  return stmt && (isa<clang::CXXThisExpr, clang::CXXDefaultInitExpr>(stmt) ||
                  llvm::any_of(stmt->children(), mentionsThis));
}

void readLaunchBounds(const clang::FunctionDecl &decl, device::Kernel &kernel) {
  const auto *bounds = decl.getMostRecentDecl()->getAttr<clang::CUDALaunchBoundsAttr>();
  if (!bounds)
    return;
  auto valueOf = [&](const clang::Expr *expr) {
    return expr ? expr->EvaluateKnownConstInt(decl.getASTContext()).getZExtValue() : 0;
  };
  kernel.maxThreads = valueOf(bounds->getMaxThreads());
  kernel.minBlocks = valueOf(bounds->getMinBlocks());
}

} // namespace

bool isPassedByAddress(clang::QualType type) {
  const clang::CXXRecordDecl *record = type->getAsCXXRecordDecl();
  return record && record->hasDefinition() && !record->getDefinition()->canPassInRegisters();
}

bool returnsObject(const clang::CXXConstructorDecl &declared) {
  const auto *constructor = cast_or_null<clang::CXXConstructorDecl>(declared.getDefinition());
  const clang::CXXRecordDecl &record = *declared.getParent();
  // A caller in another unit, which cannot see the definition, must come to the same answer.
  if (constructor && !constructor->isInlined() && constructor->isExternallyVisible())
    return false;
  if (!constructor || !constructor->hasTrivialBody() || !record.canPassInRegisters() ||
      record.isDynamicClass() || record.field_empty() ||
      constructor->getNumCtorInitializers() != llvm::range_size(record.fields()))
    return false;
  return llvm::all_of(constructor->inits(), [](const clang::CXXCtorInitializer *one) {
    const auto *nested = dyn_cast<clang::CXXConstructExpr>(one->getInit()->IgnoreImplicit());
    bool isCopied =
        nested ? nested->getConstructor()->isTrivial() || returnsObject(*nested->getConstructor())
               : one->getInit()->getType()->isScalarType() || one->getInit()->isGLValue();
    return one->isMemberInitializer() && isCopied && !mentionsThis(one->getInit());
  });
}

ir::Function *Context::declare(const llvm::Twine &name, const clang::FunctionProtoType &prototype,
                               std::optional<Type> self) {
  ir::Function *function = b.function(name, typeOf(prototype.getReturnType()).unqualified(), {});
  if (isPassedByAddress(prototype.getReturnType())) {
    function->parameters.push_back(b.variable("result", Type::pointerTo(function->result)));
    function->result = Type::Void;
  }
  if (self)
    function->parameters.push_back(b.variable("self", Type::pointerTo(*self)));
  for (clang::QualType type : prototype.param_types())
    function->parameters.push_back(b.variable(
        "argument", isPassedByAddress(type) ? Type::pointerTo(typeOf(type)) : typeOf(type)));
  return function;
}

ir::Function *Context::declare(const clang::FunctionDecl &decl) {
  std::optional<Type> self;
  const auto *method = dyn_cast<clang::CXXMethodDecl>(&decl);
  if (method && method->isImplicitObjectMemberFunction())
    self = typeOf(method->getFunctionObjectParameterType());
  ir::Function *function = declare("", *decl.getType()->castAs<clang::FunctionProtoType>(), self);
  if (const auto *constructor = dyn_cast<clang::CXXConstructorDecl>(&decl);
      constructor && returnsObject(*constructor)) {
    function->parameters.erase(function->parameters.begin());
    function->result = *self;
  }
  return function;
}

ir::Function *Context::functionOf(const clang::FunctionDecl &named, Subobject part) {
  if (part.isComplete())
    part = {};
  if (ir::Function *absent = part.whole ? nullptr : functionOfAbsentUnit(named))
    return absent;
  const auto *decl = dyn_cast_or_null<clang::FunctionDecl>(definedElsewhere(named));
  const auto *method = dyn_cast<clang::CXXMethodDecl>(&named);
  if (!decl && method && method->isLambdaStaticInvoker())
    decl = method;
  if (!decl && !named.hasBody(decl))
    return nullptr;
  if (part.whole)
    units[unitOf(*part.whole)].hasLoweredParts = true;
  ir::Function *&function = functions[{keyOf(*decl), part}];
  if (function)
    return function;
  llvm::SaveAndRestore unit(ast, &decl->getASTContext());
  llvm::SaveAndRestore location(b.location, locationOf(*decl));

  method = dyn_cast<clang::CXXMethodDecl>(decl);
  function = declare(*decl);
  nameFunction(*decl, *function);
  function->isUsers = isUsers(*decl);
  if (part.whole)
    function->name += "_in_" + nameOf(*part.whole);
  else if (method)
    part = Subobject::complete(*method->getParent());

  bool isKernel = decl->hasAttr<clang::CUDAGlobalAttr>();
  auto declared = llvm::MutableArrayRef(function->parameters).take_back(decl->param_size());
  for (auto [parameter, variable] : llvm::zip(decl->parameters(), declared)) {
    if (isKernel)
      checkSharedWithHost(parameter->getType());
    // A launch copies the bytes of each argument, whatever its class.
    if (isKernel || !isPassedByAddress(parameter->getType()))
      variable->type = typeOf(parameter->getType());
    variable->location = locationOf(*parameter);
    if (parameter->getIdentifier()) {
      variable->name = parameter->getName();
      variable->isGenerated = !function->isUsers;
    }
  }
  if (isKernel) {
    function->kernel.emplace();
    function->kernel->symbol = symbolOf(*decl);
    function->kernel->unit = unitOf(*decl);
    function->kernel->location = function->location;
    readLaunchBounds(*decl, *function->kernel);
  }
  if (decl->isVariadic())
    unsupported("a function with a variable number of arguments", "use a variadic template");
  queue.push_back({decl, function, part});
  return function;
}

} // namespace cuport::lower
