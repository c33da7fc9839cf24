// Finds the OpenCL devices, and applies CUPORT_DEVICE and CUDA_VISIBLE_DEVICES.
#include "hardware.h"

#include "../opencl/platforms.h"
#include "../os/process.h"
#ifndef CUPORT_SMALL_SHIM
#include "../os/crashes.h"
#endif // CUPORT_SMALL_SHIM

#include <CL/cl_ext.h>

#include <algorithm>
#include <cctype>
#include <optional>
#include <sstream>

namespace cuport::shim {
namespace {

/// Where the driver chooses their size, a kernel sees for itself whether they are wide enough.
bool findSubGroups(Hardware &device) {
  if (!device.has("cl_khr_subgroup_shuffle"))
    return device.driver->suppliesShuffles;
  if (!device.has("cl_intel_required_subgroup_size"))
    return true;
  auto sizes = CL_LIST(size_t, clGetDeviceInfo, device.id, CL_DEVICE_SUB_GROUP_SIZES_INTEL);
  for (size_t size : {64, 32})
    if (std::count(sizes.begin(), sizes.end(), size))
      device.subGroupSize = size;
  return device.subGroupSize != 0;
}

unsigned findAtomicFloatBits(const Hardware &device) {
  constexpr cl_device_info ofFloats = 0x4231, ofDoubles = 0x4232;
  constexpr cl_bitfield globalAndLocalAdd = 1 << 1 | 1 << 17;
  auto adds = [&](cl_device_info what) {
    return (device.info<cl_bitfield>(what) & globalAndLocalAdd) == globalAndLocalAdd;
  };
  return !device.has("cl_ext_float_atomics") || !adds(ofFloats) ? 0 : adds(ofDoubles) ? 64 : 32;
}

WarpTier chooseWarpTier(Hardware &device) {
  std::string wanted = setting("CUPORT_WARPS");
  if (wanted == "portable")
    return WarpTier::Portable;
  if (!wanted.empty() && wanted != "native")
    fail(cudaErrorInitializationError, "CUPORT_WARPS must be native or portable");
  if (device.driver->runsPtx)
    return WarpTier::Ptx;
  // With sub-groups of 32, PoCL 7 may hang, and Intel's CPU runtime lacks some built-ins.
  if (device.isCpu() && wanted.empty())
    return WarpTier::Portable;
  device.atomicFloatBits = findAtomicFloatBits(device);
  constexpr cl_device_fp_config asInCuda = CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST;
  device.computesHalves = device.has("cl_khr_fp16") &&
                          !(~device.info<cl_device_fp_config>(CL_DEVICE_HALF_FP_CONFIG) & asInCuda);
  return findSubGroups(device) ? WarpTier::SubGroups : WarpTier::Portable;
}

#ifndef CUPORT_SMALL_SHIM
void chooseMemoryModel(Hardware &device) {
  std::string wanted = setting("CUPORT_MEMORY");
  if (!wanted.empty() && wanted != "addresses" && wanted != "svm" && wanted != "offsets")
    fail(cudaErrorInitializationError, "CUPORT_MEMORY must be addresses, svm or offsets");

  // Devices before OpenCL 2.0 refuse the question.
  cl_device_svm_capabilities svm = 0;
  if (wanted != "offsets" &&
      CL_TEXT(clGetDeviceInfo, device.id, CL_DEVICE_VERSION).rfind("OpenCL 1.", 0) != 0)
    svm = device.info<cl_device_svm_capabilities>(CL_DEVICE_SVM_CAPABILITIES);
#ifdef _WIN32
  if (!findSymbol("OpenCL.dll", "clSVMAlloc")) // Wine's loader ends at OpenCL 1.2.
    svm = 0;
#endif
  // A model that is asked for gets only coarse grains, so that a CPU can stand in for a GPU.
  if (!wanted.empty())
    svm &= CL_DEVICE_SVM_COARSE_GRAIN_BUFFER;

  device.hasSvm = svm != 0;
  device.hasFineGrainSvm = svm & CL_DEVICE_SVM_FINE_GRAIN_BUFFER;
  device.reachesHostMemory =
      (svm & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM) || (device.hasFineGrainSvm && device.isCpu());
  if (!device.hasSvm)
    device.pointers = Pointers::Offsets;
  else if (wanted == "addresses" || (device.driver->keepsAddresses && wanted.empty()))
    device.pointers = Pointers::Addresses;
  else
    device.pointers = Pointers::Svm;
}

/// CPUs' drivers may miscompile them, and with PTX a resumable kernel never waits.
bool wantsDirectForms(const Hardware &device) {
  std::string wanted = setting("CUPORT_DIRECT");
  if (!wanted.empty() && wanted != "on" && wanted != "off")
    fail(cudaErrorInitializationError, "CUPORT_DIRECT must be on or off");
  return wanted.empty() ? !device.isCpu() && !device.driver->runsPtx : wanted == "on";
}
#endif // CUPORT_SMALL_SHIM

Hardware describe(cl_platform_id platform, cl_device_id id) {
  Hardware device{};
  device.platform = platform;
  device.id = id;
  device.type = device.info<cl_device_type>(CL_DEVICE_TYPE);
  device.name = CL_TEXT(clGetDeviceInfo, id, CL_DEVICE_NAME);
  device.platformName = CL_TEXT(clGetPlatformInfo, platform, CL_PLATFORM_NAME);
  device.driverVersion = CL_TEXT(clGetDeviceInfo, id, CL_DRIVER_VERSION);
  device.extensions = CL_TEXT(clGetDeviceInfo, id, CL_DEVICE_EXTENSIONS);
  device.memorySize = device.info<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE);
  device.largestAllocation = device.info<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  device.localMemorySize = device.info<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE);
  device.parameterSize = device.info<size_t>(CL_DEVICE_MAX_PARAMETER_SIZE);
  device.computeUnits = device.info<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS);
  auto floats = device.info<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG);
  device.takesRoundingOption = floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
  device.keepsDenormals = floats & CL_FP_DENORM;
  device.maxThreads = device.info<size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE);
  device.driver = Driver::of(device);
  if (device.driver->unlimitedSize)
    device.largestAllocation = device.memorySize;

  // Programs and the warp helpers size their arrays by CUDA's limits, so never offer more.
  const size_t cudaBlockSize[] = {1024, 1024, 64};
  device.maxThreads = std::min(device.driver->threadsPerBlock, size_t(1024));
  auto sizes = CL_LIST(size_t, clGetDeviceInfo, id, CL_DEVICE_MAX_WORK_ITEM_SIZES);
  sizes.resize(3, 1);
  for (int axis = 0; axis < 3; axis++)
    device.maxBlockSize[axis] = std::min(sizes[axis], cudaBlockSize[axis]);

