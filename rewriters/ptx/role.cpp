#include "rewriters/ptx/role.h"

#include "rewriters/ptx/parse.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace cuport::ptx {
namespace {

using Role = ir::Builtin::Role;

Role roleOf(const Instruction &instruction) {
  llvm::SmallVector<llvm::StringRef> words(llvm::split(instruction.opcode, '.'));
  auto has = [&](llvm::StringRef word) { return llvm::is_contained(words, word); };
  bool isOrdered = has("volatile") || has("relaxed") || has("acquire") || has("release") ||
                   has("cg") || has("cv");
  bool readsClock = llvm::any_of(instruction.operands, [](llvm::StringRef operand) {
    return operand.ltrim('%').starts_with("clock") || operand.ltrim('%') == "globaltimer";
  });
  bool isForAll = has("sync") && instruction.operands.size() == 1 && instruction.guard.empty();
  Role barrier = has("warp") ? Role::WarpBarrier : isForAll ? Role::Other : Role::NamedBarrier;
  Role shuffle = has("up")     ? Role::ShuffleUp
                 : has("down") ? Role::ShuffleDown
                 : has("bfly") ? Role::ShuffleXor
                               : Role::Shuffle;
  return llvm::StringSwitch<Role>(words[0])
      .Cases({"bar", "barrier"}, barrier)
      .Case("shfl", has("sync") ? shuffle : Role::Unmasked)
      .Case("vote", has("sync") ? Role::Vote : Role::Unmasked)
      .Case("match", Role::Match)
      .Case("redux", Role::Reduce)
      .Case("activemask", Role::Unmasked)
      .Cases({"atom", "red"}, has("cas")    ? Role::CompareAndSwap
                              : has("exch") ? Role::Exchange
                                            : Role::Atomic)
      .Cases({"ld", "st"}, isOrdered ? Role::VolatileAccess : Role::Other)
      .Case("mbarrier", has("test_wait") || has("try_wait") ? Role::VolatileAccess : Role::Exchange)
      .Cases({"membar", "fence"}, Role::Fence)
      .Default(readsClock ? Role::Clock : Role::Other);
}

int weightOf(Role role) {
  if (role == Role::Other || role == Role::Fence || role == Role::Clock)
    return role != Role::Other;
  return 1 + static_cast<int>(role);
}

} // namespace

Role roleOf(const Assembly &assembly) {
  auto isWarp = [](Role role) { return role >= Role::WarpBarrier && role <= Role::Unmasked; };
  Role whole = Role::Other;
  for (const Instruction &instruction : parse(assembly.text)) {
    Role part = roleOf(instruction);
    if (part != whole && isWarp(part) && isWarp(whole))
      whole = Role::MixedWarp;
    else if (weightOf(part) > weightOf(whole))
      whole = part;
  }
  return whole;
}

} // namespace cuport::ptx
