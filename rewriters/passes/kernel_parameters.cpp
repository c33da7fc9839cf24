// OpenCL C 1.2 lets no kernel take a pointer to a pointer, or a struct with a pointer in it.
// PoCL also misplaces a struct parameter that is aligned to more than 16 bytes.
#include "rewriters/ir/builder.h"
#include "rewriters/passes/passes.h"

namespace cuport::passes {

using namespace ir;

namespace {

constexpr uint64_t largestAlignment = 16;

/// PoCL lets the work-items of a group share a struct parameter, so one that changes needs a copy.
bool mayChange(Variable *variable, const Block &body) {
  bool changes = addressTakenIn(body).contains(variable);
  forEachExpr(body, [&](Expr *&expr) {
    bool writes = expr->is(Expr::Assign) || (expr->is(Expr::Unary) && isStep(expr->op));
    changes |= writes && variableOf(expr->operands[0]) == variable;
  });
  return changes;
}

/// A union of plain integers, which a kernel can take, and the `record` that they hold.
Record *unionFor(Record &record, Module &module) {
  Record *bits = module.make<Record>();
  bits->name = record.name + "_bits";
  bits->comments.before = {"// A kernel cannot take this struct as it is, only its bits."};
  Type word = Type::integer(std::min<uint64_t>(record.alignment, 8), false);
  bits->append("words", Type::arrayOf(word, record.size / word.size()));

  Record *both = module.make<Record>();
  both->name = record.name + "_parameter";
  both->isUnion = true;
  both->append("bits", Type::of(bits));
  both->append("value", Type::of(&record)).offset = 0;
  both->size = record.size;
  return both;
}

} // namespace

void legalizeKernelParameters(Module &module) {
  Builder b(module);
  llvm::DenseMap<Record *, Record *> unions;
  for (Function *function : module.functions) {
    if (!function->kernel)
      continue;
    b.location = function->location;
    Block opening;
    for (Variable *&parameter : function->parameters) {
      const Type &type = parameter->type;
      Variable *given = nullptr;
      if (type.is(Type::Pointer) && type.element->innermost().is(Type::Pointer)) {
        given = b.variable(parameter->name + "_address", Type::pointerTo(Type::Void, type.space));
        given->carries = std::exchange(parameter->carries, nullptr);
        opening.push_back(b.declare(parameter, b.cast(b.use(given), type)));
      } else if (type.is(Type::Struct) &&
                 (type.containsPointer() || type.alignment() > largestAlignment)) {
        Record *&both = unions[type.record];
        both = both ? both : unionFor(*type.record, module);
        given = b.variable(parameter->name + "_bits", both->fields.front().type);
        Expr *holder = b.node(Expr::Aggregate, Type::of(both), b.use(given));
        holder->field = &both->fields.front();
        opening.push_back(b.declare(parameter, b.member(holder, &both->fields.back())));
      }
      if (!given && type.is(Type::Struct) && mayChange(parameter, function->body)) {
        given = b.variable(parameter->name + "_given", type);
        opening.push_back(b.declare(parameter, b.use(given)));
      }
      parameter = given ? given : parameter;
    }
    function->body.insert(function->body.begin(), opening.begin(), opening.end());
  }
}

} // namespace cuport::passes
