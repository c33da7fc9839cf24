// The meetings of resumable kernels. The translator derives the `_resumable` form of each helper
// that calls one of these.

//@ cuport_only_meet
CUPORT_ONE_COPY
void cuport_only_meet(cuport_thread_t *self, uint request, uint lanes) {
  if (cuport_has_met(self, request, lanes, 0))
    cuport_answer(self, 0);
  cuport_recall(self);
}

//@ cuport_values
// What the lanes of this warp brought to their meeting.
__local uint *cuport_values(cuport_thread_t *self) {
  return self->board->value + (cuport_rank_of(self) & ~31u);
}

//@ CUPORT_SEES_LANES cuport_are_together
// A GPU's lanes mostly come to an operation together, and then need not wait for each other.
#if defined(CUPORT_BALLOTS) && !defined(CUPORT_POCL)
#define CUPORT_SEES_LANES
bool cuport_are_together(cuport_thread_t *self, uint mask) {
  bool is_new = self->asked == self->answered && !self->met;
  return cuport_has_warps() && !(mask & ~cuport_warp_votes(is_new)) && is_new;
}
#endif

//@ cuport_syncwarp_resumable
void cuport_syncwarp_resumable(cuport_thread_t *self, uint mask) {
#ifdef CUPORT_PTX
  cuport_syncwarp(true, mask);
#else
  cuport_only_meet(self, CUPORT_SYNCS_WARP, mask);
#endif
}

//@ cuport_shuffle_resumable
CUPORT_ONE_COPY
uint cuport_shuffle_resumable(cuport_thread_t *self, uint mask, uint value, uint source) {
#ifdef CUPORT_SEES_LANES
  if (cuport_are_together(self, mask)) {
    value = sub_group_shuffle(value, (get_sub_group_local_id() & ~31u) + source);
    cuport_answer(self, mask >> source & 1 ? value : 0);
  }
#endif
  if (cuport_has_met(self, CUPORT_SHUFFLES, mask, value))
    cuport_answer(self, self->met >> source & 1 ? cuport_values(self)[source] : 0);
  return cuport_recall(self);
}

//@ cuport_ballot_resumable
CUPORT_ONE_COPY
uint cuport_ballot_resumable(cuport_thread_t *self, uint mask, int vote) {
#ifdef CUPORT_PTX
  return cuport_ballot(0, true, mask, vote);
#else
#ifdef CUPORT_SEES_LANES
  if (cuport_are_together(self, mask))
    cuport_answer(self, cuport_warp_votes(vote) & mask);
#endif
  if (cuport_has_met(self, CUPORT_VOTES | (vote ? CUPORT_YES : 0), mask, 0))
    cuport_answer(self, self->board->warps[cuport_rank_of(self) / 32].votes & self->met & mask);
  return cuport_recall(self);
#endif
}

//@ cuport_match_any_uint_resumable
uint cuport_match_any_uint_resumable(cuport_thread_t *self, uint mask, uint value) {
#ifdef CUPORT_PTX
  return cuport_match_any_uint(0, true, mask, value);
#else
  if (cuport_has_met(self, CUPORT_MATCHES, mask, value)) {
    uint lanes = 0;
    for (uint rest = self->met & mask; rest; rest &= rest - 1)
      lanes |= cuport_values(self)[31 - clz(rest & -rest)] == value ? rest & -rest : 0;
    cuport_answer(self, lanes);
  }
  return cuport_recall(self);
#endif
}

//@ cuport_reduce_{OP}_{T}_resumable for OP,T,COMBINE=add,int,cuport_combine_add|add,uint,cuport_combine_add|min,int,min|min,uint,min|max,int,max|max,uint,max|and,uint,cuport_combine_and|or,uint,cuport_combine_or|xor,uint,cuport_combine_xor
{T} cuport_reduce_{OP}_{T}_resumable(cuport_thread_t *self, uint mask, {T} value) {
#ifdef CUPORT_PTX
  return cuport_reduce_{OP}_{T}(0, true, mask, value);
#else
  if (cuport_has_met(self, CUPORT_REDUCES, mask, value)) {
    for (uint rest = self->met & mask & ~(1u << cuport_lane()); rest; rest &= rest - 1)
      value = {COMBINE}(value, ({T})cuport_values(self)[31 - clz(rest & -rest)]);
    cuport_answer(self, value);
  }
  return cuport_recall(self);
#endif
}

