// Puts a pseudorandom generator's lanes at its offset.
#include "libraries/curand/fill.cuh"

namespace cuport::curand_host {

struct Seeding {
  unsigned long long seed, turnsTaken;
  unsigned laneCount, stepsInTurn;
  /// Whether lanes differ in their seed, and not in their subsequence.
  bool variesSeed;
};

template <class State> CUPORT_RANDOM void seedLane(State *lanes, unsigned lane, Seeding seeding) {
  unsigned long long turns =
      seeding.turnsTaken / seeding.laneCount + (lane < seeding.turnsTaken % seeding.laneCount);
  State state;
  curand_init(seeding.seed + (seeding.variesSeed ? 3133713ull * lane : 0),
              seeding.variesSeed ? 0 : lane, turns * seeding.stepsInTurn, &state);
  lanes[lane] = state;
}

template <class State> __global__ void seedLanes(State *lanes, Seeding seeding) {
  seedLane(lanes, blockIdx.x * blockDim.x + threadIdx.x, seeding);
}

template <class State> static curandStatus_t seed(curandGenerator_st &generator) {
  unsigned laneCount = generator.laneCount(generator.ordering), block = blockSizeFor(laneCount);
  if (generator.lanes.isEmpty() &&
      !generator.lanes.allocate(laneCount * sizeof(State), generator.isOnHost))
    return CURAND_STATUS_ALLOCATION_FAILED;
  Seeding seeding{generator.seed, generator.offset / stepsInTurn<State>, laneCount,
                  stepsInTurn<State>, generator.ordering == CURAND_ORDERING_PSEUDO_SEEDED};
  State *lanes = generator.lanes.as<State>();
  if (generator.isOnHost)
    for (unsigned lane = 0; lane < laneCount; lane++)
      seedLane(lanes, lane, seeding);
  else if (curandStatus_t status =
               launch(generator, seedLanes<State>, laneCount / block, block, lanes, seeding))
    return status;
  generator.position = generator.offset;
  generator.isSeeded = true;
  return CURAND_STATUS_SUCCESS;
}

} // namespace cuport::curand_host

curandStatus_t curandGenerateSeeds(curandGenerator_t generator) {
  using namespace cuport::curand_host;
  if (!generator)
    return CURAND_STATUS_NOT_INITIALIZED;
  if (generator->isQuasi())
    return generator->sobolTable() ? CURAND_STATUS_SUCCESS : CURAND_STATUS_ALLOCATION_FAILED;
  if (generator->isSeeded)
    return CURAND_STATUS_SUCCESS;
  if (generator->type == CURAND_RNG_PSEUDO_XORWOW)
    return seed<curandStateXORWOW_t>(*generator);
  return generator->type == CURAND_RNG_PSEUDO_MRG32K3A ? seed<curandStateMRG32k3a_t>(*generator)
                                                       : seed<Philox>(*generator);
}
