"""Writes random C++ that runs on both the host and the device, and compares the two.

usage: random_programs.py FIRST_SEED COUNT > programs.cu

The programs have no undefined behaviour, and side effects only where C++ orders them, so the
host compiler's result is the right one.
"""

import random
import sys

PRELUDE = """\
#include <cstdio>
#define BOTH __host__ __device__
#define SLOTS 4
using u32 = unsigned;
BOTH inline u32 note(u32 &log, u32 value) { log = log * 31 + value; return value; }
struct Trace {
  u32 &log;
  u32 id;
  BOTH Trace(u32 &log, u32 id) : log(log), id(id) { note(log, id); }
  BOTH Trace(const Trace &other) : log(other.log), id(other.id + 1) { note(log, id); }
  BOTH ~Trace() { note(log, ~id); }
  BOTH explicit operator bool() const { return id & 1; }
};
BOTH inline Trace traced(u32 &log, u32 id) { Trace made(log, id); made.id ^= 5; return made; }
BOTH inline u32 consume(Trace given) { return given.id++; }
template <class T, int N> struct Vec {
  T v[N];
  BOTH T &operator[](u32 i) { return v[i % N]; }
  BOTH T *begin() { return v; }
  BOTH T *end() { return v + N; }
  BOTH Vec &operator+=(const Vec &o) { for (int i = 0; i < N; i++) v[i] += o.v[i]; return *this; }
  BOTH friend Vec operator+(Vec a, const Vec &b) { return a += b; }
};
struct Pair {
  u32 a, b;
  BOTH Pair(u32 a, u32 b) : a(a), b(b) {}
};
struct Bits { u32 low : 5; int middle : 9; u32 high : 13; };
union Word { u32 whole; unsigned char bytes[4]; };
struct Padded { long long wide = 3; char tail = 1; };
struct Reuser : Padded { unsigned char extra = 7; };
struct Shape {
  u32 size;
  BOTH Shape(u32 size) : size(size) {}
  BOTH virtual u32 area(u32 x) const { return size + x; }
};
struct Tag { u32 tag = 9; BOTH virtual u32 label() const { return tag; } };
struct Square : Tag, Shape {
  using Shape::Shape;
  BOTH u32 area(u32 x) const override { return size * size + x + label(); }
};
BOTH inline u32 twice(u32 x) { return 2 * x; }
BOTH inline u32 invert(u32 x) { return ~x; }
"""

CASTS = ["unsigned char", "signed char", "short", "unsigned short", "int", "long long", "bool"]


