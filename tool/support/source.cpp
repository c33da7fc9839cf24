// One of a project's source files, with its own options.
#include "tool/support/source.h"

#include "common/lexer.h"
#include "rewriters/host/includes.h"
#include "tool/support/system.h"
#include "tool/support/toolchain.h"

namespace cuport::tool {
namespace {

std::vector<llvm::StringRef> spellingsIn(llvm::StringRef text) {
  std::vector<llvm::StringRef> spellings;
  for (const RawToken &token : rawTokensOf(text))
    spellings.push_back(token.text);
  return spellings;
}

/// Whether `main(...)` stands outside all braces, and is more than a declaration.
bool hasMain(const std::string &text) {
  std::vector<llvm::StringRef> tokens = spellingsIn(text);
  int depth = 0;
  for (llvm::ArrayRef<llvm::StringRef> rest = tokens; rest.size() > 2; rest = rest.drop_front()) {
    depth += (rest[1] == "{") - (rest[1] == "}");
    if (depth > 0 || rest[0] == "::" || rest[1] != "main" || rest[2] != "(")
      continue;
    auto after = rest.drop_front(3).drop_until([](llvm::StringRef token) { return token == ")"; });
    if (after.size() > 1 && after[1] != ";")
      return true;
  }
  return false;
}

} // namespace

host::Files Source::withIncludes() const {
  host::Files files = {{path(), {file, readFile(path()).value_or(""), {}}}};
  for (const std::string &name : flags.forcedIncludes) {
    std::string forced = frontend::absolutePath(name, flags.directory);
    if (std::optional<std::string> text = readFile(forced))
      files.try_emplace(forced, host::File{name, *text, {}});
  }
  host::followIncludes(files, flags.searchedFolders());
  return files;
}

bool Source::definesMain() const {
  host::Files files = withIncludes();
  if (llvm::none_of(llvm::make_second_range(files), [](const host::File &one) {
        return llvm::is_contained(spellingsIn(one.text), "main");
      }))
    return false;

  Flags anywhere = flags;
  anywhere.includeDirectories = flags.searchedFolders();
  for (std::string &name : anywhere.forcedIncludes)
    if (std::string forced = frontend::absolutePath(name, flags.directory); files.contains(forced))
      name = forced;
  std::vector<std::string> command = compilerCommand(anywhere, language());
  llvm::append_values(command, "-E", "-P", path());
  Scratch scratch;
  // A header may be missing here, and be there where the port is built.
  bool isPreprocessed = execute(command, scratch / "text", "") == 0;
  return hasMain(isPreprocessed ? readFile(scratch / "text").value_or("") : files.at(path()).text);
}

} // namespace cuport::tool
