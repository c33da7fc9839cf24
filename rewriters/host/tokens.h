// The user's tokens after macro expansion, and the way back to where each is written.
#pragma once

#include "rewriters/frontend/unit.h"

#include "llvm/ADT/DenseMap.h"

#include <optional>

namespace clang {
class Decl;
class LangOptions;
class SourceManager;
} // namespace clang

namespace cuport::host {

/// The tokens from `first` to `last`, both included.
struct TokenRange {
  size_t first, last;
};

/// Bytes of a file as the user wrote it.
struct Span {
  const frontend::SourceFile *file;
  size_t begin, end;

  llvm::StringRef text() const { return llvm::StringRef(file->text).slice(begin, end); }
};

class Tokens {
public:
  explicit Tokens(const frontend::Unit &unit);

  size_t size() const { return unit.tokens.size(); }
  clang::SourceLocation location(size_t index) const { return unit.tokens[index].location; }
  /// False beyond either end.
  bool is(size_t index, clang::tok::TokenKind kind) const {
    return index < size() && unit.tokens[index].kind == kind;
  }
  llvm::StringRef text(size_t index) const;
  size_t indexOf(clang::SourceLocation location) const;
  TokenRange rangeOf(clang::SourceRange range) const {
    return {indexOf(range.getBegin()), indexOf(range.getEnd())};
  }
  /// The bracket that closes the one at `opening`.
  size_t closing(size_t opening) const;
  /// The first token of the declaration that has `index` among its specifiers.
  size_t declarationStart(size_t index) const;

  /// The tokens on one line, without CUDA's attributes.
  std::string print(TokenRange range) const;

  /// The text that gives just these tokens, in a file or a macro's argument.
  std::optional<Span> spanOf(TokenRange range) const;
  std::optional<Span> spanOf(clang::CharSourceRange range) const;
  /// The place just before a token, if no macro would have to be split to get there.
  std::optional<Span> placeBefore(size_t index) const;
  /// Where the comment just above `decl` starts, or else `span`, which is the text of `decl`.
  size_t startOfComment(Span span, const clang::Decl &decl) const;
  /// Like `spanOf`, but in whatever text has the token `anchor`, even a macro's definition.
  std::optional<Span> spanBeside(size_t anchor, TokenRange range) const;
  /// Whether both tokens are written out in the same file or macro definition.
  bool areWrittenTogether(size_t a, size_t b) const;
  /// `range`, grown so that it splits no use of a macro.
  TokenRange wholeMacros(TokenRange range) const;

  const frontend::Unit &unit;
  const clang::SourceManager &sources;
  const clang::LangOptions &language;

private:
  clang::SourceLocation outsideArguments(size_t index) const;
  std::optional<clang::SourceLocation> edgeIn(clang::FileID text, clang::SourceLocation location,
                                              bool isEnd) const;

  llvm::DenseMap<clang::SourceLocation, size_t> indices;
};

} // namespace cuport::host
