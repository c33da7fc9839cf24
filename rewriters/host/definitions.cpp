// Lists what device code takes from the user's definitions, and each place where it does.
#include "rewriters/host/assertions.h"
#include "rewriters/host/directives.h"
#include "rewriters/host/reach.h"
#include "rewriters/host/steps.h"
#include "rewriters/lower/source.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringSet.h"

namespace cuport::host {
namespace {

using namespace clang;
using Region = Reach::Region;

bool holds(const Span &outer, const Span &inner) {
  return outer.file == inner.file && outer.begin <= inner.begin && inner.begin < outer.end;
}

bool dependsOnCompiler(StringRef name) {
  return name.starts_with("_") && name != "__CUDACC__" && name != "__cplusplus";
}

class Finder {
public:
  Finder(const Reach &reach, const Tokens &tokens, Facts &facts)
      : reach(reach), tokens(tokens), sources(tokens.sources),
        preprocessor(tokens.unit.compiler->getPreprocessor()), facts(facts) {
    for (const auto &[range, kind] : reach.regions)
      if (std::optional<Span> span = spanOf(range))
        regions.emplace_back(*span, kind);
    for (const auto &[range, length] : reach.bounds)
      if (std::optional<Span> span = spanOf(range))
        bounds.emplace_back(*span, length);
    for (size_t i = 0; i < tokens.size(); i++)
      if (tokens.is(i, tok::identifier))
        plainWords.insert(tokens.text(i));
  }

  void run() {
    facts.countedLengths = reach.countedLengths;
    for (const NamedDecl *decl : reach.decls)
      addDecl(*decl);
    for (const FunctionDecl *function : reach.twins)
      addTwin(*function);
    for (const VarDecl *variable : reach.deviceVariables)
      llvm::append_range(facts.variableChecks, assertionsOfElements(*variable));
    for (const auto &[decl, location, measures] : reach.uses) {
      const Decl *whole = isa<EnumConstantDecl>(decl) ? cast<Decl>(decl->getDeclContext()) : decl;
      if (auto known = indices.find(whole); known != indices.end())
        addUse(known->second, location,
               measures || facts.definitions[known->second].kind == Definition::Local
                   ? ""
                   : decl->getName());
    }
    // An outer macro is expanded first, so it is known by the time of those that it holds.
    for (const auto &[name, macro, location] : tokens.unit.expansions)
      if (regionAt(location))
        if (std::optional<size_t> index = addMacro(*name, *macro))
          addUse(*index, location, name->getName());
    for (const frontend::SourceFile &file : llvm::make_second_range(tokens.unit.files))
      if (file.libraryName.empty())
        for (const Conditional &conditional : directivesOf(&file).conditionals)
          addConditional(conditional, file);
  }

private:
  /// The text of a range, or else the whole uses of the macros around it.
  std::optional<Span> spanOf(SourceRange range) const {
    if (range.isInvalid())
      return std::nullopt;
    std::optional<Span> exact = tokens.spanOf(CharSourceRange::getTokenRange(range));
    return exact ? exact : tokens.spanOf(sources.getExpansionRange(range));
  }

  /// The same for a token, but in a macro's argument if it is written there.
  std::optional<Span> spanAt(SourceLocation location) const {
    return spanOf(sources.getFileLoc(location));
  }

  const Directives &directivesOf(const frontend::SourceFile *file) {
    return directives.try_emplace(file, file->text).first->second;
  }

  std::optional<Region::Kind> regionAt(SourceLocation location) const {
    std::optional<Span> span = spanAt(location);
    std::optional<Region::Kind> found;
    for (const auto &[region, kind] : regions)
      if (span && holds(region, *span))
        found = std::max(found.value_or(kind), kind);
    return found;
  }

  /// Gives a definition its text. Says whether the host's compiler may take another branch there.
  bool place(Definition &definition, Span span) {
    definition.place = {span.file->path, span.begin};
    definition.end = span.end;
    File whole = {span.file->name, span.file->text, {}};
    definition.first = whole.locationAt(span.begin);
    definition.lastLine = whole.locationAt(span.end).line;
    bool isUnsure = false;
    for (const auto &[begin, end, names] : directivesOf(span.file).conditionals) {
      if (end < span.begin || begin > span.end)
        continue;
      definition.isConditional = true;
      definition.isRemovable = false;
      isUnsure |= llvm::any_of(names, dependsOnCompiler);
    }
    return isUnsure;
  }

  static Definition describe(const NamedDecl &decl) {
    Definition definition;
    definition.name = decl.getNameAsString();
    const auto *tag = dyn_cast<TagDecl>(&decl);
    if (tag && tag->getTypedefNameForAnonDecl())
      definition.name = tag->getTypedefNameForAnonDecl()->getNameAsString();
    if (!definition.name.empty())
      definition.names = {definition.name};
    if (const auto *enumeration = dyn_cast<EnumDecl>(&decl)) {
      definition.kind = Definition::Enum;
      for (const EnumConstantDecl *enumerator : enumeration->enumerators())
        definition.names.push_back(enumerator->getNameAsString());
      if (!definition.names.empty())
        definition.name = definition.names.front();
    } else if (const auto *record = dyn_cast<RecordDecl>(&decl)) {
      definition.kind = Definition::Struct;
      for (const FieldDecl *field : record->fields())
        definition.fields.push_back(field->getNameAsString());
    } else {
      const auto *variable = dyn_cast<VarDecl>(&decl);
      definition.kind = !variable                    ? Definition::Alias
                        : variable->isLocalVarDecl() ? Definition::Local
                                                     : Definition::Constant;
    }
    return definition;
  }

