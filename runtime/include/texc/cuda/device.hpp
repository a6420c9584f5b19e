// The GPU, for a host that is built without the CUDA toolkit and loads texc_cuda when it runs.
#pragma once

#include "texc/sparse/tensor.hpp"

#include <string>

namespace texc::cuda {

/// Each member acts on the calling thread's current GPU, and throws an `Error` if there is none.
class Device {
public:
  virtual ~Device() = default;

  virtual std::string name() const = 0;
  /// As in `sm_90`.
  virtual int architecture() const = 0;

  virtual std::shared_ptr<void> allocate(std::size_t bytes) const = 0;
  /// In any direction. It is complete when this returns.
  virtual void copy(void *to, const void *from, std::size_t bytes) const = 0;
  /// Each returns a `cuda::SparseTensor` of the same types.
  virtual std::shared_ptr<void> upload(const texc::SparseTensor<float> &tensor) const = 0;
  virtual std::shared_ptr<void> upload(const texc::SparseTensor<double> &tensor) const = 0;
  virtual std::shared_ptr<void>
  upload(const texc::SparseTensor<float, std::int64_t> &tensor) const = 0;
  virtual std::shared_ptr<void>
  upload(const texc::SparseTensor<double, std::int64_t> &tensor) const = 0;

  /// `cuda::wait`, for a `cudaStream_t`.
  virtual void wait(void *stream) const = 0;
};

} // namespace texc::cuda

extern "C" const texc::cuda::Device *texc_cuda_device();
