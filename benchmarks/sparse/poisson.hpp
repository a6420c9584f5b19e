// One solve of Poisson's equation on a grid, by generated code or by calling MUMPS. See poisson.py.
#include "assembled.hpp"
#include "from_line.hpp"

#include <dmumps_c.h>

#include <chrono>
#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

struct Csr {
  std::vector<int> offsets{0};
  std::vector<int> indices;
  std::vector<double> values;

  int size() const { return static_cast<int>(offsets.size()) - 1; }
  auto borrow() const {
    return texc::csr(size(), size(), offsets.data(), indices.data(), values.data());
  }
};

/// The second differences on a grid of `lines` lines of `side` points.
inline Csr makeLaplacian(int side, int lines) {
  Csr a;
  for (int i = 0; i < side * lines; ++i) {
    const auto add = [&](bool exists, int j, double value) {
      if (!exists)
        return;
      a.indices.push_back(j);
      a.values.push_back(value);
    };
    add(i >= side, i - side, -1);
    add(i % side > 0, i - 1, -1);
    add(true, i, lines > 1 ? 4 : 2);
    add(i % side < side - 1, i + 1, -1);
    add(i < side * (lines - 1), i + side, -1);
    a.offsets.push_back(static_cast<int>(a.indices.size()));
  }
  return a;
}

/// Like the generated code, it keeps its factors when it returns.
inline void solveByHand(const Csr &a, int ordering, const std::vector<double> &f,
                        std::vector<double> &u) {
  std::vector<int> rows;
  std::vector<int> columns;
  std::vector<double> values;
  for (int i = 0; i < a.size(); ++i)
    for (int p = a.offsets[i]; p < a.offsets[i + 1] && a.indices[p] <= i; ++p) {
      rows.push_back(i + 1);
      columns.push_back(a.indices[p] + 1);
      values.push_back(a.values[p]);
    }
  static DMUMPS_STRUC_C mumps{.sym = 1, .par = 1, .job = -1, .comm_fortran = -987654};
  dmumps_c(&mumps);
  mumps.icntl[0] = mumps.icntl[1] = mumps.icntl[2] = mumps.icntl[3] = 0;
  mumps.icntl[6] = ordering;
  mumps.n = a.size();
  mumps.nnz = std::ssize(values);
  mumps.irn = rows.data();
  mumps.jcn = columns.data();
  mumps.a = values.data();
  u = f;
  mumps.rhs = u.data();
  mumps.job = 6;
  dmumps_c(&mumps);
}

/// The largest element of f - A u, beside that of u.
inline double findResidual(const Csr &a, const std::vector<double> &f,
                           const std::vector<double> &u) {
  double residual = 0;
  for (int i = 0; i < a.size(); ++i) {
    double rest = f[i];
    for (int p = a.offsets[i]; p < a.offsets[i + 1]; ++p)
      rest -= a.values[p] * u[a.indices[p]];
    residual = std::isnan(rest) ? INFINITY : std::max(residual, std::abs(rest));
  }
  return residual / std::ranges::max(u);
}

/// Takes the side of the grid and a way: `assembled`, `from_line` or one of MUMPS's orderings.
int main(int, char **arguments) {
  const int side = std::stoi(arguments[1]);
  const std::string way = arguments[2];
  const Csr line = makeLaplacian(side, 1);
  const Csr grid = makeLaplacian(side, side);
  const std::vector<double> f(grid.size(), 1);
  std::vector<double> u(grid.size());
  const auto given = texc::columnMajor(f.data(), grid.size());
  const auto wanted = texc::columnMajor(u.data(), grid.size());

  const auto start = std::chrono::steady_clock::now();
  if (way == "assembled")
    assembled(grid.borrow(), given, wanted);
  else if (way == "from_line")
    from_line(line.borrow(), given, wanted);
  else
    solveByHand(grid, std::stoi(way), f, u);
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  std::printf("%g %g\n", time.count(), findResidual(grid, f, u));
}
