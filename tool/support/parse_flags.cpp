// nvcc's options in all their spellings, and what cuport does with each.
#include "tool/support/flags.h"
#include "tool/support/system.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/StringSaver.h"

namespace cuport::tool {
namespace {

using llvm::StringRef;

constexpr int maxOptionsFileDepth = 15;

/// Splits at commas outside double quotes. As in nvcc, a backslash stands for the character after
/// it.
std::vector<std::string> splitList(StringRef text) {
  std::vector<std::string> items(1);
  bool isQuoted = false;
  for (size_t i = 0; i < text.size(); i++) {
    isQuoted ^= text[i] == '"';
    if (text[i] == '\\' && i + 1 < text.size())
      items.back() += text[++i];
    else if (text[i] == ',' && !isQuoted)
      items.emplace_back();
    else
      items.back() += text[i];
  }
  std::erase(items, "");
  return items;
}

StringRef unquoted(StringRef text) {
  bool isQuoted = text.size() > 1 && text.starts_with("\"") && text.ends_with("\"");
  return isQuoted ? text.drop_front().drop_back() : text;
}

/// That of the device which programs use here, or 0. A child asks, since the OpenCL driver brings
/// threads, signal handlers and an LLVM of its own.
unsigned nativeArchitecture() {
  static const unsigned number = [] {
    Scratch scratch;
    execute({installed(llvm::Twine("lib/cuport/toolkit/bin/") + deviceQueryName)},
            scratch / "answer", "");
    unsigned answer = 0;
    if (StringRef(readFile(scratch / "answer").value_or("")).consumeInteger(10, answer))
      printWarning("there is no OpenCL device for '-arch=native', so the default is used");
    return answer;
  }();
  return number;
}

struct Parser {
  void parse(llvm::ArrayRef<std::string> arguments);
  void refuse(const llvm::Twine &why) { hasFailed = true, printError(why); }
  void refuseValue(StringRef value) { refuse("'" + value + "' is no value for '" + option + "'"); }

  bool isTrue(StringRef value) {
    if (value != "true" && value != "false" && value != "1" && value != "0")
      refuseValue(value);
    return value == "true" || value == "1";
  }

  void addArchitecture(StringRef value) {
    unsigned number = architectures.back();
    if (value == "native")
      number = nativeArchitecture();
    else if (value != "all" && value != "all-major" &&
             value.split('_').second.consumeInteger(10, number))
      return refuseValue(value);
    flags.architecture = std::max(flags.architecture, std::min(number, architectures.back()) * 10);
  }

  void readOptionsFile(StringRef name) {
    auto file = llvm::MemoryBuffer::getFile(absolute(unquoted(name)));
    if (!file)
      return refuse("cannot read '" + name + "': " + file.getError().message());
    if (++depth > maxOptionsFileDepth)
      return refuse("the options file '" + name + "' includes itself");
    parse(splitWords((*file)->getBuffer()));
    depth--;
  }

  std::string absolute(StringRef path) const {
    return frontend::absolutePath(path, flags.directory);
  }
  /// Whether `folder` is part of a CUDA toolkit, whose files ours take the place of.
  bool isToolkits(StringRef folder) const {
    return llvm::any_of(std::array{"/cuda_runtime_api.h", "/libcudart.so", "/libcudart_static.a"},
                        [&](auto file) { return llvm::sys::fs::exists(absolute(folder) + file); });
  }

  void takeLiterally(StringRef argument);
  void takePreprocessorOptions();

