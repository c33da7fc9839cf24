// The general form of a kernel whose threads meet. Each runs until it must wait, notes its *place*,
// and jumps to the end, where the only barriers are. Then it jumps back to its place, or to the end
// again if it still waits. runtime-shim/opencl/scheduler.cl decides which.
#include "rewriters/ir/builder.h"
#include "rewriters/opencl/helpers.h"
#include "rewriters/passes/direct_forms.h"
#include "rewriters/passes/passes.h"
#include "rewriters/passes/simplicity.h"

#include "llvm/ADT/StringExtras.h"

namespace cuport::passes {
namespace {

using namespace ir;
using Effect = Builtin::Effect;
using Role = Builtin::Role;

/// Room for the largest thing that a helper takes by pointer, a fragment of a matrix.
constexpr uint64_t unusedWords = 16;

bool namesNoMask(const Expr &expr) {
  return expr.is(Role::Unmasked) || expr.is(Role::Lockstep) || expr.is(Role::MixedWarp);
}

bool isScratch(const Expr *operand) {
  return operand->is(Expr::Decay) && operand->operands[0]->variable &&
         operand->operands[0]->variable->storage == Storage::Scratch;
}

Type predefinedType(Module &module, llvm::StringRef name) {
  Record *record = module.make<Record>();
  record->name = name;
  record->isPredefined = true;
  return Type::of(record);
}

class Resumer {
public:
  /// Where the kernel `isUniform`, it has only barriers, and all its threads take the same way.
  Resumer(Module &module, opencl::Helpers &helpers, Function &kernel, bool isUniform)
      : b(module), helpers(helpers), kernel(kernel), isUniform(isUniform) {}

  void run() {
    b.location = kernel.location;
    Block opening = open();
    Block body = rewrite(kernel.body);
    b.location = kernel.location;
    opening.push_back(b.labelled(Stmt::Target, resume));
    // The loop through `reenter` must stay apart from the one that holds the barriers.
    if (reenter)
      opening.insert(opening.end(),
                     {b.evaluate(b.intrinsic("cuport_open_round", Effect::Block, Type::Void, {})),
                      b.labelled(Stmt::Target, reenter)});
    opening.push_back(dispatch());
    kernel.body = hoistVariables(b.module, body, resumptions);
    for (const Block *part : {&turnVariables, &opening, &body})
      llvm::append_range(kernel.body, *part);
    close();
  }

private:
  Builder b;
  opencl::Helpers &helpers;
  Function &kernel;
  bool isUniform;
  Variable *self = nullptr, *board = nullptr;
  Label *resume = b.label("resume"), *meet = b.label("meet");
  Label *reenter = nullptr, *finish = nullptr;
  llvm::DenseSet<Label *> passed;
  /// The label of each place, from 1.
  std::vector<Label *> resumptions;
  /// Operations that the whole work-group must call, and the variables that they use.
  Block turns, turnVariables;

  Expr *addressOf(Variable *variable) {
    Expr *address = b.addressOf(b.use(variable));
    address->type.space = variable->space();
    return address;
  }

  /// Calls a helper with this thread's state as its first argument.
  Expr *helper(llvm::StringRef name, const Type &result, llvm::SmallVector<Expr *> arguments = {},
               Effect effect = Effect::Memory) {
    arguments.insert(arguments.begin(), addressOf(self));
    return b.intrinsic(name, effect, result, arguments);
  }

  Stmt *jump(Label *label) { return b.labelled(Stmt::Goto, label); }
  Expr *takesTurns() {
    Builtin constant;
    constant.pattern = "CUPORT_TAKES_TURNS";
    Expr *expr = b.node(Expr::Intrinsic, Type::Bool);
    expr->builtin = b.module.make(std::move(constant));
    return expr;
  }

  Block open() {
    if (isUniform) {
      self = b.variable("place", Type::UInt);
      return {b.declare(self, b.integer(0))};
    }
    self = b.variable("self", predefinedType(b.module, "cuport_thread_t"));
    board = b.variable("board", predefinedType(b.module, "cuport_board_t"));
    board->storage = Storage::Scratch;
    Block opening = {b.declare(self),
                     b.evaluate(helper("cuport_start", Type::Void, {addressOf(board)}))};
    if (holds(kernel.body, [](const Expr &expr) { return expr.is(Role::TileBarrier); }))
      opening.push_back(b.evaluate(
          b.intrinsic("cuport_start_tiles", Effect::Block, Type::Void, addressOf(board))));
    return opening;
  }

