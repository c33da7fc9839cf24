// From a kernel's record to an OpenCL kernel on a device.
#include "builds.h"

#include "../drivers/build.h"
#include "../drivers/native_maths.h"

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

/// All that the driver is given for the kernel. An edited source holds its neighbours too.
ProgramSource programFor(const Kernel &kernel, Traits traits, Device &device, Assumptions assumed) {
  const Module &module = kernel.module;
  Additions added = device.driver.additionsFor(traits);
  assumed.opening += added.opening;
  ProgramSource program = {module.name,
                           added.prelude,
                           sourceOf(kernel) + added.ending,
                           module.options + added.options,
                           !module.isEdited || module.source.find("#include") == std::string::npos,
                           kernel.record.name};
  auto rewrite = [&](const Kernel &each) {
    return rewriteEntry(program.text, each.record, choosePassing(each, device, assumed), assumed);
  };
  if (!rewrite(kernel))
    fail(cudaErrorInvalidDeviceFunction,
         module.name + " no longer has the signature that the host code passes arguments for:\n  " +
             signatureOf(kernel.record) +
             "\nRestore it, or change the stub and the kernel's record to match.");
  assumed.declaredSharedBytes = 0;
  if (module.isEdited)
    for (const auto &[name, other] : module.kernels)
      if (&other != &kernel)
        rewrite(other);
  return program;
}

std::shared_ptr<BuiltKernel> build(Kernel &kernel, Device &device, const Assumptions &assumed,
                                   const std::string &options) {
  Module &module = kernel.module;
  const Hardware &hardware = device.hardware;
  // What a variant assumes holds for the blocks as they were launched.
  Traits traits = kernel.record.traits;
  if (!assumed.opening.empty())
    traits.add(Trait::SeesBlocks);
  ProgramSource source = programFor(kernel, traits, device, assumed);
  // `__launch_bounds__` may ask for several blocks to fit at once, which is the tighter limit.
  const size_t together = module.isEdited ? 0 : kernel.record.maxThreads * kernel.record.minBlocks;
  source.options += together && together <= device.driver.estimates.threadsPerUnit
                        ? device.driver.optionsToFit(together)
                        : options;
  if (traits.has(Trait::FastMaths) && hardware.warpTier != WarpTier::Ptx && !hardware.isCpu())
    source.options += nativeMathsOptions(device, flushesDenormals(module.options));
  bool isShared = module.isEdited && options.empty() && !assumed.declaredSharedBytes;
  auto program = isShared ? module.wholePrograms[device.number] : nullptr;
  if (!program)
    program = buildProgram(device, source);
  device.requireWorking();
  if (isShared)
    module.wholePrograms[device.number] = program;

  auto built = std::make_shared<BuiltKernel>();
  built->traits = traits;
  built->assumed = assumed;
  built->passing = choosePassing(kernel, device, assumed);
  built->lastArguments.resize(built->passing.size());
  built->handle.reset(CL_CREATE(clCreateKernel, program.get(), kernel.record.name.c_str()));
  built->localBytes = CL_INFO(cl_ulong, clGetKernelWorkGroupInfo, built->handle.get(), hardware.id,
                              CL_KERNEL_LOCAL_MEM_SIZE);
  built->maxThreads = device.driver.maxThreadsOf(hardware, built->handle.get());
  if (kernel.record.maxThreads)
    built->maxThreads = std::min(built->maxThreads, kernel.record.maxThreads);
  return built;
}

/// nvcc fits a kernel's registers to its `__launch_bounds__`, and OpenCL has only an exact size to
/// tell a driver. Most such kernels are launched with just that many threads.
Assumptions firstAssumptions(const Kernel &kernel, const Device &device,
                             std::optional<dim3> block) {
  const size_t bound = kernel.record.maxThreads;
  const dim3 size = block.value_or(dim3(bound));
  Assumptions assumed;
  if (device.driver.runsPtx && !kernel.module.isEdited && bound && volume(size) == bound &&
      bound <= device.hardware.maxThreads)
    assumed.block = {size.x, size.y, size.z};
  return assumed;
}

