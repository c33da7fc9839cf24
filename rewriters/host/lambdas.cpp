// A lambda that reaches a kernel becomes a named struct, so that the table can name that kernel
// and the captures lie where the device expects them. In `template <class T> void axpy(...)`,
// `[=] __device__(int i) { y[i] *= a; }` becomes `axpy_lambda<T>::capture(y, a)`, after
//
//   template <class T> struct axpy_lambda {
//     template <class yType, class aType> struct Closure { yType y; aType a; };
//     template <class yType, class aType> static Closure<yType, aType> capture(yType y, aType a);
//   };
#include "rewriters/host/steps.h"

#include "rewriters/lower/source.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace cuport::host {
namespace {

using namespace clang;
using Strings = std::vector<std::string>;

constexpr const char *term = "lambda";

std::string list(const Strings &items) { return llvm::join(items, ", "); }

/// The parameters of the templates around a lambda as written, outermost first.
std::vector<const NamedDecl *> enclosingParameters(const CXXRecordDecl &closure) {
  std::vector<const NamedDecl *> parameters;
  auto prepend = [&](const TemplateParameterList *more) {
    if (more)
      parameters.insert(parameters.begin(), more->begin(), more->end());
  };
  for (const DeclContext *scope = closure.getParent(); scope; scope = scope->getLexicalParent()) {
    prepend(cast<Decl>(scope)->getDescribedTemplateParams());
    if (const auto *member = dyn_cast<FunctionDecl>(scope))
      for (unsigned i = member->getNumTemplateParameterLists(); i > 0; i--)
        prepend(member->getTemplateParameterList(i - 1));
  }
  return parameters;
}

/// The arguments for those parameters in one instantiation.
std::vector<TemplateArgument> enclosingArguments(const CXXRecordDecl &closure) {
  std::vector<TemplateArgument> arguments;
  for (const DeclContext *scope = closure.getParent(); scope; scope = scope->getParent()) {
    ArrayRef<TemplateArgument> more;
    const auto *function = dyn_cast<FunctionDecl>(scope);
    if (function && function->isTemplateInstantiation() && function->getPrimaryTemplate())
      more = function->getTemplateSpecializationArgs()->asArray();
    const auto *record = dyn_cast<ClassTemplateSpecializationDecl>(scope);
    if (record && !record->isExplicitSpecialization())
      more = record->getTemplateInstantiationArgs().asArray();
    arguments.insert(arguments.begin(), more.begin(), more.end());
  }
  return arguments;
}

/// The struct comes before the class or function, where the type of this value may not be known.
bool takesItsType(const NamedDecl &parameter) {
  const auto *value = dyn_cast<NonTypeTemplateParmDecl>(&parameter);
  return value && !value->isParameterPack() && !value->getType()->isBuiltinType() &&
         !value->getType()->getContainedDeducedType();
}

std::string declare(const NamedDecl &parameter) {
  std::string name = (parameter.isParameterPack() ? "..." : "") + parameter.getNameAsString();
  if (const auto *value = dyn_cast<NonTypeTemplateParmDecl>(&parameter)) {
    QualType type = value->getType().getNonPackExpansionType();
    return (type->isDependentType()
                ? type.getAsString(parameter.getASTContext().getPrintingPolicy())
                : spell(type, parameter.getASTContext())) +
           " " + name;
  }
  const auto *generic = dyn_cast<TemplateTemplateParmDecl>(&parameter);
  if (!generic)
    return "class " + name;
  Strings inner;
  for (const NamedDecl *each : *generic->getTemplateParameters())
    inner.push_back(StringRef(declare(*each)).rtrim().str());
  return "template <" + list(inner) + "> class " + name;
}

/// An initialiser that copies `value`, element by element if it is an array.
std::string copyOf(const std::string &value, QualType type, const ASTContext &context) {
  const ConstantArrayType *array = context.getAsConstantArrayType(type);
  if (!array)
    return value;
  Strings elements;
  for (uint64_t i = 0; i < array->getZExtSize(); i++)
    elements.push_back(
        copyOf(value + "[" + std::to_string(i) + "]", array->getElementType(), context));
  return "{" + list(elements) + "}";
}

/// Finds a use of the class around a lambda, which is not declared yet where the struct is.
struct ClassUses : ConstDynamicRecursiveASTVisitor {
  explicit ClassUses(const CXXRecordDecl &closure) : closure(closure) {}