  Stmt *dispatch() {
    Block cases = {b.statement(Stmt::Case, b.integer(0)), b.statement(Stmt::Break)};
    for (auto [i, label] : llvm::enumerate(resumptions))
      cases.insert(cases.end(), {b.statement(Stmt::Case, b.integer(i + 1)), jump(label)});
    if (!isUniform)
      cases.insert(cases.end(), {b.statement(Stmt::Case), jump(meet)});
    return b.statement(Stmt::Switch, isUniform ? b.use(self) : helper("cuport_place", Type::UInt),
                       std::move(cases));
  }

  void close() {
    Block &out = kernel.body;
    if (finish)
      out.push_back(b.labelled(Stmt::Target, finish));
    out.push_back(isUniform ? b.set(self, b.integer(0))
                            : b.evaluate(helper("cuport_finish", Type::Void)));
    out.push_back(b.labelled(Stmt::Target, meet));
    Expr *goesOn = isUniform ? helper("cuport_resumes", Type::Bool, {}, Effect::Block)
                             : helper("cuport_meet", Type::Bool, {addressOf(board)}, Effect::Block);
    if (!turns.empty()) {
      goesOn = b.save(goesOn, "goes_on", out);
      out.push_back(b.ifThen(takesTurns(), std::move(turns)));
      kernel.attributes = "CUPORT_WARP_KERNEL";
    }
    out.push_back(b.ifThen(goesOn, {jump(resume)}));
  }

  /// Places are numbered in the order of the source, which is that in which lanes reconverge.
  Stmt *newPlace() {
    Label *label = b.label("resume_" + llvm::Twine(resumptions.size() + 1));
    return b.labelled(Stmt::Target, resumptions.emplace_back(label));
  }

  Stmt *leaveIf(llvm::StringRef test) {
    return b.ifThen(helper(test, Type::Bool, {b.integer(resumptions.size())}), {jump(meet)});
  }

  /// A loop with a place in it has two ways in, on which PoCL crashes. So there each round starts
  /// from the dispatch, at `place`.
  Stmt *reenterAt(const Stmt &place) {
    reenter = reenter ? reenter : b.label("reenter");
    Expr *number = b.integer(llvm::find(resumptions, place.label) - resumptions.begin() + 1);
    return b.ifThen(helper(isUniform ? "cuport_repeats" : "cuport_reenters", Type::Bool, {number}),
                    {jump(reenter)});
  }

  /// `call` runs again after each wait, until it has met all that it needs.
  void addMeeting(Stmt *call, Block &out) {
    out.insert(out.end(), {newPlace(), call});
    out.push_back(leaveIf("cuport_waits"));
  }

  void addMeeting(llvm::StringRef name, Block &out) {
    addMeeting(b.evaluate(helper(name, Type::Void)), out);
  }

  Block rewrite(const Block &block) {
    Block out;
    for (Stmt *stmt : block) {
      b.location = stmt->location;
      size_t first = out.size();
      if (stmt->is(Stmt::Return)) {
        out.push_back(jump(finish = finish ? finish : b.label("finish")));
      } else if (stmt->expr && isMeeting(*stmt->expr)) {
        rewriteMeeting(stmt, out);
      } else if (stmt->is(Stmt::Goto) && passed.contains(stmt->label)) {
        Stmt *place = newPlace();
        out.insert(out.end(), {reenterAt(*place), place, stmt});
      } else if (stmt->isLoop()) {
        rewriteLoop(*out.emplace_back(stmt));
      } else {
        if (stmt->is(Stmt::Target))
          passed.insert(stmt->label);
        stmt->body = rewrite(stmt->body);
        stmt->orElse = rewrite(stmt->orElse);
        out.push_back(stmt);
      }
      b.takeOverComments(*stmt, out, first);
    }
    return out;
  }

