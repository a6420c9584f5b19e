// Fits a line to four points on a GPU.
#include "least_squares.hpp"

#include <array>
#include <cstdio>

static void check(cudaError_t status) {
  if (status != cudaSuccess)
    throw texc::Error(cudaGetErrorString(status));
}

static void fitLine() {
  // X by rows, then y, and room for b.
  std::array<double, 14> numbers{1, 0, 1, 1, 1, 2, 1, 3, 1, 3, 4, 8};
  double *data = nullptr;
  check(cudaMalloc(&data, sizeof numbers));
  check(cudaMemcpy(data, numbers.data(), sizeof numbers, cudaMemcpyHostToDevice));

  const cudaStream_t stream = cudaStreamLegacy;
  least_squares(texc::rowMajor(data, 4, 2), texc::columnMajor(data + 8, 4),
                texc::columnMajor(data + 12, 2), stream);
  texc::cuda::wait(stream);

  check(cudaMemcpy(numbers.data(), data, sizeof numbers, cudaMemcpyDeviceToHost));
  check(cudaFree(data));
  std::printf("y = %.2f + %.2f t\n", numbers[12], numbers[13]);
}

int main() {
  try {
    fitLine();
  } catch (const texc::Error &error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 1;
  }
}
