// A device's context, and its failures.
#include "device.h"

#include <algorithm>

namespace cuport::shim {

Device::Device(const Hardware &hardware, int number)
    : hardware(hardware), driver(*hardware.driver), number(number) {
  driver.start();
  // The device implies its platform, and Debian's loader refuses one that it did not find itself.
  context.reset(CL_CREATE(clCreateContext, nullptr, 1, &hardware.id, nullptr, nullptr));
  programs = std::make_unique<ProgramCache>(hardware, context.get());
  service.reset(CL_CREATE(clCreateCommandQueue, context.get(), hardware.id, 0));
}

size_t Device::countPart() {
  static size_t count = 0;
  return count++;
}

void Device::dropParts() {
  // A part's destructor may ask for another.
  while (!parts.empty())
    std::exchange(parts, {}).clear();
}

void Device::breakDown(cudaError_t code, std::string reason) {
  requireWorking();
  fault = code;
  fail(code, std::move(reason));
}

void Device::checkWait(const char *function, cl_int status) {
  if (status == CL_SUCCESS)
    return requireWorking();
  breakDown(driver.usualFault, "queued work failed, as after a bad memory access: " +
                                   describeFailure(function, status));
}

void Device::await(Marker marker) { // NOLINT: a copy, since the owner may drop it meanwhile
  cl_event event = marker.get();
  cl_int status;
  {
    Unlocked waiting;
    status = CL_TRY(clWaitForEvents, 1, &event);
  }
  checkWait("clWaitForEvents", status);
}

bool Device::reached(const Marker &marker) {
  auto status = CL_INFO(cl_int, clGetEventInfo, marker.get(), CL_EVENT_COMMAND_EXECUTION_STATUS);
  checkWait("a command", std::min(status, CL_SUCCESS));
  return status == CL_COMPLETE;
}

Owned<cl_mem> createPlainBuffer(Device &device, size_t size, cl_mem_flags flags) {
  cl_int status = CL_SUCCESS;
  flags |= CL_MEM_READ_WRITE | device.driver.unlimitedSize;
  Owned<cl_mem> buffer(clCreateBuffer(device.context.get(), flags, size, nullptr, &status));
  require(traced("clCreateBuffer", status) == CL_SUCCESS, cudaErrorMemoryAllocation);
  return buffer;
}

} // namespace cuport::shim
