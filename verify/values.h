// The numbers and pointers that make up a piece of memory, and when two of them agree.
#pragma once

#include "rewriters/lower/parameter_layout.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <optional>

namespace cuport::verify {

using lower::Layout;

/// Something that is neither an array nor a record.
struct Value {
  const Layout *type;
  /// The innermost field that it belongs to, if any.
  const Layout::Field *field;
  int64_t offset;

  int64_t size() const;
  bool isFloat() const;
  /// Its bits, in memory that starts at offset `start`. A signed integer is extended.
  uint64_t read(llvm::ArrayRef<uint8_t> memory, int64_t start) const;
  /// What those bits mean.
  double toNumber(uint64_t bits) const;
  std::string toText(uint64_t bits) const;
};

/// Visits the values that overlap `from` up to `to`, in an endless array of `element` whose index 0
/// is at `origin`.
void forEachValue(const Layout &element, int64_t origin, int64_t from, int64_t to,
                  llvm::function_ref<void(const Value &)> visit);

/// How C names `value` within that array, as in `[12].position.x`; without the first index if the
/// array is really one object.
std::string pathTo(const Value &value, const Layout &element, int64_t origin, bool isOneObject);

/// When two floats count as equal. With no setting, the defaults of docs/verify.md apply.
struct Tolerance {
  bool isExact = false;
  std::optional<uint64_t> ulps;
  std::optional<double> relative;
  std::optional<double> absolute;

  bool isDefault() const { return !isExact && !ulps && !relative && !absolute; }
  /// How far a value of `kind` may be from `reference`, among values of magnitude `typical`.
  double allowance(Layout::Kind kind, double reference, double typical) const;
};

} // namespace cuport::verify