std::shared_ptr<BuiltKernel> buildFirst(Kernel &kernel, Device &device, std::optional<dim3> block) {
  if (kernel.stubDiffers)
    fail(cudaErrorInvalidDeviceFunction,
         "its stub's parameters are not those of " + signatureOf(kernel.record));
  std::string refusal = device.driver.refusalOf(device.hardware, kernel.record.traits);
  if (!refusal.empty() && !kernel.module.isEdited)
    fail(cudaErrorNotSupported, refusal);
  for (const Parameter &parameter : kernel.record.parameters)
    if (parameter.kind == Parameter::Kind::Variable)
      storageOf(variableNamed(kernel.module, parameter.name), device);
  try {
    return build(kernel, device, firstAssumptions(kernel, device, block), "");
  } catch (Error &error) {
    if (error.code != cudaErrorInvalidKernelImage || device.isClosed())
      throw;
    // No query tells whether a device has one.
    if (kernel.has(Trait::Clock))
      error.reason.insert(0, "it reads a clock, which kernels may lack on this device. ");
    kernel.onDevices[device.number].refusal = {error.code, kernel.module.name + " did not build"};
    throw;
  }
}

} // namespace

std::string sourceOf(const Kernel &kernel) {
  std::string_view rest = withoutByteOrderMark(kernel.module.source);
  if (kernel.module.isEdited || kernel.record.lines.empty())
    return std::string(rest);
  std::string text;
  size_t number = 1;
  for (auto [first, last] : kernel.record.lines)
    for (; number <= last && !rest.empty(); number++) {
      std::string_view line = rest.substr(0, rest.find('\n'));
      text.append(number >= first ? line : "").push_back('\n');
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    }
  return text;
}

std::shared_ptr<BuiltKernel> load(Kernel &kernel, Device &device, std::optional<dim3> block) {
  if (std::shared_ptr<BuiltKernel> built = kernel.onDevices[device.number].built)
    return built;
  Exclusive building(kernel.isBeingBuilt);
  device.requireWorking();
  Kernel::OnDevice known = kernel.onDevices[device.number];
  if (known.refusal)
    throw Error(*known.refusal);
  if (known.built)
    return known.built;
  std::shared_ptr<BuiltKernel> built = buildFirst(kernel, device, block);
  return kernel.onDevices[device.number].built = built;
}

std::shared_ptr<BuiltKernel> loadFor(Kernel &kernel, Device &device, dim3 block) {
  std::shared_ptr<BuiltKernel> built = load(kernel, device, block);
  if (!built->assumed.block ||
      built->assumed.block == std::array<size_t, 3>{block.x, block.y, block.z})
    return built;
  built = build(kernel, device, {}, "");
  return kernel.onDevices[device.number].built = built;
}

std::shared_ptr<BuiltKernel> loadDeclaringShared(Kernel &kernel, Device &device, size_t bytes) {
  Assumptions assumed;
  const size_t key = assumed.declaredSharedBytes = roundUp(bytes, 1024);
  std::shared_ptr<BuiltKernel> built = kernel.onDevices[device.number].declaringShared[key];
  if (!built)
    built = build(kernel, device, assumed, "");
  return kernel.onDevices[device.number].declaringShared[key] = built;
}

bool rebuildToFit(BuiltKernel &built, Kernel &kernel, Device &device, size_t threads) {
  std::string options = device.driver.optionsToFit(threads);
  if (options.empty() || built.fittedThreads >= threads)
    return false;
  built = std::move(*build(kernel, device, Assumptions(built.assumed), options));
  built.fittedThreads = threads;
  return true;
}

std::shared_ptr<BuiltKernel> buildVariant(Kernel &kernel, Device &device,
                                          const Assumptions &assumed) {
  return build(kernel, device, assumed, "");
}

} // namespace cuport::shim
