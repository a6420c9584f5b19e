// The state of each stream, and how a step's failure reaches the host.
#include "cuda/state.cuh"
#include "texc/cuda/loops.cuh"
#include "texc/status.hpp"

#include <map>
#include <numeric>
#include <thread>

namespace texc::cuda {

using detail::StreamState;

namespace {

class Registry {
public:
  /// It is never destroyed, since CUDA may have shut down by then.
  static Registry &get() {
    static auto *const registry = new Registry;
    return *registry;
  }

  StreamState &find(cudaStream_t stream) {
    const std::scoped_lock lock(mutex_);
    return states_[getKey(stream)];
  }

  void erase(cudaStream_t stream) {
    const std::scoped_lock lock(mutex_);
    states_.erase(getKey(stream));
  }

private:
  using Key = std::tuple<int, cudaStream_t, std::thread::id>;

  /// A default stream is another on each GPU, and one of them in each thread too.
  static Key getKey(cudaStream_t stream) {
    return {currentDevice(), stream,
            stream == cudaStreamPerThread ? std::this_thread::get_id() : std::thread::id()};
  }

  std::mutex mutex_;
  std::map<Key, StreamState> states_;
};

/// Null would mean another stream to code that nvcc builds with --default-stream=per-thread.
cudaStream_t resolve(cudaStream_t stream) { return stream ? stream : cudaStreamLegacy; }

void *reserve(std::vector<Memory> &blocks, std::size_t number, std::size_t bytes) {
  blocks.resize(std::max(blocks.size(), number + 1));
  return blocks[number].reserve(bytes);
}

void clearFailure(cudaStream_t stream, Failure *failure) {
  check(cudaMemsetAsync(failure, 0, sizeof(Failure), stream), "clearing a status");
}

void copyAndWait(cudaStream_t stream, void *to, const void *from, std::size_t bytes) {
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToHost, stream), "running a kernel");
  check(cudaStreamSynchronize(stream), "running a kernel");
}

void throwIfFailed(cudaStream_t stream, Failure *place) {
  Failure failure{};
  copyAndWait(stream, &failure, place, sizeof(Failure));
  if (failure.precedence == 0)
    return;
  clearFailure(stream, place);
  const auto problem = static_cast<Index>(~failure.precedence % (1ULL << Alarm::problemBits));
  Status(TEXC_FAILED, "$ $", {failure.subject, failure.complaint}, {}, problem).orThrow();
}

using Outputs = std::array<Queue::Output, 16>;

/// A float or a double whose bits are all ones is a NaN.
__global__ void spoilKernel(const Failure *failure, Outputs outputs) {
  if (failure->precedence == 0)
    return;
  for (const Queue::Output &output : outputs)
    for (std::size_t word = detail::threadNumber(); word < output.bytes / 4;
         word += detail::threadCount())
      static_cast<std::uint32_t *>(output.data)[word] = ~0U;
}

__global__ void reportKernel(Failure *current, Failure *reported) {
  if (reported->precedence == 0)
    *reported = *current;
  current->precedence = 0;
}

} // namespace

StreamState::~StreamState() {
  if (blas)
    cublasDestroy(blas);
  if (solverParameters)
    cusolverDnDestroyParams(solverParameters);
  if (jacobiParameters)
    cusolverDnDestroyGesvdjInfo(jacobiParameters);
  if (solver)
    cusolverDnDestroy(solver);
  if (sparse)
    cusparseDestroy(sparse);
}

Queue::Queue(cudaStream_t stream)
    : stream_(resolve(stream)), state_(Registry::get().find(stream_)) {
  std::unique_lock lock(state_.mutex);
  // The last call has ended by an exception.
  if (std::exchange(state_.alarms, 0) > 0)
    clearFailure(stream_, state_.current());
  lock.release();
}

Queue::~Queue() { state_.mutex.unlock(); }

std::size_t Queue::countBytes(std::span<const Index> extents, Index elementBytes) {
  if (!texc::detail::isAddressable(extents, elementBytes))
    texc::detail::rejectExtents("an array", extents);
  return std::accumulate(extents.begin(), extents.end(), elementBytes, std::multiplies<>());
}

