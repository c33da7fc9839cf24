// Finds the roots of the module, and lowers until nothing new is reached.
#include "rewriters/lower/lower.h"

#include "rewriters/lower/body.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"

namespace cuport::lower {
namespace {

template <class Attribute> bool hasWritten(const clang::Decl &decl) {
  const auto *attribute = decl.getAttr<Attribute>();
  return attribute && !attribute->isImplicit();
}

bool isDeviceVariable(const clang::VarDecl &variable) {
  const clang::Type *type = variable.getType().getTypePtr();
  const clang::CXXRecordDecl *record = type->getAsCXXRecordDecl();
  return variable.isFileVarDecl() && !variable.hasAttr<clang::CUDASharedAttr>() &&
         (hasWritten<clang::CUDADeviceAttr>(variable) ||
          hasWritten<clang::CUDAConstantAttr>(variable) || type->isCUDADeviceBuiltinTextureType() ||
          type->isCUDADeviceBuiltinSurfaceType() || (record && annotationOf(*record, "variable")));
}

} // namespace

void lower(const UnitSource &units, ir::Module &module, Diagnostics &diagnostics,
           bool isForPeople) {
  Context(units, module, diagnostics, isForPeople).run();
}

void Context::run() {
  bool isParsed = true;
  for (unsigned number = 0; number < units.size(); number++) {
    makeRoom();
    isParsed &= load(number);
    if (number == 0 && isParsed)
      b.module.heading = comments(*units[0].ast).heading();
  }
  if (!isParsed)
    return;
  lowerLoadedUnits();
  // Goes round the units until none has work left.
  for (unsigned number = 0, idle = 0; idle < units.size(); number = (number + 1) % units.size()) {
    idle++;
    if (units[number].areRootsLowered && units[number].wanted.empty())
      continue;
    idle = 0;
    makeRoom();
    if (!load(number))
      return;
    lowerLoadedUnits();
  }
  replaceStandIns();
}

void Context::lowerRoot(const clang::NamedDecl &root) {
  ast = &root.getASTContext();
  b.location = isUsers(root) ? locationOf(root) : Location();
  if (const auto *function = dyn_cast<clang::FunctionDecl>(&root))
    functionOf(*function);
  else
    moduleVariableOf(cast<clang::VarDecl>(root));
}

void Context::lowerLoadedUnits() {
  for (Unit &unit : units) {
    if (!unit.ast)
      continue;
    if (!std::exchange(unit.areRootsLowered, true))
      for (const clang::NamedDecl *root : unit.roots)
        lowerRoot(*root);
    for (const std::string &symbol : std::exchange(unit.wanted, {}))
      lowerRoot(*unit.definitions.at(symbol));
  }
  while (!queue.empty()) {
    auto [decl, function, object] = queue.front();
    queue.pop_front();
    ast = &decl->getASTContext();
    b.location = function->location;
    Body(*this, *decl, *function, object).lower();
    if (queue.empty())
      extendDispatchers();
  }
}

void Context::collectRoots(const clang::Decl &decl, Unit &unit) {
  auto collectInstances = [&](const auto &pattern) {
    if (pattern.isCanonicalDecl())
      for (const clang::Decl *instance : pattern.specializations())
        collectRoots(*instance, unit);
  };
  auto offerToOtherUnits = [&](const clang::NamedDecl &definition) {
    if (units.size() > 1 && definition.isExternallyVisible() && isUsers(definition))
      unit.definitions.try_emplace(symbolOf(definition), &definition);
  };
  if (const auto *pattern = dyn_cast<clang::FunctionTemplateDecl>(&decl)) {
    collectInstances(*pattern);
  } else if (const auto *pattern = dyn_cast<clang::ClassTemplateDecl>(&decl)) {
    if (isUsers(decl))
      collectInstances(*pattern);
  } else if (const auto *pattern = dyn_cast<clang::VarTemplateDecl>(&decl)) {
    collectInstances(*pattern);
  } else if (const auto *friendship = dyn_cast<clang::FriendDecl>(&decl)) {
    if (const clang::Decl *friendDecl = friendship->getFriendDecl())
      collectRoots(*friendDecl, unit);
  } else if (decl.isTemplated() || decl.isInvalidDecl()) {
    return;
  } else if (const auto *function = dyn_cast<clang::FunctionDecl>(&decl)) {
    const clang::FunctionDecl *definition = nullptr;
    if (!function->hasBody(definition))
      return;
    if (definition->hasAttr<clang::CUDAGlobalAttr>())
      unit.roots.push_back(definition);
    else if (definition->hasAttr<clang::CUDADeviceAttr>())
      offerToOtherUnits(*definition);
  } else if (const auto *variable = dyn_cast<clang::VarDecl>(&decl)) {
    if (isDeviceVariable(*variable) && variable->isThisDeclarationADefinition() && isUsers(decl)) {
      offerToOtherUnits(*variable);
      unit.roots.push_back(variable);
    }
  } else if (const auto *scope = dyn_cast<clang::DeclContext>(&decl)) {
    for (const clang::Decl *member : scope->decls())
      collectRoots(*member, unit);
  }
}

CommentFinder &Context::comments(const clang::ASTContext &unit) {
  return commentFinders.try_emplace(&unit, unit).first->second;
}

ir::Comments Context::commentsOf(const clang::Decl &decl) {
  return comments(decl.getASTContext()).around(decl.getSourceRange());
}

Location Context::locationOf(const clang::Decl &decl) const {
  if (!isUsers(decl))
    return b.location;
  return lower::locationOf(decl.getLocation(), decl.getASTContext().getSourceManager());
}

ir::Expr *Context::unsupported(const llvm::Twine &construct, const llvm::Twine &wayOut,
                               const ir::Type &type) {
  diagnostics.unsupported(b.location, construct, wayOut);
  return b.deref(b.zero(ir::Type::pointerTo(type)));
}

} // namespace cuport::lower
