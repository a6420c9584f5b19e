// One source file on its way through the compiler. This is the commands' only door to MLIR.
#pragma once

#include "compiler/Driver/CompileOptions.h"
#include "compiler/Driver/Files/Destinations.h"
#include "compiler/Driver/Plan.h"
#include "compiler/Driver/Signature.h"
#include "compiler/Target/Cpp/Emit.h"

#include <memory>

namespace texc::driver {

/// Every member throws `Reported` after a diagnostic. Planning happens once, when first needed.
class Program {
public:
  explicit Program(const CompileOptions &options);
  ~Program();

  std::string getFileName() const;
  /// A record of the files that `options` name and that the source includes, as inputs. The file of
  /// an operand is owned by its name.
  Destinations protectInputs(const CompileOptions &options) const;
  /// The source, as it was read.
  std::string getText() const;
  Signature getSignature() const;
  /// The `func.func` that the front end made, untouched by any pass.
  mlir::Operation *getWrittenFunction() const;
  std::string printWritten() const;
  /// The source as it was understood, in plain syntax or in LaTeX.
  std::string printSource(bool asLatex) const;

  /// Has the planner expect the sizes and the numbers of nonzeros of `arguments`, in place of the
  /// declared estimates. A size that the options set stays as it is.
  void planFor(const Arguments &arguments);
  /// The same for a function that gets no other `arguments`, and so needs no plans for other sizes.
  void planOnlyFor(const Arguments &arguments);

  Plan getPlan();
  std::string printPlanned();
  cpp::Program emit(llvm::StringRef headerName);
  /// `arguments` has every input, and is what the program was planned for.
  hls::Files emitHls(const Arguments &arguments, const hls::Board &board);

private:
  struct State;
  std::unique_ptr<State> state;
};

} // namespace texc::driver
