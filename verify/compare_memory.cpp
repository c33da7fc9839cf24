#include "verify/compare_memory.h"

#include "verify/reach.h"

#include "llvm/ADT/StringExtras.h"

#include <cmath>

namespace cuport::verify {
namespace {

using Kind = Layout::Kind;

/// Floats that vary by more than this share of their size are no use as a reference.
constexpr double widestSpread = 0.01;

/// The type of memory that no kernel is known to use.
const Layout byte = {.kind = Kind::Unsigned};
/// What such memory may hold.
const Layout addressType = {.kind = Kind::Unsigned, .size = sizeof(uint64_t)};
const Layout floatTypes[] = {{.kind = Kind::Float, .size = sizeof(float)},
                             {.kind = Kind::Double, .size = sizeof(double)}};
constexpr double smallestLikelyFloat = 1e-30;

/// One chunk in one run.
struct Contents {
  const AddressMap *memory;
  Bytes before;
  Bytes after;
};

/// What is known of the floats of one field, across a chunk.
struct Statistics {
  std::vector<double> magnitudes;
  double typical = 0;
  /// The widest range that one value took over the reference's runs.
  double spread = 0;
};

/// An address as it would be on any device; nothing if it points into no allocation.
std::optional<std::string> placeOf(uint64_t address, const AddressMap &memory) {
  const Allocation *allocation = memory.find(address);
  if (!allocation)
    return std::nullopt;
  return allocation->name + " + " + llvm::utostr(address - allocation->address);
}

/// Compares the part of a chunk that one view describes. The port's contents come last.
class ChunkComparer {
public:
  ChunkComparer(llvm::ArrayRef<Contents> runs, int64_t start, const View &view,
                const Layout &element, const Tolerance &tolerance, Comparison &result)
      : runs(runs), references(runs.drop_back()), start(start), view(view), element(element),
        tolerance(tolerance), result(result) {}

  void compare(int64_t from, int64_t to) {
    std::vector<Value> written;
    forEachValue(element, int64_t(view.offset), from, to, [&](const Value &value) {
      int64_t end = value.offset + value.size();
      if (value.offset >= from && end <= to && value.type->kind != Kind::Polymorphic) {
        if (isWritten(value))
          written.push_back(value);
        return;
      }
      // An object of unknown type, or part of a value, is good only if its bytes are the same.
      for (int64_t at = std::max(from, value.offset); at < std::min(to, end); at++) {
        Value part = {&byte, nullptr, at};
        if (!isWritten(part) || bitsOf(part, runs.front()) == bitsOf(part, runs.back()))
          continue;
        result.obstacle = value.type->kind == Kind::Polymorphic
                              ? "it holds objects with virtual functions"
                              : "it holds values that are not aligned";
      }
    });
    gatherStatistics(written);
    for (const Value &value : written)
      value.isFloat() ? compareFloat(value) : compareExactly(value);
  }

private:
  uint64_t bitsOf(const Value &value, const Contents &run) const {
    return value.read(run.after, start);
  }

  double numberOf(const Value &value, const Contents &run) const {
    return value.toNumber(bitsOf(value, run));
  }

  bool isWritten(const Value &value) const {
    return llvm::any_of(runs, [&](const Contents &run) {
      return value.read(run.before, start) != bitsOf(value, run);
    });
  }

  void gatherStatistics(llvm::ArrayRef<Value> values) {
    for (const Value &value : values) {
      double first = value.isFloat() ? numberOf(value, runs.front()) : NAN;
      if (!std::isfinite(first))
        continue;
      Statistics &field = statistics[value.field];
      field.magnitudes.push_back(std::abs(first));
      double least = first, most = first;
      for (const Contents &run : references.drop_front()) {
        double other = numberOf(value, run);
        least = std::min(least, other);
        most = std::isnan(other) ? INFINITY : std::max(most, other);
      }
      field.spread = std::max(field.spread, most - least);
    }
    for (auto &[key, field] : statistics) {
      auto middle = field.magnitudes.begin() + (field.magnitudes.size() - 1) / 2;
      std::nth_element(field.magnitudes.begin(), middle, field.magnitudes.end());
      field.typical = *middle;
    }
  }

