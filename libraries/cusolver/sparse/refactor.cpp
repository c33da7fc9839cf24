// cusolverRf: LU factors of new values, with the pattern and the pivots of earlier factors.
#include "factors.h"

#include <cusolverRf.h>

using namespace cuport::solver;

struct cusolverRfCommon {
  /// The permuted matrix, and its factors.
  Lines<double> matrix;
  Lu<double> factors;
  bool isByColumns = false, hasBoosted = false;
  double zero = 0, boost = 0;
};

namespace {

/// These routines use the default stream.
const Place onDevice = {cudaStream_t()};

struct Arrays {
  int entries;
  const int *offsets, *indices;
  const double *values;
};

Lines<double> read(const cusolverRfCommon &state, Place place, int n, Arrays arrays) {
  Lines<double> lines =
      Csr{place, n, n, arrays.entries, 0, arrays.offsets, arrays.indices}.read<double>(
          arrays.values);
  return state.isByColumns ? transposed(lines, n) : lines;
}

Lines<double> readPermuted(const cusolverRfCommon &state, Place place, int n, Arrays a,
                           const int *rowOrder, const int *columnOrder) {
  return permuted(read(state, place, n, a), place.read<int>(rowOrder, n),
                  place.read<int>(columnOrder, n));
}

cusolverStatus_t setUp(cusolverRfHandle_t handle, Place place, int n, Arrays a, Arrays l, Arrays u,
                       const int *rowOrder, const int *columnOrder) {
  return routine(handle, [&](cusolverRfCommon &state) {
    Lu<double> factors;
    factors.lower = read(state, place, n, l);
    factors.upper = read(state, place, n, u);
    for (int i = 0; i < n; i++) {
      Line<double> &lower = factors.lower[i], &upper = factors.upper[i];
      if (!lower.empty() && lower.back().index == i)
        lower.pop_back();
      require((lower.empty() || lower.back().index < i) && !upper.empty() && upper[0].index == i);
      factors.diagonal.push_back(upper[0].value);
      factors.order.push_back(i);
      upper.erase(upper.begin());
    }
    state.matrix = readPermuted(state, place, n, a, rowOrder, columnOrder);
    state.factors = std::move(factors);
  });
}

/// Fails if the row needs an entry that the pattern lacks.
void refactorRow(cusolverRfCommon &state, int i, std::vector<double> &row,
                 std::vector<int> &lastRowWith) {
  Lu<double> &factors = state.factors;
  auto open = [&](int column) { row[column] = 0, lastRowWith[column] = i; };
  auto add = [&](int column, double value) {
    require(lastRowWith[column] == i || value == 0);
    row[column] += value;
  };
  open(i);
  for (const Line<double> *line : {&factors.lower[i], &factors.upper[i]})
    for (const Entry<double> &entry : *line)
      open(entry.index);
  for (auto [column, value] : state.matrix[i])
    add(column, value);
  for (Entry<double> &multiplier : factors.lower[i]) {
    multiplier.value = row[multiplier.index] / factors.diagonal[multiplier.index];
    for (auto [column, value] : factors.upper[multiplier.index])
      add(column, -multiplier.value * value);
  }
  for (Entry<double> &entry : factors.upper[i])
    entry.value = row[entry.index];

  bool isZero = std::abs(row[i]) <= state.zero;
  require(!isZero || state.boost > 0, CUSOLVER_STATUS_ZERO_PIVOT);
  factors.diagonal[i] = isZero ? state.boost : row[i];
  state.hasBoosted |= isZero;
}

} // namespace

cusolverStatus_t cusolverRfCreate(cusolverRfHandle_t *handle) { return createHandle(handle); }

cusolverStatus_t cusolverRfDestroy(cusolverRfHandle_t handle) {
  return routine(handle, [&](auto &) { delete handle; });
}

cusolverStatus_t cusolverRfSetMatrixFormat(cusolverRfHandle_t handle,
                                           cusolverRfMatrixFormat_t format,
                                           cusolverRfUnitDiagonal_t diagonal) {
  return routine(handle, [&](cusolverRfCommon &state) {
    upTo(diagonal, CUSOLVERRF_UNIT_DIAGONAL_ASSUMED_U);
    requireSupport(diagonal == CUSOLVERRF_UNIT_DIAGONAL_STORED_L ||
                   diagonal == CUSOLVERRF_UNIT_DIAGONAL_ASSUMED_L);
    state.isByColumns = upTo(format, CUSOLVERRF_MATRIX_FORMAT_CSC) == CUSOLVERRF_MATRIX_FORMAT_CSC;
  });
}

