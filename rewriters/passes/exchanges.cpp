// Lanes that exchange values through shared memory with no barrier and no `volatile`. That is a
// race, but NVIDIA's lanes run in step, so working programs have it.
#include "rewriters/ir/builder.h"
#include "rewriters/passes/passes.h"
#include "rewriters/passes/trial.h"

#include <map>

namespace cuport::passes {
namespace {

using namespace ir;
using trial::Lanes;
using trial::Value;

/// Finds the accesses that must wait for another lane's, since the lanes last met.
class Finder : public trial::Watcher {
public:
  llvm::SetVector<Expr *> found;

  void beginStatement() override { readByStatement.clear(); }
  void meet() override { uses.clear(); }

  void access(Expr &place, bool isWrite, const trial::Values &addresses, Lanes lanes) override {
    for (unsigned lane = 0; lane < trial::warpSize; lane++)
      if (lanes >> lane & 1 && !place.type.isVolatile && mustWait(addresses[lane], lane, isWrite))
        found.insert(&place);
    // An access that is kept in step has a meeting before it, and a write has one after it too.
    if (place.type.isVolatile || found.contains(&place)) {
      meet();
      if (isWrite)
        return;
    }
    for (unsigned lane = 0; lane < trial::warpSize; lane++) {
      auto [source, offset, base] = addresses[lane];
      if (!(lanes >> lane & 1) || source != Value::Known)
        continue;
      Use &use = uses[{base, offset}];
      (isWrite ? use.writers : use.readers) |= 1u << lane;
      if (!isWrite && std::has_single_bit(use.readers))
        readByStatement[base] |= 1u << lane;
    }
  }

private:
  struct Use {
    Lanes readers = 0, writers = 0;
  };

  bool mustWait(Value address, unsigned lane, bool isWrite) {
    // A permutation in place, as in `keys[rank] = keys[threadIdx.x]`.
    if (address.source == Value::Data)
      return isWrite && std::popcount(readByStatement.lookup(address.base)) > 1;
    auto use = uses.find({address.base, address.number});
    // Often every lane stores the same value, and then reads its own.
    if (address.source != Value::Known || use == uses.end() || use->second.writers >> lane & 1)
      return false;
    return use->second.writers || (isWrite && use->second.readers & ~(1u << lane));
  }

  std::map<std::pair<const Variable *, int64_t>, Use> uses;
  llvm::DenseMap<const Variable *, Lanes> readByStatement;
};

llvm::SetVector<Expr *> exchangesIn(const Function &kernel) {
  Finder everyLane, realLanes;
  Lanes absent = trial::run(kernel, ~Lanes(0), everyLane);
  if (!absent || everyLane.found.empty())
    return everyLane.found;
  trial::run(kernel, ~absent, realLanes);
  // Once the kernel is known to rely on lockstep, a step too many does less harm than one too few.
  if (!realLanes.found.empty())
    realLanes.found.insert_range(everyLane.found);
  return realLanes.found;
}

} // namespace

void markExchanges(Module &module) {
  auto sharing =
      functionsReaching(module, [](const Expr &expr) { return trial::isShared(expr.variable); });
  Builder b(module);
  for (Function *function : module.functions) {
    if (!function->kernel || !sharing.contains(function))
      continue;
    for (Expr *place : exchangesIn(*function)) {
      function->exchangesInStep = place->type.isVolatile = true;
      b.location = place->location;
      b.explain("convergence", "cuport_lockstep",
                "another lane uses this shared memory with no barrier between, so the warp keeps "
                "in step");
    }
  }
}

} // namespace cuport::passes
