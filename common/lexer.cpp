#include "common/lexer.h"

#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"

namespace cuport {
namespace {

RawToken::Kind kindOf(const clang::Token &token) {
  if (token.is(clang::tok::raw_identifier))
    return RawToken::Word;
  if (token.is(clang::tok::comment))
    return RawToken::Comment;
  return token.isLiteral() ? RawToken::Literal : RawToken::Punctuation;
}

} // namespace

std::vector<RawToken> rawTokensOf(llvm::StringRef text, LexOptions options) {
  // A stored record knows its source by these tokens, so other settings would make it stale.
  clang::LangOptions language;
  language.CPlusPlus = language.CPlusPlus11 = language.CPlusPlus14 = true;
  language.LineComment = language.RawStringLiterals = true;
  language.CUDA = options.isCuda;
  std::string terminated = text.str();
  const char *start = terminated.c_str();
  clang::Lexer lexer({}, language, start, start, start + text.size());
  lexer.SetCommentRetentionState(options.keepsComments);
  std::vector<RawToken> tokens;
  clang::Token token;
  for (lexer.LexFromRawLexer(token); token.isNot(clang::tok::eof); lexer.LexFromRawLexer(token)) {
    size_t offset = lexer.getCurrentBufferOffset() - token.getLength();
    tokens.push_back(
        {kindOf(token), text.substr(offset, token.getLength()), offset, token.isAtStartOfLine()});
  }
  return tokens;
}

} // namespace cuport
