// Expressions by kind, and the simple ones: literals, members and conditionals.
#include "rewriters/lower/body.h"
#include "rewriters/lower/pretty_function.h"
#include "rewriters/terms/index_variables.h"

#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cuport::lower {

using ir::Block;
using ir::Expr;
using ir::Type;

namespace {

llvm::StringRef indexFunctionFor(llvm::StringRef variable) {
  for (const terms::IndexVariable &known : terms::indexVariables)
    if (variable == llvm::StringRef(known.cuda))
      return known.opencl;
  return "";
}

} // namespace

Expr *Body::value(const clang::Expr *expr) {
  llvm::SaveAndRestore depth(nesting, nesting + 1);
  if (isTooDeep())
    return b.deref(b.zero(Type::pointerTo(typeOf(*expr))));
  llvm::SaveAndRestore location(b.location);
  moveTo(expr->getExprLoc());
  return keepMacro(*expr, valueByKind(*expr));
}

Expr *Body::valueByKind(const clang::Expr &expr) {
  using clang::Stmt;
  bool isObject =
      expr.isPRValue() && (expr.getType()->isRecordType() || expr.getType()->isArrayType());
  if (isObject && buildsInPlace(&expr) && !isa<clang::ExprWithCleanups>(expr))
    return temporary(expr, false);
  if (const auto *converted = dyn_cast<clang::CastExpr>(&expr))
    return conversion(*converted);
  if (const auto *called = dyn_cast<clang::CallExpr>(&expr))
    return call(*called);
  if (const auto *operation = dyn_cast<clang::BinaryOperator>(&expr))
    return binary(*operation);
  if (const auto *choice = dyn_cast<clang::AbstractConditionalOperator>(&expr))
    return conditional(*choice);

  switch (expr.getStmtClass()) {
  case Stmt::IntegerLiteralClass:
  case Stmt::FloatingLiteralClass:
  case Stmt::CharacterLiteralClass:
    return number(expr);
  case Stmt::StringLiteralClass:
    return string(cast<clang::StringLiteral>(expr));
  case Stmt::PredefinedExprClass: {
    const auto &name = cast<clang::PredefinedExpr>(expr);
    if (name.getIdentKind() != clang::PredefinedIdentKind::PrettyFunction)
      return value(name.getFunctionName());
    std::string text = prettyNameOf(decl);
    text.resize(std::max<size_t>(text.size(), name.getFunctionName()->getByteLength()));
    return b.deref(b.cast(b.string(text), Type::pointerTo(typeOf(expr))));
  }
  case Stmt::ParenExprClass: {
    Expr *inner = value(cast<clang::ParenExpr>(expr).getSubExpr());
    inner->isParenthesized |= function.isUsers && !expr.getBeginLoc().isMacroID();
    return inner;
  }
  case Stmt::ConstantExprClass: {
    const clang::Expr *inner = cast<clang::ConstantExpr>(expr).getSubExpr();
    Expr *known = cast<clang::ConstantExpr>(expr).isImmediateInvocation() ? folded(expr) : nullptr;
    return known ? known : value(inner);
  }
  case Stmt::ExprWithCleanupsClass:
    return value(cast<clang::ExprWithCleanups>(expr).getSubExpr());
  case Stmt::SubstNonTypeTemplateParmExprClass:
    return templateArgument(cast<clang::SubstNonTypeTemplateParmExpr>(expr));
  case Stmt::CXXDefaultArgExprClass:
    return value(cast<clang::CXXDefaultArgExpr>(expr).getExpr());
  case Stmt::CXXDefaultInitExprClass: {
    llvm::SaveAndRestore self(thisObject, aggregateObject ? aggregateObject : thisObject);
    return value(cast<clang::CXXDefaultInitExpr>(expr).getExpr());
  }
  case Stmt::CXXRewrittenBinaryOperatorClass:
    return value(cast<clang::CXXRewrittenBinaryOperator>(expr).getSemanticForm());
  case Stmt::OpaqueValueExprClass:
    if (Expr *bound = opaqueValues.lookup(&cast<clang::OpaqueValueExpr>(expr)))
      return b.copy(bound);
    return value(cast<clang::OpaqueValueExpr>(expr).getSourceExpr());
  case Stmt::ArrayInitIndexExprClass:
    return b.convert(b.use(arrayIndex), typeOf(expr));
  case Stmt::DeclRefExprClass:
    return reference(cast<clang::DeclRefExpr>(expr));
  case Stmt::CXXThisExprClass:
    return b.addressOf(b.copy(thisObject));
  case Stmt::MemberExprClass:
    return member(cast<clang::MemberExpr>(expr));
  case Stmt::ArraySubscriptExprClass: {
    const auto &subscript = cast<clang::ArraySubscriptExpr>(expr);
    Expr *base = value(subscript.getBase());
    if (!base->type.element)
      return unsupported(expr, "a compiler vector type", "use CUDA's vector types");
    return b.index(base, narrowed(b, value(subscript.getIdx())));
  }
  case Stmt::UnaryOperatorClass:
    return unary(cast<clang::UnaryOperator>(expr));
  case Stmt::UnaryExprOrTypeTraitExprClass:
    return sizeOf(cast<clang::UnaryExprOrTypeTraitExpr>(expr));
  case Stmt::StmtExprClass:
    return statementValue(cast<clang::StmtExpr>(expr));
  case Stmt::MaterializeTemporaryExprClass: {
    const auto &materialized = cast<clang::MaterializeTemporaryExpr>(expr);
    return temporary(*materialized.getSubExpr(), materialized.getExtendingDecl());
  }
  case Stmt::CXXBindTemporaryExprClass:
    return temporary(expr, false);
  case Stmt::CompoundLiteralExprClass:
    return value(cast<clang::CompoundLiteralExpr>(expr).getInitializer());
  case Stmt::InitListExprClass:
  case Stmt::CXXParenListInitExprClass:
  case Stmt::LambdaExprClass:
  case Stmt::CXXConstructExprClass:
  case Stmt::CXXTemporaryObjectExprClass:
  case Stmt::CXXStdInitializerListExprClass:
  case Stmt::ImplicitValueInitExprClass:
  case Stmt::CXXScalarValueInitExprClass:
    return objectValue(expr);
  case Stmt::CXXNewExprClass:
    return newExpression(cast<clang::CXXNewExpr>(expr));
  case Stmt::CXXDeleteExprClass:
    return deleteExpression(cast<clang::CXXDeleteExpr>(expr));
  case Stmt::CXXNullPtrLiteralExprClass:
  case Stmt::GNUNullExprClass:
    return b.zero(typeOf(expr));
  case Stmt::CXXThrowExprClass:
    return unsupported(expr, "exception handling", "return an error code");
  case Stmt::CXXTypeidExprClass:
    return unsupported(expr, "'typeid'", "use a virtual function");
  default:
    if (Expr *known = folded(expr))
      return known;
    return unsupported(expr, llvm::Twine("this expression (") + expr.getStmtClassName() + ")",
                       "rewrite it in standard C++");
  }
}

