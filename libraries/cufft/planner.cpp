// Each axis is one launch if its lines fit in shared memory. A longer one is split as in Bailey's
// four-step method, or becomes a convolution of such lengths.
#include "libraries/cufft/planner.h"

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdlib>
#include <numeric>

namespace cuport::fft {
namespace {

unsigned knob(const char *name, unsigned value) {
  const char *text = std::getenv(name);
  return text ? std::atoi(text) : value;
}

/// A block reads at least this many neighbouring bytes, and more if it has room.
#define minRunBytes knob("FFT_MIN", 32)
#define goodRunBytes knob("FFT_GOOD", 128)
/// Blocks of this size leave room for several on a multiprocessor.
#define goodBlockBytes knob("FFT_BLOCK", 16384)
constexpr unsigned maxConvolved = 1U << 29;

/// The lines of one side of a transform. `lineStrides` goes with the transform's `Counts`.
struct View {
  Place place;
  Format format;
  long long stride;
  std::vector<long long> lineStrides;
};

using Counts = std::vector<long long>;

View withLine(View view, long long lineStride, long long stride) {
  view.lineStrides.push_back(lineStride);
  view.stride = stride;
  return view;
}

/// The dimensions that have several lines, with those joined that continue one another.
std::vector<Dimension> dimensionsOf(const Counts &counts, const View &from, const View &to,
                                    bool lastTwiddles) {
  std::vector<Dimension> all, joined;
  for (size_t i = 0; i < counts.size(); i++)
    if (counts[i] > 1)
      all.push_back({from.lineStrides[i], to.lineStrides[i], static_cast<unsigned>(counts[i]),
                     lastTwiddles && i + 1 == counts.size()});
  std::sort(all.begin(), all.end(), [](const Dimension &a, const Dimension &b) {
    return std::min(a.inputStride, a.outputStride) < std::min(b.inputStride, b.outputStride);
  });
  for (const Dimension &next : all) {
    Dimension *last = joined.empty() ? nullptr : &joined.back();
    if (last && !last->twiddles && !next.twiddles && 1LL * last->count * next.count <= INT_MAX &&
        next.inputStride == last->inputStride * last->count &&
        next.outputStride == last->outputStride * last->count)
      last->count *= next.count;
    else
      joined.push_back(next);
  }
  if (joined.empty())
    joined.push_back({from.stride, to.stride, 1, 0});
  return joined;
}

/// How many elements of a line, or pairs of them, are written.
unsigned storedCount(Format format, unsigned length) {
  return format == Format::complex || format == Format::real ? length : length / 2 + 1;
}

class Planner {
public:
  Planner(const Machine &machine, Tables &tables) : machine(machine), tables(tables) {}

