// Compares standard output line by line, and sets aside the lines that are timings.
#include "verify/compare.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

#include <cmath>

namespace cuport::verify {
namespace {

using Line = std::optional<std::string>;

/// A line taken apart into its numbers and the rest.
struct Pattern {
  explicit Pattern(llvm::StringRef line) {
    static const llvm::Regex number("-?(0x[0-9a-f]+|[0-9]+(\\.[0-9]*)?([eE][-+]?[0-9]+)?|inf|nan)");
    llvm::SmallVector<llvm::StringRef> match;
    while (number.match(line, &match)) {
      // The padding before a number changes with its length.
      words += line.take_front(match[0].begin() - line.begin()).rtrim(' ');
      words += '\0';
      numbers.push_back(match[0]);
      line = line.drop_front(match[0].end() - line.begin());
    }
    words += line;
  }

  std::string words;
  std::vector<llvm::StringRef> numbers;
};

bool mentionsTime(llvm::StringRef line) {
  static const llvm::Regex words("time|elapsed|took|sec|[0-9 (][mun]?s([^a-z]|$)|/s|flop|bandwidth|"
                                 "throughput|speed|cycles|clock",
                                 llvm::Regex::IgnoreCase);
  return words.match(line);
}

/// What a step of one in a printed number's last digit is worth.
double lastDigitOf(llvm::StringRef number) {
  size_t exponentAt = number.find_insensitive('e');
  int exponent = 0;
  number.substr(exponentAt).ltrim("eE+").getAsInteger(10, exponent);
  return std::pow(10.0, exponent - int(number.take_front(exponentAt).split('.').second.size()));
}

/// The output of one run, without the lines that the user has asked to ignore.
class Lines {
public:
  Lines(const Record &record, size_t run, const Rules &rules)
      : cursor(record, run), device(record.endings[run].device), rules(rules) {}

  Line next(llvm::function_ref<void(const std::string &)> onIgnored = nullptr) {
    while (Line line = cursor.nextLine()) {
      number++;
      llvm::StringRef text = llvm::StringRef(*line).rtrim('\n');
      if (llvm::none_of(rules.ignores, [&](auto &ignore) { return ignore.match(text); })) {
        if (size_t at = line->find(device); at != std::string::npos && !device.empty())
          line->replace(at, device.size(), "<device>");
        return line;
      }
      if (onIgnored)
        onIgnored(text.str());
    }
    return std::nullopt;
  }

  uint64_t number = 0;

private:
  Record::Cursor cursor;
  std::string device;
  const Rules &rules;
};

std::string shown(const Line &line) {
  if (!line)
    return "(the output has ended)";
  return line->ends_with('\n') ? line->substr(0, line->size() - 1) : *line + " (with no newline)";
}

class OutputComparer {
public:
  OutputComparer(const Record &reference, const Record &port, const Rules &rules, Report &report)
      : rules(rules), report(report) {
    for (size_t run = 0; run < reference.endings.size(); run++)
      references.emplace_back(reference, run, rules);
    for (size_t run = 0; run < port.endings.size(); run++)
      ports.emplace_back(port, run, rules);
  }

  void compare() {
    for (;;) {
      std::vector<Line> theirs = nextLines(references, true), ours = nextLines(ports, false);
      if (!llvm::all_equal(llvm::map_range(theirs, [](auto &line) { return bool(line); })))
        return report.addUncompared({.kind = "output",
                                     .subject = "the output",
                                     .reason = "its length varies between runs of the reference; "
                                               "--ignore REGEX leaves lines out"});
      if (!theirs.front() && !ours.front())
        break;
      compareLine(theirs, ours);
    }
    if (!difference)
      return;
    report.linesReordered = rules.kernelsPrint && imbalance == 0;
    if (!report.linesReordered)
      report.differences.push_back(*difference);
  }

private:
  void setAside(uint64_t line, const char *reason, std::string reference, std::string port) {
    if (report.linesSetAside++ < Report::mostListed)
      report.setAside.push_back({line, reason, std::move(reference), std::move(port)});
  }

