// half and bfloat16, held as their bits. A device that cannot compute in them computes in float and
// rounds once, which gives the same results.

//@ CUPORT_COMPUTES_half CUPORT_COMPUTES_bfloat16 cuport_unfused_ushort cuport_unfused_uint
#define CUPORT_COMPUTES_bfloat16 0
// AMD's GPUs keep denormal halves, whatever their driver reports.
#if defined(cl_khr_fp16) && (defined(CUPORT_HALVES) || defined(__AMDGCN__))
#define CUPORT_COMPUTES_half 1
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
// The bits of a product, which no compiler can then fuse with a sum.
#ifdef __AMDGCN__ // Its compiler fuses only within an expression.
#define cuport_unfused_ushort as_ushort
#define cuport_unfused_uint as_uint
#else
ushort cuport_unfused_ushort(half x) { return x == x ? as_ushort(x) : 0x7fff; }
uint cuport_unfused_uint(half2 x) { return as_uint(select((short2)0x7fff, as_short2(x), x == x)); }
#endif
#else
#define CUPORT_COMPUTES_half 0
#endif

//@ cuport_half_to_float
float cuport_half_to_float(ushort bits) {
#ifdef CUPORT_PTX
  float x;
  asm("cvt.f32.f16 %0, %1;" : "=f"(x) : "h"(bits));
  return x;
#else
  return vload_half(0, (__private half *)&bits);
#endif
}

//@ cuport_float_to_half_{MODE} for MODE,PTX,ROUNDING=rn,rn,rte|rz,rz,rtz|ru,rp,rtp|rd,rm,rtn
ushort cuport_float_to_half_{MODE}(float x) {
  ushort bits = 0x7fff;
#ifdef CUPORT_PTX
  asm("cvt.{PTX}.f16.f32 %0, %1;" : "=h"(bits) : "f"(x));
#else
  if (!isnan(x))
    vstore_half_{ROUNDING}(x, 0, (__private half *)&bits);
#endif
  return bits;
}

//@ cuport_bfloat16_to_float
float cuport_bfloat16_to_float(ushort bits) { return as_float((uint)bits << 16); }

//@ cuport_float_to_bfloat16_rn
ushort cuport_float_to_bfloat16_rn(float x) {
#if CUPORT_PTX >= 80
  ushort bits;
  asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(bits) : "f"(x));
  return bits;
#else
  return isnan(x) ? 0x7fff : (as_uint(x) + 0x7fff + (as_uint(x) >> 16 & 1)) >> 16;
#endif
}

//@ cuport_float_to_bfloat16_{MODE} for MODE,AWAY=rz,false|ru,!signbit(x)|rd,signbit(x)
ushort cuport_float_to_bfloat16_{MODE}(float x) {
  bool awayFromZero = {AWAY};
  return isnan(x) ? 0x7fff : (as_uint(x) + (awayFromZero ? 0xffff : 0)) >> 16;
}

//@ cuport_float_to_{F} for F,KEPT,BIAS,LARGEST=e4m3,3,7,448|e5m2,2,15,57344
// Rounds to nearest, and stops at the largest finite number.
uchar cuport_float_to_{F}(float x) {
#if CUPORT_PTX >= 89
  ushort pair;
  asm("cvt.rn.satfinite.{F}x2.f32 %0, 0f00000000, %1;" : "=h"(pair) : "f"(x));
  return pair;
#else
  // The sum with a float whose last place is the format's does the rounding.
  uint size = min(as_uint(x) & 0x7fffffff, as_uint({LARGEST}.0f));
  uint exponent = max(size >> 23, 128u - {BIAS}), step = (exponent + 23 - {KEPT}) << 23;
  uint digits = as_uint(as_float(size) + as_float(step)) - step;
  return isnan(x) ? 0x7f : (as_uint(x) >> 31 << 7) + ((exponent - 128 + {BIAS}) << {KEPT}) + digits;
#endif
}

//@ cuport_e4m3_to_half
ushort cuport_e4m3_to_half(uchar bits) {
#if CUPORT_PTX >= 89
  uint pair;
  asm("cvt.rn.f16x2.e4m3x2 %0, %1;" : "=r"(pair) : "h"((ushort)bits));
  return pair;
#else
  ushort wide;
  vstore_half(256 * cuport_half_to_float(as_char(bits) * 128 & 0xbf80), 0, (__private half *)&wide);
  return (bits & 0x7f) == 0x7f ? 0x7fff : wide;
#endif
}

//@ cuport_odd_float_{T} for T=double|long|ulong
// Sets the last bit if digits were lost, so that rounding again to 16 bits is like rounding once.
float cuport_odd_float_{T}({T} x) {
  float inwards = convert_float_rtz(x);
  return as_float(as_uint(inwards) | (({T})inwards != x));
}

