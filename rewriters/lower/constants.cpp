// Values that Clang has computed, as IR expressions, under the user's names where they have one.
#include "rewriters/lower/context.h"

#include "clang/AST/Attr.h"
#include "clang/AST/RecordLayout.h"

namespace cuport::lower {

using clang::APValue;
using ir::Type;

ir::Constant *Context::intern(ir::Constant constant, const std::string &valueKey) {
  ir::Constant *&known =
      constants[constant.name + ' ' + constant.value->type.word() + ' ' + valueKey];
  return known = known ? known : b.module.make(std::move(constant));
}

ir::Expr *Context::constantOf(const APValue &value, clang::QualType type) {
  if (!isRepresentable(type))
    return nullptr;
  Type lowered = typeOf(type).unqualified();
  ir::Expr *aggregate = b.node(ir::Expr::Aggregate, lowered);
  auto add = [&](const APValue &part, clang::QualType partType) {
    aggregate->operands.push_back(constantOf(part, partType));
  };
  switch (value.getKind()) {
  case APValue::None:
  case APValue::Indeterminate:
    return b.zero(lowered);
  case APValue::Int:
    if (isWide(lowered))
      return wideConstant(b, value.getInt(), lowered);
    return b.integer(value.getInt().isSigned() ? value.getInt().getSExtValue()
                                               : value.getInt().getZExtValue(),
                     lowered);
  case APValue::Float:
    return b.floating(value.getFloat().convertToDouble(), lowered);
  case APValue::LValue: {
    if (value.isNullPointer())
      return b.zero(lowered);
    const auto *target = value.getLValueBase().dyn_cast<const clang::ValueDecl *>();
    if (const auto *function = dyn_cast_or_null<clang::FunctionDecl>(target))
      return pointerTo(*function);
    const auto *literal = dyn_cast_or_null<clang::StringLiteral>(
        value.getLValueBase().dyn_cast<const clang::Expr *>());
    if (!literal || literal->getCharByteWidth() != 1 || !lowered.is(Type::Pointer))
      return nullptr;
    return b.convert(b.string(literal->getBytes().substr(value.getLValueOffset().getQuantity())),
                     lowered);
  }
  case APValue::MemberPointer: {
    const clang::ValueDecl *member = value.getMemberPointerDecl();
    int64_t offset = member ? ast->getMemberPointerPathAdjustment(value).getQuantity() : 0;
    if (type->isMemberDataPointerType())
      return b.integer(member ? offset + ast->getFieldOffset(member) / 8 : -1, lowered);
    if (member)
      aggregate->operands = {pointerTo(*cast<clang::FunctionDecl>(member)),
                             b.integer(offset, Type::Long)};
    return aggregate;
  }
  case APValue::Array: {
    clang::QualType element = ast->getAsArrayType(type)->getElementType();
    for (unsigned i = 0; i < value.getArrayInitializedElts(); i++)
      add(value.getArrayInitializedElt(i), element);
    // C zeroes the rest by itself.
    const clang::Type *innermost = element->getBaseElementTypeUnsafe();
    if (value.hasArrayFiller() && (innermost->isRecordType() || innermost->isMemberPointerType()))
      while (aggregate->operands.size() < value.getArraySize())
        add(value.getArrayFiller(), element);
    break;
  }
  case APValue::Struct: {
    const auto *record = type->getAsCXXRecordDecl();
    const RecordLayout &layout = layoutOf(*record);
    if (!layout.isPlain)
      return nullptr;
    for (auto [i, base] : llvm::enumerate(record->bases()))
      if (layout.bases[i])
        add(value.getStructBase(i), base.getType());
    for (const clang::FieldDecl *field : record->fields())
      if (layout.fields[field->getFieldIndex()])
        add(value.getStructField(field->getFieldIndex()), field->getType());
    break;
  }
  case APValue::Union:
    if (const clang::FieldDecl *field = value.getUnionField()) {
      aggregate->field = layoutOf(*field->getParent()).fields[field->getFieldIndex()];
      if (!aggregate->field)
        return nullptr;
      add(value.getUnionValue(), field->getType());
    }
    break;
  default:
    return nullptr;
  }
  return llvm::is_contained(aggregate->operands, nullptr) ? nullptr : aggregate;
}

ir::Expr *Context::enumeratorOf(const clang::EnumConstantDecl &enumerator) {
  const auto &enumeration = *cast<clang::EnumDecl>(enumerator.getDeclContext());
  Type type = typeOf(enumerator.getType());
  if (!isRepresentable(enumerator.getType()))
    return b.zero(type);
  int64_t value = enumerator.getInitVal().isSigned() ? enumerator.getInitVal().getSExtValue()
                                                     : enumerator.getInitVal().getZExtValue();
  if (!isUsers(enumerator) && !enumeration.hasNameForLinkage())
    return b.integer(value, type);
  ir::Constant constant;
  constant.name =
      (enumeration.isScoped() ? nameOf(enumeration) + "_" : "") + enumerator.getName().str();
  // C's enumerators are `int`.
  constant.isEnumerator = llvm::isInt<32>(value) && (value >= 0 || type.isSigned());
  constant.value = b.integer(value, constant.isEnumerator ? Type::Int : type);
  constant.location = locationOf(enumerator);
  constant.comments.after = comments(*ast).after(enumerator.getEndLoc());
  return b.convert(b.named(intern(std::move(constant), std::to_string(value))), type);
}

ir::Expr *Context::constantOf(const clang::VarDecl &variable) {
  clang::QualType type = variable.getType();
  const clang::VarDecl *definition = nullptr;
  const clang::Expr *initializer = variable.getAnyInitializer(definition);
  if (!type.isConstQualified() || type.isVolatileQualified() || !type->isScalarType() ||
      !initializer || initializer->isValueDependent() || isa<clang::ParmVarDecl>(variable))
    return nullptr;
  const APValue *value = definition->evaluateValue();
  ir::Expr *result = value ? constantOf(*value, type) : nullptr;
  if (!result || !result->type.isArithmetic() || !isUsers(variable) || variable.isLocalVarDecl() ||
      variable.getTemplateInstantiationPattern())
    return result;
  ir::Constant constant;
  constant.name = variable.getName();
  constant.value = result;
  constant.location = locationOf(*definition);
  constant.comments = commentsOf(*definition);
  return b.named(
      intern(std::move(constant), std::to_string(result->bits) + ' ' +
                                      std::to_string(llvm::bit_cast<uint64_t>(result->real))));
}

} // namespace cuport::lower
