// From a kernel's record to an OpenCL kernel on a device.
#include "builds.h"

#include "../drivers/native_maths.h"
#include "program_source.h"

#include <algorithm>

namespace cuport::shim {
namespace {

Module::SharedProgram buildWith(const Kernel &kernel, const std::vector<const Kernel *> &companions,
                                Device &device, const Assumptions &assumed,
                                const std::string &options) {
  const Module &module = kernel.module;
  const Hardware &hardware = device.hardware;
  ProgramSource source = programFor(kernel, companions, device, assumed);
  // `__launch_bounds__` may ask for several blocks to fit at once, which is the tighter limit.
  const size_t together = module.isEdited ? 0 : kernel.record.maxThreads * kernel.record.minBlocks;
  source.options += together && together <= device.driver.estimates.threadsPerUnit
                        ? device.driver.optionsToFit(together)
                        : options;
  source.options += assumed.staysOnDevice ? " -DCUPORT_STAYS_ON_DEVICE" : "";
  auto isFast = [](const Kernel *one) { return one->has(Trait::FastMaths); };
  if (std::any_of(companions.begin(), companions.end(), isFast) &&
      hardware.warpTier != WarpTier::Ptx && !hardware.isCpu())
    source.options += nativeMathsOptions(device, flushesDenormals(module.options));
  Module::SharedProgram program = buildProgram(device, source);
  device.requireWorking();
  return program;
}

std::shared_ptr<BuiltKernel> kernelIn(const Module::SharedProgram &program, const Kernel &kernel,
                                      Device &device, const Assumptions &assumed) {
  const Hardware &hardware = device.hardware;
  auto built = std::make_shared<BuiltKernel>();
  built->traits = traitsOf(kernel, assumed);
  built->assumed = assumed;
  built->passing = choosePassing(kernel, device, assumed);
  built->lastArguments.resize(built->passing.size());
  built->handle = device.programs->kernelIn(program.get(), kernel.record.name);
  built->localBytes = CL_INFO(cl_ulong, clGetKernelWorkGroupInfo, built->handle.get(), hardware.id,
                              CL_KERNEL_LOCAL_MEM_SIZE);
  built->maxThreads = device.driver.maxThreadsOf(hardware, built->handle.get());
  if (kernel.record.maxThreads)
    built->maxThreads = std::min(built->maxThreads, kernel.record.maxThreads);
  return built;
}

std::shared_ptr<BuiltKernel> build(const Kernel &kernel, Device &device, const Assumptions &assumed,
                                   const std::string &options) {
  return kernelIn(buildWith(kernel, {&kernel}, device, assumed, options), kernel, device, assumed);
}

/// The program that the kernel shares with others, or null.
Module::SharedProgram sharedProgramOf(const Kernel &kernel, Device &device) {
  Module &module = kernel.module;
  const std::vector<const Kernel *> companions = companionsOf(kernel, device);
  if (companions.size() == 1)
    return nullptr;
  const Kernel *key = companions.front();
  auto &known = module.sharedPrograms[device.number];
  if (auto found = known.find(key); found != known.end())
    return found->second;
  Module::SharedProgram program;
  try {
    program = buildWith(kernel, companions, device, {}, "");
  } catch (const Error &error) {
    // Another kernel may be the one that the driver refuses.
    if (module.isEdited || error.code != cudaErrorInvalidKernelImage || device.isClosed())
      throw;
  }
  return module.sharedPrograms[device.number][key] = program;
}

/// What holds for most kernels' every launch. nvcc fits a kernel's registers to its
/// `__launch_bounds__`, and OpenCL has only an exact size to tell a driver.
Assumptions firstAssumptions(const Kernel &kernel, const Device &device,
                             std::optional<dim3> block) {
  const size_t bound = kernel.record.maxThreads;
  const dim3 size = block.value_or(dim3(bound));
  Assumptions assumed;
  if (device.driver.runsPtx && !kernel.module.isEdited && bound && volume(size) == bound &&
      bound <= device.hardware.maxThreads)
    assumed.block = {size.x, size.y, size.z};
  assumed.staysOnDevice =
      device.driver.addsSlowlyOnHost && kernel.has(Trait::AddsFloats) && !kernel.module.isEdited;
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
    if (Module::SharedProgram program = sharedProgramOf(kernel, device))
      return kernelIn(program, kernel, device, {});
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
  return loadForAnyLaunch(kernel, device);
}

std::shared_ptr<BuiltKernel> loadForAnyLaunch(Kernel &kernel, Device &device) {
  std::shared_ptr<BuiltKernel> built = build(kernel, device, {}, "");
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
