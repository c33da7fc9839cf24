// `cuport check`: says what in a source tree will port and what will not.
#include "rewriters/host/includes.h"
#include "tool/commands.h"
#include "tool/support/compile_commands.h"
#include "tool/support/inspect.h"
#include "tool/support/system.h"
#include "tool/support/toolchain.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <filesystem>
#include <set>

namespace cuport::tool {
namespace {

namespace fs = std::filesystem;
using llvm::formatv;

constexpr const char *help = R"(usage: cuport check PATH... [options] [nvcc flags]
       cuport check -p compile_commands.json [options] [nvcc flags]

Says which CUDA files in the folders or files will port, what stops the others, and what will work
only on NVIDIA's OpenCL. It writes nothing. Headers in the tree, or in the usual folders of the
project around it, are found without -I.

  -p PATH   Take the files and their flags from a compilation database, or its folder
  -j N      Check N files at a time; by default one for each core
  --json    Print the report as JSON

The exit status is 0 if every file ports, 1 if some do not, and 2 if none could be checked.
)";

/// The files at or under `path`, without those in hidden folders or in CMake's own.
std::set<std::string> filesUnder(const fs::path &path) {
  std::error_code error;
  if (!fs::is_directory(path, error))
    return {path};
  std::set<std::string> files;
  fs::recursive_directory_iterator at(path, fs::directory_options::skip_permission_denied, error);
  for (; at != fs::end(at); at.increment(error)) {
    std::string name = at->path().filename();
    if (name.starts_with('.') || name == "CMakeFiles")
      at.disable_recursion_pending();
    else if (at->is_regular_file(error))
      files.insert(at->path().lexically_normal());
  }
  return files;
}

/// Leaves out headers, and source files that are only parts of others.
bool addTree(const std::string &path, const Flags &flags, Tree &tree) {
  std::error_code error;
  if (!fs::exists(path, error))
    return printError("no such file or folder: '" + path + "'");
  std::vector<Source> found;
  std::set<std::string> included;
  for (const std::string &file : filesUnder(path)) {
    Source source = {file, flags};
    tree.files.push_back(source.path());
    bool isHeader = file.ends_with(".cuh") || file.ends_with(".h") || file.ends_with(".hpp");
    if (!isHeader && source.language() == Language::Object)
      continue;
    std::string text = readFile(file).value_or("");
    for (const host::IncludeLine &line : host::includeLines(text))
      included.insert(
          frontend::absolutePath(line.name, llvm::sys::path::parent_path(source.path())));
    if (!isHeader || file == path)
      found.push_back(source);
  }
  for (const Source &source : found)
    if (source.file == path || !included.contains(source.path()))
      tree.sources.push_back(source);
  return true;
}

/// One construct, with its first place in each file that it affects.
struct Group {
  std::string construct;
  std::vector<Finding> places;
};

std::vector<Group> rank(llvm::ArrayRef<Inspection> inspections,
                        std::vector<Finding> Inspection::*findings) {
  std::map<std::string, std::vector<Finding>> places;
  for (const Inspection &inspection : inspections) {
    std::set<std::string> seen;
    for (const Finding &finding : inspection.*findings)
      if (seen.insert(finding.construct).second)
        places[finding.construct].push_back(finding);
  }
  std::vector<Group> groups;
  groups.reserve(places.size());
  for (const auto &[construct, list] : places)
    groups.push_back({construct, list});
  llvm::sort(groups, [](const Group &a, const Group &b) {
    return std::pair(b.places.size(), a.construct) < std::pair(a.places.size(), b.construct);
  });
  return groups;
}

llvm::json::Value toJSON(const Group &group) {
  return llvm::json::Object{
      {"construct", group.construct}, {"files", group.places.size()}, {"places", group.places}};
}

const char *statusOf(const Inspection &inspection) {
  if (!inspection.blockers.empty())
    return "blocked";
  return inspection.nvidiaOnly.empty() ? "ports" : "nvidiaOnly";
}

std::string shortPathOf(const fs::path &path) {
  std::string relative = path.lexically_proximate(currentDirectory());
  return relative.size() < path.native().size() ? relative : path.string();
}

void printGroups(const char *title, llvm::ArrayRef<Group> groups) {
  constexpr size_t shown = 3;
  if (!groups.empty())
    llvm::outs() << '\n' << title << ":\n";
  for (const auto &[construct, places] : groups) {
    llvm::outs() << formatv("{0,5}  {1}\n", places.size(), construct);
    // Many files are stopped by one line of a header.
    llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>> lines;
    for (const Finding &place : places)
      lines.insert(formatv("{0}:{1}:{2}: {3}", shortPathOf(place.file), place.line, place.column,
                           place.message));
    for (const std::string &line : lines.getArrayRef().take_front(shown))
      llvm::outs() << "         " << line << '\n';
    if (lines.size() > shown)
      llvm::outs() << formatv("         and {0} more, which --json lists\n", lines.size() - shown);
    if (construct == missingHeader)
      llvm::outs() << "         Name its folder with -I, or take the build's flags with -p.\n";
  }
}

void printGuessedFolders(llvm::ArrayRef<Inspection> inspections) {
  std::set<std::string> folders;
  for (const Inspection &inspection : inspections)
    folders.insert(inspection.guessedFolders.begin(), inspection.guessedFolders.end());
  if (!folders.empty())
    llvm::outs()
        << "\nHeaders were found in these folders, which 'cuport translate' must be given:\n";
  for (const std::string &folder : folders)
    llvm::outs() << "  -I" << shortPathOf(folder) << '\n';
}

/// Returns whether every file ports.
bool report(const Tree &tree, llvm::ArrayRef<Inspection> inspections, bool asJson) {
  std::map<std::string, size_t> counts;
  llvm::json::Array files;
  for (auto [source, inspection] : llvm::zip(tree.sources, inspections)) {
    counts[statusOf(inspection)]++;
    files.push_back(
        llvm::json::Object{{"file", asUtf8(source.file)}, {"status", statusOf(inspection)}});
  }
  std::vector<Group> blockers = rank(inspections, &Inspection::blockers);
  std::vector<Group> nvidiaOnly = rank(inspections, &Inspection::nvidiaOnly);
  if (asJson) {
    llvm::outs() << formatv("{0:2}\n",
                            llvm::json::Value(llvm::json::Object{
                                {"version", 1},
                                {"summary", llvm::json::Object{{"ports", counts["ports"]},
                                                               {"nvidiaOnly", counts["nvidiaOnly"]},
                                                               {"blocked", counts["blocked"]}}},
                                {"files", std::move(files)},
                                {"blockers", blockers},
                                {"nvidiaOnly", nvidiaOnly}}));
  } else {
    llvm::outs() << formatv(
        "{0} of {1} files will port, {2} of them only to NVIDIA. {3} will not.\n",
        counts["ports"] + counts["nvidiaOnly"], inspections.size(), counts["nvidiaOnly"],
        counts["blocked"]);
    printGroups("Blockers, by the number of files that they stop", blockers);
    printGroups("Only on NVIDIA, by the number of files", nvidiaOnly);
    printGuessedFolders(inspections);
  }
  return blockers.empty();
}

int runWorker(llvm::ArrayRef<std::string> files, const Tree &tree, const Flags &flags) {
  std::vector<Source> sources;
  for (const std::string &file : files) {
    auto listed =
        llvm::find_if(tree.sources, [&](const Source &one) { return one.path() == file; });
    sources.push_back(listed == tree.sources.end() ? Source{file, flags} : *listed);
  }
  llvm::outs() << toJSON(inspect(sources));
  return 0;
}

int check(Arguments arguments) {
  bool asJson = arguments.takeFlag("--json");
  unsigned jobs = 0;
  if (llvm::StringRef(arguments.takeValue("-j").value_or("0")).getAsInteger(10, jobs))
    return printError("-j takes a number"), 2;
  std::vector<std::string> assigned;
  while (std::optional<std::string> file = arguments.takeValue(workerOption))
    assigned.push_back(*file);
  Tree tree = {{}, {}, arguments.words};
  std::optional<std::string> database = arguments.takeValue("-p");
  std::optional<Flags> flags = parseFlags(arguments.words);
  if (!flags)
    return 2;
  if (database) {
    auto listed = readCompileCommands(*database, arguments.words);
    if (!listed)
      return 2;
    tree.sources = *listed;
    for (Source &source : tree.sources)
      source.file = source.path();
  }
  if (!assigned.empty())
    return runWorker(assigned, tree, *flags);

  for (const std::string &path : flags->inputs)
    if (!addTree(path, *flags, tree))
      return 2;
  if (tree.sources.empty())
    return printError("no source files to check"), 2;
  if (!findHeaders(*flags))
    return 2;
  return report(tree, inspectTree(tree, jobs), asJson) ? 0 : 1;
}

} // namespace

const Command checkCommand = {"check", "Say what in a source tree will port", help, check};

} // namespace cuport::tool
