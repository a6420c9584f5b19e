// What a generated `extern "C"` entry point is made of.
#pragma once

#include "texc/c/status.h"
#include "texc/checks.hpp"
#include "texc/until.hpp"

#include <cstdint>
#include <initializer_list>
#include <stdint.h>

struct texc_sparse;

namespace texc {

template <class T, class I>
class SparseTensor;

namespace c {

/// The status for the exception that is being handled, whose message it keeps for
/// `texc_error_message`.
int currentStatus() noexcept;

int statusOf(Convergence convergence) noexcept;

/// Runs `body`, which may return a `Convergence`, and lets no exception reach the C caller.
template <class Body>
int guarded(const Body &body) noexcept {
  try {
    if constexpr (std::is_void_v<decltype(body())>)
      body();
    else
      return statusOf(body());
    return TEXC_OK;
  } catch (...) {
    return currentStatus();
  }
}

/// Throws if an extent is negative, if the size overflows, or if there are elements but no array.
void checkArray(const char *name, const void *data, std::initializer_list<std::int64_t> extents);

/// A handle that is written, for `checkDisjoint`.
inline Footprint footprint(const char *name, texc_sparse *handle) {
  return {name, columnMajor(reinterpret_cast<char *>(handle), 1)};
}

/// The tensor in a handle. Throws unless it has these types and this order.
template <class T, class I>
const SparseTensor<T, I> &load(const char *name, const texc_sparse *handle, std::size_t order);

template <class T, class I>
void store(texc_sparse *handle, const SparseTensor<T, I> &tensor);

} // namespace c
} // namespace texc
