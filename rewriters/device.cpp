// The pipeline for device code.
#include "rewriters/device.h"

#include "rewriters/image/traits.h"
#include "rewriters/ir/verify.h"
#include "rewriters/ir/walk.h"
#include "rewriters/lower/lower.h"
#include "rewriters/opencl/functions.h"
#include "rewriters/opencl/nesting.h"
#include "rewriters/opencl/outline.h"
#include "rewriters/opencl/print.h"
#include "rewriters/passes/passes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace cuport::device {
namespace {

using ir::Stage;

struct Pass {
  llvm::StringRef name;
  /// What holds after it.
  Stage stage;
  std::function<void()> run;
};

std::string buildOptionsFor(const Options &options, bool flushesItself) {
  // Some drivers would print warnings while the user's program runs.
  std::string text = "-cl-std=CL1.2 -w";
  if (options.preciseDivision)
    text += " -cl-fp32-correctly-rounded-divide-sqrt";
  if (options.flushDenormals)
    text += flushesItself ? " -DCUPORT_FLUSH_FLOATS" : " -cl-denorms-are-zero";
  return text;
}

Program programOf(ir::Module &module, const opencl::Helpers &helpers, const Options &options) {
  opencl::Printed whole = opencl::print(module, helpers, options);
  auto &[printed, sections] = whole;
  Program program;
  if (options.isForPeople)
    program.outline = std::make_shared<opencl::Outline>(opencl::outlineOf(module, whole));
  program.source = std::move(printed.text);
  program.origins = std::move(printed.origins);
  program.changes = std::move(module.changes);
  for (ir::Function *function : module.functions) {
    if (!function->kernel)
      continue;
    Kernel &kernel =
        (function->formOf ? program.directForms : program.kernels).emplace_back(*function->kernel);
    kernel.formOf = function->formOf ? function->formOf->name : "";
    kernel.name = function->name;
    kernel.signature = opencl::signatureOf(*function);
    kernel.parameters = opencl::parametersOf(*function);
    const auto reached = ir::reachedFrom(*function);
    image::describeKernel(reached.getArrayRef(), options, kernel);
    sections.describeKernel(reached.getArrayRef(), kernel);
  }
  for (const ir::DeviceVariable &entry : module.deviceVariables) {
    Variable &variable = program.variables.emplace_back(entry.description);
    variable.name = entry.variable->name;
    for (auto [address, target] : llvm::zip(variable.addresses, entry.targets))
      address.target = target->name;
  }
  return program;
}

} // namespace

std::optional<Program> translate(const lower::UnitSource &units, const Options &options,
                                 Diagnostics &diagnostics) {
  opencl::Helpers helpers;
  helpers.load(options.helperDirectory, diagnostics);
  ir::Module module;
  bool flushesItself = false;
  const Pass pipeline[] = {
      {"lower", Stage::Lowered,
       [&] {
         lower::lower(units, module, diagnostics, options.isForPeople);
         helpers.add(module.helpers);
       }},
      {"flatten", Stage::Flat, [&] { passes::flatten(module); }},
      {"zero-divisors", Stage::Flat, [&] { passes::replaceZeroDivisors(module); }},
      {"fast-division", Stage::Flat,
       [&] {
         if (options.fastDivision)
           passes::divideQuickly(module);
       }},
      {"inline-wrappers", Stage::Flat,
       [&] { passes::inlineWrappers(module, options.isForPeople); }},
      {"flush", Stage::Flat,
       [&] { flushesItself = options.flushDenormals && passes::flushFloatsAlone(module); }},
      {"deep-expressions", Stage::Flat, [&] { passes::splitDeepExpressions(module); }},
      {"recursion", Stage::Flat, [&] { passes::removeRecursion(module, options.stackBytes); }},
      {"failures", Stage::Flat, [&] { passes::unwindFailures(module); }},
      {"address-spaces", Stage::Spaced, [&] { passes::inferAddressSpaces(module); }},
      {"wide-views", Stage::Spaced, [&] { passes::alignForWideViews(module); }},
      {"spins", Stage::Spaced, [&] { passes::markSpins(module); }},
      {"exchanges", Stage::Spaced, [&] { passes::markExchanges(module); }},
      {"lockstep", Stage::Spaced, [&] { passes::orderVolatileAccesses(module); }},
      {"tagged-pointers", Stage::Untagged,
       [&] { passes::lowerTaggedPointers(module, helpers, diagnostics); }},
      {"huge-loops", Stage::Untagged, [&] { passes::keepHugeLoopsRolled(module); }},
      {"counters", Stage::Untagged, [&] { passes::separateCounters(module); }},
      {"loop-exits", Stage::Untagged, [&] { passes::giveLoopsOneExit(module); }},
      {"resumption", Stage::Untagged,
       [&] { passes::makeResumable(module, helpers, options.isForPeople); }},
      {"convergence", Stage::Untagged, [&] { passes::converge(module); }},
      {"rejoins", Stage::Untagged, [&] { passes::rejoinBranches(module); }},
      {"restrict", Stage::Untagged, [&] { passes::relaxRestrict(module); }},
      {"module-variables", Stage::Closed, [&] { passes::passModuleVariables(module); }},
      {"aliasing", Stage::Closed, [&] { passes::allowTypePunning(module, helpers); }},
      {"vector-stores", Stage::Closed, [&] { passes::narrowVectorStores(module); }},
      {"kernel-parameters", Stage::Closed, [&] { passes::legalizeKernelParameters(module); }},
      {"struct-arguments", Stage::Closed,
       [&] {
         if (!options.isForPeople)
           passes::copyStructArguments(module);
       }},
      {"idioms", Stage::Closed,
       [&] {
         if (!options.isForPeople)
           return;
         passes::useGlobalIndices(module);
         passes::narrowFences(module);
         passes::describeTemporaries(module);
       }},
      {"names", Stage::Closed, [&] { passes::assignNames(module); }},
  };
  auto names = llvm::map_range(pipeline, [](const Pass &pass) { return pass.name; });
  if (!options.printAfter.empty() && options.printAfter != "all" &&
      !llvm::is_contained(names, options.printAfter))
    diagnostics.error({}, "no pass is named '" + options.printAfter + "'; the passes are " +
                              llvm::join(names, ", "));

  for (const Pass &pass : pipeline) {
    pass.run();
    // Lowering leaves stand-ins behind an error. Later passes go on, to report theirs too.
    if (diagnostics.hasErrors() && pass.stage == Stage::Lowered)
      return std::nullopt;
    ir::orderFunctions(module);
    if (options.printAfter == pass.name || options.printAfter == "all")
      ir::dump(module, llvm::errs() << "; after " << pass.name << '\n');
    ir::verify(module, pass.stage, pass.name);
  }
  if (diagnostics.hasErrors())
    return std::nullopt;
  Program program = programOf(module, helpers, options);
  program.buildOptions = buildOptionsFor(options, flushesItself);
  opencl::checkNesting(program, diagnostics);
  return diagnostics.hasErrors() ? std::nullopt : std::optional(std::move(program));
}

} // namespace cuport::device
