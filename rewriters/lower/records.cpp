// Classes as C structs in which every byte is where the host has it.
#include "rewriters/lower/context.h"

#include "clang/AST/Mangle.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cuport::lower {

using ir::Type;

namespace {

/// A base, a field or a virtual table's number, and where to note the field made for it.
struct Part {
  ir::Field field;
  ir::Field **slot;
};

bool isCudaVector(const clang::RecordDecl &decl, llvm::StringRef name) {
  static const llvm::Regex vectors("^(u?(char|short|int|long|longlong)|float|double)[1-4]$");
  return !isUsers(decl) && vectors.match(name);
}

/// Only these have the size and alignment of OpenCL's vector of the same name.
bool matchesOpenClVector(const ir::Record &record) {
  return record.size == record.alignment &&
         (record.fields.size() == 2 || record.fields.size() == 4);
}

void addFiller(ir::Record &record, uint64_t begin, uint64_t end) {
  ir::Field &filler = record.fields.emplace_back();
  filler.name = "bytes_at_" + std::to_string(begin);
  filler.type = Type::arrayOf(Type::UChar, end - begin);
  filler.offset = begin;
  filler.isFiller = true;
}

/// Adds `parts` as fields, with filler where C would not put them at their offsets. If bytes
/// between them hold data, all gaps are filled, so that a copy of the struct keeps them.
void placeParts(std::vector<Part> &parts, RecordLayout &layout) {
  ir::Record &record = *layout.record;
  auto byOffset = [](const Part &a, const Part &b) { return a.field.offset < b.field.offset; };
  layout.isPlain &= llvm::is_sorted(parts, byOffset);
  if (!record.isUnion)
    llvm::sort(parts, byOffset);
  for (size_t i = 0; i < parts.size(); i++) {
    const ir::Field &field = parts[i].field;
    uint64_t limit =
        i + 1 < parts.size() && !record.isUnion ? parts[i + 1].field.offset : record.size;
    if (field.offset + field.type.size() > limit && field.type.is(Type::Struct)) {
      record.hiddenParts.push_back(field.type.record);
      parts[i].slot = nullptr;
      layout.isPlain = false;
    } else if (field.offset % field.type.alignment() || field.type.alignment() > record.alignment) {
      record.isPacked = true;
    }
  }
  uint64_t end = 0;
  auto fillUpTo = [&](uint64_t offset, uint64_t alignment) {
    if (offset > end && (!layout.isPlain || llvm::alignTo(end, alignment) != offset))
      addFiller(record, record.isUnion ? 0 : end, offset);
  };
  for (Part &part : parts) {
    if (!part.slot)
      continue;
    fillUpTo(part.field.offset, record.isPacked ? 1 : part.field.type.alignment());
    end = std::max(end, part.field.offset + part.field.type.size());
    *part.slot = &record.fields.emplace_back(std::move(part.field));
  }
  fillUpTo(record.size, record.alignment);
}

} // namespace

const RecordLayout &Context::layoutOf(const clang::RecordDecl &decl) {
  if (RecordLayout *known = layouts.lookup(keyOf(decl)))
    return *known;
  llvm::SaveAndRestore unit(ast, &decl.getASTContext());
  const clang::RecordDecl *definition = decl.getDefinition();
  std::string name = nameOf(decl);
  bool isVector = definition && isCudaVector(decl, name);

  // Units that are linked share a class, and `long2` is `longlong2`.
  std::string key;
  if (isVector) {
    name = key = typeOf(definition->field_begin()->getType()).word() + name.back();
  } else if (definition && units.size() > 1 && decl.isExternallyVisible()) {
    llvm::raw_string_ostream out(key);
    std::unique_ptr<clang::MangleContext>(ast->createMangleContext())
        ->mangleCanonicalTypeName(ast->getCanonicalTagType(&decl), out);
  }
  if (RecordLayout *shared = sharedLayouts.lookup(key))
    return *(layouts[keyOf(decl)] = shared);

  RecordLayout &layout = *(layouts[keyOf(decl)] = &layoutStore.emplace_back());
  if (!key.empty())
    sharedLayouts[key] = &layout;
  ir::Record &record = *(layout.record = b.module.make<ir::Record>());
  record.name = name;
  record.isUnion = decl.isUnion();
  if (!definition)
    return layout;
  if (isUsers(*definition)) {
    record.location = locationOf(*definition);
    const clang::TypedefNameDecl *alias = definition->getTypedefNameForAnonDecl();
    record.nameOnHost = alias ? alias->getName() : definition->getName();
  }
  if (const auto *type = dyn_cast<clang::CXXRecordDecl>(definition); !type || !type->isLambda())
    record.comments = commentsOf(*definition);
  layOut(*definition, layout);
  record.isVector = isVector && matchesOpenClVector(record);
  if (isVector && !record.isVector)
    record.name = "cuda_" + name;
  return layout;
}

