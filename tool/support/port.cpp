// Lays out a port: where each of the user's files goes, and what is added to it.
#include "tool/support/port.h"

#include "rewriters/host/includes.h"
#include "rewriters/host/table.h"
#include "rewriters/image/split.h"
#include "tool/support/build.h"
#include "tool/support/port_cccl.h"
#include "tool/support/system.h"
#include "tool/support/toolchain.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

#include <filesystem>
#include <set>

namespace cuport::tool {
namespace {

using llvm::StringRef;
using Path = std::filesystem::path;
using Strings = std::vector<std::string>;

bool isUnder(const Path &path, const Path &folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
         folder.end();
}

/// Widens `folder`, which may be empty, until it holds `file`.
void enclose(Path &folder, const Path &file) {
  if (folder.empty())
    folder = file.parent_path();
  while (!isUnder(file, folder))
    folder = folder.parent_path();
}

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

/// The tree that holds the sources is mirrored, and headers from elsewhere go to `external`.
class Layout {
public:
  Layout(llvm::ArrayRef<Source> sources, const host::Files &files) {
    for (const Source &source : sources)
      enclose(root, source.path());
    // A project often keeps `include` beside `src`.
    auto isBeside = [&](const auto &file) {
      return !isUnder(file.first, root) && isUnder(file.first, root.parent_path());
    };
    if (sources.size() > 1 && llvm::any_of(files, isBeside))
      root = root.parent_path();
    for (const std::string &path : llvm::make_first_range(files))
      if (!isUnder(path, root))
        enclose(outside, path);
    auto isInTheWay = [&](const auto &file) { return isUnder(file.first, root / external); };
    while (llvm::any_of(files, isInTheWay))
      external += "_";
  }

  /// The path in the port, or an empty one for a folder that has no counterpart.
  std::string place(const Path &path) const {
    if (isUnder(path, root))
      return path.lexically_relative(root);
    if (path == outside)
      return external;
    bool isExternal = !outside.empty() && isUnder(path, outside);
    return isExternal ? external / path.lexically_relative(outside) : "";
  }

private:
  Path root, outside, external = "external";
};

class PortMaker {
public:
  PortMaker(llvm::ArrayRef<Source> sources, Translation &translation)
      : sources(sources), translation(translation), files(translation.files) {}

  /// The user's files as the port has them, and their OpenCL.
  Folder portFiles() {
    for (const Source &source : sources) {
      folders.insert_range(source.flags.searchedFolders());
      for (const std::string &name : source.flags.forcedIncludes)
        addFile(name, source.flags);
      addFile(source.file, source.flags);
    }
    host::followIncludes(files, folders.getArrayRef());
    layout.emplace(sources, files);
    host::redirectIncludes(files, folders.getArrayRef(),
                           [&](StringRef path) { return "/" + layout->place(path.str()); });
    for (const auto &[path, file] : files)
      if (!isOnlyCudaSource(path))
        folder[layout->place(path)] = file.edited();
    size_t unit = 0;
    for (const Source &source : sources)
      places.push_back(source.language() == Language::Cuda ? addUnit(unit++)
                                                           : layout->place(source.path()));
    return folder;
  }

