// What the modifiers of `ld`, `st`, `atom`, `red` and `fence` mean on a device without PTX.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <optional>

namespace cuport::ptx {

struct MemoryOperation {
  /// It names global memory, where others take a generic address.
  bool isGlobal = false;
  /// It needs a fence before it, or after it.
  bool releases = false, acquires = false;
  /// The call that is a fence of its scope.
  llvm::StringRef fence = "cuport_threadfence()";
  /// For `atom` and `red`, the operation: `add`, `cas` and so on.
  llvm::StringRef atomic;
};

/// Nothing if one of the words has no portable form.
std::optional<MemoryOperation> memoryOperationOf(llvm::ArrayRef<llvm::StringRef> modifiers);

/// Whether ptx.cl has the helper for an atomic operation on a PTX type.
bool hasPortableAtomic(llvm::StringRef operation, llvm::StringRef type);

} // namespace cuport::ptx
