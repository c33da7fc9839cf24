// The glossary's data files, and the small tables in them.
#include "rewriters/terms/table.h"

#include "rewriters/ir/diagnostics.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

namespace cuport::terms {

std::string readInstalled(const llvm::Twine &path) {
  auto file = llvm::MemoryBuffer::getFile(path);
  if (!file)
    internalError("cannot read '" + path + "': " + file.getError().message());
  return (*file)->getBuffer().str();
}

std::vector<Row> rowsOf(llvm::StringRef table) {
  std::vector<Row> rows;
  for (llvm::StringRef line : llvm::split(table, '\n')) {
    auto [first, rest] = line.split('|');
    auto [second, third] = rest.split('|');
    if (!line.empty() && !line.starts_with("#"))
      rows.push_back({first.trim(), second.trim(), third.trim()});
  }
  return rows;
}

llvm::GlobPattern globOf(llvm::StringRef pattern) {
  constexpr size_t mostAlternatives = 256;
  auto glob = llvm::GlobPattern::create(pattern, mostAlternatives);
  if (!glob)
    internalError("bad pattern '" + pattern + "': " + llvm::toString(glob.takeError()));
  return std::move(*glob);
}

} // namespace cuport::terms
