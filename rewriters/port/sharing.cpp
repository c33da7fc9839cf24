#include "rewriters/port/sharing.h"

#include "rewriters/host/directives.h"
#include "rewriters/opencl/outline.h"
#include "rewriters/opencl/reserved_names.h"
#include "rewriters/port/host_use.h"

namespace cuport::port {
namespace {

using host::Definition;
using llvm::StringRef;
using opencl::Piece;
using Entry = Sharing::Entry;

bool isFree(StringRef name, const llvm::StringSet<> &words) {
  return !words.contains(name) && !opencl::isReservedForMacros(name) &&
         !opencl::hasReservedPrefix(name);
}

bool isPrintedAs(const Definition &definition, const Piece &piece) {
  return piece.location.file == definition.first.file &&
         piece.location.line >= definition.first.line &&
         piece.location.line <= definition.lastLine &&
         (piece.kind != Piece::Record || piece.fields == definition.fields) &&
         // The translator may have added an attribute, or chosen another type for an enum.
         !StringRef(piece.text).contains("__attribute__") &&
         (piece.kind != Piece::Alias || StringRef(piece.text).contains("typedef int "));
}

} // namespace

Sharing::Sharing(const Translation &translation, const Launchers &launchers)
    : translation(translation), launchers(launchers) {
  for (const device::Program &program : translation.programs)
    kernelWords.push_back(wordsOf(program.source));
  for (auto [index, unit] : llvm::enumerate(translation.units))
    for (const Definition &definition : unit.facts.definitions)
      if (definition.kind != Definition::Local) {
        Entry &entry = entries.try_emplace({definition.place, definition.name}, Entry{&definition})
                           .first->second;
        auto isHosts = [&](const Definition::Use &use) {
          return use.isHosts && !isFolded(index, use, definition);
        };
        bool isType = definition.kind >= Definition::Enum;
        if (isType || !llvm::all_of(definition.uses, isHosts)) {
          entry.units.insert(index);
          entry.home = Entry::Both;
        }
      }
  findHomes();
  findFolds();
  for (const Entry &entry : llvm::make_second_range(entries))
    if (entry.home == Entry::Shared && isPlainHeader(entry.definition->place.first))
      wholeHeaders.insert(entry.definition->place.first);
}

Entry &Sharing::entryOf(size_t unit, size_t index) {
  const Definition &definition = translation.units[unit].facts.definitions[index];
  return entries.at({definition.place, definition.name});
}

bool Sharing::isFolded(size_t unit, const Definition::Use &use, const Definition &used) {
  const host::Facts &facts = translation.units[unit].facts;
  const opencl::Outline &outline = *translation.programs[programOf(unit, translation)].outline;
  auto isCounted = [&](uint64_t length) {
    return facts.countedLengths.contains(length) ||
           (!use.isHosts && outline.bareLengths.contains(length));
  };
  if (llvm::any_of(use.lengths, isCounted))
    return true;
  if (use.isHosts)
    return false;
  if (use.owner)
    if (const Entry &owner = entryOf(unit, *use.owner);
        owner.home == Entry::Host || (owner.home == Entry::Shared && !owner.foldedAt))
      return false;
  if (use.local && &facts.definitions[*use.local] != &used) {
    const Definition &local = facts.definitions[*use.local];
    if (llvm::any_of(local.uses,
                     [&](const Definition::Use &other) { return isFolded(unit, other, local); }))
      return true;
  }
  // The uses inside one macro all have its place.
  auto kept = outline.mentions.find(opencl::mentionOf(use.location, use.name));
  return use.isFolded || kept == outline.mentions.end() ||
         kept->second < llvm::count_if(
                            used.uses,
                            [&](const Definition::Use &other) {
                              return other.location == use.location && other.name == use.name;
                            });
}

void Sharing::findFolds() {
  for (bool hasChanged = true; std::exchange(hasChanged, false);)
    for (auto [unit, made] : llvm::enumerate(translation.units))
      for (auto [index, definition] : llvm::enumerate(made.facts.definitions))
        for (const Definition::Use &use : definition.uses)
          if (definition.kind != Definition::Local && !entryOf(unit, index).foldedAt &&
              isFolded(unit, use, definition)) {
            entryOf(unit, index).foldedAt = use.location;
            hasChanged = true;
          }
}

void Sharing::findHomes() {
  std::vector<llvm::StringSet<>> used;
  llvm::StringSet<> lost, kept;
  for (const host::Unit &unit : translation.units) {
    used.push_back(namesOnHost(unit, translation));
    for (llvm::StringSet<> macros = macrosInDeviceCode(unit, translation);
         StringRef name : macros.keys())
      (used.back().contains(name) ? kept : lost).insert(name);
  }
  for (StringRef name : lost.keys())
    if (!kept.contains(name))
      deadMacros.insert(name.str());

  for (Entry &entry : llvm::make_second_range(entries)) {
    const Definition &definition = *entry.definition;
    const auto &[path, begin] = definition.place;
    if (entry.home == Entry::Host || path.empty())
      continue;
    const host::File &file = translation.files.at(path);
    bool isOnHost = llvm::any_of(llvm::zip(translation.units, used), [&](auto pair) {
      return llvm::is_contained(std::get<0>(pair).files, path) &&
             std::get<1>(pair).contains(definition.name);
    });
    if (isReplaced(file, begin)
            ? deadMacros.contains(definition.name)
            : !isOnHost && definition.isRemovable && isSource(path, translation))
      entry.home = Entry::Kernels;
    else if (findPortableForm(entry))
      entry.home = Entry::Shared;
  }
  for (bool hasChanged = true; std::exchange(hasChanged, false);)
    for (Entry &entry : llvm::make_second_range(entries))
      if (entry.home == Entry::Shared &&
          (!resolveNeeds(entry) ||
           (entry.block && !mayMove(*entry.block, entry.definition->place.first)))) {
        entry.home = Entry::Both;
        hasChanged = true;
      }
}

bool Sharing::findPortableForm(Entry &entry) const {
  const Definition &definition = *entry.definition;
  const host::File &file = translation.files.at(definition.place.first);
  if (!definition.isMovable || isReplaced(file, definition.place.second) || !fitsPrograms(entry))
    return false;
  if (definition.isConditional && definition.kind == Definition::Macro)
    entry.block = macroBlockAround(definition.place, translation);
  entry.portable =
      portableForm(definition, StringRef(file.text).slice(definition.place.second, definition.end));
  return entry.portable && (entry.block || !definition.isConditional);
}

/// Whether each macro of the block is shared, or is one that no kernel could notice.
bool Sharing::mayMove(const MacroBlock &block, const std::string &path) const {
  std::set<std::string> others = block.defined;
  others.insert(block.asked.begin(), block.asked.end());
  for (const Entry &entry : llvm::make_second_range(entries)) {
    const auto &[own, begin] = entry.definition->place;
    if (own != path || begin < block.extent.begin || begin >= block.extent.end)
      continue;
    if (entry.home == Entry::Shared)
      others.erase(entry.definition->name);
    else if (entry.definition->checks.empty())
      return false;
  }
  return llvm::all_of(others, [&](const std::string &name) {
    return llvm::all_of(kernelWords, [&](const auto &words) {
      return !words.contains(name) && (!block.defined.contains(name) || isFree(name, words));
    });
  });
}

bool Sharing::resolveNeeds(Entry &entry) {
  entry.needs.clear();
  return llvm::all_of(entry.portable->needs, [&](const std::string &name) {
    for (const Entry &other : llvm::make_second_range(entries))
      if (other.home == Entry::Shared && other.units.contains(*entry.units.begin()) &&
          llvm::is_contained(other.definition->names, name))
        return entry.needs.push_back(&other), true;
    return false;
  });
}

/// Whether its names would mean nothing else, wherever its header comes to be included.
bool Sharing::fitsPrograms(const Entry &entry) const {
  const Definition &definition = *entry.definition;
  std::set<size_t> programs;
  for (auto [index, unit] : llvm::enumerate(translation.units))
    if (llvm::is_contained(unit.files, definition.place.first))
      programs.insert(programOf(index, translation));
  auto fits = [&](const std::string &name) {
    for (size_t program : programs) {
      auto named = llvm::make_filter_range(translation.programs[program].outline->pieces,
                                           [&](const Piece &piece) { return piece.name == name; });
      if (named.empty() ? !isFree(name, kernelWords[program]) ||
                              (definition.kind == Definition::Struct && name == definition.name &&
                               llvm::any_of(entry.units,
                                            [&](size_t unit) {
                                              return programOf(unit, translation) == program;
                                            }))
                        : !llvm::all_of(named, [&](const Piece &piece) {
                            return isPrintedAs(definition, piece);
                          }))
        return false;
      // Equal constants of one name are printed once.
      for (const Entry &other : llvm::make_second_range(entries))
        if (&other != &entry && llvm::is_contained(other.definition->names, name) &&
            llvm::any_of(other.units,
                         [&](size_t unit) { return programOf(unit, translation) == program; }))
          return false;
      for (auto [unit, included] : llvm::zip(translation.units, launchers.programs))
        if (included.contains(program) && !llvm::is_contained(unit.files, definition.place.first) &&
            llvm::any_of(unit.files, [&](const std::string &path) {
              return wordsOf(translation.files.at(path).text).contains(name);
            }))
          return false;
    }
    return true;
  };
  return llvm::all_of(definition.names, fits);
}

/// Whether it has only shared definitions as they are, and macros that no kernel could notice.
bool Sharing::isPlainHeader(const std::string &path) const {
  const host::File &file = translation.files.at(path);
  auto isShared = [&](size_t offset) {
    return llvm::any_of(llvm::make_second_range(entries), [&](const Entry &entry) {
      const auto &[own, begin] = entry.definition->place;
      size_t end = entry.definition->end;
      return entry.home == Entry::Shared && own == path && begin <= offset && offset < end &&
             entry.portable->text == StringRef(file.text).slice(begin, end) &&
             llvm::all_of(
                 entry.needs,
                 [&](const Entry *need) { return need->definition->place.first == path; });
    });
  };
  host::Directives text(file.text);
  auto isOnce = [](const host::Directive &line) {
    return line.isGuard || (line.word(0) == "pragma" && line.word(1) == "once");
  };
  auto isHarmless = [&](const host::Directive &line) {
    return isOnce(line) || isShared(line.begin) ||
           (line.word(0) == "define" &&
            llvm::all_of(kernelWords, [&](auto &words) { return isFree(line.word(1), words); }));
  };
  return !isSource(path, translation) && preambleFor(file.text).empty() &&
         llvm::all_of(text.lines, isHarmless) &&
         (text.code.empty() || llvm::any_of(text.lines, isOnce)) &&
         llvm::all_of(text.code, [&](const RawToken &token) { return isShared(token.offset); });
}

std::string Sharing::headerFor(const std::string &path, const Placer &place) const {
  if (isSharedWhole(path))
    return place(path);
  // `x.cu` and `x.h` may both have some, and the user an `x.shared.h` already.
  bool hasRival = translation.files.contains(besides(path, ".shared.h")) ||
                  llvm::any_of(llvm::make_second_range(entries), [&](const Entry &entry) {
                    const std::string &other = entry.definition->place.first;
                    return entry.home == Entry::Shared && !isSharedWhole(other) && other > path &&
                           besides(other, "") == besides(path, "");
                  });
  return hasRival ? place(path) + ".shared.h" : besides(place(path), ".shared.h");
}

std::vector<std::string> Sharing::filesSharedWith(size_t program) const {
  std::vector<std::string> paths;
  auto add = [&](auto &self, const Entry &entry) -> void {
    for (const Entry *need : entry.needs)
      self(self, *need);
    if (!llvm::is_contained(paths, entry.definition->place.first))
      paths.push_back(entry.definition->place.first);
  };
  for (const Entry &entry : llvm::make_second_range(entries))
    if (entry.home == Entry::Shared && llvm::any_of(entry.units, [&](size_t unit) {
          return programOf(unit, translation) == program;
        }))
      add(add, entry);
  return paths;
}

} // namespace cuport::port
