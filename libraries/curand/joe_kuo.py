"""Packs Joe and Kuo's direction numbers into a string literal: joe_kuo.py FILE.npz OUTPUT.

For each dimension after the first, from the lowest bit of each byte: the polynomial's degree in 5
bits, its lower coefficients, and then the first numbers m[i], in i + 1 bits each.
"""

import array
import sys
import zipfile
from pathlib import Path

DIMENSIONS = 20000


def integers(archive: zipfile.ZipFile, name: str) -> "array.array[int]":
    """The data of a .npy file of 64-bit integers, whose header is one line."""
    data = archive.read(name)
    return array.array("q", data[data.index(b"\n", 10) + 1 :])


def main() -> None:
    with zipfile.ZipFile(sys.argv[1]) as archive:
        polynomials, columns = integers(archive, "poly.npy"), integers(archive, "vinit.npy")
    packed = bytearray()
    for dimension in range(1, DIMENSIONS):
        degree = polynomials[dimension].bit_length() - 1
        bits, size = degree | (polynomials[dimension] ^ 1 << degree) << 5, 5 + degree
        for i, number in enumerate(columns[dimension :: len(polynomials)][:degree]):
            bits |= number << size
            size += i + 1
        packed += bits.to_bytes((size + 7) // 8, "little")
    escapes = [f"\\{byte:o}" for byte in range(256)]
    Path(sys.argv[2]).write_text('"' + "".join(map(escapes.__getitem__, packed)) + '"\n')


if __name__ == "__main__":
    main()
