// Forms that nvcc accepts and Clang refuses, as far as they need more than the tokens to tell.
#pragma once

#include "rewriters/frontend/source_file.h"

#include <map>

namespace clang {
class Diagnostic;
class Sema;
class SourceLocation;
class SourceManager;
} // namespace clang

namespace cuport::frontend {

class Unit;

/// A file's name and a line in it, which mean the same in every attempt at the parse.
using Line = std::pair<std::string, unsigned>;
Line lineOf(clang::SourceLocation location, const clang::SourceManager &sources);

/// What an earlier attempt at the parse found must be done differently.
struct Repairs {
  /// By the file's path.
  std::map<std::string, std::set<Patch>> patches;
  /// A `__shared__` variable has a constructor, which nvcc does not run.
  bool leavesSharedUninitialised = false;
  /// The program defines these, which are built-ins to Clang alone.
  std::set<std::string> ordinaryNames;
  /// The functions declared there count as `__host__ __device__`: see sides.h.
  std::set<Line> onBothSides;
  /// So do the `__device__` functions of these names.
  std::set<std::string> namesOnBothSides;
  /// The first and last line of each template that is read only when it is instantiated.
  std::map<Line, Line> lateTemplates;

  bool operator==(const Repairs &) const = default;
};

/// Tells Clang of the attribute in `leniencyPragma`. It must come before each parse, which
/// `repairs` must outlive.
void registerLeniency(const Repairs &repairs);

/// A line that has Clang show us each declaration after it, before checking it against others.
std::string leniencyPragma(const Repairs &repairs);

/// Whether `error` is none to nvcc, and Clang's AST is right in spite of it.
bool forgive(const clang::Diagnostic &error, const Unit &unit);

/// Adds to `repairs` whatever would make `error`, or the error that it is a note of, go away in
/// another attempt.
void planRepair(const clang::Diagnostic &error, const Unit &unit, Repairs &repairs);

/// Makes `__shared__` again the variables that the parse kept from being initialised.
void restoreSharedVariables(clang::Sema &sema);

} // namespace cuport::frontend
