// The instructions around tensor cores, as calls of the helpers in matrix.cl.
#include "rewriters/ptx/matrix.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

namespace cuport::ptx {
namespace {

using llvm::formatv;
using llvm::StringRef;
using Call = std::optional<MatrixCall>;

struct Element {
  StringRef name;
  unsigned bits;
  /// The OpenCL type in which products of it are summed.
  StringRef sum;
};

constexpr Element elements[] = {{"f16", 16, "float"},  {"bf16", 16, "float"}, {"tf32", 32, "float"},
                                {"f32", 32, "float"},  {"e4m3", 8, "float"},  {"e5m2", 8, "float"},
                                {"f64", 64, "double"}, {"s32", 32, "long"},   {"s8", 8, "long"},
                                {"u8", 8, "long"},     {"s4", 4, "long"},     {"u4", 4, "long"},
                                {"b1", 1, "long"}};

/// An opcode, with its shape, layouts and types picked out in their order.
struct Opcode {
  explicit Opcode(StringRef text) {
    static const llvm::Regex shape("^m([0-9]+)n([0-9]+)k?([0-9]*)$");
    for (StringRef word : llvm::split(text, '.')) {
      llvm::SmallVector<StringRef> sizes;
      const Element *type = llvm::find_if(elements, [&](auto one) { return one.name == word; });
      if (type != std::end(elements)) {
        types.push_back(*type);
      } else if (word == "row" || word == "col") {
        areRows.push_back(word == "row");
      } else if (shape.match(word, &sizes)) {
        sizes[1].getAsInteger(10, m), sizes[2].getAsInteger(10, n), sizes[3].getAsInteger(10, k);
      } else if (word != "sync" && word != "aligned") {
        others.push_back(word.starts_with("shared::cta") ? "shared" : word);
      }
    }
  }

  bool has(StringRef word) const { return llvm::is_contained(others, word); }
  /// Whether each of the other words is one of `known`.
  bool hasOnly(StringRef known) const {
    return llvm::all_of(
        others, [&](StringRef word) { return llvm::is_contained(llvm::split(known, ' '), word); });
  }

