// The user's declarations that a unit's device code depends on.
#pragma once

#include "rewriters/host/survey.h"

#include "llvm/ADT/SetVector.h"

#include <set>

namespace cuport::host {

struct Reach {
  /// If `isLinked`, other units may call its device functions.
  Reach(const Survey &survey, const frontend::Unit &unit, bool isLinked);

  struct Region {
    enum Kind {
      Code,
      /// The compiler may evaluate it, even if the OpenCL has it too.
      Evaluated,
      /// Within another region, a part that only matters to the host.
      Hosts
    };
    clang::SourceRange range;
    Kind kind;
  };
  struct Use {
    const clang::NamedDecl *decl;
    clang::SourceLocation location;
    /// It asks for a size or an offset.
    bool measures;
  };

  std::vector<Region> regions;
  /// Constants, local ones too, enums, typedefs and classes.
  llvm::SetVector<const clang::NamedDecl *> decls;
  /// The functions that host code has too, as they are written.
  llvm::SetVector<const clang::FunctionDecl *> twins;
  std::vector<const clang::VarDecl *> deviceVariables;
  std::vector<Use> uses;
  /// Each bound of an array, with its value.
  std::vector<std::pair<clang::SourceRange, uint64_t>> bounds;
  std::set<uint64_t> countedLengths;
};

} // namespace cuport::host
