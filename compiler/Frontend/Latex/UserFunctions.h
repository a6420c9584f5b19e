// Names with arguments, and the equations that define them as functions.
#pragma once

#include "compiler/Frontend/Check/IndexUses.h"
#include "compiler/Frontend/Latex/Atoms.h"

#include <limits>

namespace texc::frontend::latex {

/// From `J(\theta) = ...`. The operand `J` has its value at those parameters.
struct UserFunction {
  Atoms parameters;
  /// Empty if the equation does not give it outright.
  Atoms body{};
  /// When that value was assigned.
  size_t time = std::numeric_limits<size_t>::max();
  /// It has none if its parameters are not declared.
  bool hasValue = true;
};

/// What has been assigned when, and from what.
class History {
public:
  void record(const ast::Assignment &assignment);
  /// For a name that a loop is going to assign.
  void touch(const std::string &name) { times[name] = ++now; }

  size_t getTime() const { return now; }
  bool isAssignedSince(const std::string &name, size_t time) const;
  bool dependsOn(const std::string &name, const std::string &other) const;

private:
  size_t now = 0;
  std::map<std::string, size_t> times;
  std::map<std::string, Names> dependencies;
};

/// The items of `a, b; c` or `y | x, \theta`.
std::vector<Row> splitArguments(Row row);

/// The same for all lists of the same items.
std::string spellArguments(Row row);

} // namespace texc::frontend::latex
