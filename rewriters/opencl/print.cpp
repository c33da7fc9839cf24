#include "rewriters/opencl/print.h"

#include "rewriters/ir/usage.h"
#include "rewriters/ir/walk.h"
#include "rewriters/opencl/declarators.h"
#include "rewriters/opencl/expressions.h"
#include "rewriters/opencl/functions.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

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

template <class Declaration>
void printDeclaration(const Declaration &declaration, const std::string &code, Printed &printed,
                      bool isForAll = false) {
  printDeclaration(declaration, code, printed.out);
  printed.sections.end(printed.out, &declaration, isForAll);
}

/// Every kernel gets all of the user's, since none can harm. A library's go only where they are
/// used.
void printConstants(const Usage &usage, Printed &printed) {
  Writer &out = printed.out;
  std::vector<Constant *> constants(usage.constants.begin(), usage.constants.end());
  llvm::erase_if(constants, [](const Constant *one) { return one->isPredefined; });
  auto isLibrarys = [](const Constant *one) { return one->isEnumerator && !one->location; };
  for (const Constant *one : llvm::make_filter_range(constants, isLibrarys))
    printDeclaration(*one, "enum { " + one->name + " = " + print(*one->value) + " };", printed);
  llvm::erase_if(constants, isLibrarys);
  llvm::sort(constants, [](const Constant *a, const Constant *b) {
    return std::tie(a->isEnumerator, a->location.file, a->location.line, a->location.column,
                    a->name) < std::tie(b->isEnumerator, b->location.file, b->location.line,
                                        b->location.column, b->name);
  });
  auto enumerators =
      llvm::partition_point(constants, [](const Constant *one) { return !one->isEnumerator; });
  for (const Constant *macro : llvm::make_range(constants.begin(), enumerators))
    printDeclaration(*macro, "#define " + macro->name + " " + printMacroBody(*macro->value),
                     printed, /*isForAll=*/true);
  out.blankLine();
  if (enumerators == constants.end())
    return;
  out.line("enum {");
  printed.sections.end(out, nullptr);
  out.depth++;
  for (const Constant *enumerator : llvm::make_range(enumerators, constants.end()))
    printDeclaration(*enumerator, enumerator->name + " = " + print(*enumerator->value) + ",",
                     printed, /*isForAll=*/true);
  out.depth--;
  out.line("};");
  out.blankLine();
}

std::string fieldDeclarator(const Field &field) {
  std::string text = declarator(field.type, field.name, Space::Private, Bools::AsBytes);
  const Type &one = field.type.innermost();
  if (!one.is(Type::Pointer) || (one.space != Space::Local && one.space != Space::Private))
    return text;
  return "CUPORT_FULL_SIZE(" + text + ", " + field.name + ", " +
         std::to_string(field.type.size() / 8) + ")";
}

void printRecords(const Usage &usage, Printed &printed) {
  Writer &out = printed.out;
  llvm::DenseSet<const Record *> declared;
  auto tagOf = [](const Record &record) {
    return (record.isUnion ? "union " : "struct ") + record.name;
  };
  auto declare = [&](const Record *record) {
    if (record && !record->isVector && !record->isPredefined && declared.insert(record).second) {
      out.line("typedef " + tagOf(*record) + " " + record->name + ";");
      printed.sections.end(out, record);
    }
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
      printDeclaration(field, fieldDeclarator(field) + ";", out);
    out.depth--;
    out.origin = record->location;
    out.line(std::string("}") + (record->isPacked ? " __attribute__((packed))" : "") +
             (record->mayAlias ? mayAlias : "") +
             (record->alignment > record->naturalAlignment() ? alignmentAttribute(record->alignment)
                                                             : "") +
             (isNew ? " " + record->name : "") + ";");
    out.blankLine();
    printed.sections.end(out, record);
  }
}

/// Callees come first, but for a library's if there are so many that they would bury the user's.
void printFunctions(std::vector<Function *> functions, Printed &printed) {
  constexpr long mostBeforeUsers = 12;
  Writer &out = printed.out;
  auto isUsers = [](const Function *function) { return function->isUsers; };
  if (llvm::count_if(functions, std::not_fn(isUsers)) > mostBeforeUsers) {
    auto users = llvm::filter_to_vector(functions, isUsers);
    llvm::erase_if(functions, isUsers);
    functions.insert(functions.begin(), users.begin(), users.end());
    llvm::SetVector<Function *> called;
    for (const Function *function : users)
      called.set_union(calleesOf(*function));
    called.remove_if(isUsers);
    out.origin = {};
    out.blankLine();
    for (const Function *function : called) {
      if (!function->attributes.empty())
        out.line(function->attributes);
      out.line(signatureOf(*function) + ";");
      printed.sections.end(out, function);
    }
  }
  for (const Function *function : functions) {
    out.origin = {};
    out.blankLine();
    printFunction(*function, out);
    printed.sections.end(out, function);
  }
}

Printed printDeclarations(const Module &module) {
  Printed printed;
  Writer &out = printed.out;
  Usage usage = usageOf(module.functions);
  printConstants(usage, printed);
  printed.sections.end(out, nullptr);
  for (const Alias *alias : usage.aliases)
    if (alias != module.taggedPointer)
      printDeclaration(*alias,
                       "typedef " +
                           declarator(alias->type, alias->name, Space::Private, Bools::AsBytes) +
                           (alias->mayAlias ? mayAlias : "") + ";",
                       printed);
  out.blankLine();
  printRecords(usage, printed);
  for (const Variable *table : usage.tables)
    printDeclaration(*table,
                     declarator(table->type, table->name, Space::Constant, Bools::AsBytes) +
                         (table->alignment ? alignmentAttribute(table->alignment) : "") + " = " +
                         printInitializer(*table->initializer) + ";",
                     printed);
  printFunctions(module.functions, printed);
  return printed;
}

} // namespace

Printed print(const Module &module, const Helpers &helpers, const device::Options &options) {
  Printed declarations = printDeclarations(module);
  // Helpers come first, out of reach of the user's macros.
  std::vector<llvm::StringRef> needed = helpers.neededBy(declarations.out.text);
  Printed printed;
  auto &[out, sections] = printed;
  out.commentsBefore({module.heading, ""});
  out.blankLine();
  sections.end(out, &Sections::heading, /*isForAll=*/true);
  if (Sections::usesDouble(llvm::join(needed, "\n") + "\n" + declarations.out.text,
                           module.functions))
    out.verbatim(requireDouble);
  sections.end(out, &Sections::doubles);
  if (!options.fusedMultiplyAdd)
    out.verbatim("#pragma OPENCL FP_CONTRACT OFF\n\n");
  sections.end(out, &Sections::contraction, /*isForAll=*/true);
  for (llvm::StringRef helper : needed) {
    out.verbatim(helper.str() + "\n\n");
    sections.end(out, helper.data());
  }
  out.text += declarations.out.text;
  llvm::append_range(out.origins, declarations.out.origins);
  sections.append(declarations.sections);
  sections.survey(out, helpers);
  return printed;
}

} // namespace cuport::opencl
