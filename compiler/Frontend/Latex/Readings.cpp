#include "compiler/Frontend/Latex/Readings.h"

#include "compiler/Frontend/Latex/Meanings.h"
#include "compiler/Frontend/Limits.h"
#include "compiler/Frontend/Plain/Printer.h"

#include <fmt/format.h>

using llvm::ArrayRef;

namespace texc::frontend::latex {
namespace {

using ast::Expression;
using Kind = Formula::Kind;

/// No operand has this extent, so an identity that fits with it fits with any.
const Extent anyExtent{1'000'003, "any", true};
constexpr size_t shownReadings = 4;

struct Reading {
  Expression expression;
  Shape shape;
  /// The option that was taken wherever there were several.
  std::vector<std::pair<const Formula *, size_t>> decisions{};
};
using Readings = std::vector<Reading>;

struct Failure {
  std::string reading;
  Refusal refusal;
};

bool encloses(SMRange outer, SMRange inner) {
  return outer.Start.getPointer() <= inner.Start.getPointer() &&
         inner.End.getPointer() <= outer.End.getPointer();
}

std::string show(const Expression &expression) {
  constexpr size_t longest = 100;
  Expression shown = expression;
  rewrite(shown, [](Expression &part) {
    while (part.name == marks::sum || part.name == marks::permutations)
      part = Expression(std::move(part.operands.front()));
    if (part.kind == Expression::Kind::Slice)
      part.indices.clear();
    if (part.name == marks::delta)
      part = makeIndexed(makeOperand("delta", part.range), part.indices, part.range);
  });
  const std::string text = printPlain(shown);
  return "`" + (text.size() > longest ? text.substr(0, longest) + "..." : text) + "`";
}

[[noreturn]] void refuseSize(SMRange range, bool isIdentity) {
  throw Refusal{range, isIdentity ? "the shapes do not settle the size of this identity; write it "
                                    "as `I_n`"
                                  : "the shapes do not settle the number of these ones; write "
                                    "them as `\\mathbf{1}_n`"};
}

/// Whether `formula` is like `(a, b)`, which is how a column is written in a line of text.
bool listsElements(const Formula &formula, const Reading &reading) {
  return formula.kind == Kind::Tuple && formula.node.name == "(" &&
         reading.shape.rowCount().isOne() &&
         reading.shape.columnCount() == Extent{std::ssize(formula.operands)};
}

/// Works from the leaves up. Of the readings of a part that have one shape it keeps two, which is
/// enough to know whether the whole has more than one.
class Chooser {
public:
  Chooser(std::vector<Extent> identityExtents, Scope &scope)
      : identityExtents(std::move(identityExtents)), scope(scope) {}

  Expression choose(const Formula &formula, const ast::Assignment &assignment,
                    const std::optional<Shape> &target) {
    Readings fitting;
    std::vector<Failure> failures;
    for (Reading &reading : read(formula))
      if (!target || reading.shape.conformsTo(*target))
        fitting.push_back(std::move(reading));
      else if (listsElements(formula, reading) && reading.shape.transposed().conformsTo(*target))
        fitting.push_back({makeCall("trans", formula.node.range, {reading.expression}), *target,
                           reading.decisions});
      else
        failures.push_back({show(reading.expression),
                            {formula.node.range,
                             fmt::format("the right side is {}, but {} is {}", reading.shape.str(),
                                         quote(assignment.target.range), target->str())}});
    if (fitting.empty() && assignment.indices && assignment.subscripts.empty())
      failures.front().refusal.notes.push_back(
          {assignment.target.range,
           "its scripts are read as indices; if they belong to the name, declare it with them"});
    if (fitting.empty())
      refuse(formula, failures);
    if (fitting.size() > 1)
      refuseAmbiguity(fitting[0], fitting[1]);
    return std::move(fitting.front().expression);
  }