#ifndef CUPORT_SMALL_SHIM
  chooseMemoryModel(device);
  device.runsDirectForms = wantsDirectForms(device);
#endif // CUPORT_SMALL_SHIM
  device.warpTier = chooseWarpTier(device);
  return device;
}

std::vector<std::string> splitAtCommas(const std::string &text) {
  std::vector<std::string> items;
  std::istringstream stream(text);
  for (std::string item; std::getline(stream >> std::ws, item, ',');)
    items.push_back(item);
  return items;
}

/// Longer numbers, such as the 4090 of a model, are parts of names.
std::optional<size_t> asIndex(const std::string &text) {
  if (text.empty() || text.size() > 2 || text.find_first_not_of("0123456789") != std::string::npos)
    return {};
  return std::stoul(text);
}

size_t findNamed(const std::vector<Hardware> &all, const std::string &wanted) {
  std::optional<size_t> index = asIndex(wanted);
  auto isAlike = [](unsigned char a, unsigned char b) { return tolower(a) == tolower(b); };
  std::string known;
  for (size_t i = 0; i < all.size(); i++) {
    std::string name = all[i].name + " (" + all[i].platformName + ")";
    if (index ? i == *index
              : std::search(name.begin(), name.end(), wanted.begin(), wanted.end(), isAlike) !=
                    name.end())
      return i;
    known += "\n  " + std::to_string(i) + ": " + name;
  }
  fail(cudaErrorNoDevice, "CUPORT_DEVICE=" + wanted + " names none of the OpenCL devices:" + known);
}

/// The best device and its siblings. A GPU with memory of its own is better than one without.
std::vector<size_t> findPreferred(const std::vector<Hardware> &all) {
  auto rank = [](const Hardware &device) {
    if (!(device.type & CL_DEVICE_TYPE_GPU) || device.isCpu())
      return 0;
    return device.info<cl_bool>(CL_DEVICE_HOST_UNIFIED_MEMORY) ? 1 : 2;
  };
  const Hardware &best = *std::max_element(
      all.begin(), all.end(), [&](auto &left, auto &right) { return rank(left) < rank(right); });
  std::vector<size_t> chosen;
  for (size_t i = 0; i < all.size(); i++)
    if (all[i].platform == best.platform && rank(all[i]) == rank(best))
      chosen.push_back(i);
  return chosen;
}

