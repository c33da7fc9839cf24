// Device code, from Clang's AST to OpenCL C, and what the host must know to run it.
#pragma once

#include "rewriters/ir/diagnostics.h"
#include "rewriters/lower/unit_source.h"

#include "llvm/ADT/ArrayRef.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <set>

namespace cuport::opencl {
struct Outline;
} // namespace cuport::opencl

namespace cuport::device {

struct Options {
  /// The folder of OpenCL C helpers, `runtime-shim/opencl`.
  std::string helperDirectory;
  bool fusedMultiplyAdd = true; // -fmad
  bool flushDenormals = false;  // -ftz
  bool preciseDivision = true;  // -prec-div or -prec-sqrt
  bool fastDivision = false;    // --use_fast_math
  /// How much private memory a recursion may use in each thread.
  uint64_t stackBytes = 8192; // --device-stack-size
  /// The pass after which to dump the IR on standard error, or "all".
  std::string printAfter;
  /// It is for a port: the text takes OpenCL's idioms, and comes with an outline.
  bool isForPeople = false;
};

enum class Trait : uint8_t {
#define CUPORT_TRAIT(name, word) name,
#include "runtime-shim/include/cuport/kernel_traits.def"
};

struct Parameter {
  /// The last three follow CUDA's own parameters, and the shim fills them in.
  enum Kind : uint8_t { Value, Integer, Pointer, Constant, DynamicShared, State, AddressOf };
  Kind kind = Value;
  bool isRestrict = false;
  /// As CUDA passes it.
  uint64_t size = 0, alignment = 0;
  std::string name;
  /// In OpenCL C.
  std::string declaration;
};

struct Kernel {
  /// Its `lower::symbolOf`, and the index of a unit that defines it.
  std::string symbol;
  unsigned unit = 0;
  Location location;
  std::string name;
  /// `__kernel void name(...)` on one line.
  std::string signature;
  std::vector<Parameter> parameters;
  /// It follows pointers that were not passed as arguments, so it needs real device addresses.
  bool loadsPointers = false;
  /// If all those lie inside parameters: the index of the parameter, and the offset, of each.
  std::vector<std::pair<size_t, uint64_t>> heldPointers;
  /// The arguments of `__launch_bounds__`, or 0.
  unsigned maxThreads = 0, minBlocks = 0;
  /// The user's static shared memory.
  uint64_t sharedBytes = 0;
  /// What one thread's large variables take.
  uint64_t privateBytes = 0;
  std::set<Trait> traits;
  /// For a direct form: its kernel's name, and whether a block's rows must be whole warps.
  std::string formOf;
  bool needsWholeWarps = false;
  /// The first and last lines of each part of the source that it needs.
  std::vector<std::pair<size_t, size_t>> lines;
};

/// A variable that lives in device memory between launches.
struct Variable {
  /// The 8 bytes at `offset` hold the address of the variable named `target`, plus `addend`.
  struct Address {
    uint64_t offset;
    std::string target;
    int64_t addend;
  };

  /// Its `lower::symbolOf`; empty if host code cannot name it, as with a static local.
  std::string symbol;
  unsigned unit = 0;
  std::string name;
  uint64_t size = 0;
  bool isManaged = false;
  /// The host's copy of the variable starts with the right bytes, so they can be taken from it.
  bool matchesHost = false;
  /// Bytes beyond these start as zero.
  std::vector<uint8_t> initialBytes;
  std::vector<Address> addresses;
};

/// One thing that the translator did, and why.
struct Change {
  Location location;
  /// A CUDA name such as `threadIdx` or `__shared__`, or a topic: `address space`,
  /// `convergence`, `template`, `reference`, `member function`, `name`, `recursion`.
  std::string term;
  /// The text that stands for it in the OpenCL source.
  std::string opencl;
  /// Empty where the term says it all.
  std::string reason;
};

struct Program {
  /// OpenCL C 1.2, and the options to build it with.
  std::string source;
  std::string buildOptions;
  /// The `__CUDA_ARCH__` that it was translated for.
  unsigned architecture = 0;
  std::vector<Kernel> kernels;
  /// What GPUs may run in place of some resumable kernels.
  std::vector<Kernel> directForms;
  std::vector<Variable> variables;
  /// For each line of `source`, the CUDA that it came from, if any.
  std::vector<Location> origins;
  std::vector<Change> changes;
  std::shared_ptr<const opencl::Outline> outline;
};

/// Translates every kernel that `units` define or instantiate. Several units are linked into one
/// program, as by `nvcc -rdc=true`. Returns nothing once it has reported an error.
std::optional<Program> translate(const lower::UnitSource &units, const Options &options,
                                 Diagnostics &diagnostics);

} // namespace cuport::device
