// The direct solvers: in one call, and step by step.
#include "factors.h"

#include <cusolverSp_LOWLEVEL_PREVIEW.h>

#include <any>
#include <numeric>

using namespace cuport::solver;

namespace cuport::solver {

/// Holds the matrix or the factors of the last step, in the type that it had.
struct SparsePlan {
  std::any state;
  int rows = 0, columns = 0;

  template <class State> const State &as() const { return given(std::any_cast<State>(&state)); }
};

} // namespace cuport::solver

struct csrluInfoHost : SparsePlan {
  size_t lowerEntries = 0, upperEntries = 0;
};
struct csrcholInfoHost : SparsePlan {};
struct csrcholInfo : SparsePlan {};
struct csrqrInfoHost : SparsePlan {};
struct csrqrInfo : SparsePlan {};

namespace {

struct Call {
  cusolverSpHandle_t handle;
  bool isHost;

  template <class Body> cusolverStatus_t operator()(Body body) const {
    return routine(handle,
                   [&](const cusolverSpContext &context) { body(placeOf(context, isHost)); });
  }
};

struct Given {
  int rows, columns, entries;
  cusparseMatDescr_t descriptor;
  const int *offsets, *indices;

  Csr at(Place place) const {
    require(rows >= columns && columns > 0 && entries >= 0);
    return {place, rows, columns, entries, baseOf(descriptor), offsets, indices};
  }
};

/// Makes the upper triangle the mirror of the lower, so that reordering may swap their entries.
template <class T> Lines<T> hermitian(const Lines<T> &rows) {
  Lines<T> result(rows.size());
  for (int row = 0; row < int(rows.size()); row++)
    for (auto [column, value] : rows[row]) {
      if (column <= row)
        result[row].push_back({column, value});
      if (column < row)
        result[column].push_back({row, conjugate(value)});
    }
  return result;
}

template <template <class> class Factors, class T>
cusolverStatus_t solveAtOnce(Call call, Given matrix, const void *values, const void *b,
                             double tolerance, int reorder, void *x, int *singularity) {
  return call([&](Place place) {
    using W = Wide<T>;
    require(singularity && x && reorder >= 0 && reorder <= 3);
    Csr a = matrix.at(place);
    Lines<W> rows = a.read<T>(values);
    if (std::is_same_v<Factors<W>, Cholesky<W>>)
      rows = hermitian(rows);
    std::vector<int> order(a.rows);
    std::iota(order.begin(), order.end(), 0);
    if (reorder > 0)
      order = (reorder == 1 ? reverseCuthillMcKee : minimumDegree)(a.pattern());
    Factors<W> factors(permuted(rows, order, order));

    std::vector<W> outside = place.readWide<T>(b, a.rows), inside(a.rows);
    for (int i = 0; i < a.rows; i++)
      inside[i] = outside[order[i]];
    inside = factors.solve(inside);
    for (int i = 0; i < a.rows; i++)
      outside[order[i]] = inside[i];
    place.write<T>(x, outside);
    *singularity = factors.firstSingular(tolerance);
  });
}

/// The factors find their own pattern, so this only checks the matrix's.
cusolverStatus_t analyse(Call call, Given matrix, SparsePlan *plan) {
  return call([&](Place place) {
    matrix.at(place).pattern();
    given(plan) = {{}, matrix.rows, matrix.columns};
  });
}

cusolverStatus_t bufferInfo(Call call, Given matrix, const SparsePlan *plan, size_t *ownBytes,
                            size_t *bufferBytes) {
  return call([&](Place place) {
    require(matrix.at(place).rows == given(plan).rows && ownBytes && bufferBytes);
    *ownBytes = *bufferBytes = 16;
  });
}

/// Keeps what `make` makes of the matrix's rows.
template <class T, class Make>
cusolverStatus_t keep(Call call, Given matrix, const void *values, SparsePlan *plan, Make make) {
  return call([&](Place place) {
    require(matrix.rows == given(plan).rows && matrix.columns == plan->columns);
    plan->state = make(matrix.at(place).read<T>(values));
  });
}

template <class T> size_t entriesOf(const Lines<T> &lines) {
  return std::accumulate(lines.begin(), lines.end(), size_t(0),
                         [](size_t sum, const Line<T> &line) { return sum + line.size(); });
}

template <class T>
cusolverStatus_t factorLu(Call call, Given matrix, const void *values, csrluInfoHost *plan,
                          double threshold) {
  return keep<T>(call, matrix, values, plan, [&](const Lines<Wide<T>> &rows) {
    Lu<Wide<T>> factors(rows, threshold);
    plan->lowerEntries = entriesOf(factors.lower);
    plan->upperEntries = entriesOf(factors.upper) + rows.size();
    return factors;
  });
}

template <class T>
cusolverStatus_t setUpQr(Call call, Given matrix, const void *values, const void *shift,
                         SparsePlan *plan) {
  return keep<T>(call, matrix, values, plan, [&](Lines<Wide<T>> rows) {
    for (int i = 0; i < matrix.columns; i++) {
      auto own = std::find_if(rows[i].begin(), rows[i].end(),
                              [&](auto &entry) { return entry.index >= i; });
      if (own == rows[i].end() || own->index > i)
        own = rows[i].insert(own, {i, 0});
      own->value -= Wide<T>(*static_cast<const T *>(shift));
    }
    return rows;
  });
}

template <template <class> class Factors, class T>
cusolverStatus_t solve(Call call, int rows, const void *b, void *x, const SparsePlan *plan) {
  return call([&](Place place) {
    require(rows == given(plan).rows);
    place.write<T>(x, plan->as<Factors<Wide<T>>>().solve(place.readWide<T>(b, rows)));
  });
}

template <class T>
cusolverStatus_t factorQr(Call call, int rows, const void *b, void *x, SparsePlan *plan) {
  cusolverStatus_t status = call([&](Place) {
    const auto &matrix = given(plan).as<Lines<Wide<T>>>();
    plan->state = Qr<Wide<T>>(matrix, plan->columns);
  });
  return status == CUSOLVER_STATUS_SUCCESS && b && x ? solve<Qr, T>(call, rows, b, x, plan)
                                                     : status;
}

template <class Factors>
cusolverStatus_t zeroPivot(Call call, const SparsePlan *plan, double tolerance, int *position) {
  return call([&](Place) { given(position) = given(plan).as<Factors>().firstSingular(tolerance); });
}

struct Output {
  cusparseMatDescr_t descriptor;
  void *values;
  int *offsets, *indices;

