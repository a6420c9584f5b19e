// The C++ or CUDA compiler that builds generated code.
#pragma once

#include "compiler/Api/Build/BuildOptions.h"
#include "compiler/Api/Support/Interruption.h"

#include <filesystem>
#include <string>
#include <vector>

namespace texc::cuda {
class Device;
} // namespace texc::cuda

namespace texc::api {

class Toolchain {
public:
  /// Finds the compiler, the runtime and its headers. Starts no process. With a `gpu`, the code
  /// is CUDA for that one.
  Toolchain(const BuildOptions &options, const cuda::Device *gpu);

  /// Text that changes with anything but the source that could change what `build` makes.
  std::string getFingerprint() const;

  /// Makes a shared object for this processor. It is linked to the runtime that this process has
  /// loaded, so there is one runtime and one pool of threads. The compiler keeps its own temporary
  /// files in `work`.
  void build(const std::filesystem::path &source, const std::filesystem::path &library,
             const TemporaryFolder &work) const;

private:
  const char *language;
  std::vector<std::string> command;
  std::vector<std::string> libraries;
  std::filesystem::path runtime;
  std::filesystem::path headers;
};

} // namespace texc::api
