// What to do differently in the next attempt at the parse, for each error that nvcc would not give.
#include "rewriters/frontend/leniency.h"
#include "rewriters/frontend/sides.h"
#include "rewriters/frontend/unit.h"

#include "clang/AST/Attr.h"
#include "clang/Basic/DiagnosticAST.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Lexer.h"
#include "clang/Sema/Sema.h"

namespace cuport::frontend {
namespace {

using namespace clang;

std::optional<clang::Token> next(SourceLocation at, const Unit &unit) {
  return Lexer::findNextToken(at, unit.context().getSourceManager(), unit.context().getLangOpts());
}

StringRef textOf(CharSourceRange range, const Unit &unit) {
  return Lexer::getSourceText(range, unit.context().getSourceManager(),
                              unit.context().getLangOpts());
}

void insert(SourceLocation location, const std::string &text, const Unit &unit, Repairs &repairs) {
  const SourceManager &sources = unit.context().getSourceManager();
  location = sources.getSpellingLoc(location);
  if (const SourceFile *file = location.isValid() ? unit.fileAt(location) : nullptr)
    repairs.patches[file->path].insert(
        {file->originalOffset(sources.getFileOffset(location)), 0, text});
}

/// Arithmetic on a `void *` counts in bytes.
void castToBytes(CharSourceRange operand, const Unit &unit, Repairs &repairs) {
  const ASTContext &context = unit.context();
  operand = Lexer::makeFileCharRange(operand, context.getSourceManager(), context.getLangOpts());
  insert(operand.getBegin(), "((char *)(", unit, repairs);
  insert(operand.getEnd(), "))", unit, repairs);
}

/// Adds the `template` in `Outer<T>::template member<N>()`, searching on from `start`.
void addTemplateKeyword(SourceLocation start, const Unit &unit, Repairs &repairs) {
  const SourceManager &sources = unit.context().getSourceManager();
  SourceLocation member;
  int depth = 0;
  for (auto token = next(sources.getSpellingLoc(start), unit);
       token && !token->isOneOf(tok::eof, tok::semi) && (depth > 0 || token->isNot(tok::l_paren));
       token = next(token->getLocation(), unit)) {
    depth += token->is(tok::less) - token->is(tok::greater) - 2 * token->is(tok::greatergreater);
    if (depth == 0 && token->isOneOf(tok::coloncolon, tok::period, tok::arrow))
      member = next(token->getLocation(), unit).value_or(*token).getLocation();
  }
  if (member.isValid() && next(member, unit) && next(member, unit)->is(tok::less))
    insert(member, "template ", unit, repairs);
}

/// GCC lets an array of variable length have an initialiser, and only the host's compiler needs it.
void dropInitialiser(SourceLocation start, const Unit &unit, Repairs &repairs) {
  const SourceManager &sources = unit.context().getSourceManager();
  const FunctionDecl *function = unit.compiler->getSema().getCurFunctionDecl(/*AllowLambda=*/true);
  const SourceFile *file = unit.fileAt(start);
  if (!file || start.isMacroID() || !function || function->hasAttr<CUDADeviceAttr>() ||
      function->hasAttr<CUDAGlobalAttr>())
    return;
  std::set<Patch> blanks;
  int depth = 0;
  for (auto token = next(start, unit); token && !token->isOneOf(tok::eof, tok::hash, tok::semi);
       token = next(token->getLocation(), unit)) {
    depth += token->is(tok::l_brace);
    if (depth > 0 || token->is(tok::equal))
      blanks.insert({file->originalOffset(sources.getFileOffset(token->getLocation())),
                     token->getLength(), ""});
    if (token->is(tok::r_brace) && --depth == 0)
      return repairs.patches[file->path].merge(blanks);
  }
}

/// `(unsigned)pointer` keeps the low bits. In a macro or an instantiation, the same text may cast
/// a float too, so it must stay.
void castThroughInteger(SourceLocation start, const Unit &unit, Repairs &repairs) {
  if (start.isMacroID() || unit.compiler->getSema().inTemplateInstantiation() ||
      textOf(CharSourceRange::getTokenRange(start), unit) != "(")
    return;
  int depth = 1;
  for (auto token = next(start, unit); token && token->isNot(tok::eof);
       token = next(token->getLocation(), unit)) {
    depth += token->is(tok::l_paren) - token->is(tok::r_paren);
    if (depth == 0)
      return insert(token->getEndLoc(), "(__UINTPTR_TYPE__)", unit, repairs);
  }
}

/// In `pointer > 0`, the zero is a null pointer.
void castZero(CharSourceRange operand, const Unit &unit, Repairs &repairs) {
  if (llvm::is_contained({"0", "NULL"}, textOf(operand, unit)))
    insert(unit.context().getSourceManager().getFileLoc(operand.getBegin()), "(void *)", unit,
           repairs);
}

/// A constant may lie beyond the enumerators of its type, if that type has a fixed size.
void fixSize(const EnumDecl &enumeration, const Unit &unit, Repairs &repairs) {
  insert(enumeration.getBraceRange().getBegin(),
         ": " + enumeration.getPromotionType().getAsString() + " ", unit, repairs);
}

void freeBuiltinName(SourceLocation location, const Unit &unit, Repairs &repairs) {
  StringRef name = textOf(CharSourceRange::getTokenRange(location), unit);
  if (unit.fileAt(location) && name.starts_with("_") && !name.starts_with("__builtin_"))
    repairs.ordinaryNames.insert(name.str());
}

} // namespace

void planRepair(const clang::Diagnostic &error, const Unit &unit, Repairs &repairs) {
  switch (error.getID()) {
  case diag::err_shared_var_init:
    repairs.leavesSharedUninitialised = true;
    break;
  case diag::err_typecheck_pointer_arith_void_type:
    for (const CharSourceRange &operand : error.getRanges())
      castToBytes(operand, unit, repairs);
    break;
  case diag::err_typecheck_ordered_comparison_of_pointer_and_zero:
    for (const CharSourceRange &operand : error.getRanges())
      castZero(operand, unit, repairs);
    break;
  case diag::err_bad_reinterpret_cast_small_int:
    castThroughInteger(error.getLocation(), unit, repairs);
    break;
  case diag::note_constexpr_unscoped_enum_out_of_range:
    fixSize(*cast<EnumDecl>(reinterpret_cast<NamedDecl *>(error.getRawArg(3))), unit, repairs);
    break;
  case diag::err_variable_object_no_init:
    dropInitialiser(error.getLocation(), unit, repairs);
    break;
  case diag::err_template_kw_missing:
  case diag::err_ovl_unresolvable:
    addTemplateKeyword(error.getLocation(), unit, repairs);
    break;
  case diag::err_builtin_definition:
  case diag::err_builtin_redeclare:
  case diag::note_previous_builtin_declaration:
    freeBuiltinName(error.getLocation(), unit, repairs);
    break;
  case diag::err_ovl_ambiguous_call:
  case diag::err_ovl_ambiguous_oper_unary:
  case diag::err_ovl_ambiguous_oper_binary:
    planAmbiguousCall(error, unit, repairs);
    break;
  default:
    planCrossCall(error, unit, repairs);
    break;
  }
}

} // namespace cuport::frontend
