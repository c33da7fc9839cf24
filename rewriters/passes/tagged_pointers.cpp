// A pointer whose space is known only at run time is an integer with the space in its top byte.
// A global address has no tag, so the host reads and writes the same bits. With PTX the helpers
// make it a generic address, which needs no switch.
#include "rewriters/ir/builder.h"
#include "rewriters/opencl/helpers.h"
#include "rewriters/passes/passes.h"

#include "llvm/ADT/StringExtras.h"

#include <set>

namespace cuport::passes {
namespace {

using namespace ir;
using Effect = Builtin::Effect;

bool isThroughTag(Expr *expr) {
  Expr *root = rootOf(expr);
  return (root->is(Expr::Deref) || root->is(Expr::Index)) && root->operands[0]->type.isTagged();
}

class Untagger {
public:
  Untagger(Module &module, const opencl::Helpers &helpers, Diagnostics &diagnostics)
      : b(module), helpers(helpers), diagnostics(diagnostics) {
    word.alias = module.taggedPointer;
  }

  void run() {
    std::vector<Function *> functions = b.module.functions;
    for (Function *function : functions)
      forEachExpr(function->body, [&](Expr *&expr) {
        if (expr->is(Expr::Cast) && expr->type.isTagged() &&
            expr->operands[0]->type.is(Type::Pointer))
          tags.insert(expr->operands[0]->type.space);
      });
    tags.erase(Space::Tagged);
    tags.erase(Space::Global);
    for (Function *function : functions) {
      function->result = untagged(function->result);
      forEachStmt(function->body, [&](Stmt &stmt) {
        for (Expr **expr : {&stmt.expr, &stmt.step})
          if (*expr)
            *expr = value(*expr);
      });
    }
    for (Variable &variable : b.module.all<Variable>()) {
      variable.type = untagged(variable.type);
      if (anyExpr(variable.initializer, [](auto &part) { return part.type.isTagged(); }))
        diagnostics.unsupported(variable.location,
                                "a constant table of pointers whose type also points elsewhere",
                                "declare '" + variable.name + "' __device__");
    }
    for (Record &record : b.module.all<Record>())
      for (Field &field : record.fields)
        field.type = untagged(field.type);
    flatten(b.module);
  }

private:
  Builder b;
  const opencl::Helpers &helpers;
  Diagnostics &diagnostics;
  Type word = Type::ULong;
  /// The spaces other than global that some tagged pointer points into.
  std::set<Space> tags;
  std::vector<Function *> accessors;

  Type untagged(const Type &type) const {
    if (type.isTagged())
      return word.qualifiedLike(type);
    return type.element ? type.withElement(untagged(*type.element)) : type;
  }

  Expr *pointerInto(Space space, Expr *address, const Type &pointee) {
    if (space != Space::Global)
      address = b.intrinsic("cuport_address", Effect::None, Type::ULong, address);
    return b.node(Expr::Cast, Type::pointerTo(untagged(pointee), space), address);
  }

  /// A switch on the tag of `address`, over the spaces for which `fill` gives statements.
  Stmt *switchOnTag(Expr *address, llvm::function_ref<Block(Space)> fill) {
    Stmt *choice =
        b.statement(Stmt::Switch, b.intrinsic("cuport_space", Effect::None, Type::Int, address));
    auto add = [&](Space space, Expr *tag) {
      Block body = fill(space);
      if (body.empty())
        return;
      choice->body.push_back(b.statement(Stmt::Case, tag));
      llvm::append_range(choice->body, body);
      if (!body.back()->is(Stmt::Return))
        choice->body.push_back(b.statement(Stmt::Break));
    };
    for (Space space : tags) {
      Constant *tag = b.module.make<Constant>();
      tag->name = "CUPORT_" + nameOf(space).upper();
      tag->value = b.integer(0);
      tag->isPredefined = true;
      add(space, b.named(tag));
    }
    add(Space::Global, nullptr);
    return choice;
  }

