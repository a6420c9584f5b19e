#include "compiler/Frontend/Latex/UserFunctions.h"

namespace texc::frontend::latex {

void History::record(const ast::Assignment &assignment) {
  Names read;
  assignment.value.walk([&](const ast::Expression &part) {
    if (part.kind != ast::Expression::Kind::Name || !read.insert(part.name).second)
      return;
    if (const auto found = dependencies.find(part.name); found != dependencies.end())
      read.insert(found->second.begin(), found->second.end());
  });
  for (const ast::Name &target : assignment.getTargets()) {
    touch(target.text);
    Names &own = dependencies[target.text];
    own = assignment.subscripts.empty() ? read : unite(own, read);
  }
}

bool History::isAssignedSince(const std::string &name, size_t time) const {
  const auto found = times.find(name);
  return found != times.end() && found->second > time;
}

bool History::dependsOn(const std::string &name, const std::string &other) const {
  const auto found = dependencies.find(name);
  return found != dependencies.end() && found->second.contains(other);
}

std::vector<Row> splitArguments(Row row) {
  // One bar alone encloses nothing.
  const bool hasCondition = splitRow(row, {"|"}).size() == 2;
  return splitRow(row, [&](const Atom &atom) {
    return atom.isOneOf({",", ";"}) || (hasCondition && atom.is("|"));
  });
}

std::string spellArguments(Row row) {
  std::string text;
  for (const Row item : splitArguments(row))
    text += spell(item) + ",";
  return text;
}

} // namespace texc::frontend::latex
