#include "compiler/Transforms/Contraction/Formulas.h"

#include "compiler/Analysis/Names.h"
#include "dialects/Kernel/KernelDialect.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"

#include <fmt/format.h>

using namespace mlir;
using namespace texc::planning;

namespace texc::contraction {

Formulas::Formulas(Operation *function) : taken(analysis::getOperandNames(function)) {}

void Formulas::enter(const BlockProgram &next) {
  block = &next;
  names.clear();
  for (auto [position, tensor] : llvm::enumerate(next.program.results)) {
    Value value = next.getOriginal(position);
    if (value.hasOneUse() && isa<algebra::AssumeOp>(*value.user_begin()))
      value = value.user_begin()->getResult(0);
    if (const std::optional<analysis::UserName> name = analysis::getUserName(value))
      names[tensor] = {name->text, name->reversed};
  }
}

/// A value without a name, such as the arithmetic in a coefficient, is spelled out.
std::string Formulas::spell(Value value, int depth) const {
  if (const std::optional<analysis::UserName> name = analysis::getEventualName(value))
    return name->reversed ? name->text + "'" : name->text;
  for (auto [position, tensor] : llvm::enumerate(block->program.results))
    if (block->getOriginal(position) == value && names.contains(tensor))
      return names.at(tensor).text;
  if (FloatAttr constant; matchPattern(value, m_Constant(&constant)))
    return fmt::format("{:g}", constant.getValueAsDouble());
  Operation *op = value.getDefiningOp();
  if (!op)
    return fmt::format("arg{}", cast<BlockArgument>(value).getArgNumber());

  if (auto kernel = dyn_cast<kernel::KernelOpInterface>(op); kernel && kernel.getStepAttr())
    return kernel.getStepAttr().getName().str();
  constexpr int deepest = 4;
  if (depth == deepest)
    return "...";
  const auto operands = [&](StringRef separator) {
    SmallVector<std::string> words;
    for (const Value operand : op->getOperands())
      if (!operand.getType().isIndex())
        words.push_back(spell(operand, depth + 1));
    return llvm::join(words, separator);
  };
  const StringRef infix = llvm::TypeSwitch<Operation *, StringRef>(op)
                              .Case([](arith::AddFOp) { return " + "; })
                              .Case([](arith::SubFOp) { return " - "; })
                              .Case([](arith::MulFOp) { return " * "; })
                              .Case([](arith::DivFOp) { return " / "; })
                              .Default(StringRef());
  if (!infix.empty())
    return "(" + operands(infix) + ")";
  if (isa<arith::NegFOp>(op))
    return "(-" + operands("") + ")";
  if (isa<algebra::AssumeOp, tensor::ExtractOp>(op))
    return operands("");
  const algebra::Function *function =
      algebra::findFunction(op->getName().getStringRef(), &algebra::Function::scalarOp);
  return (function ? function->name : op->getName().stripDialect()).str() + "(" + operands(", ") +
         ")";
}

std::string Formulas::spell(const Factor &factor, const IndexNamer &indexName) {
  const auto [entry, isNew] = names.try_emplace(factor.tensor);
  Name &name = entry->second;
  if (isNew && block->program.tensors[factor.tensor].definition) {
    do
      name.text = fmt::format("tmp{}", ++intermediates);
    while (taken.contains(name.text));
  } else if (isNew) {
    const Value value = block->getValue(factor.tensor);
    const std::optional<analysis::UserName> given = analysis::getEventualName(value);
    name = given ? Name{given->text, given->reversed} : Name{spell(value)};
  }
  if (factor.indices.empty())
    return name.text;
  SmallVector<std::string> indices = indexName(factor.indices);
  if (name.reversed)
    std::ranges::reverse(indices);
  return name.text + "[" + llvm::join(indices, ",") + "]";
}

std::string Formulas::spell(const Coefficient &coefficient, ArrayRef<std::string> factors) {
  SmallVector<std::string> words;
  for (const unsigned scalar : coefficient.scalars)
    words.push_back(spell(block->getScalar(scalar)));
  words.append(factors.begin(), factors.end());
  if (std::abs(coefficient.constant) != 1 || words.empty())
    words.insert(words.begin(), fmt::format("{:g}", std::abs(coefficient.constant)));
  return (coefficient.constant < 0 ? "-" : "") + llvm::join(words, " * ");
}

std::string Formulas::spell(const Call &call) {
  const IndexNamer indexName = block->program.nameIndices(call.output.indices, call.inputs);
  SmallVector<std::string> factors;
  for (const Factor &input : call.inputs)
    factors.push_back(spell(input, indexName));
  const std::string product = spell(call.alpha, factors);
  const std::string output = spell(call.output, indexName);
  if (!call.initial)
    return output + " = " + product;

  const std::string initial = spell({*call.initial, call.output.indices}, indexName);
  if (initial == output && call.beta.is(1))
    return product.starts_with('-') ? output + " -= " + product.substr(1)
                                    : output + " += " + product;
  return output + " = " + spell(call.beta, initial) +
         (product.starts_with('-') ? " - " + product.substr(1) : " + " + product);
}

} // namespace texc::contraction
