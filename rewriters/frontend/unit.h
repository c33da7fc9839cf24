// A parsed CUDA file: Clang's AST, and what the preprocessor saw of the user's text.
#pragma once

#include "rewriters/frontend/cccl.h"
#include "rewriters/frontend/options.h"
#include "rewriters/frontend/source_file.h"
#include "rewriters/ir/diagnostics.h"

#include "clang/Basic/SourceLocation.h"
#include "clang/Basic/TokenKinds.h"

#include <memory>

namespace clang {
class ASTContext;
class CompilerInstance;
class FrontendAction;
class IdentifierInfo;
class MacroInfo;
} // namespace clang

namespace cuport::frontend {

/// A token of the user's code, after macros are expanded.
struct Token {
  clang::SourceLocation location;
  unsigned length;
  clang::tok::TokenKind kind;
};

struct Expansion {
  const clang::IdentifierInfo *name;
  const clang::MacroInfo *macro;
  clang::SourceLocation location;
};

enum class Side { Device, Host };

class Unit {
public:
  Unit();
  ~Unit();

  clang::ASTContext &context() const;
  /// The user's file that holds `location`, or null for a system header or one of ours.
  /// A header of CCCL that may need edits counts too.
  const SourceFile *fileAt(clang::SourceLocation location) const;
  /// Whether `location` is in any header of CCCL.
  bool isInLibrary(clang::SourceLocation location) const;

  /// The user's files, by the number that Clang gives each.
  std::map<unsigned, SourceFile> files;
  /// CCCL's headers, by the same numbers.
  std::map<unsigned, LibraryHeader> libraryFiles;
  const SourceFile *mainFile = nullptr;
  std::vector<Token> tokens;
  /// Of the macros in those.
  std::vector<Expansion> expansions;
  /// The user's code mentions `__CUDA_ARCH__`, so the host sees other code than this.
  bool consultsArchitecture = false;

  std::unique_ptr<clang::CompilerInstance> compiler;
  std::unique_ptr<clang::FrontendAction> action;
};

/// Parses `options.file` as nvcc would for one side. Returns null once it has reported an error.
std::unique_ptr<Unit> parse(const Options &options, const Headers &headers, Side side,
                            Diagnostics &diagnostics);

} // namespace cuport::frontend
