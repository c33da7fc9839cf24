// A program's key is the device, a line of build options, and the source.
#include "program_cache.h"

#include "../os/cache.h"
#include "../os/process.h"
#include "../os/program.h"
#include "binary.h"

#include <algorithm>
#include <sstream>

namespace cuport::shim {
namespace {

constexpr size_t mostLoadedAhead = 256;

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
    expected.emplace_back().name = name;
  if (expected.empty())
    return;
  loader = std::async(std::launch::async, [this] {
    for (Expected &one : expected)
      if (!isClosing)
        loadOnce(one);
  });
}

std::string ProgramCache::keyOf(const std::string &options, const std::string &source) const {
  return prefix + options + '\n' + source;
}

Owned<cl_program> ProgramCache::load(const std::string &name, std::string &key) const {
  std::optional<CacheEntry> entry = loadCachedByName(name);
  if (!entry || entry->key.compare(0, prefix.size(), prefix) != 0)
    return nullptr;
  key = std::move(entry->key);
  std::string options = key.substr(prefix.size(), key.find('\n', prefix.size()) - prefix.size());
  return loadBinary(context, hardware.id, entry->binary, options);
}

void ProgramCache::loadOnce(Expected &one) const {
  std::call_once(one.loading, [&] { one.program = load(one.name, one.key); });
}

Owned<cl_program> ProgramCache::find(const std::string &options, const std::string &source) {
  if (!isOn)
    return nullptr;
  const std::string key = keyOf(options, source), name = cacheNameOf(key);
  noteUse(name);
  for (Expected &one : expected)
    if (one.name == name) {
      loadOnce(one);
      std::lock_guard<std::mutex> held(mutex);
      if (one.program && one.key == key)
        return std::move(one.program);
    }
  std::string found;
  Owned<cl_program> program = load(name, found);
  return found == key ? std::move(program) : nullptr;
}

void ProgramCache::store(const std::string &options, const std::string &source,
                         cl_program program) {
  if (const std::string binary = isOn ? binaryOf(program) : ""; !binary.empty())
    storeCached(keyOf(options, source), binary);
}

void ProgramCache::noteUse(const std::string &name) {
  std::lock_guard<std::mutex> held(mutex);
  if (used.size() < mostLoadedAhead && std::find(used.begin(), used.end(), name) == used.end())
    used.push_back(name);
}

void ProgramCache::letLoaderRun() const {
  constexpr std::chrono::milliseconds longest(10);
  if (loader.valid())
    loader.wait_for(longest);
}

void ProgramCache::close() {
  if (isClosing.exchange(true))
    return;
  if (loader.valid())
    loader.wait();
  std::lock_guard<std::mutex> held(mutex);
  auto isSame = [](const std::string &name, const Expected &one) { return name == one.name; };
  if (used.empty() ||
      std::equal(used.begin(), used.end(), expected.begin(), expected.end(), isSame))
    return;
  std::string names;
  for (const std::string &name : used)
    names += name + '\n';
  storeCached(listKey, names);
}

} // namespace cuport::shim