//@ cuport_{H}_{NAME} for H,P,SM=half,f16,70|bfloat16,bf16,90 for NAME,PTX,OP,KEEP=add,add,+,as|sub,sub,-,as|mul,mul,*,cuport_unfused|add_rn,add.rn,+,as|sub_rn,sub.rn,-,as|mul_rn,mul.rn,*,cuport_unfused
ushort cuport_{H}_{NAME}(ushort a, ushort b) {
#if CUPORT_PTX >= {SM}
  asm("{PTX}.{P} %0, %0, %1;" : "+h"(a) : "h"(b));
  return a;
#elif CUPORT_COMPUTES_{H}
  return {KEEP}_ushort(as_half(a) {OP} as_half(b));
#else
  return cuport_float_to_{H}_rn(cuport_{H}_to_float(a) {OP} cuport_{H}_to_float(b));
#endif
}

//@ cuport_{H}_f{NAME} for H,P=half,f16|bfloat16,bf16 for NAME,OF_EQUALS=min,a ^ b ^ (a & b)|max,a & b
// Equal values differ at most in the sign of zero, and -0 counts as the lesser.
ushort cuport_{H}_f{NAME}(ushort a, ushort b) {
#if CUPORT_PTX >= 80
  asm("{NAME}.{P} %0, %0, %1;" : "+h"(a) : "h"(b));
  return a;
#else
  float x = cuport_{H}_to_float(a), y = cuport_{H}_to_float(b);
  return x == y ? {OF_EQUALS} : cuport_float_to_{H}_rn(f{NAME}(x, y));
#endif
}

//@ cuport_{H}2_f{NAME} for H,P=half,f16|bfloat16,bf16 for NAME=min|max
uint cuport_{H}2_f{NAME}(uint a, uint b) {
#if CUPORT_PTX >= 80
  asm("{NAME}.{P}x2 %0, %0, %1;" : "+r"(a) : "r"(b));
  return a;
#else
  return upsample(cuport_{H}_f{NAME}(a >> 16, b >> 16), cuport_{H}_f{NAME}(a, b));
#endif
}

//@ cuport_{H}2_{NAME} for H,P,SM=half,f16,70|bfloat16,bf16,90 for NAME,PTX,OP,KEEP=add,add,+,as|sub,sub,-,as|mul,mul,*,cuport_unfused|add_rn,add.rn,+,as|sub_rn,sub.rn,-,as|mul_rn,mul.rn,*,cuport_unfused
uint cuport_{H}2_{NAME}(uint a, uint b) {
#if CUPORT_PTX >= {SM}
  asm("{PTX}.{P}x2 %0, %0, %1;" : "+r"(a) : "r"(b));
  return a;
#elif CUPORT_COMPUTES_{H}
  return {KEEP}_uint(as_half2(a) {OP} as_half2(b));
#else
  return upsample(cuport_{H}_{NAME}(a >> 16, b >> 16), cuport_{H}_{NAME}(a, b));
#endif
}

//@ cuport_{H}_fma for H,P,SM=half,f16,70|bfloat16,bf16,80
ushort cuport_{H}_fma(ushort a, ushort b, ushort c) {
#if CUPORT_PTX >= {SM}
  asm("fma.rn.{P} %0, %0, %1, %2;" : "+h"(a) : "h"(b), "h"(c));
  return a;
#elif CUPORT_COMPUTES_{H}
  return as_ushort(fma(as_half(a), as_half(b), as_half(c)));
#else
  float x = cuport_{H}_to_float(a), y = cuport_{H}_to_float(b), z = cuport_{H}_to_float(c);
  float nearest = fma(x, y, z);
  // Only what looks like a tie can be rounded wrongly the second time.
  if ((as_uint(nearest) & 0xfff) == 0 && isfinite(nearest)) {
    float excess = cuport_excess_float(x, y, z, nearest);
    nearest = excess == 0 ? nearest : nextafter(nearest, copysign(INFINITY, excess));
  }
  return cuport_float_to_{H}_rn(nearest);
#endif
}

//@ cuport_{H}2_fma for H,P,SM=half,f16,70|bfloat16,bf16,80
uint cuport_{H}2_fma(uint a, uint b, uint c) {
#if CUPORT_PTX >= {SM}
  asm("fma.rn.{P}x2 %0, %0, %1, %2;" : "+r"(a) : "r"(b), "r"(c));
  return a;
#elif CUPORT_COMPUTES_{H}
  return as_uint(fma(as_half2(a), as_half2(b), as_half2(c)));
#else
  return upsample(cuport_{H}_fma(a >> 16, b >> 16, c >> 16), cuport_{H}_fma(a, b, c));
#endif
}

