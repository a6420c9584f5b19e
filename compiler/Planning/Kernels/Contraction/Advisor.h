// The hook through which measurements overrule the cost model.
#pragma once

#include <functional>
#include <optional>
#include <vector>

namespace texc::planning {

struct Candidate;
struct Contraction;
struct Machine;

/// Given a contraction and its candidates, fastest first, may name the position of the one to use.
using Advisor = std::function<std::optional<std::size_t>(
    const Contraction &, const std::vector<Candidate> &, const Machine &)>;

} // namespace texc::planning
