// Resumable kernels. Each work-item runs until it must wait for others, notes what for, and jumps
// to cuport_meet, which holds the kernel's only barriers and says who goes on. NVIDIA's hardware
// does all that by itself, so there nothing ever waits and the jumps fall away.

//@ cuport_board_t cuport_thread_t
// What a work-item waits for is one of these, plus a vote, a barrier's number and its place.
enum {
  CUPORT_FINISHED = 1,
  CUPORT_SPINS,
  CUPORT_POLLS,
  CUPORT_CONVERGES,
  CUPORT_AT_BARRIER,
  CUPORT_PASSES_BARRIER,
  CUPORT_SYNCS_WARP,
  CUPORT_SHUFFLES,
  CUPORT_VOTES,
  CUPORT_MATCHES,
  CUPORT_REDUCES,
  CUPORT_KIND = 15,
  CUPORT_YES = 16,
  CUPORT_NUMBER_SHIFT = 5,
  CUPORT_PLACE_SHIFT = 12,
};

// A GPU's compiler keeps a work-item's state in registers, unless a part of it is volatile or has an
// index, or a loop has two ways in.
#if (defined(__AMDGCN__) || defined(__NVPTX__)) && !defined(CUPORT_PTX) && !defined(CUPORT_RUSTICL)
#define CUPORT_IN_REGISTERS
#endif

#ifdef CUPORT_PTX
#define CUPORT_SEATS 32
#else
#define CUPORT_SEATS 1024
#endif

typedef struct {
  // The lanes that have not finished, that vote yes, and that went on in this round.
  uint alive, votes, released;
  // What the whole warp waits for at a barrier; then 1 + the barrier's votes, once it may go on.
  uint barrier_request, barrier_count, passed;
  uint polls;
  // What its lanes have seen for themselves in this round: who votes yes, and whether they differ.
  uint ayes, differs, is_whole;
} cuport_warp_t;

typedef struct {
  // `lanes` is whom a work-item waits for, and then whom it met.
  uint request[CUPORT_SEATS], lanes[CUPORT_SEATS], value[CUPORT_SEATS];
  cuport_warp_t warps[CUPORT_SEATS / 32];
  // For each barrier, the warps that have arrived without waiting.
  uint arrivals[48];
  uint goes_on, is_stuck, has_moved, has_barrier;
  // Whether an even or an odd round must find out who goes on.
  uint needs_matching[2];
} cuport_board_t;

// A helper that meets others is called again after each meeting, and is given the earlier answers.
typedef struct {
  __local cuport_board_t *board;
  uint place, request, value, met, asked, answered, spins, rounds, rank, answers[16];
  // What a matrix instruction has gathered or loaded.
  uint kept[192];
} cuport_thread_t;

//@ CUPORT_KEPT
// A variable that outlives a wait. LLVM would carry each of them through every place, and take
// minutes over a large kernel. An annotation holds its address, so it stays in memory.
#ifdef CUPORT_POCL
#define CUPORT_KEPT __attribute__((annotate("kept")))
#else
#define CUPORT_KEPT
#endif

//@ CUPORT_SPILLED
// The same, in a kernel with so many places that AMD's compiler needs it too.
#if defined(CUPORT_POCL) || defined(__AMDGCN__)
#define CUPORT_SPILLED __attribute__((annotate("kept")))
#else
#define CUPORT_SPILLED
#endif

//@ CUPORT_ONE_COPY cuport_rank_of
// PoCL's time to build a kernel grows faster than its size, so there all places share these
// helpers. It inlines whatever asks for a work-item's id.
#ifdef CUPORT_POCL
#define CUPORT_ONE_COPY __attribute__((noinline))
#define cuport_rank_of(self) (self)->rank
#else
#define CUPORT_ONE_COPY
#define cuport_rank_of(self) cuport_thread_rank()
#endif

