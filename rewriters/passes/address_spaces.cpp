// Infers where each pointer points, by following values from the kernels down.
//
// A variable has one space for all of its life. A function is analysed, and copied, once for each
// combination of its arguments' spaces. stored_pointers.h covers pointers in memory.
#include "rewriters/ir/builder.h"
#include "rewriters/passes/loaded_pointers.h"
#include "rewriters/passes/passes.h"
#include "rewriters/passes/stored_pointers.h"

#include <map>
#include <set>

namespace cuport::passes {
namespace {

using namespace ir;

/// Past this many copies of a function, further calls share one that takes tagged pointers.
constexpr size_t mostCopies = 32;

struct Instance {
  Function *function = nullptr;
  /// For each parameter; `Unknown` for one that is no pointer.
  std::vector<Space> arguments;
  llvm::DenseMap<Variable *, Space> variables;
  llvm::DenseSet<Variable *> inMemory;
  Space result = Space::Unknown;
  unsigned round = 0;
  Function *copy = nullptr;
};

/// A pointer that is only ever null may as well be global.
Space settled(Space space) { return space == Space::Unknown ? Space::Global : space; }

/// Whether elements may lie before the first of this array or pointer.
bool mayBeInside(const Expr &whole) { return !whole.is(Expr::Use) || whole.type.is(Type::Pointer); }

bool subtracts(const Expr &offset) {
  if (offset.is(Op::Subtract) || offset.is(Op::Negate))
    return true;
  return (offset.is(Op::Add) || offset.is(Op::Multiply) || offset.is(Expr::Cast)) &&
         llvm::any_of(offset.operands, [](const Expr *operand) { return subtracts(*operand); });
}

class Inference {
public:
  explicit Inference(Module &module) : b(module), stored(module) {}

  void run() {
    std::vector<Function *> originals = std::exchange(b.module.functions, {});
    llvm::erase_if(originals, [](Function *function) { return !function->kernel; });
    for (Phase each : {Phase::Infer, Phase::Settle}) {
      phase = each;
      do {
        changed = false;
        round++;
        visitRoots(originals);
        tagTablesOfShortPointers();
      } while (changed);
    }
    phase = Phase::Rewrite;
    for (Record &record : b.module.all<Record>())
      for (Field &field : record.fields)
        field.type = field.type.is(Type::Pointer) ? inSpace(field.type, stored.inField(field))
                                                  : asStored(field.type);
    for (Variable &variable : b.module.all<Variable>())
      if (variable.storage != Storage::Automatic)
        variable.type = asStored(variable.type);
    visitRoots(originals);
    nameCopies();
  }

private:
  /// `Infer` waits for an argument's space; `Settle` takes those still unknown as global.
  enum class Phase : uint8_t { Infer, Settle, Rewrite };

  Builder b;
  StoredPointers stored;
  std::map<std::pair<Function *, std::vector<Space>>, Instance> instances;
  llvm::DenseMap<Function *, size_t> instanceCounts;
  Instance *current = nullptr;
  Phase phase = Phase::Infer;
  unsigned round = 0;
  bool changed = false;

  void visitRoots(llvm::ArrayRef<Function *> kernels) {
    for (size_t i = 0; i < b.module.all<Variable>().size(); i++)
      if (Variable &table = b.module.all<Variable>()[i]; table.initializer)
        visit(table.initializer);
    for (Function *kernel : kernels) {
      std::vector<Space> arguments;
      arguments.reserve(kernel->parameters.size());
      for (const Variable *parameter : kernel->parameters)
        arguments.push_back(parameter->type.is(Type::Pointer) ? Space::Global : Space::Unknown);
      enter(kernel, arguments);
    }
  }

  /// AMD's local and private pointers are short. The printer can pad a field of them, unless its
  /// initialiser has nested braces.
  void tagTablesOfShortPointers() {
    for (Record &record : b.module.all<Record>())
      for (Field &field : record.fields) {
        const Type &type = field.type;
        if (!type.is(Type::Array) || !type.element->is(Type::Array) ||
            !type.innermost().is(Type::Pointer))
          continue;
        if (Space &slot = stored.ofType(type.innermost());
            slot == Space::Local || slot == Space::Private)
          widen(slot, Space::Tagged);
      }
  }

