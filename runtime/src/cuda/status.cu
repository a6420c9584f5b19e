// Errors from the statuses of CUDA and its libraries, and the memory of the device.
#include "cuda/state.cuh"
#include "errors.hpp"

#include <cstdio>
#include <string>

namespace texc::cuda {
namespace {

[[noreturn]] void fail(const char *action, const std::string &reason, bool lacksMemory) {
  // It would otherwise surface again, in the caller's next check of a launch.
  cudaGetLastError();
  if (lacksMemory)
    throw MemoryError(std::string("out of memory on the GPU, in ") + action);
  throw Error(std::string("the GPU has failed in ") + action + ": " + reason);
}

[[noreturn]] void rejectSize(std::size_t bytes) {
  cudaGetLastError();
  std::size_t free = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&free, &total), "measuring its memory");
  std::array<char, 200> text{};
  std::snprintf(text.data(), text.size(),
                "out of memory: an array needs %.4g GB, but the GPU has %.4g GB free, of %.4g GB",
                static_cast<double>(bytes) / 1e9, static_cast<double>(free) / 1e9,
                static_cast<double>(total) / 1e9);
  throw MemoryError(text.data());
}

void checkReachable(const Footprint &operand, int device) {
  cudaPointerAttributes place{};
  check(cudaPointerGetAttributes(&place, reinterpret_cast<const void *>(operand.begin)),
        "locating an operand");
  const std::string name = operand.name;
  if (place.type == cudaMemoryTypeUnregistered)
    throw OperandError(name + " is not in the GPU's memory");
  if (place.type == cudaMemoryTypeDevice && place.device != device)
    throw OperandError(name + " is on GPU " + std::to_string(place.device) +
                       ", but the current one is " + std::to_string(device));
}

} // namespace

void check(cudaError_t status, const char *action) {
  if (status != cudaSuccess)
    fail(action, cudaGetErrorString(status), status == cudaErrorMemoryAllocation);
}

void check(cublasStatus_t status, const char *action) {
  if (status != CUBLAS_STATUS_SUCCESS)
    fail(action, std::string("cuBLAS says: ") + cublasGetStatusString(status),
         status == CUBLAS_STATUS_ALLOC_FAILED);
}

void check(cusolverStatus_t status, const char *action) {
  if (status != CUSOLVER_STATUS_SUCCESS)
    fail(action, "cuSOLVER gives the status " + std::to_string(status),
         status == CUSOLVER_STATUS_ALLOC_FAILED);
}

void check(cusparseStatus_t status, const char *action) {
  if (status != CUSPARSE_STATUS_SUCCESS)
    fail(action, std::string("cuSPARSE says: ") + cusparseGetErrorString(status),
         status == CUSPARSE_STATUS_ALLOC_FAILED);
}

int currentDevice() {
  int count = 0;
  if (const cudaError_t status = cudaGetDeviceCount(&count); status != cudaSuccess) {
    cudaGetLastError();
    // This is also what CUDA says where there is no driver at all.
    throw Error(std::string("no GPU can be used: ") +
                (status == cudaErrorInsufficientDriver
                     ? "NVIDIA's driver is missing, or is older than the CUDA toolkit"
                     : cudaGetErrorString(status)));
  }
  int device = 0;
  check(cudaGetDevice(&device), "starting");
  return device;
}

int readAttribute(cudaDeviceAttr attribute) {
  int value = 0;
  check(cudaDeviceGetAttribute(&value, attribute, currentDevice()), "starting");
  return value;
}

void checkMemory(std::initializer_list<Footprint> operands) {
  const int device = currentDevice();
  for (const Footprint &operand : operands)
    if (!operand.tensor && operand.end > operand.begin)
      checkReachable(operand, device);
  checkDisjoint(operands);
}

void copyNow(void *to, const void *from, std::size_t bytes) {
  if (bytes == 0)
    return;
  check(cudaMemcpy(to, from, bytes, cudaMemcpyDefault), "copying an array");
  // A copy to the device may still be under way.
  check(cudaStreamSynchronize(nullptr), "copying an array");
}

void *Memory::reserve(std::size_t bytes) {
  if (bytes <= capacity_)
    return get();
  capacity_ = 0;
  if (data_)
    check(cudaDeviceSynchronize(), "running a kernel");
  data_.reset();
  void *data = nullptr;
  const cudaError_t status = cudaMalloc(&data, bytes);
  if (status == cudaErrorMemoryAllocation)
    rejectSize(bytes);
  check(status, "allocating an array");
  data_.reset(data);
  capacity_ = bytes;
  return data;
}

} // namespace texc::cuda
