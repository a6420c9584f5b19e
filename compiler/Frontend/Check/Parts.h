// The parts of arrays that subscripts select.
#pragma once

#include "compiler/Frontend/Ast.h"
#include "compiler/Frontend/Check/IrBuilder.h"
#include "compiler/Frontend/Program.h"

namespace texc::frontend {

struct Context;

struct Region {
  /// Along one dimension. `first` counts from 0, and a step of 0 drops the dimension.
  struct Span {
    Extent first;
    Extent count;
    int64_t step = 1;

    Extent getLast() const { return first + ((count - Extent()) * Extent{step}); }
  };

  std::vector<Span> spans = {};
  Shape shape = {};
  /// In plain syntax.
  std::string label = {};
  SMRange range = {};
};

/// A whole number that is made of sizes, scalars and the variables of loops. In a subscript, `end`
/// is the given extent.
std::optional<Extent> evaluatePosition(const ast::Expression &expression, const Context &context,
                                       const Extent *end = nullptr);

/// The step of a range: 1 unless it has one, which must be fixed and not 0.
std::optional<int64_t> evaluateStep(const ast::Expression &range, const Context &context);

/// The part that `slice` selects of an operand of this shape. Its subscripts are positions and
/// ranges. Reports those that are certain to be out of range.
std::optional<Region> locatePart(const ast::Expression &slice, const Shape &shape,
                                 const Context &context);

Value takePart(IrBuilder &builder, Value whole, const Region &region);
/// `part` has the shape of the region.
Value replacePart(IrBuilder &builder, Value whole, const Region &region, Value part);

/// Whether `region` is one of the matrices of an `SPD` tensor, or a block on its diagonal.
bool isDefiniteMatrix(const Operand &tensor, const Region &region);

} // namespace texc::frontend