  /// None if it has no reading.
  Readings tryReading(const Formula &formula) {
    try {
      return read(formula);
    } catch (const Refusal &) {
      return {};
    }
  }

private:
  Readings read(const Formula &formula) {
    if (formula.kind == Kind::Either)
      return readEither(formula);
    Readings readings;
    if (formula.kind == Kind::Identity || formula.kind == Kind::Ones) {
      for (const Extent &extent : identityExtents) {
        readings.push_back(makeConstant(formula, extent));
        readings.back().decisions = {{&formula, readings.size()}};
      }
      return readings;
    }
    std::vector<Readings> operands;
    operands.reserve(formula.operands.size());
    for (const Formula &operand : formula.operands)
      operands.push_back(read(operand));
    std::vector<Failure> failures;
    for (const std::vector<const Reading *> &combination : combine(formula, operands))
      interpret(formula, combination, readings, failures);
    if (readings.empty())
      refuse(formula, failures);
    if (formula.meanings.size() > 1) {
      sites.push_back(&formula);
      for (const Failure &failure : ArrayRef(failures).take_front(2))
        rejected.push_back(explain(failure, formula.node.range));
    }
    return readings;
  }

  Reading makeConstant(const Formula &formula, const Extent &extent) const {
    const SMRange range = formula.node.range;
    if (formula.kind == Kind::Identity)
      return {makeOperand(scope.nameIdentity(extent), range), {{extent, extent}}};
    return {extent == anyExtent ? makeOperand(scope.nameAnyOnes(extent), range)
                                : makeCall("ones", range, {spellExtent(extent, range)}),
            {{extent}}};
  }

  Readings readEither(const Formula &formula) {
    Readings readings;
    std::optional<Refusal> first;
    for (const auto &[option, operand] : llvm::enumerate(formula.operands))
      try {
        for (Reading &reading : read(operand)) {
          reading.expression.range = formula.node.range;
          if (formula.operands.size() > 1)
            reading.decisions.emplace_back(&formula, option);
          readings.push_back(std::move(reading));
        }
      } catch (const Refusal &refusal) {
        first = first.value_or(refusal);
      }
    if (readings.empty())
      throw Refusal(*first);
    return readings;
  }

  using Combination = std::vector<const Reading *>;

  /// Whether a term of this shape may follow those of `start`.
  using Fit = bool (*)(const Combination &start, const Shape &shape);

  /// The shape of the first term that is no scalar, if there is one.
  static const Shape &getShapeOfSum(const Combination &terms) {
    const auto array = llvm::find_if(terms, [](auto *term) { return term->shape.rank() > 0; });
    return (array == terms.end() ? terms.front() : *array)->shape;
  }

  /// The ways to take one reading of each operand. The terms of a sum have one shape if they can,
  /// and only otherwise is a scalar added to every element.
  static std::vector<Combination> combine(const Formula &formula, ArrayRef<Readings> operands) {
    if (formula.node.kind != Expression::Kind::Sum)
      return combine(formula, operands, nullptr);
    for (const Fit fits : std::initializer_list<Fit>{
             [](const Combination &start, const Shape &shape) {
               return getShapeOfSum(start).conformsTo(shape);
             },
             [](const Combination &start, const Shape &shape) {
               const Shape &known = getShapeOfSum(start);
               return known.rank() == 0 || shape.rank() == 0 || known.conformsTo(shape);
             }})
      if (std::vector<Combination> found = combine(formula, operands, fits); !found.empty())
        return found;
    // Let the misfit be reported.
    return combine(formula, operands, [](const Combination &, const Shape &) { return true; });
  }

