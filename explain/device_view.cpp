// Puts each declaration of the .cl file beside the CUDA that it came from.
#include "explain/declaration.h"
#include "rewriters/image/split.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

namespace cuport::explain {
namespace {

using device::Change;
using Place = std::tuple<llvm::StringRef, unsigned, unsigned>;

bool isDirective(const Text &text, unsigned line) {
  return text.line(line).ltrim().starts_with("#");
}

/// Whether the line is just `NAME(...)`, with no body after it, as when a macro defines a kernel.
bool isMacroUse(const Text &text, unsigned line) {
  Tokens tokens = text.code(line), after = text.code(line + 1, text.lineCount());
  return tokens.size() > 2 && !tokens[0].text.starts_with("__") && tokens[1] == "(" &&
         tokens.back() == ")" && (after.empty() || (after[0] != "{" && after[0] != ":"));
}

/// The last line of the declaration that starts at `line`.
unsigned endOfDeclaration(const Text &text, unsigned line) {
  Tokens rest = text.code(line, text.lineCount());
  if (rest.empty() || isMacroUse(text, line))
    return line;
  if (isDirective(text, rest.front().line)) {
    for (line = rest.front().line; text.line(line).ends_with("\\");)
      line++;
    return line;
  }
  int depth = 0;
  for (const Token &token : rest) {
    depth += (token == "{") - (token == "}");
    if (depth <= 0 && (token == ";" || token == "}"))
      return token.line;
  }
  return text.lineCount();
}

/// The first line of the declaration that has its name at `line`, or of the comments above it.
unsigned startOfDeclaration(const Text &text, unsigned line) {
  for (; line > 1 && !text.line(line - 1).trim().empty() && !isDirective(text, line - 1); line--)
    if (Tokens above = text.code(line - 1);
        isMacroUse(text, line - 1) ||
        (!above.empty() && llvm::StringRef(";{}:,").contains(above.back().text)))
      break;
  return line;
}

class DeviceView {
public:
  DeviceView(const Input &input, const device::Program &program, llvm::StringRef extension,
             Explanation &result)
      : input(input), result(result), program(program),
        port(portName(input.translation.units.front().path, extension), program.source) {
    for (const host::File &file : llvm::make_second_range(input.translation.files))
      sources.try_emplace(file.name, file.name, file.text);
    for (const Change &change : program.changes)
      addChange(change);
  }

  void run() {
    for (unsigned first = 1; first <= port.lineCount(); first++) {
      if (port.line(first).empty())
        continue;
      Lines lines = {first, endOfDeclaration(port, first)};
      // A comment that stands alone, such as the file's heading, is no part of what follows.
      for (unsigned line = first; line < lines.last && port.code(line).empty(); line++)
        if (port.line(line + 1).empty())
          lines.last = line;
      if (!addDeclaration(lines) && !port.code(lines.first, lines.last).empty())
        for (unsigned line = lines.first; line <= lines.last; line++)
          result.helpers.push_back(port.show(line));
      first = lines.last;
    }
  }

private:
  bool addDeclaration(Lines right) {
    auto origins =
        llvm::ArrayRef(program.origins).take_front(right.last).drop_front(right.first - 1);
    const auto *start = llvm::find_if(origins, [](Location origin) { return bool(origin); });
    if (start == origins.end())
      return false;
    findInPort(right);
    if (home.empty())
      return true;
    auto source = sources.find(start->file);
    if (source == sources.end() || start->line > source->second.lineCount()) {
      // After #line, a place may be in no file at all.
      Text absent(start->file.str(), "");
      append(absent, align(absent, {1, 0}, port, right, {}));
      return true;
    }
    Text &cuda = source->second;
    Lines left = {startOfDeclaration(cuda, start->line), endOfDeclaration(cuda, start->line)};

    // Of the lines that one line of CUDA became, the most like it goes beside it.
    std::map<unsigned, unsigned> best;
    for (auto [offset, origin] : llvm::enumerate(origins)) {
      unsigned line = right.first + offset;
      if (origin.file != start->file || !left.contains(origin.line) || port.code(line).empty())
        continue;
      unsigned &chosen = best.try_emplace(origin.line, line).first->second;
      Tokens written = cuda.code(origin.line);
      // On the first line that is the signature, which may come after an attribute.
      bool isBetter = origin.line == start->line ? !llvm::is_contained(port.code(chosen), "(") &&
                                                       llvm::is_contained(port.code(line), "(")
                                                 : similarity(written, port.code(line)) >
                                                       similarity(written, port.code(chosen));
      if (isBetter)
        chosen = line;
    }
    if (cuda.line(left.last).trim().starts_with("}"))
      best.try_emplace(left.last, right.last);

    cuda.clearMarks();
    markChanges({&cuda, left, &port, right, program.origins}, changesFor(start->file, left),
                input.glossary, result.notes);
    append(cuda, align(cuda, left, port, right, std::vector<Anchor>(best.begin(), best.end())));
    return true;
  }

