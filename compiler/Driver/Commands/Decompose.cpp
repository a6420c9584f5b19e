// `texc cp` and `texc tucker`: from files to the library's decompositions, and back.
#include "compiler/Api/Decomposition.h"
#include "compiler/Driver/Commands/Commands.h"
#include "compiler/Driver/Decomposition/ModelFolder.h"
#include "compiler/Driver/Decomposition/Operands.h"
#include "compiler/Driver/Files/OutputFiles.h"
#include "compiler/Driver/Support/Messages.h"
#include "texc/npy.hpp"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

#include <fmt/core.h>

#include <cmath>

namespace fs = std::filesystem;

namespace texc::driver {
namespace {

struct Request : DecompositionOptions {
  std::string folder;
  std::string start;
  std::string mask;
  TnsOptions tns;
  bool printsProgram = false;
  bool json = false;
};

void addOptions(CommandLine &line, Request &request) {
  const Method method = request.method;
  line.option("--rank", method == Method::Cp ? "R" : "R1,R2,...",
              method == Method::Cp ? "The number of components."
                                   : "The extents of the core; one number serves every mode.",
              [&request, method](llvm::StringRef list) {
                request.ranks.clear();
                for (const llvm::StringRef rank : llvm::split(list, ','))
                  request.ranks.push_back(CommandLine::parseInteger(rank, 1, Request::mostRank));
                if (method == Method::Cp && request.ranks.size() > 1)
                  throw Error("a CP model has one rank for all its modes");
              });
  line.text("-o", "DIR", "Write the model to .npy files in DIR. Without it, only the fit is shown.",
            request.folder);
  line.integer("--iterations", fmt::format("The most iterations. Default: {}.", request.iterations),
               request.iterations, 1, Request::mostIterations);
  line.option(
      "--tolerance", "X",
      fmt::format("Stop once the fit changes by less than X. Default: {}.", request.tolerance),
      [&request](llvm::StringRef text) {
        if (!llvm::to_float(text, request.tolerance) || !std::isfinite(request.tolerance) ||
            request.tolerance < 0)
          throw Error(fmt::format("'{}' is not a number of 0 or more", text.str()));
      });
  line.integer("--seed", "The seed of the random start. Default: 0.", request.seed, 0,
               std::numeric_limits<int64_t>::max());
  line.text("--init", "DIR", "Start from DIR/factor1.npy and so on, as -o writes them.",
            request.start);
  line.text("--mask", "FILE",
            "Fit only the elements at which the tensor in FILE is 1, and not those where it is 0.",
            request.mask);
  line.flag("--non-negative", "Keep every element of the model at 0 or above.",
            request.isNonNegative);
  line.option("--tns", "DIALECT,BASE", "How to read a .tns file, as for 'texc run'.",
              [&request](llvm::StringRef value) { request.tns = parseTnsOptions(value); });
  line.flag("--print-program", "Print the program instead of running it.", request.printsProgram);
  line.flag("--json", "Print the fit and the time of each iteration as JSON.", request.json);
}

/// Throws unless the model can be written with no loss but that of an earlier model.
void claimFolder(const Request &request, const std::set<std::string> &names,
                 Destinations destinations) {
  if (request.folder.empty())
    return;
  for (const fs::path &file : listModelFiles(request.start))
    destinations.addInput(file, "the initial model");
  for (const std::string &name : names)
    destinations.claim(fs::path(request.folder) / (name + ".npy"));
  for (const fs::path &file : findLeftovers(request.folder, names))
    destinations.claim(file);
}

/// Returns a line for each file that it has changed.
std::string writeModel(const fs::path &folder, const Model &model) {
  std::string written;
  OutputFiles files;
  std::set<std::string> names;
  for (const auto &part : model.parts) {
    const fs::path path = folder / (part.first + ".npy");
    files.add(path, [&](std::ostream &stream) { writeNpy(stream, part.second); });
    written += fmt::format("{} ({}) -> {}\n", part.first, describeShape(part.second.extents()),
                           path.string());
    names.insert(part.first);
  }
  for (const fs::path &file : findLeftovers(folder, names)) {
    files.remove(file);
    written += fmt::format("removed {}, of the earlier model\n", file.string());
  }
  files.commit();
  return written;
}

void report(const Request &request, const Model &model) {
  if (!model.hasConverged && request.tolerance > 0)
    warn(fmt::format("the fit did not converge: its last change was not below {}",
                     request.tolerance));
  const std::string written = request.folder.empty() ? "" : writeModel(request.folder, model);
  const size_t count = model.fits.size();
  if (!request.json)
    return fmt::print("fit {:.10f} after {} iteration{}\n{}", model.fits.back(), count,
                      count == 1 ? "" : "s", written);
  const llvm::json::Value summary =
      llvm::json::Object{{"fit", model.fits.back()},        {"iterations", count},
                         {"converged", model.hasConverged}, {"fits", model.fits},
                         {"seconds", model.seconds},        {"setup_seconds", model.setupSeconds}};
  fmt::print("{}\n", llvm::formatv("{0:2}", summary).str());
}

void decompose(CommandLine &line, Method method) {
  Request request;
  request.method = method;
  addOptions(line, request);
  const CompileOptions options = parseCompileOptions(line, Bindings::Refused);
  requireCpu(options, "'texc cp' and 'texc tucker'");
  if (request.ranks.empty())
    line.fail("--rank is missing");
  if (options.testsCode)
    line.fail(
        "--testing is not for a decomposition; 'texc check' takes what --print-program prints");
  requireFolder(request.folder);
  Destinations destinations;
  destinations.addInput(options.file, "the tensor");
  destinations.addInput(request.mask, "the mask");
  destinations.addInput(options.storeFile, "the tuning store");

  if (!request.start.empty())
    request.getStart = [&](const std::string &part) {
      return readArray(fs::path(request.start) / (part + ".npy"));
    };
  request.onProgress = [](const std::string &text) { fmt::print(stderr, "{}\n", text); };
  auto [tensor, mask] =
      readTensor(options.file, request.mask, options.getElementType(), request.tns);
  Decomposition decomposition(std::move(tensor), std::move(mask), request, options);
  if (request.printsProgram)
    return fmt::print("{}", decomposition.getText());
  claimFolder(request, decomposition.getPartNames(), std::move(destinations));
  report(request, decomposition.fit(options.build, /*wantsParts=*/!request.folder.empty()));
}

} // namespace

void cp(CommandLine &line) { decompose(line, Method::Cp); }

void tucker(CommandLine &line) { decompose(line, Method::Tucker); }

} // namespace texc::driver
