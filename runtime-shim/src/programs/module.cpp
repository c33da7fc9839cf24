// Takes in images and tables, and gives variables their storage on first use.
#include "module.h"

#include "../os/program.h"

#include <cuport/image_format.h>
#include <cuport/table.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <unordered_map>

namespace cuport::shim {
namespace {

struct Registry {
  std::deque<Module> modules;
  std::map<const Program *, Module *> byProgram;
  std::unordered_map<const void *, Kernel *> kernels;
  std::unordered_map<const void *, Variable *> variables;
  bool syncsGrids = false;
  unsigned highestArchitecture = 0;
};

/// An edit can add anything that needs no new parameter.
void distrustTraits(Module &module) {
  Traits possible;
  for (Trait trait : {Trait::Communicates, Trait::SeesBlocks, Trait::RoundsFreely, Trait::Barriers})
    possible.add(trait);
  for (auto &[name, kernel] : module.kernels)
    for (Trait trait : {Trait::Lockstep, Trait::DoubleSines, Trait::Heap})
      if (kernel.has(trait))
        possible.add(trait);
  for (auto &[name, kernel] : module.kernels)
    kernel.record.traits.add(possible);
}

void addDirectForm(Module &module, KernelRecord record) {
  auto found = module.kernels.find(record.formOf);
  auto form = std::make_unique<Kernel>(module, std::move(record));
  if (found == module.kernels.end() || found->second.sizes != form->sizes)
    fail(cudaErrorInvalidKernelImage, module.name + " has a form of a kernel that it lacks");
  form->known = &found->second;
  found->second.direct = std::move(form);
}

void bindKernel(Module &module, const TableEntry &entry) {
  auto found = module.kernels.find(entry.__name);
  if (found == module.kernels.end())
    return warn("the records of " + module.name + " have no kernel " + entry.__name);
  Kernel &kernel = found->second;
  kernel.handle = entry.__host;
  kernel.stubDiffers = !std::equal(kernel.sizes.begin(), kernel.sizes.end(), entry.__parameterSizes,
                                   entry.__parameterSizes + entry.__size);
  // Files that instantiate one template share its stub, and any of their kernels will do.
  immortal<Registry>().kernels.emplace(entry.__host, &kernel);
}

void bindVariable(Module &module, const TableEntry &entry) {
  Variable &variable = variableNamed(module, entry.__name);
  nameOnHost(variable, entry.__host);
  variable.record.size = std::max(variable.record.size, entry.__size);
  if (variable.record.copiesHost) {
    std::string_view bytes(static_cast<const char *>(entry.__host), entry.__size);
    variable.record.initialBytes = bytes.substr(0, bytes.find_last_not_of('\0') + 1);
  }
}

void initialize(Variable &variable, Allocation &storage) {
  std::string bytes = variable.record.initialBytes;
  for (const VariableRecord::Address &address : variable.record.addresses) {
    AllocationRef target =
        storageOf(variableNamed(variable.module, address.target), *storage.device);
    uint64_t value = reinterpret_cast<uintptr_t>(deviceAddress(*target)) + address.addend;
    bytes.resize(std::max(bytes.size(), address.offset + sizeof value));
    std::memcpy(&bytes[address.offset], &value, sizeof value);
  }
  size_t given = std::min(bytes.size(), storage.size);
  if (!storage.host)
    return writeNow(storage, bytes.data(), given, given, storage.size - given);
  std::memset(storage.host + bytes.copy(storage.host, given), 0, storage.size - given);
}

void release(Variable &variable, int device) {
  auto released = variable.storage.extract(device);
  if (!released)
    return;
  immortal<Registry>().variables.erase(released.mapped()->host);
  forget(*released.mapped());
}

AllocationRef findStorage(Variable &variable, int device) {
  auto found = variable.record.isManaged ? variable.storage.begin() : variable.storage.find(device);
  return found == variable.storage.end() ? nullptr : found->second;
}

} // namespace

Kernel::Kernel(Module &module, KernelRecord given) : module(module), record(std::move(given)) {
  for (const Parameter &parameter : record.parameters) {
    if (!parameter.isHidden())
      sizes.push_back(parameter.size);
    usesState |= parameter.kind == Parameter::Kind::State;
  }
}

Module::Module(std::string title, std::string_view text, const char *given)
    : name(std::move(title)) {
  Image image = readImage(text, name);
  if (!given && !image.source.data())
    fail(cudaErrorInvalidKernelImage, name + " is cut short");
  source = given ? std::string_view(given) : ownSource.assign(image.source);
  options = image.options;
  architecture = image.architecture;
  for (KernelRecord &record : image.kernels)
    if (record.formOf.empty())
      kernels.try_emplace(std::string(record.name), *this, std::move(record));
    else
      addDirectForm(*this, std::move(record));
  for (VariableRecord &record : image.variables)
    variables.try_emplace(std::string(record.name), *this, std::move(record));
  isEdited = image.digest && *image.digest != __digestOf(source.data(), source.size());
  if (isEdited)
    distrustTraits(*this);
}

Module &addModule(std::string name, std::string_view image, const char *source) {
  auto &registry = immortal<Registry>();
  Module &module = registry.modules.emplace_back(std::move(name), image, source);
  if (source)
    registry.highestArchitecture = std::max(registry.highestArchitecture, module.architecture);
  for (auto &[unused, kernel] : module.kernels) {
    registry.syncsGrids |= kernel.has(Trait::GridBarrier);
    if (!source)
      registry.kernels.emplace(&kernel, &kernel);
  }
  return module;
}

void unloadFrom(Device &device, Module *only) {
  for (Module &module : immortal<Registry>().modules) {
    if (only && only != &module)
      continue;
    for (auto &[name, kernel] : module.kernels) {
      kernel.onDevices.erase(device.number);
      if (kernel.direct)
        kernel.direct->onDevices.erase(device.number);
    }
    for (auto &[name, variable] : module.variables)
      release(variable, device.number);
    module.sharedPrograms.erase(device.number);
  }
}

Kernel &formFor(Kernel &kernel, const Device &device, dim3 block) {
  constexpr unsigned lanes = 32;
  const bool suits = kernel.direct && device.hardware.runsDirectForms && !kernel.module.isEdited &&
                     !kernel.stubDiffers &&
                     (!kernel.direct->record.needsWholeWarps || block.x % lanes == 0);
  return suits ? *kernel.direct : kernel;
}

void forgetKernelsOf(Module &module) {
  for (auto &[name, kernel] : module.kernels)
    immortal<Registry>().kernels.erase(kernel.handle);
}

Kernel *findKernel(const void *handle) {
  auto &kernels = immortal<Registry>().kernels;
  auto found = kernels.find(handle);
  return found == kernels.end() ? nullptr : found->second;
}

Kernel &kernelOf(const void *handle) {
  Kernel *kernel = findKernel(handle);
  require(kernel, cudaErrorInvalidDeviceFunction);
  return *kernel;
}

void nameOnHost(Variable &variable, const void *host) {
  variable.host = host;
  immortal<Registry>().variables.emplace(host, &variable);
}

Variable *findVariable(const void *host) {
  auto &variables = immortal<Registry>().variables;
  auto found = variables.find(host);
  return found == variables.end() ? nullptr : found->second;
}

Variable &variableNamed(Module &module, const std::string &name) {
  auto found = module.variables.find(name);
  if (found == module.variables.end())
    fail(cudaErrorInvalidSymbol, "the records of " + module.name + " have no variable " + name);
  return found->second;
}

AllocationRef storageOf(Variable &variable, Device &device) {
  if (AllocationRef known = findStorage(variable, device.number))
    return known;
  size_t size = std::max<size_t>(variable.record.size, 1);
  AllocationRef storage = (variable.record.isManaged ? allocateShared : allocate)(
      device, size, Allocation::Kind::Variable);
  if (AllocationRef quicker = findStorage(variable, device.number))
    return forget(*storage), quicker;

  // It is recorded first, because variables may hold each other's addresses.
  variable.storage[device.number] = storage;
  if (storage->host)
    immortal<Registry>().variables[storage->host] = &variable;
  try {
    initialize(variable, *storage);
  } catch (...) {
    release(variable, device.number);
    throw;
  }
  return storage;
}

unsigned multiprocessorCount(const Hardware &hardware) {
  return immortal<Registry>().syncsGrids && hardware.isCpu() ? 1 : hardware.driver->multiprocessors;
}

unsigned computeCapabilityOf(const Hardware &hardware) {
  unsigned own = hardware.driver->estimates.computeCapability;
  unsigned translated = immortal<Registry>().highestArchitecture;
  return own ? own : (translated ? translated : Image().architecture) / 10;
}

} // namespace cuport::shim

void cuport::__checkRuntime(const char *(*errorName)(cudaError_t)) {
  using namespace shim;
  if (errorName(cudaSuccess) == textOf(cudaSuccess).name)
    return;
  // The program would ask that runtime for errors too, and hear of none.
  warn("this program's CUDA calls go to NVIDIA's libcudart, so its kernels cannot work. Link "
       "cuport's in its place; in CMake, set CUDAToolkit_ROOT to PREFIX/lib/cuport/toolkit");
  std::_Exit(EXIT_FAILURE);
}

void cuport::registerTable(const Program &program, std::initializer_list<TableEntry> entries) {
  using namespace shim;
  // The module is a view of its text, and a closed library would leave its addresses to another.
  stayLoaded(&program);
  locked([&] {
    Module *&module = immortal<Registry>().byProgram[&program];
    if (!module)
      module = &addModule(program.__name, program.__records, program.__source);
    for (const TableEntry &entry : entries)
      entry.__parameterSizes ? bindKernel(*module, entry) : bindVariable(*module, entry);
  });
}
