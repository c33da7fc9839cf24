#include "rewriters/opencl/helpers.h"

#include "common/lexer.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <set>

namespace cuport::opencl {
namespace {

std::string substitute(llvm::StringRef text, llvm::StringRef variable, llvm::StringRef value) {
  llvm::SmallVector<llvm::StringRef> parts;
  text.split(parts, ("{" + variable + "}").str());
  return llvm::join(parts, value);
}

} // namespace

void forEachIdentifier(llvm::StringRef text, llvm::function_ref<void(llvm::StringRef)> visit) {
  for (const RawToken &token : rawTokensOf(text))
    if (token.kind == RawToken::Word)
      visit(token.text);
}

void Helpers::load(llvm::StringRef directory, Diagnostics &diagnostics) {
  std::error_code error;
  std::set<std::string> paths;
  for (llvm::sys::fs::directory_iterator entry(directory, error), end; !error && entry != end;
       entry.increment(error))
    if (llvm::StringRef(entry->path()).ends_with(".cl"))
      paths.insert(entry->path());
  for (const std::string &path : paths) {
    auto file = llvm::MemoryBuffer::getFile(path);
    if (file)
      add((*file)->getBuffer());
    else
      error = file.getError();
  }
  if (error)
    diagnostics.error({},
                      "cannot read the OpenCL helpers in '" + directory + "': " + error.message());
}

void Helpers::add(llvm::StringRef text) {
  for (llvm::StringRef helper : llvm::drop_begin(llvm::split(text, "//@ "))) {
    auto [heading, body] = helper.split('\n');
    auto [names, loops] = heading.split(" for ");
    expand(names, loops, body.rtrim());
  }
}

void Helpers::expand(llvm::StringRef names, llvm::StringRef loops, llvm::StringRef text) {
  if (loops.empty()) {
    for (llvm::StringRef name : llvm::split(names, ' '))
      byName[name] = texts.size();
    texts.emplace_back(text);
    return;
  }
  auto [loop, innerLoops] = loops.split(" for ");
  auto [variables, rows] = loop.split('=');
  for (llvm::StringRef row : llvm::split(rows, '|')) {
    std::string parts[] = {names.str(), innerLoops.str(), text.str()};
    for (llvm::StringRef variable : llvm::split(variables, ',')) {
      for (std::string &part : parts)
        part = substitute(part, variable, row.split(',').first);
      row = row.split(',').second;
    }
    expand(parts[0], parts[1], parts[2]);
  }
}

std::vector<llvm::StringRef> Helpers::neededBy(llvm::StringRef code) const {
  std::vector<llvm::StringRef> needed;
  llvm::DenseSet<size_t> seen;
  auto visit = [&](auto &self, llvm::StringRef text) -> void {
    forEachIdentifier(text, [&](llvm::StringRef name) {
      auto found = byName.find(name);
      if (found == byName.end() || !seen.insert(found->second).second)
        return;
      self(self, texts[found->second]);
      needed.emplace_back(texts[found->second]);
    });
  };
  visit(visit, code);
  return needed;
}

} // namespace cuport::opencl
