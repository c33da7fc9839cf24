#include "binary.h"

namespace cuport::shim {

std::string binaryOf(cl_program program) {
  size_t size = 0;
  if (CL_TRY(clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr))
    return {};
  std::string binary(size, '\0');
  char *bytes = binary.data();
  if (size && CL_TRY(clGetProgramInfo, program, CL_PROGRAM_BINARIES, sizeof bytes,
                     static_cast<void *>(&bytes), nullptr))
    return {};
  return binary;
}

Owned<cl_program> loadBinary(cl_context context, cl_device_id device, const std::string &binary,
                             const std::string &options) {
  auto *bytes = reinterpret_cast<const unsigned char *>(binary.data());
  size_t size = binary.size();
  cl_int status = CL_SUCCESS;
  Owned<cl_program> program(
      clCreateProgramWithBinary(context, 1, &device, &size, &bytes, nullptr, &status));
  if (traced("clCreateProgramWithBinary", status) ||
      CL_TRY(clBuildProgram, program.get(), 1, &device, options.c_str(), nullptr, nullptr))
    return nullptr;
  return program;
}

} // namespace cuport::shim
