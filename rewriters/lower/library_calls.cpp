// Functions that the headers map to OpenCL (docs/device-library.md), and those known by name.
#include "rewriters/ir/walk.h"
#include "rewriters/lower/body.h"

#include "clang/AST/Attr.h"
#include "llvm/ADT/StringSwitch.h"

namespace cuport::lower {

using ir::Expr;
using ir::Type;
using Effect = ir::Builtin::Effect;

namespace {

/// `written` names a role, or only an effect.
void setEffect(ir::Builtin &builtin, llvm::StringRef written) {
  using Role = ir::Builtin::Role;
  Role role = llvm::StringSwitch<Role>(written)
#define CUPORT_ROLE(name, word, effect) .Case(#word, Role::name)
#include "rewriters/ir/roles.def"
                  .Default(Role::Other);
  if (role != Role::Other)
    return builtin.setRole(role);
  builtin.effect = llvm::StringSwitch<Effect>(written)
                       .Case("none", Effect::None)
                       .Case("group", Effect::Group)
                       .Case("thread", Effect::Thread)
                       .Case("warp", Effect::Warp)
                       .Case("block", Effect::Block)
                       .Default(Effect::Memory);
}

/// Which arguments a format prints with `%s`.
std::vector<bool> stringConversions(llvm::StringRef format) {
  std::vector<bool> isString;
  while (format.contains('%')) {
    format = format.split('%').second;
    size_t length = std::min(format.find_first_not_of("-+ #0123456789.*hlLzjt"), format.size());
    isString.insert(isString.end(), format.take_front(length).count('*'), false);
    format = format.drop_front(length);
    if (!format.consume_front("%"))
      isString.push_back(format.starts_with("s"));
  }
  return isString;
}

/// One `printf` argument as the 8 bytes that the host formats.
Expr *wordOf(ir::Builder &b, Expr *argument, bool isString) {
  if (argument->is(Expr::Cast) && argument->operands[0]->type.is(Type::Float) &&
      argument->type.is(Type::Double))
    return b.intrinsic("cuport_print_float", Effect::None, Type::ULong, argument->operands[0]);
  if (argument->type.isFloating())
    return b.intrinsic("as_ulong", Effect::None, Type::ULong, argument);
  if (!argument->type.is(Type::Pointer))
    return b.convert(argument, Type::ULong);
  if (!isString)
    return b.cast(argument, Type::ULong);
  Type character = Type::Char;
  character.isConst = true;
  if (!argument->is(Expr::String))
    argument = b.cast(argument, Type::pointerTo(character));
  return b.intrinsic("cuport_print_string_$space0($state, $0)", Effect::Memory, Type::ULong,
                     argument);
}

Expr *callPrintf(Context &context, llvm::ArrayRef<Expr *> arguments) {
  ir::Builder &b = context.b;
  Expr *format = arguments.consume_front();
  const Expr *text = format;
  while (text->is(Expr::Cast))
    text = text->operands[0];
  ir::Block first;
  bool isLiteral = text->is(Expr::String);
  if (!isLiteral)
    format = b.save(format, "format", first);
  std::vector<bool> isString = stringConversions(isLiteral ? text->text : "");
  Expr *words = b.node(Expr::Aggregate, Type::arrayOf(Type::ULong, arguments.size()));
  for (auto [i, argument] : llvm::enumerate(arguments)) {
    if (!argument->type.isScalar())
      return context.unsupported("a struct as an argument of printf", "print its members");
    if (isLiteral || !argument->type.is(Type::Pointer)) {
      words->operands.push_back(wordOf(b, argument, i < isString.size() && isString[i]));
      continue;
    }
    Expr *pointer = b.reusable(argument, "pointer", first);
    Expr *isText = b.intrinsic("cuport_prints_string_$space0", Effect::Thread, Type::Bool,
                               {b.copy(format), b.integer(i)});
    words->operands.push_back(
        b.conditional(isText, wordOf(b, b.copy(pointer), true), wordOf(b, pointer, false)));
  }
  ir::Builtin builtin;
  builtin.cudaName = "printf";
  builtin.effect = Effect::Memory;
  builtin.pattern = isLiteral ? "cuport_printf" : "cuport_printf_$space0";
  builtin.pattern += arguments.empty() ? "($state, $0, 0, 0)" : "($state, $0, $1, $2)";
  llvm::SmallVector<Expr *> operands = {format};
  if (!arguments.empty())
    operands.append({b.integer(arguments.size()), b.decay(b.save(words, "printed", first))});
  operands[0] = b.sequence(std::move(first), format);
  return b.intrinsic(std::move(builtin), Type::Int, operands);
}

/// Those of GCC's built-ins that take one number, and mean the same as one of CUDA's functions.
Expr *callCounterpart(Context &context, const clang::FunctionDecl &callee, Expr *argument) {
  llvm::StringRef name = callee.getName();
  if (!name.consume_front("__builtin_"))
    return nullptr;
  bool isTest = llvm::is_contained({"isnan", "isinf", "isfinite", "isnormal", "signbit"}, name);
  llvm::StringRef count = llvm::StringSwitch<llvm::StringRef>(name.rtrim('l'))
                              .Case("popcount", "__popc")
                              .Case("clz", "__clz")
                              .Case("ffs", "__ffs")
                              .Default("");
  if (!isTest && count.empty())
    return nullptr;
  clang::ASTContext &ast = callee.getASTContext();
  std::string full = isTest ? name.str() : count.str() + (argument->type.size() > 4 ? "ll" : "");
  for (const clang::NamedDecl *found :
       ast.getTranslationUnitDecl()->lookup(&ast.Idents.get(full))) {
    const auto *function = dyn_cast<clang::FunctionDecl>(found->getUnderlyingDecl());
    if (!function || !annotationOf(*function, "opencl:"))
      continue;
    Type parameter = context.typeOf(function->getParamDecl(0)->getType());
    if (parameter.size() == argument->type.size())
      return context.b.convert(
          callFunction(context, *function, context.b.convert(argument, parameter)), Type::Int);
  }
  return nullptr;
}

/// Copies `size` bytes as one value, which a compiler keeps in registers. It would take a loop's
/// bytes apart and put them together again.
ir::Stmt *copyWhole(ir::Builder &b, ir::Variable *to, ir::Variable *from, uint64_t size) {
  ir::Record *bytes = b.module.make<ir::Record>();
  bytes->name = "bytes_" + llvm::utostr(size);
  bytes->mayAlias = true;
  bytes->append("bytes", Type::arrayOf(Type::UChar, size));
  auto whole = [&](ir::Variable *pointer) {
    Type type = Type::of(bytes).qualifiedLike(*pointer->type.element);
    return b.deref(b.cast(b.use(pointer), Type::pointerTo(type)));
  };
  return b.set(whole(to), whole(from));
}

/// `memcpy` or `memset`, written in the IR so that it is copied for each address space.
Expr *callByteLoop(ir::Builder &b, bool copies, llvm::ArrayRef<Expr *> arguments) {
  constexpr uint64_t largestWhole = 256;
  const uint64_t known = copies ? ir::integerValue(arguments[2]).value_or(0) : 0;
  const bool isWhole = known > 0 && known <= largestWhole;
  const std::string name = isWhole  ? "copy_" + llvm::utostr(known) + "_bytes"
                           : copies ? "copy_bytes"
                                    : "fill_bytes";
  auto found = llvm::find_if(b.module.functions, [&](const ir::Function *function) {
    return function->name == name && !function->isUsers;
  });
  ir::Function *loop = found == b.module.functions.end() ? nullptr : *found;
  if (!loop) {
    Type source = Type::UChar;
    source.isConst = true;
    ir::Variable *to = b.variable("to", Type::pointerTo(Type::UChar));
    ir::Variable *from =
        copies ? b.variable("from", Type::pointerTo(source)) : b.variable("value", Type::UChar);
    ir::Stmt *end = b.statement(ir::Stmt::Return, b.use(to));
    if (isWhole) {
      loop = b.function(name, to->type, {to, from});
      loop->body = {copyWhole(b, to, from, known), end};
    } else {
      ir::Variable *size = b.variable("size", Type::ULong), *i = b.variable("i", Type::ULong);
      loop = b.function(name, to->type, {to, from, size});
      ir::Stmt *copyOne = b.set(b.index(b.use(to), b.use(i)),
                                copies ? b.index(b.use(from), b.use(i)) : b.use(from));
      loop->body = {b.countUp(i, b.integer(0), b.use(size), {copyOne}), end};
    }
  }
  arguments = arguments.take_front(loop->parameters.size());
  Expr *result = b.call(loop, arguments);
  for (auto [argument, parameter] : llvm::zip(result->operands, loop->parameters)) {
    if (argument->is(Expr::Cast) && argument->operands[0]->type.is(Type::Pointer))
      argument = argument->operands[0];
    argument = b.convert(argument, parameter->type);
  }
  return b.convert(result, Type::pointerTo(Type::Void));
}

const clang::FunctionDecl *deviceTwinOf(const clang::FunctionDecl &callee) {
  if (isUsers(callee) && !callee.getBuiltinID())
    return nullptr;
  if (callee.isDefined() && !callee.getBuiltinID() &&
      !callee.isReplaceableGlobalAllocationFunction())
    return nullptr;
  if (annotationOf(callee, "opencl:") || isa<clang::CXXMethodDecl>(callee))
    return nullptr;
  clang::ASTContext &ast = callee.getASTContext();
  clang::DeclarationName name = callee.getDeclName();
  if (callee.getIdentifier())
    if (llvm::StringRef bare = callee.getName(); bare.consume_front("__builtin_"))
      name = &ast.Idents.get(bare);
  auto hasSameType = [&](const clang::ParmVarDecl *a, const clang::ParmVarDecl *b) {
    return ast.hasSameUnqualifiedType(a->getType(), b->getType());
  };
  for (const clang::NamedDecl *found : ast.getTranslationUnitDecl()->lookup(name)) {
    const auto *other = dyn_cast<clang::FunctionDecl>(found->getUnderlyingDecl());
    if (other && other->hasAttr<clang::CUDADeviceAttr>() && !declaresSameEntity(other, &callee) &&
        llvm::equal(other->parameters(), callee.parameters(), hasSameType))
      return other;
  }
  return nullptr;
}

} // namespace

const clang::FunctionDecl &deviceFunctionFor(const clang::FunctionDecl &callee) {
  const clang::FunctionDecl *twin = deviceTwinOf(callee);
  return *(twin ? twin : &callee);
}

Expr *callLibrary(Context &context, const clang::FunctionDecl &callee,
                  llvm::ArrayRef<Expr *> arguments) {
  if (std::optional<llvm::StringRef> pattern = annotationOf(callee, "opencl:")) {
    // The user may supply a function that CUDA once lacked, such as `atomicAdd` for `double`.
    if (const clang::FunctionDecl *definition = callee.getDefinition();
        definition && isUsers(*definition))
      return nullptr;
    ir::Builtin builtin;
    builtin.cudaName = callee.getNameAsString();
    builtin.pattern = *pattern;
    setEffect(builtin, annotationOf(callee, "effect:").value_or("").ltrim('_'));
    builtin.exits = annotationOf(callee, "exits").has_value();
    return context.b.intrinsic(std::move(builtin),
                               context.typeOf(callee.getReturnType()).unqualified(), arguments);
  }
  if (!callee.getIdentifier() || isa<clang::CXXMethodDecl>(callee) ||
      (callee.isDefined() && isUsers(callee)))
    return nullptr;
  llvm::StringRef name = callee.getName();
  name.consume_front("__builtin_");
  if (name == "printf")
    return callPrintf(context, arguments);
  if ((name == "memcpy" || name == "memset") && arguments.size() == 3)
    return callByteLoop(context.b, name == "memcpy", arguments);
  return arguments.size() == 1 ? callCounterpart(context, callee, arguments[0]) : nullptr;
}

} // namespace cuport::lower
