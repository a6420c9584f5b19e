#include "compiler/Api/Build/BuildCache.h"

#include "compiler/Api/Build/Cache.h"

#include <fmt/core.h>

namespace fs = std::filesystem;

namespace texc::api {

fs::path buildCached(const std::map<std::string, std::string> &files, const std::string &mainFile,
                     const BuildOptions &options, const cuda::Device *gpu) {
  const Toolchain toolchain(options, gpu);
  std::string key = toolchain.getFingerprint();
  for (const auto &[name, text] : files)
    key += fmt::format("{} {}\n{}", name, text.size(), text);

  const CacheEntry entry(options.cache, "builds", key, ".so");
  if (!entry.read())
    entry.write([&](const fs::path &library, const TemporaryFolder &work) {
      for (const auto &[name, text] : files)
        appendTo(work.getPath() / name, text);
      toolchain.build(work.getPath() / mainFile, library, work);
    });
  return entry.getPath();
}

} // namespace texc::api
