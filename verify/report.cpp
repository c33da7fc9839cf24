#include "verify/report.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatAdapters.h"
#include "llvm/Support/FormatVariadic.h"

namespace cuport::verify {
namespace {

using llvm::formatv;
using llvm::json::Array;
using llvm::json::Object;

constexpr int jsonVersion = 1;

double milliseconds(uint64_t nanoseconds) { return double(nanoseconds) / 1e6; }

/// A program's text, made safe for a terminal and cut to a readable length.
std::string printable(llvm::StringRef text) {
  constexpr size_t longest = 200;
  std::string shown = text.take_front(longest).str() + (text.size() > longest ? "..." : "");
  std::ranges::replace_if(
      shown, [](unsigned char byte) { return byte < ' ' && byte != '\t'; }, '?');
  return shown;
}

std::string placeOf(const Finding &finding) {
  return finding.location.empty() ? "" : finding.location + ": ";
}

std::string launchOf(const Finding &finding) {
  return finding.launch ? formatv("launch {0}, '{1}': ", finding.launch, finding.kernel).str() : "";
}

void printDifference(const Finding &finding, llvm::raw_ostream &out) {
  out << placeOf(finding) << "error: " << launchOf(finding) << finding.subject << " differs\n"
      << "  reference  " << printable(finding.reference) << "\n"
      << "  port       " << printable(finding.port) << "\n";
  if (finding.count)
    out << "  " << counted(finding.count, "value differs", "values differ") << " in '"
        << finding.parameter << "'\n";
  if (!finding.reason.empty())
    out << "  " << finding.reason << "\n";
}

void printTimes(const Report &report, llvm::raw_ostream &out) {
  size_t width = 6;
  for (const auto &[name, time] : report.times)
    width = std::max(width, name.size());
  out << formatv("\n{0}  launches  reference ms     port ms   ratio\n",
                 llvm::fmt_align("Kernel", llvm::AlignStyle::Left, width));
  for (const auto &[name, time] : report.times) {
    double reference = milliseconds(time.referenceNanoseconds);
    double port = milliseconds(time.portNanoseconds);
    out << formatv("{0} {1,9} {2,13:f3} {3,11:f3} {4,7:f2}\n",
                   llvm::fmt_align(name, llvm::AlignStyle::Left, width), time.launches, reference,
                   port, port / reference);
  }
}

void printSetAside(const Report &report, llvm::raw_ostream &out) {
  out << "\nSet aside " << counted(report.linesSetAside, "line", "lines") << " of output:\n";
  for (const SetAside &line : report.setAside) {
    out << formatv("  line {0}, {1}\n", line.line, line.reason);
    if (!line.reference.empty())
      out << "    reference  " << printable(line.reference) << "\n";
    if (!line.port.empty())
      out << "    port       " << printable(line.port) << "\n";
  }
  if (report.linesSetAside > report.setAside.size())
    out << "  and " << report.linesSetAside - report.setAside.size() << " more\n";
}

void printAgreement(const Report &report, llvm::raw_ostream &out) {
  out << formatv(
      "Equal: {0:N} bytes of device memory over {1}, {2} of output, and exit status {3}.\n",
      report.bytesCompared, counted(report.launches, "launch", "launches"),
      counted(report.linesCompared, "line", "lines"), report.status);
  if (report.withinTolerance == 0)
    out << "Every value that the launches wrote is identical.\n";
  else
    out << counted(report.withinTolerance, "float agrees", "floats agree")
        << " within the tolerance, and the rest are identical.\n";
  if (report.withinSpread)
    out << report.withinSpread << " of them needed the spread between runs of the reference.\n";
  if (report.linesReordered)
    out << "The lines come in another order, as a kernel's printf allows.\n";
}

llvm::json::Value findingToJSON(const Finding &finding) {
  Object object{{"kind", finding.kind}, {"subject", jsonText(finding.subject)}};
  auto add = [&](llvm::StringLiteral name, const std::string &text) {
    if (!text.empty())
      object[name] = jsonText(text);
  };
  add("reference", finding.reference);
  add("port", finding.port);
  add("reason", finding.reason);
  add("parameter", finding.parameter);
  add("kernel", finding.kernel);
  add("location", finding.location);
  if (finding.launch)
    object["launch"] = finding.launch;
  if (finding.count)
    object["count"] = finding.count;
  if (finding.index)
    object["index"] = *finding.index;
  return object;
}

Object referenceToJSON(const Origin &origin, const std::string &device, size_t runs) {
  return Object{{"backend", origin.backend},
                {"device", device},
                {"compiler", origin.compiler},
                {"producer", origin.producer},
                {"runs", runs}};
}

} // namespace

std::string counted(uint64_t count, llvm::StringRef one, llvm::StringRef many) {
  return formatv("{0:N} {1}", count, count == 1 ? one : many);
}

Verdict Report::verdict() const {
  if (!differences.empty())
    return Verdict::Different;
  return uncompared.empty() ? Verdict::Equal : Verdict::Undecided;
}

void Report::addUncompared(Finding finding) {
  auto isSame = [&](const Finding &old) {
    return old.kernel == finding.kernel && old.subject == finding.subject;
  };
  if (uncompared.size() < mostListed && llvm::none_of(uncompared, isSame))
    uncompared.push_back(std::move(finding));
}

void Report::print(llvm::raw_ostream &out) const {
  out << formatv("Reference  {0} on {1} ({2}), {3}\n", origin.backend, printable(referenceDevice),
                 printable(origin.compiler), counted(runs, "run", "runs"))
      << "Port       OpenCL on " << (portDevice.empty() ? "no device" : portDevice) << "\n";
  if (!times.empty())
    printTimes(*this, out);
  if (linesSetAside)
    printSetAside(*this, out);
  if (!skipped.empty())
    out << "\nSkipped: " << llvm::join(skipped, ", ") << "\n";
  if (verdict() != Verdict::Equal && !portErrors.empty())
    out << "\nThe port's standard error ends:\n" << portErrors << "\n";
  out << "\n";
  for (const Finding &finding : differences)
    printDifference(finding, out);
  for (const Finding &finding : uncompared)
    out << placeOf(finding) << "error: " << launchOf(finding) << "cannot compare "
        << finding.subject << ": " << finding.reason << "\n";
  if (verdict() == Verdict::Equal)
    printAgreement(*this, out);
  else
    out << (verdict() == Verdict::Different ? "Different.\n" : "Could not compare everything.\n");
}

llvm::json::Value Report::toJSON() const {
  Array kernels, lines;
  for (const auto &[name, time] : times)
    kernels.push_back(Object{{"kernel", jsonText(name)},
                             {"launches", time.launches},
                             {"referenceMilliseconds", milliseconds(time.referenceNanoseconds)},
                             {"portMilliseconds", milliseconds(time.portNanoseconds)}});
  for (const SetAside &line : setAside)
    lines.push_back(Object{{"line", line.line},
                           {"reason", line.reason},
                           {"reference", jsonText(line.reference)},
                           {"port", jsonText(line.port)}});
  const char *verdicts[] = {"equal", "different", "undecided"};
  return Object{
      {"version", jsonVersion},
      {"verdict", verdicts[int(verdict())]},
      {"reference", referenceToJSON(origin, referenceDevice, runs)},
      {"port", Object{{"backend", "OpenCL"}, {"device", portDevice}}},
      {"compared", Object{{"launches", launches},
                          {"bytes", bytesCompared},
                          {"lines", linesCompared},
                          {"floatsWithinTolerance", withinTolerance},
                          {"floatsWithinSpread", withinSpread},
                          {"linesSetAside", linesSetAside},
                          {"linesReordered", linesReordered}}},
      {"differences", Array(llvm::map_range(differences, findingToJSON))},
      {"uncompared", Array(llvm::map_range(uncompared, findingToJSON))},
      {"skipped", Array(llvm::map_range(skipped, jsonText))},
      {"setAside", std::move(lines)},
      {"kernels", std::move(kernels)},
  };
}

llvm::json::Value recordingToJSON(const Origin &origin, llvm::ArrayRef<Ending> runs) {
  return Object{{"version", jsonVersion},
                {"verdict", "recorded"},
                {"reference", referenceToJSON(origin, runs.front().device, runs.size())}};
}

llvm::json::Value refusalToJSON(llvm::StringRef reason) {
  return Object{{"version", jsonVersion}, {"verdict", "undecided"}, {"reason", jsonText(reason)}};
}

} // namespace cuport::verify
