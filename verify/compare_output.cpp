// Compares standard output line by line, and sets aside the lines that are timings.
#include "verify/compare.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <cmath>
#include <deque>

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

  bool hasWordsOf(const Pattern &other) const {
    return words == other.words && numbers.size() == other.numbers.size();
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

/// For each number, whether it may be a time or a rate, to judge by the words around it.
std::vector<bool> timingsIn(const Pattern &line) {
  llvm::SmallVector<llvm::StringRef> words;
  llvm::StringRef(line.words).split(words, '\0');
  auto unitIn = [](llvm::StringRef after) {
    llvm::StringRef word = after.ltrim().split(' ').first;
    return word.starts_with("%") || mentionsTime(("0" + word).str()) ? word : "";
  };
  bool hasUnits =
      llvm::any_of(llvm::drop_begin(words), [&](auto one) { return unitIn(one) != ""; });
  bool isListOfTimes = !hasUnits && mentionsTime(words.front());
  std::vector<bool> timings;
  for (size_t index = 0; index < line.numbers.size(); index++) {
    llvm::StringRef label =
        words[index].ltrim().drop_front(index ? unitIn(words[index]).size() : 0);
    timings.push_back(isListOfTimes || llvm::none_of(label, llvm::isAlpha) || mentionsTime(label) ||
                      !unitIn(words[index + 1]).empty());
  }
  return timings;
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
  using OnIgnored = std::function<void(uint64_t number, const std::string &text)>;

  Lines(const Record &record, size_t run, const Rules &rules, OnIgnored onIgnored)
      : cursor(record, run), device(record.endings[run].device), rules(rules),
        onIgnored(std::move(onIgnored)) {
    if (rules.kernelsPrint)
      sort();
  }

  Line next() {
    if (sorted.empty())
      return read();
    Sorted last = sorted.pop_back_val();
    number = last.number;
    return last.text;
  }

  uint64_t number = 0;

private:
  struct Sorted {
    std::string words;
    std::vector<double> results;
    uint64_t number;
    std::string text;

    auto operator<=>(const Sorted &) const = default;
  };

  Line read() {
    while (Line line = cursor.nextLine()) {
      number++;
      llvm::StringRef text = llvm::StringRef(*line).rtrim('\n');
      if (llvm::none_of(rules.ignores, [&](auto &ignore) { return ignore.match(text); })) {
        if (size_t at = line->find(device); at != std::string::npos && !device.empty())
          line->replace(at, device.size(), "<device>");
        return line;
      }
      if (onIgnored)
        onIgnored(number, text.str());
    }
    return std::nullopt;
  }

  /// Kernels print in no fixed order, which would make all their lines seem to vary.
  void sort() {
    while (Line line = read()) {
      Pattern pattern(*line);
      std::vector<bool> timings(pattern.numbers.size());
      if (mentionsTime(*line))
        timings = timingsIn(pattern);
      std::vector<double> results;
      for (auto [index, text] : llvm::enumerate(pattern.numbers))
        if (double value = 0; !timings[index] && llvm::to_float(text, value))
          results.push_back(std::isnan(value) ? INFINITY : value);
      sorted.push_back({pattern.words, results, number, *line});
    }
    llvm::sort(sorted, std::greater());
  }

  Record::Cursor cursor;
  std::string device;
  const Rules &rules;
  OnIgnored onIgnored;
  /// The next line comes last.
  llvm::SmallVector<Sorted, 0> sorted;
};

std::string shown(const Line &line) {
  if (!line)
    return "(the output has ended)";
  return line->ends_with('\n') ? line->substr(0, line->size() - 1) : *line + " (with no newline)";
}

class OutputComparer {
public:
  OutputComparer(const Record &reference, const Record &port, const Rules &rules, Report &report)
      : rules(rules), report(report), references(linesOf(reference, true)),
        ports(linesOf(port, false)) {}

  void compare() {
    auto next = [](Lines &run) { return run.next(); };
    for (;;) {
      auto theirs = llvm::map_to_vector(references, next), ours = llvm::map_to_vector(ports, next);
      if (!llvm::all_equal(llvm::map_range(theirs, [](auto &line) { return bool(line); }))) {
        report.addUncompared({.kind = "output",
                              .subject = "the output",
                              .reason = "its length varies between runs of the reference; "
                                        "--ignore REGEX leaves lines out"});
        return;
      }
      if (!theirs.front() && !ours.front())
        break;
      compareLine(theirs, ours);
    }
    if (difference)
      report.differences.push_back(*difference);
  }

private:
  void setAside(uint64_t line, const char *reason, std::string reference, std::string port) {
    if (report.linesSetAside++ < Report::mostListed)
      report.setAside.push_back({line, reason, std::move(reference), std::move(port)});
  }

  std::deque<Lines> linesOf(const Record &record, bool isReference) {
    std::deque<Lines> runs;
    runs.emplace_back(record, 0, rules,
                      [this, isReference](uint64_t number, const std::string &text) {
                        setAside(number, "which --ignore matches", isReference ? text : "",
                                 isReference ? "" : text);
                      });
    while (runs.size() < record.endings.size())
      runs.emplace_back(record, runs.size(), rules, nullptr);
    return runs;
  }

  void compareLine(llvm::ArrayRef<Line> theirs, llvm::ArrayRef<Line> ours) {
    const Line &expected = theirs.front(), &actual = ours.front();
    uint64_t number = (expected ? references : ports).front().number;
    if (const char *reason = expected && actual ? whyToSetAside(theirs, ours) : nullptr)
      return setAside(number, reason, shown(expected), shown(actual));
    report.linesCompared++;
    if (expected == actual || (expected && actual && agree(*expected, *actual)))
      report.linesReordered |= rules.kernelsPrint && number != ports.front().number;
    else if (!difference)
      difference = {"output", "line " + llvm::utostr(number) + " of the output", shown(expected),
                    shown(actual), "If it is no result, --ignore REGEX leaves it out."};
  }

  const char *whyToSetAside(llvm::ArrayRef<Line> theirs, llvm::ArrayRef<Line> ours) const {
    bool theirsVary = !llvm::all_equal(theirs);
    if (!theirsVary && (llvm::all_equal(ours) || !mentionsTime(*theirs.front())))
      return nullptr;
    if (!steadyPartsAgree(theirs, ours))
      return nullptr;
    return theirsVary ? "which varies between runs of the reference"
                      : "a timing that varies between runs of the port";
  }

  /// Beside its timing a line may say PASS or FAIL, or give a result.
  bool steadyPartsAgree(llvm::ArrayRef<Line> theirs, llvm::ArrayRef<Line> ours) const {
    auto parse = [](const Line &line) { return Pattern(line ? llvm::StringRef(*line) : ""); };
    auto expected = llvm::map_to_vector(theirs, parse), actual = llvm::map_to_vector(ours, parse);
    auto isAlike = [&](const Pattern &line) { return line.hasWordsOf(expected.front()); };
    if (!llvm::all_of(expected, isAlike))
      return true;
    if (!isAlike(actual.front()))
      return false;
    std::vector<bool> timings = timingsIn(expected.front());
    for (size_t index = 0; index < timings.size(); index++) {
      auto isSteady = [&](llvm::ArrayRef<Pattern> runs) {
        return llvm::all_of(runs, [&](const Pattern &line) {
          return isAlike(line) && line.numbers[index] == runs.front().numbers[index];
        });
      };
      if (isSteady(expected) && isSteady(actual) && !timings[index] &&
          !numbersAgree(expected.front().numbers[index], actual.front().numbers[index]))
        return false;
    }
    return true;
  }

  bool agree(const std::string &expected, const std::string &actual) const {
    Pattern theirs(expected), ours(actual);
    return theirs.hasWordsOf(ours) &&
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
};

} // namespace

void compareOutput(const Record &reference, const Record &port, const Rules &rules,
                   Report &report) {
  OutputComparer(reference, port, rules, report).compare();
}

} // namespace cuport::verify
