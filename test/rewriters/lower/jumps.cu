// Jumps out of scopes with many objects destroy the same ones, in the same order, as on the host.
// RUN: %cuport run %s | FileCheck %s
// RUN: %cuport translate %s --emit cl | grep -c 'goto destroy_'
// CHECK: 41 of 41 values computed, 0 wrong
#include "../Inputs/both_sides.h"

struct Traced {
  unsigned long long *trace;
  int id;
  BOTH Traced(unsigned long long &trace, int id) : trace(&trace), id(id) {}
  BOTH Traced(const Traced &other) : trace(other.trace), id(other.id + 1000) {}
  BOTH ~Traced() { *trace = *trace * 31 + id; }
};

#define THREE(name, id) Traced name##1(trace, id), name##2(trace, id + 1), name##3(trace, id + 2)
#define NINE(name, id) THREE(name##a, id); THREE(name##b, id + 3); THREE(name##c, id + 6)

BOTH int leave(unsigned long long &trace, int way) {
  int rounds = 0;
  NINE(outer, 10);
  if (way == 0)
    return 100;
again:
  Traced middle(trace, 20);
  for (int i = 0; i < 3; i++) {
    NINE(loop, 30);
    if (way == 1 && i == 1)
      break;
    if (way == 2 && i == 0)
      continue;
    Traced late(trace, 40);
    if (way == 3)
      return late.id + i;
    if (way == 4)
      goto done;
    if (way == 5 && rounds++ == 0)
      goto again;
    switch (way) {
    case 6:
    case 7:
    case 8: {
      NINE(inner, 50);
      if (way == 6)
        break;
      if (way == 7)
        continue;
      return ({
        if (i == 0)
          return 108;
        0;
      });
    }
    }
    trace += i;
  }
  if (way == 9 && rounds++ == 0)
    goto again;
  trace += 5;
done:
  Traced last(trace, 60);
  return rounds;
}

// The returned object is built in place, so only the other ways out destroy it.
BOTH Traced make(unsigned long long &trace, int way) {
  for (int i = 0; i < 3; i++) {
    Traced made(trace, 70 + i);
    NINE(other, 80);
    if (i < way)
      continue;
    if (i == way)
      return made;
  }
  return Traced(trace, 90);
}

BOTH void stop(unsigned long long &trace, int way) {
  Traced first(trace, 1);
back:
  NINE(all, 10);
  if (way == 0)
    return;
  if (way-- % 4 == 1)
    goto back;
  Traced last(trace, 20);
  if (way-- % 4 == 2)
    goto back;
}

BOTH void compute(Results &results) {
  unsigned long long trace = 0;
  for (int way = 0; way < 11; way++) {
    SAME(leave(trace, way));
    SAME(trace);
    stop(trace, way);
    SAME(trace);
  }
  for (int way = 0; way < 4; way++) {
    trace = 0;
    int id = make(trace, way).id;
    // A host compiler need not build it in place.
    SAME(id % 1000);
    SAME(trace != 0);
  }
}
