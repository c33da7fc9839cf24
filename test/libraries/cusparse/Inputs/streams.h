// Shows how a routine treats its stream.
#pragma once

#include "matrices.h"

#include <atomic>
#include <chrono>
#include <thread>

/// Whether `call` returns while earlier work of the stream is still held up.
template <class Call> bool returnsEarly(cudaStream_t stream, Call call) {
  static std::atomic<bool> returned, released;
  returned = released = false;
  auto hold = [](void *) {
    // The limit only ends the test of a routine that does wait.
    const int limit = 60000;
    for (int waited = 0; !returned && waited < limit; waited++)
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    released = true;
  };
  OK(cudaLaunchHostFunc(stream, hold, nullptr));
  call();
  bool isEarly = !released;
  returned = true;
  OK(cudaStreamSynchronize(stream));
  return isEarly;
}

/// Records `call` in a graph, which does nothing until it is launched.
template <class Call> cudaGraphExec_t recorded(cudaStream_t stream, Call call) {
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t ready = nullptr;
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  call();
  if (OK(cudaStreamEndCapture(stream, &graph))) {
    OK(cudaGraphInstantiate(&ready, graph, 0));
    OK(cudaGraphDestroy(graph));
  }
  return ready;
}
