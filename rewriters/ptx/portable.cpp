// Writes OpenCL C that does what a statement of inline PTX does, from a table of instructions.
#include "rewriters/ptx/helper.h"
#include "rewriters/ptx/matrix.h"
#include "rewriters/ptx/memory.h"
#include "rewriters/ptx/parse.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"

#include <optional>

namespace cuport::ptx {
namespace {

using llvm::formatv;
using llvm::StringRef;
using Text = std::optional<std::string>;

struct Type {
  StringRef ptx;
  /// Stands for it in the table of instructions.
  char letter;
  StringRef opencl;
  unsigned bits;

  bool isReal() const { return opencl == "float" || opencl == "double"; }
};

constexpr Type types[] = {
    {"pred", 'p', "bool", 1},  {"b8", 0, "uchar", 8},     {"u8", 0, "uchar", 8},
    {"s8", 0, "char", 8},      {"b16", 0, "ushort", 16},  {"u16", 'h', "ushort", 16},
    {"s16", 0, "short", 16},   {"f16", 0, "ushort", 16},  {"bf16", 0, "ushort", 16},
    {"b32", 0, "uint", 32},    {"u32", 'r', "uint", 32},  {"s32", 'i', "int", 32},
    {"b64", 0, "ulong", 64},   {"u64", 'l', "ulong", 64}, {"s64", 'I', "long", 64},
    {"f32", 'f', "float", 32}, {"f64", 'd', "double", 64}};

struct Row {
  StringRef opcode, types, operands, opencl;
};

constexpr Row rows[] = {
#define CUPORT_INSTRUCTION(opcode, types, operands, opencl) {opcode, types, operands, opencl},
#include "rewriters/ptx/instructions.def"
};

constexpr std::pair<StringRef, StringRef> specialRegisters[] = {
#define CUPORT_REGISTER(name, opencl) {name, opencl},
#include "rewriters/ptx/instructions.def"
};

const Type *typeNamed(StringRef ptx) {
  const Type *found = llvm::find_if(types, [&](const Type &type) { return type.ptx == ptx; });
  return found == std::end(types) ? nullptr : found;
}

const Type *resized(const Type *type, unsigned bits) {
  return typeNamed(type->ptx.front() + std::to_string(bits));
}

/// The type that a letter in the table stands for, in an instruction on `main`.
const Type *typeFor(char letter, const Type *main) {
  if (letter == 'T')
    return main;
  if (letter == 'W')
    return resized(main, 2 * main->bits);
  return llvm::find_if(types, [&](const Type &type) { return type.letter == letter; });
}

const Row *rowFor(StringRef opcode, const Type *type, size_t operands) {
  auto takesType = [&](StringRef start) {
    if (!type || start.empty())
      return !type && start.empty();
    return type->ptx == start ||
           (start.size() == 1 && type->ptx == start.str() + llvm::utostr(type->bits));
  };
  for (const Row &row : rows)
    if (row.opcode == opcode && row.operands.ltrim('-').size() == operands &&
        llvm::any_of(llvm::split(row.types, ' '), takesType))
      return &row;
  return nullptr;
}

/// PTX's registers hold bits, which an instruction may read as any type of that size.
std::string converted(const std::string &value, const Type *from, const Type *to) {
  if (from->opencl == to->opencl)
    return value;
  if (from->isReal() || to->isReal())
    return formatv("as_{0}({1})", to->opencl, value);
  return formatv("({0}){1}", to->opencl, value);
}

Text literal(StringRef text, const Type *type) {
  uint64_t bits = 0;
  if (text.starts_with_insensitive("0f") || text.starts_with_insensitive("0d")) {
    if (text.drop_front(2).getAsInteger(16, bits))
      return std::nullopt;
    if (text.starts_with_insensitive("0f"))
      return formatv(type->bits == 64 ? "(double)as_float({0:x}u)" : "as_{1}({0:x}u)", bits,
                     type->opencl);
    return formatv("({1})as_double({0:x}ul)", bits, type->opencl);
  }
  double real = 0;
  if (type->isReal())
    return text.getAsDouble(real)
               ? Text()
               : formatv(type->bits == 32 ? "({0:e9}f)" : "({0:e17})", real).str();

  bool isNegative = text.consume_front("-");
  if (text.rtrim('U').getAsInteger(0, bits))
    return std::nullopt;
  std::string digits = formatv(text.starts_with("0x") ? "{0:x}" : "{0}", bits);
  if (type->opencl == "uint" && !isNegative && bits <= UINT32_MAX)
    return digits + "u";
  return formatv("({0}){1}{2}ul", type->opencl, isNegative ? "-" : "", digits);
}

std::vector<StringRef> elementsOf(StringRef operand) {
  auto elements = llvm::split(operand.trim("{}"), ',');
  return {elements.begin(), elements.end()};
}

class Writer {
public:
  explicit Writer(const Assembly &assembly) : assembly(assembly) {
    for (auto [i, operand] : llvm::enumerate(assembly.operands)) {
      if (operand.constraint == 'n')
        constants[llvm::utostr(i)] = llvm::itostr(operand.constant);
      else
        registers["%" + llvm::utostr(i)] = {"op" + llvm::utostr(i),
                                            typeFor(operand.constraint, nullptr)};
    }
  }

