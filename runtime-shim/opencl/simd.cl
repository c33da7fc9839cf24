// Intrinsics on the 2 halves or the 4 bytes of a word, which work on all of its lanes at once.
// Vectors would be taken apart on a GPU, and NVIDIA's compiler loses the signs of their bytes.

//@ cuport_spread{N} for N,TOPS,LAST,ALL,SIGNS=2,0x80008000,15,0xffff,0xbb99|4,0x80808080,7,0xff,0xba98
// Fills each lane with its top bit.
uint cuport_spread{N}(uint x) {
#ifdef CUPORT_PTX
  asm("prmt.b32 %0, %0, 0, {SIGNS};" : "+r"(x));
  return x;
#else
  return ((x & {TOPS}) >> {LAST}) * {ALL};
#endif
}

//@ cuport_vadd{N} for N,TOPS=2,0x80008000|4,0x80808080
uint cuport_vadd{N}(uint a, uint b) {
#if CUPORT_PTX >= 90 && {N} == 2
  asm("add.u16x2 %0, %0, %1;" : "+r"(a) : "r"(b));
  return a;
#else
  return ((a & ~{TOPS}) + (b & ~{TOPS})) ^ ((a ^ b) & {TOPS});
#endif
}

//@ cuport_vsub{N} for N,TOPS=2,0x80008000|4,0x80808080
uint cuport_vsub{N}(uint a, uint b) { return ((a | {TOPS}) - (b & ~{TOPS})) ^ (~(a ^ b) & {TOPS}); }

//@ cuport_vhaddu{N} for N,ONES=2,0x00010001|4,0x01010101
uint cuport_vhaddu{N}(uint a, uint b) { return (a & b) + (((a ^ b) & ~{ONES}) >> 1); }

//@ cuport_vavgu{N} for N,ONES=2,0x00010001|4,0x01010101
uint cuport_vavgu{N}(uint a, uint b) { return (a | b) - (((a ^ b) & ~{ONES}) >> 1); }

//@ cuport_vavgs{N} for N,TOPS=2,0x80008000|4,0x80808080
// Rounds halves away from zero.
uint cuport_vavgs{N}(uint a, uint b) {
  uint down = cuport_vhaddu{N}(a ^ {TOPS}, b ^ {TOPS}), up = cuport_vavgu{N}(a ^ {TOPS}, b ^ {TOPS});
  return bitselect(down, up, cuport_spread{N}(down)) ^ {TOPS};
}

//@ cuport_vcmpne{N} for N,TOPS=2,0x80008000|4,0x80808080
uint cuport_vcmpne{N}(uint a, uint b) {
  return cuport_spread{N}((((a ^ b) & ~{TOPS}) + ~{TOPS}) | (a ^ b));
}

//@ cuport_vcmp{TEST}u{N} for N=2|4 for TEST,MEAN,X,Y=gt,hadd,a,b|ge,avg,a,b|lt,hadd,b,a|le,avg,b,a
// The mean of one number and the complement of another has its top bit set if the first is larger.
uint cuport_vcmp{TEST}u{N}(uint a, uint b) { return cuport_spread{N}(cuport_v{MEAN}u{N}({X}, ~{Y})); }

//@ cuport_vcmp{TEST}s{N} for N,TOPS=2,0x80008000|4,0x80808080 for TEST=gt|ge|lt|le
uint cuport_vcmp{TEST}s{N}(uint a, uint b) { return cuport_vcmp{TEST}u{N}(a ^ {TOPS}, b ^ {TOPS}); }

//@ cuport_v{NAME}{S}{N} for N=2|4 for S=s|u for NAME,X,Y=max,b,a|min,a,b
uint cuport_v{NAME}{S}{N}(uint a, uint b) {
#if CUPORT_PTX >= 90 && {N} == 2
  asm("{NAME}.{S}16x2 %0, %0, %1;" : "+r"(a) : "r"(b));
  return a;
#else
  return bitselect({X}, {Y}, cuport_vcmpgt{S}{N}(a, b));
#endif
}

//@ cuport_vabsdiffu{N} for N=2|4
uint cuport_vabsdiffu{N}(uint a, uint b) {
#if defined(CUPORT_PTX) && {N} == 4
  asm("vabsdiff4.u32.u32.u32 %0, %0, %1, %2;" : "+r"(a) : "r"(b), "r"(0));
  return a;
#else
  return cuport_vmaxu{N}(a, b) - cuport_vminu{N}(a, b);
#endif
}

//@ cuport_vabsdiffs{N} for N,TOPS=2,0x80008000|4,0x80808080
uint cuport_vabsdiffs{N}(uint a, uint b) { return cuport_vabsdiffu{N}(a ^ {TOPS}, b ^ {TOPS}); }

//@ cuport_vabsss{N} for N,TOPS,LAST=2,0x80008000,15|4,0x80808080,7
uint cuport_vabsss{N}(uint a) {
  uint size = cuport_vabsdiffs{N}(a, 0);
  return size - ((size & {TOPS}) >> {LAST});
}

//@ cuport_vaddus{N} for N=2|4
uint cuport_vaddus{N}(uint a, uint b) { return cuport_vadd{N}(a, b) | cuport_vcmpgtu{N}(a, ~b); }

//@ cuport_vsubus{N} for N=2|4
uint cuport_vsubus{N}(uint a, uint b) { return cuport_vmaxu{N}(a, b) - b; }

//@ cuport_v{NAME}ss{N} for N,TOPS=2,0x80008000|4,0x80808080 for NAME,TERM=add,b|sub,~b
uint cuport_v{NAME}ss{N}(uint a, uint b) {
  uint wrapped = cuport_v{NAME}{N}(a, b), overflows = ~(a ^ {TERM}) & (a ^ wrapped);
  return bitselect(wrapped, cuport_spread{N}(a) ^ ~{TOPS}, cuport_spread{N}(overflows));
}

//@ cuport_sum2
uint cuport_sum2(uint lanes) { return (lanes & 0xffff) + (lanes >> 16); }

//@ cuport_sum4
uint cuport_sum4(uint lanes) { return cuport_dp4a_uint(lanes, 0x01010101, 0); }
