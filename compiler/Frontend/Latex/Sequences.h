// How the symbols of a document stand for the rows, columns or elements of its arrays.
#pragma once

#include "compiler/Frontend/Latex/Directives.h"
#include "compiler/Frontend/Latex/Origins.h"

#include <map>
#include <set>

namespace texc::frontend::latex {

/// Which modes of an array the subscripts of a symbol are for.
enum class Axis {
  All,
  First, ///< a row of a matrix is then a column vector
  Last,
  FirstAsRow,
};

/// From `% texc: rows x of X`.
struct Sequence {
  std::string array;
  /// `All` leaves it to the shapes.
  Axis axis;
  SMRange range;
};

struct Sequences {
  /// Throws a `Refusal` if the comment is faulty.
  void declare(const Directive &comment);

  const Sequence *find(const std::string &symbol) const;
  /// The position of the first row, column or element on the page.
  int getOrigin(const std::string &array) const;
  /// The end of a message that asks for it.
  std::string askForOrigin(const std::string &array) const;

  std::map<std::string, Sequence> declared;
  /// What the shapes have said of a symbol.
  std::map<std::string, Axis> settled;
  /// The symbols that have been a row or a column at an index or a step.
  std::set<std::string> seen;
  /// Those that a comment gives.
  std::map<std::string, int> origins;
  Origins implied;
};

} // namespace texc::frontend::latex