Expr *Body::valueFor(clang::QualType type, const clang::Expr *expr, bool isKept) {
  llvm::SaveAndRestore kept(keepsAddress, isKept && type->isReferenceType());
  if (!type->isReferenceType() || type->isFunctionReferenceType())
    return value(expr);
  return b.convert(b.addressOf(value(expr)), context.typeOf(type));
}

Expr *Body::conditionalValue(const clang::Expr *expr) {
  llvm::SaveAndRestore conditions(temporaries->conditions, temporaries->conditions + 1);
  return value(expr);
}

Expr *Body::folded(const clang::Expr &expr) {
  clang::Expr::EvalResult result;
  if (expr.getType()->isVoidType() || !expr.EvaluateAsRValue(result, ast) ||
      result.HasSideEffects || result.HasUndefinedBehavior)
    return nullptr;
  return context.constantOf(result.Val, expr.getType());
}

Expr *Body::integerConstant(const clang::Expr &expr) {
  Expr *known = folded(expr);
  auto isSpelledInC = [](auto &self, const clang::Stmt *part) -> bool {
    const auto *literal = dyn_cast<clang::Expr>(part);
    return !isa<clang::CallExpr, clang::LambdaExpr>(part) &&
           !(literal && literal->getType()->isFloatingType()) &&
           llvm::all_of(part->children(), [&](auto *child) { return child && self(self, child); });
  };
  if (known && !isSpelledInC(isSpelledInC, &expr))
    return known;
  Expr *spelled = fullValue(&expr);
  return !known || ir::isConstantExpression(spelled) ? spelled : known;
}

