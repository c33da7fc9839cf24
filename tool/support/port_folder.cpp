// Writes a port over an earlier one without losing the user's work. The file .cuport in the folder
// is the line "cuport-port VERSION", then the digest and path of each file as it was generated.
#include "tool/support/port.h"
#include "tool/support/system.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <set>
#include <unistd.h>

namespace cuport::tool {
namespace {

namespace fs = llvm::sys::fs;
using llvm::StringRef;
using llvm::sys::path::parent_path;

constexpr const char *listName = ".cuport";
constexpr StringRef formatName = "cuport-port 1\n";

/// Without a list that this version can read, every file there counts as the user's.
std::map<std::string, std::string> readDigests(const std::string &directory) {
  std::map<std::string, std::string> digests;
  std::string text = readFile(directory + "/" + listName).value_or("");
  StringRef lines = text;
  if (lines.consume_front(formatName))
    for (StringRef line : llvm::split(lines, '\n'))
      if (auto [sum, path] = line.split(' '); !path.empty() && !path.contains("../"))
        digests[path.str()] = sum;
  return digests;
}

/// Each new file is complete, under another name, before the first takes its place.
bool replaceFiles(const Folder &changed, const std::string &directory) {
  auto staged = [&](StringRef path) { return (directory + "/" + path + ".cuport-new").str(); };
  bool isWritten = llvm::all_of(
      changed, [&](const auto &file) { return writeFile(staged(file.first), file.second); });
  for (StringRef path : llvm::make_first_range(changed)) {
    std::error_code error =
        isWritten ? fs::rename(staged(path), directory + "/" + path) : fs::remove(staged(path));
    if (error && isWritten)
      isWritten = printError("cannot write '" + directory + "/" + path + "': " + error.message());
  }
  return isWritten;
}

} // namespace

bool writePort(const Folder &folder, const std::string &directory, const host::Files &inputs,
               bool force) {
  if (fs::exists(directory) && !fs::is_directory(directory))
    return printError("'" + directory + "' is a file; -o names a folder for the port");
  std::set<fs::UniqueID> inputIds;
  fs::UniqueID id;
  for (const std::string &input : llvm::make_first_range(inputs))
    if (!fs::getUniqueID(input, id))
      inputIds.insert(id);
  auto isInput = [&](StringRef path) {
    return !fs::getUniqueID(path, id) && inputIds.contains(id);
  };

  const std::map<std::string, std::string> generated = readDigests(directory);
  Folder changed;
  std::string list = formatName.str();
  bool isSafe = true;
  for (const auto &[path, text] : folder) {
    std::string target = (directory + "/").append(path), sum = digest(text);
    std::optional<std::string> present = readFile(target);
    auto before = generated.find(path);
    bool isOurs = before != generated.end();
    // A source stays off the list, or it would be removed once the port no longer needs it.
    if (isInput(target)) {
      if (present != text)
        isSafe = printError("the port would overwrite its own source '" + target +
                            "'; choose another folder");
      continue;
    }
    list.append(sum).append(" ").append(path).append("\n");
    if (present == text)
      continue;
    if (fs::is_directory(target))
      isSafe = printError("the folder '" + target + "' is in the way of a file");
    else if (!fs::exists(target) || force ||
             (isOurs && present && digest(*present) == before->second))
      changed[path] = text;
    else if (!isOurs)
      isSafe = printError("'" + target + "' is not from cuport; choose another folder, or " +
                          "overwrite it with --force");
    else if (sum == before->second)
      printWarning("kept the edited '" + target + "'; --force overwrites it");
    else
      isSafe = printError("'" + target + "' has been edited; --force overwrites it");
  }
  // The files and their list change together.
  std::string listPath = directory + "/" + listName;
  if (readFile(listPath) != list)
    changed[listName] = list;
  InterruptionDelay delay;
  if (!isSafe || !replaceFiles(changed, directory))
    return false;

  for (const auto &[path, sum] : generated) {
    std::string target = (directory + "/").append(path);
    if (folder.contains(path) || isInput(target) || digest(readFile(target).value_or("")) != sum)
      continue;
    if (std::error_code error = fs::remove(target))
      return printError("cannot remove '" + target + "': " + error.message());
    // Only an empty folder can be removed.
    for (StringRef above = parent_path(path);
         !above.empty() && rmdir((directory + "/" + above).str().c_str()) == 0;)
      above = parent_path(above);
  }
  return true;
}

} // namespace cuport::tool
