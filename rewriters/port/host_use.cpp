#include "rewriters/port/host_use.h"

#include "rewriters/host/directives.h"

namespace cuport::port {
namespace {

using llvm::StringRef;

/// For each name, the names that its definitions mention. Those of other code are under "".
using Mentions = llvm::StringMap<llvm::StringSet<>>;

bool setsMacro(const host::Directive &line) {
  return line.word(0) == "define" || line.word(0) == "undef";
}

void addMentions(const std::string &path, const host::Unit &unit, const Translation &translation,
                 Mentions &mentions) {
  const host::File &file = translation.files.at(path);
  auto ownerAt = [&](size_t offset) -> StringRef {
    for (const host::Definition &one : unit.facts.definitions)
      if (one.isRemovable && one.place.first == path && one.place.second <= offset &&
          offset < one.end && isSource(path, translation))
        return one.name;
    return "";
  };
  for (const host::Definition &one : unit.facts.definitions)
    for (const std::string &name : one.names)
      mentions[name].insert(one.name);
  host::Directives text(file.text);
  for (const RawToken &token : text.code)
    if (token.kind == RawToken::Word && !isReplaced(file, token.offset))
      mentions[ownerAt(token.offset)].insert(token.text);
  for (const host::Directive &line : text.lines) {
    bool isLost = isReplaced(file, line.begin);
    if (isLost && !setsMacro(line))
      continue;
    for (const RawToken &token : llvm::drop_begin(
             line.tokens, std::min<size_t>(line.tokens.size(), setsMacro(line) ? 2 : 1)))
      mentions[isLost ? line.word(1) : ownerAt(line.begin)].insert(token.text);
  }
  for (const host::Edit &edit : file.edits)
    for (const RawToken &token : host::Directives(edit.text).code)
      mentions[""].insert(token.text);
}

} // namespace

bool isSource(const std::string &path, const Translation &translation) {
  return path.ends_with(".cu") ||
         llvm::any_of(translation.units, [&](const host::Unit &unit) { return unit.path == path; });
}

llvm::StringSet<> namesOnHost(const host::Unit &unit, const Translation &translation) {
  Mentions mentions;
  for (const std::string &path : unit.files)
    addMentions(path, unit, translation, mentions);
  llvm::StringSet<> used;
  for (std::vector<std::string> unread = {""}; !unread.empty();) {
    const llvm::StringSet<> &named = mentions[unread.back()];
    unread.pop_back();
    for (StringRef name : named.keys())
      if (used.insert(name).second)
        unread.push_back(name.str());
  }
  return used;
}

llvm::StringSet<> macrosInDeviceCode(const host::Unit &unit, const Translation &translation) {
  llvm::StringSet<> names;
  for (const std::string &path : unit.files) {
    const host::File &file = translation.files.at(path);
    for (const host::Directive &line : host::Directives(file.text).lines)
      if (setsMacro(line) && isReplaced(file, line.begin))
        names.insert(line.word(1));
  }
  return names;
}

} // namespace cuport::port
