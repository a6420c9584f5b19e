#include "python/native/Interpreter.h"

#include "compiler/Api/Support/SourceError.h"
#include "python/native/NumPy.h"
#include "texc/progress.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#include <cxxabi.h>
#include <unistd.h>

namespace texc::python {
namespace {

thread_local PyThreadState *released = nullptr;

/// Python ends a daemon thread that wants the GIL while the interpreter shuts down, by an unwinding
/// that would abort the process in C++. The thread waits for the end instead.
void acquire(PyThreadState *state) {
  try {
    PyEval_RestoreThread(state);
  } catch (const abi::__forced_unwind &) {
    while (true)
      pause();
  }
}

std::exception_ptr capture(llvm::function_ref<void()> work) {
  try {
    work();
    return nullptr;
  } catch (...) {
    return std::current_exception();
  }
}

/// To take the GIL from a busy thread takes 5 ms, so that is done ten times a second.
void runSignalHandlers() {
  constexpr long tenth = 100'000'000;
  thread_local long last = 0;
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC_COARSE, &time);
  if (const long now = (10 * time.tv_sec) + (time.tv_nsec / tenth); std::exchange(last, now) != now)
    withGil([] {
      if (PyErr_CheckSignals() != 0)
        throw nb::python_error();
    });
}

void printShown(const char *name, double value) {
  withGil([&] { PySys_FormatStderr("%s", fmt::format("{} = {:.10g}\n", name, value).c_str()); });
}

nb::object findInErrors(const char *name) {
  return nb::module_::import_("texc._errors").attr(name);
}

void raise(const std::string &message, const SourcePlace &place) {
  const nb::object error =
      findInErrors("make_error")(toText(message), toText(place.file), place.line, place.column);
  PyErr_SetObject(error.type().ptr(), error.ptr());
}

} // namespace

void withoutGil(llvm::function_ref<void()> work) {
  PyThreadState *const state = released = PyEval_SaveThread();
  const std::exception_ptr failure = capture([&] {
    const CheckpointScope signals(runSignalHandlers);
    const ObserverScope shown(printShown);
    work();
  });
  acquire(state);
  if (failure)
    std::rethrow_exception(failure);
}

void withGil(llvm::function_ref<void()> work) {
  acquire(released);
  const std::exception_ptr failure = capture(work);
  released = PyEval_SaveThread();
  if (failure)
    std::rethrow_exception(failure);
}

void translateErrors() {
  nb::register_exception_translator([](const std::exception_ptr &failure, void *) {
    try {
      std::rethrow_exception(failure);
    } catch (const api::SourceError &error) {
      const std::vector<Diagnostic> &all = error.getDiagnostics();
      const auto first = std::ranges::find(all, Severity::Error, &Diagnostic::severity);
      raise(toString(all), first == all.end() ? SourcePlace() : first->place);
    } catch (const Error &error) {
      raise(error.what(), {});
    }
  });
}

void warn(std::span<const Diagnostic> diagnostics) {
  const auto isNote = [](const Diagnostic &each) { return each.severity == Severity::Note; };
  for (auto first = diagnostics.begin(); first != diagnostics.end(); ++first)
    if (!isNote(*first))
      findInErrors("warn")(
          toText(toString({first, std::find_if_not(first + 1, diagnostics.end(), isNote)})),
          findInErrors("ProgramWarning"));
}

void warnOfNoConvergence(const std::string &message) {
  findInErrors("warn")(toText(message), findInErrors("ConvergenceWarning"));
}

nb::object toText(const std::string &text) {
  return own(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

} // namespace texc::python
