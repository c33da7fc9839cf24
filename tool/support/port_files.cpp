// The user's files as a port has them, and the files that are made for them.
#include "rewriters/host/includes.h"
#include "rewriters/host/table.h"
#include "rewriters/image/split.h"
#include "rewriters/opencl/outline.h"
#include "rewriters/port/checks.h"
#include "rewriters/port/includes.h"
#include "rewriters/port/kernel_files.h"
#include "rewriters/port/shared_headers.h"
#include "tool/support/build.h"
#include "tool/support/port.h"
#include "tool/support/system.h"
#include "tool/support/toolchain.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace cuport::tool {
namespace {

using llvm::formatv;
using llvm::StringRef;
using port::besides;
using port::includeLine;
using Path = std::filesystem::path;
using Strings = std::vector<std::string>;

std::optional<Request> requestFor(llvm::ArrayRef<Source> sources) {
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
    request.units.back().device.isForPeople = true;
  }
  return request;
}

Strings searchedFolders(llvm::ArrayRef<Source> sources) {
  Strings folders;
  for (const Source &source : sources)
    for (const std::string &folder : source.flags.searchedFolders())
      if (!llvm::is_contained(folders, folder))
        folders.push_back(folder);
  return folders;
}

/// Adds the plain sources, and the headers that the translator has not read.
void gatherFiles(llvm::ArrayRef<Source> sources, host::Files &files) {
  for (const Source &source : sources) {
    Strings names = source.flags.forcedIncludes;
    names.push_back(source.file);
    for (const std::string &name : names) {
      std::string path = frontend::absolutePath(name, source.flags.directory);
      if (std::optional<std::string> text = readFile(path))
        files.try_emplace(path, host::File{name, *text, {}});
    }
  }
  host::followIncludes(files, searchedFolders(sources));
}

/// The shim's names and launchers mean the default stream of the whole process.
bool usesPerThreadStream(llvm::ArrayRef<Source> sources, const host::Files &files) {
  auto says = [](StringRef text) { return text.contains("CUDA_API_PER_THREAD_DEFAULT_STREAM"); };
  return llvm::any_of(sources,
                      [&](const Source &source) {
                        return llvm::any_of(source.flags.macrosFor(source.language()), says);
                      }) ||
         llvm::any_of(llvm::make_second_range(files),
                      [&](const host::File &file) { return says(file.text); });
}

bool fitsSmallShim(const device::Program &program) {
  auto fits = [](const device::Kernel &kernel) {
    constexpr size_t leastParameterBytes = 1024, usualPrivateBytes = 8192;
    size_t bytes = 0;
    for (const device::Parameter &parameter : kernel.parameters)
      bytes += parameter.kind == device::Parameter::State ? SIZE_MAX / 2 : parameter.size + 8;
    return bytes <= leastParameterBytes && kernel.privateBytes <= usualPrivateBytes &&
           !kernel.loadsPointers && !kernel.traits.contains(device::Trait::Textures);
  };
  return program.variables.empty() && !program.outline->needsAddresses &&
         llvm::all_of(program.kernels, fits);
}

/// A port's build learns a kernel's traits from its words, and no word shows this one.
std::string refusalsFor(const device::Program &program) {
  std::string lines;
  for (const device::Kernel &kernel : program.kernels)
    if (kernel.traits.contains(device::Trait::JumpsIntoLoops))
      lines +=
          "\n#ifdef CUPORT_RUSTICL\n#error \"" + kernel.name +
          " jumps into a loop, which Mesa miscompiles. Remove the jump, then this.\"\n#endif\n";
  return lines;
}

class FileMaker {
public:
  FileMaker(llvm::ArrayRef<Source> sources, const Translation &first,
            const port::Launchers &launchers, const port::Sharing &sharing, Port &port)
      : sources(sources), launchers(launchers), sharing(sharing), port(port),
        translation(port.translation), files(translation.files), folder(port.files),
        place([&port](const std::string &path) { return port.layout.place(path); }),
        checks(first, sharing, files, place) {
    Diagnostics reportedAlready;
    if (!translation.units.empty())
      helpers.load(sources.front().flags.device.helperDirectory, reportedAlready);
  }

