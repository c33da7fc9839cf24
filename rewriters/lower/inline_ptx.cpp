// `asm` statements. Each becomes a call of a helper that rewriters/ptx writes.
#include "rewriters/lower/body.h"
#include "rewriters/ptx/helper.h"
#include "rewriters/ptx/role.h"

#include "llvm/ADT/StringExtras.h"

namespace cuport::lower {

using ir::Expr;
using ir::Type;
using Effect = ir::Builtin::Effect;

namespace {

std::optional<Type> registerFor(llvm::StringRef constraint) {
  return llvm::StringSwitch<std::optional<Type>>(constraint.ltrim("=+&"))
      .Case("h", Type::UShort)
      .Case("r", Type::UInt)
      .Case("l", Type::ULong)
      .Case("f", Type::Float)
      .Case("d", Type::Double)
      .Default(std::nullopt);
}

/// Moves a value into or out of a register, which keeps its bits.
Expr *moved(ir::Builder &b, Expr *value, const Type &type) {
  if (value->type.is(Type::Pointer))
    return b.convert(b.intrinsic("cuport_address_$space0($0)", Effect::None, Type::ULong, value),
                     type);
  if (type.is(Type::Pointer))
    return b.cast(value, type);
  if (value->type.isFloating() == type.isFloating() || value->type.size() != type.size())
    return b.convert(value, type);
  return b.intrinsic("as_" + Type(type.kind).word(), Effect::None, type, value);
}

/// The text with each operand by number. An input tied to an output gets that output's number.
std::string textOf(const clang::GCCAsmStmt &stmt, const clang::ASTContext &ast) {
  llvm::SmallVector<clang::GCCAsmStmt::AsmStringPiece> pieces;
  unsigned errorOffset = 0;
  if (stmt.isSimple() || stmt.AnalyzeAsmString(pieces, ast, errorOffset))
    return stmt.getAsmString();
  std::string text;
  for (const auto &piece : pieces) {
    if (piece.isString()) {
      // Clang has rewritten the piece for LLVM, whose escape character is `$`.
      text +=
          llvm::join(llvm::split(llvm::join(llvm::split(piece.getString(), "$$"), "$"), '%'), "%%");
      continue;
    }
    unsigned number = piece.getOperandNo(), outputs = stmt.getNumOutputs();
    if (number >= outputs && number < outputs + stmt.getNumInputs())
      llvm::StringRef(stmt.getInputConstraint(number - outputs)).getAsInteger(10, number);
    text += "%" + llvm::utostr(number);
  }
  return text;
}

/// The name of the helper for `assembly`. Statements that are alike share one.
std::string addHelper(ir::Module &module, const ptx::Assembly &assembly,
                      const ptx::Portable &portable) {
  llvm::StringMap<llvm::StringRef> known;
  for (llvm::StringRef helper : llvm::split(module.helpers, "//@ "))
    known[helper.take_until([](char c) { return c == '\n' || c == '{'; }).rtrim('_')] = helper;
  std::string stem = "cuport_ptx_" + ptx::nameFor(assembly);
  for (unsigned copy = 1;; copy++) {
    std::string name = stem + (copy > 1 ? "_" + llvm::utostr(copy) : "");
    std::string helper = ptx::helperFor(name, assembly, portable);
    if (!known.contains(name))
      module.helpers += helper;
    else if (helper != "//@ " + known[name].str())
      continue;
    return name;
  }
}

/// `exit` and `trap` end the thread, so the translator must see them. Null for other text.
Expr *endOfThread(ir::Builder &b, llvm::StringRef text) {
  text = text.trim(" \t\n{};");
  if (text != "exit")
    return text == "trap" ? b.fail("the kernel ran the PTX 'trap'") : nullptr;
  ir::Builtin builtin;
  builtin.cudaName = "asm";
  builtin.pattern = "cuport_retire()";
  builtin.effect = Effect::Memory;
  builtin.exits = true;
  return b.intrinsic(std::move(builtin), Type::Void, {});
}

Effect effectOf(const ptx::Portable &portable) {
  switch (portable.convergence) {
  case ptx::Convergence::Warp:
    return Effect::Warp;
  case ptx::Convergence::Block:
    return Effect::Block;
  default:
    return Effect::Memory;
  }
}

} // namespace

void Body::inlinePtx(const clang::GCCAsmStmt &stmt, ir::Block &out) {
  ptx::Assembly assembly;
  assembly.text = textOf(stmt, ast);
  if (Expr *end = endOfThread(b, assembly.text))
    return out.push_back(b.evaluate(end));
  assembly.isVolatile = stmt.isVolatile() || stmt.getNumOutputs() == 0;
  for (unsigned i = 0; i < stmt.getNumClobbers(); i++)
    assembly.clobbersMemory |= stmt.getClobber(i) == "memory";

  // For each operand, what goes into its register; for each output, where the register goes.
  std::vector<Expr *> sources, targets;
  llvm::SmallDenseMap<unsigned, Expr *> pointers;
  std::vector<Type> registers;
  unsigned outputs = stmt.getNumOutputs();
  for (unsigned i = 0; i < outputs + stmt.getNumInputs(); i++) {
    bool isOutput = i < outputs;
    std::string constraint =
        isOutput ? stmt.getOutputConstraint(i) : stmt.getInputConstraint(i - outputs);
    const clang::Expr *expr = isOutput ? stmt.getOutputExpr(i) : stmt.getInputExpr(i - outputs);
    ptx::Operand &operand = assembly.operands.emplace_back();
    operand.constraint = 'n';
    sources.push_back(nullptr);

    clang::Expr::EvalResult constant;
    if (unsigned tied = 0; !llvm::StringRef(constraint).getAsInteger(10, tied)) {
      assembly.operands[tied].isRead = true;
      sources[tied] = moved(b, fullValue(expr), registers[tied]);
    } else if ((constraint == "n" || constraint == "i") && expr->EvaluateAsInt(constant, ast)) {
      operand.constant = constant.Val.getInt().extOrTrunc(64).getSExtValue();
    } else if (std::optional<Type> type = registerFor(constraint);
               type && typeOf(*expr).isScalar() && !expr->refersToBitField()) {
      operand = {constraint.back(), !isOutput || constraint.front() == '+', isOutput};
      if (isOutput) {
        registers.push_back(*type);
        targets.push_back(b.pinnedPlace(value(expr), out));
      }
      operand.isPointer = !isOutput && typeOf(*expr).is(Type::Pointer);
      Expr *source = !operand.isRead ? nullptr : isOutput ? b.copy(targets[i]) : fullValue(expr);
      if (operand.isPointer)
        pointers[i] = source;
      if (source)
        sources[i] = moved(b, source, *type);
    } else {
      context.unsupported(
          "this \"" + constraint + "\" operand of inline PTX",
          "pass a number or a pointer as \"h\", \"r\", \"l\", \"f\", \"d\" or \"n\"");
      return;
    }
  }

  ptx::Portable portable = ptx::portableFormOf(assembly);
  if (!portable.nvidiaOnly.empty()) {
    std::string reason = "the PTX '" + portable.nvidiaOnly + "' runs only on NVIDIA GPUs";
    context.diagnostics.warning(
        b.location, reason + "; on other devices, a thread that reaches it fails the launch");
    Expr *lacksPtx = b.intrinsic("cuport_lacks_ptx()", Effect::Group, Type::Bool, {});
    out.push_back(b.ifThen(lacksPtx, {b.evaluate(b.fail(reason))}));
  }

  Expr *pointer = portable.pointer ? pointers[*portable.pointer] : nullptr;
  if (pointer)
    sources[*portable.pointer] = pointer;
  llvm::erase(sources, nullptr);
  std::vector<ir::Variable *> results;
  for (unsigned i = 0; outputs > 1 && i < outputs; i++) {
    results.push_back(b.variable("result", registers[i]));
    out.push_back(b.declare(results.back()));
    sources.push_back(b.addressOf(b.use(results.back())));
  }
  if (portable.usesCarry)
    sources.push_back(b.addressOf(b.use(b.module.carry)));

  std::vector<std::string> placeholders;
  if (portable.convergence == ptx::Convergence::Warp)
    placeholders = {"$scratch", "$active"};
  else if (portable.usesScratch)
    placeholders = {"$scratch"};
  for (size_t i = 0; i < sources.size(); i++)
    placeholders.push_back("$" + llvm::utostr(i));
  ir::Builtin builtin;
  builtin.cudaName = "asm";
  builtin.isAssembly = true;
  builtin.runsOnce = portable.usesCarry || (portable.usesMatrices && portable.meetings > 1);
  builtin.pattern = addHelper(b.module, assembly, portable);
  if (pointer)
    builtin.pattern += "_$space" + llvm::itostr(llvm::find(sources, pointer) - sources.begin());
  builtin.pattern += "(" + llvm::join(placeholders, ", ") + ")";
  builtin.setRole(ptx::roleOf(assembly));
  builtin.effect = effectOf(portable);
  explain("asm", builtin.pattern);
  Expr *call = b.intrinsic(std::move(builtin), outputs == 1 ? registers[0] : Type::Void, sources);

  if (outputs != 1)
    out.push_back(b.evaluate(call));
  for (auto [i, target] : llvm::enumerate(targets))
    out.push_back(b.set(
        target, moved(b, outputs == 1 ? call : b.use(results[i]), target->type.unqualified())));
}

} // namespace cuport::lower
