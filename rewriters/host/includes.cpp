// Keeps `#include` lines working in a copy of the user's files.
#include "rewriters/host/includes.h"

#include "rewriters/frontend/cccl.h"
#include "rewriters/frontend/options.h"
#include "rewriters/frontend/source_file.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <filesystem>

namespace cuport::host {
namespace {

using llvm::StringRef;
using llvm::sys::path::parent_path;
using Path = std::filesystem::path;

/// Tells which of the user's files an `#include` leads to, under whatever name it is known.
class Finder {
public:
  Finder(const Files &files, llvm::ArrayRef<std::string> folders) : folders(folders) {
    for (const std::string &path : llvm::make_first_range(files))
      knownAs(path);
  }

  struct Found {
    std::string folder, path;
  };

  std::optional<Found> find(const IncludeLine &line, StringRef includer) {
    std::vector<std::string> searched = folders;
    if (!line.isAngled)
      searched.insert(searched.begin(), parent_path(includer).str());
    for (const std::string &folder : searched) {
      std::string path = frontend::absolutePath(line.name, folder);
      if (!llvm::sys::fs::is_regular_file(path))
        continue;
      if (frontend::isCcclHeader(line.name, folder))
        break;
      return Found{folder, knownAs(path)};
    }
    return std::nullopt;
  }

private:
  std::string knownAs(const std::string &path) {
    llvm::sys::fs::UniqueID id;
    return llvm::sys::fs::getUniqueID(path, id) ? path : paths.emplace(id, path).first->second;
  }

  llvm::ArrayRef<std::string> folders;
  std::map<llvm::sys::fs::UniqueID, std::string> paths;
};

} // namespace

std::vector<IncludeLine> includeLines(StringRef text) {
  std::vector<IncludeLine> lines;
  for (StringRef line : llvm::split(text, '\n')) {
    line.consume_front(byteOrderMark);
    auto skip = [&](StringRef word) { return (line = line.ltrim()).consume_front(word); };
    if (!skip("#") || !skip("include"))
      continue;
    bool isAngled = skip("<");
    size_t length = isAngled || skip("\"") ? line.find(isAngled ? '>' : '"') : StringRef::npos;
    if (length != StringRef::npos)
      lines.push_back({size_t(line.data() - text.data()), line.take_front(length), isAngled});
  }
  return lines;
}

void followIncludes(Files &files, llvm::ArrayRef<std::string> folders) {
  Finder finder(files, folders);
  auto unread = llvm::to_vector_of<std::string>(llvm::make_first_range(files));
  while (!unread.empty()) {
    std::string path = unread.pop_back_val();
    files[path].text = frontend::withPlainLineEnds(std::move(files[path].text));
    for (const IncludeLine &line : includeLines(files[path].text)) {
      std::optional<Finder::Found> found = finder.find(line, path);
      if (!found || files.contains(found->path))
        continue;
      if (auto buffer = llvm::MemoryBuffer::getFile(found->path)) {
        files[found->path] = {found->path, (*buffer)->getBuffer().str(), {}};
        unread.push_back(found->path);
      }
    }
  }
}

void redirectIncludes(Files &files, llvm::ArrayRef<std::string> folders,
                      llvm::function_ref<std::string(StringRef)> place) {
  Finder finder(files, folders);
  for (auto &[path, file] : files) {
    for (const IncludeLine &line : includeLines(file.text)) {
      std::optional<Finder::Found> found = finder.find(line, path);
      if (!found)
        continue;
      Path target = place(found->path), home = Path(place(path)).parent_path();
      Path start = found->folder == parent_path(path) ? home : Path(place(found->folder));
      if ((start / line.name.str()).lexically_normal() == target)
        continue;
      file.edits.push_back({line.offset - 1, line.name.size() + 2,
                            '"' + target.lexically_relative(home).string() + '"', "#include"});
    }
    Diagnostics cannotClash;
    file.settle(cannotClash);
  }
}

} // namespace cuport::host
