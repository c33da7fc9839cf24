// OpenCL's status codes, as text and as CUDA's errors.
#include "opencl.h"

#include <cstdio>

namespace cuport::shim {
namespace {

std::string nameOf(cl_int status) {
  switch (status) {
#define CUPORT_STATUS(name)                                                                        \
  case name:                                                                                       \
    return #name;
    CUPORT_STATUS(CL_DEVICE_NOT_FOUND)
    CUPORT_STATUS(CL_DEVICE_NOT_AVAILABLE)
    CUPORT_STATUS(CL_COMPILER_NOT_AVAILABLE)
    CUPORT_STATUS(CL_MEM_OBJECT_ALLOCATION_FAILURE)
    CUPORT_STATUS(CL_OUT_OF_RESOURCES)
    CUPORT_STATUS(CL_OUT_OF_HOST_MEMORY)
    CUPORT_STATUS(CL_BUILD_PROGRAM_FAILURE)
    CUPORT_STATUS(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)
    CUPORT_STATUS(CL_INVALID_VALUE)
    CUPORT_STATUS(CL_INVALID_COMMAND_QUEUE)
    CUPORT_STATUS(CL_INVALID_MEM_OBJECT)
    CUPORT_STATUS(CL_INVALID_BINARY)
    CUPORT_STATUS(CL_INVALID_BUILD_OPTIONS)
    CUPORT_STATUS(CL_INVALID_KERNEL_NAME)
    CUPORT_STATUS(CL_INVALID_ARG_VALUE)
    CUPORT_STATUS(CL_INVALID_ARG_SIZE)
    CUPORT_STATUS(CL_INVALID_KERNEL_ARGS)
    CUPORT_STATUS(CL_INVALID_WORK_GROUP_SIZE)
    CUPORT_STATUS(CL_INVALID_WORK_ITEM_SIZE)
    CUPORT_STATUS(CL_INVALID_OPERATION)
    CUPORT_STATUS(CL_INVALID_BUFFER_SIZE)
    CUPORT_STATUS(CL_INVALID_GLOBAL_WORK_SIZE)
#undef CUPORT_STATUS
  default:
    return "status " + std::to_string(status);
  }
}

} // namespace

void trace(const char *function, cl_int status) {
  std::fprintf(stderr, "  %s%s\n", function, status ? (": " + nameOf(status)).c_str() : "");
}

std::string describeFailure(const char *function, cl_int status) {
  return std::string(function) + " failed with " + nameOf(status);
}

void failOpenCL(const char *function, cl_int status) {
  if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY)
    fail(cudaErrorMemoryAllocation, describeFailure(function, status));
  fail(cudaErrorUnknown, describeFailure(function, status));
}

} // namespace cuport::shim