//@ cuport_start
void cuport_start(cuport_thread_t *self, __local cuport_board_t *board) {
  self->board = board;
  self->rank = cuport_thread_rank();
  self->place = self->request = self->value = self->met = 0;
  self->asked = self->answered = self->spins = self->rounds = 0;
#ifndef CUPORT_PTX
  for (uint i = 0; i < 16; i++)
    self->answers[i] = 0;
#endif
}

//@ cuport_open_round
// On AMD, a call that LLVM cannot copy keeps the inner loop out of the one that has the barriers.
#ifdef __AMDGCN__
void cuport_mark(void) __asm__("llvm.sideeffect") __attribute__((convergent, noduplicate, nomerge));
#define cuport_open_round cuport_mark
#else
#define cuport_open_round cuport_rejoin
#endif

//@ cuport_place
// Where this work-item goes on: 0 at the start, and no place while it waits.
// With PTX nothing waits, and as macros this and its kin leave no jump for the optimiser to see.
#ifdef CUPORT_PTX
#define cuport_place(self) 0
#elif defined(CUPORT_IN_REGISTERS)
uint cuport_place(cuport_thread_t *self) {
  // A compiler that can follow it from a wait may go wrong around the barriers between.
  volatile uint hidden = self->request ? UINT_MAX : self->place;
  return hidden;
}
#else
uint cuport_place(cuport_thread_t *self) {
  return self->request ? UINT_MAX : *(volatile uint *)&self->place;
}
#endif

//@ cuport_repeats
// PoCL crashes on a loop with two ways in, so there each round starts from the kernel's `switch`.
// It must also not take the place for one value that all work-items share.
#ifdef CUPORT_POCL
bool cuport_repeats(uint *place, uint here) {
  *place = here | get_local_id(0) >> 16;
  return true;
}
#elif defined(CUPORT_RUSTICL)
// Mesa miscompiles such a loop, before it has folded a branch that is never taken.
#define cuport_repeats(place, here) ((*(place) = here) || (__builtin_unreachable(), false))
#else
#define cuport_repeats(place, here) false
#endif

//@ cuport_reenters
#ifdef CUPORT_IN_REGISTERS
#define cuport_reenters(self, here) ((self)->place = here, true)
#else
#define cuport_reenters(self, here) cuport_repeats(&(self)->place, here)
#endif

//@ cuport_waits
#ifdef CUPORT_PTX
#define cuport_waits(self, place) false
#else
CUPORT_ONE_COPY bool cuport_waits(cuport_thread_t *self, uint place) {
  self->place = place;
  self->asked = self->met = 0;
  self->answered = self->request ? self->answered : 0;
  return self->request;
}
#endif

//@ cuport_finish
void cuport_finish(cuport_thread_t *self) { self->request = CUPORT_FINISHED; }

//@ cuport_has_met cuport_answer cuport_recall
// Asks to meet `lanes`. It is true when they have just met, and then wants cuport_answer.
bool cuport_has_met(cuport_thread_t *self, uint request, uint lanes, uint value) {
  if (self->asked != self->answered)
    return false;
  if (self->met)
    return true;
  self->request = request;
  self->value = value;
  self->board->lanes[cuport_rank_of(self)] = lanes;
  return false;
}

void cuport_answer(cuport_thread_t *self, uint answer) {
#ifdef CUPORT_IN_REGISTERS
#pragma unroll
  for (uint i = 0; i < 16; i++)
    self->answers[i] = i == self->answered ? answer : self->answers[i];
#else
  self->answers[self->answered] = answer;
#endif
  self->answered++;
  self->met = 0;
}

uint cuport_recall(cuport_thread_t *self) {
  uint answer = 0;
#ifdef CUPORT_IN_REGISTERS
#pragma unroll
  for (uint i = 0; i < 16; i++)
    answer |= -(i == self->asked) & self->answers[i];
#else
  answer = self->answers[self->asked];
#endif
  self->asked++;
  return answer;
}

