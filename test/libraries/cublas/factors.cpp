// The batched factorisations, and the solutions and inverses that come of them.
// RUN: %cuport-nvcc %s -lcublas -o %t && %t
#include "Inputs/checks.h"

constexpr int count = 3;

/// Well conditioned, with its large elements off the diagonal so that rows must be exchanged.
template <class T> Dense anyRegular(int m, int n, int shift) {
  return Dense::of(
      m, n, [&](int i, int j) { return anyValue<T>() + (i == (j + shift) % n ? 8.0 * m : 0); });
}

template <class T> void lu() {
  int n = oneOf({1, 3, 20, 32, 45}), sides = 1 + below(4), info = 1;
  bool pivoting = below(3);
  Stored<T> a(batchOf(count, [&](int index) { return anyRegular<T>(n, n, pivoting * index); }));
  Stored<T> inverses(Dense(n, n * count));
  Array<int> pivots(size_t(n) * count), infos(count);
  int *order = pivoting ? pivots.pointer() : nullptr;
  List<T> as(a, count), cs(inverses, count);
  auto checkInverses = [&](const char *name) {
    std::vector<Number> found = inverses.fetch();
    for (int index = 0; index < count; index++) {
      Dense unit = member(a.dense, index, count) * Dense::of(n, n, [&](int i, int j) {
                     return found[inverses.place(i, index * n + j)];
                   });
      for (int i = 0; i < n * n; i++)
        expect(std::abs(unit.values[i] - double(i % (n + 1) == 0)) < rounding<T>, name);
    }
    infos.values.assign(count, 0);
    infos.check(name);
  };
  if (n <= 32) {
    OK(BLAS(matinvBatched)(handle, n, as.pointers, a.leading, cs.pointers, inverses.leading,
                           infos.send(), count));
    checkInverses("matinv");
    inverses.send();
  }
  OK(BLAS(getrfBatched)(handle, n, as.pointers, a.leading, order, infos.pointer(), count));
  OK(BLAS(getriBatched)(handle, n, as.pointers, a.leading, order, cs.pointers, inverses.leading,
                        infos.pointer(), count));
  checkInverses("getri");

  cublasOperation_t trans = anyOperation();
  Dense x = Dense::any<T>(n, sides * count);
  Stored<T> b(batchOf(count, [&](int index) {
    return member(a.dense, index, count).under(trans) * member(x, index, count);
  }));
  List<T> bs(b, count);
  OK(BLAS(getrsBatched)(handle, trans, n, sides, as.pointers, a.leading, order, bs.pointers,
                        b.leading, &info, count));
  b.shouldBe(x, "getrs", rounding<T>);
  expect(info == 0, "the info of getrs");
}

static void singular() {
  Array<float> a(9);
  Array<int> pivots(3), info(1);
  a.values = {1, 4, 2, 2, 8, 4, 1, 0, 3};
  List<float> as(a, 1);
  OK(cublasSgetrfBatched(handle, 3, as.pointers, 3, pivots.pointer(), info.pointer(), 1));
  a.values = {4, 0.25, 0.5, 8, 0, 0, 0, 1, 3};
  pivots.values = {2, 2, 3};
  info.values = {2};
  a.check("singular factors");
  pivots.check("their pivots");
  info.check("their info");
}

template <class T> void qr() {
  int n = oneOf({1, 4, 20}), m = n + below(3) * 9, sides = 1 + below(3), info = 1;
  Stored<T> a(batchOf(count, [&](int index) { return anyRegular<T>(m, n, index); }));
  Array<T> taus(size_t(n) * count);
  List<T> as(a, count), tauList(taus, count);
  OK(BLAS(geqrfBatched)(handle, m, n, as.pointers, a.leading, tauList.pointers, &info, count));
  std::vector<Number> factors = a.fetch(), scales = taus.fetch();
  for (int index = 0; index < count; index++) {
    auto at = [&](int i, int j) { return factors[a.place(i, index * n + j)]; };
    Dense whole = Dense::of(m, n, [&](int i, int j) { return i <= j ? at(i, j) : 0; });
    for (int j = n - 1; j >= 0; j--) {
      Dense v = Dense::of(m, 1, [&](int i, int) { return i > j ? at(i, j) : double(i == j); });
      whole = whole + v * (v.under(CUBLAS_OP_C) * whole) * -scales[index * n + j];
    }
    for (Number difference : (whole + member(a.dense, index, count) * -1).values)
      expect(std::abs(difference) < rounding<T> * m, "geqrf");
  }

  Dense x = Dense::any<T>(n, sides * count);
  Stored<T> b(batchOf(
      count, [&](int index) { return member(a.dense, index, count) * member(x, index, count); }));
  List<T> bs(b, count);
  Array<int> infos(count);
  a.send();
  OK(BLAS(gelsBatched)(handle, CUBLAS_OP_N, m, n, sides, as.pointers, a.leading, bs.pointers,
                       b.leading, &info, infos.send(), count));
  b.shouldBe(Dense::of(m, x.columns, [&](int i, int j) { return i < n ? x(i, j) : 0; }), "gels",
             rounding<T> * m);
  infos.values.assign(count, 0);
  infos.check("the infos of gels");
}

int main(int argc, char **argv) {
  return runRounds(argc, argv, 8, [] {
    EACH_TYPE(lu);
    EACH_TYPE(qr);
    singular();
  });
}
