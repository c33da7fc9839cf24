// Puts each file that the host rewriter edited beside what it became.
#include "explain/alignment.h"
#include "rewriters/terms/host_calls.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

#include <set>

namespace cuport::explain {
namespace {

using llvm::StringRef;

std::string reasonFor(const host::Edit &edit, const terms::Term &term) {
  StringRef text = edit.text;
  for (const terms::HostCall &call : terms::hostCalls)
    if (text == "cuport::" + std::string(call.shim))
      return !call.opencl.empty()
                 ? "the shim's function that stands for " + std::string(call.opencl)
             : call.shim == "copy" ? "the shim picks the OpenCL call by the direction"
                                   : "the shim's own name for it, so that no CUDA is left";
  if (text.starts_with("{ cuport::launch"))
    return "host code needs the kernel as a function, so this stub hands its arguments to the shim";
  if (text.contains("cuport::configure"))
    return "no launcher can stand here, so configure() notes the sizes for the kernel's stub";
  if (text == "CUPORT_VARIABLE")
    return "it stays as the name by which host code finds the device's copy";
  if (edit.term == "#include" && text.starts_with("\""))
    return "the header is copied into the port's folder";
  return term.entry->port;
}

/// The start of `text`, to name a change by: its first line, without a function's body.
std::string summaryOf(StringRef text) {
  text = text.trim();
  if (std::vector<RawToken> code = rawTokensOf(text); !code.empty())
    text = text.drop_front(code.front().offset);
  StringRef start = text.take_front(std::min(text.find('\n'), text.find(" {"))).rtrim();
  return (start + (start == text ? "" : " ...")).str();
}

class HostView {
public:
  HostView(const Input &input, const host::File &file, StringRef ending, Explanation &result)
      : glossary(input.glossary), file(file), notes(result.notes), cuda("", file.text),
        port("", file.edited() + ending.str()) {}

  std::vector<Row> rows() {
    size_t from = 0, to = 0;
    for (const host::Edit &edit : file.edits) {
      keep(from, to, edit.offset - from);
      to += edit.offset - from;
      markEdit(edit, StringRef(port.bytes).substr(to, edit.text.size()));
      from = edit.end();
      to += edit.text.size();
    }
    keep(from, to, file.text.size() - from);
    markEnding(StringRef(port.bytes).drop_front(to + file.text.size() - from));

    std::vector<Row> shown;
    std::vector<Anchor> pairs(anchors.begin(), anchors.end());
    for (Row &row : align(cuda, {1, cuda.lineCount()}, port, {1, port.lineCount()}, pairs)) {
      if (row.port.number || !leftOut.contains(row.cuda.number))
        shown.push_back(std::move(row));
      else if (!shown.empty() && shown.back().leftOut)
        shown.back().leftOut++;
      else
        shown.push_back({{}, {}, 1});
    }
    return shown;
  }

private:
  /// Pairs the lines of `size` bytes that both texts have, and marks the CUDA names that stay.
  void keep(size_t from, size_t to, size_t size) {
    StringRef kept = StringRef(cuda.bytes).substr(from, size);
    for (size_t start = 0; start < size; start = std::min(kept.find('\n', start), size) + 1)
      if (unsigned line = port.lineAt(to + start);
          anchors.empty() || anchors.rbegin()->second < line)
        anchors.try_emplace(cuda.lineAt(from + start), line);
    for (const Token &token : cuda.code(cuda.lineAt(from), cuda.lineAt(from + size))) {
      if (token.kind != Token::Word || token.text.begin() < kept.begin() ||
          token.text.end() > kept.end())
        continue;
      const terms::Term *term = glossary.find(token.text);
      bool isCudas =
          token.text.starts_with("cuda") || token.text.starts_with("__") || token == "dim3";
      if (!isCudas || !term || term->cuda != token.text)
        continue;
      cuda.mark(token.text, notes.size());
      port.mark(
          StringRef(port.bytes).substr(to + (token.text.begin() - kept.begin()), token.text.size()),
          notes.size());
      notes.push_back({term, term->cuda, term->cuda, "", /*isKept=*/true});
    }
  }

  void markEdit(const host::Edit &edit, StringRef after) {
    StringRef before = StringRef(cuda.bytes).substr(edit.offset, edit.length);
    std::string summary = summaryOf(before);
    bool isDeviceCode = edit.term == "__global__" || edit.term == "__device__";
    if (isDeviceCode && before.trim().contains('\n')) {
      StringRef code = before.trim();
      unsigned first = cuda.lineAt(code.begin() - cuda.bytes.data());
      for (unsigned line = first + 1; line <= first + code.count('\n'); line++)
        leftOut.insert(line);
      before = code.split('\n').first;
    }

    // A launch takes several edits, and a copy two: its name and its direction.
    const terms::Term *term = glossary.find(edit.term);
    if (!term)
      return;
    bool isLaunch = edit.term == "<<<";
    bool continues =
        isLaunch ? !after.contains("::") : edit.term.starts_with("cudaMemcpy") && after.empty();
    if (!continues || !latest.contains(term)) {
      latest[term] = notes.size();
      notes.push_back({term, isLaunch ? term->cuda : summary,
                       isLaunch ? after.ltrim('(').split('(').first.str() : summaryOf(after),
                       reasonFor(edit, *term)});
    }
    cuda.mark(before, latest[term]);
    port.mark(after, latest[term]);
  }

  /// The includes that end the file.
  void markEnding(StringRef ending) {
    for (StringRef line : llvm::split(ending, '\n')) {
      if (line = line.trim(); line.empty())
        continue;
      const terms::Term *term =
          glossary.find(line.ends_with(".checks.h\"") ? "folded value" : "module");
      port.mark(line, notes.size());
      notes.push_back({term, "", line.str(), term->entry->port});
    }
  }

  const terms::Glossary &glossary;
  const host::File &file;
  std::vector<Note> &notes;
  Text cuda, port;
  std::map<unsigned, unsigned> anchors;
  std::set<unsigned> leftOut;
  std::map<const terms::Term *, unsigned> latest;
};

} // namespace

void addHostView(const Input &input, Explanation &result) {
  const std::string &main = input.translation.units.front().path;
  const host::Files &files = input.translation.files;
  auto nameOf = [](const std::string &path) { return llvm::sys::path::filename(path).str(); };
  result.listings.push_back({nameOf(main), portName(main, ".cpp"), /*isDevice=*/false,
                             HostView(input, files.at(main), input.ending, result).rows()});
  for (const auto &[path, file] : files)
    if (path != main && !file.edits.empty())
      result.listings.push_back({nameOf(path), nameOf(path), /*isDevice=*/false,
                                 HostView(input, file, "", result).rows()});
}

} // namespace cuport::explain
