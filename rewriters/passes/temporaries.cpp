// Names each of the translator's own variables after the first value that it is given.
#include "rewriters/ir/walk.h"
#include "rewriters/passes/passes.h"

#include "llvm/ADT/StringExtras.h"

namespace cuport::passes {
namespace {

using namespace ir;
using llvm::StringRef;

/// The first of the user's variables or fields in `expr`.
std::string subjectOf(const Expr &expr) {
  if (expr.field)
    return expr.field->name;
  if (expr.variable)
    return expr.variable->isGenerated || expr.variable->name.starts_with("cuport_")
               ? ""
               : expr.variable->name;
  for (const Expr *operand : expr.operands)
    if (std::string subject = subjectOf(*operand); !subject.empty())
      return subject;
  return "";
}

/// `shfl_down` for `__shfl_down_sync`, and `ShiftDown` for `ShiftDown_float`.
std::string verbOf(const Expr &call) {
  StringRef name = call.callee ? call.callee->name : call.builtin->cudaName;
  name.consume_back("_sync");
  name.consume_back("_" + call.type.word());
  name = name.trim('_');
  return llvm::all_of(name, [](char c) { return llvm::isAlnum(c) || c == '_'; }) ? name.str() : "";
}

/// `v_ShiftDown_by_4` for `ShiftDown(v, 4)`. Empty if the value says nothing.
std::string describe(const Expr &value, StringRef usual) {
  if (value.is(Expr::Cast))
    return describe(*value.operands[0], usual);
  std::string subject = subjectOf(value);
  if (usual == "taken")
    return subject.empty() ? "" : subject + "_passes";
  if (!value.callee && !value.builtin)
    return subject.empty() ? "" : subject + (value.is(Expr::Index) ? "_element" : "_value");
  std::string verb = verbOf(value);
  if (verb.empty() || subject.empty())
    return verb.empty() ? "" : verb + "_result";
  auto isSubject = [&](const Expr *one) { return subjectOf(*one) == subject; };
  const auto *next = llvm::find_if(value.operands, isSubject) + 1;
  const Expr *amount = next < value.operands.end() ? *next : nullptr;
  while (amount && amount->is(Expr::Cast))
    amount = amount->operands[0];
  bool isNumbered =
      amount && amount->is(Expr::Integer) && !amount->type.is(Type::Bool) && amount->bits < 1000;
  return subject + "_" + verb + (isNumbered ? "_by_" + std::to_string(amount->bits) : "");
}

} // namespace

void describeTemporaries(Module &module) {
  for (Function *function : module.functions) {
    auto name = [&](Variable *variable, const Expr *value) {
      if (!variable || !value || !variable->isGenerated ||
          llvm::is_contained(function->parameters, variable) ||
          !llvm::is_contained({"result", "exchanged", "value", "temporary", "taken"},
                              variable->name))
        return;
      if (std::string better = describe(*value, variable->name); !better.empty())
        variable->name = better;
    };
    forEachStmt(function->body, [&](Stmt &stmt) {
      if (stmt.is(Stmt::Evaluate) && stmt.expr->is(Expr::Assign))
        name(stmt.expr->operands[0]->variable, stmt.expr->operands[1]);
      else
        name(stmt.variable, stmt.expr);
    });
  }
}

} // namespace cuport::passes
