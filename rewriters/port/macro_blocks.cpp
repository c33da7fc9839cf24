#include "rewriters/port/macro_blocks.h"

#include "rewriters/host/directives.h"

#include "llvm/ADT/StringExtras.h"

namespace cuport::port {
namespace {

using llvm::StringRef;

/// Widens the block to the conditionals that it touches, and to the definitions that those ask
/// about.
void widen(MacroBlock &block, const host::Directives &text) {
  Extent &extent = block.extent;
  for (size_t begin = SIZE_MAX; std::exchange(begin, extent.begin) != extent.begin;) {
    for (const host::Conditional &conditional : text.conditionals)
      if (conditional.begin < extent.end && extent.begin < conditional.end) {
        extent = {std::min(extent.begin, conditional.begin), std::max(extent.end, conditional.end)};
        for (StringRef name : conditional.names)
          block.asked.insert(name.str());
      }
    for (const host::Directive &line : text.lines)
      if (line.word(0) == "define" && line.begin < extent.end &&
          block.asked.contains(line.word(1).str()))
        extent.begin = std::min(extent.begin, line.begin);
  }
}

bool isSetElsewhere(const std::string &name, const std::string &path,
                    const Translation &translation) {
  auto defines = [&](const host::Directive &line) {
    return line.word(0) == "define" && line.word(1) == name;
  };
  return name.starts_with("_") || llvm::any_of(translation.units, [&](const host::Unit &unit) {
           return llvm::is_contained(unit.files, path) &&
                  (unit.facts.givenMacros.contains(name) ||
                   llvm::any_of(unit.files, [&](const std::string &other) {
                     return other != path &&
                            llvm::any_of(host::Directives(translation.files.at(other).text).lines,
                                         defines);
                   }));
         });
}

} // namespace

std::optional<MacroBlock> macroBlockAround(const host::Place &place,
                                           const Translation &translation) {
  const host::Directives text(translation.files.at(place.first).text);
  MacroBlock block = {{place.second, place.second + 1}, {}, {}};
  widen(block, text);
  auto isInside = [&](size_t offset) {
    return block.extent.begin <= offset && offset < block.extent.end;
  };
  for (const host::Directive &line : text.lines) {
    if (!isInside(line.begin))
      continue;
    StringRef word = line.word(0);
    if (word == "define" && !line.isGuard)
      block.defined.insert(line.word(1).str());
    else if (!word.starts_with("if") && !word.starts_with("el") && word != "endif")
      return std::nullopt;
  }
  if (llvm::any_of(text.code, [&](const RawToken &token) { return isInside(token.offset); }) ||
      llvm::any_of(block.asked, [&](const std::string &name) {
        return isSetElsewhere(name, place.first, translation);
      }))
    return std::nullopt;
  return block;
}

std::string guardFor(const MacroBlock &block) {
  auto tests =
      llvm::map_range(block.asked, [](const std::string &name) { return "defined(" + name + ")"; });
  return block.asked.empty() ? ""
                             : "#if " + llvm::join(tests, " || ") +
                                   "\n#error \"Define it in this file, below this line, so that "
                                   "the kernels see it too\"\n#endif\n";
}

} // namespace cuport::port
