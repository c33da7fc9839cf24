// Connects the recorder to a program built by nvcc. cuport passes the linker `--wrap=NAME` for each
// `__wrap_NAME` here, which sends the program's calls of the CUDA runtime this way.
#include "recorder.h"

#include <cuda_runtime_api.h>
#include <map>

namespace cuport {
namespace recorder {

bool waitForDevice() {
  cudaError_t status = cudaDeviceSynchronize();
  if (status != cudaSuccess)
    tell(Kind::NoDevice, 0, 0, cudaGetErrorString(status));
  return status == cudaSuccess;
}

bool readDevice(void *to, const void *from, size_t size) {
  return cudaMemcpy(to, from, size, cudaMemcpyDefault) == cudaSuccess;
}

void fillWithZeros(void *address, size_t size) { cudaMemset(address, 0, size); }

void describeDevice() {
  int device = 0;
  cudaDeviceProp properties;
  if (cudaGetDevice(&device) == cudaSuccess &&
      cudaGetDeviceProperties(&properties, device) == cudaSuccess)
    tell(Kind::Device, 0, 0, properties.name);
}

namespace {

struct Variable {
  const char *name;
  size_t size;
  /// The symbol's address; for a managed variable, that of a pointer to it.
  void *host;
  bool isManaged;
};

/// The start of `cudaLaunchConfig_t`, which older runtimes lack.
struct Configuration {
  dim3 grid, block;
  size_t sharedBytes;
  cudaStream_t stream;
};

/// What nvcc's generated code has told the runtime.
struct Registry {
  std::map<const void *, const char *> kernelNames;
  std::map<const void *, const void *> stubsByHandle;
  std::map<const void *, Variable> variables;
};

Registry &registry() {
  static Registry &registry = *new Registry;
  return registry;
}

/// Where the `<<<...>>>` that is under way returns to.
thread_local const void *launchSite = nullptr;

bool isCapturing(cudaStream_t stream, cudaStream_t defaultStream) {
  cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  cudaStreamIsCapturing(stream ? stream : defaultStream, &status);
  return status != cudaStreamCaptureStatusNone;
}

void tellVariables() {
  for (const auto &entry : registry().variables) {
    const Variable &variable = entry.second;
    void *address = nullptr;
    if (variable.isManaged)
      address = *static_cast<void **>(variable.host);
    else if (cudaGetSymbolAddress(&address, variable.host) != cudaSuccess)
      cudaGetLastError();
    if (address)
      tell(Kind::Variable, uintptr_t(address), variable.size, variable.name);
  }
}

/// Calls `launch` for a kernel, given by its stub or its handle, or for a graph if that is null.
template <class Launch>
cudaError_t record(const void *kernel, void **arguments, bool isCaptured, Launch launch) {
  const void *site = launchSite;
  launchSite = nullptr;
  Turn turn;
  if (isCaptured || isInLibrary() || !waitForDevice())
    return launch();
  if (registry().stubsByHandle.count(kernel))
    kernel = registry().stubsByHandle[kernel];
  const char *name = registry().kernelNames[kernel];
  // Loads the kernel, which would otherwise count as part of its time.
  cudaFuncAttributes attributes;
  if (name)
    cudaFuncGetAttributes(&attributes, kernel);
  tellVariables();
  uint64_t start = beginLaunch(kernel ? Kind::Launching : Kind::GraphLaunching, name ? name : "",
                               arguments, callAddress(site));
  cudaError_t status = launch();
  if (status == cudaSuccess)
    endLaunch(start);
  else
    tell(Kind::Rejected);
  return status;
}

cudaError_t noteAllocation(cudaError_t status, void **pointer, size_t size, bool isHostVisible) {
  if (status == cudaSuccess)
    allocated(*pointer, size, isHostVisible);
  return status;
}

/// One spare byte keeps a pointer to the end of an allocation out of the next one.
size_t spaced(size_t size) { return size == 0 || size == SIZE_MAX ? size : size + 1; }

} // namespace
} // namespace recorder
} // namespace cuport

using namespace cuport::recorder;

// `__real_NAME` is weak, since not every version of the runtime has every call.
#define WRAP(Result, name, ...)                                                                    \
  extern "C" __attribute__((weak)) Result __real_##name(__VA_ARGS__);                              \
  extern "C" Result __wrap_##name(__VA_ARGS__)

WRAP(void, __cudaRegisterFunction, void **module, const char *stub, char *function,
     const char *name, int limit, void *thread, void *block, void *blockSize, void *gridSize,
     int *warp) {
  registry().kernelNames[stub] = name;
  __real___cudaRegisterFunction(module, stub, function, name, limit, thread, block, blockSize,
                                gridSize, warp);
}

#define WRAP_REGISTRATION(call, isManaged)                                                         \
  WRAP(void, call, void **module, void *host, char *device, const char *name, int isExtern,        \
       size_t size, int isConstant, int isGlobal) {                                                \
    if (!isExtern)                                                                                 \
      registry().variables[host] = {name, size, host, isManaged};                                  \
    __real_##call(module, host, device, name, isExtern, size, isConstant, isGlobal);               \
  }
WRAP_REGISTRATION(__cudaRegisterVar, false)
WRAP_REGISTRATION(__cudaRegisterManagedVar, true)

