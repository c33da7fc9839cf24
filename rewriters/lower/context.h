// What lowering knows about the whole module. Each group of members has a file of that name.
#pragma once

#include "rewriters/ir/builder.h"
#include "rewriters/lower/comments.h"
#include "rewriters/lower/source.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"

#include <map>
#include <set>

#include "llvm/ADT/MapVector.h"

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

// wide_integers.cpp: `__int128` is a vector of two halves, and its operators are helpers.
bool isWide(const ir::Type &type);
ir::Expr *wideConstant(ir::Builder &b, const llvm::APInt &value, const ir::Type &type);
/// A conversion from or to a wide type.
ir::Expr *convertWide(ir::Builder &b, ir::Expr *operand, const ir::Type &type);
/// A wide index or count as a `long`; anything else itself.
ir::Expr *narrowed(ir::Builder &b, ir::Expr *operand);
ir::Expr *wideArithmetic(ir::Builder &b, ir::Op op, ir::Expr *left, ir::Expr *right);

// subobjects.cpp
/// A base of an object whose class is `whole`, or that object itself.
struct Subobject {
  const clang::CXXRecordDecl *whole = nullptr;
  const clang::CXXRecordDecl *type = nullptr;
  int64_t offset = 0;

  static Subobject complete(const clang::CXXRecordDecl &type) { return {&type, &type, 0}; }
  bool isComplete() const { return whole == type; }
  /// A direct base, a virtual base, or itself.
  Subobject part(const clang::CXXRecordDecl &base) const;
  bool isVirtualBase(const clang::CXXRecordDecl &base) const;
  auto operator<=>(const Subobject &) const = default;
};

/// Visits each part of `object` that has a virtual table. The path to it has no virtual step, so
/// it starts at `object` or at one of its virtual bases.
void forEachDynamicPart(const Subobject &object,
                        llvm::function_ref<void(llvm::ArrayRef<Subobject> path)> visit);
/// The method that a virtual call of `method` on the last of `path` runs, and its object.
std::pair<const clang::CXXMethodDecl *, Subobject>
finalOverrider(const Subobject &object, llvm::ArrayRef<Subobject> path,
               const clang::CXXMethodDecl &method);

struct RecordLayout {
  ir::Record *record = nullptr;
  /// By position in the class; null for one that lies in filler bytes or takes none.
  std::vector<ir::Field *> bases;
  std::vector<ir::Field *> fields;
  ir::Field *vtable = nullptr;
  /// Every part that holds data is a field, in order, so a C initialiser can list them.
  bool isPlain = true;
};

/// Stands for a declaration in a table that outlives its AST, which linking may release and parse
/// again: the number of its unit, and its own.
using DeclKey = std::pair<unsigned, int64_t>;

// variables.cpp
/// The host's compiler would give an address, or a function's, a different value.
bool holdsAddress(clang::QualType type);

class Context {
public:
  Context(const UnitSource &source, ir::Module &module, Diagnostics &diagnostics, bool isForPeople)
      : b(module), diagnostics(diagnostics), isForPeople(isForPeople), source(source),
        units(source.count) {}

  /// The unit being lowered.
  clang::ASTContext *ast = nullptr;
  /// Its location is always in the user's code: inside a library, where the user entered it.
  ir::Builder b;
  Diagnostics &diagnostics;
  /// A person may edit the constants in what is written.
  const bool isForPeople;

  // lower.cpp
  void run();
  CommentFinder &comments(const clang::ASTContext &unit);
  /// The comments around a declaration outside any function.
  ir::Comments commentsOf(const clang::Decl &decl);
  Location locationOf(const clang::Decl &decl) const;
  /// Reports an error, and gives a stand-in so that lowering can go on to find the others.
  ir::Expr *unsupported(const llvm::Twine &construct, const llvm::Twine &wayOut,
                        const ir::Type &type = ir::Type::Int);

  // linking.cpp
  unsigned unitOf(const clang::Decl &decl) const;
  DeclKey keyOf(const clang::Decl &decl) const;
  /// The definition of `decl` in another unit.
  const clang::NamedDecl *definedElsewhere(const clang::NamedDecl &decl);

  // types.cpp
  ir::Type typeOf(clang::QualType type);
  bool isRepresentable(clang::QualType type) const;
  /// Reports a type that has another size on the host.
  void checkSharedWithHost(clang::QualType type);

  // wide_integers.cpp
  ir::Type wideType(bool isSigned);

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
  /// A constructor or destructor has a copy for each `part` that is a base with virtual bases.
  ir::Function *functionOf(const clang::FunctionDecl &decl, Subobject part = {});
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
  void setVirtualTables(ir::Expr *place, const Subobject &object, ir::Block &out);
  /// Like `baseOf`, for a `place` that is known to be `object`.
  ir::Expr *partOf(ir::Expr *place, const Subobject &object, const clang::CXXRecordDecl &base);

private:
  struct Dispatcher {
    ir::Function *function;
    ir::Stmt *choice;
    /// The class whose `method` it calls, or whose virtual `base` it finds.
    const clang::CXXRecordDecl *owner = nullptr;
    const clang::CXXMethodDecl *method = nullptr;
    const clang::CXXRecordDecl *base = nullptr;
    bool deletes = false;
    std::string signature;
    size_t candidatesSeen = 0;
    llvm::DenseSet<const ir::Constant *> seen;
  };
  struct Queued {
    const clang::FunctionDecl *decl;
    ir::Function *function;
    Subobject object;
  };

