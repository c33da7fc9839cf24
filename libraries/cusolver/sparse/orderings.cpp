// Orders of a matrix's rows and columns that make its factors cheaper.
#include "matrix.h"

#include <set>
#include <utility>

namespace cuport::solver {
namespace {

using Graph = std::vector<std::vector<int>>;

Graph graphOf(const Lines<int> &pattern) {
  Graph graph(pattern.size());
  for (size_t row = 0; row < pattern.size(); row++)
    for (const Entry<int> &entry : pattern[row])
      if (size_t(entry.index) != row) {
        graph[row].push_back(entry.index);
        graph[entry.index].push_back(int(row));
      }
  for (std::vector<int> &neighbours : graph) {
    std::sort(neighbours.begin(), neighbours.end());
    neighbours.erase(std::unique(neighbours.begin(), neighbours.end()), neighbours.end());
  }
  return graph;
}

/// The nodes that `start` reaches, nearest first. Marks them in `visits` with `visit`.
std::vector<int> breadthFirst(const Graph &graph, int start, std::vector<int> &visits, int visit) {
  std::vector<int> order{start};
  visits[start] = visit;
  for (size_t next = 0; next < order.size(); next++)
    for (int neighbour : graph[order[next]])
      if (std::exchange(visits[neighbour], visit) != visit)
        order.push_back(neighbour);
  return order;
}

template <class Test> void eraseIf(std::vector<int> &list, Test test) {
  list.erase(std::remove_if(list.begin(), list.end(), test), list.end());
}

} // namespace

std::vector<int> reverseCuthillMcKee(const Lines<int> &pattern) {
  Graph graph = graphOf(pattern);
  for (std::vector<int> &neighbours : graph)
    std::sort(neighbours.begin(), neighbours.end(), [&](int a, int b) {
      return std::pair(graph[a].size(), a) < std::pair(graph[b].size(), b);
    });
  std::vector<int> visits(graph.size()), order;
  for (size_t node = 0; node < graph.size(); node++) {
    if (visits[node])
      continue;
    // Each search starts where the last one ended, and so from nearer the edge.
    std::vector<int> part{int(node)};
    for (int visit = 1; visit <= 3; visit++)
      part = breadthFirst(graph, part.back(), visits, visit);
    order.insert(order.end(), part.begin(), part.end());
  }
  std::reverse(order.begin(), order.end());
  return order;
}

/// An eliminated node stands for the clique of its neighbours, so the graph never grows. Degrees
/// are the upper bounds of Amestoy, Davis and Duff.
std::vector<int> minimumDegree(const Lines<int> &pattern) {
  Graph neighbours = graphOf(pattern), cliquesOf(pattern.size()), members(pattern.size());
  int size = int(pattern.size());
  std::vector<int> degrees(size), seenFrom(size, -1), outside(size), order;
  std::set<std::pair<int, int>> waiting;
  for (int node = 0; node < size; node++)
    waiting.emplace(degrees[node] = int(neighbours[node].size()), node);

  while (!waiting.empty()) {
    int pivot = waiting.extract(waiting.begin()).value().second;
    order.push_back(pivot);
    seenFrom[pivot] = pivot;
    std::vector<int> &clique = members[pivot];
    auto absorb = [&](std::vector<int> &nodes) {
      for (int node : std::exchange(nodes, {}))
        if (std::exchange(seenFrom[node], pivot) != pivot)
          clique.push_back(node);
    };
    absorb(neighbours[pivot]);
    for (int older : cliquesOf[pivot])
      absorb(members[older]);

    // Counts the members of each other clique that lie outside the new one.
    for (int node : clique)
      for (int other : cliquesOf[node]) {
        if (std::exchange(seenFrom[other], pivot) != pivot)
          outside[other] = int(members[other].size());
        outside[other]--;
      }
    for (int node : clique) {
      eraseIf(neighbours[node], [&](int other) { return seenFrom[other] == pivot; });
      eraseIf(cliquesOf[node], [&](int other) { return outside[other] <= 0; });
      size_t degree = neighbours[node].size() + clique.size() - 1;
      for (int other : cliquesOf[node])
        degree += outside[other];
      cliquesOf[node].push_back(pivot);
      waiting.erase({degrees[node], node});
      waiting.emplace(degrees[node] = int(std::min(degree, size - order.size())), node);
    }
  }
  return order;
}

} // namespace cuport::solver
