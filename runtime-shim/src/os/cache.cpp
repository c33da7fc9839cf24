// An entry is one file: a line with the format, a checksum and the key's size, then the whole key,
// and the binary.
#include "cache.h"

#include "process.h"
#include "program.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <thread>
#include <vector>

namespace cuport::shim {
namespace {

namespace fs = std::filesystem;

uintmax_t capacity() {
  std::string mebibytes = setting("CUPORT_CACHE_MIB");
  return (mebibytes.empty() ? 256 : std::strtoull(mebibytes.c_str(), nullptr, 10)) << 20;
}

fs::path folder() {
  fs::path base = setting("XDG_CACHE_HOME");
  if (!base.is_absolute())
    base = setting("LOCALAPPDATA");
  if (!base.is_absolute())
    base = fs::path(setting("HOME")) / ".cache";
  return base.is_absolute() ? base / "cuport" / "programs" : fs::path();
}

std::string digest(std::string_view text) {
  return std::to_string(std::hash<std::string_view>()(text));
}

std::string firstLine(const std::string &key, std::string_view binary) {
  return "cuport program 2 " + digest(binary) + " " + std::to_string(key.size()) + "\n";
}

/// Removes what was used longest ago, the leavings of killed writers included.
void trim(const fs::path &folder) {
  struct File {
    fs::file_time_type used;
    uintmax_t size;
    fs::path path;
  };
  std::vector<File> files;
  std::error_code error, gone;
  for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error))
    if (uintmax_t size = at->file_size(gone); !gone)
      files.push_back({at->last_write_time(gone), size, at->path()});
  std::sort(files.begin(), files.end(), [](auto &a, auto &b) { return a.used > b.used; });

  uintmax_t total = 0, most = capacity();
  for (const File &file : files) {
    total += file.size;
    if (total > most)
      fs::remove(file.path, gone);
  }
}

} // namespace

std::string cacheNameOf(const std::string &key) { return digest(key); }

std::optional<CacheEntry> loadCachedByName(const std::string &name) {
  if (folder().empty())
    return {};
  fs::path path = folder() / name;
  std::ostringstream contents;
  contents << std::ifstream(path, std::ios::binary).rdbuf();
  const std::string text = contents.str();

  size_t start = text.find('\n') + 1;
  size_t keySize = std::strtoull(&text[text.rfind(' ', start) + 1], nullptr, 10);
  if (keySize >= text.size() - start)
    return {};
  CacheEntry entry = {text.substr(start, keySize), text.substr(start + keySize)};
  if (text.compare(0, start, firstLine(entry.key, entry.binary)) != 0 || digest(entry.key) != name)
    return {};
  std::error_code ignored;
  fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);
  return entry;
}

std::optional<std::string> loadCached(const std::string &key) {
  std::optional<CacheEntry> entry = loadCachedByName(cacheNameOf(key));
  if (!entry || entry->key != key)
    return {};
  return std::move(entry->binary);
}

Turn turnToMake(const std::string &key) {
  const fs::path parent = folder().parent_path();
  std::error_code ignored;
  fs::create_directories(parent, ignored);
  return {parent.empty() ? parent : parent / "builds",
          static_cast<uint32_t>(std::hash<std::string>()(key))};
}

void storeCached(const std::string &key, const std::string &binary) {
  if (folder().empty())
    return;
  std::error_code error;
  fs::create_directories(folder(), error);
  // Readers see a whole entry or none, because it gets its name only once it is written.
  fs::path path = folder() / digest(key);
  fs::path draft = path.string() + "." + std::to_string(processNumber()) + "." +
                   std::to_string(std::hash<std::thread::id>()(std::this_thread::get_id()));
  std::ofstream file(draft, std::ios::binary);
  file << firstLine(key, binary) << key << binary;
  file.close();
  if (file)
    fs::rename(draft, path, error);
  fs::remove(draft, error);
  trim(folder());
}

} // namespace cuport::shim
