#include "compiler/Api/Call.h"

#include "texc/cuda/device.hpp"

#include <fmt/core.h>

#include <cmath>

namespace texc::api {
namespace {

const char *getCppName(ElementType type) {
  switch (type) {
  case ElementType::F32:
    return "float";
  case ElementType::F64:
    return "double";
  }
  llvm_unreachable("unknown element type");
}

/// The generated function checks all else of an operand, but cannot see these.
void requireForm(const cpp::Parameter &parameter, bool isSparse, ElementType type, size_t rank) {
  if (isSparse != parameter.sparse || parameter.element != getCppName(type) ||
      rank != parameter.shape.size())
    throw Error(fmt::format("{} must be {}, of rank {}, with elements of type {}", parameter.name,
                            parameter.sparse ? "sparse" : "dense", parameter.shape.size(),
                            parameter.element));
}

void addOutput(const cpp::Parameter &parameter, const std::vector<Operand> &outputs,
               Arguments &arguments) {
  if (parameter.role != cpp::Role::Output)
    throw Error("no value for " + parameter.name);
  const Operand &output = *findOperand(outputs, parameter.name);
  if (parameter.sparse) {
    arguments.sparse.emplace(
        output.name, SparseValue(getExtents(output, arguments), output.type, parameter.wide));
    return;
  }
  // An element that the function fails to write must not look plausible.
  Array &array = arguments.values[output.name] = allocate(output, arguments);
  for (Index i = 0; i < array.size(); ++i)
    array.set(i, std::nan(""));
}

} // namespace

Call::Call(const Executable &executable, Arguments &arguments) : executable(executable) {
  for (const cpp::Parameter &parameter : executable.getParameters()) {
    if (!arguments.contains(parameter.name))
      addOutput(parameter, executable.getOutputs(), arguments);
    if (const auto found = arguments.sparse.find(parameter.name); found != arguments.sparse.end()) {
      SparseValue &value = found->second;
      requireForm(parameter, /*isSparse=*/true, value.type(), value.extents().size());
      value.setWide(parameter.wide);
      operands.push_back({place(parameter, value)});
    } else {
      Array &array = arguments.values.at(parameter.name);
      requireForm(parameter, /*isSparse=*/false, array.type(), array.rank());
      operands.push_back({place(parameter, array), array.extents().data(),
                          strides.emplace_back(array.strides()).data()});
    }
  }
}

void *Call::place(const cpp::Parameter &parameter, Array &array) {
  if (!parameter.onDevice)
    return array.data();
  const cuda::Device &gpu = *executable.getGpu();
  try {
    copies.push_back({&array, gpu.allocate(array.bytes()), parameter.role});
  } catch (const Error &error) {
    throw Error(fmt::format("cannot copy {} to the GPU: {}", parameter.name, error.what()));
  }
  gpu.copy(copies.back().memory.get(), array.data(), array.bytes());
  return copies.back().memory.get();
}

void *Call::place(const cpp::Parameter &parameter, SparseValue &value) {
  if (!parameter.onDevice)
    return value.data();
  return sparseCopies.emplace_back(value.upload(*executable.getGpu())).get();
}

Convergence Call::operator()() const {
  const Convergence convergence = executable(operands);
  executable.wait();
  return convergence;
}

void Call::sendUpdated() const {
  for (const auto &[array, memory, role] : copies)
    if (role == cpp::Role::Updated)
      executable.getGpu()->copy(memory.get(), array->data(), array->bytes());
}

void Call::fetchOutputs() const {
  for (const auto &[array, memory, role] : copies)
    if (role != cpp::Role::Input)
      executable.getGpu()->copy(array->data(), memory.get(), array->bytes());
}

} // namespace texc::api
