#include "tool/support/header_search.h"

#include "common/lexer.h"
#include "rewriters/host/includes.h"
#include "tool/support/system.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <set>

namespace cuport::tool {
namespace {

namespace fs = llvm::sys::fs;
using llvm::StringRef;
using llvm::sys::path::parent_path;

/// How far above a file its project may start, if no repository says where.
constexpr size_t mostLevelsUp = 3;

std::vector<StringRef> projectFoldersAbove(StringRef file) {
  std::vector<StringRef> folders;
  for (StringRef at = parent_path(file); !parent_path(at).empty(); at = parent_path(at)) {
    folders.push_back(at);
    if (fs::exists(at + "/.git"))
      return folders;
  }
  return llvm::ArrayRef(folders).take_front(mostLevelsUp + 1);
}

/// The offsets of the words `include` that are in no comment, and in no `#if` but the file's guard.
std::set<size_t> unconditionalIncludesIn(StringRef text) {
  std::vector<RawToken> tokens = rawTokensOf(text);
  bool hasGuard = tokens.size() > 5 && tokens[1].text == "ifndef" && tokens[4].text == "define" &&
                  tokens[2].text == tokens[5].text;
  std::set<size_t> offsets;
  int depth = -hasGuard;
  for (auto [before, token] : llvm::zip(tokens, llvm::drop_begin(tokens, !tokens.empty()))) {
    if (before.text != "#")
      continue;
    depth += llvm::is_contained({"if", "ifdef", "ifndef"}, token.text) - (token.text == "endif");
    if (token.text == "include" && depth == 0)
      offsets.insert(token.offset);
  }
  return offsets;
}

} // namespace

size_t commonLength(StringRef a, StringRef b) {
  return std::ranges::mismatch(a, b).in1 - a.begin();
}

HeaderSearch::HeaderSearch(llvm::ArrayRef<std::string> files) {
  for (const std::string &path : files)
    pathsByName[llvm::sys::path::filename(path)].push_back(path);
}

std::optional<std::string> HeaderSearch::folderFor(StringRef name, StringRef source) {
  std::scoped_lock lock(mutex);
  if (pathsByName.empty())
    return std::nullopt;
  missing.insert(name);
  StringRef best;
  for (StringRef path : pathsByName[llvm::sys::path::filename(name)])
    if (path.consume_back(("/" + name).str()) &&
        commonLength(path, source) > commonLength(best, source))
      best = path;
  if (!best.empty())
    return best.str();
  for (StringRef above : projectFoldersAbove(source))
    for (const char *usual : {"", "/include", "/inc", "/src", "/common", "/Common"})
      if (fs::is_regular_file(above + usual + "/" + name))
        return above.str() + usual;
  return std::nullopt;
}

const std::vector<HeaderSearch::Include> &HeaderSearch::includesOf(const std::string &path) {
  auto [known, isNew] = includes.try_emplace(path);
  if (!isNew)
    return known->second;
  host::File file = {path, readFile(path).value_or(""), {}};
  std::set<size_t> unconditional = unconditionalIncludesIn(file.text);
  for (const host::IncludeLine &line : host::includeLines(file.text))
    if (unconditional.contains(StringRef(file.text).take_front(line.offset).rfind("include")))
      known->second.push_back({line.name.str(), line.isAngled, file.locationAt(line.offset - 1)});
  return known->second;
}

std::optional<HeaderSearch::Missing>
HeaderSearch::addKnownFolders(const Source &source, std::vector<std::string> &folders) {
  std::scoped_lock lock(mutex);
  std::set<std::string> seen;
  auto visit = [&](auto &self, const std::string &path) -> std::optional<Missing> {
    if (!seen.insert(path).second)
      return std::nullopt;
    for (const auto &[name, isAngled, location] : includesOf(path)) {
      std::vector<std::string> searched = source.flags.searchedFolders();
      llvm::append_range(searched, folders);
      if (!isAngled)
        searched.insert(searched.begin(), parent_path(path).str());
      auto home = llvm::find_if(searched, [&](const std::string &folder) {
        return fs::is_regular_file(frontend::absolutePath(name, folder));
      });
      if (home == searched.end() && !missing.contains(name))
        continue;
      std::optional<std::string> folder =
          home != searched.end() ? *home : folderFor(name, source.path());
      if (!folder)
        return Missing{name, location};
      if (home == searched.end())
        folders.push_back(*folder);
      if (std::optional<Missing> inner = self(self, frontend::absolutePath(name, *folder)))
        return inner;
    }
    return std::nullopt;
  };
  return missing.empty() ? std::nullopt : visit(visit, source.path());
}

} // namespace cuport::tool
