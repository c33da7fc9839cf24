#include "rewriters/port/shared_headers.h"

#include "llvm/Support/Path.h"

namespace cuport::port {
namespace {

using host::Definition;
using llvm::StringRef;
using Entry = Sharing::Entry;

/// `replacement` takes the place of the first. Neighbours go together.
void remove(std::vector<Extent> extents, std::string replacement, host::File &file) {
  StringRef text = file.text;
  for (size_t i = 0; i < extents.size(); i++) {
    auto [begin, end] = extents[i];
    while (i + 1 < extents.size() && text.slice(end, extents[i + 1].begin).trim().empty())
      end = extents[++i].end;
    StringRef above = text.take_front(begin);
    if (!replacement.empty() && !above.empty() && !above.ends_with("\n"))
      replacement.insert(0, "\n");
    std::string term = replacement.empty() ? "__device__" : "shared header";
    file.edits.push_back(
        {begin, end - begin, file.withLineEndings(std::exchange(replacement, "")), term});
  }
}

/// The entry as its header has it. `lines` are its own in `text`, with their comments.
std::string sharedText(const Entry &entry, StringRef text, Extent lines) {
  const Definition &definition = *entry.definition;
  if (entry.block)
    return guardFor(*entry.block) + text.slice(lines.begin, lines.end).rtrim().str() + "\n";
  // What follows the definition on its last line is about that line, and not about an added one.
  StringRef form = entry.portable->text;
  size_t own = form.find(definition.kind == Definition::Struct ? "\ntypedef" : "\n#ifndef");
  return (text.slice(lines.begin, definition.place.second) + form.substr(0, own) +
          text.slice(definition.end, lines.end).rtrim() + form.substr(own) + "\n")
      .str();
}

void moveOutOf(const std::string &path, host::File &file, const Sharing &sharing,
               const Placer &place, Folder &folder) {
  const std::string header = sharing.headerFor(path, place);
  std::vector<Extent> gone, moved;
  std::vector<std::pair<Extent, const Entry *>> shared;
  std::string includes, body;
  for (const Entry &entry : llvm::make_second_range(sharing.entries)) {
    const Definition &definition = *entry.definition;
    if (definition.place.first != path || isReplaced(file, definition.place.second))
      continue;
    Extent own = {definition.place.second, definition.end};
    if (entry.home == Entry::Kernels)
      gone.push_back(withComments(file.text, own));
    if (entry.home != Entry::Shared || sharing.isSharedWhole(path))
      continue;
    own = withComments(file.text, entry.block ? entry.block->extent : own);
    // A block takes the place of what lies inside it.
    std::erase_if(shared, [&](const auto &earlier) { return earlier.first.begin >= own.begin; });
    if (shared.empty() || shared.back().first.end <= own.begin)
      shared.emplace_back(own, &entry);
    for (const Entry *need : entry.needs)
      if (std::string line =
              includeLine(header, sharing.headerFor(need->definition->place.first, place));
          need->definition->place.first != path && !StringRef(includes).contains(line))
        includes += line;
  }
  for (auto [lines, entry] : shared) {
    body += (!moved.empty() && moved.back().end != lines.begin ? "\n" : "") +
            sharedText(*entry, file.text, lines);
    moved.push_back(lines);
  }
  std::erase_if(gone, [&](Extent one) {
    return llvm::any_of(
        moved, [&](Extent other) { return one.begin < other.end && other.begin < one.end; });
  });
  remove(moved, includeLine(place(path), header), file);
  remove(gone, "", file);
  if (!moved.empty())
    folder[header] = file.withLineEndings(
        "// What " + llvm::sys::path::filename(path).str() +
        " shares with the kernels. It is read both as C++ and as OpenCL C.\n#pragma once\n\n" +
        includes + (includes.empty() ? "" : "\n") + preambleFor(body) + body);
}

} // namespace

void moveDefinitions(const Sharing &sharing, host::Files &files, const Placer &place,
                     Folder &folder) {
  for (auto &[path, file] : files)
    moveOutOf(path, file, sharing, place, folder);
}

} // namespace cuport::port
