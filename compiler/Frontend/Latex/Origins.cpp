#include "compiler/Frontend/Latex/Origins.h"

#include "compiler/Frontend/Latex/Scope.h"

#include <fmt/format.h>

namespace texc::frontend::latex {

using ast::Expression;
using Kind = Expression::Kind;

void Origins::add(int origin, const std::string &array, size_t mode, SMRange place) {
  if (!array.empty())
    places[origin].try_emplace({array, mode}, place);
}

void Origins::addPositions(const ast::Assignment &assignment) {
  const auto addAll = [&](const std::string &array, llvm::ArrayRef<Expression> subscripts,
                          llvm::ArrayRef<ast::Name> indices, SMRange place) {
    for (const auto &[mode, subscript] : llvm::enumerate(subscripts)) {
      const bool isAnywhere = subscript.kind == Kind::Range
                                  ? subscript.operands.empty()
                                  : subscript.name == "end" || contains(indices, subscript.name);
      if (!isAnywhere)
        add(1, array, mode, place);
    }
  };
  addAll(assignment.target.text, assignment.subscripts,
         assignment.indices.value_or(std::vector<ast::Name>()), assignment.target.range);
  assignment.value.walk([&](const Expression &part) {
    if (part.kind == Kind::Slice && part.operands.front().kind == Kind::Name)
      addAll(part.operands.front().name, llvm::ArrayRef(part.operands).drop_front(), part.indices,
             part.range);
  });
}

void Origins::merge(const Origins &other, const Sequences &sequences) {
  for (const int origin : {0, 1})
    for (const auto &[mode, place] : other.places[origin]) {
      const std::string &array = mode.first;
      if (sequences.origins.contains(array))
        continue;
      places[origin].try_emplace(mode, place);
      if (!places[1 - origin].contains(mode))
        continue;
      const SMRange zero = places[0].extract(mode).mapped();
      throw Refusal{places[1].at(mode),
                    fmt::format("{} would count from 1, but elsewhere `{}` counts from 0; {}",
                                quote(places[1].at(mode)), array, sequences.askForOrigin(array)),
                    {{zero, "here its limits start at 0"}}};
    }
}

} // namespace texc::frontend::latex
