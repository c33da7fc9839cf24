#include "intel_cpu.h"

#include <algorithm>

namespace cuport::shim {
namespace {

/// `D` stands for the dimension. No launch has a global offset, so each equals `get_global_id(D)`.
constexpr std::string_view spellings[] = {
    "get_group_id(D) * get_local_size(D) + get_local_id(D)",
    "get_local_size(D) * get_group_id(D) + get_local_id(D)",
    "get_local_id(D) + get_group_id(D) * get_local_size(D)",
    "get_local_id(D) + get_local_size(D) * get_group_id(D)",
};

/// Whether the tokens on either side leave a sum between them in one piece.
bool enclosesSum(std::string_view before, std::string_view after) {
  return (before == "return" || std::string_view("=(,[").find(before) != std::string_view::npos) &&
         std::string_view(";),]+-<>").find(after) != std::string_view::npos;
}

/// Whether the tokens from `begin` to `end` are all that an `int` is initialised with.
bool initializesInt(const Tokens &tokens, size_t begin, size_t end) {
  return begin >= 4 && tokens[begin - 4] != "long" && tokens[begin - 3] == "int" &&
         tokens[begin - 1] == "=" && (tokens[end] == ";" || tokens[end] == ",");
}

/// Puts `get_global_id` for each `group * size + local`.
std::string withGlobalIds(std::string_view source) {
  Tokens tokens = tokenize(source);
  std::vector<Edit> edits;
  auto replace = [&](std::string_view token, std::string text) {
    size_t offset = token.data() - source.data();
    edits.push_back({offset, offset + token.size(), std::move(text)});
  };
  for (std::string_view spelling : spellings) {
    Tokens pattern = tokenize(spelling);
    for (size_t i = 1; i + pattern.size() < tokens.size(); i++) {
      std::string_view dimension = tokens[i + 2];
      auto matches = [&](std::string_view wanted, std::string_view token) {
        return token == (wanted == "D" ? dimension : wanted);
      };
      if (!std::equal(pattern.begin(), pattern.end(), &tokens[i], matches) ||
          !enclosesSum(tokens[i - 1], tokens[i + pattern.size()]))
        continue;
      // If an `int` is a plain truncation, LLVM widens `i * 512 + j` and forgets that it cannot
      // overflow, which makes each access a gather. This zero hides that: every launch is 3-D.
      bool hidesTruncation = initializesInt(tokens, i, i + pattern.size());
      // The first call keeps its parentheses and its dimension.
      replace(tokens[i], hidesTruncation ? "(int)get_global_id" : "get_global_id");
      if (hidesTruncation)
        replace(tokens[i + 3], ") - (int)get_work_dim() + 3");
      for (size_t rest = 4; rest < pattern.size(); rest++)
        replace(tokens[i + rest], "");
    }
  }
  return applyEdits(source, edits);
}

/// The compiler turns a kernel's first test of an index into a loop's bounds, and on tests such as
/// `i + a < b` it crashes or runs the wrong work-items. It leaves alone a kernel that opens with a
/// side effect.
std::string withoutLoopBounds(std::string_view source) {
  Outline outline(source);
  std::vector<Edit> edits;
  for (const Outline::Function &function : outline.functions)
    if (function.isKernel)
      edits.push_back(outline.insertionAfter(function.body, " __builtin_prefetch((char *)0);"));
  return applyEdits(source, edits);
}

/// The largest divisor of `count` that is at most `limit`, or 1.
unsigned largestDivisor(unsigned count, size_t limit) {
  for (size_t divisor = limit; divisor > 1; divisor--)
    if (count % divisor == 0)
      return divisor;
  return 1;
}

} // namespace

std::string prepareForIntelCpu(std::string_view source) {
  return withoutLoopBounds(withGlobalIds(source));
}

bool ignoresBlocks(const Outline &outline, std::string_view kernel) {
  std::vector<bool> reached = outline.reachedFrom(kernel);
  for (size_t i = 0; i < outline.tokens.size(); i++) {
    std::string_view word = outline.tokens[i];
    // A macro can paste any name together.
    bool pastes = word == "#" && i > 0 && outline.tokens[i - 1] == "#";
    for (std::string_view part : {"local", "group"})
      if (reached[i] && (pastes || word.find(part) != std::string_view::npos))
        return false;
  }
  return !outline.communicates(kernel);
}

dim3 mergeBlocks(dim3 grid, dim3 block, size_t maxThreads, unsigned cores) {
  constexpr size_t height = 32, groupsPerCore = 16;
  size_t most = std::min(maxThreads / (size_t(block.x) * block.y * block.z),
                         size_t(grid.x) * grid.y * grid.z / (groupsPerCore * cores));
  unsigned down = largestDivisor(grid.y, std::min(most, height / block.y));
  unsigned across = largestDivisor(grid.x, most / down);
  return {block.x * across, block.y * down, block.z};
}

} // namespace cuport::shim