void Context::layOut(const clang::RecordDecl &decl, RecordLayout &layout) {
  const clang::ASTRecordLayout &offsets = ast->getASTRecordLayout(&decl);
  layout.record->size = offsets.getSize().getQuantity();
  layout.record->alignment = offsets.getAlignment().getQuantity();
  std::vector<Part> parts;
  auto add = [&](std::string name, const Type &type, uint64_t offset, ir::Field *&slot) {
    parts.push_back({{std::move(name), type.withoutConst(), offset, false, {}, {}}, &slot});
  };

  llvm::DenseMap<const clang::FieldDecl *, std::string> captureNames;
  if (const auto *type = dyn_cast<clang::CXXRecordDecl>(&decl)) {
    layout.bases.resize(type->getNumBases());
    layout.isPlain = !type->isDynamicClass();
    if (type->isDynamicClass() && (!offsets.getPrimaryBase() || offsets.isPrimaryBaseVirtual()))
      add("vtable", Type::ULong, 0, layout.vtable);
    for (auto [specifier, slot] : llvm::zip(type->bases(), layout.bases)) {
      const clang::CXXRecordDecl *base = specifier.getType()->getAsCXXRecordDecl();
      if (!base->isEmpty() && !specifier.isVirtual())
        add(type->getNumBases() == 1 ? "base" : "base_" + nameOf(*base),
            typeOf(specifier.getType()), offsets.getBaseClassOffset(base).getQuantity(), slot);
    }
    for (const clang::CXXBaseSpecifier &specifier : type->vbases())
      layout.record->hiddenParts.push_back(typeOf(specifier.getType()).record);
    if (type->isLambda())
      for (auto [capture, field] : llvm::zip(type->captures(), type->fields()))
        captureNames[field] =
            capture.capturesVariable() ? capture.getCapturedVar()->getName() : "self";
  }

  layout.fields.resize(std::distance(decl.field_begin(), decl.field_end()));
  for (auto [field, slot] : llvm::zip(decl.fields(), layout.fields)) {
    llvm::SaveAndRestore location(b.location, locationOf(*field));
    checkSharedWithHost(field->getType());
    if (field->isZeroSize(*ast) && !field->isBitField())
      continue;
    if (field->isBitField() || !isRepresentable(field->getType()) ||
        ast->getTypeSize(field->getType()) == 0) {
      layout.isPlain = false;
      continue;
    }
    std::string name = captureNames.lookup_or(field, field->getName().str());
    add(name.empty() ? "unnamed" : name, typeOf(field->getType()),
        offsets.getFieldOffset(field->getFieldIndex()) / 8, slot);
    if (captureNames.empty() && isUsers(*field)) {
      parts.back().field.location = locationOf(*field);
      parts.back().field.comments = commentsOf(*field);
    }
  }

  // A bit-field may lie in the tail padding of the part before it.
  for (const clang::FieldDecl *field : decl.fields()) {
    uint64_t offset = offsets.getFieldOffset(field->getFieldIndex()) / 8;
    if (field->isBitField() && !decl.isUnion())
      parts.push_back({{"", Type::UChar, offset, true, {}, {}}, nullptr});
  }
  placeParts(parts, layout);
}

ir::Expr *Context::baseOf(ir::Expr *object, const clang::CXXRecordDecl &derived,
                          const clang::CXXRecordDecl &base) {
  Type type = Type::of(layoutOf(base).record);
  for (auto [specifier, field] : llvm::zip(derived.bases(), layoutOf(derived).bases)) {
    if (!declaresSameEntity(specifier.getType()->getAsCXXRecordDecl(), &base) ||
        specifier.isVirtual())
      continue;
    if (field)
      return b.member(object, field);
    const clang::ASTRecordLayout &offsets = derived.getASTContext().getASTRecordLayout(&derived);
    return b.partAt(object, b.integer(offsets.getBaseClassOffset(&base).getQuantity()), type);
  }
  return virtualBaseOf(object, derived, base);
}

ir::Expr *Context::fieldOf(ir::Expr *object, const clang::FieldDecl &field) {
  if (ir::Field *stored = layoutOf(*field.getParent()).fields[field.getFieldIndex()])
    return b.member(object, stored);
  return b.partAt(object, b.integer(ast->getFieldOffset(&field) / 8), typeOf(field.getType()));
}

} // namespace cuport::lower
