// C++17 and C++20 give the host compiler's values.
// RUN: %cuport run %s -w -std=c++20 --expt-relaxed-constexpr
#include "../Inputs/both_sides.h"
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <compare>
#include <functional>
#include <limits>
#include <optional>
#include <tuple>
#include <utility>

struct Log { long long digits = 0; BOTH void add(int d) { digits = digits * 7 % 1000000007 + d; } };
struct Loud {
  Log *log; int id; Loud *self = this;
  BOTH Loud(Log *log = nullptr, int id = 1) : log(log), id(id) {}
  BOTH Loud(const Loud &other) : Loud(other.log, other.id + 1) {}
  BOTH Loud(Loud &&other) : Loud(other.log, other.id + 2) { other.id = 0; }
  BOTH Loud &operator=(const Loud &other) { id = other.id + 3; return *this; }
  BOTH ~Loud() { if (log) log->add(id + (self == this)); }
};
struct Holder : Loud { Loud members[2]; int plain[2] = {4, 5}; using Loud::Loud; };
BOTH Loud make(Log *log, bool which) { if (which) return Loud(log, 5); return {log, 6}; }

struct Point {
  int x = 1, y = x + 1;
  mutable int reads = 0;
  static constexpr int kScale = 10;
  BOTH int sum() const { return ++reads, x + y; }
  BOTH int scaled(int by) { return x * by * kScale; }
  BOTH static int twice(int v) { return 2 * v; }
  BOTH auto getter() { return [*this] { return x; }; }
};
struct Version { int major; float minor; auto operator<=>(const Version &) const = default; };
template <class D> struct Countable { BOTH int count() { return static_cast<D *>(this)->n; } };
struct Sheep : Countable<Sheep> { int n = 12; };
struct Empty {};
struct Squeezed { [[no_unique_address]] Empty none; int value; };
struct A { int a = 1; BOTH virtual int f() { return a; } BOTH virtual ~A() {} };
struct B { int b = 2; BOTH virtual int g() { return b; } };
struct C : A, B { int c = 3; BOTH int f() override { return c + A::f(); } BOTH int g() override { return c * b; } };
struct Flags { bool on : 1; signed char tiny : 3; unsigned long long wide : 61; int after; };
template <int N> struct Factorial { static const int value = N * Factorial<N - 1>::value; };
template <> struct Factorial<0> { static const int value = 1; };
template <class T> constexpr T kPi = T(3.25);
template <template <class, size_t> class Box> BOTH int first() { return Box<int, 2>{8, 9}[0]; }
template <int (*F)(int)> BOTH int apply(int v) { return F(v); }
template <class... T> BOTH int product(T &&...values) { return (1 * ... * std::forward<T>(values)); }
template <class T> requires std::is_integral_v<T> BOTH T halve(T v) { return v / 2; }
consteval int cube(int v) { return v * v * v; }
BOTH int sumOf(std::initializer_list<int> values) { int s = 0; for (int v : values) s += v; return s; }
BOTH int isEven(int n);
BOTH int isOdd(int n) { return n && isEven(n - 1); }
BOTH int isEven(int n) { return !n || isOdd(n - 1); }
BOTH int walk(int depth, int *seen) {
  int mine[2] = {depth, 1};
  for (int i = 0; i < depth; i++)
    if (i != 1) *seen += walk(i, mine);
  return mine[0];
}

BOTH void compute(Results &results) {
  int zero = results.count, three = zero + 3;
  Log log;
  {
    Loud a(&log, 3), b = a, c = std::move(a), d = make(&log, three);
    b = d;
    Holder h(&log, 4); h.members[1].log = &log;
    Holder copy = h; copy = h; SAME(copy.members[1].id + copy.plain[1]);
    Loud row[3] = {{&log, 2}}; row[2].log = &log;
    for (int i = 0; i < 2; i++) { Loud inner(&log, 6); if (i) goto out; }
  out:;
  }
  SAME(log.digits);
  Loud *heap = new Loud[three]; heap[0].log = heap[2].log = &log; heap[2].id = 4; delete[] heap;
  alignas(Loud) char room[sizeof(Loud)]; Loud *placed = new (room) Loud(&log, 5); placed->~Loud();
  int *numbers = new int[4]{1, 2}; SAME(log.digits + numbers[1] + numbers[3]); delete[] numbers;

  const Point origin{.x = 4}; origin.sum(); SAME(origin.sum() * 10 + origin.reads);
  Point p; int Point::*field = three ? &Point::y : &Point::x; int (Point::*method)(int) = &Point::scaled;
  p.*field += 5; SAME(p.y + (p.*method)(2) + (&p)->*field + p.twice(3)); SAME(field != nullptr);
  SAME(p.getter()()); SAME(Sheep().count()); SAME(sizeof(Squeezed) + Squeezed{{}, 6}.value);
  SAME(Version{1, 2} < Version{1, float(three)}); SAME(Version{three, 0} == Version{3, 0});
  C c; B *second = &c; A &firstBase = c; B *none = (C *)nullptr;
  SAME(second->g() + firstBase.f()); SAME(static_cast<C *>(second)->c + !none);
  int (B::*virtualMethod)() = &B::g; SAME((second->*virtualMethod)());
  A *owned = new C; SAME(owned->f()); delete owned;
  Flags flags{true, -4, (1ull << 60) + 5, 9}; flags.tiny++; flags.wide <<= 1; flags.on ^= three;
  SAME(flags.on + flags.tiny + flags.wide + flags.after); SAME(flags.tiny = 5);

  SAME(Factorial<5>::value + kPi<float> * 4 + first<std::array>() + apply<Point::twice>(three));
  SAME(product(2, three, 4L) + halve(9) + cube(3) + sumOf({1, three, 5}));
  int (*pointer)(int) = [](int v) { return v + 1; }; SAME(pointer(three));
  int pair[2] = {1, 2}; auto nested = [=](int i) mutable { return [&] { return ++pair[i]; }(); };
  nested(1); SAME(nested(1) * 10 + pair[1]);
  constexpr int kLocal = 6; SAME([] { return kLocal; }());
  auto [u, v] = pair; auto &[x, y, reads] = p; x = u + v; SAME(p.x);
  auto tuple = std::make_tuple(1, 2.5, 'c'); auto &[t0, t1, t2] = tuple; t0 += t2; SAME(std::get<0>(tuple) + t1 * 2);
  std::pair<int, float> both{three, 2}; std::swap(both.first, zero); SAME(both.first * 10 + zero);
  std::array<int, 4> sorted = {5, three, 9, 1};
  SAME(*std::max_element(sorted.begin(), sorted.end()) + std::min(three, Point::kScale) + std::clamp(three, 4, 8) + sorted.size());
  std::optional<int> maybe; SAME(maybe.value_or(4)); maybe = three; SAME(*maybe + maybe.has_value());
  SAME(std::numeric_limits<short>::max() + std::isinf(std::numeric_limits<float>::infinity()));
  SAME(std::sqrt(16.f) + std::abs(-three) + std::pow(2.0, three) + std::floor(2.5) + std::plus<>()(1, 2));
  SAME(std::bit_cast<unsigned>(1.5f)); SAME(std::bit_cast<std::array<short, 2>>(0x10002)[0]);
  if (int n = three * 2; n > 5) SAME(n);
  int seen = 0; SAME(isEven(10) + walk(5, &seen)); SAME(seen);
}
