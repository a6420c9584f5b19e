// The way of a repeated call. Python decides how a call is made, and leaves a `Shortcut` here. A
// later call whose arguments look the same, in all but their addresses and the values of scalars,
// takes that and runs no Python.
#include "python/native/Results.h"
#include "python/native/Variant.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

namespace texc::python {
namespace {

llvm::StringRef getText(nb::handle text) {
  Py_ssize_t length = 0;
  const char *bytes = PyUnicode_AsUTF8AndSize(text.ptr(), &length);
  if (!bytes)
    throw nb::python_error();
  return {bytes, static_cast<size_t>(length)};
}

/// The arguments of a call, and all that can be seen of them without their elements.
class Appearance {
public:
  /// The values of the keywords in `sizes` count too.
  Appearance(const nb::tuple &positional, const nb::dict &keywords,
             const llvm::StringSet<> &sizes) {
    for (const nb::handle value : positional)
      addArgument(value, /*isSize=*/false);
    for (const auto [name, value] : keywords) {
      addText('=', getText(name));
      addArgument(value, !sizes.empty() && sizes.contains(getText(name)));
    }
  }

  llvm::SmallVector<nb::handle, 16> arguments;
  llvm::SmallString<1024> key;
  /// False if an argument is of a type that only Python can look into.
  bool isComplete = true;

private:
  void addBytes(const void *bytes, size_t count) {
    key.append({static_cast<const char *>(bytes), count});
  }

  template <class... Fields>
  void add(char tag, Fields... fields) {
    key.push_back(tag);
    (addBytes(static_cast<const void *>(&fields), sizeof(Fields)), ...);
  }

  void addText(char tag, llvm::StringRef text) {
    add(tag, text.size());
    key += text;
  }

  void addArgument(nb::handle value, bool isSize) {
    constexpr size_t longestList = 64;
    arguments.push_back(value);
    if (!PyList_CheckExact(value.ptr()) && !PyTuple_CheckExact(value.ptr()))
      return addValue(value, isSize);
    const std::span items(PySequence_Fast_ITEMS(value.ptr()),
                          PySequence_Fast_GET_SIZE(value.ptr()));
    isComplete &= items.size() <= longestList;
    add(PyList_CheckExact(value.ptr()) ? '[' : '(', items.size());
    for (PyObject *item : items.first(isComplete ? items.size() : 0))
      addValue(item, /*isSize=*/true);
  }

  void addValue(nb::handle value, bool isSize) {
    PyObject *object = value.ptr();
    if (PyArrayObject *array = asArray(value)) {
      const auto rank = static_cast<size_t>(PyArray_NDIM(array));
      add('a', rank, PyArray_TYPE(array), PyArray_ISBEHAVED_RO(array), PyArray_ISWRITEABLE(array));
      addBytes(PyArray_DIMS(array), rank * sizeof(npy_intp));
      addBytes(PyArray_STRIDES(array), rank * sizeof(npy_intp));
      isComplete &= !isSize || rank > 0 || PyArray_ISFLOAT(array);
    } else if (PyLong_CheckExact(object)) {
      int overflow = 0;
      const auto number = PyLong_AsLongLongAndOverflow(object, &overflow);
      add('i', isSize ? number : 0);
      isComplete &= overflow == 0;
    } else if (PyFloat_CheckExact(object) || Py_IS_TYPE(object, &PyDoubleArrType_Type) ||
               Py_IS_TYPE(object, &PyFloatArrType_Type)) {
      add('f', reinterpret_cast<uintptr_t>(Py_TYPE(object)));
    } else if (PyUnicode_CheckExact(object)) {
      addText('s', getText(value));
    } else if (value.is_none() || object == Py_Ellipsis || PyBool_Check(object) ||
               (PyType_Check(object) && !PyType_HasFeature(reinterpret_cast<PyTypeObject *>(object),
                                                           Py_TPFLAGS_HEAPTYPE))) {
      add('o', reinterpret_cast<uintptr_t>(object));
    } else if (PyArray_DescrCheck(object)) {
      const auto *type = reinterpret_cast<PyArray_Descr *>(object);
      add('d', type->type_num, type->byteorder);
    } else if (const SparseOperand *sparse = asSparse(value)) {
      addText('p', sparse->describe());
    } else {
      isComplete = false;
    }
  }
};

/// The position of an argument, counting the keywords after the others, and that of an item in it
/// or -1.
using Place = std::pair<size_t, Py_ssize_t>;

nb::handle find(const Appearance &call, Place place) {
  const nb::handle argument = call.arguments[place.first];
  return place.second < 0 ? argument : PySequence_Fast_ITEMS(argument.ptr())[place.second];
}

/// Where the operand of one slot comes from.
struct Route {
  /// That of its value on entry.
  std::optional<Place> source;
  /// That of the array to write. Without one, an output is a new array of this shape.
  std::optional<Place> target;
  std::vector<npy_intp> extents = {};
  std::vector<npy_intp> strides = {};
};

struct Shortcut {
  nb::object owner;
  const Variant *variant;
  std::vector<Route> routes;
  /// The slots of the results, and the named tuple for several.
  std::vector<size_t> results;
  nb::object resultType;
};

/// One call by a shortcut.
class Passage {
public:
  Passage(const Shortcut &shortcut, const Appearance &call)
      : shortcut(shortcut), slots(shortcut.variant->getSlots()), call(call), numbers(slots.size()),
        sources(slots.size()), outputs(slots.size()) {
    for (const auto [position, route] : llvm::enumerate(shortcut.routes))
      if (route.source)
        sources[position] = locate(find(call, *route.source), position);
  }

