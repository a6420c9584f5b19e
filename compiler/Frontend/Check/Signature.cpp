#include "compiler/Frontend/Check/Signature.h"

#include "llvm/ADT/StringExtras.h"

using llvm::ArrayRef;
using llvm::SmallVector;
using mlir::DictionaryAttr;

namespace texc::frontend {
namespace {

/// How the caller passes an operand.
enum class Storage { Whole, Diagonal, Bands };

Storage getStorage(const Symbol &symbol) {
  const Operand &operand = symbol.operand;
  if (!symbol.properties || symbol.isOutput() || !operand.sparseFormat.empty() ||
      operand.shape.rank() != 2 || !operand.shape.isSquare())
    return Storage::Whole;
  if (bitEnumContainsAny(symbol.properties.getFlags(), algebra::Property::Diagonal))
    return Storage::Diagonal;
  return symbol.properties.getLower() && symbol.properties.getUpper() ? Storage::Bands
                                                                      : Storage::Whole;
}

/// The extents of the array that the caller passes.
std::vector<Extent> getStoredExtents(const Symbol &symbol) {
  const Shape &shape = symbol.operand.shape;
  switch (getStorage(symbol)) {
  case Storage::Whole:
    return shape.extents;
  case Storage::Diagonal:
    return {shape.rowCount()};
  case Storage::Bands:
    return {Extent{*symbol.properties.getLower() + *symbol.properties.getUpper() + 1},
            shape.rowCount()};
  }
  llvm_unreachable("unknown storage");
}

/// The encoding of the array that the caller passes, or null.
algebra::StorageAttr getEncoding(mlir::Builder &builder, const Symbol &symbol) {
  const Operand &operand = symbol.operand;
  const size_t rank = getStoredExtents(symbol).size();
  if (!operand.sparseFormat.empty() && rank > 0)
    return algebra::getSparseStorage(builder.getContext(), operand.sparseFormat);
  if (operand.layout == Layout::RowMajor && rank > 1 && getStorage(symbol) == Storage::Whole)
    return algebra::getRowMajorStorage(builder.getContext());
  return {};
}

/// The operand that the array `argument` holds.
Value unpack(IrBuilder &builder, mlir::Value argument, const Symbol &symbol) {
  const Shape &shape = symbol.operand.shape;
  const SMRange range = symbol.operand.range;
  switch (getStorage(symbol)) {
  case Storage::Whole:
    return builder.load(argument, shape, range);
  case Storage::Diagonal:
    return builder.make<algebra::DiagonalMatrixOp>(shape, range, builder.getMatrixType(shape),
                                                   argument);
  case Storage::Bands:
    return builder.make<algebra::BandMatrixOp>(shape, range, builder.getMatrixType(shape), argument,
                                               *symbol.properties.getLower(),
                                               *symbol.properties.getUpper());
  }
  llvm_unreachable("unknown storage");
}

/// "1500 x m, full rank"
std::string describe(const Operand &operand) {
  const auto extents =
      llvm::map_to_vector(operand.shape.extents, [](const Extent &extent) { return extent.str(); });
  std::vector<std::string> words = operand.adjectives;
  words.insert(words.begin(), extents.size() > 1 ? llvm::join(extents, " x ")
                                                 : operand.shape.str().substr(strlen("a ")));
  if (!operand.sparseFormat.empty())
    words.emplace_back("sparse");
  return llvm::join(words, ", ");
}

DictionaryAttr getAttributes(mlir::Builder &builder, const Symbol &symbol) {
  const Operand &operand = symbol.operand;
  SmallVector<llvm::StringRef> names;
  const std::vector<Extent> extents = getStoredExtents(symbol);
  for (const Extent &extent : extents)
    names.push_back(extent.name);
  mlir::NamedAttrList attributes;
  attributes.set(algebra::nameAttr, builder.getStringAttr(operand.name));
  attributes.set(algebra::descriptionAttr, builder.getStringAttr(describe(operand)));
  attributes.set(algebra::extentsAttr, builder.getStrArrayAttr(names));
  if (operand.nonzeros)
    attributes.set(algebra::nonzerosAttr, builder.getI64IntegerAttr(*operand.nonzeros));
  if (operand.definiteModes)
    attributes.set(algebra::definiteModesAttr,
                   builder.getDenseI64ArrayAttr(*operand.definiteModes));
  if (!operand.isDeclared && !operand.isInput)
    attributes.set(algebra::inferredAttr, builder.getUnitAttr());
  return attributes.getDictionary(builder.getContext());
}

DictionaryAttr getAttributes(mlir::Builder &builder, const Extent &size) {
  return builder.getDictionaryAttr(
      {builder.getNamedAttr(algebra::nameAttr, builder.getStringAttr(size.name)),
       builder.getNamedAttr(algebra::estimateAttr, builder.getI64IntegerAttr(size.value))});
}

} // namespace

void addResults(IrBuilder &builder, ArrayRef<const Symbol *> symbols) {
  SmallVector<mlir::Value> results;
  SmallVector<DictionaryAttr> attributes;
  for (const Symbol *symbol : symbols)
    if (symbol->isOutput()) {
      results.push_back(algebra::castStorage(builder, builder.store(symbol->value),
                                             getEncoding(builder, *symbol)));
      attributes.push_back(getAttributes(builder, *symbol));
    }
  mlir::func::FuncOp function = builder.getFunction();
  mlir::func::ReturnOp::create(builder, function.getLoc(), results);
  function.setType(builder.getFunctionType({}, mlir::ValueRange(results).getTypes()));
  function.setAllResultAttrs(attributes);
}

void addArguments(IrBuilder &builder, ArrayRef<Extent> runtimeSizes,
                  ArrayRef<const Symbol *> symbols) {
  mlir::func::FuncOp function = builder.getFunction();
  mlir::Block &body = function.front();
  const unsigned placeholders = body.getNumArguments();
  builder.setInsertionPointToStart(&body);
  SmallVector<DictionaryAttr> attributes;
  for (const Extent &size : runtimeSizes) {
    const mlir::Value argument = body.addArgument(builder.getIndexType(), function.getLoc());
    if (mlir::Value placeholder = builder.findSize(size.name))
      placeholder.replaceAllUsesWith(argument);
    attributes.push_back(getAttributes(builder, size));
  }
  for (const Symbol *symbol : symbols)
    if (mlir::Value placeholder = symbol->input) {
      mlir::Type type = builder.getArrayType(getStoredExtents(*symbol));
      if (const algebra::StorageAttr encoding = getEncoding(builder, *symbol))
        type = llvm::cast<mlir::RankedTensorType>(type).cloneWithEncoding(encoding);
      const mlir::Value argument = body.addArgument(type, builder.locate(symbol->operand.range));
      const mlir::Value array = algebra::castStorage(builder, argument, /*storage=*/nullptr);
      const Value input = builder.assume(unpack(builder, array, *symbol), symbol->properties);
      placeholder.replaceAllUsesWith(builder.convert(input, placeholder.getType()));
      attributes.push_back(getAttributes(builder, *symbol));
    }
  body.eraseArguments(0, placeholders);
  function.setType(builder.getFunctionType(body.getArgumentTypes(), function.getResultTypes()));
  function.setAllArgAttrs(attributes);
}

} // namespace texc::frontend
