// Compares costs that depend on extents which nobody has estimated.
#pragma once

#include "compiler/Planning/Network/Network.h"

#include <map>
#include <set>

namespace texc::la {

/// The symbols of the run-time extents that nobody has estimated.
using Guesses = std::set<unsigned>;

/// A number of iterations, as a polynomial in the guessed extents.
class Iterations {
public:
  /// Adds a nest of loops.
  void add(llvm::ArrayRef<Extent> loops, const Guesses &guesses);
  void add(const Iterations &other);

  /// Whether this is at most twice `other` at all extents from 1 up.
  bool isAtMostTwice(const Iterations &other) const;

private:
  /// The coefficient of each product of symbols, which are sorted.
  std::map<std::vector<unsigned>, double> monomials;
};

/// Those of a flat product, in the order that is best for the guesses.
Iterations countBestOrder(const Network &network, const Guesses &guesses);

} // namespace texc::la
