#include "compiler/Target/Cuda/DevicePrinter.h"

#include "compiler/Target/Cuda/Batches.h"
#include "compiler/Target/Cuda/Residence.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

#include <fmt/core.h>

using namespace mlir;

namespace texc::cuda {

using cpp::call;
using cpp::elementType;
using cpp::Expression;

std::string spellList(ArrayRef<std::string> items) { return "{" + llvm::join(items, ", ") + "}"; }

DevicePrinter::DevicePrinter(Operation *function, const cpp::PrinterTable &table)
    : Printer(function, table), deviceScalars(findDeviceScalars(function)) {
  include("<texc/cuda/runtime.cuh>");
  function->walk([&](kernel::GuardOp guard) {
    for (Operation &op : llvm::reverse(guard.getAttempt().front()))
      if (kernel::canFail(&op)) {
        lastTests.insert(&op);
        break;
      }
  });
}

void DevicePrinter::openBody(Block & /*body*/) {
  owner = queue = names.take("gpu");
  out.line(fmt::format("texc::cuda::Queue {}({});", queue, stream));
  out.blank();
}

void DevicePrinter::closeBody(Block &body) {
  if (!kernel::canFail(body.getParentOp()))
    return;
  SmallVector<std::string> outputs;
  for (const BlockArgument argument : body.getArguments())
    if (isWritten(argument))
      outputs.push_back(variable(argument));
  out.blank();
  out.comment("If a step has failed, the outputs become NaN and texc::cuda::wait says why.");
  printCall(queue + ".finish", spellList(outputs));
}

void DevicePrinter::closeStatement(Operation *op) {
  if (!lastTests.contains(op))
    return;
  out.blank();
  out.comment("Waits, and throws if a test has failed.");
  printCall(queue + ".check", {});
}

void DevicePrinter::printParallelLoop(algebra::RepeatOp loop, function_ref<void()> printBody) {
  const cpp::Identifiers::Scope scope(names);
  const llvm::SaveAndRestore<Value> inside(batch, loop.getPass());
  const llvm::SaveAndRestore nested(owner, names.take("batch"));
  out.comment("Each step takes all the problems of a batch at once.");
  out.open(fmt::format("for (texc::cuda::Batch {0}({1}, {2}, /*most=*/{3}); {0}.next();)", owner,
                       queue, scalar(loop.getCount()).text,
                       loop->getAttrOfType<IntegerAttr>(batchAttr).getInt()));
  bindScalar(batch, {names.take("pass")});
  out.line(fmt::format("const auto {} = {}.passes();", scalar(batch).text, owner));
  printBody();
  out.close();
  out.blank();
}

std::string DevicePrinter::spellWorkspace(uint64_t block, Type element,
                                          ArrayRef<std::string> shape) const {
  SmallVector<std::string> arguments{std::to_string(block)};
  llvm::append_range(arguments, shape);
  return call(fmt::format("{}.workspace<{}>", owner, elementType(element)), arguments);
}

void DevicePrinter::enqueue(StringRef name, SmallVector<std::string> arguments) {
  arguments.insert(arguments.begin(), queue);
  printCall("texc::cuda::" + name.str(), arguments);
}

void DevicePrinter::printKernel(Operation *op, StringRef name, ArrayRef<std::string> given) {
  SmallVector<std::string> arguments(given);
  if (op->getNumResults() > 0)
    arguments.push_back(reserveResult(op));
  const auto real = llvm::find_if(
      op->getOperands(), [](Value value) { return isa<FloatType>(getElementTypeOrSelf(value)); });
  enqueue(name.str() +
              (real == op->operand_end() ? "" : "<" + elementType((*real).getType()) + ">"),
          arguments);
}

std::string DevicePrinter::spellKernel(function_ref<SmallVector<std::string>()> parameters,
                                       function_ref<void()> body, StringRef returned) {
  const cpp::Identifiers::Scope scope(names);
  const llvm::SaveAndRestore inside(isInKernel, true);
  return out.captureBlock(call("[=] __device__", parameters()) +
                              (returned.empty() ? "" : " -> " + returned.str()),
                          body);
}

/// The host could not read one of its own scalars there.
Value DevicePrinter::findOwnOutput(Value value) const {
  return deviceScalars.contains(value) ? Printer::findOwnOutput(value) : Value();
}

void DevicePrinter::reserve(Type type, const std::string &name) {
  out.line(fmt::format("const auto {1} = {2}.scalar<{0}>({3});", elementType(type), name, owner,
                       reservedScalars++));
}

std::string DevicePrinter::reserveResult(Operation *op) {
  const Value result = op->getResult(0);
  const Value output = findOwnOutput(result);
  const std::string name = output ? variable(output) : names.take(cpp::resultName(op, 0));
  if (!output)
    reserve(result.getType(), name);
  bindScalar(result, {name + "[0]"});
  return name;
}

std::string DevicePrinter::declareSparse(Operation *op, StringRef maker,
                                         SmallVector<std::string> arguments,
                                         ArrayRef<Expression> shape) {
  const auto type = cast<kernel::SparseType>(op->getResult(0).getType());
  const std::string name = names.take(cpp::resultName(op, 0));
  arguments.insert(arguments.begin(), {queue, std::to_string(sparseValues++)});
  include("<texc/cuda/sparse.cuh>");
  out.line(fmt::format("const auto {} = texc::cuda::Intermediate<{}{}>::{};", name,
                       elementType(type), type.getWide() ? ", std::int64_t" : "",
                       call(maker, arguments)));
  bindArray(op->getResult(0), name, shape);
  return name;
}

Expression DevicePrinter::declare(Value value, const std::string &name,
                                  const Expression &initializer, bool isConstant) {
  if (batch && !isInKernel && value.getType().isIndex()) {
    // It may be a position for each problem.
    out.line(fmt::format("const auto {} = {};", name, initializer.text));
    return {name};
  }
  if (isInKernel || !deviceScalars.contains(value))
    return Printer::declare(value, name, initializer, isConstant);
  reserve(value.getType(), name);
  assign(value, name + "[0] = " + initializer.text);
  return {name + "[0]"};
}

void DevicePrinter::assign(Value target, const std::string &assignment) {
  if (isInKernel || !(isa<MemRefType>(target.getType()) || deviceScalars.contains(target)))
    return Printer::assign(target, assignment);
  enqueue("once", {spellKernel([] { return SmallVector<std::string>(); },
                               [&] { out.line(assignment + ";"); })});
}

std::string DevicePrinter::pass(Value value) {
  std::string text = scalar(value).text;
  if (!deviceScalars.contains(value))
    return text;
  const auto isInName = [](char c) { return llvm::isAlnum(c) || c == '_'; };
  if (StringRef(text).drop_while(isInName) != "[0]")
    text = declare(value, names.take("s"), {text}, /*isConstant=*/true).text;
  return StringRef(text).take_while(isInName).str();
}

std::string DevicePrinter::fetch(Value value) {
  return deviceScalars.contains(value) ? call(queue + ".read", pass(value)) : scalar(value).text;
}

} // namespace texc::cuda
