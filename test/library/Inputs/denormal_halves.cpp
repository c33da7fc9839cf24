// Preloaded, this has a driver promise denormal halves. Intel's CPU runtime keeps them unpromised.
#include "../../runtime-shim/Inputs/interposing.h"

#include <CL/cl_ext.h>

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t room, void *value,
                       size_t *needed) {
  cl_int status = DRIVERS(clGetDeviceInfo)(device, what, room, value, needed);
  if (what == CL_DEVICE_HALF_FP_CONFIG && value)
    *static_cast<cl_device_fp_config *>(value) |= CL_FP_DENORM;
  return status;
}