  std::optional<Folder> make(const std::string &name) {
    for (const Source &source : sources)
      if (!readFile(source.path()))
        return printError("cannot read '" + source.file + "'"), std::nullopt;
    for (const std::string &library : sources.front().flags.libraries)
      if (readFile(installed("lib/libcuport-" + library + ".a")))
        return printError("a port cannot carry -l" + library +
                          "; build this program with cuport-nvcc"),
               std::nullopt;
    portFiles();
    for (auto [source, place] : llvm::zip(sources, places))
      addToBuild(source, place);
    if (!addCccl(sources, translation, folder, build))
      return std::nullopt;
    addLinkOptions(sources.front().flags);
    findPrograms(name);
    if (!checkNameForCMake(build.name))
      return std::nullopt;
    if (translation.isLinked())
      addLinkedProgram();
    for (StringRef path : llvm::make_first_range(folder)) {
      if (!checkNameForCMake(path))
        return std::nullopt;
      if (path.starts_with("shim/src/") || path.starts_with("shim/include/"))
        return printError("'" + path + "' is where the port keeps its shim; move it"), std::nullopt;
    }
    folder["CMakeLists.txt"] = cmakeLists(build);
    addShim(folder, ccclHeadersOf(translation));
    return folder;
  }

private:
  void addFile(const std::string &name, const Flags &flags) {
    std::string path = frontend::absolutePath(name, flags.directory);
    if (std::optional<std::string> text = readFile(path))
      files.try_emplace(path, host::File{name, *text, {}});
  }

  /// Whether the file becomes a .cpp, and no other file includes it under its own name.
  bool isOnlyCudaSource(const std::string &path) const {
    auto isMain = [&](const host::Unit &unit) { return unit.path == path; };
    auto includes = [&](const host::Unit &unit) {
      return !isMain(unit) && llvm::is_contained(unit.files, path);
    };
    return llvm::any_of(translation.units, isMain) && llvm::none_of(translation.units, includes);
  }

  /// `x.cpp` for `x.cu`, or `x.cu.cpp` where the user has an `x.cpp` too.
  std::string renamed(const std::string &path, const char *extension) const {
    std::string plain = Path(path).replace_extension(extension);
    return folder.contains(plain) ? path + extension : plain;
  }

  /// Adds a file whose text the build embeds, and returns the name of that text in C++.
  std::string addEmbedded(const std::string &path, const std::string &text) {
    std::string symbol = llvm::isAlpha(path.front()) ? path : "file_" + path;
    std::ranges::replace_if(symbol, [](char c) { return !llvm::isAlnum(c); }, '_');
    while (llvm::is_contained(llvm::make_second_range(build.embedded), symbol))
      symbol += "_";
    folder[path] = text;
    return build.embedded[path] = symbol;
  }

  /// Adds the OpenCL file and its records, and returns the C++ that defines the program `name`.
  std::string addProgram(const std::string &path, StringRef specifier, StringRef name,
                         const device::Program &program, llvm::ArrayRef<host::Unit> units) {
    std::string source = addEmbedded(path, program.source);
    std::string records =
        addEmbedded(path + ".records", host::recordsOf(program, units, host::Style::Readable));
    return llvm::formatv(
        "extern const char {0}[], {1}[];\n{2} {3}", source, records, specifier,
        host::defineProgram(name, Path(path).filename().string(), source, records));
  }

  /// Adds the kernels of Thrust and CUB, and returns the name of the header that has their table.
  std::string addLibraryProgram(const std::string &place, const device::Program &program,
                                const host::Unit &unit) {
    std::string path = renamed(place, ".library.h");
    std::string text =
        "// Ties the kernels of Thrust and CUB that this file launches to their OpenCL.\n"
        "#pragma GCC diagnostic ignored \"-Wdeprecated-declarations\"\n" +
        addProgram(renamed(place, ".library.cl"), "static", "cuportLibraryProgram", program, unit) +
        "namespace cuportLibrary {\n" +
        host::defineTable("cuportLibraryProgram", host::entriesFor(unit.entities, 0, program)) +
        "}\n";
    folder[path] = text;
    return Path(path).filename();
  }