  /// Whether an array to be written shares memory with anything but its own old value.
  bool hasOverlap() const {
    for (const auto [position, route] : llvm::enumerate(shortcut.routes))
      for (size_t other = 0; route.target && other < slots.size(); ++other) {
        const void *target = getData(*route.target);
        const auto overlaps = [&, position = position](const void *data) {
          const auto mine = reinterpret_cast<uintptr_t>(target);
          const auto theirs = reinterpret_cast<uintptr_t>(data);
          return mine < theirs + slots[other].bytes && theirs < mine + slots[position].bytes;
        };
        const std::optional<Place> &also = shortcut.routes[other].target;
        if (other == position ? sources[other] != target && overlaps(sources[other])
                              : overlaps(sources[other]) || (also && overlaps(getData(*also))))
          return true;
      }
    return false;
  }

  nb::object run() {
    llvm::SmallVector<api::Borrowed, 16> operands;
    for (const auto [position, slot] : llvm::enumerate(slots))
      operands.push_back(
          slot.lend(slot.role == cpp::Role::Input ? sources[position] : openOutput(position)));
    shortcut.variant->call(operands);
    if (shortcut.results.size() == 1)
      return getResult(shortcut.results.front());
    nb::list results;
    for (const size_t position : shortcut.results)
      results.append(getResult(position));
    return own(PyTuple_Type.tp_new(reinterpret_cast<PyTypeObject *>(shortcut.resultType.ptr()),
                                   nb::make_tuple(results).ptr(), nullptr));
  }

private:
  void *getData(Place place) const { return PyArray_DATA(asArray(find(call, place))); }

  void *locate(nb::handle value, size_t position) {
    if (PyArrayObject *array = asArray(value))
      return PyArray_DATA(array);
    if (slots[position].sparse)
      return asSparse(value)->value.data();
    visitElement(slots[position].type, [&]<class T>(T) {
      const auto number = static_cast<T>(PyFloat_AsDouble(value.ptr()));
      std::memcpy(&numbers[position], &number, sizeof number);
    });
    return &numbers[position];
  }

  void *openOutput(size_t position) {
    const Route &route = shortcut.routes[position];
    outputs[position] =
        route.target ? nb::borrow(find(call, *route.target))
                     : allocateResult(route.extents, route.strides,
                                      getTypeNumber(slots[position].type), slots[position].bytes);
    void *data = PyArray_DATA(asArray(outputs[position]));
    if (route.source && sources[position] != data)
      std::memcpy(data, sources[position], slots[position].bytes);
    return data;
  }

