// What a thread keeps track of while it calls a generated function.
#pragma once

#include "compiler/Api/Entry.h"
#include "texc/kept.hpp"

namespace texc::api {

/// Lives as long as one call. An observer or a checkpoint may call other functions, but not the one
/// that is running, since a thread has one workspace for each.
class Running {
public:
  /// `keptBytes` estimates what the function keeps after the call, or is 0 if it cannot give that
  /// back. Room for it is made by freeing that of the functions that have been idle longest.
  Running(Entry entry, double keptBytes);
  Running(const Running &) = delete;
  Running &operator=(const Running &) = delete;
  ~Running();

private:
  static bool isRunning(Entry entry);
  static KeptMemory *admit(Entry entry, double keptBytes);

  Entry entry;
  const Running *outer;
  KeptMemory::Scope scope;
};

} // namespace texc::api
