// Reads the device library's tables as data.
#include "rewriters/terms/library.h"

namespace cuport::terms {

#define CUPORT_BUILTIN(result, name, parameters, pattern, effect)                                  \
  {table, #result, #name, #parameters, pattern, ""},
#define CUPORT_HELPER(result, name, parameters)                                                    \
  CUPORT_BUILTIN(result, __##name, parameters, "cuport_" #name, none)
#define CUPORT_UNSUPPORTED(result, name, parameters, wayOut)                                       \
  {table, #result, #name, #parameters, "", wayOut},
#define CUPORT_FAST(precise, fast) precise
#define CUPORT_EXITS

std::vector<Builtin> builtins() {
  std::vector<Builtin> all;
  {
    static constexpr std::string_view table = "atomic";
    static constexpr Builtin rows[] = {
#include <cuport/device/atomic.def>
    };
    all.insert(all.end(), std::begin(rows), std::end(rows));
  }
  {
    static constexpr std::string_view table = "c_library";
    static constexpr Builtin rows[] = {
#include <cuport/device/c_library.def>
    };
    all.insert(all.end(), std::begin(rows), std::end(rows));
  }
  {
    static constexpr std::string_view table = "conversion";
    static constexpr Builtin rows[] = {
#include <cuport/device/conversion.def>
    };
    all.insert(all.end(), std::begin(rows), std::end(rows));
  }
  {
    static constexpr std::string_view table = "device_maths";
    static constexpr Builtin rows[] = {
#include <cuport/device/device_maths.def>
    };
    all.insert(all.end(), std::begin(rows), std::end(rows));
  }
  {
    static constexpr std::string_view table = "integer";
    static constexpr Builtin rows[] = {
#include <cuport/device/integer.def>
    };
    all.insert(all.end(), std::begin(rows), std::end(rows));
  }
  {
    static constexpr std::string_view table = "maths";
    static constexpr Builtin rows[] = {
#include <cuport/device/maths.def>
    };
    all.insert(all.end(), std::begin(rows), std::end(rows));
  }
  {
    static constexpr std::string_view table = "memory";
    static constexpr Builtin rows[] = {
#include <cuport/device/memory.def>
    };
    all.insert(all.end(), std::begin(rows), std::end(rows));
  }
  {
    static constexpr std::string_view table = "min_max";
    static constexpr Builtin rows[] = {
#include <cuport/device/min_max.def>
    };
    all.insert(all.end(), std::begin(rows), std::end(rows));
  }
  {
    static constexpr std::string_view table = "runtime";
    static constexpr Builtin rows[] = {
#include <cuport/device/runtime.def>
    };
    all.insert(all.end(), std::begin(rows), std::end(rows));
  }
  {
    static constexpr std::string_view table = "simd";
    static constexpr Builtin rows[] = {
#include <cuport/device/simd.def>
    };
    all.insert(all.end(), std::begin(rows), std::end(rows));
  }
  {
    static constexpr std::string_view table = "warp";
    static constexpr Builtin rows[] = {
#include <cuport/device/warp.def>
    };
    all.insert(all.end(), std::begin(rows), std::end(rows));
  }
  return all;
}

std::span<const char *const> declaredNames() {
  static const char *const names[] = {
#include "declared.inc"
  };
  return names;
}

} // namespace cuport::terms
