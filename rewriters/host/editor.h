// Turns edits of tokens into edits of text. A macro is expanded only where an edit falls inside it.
#pragma once

#include "rewriters/host/rewrite.h"
#include "rewriters/host/tokens.h"

namespace cuport::host {

class Editor {
public:
  Editor(const Tokens &tokens, Style style, const Plan *plan, Files &files)
      : tokens(tokens), style(style), plan(plan), files(files) {}

  enum Reach {
    /// In the text if the tokens can be found there, else by expanding macros.
    Anywhere,
    ByExpanding,
    /// The caller edits the text itself. This is for a macro that another edit has expanded.
    IfExpanded
  };

  void replace(TokenRange range, std::string text, llvm::StringRef term, Reach reach = Anywhere);
  /// The same, but it holds in what `copyOf` gives too.
  void rename(TokenRange range, const std::string &text, llvm::StringRef term);
  void insertBefore(size_t token, std::string text, llvm::StringRef term);
  /// Preprocessor lines inside `span` stay if the code after it may depend on them.
  void replaceText(Span span, llvm::StringRef text, llvm::StringRef term,
                   Edit::Kind kind = Edit::Replace);
  /// The tokens as the user wrote them where that suits the style, else on one line.
  std::string copyOf(TokenRange range) const;
  /// Makes the text edits that the token edits amount to.
  void finish(Diagnostics &diagnostics);

  const Tokens &tokens;
  const Style style;
  /// Null unless this is for a port.
  const Plan *const plan;

private:
  struct TokenEdit {
    /// The tokens from `first` up to `end`, which is `first` for an insertion.
    size_t first, end;
    std::string text, term;
    Reach reach;

    TokenRange touched() const { return {first, std::max(first + 1, end) - 1}; }
    /// At one place, insertions come first, then the edit that covers the others.
    bool operator<(const TokenEdit &other) const {
      return std::tuple(first, other.first == other.end, other.end) <
             std::tuple(other.first, first == end, end);
    }
  };

  std::optional<Span> spanOf(const TokenEdit &edit) const;
  bool isQuoted(const TokenEdit &edit, TokenRange region) const;
  bool missesCopies(const TokenEdit &edit, TokenRange region,
                    llvm::ArrayRef<TokenEdit> group) const;
  void expand(TokenRange region, llvm::ArrayRef<TokenEdit> inside, Diagnostics &diagnostics);

  Files &files;
  std::multiset<TokenEdit> edits, renamings;
};

} // namespace cuport::host
