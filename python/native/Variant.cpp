#include "python/native/Variant.h"

#include "python/native/Interpreter.h"

#include "llvm/ADT/STLExtras.h"

#include <fmt/core.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <numeric>

namespace texc::python {
namespace {

const api::Program &requireInputs(const api::Adapted &adapted, const api::Signature &signature) {
  for (const api::Operand &input : signature.inputs)
    if (!adapted.arguments.contains(input.name))
      throw api::SourceError(input.place, fmt::format("no value is given for `{}`", input.name));
  return adapted.program;
}

Variant::Slot makeSlot(const cpp::Parameter &parameter, const api::Operand &operand,
                       const api::Arguments &arguments) {
  const std::vector<Index> extents = api::getExtents(operand, arguments);
  if (parameter.sparse)
    return {parameter, operand.type, extents, {}, 0};
  if (!detail::isAddressable(extents, elementBytes(operand.type)))
    throw api::SourceError(operand.place,
                           fmt::format("{} would be {}", operand.name, describeShape(extents)));
  const Array shape = Array::borrow(nullptr, extents, operand.type,
                                    parameter.rowMajor ? Layout::RowMajor : Layout::ColumnMajor);
  return {parameter, operand.type, extents, shape.strides(), shape.bytes()};
}

} // namespace

bool Variant::Slot::fits(PyArrayObject *array) const {
  return array && PyArray_TYPE(array) == getTypeNumber(type) && PyArray_ISBEHAVED_RO(array) &&
         (role == cpp::Role::Input || PyArray_ISWRITEABLE(array)) &&
         std::ranges::equal(extents, std::span(PyArray_DIMS(array), PyArray_NDIM(array))) &&
         (rowMajor ? PyArray_IS_C_CONTIGUOUS(array) : PyArray_IS_F_CONTIGUOUS(array));
}

Variant::Variant(const api::Adapted &adapted)
    : signature(adapted.program.getSignature()),
      executable(requireInputs(adapted, signature), {.isHosted = true}) {
  for (const cpp::Parameter &parameter : executable.getParameters()) {
    const auto &operands =
        parameter.role == cpp::Role::Input ? signature.inputs : signature.outputs;
    slots.push_back(
        makeSlot(parameter, *api::findOperand(operands, parameter.name), adapted.arguments));
  }
}

nb::dict Variant::bind(const nb::dict &values, bool checksProperties) const {
  std::map<std::string, api::InputValue> inputs = borrowAll(values);
  std::erase_if(
      inputs, [&](const auto &value) { return !api::findOperand(signature.inputs, value.first); });
  api::Arguments arguments;
  withoutGil([&] {
    using enum api::PropertyCheck;
    arguments = api::bindValues(signature, std::move(inputs), checksProperties ? Visible : None);
  });
  nb::dict bound;
  for (const Slot &slot : slots) {
    const char *name = slot.name.c_str();
    if (slot.role == cpp::Role::Output)
      continue;
    const nb::object given = values[name];
    if (!slot.sparse) {
      bound[name] = toNumPy(std::move(arguments.values.at(name)), given);
    } else if (const SparseOperand *own = asSparse(given);
               own && own->value.isWide() == slot.wide && own->value.extents() == slot.extents) {
      bound[name] = given;
    } else {
      arguments.sparse.at(name).setWide(slot.wide);
      bound[name] = SparseOperand{.value = arguments.sparse.at(name), .owner = given};
    }
  }
  return bound;
}

void Variant::run(const nb::list &operands) const {
  std::vector<api::Borrowed> borrowed;
  for (const auto [position, slot] : llvm::enumerate(slots)) {
    // A copy of a sparse operand can be assigned, and leaves the caller's as it is.
    if (slot.sparse && slot.role == cpp::Role::Output)
      operands[position] = SparseOperand{api::SparseValue(slot.extents, slot.type, slot.wide)};
    else if (slot.sparse && slot.role == cpp::Role::Updated)
      operands[position] = SparseOperand(nb::cast<const SparseOperand &>(operands[position]));
    const nb::object operand = operands[position];
    if (SparseOperand *sparse = asSparse(operand); slot.sparse && sparse &&
                                                   sparse->value.type() == slot.type &&
                                                   sparse->value.isWide() == slot.wide)
      borrowed.push_back({sparse->value.data()});
    else if (!slot.sparse && slot.fits(asArray(operand)))
      borrowed.push_back(slot.lend(PyArray_DATA(asArray(operand))));
    else
      throw Error(fmt::format("{} is not stored as the function takes it", slot.name));
  }
  call(borrowed);
}

void Variant::call(std::span<const api::Borrowed> operands) const {
  Convergence convergence;
  withoutGil([&] { convergence = executable(operands); });
  if (!convergence)
    warnOfNoConvergence(api::describeUnmet(convergence));
}

void bindVariant(nb::module_ &module) {
  using Slot = Variant::Slot;
  nb::class_<Slot>(module, "Slot")
      .def_ro("name", &Slot::name)
      .def_ro("is_sparse", &Slot::sparse)
      .def_prop_ro("is_read", [](const Slot &self) { return self.role != cpp::Role::Output; })
      .def_prop_ro("is_written", [](const Slot &self) { return self.role != cpp::Role::Input; })
      .def_prop_ro("shape", [](const Slot &self) { return nb::tuple(nb::cast(self.extents)); })
      .def_prop_ro("axes",
                   [](const Slot &self) {
                     std::vector<size_t> axes(self.extents.size());
                     std::iota(axes.begin(), axes.end(), 0);
                     if (self.rowMajor)
                       std::ranges::reverse(axes);
                     return axes;
                   })
      .def("fits", [](const Slot &self, nb::handle array) { return self.fits(asArray(array)); });
  nb::class_<Variant>(module, "Variant")
      .def_prop_ro("slots", &Variant::getSlots, nb::rv_policy::copy)
      .def("bind", &Variant::bind)
      .def("run", &Variant::run);
}

} // namespace texc::python
