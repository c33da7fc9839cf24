// A port to keep: the files of the folder that `cuport translate` writes.
#pragma once

#include "rewriters/host/translation.h"
#include "tool/support/source.h"

namespace cuport::tool {

/// The text of each file, by its path in the folder.
using Folder = std::map<std::string, std::string>;

/// Translates the CUDA among `sources` for people to read. Returns nothing once it has printed an
/// error.
std::optional<Translation> translateForPort(llvm::ArrayRef<Source> sources);

/// The user's files as a port has them, and their OpenCL. Adds the headers and plain sources to
/// `translation.files`.
Folder portFiles(llvm::ArrayRef<Source> sources, Translation &translation);

/// The same with a build and the shim. `name` is the program's, or empty for that of its CMake
/// target or of the file with `main`.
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
  };

  struct Program {
    std::string name;
    /// Its own. Files that are no program's own are part of every one.
    std::vector<std::string> files;
  };

  std::string name;
  std::vector<File> files;
  std::vector<Program> programs;
  /// The C++ name of each OpenCL file's text, by its path.
  std::map<std::string, std::string> embedded;
  std::vector<std::string> linkOptions, libraries;
  int standard = 11;
  bool usesCccl = false;
};

std::string cmakeLists(const PortBuild &build);
/// Adds the parts of the shim that the files of `folder` use, and those of `outside`.
void addShim(Folder &folder, Folder outside);

} // namespace cuport::tool
