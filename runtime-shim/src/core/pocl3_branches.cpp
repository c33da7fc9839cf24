// PoCL 3 copies what follows a branch with a barrier once for each way out of it, and expects all
// work-items to take the same. LLVM makes several ways out of one, unless something stops it.
#include "pocl3_branches.h"

#include "outline.h"
#include "prologue.h"

#include <algorithm>

namespace cuport::shim {
namespace {

/// PoCL 3 does not mark its own barrier as convergent, so LLVM splits a loop that ends in an `if`
/// in two. A seal is a call that LLVM cannot copy, merge or drop, and that makes no code.
constexpr const char *declarations = R"(
void cuport_barrier(void) __asm__("pocl.barrier") __attribute__((convergent, noduplicate));
#undef barrier
#define barrier(flags) cuport_barrier()
void cuport_seal(void) __asm__("llvm.sideeffect") __attribute__((convergent, noduplicate, nomerge));
)";

constexpr const char *seal = " cuport_seal(); ", *barrier = " cuport_barrier(); ";

/// PoCL 3 also takes some blocks for uniform that are not, and keeps one copy of what they compute.
/// Its search for them stops at a branch that work-items take differently.
constexpr const char *fork =
    " if (get_local_id(0) & 1) cuport_seal(); else cuport_seal(); cuport_barrier(); ";

class BranchSealer {
public:
  explicit BranchSealer(std::string_view source)
      : outline(source), tokens(outline.tokens), synchronizing(outline.namesCalling("barrier")) {}

  std::string run() {
    for (const Outline::Function &function : outline.functions) {
      if (!synchronizes(function.body, function.end))
        continue;
      if (function.isKernel)
        insertAfter(function.body, fork);
      sealReturns(function, sealBlock(function.body, function.end));
    }
    return applyEdits(outline.source, edits);
  }

  bool branchesAroundBarrier(std::string_view kernel) {
    std::vector<bool> reached = outline.reachedFrom(kernel);
    for (const Outline::Function &function : outline.functions)
      if (reached[function.name])
        sealBlock(function.body, function.end);
    return sawBarrierInBranch;
  }

private:
  bool is(size_t i, std::initializer_list<std::string_view> words) const {
    return i < tokens.size() && std::count(words.begin(), words.end(), tokens[i]) > 0;
  }

  bool synchronizes(size_t begin, size_t end) const {
    for (size_t i = begin; i < end; i++)
      if (is(i + 1, {"("}) && synchronizing.count(tokens[i]))
        return true;
    return false;
  }

  void insertAfter(size_t i, std::string text) {
    edits.push_back(outline.insertionAfter(i, std::move(text)));
  }

  /// As it is written on the line of the function's name.
  std::string resultType(const Outline::Function &function) const {
    size_t lineStart = outline.source.rfind('\n', outline.offsetOf(function.name)) + 1;
    std::string type;
    for (size_t i = function.name; i > 0 && outline.offsetOf(i - 1) >= lineStart; i--)
      if (!is(i - 1, {"static", "inline"}))
        type.insert(0, std::string(tokens[i - 1]) + " ");
    return type;
  }

  /// The ways out after the last barrier, from `tail` on, meet before they join earlier returns.
  void sealReturns(const Outline::Function &function, size_t tail) {
    if (!std::count(&tokens[function.body], &tokens[tail], "return"))
      return;
    bool hasResult = false;
    for (size_t i = tail; i < function.end; i++) {
      if (tokens[i] != "return")
        continue;
      hasResult = tokens[i + 1] != ";";
      edits.push_back({outline.offsetOf(i), outline.offsetOf(i) + tokens[i].size(),
                       hasResult ? "{ cuport_result =" : "{"});
      insertAfter(skipThrough(i, ";") - 1, " goto cuport_end; }");
    }
    if (hasResult)
      insertAfter(function.body, " " + resultType(function) + "cuport_result; ");
    size_t end = outline.offsetOf(function.end);
    edits.push_back(
        {end, end,
         std::string("cuport_end:") + seal + (hasResult ? "return cuport_result; " : "")});
  }

  /// Between the braces `open` and `close`. Returns the end of the last statement with a barrier.
  size_t sealBlock(size_t open, size_t close) {
    size_t tail = open + 1;
    for (size_t start = tail, end = 0; skipDirectives(start) < close; start = end) {
      size_t i = skipDirectives(start);
      end = std::max(walkStatement(i), i + 1);
      // What comes before a statement follows the last one, so `#pragma unroll` keeps its place.
      if (is(i, {"break", "continue", "case", "default"}))
        insertAfter(start - 1, barrier);
      else if (is(i, {"return"}) || (synchronizes(i, end) && !is(i, {"barrier"})))
        insertAfter(start - 1, seal);
      if (!synchronizes(i, end))
        continue;
      tail = end;
      if (is(i, {"if", "switch", "for", "while", "do"}))
        insertAfter(end - 1, barrier);
      else if (!is(i, {"barrier"}))
        insertAfter(end - 1, seal);
    }
    return tail;
  }

  // Each of these takes the first token of something, and returns the one after its last.

  size_t skipThrough(size_t i, std::string_view last) const {
    for (int depth = 0; i < tokens.size() && (depth > 0 || tokens[i] != "}"); i++) {
      depth += is(i, {"(", "{"}) - is(i, {")", "}"});
      if (depth <= 0 && tokens[i] == last)
        return i + 1;
    }
    return std::min(i, tokens.size());
  }

  size_t skipDirectives(size_t i) const {
    while (is(i, {"#"}))
      for (size_t lineEnd = outline.source.find('\n', outline.offsetOf(i));
           i < tokens.size() && outline.offsetOf(i) < lineEnd;)
        i++;
    return i;
  }

  size_t walkBranch(size_t first) {
    size_t end = walkStatement(skipDirectives(first));
    if (synchronizes(first, end)) {
      insertAfter(first - 1, " {");
      insertAfter(end - 1, barrier + std::string("}"));
    }
    return end;
  }

  size_t walkStatement(size_t i) {
    if (is(i, {"{"})) {
      size_t end = skipThrough(i, "}");
      if (synchronizes(i, end))
        sealBlock(i, end - 1);
      return end;
    }
    if (is(i, {"case"}) || is(i + 1, {":"}))
      return skipThrough(i, ":");
    if (is(i, {"do"}))
      return skipThrough(walkBranch(i + 1), ";");
    if (!is(i, {"if", "switch", "for", "while"}))
      return skipThrough(i, ";");
    size_t body = skipThrough(i + 1, ")"), end = walkBranch(body);
    if (is(i, {"if"}) && is(end, {"else"}))
      end = walkBranch(end + 1);
    sawBarrierInBranch |= is(i, {"if", "switch"}) && synchronizes(body, end);
    return end;
  }

  Outline outline;
  const Tokens &tokens;
  std::set<std::string_view> synchronizing;
  std::vector<Edit> edits;
  bool sawBarrierInBranch = false;
};

} // namespace

std::string sealBranches(std::string_view source) {
  return withPrologue(BranchSealer(source).run(), declarations);
}

bool hasBarrierInBranch(std::string_view source, std::string_view kernel) {
  return BranchSealer(source).branchesAroundBarrier(kernel);
}

} // namespace cuport::shim
