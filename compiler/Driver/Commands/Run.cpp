#include "compiler/Driver/Commands/Check.h"
#include "compiler/Driver/Commands/Commands.h"
#include "compiler/Driver/Files/OutputFiles.h"
#include "compiler/Driver/Support/Messages.h"
#include "compiler/Driver/Support/ShowArray.h"
#include "texc/npy.hpp"

#include <fmt/core.h>

#include <ostream>

namespace fs = std::filesystem;

namespace texc::driver {
namespace {

/// The file of each output. Only the plan says which are sparse.
std::map<std::string, fs::path> claimOutputs(const Signature &signature, const cpp::Program &code,
                                             Destinations destinations, const fs::path &folder) {
  std::map<std::string, fs::path> paths;
  for (const cpp::Parameter &parameter : code.parameters) {
    const std::string &name = parameter.name;
    if (parameter.role == cpp::Role::Input)
      continue;
    const char *sparseExtension = parameter.shape.size() == 2 ? ".mtx" : ".tns";
    paths[name] = folder / (name + (parameter.sparse ? sparseExtension : ".npy"));
    const bool isUpdated = findOperand(signature.inputs, name) != nullptr;
    destinations.claim(paths[name], isUpdated ? name : "");
  }
  return paths;
}

/// `statesBase` keeps a .tns file from being read back with the flag that the inputs needed.
void writeOutputs(const std::map<std::string, fs::path> &paths, const Arguments &arguments,
                  bool statesBase) {
  OutputFiles files;
  for (const auto &[name, path] : paths)
    files.add(path, [&](std::ostream &stream) {
      if (statesBase && path.extension() == ".tns")
        stream << "# texc-base: 1\n";
      if (arguments.sparse.contains(name))
        arguments.sparse.at(name).write(stream);
      else
        writeNpy(stream, arguments.values.at(name));
    });
  files.commit();
}

bool namesBaseZero(const BindOptions &options) {
  return options.tns.base == 0 || std::ranges::any_of(options.tnsByName, [](const auto &named) {
           return named.second.base == 0;
         });
}

/// `destination` is empty if the output was not written.
std::string describe(const Array &array, const std::string &destination) {
  const std::string shape = array.rank() > 0 ? " (" + describeShape(array.extents()) + ")" : "";
  return shape + destination +
         (destination.empty() || isShownWhole(array) ? ":" + showArray(array) : "");
}

std::string describe(const SparseValue &value, const std::string &destination) {
  return fmt::format(" ({}, {} stored){}{}", describeShape(value.extents()), value.nonzeros(),
                     destination, destination.empty() ? ":" + showEntries(value) : "");
}

} // namespace

void run(CommandLine &line) {
  std::string folder;
  line.text("-o", "DIR",
            "Write each output to DIR/NAME.npy, or if sparse to .mtx or .tns. Without it, outputs "
            "are only shown.",
            folder);
  BindOptions binding;
  addBindOptions(line, binding);
  const CompileOptions options = parseCompileOptions(line, Bindings::Allowed);
  requireFolder(folder);

  const Program written = Program::fromFile(options.file, options);
  const Signature signature = written.getSignature();
  Arguments arguments = bindArguments(signature, options.bindings, binding);
  const Program program = written.specialize(arguments, Sizes::Only);
  std::map<std::string, fs::path> paths;
  if (!folder.empty())
    paths = claimOutputs(signature, program.emit(), protectInputs(program, options), folder);
  testIfAsked(written, options);
  const Executable executable(program, options.build);
  const Convergence convergence = executable(arguments);
  noteFallback();
  if (!convergence)
    warn(describeUnmet(convergence));

  writeOutputs(paths, arguments, namesBaseZero(binding));
  for (const Operand &output : signature.outputs) {
    const std::string &name = output.name;
    const std::string destination = folder.empty() ? "" : " -> " + paths.at(name).string();
    fmt::print("{}{}\n", name,
               arguments.sparse.contains(name) ? describe(arguments.sparse.at(name), destination)
                                               : describe(arguments.values.at(name), destination));
  }
}

} // namespace texc::driver