WRAP(cudaError_t, __cudaGetKernel, void **handle, const void *stub) {
  cudaError_t status = __real___cudaGetKernel(handle, stub);
  Turn turn;
  if (status == cudaSuccess)
    registry().stubsByHandle[*handle] = stub;
  return status;
}

WRAP(unsigned, __cudaPushCallConfiguration, dim3 grid, dim3 block, size_t shared,
     cudaStream_t stream) {
  launchSite = __builtin_return_address(0);
  return __real___cudaPushCallConfiguration(grid, block, shared, stream);
}

WRAP(cudaError_t, cudaMalloc, void **pointer, size_t size) {
  return noteAllocation(__real_cudaMalloc(pointer, spaced(size)), pointer, size, false);
}

WRAP(cudaError_t, cudaMallocPitch, void **pointer, size_t *pitch, size_t width, size_t height) {
  cudaError_t status = __real_cudaMallocPitch(pointer, pitch, width, height);
  return status ? status : noteAllocation(status, pointer, *pitch * height, false);
}

WRAP(cudaError_t, cudaMalloc3D, cudaPitchedPtr *box, cudaExtent extent) {
  cudaError_t status = __real_cudaMalloc3D(box, extent);
  size_t rows = extent.height * extent.depth;
  return status ? status : noteAllocation(status, &box->ptr, box->pitch * rows, false);
}

WRAP(cudaError_t, cudaMallocManaged, void **pointer, size_t size, unsigned flags) {
  return noteAllocation(__real_cudaMallocManaged(pointer, spaced(size), flags), pointer, size,
                        true);
}

WRAP(cudaError_t, cudaMallocHost, void **pointer, size_t size) {
  return noteAllocation(__real_cudaMallocHost(pointer, size), pointer, size, true);
}

WRAP(cudaError_t, cudaHostAlloc, void **pointer, size_t size, unsigned flags) {
  return noteAllocation(__real_cudaHostAlloc(pointer, size, flags), pointer, size, true);
}

WRAP(cudaError_t, cudaHostRegister, void *pointer, size_t size, unsigned flags) {
  return noteAllocation(__real_cudaHostRegister(pointer, size, flags), &pointer, size, true);
}

#define WRAP_RELEASE(call)                                                                         \
  WRAP(cudaError_t, call, void *pointer) {                                                         \
    released(pointer);                                                                             \
    return __real_##call(pointer);                                                                 \
  }
WRAP_RELEASE(cudaFree)
WRAP_RELEASE(cudaFreeHost)
WRAP_RELEASE(cudaHostUnregister)

WRAP(cudaError_t, cudaDeviceReset, void) {
  tell(Kind::Reset);
  return __real_cudaDeviceReset();
}

#define WRAP_LAUNCH(call, zero)                                                                    \
  WRAP(cudaError_t, call, const void *kernel, dim3 grid, dim3 block, void **arguments,             \
       size_t shared, cudaStream_t stream) {                                                       \
    return record(kernel, arguments, isCapturing(stream, zero),                                    \
                  [&] { return __real_##call(kernel, grid, block, arguments, shared, stream); });  \
  }

// Each call that takes a stream has a twin, in which stream 0 means the thread's own.
#define WRAP_STREAM_CALLS(suffix, zero)                                                            \
  WRAP_LAUNCH(__cudaLaunchKernel##suffix, zero)                                                    \
  WRAP_LAUNCH(cudaLaunchKernel##suffix, zero)                                                      \
  WRAP_LAUNCH(cudaLaunchCooperativeKernel##suffix, zero)                                           \
  WRAP(cudaError_t, cudaLaunchKernelExC##suffix, const Configuration *configuration,               \
       const void *kernel, void **arguments) {                                                     \
    return record(kernel, arguments, isCapturing(configuration->stream, zero), [&] {               \
      return __real_cudaLaunchKernelExC##suffix(configuration, kernel, arguments);                 \
    });                                                                                            \
  }                                                                                                \
  WRAP(cudaError_t, cudaGraphLaunch##suffix, void *graph, cudaStream_t stream) {                   \
    launchSite = __builtin_return_address(0);                                                      \
    return record(nullptr, nullptr, isCapturing(stream, zero),                                     \
                  [&] { return __real_cudaGraphLaunch##suffix(graph, stream); });                  \
  }                                                                                                \
  WRAP(cudaError_t, cudaMallocAsync##suffix, void **pointer, size_t size, cudaStream_t stream) {   \
    cudaError_t status = __real_cudaMallocAsync##suffix(pointer, size, stream);                    \
    return isCapturing(stream, zero) ? status : noteAllocation(status, pointer, size, false);      \
  }                                                                                                \
  WRAP(cudaError_t, cudaMallocFromPoolAsync##suffix, void **pointer, size_t size, void *pool,      \
       cudaStream_t stream) {                                                                      \
    cudaError_t status = __real_cudaMallocFromPoolAsync##suffix(pointer, size, pool, stream);      \
    return isCapturing(stream, zero) ? status : noteAllocation(status, pointer, size, false);      \
  }                                                                                                \
  WRAP(cudaError_t, cudaFreeAsync##suffix, void *pointer, cudaStream_t stream) {                   \
    if (!isCapturing(stream, zero))                                                                \
      released(pointer);                                                                           \
    return __real_cudaFreeAsync##suffix(pointer, stream);                                          \
  }
WRAP_STREAM_CALLS(, cudaStreamLegacy)
WRAP_STREAM_CALLS(_ptsz, cudaStreamPerThread)
