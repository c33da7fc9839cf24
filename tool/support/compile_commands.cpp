// A project's files, each with its own options, from compile_commands.json.
#include "tool/support/compile_commands.h"

#include "tool/support/system.h"

#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"

namespace cuport::tool {
namespace {

/// A host compiler's options as nvcc takes them. Only those that bear on a port are kept, since
/// the two spell others alike and mean different things.
std::vector<std::string> fromHostCompiler(llvm::ArrayRef<std::string> arguments) {
  std::vector<std::string> kept;
  for (size_t i = 0; i < arguments.size(); i++) {
    llvm::StringRef word = arguments[i];
    if (llvm::is_contained({"-D", "-U", "-I", "-isystem", "-include"}, word) &&
        i + 1 < arguments.size())
      llvm::append_values(kept, word.str(), arguments[++i]);
    else if (llvm::any_of(
                 std::array{"-D", "-U", "-I", "-isystem", "-f", "-O", "-std=c++", "-std=gnu++"},
                 [&](auto prefix) { return word.starts_with(prefix); }))
      kept.push_back(word.str());
  }
  for (std::string &word : kept)
    for (size_t at = word.find(','); at != std::string::npos; at = word.find(',', at + 2))
      word.insert(at, "\\");
  return kept;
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
  llvm::StringSet<> seen;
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
    if (source.language() != Language::Object && seen.insert(source.path()).second)
      sources.push_back(std::move(source));
  }
  return sources;
}

} // namespace cuport::tool
