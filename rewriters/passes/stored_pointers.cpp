#include "rewriters/passes/stored_pointers.h"

#include "llvm/ADT/StringExtras.h"

namespace cuport::passes {

using namespace ir;

namespace {

/// The same for types that differ only in qualifiers and spaces.
std::string keyOf(const Type &type) {
  if (type.element)
    return keyOf(*type.element) + (type.is(Type::Pointer) ? "*" : "[]");
  return type.record ? llvm::utohexstr(reinterpret_cast<uintptr_t>(type.record)) : type.word();
}

} // namespace

Space join(Space a, Space b) {
  if (a == Space::Unknown || b == Space::Unknown)
    return std::max(a, b);
  return a == b ? a : Space::Tagged;
}

StoredPointers::StoredPointers(const Module &module) {
  for (const DeviceVariable &variable : module.deviceVariables)
    shareWithHost(variable.variable->type);
  for (const Function *function : module.functions) {
    if (function->kernel)
      for (const Variable *parameter : function->parameters)
        shareWithHost(parameter->type.is(Type::Pointer) ? *parameter->type.element
                                                        : parameter->type);
    forEachExpr(function->body, [&](Expr *&expr) { note(*expr); });
  }
}

unsigned StoredPointers::orNew(unsigned &slot) {
  if (slot == reinterpretedSlot) {
    slot = spaces.size();
    spaces.push_back(Space::Unknown);
    classes.grow(spaces.size());
  }
  return slot;
}

unsigned StoredPointers::slotOf(const Field &field) { return orNew(fieldSlots[&field]); }

unsigned StoredPointers::slotOf(const Type &pointer) { return orNew(typeSlots[keyOf(pointer)]); }

void StoredPointers::unite(unsigned a, unsigned b) {
  Space both = join(spaceOf(a), spaceOf(b));
  spaceOf(classes.join(a, b)) = both;
}

void StoredPointers::forEachSlot(const Type &whole, llvm::DenseSet<const Record *> &seen,
                                 llvm::function_ref<void(unsigned)> visit) {
  const Type &type = whole.innermost();
  if (type.is(Type::Pointer)) {
    visit(slotOf(type));
    forEachSlot(*type.element, seen, visit);
  }
  if (!type.record || !seen.insert(type.record).second)
    return;
  for (const Field &field : type.record->fields) {
    bool isPointer = field.type.is(Type::Pointer);
    if (isPointer)
      visit(slotOf(field));
    forEachSlot(isPointer ? *field.type.element : field.type, seen, visit);
  }
  for (Record *part : type.record->hiddenParts)
    forEachSlot(Type::of(part), seen, visit);
}

bool StoredPointers::shareWithHost(const Type &type) {
  size_t before = hostVisible.size();
  forEachSlot(type, hostVisible,
              [&](unsigned slot) { spaceOf(slot) = join(spaceOf(slot), Space::Global); });
  return hostVisible.size() != before;
}

void StoredPointers::note(const Expr &expr) {
  auto pun = [&](const Type &type) {
    forEachSlot(type, punned, [&](unsigned slot) { unite(slot, reinterpretedSlot); });
  };
  if (expr.is(Expr::Member) && expr.operands[0]->type.record->isUnion)
    pun(expr.operands[0]->type);
  if (!expr.type.is(Type::Pointer) || expr.operands.empty())
    return;
  const Expr &operand = *expr.operands[0];
  if (expr.is(Expr::AddressOf) && operand.is(Expr::Member) && operand.type.is(Type::Pointer))
    unite(slotOf(*operand.field), slotOf(operand.type));
  if (!expr.is(Expr::Cast))
    return;
  if (!operand.type.is(Type::Pointer)) {
    hasIntegerCasts = true;
    pun(*expr.type.element);
  } else if (!expr.keepsLayout && keyOf(operand.type) != keyOf(expr.type)) {
    pun(*operand.type.element);
    pun(*expr.type.element);
  }
}

} // namespace cuport::passes
