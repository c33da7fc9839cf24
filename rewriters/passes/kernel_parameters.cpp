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
    changes |= expr->writes() && variableOf(expr->operands[0]) == variable;
  });
  return changes;
}

/// A struct of plain integers with the size of `record`.
Record *bitsOf(const Record &record, Module &module) {
  Record *bits = module.make<Record>();
  bits->name = record.name + "_bits";
  bits->comments.before = {"// A kernel cannot take a " + record.name +
                           " as it is, only its bits."};
  Type word = Type::integer(std::min<uint64_t>(record.alignment, 8), false);
  bits->append("words", Type::arrayOf(word, record.size / word.size()));
  return bits;
}

} // namespace

void legalizeKernelParameters(Module &module) {
  Builder b(module);
  llvm::DenseMap<Record *, Record *> plainForms;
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
        Record *&bits = plainForms[type.record];
        bits = bits ? bits : bitsOf(*type.record, module);
        given = b.variable(parameter->name + "_bits", Type::of(bits));
        given->alignment = type.alignment();
        opening.push_back(b.declare(parameter, b.bitCast(b.use(given), type)));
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
