// A graph: nodes of recorded work, and the order between them.
#pragma once

#include "../core/user_memory.h"

#include <cuport/api/graphs.h>

namespace cuport::shim {

struct Graph;

/// A launch with its own copy of the arguments.
struct KernelStep {
  explicit KernelStep(const Launch &given);
  Launch launch;
  std::shared_ptr<std::vector<std::string>> bytes;
  std::shared_ptr<std::vector<void *>> arguments;
};

/// Memory that keeps its address from one launch of a graph to the next.
struct GraphMemory {
  GraphMemory(Device &device, size_t size);
  ~GraphMemory();
  /// An allocation node runs, or a free node.
  void revive();
  void release() { *isLive = false; }

  AllocationRef allocation;
  std::shared_ptr<bool> isLive = std::make_shared<bool>(false);
};

// clang-format off
struct ChildStep { std::shared_ptr<const Graph> graph; };
struct AllocateStep { std::shared_ptr<GraphMemory> memory; };
struct FreeStep { std::shared_ptr<GraphMemory> memory; };
// clang-format on

/// In the order of cudaGraphNodeType.
using Step = std::variant<KernelStep, Copy, Fill, HostCall, ChildStep, std::monostate, WaitStep,
                          RecordStep, AllocateStep, FreeStep>;

struct Node {
  Step step;
  Frontier after;
  /// The node that this is a clone of.
  cudaGraphNode_t original = nullptr;
  bool isEnabled = true;
  /// Made when it first runs. It outlasts an update of `step`.
  mutable std::shared_ptr<Replays> replays = nullptr;
};

struct Graph {
  /// Handles only grow, so this is the order in which the nodes were made.
  std::map<cudaGraphNode_t, Node> nodes;

  Node &at(cudaGraphNode_t node);
  /// An order that respects every edge. Fails if there is a cycle.
  Frontier sorted() const;
};

/// A graph that the program holds, and so whose nodes it can name alone.
cudaGraph_t addGraph();
std::shared_ptr<Graph> graphOf(cudaGraph_t handle);
void destroyGraph(cudaGraph_t handle);
cudaGraphNode_t addNode(cudaGraph_t graph, Step step, Frontier after);
Node &nodeOf(cudaGraphNode_t handle);

/// A node of a graph that is ready to launch.
Node &nodeOf(cudaGraphExec_t ready, cudaGraphNode_t handle);

std::shared_ptr<GraphMemory> allocateForGraph(Device &device, size_t size);
std::shared_ptr<GraphMemory> graphMemoryAt(void *pointer);

} // namespace cuport::shim
