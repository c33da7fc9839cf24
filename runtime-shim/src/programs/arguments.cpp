// Turns CUDA's arguments into OpenCL's, in each memory model.
#include "arguments.h"

#include <algorithm>

namespace cuport::shim {
namespace {

bool mayReachAnything(const Kernel &kernel) {
  return kernel.has(Trait::LoadsPointers) || kernel.has(Trait::Textures);
}

bool isByAddress(Passing passing) {
  return passing == Passing::Address || passing == Passing::RawPointer;
}

class ArgumentSetter {
public:
  ArgumentSetter(Kernel &kernel, BuiltKernel &built, Device &device, const Arguments &arguments)
      : kernel(kernel), built(built), device(device), model(*memoryOf(device)),
        arguments(arguments), handle(built.handle.get()) {}

  Temporaries run() {
    for (index = 0; index < built.passing.size(); index++) {
      Passing passing = built.passing[index];
      if (passing == Passing::Local)
        setLocal();
      else if (passing == Passing::Value || passing == Passing::ValueInBuffer)
        setValue(passing);
      else if (passing == Passing::ValueAndBuffers)
        setValueAndBuffers();
      else
        setPointer(passing, pointerArgument());
      slot += passing == Passing::BufferAndOffset ? 2 : 1;
    }
    if (mayReachAnything(kernel) && !hasPassedAllPointers())
      offerAllMemory();
    return std::move(temporaries);
  }

private:
  /// Calls `tell` unless the driver already has these bytes for the current parameter.
  template <class Tell> void ifChanged(const void *bytes, size_t size, Tell tell) {
    std::string_view value(static_cast<const char *>(bytes), size);
    std::string &last = built.lastArguments[index];
    if (last == value)
      return;
    last.clear();
    tell();
    last = value;
  }

  void setBytes(const void *bytes, size_t size) {
    ifChanged(bytes, size, [&] { CL(clSetKernelArg, handle, slot, size, bytes); });
  }

  void setBuffer(cl_mem buffer) {
    CL(clSetKernelArg, handle, slot, sizeof(cl_mem), static_cast<void *>(&buffer));
  }

  void setLocal() {
    size_t size =
        built.assumed.declaredSharedBytes ? 1 : std::max<size_t>(arguments.sharedBytes, 1);
    ifChanged(&size, sizeof size, [&] { CL(clSetKernelArg, handle, slot, size, nullptr); });
  }

  void setValue(Passing passing) {
    size_t size = kernel.sizes[index];
    const void *bytes = arguments.values[index];
    std::string patched;
    if (kernel.has(Trait::LoadsPointers) && !model.mirrored.empty()) {
      patched = withDeviceAddresses({static_cast<const char *>(bytes), size});
      bytes = patched.data();
    }
    if (passing == Passing::Value)
      return setBytes(bytes, size);
    temporaries.emplace_back(CL_CREATE(clCreateBuffer, device.context.get(),
                                       CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, size,
                                       const_cast<void *>(bytes)));
    setBuffer(temporaries.back().get());
  }

  /// A word that points into no allocation arrives as it is, as an offset from null.
  void setValueAndBuffers() {
    auto *bytes = static_cast<const char *>(arguments.values[index]);
    setBytes(bytes, kernel.sizes[index]);
    for (size_t at : kernel.record.parameters[index].heldPointers) {
      char *pointer = pointerAt(bytes + at);
      AllocationRef allocation = prepare(Passing::BufferAndOffset, pointer);
      cl_long offset =
          allocation ? allocation->offsetOf(pointer) : reinterpret_cast<size_t>(pointer);
      slot++;
      setBuffer(allocation ? allocation->buffer() : nullptr);
      CL(clSetKernelArg, handle, ++slot, sizeof offset, &offset);
    }
  }

