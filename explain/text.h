// A source file to show: its lines, its tokens, and the marks on it.
#pragma once

#include "common/lexer.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <map>
#include <string>
#include <vector>

namespace cuport::explain {

struct Token {
  using Kind = RawToken::Kind;
  using enum RawToken::Kind;

  Kind kind;
  llvm::StringRef text;
  unsigned line;

  bool operator==(llvm::StringRef other) const { return text == other; }
};

using Tokens = llvm::ArrayRef<Token>;

/// Each punctuation character is a token of its own.
std::vector<Token> lex(llvm::StringRef text);

/// Part of a line that looks the same throughout.
struct Piece {
  std::string text;
  Token::Kind kind = Token::Punctuation;
  /// The notes that mark it.
  std::vector<unsigned> notes = {};
};

struct Line {
  /// From 1. Line 0 is a gap.
  unsigned number = 0;
  std::vector<Piece> pieces = {};
};

class Text {
public:
  Text(std::string name, std::string bytes);
  Text(const Text &) = delete;

  unsigned lineCount() const { return starts.size() - 1; }
  unsigned lineAt(size_t offset) const;
  /// Without its line ending. It is empty if there is no such line.
  llvm::StringRef line(unsigned number) const;
  /// The tokens, without comments, from the line `first` to the line `last`.
  Tokens code(unsigned first, unsigned last) const;
  Tokens code(unsigned line) const { return code(line, line); }

  /// `part` must point into `bytes`.
  void mark(llvm::StringRef part, unsigned note);
  void clearMarks() { marks.clear(); }
  Line show(unsigned number) const;

  const std::string name, bytes;

private:
  std::vector<size_t> starts;
  std::vector<Token> tokens, withoutComments;
  std::multimap<unsigned, std::pair<llvm::StringRef, unsigned>> marks;
};

/// The text from the first of `tokens` to the last.
llvm::StringRef spanOf(Tokens tokens);

/// UTF-8 for `bytes`, which are in `encoding`. What is not valid becomes U+FFFD, as do the control
/// characters that could steer a terminal or reorder a line.
std::string printable(llvm::StringRef bytes, const std::string &encoding = "UTF-8");
bool isEncoding(const std::string &name);

} // namespace cuport::explain