  /// With `fits` they are terms, and two ways to a sum of each shape are enough.
  static std::vector<Combination> combine(const Formula &formula, ArrayRef<Readings> operands,
                                          Fit fits) {
    std::vector<Combination> combinations(1);
    for (const Readings &readings : operands) {
      std::vector<Combination> longer;
      for (const Combination &start : combinations)
        for (const Reading &reading : readings) {
          Combination next = start;
          next.push_back(&reading);
          const auto isAlike = [&](const Combination &other) {
            return getShapeOfSum(other).conformsTo(getShapeOfSum(next));
          };
          if (!fits || start.empty() ||
              (fits(start, reading.shape) && llvm::count_if(longer, isAlike) < 2))
            longer.push_back(std::move(next));
        }
      if (longer.size() > limits::latex::readings)
        throw Refusal{formula.node.range,
                      "this has too many readings; give identities their sizes, as in `I_n`, or "
                      "products their meanings, as in `% texc: \\odot = hadamard`"};
      combinations = std::move(longer);
    }
    return combinations;
  }

  void interpret(const Formula &formula, ArrayRef<const Reading *> combination, Readings &readings,
                 std::vector<Failure> &failures) {
    std::vector<Expression> operands;
    std::vector<Shape> shapes;
    decltype(Reading::decisions) decisions;
    for (const Reading *operand : combination) {
      operands.push_back(operand->expression);
      shapes.push_back(operand->shape);
      llvm::append_range(decisions, operand->decisions);
    }
    std::vector<Meaning> meanings = findMeanings(formula, std::move(operands), shapes, scope);
    for (auto [option, meaning] : llvm::enumerate(meanings))
      try {
        if (!meaning.objection.empty())
          throw Refusal{formula.node.range, meaning.objection};
        const Shape shape = scope.evaluate(meaning.expression);
        if (llvm::count_if(readings, [&](auto &other) { return other.shape == shape; }) >= 2)
          continue;
        readings.push_back({std::move(meaning.expression), shape, decisions});
        if (meanings.size() > 1)
          readings.back().decisions.emplace_back(&formula, option);
      } catch (const Refusal &refusal) {
        if (refusal.message.empty())
          throw;
        if (failures.size() < shownReadings)
          failures.push_back({show(meaning.expression), refusal});
      }
  }

  static Diagnostics::Note explain(const Failure &failure, SMRange range) {
    return {range, fmt::format("as {}: {}", failure.reading, failure.refusal.message)};
  }

  [[noreturn]] void refuse(const Formula &formula, ArrayRef<Failure> failures) const {
    const SMRange range = formula.node.range;
    const bool hasChoice = formula.meanings.size() > 1 || llvm::any_of(sites, [&](auto *site) {
                             return encloses(range, site->node.range);
                           });
    Refusal refusal = failures.front().refusal;
    if (hasChoice && failures.size() > 1) {
      refusal = {range, fmt::format("no reading of {} fits the shapes", quote(range))};
      for (const Failure &failure : failures.take_front(shownReadings))
        refusal.notes.push_back(explain(failure, range));
    } else if (hasChoice) {
      refusal.notes.push_back({range, "this is read as " + failures.front().reading});
    }
    llvm::copy_if(rejected, std::back_inserter(refusal.notes),
                  [&](const Diagnostics::Note &note) { return encloses(range, note.range); });
    for (const Formula &operand : formula.operands)
      if (operand.kind == Kind::Ones)
        refusal.notes.push_back({operand.node.range,
                                 "this is a vector of ones; for an identity, add "
                                 "`% texc: read \\mathbf{1} as I`"});
    throw refusal;
  }

  [[noreturn]] static void refuseAmbiguity(const Reading &one, const Reading &other) {
    const Formula &site = *std::ranges::mismatch(one.decisions, other.decisions).in1->first;
    const SMRange range = site.node.range;
    if (site.kind == Kind::Identity || site.kind == Kind::Ones)
      refuseSize(range, site.kind == Kind::Identity);
    const std::string hint =
        site.kind == Kind::Infix
            ? fmt::format("; choose with `% texc: {0} = {1}` or `% texc: {0} = {2}`",
                          site.node.name, site.meanings[0], site.meanings[1])
        : site.kind == Kind::Bars ? "; choose with `% texc: | = abs`, `= det` or `= norm`"
                                  : "; `% texc: read ... as ...` can say which is meant";
    throw Refusal{range,
                  fmt::format("two readings of {} fit the shapes{}", quote(range), hint),
                  {{range, "one gives " + show(one.expression)},
                   {range, "the other gives " + show(other.expression)}}};
  }

