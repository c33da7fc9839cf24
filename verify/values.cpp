#include "verify/values.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/raw_ostream.h"

#include <cmath>

namespace cuport::verify {
namespace {

using Kind = Layout::Kind;

struct FloatFormat {
  const llvm::fltSemantics &semantics;
  /// Enough to tell any two values apart.
  int digits;
  double defaultTolerance;
};

FloatFormat formatOf(Kind kind) {
  switch (kind) {
  case Kind::Half:
    return {llvm::APFloat::IEEEhalf(), 5, 2e-3};
  case Kind::BFloat16:
    return {llvm::APFloat::BFloat(), 4, 2e-2};
  case Kind::Float:
    return {llvm::APFloat::IEEEsingle(), 9, 1e-5};
  default:
    return {llvm::APFloat::IEEEdouble(), 17, 1e-12};
  }
}

int64_t indexAt(int64_t offset, const Layout &element) {
  return llvm::divideFloorSigned(offset, int64_t(element.size));
}

struct Walk {
  llvm::function_ref<void(const Value &)> visit;

  void array(const Layout &element, const Layout::Field *field, int64_t origin, int64_t from,
             int64_t to) const {
    auto size = int64_t(element.size);
    for (int64_t at = origin + indexAt(from - origin, element) * size; at < to; at += size)
      object(element, field, at, from, to);
  }

  void object(const Layout &type, const Layout::Field *field, int64_t at, int64_t from,
              int64_t to) const {
    Value value = {&type, field, at};
    int64_t end = at + value.size();
    if (end <= from || at >= to)
      return;
    if (type.kind == Kind::Array)
      return array(*type.element, field, at, std::max(from, at), std::min(to, end));
    if (type.kind != Kind::Record)
      return visit(value);
    for (const Layout::Field &member : type.fields)
      object(*member.type, &member, at + int64_t(member.offset), from, to);
  }
};

/// The path to `value` from the object of `type` at `at`, if it is in there.
std::optional<std::string> pathWithin(const Value &value, const Layout &type,
                                      const Layout::Field *field, int64_t at) {
  if (value.offset < at || value.offset >= at + int64_t(type.size))
    return std::nullopt;
  if (type.kind == Kind::Array)
    return pathTo(value, *type.element, at, false);
  if (type.kind != Kind::Record)
    return !field || field == value.field ? std::optional("") : std::nullopt;
  for (const Layout::Field &member : type.fields)
    if (auto path = pathWithin(value, *member.type, &member, at + int64_t(member.offset)))
      return member.name.empty() ? *path : "." + member.name + *path;
  return std::nullopt;
}

} // namespace

int64_t Value::size() const {
  return field && field->bits ? llvm::divideCeil(field->firstBit + field->bits, 8) : type->size;
}

bool Value::isFloat() const {
  return llvm::is_contained({Kind::Half, Kind::BFloat16, Kind::Float, Kind::Double}, type->kind);
}

uint64_t Value::read(llvm::ArrayRef<uint8_t> memory, int64_t start) const {
  uint64_t bits = 0;
  memcpy(&bits, &memory[offset - start], std::min<size_t>(size(), sizeof bits));
  unsigned width = 8 * size();
  if (field && field->bits) {
    width = field->bits;
    bits = bits >> field->firstBit & llvm::maskTrailingOnes<uint64_t>(width);
  }
  return type->kind == Kind::Signed ? llvm::SignExtend64(bits, width) : bits;
}

double Value::toNumber(uint64_t bits) const {
  if (type->kind == Kind::Float)
    return llvm::bit_cast<float>(uint32_t(bits));
  if (type->kind == Kind::Double)
    return llvm::bit_cast<double>(bits);
  return llvm::APFloat(formatOf(type->kind).semantics, llvm::APInt(16, bits)).convertToDouble();
}

std::string Value::toText(uint64_t bits) const {
  if (!isFloat())
    return type->kind == Kind::Signed ? llvm::itostr(int64_t(bits)) : llvm::utostr(bits);
  std::string text;
  llvm::raw_string_ostream(text) << llvm::format("%.*g", formatOf(type->kind).digits,
                                                 toNumber(bits));
  return text;
}

void forEachValue(const Layout &element, int64_t origin, int64_t from, int64_t to,
                  llvm::function_ref<void(const Value &)> visit) {
  if (from < to)
    Walk{visit}.array(element, nullptr, origin, from, to);
}

std::string pathTo(const Value &value, const Layout &element, int64_t origin, bool isOneObject) {
  int64_t index = indexAt(value.offset - origin, element);
  std::string path =
      pathWithin(value, element, nullptr, origin + index * int64_t(element.size)).value_or("");
  return isOneObject ? path : "[" + llvm::itostr(index) + "]" + path;
}

double Tolerance::allowance(Kind kind, double reference, double typical) const {
  FloatFormat format = formatOf(kind);
  double magnitude = std::abs(reference);
  int exponent =
      std::max(std::ilogb(magnitude), llvm::APFloat::semanticsMinExponent(format.semantics));
  double ulp =
      std::ldexp(1, exponent + 1 - int(llvm::APFloat::semanticsPrecision(format.semantics)));
  if (isDefault())
    return std::max(format.defaultTolerance * std::max(magnitude, typical), ulp);
  return std::max(double(ulps.value_or(0)) * ulp,
                  absolute.value_or(0) + relative.value_or(0) * magnitude);
}

} // namespace cuport::verify
