// A function may view a local array that it is handed as `int4`s. nvcc then keeps the array in
// registers, or aligns it, where a CPU's vector load would fault. Lowering has already aligned the
// variables whose own address is cast.
#include "rewriters/ir/walk.h"
#include "rewriters/passes/passes.h"

#include <set>

namespace cuport::passes {
namespace {

using namespace ir;

/// The space of a view, and the alignment that it needs.
using View = std::pair<Space, uint64_t>;

uint64_t alignmentBehind(const Type &pointer) {
  return pointer.element->is(Type::Void) ? 1 : pointer.element->alignment();
}

bool isAddressOfVariable(Expr *pointer) {
  while (pointer->is(Expr::Cast) || pointer->is(Op::Add))
    pointer = pointer->operands[0];
  Variable *variable = pointer->is(Expr::AddressOf) || pointer->is(Expr::Decay)
                           ? variableOf(pointer->operands[0])
                           : nullptr;
  return variable && variable->storage == Storage::Automatic;
}

void addViews(const Function &function, std::set<View> &views) {
  forEachExpr(function.body, [&](Expr *&cast) {
    if (!cast->is(Expr::Cast) || cast->keepsLayout || !cast->type.is(Type::Pointer))
      return;
    Expr *source = cast->operands[0];
    if (source->type.is(Type::Pointer) && !isAddressOfVariable(source) &&
        alignmentBehind(cast->type) > alignmentBehind(source->type))
      views.emplace(cast->type.space, alignmentBehind(cast->type));
  });
}

void alignFor(Variable &variable, View view) {
  const auto [space, alignment] = view;
  const Type &type = variable.type;
  const bool isOurs =
      variable.storage == Storage::Automatic || variable.storage == Storage::ReadOnly;
  if (isOurs && (space == variable.space() || space == Space::Tagged) && !type.containsPointer() &&
      type.size() >= alignment && type.alignment() < alignment)
    variable.alignment = std::max(variable.alignment, alignment);
}

} // namespace

void alignForWideViews(Module &module) {
  for (Function *kernel : module.functions) {
    if (!kernel->kernel)
      continue;
    const auto reached = reachedFrom(*kernel);
    std::set<View> views;
    for (const Function *function : reached)
      addViews(*function, views);
    if (views.empty())
      continue;
    for (const Function *function : reached)
      for (Variable *variable : addressTakenIn(function->body))
        for (View view : views)
          alignFor(*variable, view);
  }
}

} // namespace cuport::passes
