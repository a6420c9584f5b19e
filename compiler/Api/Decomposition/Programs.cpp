#include "compiler/Api/Decomposition/Programs.h"

#include <fmt/ranges.h>

namespace texc::api {
namespace {

constexpr size_t none = -1;

class ProgramWriter {
public:
  explicit ProgramWriter(const Problem &problem)
      : problem(problem), order(problem.extents.size()) {}

  std::string writeCp() {
    line("# {} by {}.", describe("CP decomposition"),
         problem.isNonNegative ? "hierarchical alternating least squares"
                               : "alternating least squares");
    line("R = {}", problem.ranks.front());
    declareOperands("R");
    line("ColumnVector weights(R)");
    if (problem.isMasked)
      line("Scalar damping");
    // With no other factor, the elementwise product of their Gram matrices is all ones.
    if (order == 1)
      line("Index r, s in R\nlet ones[r,s] = 1");
    openLoop();
    for (size_t mode = 0; mode < order; ++mode)
      updateCpFactor(mode);
    line("  let model[{}] = weights[r]{}", list("i{0}"), list(" * factor{0}[i{0},r]", ""));
    return closeLoop();
  }

  std::string writeTucker() {
    line("# {} by {}.", describe("Tucker decomposition"),
         problem.isNonNegative ? "hierarchical alternating least squares"
                               : "higher-order orthogonal iteration");
    for (size_t mode = 0; mode < order; ++mode)
      line("R{} = {}", mode, problem.ranks[mode]);
    declareOperands("R{0}");
    line("Tensor core({}){}", list("R{0}", ", "),
         problem.isNonNegative || problem.isMasked ? " <ColumnMajor>" : "");
    openLoop();
    if (problem.isMasked) {
      line("  # The last model stands in for the missing elements: the tensor is guess + E.");
      line("  let guess[{}] = {}", list("i{0}"), spellTucker("s"));
      line("  let E = X - W .* guess\n");
    }
    for (size_t mode = 0; mode < order; ++mode)
      updateTuckerFactor(mode);
    line("  {0}[{1}] = Y{2}[{3}] * factor{2}[i{2},r{2}]", problem.isNonNegative ? "let P" : "core",
         list("r{0}"), order - 1, allButOne(order - 1));
    if (problem.isNonNegative)
      updateNonNegativeCore();
    line("  let model[{}] = {}", list("i{0}"), spellTucker("r"));
    return closeLoop();
  }

private:
  std::string describe(const char *model) const {
    return fmt::format("{}{}{}", problem.isNonNegative ? "Non-negative " : "", model,
                       problem.isMasked ? " of the elements at which W is 1," : "");
  }

  void updateCpFactor(size_t mode) {
    line("  let M{0}[i{0},r] = X[{1}]{2}", mode, list("i{0}"),
         list(" * factor{0}[i{0},r]", "", mode));
    const std::string grams = order == 1 ? "ones" : list("(factor{0}'*factor{0})", " .* ", mode);
    if (!problem.isMasked && !problem.isNonNegative) {
      line("  factor{0} = M{0} * pinv({1})", mode, grams);
      line("  weights = column_norms(factor{})", mode);
      return line("  factor{0} = factor{0} * pinv(diag(weights))\n", mode);
    }
    if (problem.isMasked) {
      line("  let G{0}[r,s,i{0}] = W[{1}]{2}", mode, list("i{0}"),
           list(" * factor{0}[i{0},r] * factor{0}[i{0},s]", "", mode));
      line("  let ridge{0} = damping * min(1 - previous, 1)^2 * R{1} + {2}", mode,
           list(" / n{0}", "", mode), tiny);
    } else {
      line("  let G{} = {}", mode, grams);
    }
    if (problem.isNonNegative)
      solveByColumns(mode, fmt::format("factor{} * diag(weights)", mode), "R", problem.isMasked);
    else
      solveByRows(mode);
    line("  weights = column_norms(F{})", mode);
    line("  factor{0} = F{0} * pinv(diag(weights))\n", mode);
  }

  /// Under a mask, each row has normal equations of its own.
  void solveByRows(size_t mode) {
    line("  let F{0} = zeros(n{0}, R)", mode);
    line("  for row = 1:n{} {{", mode);
    line("    let shift = ridge{0} + {1} * trace(G{0}[:,:,row])", mode,
         byPrecision(problem.type, "2e-6", "4e-15"));
    line("    F{0}[row,:] = M{0}[row,:] * inv(G{0}[:,:,row] + shift * eye(R))\n  }}", mode);
  }

  /// Minimises over one column at a time, from the best multiple of `start` (Cichocki and Phan,
  /// 2009). No column becomes quite zero, from which it could not return.
  void solveByColumns(size_t mode, const std::string &start, const std::string &rank,
                      bool differsByRow) {
    const char *row = differsByRow ? ",i" : "";
    line("  let F{} = {}", mode, start);
    line("  F{0} = F{0} * max(sum(M{0} .* F{0}), 0) / "
         "(sum[i,r,s](F{0}[i,r] * G{0}[r,s{1}] * F{0}[i,s]) + {2})",
         mode, row, tiny);
    line("  repeat 3 {{\n    for c = 1:{} {{", rank);
    if (differsByRow)
      line("      let slope[i] = M{0}[i,c] - F{0}[i,r] * G{0}[r,c,i] - ridge{0} * F{0}[i,c]\n"
           "      let step{0}[i] = slope[i] / (G{0}[c,c,i] + ridge{0})",
           mode);
    else
      line("      let step{0} = (M{0}[:,c] - F{0} * G{0}[:,c]) / (G{0}[c,c] + {1})", mode, tiny);
    line("      F{0}[:,c] = max(F{0}[:,c] + step{0}, least)\n    }}\n  }}", mode);
  }

