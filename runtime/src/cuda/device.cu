// The ways in for callers that do not have the CUDA toolkit's headers.
#include "texc/cuda/device.hpp"

#include "cuda/state.cuh"
#include "texc/c/cuda.h"
#include "texc/c/entry.hpp"
#include "texc/cuda/sparse.hpp"

namespace texc::cuda {
namespace {

cudaDeviceProp readProperties() {
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, currentDevice()), "starting");
  return properties;
}

template <class T, class I>
std::shared_ptr<void> share(const texc::SparseTensor<T, I> &tensor) {
  return std::make_shared<SparseTensor<T, I>>(tensor);
}

class CurrentDevice : public Device {
public:
  std::string name() const override { return readProperties().name; }

  int architecture() const override {
    const cudaDeviceProp properties = readProperties();
    return (10 * properties.major) + properties.minor;
  }

  std::shared_ptr<void> allocate(std::size_t bytes) const override {
    const auto memory = std::make_shared<Memory>();
    return {memory, memory->reserve(bytes)};
  }

  void copy(void *to, const void *from, std::size_t bytes) const override {
    copyNow(to, from, bytes);
  }

  std::shared_ptr<void> upload(const texc::SparseTensor<float> &tensor) const override {
    return share(tensor);
  }
  std::shared_ptr<void> upload(const texc::SparseTensor<double> &tensor) const override {
    return share(tensor);
  }
  std::shared_ptr<void>
  upload(const texc::SparseTensor<float, std::int64_t> &tensor) const override {
    return share(tensor);
  }
  std::shared_ptr<void>
  upload(const texc::SparseTensor<double, std::int64_t> &tensor) const override {
    return share(tensor);
  }

  void wait(void *stream) const override { cuda::wait(static_cast<cudaStream_t>(stream)); }
};

} // namespace
} // namespace texc::cuda

const texc::cuda::Device *texc_cuda_device() {
  static const texc::cuda::CurrentDevice device;
  return &device;
}

int texc_cuda_wait(void *stream) {
  return texc::c::guarded([&] { texc::cuda::wait(static_cast<cudaStream_t>(stream)); });
}

int texc_cuda_release(void *stream) {
  return texc::c::guarded([&] { texc::cuda::release(static_cast<cudaStream_t>(stream)); });
}