  void run(const std::string &name, bool keepsCudaNames) {
    for (const auto &[path, file] : files)
      if (!isOnlyCudaSource(path))
        folder[place(path)] = "";
    for (const host::Unit &unit : translation.units)
      if (!translation.isLinked())
        programPaths.push_back(claim(place(unit.path), ".cl"));
    if (translation.isLinked())
      programPaths.push_back(claim(name + "_device.cu", ".cl"));
    editHostCode(keepsCudaNames);
    for (const auto &[path, file] : files)
      if (!isOnlyCudaSource(path))
        folder[place(path)] = file.edited();
    for (size_t program = 0; program < translation.programs.size(); program++)
      addProgram(program);
    size_t unit = 0;
    for (const Source &source : sources)
      port.places.push_back(source.language() == Language::Cuda ? addUnit(unit++)
                                                                : place(source.path()));
    port.build.name = name;
    port.build.launcherScope = launchers.plan.launcherScope;
  }

private:
  /// Whether the file becomes a .cpp, and no other file includes it under its own name.
  bool isOnlyCudaSource(const std::string &path) const {
    auto isMain = [&](const host::Unit &unit) { return unit.path == path; };
    auto includes = [&](const host::Unit &unit) {
      return !isMain(unit) && llvm::is_contained(unit.files, path);
    };
    return llvm::any_of(translation.units, isMain) && llvm::none_of(translation.units, includes);
  }

  /// `x.cpp` for `x.cu`, or `x.cu.cpp` where the user has an `x.cpp` too.
  std::string claim(const std::string &path, const char *extension) {
    std::string plain = Path(path).replace_extension(extension);
    return folder.contains(plain) || llvm::is_contained(programPaths, plain) ? path + extension
                                                                             : plain;
  }

  bool hasFile(size_t program) const {
    return !translation.programs[program].kernels.empty() ||
           !translation.programs[program].variables.empty();
  }

  void settle() {
    Diagnostics cannotClash;
    for (host::File &file : llvm::make_second_range(files))
      file.settle(cannotClash);
  }

  void editHostCode(bool keepsCudaNames) {
    host::redirectIncludes(files, searchedFolders(sources),
                           [&](StringRef path) { return "/" + place(path.str()); });
    port::moveDefinitions(sharing, files, place, folder);
    settle();
    std::set<std::string> untouched;
    for (const Source &source : sources)
      if (source.language() == Language::C || keepsCudaNames)
        for (const auto &[path, file] : source.withIncludes())
          untouched.insert(path);
    port::renameHostCode(translation, launchers, untouched);
    settle();

    port::Needs needs(translation, installed("share/cuport/runtime-shim/include"));
    needs.cudaHeader |= keepsCudaNames;
    for (auto &[path, file] : files) {
      auto source = llvm::find_if(sources, [&](const Source &one) { return one.path() == path; });
      if (source != sources.end() && source->language() != Language::C &&
          (source->language() == Language::Cuda || usesShim(*source)))
        port::includeShim(file, source->language() == Language::Cuda, needs);
      else if (!untouched.contains(path))
        port::redirectRuntimeHeaders(file, needs);
    }
    for (auto [unit, programs] : llvm::zip(translation.units, launchers.programs)) {
      std::string lines;
      for (size_t program : programs)
        lines += "#include \"" + besides(programPaths[program], ".kernels.h") + "\"\n";
      if (!lines.empty())
        port::includeLaunchers(files.at(unit.path), unit.facts.firstLaunch, lines);
    }
    settle();
    llvm::for_each(llvm::make_second_range(files), port::closeGaps);
    port.cudaLeft = needs.cuda;
    port.needsFullShim =
        needs.cudaHeader || needs.runtime || !llvm::all_of(translation.programs, fitsSmallShim);
  }

  /// Whether a plain source has the shim's names, or had the runtime's header itself.
  bool usesShim(const Source &source) const {
    return llvm::any_of(llvm::make_first_range(source.withIncludes()),
                        [&](const std::string &path) {
                          return files.contains(path) &&
                                 StringRef(files.at(path).edited()).contains("cuport::");
                        }) ||
           llvm::any_of(
               host::includeLines(files.at(source.path()).text),
               [](const host::IncludeLine &line) { return port::isRuntimeHeader(line.name); });
  }

  /// A file for the functions of each source that is only in this program, but for its own.
  std::map<std::string, std::string> partsOf(size_t program) {
    std::map<std::string, std::string> parts;
    for (const auto &[path, file] : files) {
      std::set<size_t> users;
      bool isOwn = false;
      for (auto [index, unit] : llvm::enumerate(translation.units)) {
        if (llvm::is_contained(unit.files, path))
          users.insert(port::programOf(index, translation));
        isOwn |= unit.path == path;
      }
      if (users == std::set{program} && (isOwn ? translation.isLinked() : path.ends_with(".cu")))
        parts[file.name] = claim(place(path), ".cl");
    }
    return parts;
  }

