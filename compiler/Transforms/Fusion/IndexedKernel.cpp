#include "compiler/Transforms/Fusion/IndexedKernel.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using texc::algebra::getIndexNames;
using texc::algebra::IndexNames;

namespace texc::fusion {
namespace {

ArrayRef<int64_t> shapeOf(Value array) { return cast<ShapedType>(array.getType()).getShape(); }

/// i, j, k, ...
IndexNames nameInOrder(size_t rank) {
  constexpr StringRef letters = "ijklpq";
  return llvm::map_to_vector(llvm::seq(rank), [&](size_t dimension) {
    return dimension < letters.size() ? std::string(1, letters[dimension])
                                      : "i" + std::to_string(dimension);
  });
}

/// The names of an operand's dimensions, given those of the matrix or vector that it presents.
IndexNames nameDimensions(const kernel::Operand &operand, IndexNames presented) {
  const size_t rank = shapeOf(operand.value).size();
  if (rank > 2)
    return nameInOrder(rank);
  // One of the two dimensions of a vector has the extent 1.
  presented.resize(2, presented.front());
  if (operand.access.transposed)
    std::swap(presented[0], presented[1]);
  presented.truncate(rank);
  return presented;
}

bool isGeneral(const kernel::Operand &operand) {
  return operand.access.structure == kernel::Structure::General && !operand.access.diagonal;
}

class Reader {
public:
  Reader(Operation *op, const analysis::ExtentAnalysis &analysis)
      : kernel{op}, analysis(analysis) {}

  bool readMap(kernel::MapOp map) {
    const SmallVector<kernel::Operand> operands = kernel::getAccessedOperands(map);
    for (auto [use, operand] : llvm::zip_equal(map->getOpOperands(), operands))
      add(use, nameDimensions(operand, nameInOrder(2)));
    return llvm::all_of(operands, isGeneral);
  }

  bool readCall(kernel::CallInterface call) {
    const SmallVector<kernel::Operand> operands = kernel::getAccessedOperands(call);
    const IndexNames names = nameInOrder(3);
    for (auto [use, operand, pattern] :
         llvm::zip_equal(call->getOpOperands(), operands, kernel::getOperandPatterns(call)))
      if (pattern == ".")
        (kernel.alpha ? kernel.beta : kernel.alpha) = &use;
      else
        add(use, nameDimensions(operand, llvm::map_to_vector(pattern, [&](char letter) {
                                  return names[StringRef("mnk").find(letter)];
                                })));
    return llvm::all_of(operands, isGeneral);
  }

  bool readNorm(kernel::NormOp norm) {
    const kernel::Operand operand = kernel::getAccessedOperands(norm).front();
    add(norm->getOpOperand(0), nameDimensions(operand, nameInOrder(2)));
    return isGeneral(operand);
  }

  bool readReduction(kernel::ReduceOp op) {
    const IndexNames names = nameInOrder(shapeOf(op.getInput()).size());
    add(op.getInputMutable(), names);
    IndexNames kept = llvm::map_to_vector(op.getKept(), [&](int64_t at) { return names[at]; });
    kept.resize(shapeOf(op.getOutput()).size());
    add(op.getOutputMutable(), kept);
    return true;
  }

  template <class Op>
  bool readIndexed(Op op) {
    for (auto [use, names] : llvm::zip_equal(op.getInputsMutable(), op.getInputIndices()))
      add(use, getIndexNames(names));
    for (auto [use, names] : llvm::zip_equal(op.getOutputsMutable(), op.getOutputIndices()))
      add(use, getIndexNames(names));
    if constexpr (!std::is_same_v<Op, kernel::FusedOp>) {
      kernel.alpha = &op.getAlphaMutable();
      kernel.beta = &op.getBetaMutable();
    }
    return true;
  }

  IndexedKernel kernel;

private:
  void add(OpOperand &use, const IndexNames &names) {
    IndexedOperand operand{&use, {}};
    for (auto [name, extent] : llvm::zip_equal(names, analysis.getExtents(use.get()))) {
      const unsigned index = llvm::find(kernel.names, name) - kernel.names.begin();
      operand.indices.push_back(extent.isOne() ? unitIndex : index);
      if (!extent.isOne() && index == kernel.names.size()) {
        kernel.names.push_back(name);
        kernel.extents.push_back(extent);
      }
    }
    if (cast<DestinationStyleOpInterface>(kernel.op).isDpsInit(&use))
      kernel.output = std::move(operand);
    else
      kernel.inputs.push_back(std::move(operand));
  }

  const analysis::ExtentAnalysis &analysis;
};

} // namespace

std::optional<IndexedKernel> IndexedKernel::read(Operation *op,
                                                 const analysis::ExtentAnalysis &analysis) {
  using namespace kernel;
  Reader reader(op, analysis);
  const bool isRead = llvm::TypeSwitch<Operation *, bool>(op)
                          .Case([&](MapOp map) { return reader.readMap(map); })
                          .Case([&](ReduceOp reduction) { return reader.readReduction(reduction); })
                          .Case([&](NormOp norm) { return reader.readNorm(norm); })
                          .Case<CopyOp, DotOp, GemmOp, GemvOp, GerOp, RowDotsOp, TotalOp>(
                              [&](auto call) { return reader.readCall(call); })
                          .Case<FusedOp, GettOp, LoopGemmOp, LoopsOp, PermuteOp>(
                              [&](auto indexed) { return reader.readIndexed(indexed); })
                          .Default(false);
  return isRead ? std::optional(std::move(reader.kernel)) : std::nullopt;
}

Indices IndexedKernel::getReduced() const {
  return llvm::filter_to_vector<4>(llvm::seq<unsigned>(extents.size()),
                                   [&](unsigned index) { return !output.has(index); });
}

double IndexedKernel::count(ArrayRef<unsigned> indices) const {
  double product = 1;
  for (auto [index, extent] : llvm::enumerate(extents))
    if (llvm::is_contained(indices, index))
      product *= static_cast<double>(extent.estimate);
  return product;
}

SmallVector<IndexedOperand, 4> IndexedKernel::getArrays() const {
  SmallVector<IndexedOperand, 4> arrays(inputs.begin(), inputs.end());
  if (output.use)
    arrays.push_back(output);
  return arrays;
}

kernel::Step getStep(Operation *op) {
  const kernel::StepAttr step = cast<kernel::KernelOpInterface>(op).getStepAttr();
  return step ? step.getValue() : kernel::Step();
}

analysis::UserName getShownName(Value value) {
  if (std::optional<analysis::UserName> name = analysis::getUserName(value))
    return *name;
  const auto result = dyn_cast<OpResult>(value);
  return {result ? analysis::getResultName(result.getOwner(), result.getResultNumber()) : ""};
}

} // namespace texc::fusion
