#include "rewriters/ir/builder.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace cuport::ir {
namespace {

bool replaceAll(std::string &text, llvm::StringRef from, const std::string &to) {
  llvm::SmallVector<llvm::StringRef> parts;
  llvm::StringRef(text).split(parts, from);
  text = llvm::join(parts, to);
  return parts.size() > 1;
}

bool hasSameQualifiers(const Type &a, const Type &b) {
  return a.isConst == b.isConst && a.isVolatile == b.isVolatile &&
         (!a.element || hasSameQualifiers(*a.element, *b.element));
}

} // namespace

Variable *Builder::variable(const llvm::Twine &name, const Type &type) {
  Variable *variable = module.make<Variable>();
  variable->name = name.str();
  variable->type = type;
  variable->isGenerated = true;
  variable->location = location;
  return variable;
}

Label *Builder::label(const llvm::Twine &name) { return module.make(Label{name.str()}); }

Function *Builder::function(const llvm::Twine &name, const Type &result,
                            std::vector<Variable *> parameters) {
  Function *function = module.functions.emplace_back(module.make<Function>());
  function->name = name.str();
  function->result = result;
  function->parameters = std::move(parameters);
  function->location = location;
  return function;
}

void Builder::explain(llvm::StringRef term, const llvm::Twine &opencl, const llvm::Twine &reason) {
  if (location)
    module.changes.push_back({location, term.str(), opencl.str(), reason.str()});
}

Expr *Builder::node(Expr::Kind kind, const Type &type, llvm::ArrayRef<Expr *> operands) {
  Expr *expr = module.make<Expr>();
  expr->kind = kind;
  expr->type = type;
  expr->operands.assign(operands.begin(), operands.end());
  expr->location = location;
  return expr;
}

Expr *Builder::integer(int64_t value, const Type &type) {
  Expr *expr = node(Expr::Integer, type.unqualified());
  expr->bits = value;
  return expr;
}

Expr *Builder::floating(double value, const Type &type) {
  Expr *expr = node(Expr::Floating, type.unqualified());
  expr->real = value;
  return expr;
}

Expr *Builder::zero(const Type &type) {
  if (type.is(Type::Struct) || type.is(Type::Array))
    return node(Expr::Aggregate, type.unqualified());
  if (type.isArithmetic() && !type.is(Type::Bool))
    return convert(integer(0), type);
  return integer(0, type);
}

Expr *Builder::string(llvm::StringRef bytes) {
  Type character = Type::Char;
  character.isConst = true;
  Expr *expr = node(Expr::String, Type::pointerTo(character, Space::Constant));
  expr->text = bytes;
  return expr;
}

Expr *Builder::named(Constant *constant) {
  Expr *expr = node(Expr::Named, constant->value->type);
  expr->constant = constant;
  return expr;
}

Expr *Builder::use(Variable *variable) {
  Expr *expr = node(Expr::Use, variable->type);
  expr->variable = variable;
  return expr;
}

Expr *Builder::member(Expr *object, Field *field) {
  if (field->type.is(Type::Array))
    object = place(object);
  Expr *expr = node(Expr::Member, field->type.qualifiedLike(object->type), object);
  expr->field = field;
  return expr;
}

Expr *Builder::index(Expr *base, Expr *position) {
  if (base->is(Expr::Decay))
    base = base->operands[0];
  return node(Expr::Index, *base->type.element, {base, position});
}

Expr *Builder::deref(Expr *pointer) {
  if (pointer->is(Expr::AddressOf))
    return pointer->operands[0];
  return node(Expr::Deref, *pointer->type.element, pointer);
}

Expr *Builder::addressOf(Expr *expr) {
  expr = place(expr);
  if (expr->is(Expr::Deref))
    return expr->operands[0];
  if (expr->is(Expr::Sequence))
    return sequence(expr->statements, addressOf(expr->operands[0]));
  return node(Expr::AddressOf, Type::pointerTo(expr->type), expr);
}

Expr *Builder::decay(Expr *array) {
  return node(Expr::Decay, Type::pointerTo(*array->type.element), place(array));
}

