// Makes random operands hard on a formula, and keeps their declared properties.
#pragma once

#include "compiler/Driver/Support/Library.h"

#include <random>

namespace texc::driver {

enum class DataKind { WellConditioned, Offset, BadlyScaled, IllConditioned };

/// Works on the operands of one call. Consecutive seeds vary what they have in common: whether all
/// or only some become hard, how hard, their mean, and whether they share their scales. Orthogonal
/// matrices and permutations stay.
class Hardener {
public:
  Hardener(DataKind kind, std::uint64_t seed);

  /// The values are those of `fillRandomly` and `drawSparse`.
  void harden(const Operand &operand, Array &value);
  void harden(const Operand &operand, SparseValue &value);

private:
  bool picks(const Operand &operand);
  /// The number of decimal orders of magnitude to use, between `least` and `most` for f64.
  double getOrders(const Operand &operand, double least, double most) const;

  template <class Entries>
  void change(const Operand &operand, Entries &entries);
  template <class Entries>
  void offset(const Operand &operand, Entries &entries, bool hasLargeMean);
  template <class Entries>
  void scale(const Operand &operand, Entries &entries);
  template <class Entries>
  void makeNearlySingular(const Operand &operand, Entries &entries);
  std::vector<double> drawScales(Index count, double orders);
  std::vector<double> getUnits(const Operand &operand, Index count, size_t mode, double orders);
  void gradeSpectrum(const Operand &operand, Array &matrix);

  DataKind kind;
  std::uint64_t seed;
  std::mt19937_64 random;
  /// Between 0 and 1.
  double severity;
};

} // namespace texc::driver
