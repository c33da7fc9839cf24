// Warps of 32 on any device: NVIDIA's instructions, else sub-groups, else local memory.
// Without NVIDIA's, the whole sub-group or work-group calls each helper, and `active` says who
// means it.

//@ CUPORT_WARP_KERNEL
#if CUPORT_SUB_GROUPS > 0
#define CUPORT_WARP_KERNEL __attribute__((intel_reqd_sub_group_size(CUPORT_SUB_GROUPS)))
#else
#define CUPORT_WARP_KERNEL
#endif

//@ cuport_has_warps
#ifdef CUPORT_SUB_GROUPS
// A driver need not declare these for OpenCL C 1.2.
#define CUPORT_BUILT_IN __attribute__((overloadable, convergent))
CUPORT_BUILT_IN uint get_max_sub_group_size(void);
CUPORT_BUILT_IN uint get_sub_group_local_id(void);
CUPORT_BUILT_IN void sub_group_barrier(uint flags);
CUPORT_BUILT_IN int sub_group_any(int flag);
#ifndef sub_group_shuffle
CUPORT_BUILT_IN uint sub_group_shuffle(uint value, uint lane);
CUPORT_BUILT_IN uint4 sub_group_ballot(int vote);
#endif

// Whether a sub-group is made of whole warps. It need not span the rows of a work-group, as they do.
bool cuport_has_warps(void) {
#ifdef CUPORT_LINEAR_SUB_GROUPS
  return true;
#else
  uint size = get_max_sub_group_size(), rows = get_local_size(1) * get_local_size(2);
  return size % 32 == 0 && (rows == 1 || get_local_size(0) % size == 0);
#endif
}
#endif

//@ cuport_warp_votes
#ifdef CUPORT_BALLOTS
// The lanes of this warp that are here and pass true.
uint cuport_warp_votes(int vote) {
  uint4 votes = sub_group_ballot(vote);
  uint warp = get_sub_group_local_id() / 32;
  return warp == 0 ? votes.x : warp == 1 ? votes.y : warp == 2 ? votes.z : votes.w;
}
#endif

//@ cuport_warp_barrier
void cuport_warp_barrier(void) {
#ifdef CUPORT_SUB_GROUPS
  if (cuport_has_warps())
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  else
#endif
    barrier(CLK_LOCAL_MEM_FENCE);
}

//@ cuport_lane
uint cuport_lane(void) {
#ifdef __AMDGCN__
  return __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0)) % 32;
#else
  return cuport_thread_rank() % 32;
#endif
}

//@ cuport_warp_lanes
// How many lanes this warp has: the last of a work-group may be short.
uint cuport_warp_lanes(void) {
  uint size = get_local_size(0) * get_local_size(1) * get_local_size(2);
  return min(size - (cuport_thread_rank() & ~31u), 32u);
}

//@ cuport_publish
// Returns the values that the lanes of this warp passed.
__local uint *cuport_publish(__local ulong *scratch, uint value) {
  __local uint *values = (__local uint *)scratch;
  cuport_warp_barrier();
  values[cuport_thread_rank()] = value;
  cuport_warp_barrier();
  return values + (cuport_thread_rank() & ~31u);
}

//@ cuport_from_lane
// The value that lane `source` passed.
uint cuport_from_lane(__local ulong *scratch, uint value, uint source) {
#ifdef CUPORT_SUB_GROUPS
  if (cuport_has_warps()) {
    value = sub_group_shuffle(value, (get_sub_group_local_id() & ~31u) + source);
#ifdef __AMDGCN__
    return value; // Its shuffle gives 0 for a lane that is not there.
#else
    return source < cuport_warp_lanes() ? value : 0;
#endif
  }
#endif
  __local uint *values = cuport_publish(scratch, value);
  return source < cuport_warp_lanes() ? values[source] : 0;
}

//@ cuport_shuffle
// Only a resumable kernel needs the mask.
uint cuport_shuffle(__local ulong *scratch, bool active, uint mask, uint value, uint source) {
  return cuport_from_lane(scratch, active ? value : 0, source);
}

