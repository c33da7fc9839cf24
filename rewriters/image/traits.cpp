// Each trait errs on the side that costs speed, never on the side that changes a result.
#include "rewriters/image/traits.h"

#include "rewriters/image/loop_entries.h"
#include "rewriters/ir/walk.h"

#include "llvm/Support/MathExtras.h"

namespace cuport::image {
namespace {

using namespace ir;
using device::Trait;
using Role = Builtin::Role;

void forEachExprIn(llvm::ArrayRef<Function *> functions, llvm::function_ref<void(Expr &)> visit) {
  for (const Function *function : functions)
    forEachExpr(function->body, [&](Expr *&expr) { visit(*expr); });
}

bool isIndex(const Expr &expr, Role role, unsigned dimension) {
  return expr.is(role) && expr.builtin->dimension == dimension;
}

/// `blockIdx.x * blockDim.x + threadIdx.x` in 32 bits, in any order.
bool isGlobalIndex(const Expr &expr) {
  if (!expr.is(Op::Add) || expr.type.size() != 4)
    return false;
  bool startsWithThread = expr.operands[0]->is(Role::ThreadIndex);
  const Expr &thread = *expr.operands[!startsWithThread],
             &product = *expr.operands[startsWithThread];
  if (!thread.is(Role::ThreadIndex) || !product.is(Op::Multiply))
    return false;
  auto has = [&](Role role) {
    return llvm::any_of(product.operands, [&](const Expr *factor) {
      return isIndex(*factor, role, thread.builtin->dimension);
    });
  };
  return has(Role::BlockIndex) && has(Role::BlockSize);
}

bool seesBlocks(llvm::ArrayRef<Function *> functions) {
  constexpr int indicesInSum = 3;
  int unexplained = 0;
  bool seesOtherwise = false;
  forEachExprIn(functions, [&](const Expr &expr) {
    unexplained -= isGlobalIndex(expr) ? indicesInSum : 0;
    if (expr.builtin && expr.builtin->isIndex())
      unexplained++;
    else if (expr.builtin)
      seesOtherwise |= expr.builtin->effect != Builtin::Effect::None && !expr.is(Role::Access);
    seesOtherwise |= expr.type.space == Space::Local ||
                     (expr.variable && expr.variable->space() == Space::Local);
  });
  return seesOtherwise || unexplained != 0;
}

bool communicates(const Expr &expr) {
  const Builtin *builtin = expr.builtin;
  return expr.type.innermost().isVolatile ||
         (builtin && (builtin->isConvergent() || builtin->isAssembly ||
                      (builtin->effect == Builtin::Effect::Memory && !expr.is(Role::Access))));
}

/// A compiler always fuses `a * b + c` in one expression. Whether it fuses anything else, folds
/// constants unfused, or takes another form of a library function depends on what else it knows.
class Rounding {
public:
  Rounding(llvm::ArrayRef<Function *> functions, const device::Options &options) {
    forEachExprIn(functions, [&](const Expr &expr) {
      isFree |= expr.builtin && mayRoundInside(expr);
      isFree |= isFloating(expr, Op::Divide) && !options.preciseDivision;
      count(expr);
    });
    for (const Function *function : functions)
      forEachStmt(function->body, [&](const Stmt &stmt) {
        looseConstants += stmt.expr && isNonZeroConstant(stmt.expr);
      });
    isFree |= (looseProducts > 0 && hasPlainSum) || (hasFusedSum && looseConstants > 0);
  }

  bool isFree = false;

private:
  static bool isFloating(const Expr &expr, Op op) {
    return expr.op == op && (expr.is(Expr::Binary) || expr.is(Expr::Assign)) &&
           expr.operands[1]->type.isFloating();
  }
  static bool isProduct(const Expr *expr) {
    return expr->is(Expr::Binary) && isFloating(*expr, Op::Multiply);
  }
  /// Zeros stay exact whatever is folded.
  static bool isNonZeroConstant(const Expr *expr) {
    auto isNonZero = [](const Expr &part) { return part.bits || part.real != 0 || part.constant; };
    return expr->type.isFloating() && isConstantExpression(expr) && anyExpr(expr, isNonZero);
  }
  static bool mayRoundInside(const Expr &call) {
    auto takes = [&](auto test) { return llvm::any_of(call.operands, test); };
    return call.builtin->isAssembly || call.is(Role::Texture) || call.type.isFloating() ||
           call.type.is(Type::Struct) ||
           (takes([](const Expr *one) { return one->type.isFloating(); }) &&
            takes([](const Expr *one) { return one->type.is(Type::Pointer); }));
  }

