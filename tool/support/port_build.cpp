// A port's CMakeLists.txt.
#include "tool/support/port.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Program.h"

namespace cuport::tool {
namespace {

using llvm::formatv;
using llvm::StringRef;
using Strings = std::vector<std::string>;

bool isWordCharacter(char c) { return llvm::isAlnum(c) || c == '_'; }

/// `text` as one CMake argument that means nothing but itself.
std::string argument(StringRef text) {
  if (llvm::all_of(text,
                   [](char c) { return isWordCharacter(c) || StringRef("./=+-").contains(c); }))
    return text.str();
  std::string quoted;
  for (size_t i = 0; i < text.size(); i++) {
    if (text.substr(i).starts_with("$<"))
      quoted += "$<1:$>";
    else
      quoted.append(StringRef("\"\\$;").contains(text[i]) ? "\\" : "").push_back(text[i]);
  }
  return '"' + quoted + '"';
}

/// A call with `items` after `start`, in lines of at most 100 columns; nothing if there are none.
std::string call(const std::string &start, const Strings &items) {
  std::string text = start;
  for (const std::string &item : items) {
    bool fits = text.size() - text.rfind('\n') + item.size() < 97;
    text += (!fits ? "\n  " : text.ends_with('(') ? "" : " ") + argument(item);
  }
  return items.empty() ? "" : text + ")\n";
}

/// CMake takes few characters in a target's name, and keeps some names for itself.
std::string targetFor(StringRef name, llvm::StringSet<> &taken) {
  std::string target = name.str();
  std::ranges::replace_if(target, [](char c) { return !isWordCharacter(c) && c != '-'; }, '_');
  while (!taken.insert(target).second)
    target += "_";
  return target;
}

/// What every file starts its `list` with.
Strings commonStart(const PortBuild &build, Strings PortBuild::File::*list) {
  Strings common = build.files.front().*list;
  for (const PortBuild::File &file : build.files)
    common.erase(std::ranges::mismatch(common, file.*list).in1, common.end());
  return common;
}

std::string compileSettings(const PortBuild &build) {
  Strings options = commonStart(build, &PortBuild::File::options);
  Strings folders = commonStart(build, &PortBuild::File::includeFolders);
  std::string text = call("add_compile_options(", options) + call("include_directories(", folders);
  std::map<Strings, Strings> filesByOptions;
  for (const PortBuild::File &file : build.files) {
    filesByOptions[llvm::ArrayRef(file.options).drop_front(options.size())].push_back(file.path);
    text += call("cuport_include(" + argument(file.path),
                 llvm::ArrayRef(file.includeFolders).drop_front(folders.size()).vec());
  }
  for (auto [own, words] : filesByOptions) {
    llvm::append_values(words, "PROPERTY", "COMPILE_OPTIONS");
    llvm::append_range(words, own);
    if (!own.empty())
      text += call("set_property(SOURCE", words);
  }
  return text;
}

/// As one option, since CMake drops those that it has seen before, such as a second `-Xlinker`.
std::string asOneOption(const Strings &options) {
  std::string text = "SHELL:";
  llvm::raw_string_ostream out(text);
  llvm::interleave(
      options, out,
      [&](StringRef option) { llvm::sys::printArg(out, option, option.contains('\'')); }, " ");
  return text;
}

} // namespace

std::string cmakeLists(const PortBuild &build) {
  llvm::StringSet<> taken = {"all",        "clean", "help",        "install",     "package",
                             "preinstall", "test",  "cuport-shim", "cuport-check"};
  bool isOneProgram = build.programs.size() == 1;
  bool hasC = llvm::any_of(build.files, [](const auto &file) { return file.isC; });
  std::string name = targetFor(isOneProgram ? build.name : build.name + "_port", taken);
  // A program may not have the name of a folder beside it.
  bool namesShim = build.name == "shim" ||
                   llvm::any_of(build.programs, [](auto &one) { return one.name == "shim"; });

  std::string text = formatv(
      R"(cmake_minimum_required(VERSION 3.18)
project({0} LANGUAGES {1}CXX)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_FLAGS_RELEASE -O2) # Without NDEBUG, so that assertions stay.
{2}set(CMAKE_CXX_STANDARD {3})
add_subdirectory(shim{4})
{6}
# The host code must see the macros that the kernels were translated with.
{5}
)",
      name, hasC ? "C " : "", hasC ? "set(CMAKE_C_FLAGS_RELEASE -O2)\n" : "", build.standard,
      namesShim ? " shim.build" : "", compileSettings(build),
      build.usesCccl ? "include(cccl/fetch.cmake)\ninclude_directories(SYSTEM ${CUPORT_CCCL})\n"
                     : "");

  Strings shared;
  for (const PortBuild::File &file : build.files)
    if (isOneProgram || llvm::none_of(build.programs, [&](const PortBuild::Program &program) {
          return llvm::is_contained(program.files, file.path);
        }))
      shared.push_back(file.path);
  bool isEmpty = shared.empty() && build.embedded.empty() && build.kernels.empty();
  const char *scope = isEmpty ? " INTERFACE" : " PUBLIC";
  if (isOneProgram) {
    text += call("add_executable(" + name, shared);
    if (name != build.name)
      text += call("set_property(TARGET " + name + " PROPERTY OUTPUT_NAME", {build.name});
  } else {
    // From an archive the linker would quietly take the first of two definitions of a name.
    shared.insert(shared.begin(), isEmpty                  ? "INTERFACE"
                                  : build.programs.empty() ? "STATIC"
                                                           : "OBJECT");
    text += call("add_library(" + name, shared);
  }
  for (const auto &[path, options] : build.kernels) {
    Strings words = {path, "OPTIONS", options};
    if (build.launcherScope != "kernels")
      llvm::append_values(words, "NAMESPACE", build.launcherScope);
    text += call("cuport_kernels(" + name, words);
  }
  for (const std::string &script : build.scripts)
    text += call("include(", {script});
  if (!build.embedded.empty())
    text += "include(shim/port/embed.cmake)\n";
  for (const auto &[path, symbol] : build.embedded)
    text += call("cuport_embed(" + name, {symbol, path});
  Strings libraries = {"cuport-shim"};
  for (const std::string &library : build.libraries)
    libraries.push_back("-l" + library);
  text += call("target_link_libraries(" + name + scope, libraries);
  if (!build.linkOptions.empty())
    text += call("target_link_options(" + name + scope, {asOneOption(build.linkOptions)});

  for (const PortBuild::Program &program : llvm::drop_begin(build.programs, isOneProgram)) {
    std::string target = targetFor(program.name, taken);
    text += call("\nadd_executable(" + target, program.files);
    text += call("target_link_libraries(" + target + " PRIVATE", {name});
  }
  return text;
}

} // namespace cuport::tool
