// OpenCL C that some drivers need in front of a program. It changes no meaning.
#pragma once

#include <string>

namespace cuport::shim {

/// For NVIDIA: reads the indices straight from the registers. The driver's own functions extend
/// them with a sign and hide their range, which keeps all index arithmetic at 64 bits.
inline constexpr const char *directIndices = R"(#ifdef __has_builtin
#if __has_builtin(__nvvm_read_ptx_sreg_tid_x)
#define CUPORT_INDEX(name, sreg, beyond) static inline size_t cuport_##name(uint d) { \
  return (uint)(d == 0 ? __nvvm_read_ptx_sreg_##sreg##_x() : \
                d == 1 ? __nvvm_read_ptx_sreg_##sreg##_y() : \
                d == 2 ? __nvvm_read_ptx_sreg_##sreg##_z() : beyond); }
CUPORT_INDEX(local_id, tid, 0)
CUPORT_INDEX(local_size, ntid, 1)
CUPORT_INDEX(group_id, ctaid, 0)
CUPORT_INDEX(num_groups, nctaid, 1)
#define get_local_id cuport_local_id
#define get_local_size cuport_local_size
#define get_group_id cuport_group_id
#define get_num_groups cuport_num_groups
#endif
#endif
)";

/// Every line of `source` keeps its number.
inline std::string withPrologue(std::string source, const std::string &prologue) {
  // A byte order mark must stay first.
  return source.insert(source.rfind("\xef\xbb\xbf", 0) == 0 ? 3 : 0, prologue + "#line 1\n");
}

} // namespace cuport::shim