  struct Unit {
    /// These three are empty while it is absent. The definitions are those that others may use.
    clang::ASTContext *ast = nullptr;
    std::vector<const clang::NamedDecl *> roots;
    llvm::StringMap<const clang::NamedDecl *> definitions;
    /// Shows that a later parse numbers its declarations as the first did.
    size_t digest = 0;
    bool areRootsLowered = false;
    /// A key of `functions` points to one of its classes.
    bool hasLoweredParts = false;
    /// The symbols of its functions that have stand-ins.
    std::vector<std::string> wanted;
  };
  /// The definition that stands for a symbol in every unit.
  struct Export {
    DeclKey key;
    ir::Function *standIn = nullptr;
  };

  const UnitSource &source;
  std::vector<Unit> units;
  /// Of those in memory, oldest first.
  llvm::MapVector<const clang::ASTContext *, unsigned> unitNumbers;
  llvm::StringMap<Export> exports;
  std::map<const clang::ASTContext *, CommentFinder> commentFinders;
  llvm::DenseMap<DeclKey, ir::Alias *> aliases;
  std::deque<RecordLayout> layoutStore;
  llvm::DenseMap<DeclKey, RecordLayout *> layouts;
  llvm::StringMap<RecordLayout *> sharedLayouts;
  ir::Record *methodPointer = nullptr;
  ir::Record *wideRecords[2] = {};
  llvm::DenseMap<std::pair<DeclKey, unsigned>, ir::Function *> bitFieldAccessors;
  llvm::StringMap<ir::Constant *> constants;
  llvm::DenseMap<DeclKey, ir::Variable *> variables;
  uint64_t tableBytes = 0;
  std::map<std::pair<DeclKey, Subobject>, ir::Function *> functions;
  std::deque<Queued> queue;
  std::deque<Dispatcher> dispatchers;
  llvm::SetVector<const clang::FunctionDecl *> addressTaken;
  std::deque<Subobject> constructed;
  std::set<Subobject> constructedSet;

  void collectRoots(const clang::Decl &decl, Unit &unit);
  void lowerRoot(const clang::NamedDecl &root);
  void lowerLoadedUnits();
  /// Returns false once it has reported an error.
  bool load(unsigned number);
  void release(unsigned number);
  /// Releases units until the rest fit in `source.memoryBytes`. The queue must be empty.
  void makeRoom();
  /// Those that the tables of dispatch point into.
  llvm::DenseSet<unsigned> unitsInUse() const;
  Export *exportOf(const clang::NamedDecl &decl, std::string &symbol);
  ir::Variable *knownVariableFor(const clang::VarDecl &decl);
  /// What to call, if an absent unit defines `decl` and need not be parsed now.
  ir::Function *functionOfAbsentUnit(const clang::FunctionDecl &decl);
  void replaceStandIns();
  /// With the parameters and result that a call of `decl` has.
  ir::Function *declare(const clang::FunctionDecl &decl);
  std::optional<ir::Type> scalarOf(clang::QualType type) const;
  ir::Alias *aliasOf(const clang::NamedDecl &decl, const ir::Type &type);
  void layOut(const clang::RecordDecl &decl, RecordLayout &layout);
  ir::Function *bitFieldAccessor(const clang::FieldDecl &field, bool writes);
  void addDeviceVariable(ir::Variable *variable, const clang::VarDecl &decl);
  void writeBytes(const clang::APValue &value, clang::QualType type, uint64_t offset,
                  ir::DeviceVariable &out);
  void writeParts(const clang::APValue &value, const clang::CXXRecordDecl &type, uint64_t offset,
                  ir::DeviceVariable &out);
  void writeField(const clang::APValue &value, const clang::FieldDecl &field, uint64_t offset,
                  ir::DeviceVariable &out);
  void writeAddress(const clang::APValue &value, uint64_t offset, ir::DeviceVariable &out);
  ir::Expr *vtableOf(ir::Expr *object, const clang::CXXRecordDecl &type);
  /// What the virtual table of `part` holds once the constructor of `object` has started.
  ir::Expr *vtableNumber(const Subobject &object, const Subobject &part);
  ir::Expr *virtualBaseOf(ir::Expr *object, const clang::CXXRecordDecl &derived,
                          const clang::CXXRecordDecl &base);
  Dispatcher &addDispatcher(ir::Function *function, ir::Expr *selector, llvm::StringRef failure);
  void addCase(Dispatcher &dispatcher, ir::Expr *number, ir::Function *target, int64_t selfOffset,
               const clang::FunctionDecl *release);
  /// Moves the pointer that `result` returns to the base that the caller expects.
  void convertCovariant(ir::Stmt &result, clang::QualType given, clang::QualType wanted);
  void addCases(Dispatcher &dispatcher, const Subobject &object);
  /// Gives each dispatcher the targets found since the last call.
  void extendDispatchers();
};

} // namespace cuport::lower
