// `cuport translate`: writes a port to keep.
#include "tool/commands.h"
#include "tool/support/compile_commands.h"
#include "tool/support/port.h"
#include "tool/support/system.h"
#include "tool/support/toolchain.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace cuport::tool {
namespace {

constexpr const char *help = R"(usage: cuport translate FILE... -o DIR [options] [nvcc flags]
       cuport translate -p compile_commands.json -o DIR [options] [nvcc flags]

Writes a port that builds with a C++ compiler and OpenCL alone. For x.cu, DIR gets x.cl and x.cpp,
the headers that they need, the shim's source and a CMakeLists.txt. It lists what is left of CUDA in
the host code. Running it again touches only the files that change.

  -o DIR           Where the port goes
  -p PATH          Take the files and their flags from a compilation database, or its folder
  --name NAME      The program's name; by default that of its CMake target, or of the file with main()
  --full-shim      Take the full shim even if the small one would do
  --force          Overwrite files in DIR that have been edited
  --emit cl|cpp    Print the OpenCL or the host code instead, and write nothing
  --print-after P  Show the device IR after the pass P, or after "all"
)";

std::optional<std::vector<Source>> sourcesOf(const Flags &flags) {
  if (!checkInputs(flags))
    return std::nullopt;
  std::vector<Source> sources;
  for (const std::string &input : flags.inputs) {
    Source source = {input, flags};
    if (source.language() == Language::Object)
      return printError("'" + input + "' is not a .cu, C++ or C file; -x cu reads it as CUDA"),
             std::nullopt;
    if (llvm::none_of(sources, [&](const Source &other) { return other.path() == source.path(); }))
      sources.push_back(source);
  }
  return sources;
}

void listWhatIsLeft(const Port &port) {
  if (!port.cudaLeft.empty())
    messages() << "cuport: note: the host code still has CUDA's " << llvm::join(port.cudaLeft, ", ")
               << '\n';
  if (!port.stubs.empty())
    messages()
        << "cuport: note: the host code needs these kernels as functions, so each has a stub: "
        << llvm::join(port.stubs, ", ") << '\n';
}

bool printHostCode(llvm::ArrayRef<Source> sources, Translation first) {
  std::optional<Port> port = layOutPort(sources, std::move(first), "program");
  if (port)
    for (const host::Unit &unit : port->translation.units)
      llvm::outs() << port->translation.files.at(unit.path).edited();
  return port.has_value();
}

bool translate(Arguments arguments) {
  bool force = arguments.takeFlag("--force"), wantsFullShim = arguments.takeFlag("--full-shim");
  std::optional<std::string> emit = arguments.takeValue("--emit");
  std::optional<std::string> database = arguments.takeValue("-p");
  std::string name = arguments.takeValue("--name").value_or("");
  std::optional<Flags> flags = parseFlags(arguments.words);
  if (!flags)
    return false;
  if (emit && emit != "cl" && emit != "cpp")
    return printError("--emit takes 'cl' or 'cpp'");
  if (llvm::StringRef(name).contains('/'))
    return printError("--name takes a file name without a folder");
  if (database && !flags->inputs.empty())
    return printError("give either files or -p, not both");

  auto sources = database ? readCompileCommands(*database, arguments.words) : sourcesOf(*flags);
  if (!sources)
    return false;
  if (sources->empty())
    return printError("'" + *database + "' lists no source files");
  if (!emit && flags->output.empty())
    return printError("name a folder for the port with -o");
  std::optional<Translation> translation = translateForPort(*sources);
  if (!translation)
    return false;
  if (emit == "cpp")
    return printHostCode(*sources, std::move(*translation));
  if (emit) {
    for (const device::Program &program : translation->programs)
      llvm::outs() << program.source;
    return true;
  }
  std::optional<Port> port = makePort(*sources, std::move(*translation), name, wantsFullShim);
  if (!port || !writePort(port->files, flags->output, port->translation.files, force))
    return false;
  listWhatIsLeft(*port);
  return true;
}

int run(Arguments arguments) { return translate(std::move(arguments)) ? 0 : 1; }

} // namespace

const Command translateCommand = {"translate", "Write a port to keep", help, run};

} // namespace cuport::tool
