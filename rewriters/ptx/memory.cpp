// What the modifiers of `ld`, `st`, `atom`, `red` and `fence` mean on a device without PTX.
#include "rewriters/ptx/memory.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace cuport::ptx {
namespace {

using llvm::is_contained;
using llvm::StringRef;

StringRef typesOfAtomic(StringRef operation) {
  return llvm::StringSwitch<StringRef>(operation)
      .Case("add", "u32 s32 u64 f32 f64")
      .Cases({"min", "max"}, "u32 s32 u64 s64")
      .Cases({"and", "or", "xor", "exch", "cas"}, "b32 b64")
      .Cases({"inc", "dec"}, "u32")
      .Default("");
}

/// Every portable access is volatile, which is as strong as these.
bool changesNothing(StringRef word) {
  return word.starts_with("L1::") || word.starts_with("L2::") ||
         is_contained({"volatile", "weak", "relaxed", "mmio", "gpu", "cluster", "nc", "ca", "cg",
                       "cs", "lu", "cv", "wb", "wt", "v2", "v4", "proxy", "async"},
                      word);
}

} // namespace

std::optional<MemoryOperation> memoryOperationOf(llvm::ArrayRef<StringRef> modifiers) {
  MemoryOperation operation;
  for (StringRef word : modifiers) {
    if (is_contained({"global", "shared", "shared::cta"}, word)) {
      operation.space = word == "global" ? word : "local";
    } else if (is_contained({"acquire", "release", "acq_rel", "sc"}, word)) {
      operation.releases = word != "acquire";
      operation.acquires = word != "release";
    } else if (word == "cta" || word == "sys") {
      operation.fence =
          word == "cta" ? "cuport_threadfence_block()" : "cuport_threadfence_system()";
    } else if (!typesOfAtomic(word).empty()) {
      operation.atomic = word;
    } else if (!changesNothing(word)) {
      return std::nullopt;
    }
  }
  return operation;
}

bool hasPortableAtomic(StringRef operation, StringRef type) {
  return type.size() == 3 && typesOfAtomic(operation).contains(type);
}

void simplifyAsynchronous(llvm::SmallVectorImpl<StringRef> &words) {
  llvm::erase_if(words, [](StringRef word) {
    return word.starts_with("L2::") ||
           is_contained({"acquire", "release", "relaxed", "cta", "ca", "cg"}, word);
  });
  // Without clusters, a block is one by itself.
  for (StringRef &word : words)
    if (word.starts_with("shared::"))
      word = "shared";
}

} // namespace cuport::ptx