//@ cuport_match_lanes
// The lanes of `among` that wait for the same as `first` does: at its place, or for its mask.
uint cuport_alike(__local uint *requests, __local uint *lanes, uint among, uint first, bool here) {
  uint alike = 0, bits = here ? ~0u << CUPORT_PLACE_SHIFT : CUPORT_KIND;
  for (; among; among &= among - 1) {
    uint lane = 31 - clz(among & -among);
    if (!((requests[lane] ^ requests[first]) & bits) && (here || lanes[lane] == lanes[first]))
      alike |= 1u << lane;
  }
  return alike;
}

// Releases the groups of `among` that lack none of `needed`, or only the one at the first place.
uint cuport_release(__local uint *requests, __local uint *lanes, uint among, uint needed, bool here,
                    bool only_first) {
  uint released = 0;
  while (among) {
    uint first = 31 - clz(among);
    for (uint rest = only_first ? among : 0; rest; rest &= rest - 1)
      if (requests[31 - clz(rest & -rest)] < requests[first])
        first = 31 - clz(rest & -rest);
    uint group = cuport_alike(requests, lanes, among, first, here);
    among = only_first ? 0 : among & ~group;
    if (lanes[first] & needed & ~group)
      continue;
    released |= group;
    for (uint rest = group; rest; rest &= rest - 1)
      lanes[31 - clz(rest & -rest)] = group;
  }
  return released;
}

// Decides which lanes of one warp go on.
__attribute__((noinline)) void cuport_match_lanes(__local cuport_board_t *board, uint rank,
                                                  uint size) {
  __local uint *requests = board->request + rank, *lanes = board->lanes + rank;
  __local cuport_warp_t *warp = board->warps + rank / 32;
  uint of_kind[16] = {0}, votes = 0, alive = 0;
  for (uint lane = 0; lane < min(size - rank, 32u); lane++) {
    of_kind[requests[lane] & CUPORT_KIND] |= 1u << lane;
    votes |= (uint)((requests[lane] & CUPORT_YES) != 0) << lane;
    alive |= (uint)((requests[lane] & CUPORT_KIND) != CUPORT_FINISHED) << lane;
  }
  uint at_barrier = of_kind[CUPORT_AT_BARRIER] | of_kind[CUPORT_PASSES_BARRIER];
  uint unmasked = of_kind[CUPORT_POLLS] | of_kind[CUPORT_CONVERGES];
  uint masked = alive & ~(at_barrier | unmasked | of_kind[CUPORT_SPINS]);

  // Lanes that name no mask wait until no other can catch up, and those furthest back go first.
  // A loop that polls would hold the others up for ever, so now and then all go. If the whole
  // work-group is stuck, masks name lanes that never come, and those that are there go without.
  uint released = cuport_release(requests, lanes, masked, board->is_stuck ? 0 : alive,
                                 board->is_stuck, board->is_stuck);
  if (!released && unmasked) {
    released = cuport_release(requests, lanes, unmasked, 0, true, warp->polls < 64);
    warp->polls = released == unmasked ? 0 : warp->polls + ((released & of_kind[CUPORT_POLLS]) != 0);
  }
  warp->released = released | of_kind[CUPORT_SPINS];
  warp->alive = alive;
  warp->votes = votes;
  warp->passed = 0;
  warp->barrier_request = alive && at_barrier == alive ? requests[31 - clz(alive)] : 0;
  warp->barrier_count = lanes[31 - clz(alive | 1)];
}