  /// The program is one text here, and the port has it in several files. What those lack is in a
  /// header that the host's code shows.
  void findInPort(Lines lines) {
    unsigned line = lines.first;
    for (unsigned at = lines.first; at <= lines.last; at++)
      if (llvm::StringRef text = port.line(at);
          !port.code(at).empty() && (text.contains('(') || at == lines.last)) {
        line = at;
        break;
      }
    // A signature may have gained a mark after its name.
    llvm::StringRef wanted = port.line(line);
    wanted = wanted.take_front(std::min(wanted.find('('), wanted.size() - 1) + 1);
    home.clear();
    for (const auto &[path, text] : input.files) {
      size_t at = ("\n" + text).rfind(("\n" + wanted).str());
      if (path.ends_with(".cl") && at != std::string::npos && (home.empty() || path == port.name)) {
        home = llvm::sys::path::filename(path);
        shift = int(llvm::StringRef(text).take_front(at).count('\n') + 1) - int(line);
      }
    }
  }

  /// Each copy of a function records its changes again, and one record is enough. But a macro may
  /// use an index twice, and both uses are recorded at the macro.
  void addChange(const Change &change) {
    const auto &[file, line, column] = change.location;
    auto source = sources.find(file);
    if (source == sources.end())
      return;
    auto isSame = [&](const auto &known) {
      return known.second.term == change.term && known.second.opencl == change.opencl;
    };
    bool isInMacro = change.opencl.starts_with("get_") &&
                     !source->second.line(line).substr(column - 1).starts_with(change.term);
    if (isInMacro ||
        llvm::none_of(llvm::make_range(changes.equal_range({file, line, column})), isSame))
      changes.emplace(Place(file, line, column), change);
  }

  /// The changes in these lines, and those to the variables that a kernel may be passed.
  std::vector<Change> changesFor(llvm::StringRef file, Lines lines) const {
    std::vector<Change> found;
    for (const Change &change : llvm::make_second_range(changes))
      if (change.location.file == file &&
          (lines.contains(change.location.line) ||
           (change.opencl == "__global" && change.term != "address space")))
        found.push_back(change);
    return found;
  }

  void append(const Text &cuda, std::vector<Row> rows) {
    for (Row &row : rows)
      row.port.number += row.port.number ? shift : 0;
    std::string name = llvm::sys::path::filename(cuda.name).str();
    if (result.listings.empty() || result.listings.back().cudaFile != name ||
        result.listings.back().portFile != home)
      result.listings.push_back({name, home, /*isDevice=*/true});
    std::vector<Row> &all = result.listings.back().rows;
    if (!all.empty() && (rows.size() > 1 || !rows.front().port.number ||
                         all.back().port.number + 1 != rows.front().port.number))
      all.emplace_back();
    llvm::append_range(all, rows);
  }

  const Input &input;
  Explanation &result;
  const device::Program &program;
  Text port;
  /// The file of the current declaration, and how much further down it is there.
  std::string home;
  int shift = 0;
  std::map<std::string, Text, std::less<>> sources;
  std::multimap<Place, Change> changes;
};

} // namespace

void addDeviceView(const Input &input, Explanation &result) {
  const device::Program &program = input.translation.programs.front();
  std::optional<image::Split> split = image::splitOffLibrary(program);
  DeviceView(input, split ? split->own : program, ".cl", result).run();
  if (split)
    DeviceView(input, split->library, ".library.cl", result).run();
}

} // namespace cuport::explain
