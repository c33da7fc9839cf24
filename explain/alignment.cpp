// Decides which lines of two texts stand side by side.
#include "explain/alignment.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"

namespace cuport::explain {
namespace {

/// The longest chain of anchors that goes down both texts, since a line can move.
std::vector<Anchor> longestChain(llvm::ArrayRef<Anchor> anchors) {
  std::vector<const Anchor *> ends, previous;
  for (const Anchor &anchor : anchors) {
    auto end =
        llvm::partition_point(ends, [&](const Anchor *one) { return one->second < anchor.second; });
    previous.push_back(end == ends.begin() ? nullptr : *std::prev(end));
    if (end == ends.end())
      ends.push_back(&anchor);
    else
      *end = &anchor;
  }
  std::vector<Anchor> chain;
  for (const Anchor *link = ends.empty() ? nullptr : ends.back(); link;
       link = previous[link - anchors.begin()])
    chain.push_back(*link);
  std::ranges::reverse(chain);
  return chain;
}

} // namespace

double similarity(Tokens a, Tokens b) {
  llvm::StringSet<> inA, inEither;
  for (const Token &token : a)
    inA.insert(token.text);
  inEither = inA;
  size_t shared = 0;
  for (const Token &token : b) {
    shared += inA.erase(token.text);
    inEither.insert(token.text);
  }
  return shared ? double(shared) / double(inEither.size()) : 0;
}

std::vector<Row> align(const Text &cuda, Lines left, const Text &port, Lines right,
                       llvm::ArrayRef<Anchor> anchors) {
  constexpr unsigned lookAhead = 40;
  std::vector<Row> rows;
  auto addUpTo = [&](Anchor end) {
    while (right.first < end.second)
      rows.push_back({{}, port.show(right.first++)});
    while (left.first < end.first)
      rows.push_back({cuda.show(left.first++), {}});
  };
  auto addPair = [&](Anchor pair) {
    addUpTo(pair);
    rows.push_back({cuda.show(left.first++), port.show(right.first++)});
  };
  auto fillUpTo = [&](Anchor end) {
    for (unsigned a = left.first; a < end.first; a++)
      for (unsigned b = right.first; b < std::min(end.second, right.first + lookAhead); b++)
        if (cuda.line(a).trim() == port.line(b).trim() ||
            similarity(cuda.code(a), port.code(b)) >= 0.5) {
          addPair({a, b});
          break;
        }
    addUpTo(end);
  };
  for (Anchor anchor : longestChain(anchors)) {
    fillUpTo(anchor);
    addPair(anchor);
  }
  fillUpTo({left.last + 1, right.last + 1});
  return rows;
}

} // namespace cuport::explain
