#include "global_ids.h"

#include "signature.h"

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

} // namespace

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
      // The first call keeps its parentheses and its dimension.
      replace(tokens[i], "get_global_id");
      for (size_t rest = 4; rest < pattern.size(); rest++)
        replace(tokens[i + rest], "");
    }
  }
  return applyEdits(source, edits);
}

} // namespace cuport::shim
