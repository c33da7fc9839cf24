#include "rewriters/port/includes.h"

#include "rewriters/host/directives.h"
#include "rewriters/host/includes.h"

namespace cuport::port {
namespace {

using llvm::StringRef;

constexpr const char *term = "#include";

std::string shimLines(const Needs &needs) {
  return std::string(needs.builtins && !needs.cudaHeader ? "#include <cuport/builtins.h>\n" : "") +
         (needs.runtime ? "#include <cuport/runtime.h>\n" : "#include <cuport/port.h>\n");
}

size_t endOfLine(StringRef text, size_t at) {
  return std::min(text.find('\n', at), text.size() - 1) + 1;
}

/// The whole lines that include one of the runtime's headers.
std::vector<Extent> runtimeIncludes(const host::File &file) {
  std::vector<Extent> lines;
  for (const host::Directive &line : host::Directives(file.text).lines) {
    std::vector<host::IncludeLine> named =
        host::includeLines(StringRef(file.text).slice(line.begin, line.end));
    if (!named.empty() && isRuntimeHeader(named.front().name) && !isReplaced(file, line.end - 1))
      lines.push_back(
          {line.begin,
           StringRef(file.text).slice(line.end, endOfLine(file.text, line.end)).contains("/*")
               ? line.end
               : endOfLine(file.text, line.end)});
  }
  return lines;
}

/// Before the first directive if the file starts with one, so that its opening comment stays first.
size_t topOf(const host::File &file) {
  std::vector<RawToken> tokens = rawTokensOf(file.text);
  size_t top = file.text.starts_with(host::byteOrderMark) ? host::byteOrderMark.size() : 0;
  if (!tokens.empty() && tokens.front().text == "#")
    top = tokens.front().offset;
  for (const host::Edit &edit : file.edits)
    if (edit.offset < top && top < edit.end())
      top = edit.offset;
  return top;
}

} // namespace

void includeShim(host::File &source, bool isCuda, const Needs &needs) {
  size_t top = topOf(source);
  std::string lines = shimLines(needs);
  for (auto [begin, end] : runtimeIncludes(source))
    if (!needs.cudaHeader ||
        (isCuda && StringRef(source.text).slice(begin, end).contains("cuda_runtime.h")))
      source.edits.push_back({begin, end - begin, "", term});
  if (needs.cudaHeader && isCuda)
    lines.insert(0, "#include <cuda_runtime.h>\n");
  source.edits.insert(source.edits.begin(), {top, 0, source.withLineEndings(lines), term});
}

void redirectRuntimeHeaders(host::File &header, const Needs &needs) {
  bool isRenamed = StringRef(header.edited()).contains("cuport::");
  for (auto [begin, end] : runtimeIncludes(header))
    if (!needs.cudaHeader)
      header.edits.push_back({begin, end - begin, header.withLineEndings(shimLines(needs)), term});
    else if (std::exchange(isRenamed, false))
      header.edits.push_back({begin, 0, header.withLineEndings(shimLines(needs)), term});
}

void includeLaunchers(host::File &source, size_t before, const std::string &lines) {
  size_t place = topOf(source);
  host::Directives text(source.text);
  for (const host::Directive &line : text.lines) {
    size_t end = endOfLine(source.text, line.end);
    // Those further down may be in the middle of a declaration.
    if (line.word(0) == "include" && line.conditionals == 0 && end <= before &&
        source.text[end - 1] == '\n' && (text.code.empty() || end <= text.code.front().offset) &&
        !StringRef(source.text).slice(line.end, end).contains("/*"))
      place = end;
  }
  bool isGlued = place < source.text.size() &&
                 !StringRef(source.text).drop_front(place).split('\n').first.trim().empty() &&
                 source.text[place] != '#';
  source.edits.push_back(
      {place, 0, source.withLineEndings(lines + (isGlued ? "\n" : "")), "launchers"});
}

} // namespace cuport::port
