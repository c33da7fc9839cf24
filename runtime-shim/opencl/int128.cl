// __int128, as a vector of its low and high halves. The bitwise operators are the vector's own.

//@ cuport_{T} for T=int128|uint128
typedef ulong2 cuport_{T}; // x is the low half, and y the high

//@ cuport_{T}_from_long for T=int128|uint128
cuport_{T} cuport_{T}_from_long(long a) { return (ulong2)(a, a >> 63); }

//@ cuport_{T}_to_bool for T=int128|uint128
bool cuport_{T}_to_bool(cuport_{T} a) { return a.x | a.y; }

//@ cuport_{T}_compare for T,HIGH=int128,long|uint128,ulong
int cuport_{T}_compare(cuport_{T} a, cuport_{T} b) {
  if (a.y != b.y)
    return ({HIGH})a.y < ({HIGH})b.y ? -1 : 1;
  return (a.x > b.x) - (a.x < b.x);
}

//@ cuport_{T}_add for T=int128|uint128
cuport_{T} cuport_{T}_add(cuport_{T} a, cuport_{T} b) {
  return (ulong2)(a.x + b.x, a.y + b.y + (a.x + b.x < a.x));
}

//@ cuport_{T}_subtract for T=int128|uint128
cuport_{T} cuport_{T}_subtract(cuport_{T} a, cuport_{T} b) {
  return (ulong2)(a.x - b.x, a.y - b.y - (a.x < b.x));
}

//@ cuport_{T}_multiply for T=int128|uint128
cuport_{T} cuport_{T}_multiply(cuport_{T} a, cuport_{T} b) {
  return (ulong2)(a.x * b.x, mul_hi(a.x, b.x) + a.x * b.y + a.y * b.x);
}

//@ cuport_{T}_shl for T=int128|uint128
cuport_{T} cuport_{T}_shl(cuport_{T} a, uint count) {
  if (count >= 64)
    return (ulong2)(0, count < 128 ? a.x << (count - 64) : 0);
  return (ulong2)(a.x << count, a.y << count | a.x >> 1 >> (63 - count));
}

//@ cuport_{T}_shr for T,HIGH=int128,long|uint128,ulong
cuport_{T} cuport_{T}_shr(cuport_{T} a, uint count) {
  {HIGH} high = a.y, sign = high >> 63 >> 1;
  if (count >= 64)
    return (ulong2)(count < 128 ? high >> (count - 64) : sign, sign);
  return (ulong2)(a.x >> count | a.y << 1 << (63 - count), high >> count);
}

//@ cuport_uint128_clz
int cuport_uint128_clz(cuport_uint128 a) { return a.y ? clz(a.y) : 64 + clz(a.x); }

//@ cuport_int128_signed
// -a if `isNegative`, else a.
cuport_int128 cuport_int128_signed(cuport_int128 a, bool isNegative) {
  return isNegative ? cuport_int128_subtract((ulong2)(0), a) : a;
}

//@ cuport_uint128_long_division
// The quotient is in `lo`, and the remainder in `hi`.
ulong4 cuport_uint128_long_division(cuport_uint128 a, cuport_uint128 b) {
  if (!a.y && !b.y)
    return (ulong4)(a.x / b.x, 0, a.x % b.x, 0);
  cuport_uint128 quotient = 0;
  for (int bit = cuport_uint128_clz(b) - cuport_uint128_clz(a); bit >= 0; bit--) {
    cuport_uint128 part = cuport_uint128_shl(b, bit);
    quotient = cuport_uint128_shl(quotient, 1);
    if (cuport_uint128_compare(a, part) >= 0) {
      a = cuport_uint128_subtract(a, part);
      quotient.x |= 1;
    }
  }
  return (ulong4)(quotient, a);
}

//@ cuport_uint128_{F} for F,PART=divide,lo|remainder,hi
cuport_uint128 cuport_uint128_{F}(cuport_uint128 a, cuport_uint128 b) {
  return cuport_uint128_long_division(a, b).{PART};
}

//@ cuport_int128_{F} for F,SIGN=divide,(a.y ^ b.y)|remainder,a.y
cuport_int128 cuport_int128_{F}(cuport_int128 a, cuport_int128 b) {
  cuport_uint128 size =
      cuport_uint128_{F}(cuport_int128_signed(a, a.y >> 63), cuport_int128_signed(b, b.y >> 63));
  return cuport_int128_signed(size, {SIGN} >> 63);
}

//@ cuport_uint128_to_{F} for F=float|double
{F} cuport_uint128_to_{F}(cuport_uint128 a) {
  // The top 64 bits, the last of which says whether any lower one is set, round as the whole does.
  int zeros = cuport_uint128_clz(a);
  a = cuport_uint128_shl(a, zeros);
  return ldexp(({F})(a.y | (a.x != 0)), 64 - zeros);
}

//@ cuport_int128_to_{F} for F=float|double
{F} cuport_int128_to_{F}(cuport_int128 a) {
  {F} size = cuport_uint128_to_{F}(cuport_int128_signed(a, a.y >> 63));
  return a.y >> 63 ? -size : size;
}

//@ cuport_uint128_from_{F} for F=float|double
cuport_uint128 cuport_uint128_from_{F}({F} a) {
  ulong high = convert_ulong_sat(a * 0x1p-64f);
  return (ulong2)(convert_ulong_sat(a - high * ({F})0x1p64f), high);
}

//@ cuport_int128_from_{F} for F=float|double
cuport_int128 cuport_int128_from_{F}({F} a) {
  return cuport_int128_signed(cuport_uint128_from_{F}(fabs(a)), a < 0);
}
