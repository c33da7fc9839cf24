#include "rewriters/opencl/print.h"

#include "rewriters/ir/usage.h"
#include "rewriters/opencl/declarators.h"
#include "rewriters/opencl/expressions.h"
#include "rewriters/opencl/functions.h"

namespace cuport::opencl {
namespace {

using namespace ir;

/// Without the check, a device that lacks `double` would quietly use `float` for literals.
constexpr llvm::StringLiteral requireDouble = R"(#ifndef cl_khr_fp64
#error "These kernels compute in double precision, which this device lacks."
#endif
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

)";

constexpr const char *mayAlias = " __attribute__((may_alias))";

template <class Declaration>
void printDeclaration(const Declaration &declaration, const std::string &code, Writer &out) {
  out.origin = declaration.location;
  out.commentsBefore(declaration.comments);
  out.line(code);
  out.commentAfter(declaration.comments);
}

void printConstants(const Usage &usage, Writer &out) {
  std::vector<Constant *> constants(usage.constants.begin(), usage.constants.end());
  llvm::erase_if(constants, [](const Constant *one) { return one->isPredefined; });
  llvm::sort(constants, [](const Constant *a, const Constant *b) {
    return std::tie(a->isEnumerator, a->location.file, a->location.line, a->location.column,
                    a->name) < std::tie(b->isEnumerator, b->location.file, b->location.line,
                                        b->location.column, b->name);
  });
  auto enumerators =
      llvm::partition_point(constants, [](const Constant *one) { return !one->isEnumerator; });
  for (const Constant *macro : llvm::make_range(constants.begin(), enumerators))
    printDeclaration(*macro, "#define " + macro->name + " " + printMacroBody(*macro->value), out);
  out.blankLine();
  if (enumerators == constants.end())
    return;
  out.line("enum {");
  out.depth++;
  for (const Constant *enumerator : llvm::make_range(enumerators, constants.end()))
    printDeclaration(*enumerator, enumerator->name + " = " + print(*enumerator->value) + ",", out);
  out.depth--;
  out.line("};");
  out.blankLine();
}

void printRecords(const Usage &usage, Writer &out) {
  llvm::DenseSet<const Record *> declared;
  auto tagOf = [](const Record &record) {
    return (record.isUnion ? "union " : "struct ") + record.name;
  };
  auto declare = [&](const Record *record) {
    if (record && !record->isVector && !record->isPredefined && declared.insert(record).second)
      out.line("typedef " + tagOf(*record) + " " + record->name + ";");
  };
  for (const Record *record : usage.records) {
    out.origin = record->location;
    if (record->size == 0)
      declare(record);
    if (record->isVector || record->size == 0)
      continue;
    for (const Field &field : record->fields) {
      const Type *base = &field.type;
      while (base->element)
        base = base->element.get();
      declare(base->record);
    }
    bool isNew = declared.insert(record).second;
    out.commentsBefore(record->comments);
    out.line(isNew ? std::string("typedef ") + (record->isUnion ? "union {" : "struct {")
                   : tagOf(*record) + " {");
    out.depth++;
    for (const Field &field : record->fields)
      printDeclaration(
          field, declarator(field.type, field.name, Space::Private, Bools::AsBytes) + ";", out);
    out.depth--;
    out.origin = record->location;
    out.line(std::string("}") + (record->isPacked ? " __attribute__((packed))" : "") +
             (record->mayAlias ? mayAlias : "") +
             (record->alignment > record->naturalAlignment() ? alignmentAttribute(record->alignment)
                                                             : "") +
             (isNew ? " " + record->name : "") + ";");
    out.blankLine();
  }
}

Writer printDeclarations(const Module &module) {
  Writer out;
  Usage usage = usageOf(module);
  printConstants(usage, out);
  for (const Alias *alias : usage.aliases)
    if (alias != module.taggedPointer)
      printDeclaration(*alias,
                       "typedef " +
                           declarator(alias->type, alias->name, Space::Private, Bools::AsBytes) +
                           (alias->mayAlias ? mayAlias : "") + ";",
                       out);
  out.blankLine();
  printRecords(usage, out);
  for (const Variable *table : usage.tables)
    printDeclaration(*table,
                     declarator(table->type, table->name, Space::Constant, Bools::AsBytes) +
                         (table->alignment ? alignmentAttribute(table->alignment) : "") + " = " +
                         printInitializer(*table->initializer) + ";",
                     out);
  for (const Function *function : module.functions) {
    out.origin = {};
    out.blankLine();
    printFunction(*function, out);
  }
  return out;
}

bool usesDouble(const Module &module, llvm::StringRef code) {
  bool found = false;
  forEachIdentifier(code, [&](llvm::StringRef name) { found |= name.rtrim("234") == "double"; });
  // A literal that is converted to `float` is printed as one.
  for (const Function *function : module.functions)
    forEachExpr(function->body, [&](Expr *&expr) {
      found |= expr->type.is(Type::Double) && !expr->is(Expr::Floating);
    });
  return found;
}

} // namespace

Writer print(const Module &module, const Helpers &helpers, const device::Options &options) {
  Writer declarations = printDeclarations(module);
  // Helpers come first, out of reach of the user's macros.
  std::string needed = helpers.neededBy(declarations.text);
  Writer out;
  out.commentsBefore({module.heading, ""});
  out.blankLine();
  if (usesDouble(module, needed + declarations.text))
    out.verbatim(requireDouble);
  if (!options.fusedMultiplyAdd)
    out.verbatim("#pragma OPENCL FP_CONTRACT OFF\n\n");
  out.verbatim(needed);
  out.text += declarations.text;
  llvm::append_range(out.origins, declarations.origins);
  return out;
}

} // namespace cuport::opencl
