// `cuport verify`: runs a program on CUDA and on OpenCL, and compares.
#include "tool/commands.h"
#include "tool/support/build.h"
#include "tool/support/recorded_build.h"
#include "tool/support/source.h"
#include "tool/support/system.h"
#include "tool/support/toolchain.h"
#include "verify/fingerprint.h"
#include "verify/verification.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <cmath>

namespace cuport::tool {
namespace {

using namespace cuport::verify;

const char *const help = R"(usage: cuport verify FILE... [options] [nvcc flags] [-- ARGS]

Builds the program with nvcc and with cuport, runs both, and compares device memory after
each launch, standard output and exit status. Exit 0: equal. 1: different. 2: could not compare.

What is compared:
  --record FILE       Save the reference's runs, and compare nothing
  --against FILE      Take the reference from such a file
  --reference DEVICE  Take the reference from another OpenCL device, by number or name
  --port DIR          Verify this translated folder, with your edits
  --input FILE        Give the program this file as standard input
  --nvcc PATH         NVIDIA's compiler

What counts as equal (by default floats agree to 1e-5, doubles to 1e-12):
  --exact             Floats must have the same bits
  --ulp N             Floats may be N steps apart
  --rtol R, --atol A  Floats may be A + R * |reference| apart
  --ignore REGEX      Leave out the lines of output that match
  --skip [KERNEL:]NAME  Leave out the memory behind a parameter or variable