  template <class T> void write(const Lines<Wide<T>> &rows) const {
    writeCsr(rows, baseOf(descriptor), offsets, indices,
             [&](int i, Wide<T> value) { (&given(static_cast<T *>(values)))[i] = T(value); });
  }
};

template <class T>
cusolverStatus_t extractLu(Call call, int *rowOrder, int *columnOrder, Output l, Output u,
                           const SparsePlan *plan) {
  return call([&](Place place) {
    const auto &factors = given(plan).as<Lu<Wide<T>>>();
    Lines<Wide<T>> upper = factors.upper;
    require(columnOrder);
    for (int i = 0; i < plan->rows; i++) {
      upper[i].insert(upper[i].begin(), {i, factors.diagonal[i]});
      columnOrder[i] = i;
    }
    place.write<int>(rowOrder, factors.order);
    l.write<T>(factors.lower);
    u.write<T>(upper);
  });
}

} // namespace

// `Host` is that word or nothing.
#define CUPORT_CALL(Host) Call{handle, sizeof #Host > 1}
#define CUPORT_SQUARE cusolverSpHandle_t handle, int n, int entries, cusparseMatDescr_t matrix
#define CUPORT_TALL cusolverSpHandle_t handle, int m, int n, int entries, cusparseMatDescr_t matrix
#define CUPORT_PATTERN const int *offsets, const int *indices
#define CUPORT_GIVEN(rows)                                                                         \
  Given { rows, n, entries, matrix, offsets, indices }

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CUPORT_PLAN(kind, Host, SIZES, rows)                                                       \
  cusolverStatus_t cusolverSpCreateCsr##kind##Info##Host(csr##kind##Info##Host##_t *plan) {        \
    return create(plan);                                                                           \
  }                                                                                                \
  cusolverStatus_t cusolverSpDestroyCsr##kind##Info##Host(csr##kind##Info##Host##_t plan) {        \
    return destroy(plan);                                                                          \
  }                                                                                                \
  cusolverStatus_t cusolverSpXcsr##kind##Analysis##Host(SIZES, CUPORT_PATTERN,                     \
                                                        csr##kind##Info##Host##_t plan) {          \
    return analyse(CUPORT_CALL(Host), CUPORT_GIVEN(rows), plan);                                   \
  }

#define CUPORT_KIND(Letter, Value, T, kind, Host, Factors, SIZES, rows)                            \
  cusolverStatus_t cusolverSp##Letter##csrlsv##kind##Host(                                         \
      CUPORT_SQUARE, const Value *values, CUPORT_PATTERN, const Value *b, RealOf<T> tolerance,     \
      int reorder, Value *x, int *singularity) {                                                   \
    return solveAtOnce<Factors, T>(CUPORT_CALL(Host), CUPORT_GIVEN(n), values, b, tolerance,       \
                                   reorder, x, singularity);                                       \
  }                                                                                                \
  cusolverStatus_t cusolverSp##Letter##csr##kind##BufferInfo##Host(                                \
      SIZES, const Value *, CUPORT_PATTERN, csr##kind##Info##Host##_t plan, size_t *ownBytes,      \
      size_t *bufferBytes) {                                                                       \
    return bufferInfo(CUPORT_CALL(Host), CUPORT_GIVEN(rows), plan, ownBytes, bufferBytes);         \
  }                                                                                                \
  cusolverStatus_t cusolverSp##Letter##csr##kind##ZeroPivot##Host(                                 \
      cusolverSpHandle_t handle, csr##kind##Info##Host##_t plan, RealOf<T> tolerance,              \
      int *position) {                                                                             \
    return zeroPivot<Factors<Wide<T>>>(CUPORT_CALL(Host), plan, tolerance, position);              \
  }

