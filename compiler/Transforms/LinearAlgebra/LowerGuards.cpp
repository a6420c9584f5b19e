// The tests of a guarded plan, and their probes.
#include "compiler/Planning/Kernels/Dense/Guards.h"
#include "compiler/Transforms/LinearAlgebra/Lowering.h"

using namespace mlir;
using texc::kernel::Operand;

namespace texc::la {

void Lowering::enter(const Entry &entry) {
  commentary.note(entry);
  for (const Expr each : entry.alternative.tests)
    if (tested.insert(each).second)
      test(each);
}

/// How the kernel of a test takes each of its operands.
static Form formOf(Test test, std::size_t position) {
  if (test == Test::Factor)
    return std::array{Form::Symmetric, Form::Triangle, Form::Permutation}.at(position);
  return test == Test::Conditioned ? Form::Triangle : Form::Dense;
}

void Lowering::test(Expr test) {
  const Alternative &alternative = plan[test].alternative;
  for (const Expr operand : alternative.operands)
    if (!operand->isScalar())
      evaluate(operand, {});
  SmallVector<Operand> inputs;
  for (auto [position, operand] : llvm::enumerate(alternative.operands))
    inputs.push_back(operand->isScalar() ? Operand{scalar(operand)}
                                         : get(operand, formOf(testOf(test), position)));
  const TestInfo &info = describe(testOf(test));
  const Expr subject = test->operands.back();
  arrays.call(info.kernel, inputs, {},
              {.formula = "test: " + commentary.subject(subject) + " " + info.claim.str(),
               .flops = alternative.flops,
               .seconds = alternative.seconds,
               .reason = info.reason.str()},
              subject);
}

Stored Lowering::makeProbe(const Entry &entry) {
  const Expr expr = entry.expr;
  const bool scrambles = expr->kind == Kind::Scrambled;
  SmallVector<Operand> inputs;
  if (scrambles)
    inputs.push_back(get(expr->operand(), Form::Dense));
  const Stored result = arrays.allocate(expr, Form::Dense, {});
  const kernel::Step step{.formula = result.name + " = " + commentary.formulas().print(expr),
                          .name = result.name,
                          .seconds = entry.alternative.seconds,
                          .reason = scrambles
                                        ? "random signs make it a model of its rounding errors"
                                        : "a few random columns stand for any operand"};
  commentary.setName(expr, result.name);
  return result.updated(
      arrays.call(scrambles ? Kernel::Scramble : Kernel::Probe, inputs, {result}, step));
}

} // namespace texc::la
