#include "compiler/Driver/Driver.h"
#include "texc/host.hpp"

#include <cstdlib>

// Null unless the BLAS is an OpenBLAS that holds kernels for several processors.
extern "C" {
[[gnu::weak]] void gotoblas_dynamic_init();
[[gnu::weak]] void gotoblas_dynamic_quit();
}

namespace {

/// Makes an OpenBLAS that has fallen back on SSE pick its kernels again. Only a program may do
/// this, before anything has used the BLAS or started a thread; the runtime may not.
void chooseOpenBlasCore() {
  constexpr const char *variable = "OPENBLAS_CORETYPE";
  if (!gotoblas_dynamic_init || !gotoblas_dynamic_quit || std::getenv(variable) ||
      !texc::detail::blasFellBackOnSse())
    return;
  // The AVX-512 kernels of old releases are not right on every new processor.
  setenv(variable, "Haswell", 1);
  gotoblas_dynamic_quit();
  gotoblas_dynamic_init();
  unsetenv(variable);
}

} // namespace

int main(int argc, char **argv) {
  chooseOpenBlasCore();
  return texc::driver::main(argc, argv);
}
