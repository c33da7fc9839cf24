// Finds terms by a name in any of the three vocabularies.
#include "rewriters/terms/glossary.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cuport::terms {
namespace {

using llvm::StringRef;

/// What is left of a name without its case, and without the ways to join its words.
std::string keyOf(StringRef name) {
  name.consume_back("()");
  std::string key;
  for (size_t i = 0; i < name.size(); i++) {
    bool joins = name[i] == '_' && !key.empty() && llvm::isAlnum(key.back()) &&
                 i + 1 < name.size() && llvm::isAlnum(name[i + 1]);
    if (!joins && name[i] != ' ' && name[i] != '-')
      key += llvm::toLower(name[i]);
  }
  return key;
}

/// Calls `visit` with each name of `term`, and a rank that is lower for those nearer to CUDA's.
void forEachName(const Term &term, llvm::function_ref<void(StringRef, unsigned)> visit) {
  visit(term.cuda, 0);
  bool isExpression = term.isBuiltin && StringRef(term.opencl).contains('(');
  if (!isExpression && term.opencl != none)
    for (StringRef name : llvm::split(term.opencl, ", "))
      visit(name, term.isEntry() ? 2 : 3);
  if (term.isEntry())
    for (StringRef name : term.entry->also)
      visit(name, 1);
  for (const Form &form : term.forms) {
    StringRef function = StringRef(form.opencl).split('(').first;
    visit(function, 3);
    if (function.consume_front("cuport::"))
      visit(function, 3);
  }
  if (!StringRef(term.hip).starts_with("no "))
    visit(term.hip, 4);
}

} // namespace

const Term *Glossary::find(StringRef name) const {
  if (auto known = terms.find(name); known != terms.end())
    return &known->second;
  for (const Entry &entry : entries)
    if (llvm::is_contained(entry.also, name))
      return &terms.at(entry.cuda);
  return nullptr;
}

std::vector<const Term *> Glossary::lookUp(StringRef query) const {
  // threadIdx.x and get_local_id(0) are looked up by their first word.
  std::string whole = keyOf(query);
  std::string word = keyOf(query.take_until([](char c) { return c == '.' || c == '('; }));
  std::multimap<unsigned, const Term *> found;
  for (const Term &term : llvm::make_second_range(terms)) {
    unsigned best = UINT_MAX;
    forEachName(term, [&](StringRef name, unsigned rank) {
      if (std::string key = keyOf(name); !key.empty() && (key == whole || key == word))
        best = std::min(best, rank * 2 + (name != query));
    });
    if (best != UINT_MAX)
      found.emplace(best, &term);
  }
  auto inOrder = llvm::make_second_range(found);
  return {inOrder.begin(), inOrder.end()};
}

std::vector<std::string> Glossary::nearMisses(StringRef query) const {
  constexpr size_t most = 6, shortestPart = 3;
  std::string wanted = keyOf(query.trim('_'));
  unsigned furthest = 1 + wanted.size() / 6;
  std::vector<std::tuple<unsigned, size_t, std::string>> near;
  for (const Term &term : llvm::make_second_range(terms))
    forEachName(term, [&](StringRef name, unsigned /*rank*/) {
      std::string key = keyOf(name.trim('_'));
      // Two letters the wrong way round are one slip.
      unsigned distance = StringRef(key).edit_distance(wanted, true, furthest + 1);
      if (distance == 2 && std::ranges::is_permutation(key, wanted))
        distance = 1;
      if (distance <= furthest && !key.empty())
        near.emplace_back(distance, name.size(), name);
      else if (wanted.size() >= shortestPart && StringRef(key).contains(wanted))
        near.emplace_back(furthest + (key.starts_with(wanted) ? 1 : 2), name.size(), name);
    });
  llvm::sort(near);
  std::vector<std::string> names;
  for (const auto &[distance, size, name] : near)
    if (names.size() < most && !llvm::is_contained(names, name))
      names.push_back(name);
  return names;
}

} // namespace cuport::terms
