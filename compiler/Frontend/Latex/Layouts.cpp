#include "compiler/Frontend/Latex/Layouts.h"

#include "compiler/Frontend/Latex/Extents.h"
#include "compiler/Frontend/Latex/Readings.h"

#include <fmt/format.h>

namespace texc::frontend::latex {
namespace {

using ast::Expression;
/// For the name of each `Part`, the operand to take.
using Layout = std::map<std::string, size_t>;

constexpr size_t mostLayouts = 20'000;
constexpr size_t mostTrials = 300;

struct Trial {
  Layout layout;
  ast::Assignment assignment;
  Settlement settlement;
};

void resolve(Formula &formula, const Layout &layout) {
  if (formula.kind == Formula::Kind::Part) {
    formula.kind = Formula::Kind::Either;
    formula.operands = {Formula(formula.operands[layout.at(formula.node.name)])};
  }
  for (Formula &operand : formula.operands)
    resolve(operand, layout);
}

std::string describe(const Formula::Option &option, const Scope &scope) {
  const bool isMatrix = scope.findShape(option.array).value_or(Shape()).rank() == 2;
  const char *part = option.axis == Axis::All ? "an element"
                     : option.axis == Axis::Last
                         ? isMatrix ? "a column" : "a slice of the last mode"
                     : isMatrix ? "a row"
                                : "a slice of the first mode";
  return fmt::format("{} of `{}`", part, option.array);
}

class LayoutChooser {
public:
  LayoutChooser(const Sides &sides, Scope &scope) : sides(sides), scope(scope) {
    const auto add = [&](const Formula &formula) {
      if (formula.kind == Formula::Kind::Part)
        parts.emplace(formula.node.name, &formula);
    };
    if (sides.part)
      sides.part->walk(add);
    sides.right.walk(add);
  }

  ast::Assignment choose() {
    std::vector<Trial> best;
    for (const auto &[cost, layouts] : listLayouts()) {
      if (!best.empty() || trials + layouts.size() > mostTrials)
        break;
      best = tryAll(layouts);
    }
    if (best.empty() && !failure)
      refuseMany();
    if (best.empty())
      throw Refusal(*failure);
    if (best.size() > 1)
      refuseAmbiguity(best[0].layout, best[1].layout);
    for (const auto &[name, choice] : best.front().layout)
      if (const Formula::Option &option = parts.at(name)->options[choice]; option.axis != Axis::All)
        scope.sequences.settled[option.symbol] =
            option.axis == Axis::Last ? Axis::Last : Axis::First;
    scope.sequences.implied.merge(best.front().settlement.origins, scope.sequences);
    return std::move(best.front().assignment);
  }

private:
  /// By the number of their last resorts.
  std::map<int, std::vector<Layout>> listLayouts() const {
    std::map<int, std::vector<Layout>> all = {{0, {{}}}};
    for (size_t count = 1; const auto &[name, part] : parts) {
      count *= part->options.size();
      if (count > mostLayouts)
        refuseMany();
      std::map<int, std::vector<Layout>> longer;
      for (const auto &[cost, layouts] : all)
        for (const auto &[choice, option] : llvm::enumerate(part->options))
          for (const Layout &layout : layouts)
            longer[cost + option.isLastResort].emplace_back(layout)[name] = choice;
      all = std::move(longer);
    }
    return all;
  }

  /// Limits that cover an operand say more than those that only lie within it.
  std::vector<Trial> tryAll(llvm::ArrayRef<Layout> layouts) {
    std::vector<Trial> best;
    for (const Layout &layout : layouts)
      try {
        ++trials;
        Trial trial = tryLayout(layout);
        if (!best.empty() && trial.settlement.views < best.front().settlement.views)
          best.clear();
        if (best.empty() || trial.settlement.views == best.front().settlement.views)
          best.push_back(std::move(trial));
      } catch (const Refusal &refusal) {
        if (refusal.message.empty())
          throw;
        keep(refusal, layout);
      }
    return best;
  }

  Trial tryLayout(const Layout &layout) {
    fitsShapes = false;
    ast::Assignment assignment = sides.assignment;
    std::optional<Shape> shape = sides.shape;
    bool isTransposed = false;
    if (sides.part) {
      Formula part = *sides.part;
      resolve(part, layout);
      const Expression left = chooseReading(part, {.target = {}}, {}, scope);
      shape = scope.evaluate(left);
      isTransposed = left.kind == Expression::Kind::Call;
      const Expression &slice = isTransposed ? left.operands.front() : left;
      assignment.target.text = slice.operands.front().name;
      assignment.subscripts.assign(slice.operands.begin() + 1, slice.operands.end());
    }
    Formula right = sides.right;
    if (sides.part && right.node.kind == Expression::Kind::Number && right.node.number == 0) {
      shape.reset();
      isTransposed = false;
    }
    resolve(right, layout);
    assignment.value = chooseReading(right, assignment, shape, scope);
    if (isTransposed)
      assignment.value = makeCall("trans", assignment.value.range, {assignment.value});
    fitsShapes = true;
    Settlement settlement = settleExtents(assignment, sides.conditions, scope);
    return {layout, std::move(assignment), std::move(settlement)};
  }

  /// Of the failures, that of the layout with which most of the equation was understood.
  void keep(Refusal refusal, const Layout &layout) {
    const std::pair own(fitsShapes, refusal.range.End.getPointer());
    if (failure && own <= reach)
      return;
    reach = own;
    for (const auto &[name, choice] : layout)
      if (const Formula &part = *parts.at(name); part.options.size() > 1)
        refusal.notes.push_back(
            {part.node.range,
             fmt::format("this is with {} as {}; no other way fits either", quote(part.node.range),
                         describe(part.options[choice], scope))});
    failure = std::move(refusal);
  }

  [[noreturn]] void refuseMany() const {
    throw Refusal{sides.right.node.range, "this has too many readings; say which symbols are rows "
                                          "or columns, as in `% texc: rows x of X`"};
  }

  [[noreturn]] void refuseAmbiguity(const Layout &one, const Layout &other) const {
    const auto [first, second] = std::ranges::mismatch(one, other);
    const Formula &part = *parts.at(first->first);
    const Formula::Option &option = part.options[second->second];
    const std::string subject =
        option.symbol + (option.symbol == option.array ? "" : " of " + option.array);
    throw Refusal{part.node.range,
                  fmt::format("{0} may be {1} or {2}; say which, as with `% texc: rows {3}` or `% "
                              "texc: columns {3}`",
                              quote(part.node.range), describe(part.options[first->second], scope),
                              describe(option, scope), subject)};
  }

  const Sides &sides;
  Scope &scope;
  /// The first of each name.
  std::map<std::string, const Formula *> parts;
  std::optional<Refusal> failure;
  /// Whether only the extents of its indices were wrong, and where it ended.
  std::pair<bool, const char *> reach;
  /// Of the trial at hand.
  bool fitsShapes = false;
  size_t trials = 0;
};

} // namespace

ast::Assignment chooseLayout(const Sides &sides, Scope &scope) {
  return LayoutChooser(sides, scope).choose();
}

} // namespace texc::frontend::latex
