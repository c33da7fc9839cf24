// Readable C names for C++ functions and classes.
#include "rewriters/lower/context.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/xxhash.h"

namespace cuport::lower {
namespace {

/// Longer lists of template arguments help nobody; the namer numbers what still collides.
constexpr size_t longestSuffix = 40;

std::string suffixOf(llvm::ArrayRef<clang::TemplateArgument> arguments);

std::string wordFor(clang::QualType type) {
  type = type.getNonReferenceType().getCanonicalType().getUnqualifiedType();
  if (type->isPointerType())
    return wordFor(type->getPointeeType()) + "_ptr";
  if (type->isArrayType())
    return wordFor(clang::QualType(type->getPointeeOrArrayElementType(), 0)) + "_array";
  if (const clang::TagDecl *tag = type->getAsTagDecl())
    return nameOf(*tag);
  if (!type->isBuiltinType())
    return type->isFunctionType() ? "function" : "member";
  std::string spelling = type->isBooleanType() ? "bool" : type.getAsString();
  llvm::StringRef name = spelling;
  bool isUnsigned = name.consume_front("unsigned ");
  return (isUnsigned ? "u" : "") + name.substr(name.rfind(' ') + 1).str();
}

std::string wordFor(const clang::TemplateArgument &argument) {
  switch (argument.getKind()) {
  case clang::TemplateArgument::Type:
    return wordFor(argument.getAsType());
  case clang::TemplateArgument::Declaration:
    return argument.getAsDecl()->getIdentifier() ? argument.getAsDecl()->getName().str() : "";
  case clang::TemplateArgument::Template:
    if (const clang::TemplateDecl *pattern = argument.getAsTemplate().getAsTemplateDecl())
      return pattern->getName().str();
    return "";
  case clang::TemplateArgument::Pack:
    return llvm::StringRef(suffixOf(argument.pack_elements())).ltrim('_').str();
  case clang::TemplateArgument::Integral:
    break;
  default:
    return "";
  }
  llvm::APSInt value = argument.getAsIntegral();
  if (argument.getIntegralType()->isBooleanType())
    return value.isZero() ? "false" : "true";
  if (const clang::EnumDecl *enumeration = argument.getIntegralType()->getAsEnumDecl())
    for (const clang::EnumConstantDecl *enumerator : enumeration->enumerators())
      if (llvm::APSInt::isSameValue(enumerator->getInitVal(), value))
        return enumerator->getName().str();
  std::string digits = llvm::toString(value, 10);
  return value.isNegative() ? "minus" + digits.substr(1) : digits;
}

std::string suffixOf(llvm::ArrayRef<clang::TemplateArgument> arguments) {
  std::string suffix;
  for (const clang::TemplateArgument &argument : arguments) {
    std::string word = argument.getIsDefaulted() ? "" : wordFor(argument);
    if (suffix.size() + word.size() >= longestSuffix)
      break;
    if (!word.empty())
      suffix += "_" + word;
  }
  return suffix;
}

llvm::StringRef wordFor(clang::OverloadedOperatorKind op, bool isUnary) {
  using namespace clang;
  static const llvm::DenseMap<unsigned, llvm::StringRef> words = {
      {OO_Plus, "add"},
      {OO_Minus, "subtract"},
      {OO_Star, "multiply"},
      {OO_Slash, "divide"},
      {OO_Percent, "remainder"},
      {OO_Caret, "xor"},
      {OO_Amp, "and"},
      {OO_Pipe, "or"},
      {OO_Tilde, "complement"},
      {OO_Exclaim, "not"},
      {OO_Equal, "assign"},
      {OO_Less, "less"},
      {OO_Greater, "greater"},
      {OO_PlusEqual, "add_assign"},
      {OO_MinusEqual, "subtract_assign"},
      {OO_StarEqual, "multiply_assign"},
      {OO_SlashEqual, "divide_assign"},
      {OO_PercentEqual, "remainder_assign"},
      {OO_CaretEqual, "xor_assign"},
      {OO_AmpEqual, "and_assign"},
      {OO_PipeEqual, "or_assign"},
      {OO_LessLess, "shift_left"},
      {OO_GreaterGreater, "shift_right"},
      {OO_EqualEqual, "equal"},
      {OO_ExclaimEqual, "not_equal"},
      {OO_LessEqual, "less_equal"},
      {OO_GreaterEqual, "greater_equal"},
      {OO_Spaceship, "compare"},
      {OO_PlusPlus, "increment"},
      {OO_MinusMinus, "decrement"},
      {OO_Arrow, "arrow"},
      {OO_Call, "call"},
      {OO_Subscript, "at"},
      {OO_New, "new"},
      {OO_Delete, "delete"},
  };
  if (isUnary && (op == OO_Minus || op == OO_Star))
    return op == OO_Minus ? "negate" : "deref";
  return words.lookup_or(op, "operator");
}

std::string ownNameOf(const clang::FunctionDecl &decl) {
  if (const auto *constructor = dyn_cast<clang::CXXConstructorDecl>(&decl)) {
    if (constructor->isCopyOrMoveConstructor())
      return constructor->isCopyConstructor() ? "copy" : "move";
    return returnsObject(*constructor) ? "make" : "init";
  }
  if (isa<clang::CXXDestructorDecl>(decl))
    return "destroy";
  if (isa<clang::CXXConversionDecl>(decl))
    return "to_" + wordFor(decl.getReturnType());
  if (decl.isOverloadedOperator()) {
    bool isMethod = isa<clang::CXXMethodDecl>(decl);
    std::string word =
        wordFor(decl.getOverloadedOperator(), decl.param_size() + isMethod == 1).str();
    return isMethod ? word : wordFor(decl.getParamDecl(0)->getType()) + "_" + word;
  }
  return decl.getIdentifier() ? decl.getName().str() : "literal";
}

/// Library names lose their underscores, which OpenCL reserves.
std::string publicForm(llvm::StringRef name) {
  llvm::StringRef trimmed = name.ltrim('_');
  return (trimmed.empty() || llvm::isDigit(trimmed[0]) ? name : trimmed).str();
}

/// The name of the variable that a lambda initialises, if it does.
std::string nameOfClosure(const clang::CXXRecordDecl &closure) {
  for (const clang::Decl *sibling : closure.getDeclContext()->decls())
    if (const auto *variable = dyn_cast<clang::VarDecl>(sibling))
      if (!isa<clang::ParmVarDecl>(variable) && variable->getIdentifier() &&
          variable->getType()->getAsCXXRecordDecl() == &closure)
        return variable->getName().str() + "_lambda";
  const auto *owner = dyn_cast<clang::FunctionDecl>(closure.getDeclContext());
  return owner && owner->getIdentifier() ? owner->getName().str() + "_lambda" : "lambda";
}

/// The arguments of a library's kernel run to pages, so a digest stands for all but the first,
/// which may say what it does. Other changes to the file leave the name as it is.
std::string nameOfLibraryKernel(const clang::FunctionDecl &kernel) {
  std::string name = publicForm(ownNameOf(kernel));
  const clang::TemplateArgumentList *arguments = kernel.getTemplateSpecializationArgs();
  if (!arguments)
    return name;
  const clang::TemplateArgument &first = arguments->get(0);
  if (first.getKind() == clang::TemplateArgument::Type)
    if (const clang::TagDecl *tag = first.getAsType()->getAsTagDecl();
        tag && tag->getIdentifier() && !tag->getName().contains_insensitive("policy"))
      name += "_" + publicForm(tag->getName());
  return name + "_" + llvm::utohexstr(llvm::xxh3_64bits(symbolOf(kernel)) & 0xffff, true, 4);
}

} // namespace

std::string nameOf(const clang::TagDecl &tag) {
  if (const auto *record = dyn_cast<clang::CXXRecordDecl>(&tag); record && record->isLambda())
    return publicForm(nameOfClosure(*record));
  std::string name = tag.getIdentifier() ? tag.getName().str() : "unnamed";
  if (const clang::TypedefNameDecl *alias = tag.getTypedefNameForAnonDecl())
    name = alias->getName();
  if (!isUsers(tag))
    name = publicForm(name);
  if (const auto *instance = dyn_cast<clang::ClassTemplateSpecializationDecl>(&tag))
    name += suffixOf(instance->getTemplateArgs().asArray());
  if (const auto *outer = dyn_cast<clang::TagDecl>(tag.getDeclContext()))
    return nameOf(*outer) + "_" + name;
  return name;
}

void nameFunction(const clang::FunctionDecl &decl, ir::Function &function) {
  if (decl.hasAttr<clang::CUDAGlobalAttr>() && !isUsers(decl)) {
    function.name = nameOfLibraryKernel(decl);
    return;
  }
  function.name = isUsers(decl) ? ownNameOf(decl) : publicForm(ownNameOf(decl));
  const auto *method = dyn_cast<clang::CXXMethodDecl>(&decl);
  if (method)
    function.name = nameOf(*method->getParent()) + "_" + function.name;
  if (const clang::TemplateArgumentList *arguments = decl.getTemplateSpecializationArgs())
    function.name += suffixOf(arguments->asArray());

  const auto *space = dyn_cast<clang::NamespaceDecl>(decl.getEnclosingNamespaceContext());
  function.distinctions = {space ? publicForm(space->getName()) : "",
                           method && method->isConst() ? "const" : ""};
  for (const clang::ParmVarDecl *parameter : decl.parameters())
    function.distinctions.push_back(wordFor(parameter->getType()));
}

std::optional<llvm::StringRef> annotationOf(const clang::Decl &decl, llvm::StringRef prefix) {
  for (const clang::Decl *redeclaration : decl.redecls())
    for (const auto *attribute : redeclaration->specific_attrs<clang::AnnotateAttr>())
      if (llvm::StringRef text = attribute->getAnnotation(); text.consume_front(prefix))
        return text;
  return std::nullopt;
}

bool isUsers(const clang::Decl &decl) {
  return decl.getLocation().isValid() &&
         !decl.getASTContext().getSourceManager().isInSystemHeader(decl.getLocation());
}

} // namespace cuport::lower