  bool VisitDeclRefExpr(const DeclRefExpr *use) override { return isElsewhere(*use->getDecl()); }
  bool VisitMemberExpr(const MemberExpr *use) override { return !use->isImplicitAccess(); }
  bool VisitOverloadExpr(const OverloadExpr *use) override {
    return llvm::all_of(use->decls(), [&](const NamedDecl *one) { return isElsewhere(*one); });
  }
  bool VisitTypedefTypeLoc(TypedefTypeLoc use) override { return isElsewhere(*use.getDecl()); }
  bool VisitTagTypeLoc(TagTypeLoc use) override { return isElsewhere(*use.getDecl()); }

  bool isElsewhere(const NamedDecl &decl) const {
    const DeclContext *scope = decl.getDeclContext();
    if (isa<EnumDecl>(scope))
      scope = scope->getParent();
    return !scope->isRecord() || decl.isTemplateParameter() ||
           !scope->Encloses(closure.getParent());
  }

  const CXXRecordDecl &closure;
};

class Namer {
public:
  Namer(const Survey &survey, Editor &editor, Diagnostics &diagnostics)
      : survey(survey), editor(editor), tokens(editor.tokens), context(tokens.unit.context()),
        diagnostics(diagnostics) {
    for (const LambdaExpr *lambda : survey.lambdas) {
      lambdaOf[lambda->getLambdaClass()] = lambda;
      const LambdaExpr *&written = writtenAt[lambda->getBeginLoc()];
      if (!written || enclosingArguments(*lambda->getLambdaClass()).empty())
        written = lambda;
    }
  }

  void run() {
    for (const FunctionDecl *kernel : survey.kernels)
      if (const TemplateArgumentList *arguments = kernel->getTemplateSpecializationArgs())
        nameWithin(arguments->asArray());
    for (const LambdaExpr *lambda : survey.lambdas)
      if (isDeviceOnly(*lambda->getCallOperator()) && writtenAt[lambda->getBeginLoc()] == lambda)
        editor.replace(tokens.rangeOf(lambda->getBody()->getSourceRange()), deviceOnlyBody(tokens),
                       term);
  }

private:
  struct Captures {
    /// Each has one item for each capture.
    Strings names, values, initialisers;
    bool operator==(const Captures &) const = default;
  };
  struct Struct {
    std::string name, scope;
    Captures captures;
  };

  void refuse(SourceLocation location, const Twine &construct, const Twine &wayOut) {
    diagnostics.unsupported(lower::locationOf(location, tokens.sources), construct, wayOut);
  }

  void nameWithin(ArrayRef<TemplateArgument> arguments) {
    for (const TemplateArgument &argument : arguments) {
      if (argument.getKind() == TemplateArgument::Pack)
        nameWithin(argument.pack_elements());
      else if (argument.getKind() == TemplateArgument::Type)
        nameWithin(argument.getAsType());
    }
  }

  void nameWithin(QualType type) {
    while (!type->getPointeeType().isNull() || type->isArrayType())
      type = type->isArrayType() ? context.getBaseElementType(type) : type->getPointeeType();
    TagDecl *tag = type->getAsTagDecl();
    if (!tag || !seen.insert(tag).second)
      return;
    if (const LambdaExpr *lambda = lambdaOf.lookup(tag))
      return name(*lambda);
    if (tag->getParentFunctionOrMethod())
      refuse(tag->getLocation(), "a function's own type as a kernel's template argument",
             "declare it outside the function");
    for (const DeclContext *scope = tag; scope; scope = scope->getParent())
      if (const auto *instance = dyn_cast<ClassTemplateSpecializationDecl>(scope))
        nameWithin(instance->getTemplateArgs().asArray());
  }

