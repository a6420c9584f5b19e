// The times that `texc tune` has measured, in an SQLite file. docs/contractions.md has the format.
#pragma once

#include "compiler/Planning/Kernels/Contraction/Advisor.h"

#include <filesystem>
#include <map>
#include <memory>
#include <string>

struct sqlite3;

namespace texc::api {

/// What a time depends on, besides the method.
struct TuningKey {
  /// For this processor.
  TuningKey(const planning::Contraction &contraction, const planning::Machine &machine);

  std::string contraction;
  std::string type;
  int threads;
  std::string processor;
};

/// Seconds, by the description of a method.
using Timings = std::map<std::string, double>;

/// Every member throws `Error`. Each change is one transaction, so writers may race or be killed.
class TuningStore {
public:
  /// Opens the store at `path`, and makes it if there is none.
  explicit TuningStore(std::filesystem::path path);

  /// `tuning.sqlite` in the user's cache folder, or nothing if there is no such folder.
  static std::filesystem::path defaultPath();

  Timings find(const TuningKey &key) const;
  /// Replaces the times of the methods in `timings`.
  void record(const TuningKey &key, const Timings &timings);

private:
  class Statement;
  struct Close {
    void operator()(sqlite3 *database) const;
  };

  [[noreturn]] void fail(const std::string &cause) const;
  void execute(const std::string &sql) const;
  int getVersion() const;

  std::filesystem::path path;
  std::unique_ptr<sqlite3, Close> database;
};

/// Advises the fastest of the candidates that were timed, if the cost model's favourite is among
/// them. A missing store has no advice, and one that cannot be read is ignored after a
/// call of `warn`.
planning::Advisor recallFrom(std::filesystem::path path, std::function<void(std::string)> warn);

} // namespace texc::api
