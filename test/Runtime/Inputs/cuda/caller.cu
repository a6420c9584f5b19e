// What the manual promises to the caller of a function for a GPU. Exits with 1 at the first fault.
#include "outer.cu"
#include "solve.cu"
#include "steps.cu"

#include <cstdio>
#include <numeric>
#include <string>
#include <thread>

#define REQUIRE(condition)                                                                         \
  do {                                                                                             \
    if (!(condition)) {                                                                            \
      std::fprintf(stderr, "line %d: %s\n", __LINE__, #condition);                                 \
      std::_Exit(1);                                                                               \
    }                                                                                              \
  } while (false)

namespace {

constexpr texc::Index n = 300;

template <class T>
T *upload(const std::vector<T> &values) {
  T *data = nullptr;
  REQUIRE(cudaMalloc(&data, values.size() * sizeof(T)) == cudaSuccess);
  REQUIRE(cudaMemcpy(data, values.data(), values.size() * sizeof(T), cudaMemcpyDefault) ==
          cudaSuccess);
  REQUIRE(cudaDeviceSynchronize() == cudaSuccess);
  return data;
}

double download(const double *place) {
  double value = 0;
  REQUIRE(cudaMemcpy(&value, place, sizeof value, cudaMemcpyDefault) == cudaSuccess);
  return value;
}

std::string messageOf(const auto &action) {
  try {
    action();
  } catch (const texc::Error &error) {
    return error.what();
  }
  return "";
}

/// S is `diagonal` times the identity, A is 3 times it, and b is ones.
struct Problem {
  explicit Problem(double diagonal) : S(upload(makeDiagonal(diagonal))) {
    REQUIRE(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) == cudaSuccess);
  }

  static std::vector<double> makeDiagonal(double value) {
    std::vector<double> matrix(n * n);
    for (texc::Index i = 0; i < n; ++i)
      matrix[i * (n + 1)] = value;
    return matrix;
  }

  static int *countUp() {
    std::vector<int> numbers(n + 1);
    std::iota(numbers.begin(), numbers.end(), 0);
    return upload(numbers);
  }

  void call() const {
    solve(texc::columnMajor(S, n, n), A, texc::columnMajor(b, n), texc::columnMajor(x, n),
          texc::columnMajor(y, n), s, stream);
  }

  double *S;
  double *values = upload(std::vector(n, 3.0));
  texc::cuda::Sparse<double, 2> A = texc::cuda::csr(n, n, countUp(), countUp(), values);
  double *b = upload(std::vector(n, 1.0));
  double *x = upload(std::vector(n, 0.0));
  double *y = upload(std::vector(n, 0.0));
  double *s = upload(std::vector(1, 0.0));
  cudaStream_t stream = nullptr;
};

void requireSolved(const Problem &problem, double diagonal) {
  texc::cuda::wait(problem.stream);
  REQUIRE(std::abs(download(problem.x + n - 1) - (3 / diagonal)) < 1e-14);
  REQUIRE(std::abs(download(problem.s) - (n * std::log(diagonal))) < 1e-11);
}

/// CUDA refuses to record a call that waits, or that allocates.
cudaGraphExec_t record(cudaStream_t stream, const auto &call) {
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t replay = nullptr;
  REQUIRE(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal) == cudaSuccess);
  call();
  REQUIRE(cudaStreamEndCapture(stream, &graph) == cudaSuccess);
  std::size_t count = 0;
  REQUIRE(cudaGraphGetNodes(graph, nullptr, &count) == cudaSuccess);
  std::vector<cudaGraphNode_t> nodes(count);
  REQUIRE(cudaGraphGetNodes(graph, nodes.data(), &count) == cudaSuccess);
  for (const cudaGraphNode_t node : nodes) {
    cudaGraphNodeType type{};
    REQUIRE(cudaGraphNodeGetType(node, &type) == cudaSuccess && type != cudaGraphNodeTypeMemAlloc);
  }
  REQUIRE(cudaGraphInstantiate(&replay, graph) == cudaSuccess);
  return replay;
}

void testNeitherWaitsNorAllocates() {
  const Problem problem(4);
  const double *const zeros = upload(std::vector(16 * n, 0.0));
  double *const total = upload(std::vector(1, 0.0));
  const auto call = [&] {
    problem.call();
    steps(texc::columnMajor(problem.S, n, n), texc::columnMajor(zeros, 4, 4, n), total,
          problem.stream);
  };
  call();
  requireSolved(problem, 4);
  REQUIRE(cudaMemset(problem.x, 0, n * sizeof(double)) == cudaSuccess);
  const cudaGraphExec_t replay = record(problem.stream, call);
  REQUIRE(download(problem.x) == 0);
  REQUIRE(cudaGraphLaunch(replay, problem.stream) == cudaSuccess);
  requireSolved(problem, 4);
  REQUIRE(std::abs(download(total) - (2 * n * std::log(4))) < 1e-10);
  texc::cuda::release(problem.stream);
}

void testStreamsDoNotShareWorkspace() {
  const Problem first(2);
  const Problem second(16);
  std::thread other([&] {
    for (int round = 0; round < 20; ++round)
      first.call();
  });
  for (int round = 0; round < 20; ++round) {
    first.call();
    second.call();
  }
  other.join();
  requireSolved(first, 2);
  requireSolved(second, 16);
}

void testFailureIsNotSilent() {
  const Problem indefinite(-1);
  Problem good(4);
  good.stream = indefinite.stream;
  indefinite.call();
  good.call();
  REQUIRE(messageOf([&] { texc::cuda::wait(good.stream); }) == "S is not positive definite");
  REQUIRE(std::isnan(download(indefinite.x + n - 1)) && std::isnan(download(indefinite.s)));
  requireSolved(good, 4);
}

void testBorrowsSparseValues() {
  Problem problem(4);
  problem.call();
  texc::cuda::wait(problem.stream);
  REQUIRE(cudaMemset(problem.values, 0, sizeof(double)) == cudaSuccess);
  problem.A.valuesChanged();
  problem.call();
  texc::cuda::wait(problem.stream);
  REQUIRE(download(problem.x) == 0 && download(problem.x + 1) == 0.75);
}

void testRefusesBadOperands() {
  Problem problem(4);
  std::vector<double> onHost(n);
  problem.y = problem.values;
  REQUIRE(messageOf([&] { problem.call(); }) == "the output y shares memory with A");
  problem.b = onHost.data();
  REQUIRE(messageOf([&] { problem.call(); }) == "b is not in the GPU's memory");
  const int *const tooLarge = upload(std::vector<int>(n, n));
  REQUIRE(!messageOf([&] {
             texc::cuda::csr(n, n, Problem::countUp(), tooLarge, problem.values);
           }).empty());
}

void testSurvivesTooLittleMemory() {
  const Problem problem(4);
  constexpr texc::Index huge = 1'000'000;
  const auto vector = texc::columnMajor(upload(std::vector(huge, 0.0)), huge);
  REQUIRE(messageOf([&] {
            outer(vector, problem.s, problem.stream);
          }).starts_with("out of memory: an array needs 8000 GB, but the GPU has"));
  problem.call();
  requireSolved(problem, 4);
}

} // namespace

int main() {
  testStreamsDoNotShareWorkspace();
  testFailureIsNotSilent();
  testBorrowsSparseValues();
  testRefusesBadOperands();
  testSurvivesTooLittleMemory();
  testNeitherWaitsNorAllocates();
}