  Captures capturesOf(const LambdaExpr &lambda) {
    Captures captures;
    for (auto [capture, field] : llvm::zip(lambda.captures(), lambda.getLambdaClass()->fields())) {
      std::string name = "self", value = capture.getCaptureKind() == LCK_This ? "this" : "*this";
      if (capture.capturesVariable())
        name = value = capture.getCapturedVar()->getNameAsString();
      if (lambda.isInitCapture(&capture))
        value = editor.copyOf(
            tokens.rangeOf(cast<VarDecl>(capture.getCapturedVar())->getInit()->getSourceRange()));
      if (capture.getCaptureKind() == LCK_ByRef || capture.capturesVLAType())
        refuse(capture.getLocation(), "a capture by reference in a kernel's argument",
               "capture by value");
      if (llvm::is_contained(captures.names, name))
        refuse(capture.getLocation(), "a captured parameter pack", "capture a struct instead");
      captures.names.push_back(name);
      captures.values.push_back(value);
      captures.initialisers.push_back(copyOf(name, field->getType(), context));
    }
    return captures;
  }

  /// Gives the closure type of one instantiation the name by which the table can spell it.
  void name(const LambdaExpr &lambda) {
    CXXRecordDecl &closure = *lambda.getLambdaClass();
    const LambdaExpr &written = *writtenAt[lambda.getBeginLoc()];
    std::vector<TemplateArgument> arguments;
    for (auto [parameter, argument] :
         llvm::zip(enclosingParameters(*written.getLambdaClass()), enclosingArguments(closure))) {
      if (!parameter->getIdentifier())
        continue;
      if (takesItsType(*parameter))
        arguments.emplace_back(argument.getNonTypeTemplateArgumentType());
      arguments.push_back(argument);
    }
    nameWithin(arguments);
    Strings types;
    for (const FieldDecl *field : closure.fields()) {
      nameWithin(field->getType());
      types.push_back(spell(context.getUnqualifiedArrayType(field->getType()), context));
    }

    Captures captures = capturesOf(lambda);
    if (!structs.contains(&written))
      structs[&written] = define(written, captures);
    const Struct &made = structs[&written];
    if (made.captures != captures)
      refuse(lambda.getBeginLoc(), "a lambda whose captures differ between instantiations",
             "list them in its brackets");
    std::string spelling = made.scope + made.name;
    if (!arguments.empty())
      spelling += spell(arguments, context);
    if (!types.empty())
      spelling += "::Closure<" + list(types) + ">";
    closure.setDeclName(&context.Idents.get(spelling));
  }

  /// Whether the block in which `range` starts ends inside it.
  bool endsBlock(TokenRange range) const {
    int depth = 0;
    for (size_t i = range.first; i <= range.last && depth >= 0; i++)
      depth += tokens.is(i, tok::l_brace) - tokens.is(i, tok::r_brace);
    return depth < 0;
  }

  /// The enclosing function's types and constants that the lambda names without capturing them.
  std::string localsFor(const LambdaExpr &lambda, const Captures &captures) {
    llvm::StringSet<> names;
    auto addNames = [&](TokenRange range) {
      for (size_t i = range.first; i <= range.last; i++)
        names.insert(tokens.text(i));
    };
    TokenRange whole = tokens.rangeOf(lambda.getSourceRange());
    addNames(whole);
    llvm::StringSet<> declared(llvm::from_range, captures.names);
    std::string text;
    for (const DeclStmt *statement : llvm::reverse(survey.localDeclarations)) {
      const auto *local = dyn_cast<NamedDecl>(*statement->decl_begin());
      const auto *constant = dyn_cast_or_null<VarDecl>(local);
      if (!local || !local->getDeclContext()->Encloses(lambda.getLambdaClass()) ||
          !(isa<TypedefNameDecl>(local) ||
            (constant && constant->mightBeUsableInConstantExpressions(context))) ||
          !names.contains(local->getName()))
        continue;
      TokenRange range = tokens.rangeOf(statement->getSourceRange());
      if (range.last > whole.first || endsBlock({range.last, whole.first}) ||
          !declared.insert(local->getName()).second)
        continue;
      addNames(range);
      bool needsStatic = constant && !constant->isStaticLocal();
      text.insert(0, (needsStatic ? "static " : "") + editor.copyOf(range) + " ");
    }
    return text;
  }

