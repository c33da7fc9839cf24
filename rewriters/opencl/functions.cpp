#include "rewriters/opencl/functions.h"

#include "rewriters/ir/walk.h"
#include "rewriters/opencl/declarators.h"
#include "rewriters/opencl/expressions.h"

#include "llvm/ADT/StringExtras.h"

namespace cuport::opencl {
namespace {

using namespace ir;

/// Longer declarations of several variables are split.
constexpr size_t longestJoined = 80;

/// Fits on the line after an `if` or a loop without braces.
bool isSimple(const Block &block) {
  if (block.size() != 1)
    return false;
  const Stmt &only = *block.front();
  return only.is(Stmt::Evaluate) || (only.kind >= Stmt::Break && only.kind <= Stmt::Goto);
}

llvm::StringRef prefixOf(const Function &function) {
  if (function.kernel)
    return "__kernel ";
  // PoCL 3 can crash once it has folded a local array's address into a static function.
  bool takesLocal = llvm::any_of(function.parameters, [](const Variable *parameter) {
    return parameter->type.space == Space::Local;
  });
  return takesLocal ? "" : "static ";
}

class FunctionPrinter {
public:
  FunctionPrinter(const Function &function, Writer &out)
      : function(function), out(out), addressTaken(addressTakenIn(function.body)) {}

  std::string signature() const {
    auto parameters =
        llvm::map_range(function.parameters, [&](Variable *one) { return parameter(one); });
    return signatureWith(function.parameters.empty() ? "void" : llvm::join(parameters, ", "));
  }

  void run() {
    locate(function.location);
    out.commentsBefore(function.comments);
    if (!function.attributes.empty())
      out.line(function.attributes);
    printSignature();
    printConstants();
    indented(function.body);
    out.origin = {};
    out.line("}");
  }

private:
  const Function &function;
  Writer &out;
  llvm::DenseSet<Variable *> addressTaken;

  Bools boolsOf(Variable *variable) const {
    return addressTaken.contains(variable) || variable->storage != Storage::Automatic
               ? Bools::AsBytes
               : Bools::AsBool;
  }

  std::string parameter(Variable *variable) const {
    return declarator(variable->type, variable->name, Space::Private,
                      function.kernel ? Bools::AsBytes : boolsOf(variable));
  }

  std::string signatureWith(const std::string &parameters) const {
    return prefixOf(function).str() +
           declarator(function.result, function.name + "(" + parameters + ")");
  }

  /// Where parameters have comments, each has a line.
  void printSignature() {
    if (llvm::all_of(function.parameters,
                     [](Variable *one) { return one->comments.after.empty(); }))
      return out.line(signature() + " {");
    std::string frame = signatureWith("@");
    auto [opening, closing] = llvm::StringRef(frame).split('@');
    out.line(opening);
    out.depth += 2;
    for (Variable *one : function.parameters) {
      out.line(parameter(one) + (one == function.parameters.back() ? closing.str() + " {" : ","));
      out.commentAfter(one->comments);
    }
    out.depth -= 2;
  }

  void printConstants() {
    auto each = llvm::map_range(function.constants, [](const Constant *one) {
      return one->name + " = " + opencl::print(*one->value);
    });
    out.depth++;
    if (!each.empty())
      out.line("enum { " + llvm::join(each, ", ") + " };");
    out.depth--;
  }

  void locate(Location location) { out.origin = function.isUsers ? location : Location(); }

  /// The type that starts a declaration, and the rest of it.
  std::pair<std::string, std::string> declaration(const Stmt &stmt) const {
    Variable *variable = stmt.variable;
    Type type = stmt.expr ? variable->type : variable->type.withoutConst();
    std::string whole = declarator(type, "@", variable->space(), boolsOf(variable));
    size_t name = whole.find('@'), split = whole.find_first_of("*(@");
    whole.replace(name, 1, variable->name);
    if (variable->alignment)
      whole += alignmentAttribute(variable->alignment);
    if (stmt.expr)
      whole += " = " + printInitializer(*stmt.expr);
    std::string mark = variable->keptBy.empty() ? "" : variable->keptBy.str() + ' ';
    return {mark + whole.substr(0, split), whole.substr(split)};
  }

  /// Takes as many statements from `block` as one declaration can hold.
  std::string declarations(llvm::ArrayRef<Stmt *> &block, bool joinsAll) const {
    auto [type, text] = declaration(*block.consume_front());
    while (!block.empty() && block.front()->is(Stmt::Declare) &&
           (joinsAll || block.front()->continuesDeclaration)) {
      auto [nextType, next] = declaration(*block.front());
      if (nextType != type ||
          (!joinsAll && type.size() + text.size() + next.size() > longestJoined))
        break;
      text += ", " + next;
      block = block.drop_front();
    }
    return type + text;
  }

  void indented(llvm::ArrayRef<Stmt *> block) {
    out.depth++;
    while (!block.empty()) {
      const Stmt *first = block.front();
      locate(first->location);
      out.commentsBefore(first->comments);
      if (first->is(Stmt::Declare)) {
        out.line(declarations(block, false) + ";");
      } else {
        block = block.drop_front();
        print(*first, block);
      }
      const Stmt &last = **std::prev(block.begin());
      if (last.is(Stmt::Empty) && !last.comments.after.empty())
        out.commentsBefore({{last.comments.after}, ""});
      else
        out.commentAfter(last.comments);
    }
    out.depth--;
  }

