// Integer intrinsics that OpenCL has no built-in for.

//@ cuport_ffs{LL} for T,U,LL,BITS=int,uint,,32|long,ulong,ll,64
// The position of the lowest set bit, counting from 1; 0 if there is none.
int cuport_ffs{LL}({T} x) { return {BITS} - (int)clz(x & -({U})x); }

//@ cuport_brev
uint cuport_brev(uint x) {
#ifdef CUPORT_PTX
  asm("brev.b32 %0, %0;" : "+r"(x));
  return x;
#else
  x = (x & 0x55555555) << 1 | (x >> 1 & 0x55555555);
  x = (x & 0x33333333) << 2 | (x >> 2 & 0x33333333);
  x = (x & 0x0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f);
  return as_uint(as_uchar4(x).s3210);
#endif
}

//@ cuport_brevll
ulong cuport_brevll(ulong x) { return upsample(cuport_brev(x), cuport_brev(x >> 32)); }

//@ cuport_fns
// The position of the offset-th set bit from base, upwards or downwards; all ones if there is none.
uint cuport_fns(uint mask, uint base, int offset) {
  if (base >= 32 || (offset == 0 && !(mask >> base & 1)))
    return UINT_MAX;
  uint ahead = offset < 0 ? cuport_brev(mask) >> (31 - base) : mask >> base;
  for (uint left = abs_diff(offset, 0); left > 1 && ahead; left--)
    ahead &= ahead - 1;
  uint distance = cuport_ffs(ahead) - 1;
  return !ahead ? UINT_MAX : offset < 0 ? base - distance : base + distance;
}

//@ cuport_permute
// Each nibble of selector picks one of the 8 bytes; its top bit asks for that byte's sign instead.
uint cuport_permute(uint low, uint high, uint selector) {
  uint result = 0;
#ifdef CUPORT_PTX
  asm("prmt.b32 %0, %1, %2, %3;" : "=r"(result) : "r"(low), "r"(high), "r"(selector));
#elif defined(__AMDGCN__)
  // Its instruction has a byte for each of our nibbles.
  selector = (selector & 0xff) | (selector & 0xff00) << 8;
  selector = (selector | selector << 4) & 0x0f0f0f0f;
  result = __builtin_amdgcn_perm(high, low, selector & 0x07070707);
  result = bitselect(result, cuport_spread4(result), cuport_spread4(selector << 4));
#else
  for (int i = 0; i < 4; i++, selector >>= 4) {
    // Many GPUs take several instructions to shift 64 bits.
    char byte = (selector & 4 ? high : low) >> 8 * (selector & 3);
    result |= (uint)(uchar)(selector & 8 ? byte >> 7 : byte) << 8 * i;
  }
#endif
  return result;
}

//@ cuport_byte_perm
uint cuport_byte_perm(uint low, uint high, uint selector) {
  return cuport_permute(low, high, selector & 0x7777);
}

//@ cuport_mul24
// Multiplies the low 24 bits of each, as signed numbers.
int cuport_mul24(int a, int b) { return (uint)(a << 8 >> 8) * (b << 8 >> 8); }

//@ CUPORT_AMD_HAS
// Which instructions there are depends on the GPU.
#ifdef __AMDGCN__
#define CUPORT_AMD_HAS(name) __has_builtin(__builtin_amdgcn_##name)
#else
#define CUPORT_AMD_HAS(name) 0
#endif

//@ cuport_dp4a_{T} for T,BYTES,P,DOT,SIGNED=int,char4,s32,sdot4,true|uint,uchar4,u32,udot4,false
// Adds the products of the bytes of a and b to sum.
{T} cuport_dp4a_{T}({T} a, {T} b, {T} sum) {
#ifdef CUPORT_PTX
  asm("dp4a.{P}.{P} %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b));
  return sum;
#elif CUPORT_AMD_HAS({DOT})
  // The compiler finds these in the sum below only if it knows nothing of the bytes.
  return __builtin_amdgcn_{DOT}(a, b, sum, false);
#elif CUPORT_AMD_HAS(sudot4)
  return __builtin_amdgcn_sudot4({SIGNED}, a, {SIGNED}, b, sum, false);
#else
  {T}4 products = convert_{T}4(as_{BYTES}(a)) * convert_{T}4(as_{BYTES}(b));
  return (uint)sum + products.x + products.y + products.z + products.w;
#endif
}

//@ cuport_dp2a_{U}int for U=|u
{U}int cuport_dp2a_{U}int({U}short2 a, {U}char2 b, {U}int sum) {
  return (uint)sum + a.x * b.x + a.y * b.y;
}

//@ cuport_space_{S} for S,NUMBER=global,0|local,1|private,2|constant,3
// Numbers the address spaces: global, local, private, constant.
uint cuport_space_{S}(const __{S} void *at) { return {NUMBER}; }
