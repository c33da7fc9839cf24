// Virtual calls on objects that one kernel makes and another uses.
#include "bench.h"

#define STAGES 48

struct Stage {
  __device__ virtual unsigned apply(unsigned value) const = 0;
};
struct Multiply : Stage {
  unsigned factor;
  __device__ explicit Multiply(unsigned factor) : factor(factor) {}
  __device__ unsigned apply(unsigned value) const override { return value * factor; }
};
struct Fold : Stage {
  unsigned shift;
  __device__ explicit Fold(unsigned shift) : shift(shift) {}
  __device__ unsigned apply(unsigned value) const override { return value ^ value >> shift; }
};

__global__ void makeStages(Stage **stages) {
  unsigned i = threadIdx.x;
  if (i % 2)
    stages[i] = new Multiply(2654435761u + 2 * i);
  else
    stages[i] = new Fold(i % 13 + 5);
}

__global__ void applyStages(Stage *const *stages, unsigned *out) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x, value = i;
  for (int stage = 0; stage < STAGES; stage++)
    value = stages[stage]->apply(value);
  out[i] = value;
}

int main() {
  int count = bench::size(1 << 22, 1 << 10);
  Stage **stages = bench::zeros<Stage *>(STAGES);
  unsigned *out = bench::zeros<unsigned>(count);
  makeStages<<<1, STAGES>>>(stages);
  bench::deviceTime("virtual calls", 20, [&] { applyStages<<<count / 256, 256>>>(stages, out); });
  bench::result(out, count);
}