  bool hasPassedAllPointers() const {
    if (model.pointers != Pointers::Offsets || kernel.has(Trait::Textures))
      return false;
    size_t passed =
        std::count(built.passing.begin(), built.passing.end(), Passing::ValueAndBuffers);
    const std::vector<Parameter> &all = kernel.record.parameters;
    auto holds = [](const Parameter &one) { return !one.heldPointers.empty(); };
    return passed > 0 && passed == size_t(std::count_if(all.begin(), all.end(), holds));
  }

  /// A struct may hold the host's address of memory that kernels find elsewhere.
  std::string withDeviceAddresses(std::string bytes) {
    for (size_t at = 0; at + sizeof(char *) <= bytes.size(); at += sizeof(char *)) {
      char *pointer = pointerAt(&bytes[at]);
      AllocationRef allocation = findNearestAllocation(pointer);
      if (allocation && allocation->mirror) {
        pointer = deviceAddress(*allocation) + allocation->offsetOf(pointer);
        std::memcpy(&bytes[at], static_cast<void *>(&pointer), sizeof pointer);
      }
    }
    return bytes;
  }

  char *pointerArgument() {
    const Parameter &parameter = kernel.record.parameters[index];
    if (parameter.kind == Parameter::Kind::Variable)
      return deviceAddress(*storageOf(variableNamed(kernel.module, parameter.name), device));
    return parameter.isHidden() ? arguments.state : pointerAt(arguments.values[index]);
  }

  /// Finds what a pointer points into, unless nothing could depend on the answer.
  AllocationRef prepare(Passing passing, char *&pointer) {
    if (isByAddress(passing) && model.mirrored.empty() && !severalDevicesHaveMemory())
      return nullptr;
    AllocationRef allocation = findNearestAllocation(pointer);
    if (!allocation)
      return nullptr;
    if (allocation->device.get() != &device) {
      if (allocation->host && !allocation->mirror && device.hardware.reachesHostMemory)
        return nullptr;
      if (!findAllocation(pointer))
        return nullptr;
      fail(cudaErrorInvalidDevicePointer,
           "its argument " + kernel.record.parameters[index].name + " is memory of device " +
               std::to_string(allocation->device->number) + ", and devices cannot be peers");
    }
    size_t offset = allocation->offsetOf(pointer);
    pointer =
        reinterpret_cast<char *>(reinterpret_cast<uintptr_t>(deviceAddress(*allocation)) + offset);
    return allocation;
  }

  void setPointer(Passing passing, char *pointer) {
    AllocationRef allocation = prepare(passing, pointer);
    if (isByAddress(passing))
      return setBytes(static_cast<void *>(&pointer), sizeof pointer);
    if (passing == Passing::Svm) {
      // Drivers remember the allocation, and a new one may have the address of an old one.
      const uint64_t identity[] = {reinterpret_cast<uintptr_t>(pointer), model.version};
      // Not every driver takes a null pointer for an argument that has been set.
      return ifChanged(identity, sizeof identity, [&] {
        pointer ? CL(clSetKernelArgSVMPointer, handle, slot, pointer) : setBuffer(nullptr);
      });
    }
    setBuffer(allocation ? allocation->buffer() : nullptr);
    cl_long offset = allocation ? allocation->offsetOf(pointer) : 0;
    if (passing == Passing::BufferAndOffset)
      CL(clSetKernelArg, handle, slot + 1, sizeof offset, &offset);
    else if (offset)
      fail(cudaErrorInvalidValue, "a __constant parameter must point at the start of a buffer");
  }

