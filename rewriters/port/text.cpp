#include "rewriters/port/text.h"

#include "rewriters/opencl/helpers.h"

#include <filesystem>

namespace cuport::port {

using llvm::StringRef;
using Path = std::filesystem::path;

llvm::StringSet<> wordsOf(StringRef text) {
  llvm::StringSet<> words;
  opencl::forEachIdentifier(text, [&](StringRef word) { words.insert(word); });
  return words;
}

bool isReplaced(const host::File &file, size_t offset) {
  return llvm::any_of(file.edits, [&](const host::Edit &edit) {
    return edit.offset <= offset && offset < edit.end();
  });
}

void closeGaps(host::File &file) {
  StringRef text = file.text;
  std::string done;
  size_t copied = 0;
  for (auto [index, edit] : llvm::enumerate(file.edits)) {
    done.append(text.slice(copied, edit.offset)).append(edit.text);
    size_t limit = index + 1 < file.edits.size() ? file.edits[index + 1].offset : text.size();
    bool takesLines = edit.text.empty() && edit.length > 0 && text[edit.end() - 1] == '\n' &&
                      done.ends_with('\n');
    bool isAfterBlank = takesLines && StringRef(done).drop_back().rtrim(" \t\r").ends_with("\n");
    StringRef rest = text.slice(edit.end(), limit),
              blank = rest.take_front(rest.size() - rest.ltrim().size());
    blank = blank.take_front(blank.rfind('\n') + 1);
    if (takesLines)
      edit.length += isAfterBlank ? blank.size() : blank.drop_back(!blank.empty()).rfind('\n') + 1;
    copied = edit.end();
  }
}

Extent withComments(StringRef text, Extent extent) {
  auto startOfLine = [&](size_t at) { return text.take_front(at).rfind('\n') + 1; };
  auto isComment = [](StringRef line) {
    return (line.starts_with("//") && !line.ends_with("\\")) ||
           (line.starts_with("/*") && line.find("*/", 2) == line.size() - 2);
  };
  size_t begin = startOfLine(extent.begin),
         end = std::min(text.find('\n', extent.end), text.size() - 1) + 1;
  StringRef after = text.slice(extent.end, end).trim();
  if (!text.slice(begin, extent.begin).trim().empty() || !(after.empty() || isComment(after)))
    return extent;
  size_t top = begin;
  while (top > 0 && isComment(text.slice(startOfLine(top - 1), top).trim()))
    top = startOfLine(top - 1);
  // The comment that opens a file is about all of it.
  return {top > 0 ? top : begin, end};
}

std::string includeLine(const std::string &from, const std::string &to) {
  Path relative = Path("/" + to).lexically_relative(Path("/" + from).parent_path());
  return "#include \"" + relative.string() + "\"\n";
}

std::string besides(const std::string &path, StringRef ending) {
  return Path(path).replace_extension().string() + ending.str();
}

} // namespace cuport::port