  Type asStored(const Type &type) {
    if (type.is(Type::Pointer))
      return inSpace(type, stored.ofType(type));
    return type.element ? type.withElement(asStored(*type.element)) : type;
  }

  Type inSpace(const Type &type, Space space) {
    if (!type.is(Type::Pointer))
      return asStored(type);
    Type result = type.withElement(asStored(*type.element));
    result.space = settled(space);
    return result;
  }

  Instance &enter(Function *function, std::vector<Space> arguments) {
    if (!instances.contains({function, arguments}) && instanceCounts[function]++ >= mostCopies)
      for (Space &space : arguments)
        space = space == Space::Unknown ? space : Space::Tagged;
    auto [entry, isNew] = instances.try_emplace({function, arguments});
    Instance &instance = entry->second;
    if (isNew) {
      instance.function = function;
      instance.arguments = arguments;
      instance.inMemory = addressTakenIn(function->body);
    }
    Instance *caller = std::exchange(current, &instance);
    if (phase == Phase::Rewrite && !instance.copy) {
      rewrite(instance);
    } else if (phase != Phase::Rewrite && std::exchange(instance.round, round) != round) {
      for (auto [parameter, space] : llvm::zip(function->parameters, instance.arguments))
        if (space != Space::Unknown)
          widen(slotOf(parameter), space);
      visit(function->body);
    }
    current = caller;
    return instance;
  }

  void rewrite(Instance &instance) {
    Cloner cloner(b.module);
    Function *copy = instance.copy = cloner.clone(*instance.function);
    for (auto [variable, space] : llvm::to_vector(instance.variables))
      instance.variables[cloner.copyOf(variable)] = space;
    instance.inMemory = addressTakenIn(copy->body);
    copy->result = inSpace(copy->result, instance.result);

    Block opening;
    for (auto [parameter, given] : llvm::zip(copy->parameters, instance.arguments)) {
      retype(parameter);
      if (parameter->type.space == given)
        continue;
      // The function points it somewhere else later.
      Variable *incoming = b.variable(parameter->name + "_given", inSpace(parameter->type, given));
      opening.push_back(b.declare(parameter, coerce(b.use(incoming), parameter->type.space)));
      parameter = incoming;
    }
    visit(copy->body);
    copy->body.insert(copy->body.begin(), opening.begin(), opening.end());
    b.module.functions.push_back(copy);
  }

  void retype(Variable *variable) {
    if (variable->storage != Storage::Automatic)
      return;
    bool isPointer = variable->type.is(Type::Pointer);
    variable->type = inSpace(variable->type, isPointer ? slotOf(variable) : Space::Unknown);
    if (!isPointer || !current->function->isUsers || variable->isGenerated)
      return;
    b.location = variable->location;
    if (variable->type.isTagged())
      b.explain("address space", "cuport_pointer",
                "'" + variable->name +
                    "' points into more than one kind of memory, so it carries a tag");
    else
      b.explain("address space", "__" + nameOf(variable->type.space),
                current->function->kernel && llvm::is_contained(current->copy->parameters, variable)
                    ? "the host can only pass pointers to global memory"
                    : "every value that '" + variable->name + "' is given points into " +
                          nameOf(variable->type.space).str() + " memory");
  }

  Space &slotOf(Variable *variable) {
    bool isStored = variable->storage != Storage::Automatic || current->inMemory.contains(variable);
    return isStored ? stored.ofType(variable->type) : current->variables[variable];
  }

  /// Where the space of the pointer held in `place` is kept.
  Space &slotOf(const Expr &place) {
    if (place.is(Expr::Use))
      return slotOf(place.variable);
    return place.field ? stored.inField(*place.field) : stored.ofType(place.type);
  }

  void widen(Space &slot, Space space) {
    changed |= join(slot, space) != slot;
    slot = join(slot, space);
  }

