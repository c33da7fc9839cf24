// The instructions around tensor cores, as calls of the helpers in matrix.cl.
#pragma once

#include "rewriters/ptx/parse.h"

#include <optional>
#include <string>

namespace cuport::ptx {

struct MatrixCall {
  /// A letter for each operand. `o` and `i` are vectors that it writes and reads, which become
  /// arrays. `v` is a number, and `p` an address.
  std::string operands;
  /// `$1` and so on are the operands, and then the space of `p`. The whole warp must run it.
  std::string opencl;
  /// The PTX type of the vectors' elements.
  llvm::StringRef word = "b32";
  /// OpenCL's word for the space that it names, or empty if it takes a generic address.
  llvm::StringRef space = "";
};

/// For `mma`, `wmma`, `ldmatrix`, `stmatrix` and `movmatrix`; nothing for others.
std::optional<MatrixCall> matrixCallFor(const Instruction &instruction);

} // namespace cuport::ptx
