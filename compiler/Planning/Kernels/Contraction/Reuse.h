// Finds the partial products of one large tensor that several terms can share: a dimension tree.
#pragma once

#include "compiler/Planning/Kernels/Contraction/Program.h"

namespace texc::planning {

/// What the search needs to know about dense or sparse tensors.
class ReuseModel {
public:
  /// In any units.
  struct Estimate {
    double cost = 0;
    double size = 0;
  };

  virtual ~ReuseModel() = default;

  /// The position of the tensor that the other factors of a term are applied to, if it has one.
  virtual std::optional<size_t> findAnchor(const TensorProgram &program, const Term &term,
                                           const IndexList &result) = 0;
  /// What it takes to compute and to keep a tensor that is defined by one term. The first factor is
  /// an anchor, or has been estimated before.
  virtual Estimate estimate(const TensorProgram &program, TensorId tensor) = 0;
};

/// Rewrites the terms that have one anchor so that their cost together is least, and returns the
/// new intermediates, whose sizes add up to at most `memory`. The terms are split into two groups,
/// each group multiplies in some of what its terms have in common, and so on. A value that has been
/// reassigned is another tensor, and so is never mistaken for its predecessor.
std::vector<TensorId> shareProducts(TensorProgram &program, ReuseModel &model, double memory);

} // namespace texc::planning
