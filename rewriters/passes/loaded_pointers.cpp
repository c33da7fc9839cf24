// Without shared virtual memory, the shim can pass a pointer only if it knows where that lies.
#include "rewriters/passes/loaded_pointers.h"

#include "rewriters/ir/walk.h"

namespace cuport::passes {

using namespace ir;

namespace {

constexpr uint64_t pointerSize = 8;
/// Each takes two more parameters, and OpenCL promises room for 128.
constexpr size_t mostHeldPointers = 32;

/// Whether its own code takes a pointer from device memory or makes one from an integer.
bool readsPointers(const Function &function, const llvm::DenseSet<Function *> &reading) {
  bool reads = false;
  forEachExpr(function.body, [&](Expr *&expr) {
    const Type &type = expr->type;
    if (expr->is(Expr::Cast) && type.is(Type::Pointer) && type.space != Space::Private &&
        type.space != Space::Local)
      reads |= !expr->operands[0]->type.is(Type::Pointer) ||
               (!expr->isImplicit && type.element->containsPointer());
    if (expr->is(Expr::Use) && expr->variable->space() == Space::Global)
      reads |= type.containsPointer();
    reads |= reading.contains(expr->callee);
  });
  return reads;
}

/// Adds where an object at `start` may hold pointers. False if one is unaligned, or leads to more.
bool findPointers(const Type &type, uint64_t start, std::set<uint64_t> &offsets) {
  if (!type.containsPointer())
    return true;
  if (type.is(Type::Pointer))
    return offsets.insert(start), start % pointerSize == 0 && !type.element->containsPointer();
  bool areAllSeen = true;
  for (uint64_t i = 0; type.is(Type::Array) && i < type.count; i++)
    areAllSeen &= findPointers(*type.element, start + i * type.element->size(), offsets);
  if (!type.is(Type::Struct))
    return areAllSeen;
  std::set<uint64_t> hidden;
  for (Record *part : type.record->hiddenParts)
    areAllSeen &= findPointers(Type::of(part), 0, hidden);
  for (const Field &field : type.record->fields) {
    areAllSeen &= findPointers(field.type, start + field.offset, offsets);
    // A hidden part may lie in any filler.
    uint64_t end = start + field.offset + field.type.size();
    for (uint64_t at = llvm::alignTo(start + field.offset, pointerSize);
         field.isFiller && !hidden.empty() && at + pointerSize <= end; at += pointerSize)
      offsets.insert(at);
  }
  return areAllSeen && (hidden.empty() || type.alignment() >= pointerSize);
}

void describe(Function &function, bool reads) {
  device::Kernel &kernel = *function.kernel;
  for (auto [index, parameter] : llvm::enumerate(function.parameters)) {
    const Type &type = parameter->type;
    std::set<uint64_t> offsets;
    reads |= type.is(Type::Pointer) ? type.element->containsPointer()
                                    : !findPointers(type, 0, offsets) ||
                                          (!offsets.empty() && type.alignment() < pointerSize);
    for (uint64_t offset : offsets)
      kernel.heldPointers.emplace_back(index, offset);
  }
  kernel.loadsPointers = reads || !kernel.heldPointers.empty();
  if (reads || kernel.heldPointers.size() > mostHeldPointers)
    kernel.heldPointers.clear();
}

} // namespace

void findLoadedPointers(Module &module) {
  llvm::DenseSet<Function *> reading;
  for (Function *function : module.functions) {
    bool reads = readsPointers(*function, reading);
    if (reads)
      reading.insert(function);
    if (function->kernel)
      describe(*function, reads);
  }
}

} // namespace cuport::passes
