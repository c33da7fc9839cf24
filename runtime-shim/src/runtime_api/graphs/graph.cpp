// The structure of graphs.
#include "graph.h"

#include <algorithm>

namespace cuport::shim {
namespace {

using GraphHandles = Handles<cudaGraph_t, Graph>;
using Owners = std::map<cudaGraphNode_t, cudaGraph_t>;

std::shared_ptr<Graph> ownerOf(cudaGraphNode_t node) {
  auto found = immortal<Owners>().find(node);
  require(found != immortal<Owners>().end());
  return graphOf(found->second);
}

bool contains(const Frontier &nodes, cudaGraphNode_t node) {
  return std::count(nodes.begin(), nodes.end(), node);
}

void remove(Frontier &nodes, cudaGraphNode_t node) {
  nodes.erase(std::remove(nodes.begin(), nodes.end(), node), nodes.end());
}

/// CUDA's way of returning a list: the count alone, or as many as fit and nulls after them.
void giveList(const Frontier &nodes, cudaGraphNode_t *list, size_t *count) {
  size_t room = out(count);
  for (size_t i = 0; list && i < room; i++)
    list[i] = i < nodes.size() ? nodes[i] : nullptr;
  *count = list ? std::min(room, nodes.size()) : nodes.size();
}

template <class Predicate> Frontier select(const Graph &graph, Predicate matches) {
  Frontier selected;
  for (auto &[handle, node] : graph.nodes)
    if (matches(node))
      selected.push_back(handle);
  return selected;
}

} // namespace

Node &Graph::at(cudaGraphNode_t node) {
  auto found = nodes.find(node);
  require(found != nodes.end());
  return found->second;
}

Frontier Graph::sorted() const {
  std::map<cudaGraphNode_t, size_t> waiting;
  std::map<cudaGraphNode_t, Frontier> followers;
  std::set<cudaGraphNode_t> ready;
  for (auto &[handle, node] : nodes) {
    waiting[handle] = node.after.size();
    if (node.after.empty())
      ready.insert(handle);
    for (cudaGraphNode_t before : node.after)
      followers[before].push_back(handle);
  }
  Frontier order;
  while (!ready.empty()) {
    order.push_back(ready.extract(ready.begin()).value());
    for (cudaGraphNode_t follower : followers[order.back()])
      if (--waiting[follower] == 0)
        ready.insert(follower);
  }
  require(order.size() == nodes.size());
  return order;
}

cudaGraph_t addGraph() { return immortal<GraphHandles>().add(std::make_shared<Graph>()); }

std::shared_ptr<Graph> graphOf(cudaGraph_t handle) {
  return immortal<GraphHandles>().get(handle, cudaErrorInvalidValue);
}

void destroyGraph(cudaGraph_t handle) {
  std::shared_ptr<Graph> graph = graphOf(handle);
  for (auto &[node, contents] : graph->nodes)
    immortal<Owners>().erase(node);
  immortal<GraphHandles>().erase(handle);
}

cudaGraphNode_t addNode(cudaGraph_t handle, Step step, Frontier after) {
  std::shared_ptr<Graph> graph = graphOf(handle);
  for (cudaGraphNode_t before : after)
    graph->at(before);
  require(std::set(after.begin(), after.end()).size() == after.size());
  auto node = reinterpret_cast<cudaGraphNode_t>(nextHandle());
  graph->nodes.emplace(node, Node{std::move(step), std::move(after)});
  immortal<Owners>()[node] = handle;
  return node;
}

Node &nodeOf(cudaGraphNode_t handle) { return ownerOf(handle)->at(handle); }

} // namespace cuport::shim

using namespace cuport::shim;

cudaError_t cudaGraphCreate(cudaGraph_t *graph, unsigned flags) {
  return api(__func__, [&] {
    require(graph && flags == 0);
    *graph = addGraph();
  });
}

cudaError_t cudaGraphClone(cudaGraph_t *clone, cudaGraph_t handle) {
  return api(__func__, [&] {
    std::shared_ptr<Graph> graph = graphOf(handle);
    require(clone);
    *clone = addGraph();
    std::map<cudaGraphNode_t, cudaGraphNode_t> twins;
    for (auto &[original, node] : graph->nodes)
      nodeOf(twins[original] = addNode(*clone, node.step, {})).original = original;
    for (auto &[original, node] : graph->nodes)
      for (cudaGraphNode_t before : node.after)
        nodeOf(twins[original]).after.push_back(twins[before]);
  });
}

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t *found, cudaGraphNode_t original,
                                     cudaGraph_t clone) {
  return api(__func__, [&] {
    Frontier twins = select(*graphOf(clone), [&](auto &node) { return node.original == original; });
    require(original && !twins.empty());
    out(found) = twins[0];
  });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  return api(__func__, [&] { destroyGraph(graph); });
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t handle) {
  return api(__func__, [&] {
    std::shared_ptr<Graph> graph = ownerOf(handle);
    immortal<Owners>().erase(handle);
    for (auto &[other, node] : graph->nodes)
      remove(node.after, handle);
    auto destroyed = graph->nodes.extract(handle);
  });
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t handle, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to, size_t count) {
  return api(__func__, [&] {
    std::shared_ptr<Graph> graph = graphOf(handle);
    require(!count || (from && to));
    for (size_t i = 0; i < count; i++) {
      Node &node = graph->at(to[i]);
      require(&graph->at(from[i]) != &node && !contains(node.after, from[i]));
      node.after.push_back(from[i]);
    }
  });
}

cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                        const cudaGraphNode_t *to, size_t count) {
  return api(__func__, [&] {
    require(!count || (from && to));
    for (size_t i = 0; i < count; i++) {
      Node &node = graphOf(graph)->at(to[i]);
      require(contains(node.after, from[i]));
      remove(node.after, from[i]);
    }
  });
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
  return api(__func__,
             [&] { giveList(select(*graphOf(graph), [](auto &) { return true; }), nodes, count); });
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
  return api(__func__, [&] {
    giveList(select(*graphOf(graph), [](auto &node) { return node.after.empty(); }), nodes, count);
  });
}

cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                              size_t *count) {
  return api(__func__, [&] {
    Frontier starts, ends;
    for (auto &[handle, node] : graphOf(graph)->nodes) {
      starts.insert(starts.end(), node.after.begin(), node.after.end());
      ends.resize(starts.size(), handle);
    }
    require(!from == !to);
    size_t room = out(count);
    giveList(starts, from, &room);
    giveList(ends, to, count);
  });
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType *type) {
  return api(__func__, [&] {
    // Two of CUDA's types, for semaphores, have no step.
    int index = nodeOf(node).step.index();
    out(type) = cudaGraphNodeType(index <= cudaGraphNodeTypeEventRecord ? index : index + 2);
  });
}

cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                         size_t *count) {
  return api(__func__, [&] { giveList(nodeOf(node).after, nodes, count); });
}

cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t handle, cudaGraphNode_t *nodes,
                                           size_t *count) {
  return api(__func__, [&] {
    giveList(select(*ownerOf(handle), [&](auto &node) { return contains(node.after, handle); }),
             nodes, count);
  });
}
