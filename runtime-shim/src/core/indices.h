// Quicker work-item functions for NVIDIA's driver.
#pragma once

#include <string>

namespace cuport::shim {

/// `source`, with the same meaning and the same line numbers, reading its indices straight from the
/// registers. The driver's own functions extend them with a sign and hide their range, which keeps
/// all index arithmetic at 64 bits. These are macros, as functions are inlined too late to help.
inline std::string withDirectIndices(std::string source) {
  const char *prologue = R"(#ifdef __has_builtin
#if __has_builtin(__nvvm_read_ptx_sreg_tid_x) && __has_builtin(__builtin_constant_p)
#define CUPORT_INDEX(sreg, d, usual) (__builtin_constant_p(d) && (uint)(d) < 3 ? (size_t)(uint)( \
  (d) == 0 ? __nvvm_read_ptx_sreg_##sreg##_x() : \
  (d) == 1 ? __nvvm_read_ptx_sreg_##sreg##_y() : __nvvm_read_ptx_sreg_##sreg##_z()) : usual)
#define get_local_id(d) CUPORT_INDEX(tid, d, get_local_id(d))
#define get_local_size(d) CUPORT_INDEX(ntid, d, get_local_size(d))
#define get_group_id(d) CUPORT_INDEX(ctaid, d, get_group_id(d))
#define get_num_groups(d) CUPORT_INDEX(nctaid, d, get_num_groups(d))
#endif
#endif
#line 1
)";
  // A byte order mark must stay first.
  return source.insert(source.rfind("\xef\xbb\xbf", 0) == 0 ? 3 : 0, prologue);
}

} // namespace cuport::shim
