// The shim's driver for NVIDIA, on a machine that need not have such a GPU.
#pragma once

#include "../../../runtime-shim/src/drivers/hardware.h"
#include "interposing.h"

// NOLINTNEXTLINE(misc-definitions-in-headers)
cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t size, void *value,
                       size_t *needed) {
  if (device)
    return DRIVERS(clGetDeviceInfo)(device, what, size, value, needed);
  *static_cast<cl_uint *>(value) = 9;
  return CL_SUCCESS;
}

inline std::shared_ptr<const cuport::shim::Driver> standInForNvidia() {
  cuport::shim::Hardware hardware{};
  hardware.platformName = "NVIDIA CUDA";
  return cuport::shim::Driver::of(hardware);
}

inline std::string nvidiaPreludeFor(cuport::shim::Trait trait) {
  cuport::shim::Traits traits;
  traits.add(trait);
  return standInForNvidia()->additionsFor(traits).prelude;
}
