// C++ types as IR types. References become pointers, and enumerations their integers.
#include "rewriters/lower/context.h"

namespace cuport::lower {

using ir::Type;

namespace {

bool isWideInteger(clang::QualType type) {
  return type->isSpecificBuiltinType(clang::BuiltinType::Int128) ||
         type->isSpecificBuiltinType(clang::BuiltinType::UInt128);
}

} // namespace

std::optional<Type> Context::scalarOf(clang::QualType type) const {
  if (const clang::EnumDecl *enumeration = type->getAsEnumDecl()) {
    // Where both fit, the type that it promotes to saves a cast at each use.
    bool promotes = !enumeration->isFixed() &&
                    ast->getTypeSize(enumeration->getPromotionType()) == ast->getTypeSize(type);
    return scalarOf(promotes ? enumeration->getPromotionType() : enumeration->getIntegerType());
  }
  if (type->isVoidType())
    return Type::Void;
  if (type->isBooleanType())
    return Type::Bool;
  if (type->isFunctionPointerType() || type->isFunctionReferenceType() || type->isFunctionType())
    return Type::ULong;
  if (type->isMemberDataPointerType())
    return Type::Long;
  if (!type->isBuiltinType() || !type->isArithmeticType() || ast->getTypeSize(type) > 64)
    return std::nullopt;
  uint64_t bytes = ast->getTypeSize(type) / 8;
  if (type->isIntegerType())
    return Type::integer(bytes, type->isSignedIntegerType());
  if (bytes < 4)
    return std::nullopt;
  return bytes == 4 ? Type::Float : Type::Double;
}

bool Context::isRepresentable(clang::QualType type) const {
  if (scalarOf(type) || isWideInteger(type) || type->isRecordType() || type->isNullPtrType() ||
      type->isMemberPointerType())
    return true;
  if (type->isConstantArrayType() || type->isIncompleteArrayType())
    return isRepresentable(ast->getBaseElementType(type));
  return type->isPointerOrReferenceType() && isRepresentable(type->getPointeeType());
}

void Context::checkSharedWithHost(clang::QualType type) {
  const clang::Type *inner = type.getTypePtr();
  while (inner->isPointerType() || inner->isArrayType())
    inner = inner->getPointeeOrArrayElementType();
  if (inner->isSpecificBuiltinType(clang::BuiltinType::LongDouble))
    unsupported("a 'long double' that the host may see", "use 'double', as the device does");
}

ir::Alias *Context::aliasOf(const clang::NamedDecl &decl, const Type &type) {
  ir::Alias *&alias = aliases[keyOf(decl)];
  if (!alias) {
    const auto *tag = dyn_cast<clang::TagDecl>(&decl);
    alias = b.module.make(ir::Alias{tag ? nameOf(*tag) : decl.getName().str(), type.kind,
                                    locationOf(decl), commentsOf(decl)});
  }
  return alias;
}

Type Context::typeOf(clang::QualType type) {
  Type result;
  if (const clang::ArrayType *array = ast->getAsArrayType(type); array && isRepresentable(type)) {
    const auto *sized = dyn_cast<clang::ConstantArrayType>(array);
    return Type::arrayOf(typeOf(array->getElementType()), sized ? sized->getZExtSize() : 0);
  }
  if (std::optional<Type> scalar = scalarOf(type)) {
    result = *scalar;
    const auto *named = type->getAs<clang::TypedefType>();
    const clang::EnumDecl *enumeration = type->getAsEnumDecl();
    if (enumeration && enumeration->hasNameForLinkage())
      result.alias = aliasOf(*enumeration, result);
    else if (named && isUsers(*named->getDecl()) && result.isArithmetic() &&
             !result.is(Type::Bool) && named->getDecl()->getName() != result.word() &&
             named->getDecl()->getDeclContext()->getRedeclContext()->isFileContext())
      result.alias = aliasOf(*named->getDecl(), result);
  } else if (isWideInteger(type)) {
    result = wideType(type->isSignedIntegerType());
  } else if (type->isPointerOrReferenceType()) {
    result = Type::pointerTo(typeOf(type->getPointeeType()));
  } else if (type->isNullPtrType()) {
    result = Type::pointerTo(Type::Void);
  } else if (const clang::RecordDecl *record = type->getAsRecordDecl()) {
    result = Type::of(layoutOf(*record).record);
  } else if (type->isMemberFunctionPointerType()) {
    if (!methodPointer) {
      methodPointer = b.module.make<ir::Record>();
      methodPointer->name = "method_pointer";
      methodPointer->append("method", Type::ULong);
      methodPointer->append("offset", Type::Long);
    }
    result = Type::of(methodPointer);
  } else {
    unsupported("the type '" + type.getUnqualifiedType().getAsString(ast->getPrintingPolicy()) +
                    "'",
                type->isArrayType() ? "give the array a constant size"
                                    : "use the standard integers, float, double or __half");
    return type->isArrayType() ? Type::arrayOf(Type::Int, 1) : Type::Int;
  }
  const clang::CXXRecordDecl *record = type->getAsCXXRecordDecl();
  bool isMutable = record && record->hasDefinition() && record->hasMutableFields();
  result.isConst = type.isConstQualified() && !isMutable;
  result.isVolatile = type.isVolatileQualified();
  result.isRestrict = type.isRestrictQualified() && result.is(Type::Pointer);
  return result;
}

} // namespace cuport::lower
