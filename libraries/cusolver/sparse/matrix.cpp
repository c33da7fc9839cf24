// The handle of the sparse routines, and those that only look at a pattern.
#include "matrix.h"

#include <cstring>

using namespace cuport::solver;

namespace cuport::solver {

std::vector<int> inverted(const std::vector<int> &order) {
  std::vector<int> places(order.size(), -1);
  for (size_t i = 0; i < order.size(); i++) {
    require(size_t(order[i]) < order.size() && places[order[i]] < 0);
    places[order[i]] = int(i);
  }
  return places;
}

void Place::copy(void *to, const void *from, size_t bytes) const {
  if (bytes == 0)
    return;
  require(to && from);
  if (!stream)
    return void(std::memcpy(to, from, bytes));
  requireSupport(!isCapturing(*stream));
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, *stream));
  check(cudaStreamSynchronize(*stream));
}

int baseOf(cusparseMatDescr_t descriptor) {
  require(descriptor);
  require(cusparseGetMatType(descriptor) == CUSPARSE_MATRIX_TYPE_GENERAL,
          CUSOLVER_STATUS_MATRIX_TYPE_NOT_SUPPORTED);
  return cusparseGetMatIndexBase(descriptor);
}

Lines<int> Csr::pattern() const {
  require(rows > 0 && columns > 0 && rows < INT32_MAX);
  std::vector<int> starts = place.read<int>(offsets, rows + 1),
                   all = place.read<int>(indices, entries);
  require(starts[0] == base && starts[rows] - base <= entries &&
          std::is_sorted(starts.begin(), starts.end()));
  Lines<int> result(rows);
  for (int row = 0; row < rows; row++) {
    for (int entry = starts[row] - base; entry < starts[row + 1] - base; entry++) {
      require(all[entry] >= base && all[entry] - base < columns);
      result[row].push_back({all[entry] - base, entry});
    }
    sort(result[row]);
  }
  return result;
}

} // namespace cuport::solver

cusolverStatus_t cusolverSpCreate(cusolverSpHandle_t *handle) { return createHandle(handle); }

cusolverStatus_t cusolverSpDestroy(cusolverSpHandle_t handle) {
  return routine(handle, [&](auto &) { delete handle; });
}

cusolverStatus_t cusolverSpSetStream(cusolverSpHandle_t handle, cudaStream_t stream) {
  return routine(handle, [&](auto &) { handle->stream = stream; });
}

cusolverStatus_t cusolverSpGetStream(cusolverSpHandle_t handle, cudaStream_t *stream) {
  return routine(handle, [&](auto &) { given(stream) = handle->stream; });
}

cusolverStatus_t cusolverSpXcsrissymHost(cusolverSpHandle_t handle, int n, int entries,
                                         cusparseMatDescr_t matrix, const int *starts,
                                         const int *ends, const int *indices, int *isSymmetric) {
  return routine(handle, [&](auto &) {
    require(n > 0 && entries >= 0 && starts && ends && indices);
    int base = baseOf(matrix);
    std::vector<std::pair<int, int>> stored, mirrored;
    for (int row = 0; row < n; row++)
      for (int entry = starts[row] - base; entry < ends[row] - base; entry++) {
        stored.emplace_back(row, indices[entry] - base);
        mirrored.emplace_back(indices[entry] - base, row);
      }
    std::sort(stored.begin(), stored.end());
    std::sort(mirrored.begin(), mirrored.end());
    given(isSymmetric) = stored == mirrored;
  });
}

#define CUPORT_ORDERING(name, find, ...)                                                           \
  cusolverStatus_t cusolverSpXcsr##name##Host(cusolverSpHandle_t handle, int n, int entries,       \
                                              cusparseMatDescr_t matrix, const int *offsets,       \
                                              const int *indices, __VA_ARGS__ *order) {            \
    return routine(handle, [&](auto &) {                                                           \
      Place().write<int>(                                                                          \
          order, find(Csr{{}, n, n, entries, baseOf(matrix), offsets, indices}.pattern()));        \
    });                                                                                            \
  }
CUPORT_ORDERING(symrcm, reverseCuthillMcKee, int)
CUPORT_ORDERING(symamd, minimumDegree, int)
CUPORT_ORDERING(symmdq, minimumDegree, int)
CUPORT_ORDERING(metisnd, minimumDegree, const int64_t *, int)

cusolverStatus_t cusolverSpXcsrperm_bufferSizeHost(cusolverSpHandle_t handle, int m, int n,
                                                   int entries, cusparseMatDescr_t matrix,
                                                   const int *, const int *, const int *,
                                                   const int *, size_t *bytes) {
  return routine(handle, [&](auto &) {
    baseOf(matrix);
    require(m > 0 && n > 0 && entries >= 0);
    given(bytes) = 16;
  });
}

cusolverStatus_t cusolverSpXcsrpermHost(cusolverSpHandle_t handle, int m, int n, int entries,
                                        cusparseMatDescr_t matrix, int *offsets, int *indices,
                                        const int *rowOrder, const int *columnOrder, int *map,
                                        void *) {
  return routine(handle, [&](auto &) {
    Csr a = {{}, m, n, entries, baseOf(matrix), offsets, indices};
    Lines<int> result =
        permuted(a.pattern(), a.place.read<int>(rowOrder, m), a.place.read<int>(columnOrder, n));
    std::vector<int> old = a.place.read<int>(map, map ? entries : 0);
    writeCsr(result, a.base, offsets, indices, [&](int to, int from) {
      if (map)
        map[to] = old[from];
    });
  });
}