Expr *Builder::partAt(Expr *object, Expr *offset, const Type &type) {
  auto view = [&](Expr *pointer, const Type &pointee) {
    Expr *result = cast(pointer, Type::pointerTo(pointee.qualifiedLike(object->type)));
    result->keepsLayout |= result != pointer;
    return result;
  };
  Expr *pointer = addressOf(object);
  if (integerValue(offset) != 0)
    pointer = binary(Op::Add, view(pointer, Type::Char), offset);
  return deref(view(pointer, type));
}

Expr *Builder::unary(Op op, Expr *operand) {
  if (isStep(op))
    operand = place(operand);
  Expr *expr = node(Expr::Unary, op == Op::Not ? Type::Bool : operand->type.unqualified(), operand);
  expr->op = op;
  return expr;
}

Expr *Builder::binary(Op op, Expr *left, Expr *right) {
  Type type = left->type.unqualified();
  if (isComparison(op) || op == Op::And || op == Op::Or)
    type = Type::Bool;
  else if (op == Op::Comma)
    type = right->type.unqualified();
  else if (right->type.is(Type::Pointer))
    type = type.is(Type::Pointer) ? Type::Long : right->type.unqualified();
  Expr *expr = node(Expr::Binary, type, {left, right});
  expr->op = op;
  return expr;
}

Expr *Builder::negation(Expr *condition) {
  if (condition->is(Op::Not))
    return condition->operands[0];
  bool isExact = condition->is(Expr::Binary) && isComparison(condition->op) &&
                 !condition->operands[0]->type.isFloating();
  if (!isExact)
    return unary(Op::Not, condition);
  static constexpr std::array opposites = {Op::GreaterEqual, Op::LessEqual, Op::Greater,
                                           Op::Less,         Op::NotEqual,  Op::Equal};
  Op opposite = opposites[static_cast<size_t>(condition->op) - static_cast<size_t>(Op::Less)];
  return binary(opposite, condition->operands[0], condition->operands[1]);
}

Expr *Builder::assign(Expr *target, Expr *value, Op op) {
  if (op == Op::None && target->type.isArithmetic())
    value = convert(value, target->type);
  Expr *expr = node(Expr::Assign, target->type.unqualified(), {place(target), value});
  expr->op = op;
  return expr;
}

Expr *Builder::conditional(Expr *condition, Expr *ifTrue, Expr *ifFalse) {
  return node(Expr::Conditional, ifTrue->type.unqualified(), {condition, ifTrue, ifFalse});
}

Expr *Builder::cast(Expr *expr, const Type &type) {
  const Type &from = expr->type;
  bool hasPointee = type.element && type.kind != Type::Array;
  if (isSameType(from, type) && (!hasPointee || hasSameQualifiers(*from.element, *type.element)))
    return expr;
  return node(Expr::Cast, type.unqualified(), expr);
}

Expr *Builder::convert(Expr *expr, const Type &type) {
  Expr *result = cast(expr, type);
  result->isImplicit |= result != expr;
  return result;
}

Expr *Builder::bitCast(Expr *expr, const Type &type) {
  if (type.isArithmetic() && expr->type.isArithmetic() && type.size() >= 4)
    return intrinsic("as_" + type.word(), Builtin::Effect::None, type.unqualified(), expr);
  std::string name = expr->type.word() + "_as_" + type.word();
  auto &records = module.all<Record>();
  auto known = llvm::find_if(records, [&](const Record &record) {
    return record.name == name && record.isUnion && record.fields.size() == 2 &&
           isSameType(record.fields[0].type, expr->type) && isSameType(record.fields[1].type, type);
  });
  Record *both = known == records.end() ? module.make<Record>() : &*known;
  if (both->fields.empty()) {
    both->name = name;
    both->isUnion = true;
    both->append("from", expr->type.unqualified());
    both->append("to", type.unqualified()).offset = 0;
    both->size = llvm::alignTo(type.size(), both->alignment);
  }
  Expr *holder = node(Expr::Aggregate, Type::of(both), expr);
  holder->field = &both->fields.front();
  return member(holder, &both->fields.back());
}

