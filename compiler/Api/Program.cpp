#include "compiler/Api/Program.h"

#include "compiler/Analysis/Machine.h"
#include "compiler/Api/Inspect/Inspect.h"
#include "compiler/Api/PlanCache.h"
#include "compiler/Api/Tuning/Store.h"
#include "compiler/Frontend/Frontend.h"
#include "compiler/Pipelines/Pipelines.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/Pass/PassManager.h"

#include <fmt/core.h>

#include <mutex>
#include <numeric>

namespace texc::api {
namespace {

using Module = mlir::OwningOpRef<mlir::ModuleOp>;

mlir::Operation *getFunction(mlir::ModuleOp module) { return &module.getBody()->front(); }

std::string printModule(mlir::ModuleOp module, mlir::OpPrintingFlags flags = {}) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  module.print(stream, flags);
  return llvm::StringRef(text).rtrim().str() + "\n";
}

Severity convert(mlir::DiagnosticSeverity severity) {
  if (severity == mlir::DiagnosticSeverity::Error)
    return Severity::Error;
  return severity == mlir::DiagnosticSeverity::Warning ? Severity::Warning : Severity::Note;
}

/// `arguments` has one sparse matrix.
ProjectData collectProjectData(const Arguments &arguments) {
  const SparseValue &matrix = arguments.sparse.begin()->second;
  ProjectData data;
  data.columns = matrix.extents()[1];
  data.offsets.resize(matrix.extents()[0] + 1);
  matrix.forEach([&](std::span<const Index> subscripts, double value) {
    ++data.offsets[subscripts[0] + 1];
    data.indices.push_back(subscripts[1]);
    data.values.push_back(value);
  });
  std::partial_sum(data.offsets.begin(), data.offsets.end(), data.offsets.begin());
  for (const auto &[name, array] : arguments.values) {
    std::vector<double> &elements = data.dense[name];
    elements.reserve(array.size());
    for (Index i = 0; i < array.size(); ++i)
      elements.push_back(array.get(i));
  }
  return data;
}

/// What the programs of one text share.
struct Session {
  Session(std::string_view text, const std::string &name) {
    sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy(text, name), llvm::SMLoc());
    mlir::DialectRegistry registry;
    pipelines::registerDialects(registry);
    context.appendDialectRegistry(registry);
    context.printOpOnDiagnostic(false);
    context.getDiagEngine().registerHandler([this](mlir::Diagnostic &found) { record(found); });
  }

  void record(const mlir::Diagnostic &found) {
    diagnostics.push_back(
        {convert(found.getSeverity()), found.str(), findPlace(found.getLocation(), sources)});
    for (const mlir::Diagnostic &note : found.getNotes())
      record(note);
  }

  /// Guards the rest, and all IR in `context`.
  std::mutex mutex;
  llvm::SourceMgr sources;
  mlir::MLIRContext context{mlir::MLIRContext::Threading::DISABLED};
  /// Those of the step that is running.
  std::vector<Diagnostic> diagnostics;
};

} // namespace

struct Program::State {
  State(std::shared_ptr<Session> session, Options options)
      : session(std::move(session)), options(std::move(options)) {}
  State(const State &) = delete;
  State &operator=(const State &) = delete;

  ~State() {
    const auto guard = lock();
    written = nullptr;
    planned = nullptr;
  }

  std::unique_lock<std::mutex> lock() const { return std::unique_lock(session->mutex); }

  /// Runs `step` under the lock. Its diagnostics are thrown if it returns false, and are otherwise
  /// warnings.
  void run(llvm::function_ref<bool()> step) {
    auto guard = lock();
    session->diagnostics.clear();
    const bool succeeded = step();
    std::vector<Diagnostic> found = std::exchange(session->diagnostics, {});
    if (!succeeded)
      throw SourceError(std::move(found));
    llvm::append_range(warnings, found);
    // The listener may use the program.
    guard.unlock();
    if (options.onWarning)
      llvm::for_each(found, options.onWarning);
  }

