#include "rewriters/host/directives.h"

#include "llvm/ADT/STLExtras.h"

namespace cuport::host {

Directives::Directives(llvm::StringRef text) {
  int braces = 0;
  bool isInside = false;
  for (const RawToken &token : rawTokensOf(text, {.isCuda = true})) {
    if (token.startsLine)
      isInside = token.text == "#";
    if (token.startsLine && isInside) {
      lines.push_back({token.offset, token.offset + 1, {}, braces, 0});
    } else if (isInside) {
      lines.back().tokens.push_back(token);
      lines.back().end = token.offset + token.text.size();
    } else {
      braces += (token.text == "{") - (token.text == "}");
      code.push_back(token);
    }
  }

  bool hasGuard = lines.size() > 2 && lines[0].word(0) == "ifndef" &&
                  lines[1].word(0) == "define" && lines[0].word(1) == lines[1].word(1) &&
                  lines[1].tokens.size() == 2 && lines.back().word(0) == "endif" &&
                  (code.empty() ||
                   (code.front().offset > lines[1].end && code.back().offset < lines.back().begin));
  std::vector<size_t> open;
  for (auto [index, line] : llvm::enumerate(lines)) {
    line.conditionals = int(open.size());
    line.isGuard = hasGuard && (index < 2 || (line.word(0) == "endif" && open.empty()));
    if (line.isGuard)
      continue;
    if (line.word(0).starts_with("if")) {
      open.push_back(conditionals.size());
      conditionals.push_back({line.begin, text.size(), {}});
    }
    if (open.empty())
      continue;
    if (line.word(0).starts_with("if") || line.word(0).starts_with("elif"))
      for (const RawToken &token : llvm::drop_begin(line.tokens))
        if (token.kind == RawToken::Word && token.text != "defined")
          conditionals[open.back()].names.push_back(token.text);
    if (line.word(0) == "endif") {
      conditionals[open.back()].end = line.end;
      open.pop_back();
    }
  }
}

} // namespace cuport::host
