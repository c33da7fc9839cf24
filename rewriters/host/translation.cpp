// Whole CUDA files, to OpenCL programs and edited host files.
#include "rewriters/host/translation.h"

#include "rewriters/frontend/unit.h"
#include "rewriters/host/captures.h"

namespace cuport {
namespace {

using Parsed = std::unique_ptr<frontend::Unit>;

Parsed parseForDevice(const Request::Unit &unit, const Request &request, Diagnostics &diagnostics) {
  return frontend::parse(unit.source, request.headers, frontend::Side::Device, diagnostics);
}

void translateDevice(llvm::ArrayRef<Parsed> units, const device::Options &options,
                     const Request &request, Translation &result, Diagnostics &diagnostics) {
  std::vector<clang::ASTContext *> contexts;
  for (const Parsed &unit : units) {
    contexts.push_back(&unit->context());
    if (request.hooks.onParse)
      request.hooks.onParse(unit->context());
  }
  std::optional<device::Program> program = device::translate(contexts, options, diagnostics);
  if (!program)
    return;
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
  if (parsed->consultsArchitecture) {
    Parsed forHost =
        frontend::parse(unit.source, request.headers, frontend::Side::Host, diagnostics);
    if (!forHost)
      return;
    host::compareCaptures(*parsed, *forHost, diagnostics);
    parsed = std::move(forHost);
  }
  host::Options options = request.host;
  options.hidesVariables &= request.linking == Linking::IfNeeded;
  host::Unit &made =
      result.units.emplace_back(host::rewrite(*parsed, options, result.files, diagnostics));
  for (const std::string &path : deviceFiles)
    if (!llvm::is_contained(made.files, path))
      made.files.push_back(path);
}

} // namespace

std::optional<Translation> translate(const Request &request, Diagnostics &diagnostics) {
  Translation result;
  if (request.linking == Linking::Together) {
    std::vector<Parsed> all;
    all.reserve(request.units.size());
    for (const Request::Unit &unit : request.units)
      all.push_back(parseForDevice(unit, request, diagnostics));
    if (diagnostics.hasErrors())
      return std::nullopt;
    checkArithmetic(request.units, diagnostics);
    device::Options options = request.units.front().device;
    for (const Request::Unit &unit : request.units)
      options.stackBytes = std::max(options.stackBytes, unit.device.stackBytes);
    translateDevice(all, options, request, result, diagnostics);
    for (auto [parsed, unit] : llvm::zip(all, request.units))
      translateHost(std::move(parsed), unit, request, result, diagnostics);
  } else {
    for (const Request::Unit &unit : request.units) {
      Parsed parsed = parseForDevice(unit, request, diagnostics);
      if (!parsed)
        continue;
      if (request.linking == Linking::IfNeeded) {
        if (request.hooks.onLinkage)
          request.hooks.onLinkage(host::linkageOf(*parsed));
        if (request.units.size() > 1 && !host::linkageOf(*parsed).needs.empty()) {
          Request linked = request;
          linked.linking = Linking::Together;
          return translate(linked, diagnostics);
        }
        translateDevice(parsed, unit.device, request, result, diagnostics);
      }
      translateHost(std::move(parsed), unit, request, result, diagnostics);
    }
  }
  for (host::File &file : llvm::make_second_range(result.files))
    file.settle(diagnostics);
  // Our own headers for CCCL hide their kernels' bodies from the host by themselves.
  for (const host::File &file : llvm::make_second_range(result.files))
    if (!file.libraryName.empty() && !file.libraryName.starts_with("cuport/") &&
        !file.edits.empty())
      result.libraryFiles[file.libraryName] = file;
  std::erase_if(result.files, [](const auto &file) { return !file.second.libraryName.empty(); });
  return diagnostics.hasErrors() ? std::nullopt : std::optional(std::move(result));
}

} // namespace cuport