  Expr *coerce(Expr *pointer, Space space) {
    Type type = pointer->type.unqualified();
    if (type.space == space)
      return pointer;
    type.space = space;
    if (pointer->is(Expr::Integer))
      return b.zero(type);
    return b.node(Expr::Cast, type,
                  space == Space::Tagged ? pointer : b.node(Expr::Cast, Type::ULong, pointer));
  }

  /// The pointer `value`, in `space`, is put where `slot` says.
  void flow(Expr *&value, Space space, Space &slot) {
    if (phase == Phase::Rewrite)
      value = coerce(value, settled(slot));
    else
      widen(slot, space);
  }

  /// Two pointers that are compared, or chosen between, need the same space.
  Space meet(Expr *&first, Space firstSpace, Expr *&second, Space secondSpace) {
    Space both = join(firstSpace, secondSpace);
    if (phase == Phase::Rewrite) {
      first = coerce(first, settled(both));
      second = coerce(second, settled(both));
    }
    return both;
  }

  void visit(const Block &block) {
    forEachStmt(block, [&](Stmt &stmt) {
      if (stmt.variable && phase == Phase::Rewrite)
        retype(stmt.variable);
      if (stmt.step)
        visit(stmt.step);
      Space space = stmt.expr ? visit(stmt.expr) : Space::Unknown;
      if (!stmt.expr || !stmt.expr->type.is(Type::Pointer))
        return;
      if (stmt.is(Stmt::Declare))
        flow(stmt.expr, space, slotOf(stmt.variable));
      else if (stmt.is(Stmt::Return))
        flow(stmt.expr, space, current->result);
    });
  }

  /// The space that the value of `expr` points into, if it is a pointer.
  Space visit(Expr *&expr) {
    if (expr->is(Expr::AddressOf) || expr->is(Expr::Decay))
      return typed(*expr, visitPlace(expr->operands[0]));
    if (expr->is(Expr::Use) || expr->is(Expr::Member) || expr->is(Expr::Index) ||
        expr->is(Expr::Deref)) {
      visitPlace(expr);
      return expr->type.is(Type::Pointer) ? slotOf(*expr) : Space::Unknown;
    }
    llvm::SmallVector<Space, 4> spaces;
    for (Expr *&operand : expr->operands)
      spaces.push_back(visit(operand));
    return typed(*expr, combine(*expr, spaces));
  }

  Space typed(Expr &expr, Space space) {
    if (phase == Phase::Rewrite)
      expr.type = inSpace(expr.type, space);
    return expr.type.is(Type::Pointer) ? space : Space::Unknown;
  }

  /// The space that the object `expr` lies in.
  Space visitPlace(Expr *&expr) {
    Space space = Space::Private;
    if (expr->is(Expr::Use)) {
      space = expr->variable->space();
    } else if (expr->is(Expr::Member) || expr->is(Expr::Index) || expr->is(Expr::Deref)) {
      Expr *&whole = expr->operands[0];
      space = whole->type.is(Type::Pointer) ? visit(whole) : visitPlace(whole);
      if (expr->is(Expr::Index))
        visit(expr->operands[1]);
      if (expr->is(Expr::Index) && space == Space::Local && phase == Phase::Rewrite &&
          mayBeInside(*whole))
        wrap(expr->operands[1]);
    } else {
      visit(expr);
      return space;
    }
    typed(*expr, expr->type.is(Type::Pointer) ? slotOf(*expr) : Space::Unknown);
    return space;
  }

  /// Shared addresses have 32 bits in CUDA, so there `p[threadIdx.x - 1]` can mean `p[-1]`.
  void wrap(Expr *&offset) {
    if (offset->type.is(Type::UInt) && subtracts(*offset))
      offset = b.cast(offset, Type::Int);
  }

