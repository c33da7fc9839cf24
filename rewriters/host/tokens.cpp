// The user's tokens after macro expansion, and the way back to where each is written.
#include "rewriters/host/tokens.h"

#include "rewriters/lower/source.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Lexer.h"

namespace cuport::host {

using namespace clang;

Tokens::Tokens(const frontend::Unit &unit)
    : unit(unit), sources(unit.compiler->getSourceManager()),
      language(unit.compiler->getLangOpts()) {
  for (size_t i = 0; i < size(); i++)
    indices[location(i)] = i;
}

StringRef Tokens::text(size_t index) const {
  return {sources.getCharacterData(location(index)), unit.tokens[index].length};
}

size_t Tokens::indexOf(SourceLocation location) const {
  if (auto found = indices.find(location); found != indices.end())
    return found->second;
  // The parser splits `>>`: the first half is an expansion of it, and the second is inside it.
  if (location.isValid() && indices.contains(location.getLocWithOffset(-1)))
    return indexOf(location.getLocWithOffset(-1));
  if (location.isMacroID())
    return indexOf(sources.getImmediateExpansionRange(location).getBegin());
  internalError("no token where the AST has one", lower::locationOf(location, sources));
}

size_t Tokens::closing(size_t opening) const {
  int depth = 0;
  for (size_t i = opening; i < size(); i++) {
    depth += is(i, tok::l_paren) || is(i, tok::l_brace) || is(i, tok::l_square);
    depth -= is(i, tok::r_paren) || is(i, tok::r_brace) || is(i, tok::r_square);
    if (depth == 0)
      return i;
  }
  return size() - 1;
}

size_t Tokens::declarationStart(size_t index) const {
  auto endsAnother = [&](size_t i) {
    return is(i, tok::semi) || is(i, tok::l_brace) || is(i, tok::r_brace) || is(i, tok::colon);
  };
  while (index > 0 && !endsAnother(index - 1))
    index--;
  return index;
}

std::string Tokens::print(TokenRange range) const {
  auto isCudaAttribute = [&](size_t i) {
    return is(i, tok::kw___attribute) && i + 3 < size() &&
           llvm::is_contained({"global", "device", "host", "shared", "constant", "launch_bounds"},
                              text(i + 3).trim('_'));
  };
  std::string line;
  for (size_t i = range.first; i <= range.last && i < size(); i++) {
    if (isCudaAttribute(i)) {
      i = closing(i + 1);
      continue;
    }
    StringRef word = text(i);
    bool clings = line.empty() || line.back() == '(' || line.back() == '[' ||
                  StringRef(",;)]").contains(word.front()) ||
                  (is(i - 1, tok::identifier) && (word == "(" || word == "["));
    line.append(clings ? "" : " ").append(word);
  }
  return line;
}

std::optional<Span> Tokens::spanOf(CharSourceRange range) const {
  range = Lexer::makeFileCharRange(range, sources, language);
  const frontend::SourceFile *file = range.isValid() ? unit.fileAt(range.getBegin()) : nullptr;
  if (!file)
    return std::nullopt;
  return Span{file, file->originalOffset(sources.getFileOffset(range.getBegin())),
              file->originalOffset(sources.getFileOffset(range.getEnd()))};
}

std::optional<Span> Tokens::spanOf(TokenRange range) const {
  return spanOf(CharSourceRange::getTokenRange(location(range.first), location(range.last)));
}

std::optional<Span> Tokens::placeBefore(size_t index) const {
  SourceLocation start = location(index);
  if (start.isMacroID())
    Lexer::isAtStartOfMacroExpansion(start, sources, language, &start);
  std::optional<Span> span = spanOf(CharSourceRange::getTokenRange(start, start));
  if (span)
    span->end = span->begin;
  return span;
}

size_t Tokens::startOfComment(Span span, const Decl &decl) const {
  const RawComment *comment = unit.context().getRawCommentForDeclNoCache(&decl);
  auto above =
      comment ? spanOf(CharSourceRange::getCharRange(comment->getSourceRange())) : std::nullopt;
  if (!above || above->file != span.file || above->end > span.begin)
    return span.begin;
  StringRef text = span.file->text, gap = text.slice(above->end, span.begin);
  bool startsLine = above->begin == 0 || text.take_front(above->begin).rtrim(" \t").ends_with("\n");
  return gap.trim().empty() && gap.count('\n') <= 1 && startsLine ? above->begin : span.begin;
}

SourceLocation Tokens::outsideArguments(size_t index) const {
  SourceLocation written = location(index);
  while (sources.isMacroArgExpansion(written))
    written = sources.getImmediateSpellingLoc(written);
  return written;
}

bool Tokens::areWrittenTogether(size_t a, size_t b) const {
  return sources.getFileID(outsideArguments(a)) == sources.getFileID(outsideArguments(b));
}

/// The token of `text` whose expansion starts, or ends, with the token at `location`.
std::optional<SourceLocation> Tokens::edgeIn(FileID text, SourceLocation location,
                                             bool isEnd) const {
  if (sources.getFileID(location) == text)
    return location;
  if (location.isFileID())
    return std::nullopt;
  if (sources.isMacroArgExpansion(location))
    if (auto written = edgeIn(text, sources.getImmediateSpellingLoc(location), isEnd))
      return written;
  int length = Lexer::MeasureTokenLength(sources.getSpellingLoc(location), sources, language);
  SourceLocation use;
  bool isEdge =
      isEnd ? sources.isAtEndOfImmediateMacroExpansion(location.getLocWithOffset(length), &use)
            : sources.isAtStartOfImmediateMacroExpansion(location, &use);
  return isEdge ? edgeIn(text, use, isEnd) : std::nullopt;
}

std::optional<Span> Tokens::spanBeside(size_t anchor, TokenRange range) const {
  FileID text = sources.getFileID(outsideArguments(anchor));
  auto first = edgeIn(text, location(range.first), false);
  auto last = edgeIn(text, location(range.last), true);
  if (!first || !last)
    return std::nullopt;
  return spanOf(CharSourceRange::getTokenRange(sources.getSpellingLoc(*first),
                                               sources.getSpellingLoc(*last)));
}

TokenRange Tokens::wholeMacros(TokenRange range) const {
  auto shareMacro = [&](size_t a, size_t b) {
    return sources.getExpansionLoc(location(a)) == sources.getExpansionLoc(location(b));
  };
  while (range.first > 0 && shareMacro(range.first - 1, range.first))
    range.first--;
  while (range.last + 1 < size() && shareMacro(range.last, range.last + 1))
    range.last++;
  return range;
}

} // namespace cuport::host
