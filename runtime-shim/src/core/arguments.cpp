// Turns CUDA's arguments into OpenCL's, in each memory model.
#include "arguments.h"

#include "state.h"

#include <algorithm>
#include <cstring>

namespace cuport::shim {
namespace {

class ArgumentSetter {
public:
  ArgumentSetter(Stream &stream, const Launch &launch, LoadedKernel &form)
      : stream(stream), device(*stream.device), launch(launch), kernel(*launch.kernel), form(form),
        handle(form.handle.get()) {}

  Temporaries run() {
    for (index = 0; index < form.passing.size(); index++) {
      Passing passing = form.passing[index];
      if (passing == Passing::Local)
        setLocal();
      else if (passing == Passing::Value || passing == Passing::ValueInBuffer)
        setValue(passing);
      else
        setPointer(passing, pointerArgument());
      slot += passing == Passing::BufferAndOffset ? 2 : 1;
    }
    if (kernel.loadsPointers ||
        (kernel.module.usesTextures && device.memoryModel != MemoryModel::Offsets))
      offerAllMemory();
    return std::move(temporaries);
  }

private:
  /// Calls `tell` unless the driver already has these bytes for the current parameter.
  template <class Tell> void ifChanged(const void *bytes, size_t size, Tell tell) {
    std::string_view value(static_cast<const char *>(bytes), size);
    std::string &last = form.lastArguments[index];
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
    size_t size = std::max<size_t>(launch.sharedBytes, 1);
    ifChanged(&size, sizeof size, [&] { CL(clSetKernelArg, handle, slot, size, nullptr); });
  }

  void setValue(Passing passing) {
    if (index >= kernel.sizes.size())
      fail(cudaErrorInvalidDeviceFunction, "its stub has fewer parameters than " + kernel.text);
    size_t size = kernel.sizes[index];
    const void *bytes = launch.arguments[index];
    std::string patched;
    if (kernel.loadsPointers && !device.migrating.empty()) {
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

  /// A struct may hold the host's address of memory that kernels find elsewhere.
  std::string withDeviceAddresses(std::string bytes) {
    for (size_t at = 0; at + sizeof(char *) <= bytes.size(); at += sizeof(char *)) {
      char *pointer;
      std::memcpy(static_cast<void *>(&pointer), &bytes[at], sizeof pointer);
      AllocationRef allocation = findAllocation(pointer);
      if (allocation && allocation->sharing == Allocation::Sharing::Mirrored) {
        pointer = deviceAddress(*allocation) + allocation->offsetOf(pointer);
        std::memcpy(&bytes[at], static_cast<void *>(&pointer), sizeof pointer);
      }
    }
    return bytes;
  }

  char *pointerArgument() {
    const std::string &name = kernel.signature.parameters[index].name;
    if (index >= kernel.sizes.size())
      return name == stateParameter
                 ? stateOf(device).address
                 : deviceAddress(*storageOf(variableNamed(kernel.module, name), device));
    if (kernel.sizes[index] != sizeof(char *))
      fail(cudaErrorInvalidDeviceFunction, "its stub does not pass a pointer as " + name);
    char *pointer;
    std::memcpy(static_cast<void *>(&pointer), launch.arguments[index], sizeof pointer);
    return pointer;
  }

  /// Finds what a pointer points into, unless nothing could depend on the answer.
  AllocationRef prepare(Passing passing, char *&pointer) {
    if (passing == Passing::Address && device.migrating.empty() && deviceCount() == 1)
      return nullptr;
    AllocationRef allocation = findNearestAllocation(pointer);
    if (!allocation)
      return nullptr;
    if (allocation->device.get() != &device) {
      if (allocation->sharing == Allocation::Sharing::Direct && device.hardware.reachesHostMemory)
        return nullptr;
      if (!findAllocation(pointer))
        return nullptr;
      fail(cudaErrorInvalidDevicePointer,
           "its argument " + kernel.signature.parameters[index].name + " is memory of device " +
               std::to_string(allocation->device->number) + ", and devices cannot be peers");
    }
    size_t offset = allocation->offsetOf(pointer);
    sendToDevice(*allocation, stream);
    pointer = reinterpret_cast<char *>(reinterpret_cast<uintptr_t>(allocation->address) + offset);
    return allocation;
  }

  void setPointer(Passing passing, char *pointer) {
    AllocationRef allocation = prepare(passing, pointer);
    if (passing == Passing::Address)
      return setBytes(static_cast<void *>(&pointer), sizeof pointer);
    if (passing == Passing::Svm) {
      // Drivers remember the allocation, and a new one may have the address of an old one.
      const uint64_t identity[] = {reinterpret_cast<uintptr_t>(pointer), device.allocationVersion};
      return ifChanged(identity, sizeof identity,
                       [&] { CL(clSetKernelArgSVMPointer, handle, slot, pointer); });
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
    if (device.memoryModel == MemoryModel::Offsets)
      fail(cudaErrorNotSupported,
           "it reads pointers from memory, which needs shared virtual memory, and " +
               device.hardware.name + " offers none. Pass each pointer as an argument");
    for (Allocation *allocation : device.migrating)
      if (allocation->address || allocation->kind != Allocation::Kind::Registered)
        sendToDevice(*allocation, stream);

    if (device.hardware.reachesHostMemory || form.lastAllocationVersion == device.allocationVersion)
      return;
    std::vector<void *> pointers;
    for (Allocation *allocation : allocationsOf(device))
      if (allocation->svm)
        pointers.push_back(allocation->svm);
    if (!pointers.empty())
      CL(clSetKernelExecInfo, handle, CL_KERNEL_EXEC_INFO_SVM_PTRS,
         pointers.size() * sizeof(void *), static_cast<void *>(pointers.data()));
    form.lastAllocationVersion = device.allocationVersion;
  }

  Stream &stream;
  Device &device;
  const Launch &launch;
  Kernel &kernel;
  LoadedKernel &form;
  cl_kernel handle;
  /// The current parameter's place in the signature, and in the rewritten one.
  size_t index = 0;
  cl_uint slot = 0;
  Temporaries temporaries;
};

} // namespace

Temporaries setArguments(Stream &stream, const Launch &launch, LoadedKernel &form) {
  return ArgumentSetter(stream, launch, form).run();
}

} // namespace cuport::shim
