// Shows the user's files the host compiler's predefined macros, as nvcc does. Otherwise kernels and
// host code could take different branches of `#ifdef __AVX2__` or `#if __GNUC__ >= 7`.
#pragma once

#include "rewriters/frontend/options.h"

namespace clang {
class IdentifierInfo;
class MacroInfo;
class Preprocessor;
class SourceLocation;
} // namespace clang

namespace cuport::frontend {

/// System headers go on seeing Clang's own macros, since they pick built-ins by them.
class HostMacros {
public:
  HostMacros(const Options &options, const Headers &headers);

  /// Lines for the preamble, which define the host's macros under other names.
  const std::string &definitions() const { return aliases; }

  /// Called whenever the preprocessor moves to another file.
  void show(clang::Preprocessor &preprocessor, bool isUsersFile, clang::SourceLocation location);

private:
  /// Either definition is null if that compiler has none.
  struct Difference {
    clang::IdentifierInfo *name;
    clang::MacroInfo *clangs, *hosts;
  };

  void findDifferences(clang::Preprocessor &preprocessor);

  std::vector<llvm::StringRef> names;
  std::string aliases;
  std::vector<Difference> differences;
  bool showsHosts = false;
};

} // namespace cuport::frontend
