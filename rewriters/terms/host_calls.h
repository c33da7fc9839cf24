// The runtime calls that have one OpenCL counterpart, and the shim's name for each.
#pragma once

#include <string_view>

namespace cuport::terms {

struct HostCall {
  std::string_view cuda;
  /// If not empty, the row holds where this is the last argument, and the port leaves it out.
  std::string_view direction;
  /// The function in the namespace `cuport`.
  std::string_view shim;
  /// The OpenCL function that it is named for, if there is just one.
  std::string_view opencl;
};

/// The first row that fits a call is the one to use.
inline constexpr HostCall hostCalls[] = {
    {"cudaMalloc", "", "createBuffer", "clCreateBuffer"},
    {"cudaFree", "", "releaseBuffer", "clReleaseMemObject"},
    {"cudaMemcpy", "cudaMemcpyHostToDevice", "writeBuffer", "clEnqueueWriteBuffer"},
    {"cudaMemcpy", "cudaMemcpyDeviceToHost", "readBuffer", "clEnqueueReadBuffer"},
    {"cudaMemcpy", "cudaMemcpyDeviceToDevice", "copyBuffer", "clEnqueueCopyBuffer"},
    {"cudaMemcpy", "", "copy", ""},
    {"cudaMemset", "", "fillBuffer", "clEnqueueFillBuffer"},
    {"cudaDeviceSynchronize", "", "finish", "clFinish"},
    {"cudaThreadSynchronize", "", "finish", "clFinish"},
};

} // namespace cuport::terms
