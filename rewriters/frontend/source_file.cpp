// One of the user's files, and the small repairs that let Clang read it as nvcc does.
#include "rewriters/frontend/source_file.h"

#include "common/lexer.h"

#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/ArrayRef.h"

#include <vector>

namespace cuport::frontend {
namespace {

using RawTokens = llvm::ArrayRef<RawToken>;

/// How many leading tokens spell `angle` exactly three times, or 0.
size_t chevronLength(RawTokens tokens, char angle) {
  size_t angles = 0, count = 0;
  for (; angles < 3 && count < tokens.size(); count++) {
    if (tokens[count].text.find_first_not_of(angle) != llvm::StringRef::npos)
      return 0;
    angles += tokens[count].text.size();
  }
  return angles == 3 ? count : 0;
}

/// Gathers the three characters at the first of `pieces`, or the last, so that the joined token
/// keeps its outer edge.
void join(RawTokens pieces, bool isOpening, std::set<Patch> &patches) {
  if (pieces.size() == 1)
    return;
  const RawToken &keeper = isOpening ? pieces.front() : pieces.back();
  for (const RawToken &piece : pieces)
    patches.insert({piece.offset, piece.text.size(),
                    &piece != &keeper ? "" : std::string(3, piece.text.front())});
}

/// Repairs the launch configuration that `tokens` start just inside of.
void patchConfiguration(RawTokens tokens, std::set<Patch> &patches) {
  int depth = 0;
  for (size_t i = 0; i < tokens.size() && depth >= 0 && tokens[i].text != ";"; i++) {
    llvm::StringRef text = tokens[i].text;
    if (size_t length = depth == 0 ? chevronLength(tokens.drop_front(i), '>') : 0)
      return join(tokens.slice(i, length), false, patches);
    if (depth == 0 && text == "{" && (i == 0 || tokens[i - 1].text == ","))
      patches.insert({tokens[i].offset, 1, "dim3{"});
    depth += text == "(" || text == "{" || text == "[";
    depth -= text == ")" || text == "}" || text == "]";
  }
}

/// Doubles the `%` of `%laneid` and the like in the `asm` statement that `tokens` start inside of.
void patchAssembly(RawTokens tokens, std::set<Patch> &patches) {
  RawTokens code = tokens.take_until(
      [](const RawToken &token) { return token.text.starts_with(":") || token.text == ";"; });
  bool hasOperands = code.size() < tokens.size() && tokens[code.size()].text != ";";
  if (!hasOperands)
    return;
  for (const auto &[kind, text, offset, startsLine] : code) {
    if (!text.starts_with("\""))
      continue;
    for (size_t at = text.find('%'); at < text.size(); at = text.find('%', at + 2))
      if (clang::isAsciiIdentifierStart(text[at + 1]))
        patches.insert({offset + at, 0, "%"});
  }
}

/// nvcc compiles preprocessed text, so `#define UNROLL #pragma unroll` works there.
void patchPragmaMacro(RawTokens tokens, std::set<Patch> &patches) {
  RawTokens line =
      tokens.drop_front().take_until([](const RawToken &token) { return token.startsLine; });
  if (line.size() < 5 || line[0].text != "define" || !line[2].text.ends_with("#") ||
      line[3].text != "pragma")
    return;
  patches.insert({line[2].offset + line[2].text.size() - 1, 1, "", true});
  patches.insert({line[3].offset, line[3].text.size(), "CUPORT_PRAGMA(", true});
  patches.insert({line.back().offset + line.back().text.size(), 0, ")", true});
}

} // namespace

std::string withPlainLineEnds(std::string text) {
  for (size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1))
    if (text[at + 1] != '\n')
      text[at] = '\n';
  return text;
}

std::string SourceFile::patchedText() const {
  std::string result;
  size_t copied = 0;
  for (const Patch &patch : patches) {
    result.append(text, copied, patch.offset - copied).append(patch.text);
    copied = patch.offset + patch.length;
  }
  return result.append(text, copied);
}

size_t SourceFile::originalOffset(size_t patchedOffset) const {
  size_t offset = patchedOffset;
  for (const Patch &patch : patches) {
    if (offset <= patch.offset)
      break;
    if (offset < patch.offset + patch.text.size())
      return patch.offset;
    offset = offset + patch.length - patch.text.size();
  }
  return offset;
}

std::set<Patch> spellingPatches(const std::string &text) {
  std::set<Patch> patches;
  std::vector<RawToken> all = rawTokensOf(text, {.isCuda = true});
  for (size_t i = 0; i < all.size(); i++) {
    RawTokens rest = RawTokens(all).drop_front(i);
    if (llvm::is_contained({"asm", "__asm", "__asm__"}, all[i].text))
      patchAssembly(rest, patches);
    if (all[i].startsLine && all[i].text == "#")
      patchPragmaMacro(rest, patches);
    size_t length = chevronLength(rest, '<');
    if (length == 0 || (i > 0 && all[i - 1].text == "operator"))
      continue;
    join(rest.take_front(length), true, patches);
    patchConfiguration(rest.drop_front(length), patches);
    i += length - 1;
  }
  return patches;
}

} // namespace cuport::frontend
