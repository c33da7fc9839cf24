// One declaration of the .cl file, and the CUDA that it came from.
#pragma once

#include "explain/alignment.h"

namespace cuport::explain {

struct Declaration {
  Text *cuda;
  Lines left;
  Text *port;
  Lines right;
  /// For each line of the port, from 0.
  llvm::ArrayRef<Location> origins;
};

/// Marks both sides of each of `changes`, which are sorted, and then the other terms that only one
/// side has. A template or a function that is copied has the changes of all its copies, and those
/// that belong to another are left out.
void markChanges(const Declaration &declaration, llvm::ArrayRef<device::Change> changes,
                 const terms::Glossary &glossary, std::vector<Note> &notes);

} // namespace cuport::explain
