#include "compiler/Api/Decomposition.h"

#include "compiler/Api/Call.h"
#include "compiler/Api/Decomposition/Factors.h"
#include "compiler/Api/Decomposition/Scaling.h"
#include "compiler/Api/Support/Clock.h"
#include "compiler/Api/Support/Text.h"
#include "texc/progress.hpp"

#include "llvm/ADT/STLExtras.h"

#include <fmt/core.h>

#include <cmath>

namespace texc::api {
namespace {

/// The ridge that keeps the rows of a masked CP model from growing without bound, as a multiple of
/// the variance of the residual over that of a factor's elements.
constexpr double startDamping = 16;
constexpr double finalDamping = 0.25;

void requireFiniteFit(const char * /*shown*/, double fit) {
  if (!std::isfinite(fit))
    throw Error("the iteration has overflowed");
}

void store(const std::string &name, InputValue value, Arguments &arguments) {
  if (auto *array = std::get_if<Array>(&value))
    arguments.values.emplace(name, std::move(*array));
  else
    arguments.sparse.emplace(name, std::get<SparseValue>(value));
}

} // namespace

Decomposition::Decomposition(NamedValue tensor, std::optional<NamedValue> mask,
                             DecompositionOptions request, const Options &options)
    : request(std::move(request)), text(write(std::move(tensor), std::move(mask), options)),
      program(Program::fromText(text, options,
                                this->request.method == Method::Cp ? "cp.texc" : "tucker.texc")) {}

/// Stores the tensor as `X` and the mask as `W`, and returns the program for them.
std::string Decomposition::write(NamedValue tensor, std::optional<NamedValue> mask,
                                 const Options &options) {
  const ElementType type = options.getElementType();
  problem = {.extents = tensor.extents(),
             .nonzeros = {},
             .type = type,
             .ranks = request.ranks,
             .iterations = request.iterations,
             .isMasked = mask.has_value(),
             .isNonNegative = request.isNonNegative};
  if (problem.extents.empty() || std::ranges::min(problem.extents) == 0)
    throw Error(fmt::format("{} is {}, which leaves nothing to decompose", tensor.name,
                            describeShape(problem.extents)));
  if (problem.extents.size() == 1 && (mask || request.isNonNegative))
    throw Error(fmt::format("{} is a vector, but a mask or a non-negative model needs two modes",
                            tensor.name));
  // A vector's factor is as long as it is, so nothing is saved by keeping it sparse.
  if (auto *sparse = std::get_if<SparseValue>(&tensor.value); sparse && problem.extents.size() == 1)
    tensor.value = sparse->toDense();
  if (mask)
    applyMask(tensor, *mask, type);
  if (auto *array = std::get_if<Array>(&tensor.value); array && array->type() != type)
    tensor.value = array->converted(type, array->layout());
  requireFinite(tensor, mask ? "" : ", or a mask that leaves the others out");
  exponent = scaleTensor(tensor.value, type);
  if (mask)
    mean = sumElements(tensor.value) / sumElements(mask->value);
  for (NamedValue *each : {&tensor, mask ? &*mask : &tensor})
    if (auto *array = std::get_if<Array>(&each->value);
        array && options.frontend.formats.contains("X"))
      each->value = SparseValue(*array, type);
  if (const auto *array = std::get_if<Array>(&tensor.value))
    problem.isRowMajor = array->layout() == Layout::RowMajor;
  else
    problem.nonzeros = std::get<SparseValue>((mask ? *mask : tensor).value).nonzeros();
  store("X", std::move(tensor.value), arguments);
  if (mask)
    store("W", std::move(mask->value), arguments);
  settleRanks(options);
  return request.method == Method::Cp ? writeCpProgram(problem) : writeTuckerProgram(problem);
}

/// Gives each mode a rank. A Tucker factor cannot have more independent columns than it has rows.
void Decomposition::settleRanks(const Options &options) {
  const size_t order = problem.extents.size();
  if (problem.ranks.size() == 1)
    problem.ranks.assign(order, Index{problem.ranks.front()});
  else if (request.method == Method::Cp)
    throw Error("a CP model has one rank for all its modes");
  if (problem.ranks.size() != order)
    throw Error(fmt::format("the rank has {} numbers, but the tensor is {} and so needs {}",
                            problem.ranks.size(), describeShape(problem.extents), order));
  for (auto [mode, rank, extent] : llvm::enumerate(problem.ranks, problem.extents))
    if (request.method == Method::Tucker && rank > extent) {
      if (options.onWarning)
        options.onWarning(
            {Severity::Warning, fmt::format("{0} has only {1} rows, so its rank is {1} and not {2}",
                                            getFactorName(mode), extent, rank)});
      rank = extent;
    }
}

std::set<std::string> Decomposition::getPartNames() const {
  std::set<std::string> names{getScaledPart()};
  for (size_t mode = 0; mode < problem.extents.size(); ++mode)
    names.insert(getFactorName(mode));
  return names;
}

void Decomposition::setScalar(const std::string &name, double value) {
  arguments.values.try_emplace(name, std::vector<Index>(), problem.type)
      .first->second.set(0, value);
}

void Decomposition::readStart(const Signature &signature) {
  for (const Operand &input : signature.inputs) {
    if (arguments.contains(input.name))
      continue;
    NamedValue part = request.getStart(input.name);
    if (const std::vector<Index> wanted = getExtents(input, arguments); part.extents() != wanted)
      throw Error(fmt::format("{} is {}, but {} must be {}", part.name,
                              describeShape(part.extents()), input.name, describeShape(wanted)));
    part.value = std::get<Array>(part.value).converted(input.type, input.layout);
    requireFinite(part);
    store(input.name, std::move(part.value), arguments);
  }
  // Where the weights or the core are read, the scale of the factors is a part of the model.
  if (const auto scaled = arguments.values.find(getScaledPart()); scaled != arguments.values.end())
    return multiply(scaled->second, -exponent);
  for (auto &[name, factor] : arguments.values)
    if (name.starts_with("factor"))
      scaleFactor(factor, /*byColumns=*/request.method == Method::Cp);
}

void Decomposition::drawStart(const Signature &signature) {
  for (const Operand &input : signature.inputs)
    if (!arguments.contains(input.name))
      fillRandomly(arguments.values[input.name] = allocate(input, arguments), request.seed,
                   input.name);
  if (!problem.isMasked || request.method != Method::Tucker)
    return;
  // The model that first stands in for the missing elements is the mean of the others. A
  // non-negative one would never leave rank 1, so it is only scaled to have that mean.
  Array &core = arguments.values.at("core");
  const double scale = std::ldexp(std::abs(mean), static_cast<int>(problem.extents.size()) + 1) /
                       static_cast<double>(core.size());
  for (Index offset = 0; offset < core.size(); ++offset)
    core.set(offset, request.isNonNegative ? scale * core.get(offset) : 0);
  if (request.isNonNegative)
    return;
  core.set(0, mean);
  for (size_t mode = 0; mode < problem.extents.size(); ++mode) {
    Array &factor = arguments.values.at(getFactorName(mode));
    for (Index row = 0; row < factor.extent(0); ++row)
      factor.set(factor.offset(row, 0), 1);
  }
}

/// From a random start, ALS often settles with several components on the strongest one of the
/// tensor. A few sweeps from orthogonal factors keep them apart (Sharan and Valiant,
/// "Orthogonalized ALS", 2017). With a mask it also fits the noise of too few elements, unless it
/// starts well damped.
void Decomposition::improveStart(const Executable &executable) {
  const int orthogonalSweeps = request.isNonNegative ? 0 : 5;
  const int dampedSweeps = problem.isMasked ? 25 : 0;
  constexpr double decay = 0.85;
  double residual = 1;
  const ObserverScope quiet([&](const char *shown, double fit) {
    requireFiniteFit(shown, fit);
    residual = std::min(1 - fit, 1.0);
  });
  // Any change is within this, so each call makes one sweep.
  setScalar("tolerance", std::numeric_limits<double>::infinity());
  for (int sweep = -orthogonalSweeps; sweep < dampedSweeps; ++sweep) {
    for (size_t mode = 1; sweep < 0 && mode < problem.extents.size(); ++mode)
      orthogonalize(arguments.values.at(getFactorName(mode)));
    if (problem.isMasked)
      setScalar("damping",
                startDamping * std::pow(decay, std::max(sweep, 0)) * residual * residual);
    executable(arguments);
    checkpoint();
  }
}

void Decomposition::iterate(const Executable &executable, Model &model) {
  setScalar("tolerance", request.tolerance);
  setScalar("damping", finalDamping);
  const Call call(executable, arguments);
  // A copy shares its conversions with the tensor that the call borrows.
  const std::map<std::string, SparseValue> sparse = arguments.sparse;
  const auto converted = [&] {
    double seconds = 0;
    for (const SparseValue &tensor : llvm::make_second_range(sparse))
      seconds += tensor.conversionSeconds();
    return seconds;
  };
  double convertedBefore = converted();
  Clock::time_point start = Clock::now();
  const ObserverScope progress([&](const char *shown, double fit) {
    requireFiniteFit(shown, fit);
    const double setup = converted() - convertedBefore;
    convertedBefore += setup;
    const double seconds = std::max(secondsSince(start) - setup, 0.0);
    if (request.onProgress)
      request.onProgress(fmt::format(
          "iteration {:>3}: fit {:.10f}, change {:+.2e}, {}", model.fits.size() + 1, fit,
          fit - (model.fits.empty() ? 0 : model.fits.back()), formatSeconds(seconds)));
    model.fits.push_back(fit);
    model.seconds.push_back(seconds);
    model.setupSeconds += setup;
    start = Clock::now();
  });
  model.hasConverged = static_cast<bool>(call());
}

Model Decomposition::fit(const BuildOptions &build, bool wantsParts) {
  const Signature signature = program.getSignature();
  for (const auto [dimension, extent] :
       llvm::zip_equal(signature.inputs.front().shape, problem.extents))
    arguments.runTimeSizes[dimension.size] = extent;
  setScalar("tolerance", 0);
  setScalar("damping", 0);
  request.getStart ? readStart(signature) : drawStart(signature);
  const Executable executable(program.specialize(arguments, Sizes::Only), build);
  Model model;
  if (request.method == Method::Cp && !request.getStart) {
    const Clock::time_point start = Clock::now();
    improveStart(executable);
    model.setupSeconds = secondsSince(start);
  }
  iterate(executable, model);
  if (!wantsParts)
    return model;
  restoreScale(arguments.values.at(getScaledPart()), exponent, getScaledPart());
  if (request.method == Method::Cp)
    sortComponents(problem.extents.size(), arguments);
  for (const std::string &name : getPartNames())
    model.parts.insert(arguments.values.extract(name));
  return model;
}

} // namespace texc::api
