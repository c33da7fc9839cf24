// Built programs, kept on disk between runs. Any failure here only costs a rebuild.
#pragma once

#include <optional>
#include <string>

namespace cuport::shim {

/// `key` is everything that the binary depends on.
std::optional<std::string> loadCached(const std::string &key);
void storeCached(const std::string &key, const std::string &binary);

} // namespace cuport::shim