//@ cuport_all_agree
// Most often the whole work-group, or at least a warp, waits for the same thing, and its work-items
// can see that side by side. It is true if all go on or have finished, and nothing needs counting.
bool cuport_all_agree(__local cuport_board_t *board, uint rank, uint round) {
  __local cuport_warp_t *warp = board->warps + rank / 32;
  uint first = rank & ~31u, request = board->request[rank], kind = request & CUPORT_KIND;
  uint lanes = board->lanes[rank], what = request & ((1 << CUPORT_PLACE_SHIFT) - 1);
  if ((request ^ board->request[first]) & (kind == CUPORT_FINISHED ? CUPORT_KIND : ~CUPORT_YES) ||
      (kind >= CUPORT_AT_BARRIER && lanes != board->lanes[first]))
    warp->differs = 1;
  if (request & CUPORT_YES)
    atomic_or(&warp->ayes, 1u << rank % 32);
  bool is_plain = what == CUPORT_SHUFFLES || what == CUPORT_SYNCS_WARP ||
                  (what == CUPORT_AT_BARRIER && !lanes && !board->arrivals[0]);
  bool agrees = kind == CUPORT_FINISHED
                    ? (board->request[0] & CUPORT_KIND) == CUPORT_FINISHED
                    : is_plain && request == board->request[0] && lanes == board->lanes[0];
  if (!agrees || board->is_stuck)
    board->needs_matching[round % 2] = 1;
  if (rank == 0)
    board->needs_matching[1 - round % 2] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  return !board->needs_matching[round % 2];
}

//@ cuport_match_whole_warp
// It is true if the warp needs no cuport_match_lanes.
bool cuport_match_whole_warp(__local cuport_board_t *board, uint rank, uint size) {
  __local cuport_warp_t *warp = board->warps + rank / 32;
  uint first = rank & ~31u, request = board->request[rank], kind = request & CUPORT_KIND;
  if (rank != first)
    return true;
  warp->votes = warp->ayes;
  warp->is_whole = !warp->differs;
  warp->ayes = warp->differs = warp->passed = 0;
  if (!warp->is_whole)
    return false;
  bool at_barrier = kind == CUPORT_AT_BARRIER || kind == CUPORT_PASSES_BARRIER;
  warp->alive = kind == CUPORT_FINISHED ? 0 : UINT_MAX >> (32 - min(size - rank, 32u));
  warp->released = at_barrier ? 0 : warp->alive;
  warp->barrier_request = at_barrier ? request : 0;
  warp->barrier_count = board->lanes[rank];
  if (kind == CUPORT_POLLS || kind == CUPORT_CONVERGES)
    warp->polls = 0;
  return true;
}

//@ cuport_match_warps
// Decides which warps pass their barriers.
__attribute__((noinline)) void cuport_match_warps(__local cuport_board_t *board, uint count) {
  __local cuport_warp_t *warps = board->warps;
  uint alive = 0, waiting = 0, moves = 0;
  for (uint i = 0; i < count; i++) {
    uint request = warps[i].barrier_request;
    alive += warps[i].alive != 0;
    waiting |= (uint)((request & CUPORT_KIND) == CUPORT_AT_BARRIER) << i;
    if ((request & CUPORT_KIND) == CUPORT_PASSES_BARRIER)
      board->arrivals[request >> CUPORT_NUMBER_SHIFT & 63] += warps[i].passed = 1;
    moves |= warps[i].released | warps[i].passed;
  }
  while (waiting) {
    __local cuport_warp_t *first = warps + (31 - clz(waiting & -waiting));
    uint number = first->barrier_request >> CUPORT_NUMBER_SHIFT & 63;
    uint needed = first->barrier_count ? (first->barrier_count + 31) / 32 : alive;
    uint early = min(board->arrivals[number], needed - 1), group = 0, votes = 0;
    for (uint i = 0; i < count && popcount(group) + early < needed; i++)
      if (waiting >> i & 1 && (warps[i].barrier_request >> CUPORT_NUMBER_SHIFT & 63) == number) {
        group |= 1u << i;
        votes += popcount(warps[i].votes);
      }
    waiting &= ~group;
    // Warps that have finished hold no barrier up.
    if (popcount(group) + early < needed && (moves || !board->is_stuck))
      continue;
    board->arrivals[number] -= early;
    for (moves = 1; group; group &= group - 1)
      warps[31 - clz(group & -group)].passed = 1 + votes;
  }
  board->is_stuck = !moves;
  board->goes_on = alive;
}

