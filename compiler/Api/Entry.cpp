#include "compiler/Api/Entry.h"

#include <fmt/ranges.h>

namespace texc::api {
namespace {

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
  if (parameter.sparse && parameter.onDevice)
    return fmt::format("*static_cast<const texc::cuda::SparseTensor<{}, std::int{}_t> *>({}.data)",
                       parameter.element, parameter.wide ? 64 : 32, operand);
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
    return parameter.onDevice ? data : "*" + data;
  const auto list = [&](const char *member) {
    std::string text;
    for (size_t dimension = 0; dimension < rank; ++dimension)
      text += fmt::format("{}.{}[{}], ", operand, member, dimension);
    return text;
  };
  return fmt::format("texc::View<{}, {}>({}, {{{}}}, {{{}}})", element, rank, data, list("extents"),
                     list("strides"));
}

} // namespace

std::string printEntry(const cpp::Program &code) {
  std::vector<std::string> arguments;
  arguments.reserve(code.parameters.size());
  for (const cpp::Parameter &parameter : code.parameters)
    arguments.push_back(printArgument(parameter, arguments.size()));
  if (code.isCuda)
    arguments.emplace_back("static_cast<cudaStream_t>(stream)");
  const bool lends = !code.isCuda && std::ranges::any_of(code.parameters, &cpp::Parameter::sparse);
  std::string result = fmt::format("::{}({})", code.function, fmt::join(arguments, ",\n    "));
  if (code.returnsStatus)
    result = "texc::Convergence::of(" + result + ")";
  return fmt::format(
      "#include \"program.cpp\"\n{}{}\n"
      "extern \"C\" const char *{}([[maybe_unused]] const __texc_borrowed *operands,\n"
      "    [[maybe_unused]] void *stream) {{\n"
      "  return {}{};\n}}\n",
      borrowed, lends ? lender : "", entryName, result,
      code.returnsConvergence || code.returnsStatus ? ".unmet" : ", nullptr");
}

} // namespace texc::api
