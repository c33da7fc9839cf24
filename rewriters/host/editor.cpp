// Turns edits of tokens into edits of text. A macro is expanded only where an edit falls inside it.
#include "rewriters/host/editor.h"

#include "rewriters/lower/source.h"

#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

namespace cuport::host {
namespace {

using llvm::StringRef;

/// The directives in `text` that code after it may depend on: every `#define` and `#undef`, and
/// the conditionals if there is one of those or they reach outside `text`.
std::vector<StringRef> lastingDirectives(const std::string &text,
                                         const clang::LangOptions &language, const Plan *plan) {
  std::vector<StringRef> directives;
  bool areNeeded = false;
  int depth = 0;
  clang::Lexer lexer({}, language, text.data(), text.data(), text.data() + text.size());
  clang::Token token;
  for (lexer.LexFromRawLexer(token); token.isNot(clang::tok::eof); lexer.LexFromRawLexer(token)) {
    if (token.isNot(clang::tok::hash) || !token.isAtStartOfLine())
      continue;
    size_t start = lexer.getCurrentBufferOffset() - 1;
    lexer.setParsingPreprocessorDirective(true);
    lexer.LexFromRawLexer(token);
    StringRef name = token.is(clang::tok::raw_identifier) ? token.getRawIdentifier() : "";
    bool setsMacro = name == "define" || name == "undef";
    if (setsMacro && plan) {
      lexer.LexFromRawLexer(token);
      setsMacro = token.isNot(clang::tok::raw_identifier) ||
                  !plan->deadMacros.contains(token.getRawIdentifier().str());
    }
    while (!token.isOneOf(clang::tok::eod, clang::tok::eof))
      lexer.LexFromRawLexer(token);
    bool continues = name.starts_with("el") || name == "endif";
    areNeeded |= setsMacro || (continues && depth == 0);
    depth += name.starts_with("if") - (name == "endif");
    if (setsMacro || continues || name.starts_with("if"))
      directives.push_back(StringRef(text).slice(start, lexer.getCurrentBufferOffset()));
  }
  return areNeeded || depth != 0 ? directives : std::vector<StringRef>();
}

/// Just the line breaks of `text`, each with its backslash.
std::string lineBreaksOf(StringRef text) {
  std::string breaks;
  for (size_t at = text.find('\n'); at != StringRef::npos; at = text.find('\n', at + 1))
    breaks += text.take_front(at).rtrim('\r').ends_with("\\") ? " \\\n" : "\n";
  return breaks;
}

} // namespace

void Editor::replace(TokenRange range, std::string text, StringRef term, Reach reach) {
  edits.insert({range.first, range.last + 1, std::move(text), term.str(), reach});
}

void Editor::rename(TokenRange range, const std::string &text, StringRef term) {
  edits.insert(*renamings.insert({range.first, range.last + 1, text, term.str(), Anywhere}));
}

void Editor::insertBefore(size_t token, std::string text, StringRef term) {
  edits.insert({token, token, std::move(text), term.str(), Anywhere});
}

void Editor::replaceText(Span span, StringRef text, StringRef term, Edit::Kind kind) {
  std::string old = span.text().str(), result = text.str();
  const char *done = old.data();
  for (StringRef directive : lastingDirectives(old, tokens.language, plan)) {
    if (style == Style::SameLines)
      result.append(std::count(done, directive.begin(), '\n'), '\n');
    else if (!result.ends_with('\n'))
      result += '\n';
    result += directive;
    done = directive.end();
  }
  if (style == Style::SameLines)
    result += lineBreaksOf(StringRef(old).drop_front(done - old.data()));
  File &file = files[span.file->path];
  file.edits.push_back(
      {span.begin, span.end - span.begin, file.withLineEndings(result), term.str(), kind});
}

std::string Editor::copyOf(TokenRange range) const {
  for (const TokenEdit &edit : renamings)
    if (edit.first >= range.first && edit.end <= range.last + 1)
      return (edit.first > range.first ? tokens.print({range.first, edit.first - 1}) + " " : "") +
             edit.text + (edit.end <= range.last ? " " + copyOf({edit.end, range.last}) : "");
  std::optional<Span> span = style == Style::Readable ? tokens.spanOf(range) : std::nullopt;
  return span ? span->text().str() : tokens.print(range);
}

std::optional<Span> Editor::spanOf(const TokenEdit &edit) const {
  return edit.first == edit.end ? tokens.placeBefore(edit.first) : tokens.spanOf(edit.touched());
}

/// Whether a macro makes a string of the text, which the program may print.
bool Editor::isQuoted(const TokenEdit &edit, TokenRange region) const {
  auto squeezed = [](StringRef text) {
    std::string rest = text.str();
    std::erase_if(rest, [](char c) { return llvm::isSpace(c) || c == '\\'; });
    return rest;
  };
  // A lone bracket would be found in any string; the other edits of its launch decide.
  std::optional<Span> span = edit.end > edit.first + 1 ? spanOf(edit) : std::nullopt;
  for (size_t i = region.first; span && i <= region.last; i++)
    if (tokens.is(i, clang::tok::string_literal) &&
        tokens.sources.isWrittenInScratchSpace(tokens.sources.getSpellingLoc(tokens.location(i))) &&
        StringRef(squeezed(tokens.text(i))).contains(squeezed(span->text())))
      return true;
  return false;
}

/// Whether a macro repeats the text, and some copy does not get this same edit.
bool Editor::missesCopies(const TokenEdit &edit, TokenRange region,
                          llvm::ArrayRef<TokenEdit> group) const {
  auto writtenAt = [&](size_t token) {
    return tokens.sources.getSpellingLoc(tokens.location(token));
  };
  if (!tokens.sources.isMacroArgExpansion(tokens.location(edit.first)) ||
      writtenAt(edit.first) != tokens.sources.getFileLoc(tokens.location(edit.first)))
    return false;
  for (size_t i = region.first; i <= region.last; i++)
    if (writtenAt(i) == writtenAt(edit.first) && llvm::none_of(group, [&](const TokenEdit &other) {
          return other.first == i && other.text == edit.text;
        }))
      return true;
  return false;
}

void Editor::expand(TokenRange region, llvm::ArrayRef<TokenEdit> inside, Diagnostics &diagnostics) {
  std::string text;
  auto add = [&](StringRef piece) {
    bool clings = text.empty() || piece.empty() || text.back() == '(' || piece.front() == ')';
    text.append(clings ? "" : " ").append(piece);
  };
  size_t next = region.first;
  for (const TokenEdit &edit : inside) {
    if (edit.first > next)
      add(tokens.print({next, edit.first - 1}));
    add(edit.text);
    next = edit.end;
  }
  add(tokens.print({next, region.last}));

  const clang::SourceManager &sources = tokens.sources;
  clang::SourceLocation start = sources.getExpansionLoc(tokens.location(region.first));
  clang::SourceLocation end = sources.getExpansionRange(tokens.location(region.last)).getEnd();
  if (std::optional<Span> span = tokens.spanOf(clang::CharSourceRange::getTokenRange(start, end)))
    replaceText(*span, text, "macro");
  else
    diagnostics.unsupported(lower::locationOf(start, sources),
                            "code that starts in one file and ends in another",
                            "move it into one file");
}

void Editor::finish(Diagnostics &diagnostics) {
  std::vector<TokenEdit> outermost;
  for (const TokenEdit &edit : edits)
    if (outermost.empty() || outermost.back().end <= edit.first)
      outermost.push_back(edit);

  // Edits that share the use of a macro stand or fall together.
  for (llvm::ArrayRef<TokenEdit> rest = outermost; !rest.empty();) {
    TokenRange region = tokens.wholeMacros(rest.front().touched());
    size_t count = 1;
    for (; count < rest.size() && rest[count].first <= region.last; count++)
      region.last = tokens.wholeMacros(rest[count].touched()).last;
    llvm::ArrayRef<TokenEdit> group = rest.take_front(count);
    rest = rest.drop_front(count);

    auto needsExpansion = [&](const TokenEdit &edit) {
      return edit.reach == ByExpanding || isQuoted(edit, region) ||
             (edit.reach == Anywhere && (!spanOf(edit) || missesCopies(edit, region, group)));
    };
    if (llvm::any_of(group, needsExpansion)) {
      expand(region, group, diagnostics);
      continue;
    }
    for (const TokenEdit &edit : group)
      if (edit.reach == Anywhere)
        replaceText(*spanOf(edit), edit.text, edit.term);
  }
}

} // namespace cuport::host