Expr *Body::unsupported(const clang::Expr &expr, const llvm::Twine &construct,
                        const llvm::Twine &wayOut) {
  return context.unsupported(construct, wayOut,
                             context.isRepresentable(expr.getType()) ? typeOf(expr) : Type::Int);
}

Expr *Body::number(const clang::Expr &literal) {
  Expr *result = folded(literal);
  if (!result)
    return b.zero(typeOf(literal));
  const clang::SourceManager &sources = ast.getSourceManager();
  llvm::SmallString<32> buffer;
  llvm::StringRef text = clang::Lexer::getSpelling(sources.getSpellingLoc(literal.getBeginLoc()),
                                                   buffer, sources, ast.getLangOpts());
  if (isa<clang::CharacterLiteral>(literal)) {
    if (text.starts_with("'") && result->type.is(Type::Char) && llvm::isASCII(text) &&
        static_cast<int64_t>(result->bits) >= 0)
      result->text = text;
  } else if (!text.empty() && (llvm::isDigit(text[0]) || text[0] == '.') && !text.contains('\'') &&
             !text.contains('_') && !text.starts_with_insensitive("0b")) {
    result->text = text.rtrim(result->type.isFloating() ? "fFlL" : "uUlLzZ");
  }
  return result;
}

Expr *Body::templateArgument(const clang::SubstNonTypeTemplateParmExpr &expr) {
  Expr *known = expr.getType()->isArithmeticType() ? folded(expr) : nullptr;
  if (!known)
    return value(expr.getReplacement());
  // C's enumerators are `int`.
  std::optional<int64_t> number = ir::integerValue(known);
  const clang::NamedDecl &parameter = *expr.getParameter();
  if (!number || *number < 0 || *number > INT32_MAX || known->type.is(Type::Bool) ||
      !function.isUsers || !isUsers(parameter) || expr.getPackIndex())
    return known;
  ir::Constant *&constant = templateArguments[{&parameter, *number}];
  if (!constant) {
    constant = b.module.make<ir::Constant>();
    constant->name = parameter.getName();
    constant->value = b.integer(*number);
    constant->isLocal = true;
  }
  return b.convert(b.named(constant), known->type);
}

Expr *Body::string(const clang::StringLiteral &literal) {
  if (literal.getCharByteWidth() == 1)
    return b.deref(b.cast(b.string(literal.getBytes()), Type::pointerTo(typeOf(literal))));
  ir::Variable *table = b.variable("wide_text", typeOf(literal));
  table->storage = ir::Storage::ReadOnly;
  table->initializer = objectValue(literal);
  return b.use(table);
}

Expr *Body::sizeOf(const clang::UnaryExprOrTypeTraitExpr &expr) {
  clang::QualType type = expr.getTypeOfArgument().getNonReferenceType();
  bool readsWell = (type->isArithmeticType() && !type->isBooleanType()) || type->isRecordType();
  if (expr.getKind() == clang::UETT_SizeOf && expr.isArgumentType() && readsWell &&
      context.isRepresentable(type))
    return b.node(Expr::SizeOf, Type::ULong, b.zero(context.typeOf(type)));
  Expr *known = folded(expr);
  return known ? known : unsupported(expr, "a variable-length array", "give it a constant size");
}

Expr *Body::indexVariable(llvm::StringRef name, unsigned dimension) {
  ir::Builtin builtin;
  builtin.cudaName = name;
  builtin.pattern = (indexFunctionFor(name) + "(" + llvm::Twine(dimension) + ")").str();
  using Role = ir::Builtin::Role;
  builtin.setRole(name == "threadIdx"  ? Role::ThreadIndex
                  : name == "blockIdx" ? Role::BlockIndex
                  : name == "blockDim" ? Role::BlockSize
                                       : Role::GridSize);
  builtin.dimension = dimension;
  explain(name, builtin.pattern);
  return b.intrinsic(std::move(builtin), Type::UInt, {});
}

