// Graphs: captured, built by hand, and updated.
#pragma once

#include "harness.h"

inline size_t nodeCount(cudaGraph_t graph) {
  size_t count = 0;
  OK(cudaGraphGetNodes(graph, nullptr, &count));
  return count;
}

/// Multiplies on a second stream, and then adds on the first.
inline cudaGraph_t captureFork(cudaStream_t stream, int *data, int mul, bool joins = true) {
  cudaStream_t side = newStream();
  cudaEvent_t fork = newEvent(), join = newEvent();
  cudaGraph_t graph = nullptr;
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  OK(cudaEventRecord(fork, stream));
  OK(cudaStreamWaitEvent(side, fork));
  OK(run(side, affine, data, mul, 0));
  OK(cudaEventRecord(join, side));
  if (joins)
    OK(cudaStreamWaitEvent(stream, join));
  OK(run(stream, affine, data, 1, 1));
  FAILS(cudaStreamEndCapture(stream, &graph), joins ? cudaSuccess : cudaErrorStreamCaptureUnjoined);
  OK(cudaEventDestroy(fork));
  OK(cudaEventDestroy(join));
  OK(cudaStreamDestroy(side));
  return graph;
}

inline void capturedGraphs() {
  int *data = upload(numbers(8));
  cudaStream_t stream = newStream();
  cudaGraph_t twice = captureFork(stream, data, 2), thrice = captureFork(stream, data, 3), other;
  cudaGraphExec_t ready = nullptr;
  cudaGraphExecUpdateResultInfo outcome;
  EXPECT(nodeCount(twice) == 2 && download(data) == numbers(8));
  OK(cudaGraphInstantiate(&ready, twice));
  OK(cudaGraphDestroy(twice));
  OK(cudaGraphLaunch(ready, stream));
  OK(cudaGraphExecUpdate(ready, thrice, &outcome));
  OK(cudaGraphLaunch(ready, stream));
  EXPECT(download(data) == numbers(8, 4, 6));
  OK(cudaGraphCreate(&other, 0));
  FAILS(cudaGraphExecUpdate(ready, other, &outcome), cudaErrorGraphExecUpdateFailure);
  EXPECT(outcome.result == cudaGraphExecUpdateErrorTopologyChanged);
  OK(cudaGraphDestroy(other));

  FAILS(cudaStreamBeginCapture(nullptr, cudaStreamCaptureModeGlobal),
        cudaErrorStreamCaptureUnsupported);
  FAILS(cudaStreamEndCapture(stream, &other), cudaErrorIllegalState);
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  FAILS(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal), cudaErrorIllegalState);
  FAILS(cudaStreamSynchronize(stream), cudaErrorStreamCaptureUnsupported);
  FAILS(cudaMemsetAsync(data, 0, 4, stream), cudaErrorStreamCaptureInvalidated);
  FAILS(cudaStreamEndCapture(stream, &other), cudaErrorStreamCaptureInvalidated);
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  FAILS(cudaMemset(data, 0, 4), cudaErrorStreamCaptureImplicit);
  FAILS(cudaStreamEndCapture(stream, &other), cudaErrorStreamCaptureInvalidated);
  captureFork(stream, data, 2, /*joins=*/false);
  OK(cudaGraphExecDestroy(ready));
  OK(cudaGraphDestroy(thrice));
  OK(cudaStreamDestroy(stream));
  OK(cudaFree(data));
}

