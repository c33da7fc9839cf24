// The device IR: typed, structured C that keeps the user's names, comments and constants.
//
// This header is its specification. A node means what the C of the same shape means. Every
// conversion is a `Cast`, so an operator's operands already have the type that it works in.
// Expressions and statements are trees: no node has two parents. The module owns them all.
#pragma once

#include "rewriters/device.h"
#include "rewriters/ir/type.h"

#include "llvm/ADT/SmallVector.h"

namespace cuport::ir {

struct Function;
struct Stmt;
using Block = std::vector<Stmt *>;

/// A name for a value known at translation: a macro, an enumerator or a `constexpr` scalar.
struct Constant {
  std::string name;
  Expr *value = nullptr;
  bool isEnumerator = false;
  /// An argument of a template, which each function that uses it declares for itself.
  bool isLocal = false;
  /// OpenCL C defines it too, with the same type and value.
  bool isPredefined = false;
  Location location;
  Comments comments;
};

enum class Storage : uint8_t {
  /// A local variable or a parameter. The other kinds belong to the module.
  Automatic,
  /// `__shared__`, and `extern __shared__`.
  Shared,
  DynamicShared,
  /// `__device__`, `__managed__` or a static local; and `__constant__`.
  Device,
  DeviceConstant,
  /// A table that never changes, written out in the OpenCL source.
  ReadOnly,
  /// The shim's block for printing, failing and allocating.
  State,
  /// Local memory for warp operations and votes.
  Scratch,
  /// The flag that PTX's `add.cc` leaves for `addc`, of which each thread has one.
  Carry,
};

struct Variable {
  std::string name;
  Type type;
  Storage storage = Storage::Automatic;
  /// The user did not choose the name, so it gives way to theirs.
  bool isGenerated = false;
  /// The macro before its declaration, if it was moved to the top of a resumable kernel.
  llvm::StringRef keptBy;
  /// 0 for the type's own.
  uint64_t alignment = 0;
  /// The value of a `ReadOnly` table.
  Expr *initializer = nullptr;
  /// The value of a local integer that is a constant in C++.
  std::optional<int64_t> knownValue;
  /// The module variable whose address this parameter carries.
  Variable *carries = nullptr;
  Location location;
  Comments comments;

  /// Where the variable itself lives.
  Space space() const;
};

/// A variable that the shim allocates.
struct DeviceVariable {
  Variable *variable;
  /// Complete but for the names, which are settled last.
  device::Variable description;
  /// The variable for each of `description.addresses`.
  std::vector<Variable *> targets;
};

/// An operation of OpenCL C or of a helper; docs/device-library.md explains the parts.
struct Builtin {
  /// `Group` is a value that is the same across the work-group, such as its size.
  enum class Effect : uint8_t { None, Group, Thread, Memory, Warp, Block };
  enum class Role : uint8_t {
    Other,
#define CUPORT_ROLE(name, word, effect) name,
#include "rewriters/ir/roles.def"
  };

  /// Only for messages.
  std::string cudaName;
  /// `$N` and `$spaceN` refer to operands; no other placeholder is left.
  std::string pattern;
  Effect effect = Effect::None;
  Role role = Role::Other;
  /// The axis of an index, from 0.
  unsigned dimension = 0;
  /// The operand that says whether this work-item takes part.
  std::optional<unsigned> activeOperand;
  /// The thread must not go on afterwards.
  bool exits = false;
  /// Inline PTX. Its role is that of its weightiest instruction, and says nothing of its operands.
  bool isAssembly = false;
  /// It meets other threads too often, or has effects between, to be run again from its start.
  bool runsOnce = false;

  /// Sets the effect too.
  void setRole(Role to);
  /// Gives a `size_t` in OpenCL where CUDA has an `unsigned`.
  bool isIndex() const { return role >= Role::ThreadIndex && role <= Role::GridSize; }
  bool isAtomic() const { return role >= Role::Atomic && role <= Role::CompareAndSwap; }
  bool usesHeap() const { return role == Role::Allocate || role == Role::Free; }
  bool waitsForMask() const { return role >= Role::WarpBarrier && role <= Role::MixedWarp; }
  bool isConvergent() const { return effect == Effect::Warp || effect == Effect::Block; }
};

enum class Op : uint8_t {
  None,
  Negate,
  Complement,
  Not,
  PreIncrement,
  PreDecrement,
  PostIncrement,
  PostDecrement,
  Multiply,
  Divide,
  Remainder,
  Add,
  Subtract,
  ShiftLeft,
  ShiftRight,
  Less,
  Greater,
  LessEqual,
  GreaterEqual,
  Equal,
  NotEqual,
  BitAnd,
  BitXor,
  BitOr,
  And,
  Or,
  Comma,
};

llvm::StringRef spellingOf(Op op);
inline bool isComparison(Op op) { return op >= Op::Less && op <= Op::NotEqual; }
inline bool isStep(Op op) { return op >= Op::PreIncrement && op <= Op::PostDecrement; }
inline bool isShift(Op op) { return op == Op::ShiftLeft || op == Op::ShiftRight; }

struct Expr {
  enum Kind : uint8_t {
    /// `bits`, sign-extended if signed. A pointer type makes it null, and `void` nothing at all.
    Integer,
    /// `real`.
    Floating,
    /// The bytes in `text`, as a pointer into constant memory.
    String,
    /// `constant`.
    Named,
    /// The size of the type of [0], which is not evaluated.
    SizeOf,
    /// `variable`.
    Use,
    /// [0].`field`
    Member,
    /// [0][[1]], where [0] is a pointer or an array.
    Index,
    Deref,
    AddressOf,
    /// The address of the first element of the array [0].
    Decay,
    Unary,
    Binary,
    /// [0] = [1], or [0] `op`= [1].
    Assign,
    Conditional,
    Cast,
    /// `callee`, or `builtin`, applied to the operands.
    Call,
    Intrinsic,
    /// The first elements, or fields that are not filler; the rest is zero. For a union, `field`.
    Aggregate,
    /// Runs `statements`, then gives [0]. What they declare lasts to the end of the enclosing
    /// block. Unlike a comma, it is a place if [0] is. `flatten` removes these.
    Sequence,
  };

