#include "solvers/library.hpp"

#include <fmt/core.h>

#include <filesystem>

#include <dlfcn.h>

namespace texc::detail {
namespace {

constexpr const char *moduleName = "libtexc_mumps.so";

struct Module {
  decltype(&texc_new_factorization) create = nullptr;
  std::string obstacle = {};
};

/// Lies beside the runtime. It is found before the host can change its current folder.
const std::filesystem::path modulePath = []() noexcept {
  Dl_info runtime{};
  if (dladdr(&modulePath, &runtime) == 0 || !runtime.dli_fname)
    return std::filesystem::path(moduleName);
  std::error_code ignored;
  return std::filesystem::absolute(runtime.dli_fname, ignored).replace_filename(moduleName);
}();

/// It is never unloaded, since factors may live until their threads end.
Module loadModule() {
  if (std::error_code ignored; !std::filesystem::exists(modulePath, ignored))
    return {.obstacle = fmt::format("'{}' is missing; install MUMPS and build texc again",
                                    modulePath.string())};
  // Sequential MUMPS must reach its own stand-ins for MPI, and not the host's real functions. Only
  // then is it bound deeply, which the sanitizers refuse.
  const int binding = dlsym(RTLD_DEFAULT, "mpi_comm_rank_") ? RTLD_DEEPBIND : 0;
  void *library = dlopen(modulePath.c_str(), RTLD_NOW | RTLD_LOCAL | binding);
  void *entry = library ? dlsym(library, "texc_new_factorization") : nullptr;
  if (!entry)
    return {.obstacle = fmt::format("it cannot be loaded: {}", dlerror())};
  return {reinterpret_cast<decltype(Module::create)>(entry)};
}

} // namespace

std::unique_ptr<Factorization> makeFactorization(Factorization::Method method,
                                                 const char *subject) {
  static const Module loaded = loadModule();
  if (!loaded.create)
    throw Error(fmt::format("{} is sparse and needs texc's module for MUMPS to be factored, but {}",
                            subject, loaded.obstacle));
  return std::unique_ptr<Factorization>(loaded.create(method));
}

} // namespace texc::detail
