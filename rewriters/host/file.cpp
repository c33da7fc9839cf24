// One of the user's files, and the edits that make it plain C++.
#include "rewriters/host/file.h"

#include <algorithm>
#include <set>

namespace cuport::host {

void File::settle(Diagnostics &diagnostics) {
  std::set<size_t> kept;
  for (const Edit &edit : edits)
    if (edit.kind == Edit::Keep)
      kept.insert(edit.offset);
  // At one place, insertions come first, then the edit that covers the others.
  auto precedes = [](const Edit &a, const Edit &b) {
    return std::tuple(a.offset, b.length == 0, b.length, b.kind) <
           std::tuple(b.offset, a.length == 0, a.length, a.kind);
  };
  std::multiset<Edit, decltype(precedes)> ordered;
  for (const Edit &edit : edits) {
    auto [first, last] = ordered.equal_range(edit);
    if ((edit.kind == Edit::Replace || !kept.contains(edit.offset)) &&
        std::find(first, last, edit) == last)
      ordered.insert(edit);
  }

  std::vector<Edit> settled;
  for (const Edit &edit : ordered) {
    if (settled.empty() || settled.back().end() <= edit.offset) {
      settled.push_back(edit);
      continue;
    }
    const Edit &outer = settled.back();
    bool isRival = outer.offset == edit.offset && outer.length == edit.length;
    if (edit.end() > outer.end() || (isRival && outer.kind == edit.kind))
      diagnostics.unsupported(locationAt(edit.offset), "text that has two meanings",
                              "it is read more than once, so give each reading its own copy");
  }
  edits = std::move(settled);
}

std::string File::edited() const {
  std::string result;
  size_t copied = 0;
  for (const Edit &edit : edits) {
    result.append(text, copied, edit.offset - copied).append(edit.text);
    copied = edit.end();
  }
  return result.append(text, copied);
}

Location File::locationAt(size_t offset) const {
  llvm::StringRef before = llvm::StringRef(text).take_front(offset);
  return {internPath(name), unsigned(before.count('\n') + 1),
          unsigned(offset - (before.rfind('\n') + 1) + 1)};
}

std::string File::withLineEndings(llvm::StringRef lines) const {
  bool hasReturns = llvm::StringRef(text).detectEOL() == "\r\n";
  std::string result;
  for (char c : lines) {
    if (c == '\n' && hasReturns && !result.ends_with('\r'))
      result += '\r';
    result += c;
  }
  return result;
}

} // namespace cuport::host