  std::string adviceFor(size_t program, StringRef checksFile) const {
    return formatv(
        "the kernels of {0} have its old value. Change it there too, and then its check in {1}",
        Path(programPaths[program]).filename().string(),
        Path(checksFile.str()).filename().string());
  }

  void addProgram(size_t index) {
    if (!hasFile(index))
      return;
    const device::Program &whole = translation.programs[index];
    if (std::optional<image::Split> split =
            translation.isLinked() ? std::nullopt : image::splitOffLibrary(whole))
      splits[index] = std::move(*split);
    const device::Program &program = splits.contains(index) ? splits[index].own : whole;
    const std::string &path = programPaths[index];
    port::KernelFiles layout = {path,
                                partsOf(index),
                                {},
                                {},
                                launchers.instances[index],
                                checks.forKernels(index, program)};
    for (const std::string &shared : sharing.filesSharedWith(index))
      layout.headers.push_back(sharing.headerFor(shared, place));
    for (const port::Sharing::Entry &entry : llvm::make_second_range(sharing.entries))
      if (entry.home == entry.Shared && llvm::any_of(entry.units, [&](size_t unit) {
            return port::programOf(unit, translation) == index;
          }))
        layout.sharedNames.insert_range(entry.definition->names);
    const Folder kernelFiles = port::layOutKernels(program, layout, helpers);
    for (const auto &[name, text] : kernelFiles)
      folder[name] = text;
    std::string script = besides(path, ".checks.cmake");
    addTextChecks(script,
                  "host code has a copy. Change that too, and then its check in " +
                      Path(script).filename().string(),
                  checks.forKernelText(index, program, kernelFiles));
    folder[path] += refusalsFor(program);
    addChecks(besides(path, ".checks.h"), "ifdef", layout.checks);
    llvm::ArrayRef<host::Unit> units = translation.units;
    port.records[path + ".records"] =
        host::portRecordsOf(program, translation.isLinked() ? units : units.slice(index, 1));
    port.build.kernels[path] = program.buildOptions;
  }

  /// The kernels and the host code include one header, and each reads its own part.
  void addChecks(const std::string &path, StringRef test, const std::string &lines) {
    if (!lines.empty())
      folder
          .try_emplace(path, "// The host code and the kernels each have a copy of these. The "
                             "build fails if one changes.\n")
          .first->second += formatv("\n#{0} __OPENCL_C_VERSION__\n{1}#endif\n", test, lines);
  }

  void addTextChecks(const std::string &path, const std::string &advice, const std::string &lines) {
    if (lines.empty())
      return;
    auto [script, isNew] = folder.try_emplace(
        path, "# The host code and the kernels each have a copy of these. The build fails if the "
              "text of one changes.\ninclude(shim/port/expect.cmake)\n");
    script->second += "\nset(CUPORT_ADVICE [==[" + advice + "]==])\n" + lines;
    if (isNew)
      port.build.scripts.push_back(path);
  }

  /// Adds a file whose text the build embeds, and returns the name of that text in C++.
  std::string addEmbedded(const std::string &path, const std::string &text) {
    std::string symbol = "cuport_" + identifierFor(path);
    while (llvm::is_contained(llvm::make_second_range(port.build.embedded), symbol))
      symbol += "_";
    folder[path] = text;
    return port.build.embedded[path] = symbol;
  }

  /// As CMake makes one.
  static std::string identifierFor(std::string path) {
    std::ranges::replace_if(path, [](char c) { return !llvm::isAlnum(c); }, '_');
    return llvm::isDigit(path.front()) ? "_" + path : path;
  }

  /// Adds the kernels of Thrust and CUB, and returns their table.
  std::string addLibraryProgram(const std::string &path, const device::Program &program,
                                const host::Unit &unit) {
    std::string source = addEmbedded(path, program.source);
    std::string records =
        addEmbedded(path + ".records", host::recordsOf(program, unit, host::Style::Readable));
    return formatv(
        "\n// Those of Thrust and CUB.\n#pragma GCC diagnostic ignored "
        "\"-Wdeprecated-declarations\"\n"
        "extern const char {0}[], {1}[];\nstatic {2}namespace cuportLibrary {{\n{3}}\n",
        source, records,
        host::defineProgram("cuportLibraryProgram", Path(path).filename().string(), source,
                            records),
        host::defineTable("cuportLibraryProgram", host::entriesFor(unit.entities, 0, program)));
  }

