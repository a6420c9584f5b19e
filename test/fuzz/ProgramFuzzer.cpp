// Plain syntax or LaTeX, as TEXC_EXTENSION says, from text to verified IR and back to text.
#include "Fuzz.h"
#include "compiler/Frontend/Frontend.h"

#include "mlir/IR/Verifier.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace texc::fuzz {
namespace {

using frontend::Syntax;

/// A document sees only these files, and none on the disk.
llvm::SourceMgr makeSources(std::string_view text, const char *name) {
  const auto files = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  const auto add = [&](llvm::StringRef path, llvm::StringRef contents) {
    files->addFile(path, 0, llvm::MemoryBuffer::getMemBufferCopy(contents));
  };
  add(name, text);
  add("/paper/notation.sty", R"(\newcommand{\mat}[1]{\mathbf{#1}} \def\trans{^\top})");
  add("/paper/sections/last.tex", R"(\[ y = A x \])");
  llvm::SourceMgr sources(files);
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy(text, name), {});
  return sources;
}

/// Whether the program is accepted. `messages` gets the diagnostics.
bool translate(const llvm::SourceMgr &sources, const frontend::Options &options,
               std::string &messages) {
  // Loading the dialects takes longer than most programs do.
  static mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  std::vector<Diagnostic> diagnostics;
  const auto module = frontend::translate(sources, context, options, diagnostics);
  messages = toString(diagnostics);
  require(module || messages.find(": error: ") != std::string::npos,
          "a rejected program has an error", messages);
  require(llvm::json::isUTF8(messages), "messages are UTF-8", messages);
  require(!module || mlir::succeeded(mlir::verify(*module)), "the IR is valid");
  return static_cast<bool>(module);
}

void check(std::string_view text) {
  // The length chooses the options, so that an input is just a program.
  frontend::Options options;
  if (text.size() % 4 == 1)
    options.elementType = frontend::ElementType::F32;
  if (text.size() % 4 == 2)
    options.layout = frontend::Layout::RowMajor;

  const llvm::SourceMgr sources = makeSources(text, "/paper/main." TEXC_EXTENSION);
  std::string warnings;
  if (!translate(sources, options, warnings))
    return;
  for (const Syntax syntax : {Syntax::Plain, Syntax::Latex}) {
    // Only the plain syntax lets an operand override an `Index`.
    if (syntax == Syntax::Latex && warnings.find("overrides its declaration") != std::string::npos)
      continue;
    const std::string printed = frontend::reprint(sources, options, syntax);
    const char *name = syntax == Syntax::Plain ? "/paper/again.texc" : "/paper/again.tex";
    std::string messages;
    const bool isAccepted = translate(makeSources(printed, name), options, messages);
    require(isAccepted, "what --show prints compiles again", printed + messages);
  }
}

} // namespace
} // namespace texc::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size) {
  texc::fuzz::check(texc::fuzz::asText(data, size));
  return 0;
}
