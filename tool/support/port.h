// A port to keep: the files of the folder that `cuport translate` writes.
#pragma once

#include "rewriters/port/text.h"
#include "tool/support/port_layout.h"

namespace cuport::tool {

using port::Folder;

/// What the port's CMakeLists.txt builds. All paths are in the folder.
struct PortBuild {
  struct File {
    std::string path;
    std::vector<std::string> options, includeFolders;
    bool isC = false;
  };

  struct Program {
    std::string name;
    /// Its own. Files that are no program's own are part of every one.
    std::vector<std::string> files;
  };

  std::string name;
  std::vector<File> files;
  std::vector<Program> programs;
  /// The C++ name of the text of each file of Thrust's and CUB's, by its path.
  std::map<std::string, std::string> embedded;
  /// The build options of each OpenCL file that has launchers, by its path.
  std::map<std::string, std::string> kernels;
  std::string launcherScope;
  /// CMake files of checks.
  std::vector<std::string> scripts;
  std::vector<std::string> linkOptions, libraries;
  int standard = 14;
  bool usesCccl = false;
};

struct Port {
  /// With the headers and plain sources among its files.
  Translation translation;
  Layout layout;
  Folder files = {};
  /// The files that only the full shim reads.
  Folder records = {};
  /// The path in the port of each source's C or C++.
  std::vector<std::string> places = {};
  PortBuild build = {};
  /// The names and headers of CUDA's that host code still has, and the kernels that have stubs.
  std::set<std::string> cudaLeft = {}, stubs = {};
  bool needsFullShim = false;
};

/// The first translation of the CUDA among `sources`, which has the OpenCL. This and the next two
/// return nothing once they have printed an error.
std::optional<Translation> translateForPort(llvm::ArrayRef<Source> sources);

/// The user's files as a port has them, and their OpenCL. `name` is the program's.
std::optional<Port> layOutPort(llvm::ArrayRef<Source> sources, Translation first,
                               const std::string &name);

/// The same with a build and the shim. An empty `name` stands for that of the program's CMake
/// target, or of the file with `main`.
std::optional<Port> makePort(llvm::ArrayRef<Source> sources, Translation first, std::string name,
                             bool wantsFullShim);

/// Brings `directory` up to date, touching only what changed. If that would overwrite a file that
/// the user has edited, it writes nothing, unless `force`. It never overwrites one of `inputs`.
bool writePort(const Folder &folder, const std::string &directory, const host::Files &inputs,
               bool force);

std::string cmakeLists(const PortBuild &build);
/// Adds the parts of the shim that the files of `folder` use, and those of `outside`.
void addShim(Folder &folder, Folder outside, bool isFull);

} // namespace cuport::tool
