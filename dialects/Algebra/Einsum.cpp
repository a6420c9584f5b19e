#include "dialects/Algebra/Einsum.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringMap.h"

using namespace mlir;

namespace texc::algebra {

IndexNames getIndexNames(Attribute names) {
  IndexNames result;
  for (const StringRef name : cast<ArrayAttr>(names).getAsValueRange<StringAttr>())
    result.push_back(name.str());
  return result;
}

ArrayAttr getIndexNamesAttr(MLIRContext *context, ArrayRef<std::string> names) {
  return Builder(context).getStrArrayAttr(SmallVector<StringRef>(names.begin(), names.end()));
}

ParseResult parseIndexNames(OpAsmParser &parser, ArrayAttr &names) {
  IndexNames parsed;
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, [&] {
        return parser.parseKeywordOrString(&parsed.emplace_back());
      }))
    return failure();
  names = getIndexNamesAttr(parser.getContext(), parsed);
  return success();
}

void printIndexNames(OpAsmPrinter &printer, Operation *, ArrayAttr names) {
  printer << '[';
  llvm::interleaveComma(names.getAsValueRange<StringAttr>(), printer,
                        [&](StringRef name) { printer.printKeywordOrString(name); });
  printer << ']';
}

ParseResult parseIndexedOperands(OpAsmParser &parser,
                                 SmallVectorImpl<OpAsmParser::UnresolvedOperand> &operands,
                                 ArrayAttr &indices) {
  SmallVector<Attribute> lists;
  if (parser.parseCommaSeparatedList([&]() -> ParseResult {
        ArrayAttr names;
        if (parser.parseOperand(operands.emplace_back()) || parseIndexNames(parser, names))
          return failure();
        lists.push_back(names);
        return success();
      }))
    return failure();
  indices = parser.getBuilder().getArrayAttr(lists);
  return success();
}

void printIndexedOperands(OpAsmPrinter &printer, Operation *op, ValueRange operands,
                          ArrayAttr indices) {
  llvm::interleaveComma(llvm::zip_equal(operands, indices), printer, [&](auto pair) {
    printer << std::get<0>(pair);
    printIndexNames(printer, op, cast<ArrayAttr>(std::get<1>(pair)));
  });
}

LogicalResult verifyIndices(Operation *op, TypeRange types, ArrayRef<Attribute> indices) {
  if (types.size() != indices.size())
    return op->emitOpError("needs one list of indices for each operand");
  llvm::StringMap<std::pair<int64_t, Type>> seen;
  for (auto [type, list] : llvm::zip_equal(types, indices)) {
    if (getElementTypeOrSelf(type) != getElementTypeOrSelf(types.front()))
      return op->emitOpError("mixes element types");
    const auto shaped = dyn_cast<ShapedType>(type);
    const ArrayRef<int64_t> shape = shaped ? shaped.getShape() : ArrayRef<int64_t>();
    const IndexNames names = getIndexNames(list);
    if (names.size() != shape.size())
      return op->emitOpError() << "gives " << names.size() << " indices to " << type;
    for (auto [name, extent] : llvm::zip_equal(names, shape)) {
      const auto [firstExtent, firstType] = seen.try_emplace(name, extent, type).first->second;
      if (firstExtent != extent)
        return op->emitOpError() << "index " << name << " has one extent in " << firstType
                                 << " and another in " << type;
    }
  }
  return success();
}

SmallVector<unsigned> getTermBounds(TypeRange types) {
  SmallVector<unsigned> bounds;
  for (auto [position, type] : llvm::enumerate(types))
    if (!isa<ShapedType>(type))
      bounds.push_back(position);
  bounds.push_back(types.size());
  return bounds;
}

LogicalResult verifyModel(Operation *op, TypeRange types, ArrayAttr indices) {
  const SmallVector<unsigned> bounds = getTermBounds(types);
  if (bounds.front() != 1)
    return op->emitOpError("needs a tensor, and then a scalar before the factors of each term");
  if (failed(verifyIndices(op, types, indices.getValue())))
    return failure();
  for (auto [begin, end] : llvm::zip(bounds, llvm::drop_begin(bounds))) {
    IndexNames read;
    for (const Attribute list : indices.getValue().slice(begin, end - begin))
      read.append(getIndexNames(list));
    for (const std::string &name : getIndexNames(indices[0]))
      if (!llvm::is_contained(read, name))
        return op->emitOpError() << "has a term without the index " << name;
  }
  return success();
}

} // namespace texc::algebra
