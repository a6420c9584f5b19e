// Built code, kept from one run to the next.
#pragma once

#include "compiler/Api/Build/Toolchain.h"

#include <filesystem>
#include <map>
#include <string>

namespace texc::api {

/// The path of the shared object made from `files` (texts by file name), of which `mainFile` is
/// compiled. The compiler, which is nvcc for a `gpu`, runs only if the cache lacks it.
std::filesystem::path buildCached(const std::map<std::string, std::string> &files,
                                  const std::string &mainFile, const BuildOptions &options,
                                  const cuda::Device *gpu = nullptr);

} // namespace texc::api
