// Stream capture: work becomes nodes instead of running.
#include "graph.h"

#include <algorithm>

using namespace cuport::shim;

namespace {

class GraphCapture : public Capture {
public:
  explicit GraphCapture(Stream &origin) : origin(&origin) {}

  void add(Stream &stream, const Work &work) override {
    addStep(stream, std::visit([](const auto &each) { return toStep(each); }, work));
  }

  void *allocate(Stream &stream, size_t size) override {
    std::shared_ptr<GraphMemory> memory = allocateForGraph(*stream.device, size);
    addStep(stream, AllocateStep{memory});
    return memory->allocation->address;
  }

  void release(Stream &stream, void *pointer) override {
    addStep(stream, FreeStep{graphMemoryAt(pointer)});
  }

  /// Ends it for every stream. It can be used only if all that was captured leads to the origin.
  cudaGraph_t end(Stream &stream) {
    require(&stream == origin, cudaErrorStreamCaptureUnmatched);
    bool isJoined = leadsTo(stream.frontier);
    isOver = true;
    for (int number = 0; number < deviceCount(); number++)
      if (std::shared_ptr<Device> device = deviceIfOpen(number))
        for (const auto &member : queuesOf(*device).streams)
          if (member->capture.get() == this)
            member->capture = nullptr;
    if (!isInvalid && isJoined)
      return graph;
    destroyGraph(graph);
    fail(isInvalid ? cudaErrorStreamCaptureInvalidated : cudaErrorStreamCaptureUnjoined);
  }

  const cudaGraph_t graph = addGraph();

private:
  static Step toStep(const Launch &launch) { return KernelStep(launch); }
  template <class Other> static Step toStep(const Other &work) { return work; }

  void addStep(Stream &stream, Step step) {
    require(!isInvalid, cudaErrorStreamCaptureInvalidated);
    stream.frontier = {addNode(graph, std::move(step), stream.frontier)};
  }

  bool leadsTo(Frontier pending) const {
    std::set<cudaGraphNode_t> reached;
    while (!pending.empty()) {
      cudaGraphNode_t node = pending.back();
      pending.pop_back();
      if (reached.insert(node).second)
        pending.insert(pending.end(), nodeOf(node).after.begin(), nodeOf(node).after.end());
    }
    return reached.size() == graphOf(graph)->nodes.size();
  }

  const Stream *origin;
};

} // namespace

// The modes differ in which unsafe calls they refuse. Here those calls run, as in the relaxed mode.
cudaError_t cudaStreamBeginCapture(cudaStream_t handle, cudaStreamCaptureMode /*mode*/) {
  return api(__func__, [&] {
    std::shared_ptr<Stream> stream = streamOf(handle);
    require(stream->kind != Stream::Kind::Legacy, cudaErrorStreamCaptureUnsupported);
    require(!stream->capture, cudaErrorIllegalState);
    stream->capture = std::make_shared<GraphCapture>(*stream);
    stream->frontier.clear();
  });
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode *mode) {
  thread_local cudaStreamCaptureMode current = cudaStreamCaptureModeGlobal;
  return api(__func__, [&] { std::swap(out(mode), current); });
}

cudaError_t cudaStreamEndCapture(cudaStream_t handle, cudaGraph_t *graph) {
  return api(__func__, [&] {
    std::shared_ptr<Stream> stream = streamOf(handle);
    auto capture = std::static_pointer_cast<GraphCapture>(stream->capture);
    require(capture != nullptr, cudaErrorIllegalState);
    out(graph) = nullptr;
    *graph = capture->end(*stream);
  });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus *status) {
  return cudaStreamGetCaptureInfo(stream, status);
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t handle, cudaStreamCaptureStatus *status,
                                     unsigned long long *id, cudaGraph_t *graph,
                                     const cudaGraphNode_t **frontier, size_t *frontierCount) {
  return api(__func__, [&] {
    std::shared_ptr<Stream> stream = streamOf(handle);
    auto *capture = static_cast<GraphCapture *>(stream->capture.get());
    out(status) = cudaStreamCaptureStatusNone;
    if (!capture)
      return;
    *status =
        capture->isInvalid ? cudaStreamCaptureStatusInvalidated : cudaStreamCaptureStatusActive;
    if (id)
      *id = reinterpret_cast<uintptr_t>(capture->graph);
    if (graph)
      *graph = capture->graph;
    if (frontier)
      *frontier = stream->frontier.data();
    if (frontierCount)
      *frontierCount = stream->frontier.size();
  });
}