  /// Adds the unit's C++ and OpenCL, and returns the path of the first.
  std::string addUnit(size_t index) {
    const host::Unit &unit = translation.units[index];
    bool isLinked = translation.isLinked();
    const device::Program &whole = translation.programs[isLinked ? 0 : index];
    std::optional<image::Split> split = isLinked ? std::nullopt : image::splitOffLibrary(whole);
    const device::Program &program = split ? split->own : whole;
    Strings entries = host::entriesFor(unit.entities, isLinked ? index : 0, program);

    std::string place = layout->place(unit.path), table;
    if (!entries.empty())
      table =
          (isLinked ? "extern const cuport::Program cuportProgram;\n"
                    : addProgram(renamed(place, ".cl"), "static", "cuportProgram", program, unit)) +
          host::defineTable("cuportProgram", entries);
    if (split)
      table += "#include \"" + addLibraryProgram(place, split->library, unit) + "\"\n";
    const host::File &file = files.at(unit.path);
    std::string text = file.edited(), path = renamed(place, ".cpp");
    if (!table.empty())
      text += file.withLineEndings((text.ends_with('\n') ? "\n" : "\n\n") + tableComment + table);
    folder[path] = text;
    return path;
  }

  void addLinkedProgram() {
    const device::Program &program = translation.programs.front();
    std::string stem = build.name + "_device.cu", path = renamed(stem, ".cpp");
    std::string text =
        "// The OpenCL program that the other files share.\n"
        "#include <cuport/table.h>\n\n" +
        addProgram(renamed(stem, ".cl"), "extern", "cuportProgram", program, translation.units);
    folder[path] = text;
    build.files.push_back({path, build.files[0].options, build.files[0].includeFolders});
  }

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
    else if (source.language() == Language::Cuda)
      llvm::append_values(file.options, "-Wno-narrowing", "-Wno-register");
    for (const std::string &name : flags.forcedIncludes) {
      std::string forced = frontend::absolutePath(name, flags.directory);
      file.options.push_back("--include=" +
                             (files.contains(forced) ? layout->place(forced) : name));
      file.includeFolders.emplace_back(".");
    }
    for (const std::string &searched : flags.searchedFolders())
      if (std::string place = layout->place(searched); !place.empty())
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

  /// Each `main` makes a program, with the other files of its CMake target if that is known.
  void findPrograms(const std::string &name) {
    for (auto [source, place] : llvm::zip(sources, places)) {
      if (!source.definesMain())
        continue;
      if (source.targets.empty())
        build.programs.push_back({Path(source.file).stem(), {place}});
      for (const std::string &target : source.targets) {
        build.programs.push_back({target, {}});
        for (auto [other, otherPlace] : llvm::zip(sources, places))
          if (llvm::is_contained(other.targets, target))
            build.programs.back().files.push_back(otherPlace);
      }
    }
    bool isAlone = build.programs.size() == 1;
    build.name = !name.empty() ? name
                 : isAlone     ? build.programs.front().name
                               : Path(sources[0].file).stem().string();
  }

  const std::string tableComment =
      "// Ties the kernels and device variables above to their OpenCL.\n";
  llvm::ArrayRef<Source> sources;
  const Translation &translation;
  host::Files &files;
  llvm::SetVector<std::string, Strings, std::set<std::string>> folders;
  std::optional<Layout> layout;
  Folder folder;
  /// The path in the port of each source's C or C++.
  Strings places;
  PortBuild build;
};

} // namespace

std::optional<Translation> translateForPort(llvm::ArrayRef<Source> sources) {
  Request request;
  request.host = {host::Style::Readable, /*hidesVariables=*/sources.size() > 1};
  for (const Source &source : sources) {
    if (source.language() != Language::Cuda)
      continue;
    std::optional<frontend::Headers> headers = findHeaders(source.flags);
    if (!headers)
      return std::nullopt;
    request.headers = *headers;
    request.linkMemoryBytes = source.flags.linkMemoryBytes;
    request.units.push_back({source.flags.frontendOptions(source.file), source.flags.device});
  }
  return translateAndReport(request);
}

Folder portFiles(llvm::ArrayRef<Source> sources, Translation &translation) {
  return PortMaker(sources, translation).portFiles();
}

std::optional<Folder> makePort(llvm::ArrayRef<Source> sources, Translation &translation,
                               const std::string &name) {
  return PortMaker(sources, translation).make(name);
}

} // namespace cuport::tool
