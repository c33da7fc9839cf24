// Builds a program, from the cache where it can.
#include "build.h"

#include "binary.h"
#include "compile_notice.h"

#include <algorithm>

namespace cuport::shim {

Owned<cl_program> buildProgram(Device &device, const ProgramSource &source) {
  Unlocked building;
  const Hardware &hardware = device.hardware;
  const std::string options = hardware.buildOptions(source.options);
  // Every line keeps its number, so that a driver's log fits the file.
  const std::string prelude = source.prelude.empty() ? "" : source.prelude + "#line 1\n";
  const std::string whole = prelude + source.text;
  auto cached = [&] {
    return source.mayBeCached ? device.programs->find(options, whole) : nullptr;
  };
  if (Owned<cl_program> program = cached())
    return program;

  CompileNotice notice(hardware, source.kernel.empty() ? source.name : source.kernel);
  const Turn turn = device.programs->turnToBuild(options, whole);
  if (Owned<cl_program> program = cached())
    return program;
  device.driver.beforeCompiling();
  const char *text = whole.c_str();
  Owned<cl_program> program(
      CL_CREATE(clCreateProgramWithSource, device.context.get(), 1, &text, nullptr));
  if (cl_int status =
          CL_TRY(clBuildProgram, program.get(), 1, &hardware.id, options.c_str(), nullptr, nullptr))
    fail(cudaErrorInvalidKernelImage,
         hardware.name + " refused " + source.name + ": " +
             describeFailure("clBuildProgram", status) + "\n" +
             device.driver.renumberLog(
                 CL_TEXT(clGetProgramBuildInfo, program.get(), hardware.id, CL_PROGRAM_BUILD_LOG),
                 std::count(prelude.begin(), prelude.end(), '\n')));
  if (std::optional<std::string> edited = device.driver.editBinary(whole, program.get()))
    program = loadBinary(device.context.get(), hardware.id, *edited, options);
  if (!program)
    fail(cudaErrorInvalidKernelImage, hardware.name + " refused the binary of " + source.name);
  if (source.mayBeCached)
    device.programs->store(options, whole, program.get());
  return program;
}

} // namespace cuport::shim
