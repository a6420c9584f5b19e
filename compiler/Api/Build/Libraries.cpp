#include "compiler/Api/Build/Libraries.h"

#include "texc/array.hpp"

#include "llvm/ADT/StringMap.h"
#include "llvm/TargetParser/Host.h"

#include <fmt/ranges.h>

#include <set>

#include <dlfcn.h>
#include <link.h>

namespace fs = std::filesystem;

namespace texc::api {

std::string describeProcessor() {
  std::set<std::string> features;
  for (const auto &feature : llvm::sys::getHostCPUFeatures())
    if (feature.getValue())
      features.insert(feature.getKey().str());
  return fmt::format("{} {} {}", llvm::sys::getProcessTriple(), llvm::sys::getHostCPUName().str(),
                     fmt::join(features, ","));
}

fs::path findRuntime() {
  Dl_info library{};
  if (dladdr(reinterpret_cast<const void *>(&describeShape), &library) == 0 || !library.dli_fname)
    throw Error("the runtime library cannot be found in this process");
  return fs::absolute(library.dli_fname);
}

fs::path findTexc() {
  Dl_info file{};
  link_map *object = nullptr;
  dladdr1(reinterpret_cast<const void *>(&findTexc), &file, reinterpret_cast<void **>(&object),
          RTLD_DL_LINKMAP);
  // The loader has no name for the program itself.
  return object && *object->l_name != 0 ? object->l_name : "/proc/self/exe";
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