//@ cuport_match_side_by_side
// On a GPU, all work-items wait while one looks at the others, so that is done only where it must be.
void cuport_match_side_by_side(__local cuport_board_t *board, uint rank, uint size) {
  if (!cuport_match_whole_warp(board, rank, size))
    cuport_match_lanes(board, rank, size);
  if (rank % 32 == 0 && board->warps[rank / 32].released)
    board->has_moved = 1;
  if (rank % 32 == 0 && board->warps[rank / 32].barrier_request)
    board->has_barrier = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (rank != 0)
    return;
  if (board->has_moved && !board->has_barrier)
    board->is_stuck = 0, board->goes_on = 1;
  else
    cuport_match_warps(board, (size + 31) / 32);
  board->has_moved = board->has_barrier = 0;
}

//@ cuport_clear_board
// So many work-items share the job.
void cuport_clear_board(__local cuport_board_t *board, uint rank, uint size) {
  for (uint i = rank; i < 48; i += size) {
    board->arrivals[i] = 0;
    if (i < CUPORT_SEATS / 32)
      board->warps[i].polls = board->warps[i].ayes = board->warps[i].differs = 0;
  }
  if (rank != 0)
    return;
  board->is_stuck = board->has_moved = board->has_barrier = 0;
  board->needs_matching[0] = board->needs_matching[1] = 0;
}

//@ cuport_meet
// The whole work-group comes here. It is false once all have finished.
#ifdef CUPORT_PTX
#define cuport_meet(self, board) false
#else
bool cuport_meet(cuport_thread_t *self, __local cuport_board_t *board) {
  uint rank = cuport_thread_rank();
  uint size = get_local_size(0) * get_local_size(1) * get_local_size(2);
  board->request[rank] = self->request | self->place << CUPORT_PLACE_SHIFT;
#ifdef CUPORT_POCL
  if (rank == 0 && self->rounds == 0)
    cuport_clear_board(board, 0, 1);
#else
  if (self->rounds == 0)
    cuport_clear_board(board, rank, size);
#endif
  self->rounds = self->rounds % 2 + 1;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  rank = cuport_thread_rank();
  board->value[rank] = self->value;
#ifdef CUPORT_POCL
  if (rank % 32 == 0)
    cuport_match_lanes(board, rank, size);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (cuport_thread_rank() == 0)
    cuport_match_warps(board, (size + 31) / 32);
#else
  if (cuport_all_agree(board, rank, self->rounds)) {
    if (self->request == CUPORT_FINISHED)
      return self->met = 0;
    self->met = self->request == CUPORT_AT_BARRIER ? 1 : UINT_MAX >> (32 - cuport_warp_lanes());
    self->request = 0;
    return true;
  }
  cuport_match_side_by_side(board, rank, size);
#endif
  barrier(CLK_LOCAL_MEM_FENCE);
  rank = cuport_thread_rank();
  __local cuport_warp_t *warp = board->warps + rank / 32;
  bool goes = (warp->passed ? warp->alive : warp->released) >> rank % 32 & 1;
  self->met = !goes ? 0 : warp->passed ? warp->passed : board->lanes[rank];
#ifndef CUPORT_POCL
  self->met = goes && !warp->passed && warp->is_whole ? warp->alive : self->met;
#endif
  self->request = goes ? 0 : self->request;
  return board->goes_on;
}
#endif

//@ cuport_has_turn
// Whether this work-item has just been released at `place`.
bool cuport_has_turn(cuport_thread_t *self, uint place) { return self->met && self->place == place; }

//@ CUPORT_TAKES_TURNS
#ifdef CUPORT_PTX
#define CUPORT_TAKES_TURNS false
#else
#define CUPORT_TAKES_TURNS true
#endif

//@ cuport_pauses cuport_resumes
// For a kernel whose work-items all take the same way. PoCL miscompiles barriers in branches, so
// there they all use the one in cuport_resumes.
#if defined(CUPORT_POCL) || defined(CUPORT_RUSTICL)
#define cuport_pauses(place, here) cuport_repeats(place, here)
bool cuport_resumes(uint *place) {
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  return *(volatile uint *)place;
}
#else
#define cuport_pauses(place, here) (barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE), false)
#define cuport_resumes(place) false
#endif
