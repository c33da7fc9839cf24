// Finds what other units define, with only some of their ASTs in memory at a time.
//
// A call of a function whose unit is absent goes to a stand-in, and the unit is parsed again once
// the queue is empty. Only then is any AST released, so no body in progress can lose its own.
#include "rewriters/lower/context.h"

#include "llvm/ADT/Hashing.h"

namespace cuport::lower {
namespace {

/// Another unit's class may be unknown here, and C cannot convert it as it can a pointer.
bool hasCompleteTypes(const clang::FunctionDecl &function) {
  auto isComplete = [](clang::QualType type) {
    return type->isVoidType() || !type->isIncompleteType();
  };
  return isComplete(function.getReturnType()) &&
         llvm::all_of(function.parameters(), [&](auto *one) { return isComplete(one->getType()); });
}

} // namespace

unsigned Context::unitOf(const clang::Decl &decl) const {
  return unitNumbers.lookup(&decl.getASTContext());
}

DeclKey Context::keyOf(const clang::Decl &decl) const {
  const clang::Decl *first = decl.getCanonicalDecl();
  // A lone unit is parsed once, and an address is quicker to find.
  if (units.size() == 1)
    return {0, reinterpret_cast<intptr_t>(first)};
  return {unitOf(decl), first->getID()};
}

bool Context::load(unsigned number) {
  Unit &unit = units[number];
  if (unit.ast)
    return true;
  if (unit.ast = source.parse(number); !unit.ast)
    return false;
  unitNumbers[unit.ast] = number;
  collectRoots(*unit.ast->getTranslationUnitDecl(), unit);
  size_t digest = unit.ast->getAllocator().getBytesAllocated();
  for (const auto &[symbol, definition] : unit.definitions) {
    exports.try_emplace(symbol, Export{keyOf(*definition)});
    digest += llvm::hash_combine(symbol, definition->getID());
  }
  if (unit.digest && unit.digest != digest) {
    diagnostics.error({}, "a source file changed while it was being translated");
    return false;
  }
  if (!std::exchange(unit.digest, digest))
    unit.areRootsLowered = unit.roots.empty();
  return true;
}

llvm::DenseSet<unsigned> Context::unitsInUse() const {
  llvm::DenseSet<unsigned> used;
  auto use = [&](const clang::Decl *decl) {
    if (decl)
      used.insert(unitOf(*decl));
  };
  for (const Dispatcher &dispatcher : dispatchers)
    use(dispatcher.owner);
  for (const clang::FunctionDecl *function : addressTaken)
    use(function);
  for (const Subobject &object : constructed)
    use(object.whole);
  for (unsigned number = 0; number < units.size(); number++)
    if (units[number].hasLoweredParts)
      used.insert(number);
  return used;
}

void Context::release(unsigned number) {
  Unit &unit = units[number];
  // A variable that names no other is lowered now, so that no use of it needs the unit back.
  std::erase_if(unit.roots, [&](const clang::NamedDecl *root) {
    const auto *variable = dyn_cast<clang::VarDecl>(root);
    if (!variable || (variable->getAnyInitializer() && holdsAddress(variable->getType())))
      return false;
    lowerRoot(*variable);
    return true;
  });
  unit.areRootsLowered |= unit.roots.empty();
  unit.roots.clear();
  unit.definitions.clear();
  commentFinders.erase(unit.ast);
  unitNumbers.erase(std::exchange(unit.ast, nullptr));
  source.release(number);
}

void Context::makeRoom() {
  // With its macros, tables and text, a unit takes about three times what its nodes do.
  auto bytesOf = [&](unsigned number) { return 3 * units[number].ast->getASTAllocatedMemory(); };
  auto loaded = llvm::to_vector(llvm::make_second_range(unitNumbers));
  uint64_t bytes = 0;
  for (unsigned number : loaded)
    bytes += bytesOf(number);
  if (bytes <= source.memoryBytes)
    return;
  // The oldest stay, or a pass over all units would find none of them. So does the newest, which
  // is the likeliest to be called back.
  if (bytesOf(loaded.back()) <= source.memoryBytes)
    bytes -= bytesOf(loaded.pop_back_val());
  llvm::DenseSet<unsigned> used = unitsInUse();
  for (unsigned number : llvm::reverse(loaded)) {
    if (bytes <= source.memoryBytes || used.contains(number))
      continue;
    bytes -= bytesOf(number);
    release(number);
  }
}

Context::Export *Context::exportOf(const clang::NamedDecl &decl, std::string &symbol) {
  if (exports.empty() || !decl.isExternallyVisible())
    return nullptr;
  auto found = exports.find(symbol = symbolOf(decl));
  return found == exports.end() ? nullptr : &found->second;
}

const clang::NamedDecl *Context::definedElsewhere(const clang::NamedDecl &decl) {
  std::string symbol;
  const Export *found = exportOf(decl, symbol);
  if (!found || !load(found->key.first))
    return nullptr;
  return units[found->key.first].definitions.lookup(symbol);
}

ir::Variable *Context::knownVariableFor(const clang::VarDecl &decl) {
  std::string symbol;
  const Export *found = exportOf(decl, symbol);
  return found ? variables.lookup(found->key) : nullptr;
}

ir::Function *Context::functionOfAbsentUnit(const clang::FunctionDecl &decl) {
  std::string symbol;
  Export *found = exportOf(decl, symbol);
  if (!found || units[found->key.first].ast)
    return nullptr;
  if (auto known = functions.find({found->key, {}}); known != functions.end())
    return known->second;
  if (found->standIn || !hasCompleteTypes(decl))
    return found->standIn;
  // One copy of an inline function is as good as another.
  if (const clang::NamedDecl *own = units[unitOf(decl)].definitions.lookup(symbol)) {
    found->key = keyOf(*own);
    return nullptr;
  }
  units[found->key.first].wanted.push_back(symbol);
  return found->standIn = declare(decl);
}

void Context::replaceStandIns() {
  llvm::DenseMap<const ir::Function *, ir::Function *> definitions;
  for (const auto &[symbol, found] : exports)
    if (found.standIn)
      definitions[found.standIn] = functions.at({found.key, {}});
  std::deque<ir::Expr> &all = b.module.all<ir::Expr>();
  for (size_t i = 0, count = all.size(); i < count; i++) {
    ir::Function *callee = definitions.lookup(all[i].callee);
    if (!callee)
      continue;
    // The two differ where one points to a class that its unit only declares.
    b.location = all[i].location;
    ir::Expr *call = b.module.make(all[i]);
    call->callee = callee;
    call->type = callee->result;
    for (auto [argument, parameter] : llvm::zip(call->operands, callee->parameters))
      argument = b.convert(argument, parameter->type);
    all[i] = *b.convert(call, all[i].type);
  }
}

} // namespace cuport::lower
