// Each axis is one launch if its lines fit in shared memory. A longer one is split as in Bailey's
// four-step method, or becomes a convolution of such lengths.
#include "libraries/cufft/planner.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cuport::fft {
namespace {

View withLine(View view, long long lineStride, long long stride) {
  view.lineStrides.push_back(lineStride);
  view.stride = stride;
  return view;
}

class Planner {
public:
  Planner(const Machine &machine, Tables &tables) : machine(machine), tables(tables) {}

  void transform(unsigned length, const Counts &counts, const View &from, const View &to) {
    size_t workBefore = workInUse;
    Step step = startStep(length, counts, from, to);
    unsigned padded = step.pass.paddedLength;
    if (fitsInBlock(step.pass, machine)) {
      result.steps.push_back(finishTransform(step, machine, tables));
    } else if (from.format != Format::complex) {
      View copy = work(length, counts, from);
      convert(length, length, counts, from, copy);
      transform(length, counts, copy, to);
    } else if (to.format != Format::complex) {
      View copy = from.place.buffer == Buffer::work ? from : work(length, counts, to);
      transform(length, counts, from, copy);
      convert(length, length, counts, copy, to);
    } else if (padded == length) {
      split(length, counts, from, to);
    } else {
      View copy = work(padded, counts, from);
      convert(length, padded, counts, from, copy, tables.chirp(length));
      transform(padded, counts, copy, copy);
      convert(padded, padded, counts, copy, copy, tables.filter(length), -1);
      transform(padded, counts, copy, copy);
      convert(length, length, counts, copy, to, tables.chirp(length), -1);
    }
    workInUse = workBefore;
  }

  /// Dense complex lines in the work area, with their dimensions in the order of `model`'s.
  View work(unsigned length, Counts counts, const View &model) {
    std::vector<long long> strides = withLine(model, model.stride, 0).lineStrides;
    counts.push_back(length);
    std::vector<size_t> order(counts.size());
    std::iota(order.rbegin(), order.rend(), 0);
    std::sort(order.begin(), order.end(), [&](size_t a, size_t b) {
      return std::pair(strides[a], b) < std::pair(strides[b], a);
    });
    long long size = 1;
    for (size_t i : order) {
      strides[i] = size;
      size *= counts[i];
    }
    View view{{Buffer::work, workInUse}, Format::complex, strides.back(), strides};
    view.lineStrides.pop_back();
    workInUse += (size * machine.numberBytes + 255) / 256 * 256;
    result.workBytes = std::max(result.workBytes, workInUse);
    return view;
  }

  void convert(unsigned length, unsigned writtenLength, const Counts &counts, const View &from,
               const View &to, unsigned factors = 0, float sign = 1) {
    Step step = startStep(length, counts, from, to);
    step.pass.factors = factors;
    step.pass.input.sign = sign;
    result.steps.push_back(finishConversion(step, writtenLength, tables));
  }

  Schedule result;

private:
  /// The first of the fewest factors that fit in a block, all of about one size.
  unsigned firstFactor(unsigned length) const {
    unsigned limit = longestColumn(machine);
    std::vector<unsigned> factors;
    for (unsigned factor = 2; factor <= limit && factor < length; factor++)
      if (length % factor == 0)
        factors.push_back(factor);
    double passes = std::ceil(std::log(length) / std::log(factors.back()) - 1e-9);
    auto even =
        std::lower_bound(factors.begin(), factors.end(), std::pow(length, 1 / passes) - 1e-6);
    return even == factors.end() ? factors.back() : *even;
  }

  void split(unsigned length, Counts counts, const View &from, const View &to) {
    unsigned first = firstFactor(length), rest = length / first;
    // The last pass transposes, so it cannot write where it reads.
    bool canOverwrite = from.place.buffer == Buffer::work &&
                        (to.place.buffer != Buffer::work || to.place.offset != from.place.offset);
    View middle = canOverwrite ? from : work(length, counts, from);
    counts.push_back(rest);
    Step step = startStep(first, counts, withLine(from, from.stride, from.stride * rest),
                          withLine(middle, middle.stride, middle.stride * rest), true);
    step.pass.outputRoots = tables.roots(length, length);
    result.steps.push_back(finishTransform(step, machine, tables));
    counts.back() = first;
    transform(rest, counts, withLine(middle, middle.stride * rest, middle.stride),
              withLine(to, to.stride, to.stride * first));
  }

