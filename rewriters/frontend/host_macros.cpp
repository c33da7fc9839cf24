// Shows the user's files the host compiler's predefined macros.
#include "rewriters/frontend/host_macros.h"

#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

namespace cuport::frontend {
namespace {

using llvm::StringRef;

constexpr StringRef aliasPrefix = "__cuport_host";

/// Clang defines these too, but they say which compiler it is and how it was called.
constexpr StringRef identity[] = {"__GNUC__",          "__GNUC_MINOR__",  "__GNUC_PATCHLEVEL__",
                                  "__GNUG__",          "__VERSION__",     "__clang__",
                                  "__clang_major__",   "__clang_minor__", "__clang_patchlevel__",
                                  "__clang_version__", "__llvm__",        "__CUDA__",
                                  "__NVPTX__",         "__PTX__",         "__NO_INLINE__"};

} // namespace

HostMacros::HostMacros(const Options &options, const Headers &headers) {
  for (StringRef line : llvm::split(headers.macros, '\n')) {
    if (!line.consume_front("#define "))
      continue;
    StringRef name = line.split(' ').first;
    // Which features of the language there are is for Clang to say.
    if (!name.starts_with("__") || name.starts_with("__cpp_") || name.contains('(') ||
        llvm::is_contained(options.macros, "-U" + name.str()))
      continue;
    names.push_back(name);
    aliases += ("#define " + aliasPrefix + line + "\n").str();
  }
}

void HostMacros::findDifferences(clang::Preprocessor &preprocessor) {
  auto add = [&](StringRef name) {
    clang::IdentifierInfo *own = preprocessor.getIdentifierInfo(name);
    clang::IdentifierInfo *alias = preprocessor.getIdentifierInfo((aliasPrefix + name).str());
    differences.push_back({own, preprocessor.getMacroInfo(own), preprocessor.getMacroInfo(alias)});
  };
  llvm::for_each(identity, add);
  for (StringRef name : names)
    if (!preprocessor.isMacroDefined(name))
      add(name);
}

void HostMacros::show(clang::Preprocessor &preprocessor, bool isUsersFile,
                      clang::SourceLocation location) {
  if (names.empty() || std::exchange(showsHosts, isUsersFile) == isUsersFile)
    return;
  if (differences.empty())
    findDifferences(preprocessor);
  for (auto [name, hidden, shown] : differences) {
    if (!showsHosts)
      std::swap(hidden, shown);
    // A macro that the program has set itself stays as it is.
    if (hidden == shown || preprocessor.getMacroInfo(name) != hidden)
      continue;
    if (shown)
      preprocessor.appendDefMacroDirective(name, shown, location);
    else
      preprocessor.appendMacroDirective(name, new (preprocessor.getPreprocessorAllocator())
                                                  clang::UndefMacroDirective(location));
  }
}

} // namespace cuport::frontend
