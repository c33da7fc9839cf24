#include "rewriters/host/assertions.h"

#include "rewriters/host/steps.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace cuport::host {
namespace {

using namespace clang;
using llvm::formatv;
using Strings = std::vector<std::string>;

/// Empty if the end of the file cannot name it simply.
std::string nameAtEnd(const NamedDecl &decl) {
  const auto *tag = dyn_cast<TagDecl>(&decl);
  if (const TypedefNameDecl *alias = tag ? tag->getTypedefNameForAnonDecl() : nullptr)
    return nameAtEnd(*alias);
  if (!decl.getIdentifier() || decl.getAccess() == AS_private || decl.getAccess() == AS_protected ||
      isa<ClassTemplateSpecializationDecl, VarTemplateSpecializationDecl>(decl) ||
      decl.isTemplated())
    return "";
  const DeclContext *scope = decl.getDeclContext()->getRedeclContext();
  while (const auto *space = dyn_cast<NamespaceDecl>(scope)) {
    if (!space->isAnonymousNamespace())
      break;
    scope = scope->getParent()->getRedeclContext();
  }
  if (scope->isTranslationUnit())
    return "::" + decl.getNameAsString();
  std::string outer = scope->isFunctionOrMethod() ? "" : nameAtEnd(*cast<NamedDecl>(scope));
  return outer.empty() ? "" : outer + "::" + decl.getNameAsString();
}

/// A 64-bit integer has other names on Windows.
bool isSpelledAlike(QualType type, const ASTContext &context) {
  while (!type->getPointeeType().isNull() || type->isArrayType())
    type = QualType(type.getNonReferenceType()->getPointeeOrArrayElementType(), 0);
  return type->isBuiltinType() && (!type->isIntegerType() || context.getTypeSize(type) != 64);
}

std::string valueLine(const std::string &name, const llvm::APSInt &value) {
  return formatv("CUPORT_VALUE({0}, {1}{2});", name, llvm::toString(value, 10),
                 value.isRepresentableByInt64() ? "" : "u");
}

Strings assertionsOfRecord(const RecordDecl &record, const std::string &name) {
  const ASTContext &context = record.getASTContext();
  Strings lines = {formatv("CUPORT_SIZE({0}, {1});", name,
                           context.getASTRecordLayout(&record).getSize().getQuantity())};
  const auto *type = dyn_cast<CXXRecordDecl>(&record);
  for (const FieldDecl *field : record.fields()) {
    if (field->getAccess() != AS_public || field->isBitField() || !field->getIdentifier() ||
        field->getType()->isReferenceType() || (type && type->getNumVBases()))
      return {};
    std::string own = formatv("decltype({0}::{1})", name, field->getName());
    lines.push_back(formatv(
        "CUPORT_FIELD({0}, {1}, {2}, {3});", name, field->getName(),
        context.getFieldOffset(field) / 8,
        isSpelledAlike(field->getType(), context) ? spell(field->getType(), context) : own));
  }
  return lines;
}

} // namespace

Strings assertionsOf(const NamedDecl &decl) {
  const ASTContext &context = decl.getASTContext();
  if (const auto *enumeration = dyn_cast<EnumDecl>(&decl)) {
    Strings lines;
    for (const EnumConstantDecl *enumerator : enumeration->enumerators()) {
      if (nameAtEnd(*enumerator).empty() || enumeration->getAccess() == AS_private ||
          enumeration->getAccess() == AS_protected)
        return {};
      lines.push_back(valueLine(nameAtEnd(*enumerator), enumerator->getInitVal()));
    }
    return lines;
  }
  std::string name = nameAtEnd(decl);
  if (name.empty())
    return {};
  if (const auto *record = dyn_cast<RecordDecl>(&decl))
    return assertionsOfRecord(*record, name);
  if (const auto *alias = dyn_cast<TypedefNameDecl>(&decl))
    return isSpelledAlike(alias->getUnderlyingType(), context)
               ? Strings{formatv("CUPORT_TYPE({0}, {1});", name,
                                 spell(alias->getUnderlyingType(), context))}
               : Strings();
  const auto &variable = cast<VarDecl>(decl);
  const APValue *value = variable.evaluateValue();
  return value && value->isInt() && variable.isUsableInConstantExpressions(context)
             ? Strings{valueLine(name, value->getInt())}
             : Strings();
}

Strings assertionsOfElements(const VarDecl &variable) {
  const ASTContext &context = variable.getASTContext();
  QualType element = context.getBaseElementType(variable.getType()).getUnqualifiedType();
  std::string name = nameAtEnd(variable);
  if (name.empty() || !element->isBuiltinType())
    return {};
  return {formatv("CUPORT_ELEMENTS({0}, {1}, {2});", name,
                  element->isFloatingType() ? "floating_point" : "integral",
                  context.getTypeSizeInChars(element).getQuantity())};
}

Strings assertionsOf(const IdentifierInfo &name, const MacroInfo &macro,
                     const Preprocessor &preprocessor) {
  const MacroDirective *last = preprocessor.getLocalMacroDirective(&name);
  if (!last || last->getMacroInfo() != &macro || macro.isVariadic())
    return {};
  std::string body, use = name.getName().str();
  int depth = 0;
  for (const Token &token : macro.tokens()) {
    std::string word = preprocessor.getSpelling(token);
    depth += token.is(tok::l_paren) - token.is(tok::r_paren);
    // The port may rewrite some of these, and none means the same in another place.
    if (depth < 0 || word.starts_with("#") || word.starts_with("_Pragma") ||
        word.starts_with("cuda") || word == "__COUNTER__" || word == "dim3" || word == "<<<" ||
        word == "__forceinline__")
      return {};
    body += (token.hasLeadingSpace() && !body.empty() ? " " : "") + word;
  }
  auto parameters =
      llvm::map_range(macro.params(), [](const IdentifierInfo *one) { return one->getName(); });
  if (macro.isFunctionLike())
    use += "(" + llvm::join(parameters, ", ") + ")";
  return depth == 0 ? Strings{formatv("CUPORT_MACRO({0}, {1});", use, body)} : Strings();
}

} // namespace cuport::host
