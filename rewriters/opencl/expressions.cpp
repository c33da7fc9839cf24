#include "rewriters/opencl/expressions.h"

#include "rewriters/ir/walk.h"
#include "rewriters/opencl/declarators.h"
#include "rewriters/opencl/literals.h"

#include "llvm/ADT/StringExtras.h"

namespace cuport::opencl {
namespace {

using namespace ir;

/// C's precedence, loosest first.
enum Level : uint8_t {
  Comma,
  Assignment,
  Choice,
  Or,
  And,
  BitOr,
  BitXor,
  BitAnd,
  Equality,
  Relation,
  Shift,
  Sum,
  Product,
  Prefix,
  Postfix,
};

/// What the position of an expression asks of it.
enum class Need : uint8_t {
  Type,
  /// The same number, in any type.
  Value,
  /// The same low 32 bits, so an index may stay a `size_t`.
  LowBits,
  Truth,
};

struct Text {
  std::string code;
  Level level;

  std::string at(Level least) const { return level < least ? "(" + code + ")" : code; }
};

Text textOf(const Expr &expr, Need need);

Level levelOf(Op op) {
  static constexpr std::array levels = {
      Product,  Product,  Product,  Sum,    Sum,    Shift, Shift, Relation, Relation, Relation,
      Relation, Equality, Equality, BitAnd, BitXor, BitOr, And,   Or,       Comma};
  return levels[static_cast<size_t>(op) - static_cast<size_t>(Op::Multiply)];
}

Type::Kind promoted(const Type &type) {
  return type.isInteger() ? std::max(type.kind, Type::Int) : type.kind;
}

bool isIndex(const Expr &expr) { return expr.builtin && expr.builtin->isIndex(); }

bool isNarrow(const Type &type) {
  return type.isInteger() && !type.is(Type::Bool) && type.size() <= 4;
}

/// The low bits of its result depend only on the low bits of its operands.
bool isModular(const Expr &expr) {
  return expr.is(Expr::Binary) && isNarrow(expr.type) &&
         llvm::is_contained(
             {Op::Add, Op::Subtract, Op::Multiply, Op::BitAnd, Op::BitOr, Op::BitXor}, expr.op);
}

unsigned indicesIn(const Expr &expr, unsigned depth = 0) {
  if (!isModular(expr) || depth > 4)
    return isIndex(expr);
  return indicesIn(*expr.operands[0], depth + 1) + indicesIn(*expr.operands[1], depth + 1);
}

/// What is left if C is to make the conversion.
const Expr &unconverted(const Expr &expr) {
  if (!expr.is(Expr::Cast) || !expr.isImplicit)
    return expr;
  const Expr &operand = *expr.operands[0];
  if (expr.type.is(Type::Pointer)) {
    const Type &to = *expr.type.element;
    bool isQuiet = operand.type.is(Type::Pointer) &&
                   (to.is(Type::Void) || isSameType(operand.type, expr.type)) &&
                   (to.innermost().isConst || !operand.type.element->innermost().isConst ||
                    operand.type.space == Space::Constant) &&
                   !to.element;
    return isQuiet ? operand : expr;
  }
  // `float x = 0.5` should not need a device with doubles.
  bool staysCast = expr.type.is(Type::Bool) || !operand.type.isArithmetic() ||
                   (operand.is(Expr::Floating) && expr.type.is(Type::Float));
  return staysCast ? expr : operand;
}
const Expr &unconverted(const Expr &&) = delete;

Text converted(const Expr &expr) {
  const Expr &inner = unconverted(expr);
  return textOf(inner, isNarrow(expr.type) && inner.type.isInteger() ? Need::LowBits : Need::Value);
}

/// The user's parentheses stay, and so do some that C does not need but readers do.
std::string operandOf(const Expr &operand, const Text &text, Level least, Level parent) {
  const Expr &inner = unconverted(operand);
  bool mixesBits = parent >= BitOr && parent <= BitAnd && text.level != parent;
  bool isUnclear =
      inner.isParenthesized || mixesBits || parent == Shift || (parent == Or && text.level == And);
  return text.at(isUnclear ? Prefix : least);
}

/// Two operands that C brings to a common type: their conversions go if it picks the same one.
std::pair<Text, Text> balanced(const Expr &left, const Expr &right, Need need) {
  // C would widen these, not narrow them.
  bool isNarrowed = left.type.isInteger() && left.type.size() < 4;
  const Expr *first = isNarrowed ? &left : &unconverted(left),
             *second = isNarrowed ? &right : &unconverted(right);
  if (left.type.isArithmetic() && right.type.isArithmetic() &&
      std::max(promoted(first->type), promoted(second->type)) != promoted(left.type)) {
    first = &left;
    if (promoted(second->type) > promoted(left.type))
      second = &right;
  }
  auto needOf = [&](const Expr *one) {
    return one->type.isInteger() && one->type.size() == 4 ? need : Need::Type;
  };
  auto widened = [&](const Expr *one) {
    return textOf(*one, one->type.size() < 4 ? Need::Value : needOf(one));
  };
  return {widened(first), widened(second)};
}

/// Whether `index OP other` is the same, and as quick, with a 64-bit index.
bool allowsWideIndex(const Expr &expr, Need need) {
  const Expr &left = *expr.operands[0], &right = *expr.operands[1];
  if (isComparison(expr.op)) {
    auto isSimple = [](const Expr &one) {
      return isIndex(one) || integerValue(&unconverted(one)).value_or(-1) >= 0;
    };
    return (isIndex(left) &&
            (isSimple(right) || (right.is(Expr::Use) && right.type.is(Type::UInt)))) ||
           (isIndex(right) && isSimple(left));
  }
  bool keepsBits = expr.op == Op::Divide || expr.op == Op::Remainder
                       ? llvm::isPowerOf2_32(integerValue(&right).value_or(0))
                       : expr.op == Op::BitAnd && integerValue(&right);
  return need != Need::Type && isIndex(left) && keepsBits;
}

Text binary(const Expr &expr, Need need) {
  const Expr &left = *expr.operands[0], &right = *expr.operands[1];
  if (need != Need::LowBits && indicesIn(expr) > 1)
    return {"(uint)" + binary(expr, Need::LowBits).at(Prefix), Prefix};
  Level level = levelOf(expr.op);
  std::pair<Text, Text> texts;
  if (expr.op == Op::And || expr.op == Op::Or) {
    texts = {textOf(left, Need::Truth), textOf(right, Need::Truth)};
  } else if (expr.op == Op::Comma) {
    return {textOf(left, Need::Value).code + ", " + textOf(right, need).at(Assignment), Comma};
  } else if (isShift(expr.op)) {
    const Expr &shifted =
        promoted(unconverted(left).type) == left.type.kind ? unconverted(left) : left;
    bool isWide =
        isIndex(left) && need != Need::Type && (expr.op == Op::ShiftRight || need == Need::LowBits);
    texts = {textOf(shifted, isWide ? Need::Value : Need::Type),
             textOf(unconverted(right), Need::Value)};
  } else if (expr.type.is(Type::Pointer)) {
    texts = {textOf(left, Need::Value), textOf(right, Need::Value)};
  } else {
    bool isWide = allowsWideIndex(expr, need) || (need == Need::LowBits && isModular(expr));
    texts = balanced(left, right, isWide ? Need::LowBits : Need::Type);
  }
  return {operandOf(left, texts.first, level, level) + " " + spellingOf(expr.op).str() + " " +
              operandOf(right, texts.second,
                        static_cast<Level>(level + (level != And && level != Or)), level),
          level};
}

Text unary(const Expr &expr) {
  const Expr &operand = *expr.operands[0];
  std::string sign = spellingOf(expr.op).str();
  if (expr.op == Op::PostIncrement || expr.op == Op::PostDecrement)
    return {textOf(operand, Need::Type).at(Postfix) + sign, Postfix};
  const Expr &inner =
      promoted(unconverted(operand).type) == operand.type.kind ? unconverted(operand) : operand;
  std::string code = textOf(inner, expr.op == Op::Not ? Need::Truth : Need::Type).at(Prefix);
  return {sign + (sign == "-" && code[0] == '-' ? "(" + code + ")" : code), Prefix};
}

Text assignment(const Expr &expr) {
  const Expr &target = *expr.operands[0], &given = *expr.operands[1];
  Text right;
  if (expr.op != Op::None && target.type.isArithmetic() && !isShift(expr.op)) {
    bool isAdditive = expr.op != Op::Divide && expr.op != Op::Remainder && isNarrow(target.type) &&
                      isNarrow(given.type);
    bool convertsAlike = std::max(promoted(target.type), promoted(unconverted(given).type)) ==
                         std::max(promoted(target.type), promoted(given.type));
    right = isAdditive ? converted(given)
                       : textOf(convertsAlike ? unconverted(given) : given, Need::Type);
  } else {
    right = expr.op == Op::None ? converted(given) : textOf(given, Need::Value);
  }
  return {textOf(target, Need::Type).at(Prefix) + " " + spellingOf(expr.op).str() + "= " +
              right.at(Assignment),
          Assignment};
}

Text conditional(const Expr &expr, Need need) {
  const auto &operands = expr.operands;
  auto [ifTrue, ifFalse] =
      balanced(*operands[1], *operands[2], need == Need::LowBits ? need : Need::Type);
  return {operandOf(*operands[0], textOf(*operands[0], Need::Truth), Or, Choice) + " ? " +
              ifTrue.at(Or) + " : " + ifFalse.at(Choice),
          Choice};
}

Text number(std::string code) {
  Level level = code[0] == '-' || code[0] == '(' ? Prefix : Postfix;
  return {std::move(code), level};
}

Text cast(const Expr &expr, Need need) {
  const Expr &operand = *expr.operands[0];
  const Type &type = expr.type;
  if (type.is(Type::Bool)) {
    if (need == Need::Truth)
      return textOf(operand, Need::Truth);
    if (operand.is(Expr::Integer))
      return {operand.bits ? "true" : "false", Postfix};
    return {textOf(operand, Need::Value).at(Prefix) + " != 0", Equality};
  }
  if (expr.isImplicit && operand.is(Expr::Floating) && type.isFloating())
    return number(floatingLiteral(operand.real, type));
  if (expr.isImplicit && operand.is(Expr::Integer) && type.isArithmetic() &&
      operand.bits < (1 << 24) && type.size() >= 4)
    return number(type.isFloating() ? floatingLiteral(operand.bits, type)
                                    : integerLiteral(operand.bits, type,
                                                     operand.type.size() < 4 ? "" : operand.text));
  const Expr &inner = unconverted(expr);
  bool keepsValue = type.is(Type::Pointer) || (type.isInteger() && inner.type.isInteger() &&
                                               type.size() > inner.type.size() &&
                                               (type.isSigned() || !inner.type.isSigned()));
  if (&inner != &expr && keepsValue && (need != Need::Type || promoted(inner.type) == type.kind))
    return textOf(inner, need == Need::Type ? Need::Value : need);
  Need operandNeed = isNarrow(type) && operand.type.isInteger() ? Need::LowBits : Need::Value;
  return {"(" + declarator(type) + ")" + textOf(operand, operandNeed).at(Prefix), Prefix};
}

/// An argument of an overloaded built-in, whose type picks the overload.
Text exactly(const Expr &expr) {
  bool isWidenedByC =
      expr.type.isInteger() && expr.type.size() < 4 && !expr.type.is(Type::Bool) &&
      (expr.is(Expr::Integer) || expr.is(Expr::Named) || expr.is(Expr::Conditional));
  bool isPromoted = expr.isImplicit && expr.type.is(Type::Int) && expr.operands[0]->type.size() < 4;
  if (isWidenedByC || isPromoted)
    return {"(" + declarator(expr.type.unqualified()) + ")" + textOf(expr, Need::Value).at(Prefix),
            Prefix};
  return textOf(expr, expr.type.is(Type::Pointer) ? Need::Value : Need::Type);
}

/// How tightly the pattern of a built-in binds.
Level levelOf(llvm::StringRef pattern) {
  int depth = 0;
  for (char c : pattern) {
    depth += (c == '(') - (c == ')');
    if (depth == 0 && c == ' ')
      return pattern.contains("), ") ? Comma : Assignment;
  }
  return llvm::isAlnum(pattern[0]) ? Postfix : Prefix;
}

Text intrinsic(const Expr &expr, Need need) {
  llvm::StringRef rest = expr.builtin->pattern;
  if (isIndex(expr))
    return need == Need::Type ? Text{"(uint)" + rest.str(), Prefix} : Text{rest.str(), Postfix};
  // Helpers are not overloaded, so C converts their arguments.
  bool hasPrototype = rest.starts_with("cuport_") && rest.count('(') == 1;
  std::string code;
  while (rest.contains('$')) {
    code += rest.split('$').first;
    rest = rest.split('$').second;
    bool isSpace = rest.consume_front("space");
    size_t position = 0;
    if (rest.consumeInteger(10, position) || position >= expr.operands.size())
      internalError("the pattern '" + expr.builtin->pattern + "' has a bad placeholder",
                    expr.location);
    const Expr &operand = *expr.operands[position];
    bool standsAlone = (code.ends_with("(") || code.ends_with(", ")) &&
                       (rest.starts_with(")") || rest.starts_with(","));
    if (isSpace) {
      code += nameOf(operand.type.space);
    } else if (code == "*" && operand.is(Expr::AddressOf)) {
      code = textOf(*operand.operands[0], Need::Type).at(Prefix);
    } else {
      Text argument = hasPrototype && standsAlone ? converted(operand) : exactly(operand);
      bool isCastOperand = code.ends_with(")") || code.ends_with("*");
      code += argument.at(standsAlone                               ? Assignment
                          : isCastOperand && !rest.starts_with(".") ? Prefix
                                                                    : Postfix);
    }
  }
  return {code + rest.str(), levelOf(expr.builtin->pattern)};
}

std::string listOf(llvm::ArrayRef<Expr *> operands) {
  // `join` reads its range twice, which would double the time with each nested call.
  std::vector<std::string> texts;
  for (const Expr *operand : operands)
    texts.push_back(converted(*operand).at(Assignment));
  return llvm::join(texts, ", ");
}

std::string braces(const Expr &aggregate) {
  if (!aggregate.text.empty())
    return stringLiteral(aggregate.text);
  std::vector<const Field *> named;
  if (const Record *record = aggregate.type.record) {
    if (record->isUnion && !aggregate.field && !record->fields.empty()) {
      const Field &largest = *llvm::max_element(
          record->fields, [](auto &a, auto &b) { return a.type.size() < b.type.size(); });
      return "{." + largest.name + (largest.type.isScalar() ? " = 0}" : " = {0}}");
    }
    if (record->isUnion || llvm::any_of(record->fields, [](auto &field) { return field.isFiller; }))
      for (const Field &field : record->fields)
        if (!field.isFiller && (!aggregate.field || aggregate.field == &field))
          named.push_back(&field);
  }
  std::vector<std::string> parts;
  for (auto [i, part] : llvm::enumerate(aggregate.operands))
    parts.push_back((named.empty() ? "" : "." + named[i]->name + " = ") + printInitializer(*part));
  return "{" + (parts.empty() ? "0" : llvm::join(parts, ", ")) + "}";
}

Text aggregate(const Expr &expr) {
  std::string type = "(" + declarator(expr.type.unqualified()) + ")";
  if (!expr.type.isVector())
    return {type + braces(expr), Postfix};
  std::string parts = expr.operands.empty() ? "0" : listOf(expr.operands);
  for (size_t i = expr.operands.size(); i && i < expr.type.record->fields.size(); i++)
    parts += ", 0";
  return {type + "(" + parts + ")", Prefix};
}

Text addressOf(const Expr &expr) {
  const Expr &place = *expr.operands[0];
  if (!place.is(Expr::Member) || !place.operands[0]->type.isVector())
    return {"&" + textOf(place, Need::Type).at(Prefix), Prefix};
  // OpenCL gives a vector's components no address.
  std::string first =
      "(" + declarator(expr.type) + ")&" + textOf(*place.operands[0], Need::Type).at(Prefix);
  uint64_t position = place.field->offset / place.type.size();
  return position ? Text{first + " + " + std::to_string(position), Sum} : Text{first, Prefix};
}

Text member(const Expr &expr) {
  const Expr &object = *expr.operands[0];
  if (object.is(Expr::Deref) && !object.type.isVector())
    return {textOf(*object.operands[0], Need::Value).at(Postfix) + "->" + expr.field->name,
            Postfix};
  return {textOf(object, Need::Type).at(Postfix) + "." + expr.field->name, Postfix};
}

Text textOf(const Expr &expr, Need need) {
  const auto &operands = expr.operands;
  switch (expr.kind) {
  case Expr::Integer:
    if (expr.type.is(Type::Pointer))
      return need == Need::Type ? Text{"(" + declarator(expr.type) + ")0", Prefix}
                                : Text{"0", Postfix};
    if (expr.type.is(Type::Void))
      return {"(void)0", Prefix};
    if (need != Need::Type && expr.bits <= INT32_MAX && expr.text.empty() &&
        !expr.type.is(Type::Bool))
      return number(integerLiteral(expr.bits, Type::Int));
    return number(integerLiteral(expr.bits, expr.type, expr.text));
  case Expr::Floating:
    return number(floatingLiteral(expr.real, expr.type, expr.text));
  case Expr::String:
    return {stringLiteral(expr.text), Postfix};
  case Expr::Named:
    return {expr.constant->name, Postfix};
  case Expr::SizeOf:
    return {"sizeof(" + declarator(operands[0]->type.unqualified()) + ")", Postfix};
  case Expr::Use:
    return {expr.variable->name, Postfix};
  case Expr::Member:
    return member(expr);
  case Expr::Index:
    return {textOf(*operands[0], Need::Type).at(Postfix) + "[" + print(*operands[1]) + "]",
            Postfix};
  case Expr::Deref:
    return {"*" + textOf(*operands[0], Need::Type).at(Prefix), Prefix};
  case Expr::AddressOf:
    return addressOf(expr);
  case Expr::Decay:
    return textOf(*operands[0], Need::Type);
  case Expr::Unary:
    return unary(expr);
  case Expr::Binary:
    return binary(expr, need);
  case Expr::Assign:
    return assignment(expr);
  case Expr::Conditional:
    return conditional(expr, need);
  case Expr::Cast:
    return cast(expr, need);
  case Expr::Call:
    return {expr.callee->name + "(" + listOf(operands) + ")", Postfix};
  case Expr::Intrinsic:
    return intrinsic(expr, need);
  case Expr::Aggregate:
    return aggregate(expr);
  case Expr::Sequence:
    break;
  }
  internalError("a sequence reached the printer", expr.location);
}

} // namespace

std::string print(const Expr &expr) { return textOf(expr, Need::Value).code; }

std::string printCondition(const Expr &expr) { return textOf(expr, Need::Truth).code; }

std::string printConverted(const Expr &expr) { return converted(expr).at(Assignment); }

std::string printInitializer(const Expr &expr) {
  return expr.is(Expr::Aggregate) && !expr.type.isVector() ? braces(expr) : printConverted(expr);
}

std::string printMacroBody(const Expr &expr) { return textOf(expr, Need::Type).at(Postfix); }

} // namespace cuport::opencl
