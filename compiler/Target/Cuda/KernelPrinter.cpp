// Loop nests as kernels, and batches of matrix products.
#include "compiler/Target/Cpp/NestPrinter.h"
#include "compiler/Target/Cuda/DevicePrinter.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

#include <fmt/core.h>

using namespace mlir;

namespace texc::cuda {
namespace {

using Ops = llvm::iterator_range<Block::iterator>;

template <class Op>
Op findIn(Block &block) {
  const auto found = block.getOps<Op>();
  return found.empty() ? Op() : *found.begin();
}

Operation *findFold(Block &block) {
  const auto found =
      llvm::find_if(block, llvm::IsaPred<nest::SumOp, nest::MaximumOp, nest::ProductOp>);
  return found == block.end() ? nullptr : &*found;
}

bool readsAlongRows(Operation *fold) {
  auto sum = dyn_cast<nest::SumOp>(fold);
  return sum ? sum.getSummation() == nest::Summation::Row : !fold->hasAttr("parallel");
}

/// Counters with their ranges, the fastest first.
struct Loops {
  SmallVector<Value> counters;
  SmallVector<Value> counts;
};

/// A step is a grid of threads at most, each of which starts with one nest of folds at most.
/// Any other loops run within a thread.
class StepPrinter {
public:
  StepPrinter(DevicePrinter &printer, nest::StepOp step)
      : printer(printer), step(step), grid(findIn<scf::ParallelOp>(*step.getBody())),
        body(grid ? *grid.getBody() : *step.getBody()), fold(findFold(body)) {
    if (grid)
      elements = {llvm::to_vector(llvm::reverse(grid.getInductionVars())),
                  llvm::to_vector(llvm::reverse(grid.getUpperBound()))};
    for (Operation *each = fold; each; each = findFold(*term)) {
      term = &each->getRegion(0).front();
      terms.counters.insert(terms.counters.begin(), term->getArgument(0));
      terms.counts.insert(terms.counts.begin(), each->getOperand(0));
    }
  }

  void print() {
    if (step.getNumResults() > 0)
      printer.reserveResult(step);
    if (!grid && !fold)
      return printer.enqueue("once", {spellBody({}, body.without_terminator())});
    // What comes before the loops is sizes and views, which the host works out.
    printOps({step.getBody()->begin(), Block::iterator(grid ? grid.getOperation() : fold)});
    if (!fold)
      return printer.enqueue("forEach", {spellCounts(elements), spellElement()});
    SmallVector<std::string> arguments{spellCounts(terms), spellTerm(), spellStore()};
    if (grid)
      arguments.insert(arguments.begin(),
                       {readsAlongRows(fold) ? "texc::cuda::alongRows" : "texc::cuda::acrossRows",
                        spellCounts(elements)});
    printer.enqueue(getFoldName(), arguments);
  }

private:
  /// The runtime names its functions as the ops.
  StringRef getFoldName() const { return fold->getName().stripDialect(); }

  void printOps(Ops ops) {
    for (Operation &op : ops)
      printer.print(&op);
  }

  std::string spellCounts(const Loops &loops) const {
    return spellList(
        llvm::map_to_vector(loops.counts, [&](Value count) { return printer.scalar(count).text; }));
  }

  /// One that `ops` do not use has no name, of which a compiler would warn.
  std::string bindParameter(Value value, Ops ops) {
    const std::string type = cpp::elementType(value.getType());
    const bool isUsed = llvm::any_of(value.getUsers(), [&](Operation *user) {
      return user == ops.end()->getBlock()->getTerminator() ||
             llvm::any_of(ops, [&](Operation &op) { return op.isAncestor(user); });
    });
    return isUsed ? type + " " + cpp::bindName(printer, value, fold ? getFoldName() : "s") : type;
  }

  /// `printBody` prints `ops`.
  std::string spellLambda(ArrayRef<Value> parameters, Ops ops, function_ref<void()> printBody) {
    return printer.spellKernel(
        [&] {
          return llvm::map_to_vector(parameters,
                                     [&](Value value) { return bindParameter(value, ops); });
        },
        printBody);
  }

  std::string spellBody(ArrayRef<Value> parameters, Ops ops) {
    return spellLambda(parameters, ops, [&] {
      printOps(ops);
      for (auto [result, value] :
           llvm::zip_equal(step.getResults(), step.getBody()->getTerminator()->getOperands()))
        printer.out.line(printer.scalar(result).text + " = " + printer.scalar(value).text + ";");
    });
  }

  /// A body that ends in its one store returns that.
  std::string spellElement() {
    auto store = dyn_cast_if_present<memref::StoreOp>(body.getTerminator()->getPrevNode());
    if (!store)
      return spellBody(elements.counters, body.without_terminator());
    return spellLambda(elements.counters, body.without_terminator(), [&] {
      printOps({body.begin(), store->getIterator()});
      printer.printCall("return texc::cuda::Store",
                        {printer.element(store.getMemRef(), store.getIndices()).text,
                         printer.scalar(store.getValue()).text});
    });
  }

  std::string spellTerm() {
    const auto counters = llvm::to_vector(llvm::concat<Value>(elements.counters, terms.counters));
    return spellLambda(counters, term->without_terminator(), [&] {
      printOps(term->without_terminator());
      printer.out.line("return " + printer.scalar(term->getTerminator()->getOperand(0)).text + ";");
    });
  }

  std::string spellStore() {
    SmallVector<Value> parameters = elements.counters;
    parameters.push_back(fold->getResult(0));
    return spellBody(parameters,
                     {std::next(fold->getIterator()), body.getTerminator()->getIterator()});
  }

  DevicePrinter &printer;
  nest::StepOp step;
  scf::ParallelOp grid;
  /// What is done for each element.
  Block &body;
  /// The outermost sum, maximum or product.
  Operation *fold;
  /// The body of the innermost one.
  Block *term = nullptr;
  Loops elements;
  Loops terms;
};

void printLoopGemm(DevicePrinter &printer, kernel::LoopGemmOp op) {
  SmallVector<std::string> arguments = cpp::spellIndexedArguments(printer, op);
  const auto spell = [](ArrayAttr indices) {
    return spellList(
        llvm::map_to_vector(algebra::getIndexNames(indices),
                            [](const std::string &index) { return cpp::quoteIndices(index); }));
  };
  arguments.push_back(fmt::format("{{.m = {}, .n = {}, .k = {}}}", spell(op.getM()),
                                  spell(op.getN()), spell(op.getK())));
  printer.printKernel(op, "loopGemm", arguments);
}

} // namespace

void addKernelPrinters(cpp::PrinterTable &table) {
  addPrinter(
      table, +[](DevicePrinter &printer, nest::StepOp op) { StepPrinter(printer, op).print(); });
  addPrinter(table, printLoopGemm);
}

} // namespace texc::cuda