  /// Returns whether it wrote braces.
  bool body(const std::string &head, const Block &block, bool wantsBraces) {
    bool hasBraces = wantsBraces || !isSimple(block);
    out.line(hasBraces ? head + " {" : head);
    indented(block);
    return hasBraces;
  }

  void close(bool hasBraces) {
    if (hasBraces)
      out.line("}");
  }

  void printIf(const Stmt &stmt, const std::string &opening) {
    bool hasBraces = body(opening + "if (" + printCondition(*stmt.expr) + ")", stmt.body,
                          stmt.bracesBody || (stmt.orElse.size() > 1 && !stmt.bracesElse));
    const Block &rest = stmt.orElse;
    std::string next = hasBraces ? "} else" : "else";
    if (rest.size() == 1 && rest[0]->is(Stmt::If) && !stmt.bracesElse) {
      locate(rest[0]->location);
      out.commentsBefore(rest[0]->comments);
      printIf(*rest[0], next + " ");
    } else {
      close(rest.empty() ? hasBraces : body(next, rest, hasBraces || stmt.bracesElse));
    }
  }

  void printFor(const Stmt &loop) {
    llvm::ArrayRef<Stmt *> init = loop.init;
    std::string first;
    if (!init.empty() && init.front()->is(Stmt::Declare))
      first = declarations(init, true);
    else
      for (; !init.empty() && init.front()->is(Stmt::Evaluate); init = init.drop_front())
        first += (first.empty() ? "" : ", ") + opencl::print(*init.front()->expr);
    bool needsScope = !init.empty();
    if (needsScope) {
      out.line("{");
      indented(loop.init);
      out.depth++;
      first.clear();
    }
    printPragma(loop);
    close(body("for (" + first + ";" + (loop.expr ? " " + printCondition(*loop.expr) : "") + ";" +
                   (loop.step ? " " + opencl::print(*loop.step) : "") + ")",
               loop.body, loop.bracesBody));
    out.depth -= needsScope;
    close(needsScope);
  }

  void printPragma(const Stmt &loop) {
    if (!loop.pragma.empty())
      out.line((loop.pragma.starts_with("unroll") ? "#pragma " : "") + loop.pragma);
  }

  void printLabel(const std::string &label, llvm::ArrayRef<Stmt *> following) {
    // In C a statement must follow, and a declaration is none.
    following = following.drop_while([](const Stmt *stmt) { return stmt->is(Stmt::Empty); });
    out.depth--;
    out.line(label + (following.empty() || following.front()->is(Stmt::Declare) ? ":;" : ":"));
    out.depth++;
  }

  void print(const Stmt &stmt, llvm::ArrayRef<Stmt *> following) {
    switch (stmt.kind) {
    case Stmt::Empty:
    case Stmt::Declare:
      return;
    case Stmt::Scope:
      out.line("{");
      indented(stmt.body);
      return close(true);
    case Stmt::Evaluate:
      return out.line(opencl::print(*stmt.expr) + ";");
    case Stmt::If:
      return printIf(stmt, "");
    case Stmt::For:
      return printFor(stmt);
    case Stmt::While:
      printPragma(stmt);
      return close(body("while (" + printCondition(*stmt.expr) + ")", stmt.body, stmt.bracesBody));
    case Stmt::DoWhile:
      printPragma(stmt);
      body("do", stmt.body, true);
      return out.line("} while (" + printCondition(*stmt.expr) + ");");
    case Stmt::Switch:
      return close(body("switch (" + opencl::print(*stmt.expr) + ")", stmt.body, true));
    case Stmt::Case:
      return printLabel(stmt.expr ? "case " + opencl::print(*stmt.expr) : "default", following);
    case Stmt::Target:
      return printLabel(stmt.label->name, following);
    case Stmt::Break:
      return out.line("break;");
    case Stmt::Continue:
      return out.line("continue;");
    case Stmt::Return:
      return out.line(stmt.expr ? "return " + printConverted(*stmt.expr) + ";" : "return;");
    case Stmt::Goto:
      return out.line("goto " + stmt.label->name + ";");
    }
  }
};

} // namespace

std::string signatureOf(const Function &function) {
  Writer unused;
  return FunctionPrinter(function, unused).signature();
}

std::vector<device::Parameter> parametersOf(const Function &kernel) {
  using device::Parameter;
  auto kindOf = [](const Variable &variable) {
    const Type &type = variable.type;
    if (variable.carries)
      return variable.carries->storage == Storage::State ? Parameter::State : Parameter::AddressOf;
    if (!type.is(Type::Pointer))
      return type.isInteger() ? Parameter::Integer : Parameter::Value;
    return type.space == Space::Local      ? Parameter::DynamicShared
           : type.space == Space::Constant ? Parameter::Constant
                                           : Parameter::Pointer;
  };
  std::vector<Parameter> parameters;
  parameters.reserve(kernel.parameters.size());
  for (const Variable *one : kernel.parameters)
    parameters.push_back({kindOf(*one), one->type.isRestrict, one->type.size(),
                          std::max(one->alignment, one->type.alignment()), one->name,
                          declarator(one->type, one->name, Space::Private, Bools::AsBytes)});
  return parameters;
}

void printFunction(const Function &function, Writer &out) { FunctionPrinter(function, out).run(); }

} // namespace cuport::opencl