  void addDecl(const NamedDecl &decl) {
    Definition definition = describe(decl);
    const auto *record = dyn_cast<CXXRecordDecl>(&decl);
    const auto *alias = dyn_cast<TypedefNameDecl>(&decl);
    const TagDecl *named = alias ? alias->getUnderlyingType()->getAsTagDecl() : nullptr;
    // What is declared inside a function goes where the function goes.
    if ((record && (record->isLambda() || record->field_empty())) ||
        (named && (named->isEmbeddedInDeclarator() || named->getName() == alias->getName())) ||
        (decl.getParentFunctionOrMethod() && definition.kind != Definition::Local))
      return;
    const Decl *written = record && record->getTemplateInstantiationPattern()
                              ? record->getTemplateInstantiationPattern()
                              : static_cast<const Decl *>(&decl);
    std::optional<Span> span = spanOf(written->getSourceRange());
    if (!span)
      return;
    if (definition.kind != Definition::Local)
      span = wholeDeclaration(*written, definition).value_or(*span);
    if (!place(definition, *span) && definition.kind != Definition::Local)
      definition.checks = assertionsOf(decl);
    // The instances of a template are one definition.
    auto [known, isNew] =
        byPlace.try_emplace({definition.place, definition.name}, facts.definitions.size());
    indices[&decl] = known->second;
    if (isNew)
      add(std::move(definition), span);
  }

  void addTwin(const FunctionDecl &function) {
    // A lambda's body moves into a struct.
    bool isLambda = isLambdaCallOperator(&function);
    if (std::optional<Span> span =
            spanOf(isLambda ? function.getBody()->getSourceRange() : function.getSourceRange())) {
      Definition &twin = facts.twins.emplace_back();
      twin.kind = Definition::Function;
      twin.name = isLambda ? "a lambda" : function.getNameAsString();
      place(twin, *span);
    }
  }

  /// From its first specifier to its semicolon, if it is alone between them.
  std::optional<Span> wholeDeclaration(const Decl &decl, Definition &definition) const {
    auto [first, last] = tokens.rangeOf(decl.getSourceRange());
    first = tokens.declarationStart(first);
    const auto *tag = dyn_cast<TagDecl>(&decl);
    if (tag && tokens.is(first, tok::kw_typedef) && tokens.is(last + 1, tok::identifier)) {
      last++;
      if (!llvm::is_contained(definition.names, tokens.text(last)))
        definition.names.push_back(tokens.text(last).str());
    }
    bool isAlone = tokens.is(last + 1, tok::semi) &&
                   !tokens.is(tokens.indexOf(decl.getLocation()) - 1, tok::comma);
    if (!isAlone || tokens.location(first).isMacroID() || tokens.location(last + 1).isMacroID())
      return std::nullopt;
    definition.isRemovable =
        decl.getLexicalDeclContext()->isFileContext() && !decl.isTemplated() &&
        !isa<ClassTemplateSpecializationDecl, VarTemplateSpecializationDecl>(decl);
    // `#pragma pack` gives a struct an attribute.
    definition.isMovable =
        definition.isRemovable && decl.getLexicalDeclContext()->isTranslationUnit() &&
        !(tag && decl.hasAttrs()) && !(isa<VarDecl>(decl) && decl.getPreviousDecl());
    return tokens.spanOf(TokenRange{first, last + 1});
  }

  size_t add(Definition definition, std::optional<Span> span) {
    facts.definitions.push_back(std::move(definition));
    spans.push_back(span);
    return spans.size() - 1;
  }

  std::optional<size_t> addMacro(const IdentifierInfo &name, const MacroInfo &macro) {
    if (auto known = indices.find(&macro); known != indices.end())
      return known->second;
    SourceLocation at = macro.getDefinitionLoc();
    bool isGiven = at.isValid() && sources.isWrittenInCommandLineFile(at);
    std::optional<Span> span =
        at.isValid() && !tokens.unit.isInLibrary(at) ? spanAt(at) : std::nullopt;
    // Those that stand for qualifiers hold no value.
    auto isQualifier = [&](const Token &token) {
      return token.getIdentifierInfo() && token.getIdentifierInfo()->getName().starts_with("__") &&
             token.getIdentifierInfo()->getName().ends_with("__") &&
             !token.getIdentifierInfo()->isStr("__VA_ARGS__");
    };
    if ((!span && !isGiven) || name.getName().starts_with("__") || macro.tokens_empty() ||
        isQualifier(macro.getReplacementToken(0)))
      return std::nullopt;
    Definition definition;
    definition.name = name.getName();
    definition.names = {definition.name};
    bool isUnsure = false;
    for (const Directive &line :
         span ? ArrayRef(directivesOf(span->file).lines) : ArrayRef<Directive>()) {
      if (line.begin > span->begin || line.end <= span->begin)
        continue;
      const MacroDirective *history = preprocessor.getLocalMacroDirectiveHistory(&name);
      definition.isRemovable = true;
      definition.isMovable = line.braces == 0 && macro.isObjectLike() && history &&
                             !history->getPrevious() && !plainWords.contains(name.getName());
      isUnsure = place(definition, *(span = Span{span->file, line.begin, line.end}));
      break;
    }
    if (!isUnsure)
      definition.checks = assertionsOf(name, macro, preprocessor);
    return indices[&macro] = add(std::move(definition), span);
  }

