// The processor, the compiler and the runtime's libraries, as this process has them.
#pragma once

#include "texc/cuda/device.hpp"

#include <filesystem>

namespace texc::api {

/// What `-march=native` depends on. Machines may share a home folder, and so a cache.
std::string describeProcessor();

/// The program or the shared object that holds this compiler.
std::filesystem::path findTexc();

/// The file of the runtime library that is loaded.
std::filesystem::path findRuntime();

/// The file of the runtime for GPUs, which lies beside it if it was built.
std::filesystem::path findCudaRuntime();

/// Loads that one. Throws an `Error` that says what is missing, if it cannot.
const cuda::Device &loadDevice();

} // namespace texc::api