  std::vector<Extent> identityExtents;
  Scope &scope;
  /// The symbols with several meanings that have been read, and the meanings that did not fit.
  std::vector<const Formula *> sites;
  std::vector<Diagnostics::Note> rejected;
};

/// Blocks, slices and vectorised matrices have extents that no operand has.
void addExtentsOfParts(const Formula &formula, const std::vector<Extent> &known, Scope &scope,
                       llvm::function_ref<void(const Extent &)> add) {
  if (formula.kind != Kind::Blocks && formula.kind != Kind::Tuple &&
      formula.node.kind != Expression::Kind::Slice && formula.node.name != "vec") {
    for (const Formula &operand : formula.operands)
      addExtentsOfParts(operand, known, scope, add);
    return;
  }
  for (const Reading &reading : Chooser(known, scope).tryReading(formula))
    llvm::for_each(reading.shape.extents, add);
}

/// The extents in an equation, and their products and quotients if it may multiply extents.
std::vector<Extent> collectExtents(const Formula &formula, const std::optional<Shape> &target,
                                   Scope &scope) {
  std::vector<Extent> extents;
  const auto add = [&](const Extent &extent) {
    if (extent.isGlobal() && extent.getFactors().size() == 1 &&
        !llvm::is_contained(extents, extent))
      extents.push_back(extent);
  };
  const auto addOperand = [&](const std::string &name) {
    llvm::for_each(scope.findShape(name).value_or(Shape()).extents, add);
  };
  bool multiplies = false, hasConstant = false;
  formula.walk([&](const Formula &part) {
    if (part.node.kind == Expression::Kind::Name)
      addOperand(part.node.name);
    hasConstant |= part.kind == Kind::Identity || part.kind == Kind::Ones;
    multiplies |= part.kind == Kind::Infix ||
                  llvm::is_contained({"unfold", "kron", "khatri_rao"}, part.node.name);
  });
  llvm::for_each(target.value_or(Shape()).extents, add);
  if (!hasConstant)
    return {};
  addExtentsOfParts(formula, extents, scope, add);
  const std::vector<Extent> own = multiplies ? extents : std::vector<Extent>();
  for (const Extent &one : own)
    for (const Extent &other : own) {
      add(one * other);
      if (!one.isRuntime && !other.isRuntime && other.value > 0 && one.value > other.value &&
          one.value % other.value == 0)
        add(Extent{one.value / other.value});
    }
  extents.push_back(anyExtent);
  return extents;
}

} // namespace

Expression chooseReading(const Formula &formula, const ast::Assignment &assignment,
                         const std::optional<Shape> &target, Scope &scope) {
  const std::vector<Extent> all = collectExtents(
      formula, assignment.indices ? scope.findShape(assignment.target.text) : target, scope);
  // An identity of one row is a scalar, which fits nearly anywhere, so it is the last resort.
  std::vector<Extent> proper = all;
  llvm::erase_if(proper, std::mem_fn(&Extent::isOne));
  Expression expression;
  try {
    expression = Chooser(proper, scope).choose(formula, assignment, target);
  } catch (const Refusal &) {
    if (proper.size() == all.size())
      throw;
    expression = Chooser(all, scope).choose(formula, assignment, target);
  }
  const std::string anyIdentity = scope.nameIdentity(anyExtent);
  const std::string anyOnes = scope.nameAnyOnes(anyExtent);
  expression.walk([&](const Expression &part) {
    if (part.name == anyIdentity || part.name == anyOnes)
      refuseSize(part.range, part.name == anyIdentity);
  });
  return expression;
}

} // namespace texc::frontend::latex
