// What CUDA C++ has and OpenCL C lacks: shifts by any count, and pointers into any memory.

//@ cuport_shl_{T} for T,BITS=int,32|uint,32|long,64|ulong,64
// CUDA shifts every bit out, where OpenCL wraps the count.
{T} cuport_shl_{T}({T} x, uint count) { return count < {BITS} ? x << count : 0; }

//@ cuport_shr_{T} for T,BITS=uint,32|ulong,64
// CUDA shifts every bit out, where OpenCL wraps the count.
{T} cuport_shr_{T}({T} x, uint count) { return count < {BITS} ? x >> count : 0; }

//@ cuport_shr_{T} for T,LAST=int,31|long,63
// CUDA shifts every bit out, where OpenCL wraps the count.
{T} cuport_shr_{T}({T} x, uint count) { return x >> min(count, {LAST}u); }

//@ cuport_pointer CUPORT_LOCAL CUPORT_PRIVATE CUPORT_CONSTANT
// A pointer into any kind of memory. Its top byte says which, unless that is global memory. With
// PTX it is a generic address instead, which is what a private pointer is there.
typedef ulong cuport_pointer;
enum { CUPORT_LOCAL = 1, CUPORT_PRIVATE, CUPORT_CONSTANT };

//@ cuport_is_generic
#ifdef CUPORT_PTX
#define cuport_is_generic() true
#else
#define cuport_is_generic() false
#endif

//@ cuport_space
int cuport_space(cuport_pointer pointer) {
#ifdef CUPORT_PTX
  int space;
  asm("{ .reg .pred p; isspacep.shared p, %1; selp.s32 %0, 1, 0, p; isspacep.local p, %1; "
      "@p mov.s32 %0, 2; isspacep.const p, %1; @p mov.s32 %0, 3; }" : "=r"(space) : "l"(pointer));
  return space;
#else
  return pointer >> 56;
#endif
}

//@ cuport_address
ulong cuport_address(cuport_pointer pointer) {
#ifdef CUPORT_PTX
  asm("{ .reg .pred p, q; isspacep.shared p, %0; isspacep.const q, %0; "
      "@p cvta.to.shared.u64 %0, %0; @q cvta.to.const.u64 %0, %0; }" : "+l"(pointer));
  return pointer;
#else
  return pointer << 8 >> 8;
#endif
}

//@ cuport_advance
cuport_pointer cuport_advance(cuport_pointer pointer, ulong bytes) {
#ifdef CUPORT_PTX
  // The compiler can then still tell where it leads, and keep that in registers.
  return (ulong)((char *)pointer + bytes);
#else
  return pointer + bytes;
#endif
}

//@ cuport_tag_{S} for S,SPACE,TAG=private,,PRIVATE|constant,__constant ,CONSTANT
cuport_pointer cuport_tag_{S}({SPACE}const volatile void *pointer) {
#ifdef CUPORT_PTX
  return pointer ? (ulong)__builtin_astype(pointer, void *) : 0;
#else
#ifdef __AMDGCN__
  volatile // LLVM would choose an illegal instruction.
#endif
  ulong address = (ulong)pointer;
  return pointer ? cuport_address(address) | (ulong)CUPORT_{TAG} << 56 : 0;
#endif
}

//@ cuport_tag_local
cuport_pointer cuport_tag_local(__local const volatile void *pointer) {
#ifdef CUPORT_PTX
  return pointer ? (ulong)__builtin_astype(pointer, void *) : 0;
#else
  // PoCL 3 crashes when it folds arithmetic on the address of a local array.
  volatile ulong address = (ulong)pointer;
  return pointer ? cuport_address(address) | (ulong)CUPORT_LOCAL << 56 : 0;
#endif
}

//@ cuport_owns_parameters
// Whether a work-item may change a struct that its kernel was given. PoCL lets them share it.
#if defined(__NVPTX__) || defined(__AMDGCN__)
#define cuport_owns_parameters() true
#else
#define cuport_owns_parameters() false
#endif

//@ CUPORT_FULL_SIZE
// AMD's pointers to local and private memory have 4 bytes. In a struct they must take up CUDA's 8.
#ifdef __AMDGCN__
#define CUPORT_FULL_SIZE(field, name, count) union { field; ulong cuport_room_##name[count]; }
#else
#define CUPORT_FULL_SIZE(field, name, count) field
#endif

//@ cuport_ftz
// -ftz=true for floats alone. A driver whose own switch spares doubles uses that instead.
float cuport_ftz(float x) {
#ifdef CUPORT_FLUSH_FLOATS
  return as_float(as_uint(x) & (as_uint(x) & 0x7f800000 ? 0xffffffff : 0x80000000));
#else
  return x;
#endif
}
