// Arithmetic and conversions with a named rounding mode. OpenCL only rounds to nearest, so the
// other modes find on which side of that result the exact one lies, and step towards it.

//@ cuport_{FROM}2{NAME}_{MODE} for FROM,NAME,TO,NOT_A_NUMBER,TYPES,OUT,IN=float,ll,long,LONG_MIN,s64.f32,l,f|float,ull,ulong,LONG_MIN,u64.f32,l,f|double,ll,long,LONG_MIN,s64.f64,l,d|double,ull,ulong,LONG_MIN,u64.f64,l,d|double,int,int,INT_MIN,s32.f64,r,d|double,uint,uint,INT_MIN,u32.f64,r,d for MODE,ROUNDING,PTX=rn,rte,rni|rz,rtz,rzi|ru,rtp,rpi|rd,rtn,rmi
{TO} cuport_{FROM}2{NAME}_{MODE}({FROM} x) {
#ifdef CUPORT_PTX
  {TO} whole;
  asm("cvt.{PTX}.{TYPES} %0, %1;" : "={OUT}"(whole) : "{IN}"(x));
  return whole;
#else
  return isnan(x) ? ({TO}){NOT_A_NUMBER} : convert_{TO}_sat_{ROUNDING}(x);
#endif
}

//@ cuport_{F}{NAME}_rn for T,F,P=float,f,f32|double,d,f64 for NAME,OP=add,+|sub,-|mul,*|div,/
// Rounds once, and is never fused with the operations around it.
{T} cuport_{F}{NAME}_rn({T} a, {T} b) {
#pragma OPENCL FP_CONTRACT OFF
#ifdef CUPORT_PTX
  asm("{NAME}.rn.{P} %0, %0, %1;" : "+{F}"(a) : "{F}"(b));
  return a;
#else
  return a {OP} b;
#endif
}

//@ cuport_{F}sqrt_rn for T,F,P=float,f,f32|double,d,f64
{T} cuport_{F}sqrt_rn({T} x) {
#ifdef CUPORT_PTX
  asm("sqrt.rn.{P} %0, %0;" : "+{F}"(x));
  return x;
#else
  return sqrt(x);
#endif
}

//@ cuport_two_sum_{T} for T=float|double
// a + b, and what rounding took from it.
{T}2 cuport_two_sum_{T}({T} a, {T} b) {
  {T} sum = a + b, fromB = sum - a;
  return ({T}2)(sum, (a - (sum - fromB)) + (b - fromB));
}

//@ cuport_excess_{T} for T,FAR=float,60|double,120
// A number with the sign of the exact a * b + c - rounded.
{T} cuport_excess_{T}({T} a, {T} b, {T} c, {T} rounded) {
#pragma OPENCL FP_CONTRACT OFF
  if (!isfinite(a) || !isfinite(b) || !isfinite(c))
    return 0;
  if (a == 0 || b == 0 || isinf(rounded))
    return c - rounded;

  // Scale the product to about 1, so that nothing underflows.
  int scaleA, scaleB, scaleC;
  a = frexp(a, &scaleA);
  b = frexp(b, &scaleB);
  {T} fractionC = frexp(c, &scaleC), product = a * b;
  int scale = scaleA + scaleB;
  if (c != 0 && scaleC - scale > {FAR})
    return c == rounded ? product : c - rounded;

  // Add the terms exactly, into parts that grow in size and do not overlap.
  {T} parts[] = {fma(a, b, -product), product, ldexp(fractionC, max(scaleC - scale, -{FAR})),
                 -ldexp(rounded, -scale)};
  for (int term = 2; term < 4; term++)
    for (int i = 0; i < term; i++) {
      {T}2 sum = cuport_two_sum_{T}(parts[term], parts[i]);
      parts[term] = sum.x;
      parts[i] = sum.y;
    }
  return parts[3] != 0 ? parts[3] : parts[2] != 0 ? parts[2] : parts[1] != 0 ? parts[1] : parts[0];
}

//@ cuport_{F}round_rz for T,F=float,f|double,d
{T} cuport_{F}round_rz({T} nearest, {T} excess) {
  return sign(nearest) * sign(excess) < 0 ? nextafter(nearest, ({T})0) : nearest;
}

//@ cuport_{F}round_{MODE} for T,F=float,f|double,d for MODE,SIGN=ru,|rd,-
{T} cuport_{F}round_{MODE}({T} nearest, {T} excess) {
  return {SIGN}excess > 0 ? nextafter(nearest, ({T}){SIGN}INFINITY) : nearest;
}

//@ cuport_{F}fma_{MODE} for T,F,P=float,f,f32|double,d,f64 for MODE,PTX,SIGN=rz,rz,|ru,rp,|rd,rm,-
{T} cuport_{F}fma_{MODE}({T} a, {T} b, {T} c) {
#ifdef CUPORT_PTX
  asm("fma.{PTX}.{P} %0, %0, %1, %2;" : "+{F}"(a) : "{F}"(b), "{F}"(c));
  return a;
#else
  // Terms that cancel give -0 when rounding down, and otherwise +0.
  {T} nearest = {SIGN}fma({SIGN}a, b, {SIGN}c);
  return cuport_{F}round_{MODE}(nearest, cuport_excess_{T}(a, b, c, nearest));
#endif
}

//@ cuport_{F}{NAME}_{MODE} for T,F=float,f|double,d for MODE=rz|ru|rd for NAME,SIGN=add,|sub,-
{T} cuport_{F}{NAME}_{MODE}({T} a, {T} b) { return cuport_{F}fma_{MODE}(a, 1, {SIGN}b); }

//@ cuport_{F}mul_{MODE} for T,F=float,f|double,d for MODE,ZERO=rz,-0.0f|ru,-0.0f|rd,0.0f
{T} cuport_{F}mul_{MODE}({T} a, {T} b) { return cuport_{F}fma_{MODE}(a, b, {ZERO}); }

//@ cuport_{F}div_{MODE} for T,F,P=float,f,f32|double,d,f64 for MODE,PTX=rz,rz|ru,rp|rd,rm
{T} cuport_{F}div_{MODE}({T} a, {T} b) {
#ifdef CUPORT_PTX
  asm("div.{PTX}.{P} %0, %0, %1;" : "+{F}"(a) : "{F}"(b));
  return a;
#else
  {T} nearest = a / b;
  bool overflowed = isinf(nearest) && isfinite(a) && b != 0;
  {T} excess = overflowed ? -nearest : cuport_excess_{T}(-nearest, b, a, 0) * sign(b);
  return cuport_{F}round_{MODE}(nearest, excess);
#endif
}

//@ cuport_{F}sqrt_{MODE} for T,F,P=float,f,f32|double,d,f64 for MODE,PTX=rz,rz|ru,rp|rd,rm
{T} cuport_{F}sqrt_{MODE}({T} x) {
#ifdef CUPORT_PTX
  asm("sqrt.{PTX}.{P} %0, %0;" : "+{F}"(x));
  return x;
#else
  {T} nearest = sqrt(x);
  return cuport_{F}round_{MODE}(nearest, cuport_excess_{T}(-nearest, nearest, x, 0));
#endif
}

//@ cuport_frsqrt_rn
// One step of Newton's method, with the residue in twice the precision, rounds correctly.
float cuport_frsqrt_rn(float x) {
  float root = rsqrt(x);
  if (!isfinite(root) || root == 0)
    return root;
  float product = x * root;
  float residue = fma(-fma(x, root, -product), root, fma(-product, root, 1.0f));
  return fma(root * residue, fma(residue, 0.375f, 0.5f), root);
}