void *Queue::reserveWorkspace(std::size_t block, std::size_t bytes) {
  return reserve(state_.workspace, block, bytes);
}

void *Queue::reserveScalar(std::size_t number, std::size_t bytes) {
  return reserve(state_.scalars, number, bytes);
}

void Queue::download(void *to, const void *from, std::size_t bytes) {
  copyAndWait(stream_, to, from, bytes);
}

void Queue::check() {
  if (std::exchange(state_.alarms, 0) > 0)
    throwIfFailed(stream_, state_.current());
}

void Queue::finish(std::initializer_list<Output> outputs) {
  if (state_.alarms == 0)
    return;
  constexpr unsigned blocks = 128;
  for (const Output *next = outputs.begin(); next != outputs.end();) {
    Outputs some{};
    for (Output &output : some)
      output = next != outputs.end() ? *next++ : Output();
    detail::launch(*this, spoilKernel, blocks, detail::blockThreads, state_.current(), some);
  }
  detail::launch(*this, reportKernel, 1, 1, state_.current(), state_.reported());
  state_.alarms = 0;
}

Scratch::Scratch(Queue &queue) : gpu(queue), outerDepth_(queue.state().scratchDepth) {}

Scratch::~Scratch() { gpu.state().scratchDepth = outerDepth_; }

void *Scratch::take(std::size_t bytes) {
  return reserve(gpu.state().scratch, gpu.state().scratchDepth++, bytes);
}

Alarm alarm(Queue &gpu, const char *subject, const char *complaint) {
  StreamState &state = gpu.state();
  if (!state.current()) {
    state.failures.reserve(2 * sizeof(Failure));
    clearFailure(gpu.stream(), state.current());
    clearFailure(gpu.stream(), state.reported());
  }
  // A long loop must not make the ordinal wrap.
  constexpr unsigned long long mostSteps = 1ULL << (63 - Alarm::problemBits);
  state.alarms = std::min(state.alarms + 1, mostSteps);
  return {state.current(), (state.alarms << Alarm::problemBits) + gpu.problems().first,
          subject ? subject : "the matrix", complaint};
}

cublasHandle_t blas(Queue &gpu) {
  // What NVIDIA recommends for Hopper. Without its own, a handle may allocate in any call.
  constexpr std::size_t workspaceBytes = std::size_t{32} << 20;
  StreamState &state = gpu.state();
  if (!state.blas) {
    void *const workspace = state.blasWorkspace.reserve(workspaceBytes);
    check(cublasCreate(&state.blas), "starting cuBLAS");
    check(cublasSetStream(state.blas, gpu.stream()), "starting cuBLAS");
    check(cublasSetWorkspace(state.blas, workspace, workspaceBytes), "starting cuBLAS");
  }
  return state.blas;
}

cusolverDnHandle_t solver(Queue &gpu) {
  StreamState &state = gpu.state();
  if (!state.solverParameters)
    check(cusolverDnCreateParams(&state.solverParameters), "starting cuSOLVER");
  if (!state.jacobiParameters)
    check(cusolverDnCreateGesvdjInfo(&state.jacobiParameters), "starting cuSOLVER");
  if (!state.solver) {
    check(cusolverDnCreate(&state.solver), "starting cuSOLVER");
    check(cusolverDnSetStream(state.solver, gpu.stream()), "starting cuSOLVER");
  }
  return state.solver;
}

cusparseHandle_t sparse(Queue &gpu) {
  StreamState &state = gpu.state();
  if (!state.sparse) {
    check(cusparseCreate(&state.sparse), "starting cuSPARSE");
    check(cusparseSetStream(state.sparse, gpu.stream()), "starting cuSPARSE");
  }
  return state.sparse;
}

void wait(cudaStream_t stream) {
  const Queue gpu(stream);
  if (gpu.state().current())
    throwIfFailed(gpu.stream(), gpu.state().reported());
  else
    check(cudaStreamSynchronize(gpu.stream()), "running a kernel");
}

void release(cudaStream_t stream) {
  wait(stream);
  Registry::get().erase(resolve(stream));
}

} // namespace texc::cuda
