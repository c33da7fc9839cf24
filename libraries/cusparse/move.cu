// Moves values of any type, as bits, between sparse and dense operands.
#include "device.cuh"
#include "rearrange.h"

namespace cuport::sparse {
namespace {

using Bits = Complex<unsigned long long>;

constexpr int pieceLength = 32;

__device__ Bits loadBits(Values values, Index i) {
  int bytes = bytesOf(values.type);
  if (bytes == 16)
    return element<Bits>(values, i);
  if (bytes == 8)
    return {element<unsigned long long>(values, i), 0};
  if (bytes == 4)
    return {element<unsigned>(values, i), 0};
  if (bytes == 2)
    return {element<unsigned short>(values, i), 0};
  return {element<unsigned char>(values, i), 0};
}

__device__ void storeBits(Values values, Index i, Bits bits) {
  int bytes = bytesOf(values.type);
  if (bytes == 16)
    element<Bits>(values, i) = bits;
  else if (bytes == 8)
    element<unsigned long long>(values, i) = bits.x;
  else if (bytes == 4)
    element<unsigned>(values, i) = bits.x;
  else if (bytes == 2)
    element<unsigned short>(values, i) = bits.x;
  else
    element<unsigned char>(values, i) = bits.x;
}

/// The bits that may be set in a zero.
unsigned long long signsOf(cudaDataType type) {
  switch (type) {
  case CUDA_R_8I:
  case CUDA_R_32I:
    return 0;
  case CUDA_C_16F:
  case CUDA_C_16BF:
    return 0x80008000;
  case CUDA_C_32F:
    return 0x8000000080000000;
  default:
    return 1ULL << (8 * std::min(bytesOf(type), 8) - 1);
  }
}

__global__ void gatherBits(Index count, Values to, Values from, Indices places) {
  Index i = threadIndex();
  if (i < count)
    storeBits(to, i, places[i] < 0 ? Bits{} : loadBits(from, places[i]));
}

__global__ void scatterBits(Index count, Sparse from, Dense to) {
  Index i = threadIndex();
  if (i < count)
    storeBits(to.values, to.place(rowOf(from, i), from.columnOf[i]), loadBits(from.values, i));
}

/// Counts each piece's entries into `starts` if `to` has none, else writes them from there on.
__global__ void visitPieces(Index count, Dense from, unsigned long long signs, Index *starts,
                            Sparse to) {
  Index thread = threadIndex(), pieces = divideUp(from.columns, pieceLength);
  if (thread >= count)
    return;
  Index row = from.rowStride == 1 ? thread % from.rows : thread / pieces;
  Index piece = from.rowStride == 1 ? thread / from.rows : thread % pieces;
  Index entry = to.entries ? starts[row * pieces + piece] : 0;
  for (Index i = piece * pieceLength; i < min((piece + 1) * pieceLength, from.columns); i++) {
    Bits bits = loadBits(from.values, from.place(row, i));
    if (((bits.x | bits.y) & ~signs) == 0)
      continue;
    if (entry < to.entries) {
      storeBits(to.values, entry, bits);
      to.columnOf.set(entry, i);
      if (!to.isCompressed)
        to.rowData.set(entry, row);
    }
    entry++;
  }
  if (!to.entries)
    starts[row * pieces + piece] = entry;
}

__global__ void summariseRows(Index count, const Index *starts, Index pieces, bool asCounts,
                              Indices to) {
  Index row = threadIndex();
  if (row < count)
    to.set(row,
           asCounts ? starts[(row + 1) * pieces] - starts[row * pieces] : starts[row * pieces]);
}

} // namespace

void gather(cudaStream_t stream, void *to, Values from, Indices places, Index count) {
  launch(gatherBits, stream, count, Values{to, from.type}, from, places);
}

void scatter(cudaStream_t stream, const Sparse &from, const Dense &to) {
  launch(scatterBits, stream, from.entries, from, from.isTransposed ? transposed(to) : to);
}

Nonzeros::Nonzeros(cudaStream_t stream, const Dense &matrix)
    : stream(stream), matrix(matrix), pieces(divideUp(matrix.columns, pieceLength)),
      starts(stream, pieces * matrix.rows + 1) {
  launch(visitPieces, stream, pieces * matrix.rows, matrix, signsOf(matrix.values.type), starts,
         Sparse());
  prefixSums(stream, starts, pieces * matrix.rows);
}

void Nonzeros::writeOffsets(Indices offsets) const {
  launch(summariseRows, stream, matrix.rows + 1, starts, pieces, false, offsets);
}

void Nonzeros::writeCounts(Indices counts) const {
  launch(summariseRows, stream, matrix.rows, starts, pieces, true, counts);
}

void Nonzeros::writeEntries(const Sparse &to) const {
  if (to.entries > 0)
    launch(visitPieces, stream, pieces * matrix.rows, matrix, signsOf(matrix.values.type), starts,
           to);
}

} // namespace cuport::sparse
