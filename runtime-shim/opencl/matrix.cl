// PTX's matrix instructions, for devices without them. A warp holds a matrix in tiles of eight
// rows, a word of each tile in each lane: lane 4 * r + t has the t-th quarter of row r.

//@ CUPORT_UNROLL_MATRICES
// Each portable matrix instruction is much code, and a driver would take hours over many of them.
#ifdef CUPORT_PTX
#define CUPORT_UNROLL_MATRICES _Pragma("unroll")
#else
#define CUPORT_UNROLL_MATRICES _Pragma("unroll 1")
#endif

//@ CUPORT_UNROLL_ELEMENTS
// Within one instruction. AMD's compiler is quick enough, and then keeps the operands in registers.
#ifdef __AMDGCN__
#define CUPORT_UNROLL_ELEMENTS _Pragma("unroll")
#else
#define CUPORT_UNROLL_ELEMENTS _Pragma("unroll 1")
#endif

//@ cuport_word
typedef uint __attribute__((may_alias)) cuport_word;

//@ cuport_half_word
typedef ushort __attribute__((may_alias)) cuport_half_word;

//@ CUPORT_BITS CUPORT_F16 CUPORT_BF16 CUPORT_TF32 CUPORT_F32 CUPORT_F64 CUPORT_E4M3 CUPORT_E5M2 CUPORT_S4 CUPORT_U4 CUPORT_S8 CUPORT_U8 CUPORT_S32 CUPORT_SATURATED CUPORT_AND CUPORT_XOR
// The types of elements. The low bits are the size.
enum {
  CUPORT_BITS = 0xff,
  CUPORT_AND = 1, CUPORT_U4 = 4, CUPORT_U8 = 8, CUPORT_F16 = 16, CUPORT_F32 = 32, CUPORT_F64 = 64,
  CUPORT_XOR = 0x101, CUPORT_S4 = 0x104, CUPORT_S8 = 0x108, CUPORT_BF16 = 0x110, CUPORT_S32 = 0x120,
  CUPORT_E4M3 = 0x208, CUPORT_TF32 = 0x220, CUPORT_E5M2 = 0x308, CUPORT_SATURATED = 0x320
};

//@ cuport_element_long
long cuport_element_long(const cuport_word *words, int index, int type) {
  int bits = type & CUPORT_BITS;
  uint top = words[index * bits / 32] << (32 - bits - index * bits % 32);
  if (type == CUPORT_S4 || type == CUPORT_S8 || type == CUPORT_S32)
    return (int)top >> (32 - bits);
  return top >> (32 - bits);
}

//@ cuport_element_float
float cuport_element_float(const cuport_word *words, int index, int type) {
  uint bits = cuport_element_long(words, index, type);
  if (type == CUPORT_F32 || type == CUPORT_TF32)
    return as_float(type == CUPORT_F32 ? bits : bits & 0xffffe000);
  if (type == CUPORT_BF16)
    return as_float(bits << 16);
  if (type != CUPORT_E4M3)
    return cuport_half_to_float(type == CUPORT_F16 ? bits : bits << 8);
  if ((bits & 0x7f) == 0x7f)
    return NAN;
  return cuport_half_to_float((bits & 0x80) << 8 | (bits & 0x7f) << 7) * 256;
}

//@ cuport_element_double
double cuport_element_double(const cuport_word *words, int index, int type) {
  return as_double(upsample(words[2 * index + 1], words[2 * index]));
}

//@ cuport_set_element_long
void cuport_set_element_long(cuport_word *words, int index, int type, long value) {
  words[index] = type == CUPORT_SATURATED ? convert_int_sat(value) : (int)value;
}

//@ cuport_set_element_float
// Halves must be set in order.
void cuport_set_element_float(cuport_word *words, int index, int type, float value) {
  if (type == CUPORT_F32)
    words[index] = as_uint(value);
  else if (index % 2 == 0)
    words[index / 2] = cuport_float_to_half_rn(value);
  else
    words[index / 2] |= (uint)cuport_float_to_half_rn(value) << 16;
}

//@ cuport_set_element_double
void cuport_set_element_double(cuport_word *words, int index, int type, double value) {
  words[2 * index] = as_uint2(value).lo;
  words[2 * index + 1] = as_uint2(value).hi;
}

//@ cuport_take_eight
// Takes a word of a register of `size` words from the four lanes from `first`, and from `second`.
void cuport_take_eight(__local uint *values, int word, int size, uint first, uint second,
                       uint *theirs) {
  for (int i = 0; i < 8; i++)
    theirs[(word / size * 8 + i) * size + word % size] = values[i < 4 ? first + i : second + i - 4];
}