  const Machine &machine;
  Tables &tables;
  size_t workInUse = 0;
};

/// The strides of the batch and then of each axis. A dense row has `rowLength` elements.
std::vector<long long> stridesOf(const DataLayout &layout, Counts lengths, long long rowLength) {
  lengths.back() = rowLength;
  bool isDense = layout.extents.empty();
  std::vector<long long> strides(lengths.size() + 1, isDense ? 1 : layout.stride);
  for (size_t i = lengths.size(); i > 0; i--)
    strides[i - 1] = i == 1 && !isDense ? layout.distance
                                        : strides[i] * (isDense ? lengths : layout.extents)[i - 1];
  return strides;
}

template <class T> std::vector<T> without(std::vector<T> values, size_t index) {
  values.erase(values.begin() + index);
  return values;
}

View along(size_t axis, Buffer buffer, const std::vector<long long> &strides) {
  return {{buffer, 0}, Format::complex, strides[axis], without(strides, axis)};
}

/// Whether each line's output covers no other line's input, if both start at one address.
bool linesCoincide(const Counts &counts, const View &from, const View &to) {
  long long fromScale = to.format == Format::real ? 2 : 1,
            toScale = from.format == Format::real ? 2 : 1;
  for (size_t i = 0; i < counts.size(); i++)
    if (counts[i] > 1 && from.lineStrides[i] * fromScale != to.lineStrides[i] * toScale)
      return false;
  return from.stride == to.stride && (fromScale == toScale || from.stride == 1);
}

/// Takes an even number of neighbouring reals as half as many complex numbers, if they are aligned.
void pairUp(unsigned &length, const Counts &counts, View &reals, View &spectrum) {
  if (length % 2 != 0 || reals.stride != 1)
    return;
  for (size_t i = 0; i < counts.size(); i++)
    if (counts[i] > 1 && reals.lineStrides[i] % 2 != 0)
      return;
  length /= 2;
  reals.format = Format::complex;
  spectrum.format = Format::spectrumOfPairs;
  for (long long &stride : reals.lineStrides)
    stride /= 2;
}

void planLastAxis(Planner &planner, const Problem &problem, const Counts &counts, View from,
                  View to, bool isInPlace) {
  unsigned length = problem.lengths.back();
  bool isReal = problem.readsReals() || problem.writesReals();
  View &reals = problem.readsReals() ? from : to, &spectrum = problem.readsReals() ? to : from;
  if (isReal) {
    reals.format = Format::real;
    spectrum.format = Format::halfSpectrum;
  }
  bool needsCopy = isInPlace && !linesCoincide(counts, from, to);
  if (isReal)
    pairUp(length, counts, reals, spectrum);
  if (needsCopy) {
    View copy = planner.work(length, counts, from);
    planner.convert(length, length, counts, from, copy);
    from = copy;
  }
  planner.transform(length, counts, from, to);
}

} // namespace

Schedule schedule(const Problem &problem, bool isInPlace, const Machine &machine, Tables &tables) {
  long long length = problem.lengths.back(), half = length / 2 + 1;
  long long realRow = isInPlace ? 2 * half : length;
  bool isReal = problem.readsReals() || problem.writesReals();
  long long complexRow = isReal ? half : length;
  auto input =
      stridesOf(problem.input, problem.lengths, problem.readsReals() ? realRow : complexRow);
  auto output =
      stridesOf(problem.output, problem.lengths, problem.writesReals() ? realRow : complexRow);
  Counts counts = problem.lengths;
  counts.insert(counts.begin(), problem.batch);
  counts.back() = complexRow;
  size_t last = counts.size() - 1;

  // The other axes are transformed in place, on the side that is complex.
  Planner planner(machine, tables);
  auto planOtherAxes = [&](Buffer buffer, const std::vector<long long> &strides) {
    for (size_t axis = last - 1; axis > 0; axis--)
      if (View view = along(axis, buffer, strides); counts[axis] > 1)
        planner.transform(counts[axis], without(counts, axis), view, view);
  };
  if (problem.writesReals())
    planOtherAxes(Buffer::input, input);
  planLastAxis(planner, problem, without(counts, last), along(last, Buffer::input, input),
               along(last, Buffer::output, output), isInPlace);
  if (!problem.writesReals())
    planOtherAxes(Buffer::output, output);
  return planner.result;
}

} // namespace cuport::fft
