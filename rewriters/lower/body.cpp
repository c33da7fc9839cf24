// The start and end of a function: parameters, captures, and the members of a class.
#include "rewriters/lower/body.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

namespace cuport::lower {

using ir::Stmt;
using ir::Type;

namespace {

/// The passes recurse over the tree, so its depth has a limit.
constexpr unsigned deepestNesting = 4000;

} // namespace

void Body::lower() {
  // The front end notes each such call, since Clang leaves the code around it incomplete.
  bool callsHost = false;
  for (const auto *note : decl.specific_attrs<clang::AnnotateAttr>())
    if (llvm::StringRef callee = note->getAnnotation(); callee.consume_front("host call:")) {
      moveTo(note->getLocation());
      hostCall(context, callee);
      callsHost = true;
    }
  if (callsHost)
    return;

  comments.forget();
  const clang::FunctionDecl *pattern = decl.getTemplateInstantiationPattern();
  const auto *method = dyn_cast<clang::CXXMethodDecl>(&decl);
  const clang::Stmt *body = decl.getBody();
  if (!decl.isImplicit() && !(method && method->getParent()->isLambda())) {
    clang::SourceLocation begin = (pattern ? *pattern : decl).getOuterLocStart();
    if (const clang::TemplateDecl *outer = pattern ? pattern->getDescribedTemplate() : nullptr)
      begin = outer->getBeginLoc();
    function.comments.before = comments.around(begin).before;
    auto declared = llvm::ArrayRef(function.parameters).take_back(decl.param_size());
    for (auto [parameter, variable] : llvm::zip(decl.parameters(), declared))
      variable->comments.after = comments.after(parameter->getEndLoc());
    if (body)
      llvm::append_range(function.comments.before, comments.within({begin, body->getBeginLoc()}));
  }
  explain(function.kernel ? "__global__" : "__device__",
          function.kernel ? "__kernel" : function.name);
  if (pattern)
    explain("template", function.name, "OpenCL C has no templates, so each use has its own copy");
  if (method && method->isInstance())
    explain("member function", function.name, "the object is passed as 'self'");

  bindParameters();
  if (method && method->isLambdaStaticInvoker())
    return invokeLambda(*method);
  function.body = scope([&](ir::Block &out) {
    if (const auto *constructor = dyn_cast<clang::CXXConstructorDecl>(&decl)) {
      initializeMembers(*constructor);
      out = std::move(function.body);
    } else if (isa<clang::CXXDestructorDecl>(decl)) {
      context.setVirtualTables(thisObject, subobject, out);
      queueMemberDestruction(*method->getParent());
    }
    if (const auto *compound = dyn_cast<clang::CompoundStmt>(body))
      contents(*compound, out);
    else
      statement(*body, out);
  });
  if (isa<clang::CXXConstructorDecl>(decl) && !function.result.is(Type::Void))
    function.body.push_back(b.statement(Stmt::Return, b.copy(thisObject)));
  finishJumps();
}

void Body::bindParameters() {
  llvm::ArrayRef<ir::Variable *> parameters = function.parameters;
  if (isPassedByAddress(decl.getReturnType()))
    resultObject = b.deref(b.use(parameters.consume_front()));
  if (parameters.size() > decl.param_size()) {
    thisObject = b.deref(b.use(parameters.consume_front()));
  } else if (isa<clang::CXXConstructorDecl>(decl)) {
    function.body.push_back(b.declare(b.variable("self", function.result)));
    thisObject = b.use(function.body.back()->variable);
  }
  for (auto [parameter, variable] : llvm::zip(decl.parameters(), parameters)) {
    clang::QualType type = parameter->getType();
    bool isReference = type->isReferenceType() && !type->isFunctionReferenceType();
    bool isAddress = isReference || (isPassedByAddress(type) && !function.kernel);
    places[parameter] = isAddress ? b.deref(b.use(variable)) : b.use(variable);
    if (isReference) {
      moveTo(parameter->getLocation());
      explain("reference", "*" + variable->name, "OpenCL C has no references, so it is a pointer");
    }
  }
  const auto *method = dyn_cast<clang::CXXMethodDecl>(&decl);
  if (method && thisObject && method->getParent()->isLambda() &&
      method->getOverloadedOperator() == clang::OO_Call)
    bindCaptures(*method->getParent());
}

void Body::bindCaptures(const clang::CXXRecordDecl &closure) {
  ir::Expr *object = thisObject;
  for (auto [capture, field] : llvm::zip(closure.captures(), closure.fields())) {
    ir::Expr *stored = context.fieldOf(b.copy(object), *field);
    if (field->getType()->isReferenceType() && !field->getType()->isFunctionReferenceType())
      stored = b.deref(stored);
    if (capture.capturesVariable())
      places[capture.getCapturedVar()] = stored;
    else
      thisObject = field->getType()->isPointerType() ? b.deref(stored) : stored;
  }
}

void Body::initializeMembers(const clang::CXXConstructorDecl &constructor) {
  bool needsTables = !constructor.isDelegatingConstructor();
  for (const clang::CXXCtorInitializer *one : constructor.inits()) {
    if (one->isBaseInitializer() && one->isBaseVirtual() && !subobject.isComplete())
      continue;
    moveTo(one->getSourceLocation());
    if (one->isAnyMemberInitializer() && std::exchange(needsTables, false))
      context.setVirtualTables(thisObject, subobject, function.body);
    fullExpression(function.body, [&](ir::Block &out) {
      ir::Expr *object = b.copy(thisObject);
      if (one->isBaseInitializer())
        object = context.partOf(object, subobject, *one->getBaseClass()->getAsCXXRecordDecl());
      if (!one->isAnyMemberInitializer())
        return initialize(object, one->getInit(), out);
      if (const clang::IndirectFieldDecl *nested = one->getIndirectMember())
        for (const clang::NamedDecl *outer : nested->chain().drop_back())
          object = context.fieldOf(object, *cast<clang::FieldDecl>(outer));
      initializeField(object, *one->getAnyMember(), *one->getInit(), out);
    });
  }
  if (needsTables)
    context.setVirtualTables(thisObject, subobject, function.body);
}

void Body::queueMemberDestruction(const clang::CXXRecordDecl &record) {
  if (record.isUnion())
    return;
  auto queueBase = [&](clang::QualType type) {
    ir::Expr *part = context.partOf(b.copy(thisObject), subobject, *type->getAsCXXRecordDecl());
    if (Stmt *destroy = destruction(part, type, true))
      cleanups.push_back({destroy});
  };
  if (subobject.isComplete())
    for (const clang::CXXBaseSpecifier &base : record.vbases())
      queueBase(base.getType());
  for (const clang::CXXBaseSpecifier &base : record.bases())
    if (!base.isVirtual())
      queueBase(base.getType());
  for (const clang::FieldDecl *field : record.fields())
    if (field->getType().isDestructedType() && !field->isAnonymousStructOrUnion())
      cleanups.push_back(
          {destruction(context.fieldOf(b.copy(thisObject), *field), field->getType())});
}

void Body::invokeLambda(const clang::CXXMethodDecl &invoker) {
  const clang::FunctionDecl *target = invoker.getParent()->getLambdaCallOperator();
  if (const clang::TemplateArgumentList *arguments = invoker.getTemplateSpecializationArgs()) {
    void *position = nullptr;
    target =
        target->getDescribedFunctionTemplate()->findSpecialization(arguments->asArray(), position);
  }
  ir::Variable *closure =
      b.variable("closure", Type::of(context.layoutOf(*invoker.getParent()).record));
  llvm::SmallVector<ir::Expr *> arguments;
  for (ir::Variable *parameter : function.parameters)
    arguments.push_back(b.use(parameter));
  arguments.insert(arguments.begin() + (resultObject ? 1 : 0), b.addressOf(b.use(closure)));
  ir::Expr *result = callFunction(context, *target, arguments);
  function.body = {
      b.declare(closure),
      b.statement(result->type.is(Type::Void) ? Stmt::Evaluate : Stmt::Return, result)};
}

void Body::forwardToLibrary() {
  llvm::SmallVector<ir::Expr *> arguments;
  for (ir::Variable *parameter : function.parameters)
    arguments.push_back(b.use(parameter));
  ir::Expr *result = callFunction(context, decl, arguments);
  function.body = {
      b.statement(result->type.is(Type::Void) ? Stmt::Evaluate : Stmt::Return, result)};
}

void Body::moveTo(clang::SourceLocation location) {
  const clang::SourceManager &sources = ast.getSourceManager();
  if (location.isValid() && !sources.isInSystemHeader(location))
    b.location = locationOf(location, sources);
}

bool Body::isTooDeep() {
  if (nesting < deepestNesting)
    return false;
  context.diagnostics.unsupported(function.location,
                                  "code nested more than " + llvm::Twine(deepestNesting) + " deep",
                                  "split the expression or statement");
  return true;
}

void Body::explain(llvm::StringRef term, const llvm::Twine &opencl, const llvm::Twine &reason) {
  if (function.isUsers)
    b.explain(term, opencl, reason);
}

} // namespace cuport::lower
