#include "compiler/Api/Build/Libraries.h"

#include "texc/array.hpp"

#include <fmt/core.h>

#include <dlfcn.h>

namespace fs = std::filesystem;

namespace texc::api {

fs::path findRuntime() {
  Dl_info library{};
  if (dladdr(reinterpret_cast<const void *>(&describeShape), &library) == 0 || !library.dli_fname)
    throw Error("the runtime library cannot be found in this process");
  return fs::absolute(library.dli_fname);
}

fs::path findCudaRuntime() { return findRuntime().replace_filename(TEXC_CUDA_LIBRARY); }

const cuda::Device &loadDevice() {
  const fs::path path = findCudaRuntime();
  if (!fs::exists(path))
    throw Error(fmt::format("this texc cannot run code on a GPU: it was built without the CUDA "
                            "toolkit, and so lacks '{}'",
                            path.lexically_normal().string()));
  void *library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void *getDevice = library ? dlsym(library, "texc_cuda_device") : nullptr;
  if (!getDevice)
    throw Error(fmt::format("cannot load the runtime for GPUs: {}", dlerror()));
  return *reinterpret_cast<decltype(&texc_cuda_device)>(getDevice)();
}

} // namespace texc::api
