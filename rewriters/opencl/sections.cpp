// A kernel's part of the file is what would be printed if it were alone.
#include "rewriters/opencl/sections.h"

#include "rewriters/ir/usage.h"

namespace cuport::opencl {
namespace {

using device::Trait;

bool namesDouble(llvm::StringRef identifier) { return identifier.rtrim("234") == "double"; }

/// A literal that is converted to `float` is printed as one.
bool computesDouble(const ir::Function *function) {
  bool found = false;
  ir::forEachExpr(function->body, [&](ir::Expr *&expr) {
    found |= expr->type.is(ir::Type::Double) && !expr->is(ir::Expr::Floating);
  });
  return found;
}

/// Helpers are text to the translator too, so these are known by OpenCL's names for them.
std::set<Trait> traitsOf(llvm::StringRef text) {
  std::set<Trait> traits;
  forEachIdentifier(text, [&](llvm::StringRef name) {
    if (namesDouble(name))
      traits.insert(Trait::Doubles);
    else if (name == "cl_khr_int64_base_atomics")
      traits.insert(Trait::LongAtomics);
    else if (name == "sin" || name == "cos")
      traits.insert(Trait::DoubleSines);
    else if (name.starts_with("cuport_fast_"))
      traits.insert(Trait::FastMaths);
    else if (name == "cuport_atomic_add_float_global" || name == "cuport_atomic_add_double_global")
      traits.insert(Trait::AddsFloats);
    else if (name.starts_with("cuport_printf"))
      traits.insert(Trait::Prints);
    else if (name.starts_with("cuport_system_atomic_"))
      traits.insert(Trait::SystemAtomics);
  });
  return traits;
}

} // namespace

const char Sections::heading = 0, Sections::doubles = 0, Sections::contraction = 0;

void Sections::end(const Writer &out, const void *owner, bool isForAll) {
  sections.push_back({owner, isForAll || !owner, out.text.size(), out.origins.size()});
}

void Sections::append(const Sections &later) {
  const Section last = sections.back();
  for (Section section : later.sections) {
    section.bytes += last.bytes;
    section.lines += last.lines;
    sections.push_back(section);
  }
}

void Sections::forEach(const Writer &out,
                       llvm::function_ref<void(const void *, llvm::StringRef)> visit) const {
  size_t begin = 0;
  for (const Section &section : sections)
    visit(section.owner,
          llvm::StringRef(out.text).slice(std::exchange(begin, section.bytes), section.bytes));
}

void Sections::survey(const Writer &out, const Helpers &helpers) {
  size_t begin = 0;
  for (auto [index, section] : llvm::enumerate(sections)) {
    llvm::StringRef text = llvm::StringRef(out.text).slice(begin, section.bytes);
    begin = section.bytes;
    section.helpers = helpers.neededBy(text);
    section.traits = traitsOf(text);
    byOwner[section.owner].push_back(index);
  }
}

bool Sections::usesDouble(llvm::StringRef text, llvm::ArrayRef<ir::Function *> functions) {
  return traitsOf(text).contains(Trait::Doubles) || llvm::any_of(functions, computesDouble);
}

void Sections::describeKernel(llvm::ArrayRef<ir::Function *> functions,
                              device::Kernel &kernel) const {
  std::vector<bool> isNeeded(sections.size());
  auto need = [&](auto &self, const void *owner) -> void {
    auto found = byOwner.find(owner);
    for (size_t index : found == byOwner.end() ? llvm::ArrayRef<size_t>() : found->second) {
      if (isNeeded[index])
        continue;
      isNeeded[index] = true;
      kernel.traits.insert(sections[index].traits.begin(), sections[index].traits.end());
      for (llvm::StringRef helper : sections[index].helpers)
        self(self, helper.begin());
    }
  };
  const ir::Usage usage = ir::usageOf(functions);
  auto needAll = [&](const auto &...lists) {
    (llvm::for_each(lists, [&](const void *owner) { need(need, owner); }), ...);
  };
  needAll(functions, usage.aliases, usage.constants, usage.records, usage.tables);
  if (kernel.traits.contains(Trait::Doubles) || llvm::any_of(functions, computesDouble)) {
    kernel.traits.insert(Trait::Doubles);
    need(need, &doubles);
  } else {
    kernel.traits.erase(Trait::DoubleSines);
  }

  size_t before = 0;
  for (auto [section, isKernels] : llvm::zip(sections, isNeeded)) {
    if ((isKernels || section.isForAll) && section.lines > before) {
      if (kernel.lines.empty() || kernel.lines.back().second != before)
        kernel.lines.emplace_back(before + 1, 0);
      kernel.lines.back().second = section.lines;
    }
    before = section.lines;
  }
}

} // namespace cuport::opencl
