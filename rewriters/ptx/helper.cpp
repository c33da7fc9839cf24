// Writes the helper that holds a statement of inline PTX beside its portable form.
#include "rewriters/ptx/helper.h"

#include "rewriters/ir/diagnostics.h"
#include "rewriters/ptx/parse.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"

namespace cuport::ptx {
namespace {

using llvm::formatv;
using llvm::StringRef;

/// nvcc takes `%laneid` where other compilers want `%%laneid`.
std::string withEscapedRegisters(StringRef text) {
  std::string escaped;
  for (size_t i = 0; i < text.size(); i++) {
    escaped += text[i];
    if (text[i] != '%' || i + 1 == text.size())
      continue;
    if (text[i + 1] == '%')
      escaped += text[++i];
    else if (llvm::isAlpha(text[i + 1]) || text[i + 1] == '_')
      escaped += '%';
  }
  return escaped;
}

void writeAsm(llvm::raw_ostream &out, const Assembly &assembly) {
  out << (assembly.isVolatile ? "asm volatile(" : "asm(");
  std::string text = withEscapedRegisters(assembly.text);
  llvm::ListSeparator betweenLines("\\n\"\n      \"");
  out << '"';
  for (StringRef line : llvm::split(StringRef(text).trim(), '\n'))
    (out << betweenLines).write_escaped(line.trim());
  out << '"';

  std::vector<std::string> outputs, inputs;
  for (auto [i, operand] : llvm::enumerate(assembly.operands)) {
    if (operand.constraint == 'n')
      inputs.push_back(formatv("\"n\"({0})", operand.constant));
    else if (!operand.isWritten)
      inputs.push_back(formatv("\"{0}\"(op{1})", operand.constraint, i));
    else
      outputs.push_back(
          formatv("\"{0}{1}\"(op{2})", operand.isRead ? '+' : '=', operand.constraint, i));
  }
  out << " : " << llvm::join(outputs, ", ");
  if (!inputs.empty() || assembly.clobbersMemory)
    out << " : " << llvm::join(inputs, ", ");
  out << (assembly.clobbersMemory ? " : \"memory\");\n" : ");\n");
}

} // namespace

StringRef Operand::type() const {
  switch (constraint) {
  case 'h':
    return "ushort";
  case 'r':
    return "uint";
  case 'l':
    return "ulong";
  case 'f':
    return "float";
  case 'd':
    return "double";
  default:
    internalError("a constant has no register");
  }
}

std::string nameFor(const Assembly &assembly) {
  for (const Instruction &instruction : parse(assembly.text)) {
    StringRef word = StringRef(instruction.opcode).take_while(llvm::isAlnum);
    if (!word.empty())
      return word.str();
  }
  return "statement";
}

std::string helperFor(StringRef name, const Assembly &assembly, const Portable &portable) {
  size_t outputs = llvm::count_if(assembly.operands, [](Operand each) { return each.isWritten; });
  bool isWarp = portable.convergence == Convergence::Warp;

  std::vector<std::string> parameters;
  if (isWarp)
    parameters = {"__local ulong *scratch", "bool active"};
  else if (portable.usesScratch)
    parameters = {"__local ulong *scratch"};
  for (auto [i, operand] : llvm::enumerate(assembly.operands)) {
    if (portable.pointer == i)
      parameters.emplace_back("const volatile __{S} void *pointer");
    else if (operand.isRead && operand.constraint != 'n')
      parameters.push_back(formatv("{0} op{1}", operand.type(), i));
  }
  for (size_t i = 0; outputs > 1 && i < outputs; i++)
    parameters.push_back(formatv("__private {0} *out{1}", assembly.operands[i].type(), i));
  if (portable.usesCarry)
    parameters.emplace_back("__private uchar *flag");

  std::string text;
  llvm::raw_string_ostream out(text);
  StringRef suffix = portable.pointer ? "_{S}" : "";
  out << "//@ " << name << suffix;
  if (portable.pointer)
    out << " for S=global|local|private" << (portable.writesMemory ? "" : "|constant");
  out << '\n'
      << (outputs == 1 ? assembly.operands[0].type() : "void") << ' ' << name << suffix << '('
      << (parameters.empty() ? "void" : llvm::join(parameters, ", ")) << ") {\n";
  if (portable.pointer)
    out << "  ulong op" << *portable.pointer << " = cuport_address_{S}(pointer);\n";
  for (size_t i = 0; i < outputs; i++)
    if (!assembly.operands[i].isRead)
      out << formatv("  {0} op{1} = 0;\n", assembly.operands[i].type(), i);

  out << "#ifdef CUPORT_PTX\n  " << (isWarp ? "if (active)\n    " : "");
  writeAsm(out, assembly);
  if (!portable.lines.empty())
    out << "#else\n  " << llvm::join(portable.lines, "\n  ") << '\n';
  out << "#endif\n";

  if (outputs == 1)
    out << "  return op0;\n";
  for (size_t i = 0; outputs > 1 && i < outputs; i++)
    out << formatv("  *out{0} = op{0};\n", i);
  out << "}\n";
  return text;
}

} // namespace cuport::ptx
