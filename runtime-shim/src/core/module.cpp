// Takes in the tables, and loads their kernels and variables on first use.
#include "module.h"

#include "intel_cpu.h"
#include "nvidia.h"
#include "pocl.h"
#include "program.h"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace cuport::shim {
namespace {

struct Registry {
  std::map<const Program *, Module> modules;
  std::unordered_map<const void *, Kernel *> kernels;
  std::unordered_map<const void *, Variable *> variables;
  std::vector<Variable *> managed;
};

void addEntry(Module &module, const Entry &entry) {
  auto &registry = immortal<Registry>();
  if (entry.kind == Entry::Kernel) {
    // Files that instantiate one template share its stub, and any of their kernels will do.
    Kernel &kernel = module.kernels.try_emplace(entry.text, module, entry).first->second;
    registry.kernels.emplace(entry.host, &kernel);
    return;
  }
  Variable &variable = module.variables[entry.text];
  variable.module = &module;
  variable.name = entry.text;
  if (entry.kind == Entry::Address)
    return variable.addresses.push_back({entry.size, entry.target, entry.addend});

  variable.size = std::max(variable.size, entry.size);
  if (entry.initialBytes)
    variable.initialBytes.assign(static_cast<const char *>(entry.initialBytes), entry.initialSize);
  if (entry.host) {
    variable.host = const_cast<void *>(entry.host);
    registry.variables.emplace(entry.host, &variable);
  }
  if (entry.isManaged && !std::exchange(variable.isManaged, true))
    registry.managed.push_back(&variable);
}

Passing passingOf(const Parameter &parameter, MemoryModel model, bool isRestrict) {
  switch (parameter.space) {
  case Parameter::Space::None:
    return Passing::Value;
  case Parameter::Space::Local:
    return Passing::Local;
  case Parameter::Space::Constant:
    return Passing::Buffer;
  case Parameter::Space::Global:
    break;
  }
  if (model == MemoryModel::Offsets)
    return Passing::BufferAndOffset;
  // An integer is quicker to pass, but only a pointer parameter keeps the promise of `restrict`.
  return model == MemoryModel::Addresses && !isRestrict ? Passing::Address : Passing::Svm;
}

/// Moves the largest values into buffers until the rest fit in the device's limit.
std::vector<Passing> choosePassing(const Kernel &kernel, const Device &device,
                                   bool restrictsAll = false) {
  constexpr size_t word = 8;
  std::vector<Passing> passing;
  std::vector<size_t> bytes;
  for (const Parameter &parameter : kernel.signature.parameters) {
    size_t index = passing.size();
    Passing how = passing.emplace_back(
        passingOf(parameter, device.memoryModel, restrictsAll || parameter.isRestrict));
    if (how == Passing::Value && index < kernel.sizes.size())
      bytes.push_back(roundUp(kernel.sizes[index], word) + (kernel.sizes[index] > word ? word : 0));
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

bool isIntelCpu(const Hardware &hardware) { return hardware.platformName == "Intel(R) OpenCL"; }

std::string sourceFor(const Hardware &hardware, std::string source) {
  if (hardware.architecture)
    return prepareForNvidia(std::move(source));
  if (hardware.poclVersion)
    return prepareForPocl(hardware.poclVersion, std::move(source));
  if (isIntelCpu(hardware))
    return prepareForIntelCpu(source);
  return source;
}

std::string optionsFor(const Kernel &kernel, const Hardware &hardware) {
  const auto &program = *kernel.module.program;
  return program.options + poclOptions(hardware.poclVersion, program.source, kernel.signature.name);
}

cl_program programOf(Module &module, Device &device, std::string options, unsigned registerLimit) {
  Module::Loaded &loaded = module.loaded[device.number];
  if (loaded.refusal)
    fail(loaded.refusal->code, std::string(module.program->name) + " did not build");
  if (loaded.source.empty()) {
    EntryRewriter rewriter(module.program->source);
    for (auto &[text, kernel] : module.kernels) {
      LoadedKernel &form = kernel.loaded[device.number];
      form.passing = choosePassing(kernel, device);
      form.isInSource = rewriter.rewrite(kernel.signature, form.passing);
    }
    loaded.source = sourceFor(device.hardware, rewriter.result());
  }
  if (registerLimit)
    options += " -cl-nv-maxrregcount=" + std::to_string(registerLimit);
  Owned<cl_program> &program = loaded.programs[options];
  if (program)
    return program.get();

  try {
    program = buildProgram(device, module.program->name, loaded.source, options);
  } catch (const Error &error) {
    if (error.code == cudaErrorInvalidKernelImage && !registerLimit)
      loaded.refusal = error;
    throw;
  }
  return program.get();
}

LoadedKernel &createKernel(Kernel &kernel, Device &device, unsigned registerLimit) {
  cl_program program =
      programOf(kernel.module, device, optionsFor(kernel, device.hardware), registerLimit);
  LoadedKernel &form = kernel.loaded[device.number];
  if (!form.isInSource)
    fail(cudaErrorInvalidDeviceFunction,
         std::string(kernel.module.program->name) +
             " no longer has the signature that the host code passes arguments for:\n  " +
             kernel.text + "\nRestore it, or change the stub and its table entry to match.");

  Owned<cl_kernel> handle(CL_CREATE(clCreateKernel, program, kernel.signature.name.c_str()));
  const Hardware &hardware = device.hardware;
  form.staticSharedBytes = CL_INFO(cl_ulong, clGetKernelWorkGroupInfo, handle.get(), hardware.id,
                                   CL_KERNEL_LOCAL_MEM_SIZE);
  form.maxThreads = hardware.maxThreads;
  // NVIDIA's driver answers 256 for kernels that run with 1024.
  if (!hardware.architecture)
    form.maxThreads =
        std::min(form.maxThreads, CL_INFO(size_t, clGetKernelWorkGroupInfo, handle.get(),
                                          hardware.id, CL_KERNEL_WORK_GROUP_SIZE));
  if (kernel.maxThreads)
    form.maxThreads = std::min<size_t>(form.maxThreads, kernel.maxThreads);
  form.mayMergeBlocks =
      isIntelCpu(hardware) &&
      ignoresBlocks(Outline(kernel.module.loaded[device.number].source), kernel.signature.name);
  form.registerLimit = registerLimit;
  form.lastArguments.assign(form.passing.size(), {});
  form.lastAllocationVersion = 0;
  form.handle = std::move(handle);
  return form;
}

void initialize(Variable &variable, Allocation &storage) {
  Device &device = *storage.device;
  std::string bytes = variable.initialBytes;
  for (const Variable::Address &address : variable.addresses) {
    AllocationRef target = storageOf(variableNamed(*variable.module, address.target), device);
    uint64_t value = reinterpret_cast<uintptr_t>(deviceAddress(*target)) + address.addend;
    if (storage.host) {
      std::memcpy(storage.host + address.offset, &value, sizeof value);
      continue;
    }
    bytes.resize(std::max(bytes.size(), address.offset + sizeof value));
    std::memcpy(&bytes[address.offset], &value, sizeof value);
  }
  size_t given = std::min(bytes.size(), storage.size);
  if (!storage.host)
    writeNow(storage, bytes.data(), given, given, storage.size - given);
}

} // namespace

Kernel::Kernel(Module &module, const Entry &entry)
    : module(module), stub(entry.host), text(entry.text), signature(text),
      sizes(entry.parameterSizes, entry.parameterSizes + entry.size),
      loadsPointers(entry.needsAddresses), maxThreads(entry.threadLimit) {
  for (const Parameter &parameter : signature.parameters)
    usesState |= parameter.name == stateParameter;
}

bool Kernel::maySyncGrid() const { return usesState && module.syncsGrid; }

Kernel *findKernel(const void *stub) {
  auto &kernels = immortal<Registry>().kernels;
  auto found = kernels.find(stub);
  return found == kernels.end() ? nullptr : found->second;
}

Kernel &kernelOf(const void *stub) {
  Kernel *kernel = findKernel(stub);
  require(kernel, cudaErrorInvalidDeviceFunction);
  return *kernel;
}

LoadedKernel &load(Kernel &kernel, Device &device) {
  LoadedKernel &form = kernel.loaded[device.number];
  if (form.handle)
    return form;
  if (kernel.signature.parameters.size() < kernel.sizes.size())
    fail(cudaErrorInvalidDeviceFunction, "its stub has more parameters than " + kernel.text);
  return createKernel(kernel, device, 0);
}

void limitRegisters(Kernel &kernel, Device &device, unsigned registers) {
  createKernel(kernel, device, registers);
}

std::future<LoadedKernel> buildVariant(Kernel &kernel, Device &device, const Assumptions &assumed,
                                       std::launch when) {
  std::vector<Passing> passing = choosePassing(kernel, device, assumed.pointersAreSeparate);
  std::string alone = kernel.module.outline().keepingOnly(kernel.signature.name);
  EntryRewriter rewriter(alone);
  rewriter.rewrite(kernel.signature, passing, assumed);
  return std::async(when, [&kernel, &device, passing,
                           source = sourceFor(device.hardware, rewriter.result()),
                           options = optionsFor(kernel, device.hardware)] {
    Owned<cl_program> built = buildProgram(device, kernel.module.program->name, source, options);
    LoadedKernel form;
    form.passing = passing;
    form.lastArguments.resize(passing.size());
    form.handle.reset(CL_CREATE(clCreateKernel, built.get(), kernel.signature.name.c_str()));
    return form;
  });
}

const Outline &Module::outline() { return parsed ? *parsed : parsed.emplace(program->source); }

Variable *findVariable(const void *host) {
  auto &variables = immortal<Registry>().variables;
  auto found = variables.find(host);
  return found == variables.end() ? nullptr : found->second;
}

Variable &variableNamed(Module &module, const std::string &name) {
  auto found = module.variables.find(name);
  if (found == module.variables.end())
    fail(cudaErrorInvalidSymbol,
         "the table for " + std::string(module.program->name) + " has no variable " + name);
  return found->second;
}

AllocationRef storageOf(Variable &variable, Device &device) {
  if (auto found = variable.storage.find(device.number); found != variable.storage.end())
    return found->second;
  bool isShared = variable.isManaged && variable.host;
  if (AllocationRef known = isShared ? findAllocation(variable.host) : nullptr)
    return known;

  // It is recorded first, because variables may hold each other's addresses.
  AllocationRef storage = variable.storage[device.number] =
      isShared ? shareHostMemory(device, variable.host, variable.size, Allocation::Kind::Variable)
               : allocate(device, std::max<size_t>(variable.size, 1), Allocation::Kind::Variable);
  try {
    initialize(variable, *storage);
  } catch (...) {
    variable.storage.erase(device.number);
    forget(*storage);
    throw;
  }
  return storage;
}

void shareManagedVariables(Device &device) {
  auto &managed = immortal<Registry>().managed;
  for (; device.managedVariablesSeen < managed.size(); device.managedVariablesSeen++)
    storageOf(*managed[device.managedVariablesSeen], device);
}

unsigned multiprocessorCount(const Hardware &hardware) {
  auto &modules = immortal<Registry>().modules;
  bool waits =
      std::any_of(modules.begin(), modules.end(), [](auto &each) { return each.second.syncsGrid; });
  return waits && (hardware.type & CL_DEVICE_TYPE_CPU) ? 1 : hardware.computeUnits;
}

void unloadModules(Device &device) {
  for (auto &[program, module] : immortal<Registry>().modules) {
    for (auto &[text, kernel] : module.kernels)
      kernel.loaded.erase(device.number);
    for (auto &[name, variable] : module.variables)
      variable.storage.erase(device.number);
    module.loaded.erase(device.number);
  }
}

} // namespace cuport::shim

void cuport::registerTable(const Program &program, std::initializer_list<Entry> entries) {
  shim::api(nullptr, [&] {
    shim::Module &module = shim::immortal<shim::Registry>().modules[&program];
    if (!std::exchange(module.program, &program)) {
      module.usesHeap = std::strstr(program.source, "cuport_malloc");
      module.usesTextures = std::strstr(program.source, "cuport_texture_t");
      module.syncsGrid = std::strstr(program.source, "cuport_grid_sync");
    }
    for (const Entry &entry : entries)
      shim::addEntry(module, entry);
  });
}
