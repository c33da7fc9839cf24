#include "rewriters/opencl/writer.h"

#include "llvm/ADT/StringExtras.h"

namespace cuport::opencl {
namespace {

constexpr size_t width = 100;
constexpr unsigned indentStep = 2;
/// Deeper blocks are indented no further, which keeps the output's size linear.
constexpr unsigned deepestIndent = 24;

/// The space in `code` at which to break it so that the first part fits in `room`, or 0. It
/// prefers few open brackets, then a comma or a loose operator, then a long first part.
size_t breakIn(llvm::StringRef code, size_t room) {
  size_t best = 0;
  int depth = 0, bestCost = INT_MAX;
  char quote = 0;
  for (size_t i = 0; i < code.size() && (i <= room || !best); i++) {
    char c = code[i], before = i ? code[i - 1] : ' ';
    if (quote) {
      i += c == '\\';
      quote = c == quote ? 0 : quote;
      continue;
    }
    quote = c == '"' || c == '\'' ? c : 0;
    depth += llvm::StringRef("([{").contains(c) - llvm::StringRef(")]}").contains(c);
    size_t tightness = llvm::StringRef(";,?:|&=<>+-/%*").find(before);
    bool isOperator = tightness < 2 || (i > 2 && (code[i - 2] == ' ' || code[i - 3] == ' '));
    if (c != ' ' || tightness == llvm::StringRef::npos || !isOperator)
      continue;
    int cost = depth * 4 + static_cast<int>(tightness + 2) / 4 + (i < room / 3 ? 100 : 0);
    if (cost <= bestCost)
      std::tie(best, bestCost) = std::pair(i, cost);
  }
  return best;
}

/// OpenCL C has trigraphs, and `??/` at the end of a comment would swallow the next line.
std::string harmless(llvm::StringRef comment) {
  return comment.ends_with("?\?/") || comment.ends_with("\\") ? comment.str() + "." : comment.str();
}

} // namespace

void Writer::put(unsigned indentation, llvm::StringRef code) {
  if (!code.empty())
    text.append(indentation, ' ').append(code);
  text += '\n';
  origins.push_back(origin);
}

void Writer::line(llvm::StringRef code) {
  unsigned own = std::min(depth, deepestIndent) * indentStep, indentation = own;
  while (indentation + code.size() > width && !code.starts_with("#")) {
    size_t at = breakIn(code, width - indentation);
    if (!at)
      break;
    put(indentation, code.take_front(at));
    code = code.drop_front(at + 1);
    indentation = own + 2 * indentStep;
  }
  put(indentation, code);
}

void Writer::append(llvm::StringRef code) { text.insert(text.size() - 1, code); }

void Writer::verbatim(llvm::StringRef lines) {
  text += lines;
  origins.resize(origins.size() + lines.count('\n'));
}

void Writer::blankLine() {
  if (!text.empty() && !text.ends_with("\n\n") && !text.ends_with("{\n"))
    put(0, "");
}

void Writer::commentsBefore(const ir::Comments &comments) {
  for (const std::string &comment : comments.before) {
    if (comment.empty()) {
      blankLine();
      continue;
    }
    std::string safe = harmless(comment);
    for (llvm::StringRef part : llvm::split(safe, '\n'))
      put(std::min(depth, deepestIndent) * indentStep, part);
  }
}

void Writer::commentAfter(const ir::Comments &comments) {
  if (comments.after.empty())
    return;
  append("  " + harmless(comments.after));
  origins.resize(origins.size() + llvm::count(comments.after, '\n'), origin);
}

} // namespace cuport::opencl