  std::string spellTucker(const char *letter) const {
    return fmt::format("core[{}]{}", list((letter + std::string("{0}")).c_str()),
                       list(fmt::format(" * factor{{0}}[i{{0}},{}{{0}}]", letter).c_str(), ""));
  }

  void updateTuckerFactor(size_t mode) {
    const std::string others = list(" * factor{0}[i{0},r{0}]", "", mode);
    const auto project = [&](const char *tensor) {
      return fmt::format("{}[{}]{}", tensor, list("i{0}"), others);
    };
    line("  let Y{}[{}] = {}", mode, allButOne(mode),
         problem.isMasked ? project("E") + " + " + project("guess") : project("X"));
    if (!problem.isNonNegative)
      return line("  factor{0} = leading_vectors(unfold(Y{0}, {1}), R{0})\n", mode, mode + 1);
    line("  let M{0}[i{0},r{0}] = Y{0}[{1}] * core[{2}]", mode, allButOne(mode), list("r{0}"));
    line("  let G{0}[r{0},s{0}] = core[{1}]{2} * core[{3}]", mode, list("r{0}"),
         list(" * (factor{0}'*factor{0})[r{0},s{0}]", "", mode), list("s{0}"));
    // In the units of the tensor, as `least` is.
    line("  let unit{} = norm(core) + {}", mode, byPrecision(problem.type, "1e-15", "1e-100"));
    line("  M{0} = M{0} / unit{0}\n  G{0} = G{0} / unit{0} / unit{0}", mode);
    solveByColumns(mode, fmt::format("factor{0} * unit{0}", mode), fmt::format("R{}", mode), false);
    line("  factor{0} = F{0} * pinv(diag(column_norms(F{0})))", mode);
    line("  core = mode_product(core, diag(column_norms(F{0}) / unit{0}), {1})\n", mode, mode + 1);
  }

  /// Accelerated projected gradients. The factors' Gram matrices are non-negative, so the sums of
  /// their rows bound the curvature.
  void updateNonNegativeCore() {
    const std::string grams = list(" * (factor{0}'*factor{0})[r{0},s{0}]", "");
    line("  let D[{}] = sum[{}](1{}) + {}", list("r{0}"), list("s{0}"), grams, tiny);
    line("  let ahead = core\n  for k = 1:20 {{\n    let last = core");
    line("    let descent[{0}] = P[{0}] - ahead[{1}]{2}", list("r{0}"), list("s{0}"), grams);
    line("    core = max(ahead + descent ./ D, least)");
    line("    ahead = core + (k - 1) / (k + 2) * (core - last)\n  }}");
  }

  template <class... Arguments>
  void line(fmt::format_string<Arguments...> format, Arguments &&...arguments) {
    text += fmt::format(format, std::forward<Arguments>(arguments)...) + "\n";
  }

  /// `pattern` with the number of each mode but `skipped`.
  std::string list(const char *pattern, const char *separator = ",", size_t skipped = none) const {
    std::vector<std::string> items;
    for (size_t mode = 0; mode < order; ++mode)
      if (mode != skipped)
        items.push_back(fmt::format(fmt::runtime(pattern), mode));
    return fmt::to_string(fmt::join(items, separator));
  }

  /// `r0,i1,r2` for mode 1.
  std::string allButOne(size_t kept) const {
    std::vector<std::string> indices;
    indices.reserve(order);
    for (size_t mode = 0; mode < order; ++mode)
      indices.push_back(fmt::format("{}{}", mode == kept ? 'i' : 'r', mode));
    return fmt::to_string(fmt::join(indices, ","));
  }

  void declareOperands(const char *rank) {
    for (size_t mode = 0; mode < order; ++mode)
      line("n{} ~ {}", mode, problem.extents[mode]);
    const std::string storage =
        problem.nonzeros     ? fmt::format("Sparse, nnz={}", std::max<Index>(*problem.nonzeros, 1))
        : problem.isRowMajor ? "RowMajor"
                             : "ColumnMajor";
    line("Tensor X({}) <{}>", list("n{0}", ", "), storage);
    if (problem.isMasked)
      line("Tensor W({}) <{}>", list("n{0}", ", "), storage);
    for (size_t mode = 0; mode < order; ++mode)
      line("Matrix factor{0}(n{0}, {1}) <{2}>", mode, fmt::format(fmt::runtime(rank), mode),
           problem.nonzeros ? "RowMajor" : "ColumnMajor");
  }

  void openLoop() {
    line("Scalar tolerance\nScalar fit\n");
    if (problem.isNonNegative)
      line("let least = {} * norm(X)", byPrecision(problem.type, "1e-10", "1e-18"));
    line("fit = -1\nrepeat {} {{\n  let previous = fit\n", problem.iterations);
  }

  std::string closeLoop() {
    if (problem.isMasked)
      line("  fit = 1 - norm(X - W .* model) / (norm(X) + {})", tiny);
    else
      line("  fit = fit(X, model)");
    line("  show fit\n}} until abs(fit - previous) < tolerance");
    return std::move(text);
  }

  const Problem &problem;
  const size_t order;
  /// Keeps a divisor from being 0. The tensor is scaled, so that it changes nothing else.
  const char *const tiny = byPrecision(problem.type, "1e-30", "1e-200");
  std::string text;
};

} // namespace

std::string getFactorName(size_t mode) { return fmt::format("factor{}", mode); }

std::string writeCpProgram(const Problem &problem) { return ProgramWriter(problem).writeCp(); }

std::string writeTuckerProgram(const Problem &problem) {
  return ProgramWriter(problem).writeTucker();
}

} // namespace texc::api