  Flags flags;
  std::string option;
  std::vector<std::string> unknown;
  std::optional<bool> flushes, dividesExactly, rootsExactly;
  bool isFast = false, forwardsUnknown = false, hasFailed = false;
  int depth = 0;
};

enum Takes { Nothing, One, List };

struct Option {
  StringRef longName, shortName;
  Takes takes;
  /// Called once for each value. Null for an option that means nothing here.
  void (*apply)(Parser &, StringRef) = nullptr;
};

template <Goal goal> void setGoal(Parser &parser, StringRef) { parser.flags.goal = goal; }
template <auto field> void turnOn(Parser &parser, StringRef) { parser.flags.*field = true; }
template <auto field> void set(Parser &parser, StringRef value) { parser.flags.*field = value; }
template <auto field> void add(Parser &parser, StringRef value) {
  (parser.flags.*field).push_back(unquoted(value).str());
}
template <auto field> void addFolder(Parser &parser, StringRef value) {
  if (!parser.isToolkits(unquoted(value)))
    add<field>(parser, value);
}
template <auto field> void addWords(Parser &parser, StringRef value) {
  llvm::append_range(parser.flags.*field, splitWords(unquoted(value)));
}
template <auto field> void choose(Parser &parser, StringRef value) {
  parser.*field = parser.isTrue(value);
}
void forwardUnknown(Parser &parser, StringRef) { parser.forwardsUnknown = true; }
void wantDependencies(Parser &parser, StringRef) { parser.flags.dependencies.areWanted = true; }
void allowLambdas(Parser &parser, StringRef) {
  parser.flags.macros.emplace_back("-D__CUDACC_EXTENDED_LAMBDA__");
}
void wantImage(Parser &parser, StringRef) {
  parser.flags.imageExtension = StringRef(parser.option).ltrim('-');
}
void refuseOutput(Parser &parser, StringRef) {
  parser.refuse("'" + parser.option + "' asks for NVIDIA's own code, which cuport does not make; " +
                "'cuport translate' writes OpenCL C");
}
void refuseChange(Parser &parser, StringRef) {
  parser.refuse("'" + parser.option + "' would change results, and cuport cannot honour it");
}

void setLanguage(Parser &parser, StringRef value) {
  if (!llvm::is_contained({"cu", "c++", "c"}, value))
    return parser.refuseValue(value);
  parser.flags.language = value == "cu"  ? Language::Cuda
                          : value == "c" ? Language::C
                                         : Language::Cxx;
}

void setStandard(Parser &parser, StringRef value) {
  auto [dialect, year] = value.split("++");
  year = llvm::StringSwitch<StringRef>(year)
             .Cases({"98", "03", "0x", "11"}, "11") // The shim's headers need C++11.
             .Cases({"1y", "14"}, "14")
             .Cases({"1z", "17"}, "17")
             .Cases({"2a", "20"}, "20")
             .Default("");
  if (year.empty() || (dialect != "c" && dialect != "gnu"))
    return parser.refuseValue(value);
  parser.flags.standard = (dialect + "++" + year).str();
}

void setHostCompiler(Parser &parser, StringRef value) {
  value = unquoted(value);
  parser.flags.hostCompiler =
      llvm::sys::fs::is_directory(value) ? value.str() + "/g++" : value.str();
}

void addLibrary(Parser &parser, StringRef name) {
  // The shim is the runtime, and it is always linked.
  if (!llvm::is_contained({"cudart", "cudart_static", "cudadevrt", "cuda", "nvToolsExt"}, name))
    parser.flags.libraries.push_back(name.str());
}

void setDefaultStream(Parser &parser, StringRef value) {
  if (value == "per-thread")
    parser.flags.macros.emplace_back("-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
  else if (value != "legacy" && value != "null")
    parser.refuseValue(value);
}

// clang-format off
#define DO(...) [](Parser &p, [[maybe_unused]] StringRef value) { __VA_ARGS__; }
constexpr Option options[] = {
    {"help", "h", Nothing, setGoal<Goal::Help>},
    {"version", "V", Nothing, setGoal<Goal::Version>},
    {"list-gpu-arch", "arch-ls", Nothing, turnOn<&Flags::listsArchitectures>},
    {"list-gpu-code", "code-ls", Nothing, turnOn<&Flags::listsCodes>},
    {"link", "link", Nothing, setGoal<Goal::Link>},
    {"run", "run", Nothing, setGoal<Goal::Run>},
    {"compile", "c", Nothing, DO(if (p.flags.goal != Goal::DeviceLink) p.flags.goal = Goal::Compile)},
    {"device-w", "dw", Nothing, setGoal<Goal::Compile>},
    {"device-c", "dc", Nothing, DO(p.flags.goal = Goal::Compile, p.flags.isRelocatable = true)},
    {"device-link", "dlink", Nothing, setGoal<Goal::DeviceLink>},
    {"lib", "lib", Nothing, setGoal<Goal::Archive>},
    {"cuda", "cuda", Nothing, DO(p.flags.goal = Goal::Compile, p.flags.stopsAtHostSource = true)},
    {"cubin", "cubin", Nothing, wantImage},
    {"fatbin", "fatbin", Nothing, wantImage},
    {"ptx", "ptx", Nothing, wantImage},
    {"preprocess", "E", Nothing, setGoal<Goal::Preprocess>},
    {"generate-dependencies", "M", Nothing, setGoal<Goal::Dependencies>},
    {"generate-nonsystem-dependencies", "MM", Nothing, setGoal<Goal::Dependencies>},
    {"generate-dependencies-with-compile", "MD", Nothing, wantDependencies},
    {"generate-nonsystem-dependencies-with-compile", "MMD", Nothing, wantDependencies},
    {"generate-dependency-targets", "MP", Nothing, DO(p.flags.dependencies.havePhonyTargets = true)},
    {"dependency-output", "MF", One, DO(p.flags.dependencies.file = value)},
    {"dependency-target-name", "MT", One, DO(p.flags.dependencies.target = value)},
    {"output-file", "o", One, set<&Flags::output>},
    {"output-directory", "odir", One, set<&Flags::outputDirectory>},
    {"options-file", "optf", List, DO(p.readOptionsFile(value))},
    {"x", "x", One, setLanguage},
    {"std", "std", One, setStandard},
    {"define-macro", "D", List, DO(p.flags.macros.push_back("-D" + value.str()))},
    {"undefine-macro", "U", List, DO(p.flags.macros.push_back("-U" + value.str()))},
    {"pre-include", "include", List, add<&Flags::forcedIncludes>},
    {"include-path", "I", List, addFolder<&Flags::includeDirectories>},
    {"system-include", "isystem", List, addFolder<&Flags::systemIncludeDirectories>},
    {"library-path", "L", List, addFolder<&Flags::libraryDirectories>},
    {"library", "l", List, addLibrary},
    {"compiler-bindir", "ccbin", One, setHostCompiler},
    {"archiver-binary", "arbin", One, set<&Flags::archiver>},
    {"compiler-options", "Xcompiler", List, addWords<&Flags::compilerOptions>},
    {"linker-options", "Xlinker", List,
     DO(for (const std::string &word : splitWords(unquoted(value)))
          p.flags.linkerOptions.insert(p.flags.linkerOptions.end(), {"-Xlinker", word}))},
    {"run-args", "run-args", List, addWords<&Flags::runArguments>},
    {"optimize", "O", One, DO(p.flags.compilerOptions.push_back("-O" + value.str()))},
    {"debug", "g", Nothing, DO(p.flags.compilerOptions.emplace_back("-g"))},
    {"profile", "pg", Nothing, DO(p.flags.compilerOptions.emplace_back("-pg"))},
    {"disable-warnings", "w", Nothing, DO(p.flags.compilerOptions.emplace_back("-w"))},
    {"no-exceptions", "noeh", Nothing, DO(p.flags.compilerOptions.emplace_back("-fno-exceptions"))},
    {"ftemplate-depth", "ftemplate-depth", One,
     DO(p.flags.compilerOptions.push_back("-ftemplate-depth=" + value.str()))},
    {"shared", "shared", Nothing, turnOn<&Flags::isShared>},
    {"relocatable-link", "r", Nothing, DO(p.flags.linkerOptions.emplace_back("-r"))},
    {"verbose", "v", Nothing, turnOn<&Flags::isVerbose>},
    {"dryrun", "dryrun", Nothing, turnOn<&Flags::isDryRun>},
    {"no-device-link", "nodlink", Nothing, DO(p.flags.linksDeviceCode = false)},
    {"relocatable-device-code", "rdc", One, DO(p.flags.isRelocatable = p.isTrue(value))},
    {"machine", "m", One, DO(if (value != "64") p.refuseValue(value))},
    {"m64", "m64", Nothing},
    {"gpu-architecture", "arch", One, DO(p.addArchitecture(value))},
    {"generate-code", "gencode", List, DO(if (value.consume_front("arch=")) p.addArchitecture(value))},
    {"use_fast_math", "use_fast_math", Nothing, DO(p.isFast = true)},
    {"ftz", "ftz", One, choose<&Parser::flushes>},
    {"prec-div", "prec-div", One, choose<&Parser::dividesExactly>},
    {"prec-sqrt", "prec-sqrt", One, choose<&Parser::rootsExactly>},
    {"fmad", "fmad", One, DO(p.flags.device.fusedMultiplyAdd = p.isTrue(value))},
    {"default-stream", "default-stream", One, setDefaultStream},
    {"extended-lambda", "extended-lambda", Nothing, allowLambdas},
    {"expt-extended-lambda", "expt-extended-lambda", Nothing, allowLambdas},
    {"expt-relaxed-constexpr", "expt-relaxed-constexpr", Nothing,
     DO(p.flags.macros.emplace_back("-D__CUDACC_RELAXED_CONSTEXPR__"))},
    {"forward-unknown-to-host-compiler", "forward-unknown-to-host-compiler", Nothing, forwardUnknown},
    {"forward-unknown-to-host-linker", "forward-unknown-to-host-linker", Nothing, forwardUnknown},
    {"forward-unknown-opts", "forward-unknown-opts", Nothing, forwardUnknown},
    {"device-stack-size", "device-stack-size", One,
     DO(if (value.getAsInteger(10, p.flags.device.stackBytes)) p.refuseValue(value))},
    {"device-link-memory", "device-link-memory", One,
     DO(unsigned mebibytes = 0;
        if (value.getAsInteger(10, mebibytes)) p.refuseValue(value);
        p.flags.linkMemoryBytes = uint64_t(mebibytes) << 20)},
    {"literal", "literal", One, DO(p.takeLiterally(value))},
    {"print-after", "print-after", One, DO(p.flags.device.printAfter = value)},

    {"optix-ir", "optix-ir", Nothing, refuseOutput},
    {"ltoir", "ltoir", Nothing, refuseOutput},
    {"no-align-double", "no-align-double", Nothing, refuseChange},
    {"entries", "e", List, refuseChange},
    {"sanitize", "sanitize", One,
     DO(p.refuse("'" + p.option + "' needs NVIDIA's tools; use 'cuport run --sanitize'"))},
    {"clean-targets", "clean", Nothing,
     DO(p.refuse("'" + p.option + "' is not supported; delete the output file instead"))},
#define CUPORT_IGNORED(longName, shortName, takes) {longName, shortName, takes},
#include "tool/support/ignored_options.def"
};
// clang-format on

/// The option that `argument` names, and the value attached to it.
std::pair<const Option *, std::optional<StringRef>> identify(StringRef argument) {
  StringRef name = argument.split('=').first.ltrim('-');
  for (const Option &option : options) {
    if (name != option.shortName && name != option.longName)
      continue;
    if (!argument.contains('='))
      return {&option, std::nullopt};
    if (option.takes != Nothing)
      return {&option, argument.split('=').second};
  }
  if (argument.size() > 2 && StringRef("DUILlOot").contains(argument[1]))
    return {identify(argument.take_front(2)).first, argument.drop_front(2)};
  if (argument.consume_front("-isystem"))
    return {identify("-isystem").first, argument};
  return {nullptr, std::nullopt};
}

void Parser::parse(llvm::ArrayRef<std::string> arguments) {
  for (size_t i = 0; i < arguments.size() && !hasFailed; i++) {
    StringRef argument = arguments[i];
    option = argument;
    if (argument.consume_front("@")) {
      readOptionsFile(argument);
      continue;
    }
    if (!argument.starts_with("-")) {
      if (!argument.empty())
        flags.inputs.push_back(argument.str());
      continue;
    }
    auto [found, value] = identify(argument);
    if (!found) {
      unknown.push_back(argument.str());
      continue;
    }
    if (found->takes != Nothing && !value) {
      if (++i == arguments.size())
        return refuse("'" + argument + "' needs a value");
      value = arguments[i];
    }
    if (found->apply && found->takes != List)
      found->apply(*this, value.value_or(""));
    else if (found->apply)
      for (const std::string &item : splitList(*value))
        found->apply(*this, item);
  }
}

/// Takes one option and its attached value as a host compiler would, with no lists and no escapes.
void Parser::takeLiterally(StringRef argument) {
  auto [found, value] = identify(argument);
  if (!argument.starts_with("-") || !found || !found->apply || !value)
    return refuseValue(argument);
  found->apply(*this, *value);
}

/// The device code too is preprocessed with what is given through `-Xcompiler`.
void Parser::takePreprocessorOptions() {
  std::vector<std::string> given = std::exchange(flags.compilerOptions, {});
  for (size_t i = 0; i < given.size(); i++) {
    option = given[i];
    auto [found, value] = identify(given[i]);
    StringRef name = found && given[i].starts_with("-") ? found->shortName : "";
    bool isStandard = name == "std" && value && value->contains("++");
    if (!isStandard && !llvm::is_contained({"D", "U", "I", "isystem", "include", "l"}, name))
      flags.compilerOptions.push_back(given[i]);
    else if (value || ++i < given.size())
      found->apply(*this, value.value_or(given[i]));
  }
}

} // namespace

std::vector<std::string> splitWords(StringRef text) {
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  llvm::SmallVector<const char *> words;
  llvm::cl::TokenizeGNUCommandLine(text, saver, words);
  return {words.begin(), words.end()};
}

std::optional<Flags> parseFlags(llvm::ArrayRef<std::string> arguments, StringRef directory) {
  Parser parser;
  Flags &flags = parser.flags;
  flags.directory = directory.empty() ? currentDirectory() : directory.str();
  flags.device.helperDirectory = installed("share/cuport/runtime-shim/opencl");
  parser.parse(arguments);
  for (const std::string &option : parser.unknown) {
    if (!parser.forwardsUnknown)
      parser.refuse("unknown option '" + option + "'; -Xcompiler passes one to the host compiler");
    flags.compilerOptions.push_back(option);
  }
  parser.takePreprocessorOptions();
  // Builds often give -c as well, before or after.
  if (!flags.imageExtension.empty() && (flags.goal == Goal::Link || flags.goal == Goal::Compile))
    flags.goal = Goal::Image;
  if (parser.isFast)
    flags.macros.emplace_back("-DCUPORT_FAST_MATH");
  flags.device.flushDenormals = parser.flushes.value_or(parser.isFast);
  flags.device.preciseDivision = parser.dividesExactly.value_or(!parser.isFast) ||
                                 parser.rootsExactly.value_or(!parser.isFast);
  flags.device.fastDivision = parser.isFast && !parser.dividesExactly.value_or(false);
  return parser.hasFailed ? std::nullopt : std::optional(flags);
}

} // namespace cuport::tool
