#include "compiler/Api/Support/SourceError.h"

#include <algorithm>

namespace texc::api {

static std::string findMessage(const std::vector<Diagnostic> &diagnostics) {
  const auto error = std::ranges::find(diagnostics, Severity::Error, &Diagnostic::severity);
  return error == diagnostics.end() ? "the program cannot be compiled" : error->message;
}

SourceError::SourceError(std::vector<Diagnostic> diagnostics)
    : Error(findMessage(diagnostics)), diagnostics(std::move(diagnostics)) {}

SourceError::SourceError(SourcePlace place, const std::string &message)
    : Error(message), diagnostics{{Severity::Error, message, std::move(place)}} {}

} // namespace texc::api
