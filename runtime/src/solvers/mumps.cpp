// The module that factors with sequential MUMPS. Its parameters have the numbers of its manual.
#include "solvers/library.hpp"

#include <dmumps_c.h>

#include <cmath>
#include <mutex>
#include <numbers>
#include <string>
#include <vector>

namespace texc::detail {
namespace {

static_assert(std::is_same_v<MUMPS_INT, std::int32_t>, "MUMPS must have 32-bit integers");

enum class Job : std::int8_t { End = -2, Start = -1, Analyze = 1, Factor = 2, Solve = 3 };

/// Left to itself, MUMPS would choose Scotch, whose order differs from run to run.
enum class Ordering : std::uint8_t { Amf = 2, Pord = 4, Qamd = 6 };

/// Instances of MUMPS share the variables of its Fortran modules.
std::mutex turn;

bool isSingular(int status) { return status == -6 || status == -10; }
bool lacksMemory(int status) { return status == -5 || status == -7 || status == -13; }
bool lacksWorkspace(int status) {
  return status == -8 || status == -9 || status == -17 || status == -20;
}

/// Whether a row or column is so full that orderings which do not set it aside take quadratic time.
bool hasDenseSlice(const Triplets &matrix) {
  std::vector<Index> degrees(Index{matrix.order} + 1);
  for (const auto &indices : {matrix.rows, matrix.columns})
    for (const std::int32_t index : indices)
      ++degrees[index];
  return static_cast<double>(std::ranges::max(degrees)) > 10 * std::sqrt(matrix.order);
}

class Mumps final : public Factorization {
public:
  explicit Mumps(Method method) : method_(method) {
    constexpr int world = -987654;
    state_.comm_fortran = world;
    state_.par = 1;
    state_.sym = 0;
    if (method == Method::Cholesky || method == Method::Ldl)
      state_.sym = method == Method::Cholesky ? 1 : 2;
    check(run(Job::Start));
    // No messages.
    icntl(1) = icntl(2) = icntl(3) = icntl(4) = 0;
    // The determinant.
    icntl(33) = 1;
    // No scaling.
    if (method == Method::Cholesky)
      icntl(8) = 0;
    if (method == Method::MatchedLu) {
      icntl(6) = 5;
      icntl(8) = -2;
    }
  }

  Mumps(const Mumps &) = delete;
  Mumps &operator=(const Mumps &) = delete;
  ~Mumps() override { run(Job::End); }

  bool analyze(const Triplets &matrix) override {
    setMatrix(matrix);
    if (hasDenseSlice(matrix))
      return order(Ordering::Qamd);
    if (!order(Ordering::Amf))
      return false;
    // Dissection takes ten times as long, which only large meshes in three dimensions repay.
    constexpr double manyFlopsPerRow = 2e6;
    const double flops = rinfog(1);
    if (flops < manyFlopsPerRow * matrix.order)
      return true;
    return order(Ordering::Pord) && (rinfog(1) < flops || order(Ordering::Amf));
  }

  double expectedBytes() const override { return 1e6 * infog(17); }

  // Both follow from the order of the largest front.
  double factorCost() const override { return 32.0 * infog(5) * infog(5); }
  double solveCost() const override { return 4.0 * infog(5) * infog(5); }

  bool factor(const Triplets &matrix, double threshold) override {
    setMatrix(matrix);
    if (method_ != Method::Cholesky)
      state_.cntl[0] = threshold;
    // Delayed pivots take room that the analysis cannot foresee. This adds a percentage.
    constexpr int mostPercent = 1 << 24;
    int status = run(Job::Factor);
    while (lacksWorkspace(status) && icntl(14) < mostPercent) {
      icntl(14) = (2 * icntl(14)) + 50;
      status = run(Job::Factor);
    }
    const int negativePivots = infog(12);
    return check(status) && (method_ != Method::Cholesky || negativePivots == 0) &&
           std::isfinite(rinfog(12));
  }

  // The manual of MUMPS 5.5 has yet to list this, but its code sets it.
  double smallestPivot() const override { return rinfog(19); }

  Determinant determinant() const override {
    const double mantissa = rinfog(12);
    return {std::log(std::abs(mantissa)) + (infog(34) * std::numbers::ln2), mantissa < 0 ? -1 : 1};
  }

  void solve(View<double, 2> columns, bool transposed) override {
    state_.rhs = columns.data();
    state_.lrhs = state_.n;
    state_.nrhs = static_cast<MUMPS_INT>(columns.extent(1));
    icntl(9) = transposed ? 0 : 1;
    check(run(Job::Solve));
  }

private:
  MUMPS_INT &icntl(int number) { return state_.icntl[number - 1]; }
  MUMPS_INT infog(int number) const { return state_.infog[number - 1]; }
  double rinfog(int number) const { return state_.rinfog[number - 1]; }

  /// MUMPS may renumber the columns during a call, but puts them back.
  void setMatrix(const Triplets &matrix) {
    state_.n = matrix.order;
    state_.nnz = std::ssize(matrix.values);
    state_.irn = const_cast<MUMPS_INT *>(matrix.rows.data());
    state_.jcn = const_cast<MUMPS_INT *>(matrix.columns.data());
    state_.a = const_cast<double *>(matrix.values.data());
  }

  bool order(Ordering ordering) {
    icntl(7) = static_cast<MUMPS_INT>(ordering);
    return check(run(Job::Analyze));
  }

  int run(Job job) {
    const std::scoped_lock lock(turn);
    state_.job = static_cast<MUMPS_INT>(job);
    dmumps_c(&state_);
    return infog(1);
  }

  /// False for a singular matrix. Throws for any other failure.
  bool check(int status) const {
    if (lacksMemory(status))
      throw std::bad_alloc();
    if (status < 0 && !isSingular(status))
      throw Error("MUMPS fails with INFOG(1) = " + std::to_string(status) +
                  " and INFOG(2) = " + std::to_string(infog(2)));
    return status >= 0;
  }

  Method method_;
  DMUMPS_STRUC_C state_{};
};

} // namespace
} // namespace texc::detail

texc::detail::Factorization *texc_new_factorization(texc::detail::Factorization::Method method) {
  return new texc::detail::Mumps(method);
}
