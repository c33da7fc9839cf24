// What lowering knows about the whole module. Each group of members has a file of that name.
#pragma once

#include "rewriters/ir/builder.h"
#include "rewriters/lower/comments.h"
#include "rewriters/lower/source.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"

namespace cuport::lower {

// names.cpp: readable C names for C++ entities. The namer makes them unique later.
std::string nameOf(const clang::TagDecl &tag);
void nameFunction(const clang::FunctionDecl &decl, ir::Function &function);
/// The text after `prefix` in one of the declaration's `annotate` attributes.
std::optional<llvm::StringRef> annotationOf(const clang::Decl &decl, llvm::StringRef prefix);
bool isUsers(const clang::Decl &decl);

// functions.cpp: the calling convention.
/// Copying or destroying it runs code, so the caller makes it and passes its address.
bool isPassedByAddress(clang::QualType type);
/// It only copies its arguments into every field, so it can return the object as a value.
bool returnsObject(const clang::CXXConstructorDecl &constructor);

struct RecordLayout {
  ir::Record *record = nullptr;
  /// By position in the class; null for one that lies in filler bytes or takes none.
  std::vector<ir::Field *> bases;
  std::vector<ir::Field *> fields;
  ir::Field *vtable = nullptr;
  /// Every part that holds data is a field, in order, so a C initialiser can list them.
  bool isPlain = true;
};

class Context {
public:
  Context(llvm::ArrayRef<clang::ASTContext *> units, ir::Module &module, Diagnostics &diagnostics)
      : units(units), ast(units.front()), b(module), diagnostics(diagnostics) {}

  llvm::ArrayRef<clang::ASTContext *> units;
  /// The unit being lowered.
  clang::ASTContext *ast;
  /// Its location is always in the user's code: inside a library, where the user entered it.
  ir::Builder b;
  Diagnostics &diagnostics;

  // lower.cpp
  void run();
  CommentFinder &comments(const clang::ASTContext &unit);
  /// The comments around a declaration outside any function.
  ir::Comments commentsOf(const clang::Decl &decl);
  Location locationOf(const clang::Decl &decl) const;
  unsigned unitOf(const clang::Decl &decl) const;
  /// The definition of `decl` in another unit.
  const clang::NamedDecl *definedElsewhere(const clang::NamedDecl &decl) const;
  /// Reports an error, and gives a stand-in so that lowering can go on to find the others.
  ir::Expr *unsupported(const llvm::Twine &construct, const llvm::Twine &wayOut,
                        const ir::Type &type = ir::Type::Int);

  // types.cpp
  ir::Type typeOf(clang::QualType type);
  bool isRepresentable(clang::QualType type) const;

  // records.cpp
  const RecordLayout &layoutOf(const clang::RecordDecl &decl);
  ir::Expr *baseOf(ir::Expr *object, const clang::CXXRecordDecl &derived,
                   const clang::CXXRecordDecl &base);
  /// The field's own storage: for a reference, the pointer.
  ir::Expr *fieldOf(ir::Expr *object, const clang::FieldDecl &field);

  // bit_fields.cpp
  ir::Expr *readBitField(ir::Expr *object, const clang::FieldDecl &field);
  ir::Expr *writeBitField(ir::Expr *object, const clang::FieldDecl &field, ir::Expr *value);

  // constants.cpp
  /// Null if C cannot write the value.
  ir::Expr *constantOf(const clang::APValue &value, clang::QualType type);
  ir::Expr *enumeratorOf(const clang::EnumConstantDecl &enumerator);
  /// The value of a `const` scalar that is known at translation, or null.
  ir::Expr *constantOf(const clang::VarDecl &variable);
  /// The one constant for each name and value.
  ir::Constant *intern(ir::Constant constant, const std::string &valueKey);

  // variables.cpp
  ir::Variable *moduleVariableOf(const clang::VarDecl &decl);

