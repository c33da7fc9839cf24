// usage: cuport-check FILE OPTIONS. Has a driver compile the file, for a build that has no Clang.
#include "program.h"

#include <fstream>
#include <iostream>
#include <regex>

namespace {

/// NVIDIA's log ignores `#line`, so its places are looked up in `text`.
std::string withOwnLines(std::string log, const std::string &text) {
  for (std::smatch place; std::regex_search(log, place, std::regex("<kernel>:([0-9]+)"));) {
    std::istringstream lines(text);
    std::string line, file;
    long number = 0;
    for (long left = std::stol(place[1]); left > 1 && std::getline(lines, line); left--, number++)
      if (line.rfind("#line ", 0) == 0)
        number = std::stol(line.substr(6)) - 1, file = line.substr(line.find('"') + 1);
    log.replace(place.position(), place.length(),
                file.substr(0, file.find('"')) + ":" + std::to_string(number));
  }
  return log;
}

} // namespace

int main(int count, char **words) try {
  using namespace cuport::shim;
  std::string text;
  if (count != 3 || !std::getline(std::ifstream(words[1]), text, '\0'))
    return 2;
  try {
    std::vector<Hardware> all = findHardware();
    const Hardware &device = all[chooseHardware(all).front()];
    Owned<cl_context> context(CL_CREATE(clCreateContext, nullptr, 1, &device.id, nullptr, nullptr));
    buildSource(device, context.get(), text, words[2], " sees-blocks ");
  } catch (const Error &error) {
    bool isRefused = error.code == cudaErrorInvalidKernelImage;
    std::cerr << (isRefused ? "" : "warning: the kernels are not checked: ")
              << withOwnLines(error.reason, text) << '\n';
    return isRefused;
  }
} catch (...) {
  return 2;
}
