// The one namer. The user's names come first; ours, and any that OpenCL has taken, give way.
#include "rewriters/ir/builder.h"
#include "rewriters/ir/usage.h"
#include "rewriters/opencl/reserved_names.h"
#include "rewriters/passes/passes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Regex.h"

namespace cuport::passes {
namespace {

using namespace ir;
using NameTest = llvm::function_ref<bool(llvm::StringRef)>;

/// `name` in ASCII, and outside the prefixes that OpenCL and our helpers use.
std::string portable(llvm::StringRef name) {
  std::string result;
  for (char c : name)
    result += llvm::isAlnum(c) || c == '_' ? std::string(1, c)
                                           : "x" + llvm::toHex(llvm::StringRef(&c, 1), true);
  if (!opencl::hasReservedPrefix(result))
    return result;
  // The libraries' headers reserve all their names with `__`.
  std::string bare = llvm::StringRef(result).ltrim('_').str();
  bool isFit = llvm::isAlpha(bare[0]) && !opencl::hasReservedPrefix(bare);
  return isFit ? bare : "user_" + bare;
}

/// `type` with the numbers in place of the bounds that name a local constant which `isHidden`.
Type withoutBounds(const Type &type, llvm::function_ref<bool(Constant *)> isHidden) {
  Type result = type.element ? type.withElement(withoutBounds(*type.element, isHidden)) : type;
  if (anyExpr(type.bound, [&](const Expr &part) {
        return part.constant && part.constant->isLocal && isHidden(part.constant);
      }))
    result.bound = nullptr;
  return result;
}

Type withoutLocalBounds(const Type &type) {
  return withoutBounds(type, [](Constant *) { return true; });
}

/// Lists the local constants of `function`. A type may have come from another function, as that
/// of a shared array does, and keeps its names only where they can be declared.
void findConstants(Function &function) {
  auto add = [&](Constant *constant) {
    if (!llvm::is_contained(function.constants, constant))
      function.constants.push_back(constant);
  };
  function.result = withoutLocalBounds(function.result);
  for (Variable *parameter : function.parameters)
    parameter->type = withoutLocalBounds(parameter->type);
  forEachExpr(function.body, [&](Expr *&expr) {
    if (expr->is(Expr::Cast) || expr->is(Expr::Aggregate))
      expr->type = withoutLocalBounds(expr->type);
    if (expr->constant && expr->constant->isLocal)
      add(expr->constant);
  });
  auto clashes = [&](Constant *constant) {
    bool isTaken = llvm::any_of(function.constants, [&](Constant *other) {
      return other != constant && other->name == constant->name;
    });
    if (!isTaken)
      add(constant);
    return isTaken;
  };
  forEachStmt(function.body, [&](Stmt &stmt) {
    if (stmt.variable)
      stmt.variable->type = withoutBounds(stmt.variable->type, clashes);
  });
}

class Namer {
public:
  explicit Namer(Module &module) : b(module), usage(usageOf(module.functions)) {}

  void run() {
    distinguishFunctions();
    // A kernel's name is how a plain OpenCL host finds it, so kernels choose first.
    for (Function *function : b.module.functions)
      if (function->kernel)
        claim(function->name, function->location);
    for (Constant *constant : usage.constants)
      if (!constant->isPredefined)
        everywhere.insert(claim(constant->name, constant->location, opencl::isReservedForMacros));
    for (Alias *alias : usage.aliases)
      if (alias != b.module.taggedPointer)
        everywhere.insert(claimType(alias->name, alias->location));
    for (Record *record : usage.records)
      if (!record->isVector && !record->isPredefined)
        everywhere.insert(claimType(record->name, record->location));
    for (Variable *table : usage.tables) {
      table->type = withoutLocalBounds(table->type);
      everywhere.insert(claim(table->name, table->location));
    }
    for (DeviceVariable &entry : b.module.deviceVariables)
      claim(entry.variable->name, entry.variable->location);
    for (Function *function : b.module.functions)
      if (!function->kernel)
        claim(function->name, function->location);

    for (Constant *constant : usage.constants)
      macros.insert(constant->name);
    for (Record *record : usage.records)
      nameFields(*record);
    for (Function *function : b.module.functions)
      findConstants(*function);
    for (Function *function : b.module.functions)
      nameConstants(*function);
    for (Function *function : b.module.functions)
      nameLocals(*function);
  }

private:
  Builder b;
  Usage usage;
  /// All names outside functions; those that no variable may hide; and those that no field may.
  llvm::StringSet<> global, everywhere, macros;
  llvm::StringMap<unsigned> lastNumbers;

  void choose(std::string &name, Location location, NameTest isReserved, NameTest isTaken,
              unsigned &number) {
    std::string base = portable(name);
    if (isReserved(base))
      base += '_';
    if (base != name && !name.starts_with("__") && location) {
      b.location = location;
      b.explain("name", base, "'" + name + "' means something else in OpenCL C");
    }
    for (name = base; isTaken(name);)
      name = base + (base.back() == '_' ? "" : "_") + std::to_string(++number + 1);
  }

  llvm::StringRef claim(std::string &name, Location location,
                        NameTest isReserved = opencl::isReserved) {
    choose(
        name, location, isReserved, [&](llvm::StringRef one) { return global.contains(one); },
        lastNumbers[name]);
    global.insert(name);
    return name;
  }

  /// Intel's runtime takes a parameter for one of OpenCL's own kinds by the start of its type's
  /// name.
  llvm::StringRef claimType(std::string &name, Location location) {
    static const llvm::Regex misread("^(sampler_t|queue_t|clk_event_t|image[123]d)");
    if (misread.match(name)) {
      name = "user_" + name;
      b.location = location;
      if (location)
        b.explain("name", name, "a driver would take this type for one of OpenCL's own");
    }
    return claim(name, location);
  }