/// As in CUDA, the list ends at its first entry that names no device.
std::vector<size_t> keepVisible(const std::vector<size_t> &chosen, const std::string &list) {
  // A scheduler that names GPUs by UUID has already hidden the others from NVIDIA's driver.
  if (list.rfind("GPU-", 0) == 0 || list.rfind("MIG-", 0) == 0)
    return chosen;
  std::vector<size_t> visible;
  for (const std::string &item : splitAtCommas(list)) {
    std::optional<size_t> index = asIndex(item);
    if (!index || *index >= chosen.size() ||
        std::count(visible.begin(), visible.end(), chosen[*index]))
      break;
    visible.push_back(chosen[*index]);
  }
  if (visible.empty())
    fail(cudaErrorNoDevice, "CUDA_VISIBLE_DEVICES=" + list + " hides every device");
  return visible;
}

} // namespace

bool Hardware::has(const std::string &extension) const {
  return (" " + extensions + " ").find(" " + extension + " ") != std::string::npos;
}

std::string Hardware::buildOptions(std::string options) const {
  options = driver->fitOptions(options);
  const std::string rounding = "-cl-fp32-correctly-rounded-divide-sqrt";
  size_t at = options.find(rounding);
  if (warpTier == WarpTier::Ptx) {
    options += " -DCUPORT_PTX=" + std::to_string(driver->estimates.computeCapability);
    // PTX's approximations keep denormals whatever the options say, at twice the cost.
    if (at == std::string::npos && options.find("-cl-denorms-are-zero") != std::string::npos)
      options += " -DCUPORT_FLUSHES";
  } else if (warpTier == WarpTier::SubGroups) {
    options += " -DCUPORT_SUB_GROUPS=" + std::to_string(subGroupSize);
    options += has("cl_khr_subgroup_ballot") || driver->suppliesShuffles ? " -DCUPORT_BALLOTS" : "";
  }
  if (atomicFloatBits)
    options += " -DCUPORT_FLOAT_ATOMICS=" + std::to_string(atomicFloatBits);
  if (computesHalves)
    options += " -DCUPORT_HALVES";
  if (!keepsDenormals && !flushesDenormals(options))
    warn(name + " lacks denormal floats, so those below 1.2e-38 may become 0. Build with "
                "-ftz=true if that is meant");
  if (at != std::string::npos && !takesRoundingOption) {
    options.erase(at, rounding.size());
    if (!driver->dividesExactly)
      warn(name + " does not round float division and square roots exactly, so "
                  "their last bits may differ from CUDA's");
  }
  if (!driver->inexactCases.empty())
    warn(name + " may differ from CUDA for " + driver->inexactCases);
  // Some drivers print their warnings among the program's own output.
  return options + " -w";
}

std::vector<Hardware> findHardware() {
#ifndef CUPORT_SMALL_SHIM
  programHandlesCrashes();
#endif // CUPORT_SMALL_SHIM
  orderAmdKernels();
  LargeStacks whileDriversStart(driverStackSize);
  std::vector<Hardware> all;
  for (cl_platform_id platform : findPlatforms()) {
    cl_uint count = 0;
    // One broken driver must not hide the others.
    if (cl_int status = CL_TRY(clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count)) {
      if (status != CL_DEVICE_NOT_FOUND)
        warn("a platform is left out, because " + describeFailure("clGetDeviceIDs", status));
      continue;
    }
    std::vector<cl_device_id> ids(count);
    if (count)
      CL(clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL, count, ids.data(), nullptr);
    for (cl_device_id id : ids)
      all.push_back(describe(platform, id));
  }
  if (all.empty())
    fail(cudaErrorNoDevice,
         "no OpenCL device found. Install your GPU's OpenCL driver, or PoCL to run on the CPU "
         "(on Debian and Ubuntu: apt install pocl-opencl-icd). If NVIDIA's driver is installed "
         "but not registered, set OCL_ICD_FILENAMES=libnvidia-opencl.so.1");
  return all;
}

std::vector<size_t> chooseHardware(const std::vector<Hardware> &all) {
  std::vector<size_t> chosen;
  for (const std::string &wanted : splitAtCommas(setting("CUPORT_DEVICE")))
    chosen.push_back(findNamed(all, wanted));
  if (chosen.empty())
    chosen = findPreferred(all);

  const char *visible = std::getenv("CUDA_VISIBLE_DEVICES");
  return visible && !all[chosen[0]].driver->hidesDevices ? keepVisible(chosen, visible) : chosen;
}

} // namespace cuport::shim
