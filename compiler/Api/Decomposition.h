// Fits a CP or Tucker model to a tensor, by writing a program for it and running that.
#pragma once

#include "compiler/Api/Decomposition/Observations.h"
#include "compiler/Api/Decomposition/Programs.h"
#include "compiler/Api/Executable.h"

#include <set>

namespace texc::api {

enum class Method : std::uint8_t { Cp, Tucker };

struct DecompositionOptions {
  static constexpr Index mostRank = 1'000'000;
  static constexpr Index mostIterations = 1'000'000'000;

  Method method = Method::Cp;
  /// One for all modes or, for Tucker, one for each.
  std::vector<Index> ranks = {};
  Index iterations = 100;
  double tolerance = 1e-6;
  std::uint64_t seed = 0;
  bool isNonNegative = false;
  /// Yields `factor1`, `weights` or `core` of the model to start from, by its name. Without it, the
  /// start is random.
  std::function<NamedValue(const std::string &part)> getStart = {};
  /// Hears a line of progress after each iteration.
  std::function<void(const std::string &line)> onProgress = {};
};

struct Model {
  /// The factors, and `weights` or `core`.
  std::map<std::string, Array> parts;
  /// By iteration.
  std::vector<double> fits;
  std::vector<double> seconds;
  /// Spent on converting and reordering the tensor, and on improving a random start.
  double setupSeconds = 0;
  bool hasConverged = false;
};

class Decomposition {
public:
  /// `mask` has 1 for each element that is known, and 0 for those that the fit is to ignore.
  /// Neither is written, if it is borrowed.
  Decomposition(NamedValue tensor, std::optional<NamedValue> mask, DecompositionOptions request,
                const Options &options);

  const std::string &getText() const { return text; }
  std::set<std::string> getPartNames() const;

  /// May be called once. Without `wantsParts`, a model that would overflow is no error.
  Model fit(const BuildOptions &build = {}, bool wantsParts = true);

private:
  std::string write(NamedValue tensor, std::optional<NamedValue> mask, const Options &options);
  void settleRanks(const Options &options);
  const char *getScaledPart() const { return request.method == Method::Cp ? "weights" : "core"; }
  void readStart(const Signature &signature);
  void drawStart(const Signature &signature);
  void improveStart(const Executable &executable);
  void iterate(const Executable &executable, Model &model);
  void setScalar(const std::string &name, double value);

  DecompositionOptions request;
  Problem problem;
  Arguments arguments;
  /// The tensor has been divided by this power of two.
  int exponent = 0;
  /// Of its known elements, if it has a mask.
  double mean = 0;
  std::string text;
  Program program;
};

} // namespace texc::api
