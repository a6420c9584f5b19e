#include "compiler/Frontend/Latex/Packages.h"

#include "compiler/Frontend/Latex/Catalogue.h"
#include "compiler/Frontend/Latex/Definitions.h"
#include "compiler/Frontend/Latex/Expander.h"
#include "compiler/Frontend/Latex/StandIns.h"
#include "compiler/Frontend/Latex/Vocabulary.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

#include <map>

using llvm::StringRef;

namespace texc::frontend::latex {

using Kind = Token::Kind;

/// A command of theirs that is not understood cannot be put in terms of others either.
static constexpr StringRef mathPackages =
    "amsbsy.sty amsfonts.sty amsmath.sty amsopn.sty amssymb.sty amstext.sty braket.sty commath.sty "
    "latexsym.sty mathtools.sty physics.sty stmaryrd.sty upgreek.sty";
/// They work by means that are not followed here, so a copy beside the document is not read.
static constexpr StringRef hidingPackages = "comment.sty version.sty versions.sty verbatim.sty";

static auto words(StringRef list) { return llvm::split(list.rtrim(), ' '); }

Packages::Packages(Expander &expander) : expander(expander) {
  Input &input = expander.input;
  expander.addCommand("\\documentclass \\documentstyle",
                      [this](const Token &command) { readClass(command); });
  expander.addCommand("\\usepackage \\RequirePackage \\RequirePackageWithOptions \\LoadClass "
                      "\\LoadClassWithOptions",
                      [this](const Token &command) { request(command); });
  expander.addCommand("\\@load", [&](const Token &command) { load(input.take().text, command); });
  expander.addCommand("\\PassOptionsToPackage \\PassOptionsToClass", [&](const Token &command) {
    const Known<StringRef> list = expander.takeText(command);
    for (const StringRef name : llvm::split(expander.takeText(command).value, ','))
      addOptions(expander.save(name.trim() + (command.text.ends_with("Class") ? ".cls" : ".sty")),
                 list);
  });
  expander.addCommand("\\DeclareOption", [&](const Token &command) {
    const StringRef name = input.takeIf("*") ? "*" : expander.takeText(command).value;
    const StringRef file = expander.files.getPackage().package;
    if (name != "*" && !llvm::is_contained(declaredOptions[file], name))
      declaredOptions[file].push_back(name);
    const Tokens code = input.takeArgument();
    for (const auto &[definer, defined] : llvm::zip(code, llvm::drop_begin(code, !code.empty())))
      if (isDefining(definer.text) && defined.text.contains('@'))
        optionMacros.insert(defined.text);
    expander.bindings.bind(("option " + file + " " + name).str(),
                           expander.bindings.keep({.body = code}), false);
  });
  expander.addCommand("\\ProcessOptions",
                      [this](const Token &command) { processOptions(command); });
  expander.addCommand("\\ExecuteOptions", [&](const Token &command) {
    const Known<StringRef> list = expander.takeText(command);
    Options chosen;
    for (const StringRef option : llvm::split(list.value, ','))
      if (llvm::is_contained(declaredOptions[expander.files.getPackage().package], option.trim()))
        chosen.push_back({option.trim(), list.doubt});
    runOptions(chosen, command);
  });
}

void Packages::readClass(const Token &command) {
  Input &input = expander.input;
  if (hasBegun) {
    // That of a subfile, whose preamble is not read.
    expander.files.getCurrent().isSubfile = true;
    for (Token token = input.take(); token.kind != Kind::Finish; token = input.take())
      if (token.kind == Kind::Comment)
        input.comments.push_back(token);
      else if (token.is("\\begin") && join(input.takeArgument()) == "document")
        return input.push(expander.spell("\\begingroup", command));
    return;
  }
  const Known<StringRef> list =
      expander.expandText(input.takeOptional().value_or(Tokens()), command);
  const StringRef file = expander.save(expander.takeText(command).value + ".cls");
  input.takeOptional();
  if (file == "subfiles.cls" && !hasClass()) {
    expander.files.openSubfile(list.value, command);
    expander.files.getCurrent().isPreamble = !expander.files.isMain();
    expander.files.getCurrent().isInPackage = !expander.files.isMain();
    return;
  }
  classFile = file;
  addOptions(file, list);
  loadedDirectly.insert(file);
  load(file, command);
}

void Packages::addOptions(StringRef file, Known<StringRef> list) {
  for (const StringRef option : llvm::split(list.value, ','))
    if (!option.trim().empty() || list.doubt)
      options[file].push_back(
          {option.trim(), list.doubt ? list.doubt : expander.bindings.findDoubt()});
}

void Packages::request(const Token &command) {
  Input &input = expander.input;
  const Known<StringRef> list =
      expander.expandText(input.takeOptional().value_or(Tokens()), command);
  const Known<StringRef> names = expander.takeText(command);
  input.takeOptional();
  if (names.doubt)
    return addUnknown(names.value);
  Tokens loads;
  for (const StringRef name : llvm::split(names.value, ',')) {
    const StringRef file =
        expander.save(name.trim() + (command.text.contains("Class") ? ".cls" : ".sty"));
    if (name.trim().empty() || findLoaded(file) == true)
      continue;
    addOptions(file, list);
    if (command.text.ends_with("WithOptions")) {
      const Options inherited = options.lookup(expander.files.getPackage().package);
      llvm::append_range(options[file], inherited);
    }
    if (findLoaded(file) == false)
      loadedDirectly.insert(file);
    llvm::append_range(loads, Tokens{command.as("\\@load"), command.as(Kind::Character, file)});
  }
  input.push(std::move(loads));
}

void Packages::markLoaded(StringRef file) {
  Bindings &bindings = expander.bindings;
  bindings.bind(("\\ver@" + file).str(), bindings.keep({}), /*isGlobal=*/true);
}

void Packages::load(StringRef file, const Token &command) {
  if (findLoaded(file) == true)
    return;
  markLoaded(file);
  if (!isListed(hidingPackages, file) && expander.files.openPackage(file, command))
    local.insert(file);
  else
    loadInstalled(file, command);
}

void Packages::loadInstalled(StringRef file, const Token &command) {
  const CatalogueEntry *entry = findInCatalogue(file);
  const Options given = options.lookup(file);
  // Each language has commands of its own.
  if (!entry || (file == "babel.sty" && !llvm::all_of(given, [](const auto &option) {
                   return isListed("english american british USenglish UKenglish", option.value);
                 })))
    addUnknown(file);
  if (!entry)
    return;
  if (!given.empty())
    for (const StringRef other : words(entry->mayLoad)) {
      maybeLoaded.insert(other);
      if (const CatalogueEntry *inner = findInCatalogue(other))
        maybeLoaded.insert_range(words(inner->loads));
    }
  llvm::SmallVector<StringRef> all = {file};
  for (const StringRef other : words(entry->loads))
    if (!other.empty() && findLoaded(other) != true)
      all.push_back(other);
  for (const StringRef each : all) {
    markLoaded(each);
    const CatalogueEntry *inner = findInCatalogue(each);
    for (const StringRef word : words(inner ? inner->commands : ""))
      if (const std::string name = "\\" + word.str();
          expander.bindings.find(name) && expander.bindings.find(name)->standsFor.empty() &&
          !expander.files.isInStandIns())
        expander.bindings.doubt(
            name, expander.makeDoubt(command, fmt::format("`{}` defines `{}` as well; put your "
                                                          "definition after it",
                                                          each.str(), name)));
    if (const StringRef text = getStandIns(each); !text.empty())
      expander.files.openStandIns(text, /*isLoaded=*/true, command.range);
  }
}

void Packages::addUnknown(StringRef file) {
  if (unknownFile.empty())
    unknownFile = expander.save(file.empty() ? "?" : file);
  if (unknownClass.empty() && file.ends_with(".cls"))
    unknownClass = expander.save(file);
}

void Packages::processOptions(const Token &command) {
  const bool keepsOrder = expander.input.takeIf("*");
  const StringRef file = expander.files.getPackage().package;
  const std::vector<StringRef> declared = declaredOptions.lookup(file);
  Options chosen;
  if (file.ends_with(".sty") && classFile)
    llvm::copy_if(options.lookup(*classFile), std::back_inserter(chosen),
                  [&](auto &option) { return llvm::is_contained(declared, option.value); });
  for (const Known<StringRef> &option : options.lookup(file))
    if (llvm::none_of(chosen, [&](auto &other) { return other.is(option.value); }))
      chosen.push_back(option);
  // Those that are declared come first, in the order of that.
  std::multimap<ptrdiff_t, Known<StringRef>> ranked;
  for (const Known<StringRef> &option : chosen)
    ranked.emplace(keepsOrder ? 0 : llvm::find(declared, option.value) - declared.begin(), option);
  runOptions(llvm::to_vector(llvm::make_second_range(ranked)), command);
}

void Packages::runOptions(llvm::ArrayRef<Known<StringRef>> chosen, const Token &command) {
  const std::string start = ("option " + expander.files.getPackage().package + " ").str();
  for (const auto &[option, doubt] : llvm::reverse(chosen)) {
    const Macro *code = expander.bindings.find(start + option.str());
    code = code ? code : expander.bindings.find(start + "*");
    if (!code)
      continue;
    Tokens tokens = expander.spell(("\\def\\CurrentOption{" + option + "}").str(), command);
    tokens.emplace_back(command).meaning = code;
    if (doubt)
      expander.pushBranches({tokens, {}}, doubt);
    else
      expander.input.push(std::move(tokens));
  }
}

std::optional<bool> Packages::findLoaded(StringRef file) const {
  if (const Macro *mark = expander.bindings.find(("\\ver@" + file).str());
      mark && !mark->isAliasOf("\\relax"))
    return mark->doubt ? std::nullopt : std::optional(true);
  const bool isOpen = !hasClass() || maybeLoaded.contains(file) ||
                      !(file.ends_with(".cls") ? unknownClass : unknownFile).empty();
  return isOpen ? std::nullopt : std::optional(false);
}

Answer Packages::isLoaded(StringRef file, const Token &command) {
  if (const std::optional<bool> known = findLoaded(file))
    return {*known};
  if (const Macro *mark = expander.bindings.find(("\\ver@" + file).str()); mark && mark->doubt)
    return {false, mark->doubt};
  const std::string source = !unknownFile.empty() ? fmt::format("`{}`", unknownFile.str())
                             : hasClass()         ? "an option"
                                                  : "the preamble, which this file lacks,";
  return {false, expander.makeDoubt(command, fmt::format("{} may load `{}`; load it before this, "
                                                         "or keep only the branch that is meant",
                                                         source, file.str()))};
}

Answer Packages::hasOptions(StringRef file, StringRef list, const Token &command) {
  const Options given = options.lookup(file);
  Answer answer{true};
  for (const StringRef wanted : llvm::split(list, ',')) {
    if (wanted.trim().empty() || llvm::any_of(given, [&](auto &o) { return o.is(wanted.trim()); }))
      continue;
    const auto doubted = llvm::find_if(given, [](auto &option) { return option.doubt; });
    if (doubted != given.end())
      answer.doubt = doubted->doubt;
    else if (loadedDirectly.contains(file) || findLoaded(file) == false)
      return {false};
    else
      answer.doubt = expander.makeDoubt(
          command,
          fmt::format("another package may give options to `{}`; load it before them", file.str()));
  }
  return answer;
}

Answer Packages::isInstalledCommand(const Token &token) {
  StringRef name = token.text;
  if (!token.isCommand() || name == "\\relax")
    return {token.kind != Kind::Finish};
  if (name.contains_insensitive("undefined") && !name.contains_insensitive("if"))
    return {false};
  if (name.consume_front("\\ver@"))
    return isLoaded(name, token);
  StringRef source = optionMacros.contains(name) ? "" : unknownFile;
  for (const auto &[file, isCertain] : findDefiners(name)) {
    const std::optional<bool> loaded = file.empty()           ? true
                                       : local.contains(file) ? false
                                                              : findLoaded(file);
    if (loaded == true && isCertain)
      return {true};
    if (loaded == true || (!loaded && source.empty()))
      source = file.empty() ? "LaTeX" : file;
  }
  if (source.empty())
    return {false};
  return {false, expander.makeDoubt(
                     token, fmt::format("`{0}` may define `{1}`; before this, define it or write "
                                        "`\\let{1}\\undefined`",
                                        source.str(), name.str()))};
}

Answer Packages::isDefined(const Token &token, const Macro *meaning) {
  if (token.doubt)
    return {false, token.doubt};
  if (!meaning)
    return isInstalledCommand(token);
  if (meaning->kind == Macro::Kind::Alias)
    return isDefined(token.as(meaning->body[0].kind, meaning->body[0].text), nullptr);
  if (!meaning->standsFor.empty() && !meaning->isLoaded)
    return isInstalledCommand(token.as(meaning->standsFor));
  if (meaning->kind == Macro::Kind::Opaque)
    return {true, meaning->doubt};
  if (meaning->kind != Macro::Kind::Choice)
    return {true};
  for (const bool value : {true, false})
    if (llvm::all_of(meaning->alternatives, [&](auto *m) { return isDefined(token, m).is(value); }))
      return {value};
  return {false, meaning->doubt};
}

Answer Packages::isDefined(const Token &token) {
  return isDefined(token, expander.bindings.find(token));
}

Answer Packages::isVacant(const Token &token, const Macro *meaning) {
  if (meaning && meaning->kind == Macro::Kind::Choice) {
    for (const bool value : {true, false})
      if (llvm::all_of(meaning->alternatives,
                       [&](auto *m) { return isVacant(token, m).is(value); }))
        return {value};
    return {false, meaning->doubt};
  }
  if (meaning ? meaning->isAliasOf("\\relax") : token.is("\\relax"))
    return {true};
  const Answer defined = isDefined(token, meaning);
  return {!defined.value, defined.doubt};
}

Answer Packages::isVacant(const Token &token) {
  return isVacant(token, expander.bindings.find(token));
}

bool Packages::isProvidable(const Token &token, const Macro *meaning) {
  if (meaning && meaning->kind == Macro::Kind::Opaque)
    return false;
  if (!isVacant(token, meaning).is(false))
    return true;
  if (meaning || expander.isPrimitive(token.text) || normalize(token.text) != token.text ||
      getRole(token.text) != Role::Other)
    return false;
  return llvm::none_of(findDefiners(token.text), [&](const Definer &definer) {
    const StringRef file = definer.file;
    return file.empty() ||
           (findLoaded(file) == true && (file.ends_with(".cls") || isListed(mathPackages, file)));
  });
}

} // namespace texc::frontend::latex
