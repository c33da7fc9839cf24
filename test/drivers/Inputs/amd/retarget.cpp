// `amd-retarget in.ll out.bc` turns optimised IR for an AMD GPU into IR for this machine. Local and
// private pointers keep their 32 bits, and each intrinsic becomes a call of intrinsics.cpp.
#include "layout.h"

#include "llvm/AsmParser/Parser.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace {

/// The space of x86's unsigned 32-bit pointers.
constexpr unsigned narrow = 271;

bool isNarrow(const Value *value) {
  return value->getType()->isPointerTy() && value->getType()->getPointerAddressSpace() == narrow;
}

/// No call of LLVM's moves types to another address space.
std::string withNarrowSpaces(std::string text) {
  auto replace = [&](StringRef from, StringRef to) {
    SmallVector<StringRef> parts;
    StringRef(text).split(parts, from);
    text = join(parts, to);
  };
  replace("addrspace(3)", "addrspace(271)");
  replace("addrspace(5)", "addrspace(271)");
  replace("addrspacecast (ptr null to ptr addrspace(271))",
          "inttoptr (i32 -1 to ptr addrspace(271))");
  return text;
}

void placeLocalVariables(Module &module) {
  uint64_t address = amd::staticLocalStart;
  for (GlobalVariable &variable : make_early_inc_range(module.globals())) {
    if (!isNarrow(&variable))
      continue;
    address = alignTo(address, variable.getPointerAlignment(module.getDataLayout()));
    Constant *number = ConstantInt::get(Type::getInt32Ty(module.getContext()), address);
    variable.replaceAllUsesWith(ConstantExpr::getIntToPtr(number, variable.getType()));
    address += module.getDataLayout().getTypeAllocSize(variable.getValueType());
    variable.eraseFromParent();
  }
}

class Retargeter {
public:
  explicit Retargeter(Module &module) : module(module), b(module.getContext()) {}

  void retarget(Instruction &instruction) {
    b.SetInsertPoint(&instruction);
    if (instruction.isLifetimeStartOrEnd())
      instruction.eraseFromParent();
    else if (auto *slot = dyn_cast<AllocaInst>(&instruction))
      replace(instruction, onHostStack(*slot));
    else if (isa<FPToSIInst, FPToUIInst>(instruction))
      replace(instruction, saturated(instruction));
    else if (auto *call = dyn_cast<CallInst>(&instruction))
      retargetCall(*call);
    else if (instruction.mayReadOrWriteMemory() && !isa<FenceInst>(instruction))
      widen(instruction.getOperandUse(isa<StoreInst>(instruction)));
  }

  /// `NAME.entry` takes a pointer to each argument. `NAME.kinds` has a `g` for each global pointer.
  void addEntry(Function &kernel) {
    auto *entry = Function::Create(FunctionType::get(b.getVoidTy(), {b.getPtrTy()}, false),
                                   Function::ExternalLinkage, kernel.getName() + ".entry", module);
    b.SetInsertPoint(BasicBlock::Create(module.getContext(), "", entry));
    std::vector<Value *> arguments;
    std::string kinds;
    for (Argument &parameter : kernel.args()) {
      Value *slot = b.CreateConstGEP1_32(b.getPtrTy(), entry->getArg(0), parameter.getArgNo());
      const bool isStruct = parameter.hasByRefAttr();
      arguments.push_back(
          b.CreateLoad(parameter.getType(), isStruct ? slot : b.CreateLoad(b.getPtrTy(), slot)));
      kinds += parameter.getType()->isPointerTy() && !isStruct && !isNarrow(&parameter) ? 'g' : '.';
    }
    b.CreateCall(&kernel, arguments)->setAttributes(kernel.getAttributes());
    b.CreateRetVoid();
    b.CreateGlobalString(kinds, kernel.getName() + ".kinds")->setLinkage(Function::ExternalLinkage);
  }

private:
  Module &module;
  IRBuilder<> b;
  unsigned sites = 0;

  static void replace(Instruction &old, Value *fresh) {
    old.replaceAllUsesWith(fresh);
    old.eraseFromParent();
  }

  Value *onHostStack(AllocaInst &slot) {
    AllocaInst *wide = b.CreateAlloca(slot.getAllocatedType(), slot.getArraySize());
    wide->setAlignment(slot.getAlign());
    return b.CreateIntToPtr(b.CreatePtrToInt(wide, b.getInt32Ty()), slot.getType());
  }