  Kind kind = Integer;
  Op op = Op::None;
  /// A cast that the user did not write, and that C makes by itself in the same position.
  bool isImplicit = false;
  /// A pointer cast between a class and a part of it, which reinterprets no bytes.
  bool keepsLayout = false;
  bool isParenthesized = false;
  /// A call that evaluates its last operand first, as an assignment does.
  bool isRightToLeft = false;
  /// How many operands of a call are each evaluated before all that follow.
  unsigned leading = 0;
  Type type;
  llvm::SmallVector<Expr *, 2> operands;
  uint64_t bits = 0;
  double real = 0;
  /// For a number, the user's spelling without its suffix.
  std::string text;
  Constant *constant = nullptr;
  Variable *variable = nullptr;
  Field *field = nullptr;
  Function *callee = nullptr;
  const Builtin *builtin = nullptr;
  Block statements;
  Location location;

  bool is(Kind other) const { return kind == other; }
  bool is(Op other) const { return op == other && (kind == Unary || kind == Binary); }
  bool is(Builtin::Role role) const { return builtin && builtin->role == role; }
  /// Assigns to [0], or steps it.
  bool writes() const { return kind == Assign || (kind == Unary && isStep(op)); }
};

struct Label {
  std::string name;
};

struct Stmt {
  enum Kind : uint8_t {
    /// Only carries comments.
    Empty,
    /// { `body` }
    Scope,
    /// `variable`, set to `expr` if there is one.
    Declare,
    Evaluate,
    /// if (`expr`) `body` else `orElse`
    If,
    /// for (`init`; `expr`; `step`) `body`; every part is optional.
    For,
    While,
    DoWhile,
    /// switch (`expr`) `body`
    Switch,
    /// The label `case expr:`, or `default:` without `expr`.
    Case,
    Break,
    Continue,
    Return,
    Goto,
    /// Where `label` is.
    Target,
  };

  Kind kind = Empty;
  /// The user wrote braces around `body`, or around `orElse`.
  bool bracesBody = false;
  bool bracesElse = false;
  /// The user declared it together with the statement before.
  bool continuesDeclaration = false;
  /// A `Return` after a failure, which every caller repeats.
  bool endsThread = false;
  Expr *expr = nullptr;
  Expr *step = nullptr;
  Block init;
  Block body;
  Block orElse;
  Variable *variable = nullptr;
  Label *label = nullptr;
  /// What follows `#pragma` before a loop.
  std::string pragma;
  Location location;
  Comments comments;

  bool is(Kind other) const { return kind == other; }
  bool isLoop() const { return kind == For || kind == While || kind == DoWhile; }
};

struct Function {
  std::string name;
  /// Added to the name, in this order, for as long as another function shares it.
  std::vector<std::string> distinctions;
  Type result;
  std::vector<Variable *> parameters;
  Block body;
  /// The local constants that `body` uses; known once names are settled.
  std::vector<Constant *> constants;
  /// Set for a kernel; its name and signature are settled last.
  std::optional<device::Kernel> kernel;
  /// A kernel whose threads may wait for each other at different places.
  bool isResumable = false;
  /// Set for the direct form of such a kernel.
  const Function *formOf = nullptr;
  /// It belongs to such a form, so PoCL never gets it.
  bool isDirect = false;
  /// A kernel whose lanes were seen to exchange values with no barrier.
  bool exchangesInStep = false;
  /// Printed on a line before the function.
  std::string attributes;
  /// From the user's source, as opposed to a library header or a pass.
  bool isUsers = false;
  Location location;
  Comments comments;
};

struct Module {
  /// After `orderFunctions`, only those that a kernel reaches, with callees first.
  std::vector<Function *> functions;
  std::vector<DeviceVariable> deviceVariables;
  Variable *state = nullptr;
  Variable *scratch = nullptr;
  Variable *carry = nullptr;
  /// The type name for an 8-byte tagged pointer.
  Alias *taggedPointer = nullptr;
  /// The comment that opens the user's file.
  std::vector<std::string> heading;
  /// Helpers written for this module, in the format of the helper files.
  std::string helpers;
  std::vector<device::Change> changes;

  Module();
  Module(const Module &) = delete;
  Module &operator=(const Module &) = delete;

  template <class Node> Node *make(Node node = {}) {
    return &std::get<std::deque<Node>>(nodes).emplace_back(std::move(node));
  }
  template <class Node> std::deque<Node> &all() { return std::get<std::deque<Node>>(nodes); }

private:
  template <class... Node> using Arenas = std::tuple<std::deque<Node>...>;
  Arenas<Alias, Builtin, Constant, Expr, Function, Label, Record, Stmt, Variable> nodes;
};

} // namespace cuport::ir
