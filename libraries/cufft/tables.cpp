#include "libraries/cufft/tables.h"

#include <algorithm>
#include <cmath>

namespace cuport::fft {
namespace {

Number chirpAt(unsigned long long j, unsigned length) { return unitRoot(j * j, 2ULL * length); }

/// A forward transform of a power of two, by Stockham's method.
void transformOnHost(std::vector<Number> &values) {
  size_t half = values.size() / 2;
  std::vector<Number> roots(half), next(values.size());
  for (size_t k = 0; k < half; k++)
    roots[k] = unitRoot(k, values.size());
  for (size_t run = 1; run <= half; run *= 2, values.swap(next))
    for (size_t start = 0; start < half; start += run)
      for (size_t i = start; i < start + run; i++) {
        next[i + start] = values[i] + values[i + half];
        next[i + start + run] = (values[i] - values[i + half]) * roots[start];
      }
}

} // namespace

Number unitRoot(unsigned long long k, unsigned long long n) {
  // Whole quarter turns are exact, and leave a small angle, whose rounding matters little.
  k %= n;
  unsigned long long quarters = (4 * k + n / 2) / n;
  double rest = static_cast<double>(static_cast<long long>(4 * k - quarters * n)) / n;
  const Number turns[] = {{1, 0}, {0, -1}, {-1, 0}, {0, 1}};
  return turns[quarters % 4] * std::polar(1.0, -M_PI_2 * rest);
}

unsigned convolutionLength(unsigned length) {
  // The filter is symmetric, so its two ends may share a place.
  unsigned padded = 2;
  while (padded < 2 * length - 2)
    padded *= 2;
  return padded;
}

std::vector<Number> convolutionFilter(unsigned length) {
  size_t padded = convolutionLength(length);
  std::vector<Number> filter(padded);
  for (size_t j = 0; j < length; j++)
    filter[j] = filter[(padded - j) % padded] = std::conj(chirpAt(j, length));
  transformOnHost(filter);
  for (Number &value : filter)
    value = std::conj(value) / static_cast<double>(padded);
  return filter;
}

unsigned Tables::addWords(const std::vector<unsigned> &table) {
  constexpr size_t alignment = alignof(Stage) / sizeof(unsigned);
  words.resize((words.size() + alignment - 1) / alignment * alignment);
  words.insert(words.end(), table.begin(), table.end());
  return words.size() - table.size();
}

unsigned Tables::addNumbers(const std::vector<Number> &table) {
  numbers.insert(numbers.end(), table.begin(), table.end());
  return numbers.size() - table.size();
}

unsigned Tables::chirp(unsigned length) {
  auto [entry, isNew] = chirps.emplace(length, numbers.size());
  for (unsigned j = 0; isNew && j < length; j++)
    numbers.push_back(chirpAt(j, length));
  return entry->second;
}

unsigned Tables::filter(unsigned length) {
  auto [entry, isNew] = filters.emplace(length, numbers.size());
  return isNew ? addNumbers(convolutionFilter(length)) : entry->second;
}

Roots Tables::roots(unsigned long long order, unsigned count) {
  Roots places{static_cast<unsigned>(numbers.size()), 0};
  for (unsigned e = 0; e < std::min(count, rootSplit); e++)
    numbers.push_back(unitRoot(e, order));
  if (count <= rootSplit)
    return places;
  places.high = numbers.size();
  for (unsigned e = 0; e < count; e += rootSplit)
    numbers.push_back(unitRoot(e, order));
  return places;
}

} // namespace cuport::fft