  /// The GPU's conversions saturate, and AMD's library counts on it.
  Value *saturated(Instruction &conversion) {
    return b.CreateIntrinsic(conversion.getType(),
                             isa<FPToSIInst>(conversion) ? Intrinsic::fptosi_sat
                                                         : Intrinsic::fptoui_sat,
                             {conversion.getOperand(0)});
  }

  void widen(Use &pointer) {
    if (pointer->getType()->getPointerAddressSpace() != 0)
      pointer = b.CreateIntToPtr(b.CreatePtrToInt(pointer, b.getInt64Ty()), b.getPtrTy());
  }

  void retargetCall(CallInst &call) {
    call.setCallingConv(CallingConv::C);
    call.setAttributes(call.getAttributes().removeFnAttributes(module.getContext()));
    StringRef name = call.getCalledOperand()->getName();
    if (isa<MemIntrinsic>(call)) {
      widen(call.getArgOperandUse(0));
      if (isa<MemTransferInst>(call))
        widen(call.getArgOperandUse(1));
      replace(call, b.CreateIntrinsic(b.getVoidTy(), call.getIntrinsicID(),
                                      SmallVector<Value *>(call.args())));
    } else if (call.getIntrinsicID() == Intrinsic::readsteadycounter) {
      replace(call, b.CreateIntrinsic(b.getInt64Ty(), Intrinsic::readcyclecounter, {}));
    } else if (Value *vote = voteOf(call)) {
      Value *votes =
          imitation("ballot", b.getInt64Ty(), {b.CreateZExt(vote, b.getInt32Ty())}, true);
      replace(call, b.CreateTrunc(votes, call.getType()));
    } else if (name.consume_front("llvm.amdgcn.")) {
      replace(call, imitation(name, call.getType(), SmallVector<Value *>(call.args()),
                              call.getCalledFunction()->isConvergent()));
    }
  }

  /// What this lane contributes, if the call is some form of ballot.
  Value *voteOf(CallInst &call) {
    StringRef name = call.getCalledOperand()->getName();
    if (name.starts_with("llvm.amdgcn.icmp") || name.starts_with("llvm.amdgcn.fcmp"))
      return b.CreateCmp(
          CmpInst::Predicate(cast<ConstantInt>(call.getArgOperand(2))->getZExtValue()),
          call.getArgOperand(0), call.getArgOperand(1));
    if (name.starts_with("llvm.amdgcn.ballot"))
      return call.getArgOperand(0);
    // The only register that is read is the mask of lanes.
    return call.getIntrinsicID() == Intrinsic::read_register ? b.getTrue() : nullptr;
  }

  /// Lanes that meet must know whether they are at the same call, so such a call gets a number.
  Value *imitation(StringRef name, Type *result, SmallVector<Value *> arguments, bool meets) {
    if (meets)
      arguments.insert(arguments.begin(), b.getInt32(++sites));
    SmallVector<Type *> types;
    for (const Value *argument : arguments)
      types.push_back(argument->getType());
    return b.CreateCall(module.getOrInsertFunction("amdgcn_" + join(split(name, '.'), "_"),
                                                   FunctionType::get(result, types, false)),
                        arguments);
  }
};

} // namespace

int main(int, char **arguments) {
  const ExitOnError check;
  LLVMContext context;
  SMDiagnostic error;
  auto input = check(errorOrToExpected(MemoryBuffer::getFile(arguments[1])));
  auto module = parseAssemblyString(withNarrowSpaces(input->getBuffer().str()), error, context);
  if (!module)
    return error.print(arguments[0], errs()), 1;
  module->setTargetTriple(Triple("x86_64-pc-linux-gnu"));
  module->setDataLayout(module->getTargetTriple().computeDataLayout());
  placeLocalVariables(*module);

  Retargeter retargeter(*module);
  std::vector<Function *> kernels;
  for (Function &function : *module) {
    if (function.isDeclaration())
      continue;
    if (function.getCallingConv() == CallingConv::AMDGPU_KERNEL)
      kernels.push_back(&function);
    function.setCallingConv(CallingConv::C);
    function.setAttributes(function.getAttributes().removeFnAttributes(context));
    for (Instruction &instruction : make_early_inc_range(instructions(function)))
      retargeter.retarget(instruction);
  }
  for (Function *kernel : kernels)
    retargeter.addEntry(*kernel);
  check(writeToOutput(arguments[2], [&](raw_ostream &output) {
    WriteBitcodeToFile(*module, output);
    return Error::success();
  }));
}