  /// False if it has no portable form.
  bool add(const Instruction &instruction) {
    llvm::SmallVector<StringRef> words;
    StringRef(instruction.opcode).split(words, '.');
    const Type *type = words.size() > 1 ? typeNamed(words.back()) : nullptr;
    if (type)
      words.pop_back();

    guard.clear();
    if (!instruction.guard.empty()) {
      Text condition = read(instruction.guard, typeNamed("pred"));
      if (!condition)
        return false;
      guard = "if (" + *condition + ") ";
    }

    llvm::ArrayRef<std::string> operands = instruction.operands;
    if (instruction.opcode.starts_with(".reg."))
      return type && words.size() == 2 && declare(operands, type);
    if (llvm::is_contained({"ld", "st", "atom", "red", "fence"}, words[0]))
      return access(words, type, operands);
    if (words[0] == "isspacep")
      return words.size() == 2 && operands.size() == 2 && testSpace(words[1], operands);
    if (words[0] == "mbarrier" || words[0] == "cp")
      simplifyAsynchronous(words);
    if (std::optional<MatrixCall> call = matrixCallFor(instruction))
      return callMatrix(*call, operands);
    // PTX takes `vote.ballot.sync` for `vote.sync.ballot`.
    if (words.size() == 3 && words[0] != "bar" && words[2] == "sync")
      std::swap(words[1], words[2]);
    if (words[0] == "mov" && type && operands.size() == 2 &&
        (operands[0].starts_with("{") || operands[1].starts_with("{")))
      return repack(type, operands[0], operands[1]);
    if ((words[0] == "bar" || words[0] == "barrier") && !llvm::is_contained(words, "warp"))
      return barrier(words, operands);
    return words[0] == "prefetch" || fromTable(words, type, operands);
  }

  Portable result;

private:
  struct Register {
    std::string name;
    const Type *type = nullptr;
  };

  void emit(const std::string &statement) { result.lines.push_back(guard + statement + ";"); }

  /// Work-items that only keep step run the whole statement, so it must not touch memory.
  bool converge(Convergence convergence) {
    if (result.convergence != Convergence::None && result.convergence != convergence)
      return false;
    result.convergence = convergence;
    result.meetings++;
    return guard.empty() && !result.usesAddresses;
  }

  /// `sync` or `arrive` with a number and a count, or `red` between its result and its vote.
  bool barrier(llvm::SmallVectorImpl<StringRef> &words, llvm::ArrayRef<std::string> operands) {
    llvm::erase_if(words, [](StringRef word) { return word == "cta" || word == "aligned"; });
    std::string name = llvm::join(llvm::drop_begin(words), ".");
    bool reduces = name == "red.popc" || name == "red.and" || name == "red.or";
    llvm::ArrayRef<std::string> which =
        reduces && operands.size() > 2 ? operands.slice(1, operands.size() - 2) : operands;
    if ((!reduces && name != "sync" && name != "arrive") || which.empty() || which.size() > 2)
      return false;
    Text number = read(which[0], typeNamed("u32"));
    Text count = read(which.size() > 1 ? which[1] : "0", typeNamed("u32"));
    Text vote = reduces ? read(operands.back(), typeNamed("pred")) : "";
    if (!number || !count || !vote)
      return false;
    std::string arguments = *number + ", " + *count;
    if (!reduces)
      emit(formatv("cuport_bar_{0}({1})", name, arguments));
    else if (!write(operands[0], typeNamed(name == "red.popc" ? "u32" : "pred"),
                    formatv("{0}cuport_bar_count({1}, {0}({2}))", name == "red.and" ? "!" : "",
                            arguments, *vote)))
      return false;
    // Only a resumable kernel has one under a guard, and there just its threads call it.
    guard.clear();
    return converge(Convergence::Block);
  }