  /// A new array without dimensions becomes a scalar.
  nb::object getResult(size_t position) {
    nb::object output = std::move(outputs[position]);
    return shortcut.routes[position].target ? output
                                            : own(PyArray_Return(asArray(output.release())));
  }

  const Shortcut &shortcut;
  const std::vector<Variant::Slot> &slots;
  const Appearance &call;
  /// By slot.
  llvm::SmallVector<double, 16> numbers;
  llvm::SmallVector<void *, 16> sources;
  llvm::SmallVector<nb::object, 16> outputs;
};

/// Whether the function finds `operand` where `given` lies, or `given` is a number.
bool isPassedAsGiven(nb::handle operand, nb::handle given) {
  if (!asArray(operand))
    return operand.is(given);
  if (asArray(given))
    return PyArray_DATA(asArray(given)) == PyArray_DATA(asArray(operand));
  return PyArray_NDIM(asArray(operand)) == 0 && PyNumber_Check(given.ptr());
}

/// All of it is guarded by the GIL.
class Dispatcher {
public:
  /// Null if Python has to make the call.
  nb::object attempt(const nb::tuple &positional, const nb::dict &keywords) const {
    const Appearance call(positional, keywords, sizes);
    // Another thread may forget it meanwhile.
    const std::shared_ptr<const Shortcut> shortcut =
        call.isComplete ? shortcuts.lookup(call.key) : nullptr;
    if (!shortcut)
      return {};
    Passage passage(*shortcut, call);
    return passage.hasOverlap() ? nb::object() : passage.run();
  }

  /// `trace` is a `texc._program.Trace`. Nothing is kept if the call needed a copy.
  void remember(const nb::tuple &positional, const nb::dict &keywords, nb::handle trace) {
    constexpr size_t most = 4096;
    for (const nb::handle name : trace.attr("sizes"))
      if (sizes.insert(getText(name)).second)
        shortcuts.clear();
    const Appearance call(positional, keywords, sizes);
    if (!call.isComplete)
      return;
    const nb::object variant = trace.attr("variant");
    Shortcut shortcut{variant,
                      &nb::cast<const Variant &>(variant),
                      {},
                      nb::cast<std::vector<size_t>>(trace.attr("results")),
                      trace.attr("result_type")};
    for (const nb::handle each : trace.attr("routes")) {
      std::optional<Route> route = readRoute(each, call);
      if (!route)
        return;
      shortcut.routes.push_back(std::move(*route));
    }
    if (shortcuts.size() >= most)
      shortcuts.clear();
    shortcuts[call.key] = std::make_shared<const Shortcut>(std::move(shortcut));
  }

private:
  static std::optional<Route> readRoute(nb::handle given, const Appearance &call) {
    Route route{nb::cast<std::optional<Place>>(given.attr("source")),
                nb::cast<std::optional<Place>>(given.attr("target"))};
    if (route.source && !isPassedAsGiven(given.attr("read"), find(call, *route.source)))
      return {};
    const nb::object written = given.attr("written");
    if (written.is_none())
      return route;
    PyArrayObject *array = asArray(written);
    if (!array || (route.target && !written.is(find(call, *route.target))))
      return {};
    route.extents.assign(PyArray_DIMS(array), PyArray_DIMS(array) + PyArray_NDIM(array));
    route.strides.assign(PyArray_STRIDES(array), PyArray_STRIDES(array) + PyArray_NDIM(array));
    return route;
  }

  llvm::StringSet<> sizes;
  llvm::StringMap<std::shared_ptr<const Shortcut>> shortcuts;
};

} // namespace

void bindDispatcher(nb::module_ &module) {
  nb::class_<Dispatcher>(module, "Dispatcher")
      .def(nb::init())
      .def("__call__",
           [](nb::pointer_and_handle<Dispatcher> self, const nb::args &positional,
              const nb::kwargs &keywords) {
             nb::object result = self.p->attempt(positional, keywords);
             return result ? std::move(result) : self.h.attr("_call")(positional, keywords);
           })
      .def("_remember", &Dispatcher::remember);
}

} // namespace texc::python
