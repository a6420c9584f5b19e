#include "compiler/Analysis/Machine.h"
#include "compiler/Api/Api.h"
#include "dialects/Kernel/KernelOps.h"

#include <gtest/gtest.h>

namespace texc::api {
namespace {

TEST(Target, TableHasEveryKernelOfTheDialect) {
  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  context.loadDialect<kernel::KernelDialect>();
  size_t kernels = 0;
  for (const mlir::RegisteredOperationName op : context.getRegisteredOperationsByDialect("kernel"))
    // No plan has a `cholesky_solve`: it joins two inlined substitutions afterwards.
    if (op.hasInterface<kernel::KernelOpInterface>() && op.stripDialect() != "cholesky_solve") {
      EXPECT_TRUE(analysis::findKernel(op.stripDialect())) << op.getStringRef().str();
      ++kernels;
    }
  EXPECT_EQ(kernels, planning::allKernels.size());
}

TEST(Target, AnotherDescriptionChangesThePlan) {
  const char *text = "Matrix A(3000, 2000)\nG = A'*A\n";
  const PlanStep usual = Program::fromText(text).getPlan().steps.at(0);
  EXPECT_EQ(usual.kernel, "syrk");

  using planning::Kernel;
  Target small = findTarget("cpu");
  small.machine.fmasPerSecond /= 10;
  small.machine.kernels = {Kernel::Gemm};
  const PlanStep other = Program::fromText(text, {.target = &small}).getPlan().steps.at(0);
  EXPECT_EQ(other.kernel, "gemm");
  EXPECT_NEAR(other.seconds / usual.seconds, 20, 2);

  small.machine.kernels = {Kernel::Gemv};
  try {
    Program::fromText(text, {.target = &small}).getPlan();
    FAIL() << "the target cannot multiply matrices";
  } catch (const SourceError &error) {
    EXPECT_EQ(error.getDiagnostics().at(0).place.line, 2);
    EXPECT_TRUE(std::string(error.what()).starts_with("the target has no kernel"));
  }
}

} // namespace
} // namespace texc::api
