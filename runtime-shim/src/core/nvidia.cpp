#include "nvidia.h"

#include "prologue.h"

#include <algorithm>
#include <cstdlib>

namespace cuport::shim {
namespace {

/// The driver's own functions extend an index with a sign and hide its range, which keeps all index
/// arithmetic at 64 bits. These are macros because it inlines a function too late.
const char *const directIndices = R"(#ifdef __has_builtin
#if __has_builtin(__nvvm_read_ptx_sreg_tid_x)
#define CUPORT_INDEX(d, sreg, usual) (!__builtin_constant_p(d) || (uint)(d) > 2 ? usual : \
  (size_t)(uint)((d) == 0 ? __nvvm_read_ptx_sreg_##sreg##_x() : \
                 (d) == 1 ? __nvvm_read_ptx_sreg_##sreg##_y() : __nvvm_read_ptx_sreg_##sreg##_z()))
#define get_local_id(d) CUPORT_INDEX(d, tid, get_local_id(d))
#define get_local_size(d) CUPORT_INDEX(d, ntid, get_local_size(d))
#define get_group_id(d) CUPORT_INDEX(d, ctaid, get_group_id(d))
#define get_num_groups(d) CUPORT_INDEX(d, nctaid, get_num_groups(d))
#endif
#endif
)";

/// The driver inlines its code for huge angles at every call in double, and so shares nothing
/// between the sine and the cosine of one angle. The polynomials are Chebyshev fits up to pi / 4.
const char *const sineAndCosine = R"(#ifdef cl_khr_fp64
static __attribute__((noinline, const)) double cuport_far_sine(double x, int isCosine) {
  double cosine, sine = sincos(x, &cosine);
  return isCosine ? cosine : sine;
}
static inline __attribute__((always_inline)) double cuport_sine(double x, int isCosine) {
  double shifted = fma(x, M_2_PI, 0x1.8p52), quarters = shifted - 0x1.8p52;
  double r = fma(quarters, -1.5707963267948966, x);
  r = fma(quarters, 1.4973849048591698e-33, fma(quarters, -6.123233995736766e-17, r));
  double s = r * r;
  double odd = fma(fma(1.5918101230273893e-10, s, -2.5051131455427943e-8), s, 2.755731610068303e-6);
  odd = fma(fma(fma(odd, s, -1.984126983675497e-4), s, 8.333333333330946e-3), s, -1.0 / 6);
  double even = fma(fma(-1.1382614868556182e-11, s, 2.0876146024689743e-9), s, -2.7557317270560326e-7);
  even = fma(fma(fma(even, s, 2.4801587298763433e-5), s, -1.3888888888887395e-3), s, 1.0 / 24);
  double sine = fma(odd * s, r, r), cosine = fma(fma(even, s, -0.5), s, 1);
  int quadrant = as_int2(shifted).x + isCosine;
  double result = as_double(as_ulong(quadrant & 1 ? cosine : sine) ^ (ulong)(quadrant & 2) << 62);
  return fabs(x) > 0x1p31 ? cuport_far_sine(x, isCosine) : !isCosine && x == 0 ? x : result;
}
#define CUPORT_TRIG(T, sine, cosine) \
  static inline __attribute__((overloadable)) T cuport_sin(T x) { return sine; } \
  static inline __attribute__((overloadable)) T cuport_cos(T x) { return cosine; }
#define CUPORT_AS_IT_IS(T) CUPORT_TRIG(T, sin(x), cos(x))
#define CUPORT_VECTORS(T) CUPORT_AS_IT_IS(T##2) CUPORT_AS_IT_IS(T##3) CUPORT_AS_IT_IS(T##4) \
  CUPORT_AS_IT_IS(T##8) CUPORT_AS_IT_IS(T##16)
CUPORT_TRIG(double, cuport_sine(x, 0), cuport_sine(x, 1))
CUPORT_AS_IT_IS(float) CUPORT_VECTORS(float) CUPORT_VECTORS(double)
#define sin cuport_sin
#define cos cuport_cos
#endif
)";

bool mentions(const std::string &text, const char *part) {
  return text.find(part) != std::string::npos;
}

} // namespace

std::string prepareForNvidia(std::string source) {
  std::string prologue = directIndices;
  if (mentions(source, "double") && (mentions(source, "sin(") || mentions(source, "cos(")))
    prologue += sineAndCosine;
  return withPrologue(std::move(source), prologue);
}

std::string ptxMacros(unsigned architecture, const std::string &source,
                      const std::string &options) {
  std::string macros = " -DCUPORT_PTX=" + std::to_string(architecture);
  if (mentions(source, "cuport_lockstep"))
    macros += " -DCUPORT_LOCKSTEP";
  // The driver's approximations keep denormals whatever the options say, at twice the cost.
  if (mentions(options, "-cl-denorms-are-zero") && !mentions(options, "correctly-rounded"))
    macros += " -DCUPORT_FLUSHES";
  return macros;
}

std::string withoutPrologueLines(std::string log, const std::string &source) {
  size_t end = source.find(endOfPrologue);
  if (end == std::string::npos)
    return log;
  long added = std::count(source.data(), source.data() + end, '\n') + 1;
  const std::string file = "<kernel>:";
  for (size_t at = 0; (at = log.find(file, at)) != std::string::npos;) {
    at += file.size();
    char *after = nullptr;
    if (long line = std::strtol(&log[at], &after, 10); line > added)
      log.replace(at, after - &log[at], std::to_string(line - added));
  }
  return log;
}

} // namespace cuport::shim
