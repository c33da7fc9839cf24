// Runs the steps of the host rewriter over one unit, with the few edits too small for a step.
#include "rewriters/host/rewrite.h"

#include "rewriters/host/steps.h"
#include "rewriters/lower/source.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

namespace cuport::host {
namespace {

using namespace clang;

/// Takes `__global__`, `__host__` and the like off a function, where they are written plainly.
void removeQualifiers(const FunctionDecl &function, Editor &editor) {
  const Tokens &tokens = editor.tokens;
  for (const Attr *attribute : function.attrs()) {
    if (attribute->isInherited() || attribute->getLocation().isInvalid())
      continue;
    auto span = tokens.spanOf(tokens.sources.getExpansionRange(attribute->getLocation()));
    StringRef name = span ? span->text().split('(').first.rtrim() : "";
    if (!llvm::is_contained({"__global__", "__device__", "__host__", "__launch_bounds__"}, name))
      continue;
    StringRef text = span->file->text, rest = text.drop_front(span->end).ltrim(" \t");
    if (span->begin == 0 || text[span->begin - 1] == '\n')
      rest = rest.ltrim("\r\n");
    editor.replaceText({span->file, span->begin, text.size() - rest.size()}, "", name);
  }
}

/// A device variable stays, as the name by which host code finds the device's copy.
void markVariable(const VarDecl &variable, Editor &editor) {
  const Tokens &tokens = editor.tokens;
  StringRef mark = "CUPORT_VARIABLE";
  std::map<size_t, Span> written;
  for (const Attr *attribute : variable.attrs())
    if (!attribute->isInherited() && attribute->getLocation().isValid())
      if (auto span = tokens.spanOf(tokens.sources.getExpansionRange(attribute->getLocation())))
        if (span->text() == "__device__" || span->text() == "__constant__")
          written.emplace(span->begin, *span);
  for (Span span : llvm::make_second_range(written)) {
    StringRef name = span.text();
    span.end += mark.empty() && span.file->text[span.end] == ' ';
    editor.replaceText(span, std::exchange(mark, ""), name);
  }
}

void hideVariables(const Survey &survey, Editor &editor) {
  llvm::DenseSet<size_t> done;
  for (const VarDecl *variable : survey.variables) {
    if (!variable->isExternallyVisible() || variable->getStorageClass() != SC_None ||
        variable->isExternC() || variable->getPreviousDecl() || variable->isInline() ||
        isa<VarTemplateSpecializationDecl>(variable))
      continue;
    size_t start = editor.tokens.indexOf(variable->getBeginLoc());
    if (done.insert(start).second)
      editor.insertBefore(start, "static ", "__device__");
  }
}

/// The token after the qualified name whose first `::` is the token `at`.
size_t endOfQualifiedName(size_t at, const Tokens &tokens) {
  while (tokens.is(at, tok::coloncolon) && tokens.is(at + 1, tok::identifier)) {
    at += 2;
    for (int depth = 0; at < tokens.size() && (depth > 0 || tokens.is(at, tok::less)); at++)
      depth += tokens.is(at, tok::less) - tokens.is(at, tok::greater) -
               2 * tokens.is(at, tok::greatergreater);
  }
  return at;
}

/// GCC refuses `template <> struct ::cub::Traits<T> {`, which nvcc never shows it.
void unqualifyClassHeads(Editor &editor) {
  const Tokens &tokens = editor.tokens;
  for (size_t at = 1; at < tokens.size(); at++) {
    if (!tokens.is(at, tok::coloncolon) ||
        !(tokens.is(at - 1, tok::kw_struct) || tokens.is(at - 1, tok::kw_class)))
      continue;
    size_t end = endOfQualifiedName(at, tokens);
    if (tokens.is(end, tok::l_brace) || tokens.is(end, tok::colon))
      editor.replace({at, at}, "", "macro");
  }
}

std::vector<const ValueDecl *> entitiesOf(const Survey &survey) {
  std::vector<const ValueDecl *> entities(survey.kernels.begin(), survey.kernels.end());
  for (const VarDecl *variable : survey.variables)
    if (variable->isThisDeclarationADefinition() && !variable->hasAttr<CUDASharedAttr>())
      entities.push_back(variable);
  return entities;
}

} // namespace

Unit rewrite(const frontend::Unit &parsed, const Options &options, Files &files,
             Diagnostics &diagnostics) {
  Unit unit = {parsed.mainFile->path, {}, {}};
  for (const frontend::SourceFile &file : llvm::make_second_range(parsed.files)) {
    files.try_emplace(file.path, File{file.name, file.text, {}, file.libraryName});
    if (file.libraryName.empty())
      unit.files.push_back(file.path);
  }
  llvm::append_range(unit.libraryHeaders, llvm::make_second_range(parsed.libraryFiles));
  Survey survey(parsed);
  Tokens tokens(parsed);
  Editor editor(tokens, options.style, options.plan, files);
  std::vector<const ValueDecl *> entities = entitiesOf(survey);
  llvm::erase_if(entities, [&](const ValueDecl *decl) { return isLeftToLauncher(*decl, editor); });
  for (const ValueDecl *decl : entities)
    unit.entities.push_back({lower::symbolOf(*decl), "", decl->isExternallyVisible(),
                             decl->getType()->isCUDADeviceBuiltinTextureType() ||
                                 decl->getType()->isCUDADeviceBuiltinSurfaceType()});

  if (options.style == Style::Readable) {
    unit.calls = listCalls(survey, tokens);
    for (const VarDecl *variable : survey.variables)
      markVariable(*variable, editor);
    for (const FunctionDecl *function : survey.functions)
      removeQualifiers(*function, editor);
  }
  for (const frontend::SourceFile &file : llvm::make_second_range(parsed.files))
    for (const auto &[offset, length, text, isForHost] : file.patches)
      if (isForHost)
        files[file.path].edits.push_back({offset, length, text, "macro"});
  if (options.hidesVariables)
    hideVariables(survey, editor);
  redirectManagedVariables(survey, editor);
  unqualifyClassHeads(editor);
  rewriteLaunches(survey, editor);
  stubKernels(survey, editor);
  removeDeviceFunctions(survey, editor);
  refuseMissingLibraries(survey, editor, diagnostics);
  nameLambdas(survey, editor, diagnostics);
  editor.finish(diagnostics);

  for (auto [decl, entity] : llvm::zip(entities, unit.entities))
    entity.opening = entryOpening(*decl, survey);
  undefineMacros(unit.entities, editor);
  return unit;
}

Facts factsOf(const frontend::Unit &device, const frontend::Unit &host, bool isLinked) {
  Facts facts;
  findDefinitions(Survey(device), Tokens(device), isLinked, facts);
  Survey survey(host);
  findKernelUses(survey, Tokens(host), facts);
  for (const FunctionDecl *function : survey.functions)
    if (!host.isInLibrary(function->getLocation()))
      facts.functions.insert(function->getNameAsString());
  return facts;
}

Linkage linkageOf(const frontend::Unit &parsed) {
  Survey survey(parsed);
  Linkage linkage;
  auto add = [&](const ValueDecl &decl, bool isDefined) {
    if (decl.isExternallyVisible() && !decl.isTemplated() && (isDefined || decl.isUsed()))
      (isDefined ? linkage.defines : linkage.needs).push_back(lower::symbolOf(decl));
  };
  for (const FunctionDecl *function : survey.functions)
    if (function->hasAttr<CUDADeviceAttr>() && !function->isPureVirtual())
      add(*function, function->isDefined());
  for (const VarDecl *variable : survey.variables)
    if (!variable->hasAttr<CUDASharedAttr>())
      add(*variable, variable->getDefinition() != nullptr);
  return linkage;
}

} // namespace cuport::host
