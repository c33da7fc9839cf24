// Corners of C++ that C does not have, or orders differently, give the host compiler's values.
// RUN: %cuport-nvcc %s -w -o %t
// RUN: %t
// RUN: %if intel %{ %on-intel %t %}
#include "../Inputs/both_sides.h"
#include <cfloat>

struct Boxed { int v; BOTH Boxed(int x) { v = x; } };
struct Digits {
  int v;
  BOTH Digits &add(const Boxed &digit) { v = v * 10 + digit.v; return *this; }
  BOTH void operator+=(int digit) { v = v * 10 + digit; }
};
BOTH void operator-=(Digits &digits, int digit) { digits.v -= digit; }
struct Pair { int a; BOTH Pair(int x, Boxed) { a = x; } };
BOTH int advance(int &i) { return ++i; }
BOTH int twice(const int x) { return 2 * x; }
BOTH int thrice(int x) { return 3 * x; }

BOTH void order(Results &results, int one) {
  Digits d[4] = {};
  int i = 0;
  d[i].add(Boxed(++i));
  SAME(d[0].v);
  d[i] += advance(i);
  SAME(d[2].v);
  d[i] -= advance(i);
  SAME(d[3].v);
  SAME(Pair{i, Boxed(++i)}.a);
  int (*table[])(int) = {thrice, twice, thrice};
  i = one;
  SAME(table[i](Boxed(++i).v));
  for (i = 9; const int half = i / 2; i -= half)
    SAME(i);
}

struct Cell { int v = 7; };
#ifdef __CUDA_ARCH__
#define VARIABLE __device__
#else
#define VARIABLE
#endif
VARIABLE const float gain = 2.5f;
BOTH __noinline__ const float &gainItself() { return gain; }
struct Shape { int sides = 3; BOTH virtual int area() const { return sides; } };
struct Labelled { BOTH virtual int label() const { return 1; } };
struct Square : Shape, Labelled {
  BOTH int area() const override { return sides * sides; }
  BOTH int label() const override { return sides + 1; }
};
VARIABLE Square square;
VARIABLE int Shape::*member = &Shape::sides;
VARIABLE int (Shape::*method)() const = &Shape::area;

BOTH void constants(Results &results, int one) {
  static const Cell cells[2][2] = {};
  SAME(cells[one][one].v);
  float best = 1e100;
  SAME(best > FLT_MAX);
  SAME(gainItself() * 2);
  SAME(L"abc"[one] + u"xyz"[2 * one]);
  char *text = new char[4]{"ab"};
  SAME(text[1] + text[3]);
  delete[] text;
  const Labelled *labelled = one ? &square : nullptr;
  SAME(labelled->label() * 100 + (square.*method)() * 10 + square.*member);
  for (int c : {'0' + one, 'a' + one, ' ' + one})
    switch (c) {
    case '0' ... '9': SAME(1); break;
    case 'a' ... 'f': SAME(2); break;
    default: SAME(3);
    }
  SAME(__builtin_popcount(7 * one) + __builtin_clzll(one) * 10 + __builtin_ffs(8 * one) * 1000);
}

// Each constructor and destructor notes what a virtual call reaches, and what the shared base holds.
struct Root {
  long long *log;
  int id;
  BOTH void note() { *log = (*log * 31 + name() * 10 + id) % 1000000007; }
  BOTH Root(long long *log, int id) : log(log), id(id) { note(); }
  BOTH virtual ~Root() { note(); }
  BOTH virtual int name() { return 1; }
  BOTH virtual int side() { return 0; }
  BOTH virtual Root *self() { return this; }
};
struct Left : virtual Root {
  char left = 2;
  BOTH Left(long long *log) : Root(log, 2) { note(); }
  BOTH ~Left() { note(); }
  BOTH int name() override { return left; }
};
struct Right : virtual Root {
  double right = 3;
  BOTH Right(long long *log) : Root(log, 3) { note(); }
  BOTH ~Right() { note(); }
  BOTH int name() override { return right; }
  BOTH int side() override { return right + id; }
};
struct Diamond : Left, Right {
  BOTH Diamond(long long *log) : Root(log, 4), Left(nullptr), Right(nullptr) { note(); }
  BOTH int name() override { return left * right; }
  BOTH Diamond *self() override { return this; }
};
struct Heir : Cell, Diamond { BOTH Heir(long long *log) : Root(log, 5), Diamond(nullptr) {} };
struct Interface { BOTH virtual int get() = 0; };
struct Getter : virtual Interface { int v = 8; BOTH int get() override { return v; } };
struct User : virtual Interface, virtual Cell { BOTH int use() { return get() + Cell::v; } };
struct Both : User, Getter {};

