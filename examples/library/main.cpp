// Compiles a formula while the program runs, shows its plan, and calls it on the program's arrays.
#include "compiler/Api/Api.h"

#include <array>
#include <iostream>

namespace api = texc::api;

int main() try {
  const auto program = api::Program::fromText("n ~ 100\n"
                                              "Matrix S(n, n) <SPD>\n"
                                              "ColumnVector b(n)\n"
                                              "x = inv(S)*b\n");
  for (const api::PlanStep &step : program.getPlan().steps)
    std::cout << step.kernel << ": " << step.formula << '\n';

  const api::Executable solve(program);
  std::array<double, 4> s{4, 1, 1, 3};
  std::array<double, 2> b{6, 7};
  std::array<double, 2> x{};
  const std::array<texc::Index, 2> extents{2, 2};
  const std::array<texc::Index, 2> strides{1, 2};
  const std::array<api::Borrowed, 3> operands{{{s.data(), extents.data(), strides.data()},
                                               {b.data(), extents.data(), strides.data()},
                                               {x.data(), extents.data(), strides.data()}}};
  solve(operands);
  std::cout << "x = " << x[0] << ", " << x[1] << '\n';
} catch (const api::SourceError &error) {
  std::cerr << toString(error.getDiagnostics());
  return 1;
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