  void addUse(size_t index, SourceLocation location, StringRef name) {
    std::optional<Span> span = spanAt(location), written = spanAt(sources.getSpellingLoc(location));
    Definition::Use use = {lower::locationOf(location, sources), name.str(), {}, {}, {}};
    use.isFolded = !span || regionAt(location) == Region::Evaluated;
    use.isHosts = regionAt(location) == Region::Hosts;
    for (auto [other, text] : llvm::enumerate(spans)) {
      Definition::Kind kind = facts.definitions[other].kind;
      if (!text || !span)
        continue;
      if (kind == Definition::Macro ? written && holds(*text, *written) : holds(*text, *span))
        (kind == Definition::Local ? use.local : use.owner) = other;
    }
    for (const auto &[bound, length] : bounds)
      if (span && holds(bound, *span))
        use.lengths.push_back(length);
    // Each instance of a template has the same uses.
    if (seenUses.emplace(index, location).second)
      facts.definitions[index].uses.push_back(std::move(use));
  }

  /// A macro that picks a branch of device code is folded into it.
  void addConditional(const Conditional &conditional, const frontend::SourceFile &file) {
    for (StringRef word : conditional.names)
      for (const MacroDirective *one =
               preprocessor.getLocalMacroDirectiveHistory(preprocessor.getIdentifierInfo(word));
           one; one = one->getPrevious())
        if (!spanAt(one->getLocation()))
          facts.givenMacros.insert(word.str());
    if (llvm::none_of(llvm::make_first_range(regions), [&](const Span &region) {
          return region.file == &file && region.begin < conditional.end &&
                 conditional.begin < region.end;
        }))
      return;
    File whole = {file.name, file.text, {}};
    for (StringRef word : conditional.names) {
      if (word.starts_with("_") || word == "true" || word == "false" || isSetByCompiler(word))
        continue;
      const IdentifierInfo *name = preprocessor.getIdentifierInfo(word);
      const MacroInfo *macro = preprocessor.getMacroInfo(name);
      if (!macro || (macro->tokens_empty() && !sources.isInSystemHeader(macro->getDefinitionLoc())))
        facts.switches[word.str()] = macro != nullptr;
      else
        foldMacro(*name, whole.locationAt(conditional.begin));
    }
  }

  /// Whether a conditional such as `#ifdef __CUDA_ARCH__` defines the macro.
  bool isSetByCompiler(StringRef name) {
    for (const frontend::SourceFile &file : llvm::make_second_range(tokens.unit.files))
      for (const Directive &line : directivesOf(&file).lines)
        if (line.word(0) == "define" && line.word(1) == name)
          for (const auto &[begin, end, names] : directivesOf(&file).conditionals)
            if (begin < line.begin && line.begin < end && llvm::any_of(names, dependsOnCompiler))
              return true;
    return false;
  }

  void foldMacro(const IdentifierInfo &name, Location location) {
    const MacroInfo *macro = preprocessor.getMacroInfo(&name);
    std::optional<size_t> index = macro ? addMacro(name, *macro) : std::nullopt;
    if (!index || !seenUses.emplace(*index, SourceLocation()).second)
      return;
    facts.definitions[*index].uses.push_back({location, "", {}, {}, {}, /*isFolded=*/true});
    for (const Token &token : macro->tokens())
      if (const IdentifierInfo *inner = token.getIdentifierInfo())
        foldMacro(*inner, location);
  }

  const Reach &reach;
  const Tokens &tokens;
  const SourceManager &sources;
  Preprocessor &preprocessor;
  Facts &facts;
  std::vector<std::pair<Span, Region::Kind>> regions;
  std::vector<std::pair<Span, uint64_t>> bounds;
  /// The names that are no macros where they stand.
  llvm::StringSet<> plainWords;
  std::map<const frontend::SourceFile *, Directives> directives;
  /// The text of each definition, and its index by its declaration or macro.
  std::vector<std::optional<Span>> spans;
  llvm::DenseMap<const void *, size_t> indices;
  std::map<std::pair<Place, std::string>, size_t> byPlace;
  std::set<std::pair<size_t, SourceLocation>> seenUses;
};

} // namespace

void findDefinitions(const Survey &survey, const Tokens &tokens, bool isLinked, Facts &facts) {
  Reach reach(survey, tokens.unit, isLinked);
  Finder(reach, tokens, facts).run();
}

} // namespace cuport::host
