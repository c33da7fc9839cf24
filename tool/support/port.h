// A port to keep: the files of the folder that `cuport translate` writes.
#pragma once

#include "rewriters/host/translation.h"
#include "tool/support/compile_commands.h"

namespace cuport::tool {

/// The text of each file, by its path in the folder.
using Folder = std::map<std::string, std::string>;

/// Translates the CUDA among `sources` for people to read. Returns nothing once it has printed an
/// error.
std::optional<Translation> translateForPort(llvm::ArrayRef<Source> sources);

/// Lays out the port, with its build and its shim. `name` is the program's, or empty for that of
/// the file with `main`. Adds the headers and plain sources to `translation.files`.
std::optional<Folder> makePort(llvm::ArrayRef<Source> sources, Translation &translation,
                               const std::string &name);

/// Brings `directory` up to date, touching only what changed. If that would overwrite a file that
/// the user has edited, it writes nothing, unless `force`. It never overwrites one of `inputs`.
bool writePort(const Folder &folder, const std::string &directory, const host::Files &inputs,
               bool force);

/// What the port's CMakeLists.txt builds. All paths are in the folder.
struct PortBuild {
  struct File {
    std::string path;
    std::vector<std::string> options, includeFolders;
    bool isC = false;
    /// The name of the program, if this file has its `main`.
    std::string program;
  };

  std::string name;
  std::vector<File> files;
  /// The C++ name of each OpenCL file's text, by its path.
  std::map<std::string, std::string> embedded;
  std::vector<std::string> linkOptions, libraries;
  int standard = 17;
};

std::string cmakeLists(const PortBuild &build);
/// Adds the parts of the shim that the files of `folder` use.
void addShim(Folder &folder);

} // namespace cuport::tool
