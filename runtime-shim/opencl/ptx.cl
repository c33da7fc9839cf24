// What the portable forms of PTX instructions call.

//@ cuport_lacks_ptx
bool cuport_lacks_ptx(void) {
#ifdef CUPORT_PTX
  return false;
#else
  return true;
#endif
}

//@ cuport_address_{S} for S,SPACE=global,global|local,shared|constant,const
// The address that CUDA would hand to inline PTX.
ulong cuport_address_{S}(const volatile __{S} void *at) {
  ulong address = (ulong)at;
#ifdef CUPORT_PTX
  asm("cvta.{SPACE}.u64 %0, %0;" : "+l"(address));
#endif
  return address;
}

//@ cuport_address_private
// NVIDIA's private pointers are generic addresses already.
ulong cuport_address_private(const volatile __private void *at) { return (ulong)at; }

//@ cuport_flush
float cuport_flush(float x) { return fabs(x) < FLT_MIN ? copysign(0.0f, x) : x; }

//@ cuport_add_carrying_{T} for T=uint|ulong
{T} cuport_add_carrying_{T}({T} a, {T} b, bool carryIn, bool *carryOut) {
  {T} sum = a + b + carryIn;
  *carryOut = carryIn ? sum <= a : sum < a;
  return sum;
}

//@ cuport_lop3
// Looks each three bits up in a truth table.
uint cuport_lop3(uint a, uint b, uint c, uint table) {
  uint result = 0;
  for (int row = 0; row < 8; row++)
    if (table >> row & 1)
      result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
  return result;
}

//@ cuport_bfe_{U}{T} for T,BITS=int,32|long,64 for U=|u
// Extracts a field of bits.
{U}{T} cuport_bfe_{U}{T}({U}{T} x, uint start, uint length) {
  uint end = min((start & 255) + (length & 255), {BITS}u);
  if ((length & 255) == 0)
    return 0;
  x = x << ({BITS} - end) >> ({BITS} - end);
  return (start & 255) < {BITS} ? x >> start : x >> ({BITS} - 1) >> 1;
}

//@ cuport_bfi_{T} for T,BITS=uint,32|ulong,64
// Inserts a field of bits.
{T} cuport_bfi_{T}({T} field, {T} into, uint start, uint length) {
  {T} mask = (length & 255) < {BITS} ? (({T})1 << length) - 1 : ~({T})0;
  return (start & 255) < {BITS} ? bitselect(into, field << start, mask << start) : into;
}

//@ cuport_shuffle_{MODE} for MODE,SOURCE,COMPARE=idx,(lane & segment) + (operand & ~segment),<=|up,lane - operand,>=|down,lane + operand,<=|bfly,lane ^ operand,<=
uint cuport_shuffle_{MODE}(__local ulong *scratch, bool active, uint value, int operand, int limits,
                          uint mask, bool *inRange) {
  operand &= 31;
  int lane = cuport_lane(), segment = limits >> 8 & 31, source = {SOURCE};
  *inRange = source {COMPARE} ((lane & segment) | (limits & 31 & ~segment));
  return cuport_shuffle(scratch, active, mask, value, *inRange ? source : lane);
}

//@ cuport_bit_mask
// `width` ones from bit `start` up, for operands of at most 32.
uint cuport_bit_mask(uint start, uint width) { return ((1ul << width) - 1) << start; }

//@ cuport_atom_{OP}_{T}_{S} for S=global|local for OP,NAME=add,add|min,min|max,max|and,and|or,or|xor,xor|exch,xchg for T=int|uint|long|ulong|float|double
{T} cuport_atom_{OP}_{T}_{S}(volatile __{S} {T} *at, {T} value) {
  return cuport_system_atomic_{NAME}_{T}_{S}(at, value);
}

//@ cuport_atom_{OP}_uint_{S} for S=global|local for OP=inc|dec
uint cuport_atom_{OP}_uint_{S}(volatile __{S} uint *at, uint limit) {
  return cuport_system_atomic_{OP}_{S}(at, limit);
}

//@ cuport_atom_cas_{T}_{S} for S=global|local for T=uint|ulong
{T} cuport_atom_cas_{T}_{S}(volatile __{S} {T} *at, {T} expected, {T} value) {
  return cuport_system_atomic_cmpxchg_{T}_{S}(at, expected, value);
}

//@ cuport_atom_{OP}_{T}_private for OP,NEXT=add,old + value|min,value < old ? value : old|max,value > old ? value : old|and,old & value|or,old ^ (value & ~old)|xor,old ^ value|exch,value|inc,old >= value ? 0 : old + 1|dec,old - 1 >= value ? value : old - 1 for T=int|uint|long|ulong|float|double
// No other work-item can see private memory.
{T} cuport_atom_{OP}_{T}_private(volatile __private {T} *at, {T} value) {
  {T} old = *at;
  *at = {NEXT};
  return old;
}

//@ cuport_atom_cas_{T}_private for T=uint|ulong
{T} cuport_atom_cas_{T}_private(volatile __private {T} *at, {T} expected, {T} value) {
  {T} old = *at;
  *at = old == expected ? value : old;
  return old;
}

//@ cuport_elect
// Chooses the lowest lane of `mask`.
uint cuport_elect(uint mask, bool *isChosen) {
  uint lane = 31 - clz(mask & -mask);
  *isChosen = lane == cuport_lane();
  return lane;
}
