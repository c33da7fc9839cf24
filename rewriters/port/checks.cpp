#include "rewriters/port/checks.h"

#include "common/lexer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace cuport::port {
namespace {

using host::Definition;
using llvm::formatv;
using llvm::StringRef;
using opencl::Piece;
using Entry = Sharing::Entry;

/// What the OpenCL's own copy of a macro or an enumerator stands for.
std::string valueOf(const Piece &piece) {
  std::vector<RawToken> tokens = rawTokensOf(piece.text);
  size_t first = piece.kind == Piece::Macro ? 3 : 2,
         last = tokens.size() - (piece.kind == Piece::Macro ? 1 : 2);
  return StringRef(piece.text)
      .slice(tokens[first].offset, tokens[last].offset + tokens[last].text.size())
      .str();
}

bool isCopyOf(const Definition &definition, const Piece &piece) {
  return piece.location && (llvm::is_contained(definition.names, piece.name) ||
                            (piece.location.file == definition.first.file &&
                             piece.location.line >= definition.first.line &&
                             piece.location.line <= definition.lastLine));
}

llvm::StringSet<> wordsInSignatures(const device::Program &program) {
  llvm::StringSet<> all;
  for (const device::Kernel &kernel : program.kernels)
    for (llvm::StringSet<> words = wordsOf(kernel.signature); StringRef word : words.keys())
      all.insert(word);
  return all;
}

std::string withoutSpaces(StringRef text) {
  std::string tokens;
  for (const RawToken &token : rawTokensOf(text))
    tokens += token.text;
  return tokens;
}

/// CMake takes all between such brackets as it is.
std::string bracketed(const std::string &text) {
  std::string equals;
  while (StringRef(text + "]").contains("]" + equals + "]"))
    equals += "=";
  return "[" + equals + "[" + text + "]" + equals + "]";
}

std::string expectation(const std::string &file, const std::string &name, StringRef text) {
  return formatv("cuport_expect({0} {1} {2})\n", bracketed(file), bracketed(name),
                 bracketed(text.trim().str()));
}

} // namespace

const Entry *Checks::entryFor(const Piece &piece, size_t program) const {
  const Entry *entry = nullptr;
  for (const Entry &one : llvm::make_second_range(sharing.entries))
    if (isCopyOf(*one.definition, piece) && (!entry || one.home == Entry::Both) &&
        llvm::any_of(one.units,
                     [&](size_t unit) { return programOf(unit, translation) == program; }))
      entry = &one;
  return entry;
}

std::vector<const Entry *> Checks::checkedIn(size_t unit) const {
  std::vector<const Entry *> checked;
  for (const Entry &entry : llvm::make_second_range(sharing.entries))
    if (entry.units.contains(unit) &&
        (entry.home == Entry::Both || (entry.home == Entry::Shared && entry.foldedAt)))
      checked.push_back(&entry);
  return checked;
}

std::string Checks::describeFold(const Entry &entry, size_t program) const {
  if (!entry.foldedAt || !*entry.foldedAt)
    return "";
  const Location &at = *entry.foldedAt;
  std::string text = formatv("// The value of {0} is folded in, from {1}:{2}",
                             entry.definition->name, llvm::sys::path::filename(at.file), at.line);
  const device::Program &own = translation.programs[program];
  StringRef line, rest = own.source;
  for (const Location &origin : own.origins) {
    std::tie(line, rest) = rest.split('\n');
    if (origin.file == at.file && origin.line == at.line && !rawTokensOf(line).empty())
      return text + ", which became:\n//   " + line.trim().str() + "\n";
  }
  return text + ".\n";
}

