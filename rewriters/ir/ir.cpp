#include "rewriters/ir/ir.h"

#include <array>

namespace cuport::ir {

Space Variable::space() const {
  switch (storage) {
  case Storage::Automatic:
  case Storage::Carry:
    return Space::Private;
  case Storage::Shared:
  case Storage::DynamicShared:
  case Storage::Scratch:
    return Space::Local;
  case Storage::ReadOnly:
    return Space::Constant;
  default:
    return Space::Global;
  }
}

void Builtin::setRole(Role to) {
  static constexpr std::array effects = {
      Effect::None,
#define CUPORT_ROLE(name, word, effect) Effect::effect,
#include "rewriters/ir/roles.def"
  };
  role = to;
  effect = effects[static_cast<size_t>(to)];
}

llvm::StringRef spellingOf(Op op) {
  static constexpr std::array spellings = {
      "",   "-", "~", "!",  "++", "--", "++", "--", "*", "/", "%",  "+",  "-", "<<",
      ">>", "<", ">", "<=", ">=", "==", "!=", "&",  "^", "|", "&&", "||", ","};
  return spellings[static_cast<size_t>(op)];
}

Module::Module() {
  // Helpers define the state's type and the scratch array's length.
  Record *stateType = make<Record>();
  stateType->name = "cuport_state_t";
  stateType->isPredefined = true;
  state = make<Variable>();
  state->name = "cuport_state";
  state->type = Type::of(stateType);
  state->storage = Storage::State;

  Expr *words = make<Expr>();
  words->kind = Expr::Named;
  words->type = Type::Int;
  words->constant = make<Constant>();
  words->constant->name = "CUPORT_SCRATCH_WORDS";
  words->constant->isPredefined = true;
  scratch = make<Variable>();
  scratch->name = "cuport_scratch";
  scratch->type = Type::arrayOf(Type::ULong, 0);
  scratch->type.bound = words;
  scratch->storage = Storage::Scratch;

  carry = make<Variable>();
  carry->name = "carry_flag";
  carry->type = Type::UChar;
  carry->storage = Storage::Carry;

  taggedPointer = make<Alias>();
  taggedPointer->name = "cuport_pointer";
  taggedPointer->type = Type::ULong;
}

} // namespace cuport::ir
