// Only the plainest forms pass. Any other is left as a copy on each side, with a check.
#include "rewriters/port/portable.h"

#include "common/lexer.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Regex.h"

namespace cuport::port {
namespace {

using host::Definition;
using llvm::StringRef;
using Tokens = llvm::ArrayRef<RawToken>;

/// `long` has 32 bits on Windows, and OpenCL's `bool` any size.
bool isNumberType(StringRef word) {
  return llvm::is_contained({"char", "short", "int", "signed", "unsigned", "float", "double"},
                            word);
}

bool isVectorType(StringRef word) {
  static const llvm::Regex alike("^((u?(char|short|int)|float)[24]|double2)$");
  return alike.match(word);
}

bool isInBothLibraries(StringRef word) {
  static const llvm::Regex alike(
      "^((FLT|DBL)_(MAX|MIN|EPSILON)|INT_(MAX|MIN)|UINT_MAX|M_(E|PI|PI_2|PI_4|SQRT2|LN2))$");
  return alike.match(word);
}

bool isPlainLiteral(StringRef text) {
  static const llvm::Regex alike(
      "^(0[xX][0-9a-fA-F]+[uU]?|[0-9]+[uU]?|[0-9]*\\.?[0-9]*([eE][-+]?[0-9]+)?[fF]?)$");
  return alike.match(text);
}

/// The printer takes a name for one operand, so `1 + 2` would not do.
bool isOneOperand(Tokens body) {
  if (body.size() == 2 && body[0].text == "-")
    body = body.drop_front();
  int depth = 0;
  for (const RawToken &token : body) {
    depth += (token.text == "(") - (token.text == ")");
    if (depth == 0)
      return &token == &body.back();
  }
  return false;
}

std::optional<std::vector<std::string>> needsOf(Tokens tokens, const Definition &definition) {
  std::vector<std::string> needs;
  for (auto [index, token] : llvm::enumerate(tokens)) {
    StringRef word = token.text, next = index + 1 < tokens.size() ? tokens[index + 1].text : "";
    bool isStructs = definition.kind == Definition::Struct;
    if (token.kind == RawToken::Literal ? !isPlainLiteral(word)
        : token.kind == RawToken::Word
            ? next == "(" && word != "sizeof"
            : word == "::" || word.starts_with("#") ||
                  (isStructs && (word == ":" || word == "=" || word == "&")))
      return std::nullopt;
    // A pointer needs an address space in OpenCL.
    if (word == "*" && index > 0 &&
        (isNumberType(tokens[index - 1].text) || llvm::is_contained(definition.names, next) ||
         llvm::is_contained(definition.fields, next)))
      return std::nullopt;
    bool isKnown = isNumberType(word) || word == "sizeof" ||
                   (isStructs && (word == "struct" || isVectorType(word))) ||
                   (definition.kind == Definition::Macro && isInBothLibraries(word));
    if (token.kind == RawToken::Word && !isKnown && !llvm::is_contained(definition.names, word) &&
        !llvm::is_contained(definition.fields, word))
      needs.push_back(word.str());
  }
  return needs;
}

/// Adjusts the text of a struct or an enum, so that C knows its name without a keyword too.
std::optional<std::string> tagForm(const Definition &definition, StringRef text, Tokens &tokens) {
  bool isEnum = definition.kind == Definition::Enum, isTypedef = tokens.front().text == "typedef";
  tokens = tokens.drop_front(isTypedef);
  if (tokens.front().text != (isEnum ? "enum" : "struct"))
    return std::nullopt;
  std::string tag = tokens[1].text == "{" ? "" : tokens[1].text.str();
  std::string alias = isTypedef ? tokens[tokens.size() - 2].text.str() : "";
  tokens = tokens.drop_front(tag.empty() ? 1 : 2).drop_back(1 + isTypedef);
  if (tokens.empty() || tokens.front().text != "{" || tokens.back().text != "}")
    return std::nullopt;
  if (!isEnum)
    return text.str() +
           (tag.empty() || tag == alias ? "" : "\ntypedef struct " + tag + " " + tag + ";");
  if (isTypedef && !tag.empty() && tag != alias)
    return std::nullopt;
  // C's own type for an enum may be unsigned, and C++ computes with an `int`.
  std::string name = isTypedef ? alias : tag;
  StringRef body = text.slice(tokens.front().offset, tokens.back().offset + 1);
  return name.empty() ? text.str()
                      : "enum " + name + " " + body.str() + ";\n#ifndef __cplusplus\ntypedef int " +
                            name + ";\n#endif";
}

} // namespace

std::optional<Portable> portableForm(const Definition &definition, StringRef text) {
  const std::vector<RawToken> all = rawTokensOf(text);
  Tokens tokens = all;
  std::optional<std::string> form;
  if (definition.kind == Definition::Macro) {
    tokens = tokens.drop_front(3);
    // One that names a type is as a typedef, below.
    if (isOneOperand(tokens) && !isNumberType(tokens.front().text))
      form = text;
  } else if (definition.kind == Definition::Constant) {
    tokens = tokens.drop_while([](const RawToken &token) {
      return llvm::is_contained({"static", "inline", "const", "constexpr"}, token.text);
    });
    if (isNumberType(tokens.front().text) &&
        llvm::any_of(tokens, [](auto &token) { return token.text == "="; }))
      form = "CUPORT_CONSTANT " + text.drop_front(tokens.front().offset).str();
  } else if (definition.kind != Definition::Alias) {
    // The translator picks literals and helpers by a typedef's type, so that is never shared.
    form = tagForm(definition, text, tokens);
  }
  std::optional<std::vector<std::string>> needs = form ? needsOf(tokens, definition) : std::nullopt;
  return needs ? std::optional(Portable{*form, *needs}) : std::nullopt;
}

std::string preambleFor(StringRef texts) {
  std::string lines;
  if (llvm::any_of(rawTokensOf(texts),
                   [](const RawToken &token) { return isVectorType(token.text); }))
    lines += "#ifndef __OPENCL_C_VERSION__\n#include <vector_types.h>\n#endif\n\n";
  if (texts.contains("CUPORT_CONSTANT"))
    lines += "#ifdef __OPENCL_C_VERSION__\n#define CUPORT_CONSTANT __constant\n#elif "
             "defined(__cplusplus)\n"
             "#define CUPORT_CONSTANT constexpr\n#else\n#define CUPORT_CONSTANT static "
             "const\n#endif\n\n";
  return lines;
}

} // namespace cuport::port
