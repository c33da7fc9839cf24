// Lowers one function. Each group of members has a file of that name.
#pragma once

#include "rewriters/lower/context.h"

#include "clang/AST/StmtCXX.h"

namespace cuport::lower {

// library_calls.cpp
/// A call of a function that the headers map to OpenCL, or that is known by name; else null.
ir::Expr *callLibrary(Context &context, const clang::FunctionDecl &callee,
                      llvm::ArrayRef<ir::Expr *> arguments);
/// The device function that a Clang built-in or a C library function stands for, or `callee`.
const clang::FunctionDecl &deviceFunctionFor(const clang::FunctionDecl &callee);

// calls.cpp
/// Calls `callee`, whatever kind of function it is. The arguments include the hidden ones.
ir::Expr *callFunction(Context &context, const clang::FunctionDecl &callee,
                       llvm::ArrayRef<ir::Expr *> arguments);

/// Reports that device code calls a host function.
ir::Expr *hostCall(Context &context, llvm::StringRef callee,
                   const ir::Type &result = ir::Type::Int);

// heap.cpp
ir::Expr *callOperatorDelete(Context &context, const clang::FunctionDecl &release,
                             ir::Expr *pointer);

class Body {
public:
  Body(Context &context, const clang::FunctionDecl &decl, ir::Function &function,
       Subobject subobject = {})
      : context(context), b(context.b), ast(decl.getASTContext()), decl(decl), function(function),
        subobject(subobject), comments(context.comments(ast)) {}

  // body.cpp
  void lower();
  /// Makes the function a wrapper of the library function `decl`, whose address was taken.
  void forwardToLibrary();

private:
  struct Cleanup {
    ir::Stmt *statement;
    const clang::VarDecl *owner = nullptr;
  };
  /// The temporaries of one full expression.
  struct Temporaries {
    /// Says which of those under a condition were made.
    ir::Block flags;
    ir::Block destructions;
    unsigned conditions = 0;
  };
  struct Jump {
    ir::Stmt *statement;
    /// How many cleanups are pending where it lands. For a `goto`, its `target` tells.
    size_t to;
    const clang::LabelDecl *target = nullptr;
    /// The variable that it returns, and so does not destroy.
    const clang::VarDecl *kept = nullptr;
    /// How many are pending where it stands.
    size_t from = 0;
  };
  struct Goto {
    ir::Stmt *statement;
    const clang::LabelDecl *target;
    std::vector<Cleanup> cleanups;
  };

  Context &context;
  ir::Builder &b;
  clang::ASTContext &ast;
  const clang::FunctionDecl &decl;
  ir::Function &function;
  /// What a constructor or destructor works on.
  Subobject subobject;
  CommentFinder &comments;

  /// These are patterns: each use takes a copy.
  llvm::DenseMap<const clang::ValueDecl *, ir::Expr *> places;
  llvm::DenseMap<const clang::OpaqueValueExpr *, ir::Expr *> opaqueValues;
  ir::Expr *thisObject = nullptr;
  ir::Expr *resultObject = nullptr;
  /// The aggregate whose default member initialisers are running, and the element being copied.
  ir::Expr *aggregateObject = nullptr;
  ir::Variable *arrayIndex = nullptr;

  /// What must run on leaving each enclosing scope, outermost first.
  std::vector<Cleanup> cleanups;
  size_t breakDepth = 0;
  size_t continueDepth = 0;
  Temporaries *temporaries = nullptr;
  llvm::DenseMap<const clang::LabelDecl *, std::pair<ir::Label *, size_t>> labels;
  std::vector<Goto> gotos;
  /// Those that wait for the end of their scope, and the variables in which they say where they
  /// were going and with what value.
  llvm::SmallVector<Jump, 0> longJumps;
  ir::Variable *chosenExit = nullptr, *returned = nullptr;
  /// Loop counters that stay between 0 and a constant.
  llvm::DenseMap<const clang::ValueDecl *, uint64_t> counterLimits;
  llvm::DenseMap<std::pair<const clang::Decl *, int64_t>, ir::Constant *> templateArguments;
  unsigned nesting = 0;
  /// The address of what is being lowered may be kept, so a constant cannot stand in for it.
  bool keepsAddress = false;

  // body.cpp
  void bindParameters();
  void bindCaptures(const clang::CXXRecordDecl &closure);
  void initializeMembers(const clang::CXXConstructorDecl &constructor);
  void queueMemberDestruction(const clang::CXXRecordDecl &record);
  void invokeLambda(const clang::CXXMethodDecl &invoker);
  /// Moves the builder to `location`, if that is in the user's code.
  void moveTo(clang::SourceLocation location);
  /// Counts a level of nesting, and reports an error past the limit.
  bool isTooDeep();
  void explain(llvm::StringRef term, const llvm::Twine &opencl, const llvm::Twine &reason = "");

