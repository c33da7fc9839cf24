#include "rewriters/lower/parameter_layout.h"

#include "rewriters/lower/source.h"
#include "runtime-shim/include/library_types.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/Support/Regex.h"

namespace cuport::lower {
namespace {

using Kind = Layout::Kind;

bool isSurface(clang::QualType type) {
  while (const auto *alias = type->getAs<clang::TypedefType>()) {
    if (alias->getDecl()->getName() == "cudaSurfaceObject_t")
      return true;
    type = alias->desugar();
  }
  return false;
}

Kind floatKind(clang::QualType type) {
  if (type->isBFloat16Type())
    return Kind::BFloat16;
  if (type->isHalfType() || type->isFloat16Type())
    return Kind::Half;
  return type->isFloat32Type() ? Kind::Float : Kind::Double;
}

class Collector : public clang::DynamicRecursiveASTVisitor {
public:
  Collector(clang::ASTContext &context, Layouts &layouts) : context(context), layouts(layouts) {
    ShouldVisitTemplateInstantiations = true;
  }

  // Nothing that the host can name is declared inside a function.
  bool TraverseStmt(clang::Stmt *) override { return true; }

  bool VisitFunctionDecl(clang::FunctionDecl *function) override {
    if (function->isReferenced() && function->isExternC() && function->getIdentifier() &&
        isLibraryRoutine(function->getName()))
      addRoutine(*function);
    if (!function->hasAttr<clang::CUDAGlobalAttr>() || function->isTemplated() ||
        !function->doesThisDeclarationHaveABody())
      return true;
    KernelLayout kernel;
    clang::PrintingPolicy policy = context.getPrintingPolicy();
    policy.AnonymousTagLocations = false;
    llvm::raw_string_ostream name(kernel.name);
    function->getNameForDiagnostic(name, policy, /*Qualified=*/false);
    for (const clang::ParmVarDecl *parameter : function->parameters())
      kernel.parameters.push_back({parameter->getNameAsString(), layoutOf(parameter->getType())});
    layouts.kernels[symbolOf(*function)] = std::move(kernel);
    return true;
  }

  bool VisitVarDecl(clang::VarDecl *variable) override {
    const auto *constant = variable->getAttr<clang::CUDAConstantAttr>();
    bool isOnDevice =
        variable->hasAttr<clang::CUDADeviceAttr>() || (constant && !constant->isImplicit());
    if (isOnDevice && variable->isFileVarDecl() && !variable->isTemplated() &&
        !variable->getType()->isIncompleteType())
      layouts.variables[symbolOf(*variable)] = {variable->getNameAsString(),
                                                layoutOf(variable->getType())};
    return true;
  }

private:
  void addRoutine(const clang::FunctionDecl &function) {
    std::vector<RoutineParameter> parameters;
    std::optional<size_t> untyped;
    for (const clang::ParmVarDecl *parameter : function.parameters()) {
      clang::QualType type = parameter->getType(), pointee = type->getPointeeType();
      if (type->isRealFloatingType())
        continue;
      const clang::EnumDecl *choice = type->getAsEnumDecl();
      if (choice && choice->getName() == "cudaDataType_t" && untyped)
        parameters[*std::exchange(untyped, std::nullopt)].typedBy = parameters.size();
      if (type->isVoidPointerType())
        untyped = parameters.size();
      bool isTyped = !pointee.isNull() && !pointee->isIncompleteType();
      parameters.push_back(
          {parameter->getName().ltrim('_').str(), isTyped ? layoutOf(pointee) : nullptr});
    }
    layouts.routines[routineName(function.getName())] = std::move(parameters);
    if (layouts.dataTypes.empty())
      addDataTypes();
  }

  /// A complex number compares as its parts do.
  void addDataTypes() {
    auto &types = layouts.dataTypes;
    types[CUDA_R_32F] = types[CUDA_C_32F] = &make(Kind::Float, 4);
    types[CUDA_R_64F] = types[CUDA_C_64F] = &make(Kind::Double, 8);
    types[CUDA_R_16F] = types[CUDA_C_16F] = &make(Kind::Half, 2);
    types[CUDA_R_16BF] = types[CUDA_C_16BF] = &make(Kind::BFloat16, 2);
    types[CUDA_R_32I] = &make(Kind::Signed, 4);
  }

  Layout &make(Kind kind, uint64_t size) {
    Layout &layout = layouts.types.emplace_back();
    layout.index = layouts.types.size() - 1;
    layout.kind = kind;
    layout.size = size;
    return layout;
  }

