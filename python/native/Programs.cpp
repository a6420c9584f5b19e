#include "python/native/Programs.h"

#include "compiler/Api/Tuning/Store.h"
#include "python/native/Interpreter.h"
#include "python/native/Variant.h"

#include <nanobind/stl/map.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

namespace texc::python {
namespace {

std::string toString(const nb::bytes &bytes) { return {bytes.c_str(), bytes.size()}; }

frontend::Layout getLayout(bool isByRows) {
  return isByRows ? frontend::Layout::RowMajor : frontend::Layout::ColumnMajor;
}

/// Its arguments borrow from `values`.
struct Adapted : api::Adapted {
  Adapted(api::Adapted adapted, nb::dict values)
      : api::Adapted(std::move(adapted)), values(std::move(values)) {}
  Adapted(Adapted &&) = default;

  nb::dict values;
};

/// `call` is a `texc._program.Call`.
Adapted adapt(const nb::bytes &text, const nb::bytes &name, nb::handle given, nb::handle call,
              bool isToRun) {
  api::Options options = readOptions(given, nb::cast<bool>(call.attr("is_single")));
  frontend::Options &frontend = options.frontend;
  frontend.layout = getLayout(nb::cast<bool>(call.attr("is_by_rows")));
  for (const auto [output, isByRows] : nb::dict(call.attr("layouts")))
    frontend.layouts[nb::cast<std::string>(output)] = getLayout(nb::cast<bool>(isByRows));
  auto &arguments = frontend.arguments.emplace();
  for (const auto [size, number] : nb::dict(call.attr("numbers")))
    arguments[nb::cast<std::string>(size)].number = nb::cast<int64_t>(number);
  const nb::dict values(call.attr("values"));
  for (const auto [operand, value] : values)
    if (const SparseOperand *sparse = asSparse(value))
      arguments[nb::cast<std::string>(operand)].format = sparse->format;

  const auto check = isToRun && !given.attr("check").equal(nb::str("never"))
                         ? api::PropertyCheck::Visible
                         : api::PropertyCheck::None;
  std::map<std::string, api::InputValue> inputs = borrowAll(values);
  const std::string source = toString(text), file = toString(name);
  std::optional<api::Adapted> adapted;
  withoutGil([&] { adapted = api::adapt(source, file, options, std::move(inputs), check); });
  return {std::move(*adapted), values};
}

std::unique_ptr<Variant> build(const Adapted &adapted) {
  warn(adapted.program.getWarnings());
  std::unique_ptr<Variant> variant;
  withoutGil([&] { variant = std::make_unique<Variant>(adapted); });
  return variant;
}

nb::tuple getNames(const std::vector<api::Operand> &operands) {
  nb::list names;
  for (const api::Operand &operand : operands)
    names.append(operand.name);
  return nb::tuple(names);
}

nb::dict describePlan(const api::Program &program) {
  const api::Plan plan = program.getPlan();
  nb::list steps;
  for (const api::PlanStep &step : plan.steps)
    steps.append(nb::make_tuple(step.formula, step.kernel, step.flops, step.seconds, step.isGuard,
                                step.after, step.inputs, step.outputs));
  nb::dict fields;
  fields["steps"] = steps;
  fields["flops"] = plan.flops;
  fields["seconds"] = plan.seconds;
  fields["workspace_bytes"] = plan.workspaceBytes;
  fields["text"] = toText(api::formatPlanText(plan));
  fields["dot"] = toText(api::formatPlanDot(plan));
  return fields;
}

} // namespace

api::Options readOptions(nb::handle given, bool isSingle) {
  api::Options options;
  options.frontend.elementType = isSingle ? frontend::ElementType::F32 : frontend::ElementType::F64;
  options.frontend.properties =
      nb::cast<std::map<std::string, std::string>>(given.attr("properties"));
  if (given.attr("accuracy").equal(nb::str("stable")))
    options.pipeline.accuracy = pipelines::Accuracy::Stable;
  options.pipeline.memoryLimit = nb::cast<int64_t>(given.attr("memory_limit"));
  options.tuningStore = api::TuningStore::defaultPath();
  options.planCache.emplace();
  return options;
}

void bindPrograms(nb::module_ &module) {
  module.def("sketch", [](const nb::bytes &text, const nb::bytes &name) {
    return toText(api::Program::sketch(toString(text), toString(name)));
  });
  module.def("adapt", &adapt);
  nb::class_<Adapted>(module, "Adapted")
      .def_prop_ro("inputs",
                   [](const Adapted &self) { return getNames(self.program.getSignature().inputs); })
      .def_prop_ro(
          "outputs",
          [](const Adapted &self) { return getNames(self.program.getSignature().outputs); })
      .def("describe", [](const Adapted &self) { return self.program; })
      .def("build", &build);
  using api::Program;
  nb::class_<Program>(module, "Description")
      .def("plan", &describePlan)
      .def("cpp", [](const Program &self) { return toText(self.emit("").source); })
      .def("latex", [](const Program &self) { return toText(self.printLatex()); })
      .def("plain", [](const Program &self) { return toText(self.printPlain()); });
}

} // namespace texc::python