  /// `%%name` and `%name` are the same register.
  static StringRef keyOf(StringRef name) { return name.drop_front(name.starts_with("%%")); }

  bool declare(llvm::ArrayRef<std::string> names, const Type *type) {
    for (StringRef name : names) {
      // A second declaration would be in a scope of its own, and scopes are not kept.
      if (name.contains('<') || registers.contains(keyOf(name)))
        return false;
      std::string word = name.ltrim('%').take_while(llvm::isAlnum).str();
      Register added = {formatv("{0}_{1}", word.empty() ? "r" : word, registers.size()), type};
      emit(formatv("{0} {1} = 0", type->opencl, added.name));
      registers[keyOf(name)] = added;
    }
    return true;
  }

  Text read(StringRef operand, const Type *type) const {
    if (operand.consume_front("!")) {
      Text predicate = read(operand, type);
      return predicate ? "!" + *predicate : predicate;
    }
    if (auto found = registers.find(keyOf(operand)); found != registers.end())
      return converted(found->second.name, found->second.type, type);
    if (operand.starts_with("%") && constants.contains(operand.drop_front()))
      return literal(constants.lookup(operand.drop_front()), type);
    for (auto [name, opencl] : specialRegisters)
      if (name == operand.ltrim('%'))
        return formatv("({0}){1}", type->opencl, opencl);
    return literal(operand, type);
  }

  bool write(StringRef operand, const Type *type, std::string value) {
    auto found = registers.find(keyOf(operand));
    if (found == registers.end())
      return operand == "_" && (emit("(void)(" + value + ")"), true);
    const Register &target = found->second;
    if (target.type->opencl != type->opencl &&
        (target.type->isReal() || type->isReal() || target.type->bits > type->bits))
      value = converted(formatv("({0})({1})", type->opencl, value), type, target.type);
    emit(target.name + " = " + value);
    return true;
  }

  /// `mov.b64 {low, high}, whole` and the reverse.
  bool repack(const Type *type, StringRef to, StringRef from) {
    const Type *half = resized(type, type->bits / 2);
    std::vector<StringRef> targets = elementsOf(to), sources = elementsOf(from);
    if (!half || targets.size() + sources.size() != 3)
      return false;
    if (sources.size() == 2) {
      Text low = read(sources[0], half), high = read(sources[1], half);
      return low && high && write(to, type, formatv("upsample({0}, {1})", *high, *low));
    }
    Text whole = read(from, type);
    return whole && write(targets[0], half, *whole) &&
           write(targets[1], half, formatv("{0} >> {1}", *whole, half->bits));
  }

  /// The `[address]` of an access, as a pointer to `pointee`.
  Text pointerTo(StringRef pointee, StringRef operand, StringRef space) {
    auto [base, offset] = operand.trim("[]").split('+');
    Text address = read(base, typeNamed("u64"));
    Text bytes = read(offset.empty() ? "0" : offset, typeNamed("u64"));
    if (!address || !bytes)
      return std::nullopt;
    if (space == "local") {
      result.usesScratch = true;
      address = "cuport_shared_at(scratch, " + *address + ")";
    }
    // The space of a generic address is known only if it is a pointer to the translator.
    if (unsigned number = 0; space.empty()) {
      if (base.ltrim('%').getAsInteger(10, number) || number >= assembly.operands.size() ||
          !assembly.operands[number].isPointer || result.pointer.value_or(number) != number)
        return std::nullopt;
      result.pointer = number;
      address = "(__{S} char *)pointer";
    }
    return formatv("(volatile __{0} {1} *)({2})", space.empty() ? "{S}" : space, pointee,
                   offset.empty() ? *address : *address + " + " + *bytes);
  }

