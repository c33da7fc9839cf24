// A source file to show: its lines, its tokens, and the marks on it.
#include "explain/text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

#include <iconv.h>

#include <cerrno>
#include <set>

namespace cuport::explain {
namespace {

using llvm::StringRef;

size_t through(StringRef text, StringRef ending, size_t from) {
  size_t at = text.find(ending, from);
  return at == StringRef::npos ? text.size() : at + ending.size();
}

bool isControl(char32_t c) {
  bool reorders = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
  return (c < ' ' && c != '\t' && c != '\n') || (c >= 0x7F && c < 0xA0) || reorders;
}

} // namespace

std::vector<Token> lex(StringRef text) {
  std::vector<Token> tokens;
  size_t counted = 0;
  unsigned line = 1;
  for (auto [kind, spelling, offset, startsLine] : rawTokensOf(text, {.keepsComments = true})) {
    line += text.slice(std::exchange(counted, offset), offset).count('\n');
    if (kind != Token::Kind::Punctuation)
      tokens.push_back({kind, spelling, line});
    else
      for (size_t at = 0; at < spelling.size(); at++)
        if (!llvm::isSpace(spelling[at]))
          tokens.push_back({kind, spelling.substr(at, 1), line});
  }
  return tokens;
}

Text::Text(std::string name, std::string bytes)
    : name(std::move(name)), bytes(std::move(bytes)), starts{0}, tokens(lex(this->bytes)) {
  while (starts.back() < this->bytes.size())
    starts.push_back(through(this->bytes, "\n", starts.back()));
  llvm::copy_if(tokens, std::back_inserter(withoutComments),
                [](const Token &token) { return token.kind != Token::Comment; });
}

unsigned Text::lineAt(size_t offset) const {
  return std::min<size_t>(llvm::upper_bound(starts, offset) - starts.begin(), lineCount());
}

StringRef Text::line(unsigned number) const {
  if (number == 0 || number > lineCount())
    return "";
  return StringRef(bytes).slice(starts[number - 1], starts[number]).rtrim("\r\n");
}

Tokens Text::code(unsigned first, unsigned last) const {
  auto from = [&](unsigned line) {
    return llvm::partition_point(withoutComments,
                                 [&](const Token &one) { return one.line < line; }) -
           withoutComments.begin();
  };
  return first > last ? Tokens()
                      : Tokens(withoutComments).take_front(from(last + 1)).drop_front(from(first));
}

void Text::mark(StringRef part, unsigned note) {
  for (StringRef inLine : llvm::split(part, '\n'))
    if (!inLine.trim().empty())
      marks.emplace(lineAt(inLine.data() - bytes.data()), std::pair(inLine.trim(), note));
}

Line Text::show(unsigned number) const {
  StringRef text = line(number);
  auto here = llvm::make_second_range(llvm::make_range(marks.equal_range(number)));
  auto tokenAt = [&](const char *place) {
    return llvm::partition_point(tokens, [&](const Token &one) { return one.text.end() <= place; });
  };
  std::set<const char *> cuts = {text.begin(), text.end()};
  for (auto token = tokenAt(text.begin()); token != tokens.end() && token->line <= number; ++token)
    cuts.insert({token->text.begin(), token->text.end()});
  for (const auto &[part, note] : here)
    cuts.insert({part.begin(), part.end()});

  Line shown = {number};
  for (auto cut = cuts.find(text.begin()); *cut != text.end(); ++cut) {
    Piece piece = {std::string(*cut, *std::next(cut))};
    if (auto token = tokenAt(*cut); token != tokens.end() && token->text.begin() <= *cut)
      piece.kind = token->kind;
    for (const auto &[part, note] : here)
      if (part.begin() <= *cut && *cut < part.end() && !llvm::is_contained(piece.notes, note))
        piece.notes.push_back(note);
    bool continues = !shown.pieces.empty() && shown.pieces.back().notes == piece.notes &&
                     (!piece.notes.empty() || shown.pieces.back().kind == piece.kind);
    if (continues)
      shown.pieces.back().text += piece.text;
    else
      shown.pieces.push_back(std::move(piece));
  }
  return shown;
}

StringRef spanOf(Tokens tokens) {
  const char *start = tokens.front().text.begin();
  return {start, size_t(tokens.back().text.end() - start)};
}

bool isEncoding(const std::string &name) {
  iconv_t converter = iconv_open("WCHAR_T", name.c_str());
  return converter != iconv_t(-1) && iconv_close(converter) == 0;
}

std::string printable(StringRef bytes, const std::string &encoding) {
  bytes.consume_front("\xEF\xBB\xBF");
  std::wstring wide(bytes.size(), 0);
  char *in = const_cast<char *>(bytes.data()), *out = reinterpret_cast<char *>(wide.data());
  size_t unread = bytes.size(), room = wide.size() * sizeof(wchar_t);
  iconv_t converter = iconv_open("WCHAR_T", encoding.c_str());
  // A byte that is not valid is skipped, and leaves a zero, which is a control character.
  while (iconv(converter, &in, &unread, &out, &room) == size_t(-1) && errno != E2BIG)
    in++, unread--, out += sizeof(wchar_t), room -= sizeof(wchar_t);
  iconv_close(converter);
  wide.resize(wide.size() - room / sizeof(wchar_t));
  std::ranges::replace_if(wide, isControl, L'\uFFFD');
  std::string text;
  llvm::convertWideToUTF8(wide, text);
  return text;
}

} // namespace cuport::explain
