// Local variables, and what a name in an expression stands for.
#include "rewriters/lower/body.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/TypeLoc.h"

namespace cuport::lower {

using ir::Block;
using ir::Stmt;
using ir::Type;

namespace {

bool callsFunction(const clang::Stmt *stmt) {
  return stmt && (isa<clang::CallExpr, clang::CXXConstructExpr>(stmt) ||
                  llvm::any_of(stmt->children(), callsFunction));
}

/// Clang calls a range-for's variables `__range1`, `__begin1` and `__end1`.
std::string nameOf(const clang::VarDecl &variable) {
  if (isa<clang::DecompositionDecl>(variable))
    return "parts";
  if (!variable.getIdentifier())
    return "unnamed";
  llvm::StringRef name = variable.getName();
  if (!variable.isImplicit())
    return name.str();
  name = name.ltrim('_').rtrim("0123456789");
  return name == "begin" ? "at" : name.str();
}

bool isIndexVariable(const clang::VarDecl &variable) {
  return variable.isFileVarDecl() && !isUsers(variable) && variable.getIdentifier() &&
         llvm::is_contained({"threadIdx", "blockIdx", "blockDim", "gridDim"}, variable.getName());
}

} // namespace

void Body::declarations(const clang::DeclStmt &stmt, Block &out) {
  size_t first = out.size();
  for (const clang::Decl *declared : stmt.decls()) {
    const auto *variable = dyn_cast<clang::VarDecl>(declared);
    if (!variable)
      continue;
    size_t next = out.size();
    localVariable(*variable, out);
    if (next > first && next < out.size())
      out[next]->continuesDeclaration = true;
    if (const auto *whole = dyn_cast<clang::DecompositionDecl>(variable))
      for (const clang::BindingDecl *binding : whole->flat_bindings())
        if (const clang::VarDecl *holder = binding->getHoldingVar())
          localVariable(*holder, out);
  }
}

void Body::spellBounds(Type &type, const clang::DeclaratorDecl &declarator) {
  auto spell = [&](auto &self, Type array, clang::TypeLoc written) -> Type {
    auto brackets = written.getAsAdjusted<clang::ArrayTypeLoc>();
    if (!brackets || !array.is(Type::Array))
      return array;
    if (const clang::Expr *size = brackets.getSizeExpr(); size && !size->isValueDependent())
      array.bound = integerConstant(*size->IgnoreImpCasts());
    return array.withElement(self(self, *array.element, brackets.getElementLoc()));
  };
  if (const clang::TypeSourceInfo *written = declarator.getTypeSourceInfo())
    type = spell(spell, type, written->getTypeLoc().getUnqualifiedLoc());
}

void Body::localVariable(const clang::VarDecl &variable, Block &out) {
  moveTo(variable.getLocation());
  clang::QualType type = variable.getType();
  if (variable.hasAttr<clang::CUDASharedAttr>()) {
    ir::Variable *shared = context.moduleVariableOf(variable);
    spellBounds(shared->type, variable);
    explain(variable.hasExternalStorage() ? "extern __shared__" : "__shared__", "__local");
    return out.push_back(b.declare(shared));
  }
  if (!variable.hasLocalStorage())
    return;

  ir::Variable *lowered = b.variable(nameOf(variable), context.typeOf(type));
  lowered->isGenerated = !function.isUsers || variable.isImplicit() || !variable.getIdentifier();
  lowered->alignment = variable.getMaxAlignment() / 8;
  spellBounds(lowered->type, variable);
  if (lowered->type.isInteger() && variable.isUsableInConstantExpressions(ast))
    lowered->knownValue = ir::integerValue(context.constantOf(variable));
  const clang::Expr *init = variable.getInit();
  bool isAddress = type->isReferenceType() && !type->isFunctionReferenceType();
  ir::Expr *object = places[&variable] = isAddress ? b.deref(b.use(lowered)) : b.use(lowered);

  // A constant may have been computed by code that could not run on the device.
  const clang::APValue *known = variable.isConstexpr() && !isAddress && callsFunction(init)
                                    ? variable.evaluateValue()
                                    : nullptr;
  if (ir::Expr *constant = known ? context.constantOf(*known, type) : nullptr)
    return out.push_back(b.declare(lowered, constant));

  fullExpression(out, [&](Block &inner) {
    if (resultObject && variable.isNRVOVariable()) {
      object = places[&variable] = b.copy(resultObject);
      if (init)
        initialize(object, init, inner);
    } else if (!init) {
      inner.push_back(b.declare(lowered));
    } else if (!type->isReferenceType()) {
      define(lowered, *init, inner);
    } else if (ir::Expr *target = valueFor(type, init); variable.isImplicit() &&
                                                        target->is(ir::Expr::AddressOf) &&
                                                        target->operands[0]->is(ir::Expr::Use)) {
      places[&variable] = target->operands[0];
    } else {
      inner.push_back(b.declare(lowered, target));
    }
  });
  if (Stmt *destroy = destruction(b.copy(object), type))
    cleanups.push_back({destroy, &variable});
}

ir::Expr *Body::reference(const clang::DeclRefExpr &expr) {
  const clang::ValueDecl *named = expr.getDecl();
  if (ir::Expr *place = places.lookup(named)) {
    ir::Expr *copy = b.copy(place);
    copy->location = b.location;
    return copy;
  }
  if (const auto *enumerator = dyn_cast<clang::EnumConstantDecl>(named))
    return context.enumeratorOf(*enumerator);
  if (const auto *binding = dyn_cast<clang::BindingDecl>(named))
    return value(binding->getBinding());
  if (const auto *target = dyn_cast<clang::FunctionDecl>(named))
    return context.pointerTo(*target);
  if (const auto *variable = dyn_cast<clang::VarDecl>(named))
    return variableReference(*variable, expr.isNonOdrUse());
  if (const auto *object = dyn_cast<clang::TemplateParamObjectDecl>(named))
    if (ir::Expr *constant = context.constantOf(object->getValue(), object->getType()))
      return constant;
  return unsupported(expr, "this use of '" + named->getNameAsString() + "'",
                     "pass its value as an argument");
}

ir::Expr *Body::variableReference(const clang::VarDecl &variable, bool onlyReads) {
  Type type = context.typeOf(variable.getType().getNonReferenceType());
  if (isIndexVariable(variable)) {
    llvm::StringRef name = variable.getName();
    return b.node(ir::Expr::Aggregate, type.unqualified(),
                  {indexVariable(name, 0), indexVariable(name, 1), indexVariable(name, 2)});
  }
  if (std::optional<llvm::StringRef> wayOut = annotationOf(variable, "unsupported:"))
    return context.unsupported("'" + variable.getName() + "'", *wayOut, type);

  const auto *constant = variable.getAttr<clang::CUDAConstantAttr>();
  bool hostMayWrite = constant && !constant->isImplicit();
  if (onlyReads || (!hostMayWrite && !keepsAddress && !variable.getType()->isArrayType()))
    if (ir::Expr *known = context.constantOf(variable))
      return known;
  if (variable.hasLocalStorage()) {
    // A lambda may read a constant of the enclosing function without capturing it.
    const clang::APValue *known = variable.hasInit() ? variable.evaluateValue() : nullptr;
    ir::Expr *result = known ? context.constantOf(*known, variable.getType()) : nullptr;
    if (!result)
      return context.unsupported("this use of '" + variable.getName() + "'", "capture it", type);
    return variable.getType()->isReferenceType() ? b.deref(result) : result;
  }
  ir::Variable *lowered = context.moduleVariableOf(variable);
  if (lowered->type.is(Type::Array) && !lowered->type.bound && &variable.getASTContext() == &ast)
    spellBounds(lowered->type, variable);
  return variable.getType()->isReferenceType() ? b.deref(b.use(lowered)) : b.use(lowered);
}

} // namespace cuport::lower
