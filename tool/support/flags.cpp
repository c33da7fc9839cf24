// What nvcc's options mean for one file.
#include "tool/support/flags.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

namespace cuport::tool {

Language Flags::languageOf(llvm::StringRef input) const {
  if (input.ends_with(".o") || input.ends_with(".a") || input.ends_with(".so"))
    return Language::Object;
  return language.value_or(llvm::StringSwitch<Language>(llvm::sys::path::extension(input))
                               .Cases({".cu", ".CU", ".cuh"}, Language::Cuda)
                               .Cases({".cpp", ".cc", ".cxx", ".C"}, Language::Cxx)
                               .Case(".c", Language::C)
                               .Default(Language::Object));
}

std::string Flags::outputOr(const std::string &fallback) const {
  std::string name = output.empty() ? fallback : output;
  return outputDirectory.empty() || name.starts_with('/') ? name : outputDirectory + "/" + name;
}

std::vector<std::string> Flags::searchedFolders() const {
  std::vector<std::string> folders;
  for (const std::string &folder :
       llvm::concat<const std::string>(includeDirectories, systemIncludeDirectories))
    folders.push_back(frontend::absolutePath(folder, directory));
  return folders;
}

bool Flags::usesOpenMP() const { return llvm::is_contained(compilerOptions, "-fopenmp"); }

std::vector<std::string> Flags::macrosFor(Language language) const {
  std::vector<std::string> all = {
      "-D__NVCC__", "-D__CUDACC_VER_MAJOR__=" + std::to_string(toolkitMajor),
      "-D__CUDACC_VER_MINOR__=" + std::to_string(toolkitMinor), "-D__CUDACC_VER_BUILD__=0"};
  if (language == Language::Cuda) {
    all.emplace_back("-D__CUDACC__");
    all.push_back("-D__CUDA_ARCH_LIST__=" +
                  std::to_string(architecture ? architecture : frontend::Options().architecture));
    if (isRelocatable)
      all.emplace_back("-D__CUDACC_RDC__");
  }
  llvm::append_range(all, macros);
  return all;
}

frontend::Options Flags::frontendOptions(const std::string &file) const {
  frontend::Options options;
  options.file = file;
  options.directory = directory;
  options.includeDirectories = includeDirectories;
  llvm::append_range(options.includeDirectories, systemIncludeDirectories);
  options.macros = macrosFor(Language::Cuda);
  options.forcedIncludes = forcedIncludes;
  if (architecture != 0)
    options.architecture = architecture;
  if (!standard.empty())
    options.languageOptions.push_back("-std=" + standard);
  if (usesOpenMP())
    options.macros.emplace_back("-D_OPENMP=201511");
  // The device must lay out and read data as the host compiler does.
  for (llvm::StringRef option : compilerOptions) {
    if (option == "-fshort-enums" || option.starts_with("-fpack-struct=") ||
        option.starts_with("-ftemplate-depth=") || option == "-pthread")
      options.languageOptions.push_back(option.str());
    else if (option == "-fpack-struct")
      options.languageOptions.emplace_back("-fpack-struct=1");
    else if (option == "-funsigned-char" || option == "-fno-signed-char")
      options.languageOptions.emplace_back("-fno-signed-char");
  }
  return options;
}

} // namespace cuport::tool
