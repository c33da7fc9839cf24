// What the portable forms of PTX's instructions on shared memory call.

//@ cuport_shared_at
// PTX keeps 32 bits of such an address. All local memory is near `scratch`, which gives the rest.
__local char *cuport_shared_at(__local ulong *scratch, uint address) {
  return (__local char *)((ulong)scratch + (int)(address - (uint)(ulong)scratch));
}

//@ cuport_copy_to_shared
// Fills `size` bytes, a multiple of 4, with zeros after the `given` ones.
void cuport_copy_to_shared(volatile __local uchar *to, volatile __global uchar *from, uint size,
                           uint given) {
  typedef uint4 __attribute__((may_alias)) quad;
  uint at = 0;
  if (size == 16 && given == 16) {
    *(__local quad *)to = *(__global quad *)from;
    return;
  }
  for (; at + 4 <= given; at += 4)
    *(__local cuport_word *)(to + at) = *(__global cuport_word *)(from + at);
  for (; at < size; at++)
    to[at] = at < given ? from[at] : 0;
}

//@ cuport_mbarrier_init
// From the lowest bit up, the object holds the phase, the arrivals to come (20 bits), those of each
// phase (20 bits), and the bytes to come.
void cuport_mbarrier_init(volatile __local uchar *at, uint count) {
  *(volatile __local ulong *)at = (ulong)count << 1 | (ulong)count << 21;
}

//@ cuport_mbarrier_arrive
// Returns the phase in which it arrived.
ulong cuport_mbarrier_arrive(volatile __local uchar *at, uint arrivals, uint leaving, int bytes) {
  cuport_threadfence_block();
  ulong old, found = *(volatile __local ulong *)at;
  do {
    old = found;
    ulong next = old - ((ulong)arrivals << 1) - ((ulong)leaving << 21) + ((ulong)bytes << 41);
    if ((next >> 1 & 0xfffff) == 0 && next >> 41 == 0)
      next = (next ^ 1) + (next >> 21 << 1);
    found = atom_cmpxchg((volatile __local ulong *)at, old, next);
  } while (found != old);
  return old & 1;
}

//@ cuport_mbarrier_has_passed
bool cuport_mbarrier_has_passed(volatile __local uchar *at, uint phase) {
  bool hasPassed = (*at ^ phase) & 1;
  cuport_threadfence_block();
  return hasPassed;
}
