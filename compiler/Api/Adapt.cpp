// Which extents must be equal is not known before the program is checked, and it cannot be checked
// without knowing. So the values' own equalities are tried first, and the IR then shows which of
// them were by chance.
#include "compiler/Api/Adapt.h"

#include "compiler/Api/Inspect/Inspect.h"
#include "dialects/Algebra/AlgebraDialect.h"

#include "mlir/IR/Operation.h"

#include <fmt/core.h>

#include <set>

namespace texc::api {
namespace {

using Shapes = std::map<std::string, frontend::Argument>;

/// The largest extent that is worth compiling for.
constexpr Index smallExtent = 32;

/// Gives each extent above `largestFixed` the run-time size of all that equal it.
Shapes groupByValue(Shapes shapes, Index largestFixed) {
  std::map<Index, unsigned> groups;
  for (frontend::Argument &shape : llvm::make_second_range(shapes)) {
    shape.groups.clear();
    for (const Index extent : shape.extents)
      shape.groups.push_back(
          extent <= largestFixed ? 0 : groups.try_emplace(extent, groups.size() + 1).first->second);
  }
  return shapes;
}

Shapes groupByNeed(Shapes shapes, const Program &program) {
  auto needed = findEqualExtents(program.getWrittenFunction());
  for (const Operand &input : program.getSignature().inputs)
    if (const auto shape = shapes.find(input.name); shape != shapes.end()) {
      std::vector<unsigned> &groups = shape->second.groups;
      if (const std::vector<unsigned> &own = needed[input.name]; input.compact)
        groups.assign(groups.size(), own.back());
      else if (own.size() == groups.size())
        groups = own;
    }
  return shapes;
}

size_t countGroups(const Shapes &shapes) {
  std::set<unsigned> groups;
  for (const frontend::Argument &shape : llvm::make_second_range(shapes))
    groups.insert(shape.groups.begin(), shape.groups.end());
  return groups.size() - groups.count(0);
}

/// Shapes settle how LaTeX is read, so other shapes could give it another meaning.
bool meanTheSame(const Program &one, const Program &other) {
  const auto getEquations = [](const Program &program) {
    const auto names =
        algebra::getIndexNames(program.getWrittenFunction()->getAttr(algebra::equationsAttr));
    return std::vector<std::string>(names.begin(), names.end());
  };
  return getEquations(one) == getEquations(other);
}

/// Whether so many small steps are taken that code for their exact sizes repays a build.
bool hasManySmallSteps(const Plan &plan) {
  constexpr double many = 1000;
  constexpr double smallFlops = 2.0 * smallExtent * smallExtent * smallExtent;
  double calls = 0;
  for (const PlanStep &step : plan.steps)
    calls +=
        step.repetitions > 1 && step.flops <= smallFlops * step.repetitions ? step.repetitions : 0;
  return calls >= many;
}

class Adapter {
public:
  Adapter(std::string_view text, const std::string &name, Options options,
          const std::map<std::string, InputValue> &values)
      : text(text), name(name), options(std::move(options)) {
    // Most of the attempts are thrown away.
    this->options.onWarning = {};
    shapes = this->options.frontend.arguments.value_or(Shapes());
    for (const auto &[operand, value] : values)
      describe(operand, value);
    markInferred();
  }

  /// With as many run-time sizes as it can have.
  Program generalize() {
    for (const Index largestFixed : {Index{1}, smallExtent}) {
      const Shapes byValue = groupByValue(shapes, largestFixed);
      const std::optional<Program> program = attempt(byValue);
      if (!program)
        continue;
      const Shapes byNeed = groupByNeed(byValue, *program);
      const std::optional<Program> freer =
          countGroups(byNeed) > countGroups(byValue) ? attempt(byNeed) : std::nullopt;
      const bool isFreer = freer && meanTheSame(*freer, *program);
      shapes = isFreer ? byNeed : byValue;
      return isFreer ? *freer : *program;
    }
    // Extents may be sums or products of others. Errors also read best with numbers.
    return translate(shapes);
  }

  /// The last program, but with its small extents fixed; nothing if it has none to fix.
  std::optional<Program> fixSmallExtents() const {
    Shapes fixed = shapes;
    for (frontend::Argument &shape : llvm::make_second_range(fixed))
      for (auto [extent, group] : llvm::zip(shape.extents, shape.groups))
        group = extent <= smallExtent ? 0 : group;
    return countGroups(fixed) < countGroups(shapes) ? attempt(fixed) : std::nullopt;
  }

private:
  void describe(const std::string &operand, const InputValue &value) {
    frontend::Argument &shape = shapes[operand];
    shape.extents = getExtents(value);
    if (const auto *array = std::get_if<Array>(&value); array && array->rank() > 1)
      options.frontend.layouts[operand] = array->layout() == Layout::RowMajor
                                              ? frontend::Layout::RowMajor
                                              : frontend::Layout::ColumnMajor;
    else if (!array && shape.format.empty())
      shape.format = "Sparse";
  }

  /// If the program does without the arrays' shapes, it has sizes for the indices of any that it
  /// does not declare, and those hold.
  void markInferred() {
    Shapes scalars = shapes;
    std::erase_if(scalars, [](const auto &shape) { return !shape.second.extents.empty(); });
    if (const std::optional<Program> program = attempt(scalars))
      for (const Operand &input : program->getSignature().inputs)
        if (shapes.contains(input.name) && !scalars.contains(input.name))
          shapes[input.name].isInferred = true;
  }

  Program translate(const Shapes &arguments) const {
    Options complete = options;
    complete.frontend.arguments = arguments;
    return Program::fromText(text, std::move(complete), name);
  }

  std::optional<Program> attempt(const Shapes &arguments) const {
    try {
      return translate(arguments);
    } catch (const SourceError &) {
      return std::nullopt;
    }
  }

  std::string_view text;
  const std::string &name;
  Options options;
  Shapes shapes;
};

/// Drops the values that have become sizes, and those of operands that are declared and unused.
void selectInputs(const Program &program, std::map<std::string, InputValue> &values) {
  const Signature signature = program.getSignature();
  for (const std::string &name : llvm::make_first_range(values))
    if (findOperand(signature.outputs, name) && !findOperand(signature.inputs, name))
      throw Error(fmt::format("a value is given for `{}`, which is only an output", name));
  std::erase_if(values,
                [&](const auto &value) { return !findOperand(signature.inputs, value.first); });
}

} // namespace

Adapted adapt(std::string_view text, const std::string &name, Options options,
              std::map<std::string, InputValue> values, PropertyCheck check) {
  const auto onWarning = options.onWarning;
  Adapter adapter(text, name, std::move(options), values);
  const Program general = adapter.generalize();
  selectInputs(general, values);
  Arguments arguments = bindValues(general.getSignature(), std::move(values), check);
  Program program = general.specialize(arguments, Sizes::Only);
  if (const Plan plan = program.getPlan(); hasManySmallSteps(plan))
    if (const std::optional<Program> fixed = adapter.fixSmallExtents())
      if (Program small = fixed->specialize(arguments, Sizes::Only);
          small.getPlan().inlinedCalls > plan.inlinedCalls && meanTheSame(*fixed, general))
        program = std::move(small);
  if (onWarning)
    llvm::for_each(program.getWarnings(), onWarning);
  return {std::move(program), std::move(arguments)};
}

} // namespace texc::api
