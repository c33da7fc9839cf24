#include "rewriters/opencl/literals.h"

#include "llvm/ADT/StringExtras.h"

#include <array>
#include <charconv>
#include <cmath>

namespace cuport::opencl {

using ir::Type;

std::string integerLiteral(uint64_t bits, const Type &type, llvm::StringRef spelling) {
  auto value = static_cast<int64_t>(bits);
  if (type.is(Type::Bool))
    return bits ? "true" : "false";
  // The digits of the most negative number do not fit its type.
  if (type.is(Type::Int) && value == INT32_MIN)
    return "INT_MIN";
  if (type.is(Type::Long) && value == INT64_MIN)
    return "LONG_MIN";
  std::string digits = !spelling.empty() ? spelling.str()
                       : type.isSigned() ? std::to_string(value)
                                         : std::to_string(bits);
  if (type.size() == 8)
    return digits + (type.isSigned() ? "L" : "UL");
  return type.is(Type::UInt) ? digits + "u" : digits;
}

std::string floatingLiteral(double value, const Type &type, llvm::StringRef spelling) {
  bool isFloat = type.is(Type::Float);
  if (!std::isfinite(isFloat ? static_cast<float>(value) : value)) {
    std::string name =
        std::string(isFloat ? "" : "(double)") + (std::isnan(value) ? "NAN" : "INFINITY");
    return std::signbit(value) ? "-" + name : name;
  }
  std::string digits = spelling.str();
  if (digits.empty()) {
    std::array<char, 32> buffer{};
    auto written = isFloat ? std::to_chars(buffer.begin(), buffer.end(), static_cast<float>(value))
                           : std::to_chars(buffer.begin(), buffer.end(), value);
    digits.assign(buffer.begin(), written.ptr);
    if (digits.find_first_of(".e") == std::string::npos)
      digits += ".0";
  }
  return isFloat ? digits + "f" : digits;
}

std::string stringLiteral(llvm::StringRef bytes) {
  std::string text = "\"";
  for (unsigned char c : bytes) {
    // A second question mark could start a trigraph.
    if (c == '"' || c == '\\' || (c == '?' && text.back() == '?'))
      text += {'\\', static_cast<char>(c)};
    else if (c == '\n' || c == '\t')
      text += c == '\n' ? "\\n" : "\\t";
    else if (llvm::isPrint(c))
      text += static_cast<char>(c);
    else
      text += {'\\', llvm::hexdigit(c >> 6), llvm::hexdigit(c >> 3 & 7), llvm::hexdigit(c & 7)};
  }
  return text + '"';
}

} // namespace cuport::opencl
