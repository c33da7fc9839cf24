// Whole CUDA files, to OpenCL programs and edited host files.
#pragma once

#include "rewriters/device.h"
#include "rewriters/frontend/options.h"
#include "rewriters/host/rewrite.h"

#include <functional>

namespace cuport {

enum class Linking {
  /// Each unit has its own program, unless one needs another's device code.
  IfNeeded,
  /// All units share one program, as with `-rdc=true`.
  Together,
  /// Only the host code is translated now, as with `-dc`.
  Later
};

/// Lets a command look at the translator's work, or change the OpenCL before it is embedded.
struct Hooks {
  std::function<void(clang::ASTContext &)> onParse;
  std::function<void(device::Program &)> onProgram;
  std::function<void(host::Linkage)> onLinkage = nullptr;
};

struct Request {
  struct Unit {
    frontend::Options source;
    device::Options device;
  };

  std::vector<Unit> units;
  frontend::Headers headers;
  host::Options host;
  Linking linking = Linking::IfNeeded;
  bool wantsHostCode = true;
  Hooks hooks;
  /// How much the ASTs of linked units may take before some are released, to be parsed again.
  std::optional<uint64_t> linkMemoryBytes = std::nullopt;
};

struct Translation {
  /// In the order of the request.
  std::vector<host::Unit> units;
  /// The user's files, with their edits settled.
  host::Files files;
  /// The headers of CCCL that hold kernels or launches, by the name that includes each.
  host::Files libraryFiles;
  /// One for each unit, or one for them all if they are linked.
  std::vector<device::Program> programs;

  bool isLinked() const { return programs.size() < units.size(); }
};

/// Returns nothing once it has reported an error, which a lack of memory or a bug of its own is
/// too. Any number of threads may call it at once. The hooks may run on another thread.
std::optional<Translation> translate(const Request &request, Diagnostics &diagnostics);

/// Prints as `Diagnostics::print` does, with the lines of the files that `request` holds in memory.
void printDiagnostics(const Diagnostics &diagnostics, const Request &request,
                      llvm::raw_ostream &out);

} // namespace cuport
