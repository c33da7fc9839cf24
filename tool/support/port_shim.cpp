// Copies into a port the small shim, or the parts of the full one that it uses.
#include "rewriters/host/includes.h"
#include "rewriters/opencl/helpers.h"
#include "tool/support/port.h"
#include "tool/support/system.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"

namespace cuport::tool {
namespace {

using llvm::StringRef;
using Strings = std::vector<std::string>;

/// The parts of the runtime API whose names `folder` uses, and those that they need.
std::set<std::string> partsFor(const Folder &folder, const std::string &shim) {
  llvm::StringSet<> used;
  bool pastesNames = false;
  for (StringRef text : llvm::make_second_range(folder))
    opencl::forEachIdentifier(text, [&](StringRef name) {
      used.insert(name);
      pastesNames |= name.starts_with("cuda") &&
                     text.substr(name.end() - text.begin()).ltrim().starts_with("##");
    });
  std::map<std::string, llvm::SmallVector<StringRef>> needs;
  llvm::SmallVector<StringRef> wanted = {"core", "port"};
  std::string list = readFile(shim + "/parts.txt").value_or("");
  for (StringRef line : llvm::split(list, '\n')) {
    if (line.empty() || line.starts_with("#"))
      continue;
    auto [part, rest] = line.split(':');
    llvm::SmallVector<StringRef> exports;
    llvm::SplitString(rest.split(':').first, needs[part.str()]);
    llvm::SplitString(rest.split(':').second, exports);
    auto isUsed = [&](StringRef exported) {
      llvm::GlobPattern pattern = llvm::cantFail(llvm::GlobPattern::create(exported));
      return llvm::any_of(used.keys(), [&](StringRef name) { return pattern.match(name); });
    };
    if (pastesNames || llvm::any_of(exports, isUsed))
      wanted.push_back(part);
  }
  std::set<std::string> parts;
  while (!wanted.empty())
    if (std::string part = wanted.pop_back_val().str(); parts.insert(part).second)
      llvm::append_range(wanted, needs[part]);
  return parts;
}

/// The files and folders of the shim to take, before what they include.
Strings sourcesFor(const Folder &users, const std::string &shim, bool isFull) {
  Strings sources = {"port/kernels.cmake", "port/check.cpp", "include/cuport/source.h"};
  auto isSaid = [&](StringRef words) {
    return llvm::any_of(llvm::make_second_range(users),
                        [&](StringRef text) { return text.contains(words); });
  };
  if (isSaid("CUPORT_INSTANCE("))
    sources.emplace_back("port/instance.cmake");
  if (isSaid("CUPORT_INSTANCE(") || isSaid("CUPORT_LAYOUT("))
    sources.emplace_back("include/cuport/launcher_types.h");
  for (std::string script : {"port/embed.cmake", "port/expect.cmake"})
    if (isSaid("shim/" + script))
      sources.push_back(script);
  if (!isFull) {
    std::string list = readFile(shim + "/port/small.txt").value_or("");
    for (StringRef line : llvm::split(list, '\n'))
      if (!line.empty() && !line.starts_with("#"))
        sources.push_back(line.str());
    return sources;
  }
  llvm::append_values(sources, "src/os", "src/opencl", "src/drivers", "src/memory", "src/programs",
                      "src/queues", "port/untuned.cpp", "include/cuport/native.h",
                      "include/cuport/runtime.h", "include/cuport/cuport.h");
  for (const std::string &part : partsFor(users, shim))
    sources.push_back("src/runtime_api/" + part);
  return sources;
}

std::string forSmallShim(std::string text) {
  constexpr StringRef opening = "#ifndef CUPORT_SMALL_SHIM\n",
                      closing = "#endif // CUPORT_SMALL_SHIM\n";
  for (size_t at = 0; (at = text.find(opening, at)) != std::string::npos;) {
    text.erase(at, text.find(closing, at) + closing.size() - at);
    if (StringRef(text).slice(at - 2, at + 1) == "\n\n\n")
      text.erase(at, 1);
  }
  return text;
}

/// Leaves out the errors that nothing in `files` gives.
void trimErrors(host::Files &files) {
  std::string all;
  for (const auto &[path, file] : files)
    all += path.ends_with("/errors.def") ? "" : file.text;
  const llvm::StringSet<> words = port::wordsOf(all);
  for (auto &[path, file] : files) {
    if (!path.ends_with("/errors.def"))
      continue;
    std::string kept;
    for (StringRef line : llvm::split(file.text, '\n'))
      if (line.starts_with("//") || words.contains(line.split('(').second.split(',').first))
        kept += line.str() + "\n";
    file.text = kept;
  }
}

} // namespace

void addShim(Folder &folder, Folder outside, bool isFull) {
  Folder users = std::move(outside);
  users.insert(folder.begin(), folder.end());
  std::string shim = installed("share/cuport/runtime-shim");
  host::Files files;
  auto add = [&](const std::string &path) {
    if (std::optional<std::string> text = readFile(path))
      files[path] = {path, isFull ? *text : forSmallShim(*text), {}};
  };
  for (const std::string &name : sourcesFor(users, shim, isFull)) {
    std::error_code ignored;
    std::string path = (shim + "/").append(name);
    add(path);
    for (const auto &entry : std::filesystem::directory_iterator(path, ignored))
      add(entry.path());
  }
  for (const std::string &text : llvm::make_second_range(users))
    for (const host::IncludeLine &line : host::includeLines(text))
      if (!line.name.contains(".."))
        add(shim + "/include/" + line.name.str());
  host::followIncludes(files, {shim + "/include", shim + "/src"});
  if (!isFull) {
    for (host::File &file : llvm::make_second_range(files))
      file.text = forSmallShim(file.text);
    trimErrors(files);
  }

  // A path with `..` in it has had its symbolic links resolved.
  std::filesystem::path real = std::filesystem::canonical(shim);
  for (const auto &[path, file] : files)
    folder["shim" / std::filesystem::canonical(path).lexically_relative(real)] = file.text;
  folder["shim/CMakeLists.txt"] = readFile(shim + "/port/shim.cmake").value_or("");
}

} // namespace cuport::tool
