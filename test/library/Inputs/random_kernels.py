"""Writes a CUDA program of race-free kernels with random control flow around barriers and warp
operations. It prints a hash of each kernel's results.

usage: random_kernels.py FIRST_SEED COUNT

Every thread that has not exited reaches the same barriers, and every lane of a mask that has not
exited reaches its warp operation, so CUDA defines each result.
"""

import random
import sys
from dataclasses import dataclass, replace

# How many threads are sure to take the same path.
THREAD, WARP, BLOCK = range(3)

SHAPES = ["32", "40", "64", "96", "128", "16, 4", "5, 7, 2"]

PRELUDE = """#include <cstdio>
#include <cstdlib>

#ifndef EXTRA_WORDS
#define EXTRA_WORDS 0
#endif
constexpr unsigned blocks = 3, most = 128, words = blocks * most + 1 + EXTRA_WORDS;

#define THREAD_CONSTANTS                                                         \\
  const unsigned t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; \\
  const unsigned n = blockDim.x * blockDim.y * blockDim.z, lane = t % 32, warp = t / 32;
#define FINISH out[blockIdx.x * most + t] = a * 31 + b

void run(int seed, void (*kernel)(unsigned *, unsigned), dim3 shape) {
  if (getenv("FROM_SEED") && seed < atoi(getenv("FROM_SEED")))
    return;
  unsigned *out, results[words], hash = 0;
  cudaMalloc(&out, sizeof results);
  cudaMemset(out, 0, sizeof results);
  kernel<<<blocks, shape>>>(out, seed);
  cudaMemcpy(results, out, sizeof results, cudaMemcpyDeviceToHost);
  cudaFree(out);
  for (unsigned word : results)
    hash = (hash ^ word ^ hash >> 15) * 16777619u;
  printf("%d: %08x%s\\n", seed, hash, cudaGetLastError() ? " failed" : "");
  fflush(stdout);
}
"""


@dataclass(frozen=True)
class Scope:
    # Who is here together, and the variable that holds those lanes of the warp.
    level: int
    mask: str
    depth: int = 0
    in_kernel: bool = True
    # Variables that are the same across the block.
    uniform: tuple[str, ...] = ("seed", "blockIdx.x")


