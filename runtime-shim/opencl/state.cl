// The block through which kernels print, fail and allocate. src/queues/state.cpp is the host's side.

//@ cuport_state_t
// Shared by all kernels, and read by the host when it waits. After it come a log of 8-byte words, a
// bitmap of the heap's units that are in use, and the heap.
typedef struct {
  uint failure; // CUDA's error code
  uint logUsed, logCapacity;
  uint heapUnits, heapCursor;
  uint gridBlocks, gridArrived, gridRound; // for grid.sync; gridBlocks is 0 in an ordinary launch
  char reason[224];
} cuport_state_t;

//@ cuport_log cuport_log_record CUPORT_PRINT CUPORT_ASSERTION CUPORT_STRING
enum { CUPORT_PRINT = 1, CUPORT_ASSERTION, CUPORT_STRING };

__global ulong *cuport_log(__global cuport_state_t *state) { return (__global ulong *)(state + 1); }

// Reserves a record of `count` words and `length` characters. Returns the index of its first word,
// or 0 if the log is full.
uint cuport_log_record(__global cuport_state_t *state, uint kind, uint count, uint length) {
  uint size = 1 + count + length / 8 + 1;
  if (*(volatile __global uint *)&state->logUsed > state->logCapacity)
    return 0;
  uint at = atomic_add(&state->logUsed, size);
  bool fits = at + size <= state->logCapacity;
  if (at < state->logCapacity)
    cuport_log(state)[at] = fits ? (ulong)size << 32 | count << 8 | kind : 0;
  return fits ? at + 1 : 0;
}

//@ cuport_log_complete
// The host may read the log while kernels run, and prints only records that have this mark.
void cuport_log_complete(__global cuport_state_t *state, uint at) {
  cuport_threadfence();
  if (at)
    cuport_log(state)[at - 1] |= 0x80;
}

//@ cuport_log_text_{S} for S=global|local|private|constant
uint cuport_log_text_{S}(__global cuport_state_t *state, uint kind, uint count,
                         const __{S} char *text) {
  uint length = 0;
  while (text[length])
    length++;
  uint at = cuport_log_record(state, kind, count, length);
#pragma unroll 1
  for (uint i = 0; at && i <= length; i++)
    ((__global char *)(cuport_log(state) + at + count))[i] = text[i];
  return at;
}

//@ cuport_print_string_{S} for S=global|local|private|constant
ulong cuport_print_string_{S}(__global cuport_state_t *state, const __{S} char *text) {
  return text ? cuport_log_text_{S}(state, CUPORT_STRING, 0, text) : 0;
}

//@ cuport_print_float
// The bits of (double)value, for devices that have no double.
ulong cuport_print_float(float value) {
  uint bits = as_uint(value), fraction = bits & 0x7fffff;
  int exponent = bits >> 23 & 0xff;
  ulong sign = (ulong)(bits >> 31) << 63;
  if (exponent == 0 && fraction == 0)
    return sign;
  if (exponent == 0) {
    int shift = clz(fraction) - 8;
    fraction = fraction << shift & 0x7fffff;
    exponent = 1 - shift;
  }
  return sign | (ulong)(exponent == 0xff ? 0x7ff : exponent + 896) << 52 | (ulong)fraction << 29;
}

//@ cuport_prints_string_{S} for S=global|local|private|constant
// Whether the argument at `position` goes to a %s.
bool cuport_prints_string_{S}(const __{S} char *format, int position) {
  for (bool isInside = false; *format; format++) {
    char c = *format;
    if (c == '%')
      isInside = !isInside;
    bool isLength = c == 'h' || c == 'l' || c == 'L' || c == 'z' || c == 'j' || c == 't';
    if (isInside && (c == '*' || (c >= 'A' && !isLength))) {
      if (position-- == 0)
        return c == 's';
      isInside = c == '*';
    }
  }
  return false;
}

//@ cuport_{F} for F,S=printf,constant|printf_constant,constant|printf_global,global|printf_local,local|printf_private,private
// Drivers' own printf differs from CUDA's, so the host does the formatting.
int cuport_{F}(__global cuport_state_t *state, const __{S} char *format, int count,
                  const ulong *words) {
  uint at = cuport_log_text_{S}(state, CUPORT_PRINT, count, format);
  for (int i = 0; at && i < count; i++)
    cuport_log(state)[at + i] = words[i];
  cuport_log_complete(state, at);
  return count;
}

