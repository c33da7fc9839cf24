// Maths functions that OpenCL lacks, or whose edge cases it leaves open.

//@ cuport_ilogb{F} for T,F=float,f|double,
int cuport_ilogb{F}({T} x) { return x == 0 || isnan(x) ? INT_MIN : ilogb(x); }

//@ cuport_saturate_{T} for T=float|double
// Unlike clamp, it turns NaN and -0 into 0.
{T} cuport_saturate_{T}({T} x) { return x > 1 ? 1 : x > 0 ? x : 0; }

//@ cuport_norm{F}_{S} for T,F=float,f|double, for S=global|local|private|constant
{T} cuport_norm{F}_{S}(int count, const __{S} {T} *coordinates) {
  {T} length = 0;
  for (int i = 0; i < count; i++)
    length = hypot(length, coordinates[i]);
  return length;
}

//@ cuport_rnorm{F}_{S} for T,F=float,f|double, for S=global|local|private|constant
{T} cuport_rnorm{F}_{S}(int count, const __{S} {T} *coordinates) {
  // The reciprocal may be in range where the length is not.
  {T} scale = isinf(cuport_norm{F}_{S}(count, coordinates)) ? 0x1p-16f : 1, length = 0;
  for (int i = 0; i < count; i++)
    length = hypot(length, scale * coordinates[i]);
  return scale / length;
}

//@ cuport_erfcx{F} for T,F,M,LARGE=float,f,_F,9|double,,,26
// exp(x * x) * erfc(x), which stays in range where erfc underflows.
{T} cuport_erfcx{F}({T} x) {
  if (x > {LARGE}) {
    {T} fraction = x;
    for (int k = 6; k > 0; k--)
      fraction = x + 0.5{F} * k / fraction;
    return M_2_SQRTPI{M} / 2 / fraction;
  }
  {T} square = x * x, result = exp(square) * erfc(x);
  return isinf(result) ? result : fma(result, fma(x, x, -square), result);
}

//@ cuport_erf_root{F} for T,F,M,STEPS=float,f,_F,2|double,,,3
// The x >= 0 whose erf is p and whose erfc is q. Only the smaller of the two need be exact.
{T} cuport_erf_root{F}({T} p, {T} q) {
  if (!(q > 0))
    return q == 0 ? INFINITY : NAN;
  // Winitzki's approximation, then Newton's method.
  {T} w = p < q ? -log1p(-p * p) : -log(q * (1 + p)), t = 4.33{F} - w / 2;
  {T} x = sqrt(sqrt(t * t + w / 0.147{F}) - t);
  if (p < 0.1{F})
    x = p / M_2_SQRTPI{M};
  for (int i = 0; i < {STEPS}; i++) {
    if (p < q) {
      x -= (erf(x) - p) * exp(x * x) / M_2_SQRTPI{M};
    } else {
      {T} scaled = cuport_erfcx{F}(x);
      x += (log(scaled) - fma(x, x, log(q))) * scaled / M_2_SQRTPI{M};
    }
  }
  return x;
}

//@ cuport_erfinv{F} for T,F=float,f|double,
{T} cuport_erfinv{F}({T} y) { return copysign(cuport_erf_root{F}(fabs(y), 1 - fabs(y)), y); }

//@ cuport_erfcinv{F} for T,F=float,f|double,
{T} cuport_erfcinv{F}({T} y) {
  return copysign(cuport_erf_root{F}(fabs(1 - y), y > 1 ? 2 - y : y), 1 - y);
}

//@ cuport_normcdf{F} for T,F,M,REST=float,f,_F,1.21016175e-8f|double,,,-4.833646656726457e-17
{T} cuport_normcdf{F}({T} x) {
  {T} t = -x * M_SQRT1_2{M}, result = erfc(t) / 2;
  // In the tail, the rounding of t would cost many digits.
  {T} lost = fma(-x, M_SQRT1_2{M}, -t) - x * {REST};
  return t > 1 && result > 0 ? fma(result, -2 * t * lost, result) : result;
}

//@ cuport_normcdfinv{F} for T,F,M=float,f,_F|double,,
{T} cuport_normcdfinv{F}({T} p) { return 0 - M_SQRT2{M} * cuport_erfcinv{F}(2 * p); }