  void compareFloat(const Value &value) {
    uint64_t expectedBits = bitsOf(value, runs.front()), actualBits = bitsOf(value, runs.back());
    double expected = value.toNumber(expectedBits), actual = value.toNumber(actualBits);
    if (expectedBits == actualBits || (std::isnan(expected) && std::isnan(actual)))
      return;
    const Statistics &field = statistics[value.field];
    double distance = INFINITY, own = 0;
    for (const Contents &run : references) {
      distance = std::fmin(distance, std::abs(numberOf(value, run) - actual));
      own = std::fmax(own, std::abs(numberOf(value, run) - expected));
    }
    double widest = widestSpread * std::max(std::abs(expected), field.typical);
    if (own > widest)
      return varies("its floats vary by more than 1% between runs of the reference");
    // A few runs show little of one value's range, so the widest range in its field stands for it.
    double spread = std::min(field.spread, widest);
    double allowed = tolerance.allowance(value.type->kind, expected, field.typical);
    bool isZeroOfOtherSign = tolerance.isExact && expected == actual;
    if (!std::isfinite(expected) || isZeroOfOtherSign || !(distance <= allowed + spread))
      return differs(value, value.toText(expectedBits), value.toText(actualBits));
    result.withinTolerance++;
    result.withinSpread += std::abs(expected - actual) > allowed;
  }

  /// The value of `type` that holds the byte at `offset`, if all of it is in the chunk.
  std::optional<Value> valueAround(int64_t offset, const Layout &type) const {
    Value value = {&type, nullptr, offset - offset % int64_t(type.size)};
    bool fits = value.offset + value.size() <= start + int64_t(runs.front().after.size());
    return fits ? std::optional(value) : std::nullopt;
  }

  bool isInSameAddress(const Value &part, const Contents &left, const Contents &right) const {
    std::optional<Value> word = valueAround(part.offset, addressType);
    auto place = word ? placeOf(bitsOf(*word, left), *left.memory) : std::nullopt;
    return place && place == placeOf(bitsOf(*word, right), *right.memory);
  }

  /// Whether a byte of unknown type would pass as part of a float.
  bool mayBeRounding(const Value &part) const {
    return llvm::any_of(floatTypes, [&](const Layout &type) {
      std::optional<Value> value = valueAround(part.offset, type);
      if (!value)
        return false;
      double expected = numberOf(*value, runs.front()), actual = numberOf(*value, runs.back());
      // Small integers read as floats that are tiny, or no numbers at all.
      return std::abs(expected) > smallestLikelyFloat &&
             std::abs(expected) < 1 / smallestLikelyFloat &&
             std::abs(expected - actual) <= tolerance.allowance(type.kind, expected, 0);
    });
  }

  /// Addresses hide in integers too, so any 8 bytes are the same if they point to the same place.
  bool isSame(const Value &value, const Contents &left, const Contents &right) const {
    uint64_t leftBits = bitsOf(value, left), rightBits = bitsOf(value, right);
    if (value.size() != sizeof(uint64_t))
      return leftBits == rightBits || isInSameAddress(value, left, right);
    if (leftBits == rightBits && value.type->kind != Kind::Pointer)
      return true;
    auto leftPlace = placeOf(leftBits, *left.memory),
         rightPlace = placeOf(rightBits, *right.memory);
    return leftPlace || rightPlace ? leftPlace == rightPlace : leftBits == rightBits;
  }

  std::string describe(const Value &value, const Contents &run) const {
    uint64_t bits = bitsOf(value, run);
    if (value.type->kind != Kind::Pointer)
      return value.toText(bits);
    return placeOf(bits, *run.memory).value_or(bits ? "0x" + llvm::utohexstr(bits, true) : "null");
  }

