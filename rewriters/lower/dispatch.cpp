// Virtual calls and function pointers, as a switch over the targets that the program can reach.
//
// A number stands where the host has an address. It is a hash of the target's name, so it means
// the same in every program.
#include "rewriters/lower/body.h"

#include "clang/AST/Attr.h"
#include "clang/AST/CXXInheritance.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/xxhash.h"

namespace cuport::lower {

using clang::CXXMethodDecl;
using clang::CXXRecordDecl;
using ir::Stmt;
using ir::Type;

namespace {

std::string signatureOf(const clang::FunctionProtoType &prototype, bool isMethod) {
  std::string signature = isMethod ? "method " : "";
  signature += prototype.getReturnType().getCanonicalType().getAsString();
  for (clang::QualType type : prototype.param_types())
    signature += ";" + type.getCanonicalType().getUnqualifiedType().getAsString();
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

ir::Expr *Context::vtableNumber(const Subobject &object, const Subobject &part) {
  if (constructedSet.insert(object).second)
    constructed.push_back(object);
  auto identityOf = [&](const CXXRecordDecl &type) {
    std::string text =
        clang::QualType(type.getASTContext().getCanonicalTagType(&type)).getAsString();
    if (!type.isExternallyVisible() || type.isLocalClass())
      text += std::to_string(unitOf(type)) + ':' + std::to_string(type.getID());
    return text;
  };
  std::string suffix = part.offset ? "_at_" + std::to_string(part.offset) : "";
  std::string identity = identityOf(*object.type) + suffix;
  if (!object.isComplete()) {
    suffix = "_in_" + nameOf(*object.whole) + suffix;
    identity += " in " + identityOf(*object.whole) + " at " + std::to_string(object.offset);
  }
  ir::Constant number;
  number.name = nameOf(*object.type) + suffix + "_id";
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

ir::Expr *Context::partOf(ir::Expr *place, const Subobject &object, const CXXRecordDecl &base) {
  if (!object.isVirtualBase(base))
    return declaresSameEntity(object.type, &base) ? place : baseOf(place, *object.type, base);
  return b.partAt(place, b.integer(object.part(base).offset - object.offset),
                  Type::of(layoutOf(base).record));
}

void Context::setVirtualTables(ir::Expr *place, const Subobject &object, ir::Block &out) {
  llvm::DenseSet<int64_t> done;
  forEachDynamicPart(object, [&](llvm::ArrayRef<Subobject> path) {
    if (!done.insert(path.back().offset).second)
      return;
    ir::Expr *part = partOf(b.copy(place), object, *path.front().type);
    for (size_t i = 1; i < path.size(); i++)
      part = baseOf(part, *path[i - 1].type, *path[i].type);
    out.push_back(b.set(vtableOf(part, *path.back().type), vtableNumber(object, path.back())));
  });
}

ir::Expr *Context::virtualBaseOf(ir::Expr *object, const CXXRecordDecl &derived,
                                 const CXXRecordDecl &base) {
  auto known = llvm::find_if(dispatchers, [&](const Dispatcher &one) {
    return one.base == &base && one.owner == &derived;
  });
  ir::Function *offsetOf = known == dispatchers.end() ? nullptr : known->function;
  if (!offsetOf) {
    ir::Variable *vtable = b.variable("vtable", Type::ULong);
    offsetOf = b.function(nameOf(derived) + "_offset_to_" + nameOf(base), Type::Long, {vtable});
    offsetOf->comments.before = {"// The object's class says where a virtual base lies."};
    Dispatcher &dispatcher =
        addDispatcher(offsetOf, b.use(vtable),
                      "use of a virtual base of an object that no kernel of this program "
                      "constructed");
    dispatcher.owner = &derived;
    dispatcher.base = &base;
  }
  ir::Block first;
  object = b.reusablePlace(object, first);
  ir::Expr *offset = b.call(offsetOf, vtableOf(b.copy(object), derived));
  return b.sequence(std::move(first), b.partAt(object, offset, Type::of(layoutOf(base).record)));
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
  for (auto [parameter, variable] :
       llvm::zip(method.parameters(),
                 llvm::ArrayRef(function->parameters).take_back(method.param_size())))
    if (parameter->getIdentifier() && parameter->getName() != "self")
      variable->name = parameter->getName();
  function->name = deletes ? nameOf(*method.getParent()) + "_delete" : function->name + "_virtual";
  function->comments.before = {
      "// OpenCL has no virtual calls: the object's class picks the override."};
  ir::Expr *self = b.deref(b.use(*llvm::find_if(function->parameters, isNamedSelf)));
  Dispatcher &dispatcher = addDispatcher(function, vtableOf(self, *method.getParent()),
                                         "virtual call on an object that no kernel of this "
                                         "program constructed");
  dispatcher.owner = method.getParent();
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

void Context::convertCovariant(Stmt &result, clang::QualType given, clang::QualType wanted) {
  const CXXRecordDecl *derived = given->getPointeeCXXRecordDecl();
  const CXXRecordDecl *base = wanted->getPointeeCXXRecordDecl();
  clang::CXXBasePaths paths;
  if (!derived || declaresSameEntity(derived, base) || !derived->isDerivedFrom(base, paths))
    return;
  ir::Block first;
  ir::Expr *pointer = b.save(result.expr->operands[0], "derived", first);
  ir::Expr *object = b.deref(b.copy(pointer));
  for (const clang::CXXBasePathElement &step : paths.front())
    object = baseOf(object, *step.Class, *step.Base->getType()->getAsCXXRecordDecl());
  const Type &type = result.expr->type;
  result.expr = b.sequence(std::move(first),
                           b.conditional(b.convert(pointer, Type::Bool),
                                         b.convert(b.addressOf(object), type), b.zero(type)));
}

void Context::addCases(Dispatcher &dispatcher, const Subobject &object) {
  ir::Block &cases = dispatcher.choice->body;
  forEachDynamicPart(object, [&](llvm::ArrayRef<Subobject> path) {
    const Subobject &part = path.back();
    if (&layoutOf(*part.type) != &layoutOf(*dispatcher.owner))
      return;
    // The class may come from another unit, which has its own declarations.
    ir::Expr *number = vtableNumber(object, part);
    if (!dispatcher.seen.insert(number->constant).second)
      return;
    if (dispatcher.base) {
      for (const clang::CXXBaseSpecifier &specifier : part.type->vbases()) {
        const CXXRecordDecl &base = *specifier.getType()->getAsCXXRecordDecl();
        ir::Expr *offset = b.integer(part.part(base).offset - part.offset, Type::Long);
        if (&layoutOf(base) == &layoutOf(*dispatcher.base))
          cases.insert(cases.end(),
                       {b.statement(Stmt::Case, number), b.statement(Stmt::Return, offset)});
      }
      return;
    }
    auto declared = llvm::find_if(part.type->methods(), [&](const CXXMethodDecl *method) {
      return method->isVirtual() && symbolOf(*method) == symbolOf(*dispatcher.method);
    });
    auto [overrider, owner] = finalOverrider(object, path, **declared);
    ir::Function *target = overrider->isPureVirtual() ? nullptr : functionOf(*overrider);
    if (!target)
      return;
    addCase(dispatcher, number, target, owner.offset - part.offset,
            dispatcher.deletes ? cast<clang::CXXDestructorDecl>(overrider)->getOperatorDelete()
                               : nullptr);
    convertCovariant(*cases.back(), overrider->getReturnType(), declared->getReturnType());
  });
}

void Context::extendDispatchers() {
  // Adding a case can add a dispatcher, for a pointer to a virtual method.
  for (size_t i = 0; i < dispatchers.size(); i++) {
    Dispatcher &dispatcher = dispatchers[i];
    b.location = dispatcher.function->location;
    size_t &next = dispatcher.candidatesSeen;
    for (; dispatcher.owner && next < constructed.size(); next++) {
      ast = &constructed[next].type->getASTContext();
      addCases(dispatcher, constructed[next]);
    }
    for (; !dispatcher.owner && next < addressTaken.size(); next++) {
      const clang::FunctionDecl &candidate = *addressTaken[next];
      const auto *method = dyn_cast<CXXMethodDecl>(&candidate);
      ast = &candidate.getASTContext();
      ir::Expr *number = pointerTo(candidate);
      if (dispatcher.signature !=
              signatureOf(prototypeOf(candidate), method && method->isInstance()) ||
          !dispatcher.seen.insert(number->constant).second)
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