  /// Lanes that are back at the top of a loop wait for those still in the last round, so that place
  /// is numbered after all the others in it.
  void rewriteLoop(Stmt &loop) {
    loop.init = rewrite(loop.init);
    auto needsOthers = [](const Expr &expr) {
      return (isMeeting(expr) && !expr.is(Role::Lockstep) && !expr.is(Role::Spin)) ||
             (expr.writes() && expr.operands[0]->type.isVolatile);
    };
    // Lanes that only watch a flag have nothing to do in step.
    if (spins(loop) && !holds(loop.body, needsOthers))
      rewriteStmts(loop.body, [](Stmt *stmt, Block &out) {
        if (!stmt->expr || !stmt->expr->is(Role::Lockstep))
          out.push_back(stmt);
      });
    bool polls = spins(loop) && holds(loop.body, [](const Expr &expr) {
                   return isMeeting(expr) && !expr.is(Role::Spin);
                 });
    bool converges = polls || holds(loop.body, namesNoMask);
    if (polls)
      llvm::erase_if(loop.body,
                     [](const Stmt *stmt) { return stmt->expr && stmt->expr->is(Role::Spin); });
    bool alwaysPauses = isUniform && !jumpsOut(loop.body, Stmt::Continue) &&
                        llvm::any_of(loop.body, [](const Stmt *stmt) {
                          return stmt->expr && stmt->expr->is(Role::Barrier);
                        });
    size_t placesBefore = resumptions.size();
    loop.body = rewrite(loop.body);
    Block top;
    b.location = loop.location;
    if (converges)
      addMeeting(polls ? "cuport_poll" : "cuport_next_round", top);
    loop.body.insert(loop.body.begin(), top.begin(), top.end());
    if (resumptions.size() == placesBefore || alwaysPauses)
      return;
    if (!llvm::is_contained(resumptions, loop.body[0]->label))
      loop.body.insert(loop.body.begin(), newPlace());
    loop.body.insert(loop.body.begin(), reenterAt(*loop.body[0]));
  }

  void rewriteMeeting(Stmt *stmt, Block &out) {
    Expr &call = *stmt->expr;
    if (isUniform) {
      Stmt *place = newPlace();
      out.insert(out.end(), {leaveIf("cuport_pauses"), place});
      return;
    }
    if (call.is(Role::Barrier) || call.is(Role::Spin))
      return addMeeting(call.is(Role::Spin) ? "cuport_spin" : "cuport_syncthreads", out);
    std::optional<std::string> pattern = resumablePattern(call);
    if (!pattern)
      return takeTurn(stmt, out);

    // It may store a result through a pointer before it is called again.
    bool stores = llvm::any_of(call.operands, [](const Expr *operand) {
      return operand->type.is(Type::Pointer) && !isScratch(operand);
    });
    for (Expr *&operand : call.operands)
      if (isScratch(operand))
        operand = b.integer(0);
      else if (!Uniformity::isSafe(operand) ||
               (stores && !isConstantExpression(operand) && !operand->is(Expr::AddressOf)))
        operand = b.save(operand, "argument", out);
    call.operands.push_back(addressOf(self));
    Builtin builtin;
    builtin.pattern = std::move(*pattern);
    builtin.effect = Effect::Memory;
    call.builtin = b.module.make(std::move(builtin));
    addMeeting(stmt, out);
  }

  /// The pattern of `call` with this thread's state as one more operand.
  std::optional<std::string> resumablePattern(const Expr &call) {
    if (call.builtin->runsOnce)
      return std::nullopt;
    std::string pattern = call.builtin->pattern;
    auto replace = [&](const llvm::Twine &placeholder, llvm::StringRef text) {
      std::string old = placeholder.str();
      pattern = llvm::join(llvm::split(pattern, old), text);
    };
    for (size_t i = call.operands.size(); i--;) {
      if (call.operands[i]->type.is(Type::Pointer))
        replace("$space" + llvm::Twine(i), nameOf(call.operands[i]->type.space));
      if (isScratch(call.operands[i]) || i == call.builtin->activeOperand)
        replace("$" + llvm::Twine(i), isScratch(call.operands[i]) ? "scratch" : "active");
    }
    return helpers.resumable(pattern, "$" + llvm::utostr(call.operands.size()));
  }