Expr *Body::objectOf(const clang::MemberExpr &expr) {
  Expr *base = value(expr.getBase());
  return expr.isArrow() ? b.deref(base) : base;
}

Expr *Body::member(const clang::MemberExpr &expr) {
  const clang::ValueDecl *named = expr.getMemberDecl();
  const auto *field = dyn_cast<clang::FieldDecl>(named);
  if (!field) {
    Block first;
    if (expr.getBase()->HasSideEffects(ast))
      first.push_back(b.evaluate(value(expr.getBase())));
    if (const auto *variable = dyn_cast<clang::VarDecl>(named))
      return b.sequence(first, variableReference(*variable, expr.isNonOdrUse()));
    if (const auto *enumerator = dyn_cast<clang::EnumConstantDecl>(named))
      return b.sequence(first, context.enumeratorOf(*enumerator));
    return b.sequence(first, context.pointerTo(*cast<clang::FunctionDecl>(named)));
  }
  if (const auto *base = dyn_cast<clang::DeclRefExpr>(expr.getBase()->IgnoreParenImpCasts())) {
    const clang::ValueDecl &variable = *base->getDecl();
    if (!isUsers(variable) && !variable.getParentFunctionOrMethod() && variable.getIdentifier() &&
        !indexFunctionFor(variable.getName()).empty()) {
      moveTo(base->getLocation());
      return indexVariable(variable.getName(), field->getFieldIndex());
    }
  }
  // C can take a member of a value, so a simple temporary needs no name.
  const auto *held = dyn_cast<clang::MaterializeTemporaryExpr>(expr.getBase());
  bool isValue = held && !held->getExtendingDecl() && !buildsInPlace(held->getSubExpr());
  Expr *object = isValue ? value(held->getSubExpr()) : objectOf(expr);
  if (field->isBitField())
    return context.readBitField(object, *field);
  Expr *stored = context.fieldOf(object, *field);
  bool isAddress =
      field->getType()->isReferenceType() && !field->getType()->isFunctionReferenceType();
  return isAddress ? b.deref(stored) : stored;
}

Expr *Body::conditional(const clang::AbstractConditionalOperator &expr) {
  // A choice that is settled must not mix the spaces of two pointers, as a template's may.
  bool isTrue = false;
  if (isa<clang::ConditionalOperator>(expr) && expr.getType()->isPointerType() &&
      !expr.getCond()->HasSideEffects(ast) &&
      expr.getCond()->EvaluateAsBooleanCondition(isTrue, ast))
    return value(isTrue ? expr.getTrueExpr() : expr.getFalseExpr());
  Block first;
  if (const auto *shortForm = dyn_cast<clang::BinaryConditionalOperator>(&expr)) {
    const clang::Expr *common = shortForm->getCommon();
    opaqueValues[shortForm->getOpaqueValue()] = common->isGLValue()
                                                    ? b.pinnedPlace(value(common), first)
                                                    : b.save(value(common), "value", first);
  }
  Expr *condition = value(expr.getCond());
  Expr *ifTrue = conditionalValue(expr.getTrueExpr());
  Expr *ifFalse = conditionalValue(expr.getFalseExpr());
  Expr *result = b.conditional(condition, ifTrue, ifFalse);
  return b.sequence(std::move(first), result->type.is(Type::Array) ? b.place(result) : result);
}

Expr *Body::statementValue(const clang::StmtExpr &expr) {
  const clang::CompoundStmt &compound = *expr.getSubStmt();
  if (expr.getType()->isVoidType())
    return b.sequence({b.statement(ir::Stmt::Scope, nullptr, scope(&compound))}, b.nothing());
  ir::Variable *result = b.variable("value", typeOf(expr).unqualified());
  Block block = scope([&](Block &out) {
    for (const clang::Stmt *stmt : llvm::drop_end(compound.body()))
      statement(*stmt, out);
    const clang::Expr *last = cast<clang::ValueStmt>(compound.body_back())->getExprStmt();
    fullExpression(out, [&](Block &inner) { initialize(b.use(result), last, inner); });
  });
  return b.sequence({b.declare(result), b.statement(ir::Stmt::Scope, nullptr, std::move(block))},
                    b.use(result));
}

} // namespace cuport::lower