  std::vector<Line> nextLines(std::deque<Lines> &runs, bool isReference) {
    std::vector<Line> lines = {runs.front().next([&](const std::string &text) {
      setAside(runs.front().number, "which --ignore matches", isReference ? text : "",
               isReference ? "" : text);
    })};
    for (Lines &run : llvm::drop_begin(runs))
      lines.push_back(run.next());
    return lines;
  }

  void compareLine(llvm::ArrayRef<Line> theirs, llvm::ArrayRef<Line> ours) {
    const Line &expected = theirs.front(), &actual = ours.front();
    uint64_t number = (expected ? references : ports).front().number;
    if (const char *reason = expected && actual ? whyToSetAside(theirs, ours) : nullptr)
      return setAside(number, reason, shown(expected), shown(actual));
    report.linesCompared++;
    if (expected == actual || (expected && actual && agree(*expected, *actual)))
      return;
    imbalance += (expected ? llvm::xxh3_64bits(*expected) : 0);
    imbalance -= (actual ? llvm::xxh3_64bits(*actual) : 0);
    if (!difference)
      difference = {"output", "line " + llvm::utostr(number) + " of the output", shown(expected),
                    shown(actual), "If it is no result, --ignore REGEX leaves it out."};
  }

  /// The words of such a line must still match: it may say PASS or FAIL beside its timing.
  static const char *whyToSetAside(llvm::ArrayRef<Line> theirs, llvm::ArrayRef<Line> ours) {
    bool theirsVary = !llvm::all_equal(theirs);
    if (!theirsVary && (llvm::all_equal(ours) || !mentionsTime(*theirs.front())))
      return nullptr;
    auto wordsOf = [](const Line &line) { return Pattern(*line).words; };
    if (llvm::all_equal(llvm::map_range(theirs, wordsOf)) &&
        wordsOf(theirs.front()) != wordsOf(ours.front()))
      return nullptr;
    return theirsVary ? "which varies between runs of the reference"
                      : "a timing that varies between runs of the port";
  }

  bool agree(const std::string &expected, const std::string &actual) const {
    Pattern theirs(expected), ours(actual);
    return theirs.words == ours.words && theirs.numbers.size() == ours.numbers.size() &&
           llvm::all_of(llvm::zip(theirs.numbers, ours.numbers), [&](auto pair) {
             return numbersAgree(std::get<0>(pair), std::get<1>(pair));
           });
  }

  /// Printed numbers may differ only as far as the floats in device memory have.
  bool numbersAgree(llvm::StringRef theirs, llvm::StringRef ours) const {
    if (theirs == ours || (theirs.ends_with("nan") && ours.ends_with("nan")))
      return true;
    double expected = 0, actual = 0;
    if (report.withinTolerance == 0 || !(theirs.contains('.') || ours.contains('.')) ||
        !llvm::to_float(theirs, expected) || !llvm::to_float(ours, actual))
      return false;
    // A printed error, such as 1.2e-07, is as small as its own uncertainty.
    constexpr double smallestScale = 0.1;
    double allowed = rules.tolerance.allowance(Layout::Kind::Float, expected, smallestScale);
    double rounding = 1.5 * std::min(lastDigitOf(theirs), lastDigitOf(ours));
    return std::isfinite(expected) && std::abs(expected - actual) <= allowed + rounding;
  }

  const Rules &rules;
  Report &report;
  std::deque<Lines> references;
  std::deque<Lines> ports;
  std::optional<Finding> difference;
  /// Zero if the lines that differ are the same lines in another order.
  uint64_t imbalance = 0;
};

} // namespace

void compareOutput(const Record &reference, const Record &port, const Rules &rules,
                   Report &report) {
  OutputComparer(reference, port, rules, report).compare();
}

} // namespace cuport::verify
