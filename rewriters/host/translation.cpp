// Whole CUDA files, to OpenCL programs and edited host files.
#include "rewriters/host/translation.h"

#include "rewriters/frontend/unit.h"
#include "rewriters/host/captures.h"

namespace cuport {
namespace {

constexpr uint64_t usualLinkMemoryBytes = uint64_t(768) << 20;

using Parsed = std::unique_ptr<frontend::Unit>;

Parsed parseForDevice(const Request::Unit &unit, const Request &request, Diagnostics &diagnostics) {
  return frontend::parse(unit.source, request.headers, frontend::Side::Device, diagnostics);
}

void translateDevice(const lower::UnitSource &units, const device::Options &options,
                     const Request &request, Translation &result, Diagnostics &diagnostics) {
  std::optional<device::Program> program = device::translate(units, options, diagnostics);
  if (!program)
    return;
  program->architecture = request.units.front().source.architecture;
  // A comment can hold a NUL, which would end the embedded text.
  std::ranges::replace(program->source, '\0', ' ');
  if (request.hooks.onProgram)
    request.hooks.onProgram(*program);
  result.programs.push_back(std::move(*program));
}

void checkArithmetic(llvm::ArrayRef<Request::Unit> units, Diagnostics &diagnostics) {
  auto arithmeticOf = [](const device::Options &options) {
    return std::tuple(options.fusedMultiplyAdd, options.flushDenormals, options.preciseDivision,
                      options.fastDivision);
  };
  for (const auto &[source, options] : units)
    if (arithmeticOf(options) != arithmeticOf(units.front().device))
      diagnostics.error({}, "'" + units.front().source.file + "' and '" + source.file +
                                "' become one OpenCL program, so they need the same "
                                "--use_fast_math, -fmad, -ftz, -prec-div and -prec-sqrt");
}

/// Comes after `translateDevice`, as it renames types in the AST.
void translateHost(Parsed parsed, const Request::Unit &unit, const Request &request,
                   Translation &result, Diagnostics &diagnostics) {
  if (!request.wantsHostCode)
    return;
  std::vector<std::string> deviceFiles;
  for (const frontend::SourceFile &file : llvm::make_second_range(parsed->files)) {
    if (!file.libraryName.empty())
      continue;
    result.files.try_emplace(file.path, host::File{file.name, file.text, {}});
    deviceFiles.push_back(file.path);
  }
  Parsed forHost;
  if (parsed->consultsArchitecture) {
    forHost = frontend::parse(unit.source, request.headers, frontend::Side::Host, diagnostics);
    if (!forHost)
      return;
    host::compareCaptures(*parsed, *forHost, diagnostics);
  }
  host::Facts facts;
  if (request.host.wantsFacts)
    facts =
        host::factsOf(*parsed, forHost ? *forHost : *parsed, request.linking == Linking::Together);
  if (forHost)
    parsed = std::move(forHost);
  host::Options options = request.host;
  options.hidesVariables &= request.linking == Linking::IfNeeded || request.host.plan;
  host::Unit &made =
      result.units.emplace_back(host::rewrite(*parsed, options, result.files, diagnostics));
  made.facts = std::move(facts);
  for (const std::string &path : deviceFiles)
    if (!llvm::is_contained(made.files, path))
      made.files.push_back(path);
}

void translateTogether(const Request &request, Translation &result, Diagnostics &diagnostics) {
  checkArithmetic(request.units, diagnostics);
  device::Options options = request.units.front().device;
  for (const Request::Unit &unit : request.units)
    options.stackBytes = std::max(options.stackBytes, unit.device.stackBytes);

  std::vector<Parsed> parsed(request.units.size());
  // Each unit's host code is translated when its first AST is released.
  std::vector<std::optional<std::vector<host::Unit>>> hosts(parsed.size());
  auto parse = [&](unsigned index) {
    parsed[index] = parseForDevice(request.units[index], request, diagnostics);
    if (parsed[index] && !hosts[index] && request.hooks.onParse)
      request.hooks.onParse(parsed[index]->context());
    return parsed[index] ? &parsed[index]->context() : nullptr;
  };
  auto release = [&](unsigned index) {
    Parsed released = std::move(parsed[index]);
    if (!released || hosts[index])
      return;
    translateHost(std::move(released), request.units[index], request, result, diagnostics);
    hosts[index] = std::exchange(result.units, {});
  };
  uint64_t memoryBytes = request.linkMemoryBytes.value_or(usualLinkMemoryBytes);
  translateDevice({unsigned(parsed.size()), memoryBytes, parse, release}, options, request, result,
                  diagnostics);
  for (unsigned index = 0; index < parsed.size(); index++)
    release(index);
  for (const auto &host : hosts)
    if (host)
      llvm::append_range(result.units, *host);
}

/// Returns false, with `result` unfinished, if a unit needs another's device code.
bool translateApart(const Request &request, Translation &result, Diagnostics &diagnostics) {
  for (const Request::Unit &unit : request.units) {
    Parsed parsed = parseForDevice(unit, request, diagnostics);
    if (!parsed)
      continue;
    if (request.linking == Linking::IfNeeded) {
      if (request.hooks.onLinkage)
        request.hooks.onLinkage(host::linkageOf(*parsed));
      if (request.units.size() > 1 && !host::linkageOf(*parsed).needs.empty())
        return false;
      if (request.hooks.onParse)
        request.hooks.onParse(parsed->context());
      translateDevice({1, 0, [&](unsigned) { return &parsed->context(); }, nullptr}, unit.device,
                      request, result, diagnostics);
    }
    translateHost(std::move(parsed), unit, request, result, diagnostics);
  }
  return true;
}

Translation translateAll(const Request &request, Diagnostics &diagnostics) {
  Translation result;
  if (request.linking == Linking::Together) {
    translateTogether(request, result, diagnostics);
  } else if (!translateApart(request, result, diagnostics)) {
    Request linked = request;
    linked.linking = Linking::Together;
    return translateAll(linked, diagnostics);
  }
  for (host::File &file : llvm::make_second_range(result.files))
    file.settle(diagnostics);
  // Our own headers for CCCL hide their kernels' bodies from the host by themselves.
  for (const host::File &file : llvm::make_second_range(result.files))
    if (!file.libraryName.empty() && !file.libraryName.starts_with("cuport/") &&
        !file.edits.empty())
      result.libraryFiles[file.libraryName] = file;
  std::erase_if(result.files, [](const auto &file) { return !file.second.libraryName.empty(); });
  return result;
}

} // namespace

std::optional<Translation> translate(const Request &request, Diagnostics &diagnostics) {
  std::optional<Translation> result;
  contain([&] { result = translateAll(request, diagnostics); }, diagnostics);
  return diagnostics.hasErrors() ? std::nullopt : std::move(result);
}

void printDiagnostics(const Diagnostics &diagnostics, const Request &request,
                      llvm::raw_ostream &out) {
  diagnostics.print(out, [&](llvm::StringRef file) -> const std::string * {
    for (const auto &[source, device] : request.units)
      if (auto found = source.savedFiles.find(frontend::absolutePath(file, source.directory));
          found != source.savedFiles.end())
        return &found->second;
    return nullptr;
  });
}

} // namespace cuport
