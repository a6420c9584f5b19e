#include "compiler/Api/Api.h"

#include "compiler/Api/Support/Interruption.h"

#include <gtest/gtest.h>

#include <csignal>
#include <fstream>
#include <future>

namespace texc::api {
namespace {

using testing::internal::CaptureStderr;
using testing::internal::GetCapturedStderr;

constexpr const char *solve = "n ~ 100; k ~ 7\n"
                              "Matrix S(n, n) <SPD>\n"
                              "Matrix B(n, k)\n"
                              "X = inv(S)*B\n";

/// The elements are listed by rows.
Array makeMatrix(Index rows, Index columns, const std::vector<double> &elements) {
  Array matrix({rows, columns}, ElementType::F64, Layout::RowMajor);
  std::ranges::copy(elements, static_cast<double *>(matrix.data()));
  return matrix;
}

Arguments bindSolve(const Program &program, Array s, Array b) {
  std::map<std::string, InputValue> values;
  values.emplace("S", std::move(s));
  values.emplace("B", std::move(b));
  return bindValues(program.getSignature(), std::move(values));
}

std::vector<Diagnostic> getErrors(const std::function<void()> &step) {
  try {
    step();
  } catch (const SourceError &error) {
    return error.getDiagnostics();
  }
  return {};
}

std::string getMessage(const std::function<void()> &step) {
  try {
    step();
  } catch (const Error &error) {
    return error.what();
  }
  return "no error";
}

const std::filesystem::path &getFolder() {
  static const TemporaryFolder folder(std::filesystem::temp_directory_path() / "texc-api-");
  return folder.getPath();
}

BuildOptions getBuildOptions() { return {.flags = {"-O0"}, .cache = getFolder() / "cache"}; }

const Executable &getSolver() {
  static const Executable solver(Program::fromText(solve), getBuildOptions());
  return solver;
}

/// Every test also shows that the library is silent and leaves the signals alone.
class Api : public testing::Test {
  void SetUp() override {
    CaptureStderr();
    sigaction(SIGTERM, nullptr, &before);
  }

  void TearDown() override {
    EXPECT_EQ(GetCapturedStderr(), "");
    struct sigaction after{};
    sigaction(SIGTERM, nullptr, &after);
    EXPECT_EQ(after.sa_handler, before.sa_handler);
  }

