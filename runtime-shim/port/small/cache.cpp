// Keeps the latest binary of each .cl file on disk. Any failure here only costs a rebuild.
#include "../../src/os/process.h"
#include "../program.h"
#include "session.h"

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>

namespace cuport::shim {

Owned<cl_program> loadOrBuild(Session &session, const Source &source, const std::string &options) {
  const Hardware &device = session.hardware;
  auto build = [&] {
    return buildSource(device, session.context.get(), source.text, options, source.traits);
  };
  std::string base = setting(setting("XDG_CACHE_HOME").empty() ? "LOCALAPPDATA" : "XDG_CACHE_HOME");
  std::filesystem::path folder =
      (base.empty() ? setting("HOME") + "/.cache" : base) + "/cuport/programs";
  if (!device.driver->wantsCache || setting("CUPORT_CACHE") == "off" ||
      source.text.find("#include") != std::string::npos)
    return build();
  Additions added = device.driver->additionsFor(traitsIn(source.traits));
  const std::string all = device.buildOptions(options + added.options),
                    owner = source.name + device.name + all;
  const std::string key =
      owner + device.driverVersion + added.prelude + added.opening + source.text + '\0';
  const std::string path = (folder / std::to_string(std::hash<std::string>()(owner))).string();

  std::string kept = (std::ostringstream() << std::ifstream(path, std::ios::binary).rdbuf()).str();
  size_t size = kept.size() - key.size();
  if (kept.rfind(key, 0) == 0) {
    const auto *bytes = reinterpret_cast<const unsigned char *>(&kept[key.size()]);
    Owned<cl_program> program(clCreateProgramWithBinary(session.context.get(), 1, &device.id, &size,
                                                        &bytes, nullptr, nullptr));
    if (program &&
        !CL_TRY(clBuildProgram, program.get(), 1, &device.id, all.c_str(), nullptr, nullptr))
      return program;
  }
  Owned<cl_program> program = build();
  std::string binary(CL_INFO(size_t, clGetProgramInfo, program.get(), CL_PROGRAM_BINARY_SIZES), 0);
  char *bytes = binary.data();
  CL(clGetProgramInfo, program.get(), CL_PROGRAM_BINARIES, sizeof bytes,
     static_cast<void *>(&bytes), nullptr);
  // Another process sees a whole file or none.
  std::error_code ignored;
  std::filesystem::create_directories(folder, ignored);
  const std::string draft = path + "." + std::to_string(std::random_device()());
  if (std::ofstream(draft, std::ios::binary) << key << binary << std::flush)
    std::filesystem::rename(draft, path, ignored);
  return program;
}

} // namespace cuport::shim
