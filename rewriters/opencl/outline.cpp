#include "rewriters/opencl/outline.h"

#include "rewriters/ir/usage.h"
#include "rewriters/opencl/functions.h"
#include "rewriters/opencl/print.h"

namespace cuport::opencl {
namespace {

using namespace ir;

class MentionFinder {
public:
  explicit MentionFinder(Outline &outline) : outline(outline) {}

  void add(const Function &function) {
    for (const Variable *parameter : function.parameters) {
      add(parameter->type);
      outline.needsAddresses |= function.kernel && holdsPointer(parameter->type);
    }
    forEachStmt(function.body, [&](Stmt &stmt) {
      if (stmt.variable)
        add(stmt.variable->type);
    });
    forEachExpr(function.body, [&](Expr *&expr) { add(*expr, expr->location); });
  }

private:
  static bool holdsPointer(const Type &type) {
    return (type.is(Type::Pointer) ? *type.element : type).containsPointer();
  }

  void add(const Type &type) {
    if (type.is(Type::Array) && !type.bound)
      outline.bareLengths.insert(type.count);
    anyExpr(type.bound, [&](const Expr &part) { return add(part, part.location), false; });
    if (type.element)
      add(*type.element);
  }

  /// What a macro's definition names counts at the place of its use.
  void add(const Expr &expr, Location place) {
    if (expr.constant) {
      outline.mentions[mentionOf(place, expr.constant->name)]++;
      anyExpr(expr.constant->value, [&](const Expr &part) { return add(part, place), false; });
    } else if (expr.variable && expr.variable->initializer) {
      outline.mentions[mentionOf(place, expr.variable->name)]++;
    } else if (expr.is(Expr::SizeOf) || (expr.variable && expr.type.innermost().isConst)) {
      outline.mentions[mentionOf(place, "")]++;
    }
    if (expr.is(Expr::SizeOf))
      add(expr.operands[0]->type);
    if (!expr.is(Expr::Cast))
      return;
    add(expr.type);
    const Type &from = expr.operands[0]->type;
    outline.needsAddresses |=
        expr.type.is(Type::Pointer)
            ? (expr.type.space == Space::Global &&
               (holdsPointer(expr.type) || (from.isInteger() && !isConstantExpression(&expr))))
            : from.is(Type::Pointer) && expr.type.isInteger() && !expr.type.is(Type::Bool);
  }

  Outline &outline;
};

Piece pieceOf(const Record &record) {
  Piece piece = {Piece::Record,   "", record.name, record.location, "", record.size,
                 record.alignment};
  piece.nameOnHost = record.nameOnHost;
  bool isPlain = !record.isPacked && !record.mayAlias && !record.isUnion &&
                 record.alignment == record.naturalAlignment() &&
                 llvm::none_of(record.fields, [](const Field &field) { return field.isFiller; });
  if (isPlain)
    for (const Field &field : record.fields)
      piece.fields.push_back(field.name);
  return piece;
}

/// Where a warp is kept in step was worked out with the values of the kernel's constants, so they
/// count as folded.
void forgetMentionsIn(Function &kernel, Outline &outline) {
  Outline own;
  for (Function *function : reachedFrom(kernel))
    MentionFinder(own).add(*function);
  for (const Mention &mention : llvm::make_first_range(own.mentions))
    outline.mentions.erase(mention);
}

/// Each piece but for its text, by the owner of its section.
llvm::DenseMap<const void *, Piece> describeOwners(const Module &module) {
  llvm::DenseMap<const void *, Piece> pieces;
  auto add = [&](Piece::Kind kind, const auto *node) {
    pieces[node] = {kind, "", node->name, node->location};
  };
  const Usage usage = usageOf(module.functions);
  for (const Constant *constant : usage.constants)
    add(constant->isEnumerator ? Piece::Enumerator : Piece::Macro, constant);
  for (const Alias *alias : usage.aliases)
    add(Piece::Alias, alias);
  for (const Variable *table : usage.tables)
    add(Piece::Table, table);
  for (const Record *record : usage.records)
    pieces[record] = pieceOf(*record);
  for (const Function *function : module.functions)
    pieces[function] = {function->kernel ? Piece::Kernel : Piece::Function, "", function->name,
                        function->isUsers ? function->location : Location(),
                        (function->attributes.empty() ? "" : function->attributes + " ") +
                            signatureOf(*function) + ";\n"};
  pieces[&Sections::heading] = {Piece::Heading, ""};
  pieces[&Sections::doubles] = pieces[&Sections::contraction] = {Piece::Setting, ""};
  return pieces;
}

} // namespace

Outline outlineOf(const Module &module, const Printed &printed) {
  Outline outline;
  for (const Function *function : module.functions)
    MentionFinder(outline).add(*function);
  for (Function *function : module.functions)
    if (function->exchangesInStep)
      forgetMentionsIn(*function, outline);
  const llvm::DenseMap<const void *, Piece> owners = describeOwners(module);
  printed.sections.forEach(printed.out, [&](const void *owner, llvm::StringRef text) {
    text = text.trim('\n');
    if (!owner || text.empty())
      return;
    Piece piece = owners.lookup_or(owner, Piece{Piece::Helper, ""});
    piece.text = text.str() + "\n";
    if (piece.kind == Piece::Record && !text.contains('{'))
      piece.kind = Piece::Tag;
    else if (piece.kind == Piece::Function && text.ends_with(";"))
      piece.kind = Piece::Prototype;
    outline.pieces.push_back(std::move(piece));
  });
  return outline;
}

} // namespace cuport::opencl