  struct sigaction before{};
};

TEST_F(Api, ReturnsTheSignatureThePlanAndTheCode) {
  const Program program = Program::fromText(solve, {}, "solver.texc");
  const Signature signature = program.getSignature();
  ASSERT_EQ(signature.inputs.size(), 2U);
  EXPECT_TRUE(signature.inputs[0].properties.definite);
  EXPECT_EQ(signature.outputs.at(0).shape.at(1).size, "k");

  const Plan plan = program.getPlan();
  const auto factor = std::ranges::find(plan.steps, "cholesky", &PlanStep::kernel);
  ASSERT_NE(factor, plan.steps.end());
  EXPECT_EQ(factor->place.line, 4);
  EXPECT_LT(plan.flops, plan.naiveFlops);

  const cpp::Program code = program.emit("solver.hpp");
  EXPECT_EQ(code.function, "solver");
  EXPECT_NE(code.source.find("#include \"solver.hpp\""), std::string::npos);
}

TEST_F(Api, LocatesEachErrorOfTheSource) {
  const std::vector<Diagnostic> errors = getErrors(
      [] { Program::fromText("Matrix A(2, 3)\ny = A*nothing\nC = A*A\n", {}, "wrong.texc"); });
  ASSERT_GE(errors.size(), 2U);
  const SourcePlace &place = errors[0].place;
  EXPECT_EQ(std::tie(place.file, place.line, place.column, place.length, place.lineText),
            std::tuple("wrong.texc", 2, 7, 7, "y = A*nothing"));
  EXPECT_TRUE(toString({errors.data(), 1}).ends_with("\ny = A*nothing\n      ^~~~~~~\n"));
  EXPECT_TRUE(std::ranges::any_of(errors, [](const Diagnostic &each) {
    return each.severity == Severity::Error && each.place.line == 3;
  }));
}

TEST_F(Api, ThrowsThePlannersErrorsEachTime) {
  const Program program = Program::fromText(solve, {.pipeline = {.memoryLimit = 8}});
  for (int attempt = 0; attempt < 2; ++attempt) {
    const std::vector<Diagnostic> errors = getErrors([&] { program.getPlan(); });
    ASSERT_EQ(errors.size(), 1U);
    EXPECT_EQ(errors[0].place.file, "compute.texc");
    EXPECT_NE(errors[0].message.find("memory limit"), std::string::npos);
  }
}

TEST_F(Api, GivesEachWarningOnce) {
  std::vector<std::string> heard;
  const Program program = Program::fromText(
      solve, {.pipeline = {.hls = {.onCpu = true}, .areSizesKnown = true},
              .onWarning = [&](const Diagnostic &each) { heard.push_back(each.message); }});
  EXPECT_TRUE(program.getWarnings().empty());
  program.getPlan();
  program.emit();
  const std::vector<Diagnostic> warnings = program.getWarnings();
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_EQ(warnings[0].severity, Severity::Warning);
  EXPECT_EQ(heard, std::vector{warnings[0].message});
}

TEST_F(Api, LocatesAStepInAnIncludedFile) {
  std::ofstream(getFolder() / "part.tex") << "\n\\[ y = A x \\]\n";
  std::ofstream(getFolder() / "main.tex")
      << "% texc: Matrix A(30, 20); ColumnVector x(20); ColumnVector y(30)\n\\input{part}\n";
  const Program program = Program::fromFile(getFolder() / "main.tex");
  EXPECT_EQ(program.getFileNames().size(), 2U);
  const SourcePlace place = program.getPlan().steps.at(0).place;
  EXPECT_TRUE(place.file.ends_with("part.tex"));
  EXPECT_EQ(place.lineText, "\\[ y = A x \\]");
}

TEST_F(Api, SpecializesACopy) {
  const Program program = Program::fromText(solve);
  const Arguments large{{}, {}, {{"n", 1000}, {"k", 70}}};
  const double flops = program.specialize(large, Sizes::Only).getPlan().flops;
  EXPECT_NEAR(flops / program.getPlan().flops, 1000, 50);
  EXPECT_EQ(program.withSizes({{"n", 1000}, {"k", 70}}).getPlan().flops, flops);
}

TEST_F(Api, AsksTheTargetForItsPrinter) {
  const Program program = Program::fromText(
      "Matrix A(20, 30) <Sparse>\nColumnVector x(30)\ny = A*x\n", {.target = &findTarget("hls")});
  EXPECT_FALSE(program.getPlan().steps.at(0).schedules.empty());
  EXPECT_NE(getMessage([&] { program.emit(); }).find("only for compiling"), std::string::npos);
  EXPECT_EQ(getMessage([&] { program.emitProject({}); }), "no value for A");
  EXPECT_TRUE(getMessage([] { findTarget("abacus"); }).starts_with("'abacus' is not one of cpu|"));
}

TEST_F(Api, RefusesValuesThatDoNotFit) {
  const Program program = Program::fromText(solve);
  const auto bind = [&](const std::vector<double> &s, Index rows) {
    return getErrors([&] { bindSolve(program, makeMatrix(2, 2, s), Array({rows, 4})); }).at(0);
  };
  EXPECT_EQ(bind({4, 1, 1, 3}, 3).message, "B must be n x k, but its value is 3 x 4; n is 2 in S");
  EXPECT_EQ(bind({4, 1, 2, 3}, 2).place.line, 2);

  std::map<std::string, InputValue> stranger;
  stranger.emplace("Z", Array());
  EXPECT_EQ(getMessage([&] { bindValues(program.getSignature(), std::move(stranger)); }),
            "Z is not an input");
}

TEST_F(Api, CallsOnValuesOfAnotherLayout) {
  Arguments arguments = bindSolve(Program::fromText(solve), makeMatrix(2, 2, {4, 1, 1, 3}),
                                  makeMatrix(2, 3, {8, 13, 18, 13, 17, 21}));
  EXPECT_TRUE(getSolver()(arguments));
  for (Index row = 0; row < 2; ++row)
    for (Index column = 0; column < 3; ++column)
      EXPECT_NEAR(arguments.values.at("X")(row, column), 1 + (3 * row) + column, 1e-14);
}

TEST_F(Api, NeverMisreadsAnArgument) {
  const auto call = [](Array b) {
    Arguments arguments{{}, {}, {{"n", 2}, {"k", 3}}};
    arguments.values.emplace(
        "S", makeMatrix(2, 2, {4, 1, 1, 3}).converted(ElementType::F64, Layout::ColumnMajor));
    arguments.values.emplace("B", std::move(b));
    return getMessage([&] { getSolver()(arguments); });
  };
  EXPECT_EQ(call(Array({2, 3})), "no error");
  EXPECT_EQ(call(Array({2, 3}, ElementType::F32)),
            "B must be dense, of rank 2, with elements of type double");
  EXPECT_NE(call(Array({2, 3}, ElementType::F64, Layout::RowMajor)).find("column"),
            std::string::npos);
  Arguments none;
  EXPECT_EQ(getMessage([&] { getSolver()(none); }), "no value for S");
}

TEST_F(Api, CallsOnBorrowedMemoryAndLocatesAFailure) {
  std::array<double, 4> s{4, 1, 1, 3};
  std::array<double, 2> b{6, 7};
  std::array<double, 2> x{};
  const std::array<Index, 2> square{2, 2};
  const std::array<Index, 2> column{2, 1};
  const std::array<Index, 2> strides{1, 2};
  const std::array<Borrowed, 3> operands{{{s.data(), square.data(), strides.data()},
                                          {b.data(), column.data(), strides.data()},
                                          {x.data(), column.data(), strides.data()}}};
  getSolver()(operands);
  EXPECT_NEAR(x[0], 1, 1e-14);
  EXPECT_NEAR(x[1], 2, 1e-14);
  EXPECT_THROW(getSolver()(std::span(operands).first(2)), Error);

  s = {1, 2, 2, 1};
  const Diagnostic error = getErrors([&] { getSolver()(operands); }).at(0);
  EXPECT_EQ(error.place.line, 4);
  EXPECT_NE(error.message.find("not positive definite"), std::string::npos);
}

TEST_F(Api, ReportsWhatABuildLacks) {
  const Program program = Program::fromText(solve);
  const auto build = [&](const BuildOptions &options) {
    return getMessage([&] { const Executable executable(program, options); });
  };
  EXPECT_EQ(build({.compiler = "no-such-c++"}), "the C++ compiler 'no-such-c++' was not found");
  EXPECT_TRUE(build({.headers = getFolder()}).starts_with("the runtime's headers are missing"));
}

TEST_F(Api, ServesSeveralThreads) {
  const Program shared = Program::fromText(solve);
  const std::string expected = Program::fromText(solve).emit().source;
  const auto work = [&](double scale) {
    EXPECT_EQ(shared.emit().source, expected);
    EXPECT_EQ(Program::fromText(solve).emit().source, expected);
    EXPECT_EQ(getErrors([] { Program::fromText("y = x\n"); }).size(), 1U);
    Arguments arguments =
        bindSolve(shared, makeMatrix(2, 2, {4, 1, 1, 3}), makeMatrix(2, 1, {6 * scale, 7 * scale}));
    EXPECT_LT(shared.specialize(arguments, Sizes::Only).getPlan().flops, 100);
    const Executable executable(shared, getBuildOptions());
    executable(arguments);
    EXPECT_NEAR(arguments.values.at("X")(1, 0), 2 * scale, 1e-13);
  };
  std::vector<std::future<void>> threads;
  for (const double scale : {1, 2, 3, 4})
    threads.push_back(std::async(std::launch::async, work, scale));
  for (std::future<void> &thread : threads)
    thread.get();
}

TEST_F(Api, SharesASparseInputAmongThreads) {
  const Executable product(
      Program::fromText("Matrix A(2, 3) <Sparse>\nColumnVector x(3)\ny = A*x\n"),
      getBuildOptions());
  SparseValue a(makeMatrix(2, 3, {1, 0, 2, 0, 3, 0}), ElementType::F64);
  const auto work = [&](double scale) {
    std::array<double, 3> x{scale, scale, scale * 2};
    std::array<double, 2> y{};
    const std::array<Index, 3> numbers{3, 2, 1};
    const Index *stride = &numbers[2];
    const std::array<Borrowed, 3> operands{
        {{a.data()}, {x.data(), &numbers[0], stride}, {y.data(), &numbers[1], stride}}};
    int right = 0;
    for (int call = 0; call < 20000; ++call) {
      product(operands);
      right += y == std::array{5 * scale, 3 * scale};
    }
    return right;
  };
  std::future<int> other = std::async(std::launch::async, work, 2);
  EXPECT_EQ(work(1), 20000);
  EXPECT_EQ(other.get(), 20000);
}

} // namespace
} // namespace texc::api