  /// Host code may ask what a device lambda returns, as Thrust does to choose its kernels.
  std::string deviceCallOperator(const CXXMethodDecl &call) {
    QualType result = call.getReturnType();
    std::string spelling = result->isUndeducedType() ? "" : spell(result, context);
    const TagDecl *tag = result.getNonReferenceType()->getAsTagDecl();
    bool isSpellable =
        !spelling.empty() && !StringRef(spelling).contains('(') &&
        (!tag || (!tag->getParentFunctionOrMethod() &&
                  !llvm::is_contained({AS_private, AS_protected}, tag->getAccess())));
    return isSpellable
               ? "template <class... Arguments> auto operator()(Arguments &&...) const -> " +
                     spelling + " " + deviceOnlyBody(tokens)
               : "";
  }

  /// The call operator, as far as host code may use it.
  std::string callOperator(const LambdaExpr &lambda, const Captures &captures) {
    const CXXMethodDecl &call = *lambda.getCallOperator();
    if (isDeviceOnly(call) && !call.getReturnType()->isInstantiationDependentType())
      return deviceCallOperator(call);
    if ((isDeviceOnly(call) && !lambda.hasExplicitResultType()) ||
        llvm::is_contained(captures.values, "this") ||
        llvm::is_contained(captures.values, "*this") ||
        !ClassUses(*lambda.getLambdaClass()).TraverseStmt(&lambda))
      return "";
    TokenRange body = tokens.rangeOf(lambda.getBody()->getSourceRange());
    std::string parameters = "()", result;
    if (lambda.hasExplicitParameters())
      parameters = editor.copyOf(tokens.rangeOf(call.getFunctionTypeLoc().getParensRange()));
    if (lambda.hasExplicitResultType()) {
      size_t arrow = body.first;
      while (!tokens.is(arrow, tok::arrow))
        arrow--;
      result = " " + editor.copyOf({arrow, body.first - 1});
    }
    std::string constness = lambda.isMutable() ? "" : " const";
    std::string rest =
        result + " " + (isDeviceOnly(call) ? deviceOnlyBody(tokens) : editor.copyOf(body));
    if (!lambda.isGenericLambda())
      return localsFor(lambda, captures) + "auto operator()" + parameters + constness + rest;
    return localsFor(lambda, captures) +
           "template <class... Arguments> auto operator()(Arguments &&...arguments)" + constness +
           " { return [&]" + parameters + rest + "(static_cast<Arguments &&>(arguments)...); }";
  }

  /// The members of the struct, each on a line that starts with `indent`.
  std::string membersOf(const LambdaExpr &lambda, const Captures &captures,
                        const std::string &indent) {
    std::string call = callOperator(lambda, captures);
    if (captures.names.empty())
      return call.empty() ? "" : indent + call;
    Strings types, typeParameters, parameters;
    std::string fields;
    for (auto [name, initialiser] : llvm::zip(captures.names, captures.initialisers)) {
      types.push_back(name + "Type");
      typeParameters.push_back("class " + types.back());
      parameters.push_back(name == initialiser ? types.back() + " " + name
                                               : "const " + types.back() + " &" + name);
      fields += llvm::join_items("", indent, "  ", types.back(), " ", name, ";");
    }
    std::string header = indent + "template <" + list(typeParameters) + ">";
    return header + " struct Closure {" + fields + (call.empty() ? "" : indent + "  " + call) +
           indent + "};" + header + indent + "static Closure<" + list(types) + "> capture(" +
           list(parameters) + ") { return {" + list(captures.initialisers) + "}; }";
  }