  // statements.cpp
  void statement(const clang::Stmt &stmt, ir::Block &out);
  void statementWithoutComments(const clang::Stmt &stmt, ir::Block &out);
  void contents(const clang::CompoundStmt &compound, ir::Block &out);
  ir::Block scope(const clang::Stmt *stmt);
  /// Runs `fill`, inside braces of its own if anything is declared `first`.
  void withDeclarations(llvm::ArrayRef<const clang::Stmt *> first, ir::Block &out,
                        llvm::function_ref<void(ir::Block &)> fill);
  bool isFixed(const clang::Expr &condition) const;
  void ifStatement(const clang::IfStmt &stmt, ir::Block &out);
  void switchStatement(const clang::SwitchStmt &stmt, ir::Block &out);
  void caseStatement(const clang::SwitchCase &stmt, ir::Block &out);
  void returnStatement(const clang::ReturnStmt &stmt, ir::Block &out);
  ir::Label *labelOf(const clang::LabelDecl *label);

  // jumps.cpp
  ir::Block scope(llvm::function_ref<void(ir::Block &)> fill);
  void leaveScopes(size_t depth, ir::Block &out, const clang::VarDecl *kept = nullptr);
  void addJump(Jump jump, ir::Block &out);
  /// The long jumps that leave the scope whose cleanups start at `depth`.
  std::vector<Jump> takeJumpsOutOf(size_t depth);
  /// Ends that scope with its destructors, and sends the jumps through them.
  void shareDestructors(size_t depth, llvm::ArrayRef<Jump> leaving, ir::Block &out);
  void finishJumps();

  // loops.cpp
  void forLoop(const clang::ForStmt &stmt, ir::Block &out);
  void rangeLoop(const clang::CXXForRangeStmt &stmt, ir::Block &out);
  void conditionLoop(ir::Stmt::Kind kind, const clang::DeclStmt *variable, const clang::Expr *test,
                     const clang::Stmt &body, ir::Block &out);
  void loopWithInit(llvm::ArrayRef<const clang::Stmt *> init, ir::Block &out,
                    llvm::function_ref<void(ir::Stmt &)> fill);
  ir::Expr *loopCondition(const clang::DeclStmt *variable, const clang::Expr *test);
  void loopBody(ir::Stmt &loop, const clang::Stmt &body, const clang::Stmt *first = nullptr);
  void hintedLoop(const clang::AttributedStmt &stmt, ir::Block &out);

  // declarations.cpp
  void declarations(const clang::DeclStmt &stmt, ir::Block &out);
  void localVariable(const clang::VarDecl &variable, ir::Block &out);
  void spellBounds(ir::Type &type, const clang::DeclaratorDecl &declarator);
  ir::Expr *reference(const clang::DeclRefExpr &expr);
  ir::Expr *variableReference(const clang::VarDecl &variable, bool onlyReads);

  // inline_ptx.cpp
  void inlinePtx(const clang::GCCAsmStmt &stmt, ir::Block &out);

  // expressions.cpp
  ir::Type typeOf(const clang::Expr &expr) { return context.typeOf(expr.getType()); }
  /// The value of `expr`; for an lvalue, something that `Builder::place` can make the object.
  ir::Expr *value(const clang::Expr *expr);
  ir::Expr *valueByKind(const clang::Expr &expr);
  /// What a parameter, variable or field of type `type` gets: for a reference, an address.
  /// Unless that `isKept`, it need only last to the end of the full expression.
  ir::Expr *valueFor(clang::QualType type, const clang::Expr *expr, bool isKept = true);
  /// The value of an expression that may not be evaluated.
  ir::Expr *conditionalValue(const clang::Expr *expr);
  /// Its value if Clang can compute that, else null.
  ir::Expr *folded(const clang::Expr &expr);
  /// As the user spelled it if C takes that for a constant, else its value.
  ir::Expr *integerConstant(const clang::Expr &expr);
  ir::Expr *unsupported(const clang::Expr &expr, const llvm::Twine &construct,
                        const llvm::Twine &wayOut);
  ir::Expr *number(const clang::Expr &literal);
  ir::Expr *templateArgument(const clang::SubstNonTypeTemplateParmExpr &expr);
  ir::Expr *string(const clang::StringLiteral &literal);
  ir::Expr *sizeOf(const clang::UnaryExprOrTypeTraitExpr &expr);
  ir::Expr *objectOf(const clang::MemberExpr &expr);
  ir::Expr *member(const clang::MemberExpr &expr);
  ir::Expr *indexVariable(llvm::StringRef name, unsigned dimension);
  ir::Expr *conditional(const clang::AbstractConditionalOperator &expr);
  ir::Expr *statementValue(const clang::StmtExpr &expr);