Expr *Builder::call(Function *callee, llvm::ArrayRef<Expr *> arguments) {
  Expr *expr = node(Expr::Call, callee->result, arguments);
  expr->callee = callee;
  return expr;
}

Expr *Builder::intrinsic(Builtin builtin, const Type &type, llvm::ArrayRef<Expr *> arguments) {
  Expr *expr = node(Expr::Intrinsic, type, arguments);
  std::string &pattern = builtin.pattern;
  auto next = [&] { return "$" + std::to_string(expr->operands.size()); };
  static const llvm::Regex bareName("^[A-Za-z_]([A-Za-z0-9_]|\\$space)*$");
  if (bareName.match(pattern)) {
    pattern += '(';
    for (size_t i = 0; i < arguments.size(); i++)
      pattern += (i ? ", $" : "$") + std::to_string(i);
    pattern += ')';
  }
  if (replaceAll(pattern, "$state", next()))
    expr->operands.emplace_back(addressOf(use(module.state)))->type.space = Space::Global;
  if (replaceAll(pattern, "$scratch", next()))
    expr->operands.emplace_back(decay(use(module.scratch)))->type.space = Space::Local;
  if (replaceAll(pattern, "$active", next())) {
    builtin.activeOperand = expr->operands.size();
    expr->operands.push_back(boolean(true));
  }
  expr->builtin = module.make(std::move(builtin));
  return expr;
}

Expr *Builder::intrinsic(const llvm::Twine &pattern, Builtin::Effect effect, const Type &type,
                         llvm::ArrayRef<Expr *> arguments) {
  Builtin builtin;
  builtin.pattern = pattern.str();
  builtin.effect = effect;
  return intrinsic(std::move(builtin), type, arguments);
}

Expr *Builder::intrinsic(const llvm::Twine &pattern, Builtin::Role role, const Type &type,
                         llvm::ArrayRef<Expr *> arguments) {
  Builtin builtin;
  builtin.pattern = pattern.str();
  builtin.setRole(role);
  return intrinsic(std::move(builtin), type, arguments);
}

Expr *Builder::fail(const llvm::Twine &reason) {
  Builtin builtin;
  builtin.pattern = "cuport_fail($state, $0)";
  builtin.effect = Builtin::Effect::Memory;
  builtin.exits = true;
  return intrinsic(std::move(builtin), Type::Void, string(reason.str()));
}

Expr *Builder::sequence(Block statements, Expr *value) {
  if (statements.empty())
    return value;
  Expr *expr = node(Expr::Sequence, value->type, value);
  expr->statements = std::move(statements);
  return expr;
}

Expr *Builder::place(Expr *expr) {
  if (isPlace(expr))
    return expr;
  auto &operands = expr->operands;
  Block first;
  if (expr->is(Expr::Member))
    return member(place(operands[0]), expr->field);
  if (expr->is(Expr::Index))
    return index(place(operands[0]), operands[1]);
  if (expr->is(Expr::Sequence))
    return sequence(expr->statements, place(operands[0]));
  if (expr->is(Op::Comma))
    return sequence({evaluate(operands[0])}, place(operands[1]));
  if (expr->is(Expr::Conditional))
    return deref(conditional(operands[0], addressOf(operands[1]), addressOf(operands[2])));
  if (expr->is(Expr::Assign) || expr->is(Op::PreIncrement) || expr->is(Op::PreDecrement)) {
    if (expr->is(Expr::Assign) && (hasSideEffects(operands[1]) || hasSideEffects(operands[0])))
      operands[1] = save(operands[1], "value", first);
    operands[0] = pinnedPlace(operands[0], first);
    first.push_back(evaluate(expr));
    return sequence(std::move(first), copy(operands[0]));
  }
  Expr *temporary = save(expr, "temporary", first);
  return sequence(std::move(first), temporary);
}

Expr *Builder::save(Expr *expr, const llvm::Twine &name, Block &out) {
  Variable *saved = variable(name, expr->type.unqualified());
  out.push_back(declare(saved, expr));
  return use(saved);
}

Expr *Builder::reusable(Expr *expr, const llvm::Twine &name, Block &out) {
  return hasSideEffects(expr) ? save(expr, name, out) : expr;
}

