// The C++ that ties each stub and variable to its OpenCL program: see <cuport/table.h>.
#include "rewriters/host/table.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace cuport::host {
namespace {

using llvm::formatv;

template <class Defined> bool names(const Entity &entity, unsigned unit, const Defined &defined) {
  return entity.symbol == defined.symbol && (entity.isExternal || unit == defined.unit);
}

std::string traitsOf(const device::Kernel &kernel) {
  std::string traits = kernel.loadsPointers ? ".loadsPointers()" : "";
  if (kernel.maxThreads != 0)
    traits += formatv(".maxThreads({0})", kernel.maxThreads);
  return traits;
}

std::string traitsOf(const device::Variable &variable, bool hasHostCopy) {
  std::string traits = variable.isManaged ? ".managed()" : "";
  llvm::StringRef bytes = llvm::toStringRef(variable.initialBytes).rtrim('\0');
  if (bytes.empty())
    return traits;
  if (hasHostCopy && variable.matchesHost)
    return traits + ".initialized()";
  return formatv("{0}.initialized({1}, {2})", traits, quote(bytes), bytes.size());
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

std::string defineProgram(llvm::StringRef name, llvm::StringRef fileName, llvm::StringRef source,
                          const device::Program &program) {
  return formatv("const cuport::Program {0} = {{\n    {1}, {2}, {3}};\n", name, quote(fileName),
                 source, quote(program.buildOptions));
}

std::vector<std::string> entriesFor(llvm::ArrayRef<Entity> entities, unsigned unit,
                                    const device::Program &program) {
  std::map<llvm::StringRef, const Entity *> bySymbol;
  for (const Entity &entity : entities)
    bySymbol.emplace(entity.symbol, &entity);
  std::vector<std::string> entries;
  auto add = [&](const auto &defined, const std::string &text, const std::string &traits) {
    auto found = bySymbol.find(defined.symbol);
    if (found != bySymbol.end() && names(*found->second, unit, defined))
      entries.push_back(found->second->opening + quote(text) + ")" + traits);
  };
  for (const device::Kernel &kernel : program.kernels)
    add(kernel, kernel.signature, traitsOf(kernel));
  for (const device::Variable &variable : program.variables)
    add(variable, variable.name, traitsOf(variable, true));
  return entries;
}

std::vector<std::string> otherEntries(llvm::ArrayRef<Unit> units, const device::Program &program) {
  std::vector<std::string> entries;
  for (const device::Variable &variable : program.variables) {
    bool isNamed = false;
    for (auto [index, unit] : llvm::enumerate(units))
      for (const Entity &entity : unit.entities)
        isNamed |= names(entity, index, variable);
    if (!isNamed)
      entries.push_back(formatv("cuport::hiddenVariable({0}, {1}){2}", quote(variable.name),
                                variable.size, traitsOf(variable, false)));
    for (const auto &[offset, target, addend] : variable.addresses)
      entries.push_back(formatv("cuport::address({0}, {1}, {2}, {3})", quote(variable.name), offset,
                                quote(target), addend));
  }
  return entries;
}

std::string defineTable(llvm::StringRef name, llvm::ArrayRef<std::string> entries) {
  if (entries.empty())
    return "";
  return formatv("CUPORT_TABLE({0},\n    {1});\n", name, llvm::join(entries, ",\n    "));
}

} // namespace cuport::host
