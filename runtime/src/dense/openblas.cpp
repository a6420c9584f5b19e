#include "dense/openblas.hpp"

#include "texc/host.hpp"

#include <string_view>

namespace texc::detail {

bool blasFellBackOnSse() {
#ifdef __x86_64__
  const std::string_view core = dense::isOpenBlas() ? openblas_get_corename() : "";
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
         (core == "Katmai" || core == "Prescott" || core == "Opteron" || core == "Barcelona");
#else
  return false;
#endif
}

} // namespace texc::detail
