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
  expander.addCommand("\\input \\@@input", [this](const Token &command) { input(command); });
  expander.addCommand(
      "\\import \\subimport \\inputfrom \\subinputfrom \\includefrom \\subincludefrom",
      [this](const Token &command) { importFile(command); });
  expander.addCommand("\\subfile", [this, &expander](const Token &command) {
    if (const Known<StringRef> name = expander.takeText(command); isSettled(name, command))
      openSubfile(name.value, command);
  });
  expander.addCommand("\\include \\subfileinclude",
                      [this](const Token &command) { include(command); });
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
  if (!files.empty())
    llvm::append_range(file.folders, files.back().folders);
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

/// `name` itself if that is absolute.
static std::string joinPaths(StringRef folder, const llvm::Twine &name) {
  llvm::SmallString<128> path(llvm::sys::path::is_absolute(name) ? "" : folder);
  llvm::sys::path::append(path, name);
  return path.str().str();
}

StringRef Files::getImportFolder() const {
  return files.back().folders.empty() ? StringRef() : files.back().folders.front();
}

std::string Files::findPath(StringRef name, llvm::ArrayRef<StringRef> extensions,
                            Search search) const {
  const StringRef home = llvm::sys::path::parent_path(files.front().path);
  std::vector<std::string> folders;
  if (search != Search::Primitive)
    folders = files.back().folders;
  folders.emplace_back();
  for (const std::string &folder : folders)
    for (const StringRef extension : extensions) {
      std::string path = joinPaths(folder, name + extension);
      if (written.contains(path))
        return path;
      path = joinPaths(home, path);
      if (llvm::sys::fs::is_regular_file(path))
        return path;
    }
  return "";
}

std::string Files::findNeeded(StringRef name, llvm::ArrayRef<StringRef> extensions,
                              Search search) const {
  if (std::string path = findPath(name, extensions, search); !path.empty())
    return path;
  for (const StringRef extension : extensions)
    if (std::string path =
            joinPaths(llvm::sys::path::parent_path(files.back().path), name + extension);
        llvm::sys::fs::is_regular_file(path))
      return path;
  return "";
}

void Files::write(StringRef name, StringRef text, bool overwrites) {
  const std::string file = name.str() + (llvm::sys::path::has_extension(name) ? "" : ".tex");
  if (overwrites || findPath(file, {""}, Search::Primitive).empty())
    written[file] = {text, expander.bindings.findDoubt()};
}

Answer Files::exists(StringRef name, const Token &command) {
  const StringRef extension = llvm::sys::path::extension(name);
  // Whether TeX has written these depends on how often it was run.
  if (isListed(".aux .toc .bbl .out .lof .lot .ind .idx .log", extension))
    return {false, expander.makeDoubt(command, fmt::format("`{}` is made by typesetting; keep only "
                                                           "the branch that is meant",
                                                           name.str()))};
  if (const std::string path = findPath(name, {".tex", ""}, Search::Latex); !path.empty())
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
  const std::string path = findNeeded(name, {""}, Search::Latex);
  if (!path.empty())
    open({.path = path, .package = name, .isInPackage = true}, name, command);
  return !path.empty();
}

void Files::openInput(StringRef name, const Token &command, Search search, StringRef folder) {
  name = name.trim('"');
  const std::string path = findNeeded(name, {".tex", ""}, search);
  if (path.empty() && (isOff || isInPackage() || expander.bindings.findDoubt() ||
                       isListed(systemFiles, llvm::sys::path::stem(name)))) {
    if (!expander.packages.isInDocument())
      expander.packages.addUnknown(name);
    return;
  }
  File file{path};
  if (!folder.empty())
    file.folders = {folder.str()};
  open(std::move(file), name, command);
}

void Files::openSubfile(StringRef name, const Token &command) {
  const std::string path = joinPaths(getImportFolder(), name.trim('"'));
  openInput(path, command, Search::Primitive, llvm::sys::path::parent_path(path));
}

bool Files::isSettled(Known<StringRef> name, const Token &command) {
  if (name.doubt && !isInPackage() && !isOff)
    throw Refusal{
        trace(command).range, "which file is read here cannot be decided", {explain(*name.doubt)}};
  if (name.doubt)
    expander.packages.addUnknown(name.value);
  return !name.doubt;
}

void Files::input(const Token &command) {
  const bool isPrimitive = !expander.input.peekVisible().is("{");
  Known<StringRef> name;
  if (isPrimitive) {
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
  if (isSettled(name, command))
    openInput(name.value, command, isPrimitive ? Search::Primitive : Search::Latex);
}

void Files::importFile(const Token &command) {
  expander.input.takeIf("*");
  const Known<StringRef> given = expander.takeText(command), file = expander.takeText(command);
  if (!isSettled(given, command) || !isSettled(file, command))
    return;
  const std::string folder =
      joinPaths(command.text.starts_with("\\sub") ? getImportFolder() : "", given.value);
  const StringRef name = expander.save(joinPaths(folder, file.value));
  if (!command.text.contains("include"))
    return openInput(name, command, Search::Latex, folder);
  Tokens reading = {command.as("\\import")};
  for (const StringRef argument : {expander.save(folder), file.value})
    llvm::append_range(reading, embrace({command.as(Kind::Character, argument)}, command));
  pushIfIncluded(std::move(reading), {name});
}

void Files::include(const Token &command) {
  Tokens reading = embrace(expander.input.takeArgument(), command);
  Known<StringRef> name = expander.expandText({reading.begin() + 1, reading.end() - 1}, command);
  const bool isSubfile = command.is("\\subfileinclude");
  if (isSubfile)
    name.value = expander.save(joinPaths(getImportFolder(), name.value));
  reading.insert(reading.begin(), command.as(isSubfile ? "\\subfile" : "\\@@input"));
  pushIfIncluded(std::move(reading), name);
}

void Files::pushIfIncluded(Tokens reading, Known<StringRef> name) {
  const auto trim = [](StringRef name) {
    name = name.trim();
    name.consume_back(".tex");
    return name;
  };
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
