#include "verify/kernels.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Regex.h"

namespace cuport::verify {
namespace {

/// The C++ name behind a symbol, without what each compiler adds to keep it private to its file.
std::string commonName(llvm::StringRef symbol) {
  size_t length = 0;
  if (symbol.consume_front("__nv_static_") && !symbol.consumeInteger(10, length))
    symbol = symbol.substr(length + 2);
  std::string name = llvm::demangle(symbol.split('.').first);
  static const llvm::Regex privateScope("_INTERNAL_[A-Za-z0-9_]*::");
  while (privateScope.match(name))
    name = privateScope.sub("", name);
  return name;
}

template <class T>
const T *find(const std::map<std::string, T> &bySymbol, Backend backend, const std::string &name,
              const std::map<std::string, std::string> &openclSymbols) {
  auto symbol = openclSymbols.find(name);
  bool isRenamed = backend == Backend::OpenCL && symbol != openclSymbols.end();
  auto found = bySymbol.find(isRenamed ? symbol->second : name);
  if (found == bySymbol.end() && backend == Backend::Cuda)
    found = llvm::find_if(bySymbol, [wanted = commonName(name)](const auto &entry) {
      return commonName(entry.first) == wanted;
    });
  return found == bySymbol.end() ? nullptr : &found->second;
}

} // namespace

void Kernels::addNames(const device::Program &program) {
  for (const device::Kernel &kernel : program.kernels)
    kernelSymbols[kernel.signature] = kernel.symbol;
  for (const device::Variable &variable : program.variables)
    variableSymbols[variable.name] = variable.symbol;
}

const lower::KernelLayout *Kernels::findKernel(Backend backend, const std::string &name) const {
  return find(layouts.kernels, backend, name, kernelSymbols);
}

const lower::Layout::Field *Kernels::findVariable(Backend backend, const std::string &name) const {
  return find(layouts.variables, backend, name, variableSymbols);
}

} // namespace cuport::verify
