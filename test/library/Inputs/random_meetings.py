"""Like random_kernels.py, but the kernels are smaller, and threads also meet at different calls,
wait for each other in loops, jump into statements, and use partitions and PTX's barriers.

usage: random_meetings.py FIRST_SEED COUNT
"""

from collections.abc import Callable
from dataclasses import replace

import random_kernels
from random_kernels import BLOCK, THREAD, WARP, Scope

PRELUDE = """#include <cooperative_groups.h>
namespace cg = cooperative_groups;

// Words of `tile` beyond those of the threads.
#define LOCK (tile + most)
#define FLAG (*(volatile unsigned *)(tile + most + 1))
#define MAIL (*(volatile unsigned *)(tile + most + 2))

template <class Action> struct Finally {
  Action action;
  __device__ ~Finally() { action(); }
};
template <class Action> __device__ Finally<Action> finally(Action action) { return {action}; }
"""

# Writes one call of an operation, each time with other operands.
Call = Callable[[], str]


class Generator(random_kernels.Generator):
    prelude = "#define EXTRA_WORDS 3\n" + random_kernels.PRELUDE + PRELUDE
    opening = " if (t == 0) *LOCK = 0;"

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.budget = self.number(1, 2)
        self.may_exit = self.number(0, 1) == 0
        self.block_shape = super().shape()
        self.has_whole_warps = not self.may_exit and self.block_shape not in ("40", "5, 7, 2")
        # The other kernels keep to the shapes that may be proven simple.
        self.is_plain = self.number(0, 3) == 0

    def shape(self) -> str:
        return self.block_shape

    def warp_call(self, mask: str) -> Call:
        """`live` holds the lanes that are there."""
        k = self.number(1, 7)

        def shuffled(call: str, source: str) -> str:
            return f"{{ unsigned got = {call}; if (live >> ({source}) & 1) b += got; }}"

        def value() -> str:
            return self.pick("a", "a * 3", "int(a + b)", "b ^ t")

        def ptx_shuffle() -> str:
            text = f'"shfl.sync.bfly.b32 %0, %1, {k}, 31, %2;"'
            asm = f'asm volatile({text} : "=r"(own) : "r"({value()}), "r"({mask}));'
            return f"{{ unsigned own; {asm} {shuffled('own', f'lane ^ {k}')} }}"

        def exchange() -> str:
            read = f"if (live >> (lane ^ {k}) & 1) b += lanes[t ^ {k}];"
            return f"{{ lanes[t] = {value()}; __syncwarp({mask}); {read} __syncwarp({mask}); }}"

        return self.random.choice(
            [
                lambda: shuffled(f"__shfl_xor_sync({mask}, {value()}, {k})", f"lane ^ {k}"),
                lambda: shuffled(f"__shfl_sync({mask}, a * 0x10001ull, {k}) >> 9", f"{k}"),
                lambda: f"b += __ballot_sync({mask}, {self.pick('a', 't')} & {k});",
                lambda: f"b += __match_any_sync(live, {self.pick('a', 'b')} >> 30);",
                lambda: f"b += __reduce_add_sync(live, unsigned({value()}));",
                ptx_shuffle,
                exchange,
            ]
        )

    def block_call(self) -> Call:
        sync = self.pick("__syncthreads();", 'asm volatile("bar.sync 1;" ::: "memory");')

        def exchange() -> str:
            read = f"b += tile[(t + {self.number(1, 70)}) % n];"
            return f"{{ tile[t] = a + {self.number(0, 9)}; {sync} {read} {sync} }}"

        def count() -> str:
            return f"b += __syncthreads_count(a & {self.pick('4', '16')});"

        return self.random.choice([exchange, exchange, count])

    def apart(self, scope: Scope) -> str:
        """All that are here make one call each, but at different places."""
        is_block = scope.level == BLOCK and self.number(0, 1) == 0
        call = self.block_call() if is_block else self.warp_call(scope.mask)
        role = f"warp + {self.number(0, 5)}" if is_block else self.value(scope, THREAD)
        step, label = self.compute, self.name("label")
        early = f"if (role == 0) {{ {call()} return; }} {step()} {call()}"
        cleanup = f"auto last = finally([&] {{ {call()} }}); if (role == 1) return; {step()}"
        forms = [
            f"if (role) {call()} else {{ {step()} {call()} }}",
            f"if (role == 1) {call()} {step()} if (role != 1) {call()}",
            f"switch (role) {{ case 0: {step()} case 1: {call()} break; default: {call()} }}",
            f"[&] {{ {early} }}();",
            f"[&] {{ {cleanup} }}();",
            f"for (unsigned i = 0; i < 3; i++) {{ if (i == role) {call()} {step()} }}",
            f"for (unsigned i = 0; i <= role; i++) {{ {step()} if (i < role) continue; {call()} }}",
            f"for (unsigned i = 0; i < role; i++) {call()} for (; role < 2; role++) {call()}",
            f"if (role) goto {label}; {call()} {label}: {step()} if (role) {call()}",
        ]
        if is_block and scope.in_kernel and self.may_exit:
            forms.append(f"if (role == 0) {{ {call()} FINISH; return; }} {call()}")
        live = "" if is_block else f"unsigned live = __ballot_sync({scope.mask}, 1);"
        return f"{{ {live} unsigned role = ({role}) % 3;\n{self.pick(*forms)} }}"

    def lock(self, _: Scope) -> str:
        total = "((volatile unsigned *)out)[blocks * most + blockIdx.x]"
        pause = self.pick("", "__syncwarp(1u << lane);")
        work = f"__threadfence(); unsigned old = {total}; {pause} {total} = old + a;"
        inside = f"{work} __threadfence(); atomicExch(LOCK, 0);"
        take, label = self.pick("atomicCAS(LOCK, 0, 1)", "atomicExch(LOCK, 1)"), self.name("label")
        return self.pick(
            f"{{ while ({take}) {{}} {inside} }}",
            f"for (bool done = false; !done;) if (!{take}) {{ {inside} done = true; }}",
            f"for (;;) {{ unsigned held = {take}; if (held) continue; {inside} break; }}",
            f"{{ {label}: if ({take}) goto {label}; {inside} }}",
        )

    def hand_over(self, scope: Scope) -> str:
        """Threads wait for one that comes later in the source, and in the block."""
        flag = self.pick("FLAG", "atomicAdd(tile + most + 1, 0)")
        receive = "__threadfence_block(); b += MAIL;"
        send = "MAIL = a; __threadfence_block();"
        form = self.pick(
            f"if (t != n - 1) {{ while (!{flag}) {{}} {receive} }} else {{ {send} FLAG = 1; }}",
            f"unsigned turn = (n - 1) / 32 - warp; while ({flag} != turn) {{}} {receive} "
            f"__syncwarp({scope.mask}); if (lane == 0) {{ {send} FLAG = turn + 1; }}",
            f"if (warp == 0 && n > 32) {{ while (!__any_sync(~0u, {flag})) {{}} __syncwarp(); "
            f"while (!FLAG) {{}} {receive} }} else if (t == n - 1) {{ {send} FLAG = 1; }}",
        )
        reset = "if (t == 0) { MAIL = 7; FLAG = 0; } __syncthreads();"
        return f"{{ {reset}\n{form}\n__syncthreads(); }}"

    def jump_in(self, scope: Scope) -> str:
        """A `case` inside a loop, a branch or a block."""
        level = self.number(THREAD, BLOCK)
        inner = replace(scope, level=min(scope.level, level), depth=scope.depth + 2)
        first, second = (self.block(inner) if level > THREAD else self.compute() for _ in range(2))
        body = f"{{ {first} }} case 1: {{ {second} }}"
        form = self.pick(
            f"do {{ {body} }} while (--rounds);",
            f"for (; rounds; rounds--) {{ {body} }}",
            f"if (rounds > 1) {{ {body} }}",
            f"{{ {body} }}",
        )
        rounds = f"unsigned rounds = {self.value(scope, level)} % 2 + 1;"
        return f"{{ {rounds} switch ({self.value(scope, level)} % 2) {{ case 0: {form} }} }}"

    def named_barriers(self, _: Scope) -> str:
        def ptx(text: str) -> str:
            return f'asm volatile("{text};" ::: "memory");'

        def pair(verb: str, number: int) -> str:
            return ptx(f"{self.pick('bar', 'barrier')}.{verb} {number}, 64")

        red = "{ .reg .pred p; setp.ne.u32 p, %1, 0; bar.red.popc.u32 %0, 2, p; }"
        both = f"tile[t] = a; {pair('sync', 3)} b += tile[t ^ 33]; {pair('sync', 3)}"
        return self.pick(
            f"if (n >= 64 && warp == 0) {{ {pair('sync', 4)} b += tile[t + 32]; }}\n"
            f"if (warp == 1) {{ tile[t] = a; {pair('arrive', 4)} }} __syncthreads();",
            f"if (n >= 64 && warp < 2) {{ {both} }} __syncthreads();",
            f'{{ unsigned c; asm volatile("{red}" : "=r"(c) : "r"(a & 8) : "memory"); b += c; }}',
        )

    def partition(self, _: Scope) -> str:
        split = self.pick(
            "labeled_partition(whole, int(a >> 30))", "binary_partition(whole, a & 64)"
        )
        return (
            "{ auto whole = cg::tiled_partition<32>(cg::this_thread_block()); "
            f"auto part = cg::{split}; "
            "b += part.meta_group_rank() * 64 + part.meta_group_size() + part.thread_rank(); }"
        )

    def statement(self, scope: Scope) -> str:
        if self.budget <= 0 or self.is_plain or self.number(0, 1):
            return super().statement(scope)
        forms: list[Callable[[Scope], str]] = [self.apart] * 6
        forms += [self.jump_in] * (scope.depth < 2) * 2
        if scope.in_kernel:
            forms.append(self.lock)
        if scope.level == BLOCK and not self.may_exit:
            forms += [self.hand_over] * 2 + [self.named_barriers] * self.has_whole_warps * 3
        if scope.level >= WARP and self.has_whole_warps:
            forms.append(self.partition)
        form = self.random.choice(forms)
        self.budget -= form != self.jump_in
        return form(scope)

    def block(self, scope: Scope) -> str:
        return f"{self.statement(scope)}\n{self.compute()}\n"


if __name__ == "__main__":
    random_kernels.main(Generator, __doc__)