#define CUPORT_EITHER_PLACE(Letter, Value, T, Host)                                                \
  CUPORT_KIND(Letter, Value, T, chol, Host, Cholesky, CUPORT_SQUARE, n)                            \
  CUPORT_KIND(Letter, Value, T, qr, Host, Qr, CUPORT_TALL, m)                                      \
  cusolverStatus_t cusolverSp##Letter##csrcholFactor##Host(                                        \
      CUPORT_SQUARE, const Value *values, CUPORT_PATTERN, csrcholInfo##Host##_t plan, void *) {    \
    return keep<T>(CUPORT_CALL(Host), CUPORT_GIVEN(n), values, plan,                               \
                   [](const auto &rows) { return Cholesky<Wide<T>>(rows); });                      \
  }                                                                                                \
  cusolverStatus_t cusolverSp##Letter##csrcholSolve##Host(cusolverSpHandle_t handle, int n,        \
                                                          const Value *b, Value *x,                \
                                                          csrcholInfo##Host##_t plan, void *) {    \
    return solve<Cholesky, T>(CUPORT_CALL(Host), n, b, x, plan);                                   \
  }                                                                                                \
  cusolverStatus_t cusolverSp##Letter##csrqrSetup##Host(                                           \
      CUPORT_TALL, const Value *values, CUPORT_PATTERN, Value shift, csrqrInfo##Host##_t plan) {   \
    return setUpQr<T>(CUPORT_CALL(Host), CUPORT_GIVEN(m), values, &shift, plan);                   \
  }                                                                                                \
  cusolverStatus_t cusolverSp##Letter##csrqrFactor##Host(cusolverSpHandle_t handle, int m, int,    \
                                                         int, Value *b, Value *x,                  \
                                                         csrqrInfo##Host##_t plan, void *) {       \
    return factorQr<T>(CUPORT_CALL(Host), m, b, x, plan);                                          \
  }                                                                                                \
  cusolverStatus_t cusolverSp##Letter##csrqrSolve##Host(cusolverSpHandle_t handle, int m, int,     \
                                                        Value *b, Value *x,                        \
                                                        csrqrInfo##Host##_t plan, void *) {        \
    return solve<Qr, T>(CUPORT_CALL(Host), m, b, x, plan);                                         \
  }

#define CUPORT_SOLVERS(Letter, Value, T, Or, Sy)                                                   \
  CUPORT_EITHER_PLACE(Letter, Value, T, )                                                          \
  CUPORT_EITHER_PLACE(Letter, Value, T, Host)                                                      \
  CUPORT_KIND(Letter, Value, T, lu, Host, Lu, CUPORT_SQUARE, n)                                    \
  cusolverStatus_t cusolverSp##Letter##csrluFactorHost(CUPORT_SQUARE, const Value *values,         \
                                                       CUPORT_PATTERN, csrluInfoHost_t plan,       \
                                                       RealOf<T> threshold, void *) {              \
    return factorLu<T>(CUPORT_CALL(Host), CUPORT_GIVEN(n), values, plan, threshold);               \
  }                                                                                                \
  cusolverStatus_t cusolverSp##Letter##csrluSolveHost(                                             \
      cusolverSpHandle_t handle, int n, const Value *b, Value *x, csrluInfoHost_t plan, void *) {  \
    return solve<Lu, T>(CUPORT_CALL(Host), n, b, x, plan);                                         \
  }                                                                                                \
  cusolverStatus_t cusolverSp##Letter##csrluExtractHost(                                           \
      cusolverSpHandle_t handle, int *rowOrder, int *columnOrder, cusparseMatDescr_t l,            \
      Value *valuesL, int *offsetsL, int *indicesL, cusparseMatDescr_t u, Value *valuesU,          \
      int *offsetsU, int *indicesU, csrluInfoHost_t plan, void *) {                                \
    return extractLu<T>(CUPORT_CALL(Host), rowOrder, columnOrder,                                  \
                        {l, valuesL, offsetsL, indicesL}, {u, valuesU, offsetsU, indicesU}, plan); \
  }
// NOLINTEND(bugprone-macro-parentheses)

CUPORT_PLAN(lu, Host, CUPORT_SQUARE, n)
CUPORT_PLAN(chol, Host, CUPORT_SQUARE, n)
CUPORT_PLAN(chol, , CUPORT_SQUARE, n)
CUPORT_PLAN(qr, Host, CUPORT_TALL, m)
CUPORT_PLAN(qr, , CUPORT_TALL, m)
CUPORT_SOLVER_TYPES(CUPORT_SOLVERS)

cusolverStatus_t cusolverSpXcsrluNnzHost(cusolverSpHandle_t handle, int *entriesL, int *entriesU,
                                         csrluInfoHost_t plan) {
  return routine(handle, [&](auto &) {
    require(given(plan).state.has_value() && entriesL && entriesU);
    requireSupport(std::max(plan->lowerEntries, plan->upperEntries) < INT32_MAX);
    *entriesL = int(plan->lowerEntries);
    *entriesU = int(plan->upperEntries);
  });
}
