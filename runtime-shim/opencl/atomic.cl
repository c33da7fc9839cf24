// Atomics that OpenCL 1.2 lacks. Each is a loop, unless the device has an instruction for it.

//@ atom_add atom_xchg atom_cmpxchg
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

//@ atom_min atom_max atom_and atom_or atom_xor
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

//@ CUPORT_GUESS
// What a loop tries first. Any value will do, and a race detector would report the load.
#ifdef CUPORT_DETECTS_RACES
#define CUPORT_GUESS(value) 0
#else
#define CUPORT_GUESS(value) (value)
#endif

//@ cuport_{SYSTEM}atomic_add_{T}_{S} for SYSTEM,SCOPE,REACH,LEVEL=,,DEVICE,2|system_,.sys,SYSTEM,3 for S,SPACE,AS=global,global,1|local,shared,3 for T,BITS,SWAP,N,R=float,uint,atomic_cmpxchg,32,f|double,ulong,atom_cmpxchg,64,d
{T} cuport_{SYSTEM}atomic_add_{T}_{S}(volatile __{S} {T} *at, {T} value) {
#ifdef CUPORT_PTX
  asm volatile("atom{SCOPE}.{SPACE}.add.f{N} %0, [%1], %0;" : "+{R}"(value) : "l"((ulong)at) : "memory");
  return value;
#elif defined(__AMDGCN__) && defined(__MEMORY_SCOPE_DEVICE)
  // Pinned and managed memory is the host's, where some GPUs' instruction loses the sum.
#if __has_attribute(atomic) && defined(CUPORT_STAYS_ON_DEVICE)
  __attribute__((atomic(no_fine_grained_memory, no_remote_memory, ignore_denormal_mode)))
#elif __has_attribute(atomic)
  __attribute__((atomic(fine_grained_memory)))
#endif
  { return __scoped_atomic_fetch_add(at, value, __ATOMIC_RELAXED, __MEMORY_SCOPE_{REACH}); }
#elif CUPORT_FLOAT_ATOMICS >= {N} && (defined(__SPIR__) || defined(__NVPTX__))
  // cl_ext_float_atomics, which OpenCL C 1.2 does not declare.
  {T} cuport_add_{T}_{S}(volatile __{S} {T} *, {T}, int, int)
      __asm__("_Z25atomic_fetch_add_explicitPU3AS{AS}VU7_Atomic{R}{R}12memory_order12memory_scope");
  return cuport_add_{T}_{S}(at, value, __ATOMIC_RELAXED, {LEVEL});
#else
  {BITS} expected, found = CUPORT_GUESS(as_{BITS}(*at));
  do {
    expected = found;
    found = {SWAP}((volatile __{S} {BITS} *)at, expected, as_{BITS}(as_{T}(expected) + value));
  } while (found != expected);
  return as_{T}(found);
#endif
}

//@ cuport_{SYSTEM}atomic_{OP}_{S} for SYSTEM,SCOPE=,|system_,.sys for S,SPACE,IS_LOCAL=global,global,0|local,shared,1 for OP,STEP,NEXT=inc,1u,old >= limit ? 0 : old + 1|dec,UINT_MAX,old - 1 >= limit ? limit : old - 1
uint cuport_{SYSTEM}atomic_{OP}_{S}(volatile __{S} uint *at, uint limit) {
  uint old;
#ifdef CUPORT_PTX
  asm volatile("atom{SCOPE}.{SPACE}.{OP}.u32 %0, [%1], %2;" : "=r"(old) : "l"((ulong)at), "r"(limit) : "memory");
#elif defined(__AMDGCN__) && {IS_LOCAL}
  // Not in global memory, which may be the host's.
  old = __builtin_amdgcn_atomic_{OP}32(at, limit, __ATOMIC_RELAXED, "workgroup");
#else
  if (limit == UINT_MAX)
    return atomic_add(at, {STEP});
  uint found = CUPORT_GUESS(*at);
  do {
    old = found;
    found = atomic_cmpxchg(at, old, {NEXT});
  } while (found != old);
#endif
  return old;
}

