#include "compiler/Driver/Decomposition/ModelFolder.h"

#include "compiler/Api/Decomposition/Programs.h"
#include "texc/npy.hpp"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Regex.h"

#include <fmt/core.h>

#include <fstream>

namespace fs = std::filesystem;

namespace texc::driver {
namespace {

/// Empty if there is no such array.
std::vector<Index> readExtents(const fs::path &folder, const std::string &name) {
  const fs::path path = folder / (name + ".npy");
  if (std::error_code ignored; !fs::is_regular_file(path, ignored))
    return {};
  try {
    std::ifstream stream(path, std::ios::binary);
    return readNpy(stream).extents();
  } catch (const Error &) {
    return {};
  }
}

/// The names of the arrays that make a whole model, because their shapes fit each other.
std::set<std::string> findModel(const fs::path &folder) {
  std::vector<Index> ranks;
  for (std::vector<Index> factor;
       (factor = readExtents(folder, api::getFactorName(ranks.size()))).size() == 2;)
    ranks.push_back(factor[1]);
  std::set<std::string> names;
  const auto addFactors = [&](size_t count) {
    for (size_t mode = 0; mode < count; ++mode)
      names.insert(api::getFactorName(mode));
  };
  if (const std::vector<Index> weights = readExtents(folder, "weights");
      weights.size() == 1 && !ranks.empty() && ranks.front() == weights.front()) {
    names.insert("weights");
    addFactors(llvm::find_if(ranks, [&](Index rank) { return rank != weights.front(); }) -
               ranks.begin());
  }
  if (const std::vector<Index> core = readExtents(folder, "core");
      !core.empty() && llvm::ArrayRef(ranks).take_front(core.size()) == llvm::ArrayRef(core)) {
    names.insert("core");
    addFactors(core.size());
  }
  return names;
}

} // namespace

std::vector<fs::path> listModelFiles(const fs::path &folder) {
  const llvm::Regex pattern("^(weights|core|factor(0|[1-9][0-9]*))\\.npy$");
  std::vector<fs::path> files;
  std::error_code ignored;
  for (const fs::directory_entry &entry : fs::directory_iterator(folder, ignored))
    if (pattern.match(entry.path().filename().native()))
      files.push_back(entry.path());
  llvm::sort(files);
  return files;
}

std::vector<fs::path> findLeftovers(const fs::path &folder, const std::set<std::string> &names) {
  std::vector<fs::path> files = listModelFiles(folder);
  std::erase_if(files, [&](const fs::path &file) { return names.contains(file.stem()); });
  if (files.empty())
    return files;
  const std::set<std::string> earlier = findModel(folder);
  for (const fs::path &file : files)
    if (!earlier.contains(file.stem()))
      throw Error(fmt::format("'{}' would pass for a part of the new model, and belongs to no "
                              "earlier one; move it, or choose another folder",
                              file.string()));
  return files;
}

} // namespace texc::driver
