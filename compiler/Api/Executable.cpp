#include "compiler/Api/Executable.h"

#include "compiler/Api/Build/BuildCache.h"

#include "llvm/ADT/STLExtras.h"

#include <fmt/ranges.h>

#include <cmath>
#include <list>

#include <dlfcn.h>

namespace texc::api {
namespace {

/// No name in a program begins with two underscores, so the entry cannot clash with the function.
constexpr const char *entryName = "__texc_entry";

/// `Borrowed`, for code that has only the runtime's headers.
constexpr const char *borrowed = R"(
struct __texc_borrowed {
  void *data;
  const texc::Index *extents;
  const texc::Index *strides;
};
)";

/// The caller holds a sparse operand without its order in the type. A swap lends an output to a
/// handle that has it, where a copy would keep the function from reusing an output's memory.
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
  const size_t rank = parameter.shape.size();
  const std::string operand = fmt::format("operands[{}]", position);
  // An input is copied, since other threads may be reading it. The copy shares its arrays.
  if (parameter.sparse && parameter.role == cpp::Role::Input)
    return fmt::format("*static_cast<const texc::SparseTensor<{}, std::int{}_t> *>({}.data)",
                       parameter.element, parameter.wide ? 64 : 32, operand);
  if (parameter.sparse)
    return fmt::format("__texc_lent<{}, {}, std::int{}_t>({}.data).get()", parameter.element, rank,
                       parameter.wide ? 64 : 32, operand);
  const std::string element =
      (parameter.role == cpp::Role::Input ? "const " : "") + parameter.element;
  const std::string data = fmt::format("static_cast<{} *>({}.data)", element, operand);
  if (rank == 0)
    return "*" + data;
  const auto list = [&](const char *member) {
    std::string text;
    for (size_t dimension = 0; dimension < rank; ++dimension)
      text += fmt::format("{}.{}[{}], ", operand, member, dimension);
    return text;
  };
  return fmt::format("texc::View<{}, {}>({}, {{{}}}, {{{}}})", element, rank, data, list("extents"),
                     list("strides"));
}

std::string printEntry(const cpp::Program &code) {
  std::vector<std::string> arguments;
  arguments.reserve(code.parameters.size());
  for (const cpp::Parameter &parameter : code.parameters)
    arguments.push_back(printArgument(parameter, arguments.size()));
  const bool hasSparse = std::ranges::any_of(code.parameters, &cpp::Parameter::sparse);
  std::string result = fmt::format("::{}({})", code.function, fmt::join(arguments, ",\n    "));
  if (code.returnsStatus)
    result = "texc::Convergence::of(" + result + ")";
  return fmt::format(
      "#include \"program.cpp\"\n{}{}\n"
      "extern \"C\" const char *{}([[maybe_unused]] const __texc_borrowed *operands) {{\n"
      "  return {}{};\n}}\n",
      borrowed, hasSparse ? lender : "", entryName, result,
      code.returnsConvergence || code.returnsStatus ? ".unmet" : ", nullptr");
}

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

} // namespace

Executable::Executable(const Program &program, const BuildOptions &options)
    : Executable(program, program.emit(), options) {}

Executable::Executable(const Program &program, const cpp::Program &code,
                       const BuildOptions &options)
    : plan(program.getPlan()), file(program.getFileNames().front()),
      outputs(program.getSignature().outputs), parameters(code.parameters) {
  const std::filesystem::path path = buildCached(
      {{"program.hpp", code.header}, {"program.cpp", code.source}, {"entry.cpp", printEntry(code)}},
      "entry.cpp", options);
  // The library stays loaded: the destructors of its per-thread workspace run when threads end.
  void *library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  entry = library ? reinterpret_cast<Entry>(dlsym(library, entryName)) : nullptr;
  if (!entry)
    throw Error(fmt::format("cannot load the generated code: {}", dlerror()));
}

void Executable::addOutput(const cpp::Parameter &parameter, Arguments &arguments) const {
  if (parameter.role != cpp::Role::Output)
    throw Error("no value for " + parameter.name);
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
  std::vector<Borrowed> operands;
  const auto strides = std::make_shared<std::list<std::vector<Index>>>();
  for (const cpp::Parameter &parameter : parameters) {
    if (!arguments.contains(parameter.name))
      addOutput(parameter, arguments);
    if (const auto found = arguments.sparse.find(parameter.name); found != arguments.sparse.end()) {
      SparseValue &value = found->second;
      requireForm(parameter, /*isSparse=*/true, value.type(), value.extents().size());
      value.setWide(parameter.wide);
      operands.push_back({value.data()});
    } else {
      Array &array = arguments.values.at(parameter.name);
      requireForm(parameter, /*isSparse=*/false, array.type(), array.rank());
      operands.push_back(
          {array.data(), array.extents().data(), strides->emplace_back(array.strides()).data()});
    }
  }
  // `strides` must live as long as the call that points into it.
  return [this, operands, strides] { return (*this)(operands); };
}

Convergence Executable::operator()(std::span<const Borrowed> operands) const {
  if (operands.size() != parameters.size())
    throw Error(
        fmt::format("the function takes {} operands, not {}", parameters.size(), operands.size()));
  try {
    return Convergence{entry(operands.data())};
  } catch (const Error &error) {
    reportFailure(error);
  }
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

} // namespace texc::api