  unsigned m = 0, n = 0, k = 0;
  llvm::SmallVector<Element> types;
  llvm::SmallVector<bool> areRows;
  llvm::SmallVector<StringRef> others;
};

/// Whether the vectors of a product hold their matrices, and fit the helper's arrays.
bool areWhole(const Opcode &opcode, llvm::ArrayRef<std::string> vectors, unsigned lanes) {
  unsigned sizes[] = {opcode.m * opcode.n, opcode.m * opcode.k, opcode.n * opcode.k,
                      opcode.m * opcode.n};
  return llvm::all_of(llvm::zip(vectors, sizes, opcode.types), [&](const auto &operand) {
    const auto &[vector, size, type] = operand;
    size_t registers = StringRef(vector).count(',') + 1;
    return registers <= 8 && registers * std::max(type.bits, 32u) * lanes >= size * type.bits;
  });
}

Call multiplication(Opcode opcode, llvm::ArrayRef<std::string> vectors) {
  // wmma does not name its halves.
  if (opcode.types.size() == 2)
    opcode.types.insert(opcode.types.begin() + 1, 2, elements[0]);
  if (opcode.types.size() != 4 || opcode.areRows.size() != 2 || opcode.k == 0 ||
      !opcode.hasOnly("wmma mma satfinite xor and popc rn"))
    return std::nullopt;
  const Element &factor = opcode.types[1];
  bool isByQuads = factor.name == "f16" && opcode.k == 4;
  if (opcode.m < 8 || !areWhole(opcode, vectors, isByQuads ? 8 : 32))
    return std::nullopt;
  std::vector<std::string> types;
  for (const Element &type : opcode.types)
    types.push_back(type.bits > 1 ? "CUPORT_" + type.name.upper()
                                  : (opcode.has("xor") ? "CUPORT_XOR" : "CUPORT_AND"));
  if (opcode.has("satfinite")) {
    if (factor.sum != "long")
      return std::nullopt;
    types[0] = "CUPORT_SATURATED";
  }
  if (isByQuads) {
    // With two types, the sums would change lanes.
    if (types[0] != types[3])
      return std::nullopt;
    return MatrixCall{"oiii", formatv("cuport_mma_by_quads(scratch, $1, $2, $3, $4, {0}, {1}, {2})",
                                      !opcode.areRows[0], opcode.areRows[1], types[0])};
  }
  return MatrixCall{"oiii",
                    formatv("cuport_mma_{0}(scratch, $1, $2, $3, $4, {1}, {2}, {3}, {4})",
                            factor.sum, opcode.m, opcode.n, opcode.k, llvm::join(types, ", ")),
                    factor.bits == 64 ? "b64" : "b32"};
}

/// `wmma.load` and `wmma.store`. The helper sees `b` turned over, so that `k` always runs across.
Call fragmentMove(const Opcode &opcode, bool hasStride) {
  if (opcode.types.size() != 1 || opcode.areRows.size() != 1 || opcode.k == 0 ||
      !opcode.hasOnly("wmma load store a b c d global shared"))
    return std::nullopt;
  bool isB = opcode.has("b"), isFactor = isB || opcode.has("a"), isLoad = opcode.has("load");
  bool isTransposed = opcode.areRows[0] == isB;
  unsigned bits = opcode.types[0].bits;
  unsigned rows = isB ? opcode.n : opcode.m, columns = isFactor ? opcode.k : opcode.n;
  // Elements of less than a byte move a word at a time.
  unsigned packed = bits < 8 ? 32 / bits : 1, size = bits * packed / 8;
  unsigned run = isFactor ? std::max(4 / size, 1u) : 2;
  std::string stride = hasStride ? "$3" : llvm::utostr(isTransposed ? rows : columns);
  return MatrixCall{
      std::string(isLoad ? "op" : "pi") + (hasStride ? "v" : ""),
      formatv(
          "cuport_fragment_{0}_${11}(active, ${1}, sizeof ${1}, ${2}, {3}{4}, {5}, {6}, {7}, {8}, "
          "{9}, {10})",
          isLoad ? "load" : "store", isLoad ? 1 : 2, isLoad ? 2 : 1, stride,
          packed > 1 ? " / " + llvm::utostr(packed) : "", size, run, rows / 8,
          columns / packed / run / 4, isB, isTransposed, hasStride ? 4 : 3),
      bits == 64 ? "b64" : "b32",
      opcode.has("global")   ? "global"
      : opcode.has("shared") ? "local"
                             : ""};
}

Call tileMove(const Opcode &opcode) {
  if (opcode.m != 8 || opcode.n != 8 || !opcode.has("b16") ||
      !opcode.hasOnly("ldmatrix stmatrix movmatrix x1 x2 x4 trans shared b16"))
    return std::nullopt;
  if (opcode.has("movmatrix"))
    return MatrixCall{"ov", "$1[0] = cuport_matrix_transpose(scratch, $2)"};
  bool isLoad = opcode.has("ldmatrix");
  return MatrixCall{isLoad ? "op" : "pi",
                    formatv("cuport_matrix_{0}(scratch, active, ${1}, sizeof ${1} / 4, ${2}, {3})",
                            isLoad ? "load" : "store", isLoad ? 1 : 2, isLoad ? 2 : 1,
                            opcode.has("trans")),
                    "b32", "local"};
}

} // namespace

Call matrixCallFor(const Instruction &instruction) {
  StringRef text = instruction.opcode;
  StringRef name = text.split('.').first;
  if (name == "mma" || text.starts_with("wmma.mma"))
    return multiplication(Opcode(text), instruction.operands);
  if (name == "wmma")
    return fragmentMove(Opcode(text), instruction.operands.size() == 3);
  return name.ends_with("matrix") ? tileMove(Opcode(text)) : std::nullopt;
}

} // namespace cuport::ptx
