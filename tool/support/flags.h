// nvcc's command line, which every command that reads CUDA takes.
#pragma once

#include "rewriters/device.h"
#include "rewriters/frontend/options.h"

#include <array>

namespace cuport::tool {

enum class Goal {
  Link,
  Run,
  Compile,
  /// `-ptx`, `-cubin` and `-fatbin`, which all write a module image.
  Image,
  DeviceLink,
  Archive,
  Preprocess,
  Dependencies,
  Help,
  Version
};
enum class Language { Cuda, Cxx, C, Object };

struct Flags {
  Goal goal = Goal::Link;
  /// Sources, objects and archives, in order.
  std::vector<std::string> inputs;
  std::optional<Language> language;
  std::string output;
  std::string outputDirectory;
  /// Of an image that `-o` does not name.
  std::string imageExtension;
  /// The folder that relative paths start from.
  std::string directory;

  std::vector<std::string> includeDirectories;
  std::vector<std::string> systemIncludeDirectories;
  /// `-DNAME=VALUE` and `-UNAME`, in order.
  std::vector<std::string> macros;
  std::vector<std::string> forcedIncludes;
  /// As in `c++17`; empty for the default.
  std::string standard;
  /// The value of `__CUDA_ARCH__`; 0 for the default.
  unsigned architecture = 0;
  device::Options device;
  /// `--device-link-memory`, in bytes.
  std::optional<uint64_t> linkMemoryBytes;

  std::string hostCompiler = "c++";
  std::string archiver = "ar";
  std::vector<std::string> compilerOptions;
  /// As the host compiler spells them.
  std::vector<std::string> linkerOptions;
  std::vector<std::string> libraryDirectories;
  std::vector<std::string> libraries;
  std::vector<std::string> runArguments;
  bool isRelocatable = false;
  /// `-cuda`: write the preprocessed C++ in place of an object.
  bool stopsAtHostSource = false;
  bool isShared = false;
  bool linksDeviceCode = true;
  bool isVerbose = false;
  bool isDryRun = false;
  bool listsArchitectures = false;
  bool listsCodes = false;

  struct Dependencies {
    bool areWanted = false;
    bool havePhonyTargets = false;
    std::string file;
    std::string target;
  } dependencies;

  Language languageOf(llvm::StringRef input) const;
  /// The file to write: `-o` or else `fallback`, in `-odir`.
  std::string outputOr(const std::string &fallback) const;
  /// The `-I` and `-isystem` folders, as absolute paths.
  std::vector<std::string> searchedFolders() const;
  bool usesOpenMP() const;
  /// `macros`, after the ones that nvcc itself defines for a file of that language.
  std::vector<std::string> macrosFor(Language language) const;
  frontend::Options frontendOptions(const std::string &file) const;
};

/// Reads nvcc's options and input files. Returns nothing once it has printed an error.
std::optional<Flags> parseFlags(llvm::ArrayRef<std::string> arguments,
                                llvm::StringRef directory = "");

/// Splits as a shell would.
std::vector<std::string> splitWords(llvm::StringRef text);

/// The name under which this program prints the architecture of the device, as the toolkit's does.
constexpr const char *deviceQueryName = "__nvcc_device_query";

/// The release of the CUDA toolkit that cuport stands in for.
constexpr int toolkitMajor = 12, toolkitMinor = 8;
/// Its architectures, up to the newest whose instructions the device library covers.
constexpr auto architectures =
    std::to_array<unsigned>({50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 89, 90});

} // namespace cuport::tool
