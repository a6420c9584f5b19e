// The error that has a place in the user's files.
#pragma once

#include "compiler/Diagnostics/Diagnostic.h"
#include "texc/view.hpp"

#include <vector>

namespace texc::api {

/// `what` is the message of its first error, without the place.
class SourceError : public Error {
public:
  /// An error is among `diagnostics`.
  explicit SourceError(std::vector<Diagnostic> diagnostics);
  SourceError(SourcePlace place, const std::string &message);

  const std::vector<Diagnostic> &getDiagnostics() const { return diagnostics; }

private:
  std::vector<Diagnostic> diagnostics;
};

} // namespace texc::api
