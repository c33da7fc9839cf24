// Keeps the kernels of Thrust and CUB out of the file that people read.
#include "rewriters/image/split.h"

#include "llvm/ADT/STLExtras.h"

namespace cuport::image {
namespace {

using device::Kernel;
using device::Program;

/// Only the user's code has places.
bool isLibrarys(const Kernel &kernel) { return !kernel.location; }

/// The kernels of one kind, with the lines that they need and no variables.
Program partOf(const Program &whole, bool ofLibrary) {
  Program part = whole;
  llvm::erase_if(part.kernels, [&](const Kernel &one) { return isLibrarys(one) != ofLibrary; });
  std::vector<bool> isNeeded(whole.origins.size() + 1);
  for (const Kernel &kernel : part.kernels)
    for (auto [first, last] : kernel.lines)
      std::fill(isNeeded.begin() + long(first), isNeeded.begin() + long(last) + 1, true);

  part.source.clear();
  part.origins.clear();
  part.variables.clear();
  std::vector<size_t> newNumbers = {0};
  llvm::StringRef line, rest = whole.source;
  for (const Location &origin : whole.origins) {
    std::tie(line, rest) = rest.split('\n');
    if (isNeeded[newNumbers.size()]) {
      part.source.append(line).push_back('\n');
      part.origins.push_back(origin);
    }
    newNumbers.push_back(part.origins.size());
  }
  for (Kernel &kernel : part.kernels)
    for (auto &[first, last] : kernel.lines)
      first = newNumbers[first], last = newNumbers[last];
  return part;
}

bool uses(const Program &program, const device::Variable &variable) {
  return llvm::any_of(program.kernels, [&](const Kernel &kernel) {
    return llvm::any_of(kernel.parameters, [&](const device::Parameter &parameter) {
      return parameter.name == variable.name;
    });
  });
}

} // namespace

std::optional<Split> splitOffLibrary(const Program &program) {
  if (llvm::none_of(program.kernels, isLibrarys))
    return std::nullopt;
  Split split = {partOf(program, false), partOf(program, true)};
  for (const device::Variable &variable : program.variables) {
    bool isLibrarysOwn = uses(split.library, variable);
    if (!variable.addresses.empty() || (isLibrarysOwn && uses(split.own, variable)))
      return std::nullopt;
    (isLibrarysOwn ? split.library : split.own).variables.push_back(variable);
  }
  return split;
}

} // namespace cuport::image
