// The OpenCL objects behind a port, for mixing in plain OpenCL. The shim keeps owning them.
#pragma once

#include "../driver_types.h"

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>

/// Each returns null, and sets the last error, if it fails.
namespace cuport {

/// Those of the current device.
cl_device_id nativeDevice();
cl_context nativeContext();

/// The in-order queue behind a stream. Commands added straight after this call also follow the
/// other streams as CUDA's would.
cl_command_queue nativeQueue(cudaStream_t stream = nullptr);

/// The buffer that holds `pointer`, and how far into it `pointer` is. Without `offset`, `pointer`
/// must be the start of an allocation.
cl_mem nativeBuffer(const void *pointer, size_t *offset = nullptr);

} // namespace cuport
