// `% texc: read A as B`, by which a user says what a piece of notation stands for.
#pragma once

#include "compiler/Frontend/Latex/Directives.h"

namespace texc::frontend::latex {

class Replacements {
public:
  /// Throws a `Refusal` if the comment is faulty.
  void add(const Directive &comment);

  /// The longest pattern wins, and then the latest. What is put in is not looked at again.
  Atoms apply(Row row);

  void reportUnused(Diagnostics &diagnostics) const;

private:
  struct Rule {
    Atoms pattern;
    Atoms meaning;
    SMRange comment;
    bool isUsed = false;
  };

  /// Adds what `rule` makes of the start of `row`, if it fits there.
  bool apply(const Rule &rule, Row row, Atoms &result);

  std::vector<Rule> rules;
};

} // namespace texc::frontend::latex
