// A program's key is the device, a line of build options, and the source.
#include "program_cache.h"

#include "../os/cache.h"
#include "../os/process.h"
#include "../os/program.h"
#include "binary.h"

#include <algorithm>
#include <chrono>
#include <sstream>

namespace cuport::shim {
namespace {

constexpr size_t mostLoadedAhead = 256;
constexpr std::chrono::milliseconds longestLoadingAhead(100);

bool isWanted(const Driver &driver) {
  std::string wanted = setting("CUPORT_CACHE");
  return wanted != "off" && (wanted == "on" || driver.wantsCache);
}

} // namespace

ProgramCache::ProgramCache(const Hardware &hardware, cl_context context)
    : hardware(hardware), context(context), isOn(isWanted(*hardware.driver)),
      prefix(hardware.platformName + '\n' + hardware.name + '\n' + hardware.driverVersion + '\n'),
      listKey("used by " + programPath() + '\n' + prefix) {
  if (!isOn)
    return;
  std::istringstream names(loadCached(listKey).value_or(""));
  for (std::string name; names >> name;)
    expected.push_back(name);
}

std::string ProgramCache::keyOf(const std::string &options, const std::string &source) const {
  return prefix + options + '\n' + source;
}

ProgramCache::Loaded ProgramCache::load(const std::string &name) const {
  std::optional<CacheEntry> entry = loadCachedByName(name);
  if (!entry || entry->key.compare(0, prefix.size(), prefix) != 0)
    return {};
  const std::string &key = entry->key;
  std::string options = key.substr(prefix.size(), key.find('\n', prefix.size()) - prefix.size());
  return {key, loadBinary(context, hardware.id, entry->binary, options)};
}

// NVIDIA's driver takes as long over that as over twenty launches.
void ProgramCache::createKernelsOf(cl_program program) {
  cl_uint count = 0;
  if (CL_TRY(clCreateKernelsInProgram, program, 0, nullptr, &count))
    return;
  std::vector<cl_kernel> kernels(count);
  if (CL_TRY(clCreateKernelsInProgram, program, count, kernels.data(), nullptr))
    return;
  for (cl_kernel kernel : kernels)
    kernelsAhead[{program, CL_TEXT(clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME)}].reset(
        kernel);
}

Owned<cl_kernel> ProgramCache::kernelIn(cl_program program, const std::string &name) {
  std::lock_guard<std::mutex> held(mutex);
  if (auto early = kernelsAhead.extract({program, name}))
    return std::move(early.mapped());
  return Owned<cl_kernel>(CL_CREATE(clCreateKernel, program, name.c_str()));
}

void ProgramCache::loadAhead() {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point end = Clock::now() + longestLoadingAhead;
  std::lock_guard<std::mutex> held(mutex);
  for (const std::string &name : expected) {
    if (std::find(used.begin(), used.end(), name) != used.end())
      continue;
    if (const Loaded &loaded = ahead[name] = load(name); loaded.program)
      createKernelsOf(loaded.program.get());
    if (Clock::now() > end)
      return;
  }
}

Owned<cl_program> ProgramCache::find(const std::string &options, const std::string &source) {
  if (!isOn)
    return nullptr;
  const std::string key = keyOf(options, source), name = cacheNameOf(key);
  std::unique_lock<std::mutex> held(mutex);
  if (used.size() < mostLoadedAhead && std::find(used.begin(), used.end(), name) == used.end())
    used.push_back(name);
  auto early = ahead.extract(name);
  held.unlock();
  Loaded loaded = early && early.mapped().program ? std::move(early.mapped()) : load(name);
  return loaded.key == key ? std::move(loaded.program) : nullptr;
}

Turn ProgramCache::turnToBuild(const std::string &options, const std::string &source) const {
  return setting("CUPORT_CACHE") == "off" ? Turn({}, 0) : turnToMake(keyOf(options, source));
}

void ProgramCache::store(const std::string &options, const std::string &source,
                         cl_program program) {
  if (const std::string binary = isOn ? binaryOf(program) : ""; !binary.empty())
    storeCached(keyOf(options, source), binary);
}

void ProgramCache::close() {
  std::lock_guard<std::mutex> held(mutex);
  if (used.empty() || used == expected)
    return;
  expected = used;
  std::string names;
  for (const std::string &name : used)
    names += name + '\n';
  storeCached(listKey, names);
}

} // namespace cuport::shim