inline void explicitGraphs() {
  cudaGraph_t graph = nullptr, outer = nullptr;
  cudaGraphNode_t allocate, fill, kernel, copy, host, release, child;
  cudaGraphExec_t ready = nullptr;
  int *result = nullptr, mul = 2, add = 1;
  OK(cudaMallocHost(&result, 32));
  OK(cudaGraphCreate(&graph, 0));
  cudaMemAllocNodeParams memory = {};
  memory.poolProps.allocType = cudaMemAllocationTypePinned;
  memory.poolProps.location.type = cudaMemLocationTypeDevice;
  memory.bytesize = 32;
  OK(cudaGraphAddMemAllocNode(&allocate, graph, nullptr, 0, &memory));
  cudaMemsetParams tens = {memory.dptr, 0, 10, 4, 8, 1};
  OK(cudaGraphAddMemsetNode(&fill, graph, &allocate, 1, &tens));
  void *arguments[] = {static_cast<void *>(&memory.dptr), &mul, &add};
  cudaKernelNodeParams launch = {reinterpret_cast<void *>(affine), 1, 8, 0, arguments, nullptr};
  OK(cudaGraphAddKernelNode(&kernel, graph, &fill, 1, &launch));
  OK(cudaGraphAddMemcpyNode1D(&copy, graph, &kernel, 1, result, memory.dptr, 32,
                              cudaMemcpyDeviceToHost));
  cudaHostNodeParams negate = {[](void *first) { *static_cast<int *>(first) *= -1; }, result};
  OK(cudaGraphAddHostNode(&host, graph, &copy, 1, &negate));
  OK(cudaGraphAddMemFreeNode(&release, graph, &copy, 1, memory.dptr));
  cudaGraphNodeType type;
  OK(cudaGraphNodeGetType(release, &type));
  EXPECT(type == cudaGraphNodeTypeMemFree && nodeCount(graph) == 6);

  mul = 5;
  OK(cudaGraphInstantiate(&ready, graph));
  auto launchGives = [&](int value) {
    OK(cudaGraphLaunch(ready, nullptr));
    OK(cudaDeviceSynchronize());
    return result[0] == -value && result[7] == value;
  };
  EXPECT(launchGives(21));
  OK(cudaGraphExecKernelNodeSetParams(ready, kernel, &launch));
  EXPECT(launchGives(51));
  OK(cudaGraphNodeSetEnabled(ready, kernel, 0));
  EXPECT(launchGives(10));
  FAILS(cudaGraphExecKernelNodeSetParams(ready, fill, &launch), cudaErrorInvalidValue);
  OK(cudaGraphExecDestroy(ready));
  OK(cudaGraphDestroy(graph));

  // Memory that one graph allocates can be freed by the program, or by another graph.
  cudaGraphExec_t freeing = nullptr;
  OK(cudaGraphCreate(&graph, 0));
  OK(cudaGraphCreate(&outer, 0));
  OK(cudaGraphAddMemAllocNode(&allocate, graph, nullptr, 0, &memory));
  OK(cudaGraphInstantiate(&ready, graph));
  OK(cudaGraphLaunch(ready, nullptr));
  OK(cudaFree(memory.dptr));
  OK(cudaGraphAddMemFreeNode(&release, outer, nullptr, 0, memory.dptr));
  OK(cudaGraphInstantiate(&freeing, outer));
  OK(cudaGraphLaunch(ready, nullptr));
  OK(cudaMemset(memory.dptr, 0, 32));
  OK(cudaGraphLaunch(freeing, nullptr));
  for (auto [instance, each] : {std::pair(ready, graph), {freeing, outer}}) {
    OK(cudaGraphExecDestroy(instance));
    OK(cudaGraphDestroy(each));
  }

  int *data = upload(numbers(8));
  cudaStream_t stream = newStream();
  cudaGraph_t inner = captureFork(stream, data, 2);
  OK(cudaGraphCreate(&graph, 0));
  OK(cudaGraphAddChildGraphNode(&child, graph, nullptr, 0, inner));
  OK(cudaGraphAddChildGraphNode(&kernel, graph, &child, 1, inner));
  OK(cudaGraphClone(&outer, graph));
  OK(cudaGraphNodeFindInClone(&copy, child, outer));
  OK(cudaGraphInstantiate(&ready, outer));
  OK(cudaGraphLaunch(ready, stream));
  EXPECT(copy != child && download(data) == numbers(8, 3, 4));
  OK(cudaGraphExecDestroy(ready));
  for (cudaGraph_t each : {graph, inner, outer})
    OK(cudaGraphDestroy(each));
  OK(cudaStreamDestroy(stream));
  OK(cudaFree(data));
  OK(cudaFreeHost(result));
}
