// Votes across a work-group, fences, clocks, and what keeps divergent work-items in step.

//@ CUPORT_SCRATCH_WORDS
// Without NVIDIA's instructions, up to 1024 work-items exchange 32 bits each through local memory.
#ifdef CUPORT_PTX
#define CUPORT_SCRATCH_WORDS 1
#else
#define CUPORT_SCRATCH_WORDS 512
#endif

//@ barrier
#if defined(CUPORT_POCL) && CUPORT_POCL < 7
// This PoCL lets LLVM split a loop at its own barrier.
void cuport_barrier(void) __asm__("pocl.barrier") __attribute__((convergent, noduplicate));
#undef barrier
#define barrier(flags) cuport_barrier()
#endif

//@ CUPORT_INTRICATE
// PoCL 5 miscompiles nested branches in a loop with a barrier, once LLVM has joined their ends.
#if CUPORT_POCL == 5
#define CUPORT_INTRICATE __attribute__((optnone))
// It also crashes if they end at the barrier, so a plain branch comes between.
void cuport_apart(void) __asm__("llvm.sideeffect") __attribute__((convergent, noduplicate, nomerge));
#undef barrier
#define barrier(flags) \
  (get_local_id(0) & 1 ? cuport_apart() : cuport_apart(), cuport_apart(), cuport_barrier())
#else
#define CUPORT_INTRICATE
#endif

//@ cuport_rejoin
// Keeps PoCL from joining the branches around it, which would take work-items different ways.
void cuport_rejoin(void) {
#if CUPORT_POCL == 5
  // PoCL 5 crashes if nested branches end at a barrier, and a call that LLVM cannot copy serves too.
  void cuport_mark(void) __asm__("llvm.sideeffect") __attribute__((convergent, noduplicate, nomerge));
  cuport_mark();
#elif defined(CUPORT_POCL)
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
}

//@ cuport_thread_rank
uint cuport_thread_rank(void) {
  return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) +
         get_local_id(0);
}

//@ cuport_take_answer
// Reads what the work-group has left in scratch memory, before a sub-group can use that again.
uint cuport_take_answer(volatile __local uint *answer) {
  barrier(CLK_LOCAL_MEM_FENCE);
  uint value = *answer;
#ifdef CUPORT_SUB_GROUPS
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
  return value;
}

//@ cuport_count
// A barrier that counts the work-items passing true.
int cuport_count(__local ulong *scratch, bool flag) {
#ifdef CUPORT_PTX
  int count;
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; bar.red.popc.u32 %0, 0, p; }"
               : "=r"(count) : "r"((uint)flag) : "memory");
  return count;
#else
  volatile __local uint *count = (volatile __local uint *)scratch;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  count[cuport_thread_rank()] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (flag)
    atomic_inc(count);
  return cuport_take_answer(count);
#endif
}

//@ cuport_any
// A barrier that tells whether any work-item passes true.
bool cuport_any(__local ulong *scratch, bool flag) {
#ifdef CUPORT_PTX
  return cuport_count(scratch, flag) != 0;
#else
  volatile __local uint *found = (volatile __local uint *)scratch;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  found[cuport_thread_rank()] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (flag)
    *found = 1;
  return cuport_take_answer(found);
#endif
}

//@ cuport_bar_sync
// PTX's barrier `number`. Only a resumable kernel has one for a `count` of threads.
void cuport_bar_sync(uint number, uint count) {
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

//@ cuport_tile_barrier
// The block's other tiles keep step.
void cuport_tile_barrier(uint size) { barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); }

//@ cuport_warp_wants
// Whether a lane goes on with the others. NVIDIA's lanes may drift apart, so in a program that
// relies on lockstep the whole warp decides.
bool cuport_warp_wants(bool flag) {
#ifdef CUPORT_LOCKSTEP
  uint any;
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.any.pred p, p, -1;"
               "  selp.u32 %0, 1, 0, p; }" : "=r"(any) : "r"((uint)flag) : "memory");
  return any;
#else
  return flag;
#endif
}

//@ cuport_any_lane
// Whether a loop of warp operations goes on. Without real warps, the whole work-group decides,
// as on PoCL, whose sub-groups meet at the work-group's barriers.
bool cuport_any_lane(__local ulong *scratch, bool flag) {
#ifdef CUPORT_PTX
  return cuport_warp_wants(flag);
#else
#if defined(CUPORT_SUB_GROUPS) && !defined(CUPORT_POCL)
  if (cuport_has_warps())
    return sub_group_any(flag);
#endif
  return cuport_any(scratch, flag);
#endif
}

