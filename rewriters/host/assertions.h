// Lines of <cuport/checks.h> that say what a definition is now. Each gives none if it cannot be
// said at the end of the unit.
#pragma once

#include <string>
#include <vector>

namespace clang {
class IdentifierInfo;
class MacroInfo;
class NamedDecl;
class Preprocessor;
} // namespace clang

namespace cuport::host {

std::vector<std::string> assertionsOf(const clang::NamedDecl &decl);
std::vector<std::string> assertionsOf(const clang::IdentifierInfo &name,
                                      const clang::MacroInfo &macro,
                                      const clang::Preprocessor &preprocessor);

} // namespace cuport::host
