#include "rewriters/ir/usage.h"

namespace cuport::ir {
namespace {

class Collector {
public:
  Usage usage;

  void add(const Function &function) {
    add(function.result);
    for (const Variable *parameter : function.parameters)
      add(parameter->type);
    forEachStmt(function.body, [&](Stmt &stmt) {
      if (stmt.variable)
        add(stmt.variable->type);
      add(stmt.expr);
      add(stmt.step);
    });
    while (!pointedTo.empty())
      add(pointedTo.pop_back_val());
  }

private:
  /// A struct may be defined after one that only points to it.
  llvm::SmallVector<Record *> pointedTo;

  void add(const Type &type) {
    if (type.alias)
      usage.aliases.insert(type.alias);
    add(type.bound);
    if (type.is(Type::Pointer) && type.element->record)
      pointedTo.push_back(type.element->record);
    else if (type.element)
      add(*type.element);
    else if (type.record)
      add(type.record);
  }

  void add(Record *record) {
    if (usage.records.contains(record))
      return;
    for (const Field &field : record->fields)
      add(field.type);
    usage.records.insert(record);
  }

  void add(const Expr *expr) {
    anyExpr(expr, [&](const Expr &part) {
      if (part.is(Expr::Cast) || part.is(Expr::Aggregate) || part.is(Expr::AddressOf))
        add(part.type);
      if (part.is(Expr::SizeOf))
        add(part.operands[0]->type);
      if (part.constant && !part.constant->isLocal && !usage.constants.contains(part.constant)) {
        add(part.constant->value);
        usage.constants.insert(part.constant);
      }
      if (part.variable && part.variable->initializer && usage.tables.insert(part.variable)) {
        add(part.variable->type);
        add(part.variable->initializer);
      }
      return false;
    });
  }
};

} // namespace

Usage usageOf(llvm::ArrayRef<Function *> functions) {
  Collector collector;
  for (const Function *function : functions)
    collector.add(*function);
  return std::move(collector.usage);
}

} // namespace cuport::ir
