// usage: cuport-check FILE OPTIONS. Has a driver compile the file, for a build that has no Clang.
#include "program.h"

#include <cstdio>
#include <ctime>

int main(int, char **words) try { // NOLINT(bugprone-exception-escape)
  using namespace cuport::shim;
  std::vector<Hardware> all = findHardware();
  const Hardware &device = all[chooseHardware(all).front()];
  Owned<cl_context> context(CL_CREATE(clCreateContext, nullptr, 1, &device.id, nullptr, nullptr));
  // The time keeps a driver's cache from answering for an earlier text of the file.
  buildSource(device, context.get(), "#include \"" + std::string(words[1]) + "\"\n",
              words[2] + (" -DCUPORT_TIME=" + std::to_string(std::time(nullptr))), "");
} catch (const cuport::shim::Error &error) {
  bool isRefused = error.code == cudaErrorInvalidKernelImage;
  std::fprintf(stderr, "%s%s\n",
               isRefused ? "" : "warning: the kernels are not checked: ", error.reason.c_str());
  return isRefused;
}
