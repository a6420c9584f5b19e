#include "compiler/Transforms/Sparse/Subject.h"

#include "compiler/Analysis/Factors.h"
#include "compiler/Analysis/Names.h"
#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"

#include <fmt/core.h>

using namespace mlir;
using namespace texc::algebra;

namespace texc::sparse {
namespace {

/// From the loosest to the tightest.
enum class Binding : std::uint8_t { Sum, Product, Atom };

struct Text {
  std::string words;
  Binding binding = Binding::Atom;

  std::string atLeast(Binding wanted) const { return binding < wanted ? "(" + words + ")" : words; }
};

class Speller {
public:
  Text spell(Value value) {
    if (const auto name = analysis::getEventualName(value); name && !name->reversed)
      return {name->text};
    if (const auto assigned = dyn_cast<NameLoc>(value.getLoc());
        assigned && value.getDefiningOp<kernel::KronOp>())
      return {assigned.getName().str()};
    if (FloatAttr constant; matchPattern(value, m_Constant(&constant)))
      return {fmt::format("{:g}", constant.getValueAsDouble())};
    if (!value.getDefiningOp() || --budget < 0)
      return {"..."};
    return llvm::TypeSwitch<Operation *, Text>(value.getDefiningOp())
        .Case<AssumeOp, SparseOp, ReshapeOp>([&](auto same) { return spell(same.getInput()); })
        .Case([&](BandMatrixOp band) { return spell(band.getInput()); })
        .Case([&](SliceOp part) { return Text{part.getLabel().str()}; })
        .Case([&](UpdateOp) { return Text{"the block matrix"}; })
        .Case([&](IdentityOp) { return Text{"I"}; })
        .Case(
            [&](TransposeOp op) { return Text{spell(op.getInput()).atLeast(Binding::Atom) + "'"}; })
        .Case([&](ProductOp op) { return join(op.getFactors(), "*"); })
        .Case<SumOp, ScaleOp, EinsumOp, ElementwiseOp, TriangleOp>(
            [&](auto op) { return spellOp(op); })
        .Case<DiagonalOp, DiagonalMatrixOp>([&](auto op) { return call("diag", op.getInput()); })
        .Case([&](kernel::KronOp op) { return call("kron", op.getInputs()); })
        .Case([&](InverseOp op) { return call("inv", op.getInput()); })
        .Default(
            [&](Operation *op) { return call(op->getName().stripDialect(), op->getOperands()); });
  }

private:
  Text join(ValueRange factors, StringRef sign) {
    SmallVector<std::string> words;
    for (const Value factor : factors)
      words.push_back(spell(factor).atLeast(Binding::Product));
    return {llvm::join(words, sign), Binding::Product};
  }

  Text call(StringRef function, ValueRange arguments) {
    const auto words =
        llvm::map_to_vector(arguments, [&](Value each) { return spell(each).words; });
    return {function.str() + "(" + llvm::join(words, ", ") + ")"};
  }

  Text spellOp(SumOp sum) {
    std::string words = spell(sum.getTerms().front()).words;
    for (const Value term : sum.getTerms().drop_front()) {
      const std::string next = spell(term).atLeast(Binding::Product);
      words += next.starts_with('-') ? " - " + next.substr(1) : " + " + next;
    }
    return {words, Binding::Sum};
  }

  Text spellOp(ScaleOp scale) {
    const std::string input = spell(scale.getInput()).atLeast(Binding::Product);
    if (auto reciprocal = scale.getFactor().getDefiningOp<InverseOp>())
      return {input + "/" + spell(reciprocal.getInput()).atLeast(Binding::Atom), Binding::Product};
    const std::string factor = spell(scale.getFactor()).atLeast(Binding::Product);
    if (factor == "1")
      return {input, Binding::Product};
    return {(factor == "-1" ? "-" : factor + "*") + input, Binding::Product};
  }

  Text spellOp(ElementwiseOp op) {
    return op.isProduct() ? join(op.getInputs(), " .* ")
                          : call(op.getFunctionName(), op.getInputs());
  }

  Text spellOp(TriangleOp op) {
    return {fmt::format("{}({}{})", op.getUpper() ? "triu" : "tril", spell(op.getInput()).words,
                        op.getDiagonal() == 0 ? "" : fmt::format(", {}", op.getDiagonal()))};
  }

  Text spellOp(EinsumOp einsum) {
    const SmallVector<Value> inputs = einsum.getInputs();
    if (inputs.size() > 1 && einsum.getResultNames().size() == 2 * inputs.size())
      return call("kron", llvm::to_vector(llvm::reverse(inputs)));
    SmallVector<std::string> words;
    for (const auto [position, input] : llvm::enumerate(inputs)) {
      const std::string indices = llvm::join(einsum.getInputNames(position), ",");
      words.push_back(spell(input).atLeast(Binding::Atom) +
                      (indices.empty() ? "" : "[" + indices + "]"));
    }
    return {llvm::join(words, "*"), Binding::Product};
  }

  /// How many more ops are spelled out.
  int budget = 24;
};

} // namespace

std::string spellSubject(Value matrix) { return Speller().spell(matrix).words; }

std::string nameAfter(StringRef subject, StringRef part) {
  const bool isName = llvm::all_of(subject, [](char c) { return llvm::isAlnum(c) || c == '_'; });
  return (isName ? subject.str() + "_" : "") + part.str();
}

} // namespace texc::sparse
