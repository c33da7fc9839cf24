#include "rewriters/opencl/reserved_names.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Regex.h"

namespace cuport::opencl {
namespace {

llvm::StringSet<> wordsOf(llvm::StringRef text) {
  llvm::StringSet<> words;
  words.insert_range(llvm::split(text, ' '));
  return words;
}

} // namespace

bool isKeyword(llvm::StringRef name) {
  static const llvm::StringSet<> keywords = wordsOf(
      "global local constant private generic kernel read_only write_only read_write uniform pipe "
      "restrict typeof asm defined main complex imaginary size_t ptrdiff_t intptr_t uintptr_t "
      "sampler_t event_t queue_t ndrange_t clk_event_t reserve_id_t kernel_exec vec_step NULL NAN "
      "INFINITY MAXFLOAT HUGE_VAL HUGE_VALF CHAR_BIT FP_ILOGB0 FP_ILOGBNAN FP_FAST_FMA "
      "FP_FAST_FMAF ATOMIC_VAR_INIT ATOMIC_FLAG_INIT");
  static const llvm::Regex families(
      "^((bool|u?char|u?short|u?int|u?long|half|float|double|quad)(2|3|4|8|16)?|"
      "image[123]d[a-z_]*_t|memory_(order|scope)[a-z_]*|(FLT|DBL|HALF)_[A-Z_0-9]+|"
      "([SU]?CHAR|U?SHRT|U?INT|U?LONG)_(MAX|MIN)|"
      "M_(E|LOG2E|LOG10E|LN2|LN10|PI|PI_2|PI_4|1_PI|2_PI|2_SQRTPI|SQRT2|SQRT1_2)(_[FH])?)$");
  return keywords.contains(name) || families.match(name);
}

bool isReserved(llvm::StringRef name) {
  static const llvm::StringSet<> functions = wordsOf(
      "abs abs_diff acos acosh acospi add_sat all any asin asinh asinpi atan atan2 atan2pi atanh "
      "atanpi barrier bitselect cbrt ceil clamp clz copysign cos cosh cospi cross ctz degrees "
      "distance dot dot_acc_sat enqueue_kernel enqueue_marker erf erfc exp exp10 exp2 expm1 fabs "
      "fast_distance fast_length fast_normalize fdim floor fma fmax fmin fmod fract frexp hadd "
      "hypot ilogb isequal isfinite isgreater isgreaterequal isinf isless islessequal "
      "islessgreater isnan isnormal isnotequal isordered isunordered ldexp length lgamma lgamma_r "
      "log log10 log1p log2 logb mad mad24 mad_hi mad_sat max maxmag mem_fence min minmag mix modf "
      "mul24 mul_hi nan nextafter normalize popcount pow pown powr prefetch printf radians "
      "read_mem_fence read_pipe remainder remquo rhadd rint rootn rotate round rsqrt select "
      "shuffle shuffle2 sign signbit sin sincos sinh sinpi smoothstep sqrt step sub_sat tan tanh "
      "tanpi tgamma to_global to_local to_private trunc upsample wait_group_events write_mem_fence "
      "write_pipe bit_reverse memcpy memmove memset aligned");
  static const llvm::Regex families(
      "^((as|convert)_(u?char|u?short|u?int|u?long|half|float|double|size_t)[a-z0-9_]*|"
      "v(load|store)(a?_half[a-z0-9_]*|[0-9]*)|(native|half)_(cos|divide|exp|exp2|exp10|log|log2|"
      "log10|powr|recip|rsqrt|sin|sqrt|tan)|(atom|atomic|work_group|sub_group|async_work_group|"
      "bitfield)_[a-z_]+|(read|write)_image[a-z]+|get_(work_dim|fence|(global|local|group|num|"
      "enqueued|image|sub_group|max_sub_group|pipe|kernel)_[a-z_]+))$");
  return isKeyword(name) || functions.contains(name) || families.match(name);
}

bool isReservedForMacros(llvm::StringRef name) {
  static const llvm::StringSet<> words = wordsOf("x y z w lo hi packed may_alias unroll");
  return isReserved(name) || words.contains(name);
}

bool hasReservedPrefix(llvm::StringRef name) {
  static constexpr llvm::StringLiteral prefixes[] = {"__",      "_cl_",    "cl_",    "CL_",  "CLK_",
                                                     "cuport_", "CUPORT_", "intel_", "POCL_"};
  return llvm::any_of(prefixes, [&](llvm::StringRef prefix) { return name.starts_with(prefix); });
}

} // namespace cuport::opencl
