// A seeded batch of general products, for the tests of gemm and its kin.
#pragma once

#include "checks.h"

template <class In, class Out, class Scale> struct Products {
  /// The large shapes reach the kernels for large tiles, and the deep ones are cut into pieces.
  int kind = below(thorough ? 8 : 6), count = kind < 5 ? oneOf({1, 3}) : 1;
  int m = kind == 7 ? oneOf({2048, 2003, 2040}) : anySize(),
      n = kind == 7 ? oneOf({1024, 1001}) : anySize();
  int k = kind == 7   ? oneOf({136, 131})
          : kind >= 5 ? oneOf({2048, 1603})
          : below(12) ? anySize()
                      : 0;
  cublasOperation_t transa = anyOperation(), transb = anyOperation();
  Stored<In> a{Dense::any<In>(transa ? k : m, (transa ? m : k) * count)};
  Stored<In> b{Dense::any<In>(transb ? n : k, (transb ? k : n) * count)};
  Stored<Out> c{Dense::any<Out>(m, n *count)};
  Scalar<Scale> alpha, beta;

  long long step(const std::vector<Number> &values) const {
    return (long long)values.size() / count;
  }
  Dense left(int index) const { return member(a.dense, index, count).under(transa); }
  Dense right(int index) const { return member(b.dense, index, count).under(transb); }
  Dense wanted() const {
    return batchOf(count, [&](int index) { return left(index) * right(index); }) * alpha.value +
           c.dense * beta.value;
  }
  std::string name(const char *routine) const {
    char text[100];
    std::snprintf(text, sizeof text, "%s %c%c %d by %d by %d, %d times", routine, "NTC"[transa],
                  "NTC"[transb], m, n, k, count);
    return text;
  }
};
