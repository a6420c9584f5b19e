#include "texc/c/entry.hpp"

#include "errors.hpp"

#include <cstdio>

namespace texc::c {
namespace {

/// Of a fixed size, so that running out of memory can be reported too.
thread_local std::array<char, 1024> message{};

int report(texc_status status, const char *text) {
  std::snprintf(message.data(), message.size(), "%s", text);
  return status;
}

} // namespace

int currentStatus() noexcept {
  try {
    throw;
  } catch (const OperandError &error) {
    return report(TEXC_BAD_OPERAND, error.what());
  } catch (const MemoryError &error) {
    return report(TEXC_OUT_OF_MEMORY, error.what());
  } catch (const std::bad_alloc &) {
    return report(TEXC_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception &error) {
    return report(TEXC_FAILED, error.what());
  } catch (...) {
    return report(TEXC_FAILED, "unknown error");
  }
}

int statusOf(Convergence convergence) noexcept {
  if (convergence)
    return TEXC_OK;
  std::snprintf(message.data(), message.size(), "a loop ended by its count, before `%s`",
                convergence.unmet);
  return TEXC_NOT_CONVERGED;
}

void checkArray(const char *name, const void *data, std::initializer_list<std::int64_t> extents) {
  detail::checkArray(name, data, extents, sizeof(double));
}

} // namespace texc::c

const char *texc_error_message() { return texc::c::message.data(); }
