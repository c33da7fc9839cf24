// OpenCL C 1.2 lets no kernel take a pointer to a pointer, or a struct with a pointer in it.
#include "rewriters/ir/builder.h"
#include "rewriters/passes/passes.h"

namespace cuport::passes {

using namespace ir;

namespace {

/// A struct of plain integers with the size and alignment of `record`.
Record *bitsOf(const Record &record, Module &module) {
  Record *bits = module.make<Record>();
  bits->name = record.name + "_bits";
  bits->comments.before = {
      "// OpenCL C 1.2 allows no pointer in a struct that is a kernel's parameter."};
  Type word = Type::integer(std::min<uint64_t>(record.alignment, 8), false);
  bits->append("words", Type::arrayOf(word, record.size / word.size()));
  bits->alignment = record.alignment;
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
      } else if (type.is(Type::Struct) && type.containsPointer()) {
        Record *&bits = plainForms[type.record];
        bits = bits ? bits : bitsOf(*type.record, module);
        given = b.variable(parameter->name + "_bits", Type::of(bits));
        Expr *address = b.addressOf(b.use(given));
        address->type.space = Space::Private;
        opening.push_back(
            b.declare(parameter, b.deref(b.cast(address, Type::pointerTo(type, Space::Private)))));
      }
      parameter = given ? given : parameter;
    }
    function->body.insert(function->body.begin(), opening.begin(), opening.end());
  }
}

} // namespace cuport::passes
