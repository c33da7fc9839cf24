#include "outline.h"

#include <algorithm>

namespace cuport::shim {
namespace {

bool isForCommunication(std::string_view word) {
  for (std::string_view part : {"barrier", "fence", "atom", "volatile", "_group_"})
    if (word.find(part) != std::string_view::npos && word != "get_group_id")
      return true;
  // What these bring in cannot be seen from here.
  return word == "asm" || word == "__asm__" || word == "include";
}

} // namespace

Outline::Outline(std::string_view source) : source(source), tokens(tokenize(source)) {
  Function current = {};
  int parentheses = 0, braces = 0;
  for (size_t i = 1; i < tokens.size(); i++) {
    std::string_view token = tokens[i];
    if (braces == 0) {
      current.isKernel |= tokens[i - 1] == "__kernel" || tokens[i - 1] == "kernel";
      if (token == "(" && parentheses++ == 0)
        current.name = i - 1;
      parentheses -= token == ")";
      if (token == "{" && tokens[i - 1] == ")" && tokens[current.name] != "__attribute__")
        current.body = i;
    }
    braces += (token == "{") - (token == "}");
    if (braces == 0 && (token == "}" || token == ";")) {
      current.end = i;
      if (current.body)
        functions.push_back(current);
      current = {};
    }
  }
}

std::vector<bool> Outline::reachedFrom(std::string_view kernel) const {
  std::vector<bool> reached(tokens.size(), true);
  std::unordered_multimap<std::string_view, const Function *> unreached;
  for (const Function &function : functions) {
    std::fill(reached.begin() + function.name, reached.begin() + function.end, false);
    unreached.emplace(tokens[function.name], &function);
  }
  Tokens pending = {kernel};
  for (size_t i = 0; i < tokens.size(); i++)
    if (reached[i])
      pending.push_back(tokens[i]);
  while (!pending.empty()) {
    std::string_view name = pending.back();
    pending.pop_back();
    while (auto found = unreached.extract(name)) {
      const Function &function = *found.mapped();
      std::fill(reached.begin() + function.name, reached.begin() + function.end, true);
      pending.insert(pending.end(), tokens.begin() + function.name, tokens.begin() + function.end);
    }
  }
  return reached;
}

bool Outline::communicates(std::string_view kernel) const {
  std::vector<bool> reached = reachedFrom(kernel);
  for (size_t i = 0; i < tokens.size(); i++)
    if (reached[i] && isForCommunication(tokens[i]))
      return true;
  return false;
}

std::string Outline::keepingOnly(std::string_view kernel) const {
  std::vector<bool> reached = reachedFrom(kernel);
  std::vector<Edit> edits;
  for (const Function &function : functions)
    if (function.isKernel && !reached[function.name])
      edits.push_back({offsetOf(function.body) + 1, offsetOf(function.end), ""});
  return applyEdits(source, edits);
}

std::set<std::string_view> Outline::namesCalling(std::string_view name) const {
  std::set<std::string_view> names = {name};
  // Callees come first, and OpenCL has no recursion.
  for (const Function &function : functions)
    for (size_t i = function.body; i < function.end; i++)
      if (tokens[i + 1] == "(" && names.count(tokens[i]))
        names.insert(tokens[function.name]);
  return names;
}

} // namespace cuport::shim
