// Gives a port's files their build and their shim.
#include "tool/support/port.h"

#include "tool/support/build.h"
#include "tool/support/port_cccl.h"
#include "tool/support/system.h"
#include "tool/support/toolchain.h"

#include "llvm/Support/Regex.h"

namespace cuport::tool {
namespace {

using llvm::StringRef;
using Path = std::filesystem::path;

bool mattersToLink(StringRef option) {
  static const llvm::Regex pattern("^-(Wl,|L|fopenmp|fsanitize|static|(pg|-coverage|rdynamic)$)");
  return pattern.match(option);
}

/// No quoting gets these through CMake and then through both make and Ninja.
bool checkNameForCMake(StringRef path) {
  static const llvm::Regex special(R"([;:"|\[:cntrl:]]|\$[A-Z]*[{(<])");
  llvm::SmallVector<StringRef> match = {"["};
  if (path.count('[') == path.count(']') && !special.match(path, &match))
    return true;
  return printError("CMake cannot build a file named '" + path + "', because of its '" + match[0] +
                    "'; rename it");
}

/// Each `main` makes a program, with the other files of its CMake target if that is known.
std::vector<std::pair<std::string, std::vector<size_t>>>
findPrograms(llvm::ArrayRef<Source> sources) {
  std::vector<std::pair<std::string, std::vector<size_t>>> programs;
  for (auto [index, source] : llvm::enumerate(sources)) {
    if (!source.definesMain())
      continue;
    if (source.targets.empty())
      programs.push_back({Path(source.file).stem(), {index}});
    for (const std::string &target : source.targets) {
      programs.push_back({target, {}});
      for (auto [other, its] : llvm::enumerate(sources))
        if (llvm::is_contained(its.targets, target))
          programs.back().second.push_back(other);
    }
  }
  return programs;
}

class BuildMaker {
public:
  explicit BuildMaker(Port &port)
      : files(port.translation.files), layout(port.layout), build(port.build) {}

  void addToBuild(const Source &source, const std::string &path) {
    const Flags &flags = source.flags;
    PortBuild::File file = {path, {}, {}, source.language() == Language::C};
    for (const std::string &option : flags.compilerOptions) {
      if (!option.starts_with("-Wl,"))
        file.options.push_back(option);
      if (mattersToLink(option) && !llvm::is_contained(build.linkOptions, option))
        build.linkOptions.push_back(option);
    }
    llvm::append_range(file.options, flags.macros);
    for (const std::string &macro : flags.macrosFor(source.language())) {
      StringRef name = StringRef(macro).drop_front(2).split('=').first;
      auto mentions = [&](const auto &one) { return StringRef(one.second.text).contains(name); };
      if (!llvm::is_contained(flags.macros, macro) &&
          (name == "__CUDACC__" || llvm::any_of(files, mentions)))
        file.options.push_back(macro);
    }
    auto isWarning = [](StringRef option) { return option.starts_with("-W"); };
    if (source.language() == Language::Cuda && llvm::any_of(file.options, isWarning))
      llvm::append_range(file.options, leniencyOptions());
    for (const std::string &name : flags.forcedIncludes) {
      std::string forced = frontend::absolutePath(name, flags.directory);
      file.options.push_back("--include=" + (files.contains(forced) ? layout.place(forced) : name));
      file.includeFolders.emplace_back(".");
    }
    for (const std::string &searched : flags.searchedFolders())
      if (std::string place = layout.place(searched); !place.empty())
        file.includeFolders.push_back(place);
    build.files.push_back(file);

    int year = 17;
    StringRef(flags.standard).take_back(2).getAsInteger(10, year);
    if (!file.isC)
      build.standard = std::max(build.standard, year);
  }

  void addLinkOptions(const Flags &flags) {
    llvm::append_range(build.linkOptions, flags.linkerOptions);
    for (const std::string &searched : flags.libraryDirectories)
      build.linkOptions.push_back("-L" + frontend::absolutePath(searched, flags.directory));
    build.libraries = flags.libraries;
  }

private:
  const host::Files &files;
  const Layout &layout;
  PortBuild &build;
};

bool checkSources(llvm::ArrayRef<Source> sources) {
  for (const Source &source : sources)
    if (!readFile(source.path()))
      return printError("cannot read '" + source.file + "'");
  for (const std::string &library : sources.front().flags.libraries)
    if (readFile(installed("lib/libcuport-" + library + ".a")))
      return printError("a port cannot carry -l" + library +
                        "; build this program with cuport-nvcc");
  return true;
}

bool checkPath(StringRef path) {
  if (path.starts_with("shim/src/") || path.starts_with("shim/include/") ||
      path.starts_with("shim/port/"))
    return printError("'" + path + "' is where the port keeps its shim; move it");
  return checkNameForCMake(path);
}

} // namespace

std::optional<Port> makePort(llvm::ArrayRef<Source> sources, Translation first, std::string name,
                             bool wantsFullShim) {
  if (!checkSources(sources))
    return std::nullopt;
  auto programs = findPrograms(sources);
  if (name.empty())
    name = programs.size() == 1 ? programs.front().first : Path(sources[0].file).stem().string();
  std::optional<Port> port =
      checkNameForCMake(name) ? layOutPort(sources, std::move(first), name) : std::nullopt;
  if (!port)
    return std::nullopt;
  PortBuild &build = port->build;
  BuildMaker maker(*port);
  for (auto [source, place] : llvm::zip(sources, port->places))
    maker.addToBuild(source, place);
  maker.addLinkOptions(sources.front().flags);
  for (const auto &[program, indices] : programs) {
    build.programs.push_back({program, {}});
    for (size_t index : indices)
      build.programs.back().files.push_back(port->places[index]);
  }
  if (!addCccl(sources, port->translation, port->files, build) ||
      !llvm::all_of(llvm::make_first_range(port->files), checkPath))
    return std::nullopt;
  port->files["CMakeLists.txt"] = cmakeLists(build);
  port->needsFullShim |= wantsFullShim || build.usesCccl;
  if (port->needsFullShim)
    port->files.merge(port->records);
  addShim(port->files, ccclHeadersOf(port->translation), port->needsFullShim);
  return port;
}

} // namespace cuport::tool