  /// The function that loads, or stores, a `type` through a tagged pointer.
  Function *accessor(const Type &type, bool stores) {
    Type plain = untagged(type).unqualified(), object = plain;
    object.isVolatile = type.isVolatile;
    std::string name = (stores ? "store_" : "load_") +
                       std::string(type.isVolatile ? "volatile_" : "") + plain.word();
    for (Function *known : accessors)
      if (known->name == name && isSameType(known->result, plain))
        return known;
    Variable *at = b.variable("at", word), *given = b.variable("value", plain);
    Function *function = accessors.emplace_back(b.function(name, plain, {at}));
    auto access = [&](Expr *pointer) {
      Expr *place = b.deref(pointer);
      return b.statement(Stmt::Return, stores ? b.assign(place, b.use(given)) : place);
    };
    Expr *generic = b.node(Expr::Cast, Type::pointerTo(object, Space::Private), b.use(at));
    function->body = {
        b.ifThen(b.intrinsic("cuport_is_generic", Effect::None, Type::Bool, {}), {access(generic)}),
        switchOnTag(b.use(at), [&](Space space) -> Block {
          if (stores && space == Space::Constant)
            return {};
          return {access(pointerInto(space, b.use(at), object))};
        })};
    if (stores)
      function->parameters.push_back(given);
    return function;
  }

  Expr *bytesOf(Expr *count, uint64_t stride) {
    if (std::optional<int64_t> known = integerValue(count))
      return b.convert(b.integer(*known * stride, Type::Long), Type::ULong);
    Expr *bytes = b.cast(count, Type::ULong);
    return stride == 1 ? bytes
                       : b.binary(Op::Multiply, bytes, b.convert(b.integer(stride), Type::ULong));
  }

  Expr *advance(Op op, Expr *address, Expr *count, uint64_t stride) {
    return op == Op::Add ? advance(address, bytesOf(count, stride))
                         : b.binary(op, address, bytesOf(count, stride));
  }

  Expr *advance(Expr *address, Expr *bytes) {
    return b.intrinsic("cuport_advance", Effect::None, word, {address, bytes});
  }

  /// The tagged address of a place that is reached through one.
  Expr *addressOf(Expr *place) {
    Expr *whole = place->operands[0];
    Expr *base = whole->type.is(Type::Pointer) ? value(whole) : addressOf(whole);
    if (place->is(Expr::Index))
      return advance(Op::Add, base, value(place->operands[1]), place->type.size());
    if (place->is(Expr::Deref) || place->field->offset == 0)
      return base;
    return advance(base, b.convert(b.integer(place->field->offset), Type::ULong));
  }

  /// Applies `write` to the already rewritten `target`, which held a `type`.
  Expr *modify(Expr *write, Expr *target, const Type &type, Expr *given) {
    if (!type.isTagged() || write->op == Op::None) {
      write->operands[0] = target;
      if (given)
        write->operands[1] = given;
      write->type = untagged(write->type);
      return write;
    }
    bool adds =
        write->op == Op::Add || write->op == Op::PreIncrement || write->op == Op::PostIncrement;
    uint64_t stride = type.element->size();
    Expr *bytes = bytesOf(given ? given : b.integer(1), stride);
    Expr *result = b.assign(target, bytes, adds ? Op::Add : Op::Subtract);
    if (write->op != Op::PostIncrement && write->op != Op::PostDecrement)
      return result;
    return advance(adds ? Op::Subtract : Op::Add, result, b.integer(1), stride);
  }

  Expr *write(Expr *expr) {
    Expr *target = expr->operands[0];
    Type type = target->type;
    Expr *given = expr->is(Expr::Assign) ? value(expr->operands[1]) : nullptr;
    if (!isThroughTag(target))
      return modify(expr, value(target), type, given);
    if (given && expr->op == Op::None)
      return b.call(accessor(type, true), {addressOf(target), given});

    Block first;
    if (given)
      given = b.reusable(given, "value", first);
    Expr *at = b.save(addressOf(target), "at", first);
    Expr *held = b.save(b.call(accessor(type, false), b.copy(at)), "held", first);
    Expr *result = b.save(modify(expr, b.copy(held), type, given), "result", first);
    first.push_back(b.evaluate(b.call(accessor(type, true), {at, held})));
    return b.sequence(std::move(first), result);
  }

