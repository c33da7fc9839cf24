// Builds a whole .cl file, with what the device's driver needs added to it.
#pragma once

#include "../src/drivers/hardware.h"

namespace cuport::shim {

inline Traits traitsIn(const std::string &words) {
  Traits traits;
#define CUPORT_TRAIT(name, word)                                                                   \
  if (words.find(" " word " ") != std::string::npos)                                               \
    traits.add(Trait::name);
#include <cuport/kernel_traits.def>
  return traits;
}

/// The body of each kernel in `text` starts with CUPORT_OPENING.
inline Owned<cl_program> buildSource(const Hardware &hardware, cl_context context,
                                     const std::string &text, const std::string &options,
                                     const std::string &traits) {
  Additions added = hardware.driver->additionsFor(traitsIn(traits));
  const std::string whole =
      added.prelude + "#define CUPORT_OPENING " + added.opening + "\n" + text + added.ending;
  hardware.driver->beforeCompiling();
  const char *start = whole.c_str();
  Owned<cl_program> program(CL_CREATE(clCreateProgramWithSource, context, 1, &start, nullptr));
  if (CL_TRY(clBuildProgram, program.get(), 1, &hardware.id,
             hardware.buildOptions(options + added.options).c_str(), nullptr, nullptr))
    fail(cudaErrorInvalidKernelImage,
         hardware.name + " refused the kernels:\n" +
             CL_TEXT(clGetProgramBuildInfo, program.get(), hardware.id, CL_PROGRAM_BUILD_LOG));
  return program;
}

} // namespace cuport::shim