  /// The C++ that ties the unit's stubs and device variables to their OpenCL.
  std::string tableOf(size_t index) {
    const host::Unit &unit = translation.units[index];
    size_t number = port::programOf(index, translation);
    const device::Program &program =
        splits.contains(number) ? splits[number].own : translation.programs[number];
    std::string source = launchers.plan.launcherScope + "::" + identifierFor(programPaths[number]) +
                         "::cuportSource()";
    std::string table = host::defineTable(
        "cuport::programOf(" + source + ")",
        host::entriesFor(unit.entities, translation.isLinked() ? index : 0, program));
    if (!table.empty())
      table.insert(0, "#include \"" + besides(programPaths[number], ".kernels.h") + "\"\n\n");
    if (splits.contains(number))
      table += addLibraryProgram(besides(programPaths[number], ".library.cl"),
                                 splits[number].library, unit);
    return table;
  }

  /// Adds the unit's C++, and returns its path.
  std::string addUnit(size_t index) {
    const host::Unit &unit = translation.units[index];
    size_t program = port::programOf(index, translation);
    std::string path = claim(place(unit.path), ".cpp"),
                stem = translation.isLinked() ? path : programPaths[program], ending;
    std::string header = besides(stem, ".checks.h"), script = besides(stem, ".checks.cmake");
    if (std::string lines =
            hasFile(program) ? checks.forHost(index, adviceFor(program, header)) : "";
        !lines.empty()) {
      addChecks(header, "ifndef", lines);
      ending += includeLine(path, header);
    }
    if (std::string table = tableOf(index); !table.empty()) {
      folder[besides(stem, ".table.h")] = "// Ties the device variables and stubs of " +
                                          Path(path).filename().string() +
                                          " to their OpenCL.\n#include <cuport/table.h>\n" + table;
      ending += includeLine(path, besides(stem, ".table.h"));
    }
    for (const host::KernelFacts &kernel : unit.facts.kernels)
      if (launchers.plan.stubs.contains(kernel.family))
        port.stubs.insert(kernel.family);
    const host::File &file = files.at(unit.path);
    std::string text = file.edited();
    folder[path] =
        ending.empty()
            ? text
            : text + file.withLineEndings((text.ends_with('\n') ? "\n" : "\n\n") + ending);
    auto placeOnHost = [&](const std::string &own) { return own == unit.path ? path : place(own); };
    if (hasFile(program))
      addTextChecks(script, adviceFor(program, script),
                    checks.forHostText(index, placeOnHost, folder));
    return path;
  }

  llvm::ArrayRef<Source> sources;
  const port::Launchers &launchers;
  const port::Sharing &sharing;
  Port &port;
  Translation &translation;
  host::Files &files;
  Folder &folder;
  const port::Placer place;
  const port::Checks checks;
  opencl::Helpers helpers;
  /// By program.
  Strings programPaths;
  std::map<size_t, image::Split> splits;
};

} // namespace

std::optional<Translation> translateForPort(llvm::ArrayRef<Source> sources) {
  std::optional<Request> request = requestFor(sources);
  if (!request)
    return std::nullopt;
  request->host.wantsFacts = true;
  return translateAndReport(*request);
}

std::optional<Port> layOutPort(llvm::ArrayRef<Source> sources, Translation first,
                               const std::string &name) {
  gatherFiles(sources, first.files);
  bool keepsCudaNames = usesPerThreadStream(sources, first.files);
  port::Launchers launchers(first, keepsCudaNames);
  const port::Sharing sharing(first, launchers);
  launchers.plan.deadMacros = sharing.deadMacros;

  std::optional<Request> request = requestFor(sources);
  if (!request)
    return std::nullopt;
  request->linking = Linking::Later;
  request->host.plan = &launchers.plan;
  request->host.hidesVariables &= !first.isLinked();
  std::optional<Translation> second = translateAndReport(*request);
  if (!second)
    return std::nullopt;
  second->programs = first.programs;
  for (auto [unit, earlier] : llvm::zip(second->units, first.units))
    unit.facts = earlier.facts;
  gatherFiles(sources, second->files);
  Layout layout(sources, second->files);
  Port port = {std::move(*second), layout};
  FileMaker(sources, first, launchers, sharing, port).run(name, keepsCudaNames);
  return port;
}

} // namespace cuport::tool
