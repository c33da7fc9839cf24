// What the modifiers of `ld`, `st`, `atom`, `red` and `fence` mean on a device without PTX.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <optional>

namespace cuport::ptx {

struct MemoryOperation {
  /// OpenCL's word for the space that it names, or empty if it takes a generic address.
  llvm::StringRef space;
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

/// Drops from the words of `mbarrier` and `cp.async` those that their portable forms do not need:
/// these always fence, and copy at once.
void simplifyAsynchronous(llvm::SmallVectorImpl<llvm::StringRef> &words);

} // namespace cuport::ptx
