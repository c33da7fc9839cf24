#include "platforms.h"

#include "../os/process.h"

#include <CL/cl_ext.h>

#include <algorithm>
#include <sstream>

namespace cuport::shim {
namespace {

using Lister = decltype(&clGetPlatformIDs);

std::vector<cl_platform_id> listPlatforms(const char *name, Lister list) {
  cl_uint count = 0;
  if (cl_int status = traced(name, list(0, nullptr, &count)); status != CL_PLATFORM_NOT_FOUND_KHR)
    check(name, status);
  std::vector<cl_platform_id> platforms(count);
  if (count)
    check(name, traced(name, list(count, platforms.data(), nullptr)));
  return platforms;
}

/// Asks a driver as a loader would, by the rules of cl_khr_icd.
[[maybe_unused]] std::vector<cl_platform_id> platformsIn(const std::string &library) {
  const char *const entry = "clIcdGetPlatformIDsKHR";
  auto find = reinterpret_cast<decltype(&clGetExtensionFunctionAddress)>(
      findSymbol(library.c_str(), "clGetExtensionFunctionAddress"));
  if (void *list = find ? find(entry) : nullptr)
    return listPlatforms(entry, reinterpret_cast<Lister>(list));
  warn("OCL_ICD_FILENAMES names " + library + ", which is no OpenCL driver that can be loaded");
  return {};
}

} // namespace

std::vector<cl_platform_id> findPlatforms() {
  std::vector<cl_platform_id> platforms = listPlatforms("clGetPlatformIDs", clGetPlatformIDs);
#ifndef _WIN32
  // Khronos's loader reads this variable. Debian's does not, which would leave a program on the
  // CPU.
  std::istringstream libraries(setting("OCL_ICD_FILENAMES"));
  for (std::string library; std::getline(libraries, library, ':');)
    if (!library.empty())
      for (cl_platform_id platform : platformsIn(library))
        if (!std::count(platforms.begin(), platforms.end(), platform))
          platforms.push_back(platform);
#endif
  return platforms;
}

} // namespace cuport::shim