  /// The kernel may reach any allocation through a pointer that it loads.
  void offerAllMemory() {
    if (model.pointers == Pointers::Offsets)
      fail(cudaErrorNotSupported,
           "it reads pointers from memory, which needs shared virtual memory, and " +
               device.hardware.name + " offers none. Pass each pointer as an argument");
    if (device.hardware.reachesHostMemory || built.lastMemoryVersion == model.version)
      return;
    std::vector<void *> pointers;
    for (Allocation *allocation : allocationsOf(device))
      if (allocation->svm)
        pointers.push_back(allocation->svm.get());
    // A list can only be replaced, and NVIDIA's driver crashes on one that holds freed memory.
    if (pointers.empty() && built.hasSvmList) {
      if (!built.placeholder) {
        auto placeholder = std::make_shared<Allocation>(device, Allocation::Kind::Internal, 1);
        placeholder->createSvm(0);
        built.placeholder = placeholder;
      }
      pointers.push_back(built.placeholder->svm.get());
    }
    built.hasSvmList = !pointers.empty();
    if (built.hasSvmList)
      CL(clSetKernelExecInfo, handle, CL_KERNEL_EXEC_INFO_SVM_PTRS,
         pointers.size() * sizeof(void *), static_cast<void *>(pointers.data()));
    built.lastMemoryVersion = model.version;
  }

  Kernel &kernel;
  BuiltKernel &built;
  Device &device;
  MemoryModel &model;
  const Arguments &arguments;
  cl_kernel handle;
  /// The current parameter's place in the signature, and in the rewritten one.
  size_t index = 0;
  cl_uint slot = 0;
  Temporaries temporaries;
};

} // namespace

std::vector<Allocation *> reachedBy(Kernel &kernel, Device &device, const void *const *values,
                                    const std::set<Allocation *> &among) {
  if (among.empty())
    return {};
  std::set<Allocation *> reached;
  auto add = [&](const AllocationRef &allocation) {
    if (among.count(allocation.get()))
      reached.insert(allocation.get());
  };
  auto addIf = [&](auto test) {
    std::copy_if(among.begin(), among.end(), std::inserter(reached, reached.end()), test);
  };
  forEachVariable(kernel, [&](Variable &variable) { add(storageOf(variable, device)); });
  bool reachesAll = mayReachAnything(kernel);
  for (size_t i = 0; i < kernel.sizes.size(); i++) {
    auto *bytes = static_cast<const char *>(values[i]);
    if (!kernel.record.parameters[i].isAddress()) {
      // As in `withDeviceAddresses`.
      for (size_t at = 0; reachesAll && at + sizeof(char *) <= kernel.sizes[i];
           at += sizeof(char *))
        add(findNearestAllocation(pointerAt(bytes + at)));
      continue;
    }
    char *pointer = pointerAt(bytes);
    AllocationRef allocation = findNearestAllocation(pointer);
    add(allocation);
    // A pointer may lead to an allocation that it lies outside of, even from within another.
    if (pointer && (!allocation || allocation->offsetOf(pointer) != 0))
      addIf([&](const Allocation *other) {
        size_t reach = std::max(other->size, pageSize());
        return other->address &&
               (!allocation || other->offsetOf(pointer) + reach < other->size + 2 * reach);
      });
  }
  // Registered memory is out of reach until the program has asked for its address.
  if (reachesAll)
    addIf([](const Allocation *any) { return any->address != nullptr; });
  return {reached.begin(), reached.end()};
}

Owned<cl_kernel> anotherHandle(const Kernel &kernel, const BuiltKernel &built) {
  auto program = CL_INFO(cl_program, clGetKernelInfo, built.handle.get(), CL_KERNEL_PROGRAM);
  return Owned<cl_kernel>(CL_CREATE(clCreateKernel, program, kernel.record.name.c_str()));
}

void forgetArguments(const Kernel &kernel, BuiltKernel &built) {
  built.handle = anotherHandle(kernel, built);
  built.lastArguments.assign(built.passing.size(), {});
  built.lastMemoryVersion = 0;
  built.hasSvmList = false;
}

Temporaries bindArguments(Kernel &kernel, BuiltKernel &built, Device &device,
                          const Arguments &arguments) {
  return ArgumentSetter(kernel, built, device, arguments).run();
}

} // namespace cuport::shim