  /// A helper with barriers of its own is called by all, after each round, for the warps that wait
  /// at its place. On NVIDIA it is called there.
  void takeTurn(Stmt *stmt, Block &out) {
    Expr *call = stmt->expr;
    auto outermost = [&](llvm::StringRef name, const Type &type) {
      Variable *variable = b.variable(name, type.unqualified());
      turnVariables.push_back(b.declare(variable, b.zero(variable->type)));
      return variable;
    };
    for (Expr *&operand : call->operands)
      if (!isScratch(operand) && !isConstantExpression(operand)) {
        Variable *argument = outermost("argument", operand->type);
        out.push_back(b.set(argument, std::exchange(operand, b.use(argument))));
      }
    Variable *result = stmt->variable ? outermost("result", call->type) : nullptr;
    Block wait;
    addMeeting(b.evaluate(helper("cuport_syncwarp_resumable", Type::Void,
                                 {b.unary(Op::Complement, b.integer(0, Type::UInt))})),
               wait);
    Stmt *direct = result ? b.set(result, b.copy(call)) : b.evaluate(b.copy(call));
    out.push_back(b.ifThen(takesTurns(), std::move(wait), {direct}));
    if (result)
      out.push_back(b.declare(stmt->variable, b.use(result)));

    Expr *hasTurn = helper("cuport_has_turn", Type::Bool, {b.integer(resumptions.size())});
    if (call->builtin->activeOperand)
      call->operands[*call->builtin->activeOperand] = b.copy(hasTurn);
    // Those whose turn it is not may still use what private pointers lead to.
    for (Expr *&operand : call->operands)
      if (operand->type.is(Type::Pointer) && operand->type.space == Space::Private) {
        Expr *unused = b.decay(b.use(outermost("unused", Type::arrayOf(Type::ULong, unusedWords))));
        unused->type.space = Space::Private;
        operand = b.conditional(b.copy(hasTurn), operand, b.cast(unused, operand->type));
      }
    if (result)
      turns.push_back(b.ifThen(hasTurn, {b.set(result, b.save(call, "exchanged", turns))}));
    else
      turns.push_back(b.evaluate(call));
  }
};

/// Whether all threads are sure to wait at the same plain barrier each time.
bool staysUniform(const Function &kernel, const Uniformity &uniformity) {
  llvm::SetVector<const Function *> reached;
  reached.insert(&kernel);
  bool isUniform = true;
  for (size_t i = 0; i < reached.size(); i++) {
    const Function &function = *reached[i];
    if (uniformity.reachOf(&function) == Reach::None)
      continue;
    isUniform &= !uniformity.needsFlags(function) && !holds(function.body, [](const Expr &expr) {
      return isMeeting(expr) && !expr.is(Role::Barrier);
    });
    forEachStmt(function.body, [&](Stmt &stmt) { isUniform &= !stmt.is(Stmt::Goto); });
    reached.insert_range(calleesOf(function));
  }
  return isUniform;
}

} // namespace

void makeResumable(Module &module, opencl::Helpers &helpers, bool isForPeople) {
  llvm::DenseMap<Function *, Block> originals = isolateMeetings(module);
  Builder b(module);
  DirectForms forms(module);
  // A function that one kernel calls under flags may look different once that kernel has left.
  for (bool changes = true; std::exchange(changes, false); orderFunctions(module)) {
    Uniformity uniformity(module);
    for (auto &[found, obstacle] : findObstacles(module, uniformity)) {
      Function &kernel = *found;
      bool isUniform = staysUniform(kernel, uniformity);
      // An edit could undo what a copy proves, but a library's kernels are not for editing.
      if (!isUniform && !(isForPeople && kernel.kernel->location))
        forms.keep(kernel, uniformity);
      inlineCalls(module, kernel, [&](const Function *callee) {
        return uniformity.reachOf(callee) != Reach::None;
      });
      Resumer(module, helpers, kernel, isUniform).run();
      changes = kernel.isResumable = true;
      originals.erase(&kernel);
      kernel.comments.before.insert(
          kernel.comments.before.end(),
          {"// Resumable, since " + obstacle.reason.str() + ".",
           "// A work-item that must wait jumps to `meet`, and later back "
           "to its place. Add no barrier by hand."});
      b.location = obstacle.location;
      b.explain("convergence", "goto meet",
                obstacle.reason + ", so work-items wait at the kernel's end and are resumed");
    }
  }
  for (auto &[function, body] : originals)
    function->body = std::move(body);
  forms.prove(/*addsForms=*/!isForPeople);
}

} // namespace cuport::passes