  /// Overloads take as much of their namespace and parameter types as tells them apart.
  void distinguishFunctions() {
    llvm::StringMap<std::vector<Function *>> sharing;
    for (Function *function : b.module.functions)
      sharing[function->name].push_back(function);
    for (auto &entry : sharing)
      distinguish(entry.second, 0);
  }

  static void distinguish(llvm::ArrayRef<Function *> functions, size_t level) {
    auto isDeeper = [&](Function *function) { return level < function->distinctions.size(); };
    if (functions.size() < 2 || llvm::none_of(functions, isDeeper))
      return;
    llvm::StringMap<std::vector<Function *>> groups;
    for (Function *function : functions)
      groups[isDeeper(function) ? function->distinctions[level] : ""].push_back(function);
    for (auto &[word, group] : groups) {
      if (groups.size() > 1 && !word.empty())
        for (Function *function : group)
          function->name =
              level == 0 ? word.str() + "_" + function->name : function->name + "_" + word.str();
      distinguish(group, level + 1);
    }
  }

  void nameFields(Record &record) {
    llvm::StringSet<> taken;
    for (Field &field : record.fields) {
      field.type = withoutLocalBounds(field.type);
      unsigned number = 0;
      choose(
          field.name, field.location, opencl::isKeyword,
          [&](llvm::StringRef one) {
            return !record.isVector && (taken.contains(one) || macros.contains(one));
          },
          number);
      taken.insert(field.name);
    }
  }

  /// Copies of a function share their constants, so a name that must change gets a new number.
  void nameConstants(Function &function) {
    llvm::StringSet<> taken;
    for (Constant *constant : function.constants) {
      choose(
          constant->name, {}, opencl::isReserved,
          [&](llvm::StringRef one) { return taken.contains(one) || global.contains(one); },
          lastNumbers[constant->name]);
      taken.insert(constant->name);
    }
  }

  void nameLocals(Function &function) {
    llvm::StringSet<> visible, usersNames, labels;
    for (Constant *constant : function.constants)
      visible.insert(constant->name);
    std::vector<llvm::StringRef> declared;
    for (Function *callee : calleesOf(function))
      visible.insert(callee->name);
    auto noteUsers = [&](Variable *variable) {
      if (variable && !variable->isGenerated)
        usersNames.insert(variable->name);
    };
    llvm::for_each(function.parameters, noteUsers);
    forEachStmt(function.body, [&](Stmt &stmt) { noteUsers(stmt.variable); });

    llvm::StringMap<unsigned> numbers;
    auto name = [&](Variable *variable) {
      bool isOurs =
          llvm::is_contained({b.module.state->name, b.module.scratch->name}, variable->name);
      if (!isOurs)
        choose(
            variable->name, variable->isGenerated ? Location() : variable->location,
            opencl::isReserved,
            [&, wanted = variable->name](llvm::StringRef one) {
              return visible.contains(one) || everywhere.contains(one) ||
                     ((variable->isGenerated || one != wanted) && usersNames.contains(one));
            },
            visible.contains(variable->name) ? numbers[variable->name]
                                             : numbers[variable->name] = 0);
      visible.insert(variable->name);
      declared.push_back(variable->name);
    };
    // The shim finds these by name.
    for (Variable *parameter : function.parameters)
      if (parameter->carries)
        visible.insert(parameter->name = parameter->carries->name);
    for (Variable *parameter : function.parameters)
      if (!parameter->carries)
        name(parameter);

    auto closeScope = [&](size_t outer) {
      for (; declared.size() > outer; declared.pop_back())
        visible.erase(declared.back());
    };
    // The user's variable may hide one of an outer block, unless a pass has made it use that one.
    std::vector<Variable *> inScope(function.parameters);
    auto mayHide = [&](Variable &variable, size_t outerCount, const Block &scope) {
      auto found = llvm::find_if(llvm::reverse(inScope),
                                 [&](Variable *one) { return one->name == variable.name; });
      if (variable.isGenerated || found == inScope.rend() ||
          size_t(inScope.rend() - found) > outerCount || (*found)->carries)
        return false;
      bool isUsed = false;
      forEachExpr(scope, [&](Expr *&expr) { isUsed |= expr->variable == *found; });
      return !isUsed;
    };
    // `loop` is the statement that `block` starts, if it is the first part of a `for`.
    auto visit = [&](auto &self, const Block &block, Stmt *loop) -> void {
      const size_t outerCount = &block == &function.body ? 0 : inScope.size();
      for (auto [index, stmt] : llvm::enumerate(block)) {
        if (stmt->variable) {
          if (!visible.contains(stmt->variable->name) ||
              !mayHide(*stmt->variable, outerCount,
                       loop ? Block{loop} : Block(block.begin() + long(index), block.end())))
            name(stmt->variable);
          inScope.push_back(stmt->variable);
        }
        if (stmt->is(Stmt::Target)) {
          unsigned number = 0;
          choose(
              stmt->label->name, {}, opencl::isKeyword,
              [&](llvm::StringRef one) { return labels.contains(one) || macros.contains(one); },
              number);
          labels.insert(stmt->label->name);
        }
        size_t outer = declared.size(), count = inScope.size();
        self(self, stmt->init, stmt);
        for (const Block *inner : {&stmt->body, &stmt->orElse}) {
          self(self, *inner, nullptr);
          closeScope(outer);
          inScope.resize(count);
        }
      }
    };
    visit(visit, function.body, nullptr);
  }
};

} // namespace

void assignNames(Module &module) { Namer(module).run(); }

} // namespace cuport::passes