Expr *Builder::reusablePlace(Expr *expr, Block &out) {
  return hasSideEffects(expr) ? pinnedPlace(expr, out) : place(expr);
}

Expr *Builder::pinnedPlace(Expr *expr, Block &out) {
  expr = place(expr);
  if (expr->is(Expr::Use))
    return expr;
  if (expr->is(Expr::Member))
    return member(pinnedPlace(expr->operands[0], out), expr->field);
  if (expr->is(Expr::Sequence)) {
    llvm::append_range(out, expr->statements);
    return pinnedPlace(expr->operands[0], out);
  }
  Expr *pointer = addressOf(expr);
  // After spaces are inferred, the address must carry one too.
  if (pointer->is(Expr::AddressOf)) {
    Expr *root = rootOf(expr);
    pointer->type.space = root->variable ? root->variable->space() : root->operands[0]->type.space;
  }
  return deref(save(pointer, "target", out));
}

Stmt *Builder::statement(Stmt::Kind kind, Expr *expr, Block body) {
  Stmt *stmt = module.make<Stmt>();
  stmt->kind = kind;
  stmt->expr = expr;
  stmt->body = std::move(body);
  stmt->location = location;
  return stmt;
}

Stmt *Builder::declare(Variable *variable, Expr *value) {
  if (value && variable->type.isArithmetic())
    value = convert(value, variable->type);
  Stmt *stmt = statement(Stmt::Declare, value);
  stmt->variable = variable;
  return stmt;
}

void Builder::store(Expr *target, Expr *value, Block &out) {
  if (!target->type.is(Type::Array))
    return out.push_back(set(target, value));
  if (!value->is(Expr::Aggregate))
    internalError("an array is given something other than its elements", location);
  for (auto [i, element] : llvm::enumerate(value->operands))
    store(index(copy(target), integer(i)), element, out);
  if (value->operands.size() == target->type.count)
    return;
  Variable *i = variable("i", Type::Int);
  Block clear;
  store(index(target, use(i)), zero(*target->type.element), clear);
  out.push_back(countUp(i, integer(value->operands.size()), integer(target->type.count), clear));
}

Block Builder::withoutDeclarations(const Block &block, const llvm::DenseSet<Variable *> &wanted,
                                   Block &out) {
  Block kept;
  for (Stmt *stmt : block) {
    if (!stmt->is(Stmt::Declare) || !wanted.contains(stmt->variable)) {
      kept.push_back(stmt);
      continue;
    }
    stmt->variable->type = stmt->variable->type.withoutConst();
    if (Expr *value = std::exchange(stmt->expr, nullptr))
      store(use(stmt->variable), value, kept);
    out.push_back(stmt);
  }
  return kept;
}

void Builder::takeOverComments(const Stmt &old, Block &out, size_t first) {
  Comments comments = old.comments;
  if (out.size() == first && comments.before.empty() && comments.after.empty())
    return;
  if (out.size() == first)
    out.push_back(statement(Stmt::Empty));
  for (Stmt *stmt : llvm::drop_begin(out, first))
    if (stmt == &old)
      stmt->comments = {};
  std::vector<std::string> &before = out[first]->comments.before;
  before.insert(before.begin(), comments.before.begin(), comments.before.end());
  if (!comments.after.empty())
    out.back()->comments.after = comments.after;
}

Stmt *Builder::ifThen(Expr *condition, Block body, Block orElse) {
  Stmt *stmt = statement(Stmt::If, condition, std::move(body));
  stmt->orElse = std::move(orElse);
  return stmt;
}

Stmt *Builder::labelled(Stmt::Kind kind, Label *label) {
  Stmt *stmt = statement(kind);
  stmt->label = label;
  return stmt;
}

Stmt *Builder::countUp(Variable *counter, Expr *first, Expr *end, Block body) {
  Expr *isBefore = binary(Op::Less, use(counter), convert(end, counter->type));
  Stmt *loop = statement(Stmt::For, isBefore, std::move(body));
  loop->init = {declare(counter, first)};
  loop->step = unary(Op::PostIncrement, use(counter));
  return loop;
}

} // namespace cuport::ir
