// C's corners give the host compiler's values.
// RUN: %cuport run %s -w
#include "../Inputs/both_sides.h"
#include <cfloat>
#include <climits>
#include <cstddef>
#include <cstdint>

#define SUM 10 + 5
#define SQUARE(x) x * x
#define WIDE (1LL << 40)
#define SWAP(a, b) do { int t = a; a = b; b = t; } while (0)
enum Colour { Red, Green = 5, Blue, Negative = -3 };
enum class Big : unsigned long long { Top = 1ull << 63 };
typedef unsigned char byte;
struct Inner { short s[3]; bool on; };
struct Outer { char c; Inner inner[2]; union { int i; float f; }; struct { double d; } nested; };
constexpr int kPrimes[] = {2, 3, 5, 7};
constexpr struct { int a; float b; } kConfig = {4, 1.5f};
const size_t kCount = 3;

BOTH int duff(int n) {
  int total = 0, rounds = (n + 2) / 3;
  switch (n % 3) {
  case 0: do { total += 1;
  case 2:      total += 10;
  case 1:      total += 100;
          } while (--rounds > 0);
  }
  return total;
}
BOTH int jumps(int n) {
  int total = 0;
again:
  for (int i = 0;; i++) {
    if (i == n) goto done;
    if (i > 3) { n -= 2; goto again; }
    total += i;
  }
done:
  int result = total;
  return result;
}
BOTH int rowSum(int (*rows)[3], int row) { return rows[row][0] + (*(rows + row))[2]; }
BOTH void setBoth(float *x, bool *flag) { *x = 4; *flag = 7; }

BOTH void compute(Results &results) {
  int zero = results.count, three = zero + 3;
  SAME(SUM * 2); SAME(SQUARE(SUM)); SAME(WIDE >> 38); SAME(INT_MIN); SAME(UINT_MAX); SAME(LLONG_MIN);
  SAME(FLT_MAX > 1e38f); SAME(__builtin_huge_valf() > FLT_MAX); SAME(0xffffffff + 1); SAME(017 + 0b101 + 1'000); SAME('\n' + 'a' + '\xff');
  Colour colour = Colour(Green + 1);
  SAME(colour == Blue); SAME(Negative * three); SAME(Big::Top); SAME(sizeof(Colour) + sizeof(Big));
  byte small = 250; small += 10; SAME(small); SAME(-small); SAME(~small); SAME(small << 25);
  short mixed = -7; mixed /= 2u; SAME(mixed); mixed = -7; mixed >>= 1; SAME(mixed);
  int scaled = 7; scaled *= 1.5f; SAME(scaled); SAME(-three / 2); SAME(-three % 2); SAME(-three < 2u);
  bool flag = three; flag += 2; SAME(flag); flag &= 2; SAME(flag); flag = 0.25; SAME(flag + flag);
  SAME(- -three); SAME(!!three + !zero); SAME(three - (three - 1)); SAME((float)three / 2 * 4);
  SAME((long long)three * 2000000000); SAME((unsigned)-three * 1ull); SAME(three ? 1 : 2.5);
  SAME((zero, three)); SAME(zero ?: three); SAME(({ int t = three; t * t; }));
  SAME(duff(7)); SAME(jumps(9));
  int a = 1, b = 2; SWAP(a, b); SAME(a * 10 + b); (a = 5) += 2; ++ ++b; SAME(a * 10 + b);
  { int a = b; { int b = a + 1; SAME(b); } }
  int grid[2][3] = {{1, 2, 3}, {4}}; SAME(rowSum(grid, 1) + 1[grid[0]]); SAME(&grid[1][1] - &grid[0][0]);
  Outer outer = {'x', {{{1, 2, 3}, true}}, {7}, {2.5}}, copy = outer;
  copy.inner[1] = outer.inner[0]; copy.f = 1;
  SAME(copy.inner[1].s[2] + copy.inner[1].on + outer.i + outer.nested.d); SAME(copy.i);
  SAME(sizeof(Outer) + offsetof(Outer, nested) + alignof(Outer));
  char text[8] = "a\"??/"; const char *word = zero ? "no" : "yes";
  SAME(text[1] + text[4] + text[7] + word[2] + "abc"[three - 1] + sizeof "four");
  SAME(kPrimes[three] + kPrimes[1] + kConfig.a * kConfig.b + kCount);
  static const short table[2][2] = {{1, 2}, {3}}; SAME(table[three - 2][0] + table[1][1]);
  float4 vector = make_float4(1, 2, 3, 4); setBoth(&vector.z, &flag); SAME(vector.z + flag);
  float3 triple[2] = {{1, 2, 3}, make_float3(4, 5, 6)}; SAME(((float *)triple)[4]);
  float one = 1; unsigned bits; memcpy(&bits, &one, sizeof bits); SAME(bits); SAME(*(int *)&one);
  memset(grid, 1, sizeof grid); SAME(grid[1][2]);
  void *untyped = grid; SAME(*(int *)((char *)untyped + 4)); SAME((uintptr_t)(text + 3) - (uintptr_t)text);
  int i = 0; grid[0][i++] = 9; while (int left = 3 - i++) a += left; SAME(a + grid[0][0]);
  for (int j = 0, *p = grid[0]; j < 2; j++, p++) b += *p; SAME(b);
}