BOTH void virtualBases(Results &results, int one) {
  long long log = 0;
  {
    Heir heir(&log);
    Right alone(&log);
    for (Right *right : {&alone, (Right *)&heir}) {
      Root *root = right;
      SAME(root->name() * 1000 + root->side() * 10 + root->self()->id);
      SAME((char *)root - (char *)right);
    }
    Diamond copy = heir;
    copy.id++;
    SAME(copy.side() * 10 + heir.id);
    heir.Left::operator=(copy);
    SAME(heir.id);
    Root *none = one ? nullptr : &alone;
    SAME(none == nullptr);
    delete static_cast<Root *>(new Heir(&log));
  }
  SAME(log);
  Both both = Both();
  SAME(both.use());
}

typedef unsigned __int128 u128;
struct Wide { char tag; __int128 value; };
#define SAME_WIDE(...) SAME(__VA_ARGS__), SAME((__VA_ARGS__) >> 64)

template <class T> BOTH __noinline__ unsigned long long mix(T a, T b, int count) {
  T c = a;
  c *= b, c -= 5, c >>= count, c++, --c, c ^= ~b;
  T all[] = {a + b, a - b, a * b, a / b, a % b, a << count, a >> count, -a, (a & b) | 9, c,
             T((a < b) + 2 * (a == b) + 4 * !a + 8 * (a >= 7)), T((double)(a / 4)), T((float)(b / 4))};
  unsigned long long hash = 0;
  for (T value : all)
    hash = (hash * 1000003 + (unsigned long long)value) * 1000003 + (unsigned long long)(value >> 64);
  return hash;
}

BOTH void wideIntegers(Results &results, int one) {
  static const u128 values[] = {1, 12345, ~0ULL, (u128)1 << 64, ((u128)0x9e3779b97f4a7c15 << 61) + 77,
                                ~(u128)0 - 40, ((u128)1 << 100) + ((u128)1 << 47) + 1};
  for (u128 a : values) {
    unsigned long long hash = 0;
    for (int i = 0; i < 7; i++) {
      int count = i == 6 ? 64 : i * 25;
      hash = hash * 31 + mix(a, values[i], count) + mix<__int128>(a, values[i], count) * 7;
    }
    SAME(hash);
  }
  Wide w{1, -one};
  w.value *= 1ULL << 63;
  w.value += 0.5;
  SAME_WIDE(w.value);
  int small = 100;
  small /= (__int128)7 * one;
  SAME(small << (u128)one);
  SAME_WIDE(values[(u128)one] + *(values + (__int128)3) + sizeof w);
}

// Libraries of big numbers leave the carry from one `asm` statement, even one function, to the next.
__device__ void addLow(unsigned *to, unsigned x, bool first) {
  asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(to[first ? 0 : 1]) : "r"(x));
}
BOTH unsigned long long addInHalves(unsigned long long a, unsigned long long b) {
#ifdef __CUDA_ARCH__
  unsigned halves[] = {(unsigned)a, (unsigned)(a >> 32)};
  addLow(halves, b, true);
  asm volatile("addc.u32 %0, %0, %1;" : "+r"(halves[1]) : "r"((unsigned)(b >> 32)));
  return (unsigned long long)halves[1] << 32 | halves[0];
#else
  return a + b;
#endif
}

BOTH void compute(Results &results) {
  int one = results.count + 1;
  order(results, one);
  constants(results, one);
  virtualBases(results, one);
  wideIntegers(results, one);
  SAME(addInHalves(0x1ffffffff, one));
  SAME(addInHalves(0x1fffffff0, one));
}