  void insertBefore(const Decl &decl, const std::string &text) {
    size_t first = tokens.declarationStart(tokens.indexOf(decl.getBeginLoc()));
    std::optional<Span> place = tokens.placeBefore(first);
    size_t comment = place ? tokens.startOfComment(*place, decl) : 0;
    if (place && comment != place->begin)
      editor.replaceText({place->file, comment, comment}, text, term);
    else
      editor.insertBefore(first, text, term);
  }

  /// Writes the struct before the declaration that holds the lambda, and its use in place of it.
  Struct define(const LambdaExpr &lambda, const Captures &captures) {
    const Decl *outermost = lambda.getLambdaClass();
    std::string owner = "global";
    while (!outermost->getLexicalDeclContext()->getRedeclContext()->isFileContext()) {
      outermost = cast<Decl>(outermost->getLexicalDeclContext());
      if (const auto *function = dyn_cast<FunctionDecl>(outermost);
          function && function->getIdentifier())
        owner = function->getName();
    }
    unsigned count = ++counts[owner];
    Struct made = {owner + "_lambda" + (count > 1 ? std::to_string(count) : ""), "", captures};
    for (const DeclContext *at = outermost->getLexicalDeclContext(); at; at = at->getParent())
      if (const auto *space = dyn_cast<NamespaceDecl>(at); space && space->getIdentifier())
        made.scope.insert(0, space->getNameAsString() + "::");

    Strings parameters, arguments;
    for (const NamedDecl *parameter : enclosingParameters(*lambda.getLambdaClass())) {
      if (!parameter->getIdentifier())
        continue;
      if (!arguments.empty() && arguments.back().ends_with("..."))
        refuse(lambda.getBeginLoc(), "a lambda in a template with parameters after a pack",
               "write it as a struct with an operator()");
      std::string name = parameter->getNameAsString();
      if (takesItsType(*parameter)) {
        std::string type = name + "Kind";
        llvm::append_values(parameters, "class " + type, llvm::join_items(" ", type, name));
        arguments.push_back("decltype(" + name + ")");
      } else {
        parameters.push_back(declare(*parameter));
      }
      arguments.push_back(name + (parameter->isParameterPack() ? "..." : ""));
    }

    // Another file may have a function, and so a struct, of the same name.
    std::string line = editor.style == Style::Readable ? "\n" : " ";
    std::string header = parameters.empty() ? "" : "template <" + list(parameters) + "> ";
    insertBefore(*withTemplate(outermost), "namespace {" + line + header + "struct " + made.name +
                                               " {" + membersOf(lambda, captures, line + "  ") +
                                               line + "};" + line + "}" + line + line);

    std::string use = made.name + (arguments.empty() ? "" : "<" + list(arguments) + ">");
    use += captures.names.empty() ? "{}" : "::capture(" + list(captures.values) + ")";
    bool mayLoseCommas = lambda.getBeginLoc().isMacroID() && arguments.size() > 1;
    editor.replace(tokens.rangeOf(lambda.getSourceRange()), mayLoseCommas ? "(" + use + ")" : use,
                   term);
    return made;
  }

  const Survey &survey;
  Editor &editor;
  const Tokens &tokens;
  ASTContext &context;
  Diagnostics &diagnostics;
  llvm::DenseMap<const TagDecl *, const LambdaExpr *> lambdaOf;
  /// The lambda as written, of which the others at that place are instantiations.
  llvm::DenseMap<SourceLocation, const LambdaExpr *> writtenAt;
  llvm::DenseSet<const TagDecl *> seen;
  std::map<const LambdaExpr *, Struct> structs;
  llvm::StringMap<unsigned> counts;
};

} // namespace

void nameLambdas(const Survey &survey, Editor &editor, Diagnostics &diagnostics) {
  Namer(survey, editor, diagnostics).run();
}

} // namespace cuport::host
