"""Writes a program of small kernels with barriers in branches and loops, which prints a hash of
each one's results. It builds as CUDA, and as C++ that gives each thread of a block a host thread.

usage: random_barriers.py FIRST_SEED COUNT

A kernel tests the same few conditions again and again, which tempts a driver to copy its paths.
From seed 100000 on, no barrier stands in a branch. From 200000 on, each loop has a `break`.
From 300000 on, the whole block may skip its work, and a kernel ends in any way.
From 400000 on it may not, and methods decide when loops end.
"""

import random
import sys

PRELUDE = """#include "barrier_host.h"

#define PARAMETERS                                                                   \\
  unsigned *out, unsigned m, unsigned t, unsigned &a, unsigned &b, unsigned &f, unsigned &g, \\
      unsigned &w, unsigned *own, unsigned *tile, unsigned &one
#define ARGUMENTS out, m, t, a, b, f, g, w, own, tile, one

__device__ unsigned stops[8] = {0, 0, 0, 1, 0, 0, 1, 0};

struct Walk {
  unsigned at, end;
  __device__ Walk(unsigned count) : at(0), end(count & 7) {}
  __device__ bool next() { return at++ < end; }
  __device__ bool nextOpen() { return at < end && !stops[at++]; }
  __device__ bool nextOrLeave() {
    if (at >= end) return false;
    if (stops[at]) return at = end, true;
    return ++at;
  }
  __device__ bool nextAfterSearch() {
    while (at < end && stops[at]) at++;
    return at++ < end;
  }
};
"""

# `m` and `w` are the same across the block; `f` and `g` are a thread's own flags.
OPENING = """__shared__ unsigned tile[threads], one;
unsigned t = threadIdx.y * blockDim.x + threadIdx.x, a = (t + 1) * 2654435761u >> 3, b = t;
unsigned f = 0, g = 1, w = m, own[4] = {};
out += blockIdx.x * threads + t;
tile[t] = t;
if (t == 0) one = 1;
__syncthreads();
"""

THREAD_TESTS = ["t % 3", "t == 0", "t < 16", "a & 4", "t >= m * 9", "threadIdx.y == 0", "t & 1"]
BLOCK_TESTS = ["m == 3", "m != 3", "m > 1", "m & 4", "blockIdx.x == 1", "w & 1", "w"]
SYNC = "__syncthreads();"
FIRST_WITHOUT_BRANCHES = 100_000
FIRST_WITH_BREAKS = 200_000
FIRST_WITH_ENDINGS = 300_000
FIRST_WITH_METHODS = 400_000
METHODS = ["next", "nextOpen", "nextOrLeave", "nextAfterSearch"]


