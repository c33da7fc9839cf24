// Virtual calls and function pointers, as a switch over the targets that the program can reach.
//
// A number stands where the host has an address. It is a hash of the target's name, so it means
// the same in every program.
#include "rewriters/lower/body.h"

#include "clang/AST/Attr.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/xxhash.h"

namespace cuport::lower {

using clang::CXXMethodDecl;
using clang::CXXRecordDecl;
using ir::Stmt;
using ir::Type;

namespace {

/// A class or one of its bases, and where it starts in the whole object.
struct Subobject {
  const CXXRecordDecl *type;
  int64_t offset;
};

/// Visits the path from the whole object down to each part that has virtual functions.
void forEachDynamicPart(std::vector<Subobject> path,
                        llvm::function_ref<void(llvm::ArrayRef<Subobject>)> visit) {
  auto [type, offset] = path.back();
  if (!type->isDynamicClass())
    return;
  visit(path);
  const clang::ASTRecordLayout &offsets = type->getASTContext().getASTRecordLayout(type);
  path.emplace_back();
  for (const clang::CXXBaseSpecifier &specifier : type->bases()) {
    const CXXRecordDecl *base = specifier.getType()->getAsCXXRecordDecl();
    if (specifier.isVirtual())
      continue;
    path.back() = {base, offset + offsets.getBaseClassOffset(base).getQuantity()};
    forEachDynamicPart(path, visit);
  }
}

std::string signatureOf(const clang::FunctionProtoType &prototype, bool isMethod) {
  std::string signature = isMethod ? "method " : "";
  signature += prototype.getReturnType().getCanonicalType().getAsString();
  for (clang::QualType type : prototype.param_types())
    signature += ";" + type.getCanonicalType().getAsString();
  return signature;
}

const clang::FunctionProtoType &prototypeOf(const clang::FunctionDecl &function) {
  return *function.getType()->castAs<clang::FunctionProtoType>();
}

bool isNamedSelf(const ir::Variable *parameter) {
  return parameter->isGenerated && parameter->name == "self";
}

} // namespace

uint64_t Context::numberOf(const clang::FunctionDecl &function) {
  if (function.hasAttr<clang::CUDAGlobalAttr>())
    unsupported("a kernel's address in device code (dynamic parallelism)",
                "launch the kernel from the host");
  addressTaken.insert(function.getCanonicalDecl());
  std::string unit = function.isExternallyVisible() ? "" : std::to_string(unitOf(function));
  return llvm::xxh3_64bits(symbolOf(function) + unit);
}

ir::Expr *Context::pointerTo(const clang::FunctionDecl &function) {
  ir::Function named;
  nameFunction(function, named);
  ir::Constant number;
  number.name = named.name + "_id";
  number.value = b.integer(numberOf(function), Type::ULong);
  std::string text = number.value->text = "0x" + llvm::utohexstr(number.value->bits, true);
  return b.named(intern(std::move(number), text));
}

ir::Expr *Context::vtableNumber(const CXXRecordDecl &type, int64_t offset) {
  std::string suffix = offset ? "_at_" + std::to_string(offset) : "";
  std::string identity =
      clang::QualType(type.getASTContext().getCanonicalTagType(&type)).getAsString() + suffix;
  if (!type.isExternallyVisible() || type.isLocalClass())
    identity += std::to_string(unitOf(type)) + ':' + std::to_string(type.getID());
  ir::Constant number;
  number.name = nameOf(type) + suffix + "_id";
  number.value = b.integer(llvm::xxh3_64bits(identity), Type::ULong);
  number.value->text = "0x" + llvm::utohexstr(number.value->bits, true);
  return b.named(intern(std::move(number), identity));
}

ir::Expr *Context::vtableOf(ir::Expr *object, const CXXRecordDecl &type) {
  if (ir::Field *own = layoutOf(type).vtable)
    return b.member(object, own);
  const CXXRecordDecl &primary = *type.getASTContext().getASTRecordLayout(&type).getPrimaryBase();
  return vtableOf(baseOf(object, type, primary), primary);
}

void Context::setVirtualTables(ir::Expr *object, const CXXRecordDecl &type, ir::Block &out) {
  llvm::DenseSet<int64_t> done;
  forEachDynamicPart({{&type, 0}}, [&](llvm::ArrayRef<Subobject> path) {
    constructedClasses.insert(&type);
    if (!done.insert(path.back().offset).second)
      return;
    ir::Expr *part = b.copy(object);
    for (size_t i = 1; i < path.size(); i++)
      part = baseOf(part, *path[i - 1].type, *path[i].type);
    out.push_back(b.set(vtableOf(part, *path.back().type), vtableNumber(type, path.back().offset)));
  });
}

Context::Dispatcher &Context::addDispatcher(ir::Function *function, ir::Expr *selector,
                                            llvm::StringRef failure) {
  Dispatcher &dispatcher = dispatchers.emplace_back();
  dispatcher.function = function;
  dispatcher.choice = b.statement(Stmt::Switch, selector);
  function->body = {dispatcher.choice, b.evaluate(b.fail(failure))};
  return dispatcher;
}

ir::Function *Context::dispatcherFor(const clang::FunctionProtoType &prototype,
                                     const CXXRecordDecl *owner) {
  std::string signature = signatureOf(prototype, owner);
  for (const Dispatcher &known : dispatchers)
    if (known.signature == signature)
      return known.function;
  ir::Function *function = declare(owner ? "call_method" : "call", prototype,
                                   owner ? std::optional<Type>(Type::Void) : std::nullopt);
  function->name += "_" + function->result.word();
  for (const ir::Variable *parameter : function->parameters)
    function->distinctions.push_back(parameter->type.word());
  ir::Variable *target = b.variable("function", Type::ULong);
  function->parameters.insert(function->parameters.begin(), target);
  function->comments.before = {"// OpenCL has no function pointers: a number picks the function."};
  addDispatcher(function, b.use(target), "call through a pointer to no function of this program")
      .signature = signature;
  return function;
}

ir::Function *Context::dispatcherFor(const CXXMethodDecl &method, bool deletes) {
  for (const Dispatcher &known : dispatchers)
    if (known.method == method.getCanonicalDecl() && known.deletes == deletes)
      return known.function;
  ir::Function *function =
      declare("", prototypeOf(method), typeOf(method.getFunctionObjectParameterType()));
  nameFunction(method, *function);
  function->name = deletes ? nameOf(*method.getParent()) + "_delete" : function->name + "_virtual";
  function->comments.before = {
      "// OpenCL has no virtual calls: the object's class picks the override."};
  ir::Expr *self = b.deref(b.use(*llvm::find_if(function->parameters, isNamedSelf)));
  Dispatcher &dispatcher = addDispatcher(function, vtableOf(self, *method.getParent()),
                                         "virtual call on an object that no kernel of this "
                                         "program constructed");
  dispatcher.method = method.getCanonicalDecl();
  dispatcher.deletes = deletes;
  return function;
}

void Context::addCase(Dispatcher &dispatcher, ir::Expr *number, ir::Function *target,
                      int64_t selfOffset, const clang::FunctionDecl *release) {
  llvm::SmallVector<ir::Expr *> arguments;
  auto given = llvm::ArrayRef(dispatcher.function->parameters).drop_front(!dispatcher.method);
  for (auto [parameter, wanted] : llvm::zip(given, target->parameters)) {
    ir::Expr *argument = b.use(parameter);
    if (isNamedSelf(parameter))
      argument =
          b.addressOf(b.partAt(b.deref(argument), b.integer(selfOffset), *wanted->type.element));
    arguments.push_back(argument);
  }
  ir::Block &cases = dispatcher.choice->body;
  cases.push_back(b.statement(Stmt::Case, number));
  ir::Expr *call = b.call(target, arguments);
  if (!target->result.is(Type::Void)) {
    cases.push_back(b.statement(Stmt::Return, b.convert(call, dispatcher.function->result)));
    return;
  }
  cases.push_back(b.evaluate(call));
  if (release)
    cases.push_back(b.evaluate(callOperatorDelete(*this, *release, b.copy(arguments[0]))));
  cases.push_back(b.statement(Stmt::Return));
}

void Context::addOverrides(Dispatcher &dispatcher, const CXXRecordDecl &type) {
  const CXXMethodDecl &called = *dispatcher.method;
  forEachDynamicPart({{&type, 0}}, [&](llvm::ArrayRef<Subobject> path) {
    if (&layoutOf(*path.back().type) != &layoutOf(*called.getParent()))
      return;
    // The class may come from another unit, which has its own declaration of the method.
    auto declared = llvm::find_if(path.back().type->methods(), [&](const CXXMethodDecl *method) {
      return method->isVirtual() && symbolOf(*method) == symbolOf(called);
    });
    for (auto [owner, offset] : path) {
      const CXXMethodDecl *overrider = declared->getCorrespondingMethodDeclaredInClass(owner);
      if (!overrider)
        continue;
      ir::Function *target = overrider->isPureVirtual() ? nullptr : functionOf(*overrider);
      if (!target)
        return;
      if (!ast->hasSameType(overrider->getReturnType(), declared->getReturnType()) &&
          overrider->getReturnType()->getPointeeCXXRecordDecl()->getNumBases() > 1)
        unsupported("a covariant result with several bases", "return the base class's type");
      addCase(dispatcher, vtableNumber(type, path.back().offset), target,
              offset - path.back().offset,
              dispatcher.deletes ? cast<clang::CXXDestructorDecl>(overrider)->getOperatorDelete()
                                 : nullptr);
      return;
    }
  });
}

void Context::extendDispatchers() {
  // Adding a case can add a dispatcher, for a pointer to a virtual method.
  for (size_t i = 0; i < dispatchers.size(); i++) {
    Dispatcher &dispatcher = dispatchers[i];
    b.location = dispatcher.function->location;
    size_t &next = dispatcher.candidatesSeen;
    for (; dispatcher.method && next < constructedClasses.size(); next++) {
      ast = &constructedClasses[next]->getASTContext();
      addOverrides(dispatcher, *constructedClasses[next]);
    }
    for (; !dispatcher.method && next < addressTaken.size(); next++) {
      const clang::FunctionDecl &candidate = *addressTaken[next];
      const auto *method = dyn_cast<CXXMethodDecl>(&candidate);
      ast = &candidate.getASTContext();
      ir::Expr *number = pointerTo(candidate);
      auto isKnown = [&](Stmt *stmt) {
        return stmt->expr && stmt->expr->constant == number->constant;
      };
      if (dispatcher.signature !=
              signatureOf(prototypeOf(candidate), method && method->isInstance()) ||
          llvm::any_of(dispatcher.choice->body, isKnown))
        continue;
      ir::Function *target =
          method && method->isVirtual() ? dispatcherFor(*method) : functionOf(candidate);
      if (!target) {
        target = declare(candidate.getNameAsString() + "_function", prototypeOf(candidate), {});
        Body(*this, candidate, *target).forwardToLibrary();
      }
      addCase(dispatcher, number, target, 0, nullptr);
    }
  }
}

} // namespace cuport::lower
