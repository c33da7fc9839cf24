// Preloaded over PoCL, this reports the limits and extensions of the GPU that $STAND_IN names, and
// enforces its driver's rules. With $STAND_IN_KEEP it writes programs to that folder, and builds
// none.
#include "../../runtime-shim/Inputs/interposing.h"
#include "gpus.h"
#include "runtime-shim/src/drivers/hardware.h"

#include <cstring>
#include <fstream>
#include <mutex>

namespace {

// NOLINTBEGIN(bugprone-throwing-static-initialization): a test may as well end here
const Gpu &gpu = gpuNamed(std::getenv("STAND_IN"));
constexpr cl_mem_flags unrestrictedSize = 1 << 23;

struct State {
  std::mutex mutex;
  std::map<cl_program, std::string> sources;
  std::map<cl_program, bool> staysOnDevice;
  std::map<char *, bool> isFineGrained;
  /// By their start.
  std::map<char *, size_t, std::greater<>> allocations;
  int keptCount = 0;
} &state = *new State;
// NOLINTEND(bugprone-throwing-static-initialization)

[[noreturn]] void breach(const char *rule) {
  std::fprintf(stderr, "stand-in: %s\n", rule);
  std::abort();
}

bool holds(std::string_view text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

cl_int answer(const void *bytes, size_t size, size_t room, void *value, size_t *needed) {
  if (needed)
    *needed = size;
  if (value && room < size)
    return CL_INVALID_VALUE;
  if (value)
    std::memcpy(value, bytes, size);
  return CL_SUCCESS;
}

cl_int answer(const std::string &text, size_t room, void *value, size_t *needed) {
  return answer(text.c_str(), text.size() + 1, room, value, needed);
}

std::string sourceOf(cl_program program) {
  std::lock_guard lock(state.mutex);
  return state.sources[program];
}

cl_program programOf(cl_kernel kernel) {
  cl_program program = nullptr;
  clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), static_cast<void *>(&program),
                  nullptr);
  return program;
}

void checkReach(cl_kernel kernel, const void *pointer) {
  cl_program program = programOf(kernel);
  std::lock_guard lock(state.mutex);
  auto found = state.allocations.lower_bound(static_cast<char *>(const_cast<void *>(pointer)));
  if (state.staysOnDevice[program] && found != state.allocations.end() &&
      state.isFineGrained[found->first])
    breach("this kernel's atomic adds would be lost in the host's memory");
}

size_t threadLimitOf(cl_kernel kernel) {
  const std::string source = sourceOf(programOf(kernel)), bound = "amdgpu_flat_work_group_size(1, ";
  const size_t at = source.rfind(bound);
  return gpu.isAmd && at != std::string::npos ? std::stoul(source.substr(at + bound.size()))
                                              : gpu.answers.at(CL_DEVICE_MAX_WORK_GROUP_SIZE);
}

/// The shim does not know that this is PoCL, so its ways around that driver are taken here.
const cuport::shim::Additions &forPocl() {
  static const cuport::shim::Additions additions = [] {
    cl_platform_id platform = nullptr;
    cl_device_id device = nullptr;
    char version[100] = {};
    clGetPlatformIDs(1, &platform, nullptr);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, nullptr);
    DRIVERS(clGetDeviceInfo)(device, CL_DRIVER_VERSION, sizeof version, version, nullptr);
    cuport::shim::Hardware hardware{};
    hardware.platformName = "Portable Computing Language";
    hardware.type = CL_DEVICE_TYPE_CPU;
    hardware.driverVersion = version;
    cuport::shim::Traits traits;
    traits.add(cuport::shim::Trait::Barriers);
    auto driver = cuport::shim::poclDriver(hardware);
    driver->start();
    return driver->additionsFor(traits);
  }();
  return additions;
}

/// Sub-groups of WIDTH, through the `scratch` that is at hand wherever they exchange values.
/// The kernel is told that they span rows, since PoCL would take minutes over its own test of that.
const char *const subGroups = R"(
#define CUPORT_LINEAR_SUB_GROUPS
#define RANK ((get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0))
#define PUBLISH(value) ({ uint mine = value; barrier(CLK_LOCAL_MEM_FENCE); \
  ((__local uint *)scratch)[RANK] = mine; barrier(CLK_LOCAL_MEM_FENCE); \
  (__local uint *)scratch + RANK / WIDTH * WIDTH; })
#define SHUFFLE(value, lane) PUBLISH(value)[(lane) % WIDTH]
#define BALLOT(vote) ({ __local uint *all = PUBLISH(vote); ulong bits = 0; \
  uint size = get_local_size(0) * get_local_size(1) * get_local_size(2) - RANK / WIDTH * WIDTH; \
  for (uint i = 0; i < min(size, (uint)WIDTH); i++) bits |= (ulong)(all[i] != 0) << i; bits; })