class Program:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.names = 0
        self.functions = []

    def pick(self, *options):
        option = self.random.choice(options)
        return option() if callable(option) else option

    def fresh(self):
        self.names += 1
        return self.pick("v", "local", "step", "temporary_") + str(self.names)

    def pointer(self):
        name = self.pick(*self.pointers)
        return self.pick(name, name, lambda: f"({self.pure(0)} & 1 ? {name} : {self.pointer()})")

    def place(self):
        name = self.pick(*self.places)
        return self.pick(
            name,
            name,
            lambda: f"{self.pointer()}[{self.pure(0)} % SLOTS]",
            lambda: f"*({self.pointer()} + {self.random.randrange(4)})",
            lambda: f"({self.pure(0)} & 2 ? {name} : {self.pick(*self.places)})",
        )

    def pure(self, depth=2):
        """A `u32` with no side effect."""
        if depth == 0:
            return self.pick(*self.places, f"{self.random.randrange(40)}u", "0xfffffff7u")

        def sub():
            return self.pure(depth - 1)

        return self.pick(
            self.place,
            lambda: f"({sub()} {self.pick('+', '-', '*', '^', '|', '&')} {sub()})",
            lambda: f"({sub()} {self.pick('/', '%')} ({sub()} | 1))",
            lambda: f"({sub()} {self.pick('<<', '>>')} {sub()} % 32)",
            lambda: (
                f"u32(({self.pick(*CASTS)}){sub()} {self.pick('<', '==', '>>  1 ^', '/ 3 &')} "
                f"({self.pick(*CASTS)}){sub()})"
            ),
            lambda: f"({sub()} > {sub()} ? {sub()} : {self.pick('-', '~')}{sub()})",
            lambda: f"u32(({sub()} & 255) * 0.5f)",
            lambda: f"Pair({sub()}, {sub()}).{self.pick('a', 'b')}",
            lambda: f"(Vec<u32, 2>{{{sub()}, {sub()}}} + Vec<u32, 2>{{{sub()}}})[{sub()}]",
            lambda: f"({sub()} & 4 ? twice : invert)({sub()})",
            lambda: f"u32({self.pointer()} == {self.pointer()})",
            lambda: f"Square({sub()}).area({sub()})",
        )

    def effectful(self, depth=2):
        """A `u32` whose side effects happen in an order that C++17 fixes."""
        if depth == 0:
            return self.pure(1)

        def sub():
            return self.effectful(depth - 1)

        return self.pick(
            self.pure,
            lambda: f"note(log, {sub()})",
            lambda: f"({self.place()}){self.pick('++', '--')}",
            lambda: f"({self.place()} {self.pick('=', '+=', '^=', '*=')} {self.pure(1)})",
            lambda: f"u32({sub()} {self.pick('&&', '||')} {sub()})",
            lambda: f"u32({sub()} & 1 ? u32({sub()}) : u32({sub()}))",
            lambda: f"((void){sub()}, u32({sub()}))",
            lambda: f"Trace(log, {sub()}).id",
            lambda: f"u32(bool(traced(log, {sub()})))",
            lambda: f"consume(Trace(log, {sub()}))",
            lambda: f"Vec<u32, 2>{{u32({sub()}), u32({sub()})}}.v[{self.random.randrange(2)}]",
            self.call,
        )

    def call(self):
        if not self.functions:
            return self.pure()
        name = self.pick(*self.functions)
        return f"{name}({self.pointer()}, {self.pointer()}, {self.place()}, log, 2)"

    def block(self, depth, in_loop, places=()):
        outer = self.places, self.pointers
        self.places, self.pointers = [*self.places, *places], [*self.pointers]
        lines = [self.statement(depth, in_loop) for _ in range(self.random.randint(1, 3))]
        self.places, self.pointers = outer
        return "{\n" + "\n".join(lines) + "\n}"

    def declaration(self):
        name, first, second = self.fresh(), self.effectful(), self.pure()
        text, places, pointers = self.pick(
            (f"u32 {name} = {first};", [name], []),
            (f"u32 &{name} = {self.place()};", [name], []),
            (f"u32 *{name} = {self.pointer()};", [], [name]),
            (f"u32 {name}[SLOTS] = {{{second}, 3}};", [], [name]),
            (f"Trace {name}(log, {first});", [f"{name}.id"], []),
            (f"Trace {name} = {second} & 1 ? traced(log, 1) : Trace(log, 2);", [f"{name}.id"], []),
            (f"const Trace &{name} = traced(log, {first});", [], []),
            (f"Span {name}{{{self.pointer()}}};", [f"{name}.at(1)"], [f"{name}.data"]),
            (f"auto [{name}, {name}b] = Pair({second}, 4);\nnote(log, {name}b += {name});", [], []),
            (f"uint2 {name} = {{{second}, 1}};", [f"{name}.x", f"{name}.y"], []),
            (f"Word {name}{{{second}}};\n{name}.bytes[1] += 200;", [f"{name}.whole"], []),
        )
        self.places += places
        self.pointers += pointers
        return text

    def idiom(self):
        name, value, pure = self.fresh(), self.effectful(), self.pure()
        field = self.pick("low", "high")
        return self.pick(
            f"Bits {name} = {{1, -2, 3}};\n{name}.{field} += {pure};\n{name}.middle -= {name}.low++;"
            f"\nnote(log, {name}.low + {name}.middle * 3 + {name}.high);",
            f"Reuser {name};\n{name}.extra = {value};\nstatic_cast<Padded &>({name}) = Padded{{4, 2}};"
            f"\nnote(log, {name}.extra + {name}.tail);",
            f"Square {name}({value});\nShape {name}b(2);\n"
            f"note(log, ({pure} & 1 ? &{name} : &{name}b)->area(1));",
            f"auto {name} = [&, copy = {pure}](auto by) mutable {{ copy += by; return {value}; }};"
            f"\nnote(log, {name}(1));\n{name}(2ull);",
            f"u32 *{name} = {self.pointer()}, *{name}b = {self.pointer()};\n"
            f"exchange({name}, {name}b);\n*{name}++ += 1;\nnote(log, *{name} + *{name}b);",
        )

    def statement(self, depth, in_loop):
        def block(loop=in_loop, places=()):
            return self.block(depth - 1, loop, places)

        i = self.fresh()
        jump = self.pick("break", "continue") if in_loop else f"return u32({self.pure(1)})"
        simple = [
            self.declaration,
            self.declaration,
            self.idiom,
            lambda: f"note(log, {self.effectful(3)});",
            lambda: f"{self.pick(*self.places)} = u32({self.effectful()});",
            lambda: f"if ({self.effectful()} % 4 == 0) {jump};",
        ]
        nested = [
            lambda: f"if ({self.effectful()} & 1) {block()} else {block()}",
            lambda: (
                f"for (u32 {i} = 0; {i} < 3 && {self.effectful(1)} != 7; "
                f"{i}++, (void){self.effectful(1)}) {block(True)}"
            ),
            lambda: f"{{ u32 {i} = 0; do {block(True)} while (++{i} < 3 && {self.effectful()}); }}",
            lambda: f"for (u32 &{i} : Vec<u32, 2>{{{self.pure()}}}) {block(True, [i])}",
            lambda: (
                f"switch ({self.effectful()} % 3) {{ case 0: {block()} case 1: {block()} break; "
                f"default: {block()} }}"
            ),
        ]
        return self.pick(*simple, *(nested if depth else []))

    def function(self, name):
        self.places, self.pointers = ["x", "own"], ["p", "q"]
        body = self.block(2, False)
        again = f"if (depth && x & 1) own += {name}(q, p, x, log, depth - 1);"
        text = (
            f"BOTH u32 {name}(u32 *p, u32 *q, u32 &x, u32 &log, int depth) {{\nu32 own = x + 1;\n"
            f"{body}\n{self.pick(again, '', '', '')}\nreturn own;\n}}\n"
        )
        self.functions.append(name)
        return text