//@ cuport_gather
void cuport_gather(__local ulong *scratch, const cuport_word *mine, int count, int size, uint first,
                   uint second, uint *theirs) {
  CUPORT_UNROLL_ELEMENTS
  for (int word = 0; word < count * size; word++)
    cuport_take_eight(cuport_publish(scratch, mine[word]), word, size, first, second, theirs);
}

//@ cuport_dot_{SUM} for SUM=float|double
{SUM} cuport_dot_{SUM}({SUM} sum, const uint *row, const uint *column, int span, int typeA, int typeB) {
  for (int j = 0; j < span; j++)
    sum += cuport_element_{SUM}(row, j, typeA) * cuport_element_{SUM}(column, j, typeB);
  return sum;
}

//@ cuport_dot_long
long cuport_dot_long(long sum, const uint *row, const uint *column, int span, int typeA, int typeB) {
  int part = 0;
  if (typeA == typeB && span == 16) {
    for (int j = 0; j < 4; j++)
      part = typeA == CUPORT_S8 ? cuport_dp4a_int(row[j], column[j], part)
                                : cuport_dp4a_uint(row[j], column[j], part);
    return sum + part;
  }
  for (int j = 0; j < span; j++) {
    int x = cuport_element_long(row, j, typeA), y = cuport_element_long(column, j, typeB);
    part += typeA == CUPORT_XOR ? x != y : x * y;
  }
  return sum + part;
}

//@ cuport_multiply_{SUM} for SUM,SIZE=float,1|long,1|double,2
// This lane's part of d, from the rows and columns that it has gathered.
void cuport_multiply_{SUM}(void *d, const uint *rows, const uint *columns, const void *c, int m,
    int n, int k, int typeD, int typeA, int typeB, int typeC) {
  int span = 128 * {SIZE} / (typeA & CUPORT_BITS), down = m / 8, deep = k / span;
  CUPORT_UNROLL_ELEMENTS
  for (int i = 0; i < m * n / 32; i++) {
    {SUM} sum = cuport_element_{SUM}(c, i, typeC);
    for (int step = 0; step < deep; step++) {
      const uint *row = rows + (step * down + i / 2 % down) * 8 * {SIZE};
      const uint *column = columns + ((i / 2 / down * deep + step) * 8 + i % 2 * 4) * {SIZE};
      sum = cuport_dot_{SUM}(sum, row, column, span, typeA, typeB);
    }
    cuport_set_element_{SUM}(d, i, typeD, sum);
  }
}

//@ cuport_mma_{SUM} for SUM,SIZE=float,1|long,1|double,2
// d = a * b + c, where `a` is m by k and `b` is k by n.
void cuport_mma_{SUM}(__local ulong *scratch, void *d, const void *a, const void *b, const void *c,
    int m, int n, int k, int typeD, int typeA, int typeB, int typeC) {
  int deep = k * (typeA & CUPORT_BITS) / (128 * {SIZE});
  uint lane = cuport_lane(), rows[64 * {SIZE}], columns[64];
  cuport_gather(scratch, a, m / 8 * deep, {SIZE}, lane & ~3, lane & ~3, rows);
  cuport_gather(scratch, b, n / 8 * deep, {SIZE}, lane % 4 * 8, lane % 4 * 8 + 4, columns);
  cuport_multiply_{SUM}(d, rows, columns, c, m, n, k, typeD, typeA, typeB, typeC);
}

//@ cuport_multiply_by_quads
// Volta's m8n8k4: each eight lanes multiply matrices of their own. A lane holds a row or a column,
// or else runs across the other way.
void cuport_multiply_by_quads(uint *d, const uint *rows, const uint *columns, const uint *c,
    bool aCrosses, bool bCrosses, int type) {
  uint lane = cuport_lane(), upper = lane / 16 * 4;
  for (int i = 0; i < 8; i++) {
    int row = upper + (type == CUPORT_F16 ? lane % 4 : (lane & 1) + (i & 2));
    int column = type == CUPORT_F16 ? i : (i & 5) + (lane & 2);
    float sum = cuport_element_float(c, i, type);
    for (int j = 0; j < 4; j++) {
      int inA = aCrosses ? ((row & 4) + j) * 4 + row % 4 : row * 4 + j;
      int inB = bCrosses ? ((column & 4) + j) * 4 + column % 4 : column * 4 + j;
      sum += cuport_element_float(rows, inA, CUPORT_F16) *
             cuport_element_float(columns, inB, CUPORT_F16);
    }
    cuport_set_element_float(d, i, type, sum);
  }
}

