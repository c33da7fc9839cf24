// `blockIdx.x * blockDim.x + threadIdx.x` is `get_global_id(0)`, as no launch has an offset.
#include "rewriters/ir/builder.h"
#include "rewriters/passes/passes.h"

namespace cuport::passes {
namespace {

using namespace ir;
using Role = Builtin::Role;

/// The factor with this role, if `expr` is that times the block's size along the same axis.
const Expr *timesBlockSize(const Expr &expr, Role role) {
  if (!expr.is(Op::Multiply))
    return nullptr;
  bool isFirst = expr.operands[0]->is(role);
  const Expr *factor = expr.operands[!isFirst], *size = expr.operands[isFirst];
  return factor->is(role) && size->is(Role::BlockSize) &&
                 factor->builtin->dimension == size->builtin->dimension
             ? factor
             : nullptr;
}

class Rewriter {
public:
  explicit Rewriter(Module &module) : b(module) {}

  /// If `isCut`, only the low 32 bits of the value count, so a `size_t` will do.
  void rewrite(Expr *&expr, bool isCut) {
    if (const Expr *block = blockOfGlobalIndex(*expr))
      return replace(expr, *block, "blockIdx", "get_global_id", isCut,
                     "OpenCL has this sum built in");
    if (const Expr *grid = timesBlockSize(*expr, Role::GridSize))
      return replace(expr, *grid, "gridDim", "get_global_size", isCut,
                     "OpenCL has this product built in");
    bool isNarrow = expr->type.isInteger() && !expr->type.is(Type::Bool) && expr->type.size() <= 4;
    bool isModular = llvm::is_contained({Op::Add, Op::Subtract, Op::Multiply}, expr->op);
    for (auto [index, operand] : llvm::enumerate(expr->operands))
      rewrite(operand,
              isNarrow &&
                  (expr->is(Expr::Assign) ? index == 1 && (isModular || expr->op == Op::None)
                   : expr->is(Expr::Cast) ? isCut || !expr->isImplicit
                                          : isCut && expr->is(Expr::Binary) && isModular));
  }

private:
  static const Expr *blockOfGlobalIndex(const Expr &expr) {
    if (!expr.is(Op::Add))
      return nullptr;
    bool isFirst = expr.operands[0]->is(Role::ThreadIndex);
    const Expr &thread = *expr.operands[!isFirst],
               *block = timesBlockSize(*expr.operands[isFirst], Role::BlockIndex);
    return block && thread.is(Role::ThreadIndex) &&
                   thread.builtin->dimension == block->builtin->dimension
               ? block
               : nullptr;
  }

  void replace(Expr *&expr, const Expr &part, llvm::StringRef term, llvm::StringRef function,
               bool isCut, llvm::StringRef reason) {
    std::string call = (function + "(" + llvm::Twine(part.builtin->dimension) + ")").str();
    b.location = part.location;
    b.explain(term, call, reason);
    expr = b.intrinsic((isCut ? "" : "(uint)") + call, Builtin::Effect::Thread, Type::UInt, {});
  }

  Builder b;
};

} // namespace

void useGlobalIndices(Module &module) {
  Rewriter rewriter(module);
  for (Function *function : module.functions)
    if (function->isUsers)
      forEachStmt(function->body, [&](Stmt &stmt) {
        const Type *type = stmt.variable           ? &stmt.variable->type
                           : stmt.is(Stmt::Return) ? &function->result
                                                   : nullptr;
        if (stmt.expr)
          rewriter.rewrite(stmt.expr,
                           type && type->isInteger() && !type->is(Type::Bool) && type->size() <= 4);
        if (stmt.step)
          rewriter.rewrite(stmt.step, false);
      });
}

} // namespace cuport::passes