  void translate() {
    run([&] {
      written = frontend::translate(session->sources, session->context, options.frontend,
                                    session->diagnostics, &files);
      return static_cast<bool>(written);
    });
  }

  pipelines::Options getPipelineOptions() const {
    pipelines::Options pipeline = options.pipeline;
    if (!pipeline.contraction.recall && !options.tuningStore.empty())
      pipeline.contraction.recall = recallFrom(options.tuningStore, [this](std::string message) {
        session->diagnostics.push_back({Severity::Warning, std::move(message)});
      });
    return pipeline;
  }

  void plan() {
    run([&] {
      if (planned)
        return true;
      const PlanCache cache(*written, options);
      planned = cache.find();
      if (planned)
        return true;
      Module module = written->clone();
      analysis::setMachine(getFunction(*module), options.target->machine);
      mlir::PassManager passes(&session->context);
      options.target->addPasses(passes, getPipelineOptions());
      if (mlir::failed(passes.run(*module)))
        return false;
      planned = std::move(module);
      // A plan that comes with a warning is made again, so that the warning is too.
      if (session->diagnostics.empty())
        cache.keep(*planned);
      return true;
    });
  }

  /// A copy of the plan with its loops written out, or null after an error. Call it within `run`.
  Module lowerToLoops() {
    Module module = planned->clone();
    mlir::PassManager passes(&session->context);
    if (options.target->addLoopPasses)
      options.target->addLoopPasses(passes);
    return mlir::succeeded(passes.run(*module)) ? std::move(module) : nullptr;
  }

  const std::shared_ptr<Session> session;
  const Options options;
  std::vector<std::string> files;
  std::vector<Diagnostic> warnings;
  Module written;
  Module planned;
  /// By the arguments of `emit`.
  std::map<std::pair<std::string, bool>, std::optional<cpp::Program>> code;
};

Program Program::fromText(std::string_view text, Options options, const std::string &name) {
  auto state = std::make_shared<State>(std::make_shared<Session>(text, name), std::move(options));
  state->translate();
  return Program(state);
}

Program Program::fromFile(const std::filesystem::path &path, Options options) {
  const auto buffer = llvm::MemoryBuffer::getFileOrSTDIN(path.native());
  if (!buffer)
    throw Error(fmt::format("cannot read '{}': {}", path.string(), buffer.getError().message()));
  return fromText((*buffer)->getBuffer(), std::move(options),
                  (*buffer)->getBufferIdentifier().str());
}

std::string Program::sketch(std::string_view text, const std::string &name) {
  std::vector<Diagnostic> errors;
  std::string latex = frontend::sketch(*llvm::MemoryBuffer::getMemBufferCopy(text, name), errors);
  if (llvm::is_contained(llvm::map_range(errors, std::mem_fn(&Diagnostic::severity)),
                         Severity::Error))
    throw SourceError(std::move(errors));
  return latex;
}

Program Program::withSizes(const std::map<std::string, Index> &sizes) const {
  Options options = state->options;
  options.onWarning = {};
  for (const auto &[name, size] : sizes)
    options.frontend.sizes[name] = size;
  auto resized = std::make_shared<State>(state->session, std::move(options));
  resized->translate();
  return Program(resized);
}

Program Program::specialize(const Arguments &arguments, Sizes sizes) const {
  Options options = state->options;
  std::map<std::string, Index> estimates = arguments.runTimeSizes;
  const size_t overridden = std::erase_if(
      estimates, [&](const auto &size) { return options.frontend.sizes.contains(size.first); });
  options.pipeline.areSizesKnown = sizes == Sizes::Only && overridden == 0;

  const auto special = std::make_shared<State>(state->session, std::move(options));
  const auto guard = state->lock();
  special->files = state->files;
  special->warnings = state->warnings;
  special->written = state->written->clone();
  mlir::Operation *function = getFunction(*special->written);
  writeSizes(function, estimates);
  writeNonzeros(function, arguments);
  if (special->options.schedulesSpmv())
    writeRowLengths(function, arguments);
  return Program(special);
}

