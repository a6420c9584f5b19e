#include "compiler/Transforms/Fusion/Formula.h"

#include "compiler/Transforms/Fusion/IndexedKernel.h"
#include "dialects/Algebra/Scalars/Functions.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"

#include <fmt/format.h>

using namespace mlir;

namespace texc::fusion {
namespace {

enum class Binding : std::uint8_t { Condition, Sum, Product, Power, Atom };

struct Text {
  std::string words;
  Binding binding = Binding::Atom;

  std::string atLeast(Binding least) const { return binding < least ? "(" + words + ")" : words; }
};

std::string spellElement(const analysis::UserName &array, algebra::IndexNames indices) {
  llvm::erase(indices, "_");
  if (array.reversed)
    std::ranges::reverse(indices);
  const std::string name = array.text.empty() ? "t" : array.text;
  return indices.empty() ? name : name + "[" + llvm::join(indices, ",") + "]";
}

class Speller {
public:
  explicit Speller(kernel::FusedOp op) {
    for (auto [element, input, indices] :
         llvm::zip_equal(op.getBody()->getArguments(), op.getInputs(), op.getInputIndices()))
      known[element] = {spellElement(getShownName(input), algebra::getIndexNames(indices))};
  }

  /// A value that is read twice is spelled twice, so a long text is cut short.
  Text spell(Value value) {
    constexpr size_t longest = 300;
    constexpr int deepest = 64;
    if (const auto found = known.find(value); found != known.end())
      return found->second;
    if (FloatAttr constant; matchPattern(value, m_Constant(&constant)))
      return {fmt::format("{:g}", constant.getValueAsDouble()),
              constant.getValueAsDouble() < 0 ? Binding::Product : Binding::Atom};
    if (const std::string name = getShownName(value).text; !name.empty())
      return {name};
    if (!value.getDefiningOp() || depth == deepest)
      return {"..."};
    ++depth;
    const Text text = spell(value.getDefiningOp());
    --depth;
    return known[value] = text.words.size() > longest ? Text{"..."} : text;
  }

private:
  Text infix(Operation *op, StringRef symbol, Binding binding) {
    const auto tighter = static_cast<Binding>(static_cast<int>(binding) + 1);
    const std::string left = spell(op->getOperand(0)).atLeast(binding);
    return {left + symbol.str() + spell(op->getOperand(1)).atLeast(tighter), binding};
  }

  Text call(Operation *op, StringRef name) {
    const auto words =
        llvm::map_to_vector(op->getOperands(), [&](Value operand) { return spell(operand).words; });
    return {name.str() + "(" + llvm::join(words, ", ") + ")"};
  }

  Text spellFold(kernel::FoldOp fold) {
    constexpr std::array names{"sum", "max", "prod"};
    return call(fold, spellElement({names.at(static_cast<size_t>(fold.getKind()))},
                                   algebra::getIndexNames(fold.getIndices())));
  }

  Text spellFunction(Operation *op, StringRef scalarOp) {
    const algebra::Function *function =
        algebra::findFunction(scalarOp, &algebra::Function::scalarOp);
    if (function && function->isCondition)
      return infix(op, " " + function->infix.str() + " ", Binding::Condition);
    return function ? call(op, function->name) : Text{"..."};
  }

  Text spell(Operation *op) {
    return llvm::TypeSwitch<Operation *, Text>(op)
        .Case([&](arith::AddFOp) { return infix(op, " + ", Binding::Sum); })
        .Case([&](arith::SubFOp) { return infix(op, " - ", Binding::Sum); })
        .Case([&](arith::DivFOp) { return infix(op, "/", Binding::Product); })
        .Case([&](arith::MulFOp product) {
          return product.getLhs() == product.getRhs()
                     ? Text{spell(product.getLhs()).atLeast(Binding::Atom) + "^2", Binding::Power}
                     : infix(op, "*", Binding::Product);
        })
        .Case([&](arith::NegFOp negation) {
          return Text{"-" + spell(negation.getOperand()).atLeast(Binding::Power), Binding::Product};
        })
        .Case([&](arith::SelectOp) { return call(op, "where"); })
        .Case([&](arith::CmpFOp comparison) {
          return spellFunction(op, arith::stringifyCmpFPredicate(comparison.getPredicate()));
        })
        .Case([&](kernel::FoldOp fold) { return spellFold(fold); })
        .Default([&](Operation *) { return spellFunction(op, op->getName().getStringRef()); });
  }

  DenseMap<Value, Text> known;
  int depth = 0;
};

} // namespace

std::string spellFormula(kernel::FusedOp op, const analysis::UserName &result) {
  const algebra::IndexNames indices = op.getOutputs().empty()
                                          ? algebra::IndexNames()
                                          : algebra::getIndexNames(op.getOutputIndices()[0]);
  return spellElement(result, indices) + " = " + Speller(op).spell(op.getYielded()).words;
}

} // namespace texc::fusion
