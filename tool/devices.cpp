// `cuport devices`: what deviceQuery prints, under CUDA's names and OpenCL's.
#include "runtime-shim/src/drivers/hardware.h"
#include "runtime-shim/src/os/call.h"
#include "tool/commands.h"
#include "tool/support/abilities.h"
#include "tool/support/system.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"

#include <CL/cl_ext.h>

namespace cuport::tool {
namespace {

using shim::Hardware;
using std::to_string;

constexpr const char *help = R"(usage: cuport devices

Lists the OpenCL devices, with each property under its CUDA name and its OpenCL name. What OpenCL
cannot tell is shown as unknown. CUPORT_DEVICE picks a device, by its number here or by part of its
name; without it, programs prefer a GPU.
)";

void row(llvm::StringRef cuda, llvm::StringRef opencl, const std::string &value) {
  llvm::outs() << llvm::formatv("  {0,-29}{1,-31}{2}\n", cuda, opencl, value);
}

void unknown(llvm::StringRef cuda, llvm::StringRef opencl = "-") { row(cuda, opencl, "unknown"); }

std::string yesOrNo(bool holds) { return holds ? "yes" : "no"; }

std::string bytes(uint64_t count) {
  if (count >= 10 << 20)
    return to_string(count >> 20) + " MiB";
  return count % 1024 ? to_string(count) + " bytes" : to_string(count >> 10) + " KiB";
}

/// A property of the extension cl_nv_device_attribute_query.
void nvidiaRow(const Hardware &device, llvm::StringRef cuda, llvm::StringRef opencl,
               cl_device_info what, bool isFlag = false) {
  if (!device.has("cl_nv_device_attribute_query"))
    return unknown(cuda);
  auto value = device.info<cl_uint>(what);
  row(cuda, opencl, isFlag ? yesOrNo(value) : to_string(value));
}

void printProcessors(const Hardware &device) {
  if (unsigned capability = device.driver->estimates.computeCapability)
    row("Compute capability", "Compute capability (NV)",
        llvm::formatv("{0}.{1}", capability / 10, capability % 10));
  else
    unknown("Compute capability");
  row("Multiprocessors", "Compute units", to_string(device.driver->multiprocessors));
  unknown("CUDA cores", "Processing elements");
  row("Clock rate", "Max clock frequency",
      to_string(device.info<cl_uint>(CL_DEVICE_MAX_CLOCK_FREQUENCY)) + " MHz");
  nvidiaRow(device, "Warp size", "Warp size (NV)", CL_DEVICE_WARP_SIZE_NV);
  nvidiaRow(device, "Registers per block", "Registers per block (NV)",
            CL_DEVICE_REGISTERS_PER_BLOCK_NV);
  unknown("Threads per multiprocessor");
  row("Threads per block", "Max work-group size", to_string(device.driver->threadsPerBlock));
  auto sizes = CL_LIST(size_t, clGetDeviceInfo, device.id, CL_DEVICE_MAX_WORK_ITEM_SIZES);
  row("Block dimensions", "Max work-item sizes",
      llvm::formatv("{0:$[ x ]}", llvm::make_range(sizes.begin(), sizes.end())));
  unknown("Grid dimensions", "Max NDRange");
  row("Double precision", "cl_khr_fp64", yesOrNo(device.has("cl_khr_fp64")));
  nvidiaRow(device, "Concurrent copy and kernel", "GPU overlap (NV)", CL_DEVICE_GPU_OVERLAP_NV,
            true);
  nvidiaRow(device, "Run time limit on kernels", "Kernel exec timeout (NV)",
            CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV, true);
}

void printMemory(const Hardware &device) {
  row("Global memory", "Global memory", bytes(device.memorySize));
  row("Largest allocation", "Max memory allocation", bytes(device.largestAllocation));
  row("Constant memory", "Max constant buffer",
      bytes(device.info<cl_ulong>(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE)));
  row("Shared memory per block", "Local memory", bytes(device.localMemorySize));
  row("Kernel parameters", "Max parameter size", bytes(device.parameterSize));
  row("Cache", "Global memory cache",
      bytes(device.info<cl_ulong>(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE)));
  unknown("Memory clock rate");
  unknown("Memory bus width");
  if (device.info<cl_bool>(CL_DEVICE_IMAGE_SUPPORT))
    row("Largest 2D texture", "Max 2D image",
        llvm::formatv("{0} x {1}", device.info<size_t>(CL_DEVICE_IMAGE2D_MAX_WIDTH),
                      device.info<size_t>(CL_DEVICE_IMAGE2D_MAX_HEIGHT)));
  row("ECC", "Error correction", yesOrNo(device.info<cl_bool>(CL_DEVICE_ERROR_CORRECTION_SUPPORT)));
  row("Integrated", "Host unified memory",
      yesOrNo(device.info<cl_bool>(CL_DEVICE_HOST_UNIFIED_MEMORY)));
  row("Unified addressing", "Shared virtual memory",
      device.hasFineGrainSvm ? "fine-grained"
      : device.hasSvm        ? "coarse-grained"
                             : "no");
  if (device.has("cl_khr_pci_bus_info")) {
    auto bus = device.info<cl_device_pci_bus_info_khr>(CL_DEVICE_PCI_BUS_INFO_KHR);
    row("PCI domain, bus and device", "PCI bus info",
        llvm::formatv("{0} / {1} / {2}", bus.pci_domain, bus.pci_bus, bus.pci_device));
  } else {
    unknown("PCI domain, bus and device");
  }
}

void printDevice(size_t index, const Hardware &device, const std::vector<size_t> &chosen) {
  llvm::outs() << (index ? "\n" : "") << index << ": " << device.name << " (" << device.platformName
               << ")\n";
  if (auto found = llvm::find(chosen, index); found != chosen.end())
    llvm::outs() << "  Programs see this as CUDA device " << found - chosen.begin() << ".\n";
  llvm::outs() << describeAbilities(device) << "\n";
  row("CUDA", "OpenCL", "Value");
  row("Driver version", "Driver version", device.driverVersion);
  row("Runtime version", "Language version",
      CL_TEXT(clGetDeviceInfo, device.id, CL_DEVICE_OPENCL_C_VERSION));
  printProcessors(device);
  printMemory(device);
}

int devices(Arguments arguments) {
  if (!arguments.words.empty()) {
    printError("unexpected argument '" + arguments.words.front() + "'");
    return 2;
  }
  cudaError_t error = shim::locked([] {
    std::vector<Hardware> all = shim::findHardware();
    std::vector<size_t> chosen = shim::chooseHardware(all);
    for (size_t index = 0; index < all.size(); index++)
      printDevice(index, all[index], chosen);
  });
  return error != cudaSuccess;
}

} // namespace

const Command devicesCommand = {"devices", "List the OpenCL devices in both vocabularies", help,
                                devices};

} // namespace cuport::tool