  void count(const Expr &expr) {
    bool isSum = isFloating(expr, Op::Add) || isFloating(expr, Op::Subtract);
    bool scales = isFloating(expr, Op::Multiply) || isFloating(expr, Op::Divide);
    long products = llvm::count_if(expr.operands, isProduct);
    hasFusedSum |= isSum && products;
    hasPlainSum |= (isSum && !products) || (isStep(expr.op) && expr.type.isFloating());
    looseProducts += isFloating(expr, Op::Multiply) - (isSum || scales ? products : 0);

    // A value that a variant may know: from an integer, a table, or a constant that is stored.
    if (isConstantExpression(&expr))
      return;
    looseConstants +=
        expr.is(Expr::Cast) && expr.type.isFloating() && expr.operands[0]->type.isInteger();
    looseConstants += expr.variable && expr.variable->initializer;
    if (!scales && !isComparison(expr.op))
      looseConstants += llvm::count_if(expr.operands, isNonZeroConstant);
  }

  long looseProducts = 0, looseConstants = 0;
  bool hasPlainSum = false, hasFusedSum = false;
};

/// The large variables along the costliest chain of calls.
uint64_t privateBytesOf(const Function &function,
                        llvm::DenseMap<const Function *, uint64_t> &known) {
  if (auto found = known.find(&function); found != known.end())
    return found->second;
  constexpr uint64_t smallestCounted = 1024;
  uint64_t bytes = 0, inCallees = 0;
  forEachStmt(function.body, [&](const Stmt &stmt) {
    if (stmt.variable && stmt.variable->storage == Storage::Automatic &&
        stmt.variable->type.size() >= smallestCounted)
      bytes += stmt.variable->type.size();
  });
  forEachExpr(function.body, [&](Expr *&expr) {
    if (expr->callee)
      inCallees = std::max(inCallees, privateBytesOf(*expr->callee, known));
  });
  return known[&function] = bytes + inCallees;
}

} // namespace

void describeKernel(llvm::ArrayRef<Function *> functions, const device::Options &options,
                    device::Kernel &kernel) {
  auto note = [&](Trait trait, bool holds) {
    if (holds)
      kernel.traits.insert(trait);
  };
  forEachExprIn(functions, [&](const Expr &expr) {
    note(Trait::Clock, expr.is(Role::Clock));
    note(Trait::Textures, expr.is(Role::Texture));
    note(Trait::Heap, expr.builtin && expr.builtin->usesHeap());
    note(Trait::GridBarrier, expr.is(Role::GridBarrier));
    note(Trait::Barriers, expr.builtin && expr.builtin->isConvergent());
    note(Trait::Lockstep, expr.is(Role::Lockstep));
    note(Trait::Communicates, communicates(expr));
  });
  llvm::DenseMap<const Function *, uint64_t> privateBytes;
  for (const Function *function : functions) {
    kernel.privateBytes = std::max(kernel.privateBytes, privateBytesOf(*function, privateBytes));
    note(Trait::JumpsIntoLoops, entersLoopTwice(*function));
    note(Trait::Barriers, function->isResumable);
    note(Trait::Communicates, function->isResumable);
    forEachStmt(function->body, [&](const Stmt &stmt) {
      note(Trait::Unrolls, stmt.pragma == "unroll" || stmt.pragma.starts_with("CUPORT_"));
      if (stmt.variable && stmt.variable->storage == Storage::Shared)
        kernel.sharedBytes = llvm::alignTo(kernel.sharedBytes, stmt.variable->type.alignment()) +
                             stmt.variable->type.size();
    });
  }
  note(Trait::LoadsPointers, kernel.loadsPointers);
  note(Trait::SeesBlocks, kernel.traits.contains(Trait::Communicates) || seesBlocks(functions));
  note(Trait::RoundsFreely, Rounding(functions, options).isFree);
}

} // namespace cuport::image
