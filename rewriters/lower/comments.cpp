#include "rewriters/lower/comments.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

namespace cuport::lower {
namespace {

constexpr llvm::StringLiteral byteOrderMark = "\xEF\xBB\xBF";

/// The text of the line that holds `offset`, up to there.
llvm::StringRef lineUpTo(llvm::StringRef text, unsigned offset) {
  llvm::StringRef line = text.slice(text.rfind('\n', offset) + 1, offset);
  line.consume_front(byteOrderMark);
  return line;
}

bool followsBlankLine(llvm::StringRef text, unsigned offset) {
  llvm::StringRef head = text.take_front(offset);
  return head.drop_front(head.rtrim().size()).count('\n') > 1;
}

} // namespace

CommentFinder::File CommentFinder::scan(clang::FileID id) const {
  const clang::SourceManager &sources = ast.getSourceManager();
  File file{sources.getBufferData(id), {}};
  clang::Lexer lexer(id, sources.getBufferOrFake(id), sources, ast.getLangOpts());
  lexer.SetCommentRetentionState(true);
  unsigned previous = 0;
  size_t settled = 0;
  clang::Token token;
  do {
    lexer.LexFromRawLexer(token);
    unsigned offset = sources.getFileOffset(token.getLocation());
    if (token.is(clang::tok::comment)) {
      bool startsLine = lineUpTo(file.text, offset).trim().empty();
      file.comments.push_back({offset, offset + token.getLength(), previous, ~0U, startsLine});
      continue;
    }
    for (; settled < file.comments.size(); settled++)
      file.comments[settled].next = offset;
    if (!token.isOneOf(clang::tok::semi, clang::tok::comma))
      previous = offset;
  } while (token.isNot(clang::tok::eof));
  return file;
}

std::pair<const CommentFinder::File *, unsigned>
CommentFinder::find(clang::SourceLocation location) {
  const clang::SourceManager &sources = ast.getSourceManager();
  if (location.isInvalid() || sources.isInSystemHeader(location))
    return {nullptr, 0};
  auto [id, offset] = sources.getDecomposedExpansionLoc(location);
  auto [entry, isNew] = files.try_emplace(id);
  if (isNew)
    entry->second = scan(id);
  return {&entry->second, offset};
}

std::string CommentFinder::take(const File &file, const Comment &comment) {
  taken.insert(&comment);
  // Later lines lose the first one's indentation; the printer adds its own.
  size_t indentation = lineUpTo(file.text, comment.begin).size();
  std::string text;
  for (llvm::StringRef line : llvm::split(file.text.slice(comment.begin, comment.end), '\n')) {
    if (!text.empty()) {
      text += '\n';
      line = line.drop_front(std::min(indentation, line.size() - line.ltrim().size()));
    }
    text += line.rtrim();
  }
  return text;
}

std::vector<std::string> CommentFinder::before(const File &file, unsigned offset,
                                               bool ownLinesOnly) {
  std::vector<std::string> lines;
  auto comment = llvm::partition_point(file.comments, [&](auto &one) { return one.next < offset; });
  for (; comment != file.comments.end() && comment->next == offset; ++comment) {
    if (taken.contains(&*comment) || (ownLinesOnly && !comment->startsLine))
      continue;
    if (followsBlankLine(file.text, comment->begin))
      lines.emplace_back();
    lines.push_back(take(file, *comment));
  }
  if (followsBlankLine(file.text, offset))
    lines.emplace_back();
  return lines;
}

std::vector<std::string> CommentFinder::before(clang::SourceLocation location) {
  auto [file, offset] = find(location);
  return file ? before(*file, offset, false) : std::vector<std::string>();
}

std::vector<std::string> CommentFinder::within(clang::SourceRange range) {
  range = ast.getSourceManager().getExpansionRange(range).getAsRange();
  auto [file, begin] = find(range.getBegin());
  auto [endFile, end] = find(range.getEnd());
  std::vector<std::string> lines;
  if (!file || file != endFile)
    return lines;
  auto comment = llvm::partition_point(file->comments, [&](auto &c) { return c.begin < begin; });
  for (; comment != file->comments.end() && comment->begin < end; ++comment)
    if (!taken.contains(&*comment))
      lines.push_back(take(*file, *comment));
  return lines;
}

std::string CommentFinder::after(clang::SourceLocation location) {
  auto [file, offset] = find(ast.getSourceManager().getExpansionRange(location).getEnd());
  if (!file)
    return "";
  auto comment = llvm::partition_point(file->comments, [&](auto &c) { return c.begin < offset; });
  if (comment == file->comments.end() || comment->previous > offset || comment->startsLine ||
      taken.contains(&*comment))
    return "";
  return take(*file, *comment);
}

ir::Comments CommentFinder::around(clang::SourceRange range) {
  auto [file, offset] = find(range.getBegin());
  if (!file)
    return {};
  unsigned firstOnLine = offset - lineUpTo(file->text, offset).ltrim().size();
  std::vector<std::string> lines = before(*file, firstOnLine, true);
  lines.erase(lines.begin(), std::find(lines.rbegin(), lines.rend(), "").base());
  return {std::move(lines), after(range.getEnd())};
}

std::vector<std::string> CommentFinder::heading() {
  const clang::SourceManager &sources = ast.getSourceManager();
  const File *file = find(sources.getLocForStartOfFile(sources.getMainFileID())).first;
  if (!file || file->comments.empty())
    return {};
  const Comment &first = file->comments.front();
  llvm::StringRef opening = file->text.take_front(first.begin);
  opening.consume_front(byteOrderMark);
  if (!opening.trim().empty())
    return {};
  std::vector<std::string> lines = before(*file, first.next, true);
  llvm::StringRef following = file->text.substr(first.next);
  if (!following.starts_with("#") || following.starts_with("#define"))
    lines.erase(std::find(lines.rbegin(), lines.rend(), "").base(), lines.end());
  return lines;
}

} // namespace cuport::lower
