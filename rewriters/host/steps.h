// The steps of the host rewriter, one to a file.
#pragma once

#include "rewriters/host/editor.h"
#include "rewriters/host/survey.h"

namespace cuport::host {

/// What takes the place of code that runs only on the device.
std::string deviceOnlyBody(const Tokens &tokens);

/// Each adds its part of the facts.
void findKernelUses(const Survey &survey, const Tokens &tokens, Facts &facts);
void findDefinitions(const Survey &survey, const Tokens &tokens, bool isLinked, Facts &facts);
/// `open` is the launch's `<<<`.
Place placeOfLaunch(size_t open, const Tokens &tokens);

/// Whether it may matter that the launch's sizes are evaluated before its arguments.
bool dependsOnOrder(const clang::CUDAKernelCallExpr &launch, const frontend::Unit &unit);
/// Whether it is a kernel that leaves the host's files.
bool isLeftToLauncher(const clang::ValueDecl &decl, const Editor &editor);
/// Whether a declaration can be taken out of the text.
bool canRemove(const clang::FunctionDecl &function, const Tokens &tokens);
/// Whether the host compiler may need the body to work out a type or a constant.
bool needsBody(const clang::FunctionDecl &function);

/// `k<<<g, b>>>(a)` becomes `kernels::k({g, b}, a)`, or else `(cuport::configure(g, b), k(a))`.
void rewriteLaunches(const Survey &survey, Editor &editor);

/// A kernel's body becomes `{ cuport::launch(k, a); }`.
void stubKernels(const Survey &survey, Editor &editor);

/// A `__device__` function leaves the file. Where host code names it, only its body does.
void removeDeviceFunctions(const Survey &survey, Editor &editor);

/// Host code says `cuport::managed(x)` for a `__managed__` variable.
void redirectManagedVariables(const Survey &survey, Editor &editor);

std::vector<Call> listCalls(const Survey &survey, const Tokens &tokens);

/// A lambda that reaches a kernel becomes a struct with the layout of its closure. The closure
/// types in the AST take the structs' names, so that `spell` prints those; symbols change with it.
void nameLambdas(const Survey &survey, Editor &editor, Diagnostics &diagnostics);

/// A call of a library that cuport lacks is an error, even where its header exists.
void refuseMissingLibraries(const Survey &survey, Editor &editor, Diagnostics &diagnostics);

bool isMacro(llvm::StringRef name, const Tokens &tokens);
/// `cuport::name`, or its reserved twin if the program has a macro of that name.
std::string shimFunction(llvm::StringRef name, const Tokens &tokens);
/// Ends the file by undefining the macros that would change the names in its table.
void undefineMacros(llvm::ArrayRef<Entity> entities, Editor &editor);

/// How to write these at the end of the file.
std::string spell(clang::QualType type, const clang::ASTContext &context);
std::string spell(llvm::ArrayRef<clang::TemplateArgument> arguments,
                  const clang::ASTContext &context);
/// The start of the table entry for a kernel or variable: see `Entity::opening`.
std::string entryOpening(const clang::ValueDecl &decl, const Survey &survey);

} // namespace cuport::host