//@ cuport_reached
// Whether to enter a branch of warp operations. Without real warps, the whole work-group must.
bool cuport_reached(bool flag) {
#ifdef CUPORT_PTX
  return cuport_warp_wants(flag);
#elif defined(CUPORT_SUB_GROUPS) && !defined(CUPORT_POCL)
  return !cuport_has_warps() || sub_group_any(flag);
#else
  return true;
#endif
}

//@ cuport_chosen
// Whether to enter a branch that all work-items take alike. PoCL miscompiles one with a barrier.
bool cuport_chosen(bool flag) {
#ifdef CUPORT_POCL
  return true;
#else
  return flag;
#endif
}

//@ cuport_retire
// Ends a thread on NVIDIA, whose warp operations would wait for it. Elsewhere it keeps step.
void cuport_retire(void) {
#ifdef CUPORT_PTX
  asm volatile("exit;" ::: "memory");
  // So the compiler knows that every thread which goes on is active, and drops the flag.
  __builtin_unreachable();
#endif
}

//@ cuport_lockstep
// Orders the volatile accesses of a warp, as running in step does on NVIDIA.
void cuport_lockstep(void) {
#ifdef CUPORT_LOCKSTEP
  asm volatile("bar.warp.sync -1;" ::: "memory");
#elif !defined(CUPORT_PTX)
  cuport_warp_barrier();
#endif
}

//@ cuport_threadfence_block
void cuport_threadfence_block(void) { mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); }

//@ cuport_threadfence{SYSTEM} for SYSTEM,LEVEL,AMD,SCOPE=,gl,agent,2|_system,sys,,3
// Orders memory as other work-groups see it, which mem_fence does not promise.
void cuport_threadfence{SYSTEM}(void) {
#if defined(CUPORT_PTX) || defined(__NV_CL_C_VERSION)
  asm volatile("membar.{LEVEL};" ::: "memory");
#elif defined(__AMDGCN__)
  __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "{AMD}");
#elif (defined(__SPIR__) || defined(__SPIRV__)) && __OPENCL_VERSION__ >= 200
  // Clang's own fence names no memory in SPIR-V, and OpenCL C 1.2 does not declare this one.
  void cuport_fence(uint, int, int) __asm__("_Z22atomic_work_item_fencej12memory_order12memory_scope");
  cuport_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, __ATOMIC_SEQ_CST, {SCOPE});
#elif defined(__clang__) && !defined(__SPIR__)
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
#else
  mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
}

//@ cuport_grid_sync
// One work-item of each group waits here for the others. The groups must run at the same time,
// which OpenCL does not promise, so it gives up after some seconds and returns false.
bool cuport_grid_sync(__global cuport_state_t *state) {
#ifdef CUPORT_PTX
  uint patience = 1u << 26;
#else
  uint patience = 1u << 31;
#endif
  uint round = atomic_or(&state->gridRound, 0u);
  cuport_threadfence();
  if (atomic_inc(&state->gridArrived) == state->gridBlocks - 1) {
    atomic_xchg(&state->gridArrived, 0u);
    cuport_threadfence();
    atomic_add(&state->gridRound, 2u);
  }
  // An odd round means that a group has given up, and then none waits.
  while (round % 2 == 0 && atomic_or(&state->gridRound, 0u) == round)
    if (--patience == 0)
      atomic_or(&state->gridRound, 1u);
  bool met = atomic_or(&state->gridRound, 0u) % 2 == 0;
  cuport_threadfence();
  return met;
}

//@ cuport_clock
// Counts the processor's cycles.
long cuport_clock(void) {
#if defined(CUPORT_PTX) || defined(__NV_CL_C_VERSION)
  long cycles;
  asm volatile("mov.u64 %0, %%clock64;" : "=l"(cycles) : : "memory");
  return cycles;
#elif defined(__GFX11__)
  return __builtin_readsteadycounter(); // Its count of cycles has only 20 bits.
#else
  return __builtin_readcyclecounter();
#endif
}

//@ cuport_nanosleep
// CUDA allows a sleep to take no time.
void cuport_nanosleep(uint nanoseconds) {
#ifdef CUPORT_PTX
  asm volatile("nanosleep.u32 %0;" : : "r"(nanoseconds));
#endif
}
