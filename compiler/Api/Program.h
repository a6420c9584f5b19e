// One program on its way through the compiler.
#pragma once

#include "compiler/Api/Inspect/Plan.h"
#include "compiler/Api/Operands/Signature.h"
#include "compiler/Api/Options.h"

#include <memory>
#include <string_view>

namespace mlir {
class Location;
} // namespace mlir

namespace texc::api {

/// What a specialized program may assume of the run-time sizes that it was shown.
enum class Sizes : std::uint8_t {
  /// They are usual, but others get plans of their own where that pays.
  Likely,
  /// One plan is made. It is still right at other sizes.
  Only
};

/// A program that has been read and checked. It is planned once, when that is first needed.
///
/// It never changes, and its copies share one state. Any thread may use it at any time; calls on
/// programs that come from one text take turns.
class Program {
public:
  /// `name` appears in diagnostics and names the function. If it ends in .tex, the text is LaTeX.
  static Program fromText(std::string_view text, Options options = {},
                          const std::string &name = "compute.texc");
  /// "-" is standard input.
  static Program fromFile(const std::filesystem::path &path, Options options = {});
  /// For a text whose declarations are yet to come: throws its errors of syntax, and returns it as
  /// LaTeX. A text in LaTeX is not looked at, and yields nothing.
  static std::string sketch(std::string_view text, const std::string &name);

  /// The same text, compiled with these sizes too. It does not call `Options::onWarning`.
  Program withSizes(const std::map<std::string, Index> &sizes) const;
  /// The same program, to be planned for the sizes and the numbers of nonzeros of `arguments` in
  /// place of the declared estimates. A size that the options set stays as it is.
  Program specialize(const Arguments &arguments, Sizes sizes) const;

  const Options &getOptions() const;
  /// The program's own name, and then those of the files that it includes.
  const std::vector<std::string> &getFileNames() const;
  Signature getSignature() const;
  /// The warnings and notes so far. Planning may add some.
  std::vector<Diagnostic> getWarnings() const;

  Plan getPlan() const;
  /// The C++ function. Its source includes its header as `headerName`. The last is as in
  /// `BuildOptions`.
  cpp::Program emit(const std::string &headerName = "program.hpp", bool isHosted = false) const;
  /// For a target that prints a project. `arguments` has every input, and is what the program was
  /// specialized for.
  ProjectFiles emitProject(const Arguments &arguments) const;

  /// The source as it was understood.
  std::string printPlain() const;
  std::string printLatex() const;
  /// The front end's IR, that of the finished plan, and the same with its loops written out.
  std::string printWritten() const;
  std::string printPlanned() const;
  std::string printLoops() const;

  /// The front end's `func.func`. It is only to be read, and only while no other thread is using a
  /// program of the same text.
  mlir::Operation *getWrittenFunction() const;
  SourcePlace locate(mlir::Location location) const;

private:
  struct State;
  explicit Program(std::shared_ptr<State> state) : state(std::move(state)) {}

  std::shared_ptr<State> state;
};

} // namespace texc::api
