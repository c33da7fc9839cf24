#include "verify/fingerprint.h"

#include "common/lexer.h"
#include "verify/record.h"

#include "llvm/ADT/StringExtras.h"

namespace cuport::verify {

Hash hashOfTokens(const std::string &source) {
  Hash hash = 0;
  for (const RawToken &token : rawTokensOf(source)) {
    std::string text = token.text.str();
    std::erase(text, '\r');
    hash = chain(hash, llvm::arrayRefFromStringRef(text));
  }
  return hash;
}

} // namespace cuport::verify
