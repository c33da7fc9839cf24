// Variables that outlive a thread: shared memory, device variables and tables.
#include "rewriters/lower/context.h"

#include "clang/AST/Attr.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cuport::lower {

using clang::APValue;
using ir::Storage;
using ir::Type;

namespace {

/// OpenCL promises 64 KiB of constant memory for all tables together.
constexpr uint64_t largestTable = 8 << 10, allTables = 48 << 10;

void writeBits(const llvm::APInt &bits, uint64_t bitOffset, std::vector<uint8_t> &bytes) {
  for (unsigned bit = 0; bit < bits.getActiveBits(); bit++) {
    uint64_t position = bitOffset + bit;
    if (position / 8 >= bytes.size())
      bytes.resize(position / 8 + 1);
    bytes[position / 8] |= bits[bit] << position % 8;
  }
}

void writeWord(const ir::Expr &word, uint64_t offset, std::vector<uint8_t> &bytes) {
  writeBits(llvm::APInt(64, ir::integerValue(&word).value_or(0)), offset * 8, bytes);
}

bool isWrittenForDevice(const clang::VarDecl &decl) {
  return llvm::any_of(decl.attrs(), [](const clang::Attr *attribute) {
    return isa<clang::CUDADeviceAttr, clang::CUDAConstantAttr>(attribute) &&
           !attribute->isImplicit();
  });
}

} // namespace

bool holdsAddress(clang::QualType type) {
  const clang::Type *element = type->getBaseElementTypeUnsafe();
  const clang::CXXRecordDecl *record = element->getAsCXXRecordDecl();
  if (!record)
    return !element->isArithmeticType() && !element->isEnumeralType();
  return record->isDynamicClass() ||
         llvm::any_of(record->bases(), [](auto &base) { return holdsAddress(base.getType()); }) ||
         llvm::any_of(record->fields(), [](auto *field) { return holdsAddress(field->getType()); });
}

ir::Variable *Context::moduleVariableOf(const clang::VarDecl &named) {
  if (ir::Variable *known = knownVariableFor(named))
    return known;
  const auto *decl = dyn_cast_or_null<clang::VarDecl>(definedElsewhere(named));
  decl = decl ? decl : named.getDefinition();
  bool isDefined = decl || named.getAnyInitializer();
  decl = decl ? decl : &named;
  if (ir::Variable *known = variables.lookup(keyOf(*decl)))
    return known;
  llvm::SaveAndRestore unit(ast, &decl->getASTContext());
  ir::Variable *variable = variables[keyOf(*decl)] = b.module.make<ir::Variable>();
  variable->name = decl->getName();
  variable->type = typeOf(decl->getType());
  variable->location = locationOf(*decl);
  variable->alignment = decl->getMaxAlignment() / 8;
  if (!decl->isLocalVarDecl())
    variable->comments = commentsOf(*decl);

  if (decl->hasAttr<clang::CUDASharedAttr>()) {
    variable->storage = decl->hasExternalStorage() ? Storage::DynamicShared : Storage::Shared;
    variable->type = variable->type.withoutConst();
    return variable;
  }
  variable->storage = Storage::Device;
  if (!isDefined) {
    diagnostics.error(b.location, "the device variable '" + decl->getName() +
                                      "' is not defined; define it in this file, or link with "
                                      "-rdc=true");
    return variable;
  }
  const clang::VarDecl *initialized = nullptr;
  bool isTable = decl->getType().isConstant(*ast) && decl->getAnyInitializer(initialized) &&
                 !(isWrittenForDevice(*decl) && decl->isFileVarDecl() && isUsers(*decl)) &&
                 variable->type.size() <= std::min(largestTable, allTables - tableBytes);
  if (const APValue *value = isTable ? initialized->evaluateValue() : nullptr)
    variable->initializer = constantOf(*value, decl->getType());
  if (variable->initializer) {
    variable->storage = Storage::ReadOnly;
    tableBytes += variable->type.size();
  } else {
    addDeviceVariable(variable, *decl);
  }
  return variable;
}

void Context::addDeviceVariable(ir::Variable *variable, const clang::VarDecl &decl) {
  if (decl.hasAttr<clang::CUDAConstantAttr>())
    variable->storage = Storage::DeviceConstant;
  ir::DeviceVariable entry{variable, {}, {}};
  device::Variable &description = entry.description;
  const clang::CXXRecordDecl *record = decl.getType()->getAsCXXRecordDecl();
  bool isHandle = decl.getType()->isCUDADeviceBuiltinTextureType() ||
                  decl.getType()->isCUDADeviceBuiltinSurfaceType() ||
                  (record && annotationOf(*record, "variable"));
  if (decl.isFileVarDecl() && (isWrittenForDevice(decl) || isHandle) && isUsers(decl))
    description.symbol = symbolOf(decl);
  else if (!decl.isStaticLocal() && !decl.getType().isConstant(*ast) && !isWrittenForDevice(decl))
    unsupported("the host variable '" + decl.getName() + "' in device code",
                "declare it __device__, or pass it as an argument");
  if (!description.symbol.empty())
    checkSharedWithHost(decl.getType());
  description.unit = unitOf(decl);
  description.size = variable->type.size();
  description.isManaged = annotationOf(decl, "managed").has_value();
  description.matchesHost = !description.symbol.empty() && !holdsAddress(decl.getType());

  const clang::VarDecl *initialized = nullptr;
  if (const clang::Expr *initializer = decl.getAnyInitializer(initialized)) {
    // CUDA allows only constant initialisers and constructors that do nothing.
    const auto *construction = dyn_cast<clang::CXXConstructExpr>(initializer->IgnoreImplicit());
    bool isEmpty = construction && (construction->getNumArgs() == 0 || isHandle);
    if (isEmpty && construction->getConstructor()->isTrivial())
      description.initialBytes.clear();
    else if (const APValue *value = initialized->evaluateValue())
      writeBytes(*value, decl.getType(), 0, entry);
    else if (!isEmpty)
      unsupported("the run-time initialiser of '" + decl.getName() + "'", "make it a constant");
  }
  b.module.deviceVariables.push_back(std::move(entry));
}

