// Initialising objects: as one C expression where there is one, else in place, part by part.
#include "rewriters/lower/body.h"

#include "llvm/Support/SaveAndRestore.h"

namespace cuport::lower {

using ir::Block;
using ir::Expr;
using ir::Type;

namespace {

/// Skips what only passes on the object that its operand makes.
const clang::Expr *makerOf(const clang::Expr *expr) {
  expr = expr->IgnoreParens();
  const clang::Expr *inner = nullptr;
  if (const auto *full = dyn_cast<clang::ExprWithCleanups>(expr)) {
    inner = full->getSubExpr();
  } else if (const auto *bound = dyn_cast<clang::CXXBindTemporaryExpr>(expr)) {
    inner = bound->getSubExpr();
  } else if (const auto *argument = dyn_cast<clang::CXXDefaultArgExpr>(expr)) {
    inner = argument->getExpr();
  } else if (const auto *literal = dyn_cast<clang::CompoundLiteralExpr>(expr)) {
    inner = literal->getInitializer();
  } else if (const auto *list = dyn_cast<clang::InitListExpr>(expr)) {
    if (list->isTransparent() || list->isStringLiteralInit())
      inner = list->getInit(0);
  } else if (const auto *converted = dyn_cast<clang::CastExpr>(expr)) {
    if (expr->isPRValue() && !expr->getType()->isScalarType() &&
        llvm::is_contained(
            {clang::CK_NoOp, clang::CK_ConstructorConversion, clang::CK_UserDefinedConversion},
            converted->getCastKind()))
      inner = converted->getSubExpr();
  } else if (const auto *copy = dyn_cast<clang::CXXConstructExpr>(expr);
             copy && copy->isElidable()) {
    if (const auto *held =
            dyn_cast<clang::MaterializeTemporaryExpr>(copy->getArg(0)->IgnoreParens()))
      inner = held->getSubExpr();
  }
  return inner ? makerOf(inner) : expr;
}

/// The initialisers of an aggregate's or closure's parts, in order.
std::optional<llvm::ArrayRef<const clang::Expr *>> partsOf(const clang::Expr &expr) {
  if (const auto *list = dyn_cast<clang::InitListExpr>(&expr))
    return {list->inits()};
  if (const auto *list = dyn_cast<clang::CXXParenListInitExpr>(&expr))
    return {list->getInitExprs()};
  if (const auto *lambda = dyn_cast<clang::LambdaExpr>(&expr))
    return llvm::ArrayRef(lambda->capture_init_begin(), lambda->capture_size());
  return std::nullopt;
}

const clang::Expr *fillerOf(const clang::Expr &list) {
  const auto *braced = dyn_cast<clang::InitListExpr>(&list);
  return braced ? braced->getArrayFiller()
                : cast<clang::CXXParenListInitExpr>(list).getArrayFiller();
}

bool isZero(const clang::Expr *init) {
  if (!init)
    return true;
  if (isa<clang::ImplicitValueInitExpr, clang::CXXScalarValueInitExpr>(init))
    return !init->getType()->isMemberDataPointerType();
  if (const auto *construction = dyn_cast<clang::CXXConstructExpr>(init))
    return construction->getNumArgs() == 0 && construction->getConstructor()->isTrivial();
  const auto *list = dyn_cast<clang::InitListExpr>(init);
  return list && llvm::all_of(list->inits(), isZero) && isZero(list->getArrayFiller());
}

/// A base (`field` is null) or a field of a class, with its initialiser.
struct ClassPart {
  const clang::Expr *init;
  const clang::FieldDecl *field;
  size_t position;
};

std::vector<ClassPart> classPartsOf(const clang::Expr &list) {
  llvm::ArrayRef<const clang::Expr *> inits = *partsOf(list);
  const clang::CXXRecordDecl &record = *list.getType()->getAsCXXRecordDecl();
  std::vector<ClassPart> parts;
  if (record.isUnion()) {
    const auto *braced = dyn_cast<clang::InitListExpr>(&list);
    const clang::FieldDecl *field =
        braced ? braced->getInitializedFieldInUnion()
               : cast<clang::CXXParenListInitExpr>(list).getInitializedFieldInUnion();
    if (field && !inits.empty())
      parts.push_back({inits[0], field, field->getFieldIndex()});
    return parts;
  }
  for (size_t i = 0; i < record.getNumBases(); i++)
    parts.push_back({inits.consume_front(), nullptr, i});
  for (const clang::FieldDecl *field : record.fields())
    if (!field->isUnnamedBitField() && !inits.empty())
      parts.push_back({inits.consume_front(), field, field->getFieldIndex()});
  return parts;
}

ir::Field *storageOf(const ClassPart &part, const RecordLayout &layout) {
  return (part.field ? layout.fields : layout.bases)[part.position];
}

} // namespace

bool Body::buildsInPlace(const clang::Expr *init) {
  init = makerOf(init);
  clang::QualType type = init->getType();
  if (const auto *byDefault = dyn_cast<clang::CXXDefaultInitExpr>(init))
    return !byDefault->getExpr()->isEvaluatable(ast) || buildsInPlace(byDefault->getExpr());
  if (!init->isPRValue() || (!type->isRecordType() && !type->isArrayType()))
    return false;
  if (const auto *construction = dyn_cast<clang::CXXConstructExpr>(init)) {
    const clang::CXXConstructorDecl &constructor = *construction->getConstructor();
    if (constructor.isTrivial() && constructor.isDefaultConstructor())
      return !construction->requiresZeroInitialization();
    return type->isArrayType() || !(constructor.isTrivial() || returnsObject(constructor));
  }
  if (const auto *choice = dyn_cast<clang::ConditionalOperator>(init))
    return isPassedByAddress(type) || buildsInPlace(choice->getTrueExpr()) ||
           buildsInPlace(choice->getFalseExpr());
  if (const auto *comma = dyn_cast<clang::BinaryOperator>(init); comma && comma->isCommaOp())
    return isPassedByAddress(type) || buildsInPlace(comma->getRHS());
  if (isa<clang::CallExpr>(init))
    return isPassedByAddress(type);
  if (!partsOf(*init))
    return isa<clang::ArrayInitLoopExpr, clang::CXXInheritedCtorInitExpr>(init);

  auto partBuildsInPlace = [&](const clang::Expr *part) {
    return buildsInPlace(part) || (part->isPRValue() && isPassedByAddress(part->getType()));
  };
  if (type->isArrayType())
    return !isZero(fillerOf(*init)) || llvm::any_of(*partsOf(*init), partBuildsInPlace);
  const RecordLayout &layout = context.layoutOf(*type->getAsRecordDecl());
  if (!layout.isPlain)
    return !isZero(init);
  return llvm::any_of(classPartsOf(*init), [&](const ClassPart &part) {
    return storageOf(part, layout) ? partBuildsInPlace(part.init) : part.init->HasSideEffects(ast);
  });
}

Expr *Body::objectValue(const clang::Expr &written) {
  const clang::Expr &init = *makerOf(&written);
  Type type = typeOf(init).unqualified();
  Expr *aggregate = b.node(Expr::Aggregate, type);
  if (const auto *text = dyn_cast<clang::StringLiteral>(&init)) {
    for (unsigned i = 0; i < std::min<uint64_t>(text->getLength(), type.count); i++)
      aggregate->operands.push_back(b.convert(b.integer(text->getCodeUnit(i)), *type.element));
    aggregate->text = text->getCharByteWidth() == 1 ? text->getBytes() : "";
    return aggregate;
  }
  if (isa<clang::ImplicitValueInitExpr, clang::CXXScalarValueInitExpr>(init))
    return isZero(&init) ? b.zero(type) : b.integer(-1, type);
  if (const auto *list = dyn_cast<clang::CXXStdInitializerListExpr>(&init)) {
    Expr *array = value(list->getSubExpr());
    aggregate->operands = {b.convert(b.decay(array), type.record->fields.front().type),
                           b.integer(array->type.count, Type::ULong)};
    return aggregate;
  }
  if (const auto *construction = dyn_cast<clang::CXXConstructExpr>(&init)) {
    const clang::CXXConstructorDecl &constructor = *construction->getConstructor();
    if (constructor.isTrivial())
      return constructor.isDefaultConstructor() ? b.zero(type) : value(construction->getArg(0));
    return callConstructor(*construction, {});
  }
  if (!partsOf(init))
    return value(&init);
  if (!init.getType()->isRecordType() && !init.getType()->isArrayType())
    return partsOf(init)->empty() ? b.zero(type) : value(partsOf(init)->front());

  if (type.is(Type::Array)) {
    llvm::ArrayRef<const clang::Expr *> elements = *partsOf(init);
    for (const clang::Expr *element : elements)
      aggregate->operands.push_back(b.convert(objectValue(*element), *type.element));
    return aggregate;
  }
  const RecordLayout &layout = context.layoutOf(*init.getType()->getAsRecordDecl());
  for (const ClassPart &part : layout.isPlain ? classPartsOf(init) : std::vector<ClassPart>()) {
    ir::Field *field = storageOf(part, layout);
    if (!field)
      continue;
    bool isReference = part.field && part.field->getType()->isReferenceType();
    aggregate->operands.push_back(b.convert(isReference ? valueFor(part.field->getType(), part.init)
                                                        : objectValue(*part.init),
                                            field->type));
    aggregate->field = type.record->isUnion ? field : nullptr;
  }
  return aggregate;
}

void Body::define(ir::Variable *variable, const clang::Expr &init, Block &out) {
  if (!buildsInPlace(&init))
    return out.push_back(b.declare(variable, b.convert(objectValue(init), variable->type)));
  variable->type = variable->type.withoutConst();
  out.push_back(b.declare(variable));
  initialize(b.use(variable), &init, out);
}

void Body::initialize(Expr *object, const clang::Expr *init, Block &out) {
  init = makerOf(init);
  clang::QualType type = init->getType();
  if (const auto *byDefault = dyn_cast<clang::CXXDefaultInitExpr>(init)) {
    llvm::SaveAndRestore self(thisObject, aggregateObject ? aggregateObject : thisObject);
    return initialize(object, byDefault->getExpr(), out);
  }
  if (partsOf(*init) && (type->isArrayType() || buildsInPlace(init)))
    return initializeParts(object, *init, out);
  if (!buildsInPlace(init))
    return store(object, objectValue(*init), type, out);

  if (const auto *construction = dyn_cast<clang::CXXConstructExpr>(init)) {
    construct(object, *construction, out);
  } else if (const auto *called = dyn_cast<clang::CallExpr>(init)) {
    out.push_back(b.evaluate(call(*called, object)));
  } else if (const auto *comma = dyn_cast<clang::BinaryOperator>(init)) {
    out.push_back(b.evaluate(value(comma->getLHS())));
    initialize(object, comma->getRHS(), out);
  } else if (const auto *choice = dyn_cast<clang::ConditionalOperator>(init)) {
    Expr *condition = value(choice->getCond());
    llvm::SaveAndRestore conditions(temporaries->conditions, temporaries->conditions + 1);
    auto branch = [&](const clang::Expr *chosen) {
      Block block;
      initialize(object, chosen, block);
      return b.sequence(std::move(block), b.nothing());
    };
    Expr *ifTrue = branch(choice->getTrueExpr());
    out.push_back(b.evaluate(b.conditional(condition, ifTrue, branch(choice->getFalseExpr()))));
  } else if (const auto *copy = dyn_cast<clang::ArrayInitLoopExpr>(init)) {
    opaqueValues[copy->getCommonExpr()] =
        b.reusablePlace(value(copy->getCommonExpr()->getSourceExpr()), out);
    out.push_back(forEachElement(
        object, b.integer(0), b.integer(copy->getArraySize().getZExtValue()),
        [&](Expr *element, Block &body) { initialize(element, copy->getSubExpr(), body); }));
  } else {
    const clang::CXXConstructorDecl &inherited =
        *cast<clang::CXXInheritedCtorInitExpr>(init)->getConstructor();
    llvm::SmallVector<Expr *> arguments;
    for (ir::Variable *parameter : llvm::ArrayRef(function.parameters).take_back(decl.param_size()))
      arguments.push_back(b.use(parameter));
    if (returnsObject(inherited))
      return store(object, callFunction(context, inherited, arguments), type, out);
    arguments.insert(arguments.begin(), b.addressOf(b.copy(object)));
    out.push_back(b.evaluate(callStructor(inherited, arguments, true)));
  }
}

void Body::initializeField(Expr *object, const clang::FieldDecl &field, const clang::Expr &init,
                           Block &out) {
  if (field.isBitField())
    out.push_back(b.evaluate(context.writeBitField(b.copy(object), field, value(&init))));
  else if (field.getType()->isReferenceType())
    out.push_back(b.set(context.fieldOf(b.copy(object), field), valueFor(field.getType(), &init)));
  else
    initialize(context.fieldOf(b.copy(object), field), &init, out);
}

void Body::initializeParts(Expr *object, const clang::Expr &list, Block &out) {
  if (const clang::CXXRecordDecl *record = list.getType()->getAsCXXRecordDecl()) {
    // Bit-fields are written one at a time, into bytes that must hold something already.
    if (!context.layoutOf(*record).isPlain)
      store(object, b.zero(typeOf(list)), list.getType(), out);
    llvm::SaveAndRestore aggregate(aggregateObject, object);
    for (const ClassPart &part : classPartsOf(list)) {
      if (part.field)
        initializeField(object, *part.field, *part.init, out);
      else
        initialize(
            context.baseOf(b.copy(object), *record, *part.init->getType()->getAsCXXRecordDecl()),
            part.init, out);
    }
    return;
  }
  llvm::ArrayRef<const clang::Expr *> elements = *partsOf(list);
  for (auto [i, element] : llvm::enumerate(elements))
    initialize(b.index(b.copy(object), b.integer(i)), element, out);
  if (elements.size() < object->type.count)
    out.push_back(forEachElement(
        object, b.integer(elements.size()), b.integer(object->type.count),
        [&](Expr *element, Block &body) { initialize(element, fillerOf(list), body); }));
}

void Body::construct(Expr *object, const clang::CXXConstructExpr &expr, Block &out) {
  const clang::CXXConstructorDecl &constructor = *expr.getConstructor();
  clang::QualType type = ast.getBaseElementType(expr.getType());
  if (constructor.isTrivial() && !expr.requiresZeroInitialization())
    return;
  if (object->type.is(Type::Array))
    return out.push_back(
        forEachElement(object, b.integer(0), b.integer(object->type.count),
                       [&](Expr *element, Block &body) { construct(element, expr, body); }));
  if (expr.requiresZeroInitialization() && constructor.getParent()->getNumVBases() &&
      expr.getConstructionKind() == clang::CXXConstructionKind::Complete)
    out.push_back(b.set(b.copy(object), b.zero(object->type)));
  else if (expr.requiresZeroInitialization())
    store(object, b.zero(object->type), type, out);
  if (constructor.isTrivial())
    return;
  llvm::SmallVector<Expr *> arguments;
  if (!returnsObject(constructor))
    arguments.push_back(b.addressOf(b.copy(object)));
  Expr *called = callConstructor(expr, std::move(arguments));
  if (returnsObject(constructor))
    store(object, called, type, out);
  else
    out.push_back(b.evaluate(called));
}

void Body::store(Expr *object, Expr *given, clang::QualType type, Block &out) {
  if (const clang::ArrayType *array = ast.getAsArrayType(type)) {
    bool isAllZero = given->is(Expr::Aggregate) && given->operands.empty();
    given = isAllZero ? nullptr : b.reusablePlace(given, out);
    return out.push_back(forEachElement(
        object, b.integer(0), b.integer(object->type.count), [&](Expr *element, Block &body) {
          store(element, given ? b.index(b.copy(given), b.use(arrayIndex)) : b.zero(element->type),
                array->getElementType(), body);
        }));
  }
  const clang::CXXRecordDecl *record = type->getAsCXXRecordDecl();
  if (record && record->isEmpty())
    return out.push_back(b.evaluate(given));
  // Through a pointer, it may be a base whose tail padding holds the derived class's fields.
  int64_t used = ast.getTypeInfoDataSizeInChars(type).Width.getQuantity();
  bool isWhole = !object->is(Expr::Deref) || used == ast.getTypeSizeInChars(type).getQuantity();
  if (!record || (isWhole && !record->getNumVBases()))
    return out.push_back(b.set(b.copy(object), b.convert(given, object->type)));
  given = ir::isPlace(given) ? b.reusablePlace(given, out) : b.save(given, "value", out);
  for (const clang::CXXBaseSpecifier &base : record->bases()) {
    const clang::CXXRecordDecl &part = *base.getType()->getAsCXXRecordDecl();
    if (!base.isVirtual())
      store(context.baseOf(b.copy(object), *record, part),
            context.baseOf(b.copy(given), *record, part), base.getType(), out);
  }
  for (const clang::FieldDecl *field : record->fields()) {
    if (!field->isBitField())
      store(context.fieldOf(b.copy(object), *field), context.fieldOf(b.copy(given), *field),
            field->getType(), out);
    else if (!field->isUnnamedBitField())
      out.push_back(b.evaluate(context.writeBitField(b.copy(object), *field,
                                                     context.readBitField(b.copy(given), *field))));
  }
}

} // namespace cuport::lower