  // functions.cpp
  /// Declares the function, and queues its body. Null if no unit defines it.
  ir::Function *functionOf(const clang::FunctionDecl &decl);
  /// A function that takes the result's address if it needs one, `self` if given, then the rest.
  ir::Function *declare(const llvm::Twine &name, const clang::FunctionProtoType &prototype,
                        std::optional<ir::Type> self);

  // dispatch.cpp: OpenCL has no function pointers, so a number stands for each target.
  uint64_t numberOf(const clang::FunctionDecl &function);
  ir::Expr *pointerTo(const clang::FunctionDecl &function);
  /// Takes the number before the usual arguments. `owner` is set for a pointer to a method.
  ir::Function *dispatcherFor(const clang::FunctionProtoType &prototype,
                              const clang::CXXRecordDecl *owner);
  /// Calls the override of `method`; for a destructor that `deletes`, frees the object too.
  ir::Function *dispatcherFor(const clang::CXXMethodDecl &method, bool deletes = false);
  void setVirtualTables(ir::Expr *object, const clang::CXXRecordDecl &type, ir::Block &out);

private:
  struct Dispatcher {
    ir::Function *function;
    ir::Stmt *choice;
    const clang::CXXMethodDecl *method = nullptr;
    bool deletes = false;
    std::string signature;
    size_t candidatesSeen = 0;
  };

  std::map<const clang::ASTContext *, CommentFinder> commentFinders;
  llvm::StringMap<const clang::NamedDecl *> externalDefinitions;
  llvm::DenseMap<const clang::Decl *, ir::Alias *> aliases;
  std::deque<RecordLayout> layoutStore;
  llvm::DenseMap<const clang::Decl *, RecordLayout *> layouts;
  llvm::StringMap<RecordLayout *> sharedLayouts;
  ir::Record *methodPointer = nullptr;
  llvm::DenseMap<std::pair<const clang::FieldDecl *, unsigned>, ir::Function *> bitFieldAccessors;
  llvm::StringMap<ir::Constant *> constants;
  llvm::DenseMap<const clang::Decl *, ir::Variable *> variables;
  llvm::DenseMap<const clang::Decl *, ir::Function *> functions;
  std::deque<std::pair<const clang::FunctionDecl *, ir::Function *>> queue;
  std::deque<Dispatcher> dispatchers;
  llvm::SetVector<const clang::FunctionDecl *> addressTaken;
  llvm::SetVector<const clang::CXXRecordDecl *> constructedClasses;

  void collectRoots(const clang::Decl &decl, std::vector<const clang::NamedDecl *> &roots);
  std::optional<ir::Type> scalarOf(clang::QualType type) const;
  ir::Alias *aliasOf(const clang::NamedDecl &decl, const ir::Type &type);
  void layOut(const clang::RecordDecl &decl, RecordLayout &layout);
  ir::Function *bitFieldAccessor(const clang::FieldDecl &field, bool writes);
  void addDeviceVariable(ir::Variable *variable, const clang::VarDecl &decl);
  void writeBytes(const clang::APValue &value, clang::QualType type, uint64_t offset,
                  ir::DeviceVariable &out);
  void writeAddress(const clang::APValue &value, uint64_t offset, ir::DeviceVariable &out);
  ir::Expr *vtableOf(ir::Expr *object, const clang::CXXRecordDecl &type);
  ir::Expr *vtableNumber(const clang::CXXRecordDecl &type, int64_t offset);
  Dispatcher &addDispatcher(ir::Function *function, ir::Expr *selector, llvm::StringRef failure);
  void addCase(Dispatcher &dispatcher, ir::Expr *number, ir::Function *target, int64_t selfOffset,
               const clang::FunctionDecl *release);
  void addOverrides(Dispatcher &dispatcher, const clang::CXXRecordDecl &type);
  /// Gives each dispatcher the targets found since the last call.
  void extendDispatchers();
};

} // namespace cuport::lower