  Space combine(Expr &expr, llvm::ArrayRef<Space> spaces) {
    auto &operands = expr.operands;
    auto isPointer = [&](size_t i) { return operands[i]->type.is(Type::Pointer); };
    switch (expr.kind) {
    case Expr::String:
      return Space::Constant;
    case Expr::Unary:
      return spaces[0];
    case Expr::Binary:
      if (expr.op == Op::Comma)
        return spaces[1];
      if (expr.op == Op::Add && spaces[0] == Space::Local && phase == Phase::Rewrite)
        wrap(operands[1]);
      return isPointer(0) && isPointer(1) ? meet(operands[0], spaces[0], operands[1], spaces[1])
                                          : join(spaces[0], spaces[1]);
    case Expr::Conditional:
      return isPointer(1) ? meet(operands[1], spaces[1], operands[2], spaces[2]) : Space::Unknown;
    case Expr::Assign:
      if (isPointer(1))
        flow(operands[1], spaces[1], slotOf(*operands[0]));
      return spaces[0];
    case Expr::Cast:
      if (expr.keepsLayout && phase != Phase::Rewrite)
        noteOtherPart(*expr.type.element, spaces[0]);
      if (isPointer(0) && expr.type.size() > 1 && expr.type.isInteger() &&
          stored.makesPointersFromIntegers())
        flow(operands[0], spaces[0], stored.reinterpreted());
      return isPointer(0) ? spaces[0] : stored.reinterpreted();
    case Expr::Aggregate:
      fill(expr, spaces);
      return Space::Unknown;
    case Expr::Call:
      return call(expr, spaces);
    case Expr::Intrinsic:
      for (size_t i = 0; i < operands.size(); i++)
        if (isPointer(i))
          return spaces[i];
      return Space::Global;
    default:
      return Space::Unknown;
    }
  }

  /// A cast to a derived class may reach fields that the host wrote, but not in an object that a
  /// kernel made: one that it is given by value shows its whole type.
  void noteOtherPart(const Type &part, Space space) {
    if (part.is(Type::Struct) &&
        !llvm::is_contained({Space::Unknown, Space::Private, Space::Local}, space))
      changed |= stored.shareWithHost(part);
  }

  void fill(Expr &aggregate, llvm::ArrayRef<Space> spaces) {
    llvm::SmallVector<Field *> fields;
    if (Record *record = aggregate.type.record)
      for (Field &field : record->fields)
        if (!field.isFiller && (!aggregate.field || aggregate.field == &field))
          fields.push_back(&field);
    for (auto [i, part] : llvm::enumerate(aggregate.operands))
      if (part->type.is(Type::Pointer))
        flow(part, spaces[i],
             fields.empty() ? stored.ofType(*aggregate.type.element) : stored.inField(*fields[i]));
  }

  Space call(Expr &expr, std::vector<Space> spaces) {
    for (auto [argument, space] : llvm::zip(expr.operands, spaces)) {
      if (!argument->type.is(Type::Pointer))
        continue;
      if (space == Space::Unknown && phase == Phase::Infer && !isConstantExpression(argument))
        return Space::Unknown;
      space = settled(space);
    }
    Instance &callee = enter(expr.callee, std::move(spaces));
    if (phase == Phase::Rewrite) {
      expr.callee = callee.copy;
      for (auto [argument, space] : llvm::zip(expr.operands, callee.arguments))
        argument = coerce(argument, space);
    }
    return callee.result;
  }

  /// Copies of one function are named for the spaces in which they differ.
  void nameCopies() {
    llvm::DenseMap<Function *, std::vector<Instance *>> copies;
    for (auto &[key, instance] : instances)
      if (instance.copy)
        copies[instance.function].push_back(&instance);
    for (auto &[function, all] : copies) {
      // Parameters that always have the same space as each other need only one word.
      std::set<std::vector<Space>> named;
      for (size_t i = 0; i < function->parameters.size(); i++) {
        std::vector<Space> spaces;
        spaces.reserve(all.size());
        for (Instance *one : all)
          spaces.push_back(one->arguments[i]);
        if (!llvm::all_equal(spaces) && named.insert(spaces).second)
          for (Instance *one : all)
            one->copy->name += ("_" + nameOf(one->arguments[i])).str();
      }
    }
  }
};

} // namespace

void inferAddressSpaces(Module &module) {
  Inference(module).run();
  findLoadedPointers(module);
}

} // namespace cuport::passes
