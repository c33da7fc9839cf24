// Follows names from the kernels down, through libraries too, since they call the user's functors.
#include "rewriters/host/reach.h"

#include "rewriters/host/steps.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/StmtCXX.h"

namespace cuport::host {
namespace {

using namespace clang;
using Region = Reach::Region;

bool isConstant(const VarDecl &variable) {
  const VarDecl *initialized = nullptr;
  const Expr *initializer = variable.getAnyInitializer(initialized);
  return initializer && !isa<ParmVarDecl>(variable) && !initializer->isValueDependent() &&
         variable.getType().isConstant(variable.getASTContext()) && initialized->evaluateValue();
}

class Walk : public ConstDynamicRecursiveASTVisitor {
public:
  Walk(const Survey &survey, const frontend::Unit &unit, Reach &reach)
      : survey(survey), unit(unit), context(unit.context()), reach(reach) {
    ShouldVisitImplicitCode = ShouldVisitTemplateInstantiations = true;
  }

  void run(bool isLinked) {
    work.insert_range(survey.kernels);
    if (isLinked)
      for (const FunctionDecl *function : survey.functions)
        if (function->hasAttr<CUDADeviceAttr>() && !function->isTemplated() &&
            !function->isInlined())
          add(function);
    for (const CUDAKernelCallExpr *launch : survey.launches) {
      const auto *name = dyn_cast<DeclRefExpr>(launch->getCallee()->IgnoreImpCasts());
      if (!name || !name->hasExplicitTemplateArgs())
        continue;
      addRegion({name->getLAngleLoc(), name->getRAngleLoc()}, Region::Evaluated);
      for (const TemplateArgumentLoc &argument : name->template_arguments())
        TraverseTemplateArgumentLoc(argument);
    }
    for (size_t next = 0; next < work.size(); next++)
      examine(*work[next]);
  }

  bool VisitDeclRefExpr(const DeclRefExpr *use) override {
    return note(use->getDecl(), use->getLocation());
  }
  bool VisitMemberExpr(const MemberExpr *use) override {
    return note(use->getMemberDecl(), use->getMemberLoc());
  }
  bool VisitCXXConstructExpr(const CXXConstructExpr *use) override {
    if (!use->getConstructor()->isTrivial())
      count(use->getType());
    return add(use->getConstructor());
  }
  bool VisitCXXNewExpr(const CXXNewExpr *use) override { return add(use->getOperatorNew()); }
  bool VisitExpr(const Expr *expr) override { return add(expr->getType()); }
  bool VisitTypeLoc(TypeLoc type) override { return add(type.getType()); }

  bool VisitConstantArrayTypeLoc(ConstantArrayTypeLoc array) override {
    reach.bounds.emplace_back(array.getBracketsRange(),
                              cast<ConstantArrayType>(array.getTypePtr())->getZExtSize());
    return true;
  }
  bool VisitCXXForRangeStmt(const CXXForRangeStmt *loop) override {
    return !loop->getRangeInit() || count(loop->getRangeInit()->getType());
  }
  bool VisitArrayInitLoopExpr(const ArrayInitLoopExpr *copy) override {
    return count(copy->getType());
  }
  bool VisitInitListExpr(const InitListExpr *list) override {
    const Expr *rest = list->getArrayFiller();
    return !rest || isa<ImplicitValueInitExpr>(rest) || count(list->getType());
  }
  bool VisitUnaryExprOrTypeTraitExpr(const UnaryExprOrTypeTraitExpr *size) override {
    return measure(size->getTypeOfArgument(), size->getExprLoc()) &&
           count(size->getTypeOfArgument());
  }
  bool VisitOffsetOfExpr(const OffsetOfExpr *offset) override {
    return measure(offset->getTypeSourceInfo()->getType(), offset->getExprLoc());
  }

private:
  bool isUsers(SourceLocation location) const {
    return location.isValid() && unit.fileAt(location) && !unit.isInLibrary(location);
  }

  void addRegion(SourceRange range, Region::Kind kind = Region::Code) {
    if (isUsers(range.getBegin()))
      reach.regions.push_back({range, kind});
  }

  bool add(const Decl *decl) {
    if (decl)
      work.insert(decl);
    return true;
  }

  bool add(QualType type) {
    if (type.isNull() || !types.insert(type.getTypePtr()).second)
      return true;
    if (const auto *named = type->getAs<TypedefType>())
      add(named->getDecl());
    if (const TagDecl *tag = type->getAsTagDecl())
      return add(tag->getDefinition());
    return add(type->isArrayType() ? context.getAsArrayType(type)->getElementType()
                                   : type->getPointeeType());
  }

  bool count(QualType type) {
    for (const ConstantArrayType *array =
             context.getAsConstantArrayType(type.getNonReferenceType());
         array; array = context.getAsConstantArrayType(array->getElementType()))
      reach.countedLengths.insert(array->getZExtSize());
    return true;
  }

  bool measure(QualType type, SourceLocation location) {
    if (const RecordDecl *record =
            context.getBaseElementType(type.getNonReferenceType())->getAsRecordDecl())
      reach.uses.push_back({record, location, true});
    return true;
  }