class Generator:
    prelude = PRELUDE
    # More of the kernel's opening, before its first barrier.
    opening = ""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.random = random.Random(seed)
        self.names = 0
        self.functions: list[str] = []
        # How many more barriers and warp operations to write.
        self.budget = 6
        self.may_exit = True

    def pick(self, *choices: str) -> str:
        return self.random.choice(choices)

    def number(self, low: int, high: int) -> int:
        return self.random.randint(low, high)

    def name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def value(self, scope: Scope, level: int) -> str:
        """A number that is the same for all threads at `level`."""
        shared = f"{self.pick(*scope.uniform)} + {self.number(0, 9)}"
        if level == THREAD:
            return self.pick("(a >> 7)", "(b >> 9)", f"(t + {shared})", f"(t / 11 + {shared})")
        if level == WARP:
            return self.pick(f"(warp + {shared})", f"__popc(__ballot_sync({scope.mask}, a & 64))")
        return self.pick(f"({shared})", f"(blockIdx.x + {shared})", f"(t / n + {shared})")

    def condition(self, scope: Scope, level: int, rarely: bool = False) -> str:
        if level == scope.level == BLOCK and self.number(0, 4) == 0:
            return f"__syncthreads_count(a & 32) % {4 if rarely else 2} == 0"
        value = self.value(scope, level)
        return f"{value} % {self.number(3, 6) if rarely else self.number(2, 3)} == 0"

    def compute(self) -> str:
        k = self.number(1, 999) * 2 + 1
        return self.pick(f"a = a * {k}u + b;", f"b += a ^ a >> 9 ^ {k}u;", f"a ^= b * {k}u >> 3;")

    def barrier(self) -> str:
        source = f"(t * {self.number(1, 5)} + {self.number(1, 70)}) % n"
        exchange = f"tile[t] = a; __syncthreads(); b += tile[{source}]; __syncthreads();"
        return self.pick(
            exchange,
            exchange,
            "b += __syncthreads_count(a & 16);",
            "b += !!__syncthreads_or(a % 61 == 0);",
            "b += !!__syncthreads_and(a % 61);",
        )

    def warp_operation(self, mask: str) -> str:
        k, width = self.number(1, 7), self.pick("8", "16", "32")
        first = f"lane / {width} * {width}"

        def from_lane(read: str, source: str) -> str:
            # What a lane that is not there passes is undefined.
            live = f"unsigned live = __ballot_sync({mask}, 1);"
            return f"{{ {live} unsigned got = 0; {read} if (live >> ({source}) & 1) b += got; }}"

        return self.pick(
            from_lane(f"got = __shfl_sync({mask}, a, {k}, {width});", f"{first} + {k}"),
            from_lane(f"got = __shfl_xor_sync({mask}, a, {k});", f"lane ^ {k}"),
            from_lane(
                f"got = __shfl_up_sync({mask}, a * 0x10001ull, {k}, {width}) >> 9;",
                f"lane % {width} < {k} ? lane : lane - {k}",
            ),
            from_lane(
                f"got = __shfl_down_sync({mask}, a, {k}, {width});",
                f"lane % {width} + {k} < {width} ? lane + {k} : lane",
            ),
            from_lane(
                f"lanes[t] = a; __syncwarp({mask}); "
                f"if (live >> (lane ^ {k}) & 1) got = lanes[t ^ {k}]; __syncwarp({mask});",
                f"lane ^ {k}",
            ),
            f"b += __ballot_sync({mask}, a & 8);",
            f"b += !!__any_sync({mask}, a % 23 == 0) + 2 * !!__all_sync({mask}, a % 23);",
            f"b += __match_any_sync(__ballot_sync({mask}, 1), a >> 29);",
            f"b += __reduce_{self.pick('add', 'max', 'xor')}_sync(__ballot_sync({mask}, 1), a);",
        )

    def branch(self, scope: Scope) -> str:
        level = self.number(THREAD, BLOCK)
        inner = replace(scope, level=min(scope.level, level), depth=scope.depth + 1)
        test, setup, other = self.condition(scope, level), "", inner
        if level == THREAD:
            taken, mask, rest = self.name("taken"), self.name("mask"), self.name("mask")
            setup = (
                f"bool {taken} = {test}; unsigned {mask} = __ballot_sync({scope.mask}, {taken});"
            )
            setup += f" unsigned {rest} = {scope.mask} & ~{mask};\n"
            test, inner, other = taken, replace(inner, mask=mask), replace(inner, mask=rest)
        text = f"{setup}if ({test}) {{\n{self.block(inner)}}}"
        return text + (f" else {{\n{self.block(other)}}}" if self.number(0, 1) else "")

    def switch(self, scope: Scope) -> str:
        level = self.number(WARP, BLOCK)
        inner = replace(scope, level=min(scope.level, level), depth=scope.depth + 1)
        cases = "".join(
            f"{label}: {{\n{self.block(inner)}{self.pick('break;', 'break;', '')}}}\n"
            for label in self.random.sample(["case 0", "case 1", "default"], self.number(2, 3))
        )
        return f"switch ({self.value(scope, level)} % 3) {{\n{cases}}}"

    def leave(self, scope: Scope, level: int, how: str, masks: list[str]) -> str:
        """Some threads leave, and those that stay drop them from `masks`."""
        test = self.condition(scope, level, rarely=True)
        if level != THREAD:
            return f"if ({test}) {how};\n"
        goes = self.name("goes")
        update = f"{' = '.join(masks)} = __ballot_sync({scope.mask}, !{goes});"
        return f"bool {goes} = {test}; {update} if ({goes}) {how};\n"

    def loop(self, scope: Scope) -> str:
        level = self.number(THREAD, BLOCK)
        i, count, staying, mask = (self.name(stem) for stem in ["i", "count", "mask", "mask"])
        inner = replace(scope, level=min(scope.level, level), mask=mask, depth=scope.depth + 1)
        inner = replace(
            inner, uniform=(*scope.uniform, i) if inner.level == BLOCK else scope.uniform
        )
        setup = f"unsigned {count} = {self.value(scope, level)} % 4, {staying} = {scope.mask};\n"
        body = f"unsigned {mask} = {staying};\n{self.block(inner)}"
        # Lanes that continue would miss a later vote on who stays, so a break comes first.
        for how, masks in [("break", [staying, mask]), ("continue", [mask])]:
            if self.number(0, 2) == 0:
                body += self.leave(inner, self.number(level, BLOCK), how, masks) + self.block(inner)

        test = f"{i} < {count}"
        if level == THREAD:
            test = f"({staying} = __ballot_sync({staying}, {test})) >> lane & 1"
        return setup + self.pick(
            f"for (unsigned {i} = 0; {test}; {i}++) {{\n{body}}}",
            f"unsigned {i} = 0; while ({test}) {{\n{i}++;\n{body}}}",
            f"unsigned {i} = 0; do {{\n{i}++;\n{body}}} while ({test});",
        )

    def call(self, scope: Scope) -> str:
        level = self.number(THREAD, BLOCK)
        inner = Scope(scope.level, "mask", scope.depth + 1, in_kernel=False)
        body = self.block(inner) + self.leave(inner, level, "return b", ["mask"])
        body += self.block(replace(inner, level=min(scope.level, level)))
        name = self.name(f"function{self.seed}_")
        self.functions.append(
            f"__device__ unsigned {name}(unsigned a, unsigned &b, unsigned mask, unsigned seed, "
            f"unsigned *tile, unsigned *lanes) {{\nTHREAD_CONSTANTS\n{body}return a;\n}}\n"
        )
        return f"a = {name}(a, b, {scope.mask}, seed, tile, lanes);"

    def statement(self, scope: Scope) -> str:
        roll = self.number(0, 9)
        if self.budget <= 0:
            return self.compute()
        if roll < 6 - 2 * scope.depth:
            forms = [self.branch, self.branch, self.loop, self.loop, self.switch, self.call]
            return self.random.choice(forms)(scope)
        if roll == 9 and scope.in_kernel and self.may_exit:
            test = self.condition(scope, self.number(THREAD, WARP), rarely=True)
            return f"if ({test}) {{ FINISH; atomicAdd(out + words - 1, b); return; }}"
        self.budget -= 1
        if scope.level == BLOCK and self.number(0, 3):
            return self.barrier()
        return self.warp_operation(scope.mask)

    def block(self, scope: Scope) -> str:
        count = self.number(1, 2)
        return "".join(f"{self.statement(scope)}\n{self.compute()}\n" for _ in range(count))

    def kernel(self) -> str:
        body = ""
        while self.budget > 0:
            body += self.block(Scope(BLOCK, "mask"))
        return f"""{"".join(self.functions)}
__global__ void kernel{self.seed}(unsigned *out, unsigned seed) {{
THREAD_CONSTANTS
__shared__ unsigned tile[most + 3], lanes[most];
unsigned a = (t + 1) * 2654435761u + blockIdx.x * 40503u, b = a >> 5 ^ seed;
unsigned mask = n - 32 * warp < 32 ? (1u << n % 32) - 1 : ~0u;
tile[t] = b;{self.opening}
__syncthreads();
{body}FINISH;
}}
"""

    def shape(self) -> str:
        return self.pick(*SHAPES)


def program(kind: type[Generator], first: int, count: int) -> str:
    kernels, launches = "", ""
    for seed in range(first, first + count):
        generator = kind(seed)
        kernels += generator.kernel() + "\n"
        launches += f"  run({seed}, kernel{seed}, dim3({generator.shape()}));\n"
    return f"{kind.prelude}\n{kernels}int main() {{\n{launches}}}"


def main(kind: type[Generator], usage: str | None) -> None:
    if len(sys.argv) != 3:
        sys.exit(usage)
    print(program(kind, int(sys.argv[1]), int(sys.argv[2])))


if __name__ == "__main__":
    main(Generator, __doc__)