  void transform(unsigned length, const Counts &counts, const View &from, const View &to) {
    size_t workBefore = workInUse;
    std::optional<Kernel> kernel = kernelFor(length);
    if (!kernel && length > maxConvolved) {
      isTooLarge = true;
      return;
    }
    unsigned padded = kernel ? length : convolutionLength(length);
    Step step = start(length, counts, from, to);
    // A convolution in several launches costs more than reading in short runs.
    if (fixedLines(step.pass, padded) > 0 ||
        padded <= machine.capacity / (kernel ? leastLines(step.pass) : 1)) {
      finishTransform(step, padded);
    } else if (from.format != Format::complex) {
      View copy = work(length, counts, from);
      convert(length, length, counts, from, copy);
      transform(length, counts, copy, to);
    } else if (to.format != Format::complex) {
      View copy = from.place.buffer == Buffer::work ? from : work(length, counts, to);
      transform(length, counts, from, copy);
      convert(length, storedCount(to.format, length), counts, copy, to);
    } else if (kernel) {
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

  /// Writes `count` elements of each line.
  void convert(unsigned length, unsigned count, const Counts &counts, const View &from,
               const View &to, unsigned factors = 0, float sign = 1) {
    Step step = start(length, counts, from, to);
    Pass &pass = step.pass;
    unsigned lines = pass.output.goesAcross ? std::min(pass.lines.count, 32U) : 1;
    step.kernel = Kernel::convert;
    step.threads = maxThreads;
    pass.factors = factors;
    pass.input.sign = sign;
    pass.inputCount = divisor(4 * maxThreads / lines);
    pass.outputCount = divisor(count);
    addPairRoots(pass);
    step.parts = (count - 1) / pass.inputCount.value + 1;
    setLines(step, lines, step.parts);
    result.steps.push_back(step);
  }

  std::optional<Schedule> finish() const {
    return isTooLarge ? std::nullopt : std::optional(result);
  }

private:
  Step start(unsigned length, const Counts &counts, const View &from, const View &to,
             bool lastTwiddles = false) {
    std::vector<Dimension> dimensions = dimensionsOf(counts, from, to, lastTwiddles);
    Dimension inner = dimensions[0];
    Step step{};
    step.from = from.place;
    step.to = to.place;
    Pass &pass = step.pass;
    pass.length = length;
    pass.input = {from.stride, inner.inputStride, from.format, inner.inputStride < from.stride, 1};
    pass.output = {to.stride, inner.outputStride, to.format, inner.outputStride < to.stride, 1};
    pass.lines.count = inner.count;
    pass.lines.twiddles = inner.twiddles;
    isTooLarge |= dimensions.size() > maxOuterDimensions + 1;
    pass.lines.outerCount = std::min<int>(dimensions.size() - 1, maxOuterDimensions);
    std::copy_n(dimensions.begin() + 1, pass.lines.outerCount, pass.lines.outer);
    return step;
  }

  unsigned linesInRun(const Pass &pass, unsigned bytes) const {
    bool goesAcross = pass.input.goesAcross || pass.output.goesAcross;
    return goesAcross ? std::clamp(bytes / machine.numberBytes, 1U, pass.lines.count) : 1;
  }

  unsigned leastLines(const Pass &pass) const { return linesInRun(pass, minRunBytes); }

  static double blockCount(const Lines &lines, unsigned perBlock) {
    double blocks = std::ceil(1.0 * lines.count / perBlock);
    for (int i = 0; i < lines.outerCount; i++)
      blocks *= lines.outer[i].count;
    return blocks;
  }

  void setLines(Step &step, unsigned perBlock, unsigned pieces) {
    Lines &lines = step.pass.lines;
    lines.perBlock = divisor(perBlock);
    lines.blocks = (lines.count + perBlock - 1) / perBlock;
    double blocks = blockCount(lines, perBlock) * pieces;
    isTooLarge |= blocks > INT_MAX;
    step.blocks = static_cast<unsigned>(std::min<double>(blocks, INT_MAX));
  }

  void addPairRoots(Pass &pass) {
    if (pass.input.format == Format::spectrumOfPairs ||
        pass.output.format == Format::spectrumOfPairs)
      pass.pairRoots = tables.roots(2ULL * pass.length, pass.length + 1);
  }

  unsigned linesPerBlock(const Pass &pass) const {
    unsigned lines = 1, length = pass.paddedLength;
    for (; lines < pass.lines.count && 2 * lines * length <= machine.capacity; lines *= 2) {
      bool isSmall = 2 * lines * length * machine.numberBytes <= goodBlockBytes;
      bool leavesIdle = blockCount(pass.lines, 2 * lines) < machine.multiprocessors;
      if (lines >= leastLines(pass) &&
          (leavesIdle || (!isSmall && lines >= linesInRun(pass, goodRunBytes))))
        break;
    }
    return std::min(lines, pass.lines.count);
  }

  static std::optional<Task> taskOf(const Pass &pass, unsigned paddedLength) {
    bool readsPlainly = pass.input.format == Format::complex,
         writesPlainly = pass.output.format == Format::complex;
    if (readsPlainly && writesPlainly)
      return paddedLength == pass.length ? Task::complex : Task::convolution;
    if (paddedLength == pass.length && writesPlainly &&
        pass.input.format == Format::spectrumOfPairs)
      return Task::fromPairs;
    if (paddedLength == pass.length && readsPlainly &&
        pass.output.format == Format::spectrumOfPairs)
      return Task::toPairs;
    return std::nullopt;
  }

  /// The lines in a block of the length's own kernel, or 0 if the general kernel is to serve.
  unsigned fixedLines(const Pass &pass, unsigned length) const {
    std::optional<Task> task = taskOf(pass, length);
    if (!task || kernelFor(length) != Kernel::powersOfTwo || length < shortestFixed(*task) ||
        length > longestFixed(machine.numberBytes) ||
        blockCount(pass.lines, 1) * length < knob("FFT_FEW", 1 << 16))
      return 0;
    unsigned threads = length / fixedRadix(length, 0);
    unsigned wanted = std::max(linesInRun(pass, goodRunBytes), knob("FFT_FIXED", 128) / threads);
    unsigned room =
        std::min(knob("FFT_ROOM", 1) * maxThreads / threads,
                 knob("FFT_ROOM", 1) * 2 * goodBlockBytes / machine.numberBytes / length);
    unsigned lines = std::max(leastLines(pass), std::min({wanted, room, pass.lines.count}));
    unsigned padding = fixedRadix(length, 0);
    return lines * threads <= std::min(maxFixedThreads, machine.threadsInBlock) &&
                   lines * (length + padding) <= machine.largeCapacity
               ? lines
               : 0;
  }

  void finishTransform(Step step, unsigned paddedLength) {
    Pass &pass = step.pass;
    pass.paddedLength = paddedLength;
    if (paddedLength != pass.length)
      pass.factors = tables.chirp(pass.length);
    pass.inputCount = divisor(paddedLength);
    pass.outputCount = divisor(storedCount(pass.output.format, pass.length));
    addPairRoots(pass);
    step.kernel = *kernelFor(paddedLength);
    unsigned lines = fixedLines(pass, paddedLength);
    if (lines > 0)
      step.task = taskOf(pass, paddedLength);
    setLines(step, lines > 0 ? lines : linesPerBlock(pass), 1);
    unsigned busyThreads = planStages(pass, step.kernel, lines > 0, machine, tables);
    // Few sizes of block, since PoCL compiles a kernel again for each.
    step.threads = lines > 0 ? busyThreads : busyThreads > knob("FFT_WIDE", 256) ? maxThreads : 128;
    step.parts = pass.factors ? 2 * pass.stageCount + 1 : pass.stageCount;
    step.sharedBytes = pass.lines.perBlock.value * pass.pitch * machine.numberBytes;
    result.steps.push_back(step);
  }

  /// The first of the fewest factors that fit in a block, all of about one size.
  unsigned firstFactor(unsigned length) const {
    unsigned limit = machine.capacity / std::max(minRunBytes / machine.numberBytes, 1U);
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
    Step step = start(first, counts, withLine(from, from.stride, from.stride * rest),
                      withLine(middle, middle.stride, middle.stride * rest), true);
    step.pass.outputRoots = tables.roots(length, length);
    finishTransform(step, first);
    counts.back() = first;
    transform(rest, counts, withLine(middle, middle.stride * rest, middle.stride),
              withLine(to, to.stride, to.stride * first));
  }

  const Machine &machine;
  Tables &tables;
  Schedule result;
  size_t workInUse = 0;
  bool isTooLarge = false;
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

std::optional<Schedule> schedule(const Problem &problem, bool isInPlace, const Machine &machine,
                                 Tables &tables) {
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
  return planner.finish();
}

} // namespace cuport::fft
