"""Prints runtime-shim/include/cuport/curand/jumps.h, the polynomials that skip subsequences."""

from collections.abc import Callable

WORD = 2**32 - 1
DEGREE = 160
Polynomial = list[int]


def xorshift_bits(count: int) -> list[int]:
    v = [1, 2, 3, 4, 5]
    bits = []
    for _ in range(count):
        t = v[0] ^ v[0] >> 2
        v = [*v[1:], (v[4] ^ v[4] << 4 ^ t ^ t << 1) & WORD]
        bits.append(v[4] & 1)
    return bits


def characteristic(bits: list[int]) -> Polynomial:
    """The coefficients of the shortest recurrence of `bits`, by Berlekamp and Massey's method."""
    current, previous, length, window = 1, 1, 0, 0
    for n, bit in enumerate(bits):
        window = window << 1 | bit
        previous <<= 1
        if (current & window).bit_count() % 2:
            corrected = current ^ previous
            if 2 * length <= n:
                previous, length = current, n + 1 - length
            current = corrected
    return [current >> length - i & 1 for i in range(length)]


def multiply(a: Polynomial, b: Polynomial, recurrence: Polynomial, modulus: int) -> Polynomial:
    total = [0] * len(a)
    for factor in reversed(a):
        terms = zip([0, *total[:-1]], recurrence, b, strict=True)
        total = [(lower + total[-1] * c + factor * term) % modulus for lower, c, term in terms]
    return total


def jumps(recurrence: Polynomial, modulus: int, doublings: int) -> list[Polynomial]:
    """x^(2^doublings n), for each n that is 1, 2 or 3 times a power of 4 below 2^64."""
    power = [0, 1] + [0] * (len(recurrence) - 2)
    for _ in range(doublings):
        power = multiply(power, power, recurrence, modulus)
    table = []
    for _ in range(32):
        square = multiply(power, power, recurrence, modulus)
        table += [power, square, multiply(square, power, recurrence, modulus)]
        power = multiply(square, square, recurrence, modulus)
    return table


def packed(bits: Polynomial) -> list[int]:
    return [sum(bits[start + i] << i for i in range(32)) for start in range(0, DEGREE, 32)]


def row(words: list[int]) -> str:
    return "{" + ", ".join(f"0x{word:08x}" for word in words) + "}"


def print_table(name: str, words: Callable[[int], list[int]]) -> None:
    print(f"\n#define {name} {{ \\")
    for i in range(96):
        print(f"  {' ' if i % 3 else '{'}{row(words(i))}{'}' if i % 3 == 2 else ''}, \\")
    print("}")


def main() -> None:
    recurrence = characteristic(xorshift_bits(2 * DEGREE))
    xorwow = jumps(recurrence, 2, 67)
    first = jumps([-810728, 1403580, 0], 2**32 - 209, 76)
    second = jumps([-1370589, 0, 527612], 2**32 - 22853, 76)
    print("// Written by libraries/curand/jumps.py. Entry [i][j] skips (j + 1) 4^i subsequences.")
    print("#pragma once\n// clang-format off\n")
    print(f"#define CUPORT_XORWOW_MODULUS {row(packed(recurrence))}")
    print_table("CUPORT_XORWOW_JUMPS", lambda i: packed(xorwow[i]))
    print_table("CUPORT_MRG_JUMPS", lambda i: first[i] + second[i])


if __name__ == "__main__":
    main()
