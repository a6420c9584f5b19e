#include "compiler/Driver/Checking/Reference.h"

#include "compiler/Driver/Checking/Assertions.h"

#include "mlir/IR/Operation.h"

#include <fmt/ranges.h>

namespace texc::driver {
namespace {

using literal::Dense;

/// An output fails only if it is still too far off after this many evaluations as written. The
/// chance that all of them are lucky is then negligible, even among millions of elements.
constexpr unsigned mostSamples = 12;

/// A screened output may differ by this much of its largest element.
double getScreenTolerance(ElementType type) { return byPrecision(type, 1e-4, 1e-12); }

constexpr const char *singular = "a matrix is singular to working precision";

bool isFinite(const Dense<double> &array) {
  return std::ranges::all_of(array.elements, [](double x) { return std::isfinite(x); });
}

std::string nameElement(const Operand &output, const std::vector<Index> &extents, Index position) {
  std::vector<Index> subscripts;
  for (const Index extent : extents) {
    subscripts.push_back(position % extent);
    position /= extent;
  }
  return extents.empty() ? output.name
                         : fmt::format("{}[{}]", output.name, fmt::join(subscripts, ", "));
}

LiteralInputs replaceNaNs(LiteralInputs inputs, double value) {
  for (auto &[name, array] : inputs.values)
    std::ranges::replace_if(
        array.elements, [](double x) { return std::isnan(x); },
        value * std::max(1.0, literal::findLargest(array)));
  return inputs;
}

} // namespace

Reference::Reference(const Program &program, const Arguments &arguments, Scrutiny scrutiny)
    : program(program), function(program.getWrittenFunction(), arguments.runTimeSizes),
      scrutiny(scrutiny) {
  const Signature signature = program.getSignature();
  outputs = signature.outputs;
  inputs.runTimeSizes = arguments.runTimeSizes;
  inputs.type = outputs.empty() ? ElementType::F64 : outputs.front().type;
  for (const Operand &input : signature.inputs)
    inputs.values.emplace(input.name, Dense<double>(arguments.copyDense(input.name)));
}

std::vector<Verdict> Reference::judge(const Arguments &arguments) {
  Outputs actual;
  for (const Operand &output : outputs)
    actual.emplace_back(arguments.copyDense(output.name));
  try {
    if (scrutiny == Scrutiny::Screen)
      if (std::optional<std::vector<Verdict>> verdicts = screen(actual))
        return *verdicts;
    return scrutinize(actual);
  } catch (const EvaluationFailure &failure) {
    if (scrutiny == Scrutiny::Lenient)
      return {outputs.size(), {.doubt = "the formula has no value: " + failure.reason}};
    throw SourceError(program.locate(failure.op->getLoc()),
                      "the literal evaluation fails here: " + failure.reason);
  }
}

std::string Reference::excuseRefusal() {
  if (scrutiny != Scrutiny::Lenient)
    return "";
  try {
    prepareJudges();
  } catch (const EvaluationFailure &failure) {
    return "the formula has no value: " + failure.reason;
  }
  if (slack * encounters.condition * getEpsilon(inputs.type) > 1)
    return singular;
  while (samples < mostSamples)
    addSample();
  for (size_t position = 0; position < outputs.size(); ++position)
    if (std::string doubt = findDoubt(position); !doubt.empty())
      return doubt;
  return "";
}

const Evaluation<double> &Reference::getWritten() {
  if (!written)
    written = evaluateAsWritten(function.get(), inputs, 0);
  return *written;
}

void Reference::prepareJudges() {
  if (samples > 0)
    return;
  Evaluation<literal::Wide> precise = evaluatePrecisely(function.get(), inputs);
  encounters = std::move(precise.encounters);
  try {
    compareMargins(getWritten().encounters.margins);
  } catch (const EvaluationFailure &) {
    // Only the working precision fails, so the formula as written has no element to compare with.
    written.emplace();
    for (const auto &exact : precise.results)
      std::ranges::fill(written->results.emplace_back(exact.extents).elements, std::nan(""));
  }
  for (auto [exact, value] : llvm::zip_equal(precise.results, written->results))
    judges.emplace_back(std::move(exact), value, inputs.type);
  samples = 1;
}

void Reference::addSample() {
  try {
    const Evaluation<double> sample = evaluateAsWritten(function.get(), inputs, samples++);
    compareMargins(sample.encounters.margins);
    for (auto [judge, value] : llvm::zip_equal(judges, sample.results))
      judge.observe(value);
  } catch (const EvaluationFailure &) {
    encounters.scaledCondition = std::numeric_limits<double>::infinity();
  }
}

void Reference::compareMargins(const std::vector<double> &margins) {
  hasUnsureTest |= !std::ranges::equal(margins, encounters.margins, [](double rough, double exact) {
    return slack * std::abs(rough - exact) <= std::abs(exact);
  });
}

std::optional<std::vector<Verdict>> Reference::screen(const Outputs &actual) {
  std::vector<Verdict> verdicts;
  for (auto [output, value, expected] : llvm::zip_equal(outputs, actual, getWritten().results)) {
    Dense<double> difference = value;
    std::ranges::transform(value.elements, expected.elements, difference.elements.begin(),
                           std::minus());
    const double allowance = getScreenTolerance(inputs.type) * literal::findLargest(expected);
    if (!isFinite(difference) || literal::findLargest(difference) > allowance ||
        driver::findFalseAssertion(output, expected, allowance))
      return std::nullopt;
    const double error = allowance > 0 ? literal::norm(difference) / literal::norm(expected) : 0;
    verdicts.emplace_back().isScreened = true;
    verdicts.back().comparison.emplace().norm.plan = error;
  }
  return verdicts;
}

std::vector<Verdict> Reference::scrutinize(const Outputs &actual) {
  prepareJudges();
  std::vector<Verdict> verdicts;
  for (auto [position, value] : llvm::enumerate(actual)) {
    Comparison comparison = judges[position].compare(value);
    while (comparison.wrong && samples < mostSamples) {
      addSample();
      comparison = judges[position].compare(value);
    }
    verdicts.push_back(makeVerdict(position, comparison, value));
  }
  findLostNaNs(actual, verdicts);
  return verdicts;
}

Verdict Reference::makeVerdict(size_t position, const Comparison &comparison,
                               const Dense<double> &actual) const {
  Verdict verdict{.comparison = comparison, .doubt = findDoubt(position)};
  if (scrutiny == Scrutiny::Lenient && !verdict.doubt.empty())
    return verdict;
  // A false assertion comes first: the plan relies on it, so it explains a wrong result.
  if (scrutiny != Scrutiny::Lenient)
    verdict.failure = findFalseAssertion(position);
  if (verdict.failure.empty() && comparison.wrong) {
    const Index wrong = *comparison.wrong;
    verdict.element = nameElement(outputs[position], actual.extents, wrong);
    verdict.failure = fmt::format("the plan gives {} for {}, but the literal evaluation gives {}",
                                  actual.elements[wrong], verdict.element,
                                  static_cast<double>(judges[position].getExact().elements[wrong]));
  }
  return verdict;
}

std::string Reference::findDoubt(size_t position) const {
  if (scrutiny == Scrutiny::Lenient) {
    if (slack * encounters.scaledCondition * getEpsilon(inputs.type) > 1)
      return singular;
    if (hasUnsureTest)
      return "rounding errors may decide when a loop stops";
    // What is declared of an output is a promise about the user's data, and not about these.
    for (size_t other = 0; other < outputs.size(); ++other)
      if (!findFalseAssertion(other).empty())
        return fmt::format("{} lacks a declared property", outputs[other].name);
  }
  if (!judges[position].isFinite())
    return "the literal evaluation has infinities or NaNs, which were not compared";
  if (judges[position].getTolerance() > 0.1)
    return "as written it is mostly rounding error, so the comparison says little";
  return "";
}

std::string Reference::findFalseAssertion(size_t position) const {
  const Judge &judge = judges[position];
  if (!judge.isFinite() || outputs[position].properties == Properties())
    return "";
  return driver::findFalseAssertion(outputs[position], Dense<double>(judge.getExact()),
                                    judge.getAllowance())
      .value_or("");
}

/// A plan need not multiply a NaN by a zero that it knows of, so not every NaN of the literal
/// evaluation is due. One is if the element changes with the number that stands in for the NaN.
void Reference::findLostNaNs(const Outputs &actual, std::vector<Verdict> &verdicts) const {
  if (std::ranges::all_of(llvm::make_second_range(inputs.values), isFinite))
    return;
  Outputs high;
  Outputs low;
  try {
    high = evaluateAsWritten(function.get(), replaceNaNs(inputs, 3), 0).results;
    low = evaluateAsWritten(function.get(), replaceNaNs(inputs, -2), 0).results;
  } catch (const EvaluationFailure &) {
    return;
  }
  for (auto [position, verdict] : llvm::enumerate(verdicts)) {
    const double noise = std::sqrt(getEpsilon(inputs.type)) * literal::findLargest(high[position]);
    for (Index i = 0; i < actual[position].size() && verdict.failure.empty(); ++i)
      if (std::isnan(judges[position].getExact().elements[i]) &&
          std::isfinite(actual[position].elements[i]) &&
          std::abs(high[position].elements[i] - low[position].elements[i]) > noise)
        verdict.failure =
            fmt::format("the plan gives {} for {}, but the literal evaluation gives NaN",
                        actual[position].elements[i],
                        nameElement(outputs[position], actual[position].extents, i));
  }
}

} // namespace texc::driver
