#include "tool/support/port_layout.h"

namespace cuport::tool {
namespace {

using Path = std::filesystem::path;

bool isUnder(const Path &path, const Path &folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
         folder.end();
}

/// Widens `folder`, which may be empty, until it holds `file`.
void enclose(Path &folder, const Path &file) {
  if (folder.empty())
    folder = file.parent_path();
  while (!isUnder(file, folder))
    folder = folder.parent_path();
}

} // namespace

Layout::Layout(llvm::ArrayRef<Source> sources, const host::Files &files) {
  for (const Source &source : sources)
    enclose(root, source.path());
  // A project often keeps `include` beside `src`.
  auto isBeside = [&](const auto &file) {
    return !isUnder(file.first, root) && isUnder(file.first, root.parent_path());
  };
  if (sources.size() > 1 && llvm::any_of(files, isBeside))
    root = root.parent_path();
  for (const std::string &path : llvm::make_first_range(files))
    if (!isUnder(path, root))
      enclose(outside, path);
  auto isInTheWay = [&](const auto &file) { return isUnder(file.first, root / external); };
  while (llvm::any_of(files, isInTheWay))
    external += "_";
}

std::string Layout::place(const Path &path) const {
  if (isUnder(path, root))
    return path.lexically_relative(root);
  if (path == outside)
    return external;
  bool isExternal = !outside.empty() && isUnder(path, outside);
  return isExternal ? external / path.lexically_relative(outside) : "";
}

} // namespace cuport::tool
