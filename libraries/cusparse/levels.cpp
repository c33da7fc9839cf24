#include "levels.h"

#include <numeric>

namespace cuport::sparse {
namespace {

/// Up to this many rows, one block finishes a level sooner than another launch would.
constexpr Index narrowLevel = 512;

std::vector<Index> read(cudaStream_t stream, Indices indices, Index count, Index limit) {
  std::vector<char> bytes =
      download(stream, static_cast<char *>(indices.at), count * indices.bytesEach());
  indices.at = bytes.data();
  std::vector<Index> values(count);
  for (Index i = 0; i < count; i++) {
    values[i] = indices[i];
    require(values[i] >= 0 && values[i] < limit);
  }
  return values;
}

std::vector<Index> readRows(cudaStream_t stream, const Sparse &a) {
  if (!a.isCompressed || a.entries == 0)
    return read(stream, a.rowData, a.entries, a.rows);
  std::vector<Index> offsets = read(stream, a.rowData, a.rows + 1, a.entries + 1), rows;
  require(offsets[0] == 0 && std::is_sorted(offsets.begin(), offsets.end()));
  for (Index row = 0; row < a.rows; row++)
    rows.resize(offsets[row + 1], row);
  return rows;
}

/// Lists the places of `groups` by group, leaving out negative ones. Fills in where each starts.
std::vector<Index> sortByGroup(const std::vector<Index> &groups, std::vector<Index> &starts) {
  for (Index group : groups)
    if (group >= 0)
      starts[group + 1]++;
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<Index> next = starts, places(starts.back());
  for (size_t i = 0; i < groups.size(); i++)
    if (groups[i] >= 0)
      places[next[groups[i]]++] = Index(i);
  return places;
}

} // namespace

Triangle readTriangle(cudaStream_t stream, const Sparse &a, bool isLower) {
  requireNoCapture(stream);
  std::vector<Index> rows = readRows(stream, a);
  std::vector<Index> columns = read(stream, a.columnOf, Index(rows.size()), a.columns);
  if (a.isTransposed)
    rows.swap(columns);

  Triangle triangle;
  triangle.isLower = isLower != a.isTransposed;
  triangle.diagonals.assign(a.rows, -1);
  for (size_t i = 0; i < rows.size(); i++) {
    if (rows[i] == columns[i])
      triangle.diagonals[rows[i]] = Index(i);
    if (triangle.isLower ? columns[i] >= rows[i] : columns[i] <= rows[i])
      rows[i] = -1;
  }
  triangle.offsets.resize(a.rows + 1);
  triangle.origins = sortByGroup(rows, triangle.offsets);
  for (Index origin : triangle.origins)
    triangle.columns.push_back(columns[origin]);
  return triangle;
}

void Levels::find(cudaStream_t stream, const Triangle &triangle) {
  Index size = Index(triangle.diagonals.size()), count = 0;
  std::vector<Index> levelOf(size);
  for (Index i = 0; i < size; i++) {
    Index row = triangle.isLower ? i : size - 1 - i;
    for (Index entry = triangle.offsets[row]; entry < triangle.offsets[row + 1]; entry++)
      levelOf[row] = std::max(levelOf[row], levelOf[triangle.columns[entry]] + 1);
    count = std::max(count, levelOf[row] + 1);
  }
  std::vector<Index> firstRows(count + 1);
  rows.upload(stream, sortByGroup(levelOf, firstRows));
  starts.upload(stream, firstRows);

  steps.clear();
  for (Index level = 0; level < count; level++) {
    Index width = firstRows[level + 1] - firstRows[level];
    if (width > narrowLevel)
      steps.push_back({level, level + 1, width});
    else if (steps.empty() || steps.back().rows > 1)
      steps.push_back({level, level + 1, 1});
    else
      steps.back().endLevel++;
  }
}

} // namespace cuport::sparse