//@ cuport_bessel{F} for T,F,M=float,f,_F|double,,
// J0, J1, Y0 and Y1 of x >= 0.
{T}4 cuport_bessel{F}({T} x) {
  if (isinf(x))
    return 0;
  if (x > 20) {
    // Hankel's expansion, for both orders at once.
    {T}2 p = 1, q = 0, term = 1, orders = ({T}2)(0, 4);
    for (int k = 1; k < 24; k += 2) {
      term *= (orders - (2 * k - 1) * (2 * k - 1)) / (8 * k * x);
      q += term;
      term *= ((2 * k + 1) * (2 * k + 1) - orders) / (8 * (k + 1) * x);
      p += term;
    }
    {T} sum = sin(x) + cos(x), difference = sin(x) - cos(x);
    {T}2 cosine = ({T}2)(sum, difference), sine = ({T}2)(difference, -sum);
    return ({T}4)(p * cosine - q * sine, p * sine + q * cosine) * (M_2_SQRTPI{M} / 2 / sqrt(x));
  }
  // Miller's recurrence on J(k) / J(k - 1), summing 1 / J0 and Neumann's series for Y0 and Y1.
  {T} ratio = 0;
  {T}3 sums = 0;
  for (int k = 56; k > 0; k--) {
    {T} n = k / 2, parity = k & 2 ? -1 : 1, divisor = 2 * k - x * ratio;
    ratio = x / (divisor != 0 ? divisor : 1e-18{F});
    if (k % 2 == 0)
      sums.xy += ({T}2)(2, 2 * parity / n);
    else if (k > 1)
      sums.z += parity * k / (n * (n + 1));
    sums *= ratio;
  }
  {T} j0 = 1 / (1 + sums.x), j1 = j0 * ratio, logarithm = log(x) - 0.11593151565841245{F};
  {T} y1 = x == 0 ? -INFINITY : (logarithm - 1) * j1 - j0 * sums.z - j0 / x;
  return ({T}4)(j0, j1, M_2_PI{M} * j0 * (logarithm - sums.y), M_2_PI{M} * y1);
}

//@ cuport_j0{F} for T,F=float,f|double,
{T} cuport_j0{F}({T} x) { return cuport_bessel{F}(fabs(x)).s0; }

//@ cuport_j1{F} for T,F=float,f|double,
{T} cuport_j1{F}({T} x) { return cuport_bessel{F}(fabs(x)).s1 * copysign(({T})1, x); }

//@ cuport_y{N}{F} for T,F=float,f|double, for N,PART=0,s2|1,s3
{T} cuport_y{N}{F}({T} x) { return x < 0 ? NAN : cuport_bessel{F}(fabs(x)).{PART}; }

//@ cuport_bessel_up{F} for T,F=float,f|double,
// The Bessel function of order n, from those of orders 0 and 1.
{T} cuport_bessel_up{F}(int n, {T} x, {T}2 pair) {
  for (int k = 1; k < n && !isinf(pair.y); k++)
    pair = ({T}2)(pair.y, 2 * k / x * pair.y - pair.x);
  return n == 0 ? pair.x : pair.y;
}

//@ cuport_jn{F} for T,F=float,f|double,
{T} cuport_jn{F}(int n, {T} x) {
  if (n < 0 || isnan(x))
    return NAN;
  // The recurrence is stable upwards only while the order is below x; above, use ratios.
  {T} size = fabs(x), ratio = 0;
  int stable = size < n ? (int)size : n;
  {T} result = cuport_bessel_up{F}(stable, size, cuport_bessel{F}(size).lo);
  for (int k = stable < n ? n + 20 + 8 * (int)cbrt(size) : 0; k > stable; k--) {
    ratio = size / (2 * k - size * ratio);
    result *= k <= n ? ratio : 1;
  }
  return n % 2 && signbit(x) ? -result : result;
}

//@ cuport_yn{F} for T,F=float,f|double,
{T} cuport_yn{F}(int n, {T} x) {
  return n < 0 || x < 0 ? NAN : cuport_bessel_up{F}(n, x, cuport_bessel{F}(fabs(x)).hi);
}

//@ cuport_bessel_i{F} for T,F,M=float,f,_F|double,,
// The modified Bessel function of order 0 or 1.
{T} cuport_bessel_i{F}(int order, {T} x) {
  {T} size = fabs(x), sum = 1;
  if (size > 20) {
    for (int k = 24; k > 0; k--)
      sum = 1 + sum * ((2 * k - 1) * (2 * k - 1) - 4 * order) / (8 * k * size);
    {T} root = exp(size / 2);
    sum = isinf(root) ? root : sum * root / sqrt(2 * M_PI{M} * size) * root;
  } else {
    for (int k = 36; k > 0; k--)
      sum = 1 + sum * size * size / (4 * k * (k + order));
    sum *= order ? size / 2 : 1;
  }
  return order ? copysign(sum, x) : sum;
}
