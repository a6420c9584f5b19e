#include "compiler/Api/Api.h"

#include <gtest/gtest.h>

namespace texc::api {
namespace {

using Shapes = std::map<std::string, std::vector<Index>>;

Adapted adaptTo(const char *text, const Shapes &shapes) {
  std::map<std::string, InputValue> values;
  for (const auto &[name, extents] : shapes)
    values.emplace(name, Array(extents));
  return adapt(text, "f.texc", {}, std::move(values));
}

/// The extents of all inputs, each as a number or as the name of a run-time size.
std::string getExtents(const char *text, const Shapes &shapes) {
  std::string all;
  const Signature signature = adaptTo(text, shapes).program.getSignature();
  for (const Operand &input : signature.inputs)
    for (const Dimension &dimension : input.shape)
      all += (dimension.isRunTime ? dimension.size : std::to_string(dimension.extent)) + " ";
  return all;
}

TEST(Adapt, TiesOnlyTheExtentsThatMustAgree) {
  EXPECT_EQ(getExtents("y = A*x", {{"A", {5, 5}}, {"x", {5}}}),
            "rows_of_A columns_of_A columns_of_A ");
  EXPECT_EQ(getExtents("y = inv(A)*x", {{"A", {5, 5}}, {"x", {5}}}),
            "rows_of_A rows_of_A rows_of_A ");
  EXPECT_EQ(getExtents("ColumnVector x(n); y = A*x", {{"A", {3, 5}}, {"x", {5}}}),
            "n rows_of_A n ");
}

TEST(Adapt, FixesNoMoreExtentsThanItMust) {
  EXPECT_EQ(getExtents("y = A*x", {{"A", {1, 5}}, {"x", {5}}}), "1 columns_of_A columns_of_A ");
  EXPECT_EQ(getExtents("Y = [1, 2; 3, 4]*X", {{"X", {2, 90}}}), "2 columns_of_X ");
  EXPECT_EQ(getExtents("s = x'*vec(A)", {{"A", {40, 50}}, {"x", {2000}}}), "40 50 2000 ");
}

TEST(Adapt, LeavesBorrowedValuesWhereTheyLie) {
  std::array<double, 6> elements{};
  std::map<std::string, InputValue> values;
  values.emplace("A", Array::borrow(elements.data(), {2, 3}, ElementType::F64, Layout::RowMajor));
  const Adapted adapted = adapt("B = 2*A", "f.texc", {}, std::move(values));
  EXPECT_EQ(adapted.arguments.values.at("A").data(), elements.data());
  EXPECT_EQ(adapted.program.getSignature().inputs.front().layout, Layout::RowMajor);
}

} // namespace
} // namespace texc::api
