// A switch over the ops that must be exhaustive.
#pragma once

#include "dialects/Algebra/AlgebraOps.h"

namespace texc::algebra {
namespace detail {

template <class Result, class... Ops>
Result visitAmong(mlir::Operation *op, const auto &visitor) {
  std::optional<Result> result;
  const auto visitAs = [&]<class Op>(Op known) {
    if constexpr (Op::template hasTrait<IndexedOpInterface::Trait>())
      if (known)
        result.emplace(visitor(known));
  };
  (visitAs(mlir::dyn_cast<Ops>(op)), ...);
  return std::move(*result);
}

} // namespace detail

/// Calls `visitor` with `op` as its own class. That must compile for every op that computes values,
/// so a pass that overloads a function on them cannot overlook a new one.
template <class Result>
Result visitOp(IndexedOpInterface op, const auto &visitor) {
  return detail::visitAmong<Result,
#define GET_OP_LIST
#include "dialects/Algebra/Ops.cpp.inc"
                            >(op, visitor);
}

} // namespace texc::algebra