//@ cuport_{H}_{NAME} for H,FTZ=half,.ftz|bfloat16, for NAME,PRECISE=rcp,1 / x|rsqrt,1 / sqrt(x)|sqrt,sqrt(x)
// CUDA takes the approximation, whose error is far below these formats' last place.
ushort cuport_{H}_{NAME}(ushort a) {
  float x = cuport_{H}_to_float(a);
#ifdef CUPORT_PTX
  asm("{NAME}.approx{FTZ}.f32 %0, %0;" : "+f"(x));
#else
  x = {PRECISE};
#endif
  return cuport_float_to_{H}_rn(x);
}

//@ cuport_{H}_{NAME} for H=half|bfloat16 for NAME,SCALE=exp,y * (1 + fabs(x))|exp2,y|exp10,y * (1 + 2 * fabs(x))|log,1 + fabs(y)|log2,1 + fabs(y)|log10,1 + fabs(y)
// NVIDIA's approximation will do if all that is within its error rounds to one number.
ushort cuport_{H}_{NAME}(ushort a) {
  float x = cuport_{H}_to_float(a);
#ifdef CUPORT_PTX
  float y = native_{NAME}(x), scale = {SCALE};
  ushort least = cuport_float_to_{H}_rn(fma(scale, -0x1p-21f, y));
  if (least == cuport_float_to_{H}_rn(fma(scale, 0x1p-21f, y)) && least != 0x7fff)
    return least;
#endif
  return cuport_float_to_{H}_rn({NAME}(x));
}

//@ cuport_half_divide
ushort cuport_half_divide(ushort a, ushort b) {
  float x = cuport_half_to_float(a), y = cuport_half_to_float(b);
#ifdef CUPORT_PTX
  // A precise division leaves its quick path for every zero. No half needs more than this.
  float inverse;
  asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(y));
  float near = x * inverse, rest = fma(-y, near, x);
  return cuport_float_to_half_rn(fabs(rest) > 0 ? fma(rest, inverse, near) : near);
#else
  return cuport_float_to_half_rn(x / y);
#endif
}

//@ cuport_bfloat16_divide
ushort cuport_bfloat16_divide(ushort a, ushort b) {
  float x = cuport_bfloat16_to_float(a), y = cuport_bfloat16_to_float(b);
#ifdef CUPORT_PTX
  asm("div.full.f32 %0, %0, %1;" : "+f"(x) : "f"(y));
#else
  x /= y;
#endif
  return cuport_float_to_bfloat16_rn(x);
}

//@ cuport_{H}_tanh_approx for H,P,SM=half,f16,75|bfloat16,bf16,90
ushort cuport_{H}_tanh_approx(ushort a) {
#if CUPORT_PTX >= {SM}
  asm("tanh.approx.{P} %0, %0;" : "+h"(a));
  return a;
#else
  return cuport_float_to_{H}_rn(tanh(cuport_{H}_to_float(a)));
#endif
}

//@ cuport_atomic_add_{H}_{S} for H,P,SM=half,f16,70|bfloat16,bf16,90 for S,SPACE=global,global|local,shared
ushort cuport_atomic_add_{H}_{S}(volatile __{S} ushort *at, ushort value) {
#if CUPORT_PTX >= {SM}
  asm volatile("atom.{SPACE}.add.noftz.{P} %0, [%1], %0;" : "+h"(value) : "l"((ulong)at) : "memory");
  return value;
#else
  // Swap the whole word that holds it, keeping the other half.
  uint upper = (size_t)at / 2 % 2, shift = 16 * upper;
  volatile __{S} uint *word = (volatile __{S} uint *)(at - upper);
  uint expected, found = CUPORT_GUESS(*word);
  do {
    expected = found;
    uint sum = cuport_{H}_add(expected >> shift, value);
    found = atomic_cmpxchg(word, expected, bitselect(expected, sum << shift, 0xffffu << shift));
  } while (found != expected);
  return found >> shift;
#endif
}

//@ cuport_atomic_add_{H}2_{S} for H,P,SM=half,f16,70|bfloat16,bf16,90 for S,SPACE=global,global|local,shared
uint cuport_atomic_add_{H}2_{S}(volatile __{S} uint *at, uint value) {
#if CUPORT_PTX >= {SM}
  asm volatile("atom.{SPACE}.add.noftz.{P}x2 %0, [%1], %0;" : "+r"(value) : "l"((ulong)at) : "memory");
  return value;
#else
  uint expected, found = CUPORT_GUESS(*at);
  do {
    expected = found;
    found = atomic_cmpxchg(at, expected, cuport_{H}2_add(expected, value));
  } while (found != expected);
  return found;
#endif
}
