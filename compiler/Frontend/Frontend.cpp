#include "compiler/Frontend/Frontend.h"

#include "compiler/Frontend/Check/Arguments.h"
#include "compiler/Frontend/Check/Checker.h"
#include "compiler/Frontend/Latex/Printer.h"
#include "compiler/Frontend/Latex/Reader.h"
#include "compiler/Frontend/Plain/Parser.h"
#include "compiler/Frontend/Plain/Printer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace texc::frontend {

static std::string getFunctionName(llvm::StringRef path) {
  std::string name;
  for (const char c : llvm::sys::path::stem(path))
    if (llvm::isAlnum(c))
      name += c;
    // C++ reserves names with a leading or a doubled underscore.
    else if (!name.empty() && name.back() != '_')
      name += '_';
  if (name.empty())
    return "compute";
  return llvm::isDigit(name.front()) ? "compute_" + name : name;
}

static bool isLatex(const llvm::MemoryBuffer &buffer) {
  return llvm::is_contained({".tex", ".ltx", ".rnw", ".snw"},
                            llvm::sys::path::extension(buffer.getBufferIdentifier()).lower());
}

static std::optional<ast::File> parse(const llvm::MemoryBuffer &buffer, const Options &options,
                                      Diagnostics &diagnostics, mlir::MLIRContext &context) {
  const llvm::StringRef text = diagnostics.addFile(buffer);
  if (isLatex(buffer))
    return parseLatex(text, options, diagnostics, context);
  ast::File file = parsePlainSyntax(text, diagnostics);
  declareArguments(file, options, diagnostics);
  return file;
}

std::string sketch(const llvm::MemoryBuffer &buffer, std::vector<Diagnostic> &messages) {
  if (isLatex(buffer))
    return "";
  Diagnostics diagnostics;
  const ast::File file = parsePlainSyntax(diagnostics.addFile(buffer), diagnostics);
  messages = diagnostics.collect();
  return diagnostics.hasErrors() ? "" : printLatex(file, Program());
}

std::string reprint(const llvm::SourceMgr &sources, const Options &options, Syntax syntax) {
  Diagnostics diagnostics;
  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  const ast::File file =
      *parse(*sources.getMemoryBuffer(sources.getMainFileID()), options, diagnostics, context);
  const Program program = check(file, options, diagnostics, context).program;
  return syntax == Syntax::Latex ? printLatex(file, program) : printPlain(file, program);
}

mlir::OwningOpRef<mlir::ModuleOp> translate(const llvm::SourceMgr &sources,
                                            mlir::MLIRContext &context, const Options &options,
                                            std::vector<Diagnostic> &messages,
                                            std::vector<std::string> *files) {
  const llvm::MemoryBuffer &buffer = *sources.getMemoryBuffer(sources.getMainFileID());
  Diagnostics diagnostics;
  Options named = options;
  if (named.functionName.empty())
    named.functionName = getFunctionName(buffer.getBufferIdentifier());
  const std::optional<ast::File> file = parse(buffer, options, diagnostics, context);
  Checked checked = file ? check(*file, named, diagnostics, context) : Checked();
  messages = diagnostics.collect();
  if (files)
    *files = diagnostics.getFileNames();
  return std::move(checked.module);
}

} // namespace texc::frontend