std::string Checks::forKernels(size_t program, const device::Program &own) const {
  const llvm::StringSet<> inSignatures = wordsInSignatures(own);
  std::string lines;
  for (const Piece &piece : own.outline->pieces) {
    const Entry *entry = entryFor(piece, program);
    Entry::Home home = entry ? entry->home : Entry::Kernels;
    bool isNumber = piece.kind == Piece::Macro || piece.kind == Piece::Enumerator;
    if (home == Entry::Shared || !StringRef(own.source).contains(piece.text))
      continue;
    if (piece.kind == Piece::Record && (home == Entry::Both || inSignatures.contains(piece.name)))
      lines += formatv("CUPORT_LAYOUT({0}, {1}, {2}, \"{3}\")\n", piece.name, piece.size,
                       piece.alignment, piece.nameOnHost);
    else if (piece.kind == Piece::Tag && piece.size == 0 && inSignatures.contains(piece.name))
      lines += formatv("CUPORT_OPAQUE({0})\n", piece.name);
    else if (isNumber && entry && (home == Entry::Both || entry->foldedAt) &&
             !StringRef(valueOf(piece)).contains("NAN"))
      lines += formatv("{0}CUPORT_{1}({2}, {3})\n", describeFold(*entry, program),
                       home == Entry::Both ? "COPY" : "FOLDED", piece.name, valueOf(piece));
  }
  return lines;
}

std::string Checks::forHost(size_t unit, const std::string &advice) const {
  std::string lines;
  for (const Entry *entry : checkedIn(unit))
    if (!entry->definition->checks.empty())
      lines += describeFold(*entry, programOf(unit, translation)) +
               llvm::join(entry->definition->checks, "\n") + "\n";
  for (const std::string &line : translation.units[unit].facts.variableChecks)
    lines += line + "\n";
  if (!lines.empty())
    lines = "#include <cuport/checks.h>\n#define CUPORT_ADVICE \"" + advice + "\"\n" + lines;
  for (const auto &[name, isDefined] : translation.units[unit].facts.switches)
    lines += formatv("#{0} {1}\n#error \"{1} has changed, but {2}\"\n#endif\n",
                     isDefined ? "ifndef" : "ifdef", name, advice);
  return lines;
}

std::string Checks::textOnHost(const Definition &definition) const {
  const auto &[path, begin] = definition.place;
  host::File part = {"", files.at(path).text.substr(begin, definition.end - begin), {}};
  for (host::Edit edit : files.at(path).edits)
    if (edit.offset >= begin && edit.end() <= definition.end && edit.length < part.text.size()) {
      edit.offset -= begin;
      part.edits.push_back(edit);
    }
  return part.edited();
}

std::string Checks::forHostText(size_t unit, const Placer &placeOnHost,
                                const Folder &folder) const {
  std::string lines;
  for (const Entry *entry : checkedIn(unit)) {
    const Definition &definition = *entry->definition;
    const std::string &path = definition.place.first;
    if (!definition.checks.empty() || path.empty())
      continue;
    lines +=
        entry->home == Entry::Shared
            ? expectation(sharing.headerFor(path, place), definition.name, entry->portable->text)
            : expectation(placeOnHost(path), definition.name, textOnHost(definition));
  }
  std::map<std::string, std::string> tokensByFile;
  for (const Definition &twin : translation.units[unit].facts.twins) {
    if (!files.contains(twin.place.first))
      continue;
    std::string path = placeOnHost(twin.place.first), text = textOnHost(twin);
    auto [tokens, isNew] = tokensByFile.try_emplace(path);
    if (isNew)
      tokens->second = withoutSpaces(folder.at(path));
    // One that was inside device code has left with it.
    if (StringRef(tokens->second).contains(withoutSpaces(text)))
      lines += expectation(path, twin.name, text);
  }
  return lines;
}

std::string Checks::forKernelText(size_t program, const device::Program &own,
                                  const Folder &kernelFiles) const {
  const llvm::StringSet<> inSignatures = wordsInSignatures(own);
  auto isOnHostToo = [&](const Piece &piece) {
    if (piece.kind == Piece::Function)
      return llvm::any_of(translation.units, [&](const host::Unit &unit) {
        return llvm::any_of(unit.facts.twins,
                            [&](const Definition &twin) { return isCopyOf(twin, piece); });
      });
    if (!llvm::is_contained({Piece::Alias, Piece::Record, Piece::Table}, piece.kind))
      return false;
    const Entry *entry = entryFor(piece, program);
    return entry
               ? entry->home == Entry::Both
               : piece.kind == Piece::Record && piece.location && inSignatures.contains(piece.name);
  };
  std::string lines;
  for (const Piece &piece : llvm::make_filter_range(own.outline->pieces, isOnHostToo))
    for (const auto &[path, text] : kernelFiles)
      if (StringRef(text).contains(piece.text))
        lines += expectation(path, piece.name, piece.text);
  return lines;
}

} // namespace cuport::port
