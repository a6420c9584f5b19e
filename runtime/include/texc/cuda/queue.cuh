// What a generated function works with on a GPU: its stream, its memory and its failures.
#pragma once

#include "texc/checks.hpp"
#include "texc/cuda/stream.hpp"
#include "texc/cuda/views.cuh"

namespace texc::cuda {

/// Throws an `Error` that names `action`, unless it has succeeded.
void check(cudaError_t status, const char *action);

/// Throws unless the current GPU can reach every operand, and no output overlaps another operand.
void checkMemory(std::initializer_list<Footprint> operands);

/// A number that the host knows, or that lies in the device's memory.
template <class T>
struct Number {
  template <class U>
    requires std::is_arithmetic_v<U>
  Number(U value) : onHost(static_cast<T>(value)) {}
  template <std::same_as<T> U>
  Number(const U *place) : onDevice(place) {}
  Number(Views<T, 0> place) : onDevice(place.data()), step(place.step()) {}

  __device__ T get() const { return onDevice ? onDevice[blockIdx.z * step] : onHost; }
  /// Whether the host knows it to be `value`.
  bool is(T value) const { return !onDevice && onHost == value; }

  T onHost = 0;
  const T *onDevice = nullptr;
  /// 0 unless each problem has its own.
  Index step = 0;
};

/// The counterpart of `texc::Scalar`.
template <class T>
using Coefficient = Number<std::type_identity_t<T>>;

namespace detail {
struct StreamState;
} // namespace detail

/// One call's use of a stream. Every function on a stream shares its workspace, since their work
/// runs in order; threads that share a stream take turns.
class Queue {
public:
  explicit Queue(cudaStream_t stream);
  Queue(const Queue &) = delete;
  Queue &operator=(const Queue &) = delete;
  ~Queue();

  cudaStream_t stream() const { return stream_; }
  detail::StreamState &state() const { return state_; }

  struct Problems {
    Index count = 1;
    /// The number of the first in its batch, from 1; or 0 outside a batch.
    Index first = 0;
  };

  /// Those for which each step is done.
  Problems problems() const { return problems_; }
  void setProblems(Problems problems) { problems_ = problems; }

  /// As `texc::Workspace::view`, for the block of that number.
  template <class T, std::integral... Extents>
  View<T, sizeof...(Extents)> workspace(std::size_t block, Extents... extents) {
    return columnMajor(static_cast<T *>(reserveWorkspace(block, countBytes<T>(extents...))),
                       extents...);
  }

  /// The place on the device for the scalar of that number.
  template <class T>
  T *scalar(std::size_t number) {
    return static_cast<T *>(reserveScalar(number, countBytes<T>()));
  }

  /// Waits if a step may have failed, and throws a `Breakdown` if one has.
  void check();

  /// Waits for a scalar, and throws as `check` does.
  template <class T>
  T read(const T *place) {
    T value;
    download(&value, place, sizeof(T));
    check();
    return value;
  }

  /// The memory of an output.
  struct Output {
    Output() = default;
    template <class T, std::size_t Rank>
    Output(const View<T, Rank> &array) : data(array.data()), bytes(array.size() * sizeof(T)) {}
    template <std::floating_point T>
    Output(T *number) : data(number), bytes(sizeof(T)) {}

    void *data = nullptr;
    std::size_t bytes = 0;
  };

  /// Ends a call without waiting. If a step has failed, `outputs` become NaN and `wait` will throw.
  void finish(std::initializer_list<Output> outputs);

private:
  friend class Batch;
  friend class Scratch;

  template <class T>
  std::size_t countBytes(auto... extents) const {
    return countBytes(std::array<Index, sizeof...(extents)>{static_cast<Index>(extents)...},
                      problems_.count * Index{sizeof(T)});
  }
  static std::size_t countBytes(std::span<const Index> extents, Index elementBytes);

  /// One array after another.
  template <class T, std::size_t Rank>
  Views<T, Rank> repeat(const View<T, Rank> &first) const {
    return {first, problems_.count > 1 ? first.size() : 0};
  }

  void *reserveWorkspace(std::size_t block, std::size_t bytes);
  void *reserveScalar(std::size_t number, std::size_t bytes);
  void download(void *to, const void *from, std::size_t bytes);

  cudaStream_t stream_;
  detail::StreamState &state_;
  Problems problems_;
};

/// Arrays on the device that the work queued within one scope may use. The memory is kept.
class Scratch {
public:
  explicit Scratch(Queue &gpu);
  Scratch(const Scratch &) = delete;
  Scratch &operator=(const Scratch &) = delete;
  ~Scratch();

  template <class T, std::integral... Extents>
  Views<T, sizeof...(Extents)> array(Extents... extents) {
    return gpu.repeat(
        columnMajor(static_cast<T *>(take(gpu.countBytes<T>(extents...))), extents...));
  }

  Queue &gpu;

private:
  void *take(std::size_t bytes);

  std::size_t outerDepth_;
};

} // namespace texc::cuda
