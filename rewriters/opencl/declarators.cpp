#include "rewriters/opencl/declarators.h"

#include "rewriters/opencl/expressions.h"

namespace cuport::opencl {

using ir::Space;
using ir::Type;

std::string declarator(const Type &type, llvm::StringRef name, Space space, Bools bools) {
  if (type.is(Type::Array)) {
    std::string inner = name.starts_with("*") ? "(" + name.str() + ")" : name.str();
    std::string bound = type.bound   ? print(*type.bound)
                        : type.count ? std::to_string(type.count)
                                     : "";
    return declarator(*type.element, inner + "[" + bound + "]", space, Bools::AsBytes);
  }
  std::string qualifiers = space == Space::Private ? "" : "__" + nameOf(space).str() + " ";
  if (type.isConst && space != Space::Constant)
    qualifiers += "const ";
  if (type.isVolatile)
    qualifiers += "volatile ";
  if (type.is(Type::Pointer)) {
    std::string inner = "*" + qualifiers + (type.isRestrict ? "restrict " : "") + name.str();
    return declarator(*type.element, llvm::StringRef(inner).rtrim(), type.space, Bools::AsBytes);
  }
  std::string base = type.alias ? type.alias->name : type.word();
  if (type.is(Type::Bool) && bools == Bools::AsBytes)
    base = "uchar";
  return qualifiers + base + (name.empty() || name.starts_with("[") ? "" : " ") + name.str();
}

std::string alignmentAttribute(uint64_t alignment) {
  return " __attribute__((aligned(" + std::to_string(alignment) + ")))";
}

} // namespace cuport::opencl
