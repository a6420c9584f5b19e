#include "compiler/Api/Build/Cache.h"

#include "texc/view.hpp"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SHA256.h"

#include <fmt/core.h>

#include <cstring>
#include <fstream>

#include <sys/stat.h>
#include <unistd.h>

namespace fs = std::filesystem;

namespace texc::api {
namespace {

constexpr size_t digestLength = 64;

std::string digest(llvm::StringRef text) {
  return llvm::toHex(llvm::SHA256::hash(llvm::arrayRefFromStringRef(text)), /*LowerCase=*/true);
}

bool createPrivately(const fs::path &folder) {
  std::error_code ignored;
  fs::create_directories(folder.parent_path(), ignored);
  return (mkdir(folder.c_str(), S_IRWXU) == 0 || errno == EEXIST) &&
         access(folder.c_str(), W_OK) == 0;
}

/// Whatever is in the folder gets executed, so nobody else may be able to write there.
void requirePrivate(const fs::path &folder, bool followLink) {
  struct stat status{};
  const int result = followLink ? stat(folder.c_str(), &status) : lstat(folder.c_str(), &status);
  if (result != 0 || !S_ISDIR(status.st_mode) || status.st_uid != geteuid() ||
      (status.st_mode & (S_IWGRP | S_IWOTH)) != 0)
    throw Error(fmt::format("the build cache '{}' must be a folder that is yours and that only you "
                            "can write to; mend that, or set XDG_CACHE_HOME to another place",
                            folder.string()));
}

fs::path openFolder(const fs::path &folder, bool followLink) {
  if (!createPrivately(folder))
    throw Error(fmt::format("cannot create the build cache '{}': {}", folder.string(),
                            std::strerror(errno)));
  requirePrivate(folder, followLink);
  return folder;
}

fs::path openCache(const fs::path &given) {
  if (!given.empty())
    return openFolder(fs::absolute(given), /*followLink=*/true);
  if (llvm::SmallString<128> home; llvm::sys::path::cache_directory(home))
    if (const fs::path folder = fs::absolute(fs::path(home.c_str()) / "texc");
        createPrivately(folder))
      return openFolder(folder, /*followLink=*/true);
  // Containers and batch jobs often have no home folder to write to.
  return openFolder(fs::absolute(fs::temp_directory_path() / fmt::format("texc-{}", geteuid())),
                    /*followLink=*/false);
}

/// Removes entries that have not been used for a month, and what killed runs left a day ago.
void prune(const fs::path &folder) {
  std::error_code ignored;
  for (const fs::directory_entry &item : fs::directory_iterator(folder, ignored)) {
    const std::chrono::days life(item.path().has_extension() ? 30 : 1);
    const fs::file_time_type used = item.last_write_time(ignored);
    if (!ignored && used < fs::file_time_type::clock::now() - life)
      fs::remove_all(item.path(), ignored);
  }
}

TemporaryFolder createWorkFolder(const fs::path &cache) {
  try {
    return TemporaryFolder(cache / "work-");
  } catch (const std::system_error &error) {
    throw Error(fmt::format("cannot write to the build cache '{}': {}", cache.string(),
                            error.code().message()));
  }
}

} // namespace

void appendTo(const fs::path &file, llvm::StringRef text) {
  // A file that came while a signal's cleanup ran would keep its folder from being removed.
  const auto lock = deferSignals();
  std::ofstream stream(file, std::ios::binary | std::ios::app);
  stream << std::string_view(text);
  stream.close();
  if (!stream)
    throw Error(fmt::format("cannot write '{}': {}", file.string(), std::strerror(errno)));
}

CacheEntry::CacheEntry(const fs::path &cache, const char *kind, llvm::StringRef key,
                       const char *extension)
    : path(openCache(cache) / kind / (digest(key) + extension)) {
  createPrivately(path.parent_path());
}

/// The file ends with the digest of what precedes it. The loader of a shared object ignores those
/// bytes, and would crash on a file that a power failure had cut short.
std::optional<std::string> CacheEntry::read() const {
  std::error_code ignored;
  fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);
  const auto buffer = llvm::MemoryBuffer::getFile(path.native());
  if (!buffer || (*buffer)->getBufferSize() < digestLength)
    return {};
  const llvm::StringRef bytes = (*buffer)->getBuffer();
  const llvm::StringRef contents = bytes.drop_back(digestLength);
  return bytes.ends_with(digest(contents)) ? std::optional(contents.str()) : std::nullopt;
}

void CacheEntry::write(
    llvm::function_ref<void(const fs::path &file, const TemporaryFolder &work)> make) const {
  prune(path.parent_path());
  const TemporaryFolder work = createWorkFolder(path.parent_path());
  const fs::path file = work.getPath() / "library";
  make(file, work);
  const auto made = llvm::MemoryBuffer::getFile(file.native());
  if (!made)
    throw Error(fmt::format("cannot read '{}': {}", file.string(), made.getError().message()));
  appendTo(file, digest((*made)->getBuffer()));
  std::error_code error;
  fs::rename(file, path, error);
  if (error)
    throw Error(fmt::format("cannot write '{}': {}", path.string(), error.message()));
}

} // namespace texc::api
