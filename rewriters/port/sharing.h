// Decides where each definition that device code uses will live: in a header that both sides
// include, in the .cl alone, or in a copy on each side.
#pragma once

#include "rewriters/port/launchers.h"
#include "rewriters/port/macro_blocks.h"
#include "rewriters/port/portable.h"

namespace cuport::port {

class Sharing {
public:
  /// `translation` is the first of a port's two, and must last.
  Sharing(const Translation &translation, const Launchers &launchers);

  struct Entry {
    enum Home {
      /// The kernels do not depend on it after all.
      Host,
      Kernels,
      Shared,
      Both
    };

    const host::Definition *definition;
    /// Those whose device code uses it.
    std::set<size_t> units = {};
    Home home = Host;
    /// Where the OpenCL has its value, and not its name.
    std::optional<Location> foldedAt = {};
    std::optional<Portable> portable = {};
    /// What moves with a macro that is under a conditional.
    std::optional<MacroBlock> block = {};
    std::vector<const Entry *> needs = {};
  };

  /// In the order of their text.
  std::map<std::pair<host::Place, std::string>, Entry> entries;
  std::set<std::string> deadMacros;

  /// Whether the kernels can include the user's header as it is.
  bool isSharedWhole(const std::string &path) const { return wholeHeaders.contains(path); }
  /// The path in the port of the header that has the shared definitions of the user's file.
  std::string headerFor(const std::string &path, const Placer &place) const;
  /// The user's files with shared definitions that the program needs, each after those it needs.
  std::vector<std::string> filesSharedWith(size_t program) const;

private:
  Entry &entryOf(size_t unit, size_t index);
  bool isFolded(size_t unit, const host::Definition::Use &use, const host::Definition &used);
  void findFolds();
  void findHomes();
  bool fitsPrograms(const Entry &entry) const;
  bool findPortableForm(Entry &entry) const;
  bool resolveNeeds(Entry &entry);
  bool mayMove(const MacroBlock &block, const std::string &path) const;
  bool isPlainHeader(const std::string &path) const;

  const Translation &translation;
  const Launchers &launchers;
  /// By program.
  std::vector<llvm::StringSet<>> kernelWords;
  std::set<std::string> wholeHeaders;
};

} // namespace cuport::port
