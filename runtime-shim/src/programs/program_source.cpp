#include "program_source.h"

#include <algorithm>
#include <numeric>

namespace cuport::shim {
namespace {

Passing passingOf(const Parameter &parameter, const MemoryModel &model, bool isRestrict) {
  const Pointers pointers = model.pointers;
  if (parameter.kind == Parameter::Kind::Shared)
    return Passing::Local;
  if (parameter.kind == Parameter::Kind::Constant)
    return Passing::Buffer;
  if (pointers == Pointers::Offsets && !parameter.heldPointers.empty())
    return Passing::ValueAndBuffers;
  if (!parameter.isAddress())
    return Passing::Value;
  if (pointers == Pointers::Offsets)
    return Passing::BufferAndOffset;
  if (pointers == Pointers::Svm)
    return Passing::Svm;
  return isRestrict && model.takesRawPointers ? Passing::RawPointer : Passing::Address;
}

/// It adds little to a build, is not built for one size of block, and the device can surely run it.
bool isGoodCompany(const Kernel &kernel, const Device &device) {
  constexpr size_t mostLines = 200;
  const KernelRecord &record = kernel.record;
  return !record.lines.empty() && record.lineCount() <= mostLines && !record.maxThreads &&
         kernel.known == &kernel && !(kernel.direct && device.hardware.runsDirectForms) &&
         !kernel.has(Trait::Clock) && record.sharedBytes <= device.hardware.localMemorySize &&
         device.driver.refusalOf(device.hardware, record.traits).empty();
}

bool areBuiltAlike(const Kernel &a, const Kernel &b, const Driver &driver) {
  const Additions x = driver.additionsFor(a.record.traits),
                  y = driver.additionsFor(b.record.traits);
  return x.prelude == y.prelude && x.ending == y.ending && x.options == y.options;
}

} // namespace

/// Moves the largest values into buffers until the rest fit in the device's limit.
std::vector<Passing> choosePassing(const Kernel &kernel, Device &device,
                                   const Assumptions &assumed) {
  constexpr size_t word = 8;
  std::vector<Passing> passing;
  std::vector<size_t> bytes;
  for (const Parameter &parameter : kernel.record.parameters) {
    Passing how = passing.emplace_back(passingOf(
        parameter, *memoryOf(device), assumed.pointersAreSeparate || parameter.isRestrict));
    if (how == Passing::Value || how == Passing::ValueAndBuffers)
      bytes.push_back(roundUp(parameter.size, word) + (parameter.size > word ? word : 0) +
                      (how == Passing::Value ? 0 : 2 * word * parameter.heldPointers.size()));
    else
      bytes.push_back(how == Passing::BufferAndOffset ? 2 * word : word);
  }
  while (std::accumulate(bytes.begin(), bytes.end(), size_t(0)) > device.hardware.parameterSize) {
    auto largest = std::max_element(bytes.begin(), bytes.end());
    if (*largest <= 2 * word)
      break;
    *largest = word;
    passing[largest - bytes.begin()] = Passing::ValueInBuffer;
  }
  return passing;
}

Traits traitsOf(const Kernel &kernel, const Assumptions &assumed) {
  // What a variant assumes holds for the blocks as they were launched.
  Traits traits = kernel.record.traits;
  if (!assumed.opening.empty())
    traits.add(Trait::SeesBlocks);
  return traits;
}

std::vector<const Kernel *> companionsOf(const Kernel &kernel, const Device &device) {
  // A program launches most kernels of such a file, and few of a larger one.
  constexpr size_t mostKernels = 12;
  const Module &module = kernel.module;
  const bool shares = device.driver.startsBuildsSlowly && module.kernels.size() <= mostKernels &&
                      isGoodCompany(kernel, device);
  if (!shares && !module.isEdited)
    return {&kernel};
  std::vector<const Kernel *> companions;
  for (const auto &[name, other] : module.kernels)
    if (module.isEdited ||
        (isGoodCompany(other, device) && areBuiltAlike(kernel, other, device.driver)))
      companions.push_back(&other);
  return companions;
}

ProgramSource programFor(const Kernel &kernel, const std::vector<const Kernel *> &companions,
                         Device &device, const Assumptions &assumed) {
  const Module &module = kernel.module;
  const Additions added = device.driver.additionsFor(traitsOf(kernel, assumed));
  ProgramSource program = {module.name,
                           added.prelude,
                           sourceOf(companions) + added.ending,
                           module.options + added.options,
                           !module.isEdited || module.source.find("#include") == std::string::npos,
                           kernel.record.name};
  if (const size_t bound = kernel.record.maxThreads; bound && !module.isEdited)
    program.prelude += device.driver.preludeForBound(std::min(bound, device.hardware.maxThreads));
  auto rewrite = [&](const Kernel &each) {
    Assumptions own = &each == &kernel ? assumed : Assumptions();
    own.opening += device.driver.additionsFor(traitsOf(each, own)).opening;
    return rewriteEntry(program.text, each.record, choosePassing(each, device, own), own);
  };
  if (!rewrite(kernel))
    fail(cudaErrorInvalidDeviceFunction,
         module.name + " no longer has the signature that the host code passes arguments for:\n  " +
             signatureOf(kernel.record) +
             "\nRestore it, or change the stub and the kernel's record to match.");
  for (const Kernel *other : module.isEdited ? companionsOf(kernel, device) : companions)
    if (other != &kernel)
      rewrite(*other);
  return program;
}

std::string sourceOf(const std::vector<const Kernel *> &kernels) {
  const Kernel &any = *kernels.front();
  std::string_view rest = withoutByteOrderMark(any.module.source);
  if (any.module.isEdited || any.record.lines.empty())
    return std::string(rest);
  std::vector<std::pair<size_t, size_t>> parts;
  for (const Kernel *kernel : kernels)
    parts.insert(parts.end(), kernel->record.lines.begin(), kernel->record.lines.end());
  std::sort(parts.begin(), parts.end());
  std::string text;
  size_t number = 1;
  for (auto [first, last] : parts)
    for (; number <= last && !rest.empty(); number++) {
      std::string_view line = rest.substr(0, rest.find('\n'));
      text.append(number >= first ? line : "").push_back('\n');
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    }
  return text;
}

} // namespace cuport::shim
