// The helpers of matrix.cl for resumable kernels, which call them again after each meeting. What a
// lane has got so far waits in `self->kept`, so a statement may hold only one of them.

//@ cuport_gather_resumable
void cuport_gather_resumable(cuport_thread_t *self, const cuport_word *mine, int count, int size,
                             uint first, uint second, uint *theirs) {
  uint before = self->asked;
#pragma unroll 1
  for (self->asked = max(before, self->answered);
       self->asked < before + count * size && !self->request; self->asked++)
    if (cuport_has_met(self, CUPORT_SHUFFLES, UINT_MAX, mine[self->asked - before])) {
      cuport_take_eight(cuport_values(self), self->asked - before, size, first, second, theirs);
      self->answered++;
      self->met = 0;
    }
  self->asked = before + count * size;
}

//@ cuport_mma_{SUM}_resumable for SUM,SIZE=float,1|long,1|double,2
void cuport_mma_{SUM}_resumable(cuport_thread_t *self, void *d, const void *a, const void *b,
    const void *c, int m, int n, int k, int typeD, int typeA, int typeB, int typeC) {
  int deep = k * (typeA & CUPORT_BITS) / (128 * {SIZE});
  uint lane = cuport_lane(), *rows = self->kept + 64, *columns = self->kept;
  cuport_gather_resumable(self, a, m / 8 * deep, {SIZE}, lane & ~3, lane & ~3, rows);
  cuport_gather_resumable(self, b, n / 8 * deep, {SIZE}, lane % 4 * 8, lane % 4 * 8 + 4, columns);
  if (!self->request)
    cuport_multiply_{SUM}(d, rows, columns, c, m, n, k, typeD, typeA, typeB, typeC);
}

//@ cuport_mma_by_quads_resumable
void cuport_mma_by_quads_resumable(cuport_thread_t *self, uint *d, const uint *a, const uint *b,
    const uint *c, bool aCrosses, bool bCrosses, int type) {
  uint first = cuport_lane() & 12, *rows = self->kept + 16, *columns = self->kept;
  cuport_gather_resumable(self, a, 1, 2, first, first + 16, rows);
  cuport_gather_resumable(self, b, 1, 2, first, first + 16, columns);
  if (!self->request)
    cuport_multiply_by_quads(d, rows, columns, c, aCrosses, bCrosses, type);
}

//@ cuport_end_move
// Waits until the whole warp has moved its parts, and then gives this lane what it loaded.
void cuport_end_move(cuport_thread_t *self, cuport_word *part, int loadedWords) {
  cuport_recall(self);
  cuport_only_meet(self, CUPORT_SYNCS_WARP, UINT_MAX);
  for (int i = 0; i < (self->request ? 0 : loadedWords); i++)
    part[i] = self->kept[i];
}

//@ cuport_fragment_{OP}_{S}_resumable for OP,PART,WORDS=load,self->kept,bytes / 4|store,part,0 for S=global|local|private|constant
void cuport_fragment_{OP}_{S}_resumable(cuport_thread_t *self, void *part, int bytes,
    volatile __{S} uchar *matrix, size_t stride, int size, int run, int down, int across, bool isB,
    bool isTransposed) {
  if (cuport_has_met(self, CUPORT_SYNCS_WARP, UINT_MAX, 0)) {
    cuport_{OP}_fragment_{S}({PART}, bytes, matrix, stride, size, run, down, across, isB, isTransposed);
    cuport_answer(self, 0);
  }
  cuport_end_move(self, part, {WORDS});
}

//@ cuport_matrix_{OP}_resumable for OP,PART,WORDS=load,self->kept,count|store,part,0
void cuport_matrix_{OP}_resumable(cuport_thread_t *self, void *part, int count,
    volatile __local uchar *address, bool isTransposed) {
  if (cuport_has_met(self, CUPORT_SHUFFLES, UINT_MAX, (ulong)address)) {
    cuport_{OP}_tiles(cuport_values(self), (cuport_half_word *){PART}, count, isTransposed);
    cuport_answer(self, 0);
  }
  cuport_end_move(self, part, {WORDS});
}

//@ cuport_matrix_transpose_resumable
uint cuport_matrix_transpose_resumable(cuport_thread_t *self, uint pair) {
  if (cuport_has_met(self, CUPORT_SHUFFLES, UINT_MAX, pair))
    cuport_answer(self, cuport_transposed(cuport_values(self)));
  return cuport_recall(self);
}

//@ cuport_shared_at_resumable
__local char *cuport_shared_at_resumable(cuport_thread_t *self, uint address) {
  return cuport_shared_at((__local ulong *)self->board, address);
}
