// An interpreter of the IR that works on all lanes of a warp at once.
#include "rewriters/passes/trial.h"

#include "rewriters/ir/walk.h"

#include "llvm/Support/MathExtras.h"
#include "llvm/Support/SaveAndRestore.h"

#include <map>

namespace cuport::passes::trial {
namespace {

using namespace ir;

/// A loop gets fewer rounds once it has been seen, so that nesting does not multiply the work.
constexpr unsigned firstRounds = 16, laterRounds = 2, mostStatements = 4000;

/// The threads that a row of a block with several rows is taken to have at least.
constexpr unsigned narrowestRow = 8;

Value known(int64_t number) { return {Value::Known, number}; }

template <class Compute> Values each(Compute compute) {
  Values values;
  for (unsigned lane = 0; lane < warpSize; lane++)
    values[lane] = compute(lane);
  return values;
}

Values all(Value value) {
  return each([&](unsigned) { return value; });
}

template <class Test> Lanes where(Lanes lanes, Test test) {
  for (unsigned lane = 0; lane < warpSize; lane++)
    if (lanes >> lane & 1 && !test(lane))
      lanes &= ~(1u << lane);
  return lanes;
}

Value convert(Value value, const Type &type) {
  if (type.is(Type::Pointer))
    return value;
  if (value.base || !type.isInteger())
    return {type.isFloating() ? Value::Data : Value::Given};
  unsigned bits = 8 * type.size();
  value.number = type.is(Type::Bool) ? value.number != 0
                 : type.isSigned()   ? llvm::SignExtend64(value.number, bits)
                                     : value.number & llvm::maskTrailingOnes<uint64_t>(bits);
  return value;
}

Value advance(Value address, Value count, int64_t size) {
  return {std::max(address.source, count.source),
          int64_t(address.number + uint64_t(count.number) * size), address.base};
}

/// A value that follows from the launch is larger than a known one, so checks of bounds pass.
Value compare(Op op, Value a, Value b) {
  if (a.source == Value::Data || b.source == Value::Data)
    return {Value::Data};
  std::strong_ordering order = b.source == Value::Given || a.base != b.base
                                   ? std::strong_ordering::less
                               : a.source == Value::Given ? std::strong_ordering::greater
                                                          : a.number <=> b.number;
  if (order == 0)
    return known(op == Op::Equal || op == Op::LessEqual || op == Op::GreaterEqual);
  bool wantsLess = op == Op::Less || op == Op::LessEqual;
  return known(op == Op::NotEqual || (op != Op::Equal && wantsLess == (order < 0)));
}

Value calculate(Op op, Value a, Value b, const Type &left, const Type &right) {
  if (isComparison(op))
    return compare(op, a, b);
  if (left.is(Type::Pointer) && right.isInteger())
    return advance(a, b, (op == Op::Add ? 1 : -1) * int64_t(left.element->size()));
  if (right.is(Type::Pointer) && left.isInteger())
    return advance(b, a, right.element->size());
  if (op == Op::Multiply && (a == known(0) || b == known(0)))
    return known(0);
  if (a.source != Value::Known || b.source != Value::Known || !left.isInteger())
    return {std::max({a.source, b.source, Value::Given})};
  uint64_t x = a.number, y = b.number;
  switch (op) {
  case Op::Add:
    return known(x + y);
  case Op::Subtract:
    return known(x - y);
  case Op::Multiply:
    return known(x * y);
  case Op::Divide:
  case Op::Remainder:
    return b.number <= 0 ? Value()
                         : known(op == Op::Divide ? a.number / b.number : a.number % b.number);
  case Op::ShiftLeft:
    return known(x << y % 64);
  case Op::ShiftRight:
    return known(left.isSigned() ? a.number >> y % 64 : x >> y % 64);
  case Op::BitAnd:
    return known(x & y);
  case Op::BitOr:
    return known(x | y);
  case Op::BitXor:
    return known(x ^ y);
  default:
    return {};
  }
}

/// The block is one warp wide, and the first of its grid.
Value builtinValue(const Builtin &builtin, unsigned lane) {
  using Role = Builtin::Role;
  if (builtin.role == Role::Rank || builtin.role == Role::ThreadIndex)
    return known(builtin.dimension == 0 ? lane : 0);
  if (builtin.role == Role::BlockIndex)
    return known(0);
  if (builtin.role == Role::BlockSize)
    return known(builtin.dimension == 0 ? warpSize : 1);
  return {builtin.effect >= Builtin::Effect::Thread ? Value::Data : Value::Given};
}

class Interpreter {
public:
  explicit Interpreter(Watcher &watcher) : watcher(watcher) {}

