// An entry is the digest of the rest, on a line, and then fields with zero bytes between them: the
// image, the log, the lowered names, and the path and stamp of each file that it was made from.
#include "libraries/nvrtc/cache.h"

#include "tool/support/system.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

namespace cuport::nvrtc {
namespace {

namespace fs = llvm::sys::fs;
using llvm::StringRef;
using llvm::sys::Process;

/// A file's time moves in steps, so one this recent could change again unseen.
constexpr std::chrono::milliseconds clockStep(50);
constexpr StringRef separator("\0", 1);

fs::file_status statusOf(StringRef path) {
  fs::file_status status;
  return fs::status(path, status) ? fs::file_status() : status;
}

std::string stampOf(const fs::file_status &status) {
  return llvm::formatv("{0} {1}", status.getSize(),
                       status.getLastModificationTime().time_since_epoch().count());
}

std::string keyOf(const Input &input) {
  std::string key;
  auto add = [&](StringRef text) { key += llvm::utostr(text.size()) + ":" + text.str(); };
  for (const std::string &text : {tool::installed(""), tool::currentDirectory(), input.name})
    add(text);
  // These steer the host compiler to other headers.
  for (const char *variable : {"PATH", "CPATH", "CPLUS_INCLUDE_PATH"})
    add(Process::GetEnv(variable).value_or(""));
  add(input.source);
  for (const auto *list : {&input.nameExpressions, &input.options}) {
    key += ";";
    llvm::for_each(*list, add);
  }
  key += ";";
  for (const auto &[name, text] : input.headers)
    add(name), add(text);
  return tool::digest(key);
}

} // namespace

CacheEntry::CacheEntry(const Input &input) {
  llvm::SmallString<128> folder;
  // LLVM prunes only files with this prefix.
  if (Process::GetEnv("CUPORT_CACHE") != "off" && llvm::sys::path::cache_directory(folder))
    path = (folder + "/cuport/nvrtc/llvmcache-" + keyOf(input)).str();
}

bool CacheEntry::load(Output &output) const {
  std::string text = tool::readFile(path).value_or("");
  auto [sum, rest] = StringRef(text).split('\n');
  llvm::SmallVector<StringRef> fields;
  rest.split(fields, separator);
  if (sum != tool::digest(rest) || fields.size() < 3)
    return false;
  for (size_t at = 3; at + 1 < fields.size(); at += 2)
    if (stampOf(statusOf(fields[at])) != fields[at + 1])
      return false;
  output.image = fields[0];
  output.log = fields[1];
  llvm::SmallVector<StringRef> names;
  llvm::SplitString(fields[2], names, " ");
  output.loweredNames.assign(names.begin(), names.end());
  return true;
}

void CacheEntry::store(const Output &output, llvm::ArrayRef<std::string> files) const {
  std::vector<std::string> fields = {output.image, output.log,
                                     llvm::join(output.loweredNames, " ")};
  for (const std::string &file : files) {
    fs::file_status status = statusOf(file);
    if (status.getLastModificationTime() > start - clockStep)
      return;
    llvm::append_values(fields, file, stampOf(status));
  }
  std::string text = llvm::join(fields, separator);
  tool::MessageRedirection silence(llvm::nulls());
  if (path.empty() || !tool::writeFile(path, tool::digest(text) + "\n" + text))
    return;
  unsigned mebibytes = 256;
  StringRef(Process::GetEnv("CUPORT_CACHE_MIB").value_or("")).getAsInteger(10, mebibytes);
  llvm::CachePruningPolicy policy;
  policy.MaxSizeBytes = std::max<uint64_t>(uint64_t(mebibytes) << 20, 1);
  llvm::pruneCache(llvm::sys::path::parent_path(path), policy);
}

} // namespace cuport::nvrtc
