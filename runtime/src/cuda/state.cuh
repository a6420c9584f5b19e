// What is kept for each stream, and how the libraries' statuses and the steps' failures are
// reported.
#pragma once

#include "texc/cuda/queue.cuh"

#include <cublas_v2.h>
#include <cusolverDn.h>
#include <cusparse.h>

#include <map>
#include <memory>
#include <mutex>
#include <vector>

namespace texc::cuda {

void check(cublasStatus_t status, const char *action);
void check(cusolverStatus_t status, const char *action);
void check(cusparseStatus_t status, const char *action);

/// The current GPU. Throws an `Error` that says why there is none.
int currentDevice();
int readAttribute(cudaDeviceAttr attribute);

/// Copies in any direction, and waits until that is complete.
void copyNow(void *to, const void *from, std::size_t bytes);

/// Memory on the device that grows on demand.
class Memory {
public:
  /// Growing loses the contents, and waits for the work that may be using them.
  void *reserve(std::size_t bytes);
  void *get() const { return data_.get(); }

private:
  struct Free {
    void operator()(void *data) const { cudaFree(data); }
  };

  std::unique_ptr<void, Free> data_;
  std::size_t capacity_ = 0;
};

/// On the device. The texts are the host's.
struct Failure {
  /// 0 if there is none. It is the larger, the earlier its step and then its problem.
  unsigned long long precedence;
  const char *subject;
  const char *complaint;
};

/// How a kernel reports that "`subject` `complaint`". The first report stands.
struct Alarm {
  static constexpr unsigned problemBits = 36;

  __device__ void raise() const {
    Failure &failure = failures();
    const unsigned long long precedence = ~(ordinal + blockIdx.z);
    if (atomicMax(&failure.precedence, precedence) < precedence) {
      failure.subject = subject;
      failure.complaint = complaint;
    }
  }

  Views<Failure, 0> failures;
  /// That of the step, and in the last bits `Problems::first`.
  unsigned long long ordinal = 0;
  const char *subject = nullptr;
  const char *complaint = nullptr;
};

Alarm alarm(Queue &gpu, const char *subject, const char *complaint);

/// Each is made when it is first asked for.
cublasHandle_t blas(Queue &gpu);
cusolverDnHandle_t solver(Queue &gpu);
cusparseHandle_t sparse(Queue &gpu);

/// While it lives, steps are done and arrays are given once, for all problems together.
class OnlyOnce {
public:
  explicit OnlyOnce(Queue &gpu, bool isWanted = true) : gpu_(gpu), problems_(gpu.problems()) {
    if (isWanted)
      gpu.setProblems({1, problems_.first});
  }
  OnlyOnce(const OnlyOnce &) = delete;
  OnlyOnce &operator=(const OnlyOnce &) = delete;
  ~OnlyOnce() { gpu_.setProblems(problems_); }

private:
  Queue &gpu_;
  Queue::Problems problems_;
};

template <class T>
constexpr cudaDataType dataType = std::is_same_v<T, float> ? CUDA_R_32F : CUDA_R_64F;

struct detail::StreamState {
  StreamState() = default;
  StreamState(const StreamState &) = delete;
  StreamState &operator=(const StreamState &) = delete;
  ~StreamState();

  /// That of the call that is being queued, and the one that `wait` will report.
  Failure *current() const { return static_cast<Failure *>(failures.get()); }
  Failure *reported() const { return current() + 1; }

  /// Held by the `Queue`.
  std::mutex mutex;
  std::vector<Memory> workspace;
  std::vector<Memory> scalars;
  /// The nth array that is live in any `Scratch` has the nth of these, so that a call which repeats
  /// an earlier one allocates nothing.
  std::vector<Memory> scratch;
  std::size_t scratchDepth = 0;
  /// The values of sparse intermediates, and the pattern of some bands by the extents, the numbers
  /// of diagonals below and above, and the size of an index.
  std::vector<Memory> sparseValues;
  std::map<std::array<Index, 5>, std::shared_ptr<void>> bandPatterns;
  Memory failures;
  /// The steps that may have set `current`.
  unsigned long long alarms = 0;

  cublasHandle_t blas = nullptr;
  Memory blasWorkspace;
  cusolverDnHandle_t solver = nullptr;
  cusolverDnParams_t solverParameters = nullptr;
  gesvdjInfo_t jacobiParameters = nullptr;
  std::vector<std::byte> solverHostWorkspace;
  cusparseHandle_t sparse = nullptr;
};

} // namespace texc::cuda
