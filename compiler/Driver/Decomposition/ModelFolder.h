// The folder that a model is written to. It never holds parts of two models.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace texc::driver {

/// The files of an earlier model in `folder` that a model with the arrays `names` would not
/// replace. Throws if a file would pass for a part of the new model, and is none of the earlier.
std::vector<std::filesystem::path> findLeftovers(const std::filesystem::path &folder,
                                                 const std::set<std::string> &names);

/// The files in `folder` that are named as the parts of a model are.
std::vector<std::filesystem::path> listModelFiles(const std::filesystem::path &folder);

} // namespace texc::driver