  Values call(const Function &function, llvm::ArrayRef<Values> arguments, Lanes lanes) {
    for (auto [parameter, values] : llvm::zip(function.parameters, arguments))
      store(addressOf(parameter), values, parameter->type, lanes);
    llvm::SaveAndRestore outer(result, all({}));
    run(function.body, lanes);
    return result;
  }

  Lanes outside = 0;

private:
  struct Branches {
    Lanes taken, notTaken;
  };

  static Values addressOf(const Variable *variable) { return all({Value::Known, 0, variable}); }

  void forget(const Variable *variable, int64_t from = 0, int64_t to = INT64_MAX) {
    cells.erase(cells.lower_bound({variable, from}), cells.lower_bound({variable, to}));
  }

  /// Only a lane's own scalars are remembered.
  void store(const Values &addresses, const Values &values, const Type &type, Lanes lanes) {
    where(lanes, [&](unsigned lane) {
      auto [source, offset, base] = addresses[lane];
      if (source != Value::Known)
        forget(base);
      else if (!type.isScalar())
        forget(base, offset,
               offset + std::min<uint64_t>(type.size(), INT64_MAX - std::max<int64_t>(offset, 0)));
      else if (base && base->storage == Storage::Automatic)
        cells[{base, offset}][lane] = convert(values[lane], type);
      return true;
    });
  }

  Values load(const Values &addresses, const Type &type, Lanes lanes) {
    const Value &first = addresses[lanes ? std::countr_zero(lanes) : 0];
    bool isCommon = where(lanes, [&](unsigned lane) { return addresses[lane] == first; }) == lanes;
    auto cell = cells.end();
    return each([&](unsigned lane) {
      auto [source, offset, base] = addresses[lane];
      if (cell == cells.end() || cell->first != std::pair(base, offset))
        cell = cells.find({base, offset});
      if (source == Value::Known && cell != cells.end())
        return convert(cell->second[lane], type);
      return convert({isCommon && source != Value::Data ? Value::Given : Value::Data}, type);
    });
  }

  void report(Expr &place, bool isWrite, const Values &addresses, Lanes lanes) {
    if (Lanes sharing = where(lanes, [&](unsigned lane) { return isShared(addresses[lane].base); }))
      watcher.access(place, isWrite, addresses, sharing);
  }

  Values locate(Expr &place, Lanes lanes) {
    if (place.is(Expr::Use))
      return addressOf(place.variable);
    if (!isPlace(&place)) {
      evaluate(place, lanes);
      return all({});
    }
    Expr &whole = *place.operands[0];
    Values start = whole.type.is(Type::Pointer) ? evaluate(whole, lanes) : locate(whole, lanes);
    if (place.is(Expr::Deref))
      return start;
    bool isMember = place.is(Expr::Member);
    Values index = isMember ? all(known(place.field->offset)) : evaluate(*place.operands[1], lanes);
    if (whole.type.is(Type::Array) && whole.type.count != 0) {
      Lanes beyond = where(lanes, [&](unsigned lane) {
        return index[lane].source == Value::Known &&
               uint64_t(index[lane].number) >= whole.type.count;
      });
      outside |= lanes & ~beyond & 1 ? beyond : 0;
    }
    int64_t size = isMember ? 1 : place.type.size();
    return each([&](unsigned lane) { return advance(start[lane], index[lane], size); });
  }

  Values write(Expr &expr, Lanes lanes) {
    Expr &place = *expr.operands[0];
    const Type &given = expr.is(Expr::Assign) ? expr.operands[1]->type : Type(Type::Int);
    Values fresh = expr.is(Expr::Assign) ? evaluate(*expr.operands[1], lanes) : all(known(1));
    Values addresses = locate(place, lanes), old = load(addresses, place.type, lanes);
    if (expr.op != Op::None) {
      bool rises = expr.op == Op::PreIncrement || expr.op == Op::PostIncrement;
      Op op = !isStep(expr.op) ? expr.op : rises ? Op::Add : Op::Subtract;
      report(place, false, addresses, lanes);
      fresh = each(
          [&](unsigned lane) { return calculate(op, old[lane], fresh[lane], place.type, given); });
    }
    report(place, true, addresses, lanes);
    store(addresses, fresh, place.type, lanes);
    return expr.op == Op::PostIncrement || expr.op == Op::PostDecrement ? old : fresh;
  }