  // macros.cpp
  /// `lowered` under the name of the macro that is exactly `expr`, if one is.
  ir::Expr *keepMacro(const clang::Expr &expr, ir::Expr *lowered);

  // operators.cpp
  ir::Expr *unary(const clang::UnaryOperator &expr);
  ir::Expr *binary(const clang::BinaryOperator &expr);
  ir::Expr *arithmetic(ir::Op op, ir::Expr *left, ir::Expr *right, const clang::Expr *count);
  bool isShiftInRange(const clang::Expr &count, uint64_t width) const;
  ir::Expr *assignment(const clang::BinaryOperator &expr);
  /// Stores `compute(old value)` in `target`, which is evaluated once, and gives either value.
  ir::Expr *update(const clang::Expr &target, ir::Block first, bool givesOldValue,
                   llvm::function_ref<ir::Expr *(ir::Expr *)> compute);
  ir::Expr *threeWayComparison(const clang::BinaryOperator &expr);

  // casts.cpp
  ir::Expr *conversion(const clang::CastExpr &expr);
  ir::Expr *convertNumber(ir::Expr *operand, const ir::Type &type, bool isWritten);
  ir::Expr *load(const clang::Expr &place);
  ir::Expr *classConversion(const clang::CastExpr &expr);
  ir::Expr *reinterpret(ir::Expr *object, const ir::Type &type);

  // calls.cpp
  /// `result` is where to build an object that is returned by address.
  ir::Expr *call(const clang::CallExpr &expr, ir::Expr *result = nullptr);
  ir::Expr *methodCall(const clang::CallExpr &expr, const clang::CXXMethodDecl &method,
                       llvm::SmallVector<ir::Expr *> arguments);
  ir::Expr *indirectCall(const clang::CallExpr &expr, llvm::SmallVector<ir::Expr *> arguments);
  ir::Expr *callConstructor(const clang::CXXConstructExpr &expr,
                            llvm::SmallVector<ir::Expr *> arguments);
  /// Calls a constructor or destructor. `isForPart` says that it is for a part of `subobject`.
  ir::Expr *callStructor(const clang::CXXMethodDecl &callee, llvm::ArrayRef<ir::Expr *> arguments,
                         bool isForPart);
  ir::Expr *compilerBuiltin(const clang::CallExpr &expr, const clang::FunctionDecl &callee);
  void addArguments(const clang::FunctionProtoType &prototype,
                    llvm::ArrayRef<const clang::Expr *> given,
                    llvm::SmallVectorImpl<ir::Expr *> &arguments);

  // lifetimes.cpp
  /// Runs `fill`, then destroys the temporaries that it made.
  void fullExpression(ir::Block &out, llvm::function_ref<void(ir::Block &)> fill);
  ir::Expr *fullValue(const clang::Expr *expr);
  /// Evaluates a full expression for its effects.
  void discard(const clang::Expr *expr, ir::Block &out);
  ir::Expr *temporary(const clang::Expr &init, bool lastsToEndOfScope);
  /// Null if destroying an object of `type` does nothing.
  ir::Stmt *destruction(ir::Expr *object, clang::QualType type, bool isBase = false);
  /// A loop that runs `fill` on elements `first` to `end` of an array or pointer.
  ir::Stmt *forEachElement(ir::Expr *array, ir::Expr *first, ir::Expr *end,
                           llvm::function_ref<void(ir::Expr *, ir::Block &)> fill);

  // initializers.cpp
  /// It needs the address of the object that it makes, or C has no expression for it.
  bool buildsInPlace(const clang::Expr *init);
  /// The value of an initialiser that does not build in place.
  ir::Expr *objectValue(const clang::Expr &init);
  void define(ir::Variable *variable, const clang::Expr &init, ir::Block &out);
  /// `object` is copied as often as needed.
  void initialize(ir::Expr *object, const clang::Expr *init, ir::Block &out);
  void initializeField(ir::Expr *object, const clang::FieldDecl &field, const clang::Expr &init,
                       ir::Block &out);
  void initializeParts(ir::Expr *object, const clang::Expr &list, ir::Block &out);
  void construct(ir::Expr *object, const clang::CXXConstructExpr &expr, ir::Block &out);
  /// Copies bytes, but none that a neighbouring object may be using.
  void store(ir::Expr *object, ir::Expr *value, clang::QualType type, ir::Block &out);

  // heap.cpp
  ir::Expr *newExpression(const clang::CXXNewExpr &expr);
  ir::Expr *deleteExpression(const clang::CXXDeleteExpr &expr);
};

} // namespace cuport::lower
