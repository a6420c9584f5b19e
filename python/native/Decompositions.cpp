#include "compiler/Api/Decomposition.h"
#include "python/native/Interpreter.h"
#include "python/native/Programs.h"
#include "python/native/Values.h"

#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

namespace texc::python {
namespace {

/// `request` is a `texc._decompositions._Request`, and holds what the result borrows.
api::DecompositionOptions readRequest(nb::handle request) {
  const auto read = [&]<class T>(const char *name, T &field) {
    field = nb::cast<T>(request.attr(name));
  };
  api::DecompositionOptions options;
  options.method =
      nb::cast<bool>(request.attr("is_tucker")) ? api::Method::Tucker : api::Method::Cp;
  read("ranks", options.ranks);
  read("iterations", options.iterations);
  read("tolerance", options.tolerance);
  read("seed", options.seed);
  read("is_non_negative", options.isNonNegative);
  if (const nb::handle start = request.attr("start"); !start.is_none())
    options.getStart = [start](const std::string &part) {
      api::NamedValue value{Array(), part + " of init"};
      withGil([&] { value.value = borrow(start[part.c_str()]); });
      return value;
    };
  if (const nb::handle report = request.attr("report"); !report.is_none())
    options.onProgress = [report](const std::string &line) { withGil([&] { report(line); }); };
  return options;
}

nb::tuple decompose(nb::handle tensor, nb::handle mask, nb::handle request, nb::handle given,
                    bool isSingle) {
  api::NamedValue elements{borrow(tensor), "the tensor"};
  std::optional<api::NamedValue> known;
  if (!mask.is_none())
    known = {borrow(mask), "the mask"};
  const api::DecompositionOptions wanted = readRequest(request);
  api::Options options = readOptions(given, isSingle);
  options.onWarning = [](const Diagnostic &warning) { withGil([&] { warn({&warning, 1}); }); };
  api::Model model;
  withoutGil([&] {
    model = api::Decomposition(std::move(elements), std::move(known), wanted, options)
                .fit({.isHosted = true});
  });
  nb::dict parts;
  for (auto &[name, part] : model.parts)
    parts[name.c_str()] = toNumPy(std::move(part));
  return nb::make_tuple(parts, model.fits, model.hasConverged);
}

} // namespace

void bindDecompositions(nb::module_ &module) {
  module.attr("MOST_RANK") = api::DecompositionOptions::mostRank;
  module.attr("MOST_ITERATIONS") = api::DecompositionOptions::mostIterations;
  module.def("decompose", &decompose, nb::arg("tensor"), nb::arg("mask").none(), nb::arg("request"),
             nb::arg("options"), nb::arg("is_single"));
}

} // namespace texc::python
