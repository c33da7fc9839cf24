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
class VarDecl;
} // namespace clang

namespace cuport::host {

std::vector<std::string> assertionsOf(const clang::NamedDecl &decl);
/// Of a device variable, whose length the shim takes from the host's.
std::vector<std::string> assertionsOfElements(const clang::VarDecl &variable);
std::vector<std::string> assertionsOf(const clang::IdentifierInfo &name,
                                      const clang::MacroInfo &macro,
                                      const clang::Preprocessor &preprocessor);

} // namespace cuport::host
