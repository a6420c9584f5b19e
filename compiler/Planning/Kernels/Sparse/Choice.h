// Chooses the formats and the order of loops for one nest.
#pragma once

#include "compiler/Planning/Kernels/Sparse/CostModel.h"

namespace texc::sparse {

struct Candidate {
  Walk walk;
  Nest nest;
  Cost cost;
};

/// What the result of a nest is to be.
struct Request {
  bool isSparse = false;
  /// A sparse result in another format will have to be converted.
  std::optional<Format> format = {};
  /// The ordering that the user has asked for. It applies to a lone sparse factor in a format that
  /// can be reordered, and to a dense result.
  std::optional<Ordering> ordering = {};
};

/// The best candidate for each choice of formats and of the outermost index, cheapest first. A
/// declared format is kept for a lone sparse factor; several of them need formats that can be
/// searched. Those that need more memory than is spare come last. `product` has at least one sparse
/// factor.
std::vector<Candidate> rankCandidates(const Product &product, const Request &request,
                                      const Setting &setting);

/// The layout that a tensor of the given order is expected to arrive in.
Layout getNaturalLayout(std::optional<Format> format, size_t order);

/// The layout in `format` that is closest to the one that a result was made in. The formats that
/// can hold a semi-sparse tensor keep its dense modes.
Layout getDeliveredLayout(Format format, const Sparsity &result, size_t order);

} // namespace texc::sparse
