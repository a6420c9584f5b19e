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

/// Values for some usual names, as a call from Python would give them.
void checkWithArguments(const llvm::SourceMgr &sources, frontend::Options options) {
  const std::map<std::string, frontend::Argument> usual{
      {"A", {{4, 4}, {1, 1}}}, {"B", {{4, 3}, {1, 2}, "CSR"}},
      {"D", {{4}, {1}}},       {"T", {{4, 3, 2}, {1, 2, 0}}},
      {"x", {{4}, {1}}},       {"a", {}},
      {"n", {.number = 4}}};
  const llvm::StringRef text = sources.getMemoryBuffer(sources.getMainFileID())->getBuffer();
  auto &arguments = options.arguments.emplace();
  for (const auto &[name, argument] : usual)
    if (text.contains(name))
      arguments[name] = argument;
  if (arguments.contains("D"))
    options.properties["D"] = "Diagonal";
  if (std::string messages; translate(sources, options, messages))
    require(!frontend::reprint(sources, options, Syntax::Latex).empty(), "it can be printed");
  std::vector<Diagnostic> errors;
  const std::string latex =
      frontend::sketch(*sources.getMemoryBuffer(sources.getMainFileID()), errors);
  require(llvm::json::isUTF8(latex), "a sketch is UTF-8", latex);
}

void check(std::string_view text) {
  // The length chooses the options, so that an input is just a program.
  frontend::Options options;
  if (text.size() % 4 == 1)
    options.elementType = frontend::ElementType::F32;
  if (text.size() % 4 == 2)
    options.layout = frontend::Layout::RowMajor;

  const llvm::SourceMgr sources = makeSources(text, "/paper/main." TEXC_EXTENSION);
  checkWithArguments(sources, options);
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
