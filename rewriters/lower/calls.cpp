// Calls of functions, methods and operators, direct and through pointers.
#include "rewriters/lower/body.h"

#include "clang/AST/Attr.h"
#include "clang/Basic/Builtins.h"

namespace cuport::lower {

using ir::Block;
using ir::Expr;
using ir::Type;

namespace {

/// A temporary that is made for a reference parameter reads best under the parameter's name.
void nameTemporary(Expr *argument, const ir::Variable &parameter) {
  while (argument->is(Expr::Cast))
    argument = argument->operands[0];
  if (!argument->is(Expr::Sequence) || !argument->operands[0]->is(Expr::AddressOf))
    return;
  ir::Variable *held = argument->operands[0]->operands[0]->variable;
  if (held && held->isGenerated && held->name == "temporary" && !parameter.isGenerated)
    held->name = parameter.name;
}

Expr *callWithConversions(ir::Builder &b, ir::Function *callee, llvm::ArrayRef<Expr *> arguments) {
  Expr *result = b.call(callee, arguments);
  for (auto [argument, parameter] : llvm::zip(result->operands, callee->parameters)) {
    nameTemporary(argument, *parameter);
    argument = b.convert(argument, parameter->type);
  }
  return result;
}

/// Gives `called` the order that C++ has for its operands. The first `leading` are hidden ones,
/// or the object.
Expr *inOrder(const clang::CallExpr &expr, Expr *called, unsigned leading) {
  const auto *operation = dyn_cast<clang::CXXOperatorCallExpr>(&expr);
  if (!operation || operation->getOperator() == clang::OO_Call)
    called->leading = leading;
  else if (operation->isAssignmentOp())
    called->isRightToLeft = true;
  else if (llvm::is_contained({clang::OO_Subscript, clang::OO_LessLess, clang::OO_GreaterGreater,
                               clang::OO_Comma, clang::OO_AmpAmp, clang::OO_PipePipe},
                              operation->getOperator()))
    called->leading = called->operands.size();
  return called;
}

const clang::FunctionProtoType &prototypeOf(clang::QualType type) {
  if (!type->isFunctionType())
    type = type->getPointeeType();
  return *type->castAs<clang::FunctionProtoType>();
}

} // namespace

Expr *hostCall(Context &context, llvm::StringRef callee, const Type &result) {
  return context.unsupported("a call of the host function '" + callee + "' in device code",
                             "give it a __device__ definition", result);
}

Expr *callFunction(Context &context, const clang::FunctionDecl &named,
                   llvm::ArrayRef<Expr *> arguments) {
  const clang::FunctionDecl &callee = deviceFunctionFor(named);
  if (Expr *mapped = callLibrary(context, callee, arguments))
    return mapped;
  std::string name = "'" + callee.getQualifiedNameAsString() + "'";
  Type result = context.isRepresentable(callee.getReturnType())
                    ? context.typeOf(callee.getReturnType())
                    : Type::Int;
  if (std::optional<llvm::StringRef> wayOut = annotationOf(callee, "unsupported:"))
    return context.unsupported(name, *wayOut, result);
  if (callee.hasAttr<clang::CUDAGlobalAttr>())
    return context.unsupported("a launch from device code (dynamic parallelism)",
                               "launch the kernel from the host", result);
  if (ir::Function *function = context.functionOf(callee))
    return callWithConversions(context.b, function, arguments);
  // The standard library reports misuse this way, where nvcc's build would trap.
  if (callee.isNoReturn() && !isUsers(callee))
    return context.b.fail("the kernel called " + callee.getQualifiedNameAsString());
  if (callee.getBuiltinID() && callee.getName().starts_with("__"))
    return context.unsupported("the compiler built-in " + name, "use CUDA's intrinsic for it",
                               result);
  if (!callee.hasAttr<clang::CUDADeviceAttr>())
    return hostCall(context, callee.getQualifiedNameAsString(), result);
  context.diagnostics.error(context.b.location, "the device function " + name +
                                                    " is not defined; define it in this file, or "
                                                    "link with -rdc=true");
  return context.b.deref(context.b.zero(Type::pointerTo(result)));
}

void Body::addArguments(const clang::FunctionProtoType &prototype,
                        llvm::ArrayRef<const clang::Expr *> given,
                        llvm::SmallVectorImpl<Expr *> &arguments) {
  for (auto [i, argument] : llvm::enumerate(given)) {
    clang::QualType type =
        i < prototype.getNumParams() ? prototype.getParamType(i) : argument->getType();
    arguments.push_back(isPassedByAddress(type) ? b.addressOf(temporary(*argument, false))
                                                : valueFor(type, argument, false));
  }
}

Expr *Body::callConstructor(const clang::CXXConstructExpr &expr,
                            llvm::SmallVector<Expr *> arguments) {
  const clang::CXXConstructorDecl &constructor = *expr.getConstructor();
  addArguments(prototypeOf(constructor.getType()), {expr.getArgs(), expr.getNumArgs()}, arguments);
  Expr *called = callStructor(constructor, arguments,
                              expr.getConstructionKind() != clang::CXXConstructionKind::Complete);
  if (expr.isListInitialization())
    called->leading = called->operands.size();
  return called;
}

Expr *Body::callStructor(const clang::CXXMethodDecl &callee, llvm::ArrayRef<Expr *> arguments,
                         bool isForPart) {
  const clang::CXXRecordDecl &type = *callee.getParent();
  if (!isForPart || !type.getNumVBases())
    return callFunction(context, callee, arguments);
  ir::Function *variant = context.functionOf(callee, subobject.part(type));
  return variant ? callWithConversions(b, variant, arguments)
                 : callFunction(context, callee, arguments);
}

Expr *Body::call(const clang::CallExpr &expr, Expr *result) {
  if (const auto *scalar =
          dyn_cast<clang::CXXPseudoDestructorExpr>(expr.getCallee()->IgnoreParens()))
    return b.cast(value(scalar->getBase()), Type::Void);
  const clang::FunctionDecl *callee = expr.getDirectCallee();
  if (callee && !result)
    if (Expr *special = compilerBuiltin(expr, *callee))
      return special;

  llvm::SmallVector<Expr *> arguments;
  if (result)
    arguments.push_back(b.addressOf(b.copy(result)));
  const auto *method = dyn_cast_or_null<clang::CXXMethodDecl>(callee);
  Expr *called = nullptr;
  if (!callee) {
    called = indirectCall(expr, std::move(arguments));
  } else if (method && method->isImplicitObjectMemberFunction()) {
    called = methodCall(expr, *method, std::move(arguments));
  } else {
    // The object that a static method is called on is evaluated, and dropped.
    llvm::ArrayRef given(expr.getArgs(), expr.getNumArgs());
    const auto *access = dyn_cast<clang::MemberExpr>(expr.getCallee()->IgnoreParenImpCasts());
    const clang::Expr *object = access ? access->getBase() : nullptr;
    if (method && method->isStatic() && isa<clang::CXXOperatorCallExpr>(expr))
      object = given.consume_front();
    Block first;
    if (object && object->HasSideEffects(ast))
      first.push_back(b.evaluate(value(object)));
    addArguments(prototypeOf(callee->getType()), given, arguments);
    moveTo(expr.getCallee()->getExprLoc());
    called = inOrder(expr, callFunction(context, *callee, arguments), 0);
    if (called->is(Expr::Intrinsic) && callee->getIdentifier())
      explain(callee->getName(),
              called->builtin->pattern.substr(0, called->builtin->pattern.find("($")));
    called = b.sequence(std::move(first), called);
  }
  return expr.isGLValue() && called->type.is(Type::Pointer) && !expr.getType()->isFunctionType()
             ? b.deref(called)
             : called;
}

Expr *Body::methodCall(const clang::CallExpr &expr, const clang::CXXMethodDecl &method,
                       llvm::SmallVector<Expr *> arguments) {
  llvm::ArrayRef given(expr.getArgs(), expr.getNumArgs());
  const auto *access = dyn_cast<clang::MemberExpr>(expr.getCallee()->IgnoreParens());
  const clang::Expr *target = access ? access->getBase() : given.consume_front();
  auto object = [&] { return access ? objectOf(*access) : value(target); };

  if (method.isTrivial() && isa<clang::CXXDestructorDecl>(method))
    return b.cast(b.addressOf(object()), Type::Void);
  if (method.isTrivial()) {
    Block first;
    // C can assign from a value, so a simple temporary needs no name.
    const auto *held = dyn_cast<clang::MaterializeTemporaryExpr>(given[0]->IgnoreParens());
    Expr *source =
        value(held && !buildsInPlace(held->getSubExpr()) ? held->getSubExpr() : given[0]);
    clang::QualType type = method.getFunctionObjectParameterType();
    if (ast.getTypeInfoDataSizeInChars(type).Width == ast.getTypeSizeInChars(type) &&
        !method.getParent()->isEmpty())
      return b.assign(object(), source);
    source = b.reusablePlace(source, first);
    Expr *assigned = b.reusablePlace(object(), first);
    store(assigned, source, type, first);
    return b.sequence(std::move(first), b.copy(assigned));
  }

  // Temporaries are destroyed in the reverse of the order in which they are lowered.
  size_t selfPosition = arguments.size();
  const auto *operation = dyn_cast<clang::CXXOperatorCallExpr>(&expr);
  bool isRightToLeft = operation && operation->isAssignmentOp();
  arguments.push_back(isRightToLeft ? nullptr : b.addressOf(object()));
  addArguments(prototypeOf(method.getType()), given, arguments);
  if (isRightToLeft)
    arguments[selfPosition] = b.addressOf(object());

  bool isVirtual = method.isVirtual() && !(access && access->hasQualifier()) &&
                   method.getDevirtualizedMethod(target, false) != &method;
  if (isVirtual)
    explain("virtual", "switch", "OpenCL has no virtual calls, so a switch picks the override");
  return inOrder(expr,
                 isVirtual ? callWithConversions(b, context.dispatcherFor(method), arguments)
                           : callFunction(context, method, arguments),
                 selfPosition + 1);
}

Expr *Body::indirectCall(const clang::CallExpr &expr, llvm::SmallVector<Expr *> arguments) {
  const auto *bound = dyn_cast<clang::BinaryOperator>(expr.getCallee()->IgnoreParens());
  bool isMethod =
      bound && bound->isPtrMemOp() && bound->getRHS()->getType()->isMemberFunctionPointerType();
  const clang::Expr *pointer = isMethod ? bound->getRHS() : expr.getCallee();
  const clang::FunctionProtoType &prototype = prototypeOf(pointer->getType());
  const clang::CXXRecordDecl *owner = nullptr;
  Block first;
  Expr *target = nullptr;
  if (isMethod) {
    owner = pointer->getType()->castAs<clang::MemberPointerType>()->getMostRecentCXXRecordDecl();
    Expr *object = value(bound->getLHS());
    object =
        b.reusablePlace(bound->getOpcode() == clang::BO_PtrMemI ? b.deref(object) : object, first);
    target = b.reusable(value(pointer), "method", first);
    auto &parts = target->type.record->fields;
    Expr *self = b.addressOf(b.partAt(object, b.member(b.copy(target), &parts.back()), Type::Void));
    arguments.push_back(self);
    target = b.member(target, &parts.front());
  } else {
    // A template argument or a constant names the function outright.
    clang::Expr::EvalResult known;
    if (pointer->EvaluateAsRValue(known, ast) && !known.HasSideEffects && known.Val.isLValue())
      if (const auto *callee = dyn_cast_or_null<clang::FunctionDecl>(
              known.Val.getLValueBase().dyn_cast<const clang::ValueDecl *>())) {
        addArguments(prototype, {expr.getArgs(), expr.getNumArgs()}, arguments);
        return callFunction(context, *callee, arguments);
      }
    target = value(pointer);
  }
  arguments.insert(arguments.begin(), target);
  size_t leading = arguments.size();
  addArguments(prototype, {expr.getArgs(), expr.getNumArgs()}, arguments);
  explain("function pointer", "switch",
          "OpenCL has no function pointers, so a switch picks the target");
  Expr *called = callWithConversions(b, context.dispatcherFor(prototype, owner), arguments);
  return b.sequence(std::move(first), inOrder(expr, called, leading));
}

Expr *Body::compilerBuiltin(const clang::CallExpr &expr, const clang::FunctionDecl &callee) {
  using namespace clang::Builtin;
  switch (callee.getBuiltinID()) {
  case BImove:
  case BIforward:
  case BImove_if_noexcept:
  case BIas_const:
  case BI__builtin_launder:
  case BI__builtin_expect:
  case BI__builtin_assume_aligned:
    return expr.isGLValue() ? value(expr.getArg(0))
                            : b.convert(value(expr.getArg(0)), typeOf(expr));
  case BIaddressof:
  case BI__addressof:
  case BI__builtin_addressof:
    return b.addressOf(value(expr.getArg(0)));
  case BI__builtin_assume:
  case BI__builtin_unreachable:
  case BI__builtin_prefetch:
    return b.nothing();
  case BI__builtin_is_constant_evaluated:
  case BI__builtin_constant_p:
    return b.zero(typeOf(expr));
  case BI__builtin_trap:
    return b.fail("the kernel reached __builtin_trap");
  default:
    break;
  }
  // Such as `numeric_limits<int>::max()`. Functions of numbers are left for the device to compute.
  bool takesNumbers = llvm::any_of(expr.arguments(), [](const clang::Expr *argument) {
    return !isa<clang::StringLiteral>(argument->IgnoreParenImpCasts());
  });
  bool isLibraryConstant = !takesNumbers && !isa<clang::CXXMemberCallExpr>(expr) &&
                           (callee.getBuiltinID() || (callee.isConstexpr() && !isUsers(callee)));
  return isLibraryConstant && expr.getType()->isArithmeticType() ? folded(expr) : nullptr;
}

} // namespace cuport::lower
