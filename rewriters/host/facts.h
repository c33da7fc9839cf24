// What one unit's AST says about how to make a port of it. A port is planned from all its units'.
#pragma once

#include "rewriters/ir/diagnostics.h"

#include <cstdint>
#include <map>
#include <optional>
#include <set>

namespace cuport::host {

/// A file's absolute path, and an offset in it.
using Place = std::pair<std::string, size_t>;

struct KernelFacts {
  std::string symbol;
  /// Its name without scope or template arguments, which its overloads and instances share.
  std::string family;
  bool isExternal = false;
  /// Where it is defined, or its template.
  Location origin;
  bool isInstance = false;
  /// As in `float, 8`. Empty unless each is a built-in type or a number.
  std::vector<std::string> arguments;
  /// What a launcher can tell of the target of each pointer parameter.
  std::vector<std::string> targets;
};

struct LaunchFacts {
  /// Where its `<<<` is written, which may be in a macro or a template that has several launches.
  Place place;
  std::string family;
  /// Empty in a template, but not in its instances.
  std::string symbol;
  /// A call of a launcher would convert and evaluate everything as the launch does.
  bool isPlain = false;
  bool isInMacro = false, isQualified = false;
  /// The template arguments that are written, and whether one is a value.
  unsigned written = 0;
  bool writesValue = false;
};

/// Something of the user's that device code depends on.
struct Definition {
  enum Kind { Macro, Constant, Function, Enum, Alias, Struct, Local };

  /// A place in device code where its value, or a struct's size, is needed.
  struct Use {
    Location location;
    /// What the OpenCL has there if the value was not folded in: see `opencl::Mention`.
    std::string name;
    /// The indices of the definitions that hold it: one outside functions, and a local constant.
    std::optional<size_t> owner, local;
    /// The lengths of the arrays in whose bounds it is.
    std::vector<uint64_t> lengths;
    /// It is folded whatever the OpenCL has, or only the host's value of it counts.
    bool isFolded = false, isHosts = false;
  };

  Kind kind = Macro;
  std::string name;
  /// Every name that it brings into the file's scope; and a struct's fields.
  std::vector<std::string> names, fields;
  /// Its text. The path is empty for a macro from the command line.
  Place place;
  size_t end = 0;
  Location first;
  unsigned lastLine = 0;
  /// Its text can be taken out of the file, and also put elsewhere among the file's outermost
  /// lines.
  bool isRemovable = false, isMovable = false;
  bool isConditional = false;
  /// Lines of <cuport/checks.h> that hold at the end of the unit. Without any, its text is checked.
  std::vector<std::string> checks;
  std::vector<Use> uses;
};

struct Facts {
  std::vector<KernelFacts> kernels;
  std::vector<LaunchFacts> launches;
  /// The families that host code needs as functions, whatever becomes of their launches.
  std::set<std::string> stubs;
  /// The offset in the main file before which no launch lies.
  size_t firstLaunch = SIZE_MAX;
  /// Host code uses something of CUDA's headers whose name does not show it, such as `rsqrtf`.
  bool needsCudaHeaders = false;
  /// The names of the user's own.
  std::set<std::string> functions;

  std::vector<Definition> definitions;
  /// The functions that host code and kernels both have. Only their names and texts are set.
  std::vector<Definition> twins;
  /// Lines of <cuport/checks.h> on the types of device variables.
  std::vector<std::string> variableChecks;
  /// The lengths of arrays that device code counts.
  std::set<uint64_t> countedLengths;
  /// The macros that chose between branches of device code by being undefined, or defined as
  /// nothing.
  std::map<std::string, bool> switches;
  /// The macros that the user's conditionals ask about, and that none of the user's files defines.
  std::set<std::string> givenMacros;
};

/// How to rewrite a unit for a port.
struct Plan {
  /// The launcher for each launch that has one, or an empty string for that of the written name.
  std::map<Place, std::string> launchers;
  std::string launcherScope;
  /// The families of kernels that host code keeps.
  std::set<std::string> stubs;
  /// Those that are defined inside device code, and that host code does not use.
  std::set<std::string> deadMacros;
};

} // namespace cuport::host
