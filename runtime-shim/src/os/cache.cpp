// An entry is one file: a line with the format and a checksum, the whole key, and the binary.
#include "cache.h"

#include "process.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <thread>
#include <unistd.h>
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
    base = fs::path(setting("HOME")) / ".cache";
  return base.is_absolute() ? base / "cuport" / "programs" : fs::path();
}

std::string digest(std::string_view text) {
  return std::to_string(std::hash<std::string_view>()(text));
}

std::string preamble(const std::string &key, std::string_view binary) {
  return "cuport program 1 " + digest(binary) + "\n" + key;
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

std::optional<std::string> loadCached(const std::string &key) {
  if (folder().empty())
    return {};
  fs::path path = folder() / digest(key);
  std::ostringstream contents;
  contents << std::ifstream(path, std::ios::binary).rdbuf();
  std::string entry = contents.str();

  size_t start = entry.find('\n') + 1 + key.size();
  if (start >= entry.size())
    return {};
  std::string binary = entry.substr(start);
  if (entry.compare(0, start, preamble(key, binary)) != 0)
    return {};
  std::error_code ignored;
  fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);
  return binary;
}

void storeCached(const std::string &key, const std::string &binary) {
  if (folder().empty())
    return;
  std::error_code error;
  fs::create_directories(folder(), error);
  // Readers see a whole entry or none, because it gets its name only once it is written.
  fs::path path = folder() / digest(key);
  fs::path draft = path.string() + "." + std::to_string(getpid()) + "." +
                   std::to_string(std::hash<std::thread::id>()(std::this_thread::get_id()));
  std::ofstream file(draft, std::ios::binary);
  file << preamble(key, binary) << binary;
  file.close();
  if (file)
    fs::rename(draft, path, error);
  fs::remove(draft, error);
  trim(folder());
}

} // namespace cuport::shim