  /// A lane whose way depends on the data takes neither branch.
  Branches decide(Expr &condition, Lanes lanes) {
    Values values = evaluate(condition, lanes);
    lanes = where(lanes, [&](unsigned lane) { return values[lane].source != Value::Data; });
    Lanes taken = where(lanes, [&](unsigned lane) { return values[lane] != known(0); });
    return {taken, lanes & ~taken};
  }

  Values choose(Expr &expr, Lanes lanes) {
    Branches first = decide(*expr.operands[0], lanes);
    Values ifSo = expr.is(Op::Or) ? all(known(1)) : evaluate(*expr.operands[1], first.taken);
    Values ifNot =
        expr.is(Op::And) ? all(known(0)) : evaluate(*expr.operands.back(), first.notTaken);
    return each([&](unsigned lane) {
      return first.taken >> lane & 1      ? ifSo[lane]
             : first.notTaken >> lane & 1 ? ifNot[lane]
                                          : Value{Value::Data};
    });
  }

  Value apply(const Expr &expr, llvm::ArrayRef<Values> operands, unsigned lane) {
    if (expr.is(Expr::Intrinsic)) {
      Value value = builtinValue(*expr.builtin, lane);
      for (const Values &operand : operands)
        value.source = std::max(value.source, operand[lane].source);
      return value;
    }
    if (expr.is(Expr::Cast) || expr.is(Op::Comma))
      return operands.back()[lane];
    if (!expr.is(Expr::Unary) && !expr.is(Expr::Binary))
      return {};
    const Type &left = expr.operands.front()->type, &right = expr.operands.back()->type;
    Value last = operands.back()[lane];
    if (expr.is(Op::Not))
      return compare(Op::Equal, last, known(0));
    if (expr.is(Expr::Unary))
      return calculate(Op::Subtract, known(expr.is(Op::Complement) ? -1 : 0), last, left, right);
    return calculate(expr.op, operands.front()[lane], last, left, right);
  }

  Values evaluate(Expr &expr, Lanes lanes) {
    if (!lanes)
      return all({});
    if (expr.is(Expr::Integer) || expr.is(Expr::SizeOf))
      return all(known(expr.is(Expr::Integer) ? expr.bits : expr.operands[0]->type.size()));
    if (expr.is(Expr::Named))
      return evaluate(*expr.constant->value, lanes);
    if (expr.is(Expr::AddressOf) || expr.is(Expr::Decay))
      return locate(*expr.operands[0], lanes);
    if (expr.writes())
      return write(expr, lanes);
    if (expr.is(Expr::Conditional) || expr.is(Op::And) || expr.is(Op::Or))
      return choose(expr, lanes);
    if (isPlace(&expr)) {
      Values addresses = locate(expr, lanes);
      report(expr, false, addresses, lanes);
      return load(addresses, expr.type, lanes);
    }

    std::vector<Values> operands;
    operands.reserve(expr.operands.size());
    for (Expr *operand : expr.operands)
      operands.push_back(evaluate(*operand, lanes));
    if (expr.is(Expr::Call))
      return call(*expr.callee, operands, lanes);
    if (expr.builtin && expr.builtin->isConvergent())
      watcher.meet();
    if (expr.is(Builtin::Role::ThreadIndex) && expr.builtin->dimension == 1)
      outside |= ~Lanes(0) << narrowestRow;
    return each([&](unsigned lane) { return convert(apply(expr, operands, lane), expr.type); });
  }

  /// Whether it reaches shared memory or a barrier.
  bool matters(const Expr &expr) {
    if (expr.is(Expr::Call) && !functionMatters.contains(expr.callee)) {
      bool found = false;
      forEachExpr(expr.callee->body, [&](Expr *&inner) { found = found || matters(*inner); });
      functionMatters[expr.callee] = found;
    }
    return isShared(expr.variable) || expr.type.space == Space::Local || expr.type.isTagged() ||
           (expr.builtin && expr.builtin->isConvergent()) || functionMatters.lookup(expr.callee);
  }

  bool matters(Stmt &stmt) {
    bool found = false;
    forEachExpr(stmt, [&](Expr *&expr) { found = found || matters(*expr); });
    return found;
  }

