#include "verify/fingerprint.h"

#include "verify/record.h"

#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

namespace cuport::verify {

std::vector<llvm::StringRef> tokensOf(const std::string &source) {
  clang::LangOptions language;
  language.CPlusPlus = language.CPlusPlus11 = language.CPlusPlus14 = true;
  language.LineComment = language.RawStringLiterals = true;
  const char *start = source.c_str();
  clang::Lexer lexer({}, language, start, start, start + source.size());
  std::vector<llvm::StringRef> tokens;
  clang::Token token;
  for (lexer.LexFromRawLexer(token); token.isNot(clang::tok::eof); lexer.LexFromRawLexer(token))
    tokens.emplace_back(lexer.getBufferLocation() - token.getLength(), token.getLength());
  return tokens;
}

Hash hashOfTokens(const std::string &source) {
  Hash hash = 0;
  for (llvm::StringRef token : tokensOf(source)) {
    std::string text = token.str();
    std::erase(text, '\r');
    hash = chain(hash, llvm::arrayRefFromStringRef(text));
  }
  return hash;
}

} // namespace cuport::verify
