// Built programs, kept on disk between runs. Any failure here only costs a rebuild.
#pragma once

#include "turn.h"

#include <optional>
#include <string>

namespace cuport::shim {

/// `key` is everything that the binary depends on.
std::optional<std::string> loadCached(const std::string &key);
void storeCached(const std::string &key, const std::string &binary);

/// Of all that want to make an entry, one at a time has this.
Turn turnToMake(const std::string &key);

/// An entry can also be found by a short name for its key.
struct CacheEntry {
  std::string key, binary;
};
std::string cacheNameOf(const std::string &key);
std::optional<CacheEntry> loadCachedByName(const std::string &name);

} // namespace cuport::shim