//@ cuport_shfl{NAME}_uint for NAME,PTX,LAST,SOURCE,VALID=,idx,31,first + (operand & (width - 1)),true|_up,up,0,lane - operand,source >= first|_down,down,31,lane + operand,source < first + width|_xor,bfly,31,lane ^ operand,source < first + width
uint cuport_shfl{NAME}_uint(__local ulong *scratch, bool active, uint mask, uint value,
                           int operand, int width) {
#ifdef CUPORT_PTX
  if (active)
    asm volatile("shfl.sync.{PTX}.b32 %0, %0, %1, %2, %3;"
                 : "+r"(value) : "r"(operand), "r"((32 - width) << 8 | {LAST}), "r"(mask));
  return value;
#else
  operand &= 31;
  int lane = cuport_lane(), first = lane & -width, source = {SOURCE};
  return cuport_shuffle(scratch, active, mask, value, ({VALID} ? source : lane) & 31);
#endif
}

//@ cuport_shfl{NAME}_{T} for NAME=|_up|_down|_xor for T=int|float
{T} cuport_shfl{NAME}_{T}(__local ulong *scratch, bool active, uint mask, {T} value,
                         int operand, int width) {
  return as_{T}(cuport_shfl{NAME}_uint(scratch, active, mask, as_uint(value), operand, width));
}

//@ cuport_shfl{NAME}_{T} for NAME=|_up|_down|_xor for T=long|ulong|double
{T} cuport_shfl{NAME}_{T}(__local ulong *scratch, bool active, uint mask, {T} value,
                         int operand, int width) {
  uint low = cuport_shfl{NAME}_uint(scratch, active, mask, as_uint2(value).lo, operand, width);
  uint high = cuport_shfl{NAME}_uint(scratch, active, mask, as_uint2(value).hi, operand, width);
  return as_{T}(upsample(high, low));
}

//@ cuport_low_bits
// Gathers the lowest bit of each of eight bytes.
uint cuport_low_bits(ulong bytes) { return (bytes & 0x0101010101010101) * 0x0102040810204080 >> 56; }

//@ cuport_ballot
// The lanes of `mask` that pass true.
uint cuport_ballot(__local ulong *scratch, bool active, uint mask, int vote) {
  uint lanes = 0;
#ifdef CUPORT_PTX
  if (active)
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, %2; }"
                 : "=r"(lanes) : "r"(vote), "r"(mask));
#else
#ifdef CUPORT_SUB_GROUPS
  if (cuport_has_warps()) {
#ifdef CUPORT_BALLOTS
    return cuport_warp_votes(active && vote) & mask;
#else
    lanes = (uint)(active && vote) << cuport_lane();
    for (uint step = 1; step < 32; step *= 2)
      lanes |= cuport_from_lane(scratch, lanes, cuport_lane() ^ step);
    return cuport_from_lane(scratch, lanes, 0) & mask;
#endif
  }
#endif
  barrier(CLK_LOCAL_MEM_FENCE);
  ((__local uchar *)scratch)[cuport_thread_rank()] = active && vote;
  barrier(CLK_LOCAL_MEM_FENCE);
  __local ulong *votes = scratch + cuport_thread_rank() / 32 * 4;
  lanes = cuport_low_bits(votes[0]) | cuport_low_bits(votes[1]) << 8 |
          cuport_low_bits(votes[2]) << 16 | cuport_low_bits(votes[3]) << 24;
  lanes &= UINT_MAX >> (32 - cuport_warp_lanes());
#endif
  return lanes & mask;
}

//@ cuport_vote_any
int cuport_vote_any(__local ulong *scratch, bool active, uint mask, int vote) {
#ifdef CUPORT_PTX
  int any = 0;
  if (active)
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.any.pred p, p, %2;"
                 "  selp.u32 %0, 1, 0, p; }" : "=r"(any) : "r"(vote), "r"(mask));
  return any;
#else
  return cuport_ballot(scratch, active, mask, vote) != 0;
#endif
}

//@ cuport_vote_all
int cuport_vote_all(__local ulong *scratch, bool active, uint mask, int vote) {
  return !cuport_vote_any(scratch, active, mask, !vote);
}

//@ cuport_vote_uni
// Whether all lanes vote alike.
int cuport_vote_uni(__local ulong *scratch, bool active, uint mask, int vote) {
  int some = cuport_vote_any(scratch, active, mask, vote);
  return cuport_vote_all(scratch, active, mask, vote) == some;
}

//@ cuport_converged
// The mask for a warp operation that names none.
uint cuport_converged(bool active) {
  uint lanes = UINT_MAX;
#ifdef CUPORT_PTX
  if (active)
    asm volatile("activemask.b32 %0;" : "=r"(lanes));
#endif
  return lanes;
}