  bool accepts(const Builtin &builtin, size_t operand, Space space) const {
    if (builtin.role == Builtin::Role::Free)
      return space == Space::Global;
    if (builtin.isAtomic() && !builtin.isAssembly && space != Space::Global &&
        space != Space::Local)
      return false;
    // Otherwise it takes the spaces for which its helper exists.
    llvm::StringRef pattern = builtin.pattern;
    size_t at = pattern.find("$space" + std::to_string(operand));
    if (at == llvm::StringRef::npos)
      return true;
    auto isOutsideName = [](char c) { return !llvm::isAlnum(c) && c != '_' && c != '$'; };
    size_t begin = at;
    while (begin && !isOutsideName(pattern[begin - 1]))
      begin--;
    std::string name = (pattern.slice(begin, at) + nameOf(space) +
                        pattern.substr(at + 7).take_until(isOutsideName))
                           .str();
    return !llvm::StringRef(name).starts_with("cuport_") || llvm::StringRef(name).contains('$') ||
           helpers.defines(name);
  }

  /// Calls a built-in once for each space that its tagged operands, from `position` on, may have.
  Block dispatch(Expr *call, llvm::ArrayRef<Type> types, size_t position, Variable *result) {
    while (position < types.size() && !types[position].isTagged())
      position++;
    if (position == types.size())
      return {result ? b.set(result, call->type.is(Type::Pointer) ? tag(call) : call)
                     : b.evaluate(call)};
    return {switchOnTag(b.copy(call->operands[position]), [&](Space space) -> Block {
      bool writesThrough = !types[position].element->isConst;
      if (!accepts(*call->builtin, position, space) || (space == Space::Constant && writesThrough))
        return {};
      Expr *chosen = b.copy(call);
      chosen->operands[position] =
          pointerInto(space, chosen->operands[position], *types[position].element);
      if (chosen->type.isTagged())
        chosen->type.space = space;
      return dispatch(chosen, types, position + 1, result);
    })};
  }

  Expr *intrinsic(Expr *call, llvm::ArrayRef<Type> types) {
    for (auto [i, type] : llvm::enumerate(types))
      if (type.is(Type::Pointer) &&
          !accepts(*call->builtin, i, type.isTagged() ? Space::Global : type.space))
        diagnostics.unsupported(call->location,
                                "'" + call->builtin->cudaName + "' with a pointer into " +
                                    nameOf(type.space) + " memory",
                                "pass a pointer into global or shared memory");
    if (llvm::none_of(types, [](const Type &type) { return type.isTagged(); }))
      return call;
    Block first;
    for (Expr *&operand : call->operands)
      operand = b.reusable(operand, "argument", first);
    Variable *result =
        call->type.is(Type::Void) ? nullptr : b.variable("result", untagged(call->type));
    if (result)
      first.push_back(b.declare(result));
    llvm::append_range(first, dispatch(call, types, 0, result));
    return b.sequence(std::move(first), result ? b.use(result) : b.nothing());
  }

  Expr *tag(Expr *pointer) {
    if (!pointer->type.is(Type::Pointer) || pointer->type.space == Space::Global)
      return b.cast(pointer, word);
    return b.intrinsic("cuport_tag_$space0", Builtin::Role::Tag, word, pointer);
  }

  Expr *value(Expr *expr) {
    if (expr->location)
      b.location = expr->location;
    auto &operands = expr->operands;
    if (expr->writes())
      return write(expr);
    if (isThroughTag(expr))
      return b.call(accessor(expr->type, false), addressOf(expr));
    if ((expr->is(Expr::AddressOf) || expr->is(Expr::Decay)) && expr->type.isTagged())
      return addressOf(operands[0]);

    llvm::SmallVector<Type, 2> types;
    for (Expr *&operand : operands) {
      types.push_back(operand->type);
      operand = value(operand);
    }
    if (expr->is(Expr::Intrinsic))
      return intrinsic(expr, types);
    if (expr->is(Expr::Cast) && expr->type.isTagged())
      return tag(operands[0]);
    if ((expr->is(Op::Add) || expr->is(Op::Subtract)) && expr->type.isTagged()) {
      size_t pointer = types[0].isTagged() ? 0 : 1;
      return advance(expr->op, operands[pointer], operands[1 - pointer],
                     expr->type.element->size());
    }
    if (expr->is(Op::Subtract) && types[0].isTagged())
      return b.binary(Op::Divide,
                      b.cast(b.binary(Op::Subtract, operands[0], operands[1]), Type::Long),
                      b.convert(b.integer(types[0].element->size()), Type::Long));
    expr->type = untagged(expr->type);
    return expr;
  }
};

} // namespace

void lowerTaggedPointers(Module &module, const opencl::Helpers &helpers, Diagnostics &diagnostics) {
  Untagger(module, helpers, diagnostics).run();
}

} // namespace cuport::passes
