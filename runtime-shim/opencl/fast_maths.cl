// CUDA's quick intrinsics: NVIDIA's own instructions, else code that is at least as accurate.
// A native_ function may be far coarser, so the shim defines CUPORT_NATIVE_name if it has tried it.

//@ cuport_fast_{NAME} for NAME=exp|exp10
float cuport_fast_{NAME}(float x) {
#if defined(CUPORT_PTX) || defined(CUPORT_NATIVE_{NAME})
  return native_{NAME}(x);
#else
  return {NAME}(x);
#endif
}

//@ cuport_fast_{NAME} for NAME=sin|cos
float cuport_fast_{NAME}(float x) {
#if defined(CUPORT_PTX) || defined(CUPORT_POCL) || defined(CUPORT_NATIVE_{NAME})
  return native_{NAME}(x);
#else
  return {NAME}(x);
#endif
}

//@ cuport_fast_tan
float cuport_fast_tan(float x) {
#ifdef CUPORT_PTX
  return native_tan(x);
#elif defined(CUPORT_NATIVE_sin) && defined(CUPORT_NATIVE_cos)
  return cuport_fast_divide(native_sin(x), native_cos(x));
#else
  return tan(x);
#endif
}

//@ cuport_fast_log2
// PoCL's native_log2 is slow.
float cuport_fast_log2(float x) {
#ifdef CUPORT_FLUSHES
  asm("lg2.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
#elif defined(CUPORT_PTX) || defined(CUPORT_NATIVE_log2)
  return native_log2(x);
#elif defined(CUPORT_POCL)
  // x is m * 2^exponent with m near 1, and log2(m) is a series in (m - 1) / (m + 1).
  int bits = as_int(x < FLT_MIN ? x * 0x1p23f : x), shift = (bits - as_int(M_SQRT1_2_F)) >> 23;
  float m = as_float(bits - (shift << 23)), exponent = x < FLT_MIN ? shift - 23 : shift;
  float t = (m - 1) / (m + 1), u = t * t;
  float series = t + t * u * (1.0f / 3 + u * (1.0f / 5 + u * (1.0f / 7 + u * (1.0f / 9))));
  return x < 0 ? NAN : x == 0 ? -INFINITY : x < INFINITY ? exponent + 2 * M_LOG2E_F * series : x;
#else
  return log2(x);
#endif
}

//@ cuport_fast_{NAME} for NAME,OF_TWO=log,M_LN2_F|log10,(M_LN2_F / M_LN10_F)
float cuport_fast_{NAME}(float x) {
#if defined(CUPORT_FLUSHES) || defined(CUPORT_POCL) || defined(CUPORT_NATIVE_log2)
  return cuport_fast_log2(x) * {OF_TWO};
#elif defined(CUPORT_PTX)
  return native_{NAME}(x);
#else
  return {NAME}(x);
#endif
}

//@ cuport_fast_powr
float cuport_fast_powr(float x, float y) {
#ifdef CUPORT_FLUSHES
  asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(x) : "f"(y * cuport_fast_log2(x)));
  return x;
#elif defined(CUPORT_PTX)
  return native_powr(x, y);
#elif defined(CUPORT_NATIVE_exp2)
  return native_exp2(y * cuport_fast_log2(x));
#elif defined(CUPORT_POCL)
  // exp2(y * log2(x)), as in CUDA, from parts that PoCL can vectorise.
  float power = y * cuport_fast_log2(x);
  power = power < -160 ? -160 : power > 160 ? 160 : power;
  int whole = as_int(power + 0x1.8p23f) - as_int(0x1.8p23f), part = whole >> 1;
  float r = (power - whole) * M_LN2_F, tail = 1.0f / 24 + r * (1.0f / 120 + r * (1.0f / 720));
  float series = 1 + r * (1 + r * (0.5f + r * (1.0f / 6 + r * tail)));
  return series * as_float((127 + part) << 23) * as_float((127 + whole - part) << 23);
#else
  return powr(x, y);
#endif
}

//@ cuport_fast_divide
float cuport_fast_divide(float a, float b) {
#ifdef CUPORT_FLUSHES
  asm("div.approx.ftz.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
  return a;
#elif defined(CUPORT_PTX) || defined(CUPORT_NATIVE_divide)
  return native_divide(a, b);
#else
  return a / b;
#endif
}

//@ cuport_fast_sqrt
float cuport_fast_sqrt(float x) {
#ifdef CUPORT_FLUSHES
  asm("sqrt.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
#else
  return sqrt(x);
#endif
}

//@ cuport_fast_tanh
float cuport_fast_tanh(float x) {
#if CUPORT_PTX >= 75
  asm("tanh.approx.f32 %0, %0;" : "+f"(x));
  return x;
#else
  return tanh(x);
#endif
}

//@ cuport_fast_sincos_{A}_{B} for A=global|local|private for B=global|local|private
void cuport_fast_sincos_{A}_{B}(float x, __{A} float *sine, __{B} float *cosine) {
  *sine = cuport_fast_sin(x);
  *cosine = cuport_fast_cos(x);
}
