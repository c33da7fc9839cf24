// Where each of the user's files goes in a port.
#pragma once

#include "rewriters/host/rewrite.h"
#include "tool/support/source.h"

#include <filesystem>

namespace cuport::tool {

/// The tree that holds the sources is mirrored, and headers from elsewhere go to `external`.
class Layout {
public:
  Layout(llvm::ArrayRef<Source> sources, const host::Files &files);

  /// The path in the port, or an empty one for a folder that has no counterpart.
  std::string place(const std::filesystem::path &path) const;

private:
  std::filesystem::path root, outside, external = "external";
};

} // namespace cuport::tool
