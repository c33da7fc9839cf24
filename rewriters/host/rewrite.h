// Host code, from CUDA to plain C++ that calls the shim.
#pragma once

#include "rewriters/frontend/cccl.h"
#include "rewriters/host/facts.h"
#include "rewriters/host/file.h"

#include <map>

namespace cuport::frontend {
class Unit;
} // namespace cuport::frontend

namespace cuport::host {

enum class Style {
  /// For people to keep: what is gone leaves no gap.
  Readable,
  /// For the host compiler alone: every line stays where it was.
  SameLines
};

struct Options {
  Style style = Style::SameLines;
  /// Device variables become `static`, as they are to nvcc without `-rdc=true`.
  bool hidesVariables = true;
  /// A port is translated twice: for each unit's facts, and then, but for device code, by the plan.
  bool wantsFacts = false;
  const Plan *plan = nullptr;
};

/// A kernel or device variable that a unit defines.
struct Entity {
  /// Its `lower::symbolOf`.
  std::string symbol;
  /// Its table entry up to the last argument, as in `cuport::kernel(add, `.
  std::string opening;
  /// Other units mean the same thing by `symbol`.
  bool isExternal = false;
  /// A reference to a texture or a surface, whose bytes on the host are not the device's.
  bool isHandle = false;
};

/// A runtime call or a launch, for `cuport explain` to show.
struct Call {
  Location location;
  /// The runtime's function, or the kernel.
  std::string name;
  std::vector<std::string> arguments;
  /// For a launch: what is between the chevrons, and the kernel's `lower::symbolOf` if it is known.
  std::vector<std::string> configuration = {};
  std::string symbol = {};
  /// The x, y and z of each, if they are constant.
  std::vector<uint64_t> grid = {}, block = {};
};

struct Unit {
  /// Absolute paths: the main file's, and those of all the user's files that it reads.
  std::string path;
  std::vector<std::string> files;
  std::vector<Entity> entities;
  /// In the order in which they are written. Only for `Style::Readable`.
  std::vector<Call> calls = {};
  /// Those of CCCL that it includes.
  std::vector<frontend::LibraryHeader> libraryHeaders = {};
  Facts facts = {};
};

/// By absolute path.
using Files = std::map<std::string, File>;

/// Adds to `files` the edits that `parsed` needs. They are still to be settled.
Unit rewrite(const frontend::Unit &parsed, const Options &options, Files &files,
             Diagnostics &diagnostics);

/// `device` and `host` are the unit as each side sees it, before `rewrite` renames any of its
/// types.
Facts factsOf(const frontend::Unit &device, const frontend::Unit &host, bool isLinked);

/// The symbols of the device functions and variables that a unit shares with others.
struct Linkage {
  /// Used, but not defined.
  std::vector<std::string> needs;
  std::vector<std::string> defines;
};

Linkage linkageOf(const frontend::Unit &parsed);

} // namespace cuport::host
