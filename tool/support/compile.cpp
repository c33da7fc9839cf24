// One source file to one object. The host compiler reads edited copies of the user's files, whose
// lines, as errors and debuggers give them, are those of the originals.
#include "rewriters/host/includes.h"
#include "rewriters/host/table.h"
#include "rewriters/image/records.h"
#include "tool/support/build.h"
#include "tool/support/object_record.h"
#include "tool/support/system.h"
#include "tool/support/toolchain.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace cuport::tool {
namespace {

using llvm::StringRef;

std::string forMake(StringRef path) {
  std::string escaped;
  for (char c : path)
    escaped.append(c == '$' ? "$" : c == ' ' || c == '#' ? "\\" : "").push_back(c);
  return escaped;
}

std::string dependencyFile(StringRef object, const Flags &flags) {
  llvm::SmallString<256> beside = object;
  llvm::sys::path::replace_extension(beside, "d");
  return flags.dependencies.file.empty() ? std::string(beside) : flags.dependencies.file;
}

std::string dependencyTarget(StringRef object, const Flags &flags) {
  return flags.dependencies.target.empty() ? forMake(object) : flags.dependencies.target;
}

bool writeDependencies(const Translation &translation, StringRef object, const Flags &flags) {
  const host::Unit &unit = translation.units.front();
  std::string rule = dependencyTarget(object, flags) + ":", phony;
  for (const std::string &path : unit.files) {
    std::string name = forMake(translation.files.at(path).name);
    rule += " \\\n  " + name;
    if (flags.dependencies.havePhonyTargets && path != unit.path)
      phony += name + ":\n";
  }
  return writeFile(dependencyFile(object, flags), rule + "\n" + phony);
}

std::string embeddedProgram(const Translation &translation, StringRef input) {
  const device::Program &program = translation.programs.front();
  std::vector<std::string> entries =
      host::entriesFor(translation.units.front().entities, 0, program);
  if (entries.empty())
    return "";
  return "static " +
         host::defineProgram(
             "cuportProgram", llvm::sys::path::stem(input).str() + ".cl",
             host::quote(program.source),
             host::quote(host::recordsOf(program, translation.units, host::Style::SameLines))) +
         host::defineTable("cuportProgram", entries);
}

/// Has the object carry its unit, and hand its stubs to the function that the device link defines.
std::string deferredProgram(const Translation &translation, const Request &request,
                            StringRef object) {
  const host::Unit &unit = translation.units.front();
  ObjectRecord record = {
      "", request.units.front().source, request.units.front().device, unit.entities, {}};
  for (const std::string &path : unit.files)
    record.source.savedFiles[path] = translation.files.at(path).text;
  record.id = digest(record.embedded() + llvm::sys::path::filename(object).str());
  std::string entries;
  for (const host::Entity &entity : unit.entities)
    entries += entity.opening + "nullptr),\n";
  return record.embedded() + llvm::formatv(R"(void {0}(std::initializer_list<cuport::TableEntry>);
__attribute__((constructor(101))) static void cuportRegisterTable() {{ {0}({{{1}}); }
)",
                                           record.linkFunction(), entries)
                                 .str();
}

std::optional<Request> requestFor(const std::string &input, const Flags &flags) {
  std::optional<frontend::Headers> headers = findHeaders(flags);
  if (!headers)
    return std::nullopt;
  Request request;
  request.units = {{flags.frontendOptions(input), flags.device}};
  request.headers = *headers;
  return request;
}

bool compileCuda(const std::string &input, const std::string &object, const Flags &flags,
                 const Hooks &hooks) {
  std::optional<Request> request = requestFor(input, flags);
  if (!request)
    return false;
  request->linking = flags.isRelocatable ? Linking::Later : Linking::IfNeeded;
  request->hooks = hooks;
  std::optional<Translation> translation = translateAndReport(*request);
  if (!translation)
    return false;
  std::vector<std::string> folders = flags.searchedFolders();
  host::followIncludes(translation->files, folders);
  host::redirectIncludes(translation->files, folders, [](StringRef path) { return path.str(); });

  Scratch copies;
  const std::string &main = translation->units.front().path;
  for (const auto &[path, file] : translation->files) {
    std::string text = file.edited();
    text.replace(0,
                 StringRef(text).starts_with(host::byteOrderMark) ? host::byteOrderMark.size() : 0,
                 "#line 1 " + host::quote(file.name) + "\n");
    if (path == main)
      text += "\n\n#pragma GCC diagnostic ignored \"-Wdeprecated-declarations\"\n"
              "#line 1 \"<cuport table>\"\n" +
              (flags.isRelocatable ? deferredProgram(*translation, *request, object)
                                   : embeddedProgram(*translation, input));
    if (!writeFile(copies.path + path, text))
      return false;
  }
  for (const auto &[name, file] : translation->libraryFiles)
    if (!writeFile(copies.path + libraryCopies + name,
                   "#line 1 " + host::quote(file.name) + "\n" + file.edited()))
      return false;

  std::vector<std::string> command = compilerCommand(flags, Language::Cuda, copies.path);
  llvm::append_values(command, "-ffile-prefix-map=" + copies.path + "=", "-Wno-overlength-strings",
                      flags.stopsAtHostSource ? "-E" : "-c", copies.path + main);
  if (!translation->units.front().libraryHeaders.empty())
    command.emplace_back("-fpermissive"); // CUB has `using BlockScan = BlockScan<...>` in classes.
  if (flags.isRelocatable)
    command.emplace_back("-fno-lto"); // The record must be there to read before the link.
  return (!flags.dependencies.areWanted || writeDependencies(*translation, object, flags)) &&
         runStepInto(command, object, flags);
}

} // namespace

bool compileToImage(const std::string &input, const std::string &output, const Flags &flags) {
  if (flags.languageOf(input) != Language::Cuda)
    return printError("'" + input + "' has no device code; -x cu reads it as CUDA");
  if (flags.isDryRun)
    return true;
  std::optional<Request> request = requestFor(input, flags);
  if (!request)
    return false;
  // Only that half lists the files that were read.
  request->wantsHostCode = flags.dependencies.areWanted;
  std::optional<Translation> translation = translateAndReport(*request);
  return translation &&
         (!flags.dependencies.areWanted || writeDependencies(*translation, output, flags)) &&
         writeFile(output, image::imageOf(translation->programs.front()));
}

bool compile(const std::string &input, const std::string &object, const Flags &flags,
             const Hooks &hooks) {
  Language language = flags.languageOf(input);
  // A dry run reads no file: build systems name one that does not exist.
  if (language == Language::Cuda && !flags.isDryRun)
    return compileCuda(input, object, flags, hooks);
  std::vector<std::string> command = compilerCommand(flags, language);
  llvm::append_values(command, "-c", input);
  if (flags.dependencies.areWanted) {
    llvm::append_values(command, "-MMD", "-MF", dependencyFile(object, flags), "-MT",
                        dependencyTarget(object, flags));
    if (flags.dependencies.havePhonyTargets)
      command.emplace_back("-MP");
  }
  return runStepInto(command, object, flags);
}

} // namespace cuport::tool