  --runs N            Run the reference N times (default: 3, or 8 if its results vary)
  --limit MIB         Keep this much memory of each side, then only hashes (default: 1024)
  --json              Print the report as JSON
)";

struct Options {
  std::string record, against, reference, port, input, nvcc;
};

std::optional<std::string> takeText(Arguments &arguments, llvm::StringRef name) {
  std::optional<std::string> value = arguments.takeValue(name);
  if (value && value->empty())
    throw CannotCompare(name + " needs a value");
  return value;
}

template <class T>
std::optional<T> takeNumber(Arguments &arguments, llvm::StringRef name, T least) {
  std::optional<std::string> text = takeText(arguments, name);
  if (!text)
    return std::nullopt;
  T number = 0;
  bool isNumber = false;
  if constexpr (std::is_integral_v<T>)
    isNumber = llvm::to_integer(*text, number, 10);
  else
    isNumber = llvm::to_float(*text, number) && std::isfinite(number);
  if (!isNumber || number < least)
    throw CannotCompare(name + " needs a number of at least " + llvm::Twine(int(least)) +
                        ", not '" + *text + "'");
  return number;
}

Rules takeRules(Arguments &arguments) {
  Rules rules;
  rules.tolerance.ulps = takeNumber<uint64_t>(arguments, "--ulp", 0);
  rules.tolerance.relative = takeNumber<double>(arguments, "--rtol", 0);
  rules.tolerance.absolute = takeNumber<double>(arguments, "--atol", 0);
  bool isExact = arguments.takeFlag("--exact");
  if (isExact && !rules.tolerance.isDefault())
    throw CannotCompare("--exact does not go with --ulp, --rtol or --atol");
  rules.tolerance.isExact = isExact;
  while (std::optional<std::string> skip = takeText(arguments, "--skip"))
    rules.skips.push_back(*skip);
  while (std::optional<std::string> pattern = takeText(arguments, "--ignore"))
    if (std::string error; !rules.ignores.emplace_back(*pattern).isValid(error))
      throw CannotCompare("--ignore '" + *pattern + "': " + error);
  return rules;
}

Options takeOptions(Arguments &arguments) {
  auto take = [&](llvm::StringRef name) { return takeText(arguments, name).value_or(""); };
  Options options = {take("--record"),    take("--against"),
                     take("--reference"), take("--port"),
                     take("--input"),     takeText(arguments, "--nvcc").value_or("nvcc")};
  if (!options.against.empty() && !(options.record.empty() && options.reference.empty()))
    throw CannotCompare("--against does not go with --record or --reference");
  if (!options.record.empty() && !mayReplace(options.record))
    throw CannotCompare("--record would overwrite '" + options.record + "', which is no record");
  if (!options.input.empty() && !llvm::sys::fs::is_regular_file(options.input))
    throw CannotCompare("--input needs a file that every run can read, not '" + options.input +
                        "'");
  return options;
}

Flags readFlags(const Arguments &arguments) {
  std::optional<Flags> flags = parseFlags(arguments.words);
  if (flags &&
      llvm::any_of(flags->inputs, [](auto &at) { return llvm::sys::fs::is_directory(at); }))
    throw CannotCompare("name the CUDA files, and give their translated folder as --port DIR");
  if (!flags || !checkInputs(*flags))
    throw CannotCompare("the command line is wrong; 'cuport verify --help' describes it");
  if (flags->goal != Goal::Link || flags->isShared || !flags->output.empty())
    throw CannotCompare("verify builds and runs a whole program; leave out -o, -c and the like");
  return *flags;
}

/// Learns the kernels' types, and what a record of this program must have been made from.
void describeProgram(const Flags &flags, Verification &verification) {
  std::optional<frontend::Headers> headers = findHeaders(flags);
  Request request;
  for (const std::string &input : flags.inputs)
    if (flags.languageOf(input) == Language::Cuda)
      request.units.push_back({flags.frontendOptions(input), flags.device});
  if (request.units.empty())
    throw CannotCompare("no input is a CUDA source file");
  request.headers = headers.value_or(frontend::Headers());
  request.linking = flags.isRelocatable ? Linking::Together : Linking::IfNeeded;
  request.hooks.onParse = [&](clang::ASTContext &context) {
    lower::addLayouts(context, verification.kernels.layouts);
  };
  std::optional<Translation> translation = headers ? translateAndReport(request) : std::nullopt;
  if (!translation)
    throw CannotCompare("the program cannot be translated");
  for (const device::Program &program : translation->programs) {
    verification.kernels.addNames(program);
    verification.rules.kernelsPrint |= llvm::StringRef(program.source).contains("cuport_printf");
  }

  Origin &origin = verification.origin;
  origin.producer = "cuport " CUPORT_VERSION;
  origin.program = llvm::sys::path::filename(flags.inputs.front());
  // A sum, so that neither the files' paths nor their order count.
  for (const std::string &input : flags.inputs)
    if (llvm::is_contained({Language::C, Language::Cxx}, flags.languageOf(input)))
      translation->files.merge(Source{input, flags}.withIncludes());
  for (const auto &[path, file] : translation->files)
    origin.sources += hashOfTokens(file.text);
  origin.options = flags.macros;
  if (!flags.device.fusedMultiplyAdd)
    origin.options.emplace_back("-fmad=false");
  if (flags.device.flushDenormals)
    origin.options.emplace_back("-ftz=true");
  if (!flags.device.preciseDivision)
    origin.options.emplace_back("-prec-div=false");
}

void printRecorded(const Record &record, const std::string &path, bool isJSON) {
  const Ending &run = record.endings.front();
  if (isJSON)
    llvm::outs() << llvm::formatv("{0:2}\n", recordingToJSON(record.origin, record.endings));
  else
    llvm::outs() << "Recorded " << counted(record.endings.size(), "run", "runs") << " of "
                 << counted(run.launches, "launch", "launches") << " from " << record.origin.backend
                 << " on " << run.device << " in " << path << ". Nothing was compared.\n";
}

int verifyOrThrow(Arguments &arguments, bool isJSON) {
  Scratch scratch;
  Verification verification;
  verification.scratch = scratch.path;
  verification.rules = takeRules(arguments);
  verification.runs = takeNumber<unsigned>(arguments, "--runs", 1).value_or(0);
  if (std::optional<unsigned> limit = takeNumber<unsigned>(arguments, "--limit", 0))
    verification.limit = uint64_t(*limit) << 20;
  Options options = takeOptions(arguments);
  verification.rules.portIsFolder = !options.port.empty();
  RecordedBuild build = {arguments.words, readFlags(arguments), scratch.path};

  Origin &origin = verification.origin;
  bool isCuda = options.against.empty() && options.reference.empty();
  origin.backend = isCuda ? "CUDA" : "OpenCL";
  origin.compiler = isCuda ? build.describeNvcc(options.nvcc) : "cuport " CUPORT_VERSION;
  origin.arguments = arguments.forProgram;
  if (!options.input.empty())
    readInPieces(options.input, [&](auto piece) { origin.input = chain(origin.input, piece); });
  std::optional<Record> reference;
  if (!options.against.empty())
    reference.emplace(options.against);
  describeProgram(build.flags, verification);

  Run port;
  port.name = llvm::sys::path::stem(origin.program);
  port.arguments = arguments.forProgram;
  port.input = options.input;
  if (reference) {
    verification.checkOrigin(*reference, options.against);
  } else {
    Run run = port;
    run.backend = isCuda ? Backend::Cuda : Backend::OpenCL;
    run.device = options.reference;
    run.program = isCuda ? build.withNvcc(options.nvcc) : port.program = build.withCuport();
    std::string path = options.record.empty() ? scratch / "reference.record" : options.record;
    verification.recordReference(run, path);
    reference.emplace(path);
  }
  if (!options.record.empty()) {
    printRecorded(*reference, options.record, isJSON);
    return 0;
  }

  if (!options.port.empty())
    port.program = build.fromFolder(options.port);
  else if (port.program.empty())
    port.program = build.withCuport();
  Report report = verification.comparePort(port, *reference);
  if (!options.reference.empty() && options.port.empty() &&
      report.referenceDevice == report.portDevice)
    printWarning("both sides ran on " + report.portDevice + "; CUPORT_DEVICE picks the port's");
  if (isJSON)
    llvm::outs() << llvm::formatv("{0:2}\n", report.toJSON());
  else
    report.print(llvm::outs());
  return int(report.verdict());
}

int run(Arguments arguments) {
  bool isJSON = arguments.takeFlag("--json");
  try {
    return verifyOrThrow(arguments, isJSON);
  } catch (const CannotCompare &refusal) {
    printError(llvm::Twine("cannot compare: ") + refusal.what());
    if (isJSON)
      llvm::outs() << llvm::formatv("{0:2}\n", refusalToJSON(refusal.what()));
    return int(Verdict::Undecided);
  }
}

} // namespace

const Command verifyCommand = {"verify", "Run on CUDA and on OpenCL, and compare", help, run};

} // namespace cuport::tool