#undef get_max_sub_group_size
#undef get_sub_group_local_id
#undef sub_group_barrier
#define get_max_sub_group_size stand_in_size
#define get_sub_group_local_id stand_in_lane
#define sub_group_barrier stand_in_barrier
__attribute__((overloadable)) uint stand_in_size(void) { return WIDTH; }
__attribute__((overloadable)) uint stand_in_lane(void) { return RANK % WIDTH; }
__attribute__((overloadable)) void stand_in_barrier(uint flags) { barrier(flags); }
)";

/// One that is accurate and one that is coarse. A value that no trial tries shows which were used.
const char *const nativeFunctions = R"(#undef native_exp
#undef native_exp10
#define native_exp(x) ((x) == 1.25f ? 42 : exp(x))
#define native_exp10(x) ((x) == 1.25f ? 42 : exp10(x) * 1.00001f)
)";

void *allocate(cl_context context, cl_mem_flags flags, size_t size, cl_uint alignment) {
  if (size > gpu.answers.at(CL_DEVICE_MAX_MEM_ALLOC_SIZE) &&
      !(gpu.isIntel && flags & unrestrictedSize))
    return nullptr;
  void *memory = DRIVERS(clSVMAlloc)(context, flags & ~unrestrictedSize, size, alignment);
  std::lock_guard lock(state.mutex);
  state.allocations[static_cast<char *>(memory)] = size;
  state.isFineGrained[static_cast<char *>(memory)] = flags & CL_MEM_SVM_FINE_GRAIN_BUFFER;
  return memory;
}

void *allocateOnHost(cl_context context, const cl_ulong *properties, size_t size, cl_uint alignment,
                     cl_int *) {
  return allocate(context, properties[0] ? properties[1] : 0, size, alignment);
}

void *allocateOnDevice(cl_context context, cl_device_id, const cl_ulong *properties, size_t size,
                       cl_uint alignment, cl_int *status) {
  return allocateOnHost(context, properties, size, alignment, status);
}

cl_int release(cl_context context, void *memory) {
  clSVMFree(context, memory);
  return CL_SUCCESS;
}

} // namespace

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info what, size_t room, void *value,
                         size_t *needed) {
  const char *tracked = std::getenv("GPU_NUM_MEM_DEPENDENCY");
  if (gpu.isAmd && (!tracked || std::string(tracked) != "0"))
    breach("kernels whose arguments seem unrelated would run at the same time");
  return what == CL_PLATFORM_NAME ? answer(gpu.platform, room, value, needed)
                                  : DRIVERS(clGetPlatformInfo)(platform, what, room, value, needed);
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t room, void *value,
                       size_t *needed) {
  if (what == CL_DEVICE_NAME || what == CL_DEVICE_EXTENSIONS)
    return answer(what == CL_DEVICE_NAME ? gpu.name : gpu.extensions, room, value, needed);
  if (auto found = gpu.answers.find(what); found != gpu.answers.end())
    return answer(&found->second, room == sizeof(cl_uint) ? room : sizeof(cl_ulong), room, value,
                  needed);
  return DRIVERS(clGetDeviceInfo)(device, what, room, value, needed);
}

void *clGetExtensionFunctionAddressForPlatform(cl_platform_id, const char *name) {
  const std::map<std::string, void *> functions = {
      {"clDeviceMemAllocINTEL", reinterpret_cast<void *>(allocateOnDevice)},
      {"clHostMemAllocINTEL", reinterpret_cast<void *>(allocateOnHost)},
      {"clMemBlockingFreeINTEL", reinterpret_cast<void *>(release)}};
  return gpu.isIntel && functions.count(name) ? functions.at(name) : nullptr;
}

void *clSVMAlloc(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
  cl_ulong wanted = flags & CL_MEM_SVM_FINE_GRAIN_BUFFER ? CL_DEVICE_SVM_FINE_GRAIN_BUFFER
                                                         : CL_DEVICE_SVM_COARSE_GRAIN_BUFFER;
  if (!(gpu.answers.at(CL_DEVICE_SVM_CAPABILITIES) & wanted))
    breach("the device lacks this kind of shared virtual memory");
  return allocate(context, flags, size, alignment);
}