def program(seed):
    writer = Program(seed)
    return f"""\
namespace seed{seed} {{
struct Span {{ u32 *data; BOTH u32 &at(u32 i) const {{ return data[i]; }} }};
BOTH void exchange(u32 *&a, u32 *&b) {{ u32 *old = a; a = b; b = old; }}
{writer.function("first")}{writer.function("second")}
BOTH u32 run(u32 *global, u32 *shared) {{
  u32 log = 0, mine[SLOTS] = {{5, 6, 7, 8}};
  for (u32 i = 0; i < SLOTS; i++) global[i] = i + {seed}, shared[i] = i * i;
  note(log, second(global, shared, mine[0], log, 2));
  note(log, first(mine, global, shared[1], log, 2));
  for (u32 i = 0; i < SLOTS; i++) note(log, global[i] + 3 * shared[i] + 5 * mine[i]);
  return log;
}}
__global__ void kernel(u32 *global) {{
  __shared__ u32 shared[SLOTS];
  global[SLOTS] = run(global, shared);
}}
}}
"""


def main():
    first, count = map(int, sys.argv[1:])
    seeds = range(first, first + count)
    print(PRELUDE, *map(program, seeds), sep="")
    print("int main() {\n  u32 *device, got, global[SLOTS], shared[SLOTS], equal = 0;")
    print("  cudaMalloc(&device, sizeof(u32) * (SLOTS + 1));")
    for seed in seeds:
        print(f"""\
  seed{seed}::kernel<<<1, 1>>>(device);
  cudaMemcpy(&got, device + SLOTS, sizeof got, cudaMemcpyDeviceToHost);
  got == seed{seed}::run(global, shared) ? equal++ : printf("seed {seed} differs\\n");""")
    print(f'  printf("%u of {count} equal\\n", equal);\n  return equal != {count};\n}}')


if __name__ == "__main__":
    main()
