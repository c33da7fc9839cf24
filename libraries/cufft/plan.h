// What stands behind a cufftHandle.
#pragma once

#include "libraries/common/device_memory.h"
#include "libraries/cufft/planner.h"

namespace cuport::fft {

struct Plan {
  cudaStream_t stream = nullptr;
  bool allocatesWork = true;
  /// Set once the plan is made.
  std::optional<cufftType> type;
  Schedule outOfPlace, inPlace;
  int largeSharedBytes = 0;
  libraries::DeviceMemory words, numbers, ownWork;
  void *work = nullptr;

  size_t workBytes() const { return std::max(outOfPlace.workBytes, inPlace.workBytes); }
};

cufftHandle addPlan();
/// Null if the handle is not a plan's.
Plan *findPlan(cufftHandle handle);
bool removePlan(cufftHandle handle);

cufftResult makePlan(cufftHandle handle, const Problem &problem, size_t *workBytes);
cufftResult measurePlan(const Problem &problem, size_t *workBytes);

cufftResult runPlan(cufftHandle handle, cufftType type, void *input, void *output, int direction,
                    const void *(*kernelOf)(const Step &));

/// The arguments of cufftPlanMany. What is missing or out of range gives a problem that is refused.
template <class Int>
Problem problemOf(int rank, const Int *lengths, const Int *inputExtents, Int inputStride,
                  Int inputDistance, const Int *outputExtents, Int outputStride, Int outputDistance,
                  cufftType type, Int batch) {
  Problem problem{{}, type, batch, {}, {}};
  if (!lengths || rank < 1 || rank > 3)
    return problem;
  problem.lengths.assign(lengths, lengths + rank);
  if (inputExtents)
    problem.input = {{inputExtents, inputExtents + rank}, inputStride, inputDistance};
  if (outputExtents)
    problem.output = {{outputExtents, outputExtents + rank}, outputStride, outputDistance};
  return problem;
}

} // namespace cuport::fft
