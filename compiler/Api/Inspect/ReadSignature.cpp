#include "compiler/Api/Inspect/Inspect.h"
#include "compiler/Frontend/Options.h"
#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Algebra/ElementTypes.h"
#include "dialects/Algebra/Scalars/SizeFormula.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;

namespace texc::api {
namespace {

Properties convert(algebra::PropertiesAttr facts) {
  using algebra::Property;
  const auto has = [&](Property any) { return bitEnumContainsAny(facts.getFlags(), any); };
  Properties properties;
  Band &band = properties.band;
  band.lower = std::min(facts.getLower().value_or(Band::unlimited), Band::unlimited);
  band.upper = std::min(facts.getUpper().value_or(Band::unlimited), Band::unlimited);
  if (has(Property::Diagonal | Property::UpperTriangular))
    band.lower = 0;
  if (has(Property::Diagonal | Property::LowerTriangular))
    band.upper = 0;
  properties.unitDiagonal = has(Property::UnitDiagonal);
  properties.definite = has(Property::SPD);
  properties.semidefinite = has(Property::SPD | Property::SPSD);
  properties.symmetric = properties.semidefinite || has(Property::Symmetric);
  if (properties.symmetric)
    band.lower = band.upper = std::min(band.lower, band.upper);
  properties.permutation = has(Property::Permutation);
  properties.orthonormalColumns = has(Property::Orthogonal | Property::OrthogonalColumns);
  properties.orthonormalRows = has(Property::Orthogonal | Property::OrthogonalRows);
  properties.positive = has(Property::Positive);
  properties.fullRank = has(Property::FullRank | Property::NonSingular);
  return properties;
}

/// A row vector is stored as a column, and has the properties of that.
Properties transposed(Properties properties) {
  std::swap(properties.band.lower, properties.band.upper);
  std::swap(properties.orthonormalColumns, properties.orthonormalRows);
  return properties;
}

template <class Op>
Op getOnlyUser(Value value) {
  return value.hasOneUse() ? dyn_cast<Op>(*value.user_begin()) : nullptr;
}

/// Follows the ops that the front end puts on an argument to say how it is stored and what holds.
void readDeclaration(Value value, Operand &operand) {
  if (value.hasOneUse() && algebra::isStorageCast(*value.user_begin()))
    value = value.user_begin()->getResult(0);
  bool isRow = false;
  if (auto diagonal = getOnlyUser<algebra::DiagonalMatrixOp>(value)) {
    operand.compact = Band{0, 0};
    value = diagonal;
  } else if (auto bands = getOnlyUser<algebra::BandMatrixOp>(value)) {
    operand.compact =
        Band{static_cast<Index>(bands.getLower()), static_cast<Index>(bands.getUpper())};
    value = bands;
  } else if (auto row = getOnlyUser<algebra::TransposeOp>(value);
             row && operand.shape.size() == 1) {
    isRow = true;
    value = row;
  }
  if (auto assume = getOnlyUser<algebra::AssumeOp>(value))
    operand.properties =
        isRow ? transposed(convert(assume.getFacts())) : convert(assume.getFacts());
  if (operand.compact) {
    Band &band = operand.properties.band;
    band = {std::min(band.lower, operand.compact->lower),
            std::min(band.upper, operand.compact->upper)};
  }
}

void readAssertion(Value value, Operand &operand) {
  auto row = value.getDefiningOp<algebra::TransposeOp>();
  const bool isRow = row && operand.shape.size() == 1;
  if (auto assume = (isRow ? row.getInput() : value).getDefiningOp<algebra::AssumeOp>())
    operand.properties =
        isRow ? transposed(convert(assume.getFacts())) : convert(assume.getFacts());
}

ElementType getHostType(Type type) {
  switch (algebra::getElementInfo(type).kind) {
  case algebra::Element::F32:
    return ElementType::F32;
  case algebra::Element::F64:
    return ElementType::F64;
  }
  llvm_unreachable("unknown element type");
}

std::string getString(DictionaryAttr attributes, StringRef name) {
  auto text = attributes.getAs<StringAttr>(name);
  return text ? text.str() : "";
}

Dimension readSize(const std::string &text, const std::map<std::string, Index> &estimates) {
  const auto formula = algebra::SizeFormula::parse(text);
  Dimension dimension{0, text, /*isRunTime=*/true};
  if (!formula.isName())
    for (const std::string &name : formula.getNames())
      dimension.terms[name] = estimates.at(name);
  dimension.extent = dimension.evaluate(estimates);
  return dimension;
}

bool isCount(Value value) {
  return llvm::any_of(value.getUsers(), [](Operation *user) {
    return isa<algebra::CountOp>(user) ||
           (isa<algebra::AssumeOp>(user) && isCount(user->getResult(0)));
  });
}

Operand readOperand(Value value, DictionaryAttr attributes,
                    const std::map<std::string, Index> &estimates, llvm::SourceMgr &sources) {
  Operand operand;
  operand.name = getString(attributes, algebra::nameAttr);
  operand.description = getString(attributes, algebra::descriptionAttr);
  operand.place = findPlace(value.getLoc(), sources);
  operand.type = getHostType(value.getType());
  if (algebra::isRowMajor(value.getType()))
    operand.layout = Layout::RowMajor;
  operand.isSparse = algebra::isStoredSparse(value.getType());
  operand.isCount = isCount(value);
  if (auto nonzeros = attributes.getAs<IntegerAttr>(algebra::nonzerosAttr))
    operand.nonzeros = nonzeros.getInt();
  if (auto modes = attributes.getAs<DenseI64ArrayAttr>(algebra::definiteModesAttr))
    operand.definiteModes = {static_cast<size_t>(modes[0]), static_cast<size_t>(modes[1])};
  if (auto type = dyn_cast<RankedTensorType>(value.getType())) {
    auto names = attributes.getAs<ArrayAttr>(algebra::extentsAttr);
    for (const auto [position, extent] : llvm::enumerate(type.getShape())) {
      const std::string size = names ? cast<StringAttr>(names[position]).str() : "";
      operand.shape.push_back(ShapedType::isDynamic(extent) ? readSize(size, estimates)
                                                            : Dimension{extent, size});
    }
  }
  return operand;
}

/// A file that the program includes is read when a place is first in it. Yields 0 if it cannot be.
unsigned findBuffer(StringRef file, llvm::SourceMgr &sources) {
  for (unsigned buffer = 1; buffer <= sources.getNumBuffers(); ++buffer)
    if (sources.getMemoryBuffer(buffer)->getBufferIdentifier() == file)
      return buffer;
  std::string path;
  return sources.AddIncludeFile(file.str(), llvm::SMLoc(), path);
}

} // namespace

SourcePlace findPlace(Location location, llvm::SourceMgr &sources) {
  auto position = location->findInstanceOf<FileLineColLoc>();
  if (!position || position.getLine() == 0 || position.getFilename() == frontend::impliedFile)
    return {sources.getMemoryBuffer(sources.getMainFileID())->getBufferIdentifier().str()};
  SourcePlace place{.file = position.getFilename().str(),
                    .line = static_cast<int>(position.getLine()),
                    .column = static_cast<int>(position.getColumn())};
  const unsigned buffer = findBuffer(place.file, sources);
  if (const llvm::SMLoc start =
          buffer ? sources.FindLocForLineAndColumn(buffer, place.line, 1) : llvm::SMLoc();
      start.isValid()) {
    const StringRef line =
        StringRef(start.getPointer(),
                  sources.getMemoryBuffer(buffer)->getBufferEnd() - start.getPointer())
            .take_until([](char c) { return c == '\n' || c == '\r'; });
    place.lineText = llvm::json::isUTF8(line) ? line.str() : llvm::json::fixUTF8(line);
  }
  return place;
}

Signature readSignature(Operation *op, llvm::SourceMgr &sources) {
  auto function = cast<FunctionOpInterface>(op);
  Signature signature;
  std::map<std::string, Index> estimates;
  for (const BlockArgument argument : function.getArguments()) {
    const DictionaryAttr attributes = function.getArgAttrDict(argument.getArgNumber());
    if (auto estimate = attributes.getAs<IntegerAttr>(algebra::estimateAttr)) {
      estimates[getString(attributes, algebra::nameAttr)] = estimate.getInt();
      continue;
    }
    signature.inputs.push_back(readOperand(argument, attributes, estimates, sources));
    readDeclaration(argument, signature.inputs.back());
  }
  for (OpOperand &result : function.front().getTerminator()->getOpOperands()) {
    const DictionaryAttr attributes = function.getResultAttrDict(result.getOperandNumber());
    signature.outputs.push_back(readOperand(result.get(), attributes, estimates, sources));
    readAssertion(algebra::lookThroughStorageCast(result.get()), signature.outputs.back());
  }
  if (auto unused = function->getAttrOfType<ArrayAttr>(algebra::unusedAttr))
    llvm::append_range(signature.unused, algebra::getIndexNames(unused));
  return signature;
}

} // namespace texc::api
