"""Compares every maths function and intrinsic with CUDA's. docs/accuracy.md gives the method.

functions.py program              print the CUDA program, which writes its results to stdout
functions.py record CUDA          print the short record of CUDA's results that the tests keep
functions.py check RECORD PORT    compare a port's results with that record
functions.py measure CUDA PORT... print each function's largest difference, as a table
"""

import math
import struct
import sys
import zlib
from array import array
from collections.abc import Sequence
from pathlib import Path

from function_calls import Call, all_calls

INPUTS = 2048
RECORDED = 64
BATCH = 60
HEADER = "cuport function record 1"
# The struct format of the bits and of the number, and the bits in its significand.
FORMATS = {"f": ("I", "f", 24), "d": ("Q", "d", 53), "h": ("H", "e", 11), "b": ("I", "f", 8)}


def program(calls: list[Call]) -> None:
    print('#include "function_inputs.h"')
    print("#define RESULT(x) *out = bitsOf(x), out += inputCount")
    batches = [calls[i : i + BATCH] for i in range(0, len(calls), BATCH)]
    for i, batch in enumerate(batches):
        print(f"__global__ void batch{i}(const Input *inputs, Word *out) {{")
        print("  const Input &in = inputs[blockIdx.x];\n  out += blockIdx.x;")
        for call in batch:
            print(f"  {{ {call.code} }}")
        print("}")
    table = ", ".join(f"{{batch{i}, {len(batch)}}}" for i, batch in enumerate(batches))
    print(f"int main() {{\n  const Batch batches[] = {{{table}}};\n  return runAll(batches);\n}}")


def read_results(path: str, calls: list[Call]) -> list["array[int]"]:
    words = array("Q", Path(path).read_bytes())
    if len(words) != len(calls) * INPUTS:
        sys.exit(f"{path} does not hold the results of {len(calls)} functions")
    return [words[i : i + INPUTS] for i in range(0, len(words), INPUTS)]


def difference(call: Call, expected: int, found: int) -> float:
    """In units of the last place; infinite if only one of the two is NaN."""
    bits, number, precision = FORMATS[call.approximate]
    shift = 16 if call.approximate == "b" else 0
    a, b = (struct.unpack(number, struct.pack(bits, x << shift))[0] for x in (expected, found))
    if math.isnan(a) or math.isnan(b):
        return math.inf
    if call.absolute and abs(a) < 1:
        return float(abs(a - b) * 2 ** (precision - 1))
    sign = 1 << (8 * struct.calcsize(bits) - 1 - shift)
    expected, found = (sign - x if x & sign else x for x in (expected, found))
    return abs(expected - found)


def largest_difference(call: Call, expected: Sequence[int], found: Sequence[int]) -> float:
    differing = [(a, b) for a, b in zip(expected, found, strict=False) if a != b]
    if not call.approximate:
        return math.inf if differing else 0
    return max((difference(call, a, b) for a, b in differing), default=0)


def summary(call: Call, results: "array[int]") -> list[int]:
    return list(results[:RECORDED]) if call.approximate else [zlib.crc32(results.tobytes())]


def record(calls: list[Call], cuda: str) -> None:
    print(HEADER)
    for call, results in zip(calls, read_results(cuda, calls), strict=True):
        print(f"{call.label}: {' '.join(f'{x:x}' for x in summary(call, results))}")


def check(calls: list[Call], recorded: str, port: str) -> None:
    header, *lines = Path(recorded).read_text().splitlines()
    assert header == HEADER
    expected = {label: text.split() for label, text in (line.split(": ") for line in lines)}
    failures = []
    for call, results in zip(calls, read_results(port, calls), strict=True):
        if call.label not in expected:
            failures.append(f"{call.label}: not recorded")
            continue
        wanted = [int(word, 16) for word in expected[call.label]]
        if (largest := largest_difference(call, wanted, summary(call, results))) > call.limit:
            failures.append(f"{call.label}: differs by {largest:g}")
    if failures:
        sys.exit("\n".join(failures))
    print(f"{len(calls)} functions agree with CUDA")


def measure(calls: list[Call], cuda: str, ports: list[str]) -> None:
    columns = [read_results(path, calls) for path in [cuda, *ports]]
    for call, expected, *found in zip(calls, *columns, strict=True):
        largest = [largest_difference(call, expected, each) for each in found]
        if any(largest):
            cells = [str(math.ceil(x)) if x < 1e6 else "differs" for x in largest]
            print(f"| `{call.label}`{' *' * call.absolute} | {' | '.join(cells)} |")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["program"]:
            program(all_calls())
        case ["record", cuda]:
            record(all_calls(), cuda)
        case ["check", recorded, port]:
            check(all_calls(), recorded, port)
        case ["measure", cuda, *ports]:
            measure(all_calls(), cuda, ports)
        case _:
            sys.exit(__doc__)