cusolverStatus_t cusolverRfSetNumericProperties(cusolverRfHandle_t handle, double zero,
                                                double boost) {
  return routine(handle, [&](cusolverRfCommon &state) { state.zero = zero, state.boost = boost; });
}

cusolverStatus_t cusolverRfGetNumericBoostReport(cusolverRfHandle_t handle,
                                                 cusolverRfNumericBoostReport_t *report) {
  return routine(handle, [&](cusolverRfCommon &state) {
    given(report) = cusolverRfNumericBoostReport_t(state.hasBoosted);
  });
}

// There is one algorithm, which needs no analysis.
cusolverStatus_t cusolverRfSetAlgs(cusolverRfHandle_t handle, cusolverRfFactorization_t,
                                   cusolverRfTriangularSolve_t) {
  return routine(handle, [](auto &) {});
}

cusolverStatus_t cusolverRfSetResetValuesFastMode(cusolverRfHandle_t handle,
                                                  cusolverRfResetValuesFastMode_t) {
  return routine(handle, [](auto &) {});
}

cusolverStatus_t cusolverRfAnalyze(cusolverRfHandle_t handle) {
  return routine(handle, [](cusolverRfCommon &state) { require(!state.matrix.empty()); });
}

#define CUPORT_SET_UP(Where, place)                                                                \
  cusolverStatus_t cusolverRfSetup##Where(                                                         \
      int n, int entriesA, int *offsetsA, int *indicesA, double *valuesA, int entriesL,            \
      int *offsetsL, int *indicesL, double *valuesL, int entriesU, int *offsetsU, int *indicesU,   \
      double *valuesU, int *rowOrder, int *columnOrder, cusolverRfHandle_t handle) {               \
    return setUp(handle, place, n, {entriesA, offsetsA, indicesA, valuesA},                        \
                 {entriesL, offsetsL, indicesL, valuesL}, {entriesU, offsetsU, indicesU, valuesU}, \
                 rowOrder, columnOrder);                                                           \
  }
CUPORT_SET_UP(Host, Place())
CUPORT_SET_UP(Device, onDevice)

cusolverStatus_t cusolverRfResetValues(int n, int entries, int *offsets, int *indices,
                                       double *values, int *rowOrder, int *columnOrder,
                                       cusolverRfHandle_t handle) {
  return routine(handle, [&](cusolverRfCommon &state) {
    require(size_t(n) == state.matrix.size());
    state.matrix = readPermuted(state, onDevice, n, {entries, offsets, indices, values}, rowOrder,
                                columnOrder);
  });
}

cusolverStatus_t cusolverRfRefactor(cusolverRfHandle_t handle) {
  return routine(handle, [](cusolverRfCommon &state) {
    int n = int(state.matrix.size());
    require(n > 0);
    std::vector<double> row(n);
    std::vector<int> lastRowWith(n, -1);
    state.hasBoosted = false;
    for (int i = 0; i < n; i++)
      refactorRow(state, i, row, lastRowWith);
  });
}

cusolverStatus_t cusolverRfSolve(cusolverRfHandle_t handle, int *rowOrder, int *columnOrder,
                                 int nrhs, double *, int, double *x, int ldx) {
  return routine(handle, [&](cusolverRfCommon &state) {
    int n = int(state.matrix.size());
    require(n > 0 && nrhs > 0 && x && ldx >= n);
    std::vector<int> newRow = inverted(onDevice.read<int>(rowOrder, n)),
                     newColumn = inverted(onDevice.read<int>(columnOrder, n));
    for (double *column = x; column < x + size_t(nrhs) * ldx; column += ldx) {
      std::vector<double> outside = onDevice.read<double>(column, n), inside(n);
      for (int i = 0; i < n; i++)
        inside[newRow[i]] = outside[i];
      inside = state.factors.solve(inside);
      for (int i = 0; i < n; i++)
        outside[i] = inside[newColumn[i]];
      onDevice.write<double>(column, outside);
    }
  });
}
