// For tests that define an OpenCL function themselves, to see or change what the shim asks.
#pragma once

#define CL_TARGET_OPENCL_VERSION 200
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>

#include <dlfcn.h>

/// The loader's own function of that name.
#define DRIVERS(name) reinterpret_cast<decltype(&(name))>(dlsym(RTLD_NEXT, #name))
