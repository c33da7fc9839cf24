// OpenCL C 1.2 lets no kernel take a pointer to a pointer, or a struct with a pointer in it.
// PoCL also misplaces a struct parameter that is aligned to more than 16 bytes.
#include "rewriters/ir/builder.h"
#include "rewriters/passes/passes.h"

namespace cuport::passes {

using namespace ir;

namespace {

constexpr uint64_t largestAlignment = 16;
constexpr uint64_t largestCopied = 256, largestCopiedWithArray = 64;

bool hasArray(const Type &type) {
  return type.is(Type::Array) ||
         (type.is(Type::Struct) && llvm::any_of(type.record->fields, [](const Field &field) {
            return hasArray(field.type);
          }));
}

/// Each thread would make its copy in memory, and not in registers.
bool isCostlyToCopy(const Type &type) {
  return type.size() > (hasArray(type) ? largestCopiedWithArray : largestCopied);
}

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

/// Has `body` reach `parameter` through a pointer to `given`, which `opening` declares. If it may
/// change, that points to a copy on drivers that need one. The others' compilers drop the copy.
void useInPlace(Variable *parameter, Variable *given, const Block &body, Builder &b,
                Block &opening) {
  auto addressOf = [&](Variable *variable) {
    Expr *address = b.addressOf(b.use(variable));
    address->type.space = Space::Private;
    return address;
  };
  Expr *address = addressOf(given);
  if (mayChange(parameter, body)) {
    Variable *copy = b.variable(parameter->name + "_copy", given->type);
    copy->alignment = given->alignment;
    opening.push_back(b.declare(copy, b.use(given)));
    address =
        b.conditional(b.intrinsic("cuport_owns_parameters", Builtin::Effect::None, Type::Bool, {}),
                      address, addressOf(copy));
  }
  parameter->type.record->mayAlias |= given->type.record != parameter->type.record;
  Variable *pointer = b.variable(parameter->name, Type::pointerTo(parameter->type, Space::Private));
  pointer->isGenerated = parameter->isGenerated;
  forEachExpr(body, [&](Expr *&expr) {
    if (expr->variable == parameter)
      expr = b.deref(b.use(pointer));
  });
  opening.push_back(b.declare(pointer, b.cast(address, pointer->type)));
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
      } else if (type.is(Type::Struct) && mayChange(parameter, function->body)) {
        given = b.variable(parameter->name + "_given", type);
      }
      if (given && type.is(Type::Struct)) {
        if (isCostlyToCopy(type) && type.alignment() <= largestAlignment)
          useInPlace(parameter, given, function->body, b, opening);
        else if (given->type.record == type.record)
          opening.push_back(b.declare(parameter, b.use(given)));
        else
          opening.push_back(b.declare(parameter, b.bitCast(b.use(given), type)));
      }
      parameter = given ? given : parameter;
    }
    function->body.insert(function->body.begin(), opening.begin(), opening.end());
  }
}

} // namespace cuport::passes
