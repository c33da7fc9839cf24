// A trial run of a kernel's first warp, in step, with as many values as translation can know.
//
// It follows one plausible path and proves nothing: parameters are taken to be large, long loops
// are cut short, and code that depends on the data is left out.
#pragma once

#include "rewriters/ir/ir.h"

#include <array>

namespace cuport::passes::trial {

constexpr unsigned warpSize = 32;
/// A bit for each lane.
using Lanes = uint32_t;

/// An integer, or an offset into the variable `base`.
struct Value {
  /// `Given` follows from the launch, and `Data` from what differs between lanes in memory.
  enum Source : uint8_t { Known, Given, Data };
  Source source = Given;
  int64_t number = 0;
  const ir::Variable *base = nullptr;

  bool operator==(const Value &) const = default;
};
using Values = std::array<Value, warpSize>;

class Watcher {
public:
  virtual ~Watcher() = default;
  /// `lanes` load from or store to `place`, which is in shared memory.
  virtual void access(ir::Expr &place, bool isWrite, const Values &addresses, Lanes lanes) = 0;
  virtual void beginStatement() = 0;
  /// The lanes meet at a barrier or a warp operation, or may do so in code that is left out.
  virtual void meet() = 0;
};

/// Runs `lanes` of the kernel. Returns those that a row of its blocks may not have: they indexed
/// past an array where the first did not, or the kernel is for blocks of several rows.
Lanes run(const ir::Function &kernel, Lanes lanes, Watcher &watcher);

bool isShared(const ir::Variable *variable);

} // namespace cuport::passes::trial
