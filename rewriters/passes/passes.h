// The passes, in the order in which `device::translate` runs them.
#pragma once

#include "rewriters/ir/ir.h"

#include "llvm/ADT/DenseMap.h"

namespace cuport::opencl {
class Helpers;
} // namespace cuport::opencl

namespace cuport::passes {

/// Turns every `Sequence` into statements, in an order that keeps the meaning, and drops values
/// that nothing uses.
void flatten(ir::Module &module);

/// Flattens `function`, and leaves each expression that `isolate` picks alone in a statement: as
/// all of an `Evaluate`, or as the initialiser of a new variable.
void flatten(ir::Module &module, ir::Function &function,
             llvm::function_ref<bool(const ir::Expr &)> isolate);

/// Cuts an expression that is too deep for a driver's compiler into statements.
void splitDeepExpressions(ir::Module &module);

/// Divides the user's floats as `__fdividef` does.
void divideQuickly(ir::Module &module);

/// Multiplies by an infinity in place of dividing by a literal zero.
void replaceZeroDivisors(ir::Module &module);

/// For `-ftz=true`: if the program holds doubles, flushes its subnormal floats one by one. False if
/// it holds none, and the driver's switch will do.
bool flushFloatsAlone(ir::Module &module);

/// Replaces calls of one-line library functions, such as the operators of `__half`, by that line.
/// For people, a line that reinterprets a struct's bits stays under its name.
void inlineWrappers(ir::Module &module, bool isForPeople);

/// Merges each set of functions that call each other into a loop over an explicit stack of about
/// `stackBytes`. Overflowing it fails the launch.
void removeRecursion(ir::Module &module, uint64_t stackBytes);

/// Makes a thread that fails return through its callers, since OpenCL cannot end one.
void unwindFailures(ir::Module &module);

/// Gives every pointer an address space, and copies a function for each combination of spaces
/// that it is called with. A pointer that may be in several becomes `Tagged`.
void inferAddressSpaces(ir::Module &module);

/// Aligns the arrays and structs whose address a kernel hands on, if it views such memory as
/// vectors.
void alignForWideViews(ir::Module &module);

/// Opens each round of a loop that may wait for another thread, or that PoCL cannot have beside a
/// barrier, with a `Role::Spin`. Its operand is the reason.
void markSpins(ir::Module &module);

/// Marks as `volatile` the accesses to shared memory through which a trial run of a kernel sees
/// lanes exchange values with no barrier between.
void markExchanges(ir::Module &module);

/// Puts a warp-wide step around each access to `volatile` shared memory, which programs use to
/// exchange values between lanes that they expect to run together.
void orderVolatileAccesses(ir::Module &module);

/// Replaces tagged pointers by integers, and accesses through them by a switch on the tag.
/// Reports a built-in that is given a pointer into a space that it cannot take.
void lowerTaggedPointers(ir::Module &module, const opencl::Helpers &helpers,
                         Diagnostics &diagnostics);

/// Turns `#pragma unroll` off where it would make thousands of statements of a loop with a barrier,
/// and keep nothing more in registers.
void keepHugeLoopsRolled(ir::Module &module);

/// Gives each loop a counter of its own, where several share one and any of them synchronises.
void separateCounters(ir::Module &module);

/// Puts a flag in place of a `break` that all work-items take from a loop with barriers.
void giveLoopsOneExit(ir::Module &module);

/// Leaves each barrier and warp operation, and each call that reaches one, alone in its statement.
/// Returns a copy of each body from before.
llvm::DenseMap<ir::Function *, ir::Block> isolateMeetings(ir::Module &module);

/// Replaces the calls of wanted functions, which must be alone in their statements, by their
/// bodies.
void inlineCalls(ir::Module &module, ir::Function &function,
                 llvm::function_ref<bool(const ir::Function *)> isWanted);

/// Takes the declarations out of the inner blocks of `body` that must outlive a jump to one of
/// `labels`, and returns them.
ir::Block hoistVariables(ir::Module &module, const ir::Block &body,
                         llvm::ArrayRef<ir::Label *> labels);

/// Gives each kernel that `simplicity.h` cannot prove simple the form in which threads can wait
/// anywhere. A program for people gets no direct forms.
void makeResumable(ir::Module &module, opencl::Helpers &helpers, bool isForPeople);

/// Makes the whole work-group reach every barrier and warp operation, with flags to say which
/// work-items CUDA would have there. A function that needs none is left as it is.
void converge(ir::Module &module);

/// Gives PoCL a barrier between a branch that decides whether one is reached, and its neighbours.
void rejoinBranches(ir::Module &module);

/// Takes `restrict` from the pointers through which work-items may exchange values.
void relaxRestrict(ir::Module &module);

/// Passes module variables as parameters, and declares shared memory in the kernel.
void passModuleVariables(ir::Module &module);

/// Makes a store to one component of a vector in shared or global memory touch no other, and
/// likewise a `volatile` load.
void narrowVectorStores(ir::Module &module);

/// Marks the types through which a kernel may access memory that it also uses as another type.
void allowTypePunning(ir::Module &module, opencl::Helpers &helpers);

/// Replaces the kernel parameters that OpenCL C 1.2 forbids by ones with the same bytes.
void legalizeKernelParameters(ir::Module &module);

/// Copies a struct out of memory before it is passed by value.
void copyStructArguments(ir::Module &module);

/// These three only make the text read as a person would write it.
void useGlobalIndices(ir::Module &module);
void narrowFences(ir::Module &module);
void describeTemporaries(ir::Module &module);

/// Makes every name unique where it is needed, and steps around OpenCL's own.
void assignNames(ir::Module &module);

} // namespace cuport::passes