//@ cuport_log_assertion
// A copy at each assertion would be most of what a driver compiles.
__attribute__((noinline))
void cuport_log_assertion(__global cuport_state_t *state, __constant char *condition,
                          __constant char *file, uint line, __constant char *function,
                          uint4 block, uint4 thread) {
  uint at = cuport_log_text_constant(
      state, CUPORT_ASSERTION, 10,
      "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n");
  if (at) {
    __global ulong *words = cuport_log(state) + at;
    words[0] = cuport_print_string_constant(state, file);
    words[1] = line;
    words[2] = cuport_print_string_constant(state, function);
    words[3] = block.x, words[4] = block.y, words[5] = block.z;
    words[6] = thread.x, words[7] = thread.y, words[8] = thread.z;
    words[9] = cuport_print_string_constant(state, condition);
  }
  cuport_log_complete(state, at);
  atomic_cmpxchg(&state->failure, 0, 710); // cudaErrorAssert
}

//@ cuport_assert_fail
// PoCL inlines every function that asks for an index, so they are passed on.
void cuport_assert_fail(__global cuport_state_t *state, __constant char *condition,
                        __constant char *file, uint line, __constant char *function) {
  cuport_log_assertion(state, condition, file, line, function,
                       (uint4)(get_group_id(0), get_group_id(1), get_group_id(2), 0),
                       (uint4)(get_local_id(0), get_local_id(1), get_local_id(2), 0));
}

//@ cuport_fail
void cuport_fail(__global cuport_state_t *state, __constant char *reason) {
  if (atomic_cmpxchg(&state->failure, 0, 719) == 0) // cudaErrorLaunchFailure
    for (uint i = 0; i < sizeof state->reason && reason[i]; i++)
      state->reason[i] = reason[i];
}

//@ cuport_heap cuport_heap_bitmap cuport_heap_mask cuport_heap_unmark
__global uint *cuport_heap_bitmap(__global cuport_state_t *state) {
  return (__global uint *)(cuport_log(state) + state->logCapacity);
}

// Units of 16 bytes. The first of an allocation holds the count of its units.
__global uint4 *cuport_heap(__global cuport_state_t *state) {
  return (__global uint4 *)(cuport_heap_bitmap(state) + state->heapUnits / 32);
}

// The bits for the units from `at` up to `end` that are in the same word as the first.
uint cuport_heap_mask(uint at, uint end) { return ~0u >> (32 - min(end - at, 32u)) << at % 32; }

void cuport_heap_unmark(__global cuport_state_t *state, uint first, uint end) {
  for (uint at = first; at < end; at = (at | 31) + 1)
    atomic_and(cuport_heap_bitmap(state) + at / 32, ~cuport_heap_mask(at, end));
}

//@ cuport_malloc
// Claims the units from `first` up to `end`. Returns 0, or the unit after one that was taken.
uint cuport_heap_claim(__global cuport_state_t *state, uint first, uint end) {
  for (uint at = first; at < end; at = (at | 31) + 1) {
    volatile __global uint *word = cuport_heap_bitmap(state) + at / 32;
    uint mask = cuport_heap_mask(at, end), taken = *word & mask;
    if (!taken && (taken = atomic_or(word, mask) & mask))
      atomic_and(word, ~(mask & ~taken));
    if (taken) {
      cuport_heap_unmark(state, first, at);
      return (at | 31) + 1 - clz(taken);
    }
  }
  return 0;
}

// No work-item ever waits for another: each starts its search at a different place.
__global void *cuport_malloc(__global cuport_state_t *state, ulong size) {
  uint total = state->heapUnits;
  if (total == 0 || size > 16UL * (total - 1))
    return 0;
  uint units = 1 + (size + 15) / 16;
  uint first = atomic_add(&state->heapCursor, units) % total;
  for (ulong searched = 0; searched <= (ulong)total + units;) {
    uint next = first + units > total ? total : cuport_heap_claim(state, first, first + units);
    if (next == 0) {
      cuport_heap(state)[first].x = units;
      return cuport_heap(state) + first + 1;
    }
    searched += next - first;
    first = next % total;
  }
  return 0;
}

//@ cuport_free
void cuport_free(__global cuport_state_t *state, __global void *pointer) {
  if (!pointer)
    return;
  ulong first = ((ulong)pointer - (ulong)cuport_heap(state)) / 16 - 1;
  if (first >= state->heapUnits || cuport_heap(state)[first].x > state->heapUnits - first) {
    cuport_fail(state, "free was given memory that malloc did not return");
    return;
  }
  uint end = first + cuport_heap(state)[first].x;
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  cuport_heap_unmark(state, first, end);
}
