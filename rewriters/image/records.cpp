// Writes the lines that runtime-shim/src/programs/image.cpp reads.
#include "rewriters/image/records.h"

#include "runtime-shim/include/cuport/image_format.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"

namespace cuport::image {
namespace {

using device::Parameter;

constexpr const char *traitWords[] = {
#define CUPORT_TRAIT(name, word) word,
#include "runtime-shim/include/cuport/kernel_traits.def"
};

std::string digestOf(llvm::StringRef text) {
  return llvm::utohexstr(__digestOf(text.data(), text.size()), /*LowerCase=*/true);
}

void writeParameter(const Parameter &parameter, llvm::raw_ostream &out) {
  constexpr const char *kinds[] = {"value",          "integer", "pointer",   "constant",
                                   "dynamic-shared", "state",   "address-of"};
  out << (parameter.isRestrict ? "  restrict " : "  ") << kinds[parameter.kind];
  if (parameter.kind <= Parameter::Integer)
    out << ' ' << parameter.size << ' ' << parameter.alignment;
  out << ' ' << parameter.name << ' ' << parameter.declaration << '\n';
}

/// What no signature shows.
void writeNeeds(const device::Kernel &kernel, llvm::raw_ostream &out) {
  if (kernel.sharedBytes)
    out << "  shared-bytes " << kernel.sharedBytes << '\n';
  if (kernel.privateBytes)
    out << "  private-bytes " << kernel.privateBytes << '\n';
  if (!kernel.traits.empty()) {
    out << "  traits";
    for (device::Trait trait : kernel.traits)
      out << ' ' << traitWords[int(trait)];
    out << '\n';
  }
}

void writeKernel(const device::Kernel &kernel, bool withSymbol, llvm::raw_ostream &out) {
  out << "kernel " << kernel.name << (withSymbol ? " " + kernel.symbol : "") << '\n';
  for (const Parameter &parameter : kernel.parameters)
    writeParameter(parameter, out);
  for (auto [parameter, offset] : kernel.heldPointers)
    out << "  holds-pointer " << parameter << ' ' << offset << '\n';
  if (!kernel.formOf.empty())
    out << "  form-of " << kernel.formOf << (kernel.needsWholeWarps ? " whole-warps\n" : "\n");
  if (kernel.maxThreads)
    out << "  threads " << kernel.maxThreads << '\n';
  if (kernel.minBlocks)
    out << "  blocks " << kernel.minBlocks << '\n';
  writeNeeds(kernel, out);
  out << "  lines";
  for (auto [first, last] : kernel.lines)
    out << ' ' << first << '-' << last;
  out << '\n';
}

bool hasValue(const device::Variable &variable) {
  return llvm::any_of(variable.initialBytes, [](uint8_t byte) { return byte != 0; });
}

void writeVariable(const device::Variable &variable, bool withSymbol, bool copiesHost,
                   llvm::raw_ostream &out) {
  out << "variable " << variable.name << ' ' << variable.size
      << (withSymbol && !variable.symbol.empty() ? " " + variable.symbol : "") << '\n';
  if (variable.isManaged)
    out << "  managed\n";
  llvm::StringRef bytes = llvm::toStringRef(variable.initialBytes).rtrim('\0');
  constexpr size_t perLine = 40;
  if (copiesHost && variable.matchesHost)
    out << "  copies-host\n";
  else
    for (; !bytes.empty(); bytes = bytes.substr(perLine))
      out << "  bytes " << llvm::toHex(bytes.take_front(perLine), /*LowerCase=*/true) << '\n';
  for (const auto &[offset, target, addend] : variable.addresses)
    out << "  address " << offset << ' ' << target << ' ' << addend << '\n';
}

std::string write(const device::Program &program, bool isEditable, bool withSymbols,
                  llvm::function_ref<bool(const device::Variable &)> hasHostCopy) {
  std::string text;
  llvm::raw_string_ostream out(text);
  out << CUPORT_IMAGE_VERSION "\noptions " << program.buildOptions << "\narchitecture "
      << program.architecture << '\n';
  if (isEditable)
    out << "digest " << digestOf(program.source) << '\n';
  for (const device::Kernel &kernel : program.kernels)
    writeKernel(kernel, withSymbols, out);
  for (const device::Kernel &form : program.directForms)
    writeKernel(form, /*withSymbol=*/false, out);
  for (const device::Variable &variable : program.variables)
    writeVariable(variable, withSymbols, hasValue(variable) && hasHostCopy(variable), out);
  return text;
}

} // namespace

std::string recordsOf(const device::Program &program, bool isEditable,
                      llvm::function_ref<bool(const device::Variable &)> hasHostCopy) {
  return write(program, isEditable, /*withSymbols=*/false, hasHostCopy);
}

std::string portRecordsOf(const device::Program &program,
                          llvm::function_ref<bool(const device::Kernel &)> hasStub,
                          llvm::function_ref<bool(const device::Variable &)> isHostsData) {
  std::string text;
  llvm::raw_string_ostream out(text);
  out << "# What the full shim must know beyond the kernels' signatures. A new kernel needs no "
         "lines here.\n"
      << "architecture " << program.architecture << '\n';
  for (const device::Kernel &kernel : program.kernels) {
    out << "kernel " << kernel.name << '\n';
    for (auto [parameter, offset] : kernel.heldPointers)
      out << "  holds-pointer " << kernel.parameters[parameter].name << ' ' << offset << '\n';
    // Only a stub can be asked for its limit, which would not follow a change of a constant.
    if (kernel.maxThreads && hasStub(kernel))
      out << "  threads " << kernel.maxThreads << '\n';
    writeNeeds(kernel, out);
  }
  for (const device::Variable &variable : program.variables)
    writeVariable(variable, /*withSymbol=*/false, isHostsData(variable), out);
  return text;
}

std::string imageOf(const device::Program &program) {
  std::string text = write(program, /*isEditable=*/false, /*withSymbols=*/true,
                           [](const device::Variable &) { return false; });
  text += llvm::formatv("source {0}\n", program.source.size()).str() + program.source;
  return text + "end " + digestOf(text) + "\n";
}

} // namespace cuport::image
