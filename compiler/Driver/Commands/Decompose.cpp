// `texc cp` and `texc tucker`: each writes a program for the tensor, and runs it as `texc run`
// would.
#include "compiler/Api/Call.h"
#include "compiler/Api/Support/Text.h"
#include "compiler/Driver/Commands/Commands.h"
#include "compiler/Driver/Decomposition/ModelFolder.h"
#include "compiler/Driver/Decomposition/Operands.h"
#include "compiler/Driver/Decomposition/Programs.h"
#include "compiler/Driver/Decomposition/Scaling.h"
#include "compiler/Driver/Files/OutputFiles.h"
#include "compiler/Driver/Support/Messages.h"
#include "texc/npy.hpp"
#include "texc/progress.hpp"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

#include <fmt/core.h>

#include <chrono>
#include <cmath>

namespace fs = std::filesystem;

namespace texc::driver {
namespace {

enum class Method { Cp, Tucker };

struct Request {
  Decomposition problem;
  std::string folder;
  std::string start;
  double tolerance = 1e-6;
  std::uint64_t seed = 0;
  TnsOptions tns;
  bool printsProgram = false;
  bool json = false;
};

struct History {
  /// By iteration.
  std::vector<double> fits;
  std::vector<double> seconds;
  /// Spent on converting and reordering the tensor, and on improving a random start.
  double setupSeconds = 0;
  bool hasConverged = false;
};

void addOptions(CommandLine &line, Method method, Request &request) {
  constexpr int64_t mostRank = 1'000'000;
  Decomposition &problem = request.problem;
  line.option("--rank", method == Method::Cp ? "R" : "R1,R2,...",
              method == Method::Cp ? "The number of components."
                                   : "The extents of the core; one number serves every mode.",
              [&problem, method](llvm::StringRef list) {
                problem.ranks.clear();
                for (const llvm::StringRef rank : llvm::split(list, ','))
                  problem.ranks.push_back(CommandLine::parseInteger(rank, 1, mostRank));
                if (method == Method::Cp && problem.ranks.size() > 1)
                  throw Error("a CP model has one rank for all its modes");
              });
  line.text("-o", "DIR", "Write the model to .npy files in DIR. Without it, only the fit is shown.",
            request.folder);
  line.integer("--iterations", fmt::format("The most iterations. Default: {}.", problem.iterations),
               problem.iterations, 1, 1'000'000'000);
  line.option(
      "--tolerance", "X",
      fmt::format("Stop once the fit changes by less than X. Default: {}.", request.tolerance),
      [&request](llvm::StringRef text) {
        if (!llvm::to_float(text, request.tolerance) || !std::isfinite(request.tolerance) ||
            request.tolerance < 0)
          throw Error(fmt::format("'{}' is not a number of 0 or more", text.str()));
      });
  line.integer("--seed", "The seed of the random start. Default: 0.", request.seed, 0,
               std::numeric_limits<int64_t>::max());
  line.text("--init", "DIR", "Start from DIR/factor1.npy and so on, as -o writes them.",
            request.start);
  line.option("--tns", "DIALECT,BASE", "How to read a .tns file, as for 'texc run'.",
              [&request](llvm::StringRef value) { request.tns = parseTnsOptions(value); });
  line.flag("--print-program", "Print the program instead of running it.", request.printsProgram);
  line.flag("--json", "Print the fit and the time of each iteration as JSON.", request.json);
}

/// Gives each mode a rank. A Tucker factor cannot have more orthonormal columns than it has rows.
void settleRanks(Method method, Decomposition &problem) {
  const size_t order = problem.extents.size();
  if (problem.ranks.size() == 1)
    problem.ranks.assign(order, Index{problem.ranks.front()});
  if (problem.ranks.size() != order)
    throw Error(fmt::format("--rank has {} numbers, but the tensor is {} and so needs {}",
                            problem.ranks.size(), describeShape(problem.extents), order));
  for (auto [mode, rank, extent] : llvm::enumerate(problem.ranks, problem.extents))
    if (method == Method::Tucker && rank > extent) {
      warn(fmt::format("{0} has only {1} rows, so its rank is {1} and not {2}", getFactorName(mode),
                       extent, rank));
      rank = extent;
    }
}

using Clock = std::chrono::steady_clock;

double secondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

void requireFinite(const char * /*shown*/, double fit) {
  if (!std::isfinite(fit))
    throw Error("the iteration has overflowed");
}

/// From a random start, ALS often settles with several components on the strongest one of the
/// tensor. A few sweeps from orthogonal factors keep them apart (Sharan and Valiant,
/// "Orthogonalized ALS", 2017). Returns the seconds taken.
double improveStart(const Executable &executable, size_t order, Arguments &arguments) {
  constexpr int sweeps = 5;
  const Clock::time_point start = Clock::now();
  const ObserverScope quiet(requireFinite);
  // Any change is within this, so each call makes one sweep.
  arguments.values.at("tolerance").set(0, std::numeric_limits<double>::infinity());
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (size_t mode = 1; mode < order; ++mode)
      orthogonalize(arguments.values.at(getFactorName(mode)));
    executable(arguments);
  }
  return secondsSince(start);
}

History iterate(const Executable &executable, double tolerance, Arguments &arguments) {
  arguments.values.at("tolerance").set(0, tolerance);
  const Call call(executable, arguments);
  // A copy shares its conversions with the tensor that the call borrows.
  const std::map<std::string, SparseValue> sparse = arguments.sparse;
  const auto converted = [&] { return sparse.empty() ? 0 : sparse.at("X").conversionSeconds(); };
  History history;
  const double convertedBefore = converted();
  Clock::time_point start = Clock::now();
  const ObserverScope progress([&](const char *shown, double fit) {
    requireFinite(shown, fit);
    const double setup = converted() - convertedBefore - history.setupSeconds;
    const double seconds = std::max(secondsSince(start) - setup, 0.0);
    fmt::print(stderr, "iteration {:>3}: fit {:.10f}, change {:+.2e}, {}\n",
               history.fits.size() + 1, fit, fit - (history.fits.empty() ? 0 : history.fits.back()),
               formatSeconds(seconds));
    history.fits.push_back(fit);
    history.seconds.push_back(seconds);
    history.setupSeconds += setup;
    start = Clock::now();
  });
  history.hasConverged = static_cast<bool>(call());
  if (!history.hasConverged && tolerance > 0)
    warn(fmt::format("the fit did not converge: its last change was not below {}", tolerance));
  return history;
}

std::set<std::string> getModelNames(const Signature &signature) {
  std::set<std::string> names;
  for (const Operand &output : signature.outputs)
    if (output.name != "fit")
      names.insert(output.name);
  return names;
}

/// Throws unless the model can be written with no loss but that of an earlier model.
void claimFolder(const Request &request, const Signature &signature, Destinations destinations) {
  if (request.folder.empty())
    return;
  for (const fs::path &file : listModelFiles(request.start))
    destinations.addInput(file, "the initial model");
  const std::set<std::string> names = getModelNames(signature);
  for (const std::string &name : names)
    destinations.claim(fs::path(request.folder) / (name + ".npy"));
  for (const fs::path &file : findLeftovers(request.folder, names))
    destinations.claim(file);
}

void report(const Request &request, const History &history, const Signature &signature,
            const Arguments &arguments) {
  std::string written;
  OutputFiles files;
  for (const Operand &output : signature.outputs)
    if (!request.folder.empty() && output.name != "fit") {
      const Array &array = arguments.values.at(output.name);
      const fs::path path = fs::path(request.folder) / (output.name + ".npy");
      files.add(path, [&](std::ostream &stream) { writeNpy(stream, array); });
      written += fmt::format("{} ({}) -> {}\n", output.name, describeShape(array.extents()),
                             path.string());
    }
  if (!request.folder.empty())
    for (const fs::path &file : findLeftovers(request.folder, getModelNames(signature))) {
      files.remove(file);
      written += fmt::format("removed {}, of the earlier model\n", file.string());
    }
  files.commit();

  const size_t count = history.fits.size();
  if (!request.json)
    return fmt::print("fit {:.10f} after {} iteration{}\n{}", history.fits.back(), count,
                      count == 1 ? "" : "s", written);
  const llvm::json::Value summary = llvm::json::Object{
      {"fit", history.fits.back()},        {"iterations", count},
      {"converged", history.hasConverged}, {"fits", history.fits},
      {"seconds", history.seconds},        {"setup_seconds", history.setupSeconds}};
  fmt::print("{}\n", llvm::formatv("{0:2}", summary).str());
}

ElementType getHostType(frontend::ElementType type) {
  switch (type) {
  case frontend::ElementType::F32:
    return ElementType::F32;
  case frontend::ElementType::F64:
    return ElementType::F64;
  }
  llvm_unreachable("unknown element type");
}

/// Reads the tensor as the operand X, and returns the power of two by which it was scaled.
int addTensor(const CompileOptions &options, ElementType type, Request &request,
              Arguments &arguments) {
  Decomposition &problem = request.problem;
  InputValue tensor = readTensor(options.file, type, request.tns);
  if (type == ElementType::F32 && findLargest(tensor) == 0 &&
      findLargest(readTensor(options.file, ElementType::F64, request.tns)) > 0)
    throw Error(fmt::format("every element of '{}' is too small for f32", options.file));
  const int exponent = scaleTensor(tensor, type);
  if (const auto *array = std::get_if<Array>(&tensor);
      array && options.frontend.formats.contains("X"))
    tensor = SparseValue(*array, type);
  if (auto *array = std::get_if<Array>(&tensor)) {
    problem.extents = array->extents();
    problem.isRowMajor = array->layout() == Layout::RowMajor;
    arguments.values.emplace("X", array->type() == type ? std::move(*array)
                                                        : array->converted(type, array->layout()));
  } else {
    const SparseValue &entries =
        arguments.sparse.emplace("X", std::get<SparseValue>(tensor)).first->second;
    problem.extents = entries.extents();
    problem.nonzeros = entries.nonzeros();
  }
  return exponent;
}

void decompose(CommandLine &line, Method method) {
  Request request;
  addOptions(line, method, request);
  const CompileOptions options = parseCompileOptions(line, Bindings::Refused);
  requireCpu(options, "'texc cp' and 'texc tucker'");
  Decomposition &problem = request.problem;
  if (problem.ranks.empty())
    line.fail("--rank is missing");
  if (options.testsCode)
    line.fail(
        "--testing is not for a decomposition; 'texc check' takes what --print-program prints");
  requireFolder(request.folder);
  Destinations destinations;
  destinations.addInput(options.file, "the tensor");
  destinations.addInput(options.storeFile, "the tuning store");

  const ElementType type = getHostType(options.frontend.elementType);
  Arguments arguments;
  const int exponent = addTensor(options, type, request, arguments);
  settleRanks(method, problem);

  const std::string text =
      method == Method::Cp ? writeCpProgram(problem) : writeTuckerProgram(problem);
  const Program program =
      Program::fromText(text, options, method == Method::Cp ? "cp.texc" : "tucker.texc");
  if (request.printsProgram)
    return fmt::print("{}", text);

  const Signature signature = program.getSignature();
  claimFolder(request, signature, std::move(destinations));
  for (const auto [dimension, extent] :
       llvm::zip_equal(signature.inputs.front().shape, problem.extents))
    arguments.runTimeSizes[dimension.size] = extent;
  arguments.values.emplace("tolerance", Array({}, type));
  addFactors(signature, request.start, request.seed, arguments);
  for (auto &[name, factor] : arguments.values)
    if (!request.start.empty() && name.starts_with("factor"))
      scaleFactor(factor, /*byColumns=*/method == Method::Cp);
  const Executable executable(program.specialize(arguments, Sizes::Only), options.build);
  const double startSeconds = method == Method::Cp && request.start.empty()
                                  ? improveStart(executable, problem.extents.size(), arguments)
                                  : 0;
  History history = iterate(executable, request.tolerance, arguments);
  history.setupSeconds += startSeconds;
  if (const char *name = method == Method::Cp ? "weights" : "core"; !request.folder.empty())
    restoreScale(arguments.values.at(name), exponent, name);
  if (method == Method::Cp && !request.folder.empty())
    sortComponents(problem.extents.size(), arguments);
  report(request, history, signature, arguments);
}

} // namespace

void cp(CommandLine &line) { decompose(line, Method::Cp); }

void tucker(CommandLine &line) { decompose(line, Method::Tucker); }

} // namespace texc::driver