  /// Forgets what the rest of `stmt` may change.
  void leaveOut(Stmt &stmt) {
    forEachExpr(stmt, [&](Expr *&expr) {
      if (expr->writes() || expr->is(Expr::AddressOf) || expr->is(Expr::Decay))
        forget(variableOf(expr->operands[0]));
      if ((expr->is(Expr::Call) || expr->is(Expr::Intrinsic)) && matters(*expr))
        watcher.meet();
    });
  }

  Lanes repeat(Stmt &loop, Lanes lanes) {
    lanes = run(loop.init, lanes);
    unsigned rounds = !matters(loop) ? 0 : seen.insert(&loop).second ? firstRounds : laterRounds;
    llvm::SaveAndRestore outerBroken(broken, Lanes(0)), outerContinued(continued, Lanes(0));
    Lanes undecided = 0;
    for (unsigned round = 0; lanes && round < rounds; round++) {
      if (loop.expr && (round > 0 || !loop.is(Stmt::DoWhile))) {
        auto [staying, leaving] = decide(*loop.expr, lanes);
        undecided |= lanes & ~(staying | leaving);
        broken |= leaving;
        lanes = staying;
      }
      lanes = run(loop.body, lanes);
      lanes |= std::exchange(continued, 0);
      if (loop.step)
        evaluate(*loop.step, lanes);
    }
    if (lanes | undecided)
      leaveOut(loop);
    return lanes | undecided | broken;
  }

  /// Returns the lanes that go on to the next statement.
  Lanes run(Stmt &stmt, Lanes lanes) {
    watcher.beginStatement();
    switch (stmt.kind) {
    case Stmt::Scope:
      return run(stmt.body, lanes);
    case Stmt::Declare:
      if (stmt.expr)
        store(addressOf(stmt.variable), evaluate(*stmt.expr, lanes), stmt.variable->type, lanes);
      return lanes;
    case Stmt::Evaluate:
      evaluate(*stmt.expr, lanes);
      return lanes;
    case Stmt::If: {
      auto [taken, notTaken] = decide(*stmt.expr, lanes);
      Lanes undecided = lanes & ~(taken | notTaken), after = run(stmt.body, taken);
      after |= run(stmt.orElse, notTaken);
      if (undecided)
        leaveOut(stmt);
      return after | undecided;
    }
    case Stmt::For:
    case Stmt::While:
    case Stmt::DoWhile:
      return repeat(stmt, lanes);
    case Stmt::Switch:
      leaveOut(stmt);
      return lanes;
    case Stmt::Break:
    case Stmt::Continue:
      (stmt.is(Stmt::Break) ? broken : continued) |= lanes;
      return 0;
    case Stmt::Return:
      if (stmt.expr) {
        Values values = evaluate(*stmt.expr, lanes);
        result = each([&](unsigned lane) { return (lanes >> lane & 1 ? values : result)[lane]; });
      }
      return 0;
    case Stmt::Goto:
      watcher.meet();
      return 0;
    default:
      return lanes;
    }
  }

  Lanes run(const Block &block, Lanes lanes) {
    for (Stmt *stmt : block)
      lanes = lanes && ++statements < mostStatements ? run(*stmt, lanes) : 0;
    return lanes;
  }

  Watcher &watcher;
  std::map<std::pair<const Variable *, int64_t>, Values> cells;
  llvm::DenseMap<const Function *, bool> functionMatters;
  llvm::DenseSet<const Stmt *> seen;
  Values result;
  Lanes broken = 0, continued = 0;
  unsigned statements = 0;
};

} // namespace

bool isShared(const Variable *variable) {
  return variable &&
         (variable->storage == Storage::Shared || variable->storage == Storage::DynamicShared);
}

Lanes run(const Function &kernel, Lanes lanes, Watcher &watcher) {
  Interpreter interpreter(watcher);
  std::vector<Values> arguments;
  arguments.reserve(kernel.parameters.size());
  // Each pointer leads to memory of its own, of which nothing is known.
  std::deque<Variable> buffers;
  for (const Variable *parameter : kernel.parameters) {
    buffers.emplace_back().storage = Storage::Device;
    arguments.push_back(
        all(parameter->type.is(Type::Pointer) ? Value{Value::Known, 0, &buffers.back()} : Value()));
  }
  interpreter.call(kernel, arguments, lanes);
  return interpreter.outside;
}

} // namespace cuport::passes::trial