//@ cuport_activemask
uint cuport_activemask(__local ulong *scratch, bool active) {
#ifdef CUPORT_PTX
  return cuport_converged(active);
#else
  return cuport_ballot(scratch, active, UINT_MAX, 1);
#endif
}

//@ cuport_syncwarp
void cuport_syncwarp(bool active, uint mask) {
#ifdef CUPORT_PTX
  if (active)
    asm volatile("bar.warp.sync %0;" : : "r"(mask) : "memory");
#else
#ifdef CUPORT_SUB_GROUPS
  if (cuport_has_warps())
    sub_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  else
#endif
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
}

//@ cuport_match_any_uint
// The lanes of `mask` that pass the same value as this one.
uint cuport_match_any_uint(__local ulong *scratch, bool active, uint mask, uint value) {
  uint lanes = 0;
#ifdef CUPORT_PTX
  if (active)
    asm volatile("match.any.sync.b32 %0, %1, %2;" : "=r"(lanes) : "r"(value), "r"(mask));
  return lanes;
#else
  mask = cuport_ballot(scratch, active, mask, 1);
  __local uint *values = cuport_publish(scratch, value);
  for (uint lane = 0; lane < cuport_warp_lanes(); lane++)
    lanes |= (uint)(values[lane] == value) << lane;
  return lanes & mask;
#endif
}

//@ cuport_match_any_ulong
uint cuport_match_any_ulong(__local ulong *scratch, bool active, uint mask, ulong value) {
  uint lanes = cuport_match_any_uint(scratch, active, mask, value);
  return lanes & cuport_match_any_uint(scratch, active, mask, value >> 32);
}

//@ cuport_match_all_{T}_{S} for T=uint|ulong for S=private|global|local
uint cuport_match_all_{T}_{S}(__local ulong *scratch, bool active, uint mask, {T} value,
                              __{S} int *same) {
  uint present = cuport_ballot(scratch, active, mask, 1);
  bool matched = cuport_match_any_{T}(scratch, active, mask, value) == present;
  if (active)
    *same = matched;
  return matched ? present : 0;
}

//@ cuport_combine_{OP} for OP,SYMBOL=add,+|and,&|xor,^
uint cuport_combine_{OP}(uint a, uint b) { return a {SYMBOL} b; }

//@ cuport_combine_or
uint cuport_combine_or(uint a, uint b) { return a | b; }

//@ cuport_reduce_{OP}_{T} for OP,T,P,COMBINE=add,int,s32,cuport_combine_add|add,uint,u32,cuport_combine_add|min,int,s32,min|min,uint,u32,min|max,int,s32,max|max,uint,u32,max|and,uint,b32,cuport_combine_and|or,uint,b32,cuport_combine_or|xor,uint,b32,cuport_combine_xor
{T} cuport_reduce_{OP}_{T}(__local ulong *scratch, bool active, uint mask, {T} value) {
  {T} result = value;
#if CUPORT_PTX >= 80
  if (active)
    asm volatile("redux.sync.{OP}.{P} %0, %0, %1;" : "+r"(result) : "r"(mask));
#elif defined(CUPORT_PTX)
  uint others = cuport_ballot(scratch, active, mask, 1) & ~(1u << cuport_lane());
  for (uint lane = 0; lane < 32; lane++) {
    {T} other = cuport_shfl_uint(scratch, active, mask, value, lane, 32);
    if (others >> lane & 1)
      result = {COMBINE}(result, other);
  }
#else
  uint lanes = cuport_ballot(scratch, active, mask, 1), last = 31 - clz(lanes | 1);
#if defined(CUPORT_SUB_GROUPS) && !defined(CUPORT_POCL)
  if (cuport_has_warps() && !sub_group_any(lanes != UINT_MAX)) {
    for (uint step = 1; step < 32; step *= 2)
      result = {COMBINE}(result, ({T})sub_group_shuffle((uint)result, get_sub_group_local_id() ^ step));
    return result;
  }
#endif
  // The last lane that takes part works it out for all.
  __local uint *values = cuport_publish(scratch, value);
  if (cuport_lane() == last)
    for (uint lane = 0; lane < last; lane++)
      if (lanes >> lane & 1)
        result = {COMBINE}(result, ({T})values[lane]);
  result = cuport_from_lane(scratch, result, last);
#endif
  return result;
}
