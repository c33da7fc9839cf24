// What Clang knows about a declaration, in terms that outlive the parse.
#pragma once

#include "rewriters/ir/diagnostics.h"

namespace clang {
class NamedDecl;
class SourceLocation;
class SourceManager;
} // namespace clang

namespace cuport::lower {

/// Where `location` is written; for text that a macro supplies, where the macro is used.
Location locationOf(clang::SourceLocation location, const clang::SourceManager &sources);

/// Identifies a function or variable across parses. Never shown to users.
std::string symbolOf(const clang::NamedDecl &decl);

} // namespace cuport::lower