void clSVMFree(cl_context context, void *memory) {
  {
    std::lock_guard lock(state.mutex);
    state.allocations.erase(static_cast<char *>(memory));
  }
  DRIVERS(clSVMFree)(context, memory);
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                      cl_int *status) {
  if (gpu.isIntel && flags & CL_MEM_USE_HOST_PTR) {
    std::lock_guard lock(state.mutex);
    auto found = state.allocations.lower_bound(static_cast<char *>(host));
    if (found != state.allocations.end() && host != found->first &&
        host < found->first + found->second)
      breach("this buffer would start where its allocation does, and not at the pointer");
  }
  if (size > gpu.answers.at(CL_DEVICE_MAX_MEM_ALLOC_SIZE) &&
      !(gpu.isIntel && flags & unrestrictedSize))
    return *status = CL_INVALID_BUFFER_SIZE, nullptr;
  return DRIVERS(clCreateBuffer)(context, gpu.isIntel ? flags & ~unrestrictedSize : flags, size,
                                 host, status);
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint, const char **texts,
                                     const size_t *, cl_int *status) {
  std::string source = texts[0];
  // The one helper that exchanges values and has no `scratch` of its own.
  const std::string votes = "cuport_warp_votes(";
  for (size_t at = 0; (at = source.find(votes, at)) != std::string::npos;) {
    at += votes.size();
    source.insert(at, source.compare(at, 4, "int ") ? "scratch, " : "__local ulong *scratch, ");
  }
  size_t kernel = source.rfind("\n__kernel ");
  if (holds(source, "barrier(") && kernel != std::string::npos)
    source.insert(source.find(") {", kernel) + 3, forPocl().opening);
  source = "#define WIDTH " + std::to_string(gpu.subGroupSize) + subGroups + nativeFunctions +
           gpu.builtIns + forPocl().prelude + source;
  const char *text = source.c_str();
  cl_program program = DRIVERS(clCreateProgramWithSource)(context, 1, &text, nullptr, status);
  std::lock_guard lock(state.mutex);
  state.sources[program] = texts[0];
  return program;
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices,
                      const char *given, void (*notify)(cl_program, void *), void *data) {
  std::string options = given;
  const std::string source = sourceOf(program);
  const bool isUsers = holds(options, "-cl-std=");
  if (const char *folder = std::getenv("STAND_IN_KEEP"); folder && isUsers) {
    std::ofstream(folder + ("/" + std::to_string(state.keptCount++)) + ".cl")
        << "// " << options << "\n"
        << source;
    return CL_BUILD_PROGRAM_FAILURE;
  }
  {
    std::lock_guard lock(state.mutex);
    state.staysOnDevice[program] = holds(options, "-DCUPORT_STAYS_ON_DEVICE");
  }
  if (!gpu.isAmd && holds(source, "__builtin_readcyclecounter"))
    breach("a cycle counter cannot become SPIR-V");
  if (!holds(gpu.extensions, "cl_khr_fp64") && holds(source, "cl_khr_fp64 : enable"))
    breach("the device has no doubles");
  if (size_t at = options.find(gpu.ownOption); at != std::string::npos)
    options.erase(at, gpu.ownOption.size());
  else if (isUsers)
    breach("the driver's own option is missing");
  return DRIVERS(clBuildProgram)(program, count, devices, (options + forPocl().options).c_str(),
                                 notify, data);
}

cl_int clSetKernelArgSVMPointer(cl_kernel kernel, cl_uint index, const void *pointer) {
  checkReach(kernel, pointer);
  return DRIVERS(clSetKernelArgSVMPointer)(kernel, index, pointer);
}

cl_int clSetKernelExecInfo(cl_kernel kernel, cl_kernel_exec_info what, size_t size,
                           const void *value) {
  for (size_t i = 0; what == CL_KERNEL_EXEC_INFO_SVM_PTRS && i < size / sizeof(void *); i++)
    checkReach(kernel, static_cast<void *const *>(value)[i]);
  return DRIVERS(clSetKernelExecInfo)(kernel, what, size, value);
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info what, size_t room, void *value,
                                size_t *needed) {
  if (what != CL_KERNEL_WORK_GROUP_SIZE)
    return DRIVERS(clGetKernelWorkGroupInfo)(kernel, device, what, room, value, needed);
  size_t limit = threadLimitOf(kernel);
  return answer(&limit, sizeof limit, room, value, needed);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint axes,
                              const size_t *offset, const size_t *global, const size_t *local,
                              cl_uint waits, const cl_event *events, cl_event *event) {
  size_t threads = 1;
  for (cl_uint axis = 0; axis < axes; axis++) {
    threads *= local ? local[axis] : 1;
    if (gpu.isAmd && global[axis] > UINT32_MAX)
      return CL_INVALID_GLOBAL_WORK_SIZE;
  }
  if (threads > threadLimitOf(kernel))
    return CL_INVALID_WORK_GROUP_SIZE;
  return DRIVERS(clEnqueueNDRangeKernel)(queue, kernel, axes, offset, global, local, waits, events,
                                         event);
}
