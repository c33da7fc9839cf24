// Which lines of a printed file each kernel needs, so that the shim can build it apart.
#pragma once

#include "rewriters/ir/ir.h"
#include "rewriters/opencl/helpers.h"
#include "rewriters/opencl/writer.h"

#include "llvm/ADT/DenseMap.h"

namespace cuport::opencl {

/// The pieces of one `Writer`'s text, in order. Each begins where the one before it ends.
class Sections {
public:
  /// Ends the piece that declares `owner`, a node of the IR or a helper's text. A piece with no
  /// owner, or one that `isForAll`, goes to every kernel.
  void end(const Writer &out, const void *owner, bool isForAll = false);
  void append(const Sections &later);

  /// Finds what the text of each piece asks of the helpers and of the device.
  void survey(const Writer &out, const Helpers &helpers);

  void forEach(const Writer &out,
               llvm::function_ref<void(const void *owner, llvm::StringRef text)> visit) const;

  /// Stand for the opening comment, and the lines that turn double precision on and fusing off.
  static const char heading, doubles, contraction;

  /// Sets the lines of the kernel that reaches `functions`, and the traits that only text shows.
  void describeKernel(llvm::ArrayRef<ir::Function *> functions, device::Kernel &kernel) const;
  /// Whether any of the text, or of `functions`, computes in double precision.
  static bool usesDouble(llvm::StringRef text, llvm::ArrayRef<ir::Function *> functions);

private:
  struct Section {
    const void *owner;
    bool isForAll;
    /// Where it ends.
    size_t bytes, lines;
    std::vector<llvm::StringRef> helpers = {};
    std::set<device::Trait> traits = {};
  };

  std::vector<Section> sections;
  llvm::DenseMap<const void *, llvm::SmallVector<size_t, 1>> byOwner;
};

} // namespace cuport::opencl
