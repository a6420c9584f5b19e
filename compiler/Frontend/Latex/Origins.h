// Whether an array counts from 0 or from 1, where no comment says so.
#pragma once

#include "compiler/Frontend/Ast.h"
#include "compiler/Frontend/Diagnostics.h"

#include <map>

namespace texc::frontend::latex {

struct Sequences;

/// What the equations so far imply. Limits from 0 may cover any array, but then no position in it
/// can be taken to count from 1.
class Origins {
public:
  void add(int origin, const std::string &array, size_t mode, SMRange place);
  /// Those that `assignment` reads or writes at a position, or in a part.
  void addPositions(const ast::Assignment &assignment);

  bool hasZero() const { return !places[0].empty(); }
  bool isZero(const std::string &array, size_t mode) const {
    return places[0].contains({array, mode});
  }

  /// Throws a `Refusal` if an array then counts from both, and no comment settles it.
  void merge(const Origins &other, const Sequences &sequences);

private:
  using Mode = std::pair<std::string, size_t>;
  /// For each origin, the first place that needs it.
  std::array<std::map<Mode, SMRange>, 2> places;
};

} // namespace texc::frontend::latex