//@ cuport_mma_by_quads
void cuport_mma_by_quads(__local ulong *scratch, uint *d, const uint *a, const uint *b,
    const uint *c, bool aCrosses, bool bCrosses, int type) {
  uint first = cuport_lane() & 12, rows[16], columns[16];
  cuport_gather(scratch, a, 1, 2, first, first + 16, rows);
  cuport_gather(scratch, b, 1, 2, first, first + 16, columns);
  cuport_multiply_by_quads(d, rows, columns, c, aCrosses, bCrosses, type);
}

//@ cuport_fragment_offset
// Where in memory a byte of this lane's part of a wmma fragment is. The matrix has `down` by
// `across` tiles, in which a lane has `run` elements of `size` bytes; those of `b` go across first.
size_t cuport_fragment_offset(int byte, size_t stride, int size, int run, int down, int across,
                              bool isB, bool isTransposed) {
  int element = byte / size, tile = element / run % (down * across), lane = cuport_lane();
  int row = (isB ? tile / across : tile % down) * 8 + lane / 4;
  int column = ((isB ? tile % across : tile / down) * 4 + lane % 4) * run + element % run;
  return (isTransposed ? column * stride + row : row * stride + column) * size + byte % size;
}

//@ cuport_{OP}_fragment_{S} for OP,MOVE=load,*inLane = *inMemory|store,*inMemory = *inLane for S=global|local|private|constant
void cuport_{OP}_fragment_{S}(void *part, int bytes, volatile __{S} uchar *matrix, size_t stride,
    int size, int run, int down, int across, bool isB, bool isTransposed) {
  for (int i = 0; i < bytes; i++) {
    uchar *inLane = (uchar *)part + i;
    __{S} uchar *inMemory = (__{S} uchar *)matrix +
        cuport_fragment_offset(i, stride, size, run, down, across, isB, isTransposed);
    {MOVE};
  }
}

//@ cuport_fragment_{OP}_{S} for OP=load|store for S=global|local|private|constant
// The warp waits before and after, as lanes also use the same memory by themselves.
void cuport_fragment_{OP}_{S}(bool active, void *part, int bytes, volatile __{S} uchar *matrix,
    size_t stride, int size, int run, int down, int across, bool isB, bool isTransposed) {
  cuport_syncwarp(active, UINT_MAX);
  cuport_{OP}_fragment_{S}(part, active ? bytes : 0, matrix, stride, size, run, down, across, isB,
                           isTransposed);
  cuport_syncwarp(active, UINT_MAX);
}

//@ cuport_{OP}_tiles for OP,MOVE=load,*inLane = *inMemory|store,*inMemory = *inLane
// ldmatrix and stmatrix: lane 8 * i + r has passed the address of row r of matrix i.
void cuport_{OP}_tiles(__local uint *addresses, cuport_half_word *part, int count, bool isTransposed) {
  uint row = cuport_lane() / 4, quarter = cuport_lane() % 4;
  __local ulong *scratch = (__local ulong *)addresses;
  for (int i = 0; i < (isTransposed ? 0 : count); i++) {
    cuport_word *inLane = (cuport_word *)part + i;
    __local cuport_word *inMemory =
        (__local cuport_word *)cuport_shared_at(scratch, addresses[i * 8 + row]) + quarter;
    {MOVE};
  }
  for (int i = 0; i < (isTransposed ? 2 * count : 0); i++) {
    cuport_half_word *inLane = part + i;
    __local cuport_half_word *inMemory = (__local cuport_half_word *)cuport_shared_at(
        scratch, addresses[i / 2 * 8 + quarter * 2 + i % 2]) + row;
    {MOVE};
  }
}

//@ cuport_matrix_{OP} for OP=load|store
void cuport_matrix_{OP}(__local ulong *scratch, bool active, void *part, int count,
    volatile __local uchar *address, bool isTransposed) {
  cuport_{OP}_tiles(cuport_publish(scratch, (ulong)address), part, active ? count : 0, isTransposed);
  cuport_syncwarp(active, UINT_MAX);
}

//@ cuport_transposed
uint cuport_transposed(__local uint *pairs) {
  uint lane = cuport_lane(), shift = lane / 4 % 2 * 16;
  pairs += lane % 4 * 8 + lane / 8;
  return upsample((ushort)(pairs[4] >> shift), (ushort)(pairs[0] >> shift));
}

//@ cuport_matrix_transpose
uint cuport_matrix_transpose(__local ulong *scratch, uint pair) {
  return cuport_transposed(cuport_publish(scratch, pair));
}
