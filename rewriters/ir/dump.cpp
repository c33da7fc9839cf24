// The IR as text, for `--print-after`.
#include "rewriters/ir/verify.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

#include <array>

namespace cuport::ir {
namespace {

std::string describe(const Type &type) {
  if (type.is(Type::Pointer))
    return "ptr<" + nameOf(type.space).str() + ", " + describe(*type.element) + ">";
  if (type.is(Type::Array))
    return "[" + std::to_string(type.count) + " x " + describe(*type.element) + "]";
  return std::string(type.isConst ? "const " : "") + (type.isVolatile ? "volatile " : "") +
         type.word();
}

std::string detailOf(const Expr &expr) {
  switch (expr.kind) {
  case Expr::Integer:
    return std::to_string(static_cast<int64_t>(expr.bits));
  case Expr::Floating:
    return std::to_string(expr.real);
  case Expr::String:
    return expr.text;
  case Expr::Named:
    return expr.constant->name;
  case Expr::Use:
    return expr.variable->name;
  case Expr::Member:
    return expr.field->name;
  case Expr::Call:
    return expr.callee->name;
  case Expr::Intrinsic:
    return expr.builtin->pattern;
  default:
    return spellingOf(expr.op).str();
  }
}

void dump(const Block &block, unsigned indent, llvm::raw_ostream &out);

void dump(const Expr *expr, unsigned indent, llvm::raw_ostream &out) {
  static constexpr std::array kinds = {
      "integer",     "floating", "string",  "named",     "sizeof",    "use",     "member",
      "index",       "deref",    "address", "decay",     "unary",     "binary",  "assign",
      "conditional", "cast",     "call",    "intrinsic", "aggregate", "sequence"};
  if (!expr)
    return;
  out.indent(indent) << kinds[expr->kind];
  if (std::string detail = detailOf(*expr); !detail.empty())
    llvm::printEscapedString(detail, out << ' ');
  out << " : " << describe(expr->type) << '\n';
  dump(expr->statements, indent + 2, out);
  for (const Expr *operand : expr->operands)
    dump(operand, indent + 2, out);
}

void dump(const Block &block, unsigned indent, llvm::raw_ostream &out) {
  static constexpr std::array kinds = {"empty", "scope",    "declare", "evaluate", "if",
                                       "for",   "while",    "do",      "switch",   "case",
                                       "break", "continue", "return",  "goto",     "label"};
  for (const Stmt *stmt : block) {
    out.indent(indent) << kinds[stmt->kind];
    if (stmt->variable)
      out << ' ' << stmt->variable->name << " : " << describe(stmt->variable->type);
    if (stmt->label)
      out << ' ' << stmt->label->name;
    out << '\n';
    dump(stmt->init, indent + 2, out);
    dump(stmt->expr, indent + 2, out);
    dump(stmt->step, indent + 2, out);
    dump(stmt->body, indent + 2, out);
    if (!stmt->orElse.empty())
      dump(stmt->orElse, indent + 2, out.indent(indent) << "else\n");
  }
}

} // namespace

void dump(const Module &module, llvm::raw_ostream &out) {
  for (const Function *function : module.functions) {
    out << (function->kernel ? "kernel " : "function ") << function->name << '(';
    llvm::interleaveComma(function->parameters, out, [&](const Variable *parameter) {
      out << parameter->name << " : " << describe(parameter->type);
    });
    out << ") : " << describe(function->result) << '\n';
    dump(function->body, 2, out);
  }
}

} // namespace cuport::ir
