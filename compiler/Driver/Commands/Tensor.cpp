// `texc tensor stats`, `convert` and `reorder`.
#include "compiler/Api/Support/Text.h"
#include "compiler/Driver/Commands/Commands.h"
#include "compiler/Driver/Tensor/Drawing.h"
#include "compiler/Driver/Tensor/Report.h"
#include "texc/parallel.hpp"
#include "texc/sparse/reorder.hpp"

#include <fmt/ranges.h>

#include <chrono>
#include <ostream>

namespace texc::driver {
namespace {

const std::vector<std::pair<llvm::StringRef, Ordering>> orderings{{"none", Ordering::None},
                                                                  {"lexi", Ordering::Lexi},
                                                                  {"bfs-mcs", Ordering::BfsMcs},
                                                                  {"random", Ordering::Random}};

void addReadOptions(CommandLine &line, TnsOptions &options) {
  line.option(
      "--tns", "DIALECT,BASE",
      "How to read a .tns file: frostt, parti, mlir, sptensor or comet, and 0-based or 1-based. "
      "Either may be left out, and is then inferred.",
      [&](llvm::StringRef value) { options = parseTnsOptions(value); });
  line.option("--threads", "N", "Use N threads. Default: every core.", [](llvm::StringRef value) {
    setThreads(static_cast<int>(CommandLine::parseInteger(value, 1, 1024)));
  });
}

void addOrderingOptions(CommandLine &line, OrderingOptions &options, llvm::StringRef help) {
  line.choice("--reorder", help, options.ordering, orderings);
  line.integer("--iterations", "The sweeps of Lexi-Order. Default: 5.", options.iterations, 1,
               1000);
  line.integer("--seed", "The seed of the random ordering. Default: 0.", options.seed, 0,
               INT64_MAX);
}

/// An input and an output, which may follow it or `-o`.
struct Transfer {
  std::string input;
  TnsOptions inputOptions;
  std::string output;
  TnsOptions outputOptions;
};

Transfer parseTransfer(CommandLine &line) {
  Transfer transfer;
  line.text("-o", "OUT", "The file to write; it may also just follow IN.", transfer.output);
  line.option("--output-tns", "DIALECT,BASE", "How to write a .tns file. Default: frostt,1-based.",
              [&](llvm::StringRef value) { transfer.outputOptions = parseTnsOptions(value); });
  addReadOptions(line, transfer.inputOptions);
  std::vector<std::string> files = line.parse();
  if (!transfer.output.empty())
    files.push_back(transfer.output);
  if (files.size() != 2)
    line.fail("expected one file to read and one to write");
  transfer.input = files[0];
  transfer.output = files[1];
  return transfer;
}

/// Throws unless `output`, if it names a file, may be written.
Destinations claimBeside(const std::string &input, const std::string &output) {
  Destinations destinations;
  destinations.addInput(input, "the input");
  if (!output.empty() && output != "-")
    destinations.claim(output);
  return destinations;
}

size_t getOrder(const AnyTensor &tensor) {
  return std::visit([](const auto &typed) { return typed.order(); }, tensor);
}

int getBlockBits(const AnyTensor &tensor) { return Format::hicoo(getOrder(tensor)).blockBits; }

SparseStatistics getStatistics(const AnyTensor &tensor, int blockBits) {
  return std::visit([&](const auto &typed) { return statistics(typed, blockBits); }, tensor);
}

struct Renumbered {
  AnyTensor tensor;
  std::vector<std::vector<Index>> newIndices;
  std::string ordering;
  double seconds;
};

Renumbered renumber(const AnyTensor &tensor, const OrderingOptions &options) {
  const auto start = std::chrono::steady_clock::now();
  const auto name =
      std::ranges::find(orderings, options.ordering, &std::pair<llvm::StringRef, Ordering>::second);
  const auto run = [&](const auto &typed) {
    const auto reordered = reorder(typed, options);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    Renumbered result{reordered.tensor, {}, name->first.str(), taken.count()};
    for (const auto &mode : reordered.newIndices)
      result.newIndices.emplace_back(mode.begin(), mode.end());
    return result;
  };
  return std::visit(run, tensor);
}

int parseBlockBits(llvm::StringRef text) {
  const auto size = static_cast<unsigned>(CommandLine::parseInteger(text, 2, 256));
  if (!std::has_single_bit(size))
    throw Error(fmt::format("{} is not a power of two", size));
  return std::countr_zero(size);
}

Plane parsePlane(llvm::StringRef text) {
  const auto [down, across] = text.split(',');
  Plane plane;
  if (down.getAsInteger(10, plane.down) || across.getAsInteger(10, plane.across) ||
      plane.down == plane.across)
    throw Error(fmt::format("expected two different modes, as in 0,2, but found '{}'", text.str()));
  return plane;
}

} // namespace

void tensorStats(CommandLine &line) {
  bool json = false;
  bool draw = false;
  std::string picture;
  std::optional<Plane> plane;
  std::optional<int> givenBits;
  OrderingOptions ordering{Ordering::None};
  TnsOptions options;
  line.flag("--json", "Print JSON.", json);
  line.option("--block-size", "N",
              "The width of HiCOO's blocks, a power of two up to 256. Default: the compiler's, "
              "which is 128 at orders 3 and 4.",
              [&](llvm::StringRef value) { givenBits = parseBlockBits(value); });
  addOrderingOptions(line, ordering, "Also report, and draw, the tensor after this reordering.");
  line.flag("--draw", "Draw the nonzero pattern in characters.", draw);
  line.text("--png", "FILE", "Draw the nonzero pattern to a PNG file.", picture);
  line.option("--modes", "M,N", "The modes that run down and across a drawing. Default: 0,1.",
              [&](llvm::StringRef value) { plane = parsePlane(value); });
  addReadOptions(line, options);
  const std::vector<std::string> files = line.parse();
  if (files.size() != 1)
    line.fail("expected one file");
  if (json && draw)
    line.fail("--draw would spoil the JSON; use --png");

  claimBeside(files[0], picture);
  const TensorFile file = readTensorFile(files[0], options);
  if (const size_t order = getOrder(file.tensor);
      plane && std::max(plane->down, plane->across) >= order)
    throw Error(fmt::format("--modes: the tensor has only the modes 0 to {}", order - 1));
  const int blockBits = givenBits.value_or(getBlockBits(file.tensor));
  std::vector<Survey> surveys{{"none", getStatistics(file.tensor, blockBits)}};
  std::vector<Panel> panels{{"as read", file.tensor}};
  if (ordering.ordering != Ordering::None) {
    const Renumbered after = renumber(file.tensor, ordering);
    surveys.push_back({after.ordering, getStatistics(after.tensor, blockBits), after.seconds});
    panels.push_back({"after " + after.ordering, after.tensor});
  }

  if (!picture.empty())
    writeOutput(picture, drawPng(panels, plane.value_or(Plane())));
  fmt::print("{}", (json ? reportAsJson : reportAsText)(file, surveys, blockBits));
  if (draw)
    fmt::print("\n{}", drawText(panels, plane.value_or(Plane())));
}

void tensorConvert(CommandLine &line) {
  const Transfer transfer = parseTransfer(line);
  const TensorTarget target(transfer.output, transfer.outputOptions);
  claimBeside(transfer.input, transfer.output);
  OutputFiles files;
  target.add(files, readTensorFile(transfer.input, transfer.inputOptions).tensor);
  files.commit();
}

void tensorReorder(CommandLine &line) {
  OrderingOptions ordering;
  addOrderingOptions(line, ordering, "The method. Default: lexi.");
  const Transfer transfer = parseTransfer(line);
  if (transfer.output == "-")
    line.fail("the permutations are written beside OUT, so it must be a file");
  const TensorTarget target(transfer.output, transfer.outputOptions);
  Destinations destinations = claimBeside(transfer.input, transfer.output);
  const AnyTensor before = readTensorFile(transfer.input, transfer.inputOptions).tensor;
  std::vector<std::string> names{transfer.output};
  for (size_t mode = 0; mode < getOrder(before); ++mode)
    destinations.claim(names.emplace_back(fmt::format("{}.mode{}.perm", target.getStem(), mode)));
  const Renumbered after = renumber(before, ordering);

  OutputFiles files;
  target.add(files, after.tensor);
  for (const auto [mode, newIndices] : llvm::enumerate(after.newIndices)) {
    files.add(names[mode + 1], [&](std::ostream &stream) {
      for (const Index index : newIndices)
        stream << index + target.getBase() << '\n';
    });
  }
  const int blockBits = getBlockBits(before);
  const double ratioBefore = getStatistics(before, blockBits).blockRatio();
  const double ratioAfter = getStatistics(after.tensor, blockBits).blockRatio();
  files.commit();
  fmt::print("{} took {}; the block ratio with blocks of {} went from {:.3f} to {:.3f}\nwrote {}\n",
             after.ordering, formatSeconds(after.seconds), 1 << blockBits, ratioBefore, ratioAfter,
             fmt::join(names, ", "));
}

} // namespace texc::driver