  bool testSpace(StringRef space, llvm::ArrayRef<std::string> operands) {
    // In the order of `cuport_space_*`.
    constexpr StringRef spaces[] = {"global", "shared", "local", "const"};
    const StringRef *found = llvm::find(spaces, space);
    Text at = pointerTo("char", operands[1], "");
    return at && found != std::end(spaces) &&
           write(
               operands[0], typeNamed("pred"),
               formatv("cuport_space_{{S}((const __{{S} void *){0}) == {1}", *at, found - spaces));
  }

  /// A vector moves in one piece, so that a flag and its value stay together.
  bool loadOrStore(bool isLoad, const MemoryOperation &operation, const Type *type,
                   llvm::ArrayRef<std::string> operands) {
    std::vector<StringRef> elements = elementsOf(operands[!isLoad]);
    bool isVector = elements.size() > 1;
    std::string whole = type->opencl.str() + (isVector ? llvm::utostr(elements.size()) : "");
    Text at = pointerTo(whole, operands[isLoad], operation.space);
    if (!at)
      return false;
    if (isLoad) {
      std::string loaded = formatv("loaded{0}", result.lines.size());
      result.lines.push_back(formatv("{0} {1} = 0;", whole, loaded));
      emit(loaded + " = *" + *at);
      return llvm::all_of(llvm::enumerate(elements), [&](auto element) {
        return write(element.value(), type,
                     isVector ? loaded + ".s" + llvm::utostr(element.index()) : loaded);
      });
    }
    std::vector<std::string> values;
    values.reserve(elements.size());
    for (StringRef element : elements)
      values.push_back(read(element, type).value_or(""));
    emit(formatv("*{0} = ({1})({2})", *at, whole, llvm::join(values, ", ")));
    return !llvm::is_contained(values, "");
  }

  /// `operands` are the address and the values.
  bool atomic(StringRef target, const MemoryOperation &operation, const Type *type,
              llvm::ArrayRef<std::string> operands) {
    if (!hasPortableAtomic(operation.atomic, type->ptx) ||
        operands.size() != (operation.atomic == "cas" ? 3 : 2))
      return false;
    std::vector<std::string> arguments = {
        pointerTo(type->opencl, operands[0], operation.space).value_or("")};
    for (StringRef operand : operands.drop_front())
      arguments.push_back(read(operand, type).value_or(""));
    std::string call =
        formatv("cuport_atom_{0}_{1}_{2}({3})", operation.atomic, type->opencl,
                operation.space.empty() ? "{S}" : operation.space, llvm::join(arguments, ", "));
    return !llvm::is_contained(arguments, "") && write(target, type, call);
  }

  bool access(llvm::ArrayRef<StringRef> words, const Type *type,
              llvm::ArrayRef<std::string> operands) {
    std::optional<MemoryOperation> operation = memoryOperationOf(words.drop_front());
    StringRef name = words[0];
    if (!operation || (name != "fence" && (!type || operands.size() < 2)))
      return false;
    if (operation->releases || name == "fence")
      emit(operation->fence.str());
    if (name == "fence")
      return true;
    result.usesAddresses = true;
    result.writesMemory |= name != "ld";
    bool isDone = name == "atom"  ? atomic(operands[0], *operation, type, operands.drop_front())
                  : name == "red" ? atomic("_", *operation, type, operands)
                                  : loadOrStore(name == "ld", *operation, type, operands);
    if (operation->acquires)
      emit(operation->fence.str());
    return isDone && result.convergence == Convergence::None;
  }

  bool callMatrix(const MatrixCall &call, llvm::ArrayRef<std::string> operands) {
    if (operands.size() != call.operands.size() || !converge(Convergence::Warp))
      return false;
    result.usesMatrices = true;
    const Type *word = typeNamed(call.word);
    std::vector<std::string> arguments;
    for (auto [kind, operand] : llvm::zip(call.operands, operands)) {
      std::vector<std::string> values;
      for (StringRef element : elementsOf(operand))
        values.push_back((kind == 'o'   ? Text("0")
                          : kind == 'p' ? pointerTo("uchar", operand, call.space)
                                        : read(element, kind == 'v' ? typeNamed("u32") : word))
                             .value_or(""));
      if (llvm::is_contained(values, ""))
        return false;
      bool isArray = kind == 'o' || kind == 'i';
      arguments.push_back(isArray ? "part" + llvm::utostr(result.lines.size()) : values[0]);
      if (isArray)
        emit(formatv("{0} {1}[] = {{{2}}", word->opencl, arguments.back(),
                     llvm::join(values, ", ")));
    }
    arguments.push_back(call.space.empty() ? "{S}" : call.space.str());
    emit(expand(call.opencl, word, arguments));
    if (call.operands[0] != 'o')
      return result.writesMemory = true;
    return llvm::all_of(llvm::enumerate(elementsOf(operands[0])), [&](auto element) {
      return write(element.value(), word, formatv("{0}[{1}]", arguments[0], element.index()));
    });
  }

