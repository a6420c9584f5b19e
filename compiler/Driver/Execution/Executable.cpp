#include "compiler/Driver/Execution/Executable.h"

#include "compiler/Driver/Execution/BuildCache.h"
#include "texc/guards.hpp"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/WithColor.h"

#include <fmt/ranges.h>

#include <cmath>

#include <dlfcn.h>

namespace texc::driver {
namespace {

/// No name in a program begins with two underscores, so the entry cannot clash with the function.
constexpr const char *entryName = "__texc_entry";

/// The driver holds a sparse operand without its order in the type. A swap lends it to a handle
/// that has it, where a copy would keep the function from reusing an output's memory.
constexpr const char *lender = R"(
template <class T, std::size_t Rank, class I>
struct __texc_lent {
  explicit __texc_lent(void *data) : owner(*static_cast<texc::SparseTensor<T, I> *>(data)) { swap(); }
  ~__texc_lent() { swap(); }
  void swap() { std::swap<texc::SparseTensor<T, I>>(owner, tensor); }
  texc::Sparse<T, Rank, I> &get() { return tensor; }

  texc::SparseTensor<T, I> &owner;
  texc::Sparse<T, Rank, I> tensor;
};
)";

std::string printArgument(const cpp::Parameter &parameter, size_t position) {
  if (parameter.sparse)
    return fmt::format("__texc_lent<{}, {}, std::int{}_t>(data[{}]).get()", parameter.element,
                       parameter.shape.size(), parameter.wide ? 64 : 32, position);
  std::string list =
      fmt::format("static_cast<{}{} *>(data[{}])",
                  parameter.role == cpp::Role::Input ? "const " : "", parameter.element, position);
  if (parameter.shape.empty())
    return "*" + list;
  for (size_t dimension = 0; dimension < parameter.shape.size(); ++dimension)
    list += fmt::format(", extents[{}][{}]", position, dimension);
  return fmt::format("texc::{}Major({})", parameter.rowMajor ? "row" : "column", list);
}

std::string printEntry(const cpp::Program &code) {
  std::vector<std::string> arguments;
  arguments.reserve(code.parameters.size());
  for (const cpp::Parameter &parameter : code.parameters)
    arguments.push_back(printArgument(parameter, arguments.size()));
  const bool hasSparse = std::ranges::any_of(code.parameters, &cpp::Parameter::sparse);
  return fmt::format(
      "#include \"program.cpp\"\n{}\n"
      "extern \"C\" const char *{}([[maybe_unused]] void *const *data,\n"
      "    [[maybe_unused]] const texc::Index *const *extents) {{\n  return {}{};\n}}\n",
      hasSparse ? lender : "", entryName,
      fmt::format("::{}({})", code.function, fmt::join(arguments, ",\n    ")),
      code.returnsConvergence ? ".unmet" : ", nullptr");
}

} // namespace

cpp::Program Executable::emit(Program &program) { return program.emit("program.hpp"); }

Executable::Executable(Program &program, const cpp::Program &code)
    : plan(program.getPlan()), file(program.getFileName()), outputs(program.getSignature().outputs),
      parameters(code.parameters) {
  const std::filesystem::path path = buildCached(
      {{"program.hpp", code.header}, {"program.cpp", code.source}, {"entry.cpp", printEntry(code)}},
      "entry.cpp");
  // The library stays loaded: the destructors of its per-thread workspace run when threads end.
  void *library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  entry = library ? reinterpret_cast<Entry>(dlsym(library, entryName)) : nullptr;
  if (!entry)
    throw Error(fmt::format("cannot load the generated code: {}", dlerror()));
}

void Executable::addOutput(const cpp::Parameter &parameter, Arguments &arguments) const {
  const Operand &output = *std::ranges::find(outputs, parameter.name, &Operand::name);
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

std::function<Convergence()> Executable::bind(Arguments &arguments) const {
  std::vector<void *> data;
  std::vector<const Index *> extents;
  for (const cpp::Parameter &parameter : parameters) {
    if (!arguments.contains(parameter.name))
      addOutput(parameter, arguments);
    if (parameter.sparse) {
      SparseValue &value = arguments.sparse.at(parameter.name);
      value.setWide(parameter.wide);
      data.push_back(value.data());
      extents.push_back(nullptr);
    } else {
      Array &array = arguments.values.at(parameter.name);
      data.push_back(array.data());
      extents.push_back(array.extents().data());
    }
  }
  return [this, data, extents] {
    try {
      return Convergence{entry(data.data(), extents.data())};
    } catch (const Error &error) {
      reportFailure(error);
    }
  };
}

/// The runtime's message starts with the expression that failed, which leads to its step.
static const PlanStep *findFailedStep(const Plan &plan, llvm::StringRef message) {
  for (const PlanStep &step : plan.steps)
    if (!step.subject.empty() && message.starts_with(step.subject + " "))
      return &step;
  for (const Plan &version : llvm::concat<const Plan>(plan.fallback, plan.alternatives))
    if (const PlanStep *step = findFailedStep(version, message))
      return step;
  return nullptr;
}

void Executable::reportFailure(const Error &error) const {
  const PlanStep *step = findFailedStep(plan, error.what());
  throw SourceError(step ? step->place : SourcePlace{file}, error.what());
}

void noteFallback() {
  if (fallbacks().count > 0)
    llvm::WithColor::note(llvm::errs(), "texc") << fallbacks().reason << ", so the safe plan ran\n";
}

void noteConvergence(Convergence convergence) {
  if (!convergence)
    llvm::WithColor::warning(llvm::errs(), "texc")
        << "a loop did not converge: it ended by its count, without meeting `until "
        << convergence.unmet << "`\n";
}

} // namespace texc::driver
