// Builds a program, from the cache where it can.
#include "program.h"

#include "cache.h"
#include "nvidia.h"

namespace cuport::shim {
namespace {

std::string fitOptions(const Hardware &hardware, const std::string &source, std::string options) {
  const std::string rounding = "-cl-fp32-correctly-rounded-divide-sqrt";
  if (size_t at = options.find(rounding); at != std::string::npos && !hardware.roundsDivision) {
    options.erase(at, rounding.size());
    // Oclgrind does not promise it, but divides on the host.
    if (hardware.platformName != "Oclgrind")
      warn(hardware.name + " does not round float division and square roots exactly, so their last "
                           "bits may differ from CUDA's");
  }
  if (hardware.warpTier == WarpTier::Ptx)
    options += ptxMacros(hardware.architecture, source, options);
  else if (hardware.warpTier == WarpTier::SubGroups)
    options += " -DCUPORT_SUB_GROUPS";
  if (hardware.poclVersion)
    options += " -DCUPORT_POCL=" + std::to_string(hardware.poclVersion);

  // Some drivers print their warnings among the program's own output.
  return options + " -w";
}

bool usesCache(const Hardware &hardware, const std::string &source) {
  std::string wanted = setting("CUPORT_CACHE");
  if (wanted == "off" || source.find("#include") != std::string::npos)
    return false;
  // PoCL has a cache of its own, and compiles every kernel once more to produce a binary.
  // Oclgrind's reports need the source.
  return wanted == "on" || (hardware.platformName != "Portable Computing Language" &&
                            hardware.platformName != "Oclgrind");
}

cl_int build(const Device &device, cl_program program, const std::string &options) {
  return CL_TRY(clBuildProgram, program, 1, &device.hardware.id, options.c_str(), nullptr, nullptr);
}

Owned<cl_program> fromBinary(Device &device, const std::string &binary,
                             const std::string &options) {
  auto *bytes = reinterpret_cast<const unsigned char *>(binary.data());
  size_t size = binary.size();
  cl_int status = CL_SUCCESS;
  Owned<cl_program> program(clCreateProgramWithBinary(device.context.get(), 1, &device.hardware.id,
                                                      &size, &bytes, nullptr, &status));
  if (traced("clCreateProgramWithBinary", status) || build(device, program.get(), options))
    return nullptr;
  return program;
}

void store(const std::string &key, cl_program program) {
  size_t size = 0;
  if (CL_TRY(clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr) ||
      size == 0)
    return;
  std::string binary(size, '\0');
  char *bytes = binary.data();
  if (!CL_TRY(clGetProgramInfo, program, CL_PROGRAM_BINARIES, sizeof bytes,
              static_cast<void *>(&bytes), nullptr))
    storeCached(key, binary);
}

} // namespace

Owned<cl_program> buildProgram(Device &device, const std::string &name, const std::string &source,
                               std::string options) {
  const Hardware &hardware = device.hardware;
  options = fitOptions(hardware, source, std::move(options));
  std::string key;
  if (usesCache(hardware, source)) {
    key = hardware.platformName + '\n' + hardware.name + '\n' + hardware.driver + '\n' + options +
          '\n' + source;
    if (std::optional<std::string> binary = loadCached(key))
      if (Owned<cl_program> program = fromBinary(device, *binary, options))
        return program;
  }

  const char *text = source.c_str();
  Owned<cl_program> program(
      CL_CREATE(clCreateProgramWithSource, device.context.get(), 1, &text, nullptr));
  if (cl_int status = build(device, program.get(), options)) {
    std::string reason = hardware.name + " refused " + name + ": " +
                         describeFailure("clBuildProgram", status) + "\n";
    if (!hardware.has("cl_khr_fp64") && source.find("double") != std::string::npos)
      reason += "This device has no double precision.\n";
    std::string log =
        CL_TEXT(clGetProgramBuildInfo, program.get(), hardware.id, CL_PROGRAM_BUILD_LOG);
    fail(cudaErrorInvalidKernelImage,
         reason + (hardware.architecture ? withoutPrologueLines(log, source) : log));
  }
  if (!key.empty())
    store(key, program.get());
  return program;
}

} // namespace cuport::shim
