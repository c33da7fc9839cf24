// Instantiated graphs. A launch queues the nodes on its stream, one after another.
#include "../../programs/replays.h"
#include "../core/launches.h"
#include "../streams/events.h"
#include "graph.h"

#include <algorithm>

namespace cuport::shim {
namespace {

struct ReadyGraph {
  Graph graph;
  Frontier order;
  std::weak_ptr<Stream> lastStream = {};
};

using ReadyHandles = Handles<cudaGraphExec_t, ReadyGraph>;

std::shared_ptr<ReadyGraph> readyGraphOf(cudaGraphExec_t handle) {
  return immortal<ReadyHandles>().get(handle, cudaErrorInvalidValue);
}

void run(const Graph &graph, const Frontier &order, Stream &stream);

struct Runner {
  Stream &stream;
  std::shared_ptr<Replays> replays;

  void operator()(const KernelStep &step) const {
    Launch launch = step.launch;
    launch.replays = replays.get();
    submit(stream, launch);
  }
  void operator()(const Fill &fill) const { submit(stream, fill); }
  void operator()(const HostCall &call) const { submit(stream, call); }
  void operator()(const ChildStep &step) const { run(*step.graph, step.graph->sorted(), stream); }
  void operator()(std::monostate) const {}
  void operator()(const WaitStep &step) const { waitFor(stream, *eventOf(step.event)); }
  void operator()(const RecordStep &step) const { record(*eventOf(step.event), stream); }
  void operator()(const AllocateStep &step) const { step.memory->revive(); }
  void operator()(const FreeStep &step) const { step.memory->release(); }
  void operator()(Copy copy) const {
    copy.isInGraph = true;
    submit(stream, copy);
  }
};

void run(const Graph &graph, const Frontier &order, Stream &stream) {
  for (cudaGraphNode_t handle : order) {
    const Node &node = graph.nodes.at(handle);
    if (!node.replays && std::holds_alternative<KernelStep>(node.step))
      node.replays = std::make_shared<Replays>();
    // A copy, since another thread may change the node while this one waits.
    if (node.isEnabled)
      std::visit(Runner{stream, node.replays}, Step(node.step));
  }
}

/// Nodes pair up in the order in which they were made.
cudaGraphExecUpdateResultInfo compare(const Graph &old, const Graph &fresh) {
  if (old.nodes.size() != fresh.nodes.size())
    return {cudaGraphExecUpdateErrorTopologyChanged, nullptr, nullptr};
  std::map<cudaGraphNode_t, cudaGraphNode_t> twins;
  auto twin = old.nodes.begin();
  for (auto &[handle, node] : fresh.nodes)
    twins[handle] = twin++->first;
  for (auto &[handle, node] : fresh.nodes) {
    const Node &before = old.nodes.at(twins[handle]);
    if (!std::equal(node.after.begin(), node.after.end(), before.after.begin(), before.after.end(),
                    [&](auto one, auto other) { return twins[one] == other; }))
      return {cudaGraphExecUpdateErrorTopologyChanged, handle, nullptr};
    if (node.step.index() != before.step.index())
      return {cudaGraphExecUpdateErrorNodeTypeChanged, handle, nullptr};
  }
  return {cudaGraphExecUpdateSuccess, nullptr, nullptr};
}

void tell(void (Observer::*news)()) {
  if (Observer *watcher = observer()) {
    Unlocked observing;
    (watcher->*news)();
  }
}

} // namespace

Node &nodeOf(cudaGraphExec_t ready, cudaGraphNode_t handle) {
  return readyGraphOf(ready)->graph.at(handle);
}

} // namespace cuport::shim

using namespace cuport::shim;

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *ready, cudaGraph_t handle,
                                 unsigned long long flags) {
  return api(__func__, [&] {
    require(ready && !(flags & ~(cudaGraphInstantiateFlagAutoFreeOnLaunch |
                                 cudaGraphInstantiateFlagUseNodePriority)));
    std::shared_ptr<Graph> graph = graphOf(handle);
    *ready = immortal<ReadyHandles>().add(
        std::make_shared<ReadyGraph>(ReadyGraph{*graph, graph->sorted()}));
  });
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *ready, cudaGraph_t graph,
                                          unsigned long long flags) {
  return cudaGraphInstantiate(ready, graph, flags);
}

cudaError_t cudaGraphUpload(cudaGraphExec_t ready, cudaStream_t stream) {
  return api(__func__, [&] {
    readyGraphOf(ready);
    streamOf(stream);
  });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t handle, cudaStream_t streamHandle) {
  return api(__func__, [&] {
    std::shared_ptr<ReadyGraph> ready = readyGraphOf(handle);
    std::shared_ptr<Stream> stream = streamOf(streamHandle);
    stream->refuseCapture();
    // Launches of one graph run one after another, on whichever streams.
    std::shared_ptr<Stream> previous = std::exchange(ready->lastStream, stream).lock();
    if (previous && previous->device == stream->device)
      stream->follow(*previous);
    tell(&cuport::Observer::graphLaunching);
    run(ready->graph, ready->order, *stream);
    tell(&cuport::Observer::graphLaunched);
  });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t ready) {
  return api(__func__, [&] {
    readyGraphOf(ready);
    immortal<ReadyHandles>().erase(ready);
  });
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t ready, cudaGraph_t handle,
                                cudaGraphExecUpdateResultInfo *outcome) {
  return api(__func__, [&] {
    Graph &old = readyGraphOf(ready)->graph, &fresh = *graphOf(handle);
    out(outcome) = compare(old, fresh);
    require(outcome->result == cudaGraphExecUpdateSuccess, cudaErrorGraphExecUpdateFailure);
    auto twin = old.nodes.begin();
    for (auto &[unused, node] : fresh.nodes)
      twin++->second.step = node.step;
  });
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t ready, cudaGraphNode_t handle,
                                    unsigned enabled) {
  return api(__func__, [&] {
    Node &node = nodeOf(ready, handle);
    require(node.step.index() <= cudaGraphNodeTypeMemset);
    node.isEnabled = enabled;
  });
}

cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t ready, cudaGraphNode_t node,
                                    unsigned *enabled) {
  return api(__func__, [&] { out(enabled) = nodeOf(ready, node).isEnabled; });
}
