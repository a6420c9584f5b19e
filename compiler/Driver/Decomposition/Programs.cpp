#include "compiler/Driver/Decomposition/Programs.h"

#include <fmt/ranges.h>

namespace texc::driver {
namespace {

constexpr size_t none = -1;

class ProgramWriter {
public:
  explicit ProgramWriter(const Decomposition &problem)
      : problem(problem), order(problem.extents.size()) {}

  std::string writeCp() {
    line("# CP decomposition by alternating least squares.");
    line("R = {}", problem.ranks.front());
    declareOperands("R");
    line("ColumnVector weights(R)");
    // With no other factor, the elementwise product of their Gram matrices is all ones.
    if (order == 1)
      line("Index r, s in R\nlet ones[r,s] = 1");
    openLoop();
    for (size_t mode = 0; mode < order; ++mode) {
      const std::string grams = order == 1 ? "ones" : list("(factor{0}'*factor{0})", " .* ", mode);
      line("  let M{0}[i{0},r] = X[{1}]{2}", mode, list("i{0}"),
           list(" * factor{0}[i{0},r]", "", mode));
      line("  factor{0} = M{0} * pinv({1})", mode, grams);
      line("  weights = column_norms(factor{})", mode);
      line("  factor{0} = factor{0} * pinv(diag(weights))\n", mode);
    }
    line("  let model[{}] = weights[r]{}", list("i{0}"), list(" * factor{0}[i{0},r]", ""));
    line("  fit = fit(X, model)");
    return closeLoop();
  }

  std::string writeTucker() {
    line("# Tucker decomposition by higher-order orthogonal iteration.");
    for (size_t mode = 0; mode < order; ++mode)
      line("R{} = {}", mode, problem.ranks[mode]);
    declareOperands("R{0}");
    line("Tensor core({})", list("R{0}", ", "));
    openLoop();
    for (size_t mode = 0; mode < order; ++mode) {
      line("  let Y{}[{}] = X[{}]{}", mode, allButOne(mode), list("i{0}"),
           list(" * factor{0}[i{0},r{0}]", "", mode));
      line("  factor{0} = leading_vectors(unfold(Y{0}, {1}), R{0})\n", mode, mode + 1);
    }
    line("  core[{0}] = Y{1}[{2}] * factor{1}[i{1},r{1}]", list("r{0}"), order - 1,
         allButOne(order - 1));
    line("  let model[{}] = core[{}]{}", list("i{0}"), list("r{0}"),
         list(" * factor{0}[i{0},r{0}]", ""));
    line("  fit = fit(X, model)");
    return closeLoop();
  }

private:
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
    for (size_t mode = 0; mode < order; ++mode)
      line("Matrix factor{0}(n{0}, {1}) <{2}>", mode, fmt::format(fmt::runtime(rank), mode),
           problem.nonzeros ? "RowMajor" : "ColumnMajor");
  }

  void openLoop() {
    line("Scalar tolerance\nScalar fit\n\nfit = -1\nrepeat {} {{\n  let previous = fit\n",
         problem.iterations);
  }

  std::string closeLoop() {
    line("  show fit\n}} until abs(fit - previous) < tolerance");
    return std::move(text);
  }

  const Decomposition &problem;
  const size_t order;
  std::string text;
};

} // namespace

std::string getFactorName(size_t mode) { return fmt::format("factor{}", mode); }

std::string writeCpProgram(const Decomposition &problem) {
  return ProgramWriter(problem).writeCp();
}

std::string writeTuckerProgram(const Decomposition &problem) {
  return ProgramWriter(problem).writeTucker();
}

} // namespace texc::driver
