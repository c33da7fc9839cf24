// The runtime's names that a port replaces, and the shim's name for each.
#pragma once

#include <string_view>

namespace cuport::terms {

struct HostCall {
  enum Kind { Function, Type, Constant };

  Kind kind;
  /// <cuport/port.h> declares it. The others are in <cuport/runtime.h>, and need the full shim.
  bool isInEveryPort;
  std::string_view cuda;
  /// In the namespace `cuport`.
  std::string_view shim;
  /// The OpenCL function that it is named for, if there is just one.
  std::string_view opencl = {};
  /// If not empty, the row holds where this is the fourth argument, and the port leaves it out.
  std::string_view direction = {};
};

/// The first row that fits is the one to use. `cudaDevAttrX` also becomes `cuport::deviceX`.
inline constexpr HostCall hostCalls[] = {
    {HostCall::Function, true, "cudaMalloc", "createBuffer", "clCreateBuffer"},
    {HostCall::Function, true, "cudaFree", "releaseBuffer", "clReleaseMemObject"},
    {HostCall::Function, true, "cudaMemcpy", "writeBuffer", "clEnqueueWriteBuffer",
     "cudaMemcpyHostToDevice"},
    {HostCall::Function, true, "cudaMemcpy", "readBuffer", "clEnqueueReadBuffer",
     "cudaMemcpyDeviceToHost"},
    {HostCall::Function, true, "cudaMemcpy", "copyBuffer", "clEnqueueCopyBuffer",
     "cudaMemcpyDeviceToDevice"},
    {HostCall::Function, true, "cudaMemcpy", "copy"},
    {HostCall::Function, true, "cudaMemset", "fillBuffer", "clEnqueueFillBuffer"},
    {HostCall::Function, true, "cudaDeviceSynchronize", "finish", "clFinish"},
    {HostCall::Function, true, "cudaThreadSynchronize", "finish", "clFinish"},
    {HostCall::Function, true, "cudaGetLastError", "getError"},
    {HostCall::Function, true, "cudaPeekAtLastError", "peekError"},
    {HostCall::Function, true, "cudaGetErrorName", "errorName"},
    {HostCall::Function, true, "cudaGetErrorString", "errorString"},
    {HostCall::Function, true, "cudaEventCreate", "createEvent"},
    {HostCall::Function, true, "cudaEventCreateWithFlags", "createEvent"},
    {HostCall::Function, true, "cudaEventDestroy", "releaseEvent", "clReleaseEvent"},
    {HostCall::Function, true, "cudaEventRecord", "enqueueMarker", "clEnqueueMarkerWithWaitList"},
    {HostCall::Function, true, "cudaEventSynchronize", "waitForEvent", "clWaitForEvents"},
    {HostCall::Function, true, "cudaEventQuery", "queryEvent", "clGetEventInfo"},
    {HostCall::Function, true, "cudaEventElapsedTime", "elapsedTime", "clGetEventProfilingInfo"},
    {HostCall::Type, true, "dim3", "Size"},
    {HostCall::Type, true, "cudaError_t", "Status"},
    {HostCall::Type, true, "cudaError", "Status"},
    {HostCall::Type, true, "cudaStream_t", "Queue"},
    {HostCall::Type, true, "cudaEvent_t", "Event"},
    {HostCall::Type, true, "cudaMemcpyKind", "CopyKind"},
    {HostCall::Constant, true, "cudaSuccess", "success"},
    {HostCall::Constant, true, "cudaErrorNotReady", "notReady"},
    {HostCall::Constant, true, "cudaErrorInvalidValue", "invalidValue"},
    {HostCall::Constant, true, "cudaErrorMemoryAllocation", "outOfMemory"},
    {HostCall::Constant, true, "cudaErrorNoDevice", "deviceNotFound"},
    {HostCall::Constant, true, "cudaMemcpyHostToHost", "hostToHost"},
    {HostCall::Constant, true, "cudaMemcpyHostToDevice", "hostToDevice"},
    {HostCall::Constant, true, "cudaMemcpyDeviceToHost", "deviceToHost"},
    {HostCall::Constant, true, "cudaMemcpyDeviceToDevice", "deviceToDevice"},
    {HostCall::Constant, true, "cudaMemcpyDefault", "anyToAny"},
    {HostCall::Constant, true, "cudaEventDefault", "eventDefault"},
    {HostCall::Constant, true, "cudaEventBlockingSync", "eventBlocking"},
    {HostCall::Constant, true, "cudaEventDisableTiming", "eventUntimed"},
    {HostCall::Function, false, "cudaStreamCreate", "createQueue", "clCreateCommandQueue"},
    {HostCall::Function, false, "cudaStreamCreateWithFlags", "createQueue", "clCreateCommandQueue"},
    {HostCall::Function, false, "cudaStreamDestroy", "releaseQueue", "clReleaseCommandQueue"},
    {HostCall::Function, false, "cudaStreamSynchronize", "finishQueue", "clFinish"},
    {HostCall::Function, false, "cudaStreamQuery", "queryQueue"},
    {HostCall::Function, false, "cudaStreamWaitEvent", "enqueueBarrier",
     "clEnqueueBarrierWithWaitList"},
    {HostCall::Function, false, "cudaMemcpyAsync", "enqueueWriteBuffer", "clEnqueueWriteBuffer",
     "cudaMemcpyHostToDevice"},
    {HostCall::Function, false, "cudaMemcpyAsync", "enqueueReadBuffer", "clEnqueueReadBuffer",
     "cudaMemcpyDeviceToHost"},
    {HostCall::Function, false, "cudaMemcpyAsync", "enqueueCopyBuffer", "clEnqueueCopyBuffer",
     "cudaMemcpyDeviceToDevice"},
    {HostCall::Function, false, "cudaMemcpyAsync", "enqueueCopy"},
    {HostCall::Function, false, "cudaMemsetAsync", "enqueueFillBuffer", "clEnqueueFillBuffer"},
    {HostCall::Function, false, "cudaMallocHost", "createHostBuffer"},
    {HostCall::Function, false, "cudaHostAlloc", "createHostBuffer"},
    {HostCall::Function, false, "cudaFreeHost", "releaseHostBuffer"},
    {HostCall::Function, false, "cudaMallocManaged", "createSharedBuffer", "clSVMAlloc"},
    {HostCall::Function, false, "cudaMallocPitch", "createBufferRect"},
    {HostCall::Function, false, "cudaMemcpy2D", "copyRect"},
    {HostCall::Function, false, "cudaMemcpyToSymbol", "writeVariable"},
    {HostCall::Function, false, "cudaMemcpyFromSymbol", "readVariable"},
    {HostCall::Function, false, "cudaMemcpyToSymbolAsync", "enqueueWriteVariable"},
    {HostCall::Function, false, "cudaMemcpyFromSymbolAsync", "enqueueReadVariable"},
    {HostCall::Function, false, "cudaGetSymbolAddress", "getVariableBuffer"},
    {HostCall::Function, false, "cudaGetSymbolSize", "getVariableSize"},
    {HostCall::Function, false, "cudaGetDeviceCount", "getDeviceCount", "clGetDeviceIDs"},
    {HostCall::Function, false, "cudaGetDevice", "getDevice"},
    {HostCall::Function, false, "cudaSetDevice", "setDevice"},
    {HostCall::Function, false, "cudaDeviceReset", "resetDevice"},
    {HostCall::Function, false, "cudaThreadExit", "resetDevice"},
    {HostCall::Function, false, "cudaGetDeviceProperties", "getDeviceInfo", "clGetDeviceInfo"},
    {HostCall::Function, false, "cudaDeviceGetAttribute", "getDeviceValue", "clGetDeviceInfo"},
    {HostCall::Function, false, "cudaMemGetInfo", "getMemoryInfo"},
    {HostCall::Type, false, "cudaDeviceProp", "DeviceInfo"},
    {HostCall::Type, false, "cudaDeviceAttr", "DeviceValue"},
    {HostCall::Constant, false, "cudaStreamDefault", "queueDefault"},
    {HostCall::Constant, false, "cudaStreamNonBlocking", "queueIndependent"},
    {HostCall::Constant, false, "cudaHostAllocDefault", "hostBufferDefault"},
};

} // namespace cuport::terms