  /// Fills in the placeholders of a row.
  static std::string expand(StringRef pattern, const Type *type,
                            llvm::ArrayRef<std::string> sources) {
    auto meaningOf = [&](char key) -> std::string {
      switch (key) {
      case 'U':
        return type->bits == 64 ? "ulong" : "uint";
      case 'N':
        return llvm::utostr(type->bits);
      case 'F':
        return {type->letter};
      case 'T':
      case 'W':
        return typeFor(key, type)->opencl.str();
      default:
        return sources[key - '1'];
      }
    };
    std::string text;
    for (size_t i = 0; i < pattern.size(); i++)
      text += pattern[i] == '$' ? meaningOf(pattern[++i]) : std::string(1, pattern[i]);
    return text;
  }

  bool fromTable(llvm::SmallVectorImpl<StringRef> &words, const Type *type,
                 llvm::ArrayRef<std::string> operands) {
    auto takeModifier = [&](StringRef modifier) {
      bool has = llvm::is_contained(words, modifier);
      llvm::erase(words, modifier);
      return has;
    };
    bool flushes = takeModifier("ftz");
    bool saturates = type && type->isReal() && takeModifier("sat");
    const Row *row = rowFor(llvm::join(words, "."), type, operands.size());
    if (!row)
      return false;
    auto flushed = [&](const std::string &value, const Type *of) {
      return flushes && of->opencl == "float" ? "cuport_flush(" + value + ")" : value;
    };

    std::vector<std::string> sources;
    StringRef letters = row->operands.drop_front();
    for (auto [letter, operand] : llvm::zip(letters, operands.take_back(letters.size()))) {
      bool isAddress = letter == 'S' || letter == 'G';
      result.usesAddresses |= isAddress;
      Text source = isAddress ? pointerTo("uchar", operand, letter == 'S' ? "local" : "global")
                              : read(operand, typeFor(letter, type));
      if (!source || (isAddress && result.convergence != Convergence::None))
        return false;
      sources.push_back(isAddress ? *source : flushed(*source, typeFor(letter, type)));
    }

    if (row->opencl.contains("carry") && !std::exchange(result.usesCarry, true))
      result.lines.emplace_back("bool carry = *flag;");
    if (row->opencl.contains("&inRange") && !std::exchange(hasInRange, true))
      result.lines.emplace_back("bool inRange = false;");
    if (row->opencl.contains("active") && !converge(Convergence::Warp))
      return false;

    std::string value = expand(row->opencl, type, sources);
    if (row->operands.front() == '-') {
      emit(value);
      return true;
    }
    const Type *resultType = typeFor(row->operands.front(), type);
    if (saturates && resultType->isReal())
      value = formatv("cuport_saturate_{1}({0})", value, resultType->opencl);
    auto [target, predicate] = StringRef(operands[0]).split('|');
    if (!write(target, resultType, flushed(value, resultType)))
      return false;
    return predicate.empty() ||
           (row->opencl.contains("&inRange") && write(predicate, typeNamed("pred"), "inRange"));
  }

  const Assembly &assembly;
  llvm::StringMap<Register> registers;
  llvm::StringMap<std::string> constants;
  /// What goes before each statement of the current instruction.
  std::string guard;
  bool hasInRange = false;
};

} // namespace

Portable portableFormOf(const Assembly &assembly) {
  Writer writer(assembly);
  for (const Instruction &instruction : parse(assembly.text)) {
    if (writer.add(instruction))
      continue;
    Portable none;
    none.nvidiaOnly =
        StringRef(instruction.opcode + " " + llvm::join(instruction.operands, ", ")).rtrim();
    return none;
  }
  if (writer.result.usesCarry)
    writer.result.lines.emplace_back("*flag = carry;");
  return writer.result;
}

} // namespace cuport::ptx
