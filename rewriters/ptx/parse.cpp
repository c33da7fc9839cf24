// Splits the text of inline PTX into instructions.
#include "rewriters/ptx/parse.h"

#include "llvm/ADT/StringExtras.h"

namespace cuport::ptx {
namespace {

using llvm::StringRef;

std::string withoutComments(StringRef text) {
  std::string code;
  while (!text.empty()) {
    if (text.consume_front("//")) {
      text = text.split('\n').second;
    } else if (text.consume_front("/*")) {
      text = text.split("*/").second;
    } else {
      code += text.front();
      text = text.drop_front();
    }
  }
  return code;
}

std::string takeWord(StringRef &text) {
  StringRef word = text.take_until([](char c) { return llvm::isSpace(c) || c == '{' || c == '['; });
  text = text.drop_front(word.size()).ltrim();
  return word.str();
}

std::vector<std::string> splitOperands(StringRef text) {
  std::vector<std::string> operands(text.empty() ? 0 : 1);
  int depth = 0;
  for (char c : text) {
    depth += (c == '{' || c == '[') - (c == '}' || c == ']');
    if (c == ',' && depth == 0)
      operands.emplace_back();
    else if (!llvm::isSpace(c))
      operands.back() += c;
  }
  return operands;
}

} // namespace

std::vector<Instruction> parse(StringRef text) {
  std::vector<Instruction> instructions;
  std::string code = withoutComments(text);
  for (StringRef rest : llvm::split(code, ';')) {
    rest = rest.ltrim("{} \t\r\n").rtrim();
    if (rest.empty())
      continue;
    Instruction &instruction = instructions.emplace_back();
    if (rest.consume_front("@"))
      instruction.guard = takeWord(rest);
    do
      instruction.opcode += takeWord(rest);
    while (rest.starts_with("."));
    instruction.operands = splitOperands(rest);
  }
  return instructions;
}

} // namespace cuport::ptx