  const Layout *layoutOf(clang::QualType type) {
    if (isSurface(type))
      return &make(Kind::Surface, sizeof(uint64_t));
    if (type->isIncompleteType() || type->isFunctionType())
      return layoutOf(context.UnsignedCharTy);
    const clang::Type *key = type.getCanonicalType().getTypePtr();
    if (const Layout *layout = known.lookup(key))
      return layout;
    // Known before it is described, since a struct may point to its own type.
    uint64_t size = context.getTypeSizeInChars(type->isReferenceType() ? context.VoidPtrTy : type)
                        .getQuantity();
    Layout &layout = make(Kind::Record, std::max<uint64_t>(size, 1));
    known[key] = &layout;
    describe(type, layout);
    return &layout;
  }

  // What matches nothing here, such as a pointer to a function, stays a record without fields.
  void describe(clang::QualType type, Layout &layout) {
    if (type->isObjectPointerType() || type->isReferenceType()) {
      layout.kind = Kind::Pointer;
      layout.holdsPointers = true;
      layout.pointsToConst = type->getPointeeType().isConstQualified();
      layout.element = layoutOf(type->getPointeeType());
    } else if (type->isRealFloatingType()) {
      layout.kind = floatKind(type);
    } else if (type->isIntegralOrEnumerationType()) {
      if (layout.size > sizeof(uint64_t))
        return describeArray(context.UnsignedLongLongTy, layout);
      layout.kind = type->isSignedIntegerOrEnumerationType() ? Kind::Signed : Kind::Unsigned;
    } else if (const auto *array = context.getAsConstantArrayType(type)) {
      if (!array->isZeroSize())
        describeArray(array->getElementType(), layout);
    } else if (const auto *record = type->getAsCXXRecordDecl()) {
      describeRecord(*record, layout);
    }
  }

  void describeArray(clang::QualType element, Layout &layout) {
    layout.kind = Kind::Array;
    layout.element = layoutOf(element);
    layout.holdsPointers = mayHoldPointers(*layout.element);
  }

  void describeRecord(const clang::CXXRecordDecl &record, Layout &layout) {
    if (record.getName() == "__half" || record.getName() == "__nv_bfloat16") {
      layout.kind = record.getName() == "__half" ? Kind::Half : Kind::BFloat16;
      return;
    }
    if (record.isDynamicClass()) {
      layout.kind = Kind::Polymorphic;
      return;
    }
    const clang::ASTRecordLayout &offsets = context.getASTRecordLayout(&record);
    // Which member of a union is in use is unknown, so its words must be equal.
    if (record.isUnion()) {
      unsigned bits = std::min<unsigned>(context.toBits(offsets.getAlignment()), 64);
      return describeArray(context.getIntTypeForBitwidth(bits, /*Signed=*/false), layout);
    }
    unfinished.insert(&layout);
    for (const clang::CXXBaseSpecifier &base : record.bases()) {
      clang::CharUnits offset = offsets.getBaseClassOffset(base.getType()->getAsCXXRecordDecl());
      layout.fields.push_back({"", layoutOf(base.getType()), uint64_t(offset.getQuantity())});
    }
    llvm::DenseMap<const clang::ValueDecl *, clang::FieldDecl *> captures;
    clang::FieldDecl *capturedThis = nullptr;
    if (record.isLambda())
      record.getCaptureFields(captures, capturedThis);
    for (const clang::FieldDecl *field : record.fields()) {
      if (field->isUnnamedBitField() || field->getType()->isIncompleteArrayType())
        continue;
      std::string name = field->getNameAsString();
      for (auto [variable, holder] : captures)
        if (holder == field)
          name = variable->getNameAsString();
      uint64_t bit = offsets.getFieldOffset(field->getFieldIndex());
      layout.fields.push_back({name, layoutOf(field->getType()), bit / 8, unsigned(bit % 8),
                               field->isBitField() ? field->getBitWidthValue() : 0});
    }
    layout.holdsPointers = llvm::any_of(
        layout.fields, [&](const Layout::Field &field) { return mayHoldPointers(*field.type); });
    unfinished.erase(&layout);
  }

  // A record that is met again while it is being described has led here through a pointer.
  bool mayHoldPointers(const Layout &layout) const {
    return layout.holdsPointers || unfinished.contains(&layout);
  }

  clang::ASTContext &context;
  Layouts &layouts;
  llvm::DenseMap<const clang::Type *, const Layout *> known;
  llvm::DenseSet<const Layout *> unfinished;
};

} // namespace

bool isLibraryRoutine(std::string_view symbol) {
  static const llvm::Regex pattern("^cu(blas|fft|rand|sparse|solver)[A-Z][A-Za-z0-9_]*$");
  return pattern.match(symbol);
}

std::string routineName(std::string_view symbol) {
  auto [before, after] = llvm::StringRef(symbol).split("_v2");
  return (before + after).str();
}

void addLayouts(clang::ASTContext &context, Layouts &layouts) {
  Collector(context, layouts).TraverseAST(context);
}

} // namespace cuport::lower
