#include "compiler/Driver/Commands/Check.h"
#include "compiler/Driver/Commands/Commands.h"
#include "compiler/Driver/Files/OutputFiles.h"
#include "compiler/Driver/Support/Messages.h"
#include "compiler/Target/Cpp/ExternC.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <fmt/core.h>

namespace fs = std::filesystem;

namespace texc::driver {
namespace {

enum class Emit { Cpp, Mlir, Planned, Loops };

/// Whether `output` is a stream, which cannot have a header beside it.
bool isStream(const fs::path &output) {
  return output.empty() || output == "-" || Destination(output).isStream;
}

void writeAsOne(const Program &program, const fs::path &output, bool externC) {
  cpp::Program code = program.emit();
  if (externC)
    cpp::addEntryPoint(code, /*headerName=*/"");
  const auto without = [](llvm::StringRef text, llvm::StringRef line) {
    const auto [before, after] = text.split(line);
    return before.str() + after.ltrim('\n').str();
  };
  writeOutput(output, without(code.header, "#pragma once\n") + "\n" +
                          without(code.source, "#include \"program.hpp\"\n"));
}

fs::path getHeader(fs::path source) { return source.replace_extension(".hpp"); }

fs::path getCHeader(fs::path source) { return source.replace_extension(".h"); }

void claimSourceAndHeader(Destinations &destinations, const fs::path &source, bool externC,
                          const Target &target) {
  if (target.machine.isGpu() && source.extension() != ".cu")
    throw Error(fmt::format("the output '{}' must end in .cu", source.string()));
  if (!target.machine.isGpu() && !llvm::is_contained({".cpp", ".cc", ".cxx"}, source.extension()))
    throw Error(fmt::format("the output '{}' must end in .cpp, .cc or .cxx{}", source.string(),
                            source.extension() == ".cu" ? "; --target=cuda writes CUDA" : ""));
  if (const std::string name = getHeader(source).filename();
      llvm::any_of(name, [](unsigned char c) { return c == '"' || c < ' '; }))
    throw Error(fmt::format("C++ cannot include a header named '{}'; choose an output name without "
                            "double quotes and control characters",
                            name));
  destinations.claim(source);
  destinations.claim(getHeader(source));
  if (externC)
    destinations.claim(getCHeader(source));
}

void writeSourceAndHeader(const Program &program, const fs::path &source, bool externC) {
  cpp::Program code = program.emit(getHeader(source).filename().native());
  OutputFiles files;
  if (const fs::path cHeader = getCHeader(source); externC)
    files.add(cHeader, cpp::addEntryPoint(code, cHeader.filename().native()));
  files.add(getHeader(source), code.header);
  files.add(source, code.source);
  files.commit();
}

void writeProject(Program program, Arguments &arguments, const fs::path &folder,
                  Destinations &destinations) {
  // Planning comes first, so that no data is drawn for a program that the target refuses.
  program.getPlan();
  if (isStream(folder))
    throw Error(fmt::format("--target={} writes several files, so it needs -o DIR",
                            program.getOptions().target->name));
  requireFolder(folder);
  const bool hasMatrix = !arguments.sparse.empty();
  bindRandom(program.getSignature(), arguments, /*seed=*/0);
  if (!hasMatrix) {
    note(fmt::format("the kernel is sized for a random matrix of the declared shape; {}=FILE "
                     "sizes it for yours",
                     arguments.sparse.begin()->first));
    program = program.specialize(arguments, Sizes::Likely);
  }
  const ProjectFiles project = program.emitProject(arguments);
  for (const auto &[name, text] : project)
    destinations.claim(folder / name);
  OutputFiles files;
  for (const auto &[name, text] : project)
    files.add(folder / name, text);
  files.commit();
}

} // namespace

void compile(CommandLine &line) {
  std::string output;
  Emit emit = Emit::Cpp;
  line.text("-o", "PATH", "Write here instead of to standard output.", output);
  line.choice("--emit",
              "What to write: C++ (the default), the front end's IR, the IR of the finished "
              "plan, or that with its loops written out. texc-opt reads each IR.",
              emit,
              {{"cpp", Emit::Cpp},
               {"mlir", Emit::Mlir},
               {"planned", Emit::Planned},
               {"loops", Emit::Loops}});
  bool externC = false;
  line.flag("--extern-c", "Add an entry point NAME_c for C, Fortran and Python, declared in OUT.h.",
            externC);
  BindOptions binding;
  addBindOptions(line, binding);
  const CompileOptions options = parseCompileOptions(line, Bindings::Allowed);
  const bool isProject = options.target->printProject != nullptr;
  if (externC && isProject)
    throw Error(fmt::format("--extern-c is not for --target={}", options.target->name));

  const Program written = Program::fromFile(options.file, options);
  if (externC && std::ranges::any_of(written.getSignature().inputs, &Operand::isSparse))
    requireCpu(options, "--extern-c with a sparse operand");
  Destinations destinations = protectInputs(written, options);
  if (emit == Emit::Cpp && !isProject && !isStream(output))
    claimSourceAndHeader(destinations, output, externC, *options.target);
  else if (!output.empty() && output != "-" && (emit != Emit::Cpp || isStream(output)))
    destinations.claim(output);
  Arguments arguments = bindGiven(written.getSignature(), options.bindings, binding);
  const Program program = written.specialize(arguments, Sizes::Likely);
  testIfAsked(written, options);
  if (emit == Emit::Mlir)
    writeOutput(output, program.printWritten());
  else if (emit == Emit::Planned)
    writeOutput(output, program.printPlanned());
  else if (emit == Emit::Loops)
    writeOutput(output, program.printLoops());
  else if (isProject)
    writeProject(program, arguments, output, destinations);
  else if (isStream(output))
    writeAsOne(program, output, externC);
  else
    writeSourceAndHeader(program, output, externC);
}

} // namespace texc::driver
