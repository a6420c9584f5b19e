#include "python/native/Values.h"

#include "python/native/Interpreter.h"

#include <fmt/ranges.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <bit>

namespace texc::python {
namespace {

template <class T>
constexpr int typeNumber = std::is_same_v<T, float>     ? NPY_FLOAT32
                           : std::is_same_v<T, double>  ? NPY_FLOAT64
                           : std::is_same_v<T, int32_t> ? NPY_INT32
                                                        : NPY_INT64;

template <class T>
bool holds(nb::handle value) {
  PyArrayObject *array = asArray(value);
  return array && PyArray_EquivTypenums(PyArray_TYPE(array), typeNumber<T>) &&
         PyArray_ISBEHAVED_RO(array) && PyArray_ISONESEGMENT(array);
}

/// The first `count` elements of a vector.
template <class T>
const T *getElements(nb::handle vector, Index count) {
  if (!holds<T>(vector) || PyArray_NDIM(asArray(vector)) != 1 ||
      PyArray_SIZE(asArray(vector)) < count)
    throw Error("the arrays of this sparse operand do not fit each other or its shape");
  return static_cast<const T *>(PyArray_DATA(asArray(vector)));
}

/// Calls `make(T(), I())` with the types of the values and of the indices. The runtime checks every
/// index.
api::SparseValue makeSparse(nb::handle values, nb::handle indices, const auto &make) {
  const auto withIndex = [&](auto real) {
    return holds<int32_t>(indices) ? make(real, int32_t{}) : make(real, int64_t{});
  };
  return holds<float>(values) ? withIndex(float{}) : withIndex(double{});
}

SparseOperand borrowCompressed(bool byRows, Index rows, Index columns, nb::handle offsets,
                               nb::handle indices, nb::handle values) {
  const auto make = [&]<class T, class I>(T, I) {
    const Index lines = byRows ? rows : columns;
    const I *starts = getElements<I>(offsets, lines + 1);
    return api::SparseValue(SparseTensor<T, I>::borrowCompressed(
        byRows ? Format::csr() : Format::csc(), rows, columns, starts,
        getElements<I>(indices, starts[lines]), getElements<T>(values, starts[lines])));
  };
  return {makeSparse(values, indices, make), byRows ? "CSR" : "CSC",
          nb::make_tuple(offsets, indices, values)};
}

SparseOperand borrowCoordinates(const std::vector<Index> &extents, const nb::tuple &indices,
                                nb::handle values) {
  const auto make = [&]<class T, class I>(T, I) {
    const auto count = static_cast<Index>(nb::len(values));
    std::vector<const I *> modes;
    for (const nb::handle mode : indices)
      modes.push_back(getElements<I>(mode, count));
    return api::SparseValue(SparseTensor<T, I>::borrowCoordinates(extents, count, modes,
                                                                  getElements<T>(values, count)));
  };
  return {makeSparse(values, indices[0], make), "Sparse", nb::make_tuple(indices, values)};
}

template <class T>
nb::object copyVector(const T *elements, Index count) {
  nb::object vector = own(PyArray_SimpleNew(1, &count, typeNumber<T>));
  std::copy_n(elements, count, static_cast<T *>(PyArray_DATA(asArray(vector))));
  return vector;
}

/// What SciPy's constructors take: the arrays of CSR for a matrix, and else those of COO.
nb::tuple copyArrays(const SparseOperand &sparse) {
  return sparse.value.visit([](const auto &tensor) {
    const bool isMatrix = tensor.order() == 2;
    const Format format = isMatrix ? Format::csr() : Format::coo(Modes::ascending(tensor.order()));
    withoutGil([&] { tensor.convertTo(format); });
    const auto [levels, values] = tensor.arrays(format);
    const nb::object data = copyVector(values, levels.entries);
    if (isMatrix)
      return nb::make_tuple(data, copyVector(levels.indices[1], levels.entries),
                            copyVector(levels.offsets[0], tensor.extent(0) + 1));
    nb::list indices;
    for (size_t mode = 0; mode < tensor.order(); ++mode)
      indices.append(copyVector(levels.indices[mode], levels.entries));
    return nb::make_tuple(data, nb::tuple(indices));
  });
}

} // namespace

std::string SparseOperand::describe() const {
  return fmt::format("{} {} {} {} {}", format, value.extents(), elementBytes(value.type()),
                     value.isWide(), std::bit_width(static_cast<size_t>(value.nonzeros())));
}

SparseOperand *asSparse(nb::handle value) {
  return nb::isinstance<SparseOperand>(value) ? &nb::cast<SparseOperand &>(value) : nullptr;
}

int getTypeNumber(ElementType type) {
  return visitElement(type, []<class T>(T) { return typeNumber<T>; });
}

api::InputValue borrow(nb::handle value) {
  if (const SparseOperand *sparse = asSparse(value))
    return sparse->value;
  if (!holds<float>(value) && !holds<double>(value))
    throw nb::type_error("expected a contiguous array of floats");
  PyArrayObject *array = asArray(value);
  const Index *extents = PyArray_DIMS(array);
  const bool isByRows = PyArray_NDIM(array) > 1 && PyArray_IS_C_CONTIGUOUS(array);
  return Array::borrow(PyArray_DATA(array), {extents, extents + PyArray_NDIM(array)},
                       holds<float>(value) ? ElementType::F32 : ElementType::F64,
                       isByRows ? Layout::RowMajor : Layout::ColumnMajor);
}

std::map<std::string, api::InputValue> borrowAll(const nb::dict &values) {
  std::map<std::string, api::InputValue> borrowed;
  for (const auto [name, value] : values)
    borrowed.emplace(nb::cast<std::string>(name), borrow(value));
  return borrowed;
}

nb::object toNumPy(Array array, nb::handle owner) {
  const int flags = array.layout() == Layout::RowMajor ? NPY_ARRAY_CARRAY : NPY_ARRAY_FARRAY;
  nb::object result =
      own(PyArray_New(&PyArray_Type, static_cast<int>(array.rank()), array.extents().data(),
                      getTypeNumber(array.type()), nullptr, array.data(), 0, flags, nullptr));
  nb::object base = array.isBorrowed()
                        ? nb::borrow(owner)
                        : nb::capsule(new Array(std::move(array)), [](void *held) noexcept {
                            delete static_cast<Array *>(held);
                          });
  if (PyArray_SetBaseObject(asArray(result), base.release().ptr()) != 0)
    throw nb::python_error();
  return result;
}

void bindSparse(nb::module_ &module) {
  nb::class_<SparseOperand>(module, "Sparse")
      .def_static("compressed", &borrowCompressed)
      .def_static("coordinates", &borrowCoordinates)
      .def_rw("format", &SparseOperand::format)
      .def_prop_ro(
          "shape",
          [](const SparseOperand &self) { return nb::tuple(nb::cast(self.value.extents())); })
      .def_prop_ro("dtype",
                   [](const SparseOperand &self) {
                     return own(reinterpret_cast<PyObject *>(
                         PyArray_DescrFromType(getTypeNumber(self.value.type()))));
                   })
      .def("describe", &SparseOperand::describe)
      .def("copy_arrays", &copyArrays);
}

} // namespace texc::python
