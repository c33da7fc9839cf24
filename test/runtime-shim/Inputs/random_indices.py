"""Writes a program whose kernels index a table by random arithmetic on their threads' positions.
The host works out each index too, and prints the expressions that differ.

usage: random_indices.py FIRST_SEED COUNT

A driver for CPUs turns neighbouring threads into vectors, and must tell how far apart their
indices lie.
"""

import random
import sys

THREADS, BLOCKS, REACH, PER_KERNEL = 64, 3, 1 << 16, 20
PARAMETERS = {"one": 1, "five": 5, "many": 40}
# The bits and the sign of each type.
TYPES = {"int": (32, True), "unsigned": (32, False), "long": (64, True), "size_t": (64, False)}
NARROW = {"short": (16, True), "unsigned char": (8, False)}

PRELUDE = f"""#include <cstdio>
#define PARAMETERS const int *table, int *out, int one, int five, int many
constexpr int threads = {THREADS}, blocks = {BLOCKS}, reach = {REACH};
"""

MAIN = """
int main() {
  int *table, *out, wrong = 0, count = 0;
  static int values[4 * reach];
  for (int i = 0; i < 4 * reach; i++)
    values[i] = i - 2 * reach;
  cudaMalloc(&table, sizeof values);
  cudaMalloc(&out, sizeof values);
  cudaMemcpy(table, values, sizeof values, cudaMemcpyHostToDevice);
  for (const Batch &batch : batches) {
    batch.kernel<<<blocks, threads>>>(table + 2 * reach, out, 1, 5, 40);
    cudaMemcpy(values, out, sizeof values, cudaMemcpyDeviceToHost);
    const int *found = values;
    for (const Index &index : batch.indices) {
      long sum = 0;
      for (int i = 0; i < blocks * threads; i++)
        sum += long(i + 1) * *found++;
      if (sum != index.sum)
        wrong++, puts(index.text);
      count++;
    }
  }
  printf("%d of %d wrong\\n", wrong, count);
}
"""


class Undefined(Exception):
    """The expression overflows, or divides by zero, for some thread."""


class Expression:
    def __init__(self, text: str, kind: str, values: list[int]) -> None:
        self.text, self.kind, self.values = text, kind, values

    def cast(self, kind: str) -> "Expression":
        bits, is_signed = (TYPES | NARROW)[kind]
        bias = is_signed << (bits - 1)
        values = [(value + bias) % (1 << bits) - bias for value in self.values]
        return Expression(f"({kind}){self.text}", kind if kind in TYPES else "int", values)


def apply(operator: str, a: int, b: int) -> int:
    if operator in "/%":
        if b == 0:
            raise Undefined
        quotient = abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)
        return quotient if operator == "/" else a - quotient * b
    if operator in ("<<", ">>"):
        if not 0 <= b < 32:
            raise Undefined
        return a << b if operator == "<<" else a >> b
    return {"+": a + b, "-": a - b, "*": a * b, "&": a & b, "|": a | b, "^": a ^ b}[operator]


def combine(operator: str, left: Expression, right: Expression) -> Expression:
    order = list(TYPES)
    kind = left.kind if operator in ("<<", ">>") else max(left.kind, right.kind, key=order.index)
    pairs = zip(left.cast(kind).values, right.cast(kind).values, strict=True)
    values = [apply(operator, a, b) for a, b in pairs]
    wrapped = Expression("", kind, values).cast(kind).values
    if TYPES[kind][1] and wrapped != values:
        raise Undefined
    return Expression(f"({left.text} {operator} {right.text})", kind, wrapped)


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        # A kernel that cannot tell its blocks apart gets another prelude on some drivers.
        self.sees_blocks = seed % 2
        # Its vectoriser goes wrong in other ways where indices are only added and scaled.
        self.is_linear = seed % 6 == 5

    def position(self) -> Expression:
        everyone = list(range(THREADS * BLOCKS))
        if self.sees_blocks and self.random.random() < 0.4:
            return Expression("threadIdx.x", "unsigned", [i % THREADS for i in everyone])
        if self.sees_blocks and self.random.random() < 0.7:
            return Expression("((size_t)blockIdx.x * blockDim.x + threadIdx.x)", "size_t", everyone)
        return Expression("(blockIdx.x * blockDim.x + threadIdx.x)", "unsigned", everyone)

    def uniform(self) -> Expression:
        number = self.random.choice([1, 2, 3, 4, 6, 8, 16, 31, 32, 64, 256])
        text, value = self.random.choice([*PARAMETERS.items(), *[(str(number), number)] * 5])
        return Expression(text, "int", [value] * (THREADS * BLOCKS))

    def varying(self, depth: int) -> Expression:
        if depth == 0:
            return self.position()
        inner = self.varying(depth - 1)
        if self.random.random() < 0.3:
            narrow = [] if self.is_linear else NARROW
            return inner.cast(self.random.choice([*TYPES, "int", "long", *narrow]))
        other = self.varying(depth // 2) if self.random.random() < 0.2 else self.uniform()
        operator = self.random.choice("++--*" if self.is_linear else [*"++--*//%&|^", "<<", ">>"])
        pair = (other, inner) if self.random.random() < 0.15 else (inner, other)
        return combine(operator, *pair)

    def index(self) -> Expression:
        while True:
            try:
                index = self.varying(self.random.randint(2, 6))
            except Undefined:
                continue
            index = index.cast("int") if self.random.random() < 0.5 else index
            if all(abs(value) < REACH for value in index.values):
                return index


def main(first: int, count: int) -> None:
    print(PRELUDE)
    batches = ""
    for seed in range(first, first + count):
        generator = Generator(seed)
        print(f"__global__ void kernel{seed}(PARAMETERS) {{")
        print("  out += blockIdx.x * blockDim.x + threadIdx.x;")
        batches += f"  {{kernel{seed}, {{\n"
        for row in range(PER_KERNEL):
            index = generator.index()
            if seed % 3 == 2 and row == PER_KERNEL // 2:
                print("  __syncthreads();")
            print(f"  out[{row * THREADS * BLOCKS}] = table[{index.text}];")
            total = sum((i + 1) * value for i, value in enumerate(index.values))
            batches += f'    {{"{index.text}", {total}}},\n'
        print("}")
        batches += "  }},\n"
    print("struct Index { const char *text; long sum; };")
    print(f"const struct Batch {{ void (*kernel)(PARAMETERS); Index indices[{PER_KERNEL}]; }}")
    print(f"batches[] = {{\n{batches}}};\n{MAIN}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(int(sys.argv[1]), int(sys.argv[2]))
