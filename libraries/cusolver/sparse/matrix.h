// Sparse matrices on the host, and the way in and out of the caller's arrays.
#pragma once

#include "../routine.h"

#include <cusolverSp.h>

#include <algorithm>
#include <optional>
#include <vector>

struct cusolverSpContext {
  cudaStream_t stream = nullptr;
};

namespace cuport::solver {

/// All arithmetic is in doubles.
template <class T> using Wide = std::conditional_t<isComplex<T>, Complex64, double>;

template <class T> struct Entry {
  int index;
  T value;
};

/// A row or a column.
template <class T> using Line = std::vector<Entry<T>>;
template <class T> using Lines = std::vector<Line<T>>;

template <class T> void sort(Line<T> &line) {
  std::sort(line.begin(), line.end(), [](auto &a, auto &b) { return a.index < b.index; });
}

/// Its lines come out sorted.
template <class T> Lines<T> transposed(const Lines<T> &lines, size_t width) {
  Lines<T> result(width);
  for (size_t i = 0; i < lines.size(); i++)
    for (auto [index, value] : lines[i])
      result[index].push_back({int(i), value});
  return result;
}

/// Requires that `order` has each index once.
std::vector<int> inverted(const std::vector<int> &order);

/// Entry `(i, j)` of the result is entry `(rowOrder[i], columnOrder[j])` of `rows`.
template <class T>
Lines<T> permuted(const Lines<T> &rows, const std::vector<int> &rowOrder,
                  const std::vector<int> &columnOrder) {
  std::vector<int> newRow = inverted(rowOrder), newColumn = inverted(columnOrder);
  Lines<T> result(rows.size());
  for (size_t i = 0; i < rows.size(); i++) {
    for (auto [index, value] : rows[i])
      result[newRow[i]].push_back({newColumn[index], value});
    sort(result[newRow[i]]);
  }
  return result;
}

/// Where the caller's arrays are: on the device, whose stream each copy waits for, or on the host.
struct Place {
  std::optional<cudaStream_t> stream;

  void copy(void *to, const void *from, size_t bytes) const;

  template <class T> std::vector<T> read(const void *from, int count) const {
    require(count >= 0);
    std::vector<T> values(count);
    copy(values.data(), from, count * sizeof(T));
    return values;
  }

  template <class T> std::vector<Wide<T>> readWide(const void *from, int count) const {
    std::vector<T> values = read<T>(from, count);
    return {values.begin(), values.end()};
  }

  template <class T, class From> void write(void *to, const std::vector<From> &from) const {
    std::vector<T> values(from.begin(), from.end());
    copy(to, values.data(), values.size() * sizeof(T));
  }
};

inline Place placeOf(const cusolverSpContext &handle, bool isHost) {
  return isHost ? Place() : Place{handle.stream};
}

/// The base of a descriptor, which must be that of a general matrix.
int baseOf(cusparseMatDescr_t descriptor);

/// The arrays of a CSR matrix.
struct Csr {
  Place place;
  int rows, columns, entries, base;
  const int *offsets, *indices;

  /// Each entry's value is its place in the arrays. Requires every index to be in range.
  Lines<int> pattern() const;

  template <class T> Lines<Wide<T>> read(const void *values) const {
    Lines<int> places = pattern();
    std::vector<T> all = place.read<T>(values, entries);
    Lines<Wide<T>> result(rows);
    for (int row = 0; row < rows; row++)
      for (auto [index, entry] : places[row])
        result[row].push_back({index, all[entry]});
    return result;
  }
};

/// Writes CSR arrays on the host. `store(place, value)` writes a value.
template <class T, class Store>
void writeCsr(const Lines<T> &rows, int base, int *offsets, int *indices, Store store) {
  int count = 0;
  given(offsets++) = base;
  for (const Line<T> &row : rows) {
    for (auto [index, value] : row) {
      (&given(indices))[count] = index + base;
      store(count++, value);
    }
    *offsets++ = count + base;
  }
}

/// Orders for the rows and columns of a square matrix, from the pattern of it plus its transpose.
/// The first keeps the entries near the diagonal, and the second keeps its factors sparse.
std::vector<int> reverseCuthillMcKee(const Lines<int> &pattern);
std::vector<int> minimumDegree(const Lines<int> &pattern);

} // namespace cuport::solver