const Options &Program::getOptions() const { return state->options; }

const std::vector<std::string> &Program::getFileNames() const { return state->files; }

Signature Program::getSignature() const {
  const auto guard = state->lock();
  return readSignature(getWrittenFunction(), state->session->sources);
}

std::vector<Diagnostic> Program::getWarnings() const {
  const auto guard = state->lock();
  return state->warnings;
}

Plan Program::getPlan() const {
  state->plan();
  Plan plan;
  state->run([&] {
    plan = readPlan(getFunction(*state->planned), state->session->sources);
    plan.naiveFlops = countNaiveFlops(getWrittenFunction());
    const Module loops = state->lowerToLoops();
    if (loops)
      readInlining(getFunction(*loops), plan);
    return static_cast<bool>(loops);
  });
  return plan;
}

cpp::Program Program::emit(const std::string &headerName, bool isHosted) const {
  const Target &target = *state->options.target;
  if (!target.printFunction)
    throw Error(fmt::format(
        "--target={} is only for compiling and for 'texc explain'{}", target.name,
        target.schedulesSpmv ? "; --spmv=hls runs the same kernel on this machine" : ""));
  state->plan();
  cpp::Program result;
  state->run([&] {
    std::optional<cpp::Program> &code = state->code[{headerName, isHosted}];
    if (const Module loops = code ? nullptr : state->lowerToLoops()) {
      mlir::Operation *function = getFunction(*loops);
      if (isHosted && !target.machine.isGpu())
        function->setAttr(cpp::hostedAttr, mlir::UnitAttr::get(function->getContext()));
      code = target.printFunction(function, headerName);
    }
    if (code)
      result = *code;
    return code.has_value();
  });
  return result;
}

ProjectFiles Program::emitProject(const Arguments &arguments) const {
  const Options &options = state->options;
  if (!options.target->printProject)
    throw Error(fmt::format("--target={} prints a function, and no project", options.target->name));
  state->plan();
  for (const Operand &input : getSignature().inputs)
    if (input.isSparse ? !arguments.sparse.contains(input.name)
                       : !arguments.values.contains(input.name))
      throw SourceError(input.place, "no value for " + input.name);
  const ProjectData data = collectProjectData(arguments);
  std::optional<ProjectFiles> files;
  state->run([&] {
    files = options.target->printProject(getFunction(*state->planned), data, options.pipeline);
    return files.has_value();
  });
  return files.value_or(ProjectFiles());
}

std::string Program::printPlain() const {
  const auto guard = state->lock();
  return frontend::reprint(state->session->sources, state->options.frontend,
                           frontend::Syntax::Plain);
}

std::string Program::printLatex() const {
  const auto guard = state->lock();
  return frontend::reprint(state->session->sources, state->options.frontend,
                           frontend::Syntax::Latex);
}

std::string Program::printWritten() const {
  const auto guard = state->lock();
  return printModule(*state->written);
}

std::string Program::printPlanned() const {
  state->plan();
  const auto guard = state->lock();
  return printModule(*state->planned);
}

std::string Program::printLoops() const {
  state->plan();
  std::string text;
  state->run([&] {
    const Module loops = state->lowerToLoops();
    if (loops)
      text = printModule(*loops, mlir::OpPrintingFlags().printNameLocAsPrefix());
    return static_cast<bool>(loops);
  });
  return text;
}

mlir::Operation *Program::getWrittenFunction() const { return getFunction(*state->written); }

SourcePlace Program::locate(mlir::Location location) const {
  const auto guard = state->lock();
  return findPlace(location, state->session->sources);
}

} // namespace texc::api
