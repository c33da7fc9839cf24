#include "libraries/nvrtc/compile.h"

#include "common/containment.h"
#include "libraries/nvrtc/cache.h"
#include "libraries/nvrtc/names.h"
#include "libraries/nvrtc/options.h"
#include "rewriters/host/table.h"
#include "rewriters/host/translation.h"
#include "rewriters/image/records.h"
#include "tool/support/system.h"
#include "tool/support/toolchain.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <set>

namespace cuport::nvrtc {
namespace {

using llvm::StringRef;
using Strings = std::vector<std::string>;

/// Where the strings seem to lie. It has room above it for a name that starts with `..`.
constexpr const char *memoryFolder = "/<nvrtc>/in/memory";

std::string named(StringRef name, StringRef text) {
  text.consume_front(host::byteOrderMark);
  return "#line 1 " + host::quote(name) + "\n" + text.str();
}

/// The folders on disk that the program's own headers may come from, in order.
Strings foldersOf(const Input &input, const Options &options) {
  Strings folders = options.flags.searchedFolders();
  if (options.searchesSourceFolder)
    folders.emplace(folders.begin(), llvm::sys::path::parent_path(frontend::absolutePath(
                                         input.name, options.flags.directory)));
  return folders;
}

frontend::Options sourceOf(const Input &input, const Options &options) {
  frontend::Options source = options.flags.frontendOptions(memoryFolder + std::string("/<source>"));
  std::erase(source.macros, "-D__NVCC__");
  source.macros.emplace_back("-D__CUDACC_RTC__");
  // A header that is given as a string goes before any on disk.
  source.includeDirectories.emplace(source.includeDirectories.begin(), memoryFolder);
  if (options.searchesSourceFolder)
    llvm::append_values(source.languageOptions, "-iquote", memoryFolder, "-iquote",
                        foldersOf(input, options).front());
  for (const auto &[name, text] : input.headers)
    source.savedFiles[frontend::absolutePath(name, memoryFolder)] = named(name, text);
  source.savedFiles[source.file] =
      (options.isDeviceByDefault ? "#pragma clang force_cuda_host_device begin\n" : "") +
      named(input.name, input.source) + "\n\n" + named(namesFile, useOf(input.nameExpressions));
  return source;
}

/// The files that `unit` read, and those that would have been read in their place.
void addFilesOf(const clang::ASTContext &unit, const Strings &folders, const Options &options,
                std::set<std::string> &files) {
  const clang::SourceManager &sources = unit.getSourceManager();
  for (const auto &[file, text] :
       llvm::make_range(sources.fileinfo_begin(), sources.fileinfo_end())) {
    std::string path = frontend::absolutePath(file.getName(), options.flags.directory);
    files.insert(path);
    for (const std::string &home : folders)
      if (StringRef name = path; name.consume_front(home + "/"))
        for (const std::string &other : folders)
          files.insert(other + "/" + name.str());
  }
}

/// The parts of cuport itself, besides its headers, that a result depends on.
void addOwnFiles(const Options &options, std::set<std::string> &files) {
  files.insert(tool::ownPath());
  std::error_code error;
  for (llvm::sys::fs::directory_iterator entry(options.flags.device.helperDirectory, error), end;
       !error && entry != end; entry.increment(error))
    files.insert(entry->path());
}

void printLog(const Diagnostics &diagnostics, const Input &input, llvm::raw_ostream &log) {
  std::map<std::string, std::string> texts = input.headers;
  texts[input.name] = input.source;
  texts[namesFile] = useOf(input.nameExpressions);
  diagnostics.print(log, [&](StringRef file) {
    auto found = texts.find(file.str());
    return found == texts.end() ? nullptr : &found->second;
  });
}

nvrtcResult compileOrThrow(const Input &input, Output &output) {
  llvm::raw_string_ostream log(output.log);
  tool::MessageRedirection redirection(log);
  std::optional<Options> options = parseOptions(input.options);
  if (!options)
    return NVRTC_ERROR_INVALID_OPTION;
  output.isVirtual = options->isVirtual;
  CacheEntry cached(input);
  if (options->usesCache && cached.load(output))
    return NVRTC_SUCCESS;

  std::optional<frontend::Headers> headers = tool::findHeaders(options->flags);
  if (!headers)
    return NVRTC_ERROR_BUILTIN_OPERATION_FAILURE;
  Request request;
  request.units = {{sourceOf(input, *options), options->flags.device}};
  request.headers = *headers;
  request.wantsHostCode = false;
  Diagnostics diagnostics;
  std::set<std::string> files;
  request.hooks.onParse = [&](clang::ASTContext &unit) {
    output.loweredNames = symbolsIn(unit, input.nameExpressions.size(), diagnostics);
    addFilesOf(unit, foldersOf(input, *options), *options, files);
  };
  std::optional<Translation> translation = translate(request, diagnostics);
  printLog(diagnostics, input, log);
  if (!translation)
    return diagnostics.hasBug() ? NVRTC_ERROR_INTERNAL_ERROR : NVRTC_ERROR_COMPILATION;
  output.image = image::imageOf(translation->programs.front());
  addOwnFiles(*options, files);
  if (options->usesCache)
    cached.store(output, Strings(files.begin(), files.end()));
  return NVRTC_SUCCESS;
}

} // namespace

nvrtcResult compile(const Input &input, Output &output) {
  nvrtcResult result = NVRTC_ERROR_INTERNAL_ERROR;
  if (std::optional<Failure> failure =
          runContained([&] { result = compileOrThrow(input, output); }))
    output.log += "cuport: error: " + failure->message + "\n";
  return result;
}

} // namespace cuport::nvrtc
