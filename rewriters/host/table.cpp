// The C++ that ties each stub and variable to its OpenCL program: see <cuport/table.h>.
#include "rewriters/host/table.h"

#include "rewriters/image/records.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace cuport::host {
namespace {

using llvm::formatv;

template <class Defined> bool names(const Entity &entity, unsigned unit, const Defined &defined) {
  return entity.symbol == defined.symbol && (entity.isExternal || unit == defined.unit);
}

template <class Defined>
const Entity *entityOf(const Defined &defined, llvm::ArrayRef<Unit> units) {
  for (auto [index, unit] : llvm::enumerate(units))
    for (const Entity &entity : unit.entities)
      if (names(entity, index, defined))
        return &entity;
  return nullptr;
}

} // namespace

std::string quote(llvm::StringRef bytes) {
  std::string escaped;
  llvm::raw_string_ostream out(escaped);
  out.write_escaped(bytes);
  for (size_t at = escaped.find("??"); at != std::string::npos; at = escaped.find("??", at))
    escaped.insert(at + 1, "\\"); // No trigraphs.
  return '"' + escaped + '"';
}

std::string recordsOf(const device::Program &program, llvm::ArrayRef<Unit> units, Style style) {
  auto hasHostCopy = [&](const device::Variable &variable) {
    return entityOf(variable, units) != nullptr;
  };
  return image::recordsOf(program, style == Style::Readable, hasHostCopy);
}

std::string portRecordsOf(const device::Program &program, llvm::ArrayRef<Unit> units) {
  return image::portRecordsOf(
      program, [&](const device::Kernel &kernel) { return entityOf(kernel, units) != nullptr; },
      [&](const device::Variable &variable) {
        const Entity *entity = entityOf(variable, units);
        return entity && !entity->isHandle;
      });
}

std::string defineProgram(llvm::StringRef name, llvm::StringRef fileName, llvm::StringRef source,
                          llvm::StringRef records) {
  return formatv("const cuport::Program {0} = {{\n    {1}, {2}, {3}};\n", name, quote(fileName),
                 source, records);
}

std::vector<std::string> entriesFor(llvm::ArrayRef<Entity> entities, unsigned unit,
                                    const device::Program &program) {
  std::map<llvm::StringRef, const Entity *> bySymbol;
  for (const Entity &entity : entities)
    bySymbol.emplace(entity.symbol, &entity);
  std::vector<std::string> entries;
  auto add = [&](const auto &defined) {
    auto found = bySymbol.find(defined.symbol);
    if (found != bySymbol.end() && names(*found->second, unit, defined))
      entries.push_back(found->second->opening + quote(defined.name) + ")");
  };
  for (const device::Kernel &kernel : program.kernels)
    add(kernel);
  for (const device::Variable &variable : program.variables)
    add(variable);
  return entries;
}

std::string defineTable(llvm::StringRef name, llvm::ArrayRef<std::string> entries) {
  if (entries.empty())
    return "";
  return formatv("CUPORT_TABLE({0},\n    {1});\n", name, llvm::join(entries, ",\n    "));
}

} // namespace cuport::host