  bool pointsOutside(const Value &value, const Contents &run) const {
    uint64_t bits = bitsOf(value, run);
    return value.type->kind == Kind::Pointer && bits && !run.memory->find(bits);
  }

  void compareExactly(const Value &value) {
    auto isLikeFirst = [&](const Contents &run) { return isSame(value, runs.front(), run); };
    if (pointsOutside(value, runs.front()) && pointsOutside(value, runs.back()))
      result.obstacle = "it points to memory that the host cannot read, such as the device heap";
    else if (!llvm::all_of(references, isLikeFirst))
      varies("it varies between runs of the reference");
    else if (isLikeFirst(runs.back()))
      return;
    else if (&element == &byte && mayBeRounding(value))
      result.obstacle = "its type is unknown, and it differs only as floats might by rounding";
    else
      differs(value, describe(value, runs.front()), describe(value, runs.back()));
  }

  void varies(const char *how) {
    result.obstacle = how;
    result.varies = true;
  }

  void differs(const Value &value, std::string reference, std::string port) {
    if (!result.difference) {
      auto origin = int64_t(view.offset);
      std::string subject = view.name + pathTo(value, element, origin, view.isVariable);
      result.difference = {"memory", subject, std::move(reference), std::move(port)};
      if (!view.isVariable)
        result.difference->index =
            llvm::divideFloorSigned(value.offset - origin, int64_t(element.size));
    }
    result.difference->count++;
  }

  llvm::ArrayRef<Contents> runs;
  llvm::ArrayRef<Contents> references;
  int64_t start;
  const View &view;
  const Layout &element;
  const Tolerance &tolerance;
  Comparison &result;
  std::map<const Layout::Field *, Statistics> statistics;
};

/// Nothing if some run has only the chunk's hash.
std::optional<std::vector<Contents>> load(llvm::ArrayRef<Observation> runs, size_t chunk,
                                          size_t size) {
  std::vector<Contents> contents;
  for (const auto &[record, memory, snapshot] : runs) {
    auto before = record->chunk(snapshot->before[chunk]);
    auto after = record->chunk(snapshot->after[chunk]);
    if (!before || !after || before->size() != size || after->size() != size)
      return std::nullopt;
    contents.push_back({memory, std::move(*before), std::move(*after)});
  }
  return contents;
}

} // namespace

std::vector<Comparison> compareMemory(llvm::ArrayRef<Observation> references,
                                      const Observation &port, const lower::Layouts &layouts,
                                      const Tolerance &tolerance) {
  std::vector<Observation> runs = references;
  runs.push_back(port);
  const Snapshot &ours = *port.snapshot;
  std::vector<View> views = ours.views.empty() ? std::vector<View>{{ours.name}} : ours.views;
  std::vector<Comparison> results(views.size());

  for (size_t chunk = 0; chunk < ours.after.size(); chunk++) {
    auto start = int64_t(chunk * chunkSize), end = int64_t(std::min(start + chunkSize, ours.size));
    bool isWritten = llvm::any_of(runs, [&](const Observation &run) {
      return run.snapshot->before[chunk] != run.snapshot->after[chunk];
    });
    bool isIdentical = ours.after[chunk] == runs.front().snapshot->after[chunk];
    bool needsContents = isWritten && !isIdentical;
    auto contents = needsContents ? load(runs, chunk, end - start) : std::nullopt;

    for (auto [index, view, result] : llvm::enumerate(views, results)) {
      auto [from, to] = extentOf(views, index, ours.size);
      from = std::max(from, start);
      to = std::min(to, end);
      result.parameter = view.name;
      if (from >= to || !(isWritten || isIdentical))
        continue;
      result.bytes += to - from;
      const Layout &element = ours.views.empty() ? byte : layouts.types[view.type];
      if (contents)
        ChunkComparer(*contents, start, view, element, tolerance, result).compare(from, to);
      else if (needsContents)
        result.obstacle = "its bits differ, and its values are beyond --limit";
    }
  }
  return results;
}

} // namespace cuport::verify
