#include "compiler/Driver/Commands/Timing.h"

#include "compiler/Api/Call.h"
#include "compiler/Api/Support/Clock.h"
#include "texc/progress.hpp"

#include <cstring>

namespace texc::driver {
namespace {

/// A function that gives the operand its present value again.
std::function<void()> makeRestore(const std::string &name, Arguments &arguments) {
  if (const auto found = arguments.sparse.find(name); found != arguments.sparse.end())
    return [&value = found->second, original = found->second] { value = original; };
  Array &array = arguments.values.at(name);
  return [&array, original = std::make_shared<Array>(array.copy())] {
    std::memcpy(array.data(), original->data(), original->bytes());
  };
}

double sumConversionSeconds(const std::vector<SparseValue> &values) {
  double seconds = 0;
  for (const SparseValue &value : values)
    seconds += value.conversionSeconds();
  return seconds;
}

} // namespace

Timing timeCalls(const Executable &executable, const Signature &signature, Arguments &arguments,
                 int samples) {
  const ObserverScope quiet([](const char *, double) {});
  const Call call(executable, arguments);
  std::vector<std::function<void()>> restores;
  for (const Operand &input : signature.inputs)
    if (findOperand(signature.outputs, input.name))
      restores.push_back(makeRestore(input.name, arguments));
  // Copies share their conversions, and outlive an update of the operand.
  std::vector<SparseValue> sparseInputs;
  for (const Operand &input : signature.inputs)
    if (input.isSparse)
      sparseInputs.push_back(arguments.sparse.at(input.name));
  const double convertedBefore = sumConversionSeconds(sparseInputs);

  const auto measure = [&](int calls) {
    for (const std::function<void()> &restore : restores)
      restore();
    call.sendUpdated();
    const Clock::time_point start = Clock::now();
    for (int i = 0; i < calls; ++i)
      call();
    return secondsSince(start) / calls;
  };

  // A call that is too short for the clock is timed in batches, unless each needs a restore.
  constexpr double shortestBatch = 1e-5;
  int batch = 1;
  const double warmUp = measure(1);
  const double setup = sumConversionSeconds(sparseInputs) - convertedBefore;
  if (warmUp - setup < 0.1 && restores.empty())
    while (measure(batch) * batch < shortestBatch)
      batch *= 2;

  std::vector<double> times;
  const Clock::time_point start = Clock::now();
  const auto isDone = [&] {
    const int taken = static_cast<int>(times.size());
    return samples > 0 ? taken == samples
                       : taken >= 10000 || (taken >= 3 && secondsSince(start) > 1);
  };
  while (!isDone())
    times.push_back(measure(batch));
  std::ranges::sort(times);
  return {times.front(), (times[times.size() / 2] + times[(times.size() - 1) / 2]) / 2, setup,
          static_cast<int>(times.size())};
}

} // namespace texc::driver
