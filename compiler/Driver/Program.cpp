#include "compiler/Driver/Program.h"

#include "compiler/Driver/HlsTarget.h"
#include "compiler/Driver/Inspect/Inspect.h"
#include "compiler/Frontend/Frontend.h"
#include "compiler/Pipelines/Pipelines.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/Pass/PassManager.h"

#include <fmt/core.h>

namespace texc::driver {
namespace {

mlir::Operation *getFunction(mlir::ModuleOp module) { return &module.getBody()->front(); }

std::string print(mlir::ModuleOp module) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  module.print(stream);
  return llvm::StringRef(text).rtrim().str() + "\n";
}

} // namespace

struct Program::State {
  mlir::ModuleOp getPlanned() {
    if (planned)
      return *planned;
    mlir::OwningOpRef<mlir::ModuleOp> module = written->clone();
    mlir::PassManager passes(&context);
    pipelines::buildPipeline(passes, options);
    if (mlir::failed(passes.run(*module)))
      throw Reported();
    planned = std::move(module);
    return *planned;
  }

  pipelines::Options options;
  frontend::Options frontend;
  llvm::SourceMgr sources;
  /// The source and what it includes.
  std::vector<std::string> files;
  mlir::MLIRContext context{mlir::MLIRContext::Threading::DISABLED};
  mlir::SourceMgrDiagnosticHandler diagnostics{sources, &context};
  mlir::OwningOpRef<mlir::ModuleOp> written;
  mlir::OwningOpRef<mlir::ModuleOp> planned;
};

Program::Program(const CompileOptions &options) : state(std::make_unique<State>()) {
  auto buffer = options.text ? llvm::MemoryBuffer::getMemBufferCopy(*options.text, options.file)
                             : llvm::MemoryBuffer::getFileOrSTDIN(options.file);
  if (!buffer)
    throw Error(fmt::format("cannot read '{}': {}", options.file, buffer.getError().message()));
  state->sources.AddNewSourceBuffer(std::move(*buffer), llvm::SMLoc());
  state->options = options.pipeline;
  state->frontend = options.frontend;

  mlir::DialectRegistry registry;
  pipelines::registerDialects(registry);
  state->context.appendDialectRegistry(registry);
  state->context.printOpOnDiagnostic(false);
  state->written = frontend::translate(state->sources, state->context, options.frontend,
                                       llvm::errs(), &state->files);
  if (!state->written)
    throw Reported();
}

Program::~Program() = default;

std::string Program::getFileName() const {
  return state->sources.getMemoryBuffer(state->sources.getMainFileID())
      ->getBufferIdentifier()
      .str();
}

Destinations Program::protectInputs(const CompileOptions &options) const {
  Destinations destinations;
  destinations.addInput(options.file == "-" ? "/dev/stdin" : options.file, "the program");
  for (const std::string &file : state->files)
    destinations.addInput(file, "a file that the program includes");
  for (const llvm::StringRef binding : options.bindings) {
    const auto [name, value] = binding.split('=');
    destinations.addInput(value.str(), "the value of " + name.str(), name.str());
  }
  destinations.addInput(options.tuningStore, "the tuning store");
  return destinations;
}

std::string Program::getText() const {
  return state->sources.getMemoryBuffer(state->sources.getMainFileID())->getBuffer().str();
}

Signature Program::getSignature() const {
  return readSignature(getWrittenFunction(), state->sources);
}

mlir::Operation *Program::getWrittenFunction() const { return getFunction(*state->written); }

std::string Program::printWritten() const { return print(*state->written); }

std::string Program::printSource(bool asLatex) const {
  return frontend::reprint(state->sources, state->frontend,
                           asLatex ? frontend::Syntax::Latex : frontend::Syntax::Plain);
}

void Program::planFor(const Arguments &arguments) {
  std::map<std::string, Index> sizes = arguments.runTimeSizes;
  std::erase_if(sizes,
                [&](const auto &size) { return state->frontend.sizes.contains(size.first); });
  writeSizes(getWrittenFunction(), sizes);
  writeNonzeros(getWrittenFunction(), arguments);
  if (state->options.usesHlsKernel())
    writeRowLengths(getWrittenFunction(), arguments);
  state->planned = nullptr;
}

void Program::planOnlyFor(const Arguments &arguments) {
  planFor(arguments);
  state->options.areSizesKnown = llvm::none_of(arguments.runTimeSizes, [&](const auto &size) {
    return state->frontend.sizes.contains(size.first);
  });
}

Plan Program::getPlan() {
  Plan plan = readPlan(getFunction(state->getPlanned()), state->sources);
  plan.naiveFlops = countNaiveFlops(getWrittenFunction());
  return plan;
}

std::string Program::printPlanned() { return print(state->getPlanned()); }

cpp::Program Program::emit(llvm::StringRef headerName) {
  if (state->options.target == pipelines::Target::Hls)
    throw Error("--target=hls is only for compiling and for 'texc explain'; --spmv=hls runs the "
                "same kernel on this machine");
  std::optional<cpp::Program> code = cpp::emit(getFunction(state->getPlanned()), headerName);
  if (!code)
    throw Reported();
  return std::move(*code);
}

hls::Files Program::emitHls(const Arguments &arguments, const hls::Board &board) {
  mlir::Operation *function = getFunction(state->getPlanned());
  std::optional<hls::Files> files = hls::emit(function, collectHlsData(arguments), board);
  if (!files)
    throw Reported();
  return std::move(*files);
}

} // namespace texc::driver
