// The kinds of `Error` for which C callers get a status of their own.
#pragma once

#include "texc/status.hpp"

namespace texc {

/// An array or a conversion that is too large, whose message gives the size.
class MemoryError : public Error {
public:
  using Error::Error;
};

} // namespace texc
