#include "compiler/Driver/Tensor/Report.h"

#include "compiler/Api/Support/Text.h"

#include "llvm/Support/JSON.h"

#include <fmt/core.h>

#include <cmath>

namespace texc::driver {
namespace {

/// What no renumbering changes.
struct Summary {
  std::vector<Index> extents;
  Index entries;
  int indexBytes;
  Index zeros = 0;
  double norm = 0;

  double getDensity() const {
    double density = entries;
    for (const Index extent : extents)
      density /= std::max<Index>(extent, 1);
    return density;
  }
};

template <class I>
Summary summarize(const SparseTensor<double, I> &tensor) {
  const auto [levels, values] = tensor.arrays(Format::coo(Modes::ascending(tensor.order())));
  Summary summary{{tensor.shape().begin(), tensor.shape().end()}, levels.entries, sizeof(I)};
  // The square of a double need not fit in one.
  long double squares = 0;
  for (const long double value : std::span(values, levels.entries)) {
    summary.zeros += value == 0;
    squares += value * value;
  }
  summary.norm = static_cast<double>(std::sqrt(squares));
  return summary;
}

Summary summarize(const TensorFile &file) {
  return std::visit([](const auto &typed) { return summarize(typed); }, file.tensor);
}

struct Storage {
  const char *key;
  const char *title;
  double bytes;
};

double getHicooBytes(const Summary &summary, const SparseStatistics &statistics) {
  const double order = summary.extents.size();
  return (summary.indexBytes * (((order + 1) * statistics.blocks) + 1)) +
         ((order + sizeof(double)) * summary.entries);
}

/// With the modes in ascending order, and values in f64.
std::vector<Storage> getStorage(const Summary &summary, const SparseStatistics &statistics) {
  const size_t order = summary.extents.size();
  const double index = summary.indexBytes;
  const double entries = summary.entries;
  const double values = sizeof(double) * entries;
  const double leaves = (index * entries) + values;
  const double fibers = order > 1 ? statistics.nodes[order - 2] : std::min(entries, 1.0);
  const double fiberIndices = index * (order - 1) * fibers;

  double tree = leaves;
  for (size_t level = 0; level + 1 < order; ++level)
    tree += index * ((2.0 * statistics.nodes[level]) + 1);
  double dense = sizeof(double);
  for (const Index extent : summary.extents)
    dense *= extent;
  const double flags = (8 * (std::floor(entries / 64) + 1)) +
                       (index * (std::floor(entries / Fcoo<double, 1>::stretch) + 1));

  std::vector<Storage> storage{{"dense", "dense", dense},
                               {"coo", "COO", (index * order * entries) + values}};
  if (order == 2) {
    storage.push_back({"csr", "CSR", (index * (summary.extents[0] + 1.0)) + leaves});
    storage.push_back({"csc", "CSC", (index * (summary.extents[1] + 1.0)) + leaves});
  }
  storage.insert(
      storage.end(),
      {{"csf", "CSF", tree},
       {"fcoo", "F-COO",
        (index * (statistics.nodes[0] + ((order - 1) * entries))) + flags + values},
       {"hicoo", "HiCOO", getHicooBytes(summary, statistics)},
       {"mode_specific", "mode-specific", fiberIndices + (index * (fibers + 1)) + leaves},
       {"mode_generic", "mode-generic",
        fiberIndices + (sizeof(double) * fibers * summary.extents.back())}});
  return storage;
}

/// JSON has no word for NaN or infinity.
llvm::json::Value toJson(double number) {
  return std::isfinite(number) ? llvm::json::Value(number) : nullptr;
}

void writeBlocks(llvm::json::OStream &json, const Summary &summary, const Survey &survey) {
  json.attribute("blocks", survey.statistics.blocks);
  json.attribute("block_ratio", survey.statistics.blockRatio());
  json.attribute("slice_size_per_block", survey.statistics.blockSliceSize);
  json.attributeObject("storage_bytes", [&] {
    for (const Storage &storage : getStorage(summary, survey.statistics))
      json.attribute(storage.key, toJson(storage.bytes));
  });
}

} // namespace

std::string reportAsText(const TensorFile &file, std::span<const Survey> surveys, int blockBits) {
  const Summary summary = summarize(file);
  const SparseStatistics &statistics = surveys.front().statistics;
  std::string text = fmt::format(
      "file:      {}\nextents:   {}\nnonzeros:  {} (explicit zeros: {}, duplicates summed: {})\n"
      "density:   {:.3g}\nnorm:      {:.9g}\n\nmode       extent  empty slices  largest slice\n",
      file.description, describeShape(summary.extents), summary.entries, summary.zeros,
      file.duplicates, summary.getDensity(), summary.norm);
  for (const auto [mode, slices] : llvm::enumerate(statistics.slices))
    text += fmt::format("{:<4} {:>12} {:>13} {:>14}\n", mode, summary.extents[mode],
                        summary.extents[mode] - slices.occupied, slices.largest);

  text += fmt::format("\nstorage, with f64 and {}-bit indices\n", 8 * summary.indexBytes);
  for (const Storage &storage : getStorage(summary, statistics))
    text += fmt::format("{:<14} {:>12}\n", storage.title, formatBytes(storage.bytes));

  text += fmt::format("\nHiCOO, with blocks of {}\nordering       blocks  block ratio  "
                      "slice size per block      storage\n",
                      1 << blockBits);
  for (const Survey &survey : surveys)
    text += fmt::format("{:<8} {:>12} {:>12.3f} {:>21.3f} {:>12}\n", survey.ordering,
                        survey.statistics.blocks, survey.statistics.blockRatio(),
                        survey.statistics.blockSliceSize,
                        formatBytes(getHicooBytes(summary, survey.statistics)));
  return text;
}

std::string reportAsJson(const TensorFile &file, std::span<const Survey> surveys, int blockBits) {
  const Summary summary = summarize(file);
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::json::OStream json(stream, 2);
  json.object([&] {
    json.attribute("file", file.description);
    json.attribute("load_seconds", file.seconds);
    json.attribute("extents", llvm::json::Array(summary.extents));
    json.attribute("nonzeros", summary.entries);
    json.attribute("explicit_zeros", summary.zeros);
    json.attribute("duplicates", file.duplicates);
    json.attribute("density", summary.getDensity());
    json.attribute("norm", toJson(summary.norm));
    json.attribute("index_bits", 8 * summary.indexBytes);
    json.attributeArray("modes", [&] {
      for (const auto [extent, slices] :
           llvm::zip_equal(summary.extents, surveys.front().statistics.slices))
        json.value(llvm::json::Object{{"empty_slices", extent - slices.occupied},
                                      {"largest_slice", slices.largest}});
    });
    json.attribute("block_size", 1 << blockBits);
    writeBlocks(json, summary, surveys.front());
    json.attributeObject("reordered", [&] {
      for (const Survey &survey : surveys.subspan(1))
        json.attributeObject(survey.ordering, [&] {
          json.attribute("seconds", survey.reorderSeconds);
          writeBlocks(json, summary, survey);
        });
    });
  });
  return text + "\n";
}

} // namespace texc::driver