void Context::writeAddress(const APValue &value, uint64_t offset, ir::DeviceVariable &out) {
  APValue::LValueBase base = value.getLValueBase();
  int64_t addend = value.getLValueOffset().getQuantity();
  const auto *target = base.dyn_cast<const clang::ValueDecl *>();
  const auto *literal =
      dyn_cast_or_null<clang::StringLiteral>(base.dyn_cast<const clang::Expr *>());
  const auto *function = dyn_cast_or_null<clang::FunctionDecl>(target);
  if (!base || function)
    return writeBits(llvm::APInt(64, function ? numberOf(*function) : addend), offset * 8,
                     out.description.initialBytes);

  ir::Variable *variable = nullptr;
  if (const auto *decl = dyn_cast_or_null<clang::VarDecl>(target)) {
    variable = moduleVariableOf(*decl);
  } else if (literal) {
    variable = b.variable(out.variable->name + "_text", typeOf(literal->getType()));
    variable->storage = Storage::DeviceConstant;
    ir::DeviceVariable &text = b.module.deviceVariables.emplace_back();
    text.variable = variable;
    text.description.size = variable->type.size();
    llvm::append_range(text.description.initialBytes, literal->getBytes());
  }
  if (!variable || variable->space() != ir::Space::Global) {
    unsupported("the address in the initialiser of '" + out.variable->name + "'",
                "point at a __device__ variable, or assign it in a kernel");
    return;
  }
  out.description.addresses.push_back({offset, "", addend});
  out.targets.push_back(variable);
}

void Context::writeField(const APValue &value, const clang::FieldDecl &field, uint64_t offset,
                         ir::DeviceVariable &out) {
  uint64_t bitOffset = offset * 8 + ast->getFieldOffset(&field);
  if (!field.isBitField())
    writeBytes(value, field.getType(), bitOffset / 8, out);
  else if (value.isInt())
    writeBits(value.getInt().extOrTrunc(field.getBitWidthValue()), bitOffset,
              out.description.initialBytes);
}

void Context::writeParts(const APValue &value, const clang::CXXRecordDecl &type, uint64_t offset,
                         ir::DeviceVariable &out) {
  if (!value.isStruct())
    return;
  for (auto [i, specifier] : llvm::enumerate(type.bases())) {
    const clang::CXXRecordDecl &base = *specifier.getType()->getAsCXXRecordDecl();
    writeParts(value.getStructBase(i), base, offset + Subobject::complete(type).part(base).offset,
               out);
  }
  for (const clang::FieldDecl *field : type.fields())
    writeField(value.getStructField(field->getFieldIndex()), *field, offset, out);
}

void Context::writeBytes(const APValue &value, clang::QualType type, uint64_t offset,
                         ir::DeviceVariable &out) {
  std::vector<uint8_t> &bytes = out.description.initialBytes;
  switch (value.getKind()) {
  case APValue::None:
  case APValue::Indeterminate:
    return;
  case APValue::Int:
    return writeBits(value.getInt(), offset * 8, bytes);
  case APValue::Float:
    return writeBits(value.getFloat().bitcastToAPInt(), offset * 8, bytes);
  case APValue::LValue:
    return writeAddress(value, offset, out);
  case APValue::Union:
    if (value.getUnionField())
      writeField(value.getUnionValue(), *value.getUnionField(), offset, out);
    return;
  case APValue::Array: {
    clang::QualType element = ast->getAsArrayType(type)->getElementType();
    uint64_t stride = ast->getTypeSizeInChars(element).getQuantity();
    unsigned given = value.getArrayInitializedElts();
    bool restIsZero = element->isArithmeticType() || element->isPointerType();
    for (uint64_t i = 0; i < (restIsZero ? given : value.getArraySize()); i++)
      writeBytes(i < given ? value.getArrayInitializedElt(i) : value.getArrayFiller(), element,
                 offset + i * stride, out);
    return;
  }
  case APValue::Struct: {
    Subobject object = Subobject::complete(*type->getAsCXXRecordDecl());
    forEachDynamicPart(object, [&](llvm::ArrayRef<Subobject> path) {
      writeWord(*vtableNumber(object, path.back()), offset + path.back().offset, bytes);
    });
    return writeParts(value, *object.type, offset, out);
  }
  case APValue::MemberPointer: {
    ir::Expr *pointer = constantOf(value, type);
    if (!pointer->is(ir::Expr::Aggregate))
      writeWord(*pointer, offset, bytes);
    for (auto [i, word] : llvm::enumerate(pointer->operands))
      writeWord(*word, offset + i * 8, bytes);
    return;
  }
  default:
    break;
  }
  unsupported("the initialiser of '" + out.variable->name + "'", "assign the value in a kernel");
}

} // namespace cuport::lower
