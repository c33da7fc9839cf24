// A project's files, each with its own options, from compile_commands.json.
#include "tool/support/compile_commands.h"

#include "tool/support/system.h"

#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"

namespace cuport::tool {
namespace {

/// A host compiler's options as nvcc takes them. Only those that bear on a port are kept, since
/// the two spell others alike and mean different things.
std::vector<std::string> fromHostCompiler(llvm::ArrayRef<std::string> arguments) {
  std::vector<std::string> kept;
  for (size_t i = 0; i < arguments.size(); i++) {
    llvm::StringRef word = arguments[i];
    auto startsWith = [&](auto... prefixes) { return (word.starts_with(prefixes) || ...); };
    if (llvm::is_contained({"-D", "-U", "-I", "-isystem", "-iquote", "-include"}, word) &&
        i + 1 < arguments.size())
      kept.push_back(
          ("--literal=" + (word == "-iquote" ? "-I" : word) + "=" + arguments[++i]).str());
    else if (startsWith("-D", "-U", "-I", "-isystem"))
      kept.push_back(("--literal=" + word).str());
    else if (startsWith("-f", "-O", "-std=", "-pthread") || (startsWith("-m") && word != "-mllvm"))
      kept.push_back(("--literal=-Xcompiler=" + word).str());
  }
  return kept;
}

/// CMake puts the objects of a target in `CMakeFiles/TARGET.dir`. Empty for any other build.
std::string targetOf(llvm::ArrayRef<std::string> arguments) {
  auto output = arguments.drop_until([](llvm::StringRef word) { return word == "-o"; });
  llvm::StringRef object = output.size() > 1 ? llvm::StringRef(output[1]) : "";
  llvm::StringRef folder = object.split("CMakeFiles/").second.split('/').first;
  return folder.consume_back(".dir") ? folder.str() : "";
}

} // namespace

std::optional<std::vector<Source>> readCompileCommands(std::string path,
                                                       llvm::ArrayRef<std::string> moreArguments) {
  if (llvm::sys::fs::is_directory(path))
    path += "/compile_commands.json";
  std::string why;
  auto database = clang::tooling::JSONCompilationDatabase::loadFromFile(
      path, why, clang::tooling::JSONCommandLineSyntax::Gnu);
  if (!database) {
    printError("cannot read '" + path + "': " + why);
    return std::nullopt;
  }
  std::vector<Source> sources;
  llvm::StringMap<size_t> seen;
  for (const clang::tooling::CompileCommand &command : database->getAllCompileCommands()) {
    llvm::ArrayRef<std::string> line = command.CommandLine;
    llvm::ArrayRef<std::string> fromNvcc =
        line.drop_until([](llvm::StringRef word) { return word.ends_with("nvcc"); });
    std::vector<std::string> arguments =
        fromNvcc.empty() ? fromHostCompiler(line) : fromNvcc.drop_front().vec();
    arguments.emplace_back("-forward-unknown-opts");
    llvm::append_range(arguments, moreArguments);
    std::optional<Flags> flags =
        parseFlags(arguments, frontend::absolutePath(command.Directory, currentDirectory()));
    if (!flags)
      return std::nullopt;
    Source source = {command.Filename, *flags};
    if (source.language() == Language::Object)
      continue;
    auto [known, isNew] = seen.try_emplace(source.path(), sources.size());
    Source &first = isNew ? sources.emplace_back(source) : sources[known->second];
    if (first.flags.macros != flags->macros)
      printWarning("'" + source.file + "' is compiled again with other macros; " +
                   "only its first command counts");
    if (std::string target = targetOf(line);
        !target.empty() && !llvm::is_contained(first.targets, target))
      first.targets.push_back(target);
  }
  return sources;
}

} // namespace cuport::tool