  bool note(const ValueDecl *used, SourceLocation location) {
    const auto *variable = dyn_cast<VarDecl>(used);
    if (isa<EnumConstantDecl>(used)) {
      add(cast<Decl>(used->getDeclContext()));
    } else if (variable && isConstant(*variable)) {
      variable->getAnyInitializer(variable);
      add(used = variable);
    } else {
      return isa<FieldDecl>(used) || (variable && !variable->isFileVarDecl()) || add(used);
    }
    reach.uses.push_back({used, location, false});
    return true;
  }

  void examine(const FunctionDecl &declared) {
    const FunctionDecl *function = declared.getDefinition();
    if (!function)
      return;
    const FunctionDecl *pattern = function->getTemplateInstantiationPattern();
    const Decl *written = withTemplate(pattern ? pattern : function);
    if (!function->isImplicit())
      addRegion(written->getSourceRange(), function->isConstexpr() &&
                                                   !function->getParent()->isFunctionOrMethod() &&
                                                   !isLambdaCall(*function)
                                               ? Region::Evaluated
                                               : Region::Code);
    if (isUsers(function->getLocation()) && !function->isImplicit() && !function->isDefaulted() &&
        !isKernel(*function) && (!isDeviceOnly(*function) || needsBody(*function)))
      reach.twins.insert(pattern ? pattern : function);
    for (const auto *bounds : function->specific_attrs<CUDALaunchBoundsAttr>())
      addRegion(bounds->getRange(), Region::Hosts);
    // A template takes an array's length as a number.
    if (function->isTemplateInstantiation())
      for (const ParmVarDecl *parameter : function->parameters())
        count(parameter->getType());
    if (const TemplateParameterList *list =
            isa<TemplateDecl>(written) ? cast<TemplateDecl>(written)->getTemplateParameters()
                                       : nullptr)
      for (const NamedDecl *parameter : *list)
        TraverseDecl(parameter);
    TraverseDecl(function);
  }

  static bool isLambdaCall(const FunctionDecl &function) {
    const auto *method = dyn_cast<CXXMethodDecl>(&function);
    return method && method->getParent()->isLambda();
  }

  void examine(const RecordDecl &record) {
    for (const FieldDecl *field : record.fields()) {
      if (!field->isImplicit())
        addRegion(field->getSourceRange());
      add(field->getType());
      TraverseDecl(field);
    }
    const auto *type = dyn_cast<CXXRecordDecl>(&record);
    if (!type || type->isLambda())
      return;
    addRegion({record.getBeginLoc(), record.getBraceRange().getBegin()}, Region::Evaluated);
    for (const CXXBaseSpecifier &base : type->bases())
      TraverseTypeLoc(base.getTypeSourceInfo()->getTypeLoc());
    for (const CXXMethodDecl *method : type->methods())
      if (method->hasAttr<CUDADeviceAttr>() &&
          (method->isVirtual() || isa<CXXDestructorDecl>(method)))
        add(method);
  }

  /// The shim takes a device variable's size and first value from the host's.
  void examineDeviceVariable(const VarDecl &variable) {
    if (isUsers(variable.getLocation()) && variable.isThisDeclarationADefinition())
      reach.deviceVariables.push_back(&variable);
    if (const Expr *initializer = variable.getInit())
      addRegion(initializer->getSourceRange(), Region::Hosts);
    if (auto array =
            variable.getTypeSourceInfo()->getTypeLoc().getUnqualifiedLoc().getAs<ArrayTypeLoc>())
      addRegion(array.getBracketsRange(), Region::Hosts);
  }

  void examine(const Decl &decl) {
    if (const auto *function = dyn_cast<FunctionDecl>(&decl))
      return examine(*function);
    if (!isa<VarDecl, TagDecl, TypedefNameDecl>(decl))
      return;
    const auto *variable = dyn_cast<VarDecl>(&decl);
    bool isOnDevice = variable && survey.variables.contains(variable);
    if (isOnDevice && !variable->hasAttr<CUDASharedAttr>() &&
        !(isConstant(*variable) && variable->getType()->isScalarType()))
      examineDeviceVariable(*variable);
    else if (isUsers(decl.getLocation()) && (!variable || isConstant(*variable)))
      reach.decls.insert(cast<NamedDecl>(&decl));
    if (const auto *record = dyn_cast<RecordDecl>(&decl))
      return examine(*record);
    addRegion(decl.getSourceRange());
    // A typedef of a struct's definition would lead into its methods.
    if (const auto *alias = dyn_cast<TypedefNameDecl>(&decl))
      TraverseTypeLoc(alias->getTypeSourceInfo()->getTypeLoc());
    else
      TraverseDecl(&decl);
  }

  const Survey &survey;
  const frontend::Unit &unit;
  const ASTContext &context;
  Reach &reach;
  llvm::SetVector<const Decl *> work;
  llvm::DenseSet<const Type *> types;
};

} // namespace

Reach::Reach(const Survey &survey, const frontend::Unit &unit, bool isLinked) {
  Walk(survey, unit, *this).run(isLinked);
}

} // namespace cuport::host
