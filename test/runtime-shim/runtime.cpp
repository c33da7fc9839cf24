// The runtime API, in each memory model. Every expectation here also holds under real CUDA.
// RUN: %cxx %s %shim -o %t
// RUN: %t
// RUN: env CUPORT_MEMORY=addresses %t
// RUN: env CUPORT_MEMORY=svm %t
// RUN: env CUPORT_MEMORY=offsets %t
// RUN: %if pocl7 %{ %on-pocl7 %t %}
// RUN: %if intel %{ %on-intel %t %}
// RUN: %if cuda %{ nvcc -std=c++17 -x cu %s -o %t.cuda && %t.cuda %}
#include "Inputs/graphs.h"
#include "Inputs/memory.h"
#include "Inputs/streams.h"

int main() {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  for (auto test :
       {linearMemory, pitchedMemory, hostMemory, variables, pools, defaultStreams, events, threads,
        launches, attributes, capturedGraphs, explicitGraphs, reset, managedHalves})
    test();
  return failures != 0;
}