//@ cuport_{NAME}_resumable for NAME=converged|activemask
uint cuport_{NAME}_resumable(cuport_thread_t *self) {
#ifdef CUPORT_PTX
  return cuport_converged(true);
#else
  if (cuport_has_met(self, CUPORT_CONVERGES, 0, 0))
    cuport_answer(self, self->met);
  return cuport_recall(self);
#endif
}

//@ cuport_lockstep_resumable
void cuport_lockstep_resumable(cuport_thread_t *self) {
#ifdef CUPORT_PTX
  cuport_syncwarp(true, cuport_converged(true));
#else
  cuport_only_meet(self, CUPORT_CONVERGES, 0);
#endif
}

//@ cuport_{NAME} for NAME,KIND=next_round,CONVERGES|poll,POLLS
// Lanes start a round of a loop together.
void cuport_{NAME}(cuport_thread_t *self) {
#ifndef CUPORT_PTX
  cuport_only_meet(self, CUPORT_{KIND}, 0);
#endif
}

//@ cuport_spin
// Now and then a loop that may be waiting for another work-item lets the others run.
void cuport_spin(cuport_thread_t *self) {
#ifndef CUPORT_PTX
  if (++self->spins % 16 == 0)
    self->request = CUPORT_SPINS;
#endif
}

//@ cuport_bar_count_resumable
// Barrier `number`, for `count` threads or with 0 for all. It counts those that vote yes.
uint cuport_bar_count_resumable(cuport_thread_t *self, uint number, uint count, bool vote) {
  uint request = CUPORT_AT_BARRIER | (vote ? CUPORT_YES : 0) | number << CUPORT_NUMBER_SHIFT;
  if (cuport_has_met(self, request, count, 0))
    cuport_answer(self, self->met - 1);
  return cuport_recall(self);
}

//@ cuport_bar_arrive_resumable
void cuport_bar_arrive_resumable(cuport_thread_t *self, uint number, uint count) {
  cuport_only_meet(self, CUPORT_PASSES_BARRIER | number % 16 << CUPORT_NUMBER_SHIFT, count);
}

//@ cuport_bar_sync_resumable
void cuport_bar_sync_resumable(cuport_thread_t *self, uint number, uint count) {
#ifdef CUPORT_PTX
  if (count)
    asm volatile("barrier.sync %0, %1;" : : "r"(number), "r"(count) : "memory");
  else
    asm volatile("barrier.sync %0;" : : "r"(number) : "memory");
#else
  cuport_only_meet(self, CUPORT_AT_BARRIER | number % 16 << CUPORT_NUMBER_SHIFT, count);
#endif
}

//@ cuport_syncthreads{KIND} for KIND,PTX=,barrier|_aligned,bar
// With PTX's `bar`, all lanes of a warp must come to the same call.
void cuport_syncthreads{KIND}(cuport_thread_t *self) {
#ifdef CUPORT_PTX
  asm volatile("{PTX}.sync 0;" : : : "memory");
#else
  cuport_only_meet(self, CUPORT_AT_BARRIER, 0);
#endif
}

//@ cuport_count_resumable
int cuport_count_resumable(cuport_thread_t *self, bool flag) {
#ifdef CUPORT_PTX
  int count;
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; barrier.red.popc.u32 %0, 0, p; }"
               : "=r"(count) : "r"((uint)flag) : "memory");
  return count;
#else
  return cuport_bar_count_resumable(self, 0, 0, flag);
#endif
}

//@ cuport_any_resumable
bool cuport_any_resumable(cuport_thread_t *self, bool flag) {
  return cuport_count_resumable(self, flag) != 0;
}

//@ cuport_start_tiles
// NVIDIA has too few barriers for tiles of several warps, so they count their arrivals.
void cuport_start_tiles(__local cuport_board_t *board) {
#ifdef CUPORT_PTX
  if (cuport_thread_rank() == 0)
    cuport_clear_board(board, 0, 1);
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
}

//@ cuport_tile_barrier_resumable
void cuport_tile_barrier_resumable(cuport_thread_t *self, uint size) {
  // No two tiles, of whatever sizes, have the same warp in their middle.
  uint number = 16 + ((cuport_thread_rank() & -size) + size / 2) / 32;
#ifdef CUPORT_PTX
  volatile __local uint *arrivals = self->board->arrivals + number;
  cuport_threadfence_block();
  uint round = atomic_inc(arrivals) / size;
  while (*arrivals / size == round)
    ;
  cuport_threadfence_block();
  cuport_syncwarp(true, ~0u);
#else
  cuport_only_meet(self, CUPORT_AT_BARRIER | number << CUPORT_NUMBER_SHIFT, size);
#endif
}
