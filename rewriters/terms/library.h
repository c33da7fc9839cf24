// What the shim's headers and the device library's tables hold.
#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace cuport::terms {

/// One overload of a built-in. docs/device-library.md describes the pattern.
struct Builtin {
  /// The name of its .def file.
  std::string_view table;
  std::string_view result, name, parameters;
  /// Empty if it cannot be ported, and then there is a way out.
  std::string_view pattern, wayOut;
};

std::vector<Builtin> builtins();

/// The names that the shim's headers declare, among those of the standard headers.
std::span<const char *const> declaredNames();

} // namespace cuport::terms
