// A command's own options, which it takes out before the rest are read as nvcc's.
#include "tool/support/arguments.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cuport::tool {

bool Arguments::takeFlag(llvm::StringRef name) { return std::erase(words, name) > 0; }

std::optional<std::string> Arguments::takeValue(llvm::StringRef name) {
  for (auto word = words.begin(); word != words.end(); ++word) {
    auto [key, attached] = llvm::StringRef(*word).split('=');
    llvm::StringRef digits = *word;
    if (digits.consume_front(name) && !digits.empty() && llvm::all_of(digits, llvm::isDigit))
      attached = digits;
    else if (key != name)
      continue;
    bool isSeparate = *word == name && word + 1 != words.end();
    std::string value = isSeparate ? word[1] : attached.str();
    words.erase(word, word + 1 + isSeparate);
    return value;
  }
  return std::nullopt;
}

} // namespace cuport::tool