class Generator:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.random = random.Random(seed)
        self.names = 0
        self.functions = ""
        self.barriers_left = self.random.randint(1, 4)
        self.thread_tests = [*self.random.sample(THREAD_TESTS, 2), "f", "!f", "g"]
        # What a thread may do where no other follows.
        self.exits = ["return;"] if self.chance(0.5) else []
        # With barriers only in loops and calls, a kernel is seldom made resumable.
        self.branches = seed < FIRST_WITHOUT_BRANCHES
        if not self.branches:
            self.thread_tests += ["t < m", "63 - t < m"]

    def pick(self, *choices: str) -> str:
        return self.random.choice(choices)

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.seed}_{self.names}"

    def thread_test(self) -> str:
        return self.pick(*self.thread_tests)

    def block_test(self, counters: list[str]) -> str:
        return self.pick(*BLOCK_TESTS, *(i + self.pick(" == 1", " + 1 < m") for i in counters))

    def compute(self) -> str:
        k = self.random.randint(1, 99) * 2 + 1
        return self.pick(
            f"a = a * {k} + b;",
            f"b += 100000 / (a | 1) + {k};",
            f"out[blocks * threads * {k % 3 + 1}] += a + b;",
            f"f = {self.thread_test()};",
            "f = 1;",
            "g = 0;",
            f"g = a >> {k % 7} & 1;",
            f"own[a & 3] += {k};",
            f"b += own[{k % 4}];",
        )

    def barrier(self) -> str:
        self.barriers_left -= 1
        return self.pick(
            SYNC,
            f"tile[t] = a; {SYNC} b += tile[(t + 7) % threads]; {SYNC}",
            f"if (t == {self.pick('0', '5')}) one = a >> 3 & 3; {SYNC} w = one; {SYNC}",
            f"one = 0; {SYNC} if ({self.thread_test()}) one = 1; {SYNC} w = one; {SYNC}",
            "b += __syncthreads_or(f);",
        )

    def plain(self, depth: int, jumps: list[str]) -> str:
        """One or two statements with no barrier."""
        return " ".join(self.one_plain(depth, jumps) for _ in range(self.random.randint(1, 2)))

    def one_plain(self, depth: int, jumps: list[str]) -> str:
        if depth > 3 or self.chance(0.45):
            return self.compute()
        if self.chance(0.6):
            other = f" else {{ {self.plain(depth + 1, jumps)} }}" if self.chance(0.3) else ""
            return f"if ({self.thread_test()}) {{ {self.plain(depth + 1, jumps)} }}{other}"
        if jumps and self.chance(0.6):
            return f"if ({self.thread_test()}) {self.pick(*jumps)}"
        j, start, end = self.name("j"), self.pick("0", "t % 4"), self.pick("m", "3", "(a & 3)")
        body = self.plain(depth + 1, [*jumps, "break;", "continue;"])
        return f"for (unsigned {j} = {start}; {j} < {end}; {j}++) {{ {body} }}"

    def ending(self, counters: list[str], jump: str) -> str:
        """The end of a loop or function, which some threads skip after its last barrier."""
        inside = f"{self.barrier()} if ({self.thread_test()}) {jump} {self.compute()}"
        test = f"if ({self.block_test(counters)}) " if self.branches else ""
        return f"\n{test}{{\n{inside}\n}}\n{self.plain(2, [jump])}"

    def loop(self, depth: int, counters: list[str], exits: list[str]) -> str:
        i, end = self.name("i"), self.pick("m", "2", "(w & 3)", "m - 3")
        body = self.block(depth, [*counters, i], exits)
        if FIRST_WITH_BREAKS <= self.seed < FIRST_WITH_ENDINGS:
            before, after = self.pick(self.barrier(), ""), self.pick(self.barrier(), "")
            body += f"\n{before} if ({self.block_test([*counters, i])}) break;\n"
            body += self.pick(self.plain(2, []), "") + after + self.pick(self.plain(2, []), "")
        elif self.chance(0.3):
            body += self.ending([*counters, i], "continue;")
        if self.seed >= FIRST_WITH_METHODS:
            walk = f"Walk {i}_walk({end}); unsigned {i} = 0;"
            return f"{walk} for (; {i}_walk.{self.pick(*METHODS)}(); {i}++) {{\n{body}\n}}"
        if not self.branches and self.chance(0.3):
            return self.pick(
                f"for (unsigned {i} = 0; {i} < {end} && w != 2; {i}++) {{\n{body}\n}}",
                f"for (unsigned {i} = 0;; {i}++) {{ {SYNC} if ({i} >= {end}) break;\n{body}\n}}",
            )
        if self.chance(0.3):
            return f"unsigned {i} = 0; do {{ {i}++;\n{body}\n}} while ({i} < {end});"
        return f"for (unsigned {i} = 0; {i} < {end}; {i}++) {{\n{body}\n}}"

    def call(self, depth: int) -> str:
        body = self.block(depth, [], [])
        body += self.ending([], "return a;") if self.chance(0.5) else ""
        name = self.name("function")
        # Every other one returns early for the whole block, and late for some threads.
        if self.names % 2 and self.branches:
            body = f"if (m == 4) return 1;\n{body}\nif (t & 2) {{ if (f) return 2; g = a & 1; }}"
        self.functions += f"__device__ unsigned {name}(PARAMETERS) {{\n{body}\nreturn b;\n}}\n"
        return f"a += {name}(ARGUMENTS);"

    def statement(self, depth: int, counters: list[str], exits: list[str]) -> str:
        if self.barriers_left <= 0 or self.chance(0.2):
            return self.one_plain(depth, exits)
        if depth > 2 or self.chance(0.1 + 0.2 * depth):
            return self.barrier()

        def inner() -> str:
            return f"{{\n{self.block(depth + 1, counters, exits)}\n}}"

        if self.branches and self.chance(0.4):
            text = f"if ({self.block_test(counters)}) {inner()}"
            return text + (f" else {inner()}" if self.chance(0.4) else "")
        if self.chance(0.55):
            return self.loop(depth + 1, counters, exits)
        if self.branches and self.chance(0.2):
            between = self.pick("break;", "")
            return f"switch (m + w & 3) {{ case 0: {inner()} {between} case 2: {inner()} }}"
        jumps = [*exits, *(["break;", "continue;"] if counters else [])]
        if jumps and self.chance(0.5):
            return f"if ({self.block_test(counters)}) {self.pick(*jumps)}"
        return self.call(depth + 1)

    def block(self, depth: int, counters: list[str], exits: list[str]) -> str:
        count = self.random.randint(1, 2)
        lines = [self.statement(depth, counters, exits) for _ in range(count)]
        return "\n".join(lines + [self.plain(depth, exits)] * self.chance(0.7))

    def last_statements(self) -> str:
        j, store = self.name("j"), "*out += a * 31 + b;"
        start, end = self.pick("0", "t % 4", "t % 32"), self.pick("m", "(a & 3)", "t / 8")
        loop = f"for (unsigned {j} = {start}; {j} <= {end}; {j} += {self.pick('1', '32')}) {store}"
        text = self.pick(loop, loop, store + self.plain(1, self.exits))
        return self.pick("", f"if ({self.thread_test()}) ") + f"{{ {text} }}\n"

    def skippable(self, work: str) -> str:
        test, leave = self.pick(*BLOCK_TESTS[:5], "m == 99"), self.pick("", "return;")
        return self.pick(
            f"if ({test}) return;\n{OPENING}{work}",
            f"{OPENING}if ({test}) return;\n{work}",
            f"{OPENING}if ({test}) {{ *out = 1; return; }}\n{work}",
            f"{OPENING}if (!({test})) {{\n{work}{leave}\n}}\n",
            OPENING + work,
        )

    def kernel(self) -> str:
        body = OPENING
        while self.barriers_left > 0:
            body += self.block(0, [], self.exits) + "\n"
        if FIRST_WITH_ENDINGS <= self.seed < FIRST_WITH_METHODS:
            body = self.skippable(body.removeprefix(OPENING) + self.last_statements())
        else:
            body += self.pick("", f"if ({self.thread_test()}) ") + "*out = a * 31 + b;\n"
        signature = f"__global__ void kernel{self.seed}(unsigned *out, unsigned m)"
        return f"{self.functions}{signature} {{\n{body}}}\n"


def main(first: int, count: int) -> None:
    print(PRELUDE)
    runs = ""
    for seed in range(first, first + count):
        print(Generator(seed).kernel())
        runs += f"  run({seed}, kernel{seed}, {64 if seed % 3 else 16});\n"
    print(f"int main() {{\n{runs}}}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(int(sys.argv[1]), int(sys.argv[2]))
