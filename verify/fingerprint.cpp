#include "verify/fingerprint.h"

#include "verify/record.h"

#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

namespace cuport::verify {

Hash hashOfTokens(const std::string &source) {
  clang::LangOptions language;
  language.CPlusPlus = language.CPlusPlus11 = language.CPlusPlus14 = true;
  language.LineComment = language.RawStringLiterals = true;
  const char *start = source.c_str();
  clang::Lexer lexer({}, language, start, start, start + source.size());
  Hash hash = 0;
  clang::Token token;
  for (lexer.LexFromRawLexer(token); token.isNot(clang::tok::eof); lexer.LexFromRawLexer(token)) {
    std::string text(lexer.getBufferLocation() - token.getLength(), token.getLength());
    std::erase(text, '\r');
    hash = chain(hash, llvm::arrayRefFromStringRef(text));
  }
  return hash;
}

} // namespace cuport::verify
