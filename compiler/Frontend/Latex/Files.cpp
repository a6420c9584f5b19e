#include "compiler/Frontend/Latex/Files.h"

#include "compiler/Frontend/Latex/Catalogue.h"
#include "compiler/Frontend/Latex/Characters.h"
#include "compiler/Frontend/Latex/Expander.h"
#include "compiler/Frontend/Limits.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <fmt/format.h>

using llvm::StringRef;

namespace texc::frontend::latex {

using Kind = Token::Kind;

/// Preambles read these from TeX's own folders.
static constexpr StringRef systemFiles =
    "glyphtounicode epsf psfig xy xypic amssym pdfcolor insbox";

Files::Files(Expander &expander) : expander(expander) {
  expander.addCommand("\\input \\@@input \\subfile \\import \\subimport \\inputfrom \\subinputfrom",
                      [this](const Token &command) { input(command); });
  expander.addCommand("\\include", [this](const Token &command) { include(command); });
  expander.addCommand("\\includeonly", [this, &expander](const Token &command) {
    includedOnly = expander.takeText(command);
    if (const Doubt *doubt = expander.bindings.findDoubt())
      includedOnly->doubt = doubt;
  });
  expander.addExpandable("\\endinput", [this](const Token &) { endInput(); });
  expander.addExpandable("\\jobname", [this, &expander](const Token &command) {
    const StringRef stem = expander.save(llvm::sys::path::stem(files.front().path));
    Tokens name;
    for (size_t i = 0; i < stem.size(); ++i)
      name.push_back(command.as(Kind::Character, stem.substr(i, 1)));
    expander.input.push(std::move(name));
  });
  expander.addCommand("\\AtEndOfPackage \\AtEndOfClass", [this, &expander](const Token &command) {
    llvm::append_range(getPackage().ending,
                       expander.hooks.guard(expander.input.takeArgument(), command));
  });
  // Code that a package has left for later.
  expander.addCommand("\\@packagecode", [this, &expander](const Token &) {
    Tokens code = expander.input.takeArgument();
    enter({.path = files.back().path, .isInPackage = true});
    expander.input.open(std::move(code));
  });
}

Files::File &Files::getPackage() {
  const auto file = llvm::find_if(llvm::reverse(files), [](File &f) { return !f.package.empty(); });
  return file == files.rend() ? files.front() : *file;
}

void Files::enter(File file) {
  file.depths = expander.getDepths();
  file.outerComments = std::exchange(expander.input.comments, {});
  if (!file.package.empty() || file.isStandIns) {
    file.outerAt = findCategory(expander, {'@'});
    setCategory(expander, '@', {static_cast<int64_t>(Category::Letter)});
  }
  files.push_back(std::move(file));
}

void Files::openMain(StringRef text) {
  const Diagnostics &diagnostics = expander.diagnostics;
  enter({diagnostics.getPosition(diagnostics.getStart().Start).file.str()});
  expander.input.open(Lexer(text, expander.storage.strings));
}

void Files::openStandIns(StringRef text, bool isLoaded, SMRange place) {
  enter({.path = files.back().path,
         .isInPackage = true,
         .isStandIns = true,
         .areStandInsLoaded = isLoaded});
  expander.input.open(Lexer(text, expander.storage.strings, place));
}

std::string Files::findPath(StringRef name, llvm::ArrayRef<StringRef> extensions) const {
  // TeX looks beside the main file, and `\import` and subfiles beside the file at hand.
  for (const File *beside : {&files.front(), &files.back()})
    for (const StringRef extension : extensions) {
      if (written.contains((name + extension).str()))
        return (name + extension).str();
      llvm::SmallString<128> candidate;
      if (!llvm::sys::path::is_absolute(name))
        candidate = llvm::sys::path::parent_path(beside->path);
      llvm::sys::path::append(candidate, name + extension);
      if (llvm::sys::fs::is_regular_file(candidate))
        return candidate.str().str();
    }
  return "";
}

void Files::write(StringRef name, StringRef text, bool overwrites) {
  const std::string file = name.str() + (llvm::sys::path::has_extension(name) ? "" : ".tex");
  if (overwrites || findPath(file, {""}).empty())
    written[file] = {text, expander.bindings.findDoubt()};
}

Answer Files::exists(StringRef name, const Token &command) {
  const StringRef extension = llvm::sys::path::extension(name);
  // Whether TeX has written these depends on how often it was run.
  if (isListed(".aux .toc .bbl .out .lof .lot .ind .idx .log", extension))
    return {false, expander.makeDoubt(command, fmt::format("`{}` is made by typesetting; keep only "
                                                           "the branch that is meant",
                                                           name.str()))};
  if (const std::string path = findPath(name, {".tex", ""}); !path.empty())
    return {true, written.lookup(path).doubt};
  if (isAlwaysInstalled(name) || expander.packages.isLoaded(name, command).is(true))
    return {true};
  if (name.contains('/'))
    return {false};
  return {false, expander.makeDoubt(
                     command, fmt::format("`{0}` is not beside the document, but TeX may have it "
                                          "installed; write `./{0}` if only that folder is meant",
                                          name.str()))};
}

void Files::open(File file, StringRef name, const Token &command) {
  const auto made = written.find(file.path);
  const auto buffer = llvm::MemoryBuffer::getFile(file.path);
  if (!buffer && made == written.end()) {
    expander.diagnostics.error(trace(command).range, fmt::format("cannot read `{}`: {}", name.str(),
                                                                 buffer.getError().message()));
    return;
  }
  if (llvm::any_of(files, [&](const File &other) {
        return other.path == file.path || llvm::sys::fs::equivalent(other.path, file.path);
      }))
    throw Refusal{trace(command).range, fmt::format("`{}` includes itself", name.str())};
  if (++openedFiles > limits::latex::files)
    throw Refusal{trace(command).range,
                  fmt::format("a document may include at most {} files", limits::latex::files)};
  file.isInPackage |= isInPackage();
  if (made != written.end())
    file.endDoubt = made->second.doubt;
  enter(std::move(file));
  const StringRef text =
      made == written.end() ? expander.diagnostics.addFile(**buffer) : made->second.value;
  expander.input.open(Lexer(text, expander.storage.strings));
}

bool Files::openPackage(StringRef name, const Token &command) {
  const std::string path = findPath(name, {""});
  if (!path.empty())
    open({.path = path, .package = name, .isInPackage = true}, name, command);
  return !path.empty();
}

void Files::openInput(StringRef name, const Token &command) {
  name = name.trim('"');
  const std::string path = findPath(name, {".tex", ""});
  if (path.empty() && (isInPackage() || expander.bindings.findDoubt() ||
                       isListed(systemFiles, llvm::sys::path::stem(name)))) {
    if (!expander.packages.isInDocument())
      expander.packages.addUnknown(name);
    return;
  }
  open({path}, name, command);
}

void Files::input(const Token &command) {
  Known<StringRef> name;
  if (!expander.input.peekVisible().is("{")) {
    Tokens tokens = {expander.takeExpanded()};
    while (tokens.back().kind == Kind::Character && !tokens.back().is("}"))
      tokens.push_back(expander.takeExpanded());
    if (tokens.back().kind != Kind::Finish)
      expander.input.push({tokens.back()});
    const Doubt *doubt = tokens.back().doubt;
    tokens.pop_back();
    name = {expander.save(join(tokens)), doubt};
  } else {
    name = expander.takeText(command);
  }
  if (command.text.ends_with("import") || command.text.ends_with("from")) {
    const Known<StringRef> file = expander.takeText(command);
    name = {expander.save(name.value + "/" + file.value), name.doubt ? name.doubt : file.doubt};
  }
  if (!name.doubt)
    return openInput(name.value, command);
  if (isInPackage())
    return expander.packages.addUnknown(name.value);
  throw Refusal{
      trace(command).range, "which file is read here cannot be decided", {explain(*name.doubt)}};
}

void Files::include(const Token &command) {
  Tokens reading = embrace(expander.input.takeArgument(), command);
  const auto trim = [](StringRef name) {
    name = name.trim();
    name.consume_back(".tex");
    return name;
  };
  const Known<StringRef> name =
      expander.expandText({reading.begin() + 1, reading.end() - 1}, command);
  reading.insert(reading.begin(), command.as("\\@@input"));
  if (includedOnly && includedOnly->doubt)
    expander.pushBranches({reading, {}}, includedOnly->doubt);
  else if (!includedOnly || name.doubt ||
           llvm::any_of(llvm::split(includedOnly->value, ','),
                        [&](StringRef listed) { return trim(listed) == trim(name.value); }))
    expander.input.push(std::move(reading));
}

void Files::endInput() {
  File &file = files.back();
  const Doubt *doubt = expander.bindings.findDoubt();
  if (doubt && (expander.bindings.countForks() > file.depths.forks + file.hasForked ||
                expander.bindings.getGroup().skipping)) {
    file.endDoubt = doubt;
    return;
  }
  // TeX reads the rest of the line.
  StringRef &rest = expander.input.getUnreadText();
  rest = rest.split('\n').first;
}

void Files::forkIfEnded() {
  File &file = files.back();
  Bindings &bindings = expander.bindings;
  if (file.endDoubt && !file.hasForked && bindings.countForks() <= file.depths.forks &&
      (!bindings.getGroup().skipping || bindings.getGroup().depth <= file.depths.groups)) {
    file.hasForked = true;
    bindings.fork(file.endDoubt);
  }
}

bool Files::close() {
  File &file = files.back();
  if (!file.ending.empty()) {
    expander.input.push(std::exchange(file.ending, {}));
    return true;
  }
  if (isMain())
    return false;
  // What a package leaves open, it does only as far as it was understood.
  if (file.isInPackage) {
    expander.unwind(file.depths);
  } else if (file.hasForked) {
    expander.bindings.branch();
    expander.bindings.join();
  }
  if (file.outerAt)
    setCategory(expander, '@', *file.outerAt);
  llvm::append_range(expander.input.comments, file.outerComments);
  files.pop_back();
  expander.input.close();
  return true;
}

} // namespace texc::frontend::latex
