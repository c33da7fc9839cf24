// The device's description, errors, launches and scratch memory.
#include "handle.h"

#include <cuport/native.h>

#include <climits>
#include <cstdlib>
#include <new>
#include <string_view>

namespace cuport::blas {
namespace {

bool isNvidia(cl_device_id device) {
  constexpr cl_device_info computeCapability = 0x4000;
  cl_uint major = 0;
  return clGetDeviceInfo(device, computeCapability, sizeof major, &major, nullptr) == CL_SUCCESS;
}

Device::Kind kindOf(cl_device_id device) {
  const char *setting = std::getenv("CUPORT_BLAS");
  std::string_view chosen = setting ? setting : "";
  if (chosen == "cpu" || chosen == "gpu" || chosen == "nvidia")
    return chosen == "cpu" ? Device::Cpu : chosen == "gpu" ? Device::Gpu : Device::Nvidia;
  cl_device_type type = 0;
  clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, nullptr);
  return type & CL_DEVICE_TYPE_CPU ? Device::Cpu : isNvidia(device) ? Device::Nvidia : Device::Gpu;
}

int attribute(cudaDeviceAttr which) {
  int device = 0, value = 0;
  check(cudaGetDevice(&device));
  check(cudaDeviceGetAttribute(&value, which, device));
  return value;
}

bool isCapturing(cudaStream_t stream) {
  cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  check(cudaStreamIsCapturing(stream, &status));
  return status != cudaStreamCaptureStatusNone;
}

} // namespace

Device currentDevice() {
  cl_device_id native = nativeDevice();
  require(native, CUBLAS_STATUS_NOT_INITIALIZED);
  Device device{kindOf(native), attribute(cudaDevAttrMultiProcessorCount), 0};
  if (device.kind == Device::Nvidia && isNvidia(native))
    device.ptx = 10 * attribute(cudaDevAttrComputeCapabilityMajor) +
                 attribute(cudaDevAttrComputeCapabilityMinor);
  return device;
}

void check(cudaError_t error) {
  require(error == cudaSuccess, error == cudaErrorMemoryAllocation
                                    ? CUBLAS_STATUS_ALLOC_FAILED
                                    : CUBLAS_STATUS_EXECUTION_FAILED);
}

cublasStatus_t caughtStatus() try { throw; } catch (const Failure &failure) {
  return failure.status;
} catch (const std::bad_alloc &) {
  return CUBLAS_STATUS_ALLOC_FAILED;
} catch (...) {
  return CUBLAS_STATUS_INTERNAL_ERROR;
}

Call callOf(cublasHandle_t handle) {
  require(handle, CUBLAS_STATUS_NOT_INITIALIZED);
  return handle->call;
}

void enqueueKernel(const Call &call, const void *kernel, Index blocks, int threads,
                   void **arguments) {
  requireSupport(blocks <= INT_MAX);
  if (blocks > 0)
    check(cudaLaunchKernel(kernel, dim3(blocks), dim3(threads), arguments, 0, call.stream));
}

ScratchCache::~ScratchCache() {
  for (const Block &block : blocks)
    cudaFree(block.memory);
}

void *ScratchCache::take(cudaStream_t stream, size_t bytes) {
  constexpr size_t smallest = 128 << 10, largest = 16 << 20, limit = 64 << 20;
  if (bytes > largest)
    return nullptr;
  Block wanted{nullptr, smallest, 0, true};
  while (wanted.bytes < bytes)
    wanted.bytes *= 2;
  check(cudaStreamGetId(stream, &wanted.stream));

  std::lock_guard lock(mutex);
  for (Block &block : blocks)
    if (!block.taken && block.stream == wanted.stream && block.bytes >= bytes) {
      block.taken = true;
      return block.memory;
    }
  if (totalBytes + wanted.bytes > limit)
    return nullptr;
  check(cudaMalloc(&wanted.memory, wanted.bytes));
  totalBytes += wanted.bytes;
  return blocks.emplace_back(wanted).memory;
}

void ScratchCache::giveBack(const void *memory) {
  std::lock_guard lock(mutex);
  for (Block &block : blocks)
    if (block.memory == memory)
      block.taken = false;
}

void *Scratch::allocate(size_t size) {
  bytes = piecesOf(most(size, 1), 256) * 256;
  // A graph may run on any stream, and outlive the handle.
  bool capturing = isCapturing(call.stream);
  if (capturing && bytes <= call.workspaceBytes) {
    call.workspaceBytes = (call.workspaceBytes - bytes) / 256 * 256;
    memory = call.workspace + call.workspaceBytes;
    source = Workspace;
    return memory;
  }
  memory = capturing ? nullptr : call.cache->take(call.stream, bytes);
  Source found = memory ? Cache : Pool;
  if (!memory)
    check(cudaMallocAsync(&memory, bytes, call.stream));
  source = found;
  return memory;
}

Scratch::~Scratch() {
  if (source == Cache)
    call.cache->giveBack(memory);
  else if (source == Pool)
    cudaFreeAsync(memory, call.stream);
  else if (source == Workspace && memory == call.workspace + call.workspaceBytes)
    call.workspaceBytes += bytes;
}

} // namespace cuport::blas
