// Turns one statement of inline PTX into an OpenCL C helper.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <optional>
#include <string>

namespace cuport::ptx {

struct Operand {
  /// The constraint's letter: `h`, `r`, `l`, `f` or `d` for a register, or `n` for `constant`.
  char constraint = 'r';
  bool isRead = false;
  bool isWritten = false;
  int64_t constant = 0;
  /// It is an input, and the C++ passes a pointer.
  bool isPointer = false;

  /// The OpenCL type of its register.
  llvm::StringRef type() const;
};

struct Assembly {
  /// As the user wrote it, with operands by number.
  std::string text;
  /// Outputs come first.
  std::vector<Operand> operands;
  bool isVolatile = false;
  bool clobbersMemory = false;
};

/// Who must reach the statement together, on a device without PTX.
enum class Convergence { None, Warp, Block };

/// What the statement does on a device without PTX.
struct Portable {
  /// Statements that use the operands as `op0`, `op1` and so on.
  std::vector<std::string> lines;
  /// The first instruction that has no portable form, if any. There are then no `lines`.
  std::string nvidiaOnly;
  Convergence convergence = Convergence::None;
  /// How many of its instructions wait for other threads.
  unsigned meetings = 0;
  bool usesMatrices = false;
  bool usesAddresses = false;
  bool writesMemory = false;
  /// The lines have `scratch`, from which they find an address in shared memory.
  bool usesScratch = false;
  /// The operand that is a generic address. The lines have it as `pointer`, in the space `{S}`.
  std::optional<unsigned> pointer;
  /// The lines have the carry flag as `carry`.
  bool usesCarry = false;
};

Portable portableFormOf(const Assembly &assembly);

/// A word for the helper's name: the first instruction's, such as `bfe`.
std::string nameFor(const Assembly &assembly);

/// The helper, in the format of the helper files. It passes the PTX through on NVIDIA.
///
/// Its first parameters are `$scratch` if it uses that, or with `$active` for `Convergence::Warp`.
/// Then comes each register that is read, by value. One output is its result; several follow as
/// private pointers. One with a `Portable::pointer` takes it as a pointer, and its name ends in
/// that one's space. The last parameter of one that uses the carry points at the thread's flag.
std::string helperFor(llvm::StringRef name, const Assembly &assembly, const Portable &portable);

} // namespace cuport::ptx