//@ cuport_atomic_cmpxchg_ushort_{S} for S,SPACE=global,global|local,shared
ushort cuport_atomic_cmpxchg_ushort_{S}(volatile __{S} ushort *at, ushort expected, ushort value) {
#ifdef CUPORT_PTX
  asm volatile("atom.{SPACE}.cas.b16 %0, [%1], %2, %0;" : "+h"(value) : "l"((ulong)at), "h"(expected) : "memory");
  return value;
#else
  // Swap the whole word that holds it, keeping the other half.
  uint upper = (size_t)at / 2 % 2, shift = 16 * upper;
  volatile __{S} uint *word = (volatile __{S} uint *)(at - upper);
  uint old, found = atomic_or(word, 0u);
  do {
    old = found;
    if ((ushort)(old >> shift) != expected)
      break;
    found = atomic_cmpxchg(word, old, old ^ (uint)(expected ^ value) << shift);
  } while (found != old);
  return found >> shift;
#endif
}

//@ cuport_system_atomic_{OP}_{T}_{S} for S,SPACE=global,global|local,shared for T,PREFIX,SIGN,N,R=int,atomic,s,32,r|uint,atomic,u,32,r|long,atom,s,64,l|ulong,atom,u,64,l for OP=add|min|max
{T} cuport_system_atomic_{OP}_{T}_{S}(volatile __{S} {T} *at, {T} value) {
#ifdef CUPORT_PTX
  asm volatile("atom.sys.{SPACE}.{OP}.{SIGN}{N} %0, [%1], %0;" : "+{R}"(value) : "l"((ulong)at) : "memory");
  return value;
#else
  return {PREFIX}_{OP}(at, value);
#endif
}

//@ cuport_system_atomic_{OP}_{T}_{S} for S,SPACE=global,global|local,shared for T,PREFIX,N,R=int,atomic,32,r|uint,atomic,32,r|long,atom,64,l|ulong,atom,64,l for OP,PTX=and,and|or,or|xor,xor|xchg,exch
{T} cuport_system_atomic_{OP}_{T}_{S}(volatile __{S} {T} *at, {T} value) {
#ifdef CUPORT_PTX
  asm volatile("atom.sys.{SPACE}.{PTX}.b{N} %0, [%1], %0;" : "+{R}"(value) : "l"((ulong)at) : "memory");
  return value;
#else
  return {PREFIX}_{OP}(at, value);
#endif
}

//@ cuport_system_atomic_cmpxchg_{T}_{S} for S,SPACE=global,global|local,shared for T,PREFIX,N,R=int,atomic,32,r|uint,atomic,32,r|ulong,atom,64,l
{T} cuport_system_atomic_cmpxchg_{T}_{S}(volatile __{S} {T} *at, {T} expected, {T} value) {
#ifdef CUPORT_PTX
  asm volatile("atom.sys.{SPACE}.cas.b{N} %0, [%1], %2, %0;" : "+{R}"(value) : "l"((ulong)at), "{R}"(expected) : "memory");
  return value;
#else
  return {PREFIX}_cmpxchg(at, expected, value);
#endif
}

//@ cuport_system_atomic_sub_{T}_{S} for S=global|local for T=int|uint
{T} cuport_system_atomic_sub_{T}_{S}(volatile __{S} {T} *at, {T} value) {
  return cuport_system_atomic_add_{T}_{S}(at, -(uint)value);
}

//@ cuport_system_atomic_xchg_float_{S} for S=global|local
float cuport_system_atomic_xchg_float_{S}(volatile __{S} float *at, float value) {
  return as_float(cuport_system_atomic_xchg_uint_{S}((volatile __{S} uint *)at, as_uint(value)));
}
