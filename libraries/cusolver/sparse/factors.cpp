#include "factors.h"

#include <numeric>
#include <queue>
#include <utility>

namespace cuport::solver {
namespace {

/// A sparse vector that is being worked on, from which entries are taken in order of their keys.
template <class T> class Accumulator {
public:
  explicit Accumulator(size_t size) : values(size), isPresent(size) {}

  /// An entry keeps the key that it first came with.
  void add(int index, T value, int key) {
    values[index] += value;
    if (!std::exchange(isPresent[index], true))
      pending.emplace(key, index);
  }

  bool hasKeyBelow(int limit) const { return !pending.empty() && pending.top().first < limit; }

  Entry<T> take() {
    int index = pending.top().second;
    pending.pop();
    isPresent[index] = false;
    return {index, std::exchange(values[index], T())};
  }

private:
  std::vector<T> values;
  std::vector<char> isPresent;
  std::priority_queue<std::pair<int, int>, std::vector<std::pair<int, int>>, std::greater<>>
      pending;
};

template <class T> T dot(const Line<T> &line, const std::vector<T> &x) {
  T sum = 0;
  for (auto [index, value] : line)
    sum += value * x[index];
  return sum;
}

} // namespace

template <class T> int Upper<T>::firstSingular(double tolerance) const {
  auto found = std::find_if(diagonal.begin(), diagonal.end(),
                            [&](T value) { return !(std::abs(value) > std::max(tolerance, 0.0)); });
  return found == diagonal.end() ? -1 : int(found - diagonal.begin());
}

template <class T> void Upper<T>::substitute(std::vector<T> &x) const {
  x.resize(diagonal.size());
  for (size_t i = x.size(); i-- > 0;)
    x[i] = (x[i] - dot(upper[i], x)) / diagonal[i];
}

// Each column is solved against those before it (Gilbert and Peierls).
template <class T>
Lu<T>::Lu(const Lines<T> &rows, double threshold) : Upper<T>{Lines<T>(rows.size()), {}} {
  int size = int(rows.size()), firstUnused = 0;
  Lines<T> columns = transposed(rows, size), multipliers(size);
  std::vector<int> stepOf(size, size);
  Accumulator<T> x(size);
  for (int j = 0; j < size; j++) {
    for (auto [row, value] : columns[j])
      x.add(row, value, stepOf[row]);
    while (x.hasKeyBelow(size)) {
      Entry<T> solved = x.take();
      this->upper[stepOf[solved.index]].push_back({j, solved.value});
      for (auto [row, multiplier] : multipliers[stepOf[solved.index]])
        x.add(row, -multiplier * solved.value, stepOf[row]);
    }
    while (stepOf[firstUnused] < size)
      firstUnused++;
    Line<T> choices;
    Entry<T> pivot = {firstUnused, 0}, own = {j, 0};
    while (x.hasKeyBelow(size + 1)) {
      Entry<T> choice = choices.emplace_back(x.take());
      pivot = std::abs(choice.value) > std::abs(pivot.value) ? choice : pivot;
      own = choice.index == j ? choice : own;
    }
    if (own.value != T() && std::abs(own.value) >= threshold * std::abs(pivot.value))
      pivot = own;
    stepOf[pivot.index] = j;
    order.push_back(pivot.index);
    this->diagonal.push_back(pivot.value);
    for (auto [row, value] : choices)
      if (row != pivot.index)
        multipliers[j].push_back({row, pivot.value == T() ? value : value / pivot.value});
  }
  Lines<T> byRows = transposed(multipliers, size);
  for (int row : order)
    lower.push_back(std::move(byRows[row]));
}

template <class T> std::vector<T> Lu<T>::solve(const std::vector<T> &b) const {
  std::vector<T> x(b.size());
  for (size_t i = 0; i < x.size(); i++)
    x[i] = b[order[i]] - dot(lower[i], x);
  this->substitute(x);
  return x;
}

template <class T>
Cholesky<T>::Cholesky(const Lines<T> &rows)
    : Upper<T>{Lines<T>(rows.size()), std::vector<T>(rows.size())} {
  Accumulator<T> x(rows.size());
  for (int i = 0; i < int(rows.size()); i++) {
    double rest = 0;
    for (auto [column, value] : rows[i]) {
      if (column < i)
        x.add(column, value, column);
      rest += column == i ? std::real(value) : 0;
    }
    while (x.hasKeyBelow(i)) {
      Entry<T> solved = x.take();
      solved.value /= this->diagonal[solved.index];
      for (auto [column, value] : this->upper[solved.index])
        x.add(column, -solved.value * value, column);
      this->upper[solved.index].push_back({i, conjugate(solved.value)});
      rest -= std::norm(solved.value);
    }
    if (!(rest > 0))
      return;
    this->diagonal[i] = std::sqrt(rest);
  }
}

template <class T> std::vector<T> Cholesky<T>::solve(std::vector<T> b) const {
  for (size_t i = 0; i < b.size(); i++) {
    b[i] /= this->diagonal[i];
    for (auto [column, value] : this->upper[i])
      b[column] -= conjugate(value) * b[i];
  }
  this->substitute(b);
  return b;
}

// Taking the rows by their first columns keeps them short on their way (George and Heath).
template <class T>
Qr<T>::Qr(const Lines<T> &rows, int columns)
    : Upper<T>{Lines<T>(columns), std::vector<T>(columns)} {
  std::vector<int> order(rows.size());
  std::iota(order.begin(), order.end(), 0);
  auto firstColumn = [&](int row) { return rows[row].empty() ? 0 : rows[row][0].index; };
  std::sort(order.begin(), order.end(), [&](int a, int b) {
    return std::pair(firstColumn(a), a) < std::pair(firstColumn(b), b);
  });
  Line<T> kept, cleared;
  for (int row : order) {
    Line<T> rest = rows[row];
    for (size_t first = 0; first < rest.size();) {
      auto [target, value] = rest[first++];
      if (value == T())
        continue;
      T &own = this->diagonal[target];
      double length = std::hypot(std::abs(own), std::abs(value));
      Rotation rotation =
          rotations.emplace_back(Rotation{row, target, own / length, value / length});
      own = length;
      Line<T> &line = this->upper[target];
      kept.clear();
      cleared.clear();
      for (size_t i = 0; i < line.size() || first < rest.size();) {
        int above = i < line.size() ? line[i].index : columns,
            below = first < rest.size() ? rest[first].index : columns;
        kept.push_back({std::min(above, below), above <= below ? line[i++].value : T()});
        cleared.push_back({std::min(above, below), below <= above ? rest[first++].value : T()});
        rotation.apply(kept.back().value, cleared.back().value);
      }
      line = kept;
      rest.swap(cleared);
      first = 0;
    }
  }
}

template <class T> std::vector<T> Qr<T>::solve(const std::vector<T> &b) const {
  std::vector<T> x(this->diagonal.size()), rest = b;
  for (const Rotation &rotation : rotations)
    rotation.apply(x[rotation.target], rest[rotation.row]);
  this->substitute(x);
  return x;
}

template struct Upper<double>;
template struct Upper<Complex64>;
template struct Lu<double>;
template struct Lu<Complex64>;
template struct Cholesky<double>;
template struct Cholesky<Complex64>;
template struct Qr<double>;
template struct Qr<Complex64>;

} // namespace cuport::solver
