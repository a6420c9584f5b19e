#include "compiler/Driver/Commands/Commands.h"
#include "compiler/Driver/Execution/Bind.h"
#include "compiler/Driver/Execution/Executable.h"
#include "compiler/Driver/OutputFiles.h"
#include "compiler/Driver/ShowArray.h"
#include "texc/npy.hpp"

#include <fmt/core.h>

namespace fs = std::filesystem;

namespace texc::driver {
namespace {

fs::path getPath(const fs::path &folder, const std::string &name, const Arguments &arguments) {
  const auto sparse = arguments.sparse.find(name);
  return folder /
         (name + (sparse == arguments.sparse.end() ? ".npy" : sparse->second.getFileExtension()));
}

void writeOutputs(const Signature &signature, const Arguments &arguments, const fs::path &folder) {
  OutputFiles files;
  for (const Operand &output : signature.outputs)
    files.add(getPath(folder, output.name, arguments), [&](std::ostream &stream) {
      if (arguments.sparse.contains(output.name))
        arguments.sparse.at(output.name).write(stream);
      else
        writeNpy(stream, arguments.values.at(output.name));
    });
  files.commit();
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
  if (std::error_code ignored; fs::exists(folder, ignored) && !fs::is_directory(folder, ignored))
    throw Error(fmt::format("-o: '{}' is not a folder", folder));

  Program program(options);
  const Signature signature = program.getSignature();
  Arguments arguments = bindArguments(signature, options.bindings, binding);
  program.planOnlyFor(arguments);
  const Executable executable(program);
  executable(arguments);
  noteFallback();

  if (!folder.empty())
    writeOutputs(signature, arguments, folder);
  for (const Operand &output : signature.outputs) {
    const std::string &name = output.name;
    const std::string destination =
        folder.empty() ? "" : " -> " + getPath(folder, name, arguments).string();
    fmt::print("{}{}\n", name,
               arguments.sparse.contains(name) ? describe(arguments.sparse.at(name), destination)
                                               : describe(arguments.values.at(name), destination));
  }
}

} // namespace texc::driver
