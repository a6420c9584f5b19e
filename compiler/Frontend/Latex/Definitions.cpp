#include "compiler/Frontend/Latex/Definitions.h"

#include "compiler/Frontend/Latex/Catalogue.h"
#include "compiler/Frontend/Latex/Environments.h"
#include "compiler/Frontend/Latex/Expander.h"
#include "compiler/Frontend/Latex/Vocabulary.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

using llvm::ArrayRef;
using llvm::StringRef;

namespace texc::frontend::latex {
namespace {

using Kind = Token::Kind;
using Parameter = Macro::Parameter;

constexpr StringRef defs = R"(\def \gdef \edef \xdef)";
constexpr StringRef lets = R"(\let \futurelet)";
constexpr StringRef commands =
    R"(\newcommand \renewcommand \providecommand \DeclareRobustCommand \newrobustcmd )"
    R"(\renewrobustcmd \providerobustcmd)";
constexpr StringRef documentCommands =
    R"(\NewDocumentCommand \RenewDocumentCommand \DeclareDocumentCommand \ProvideDocumentCommand )"
    R"(\NewExpandableDocumentCommand \RenewExpandableDocumentCommand )"
    R"(\DeclareExpandableDocumentCommand \ProvideExpandableDocumentCommand)";
constexpr StringRef pairedDelimiters =
    R"(\DeclarePairedDelimiter \DeclarePairedDelimiterX \DeclarePairedDelimiterXPP)";
constexpr StringRef environments =
    R"(\newenvironment \renewenvironment \NewEnviron \RenewEnviron \NewDocumentEnvironment )"
    R"(\RenewDocumentEnvironment \DeclareDocumentEnvironment \ProvideDocumentEnvironment)";

/// Papers and their styles redefine these only to change the looks.
constexpr StringRef fixedCommands =
    R"(\begin \end \input \par \relax \document \enddocument \def \let \newcommand \protect )"
    R"(\usepackage \RequirePackage \documentclass \include \AtBeginDocument)";
constexpr StringRef fixedInPackages =
    R"(\[ \] \\ \left \right \label \tag \nonumber \notag \big \Big \bigg \Bigg \bf \rm \it \sf )"
    R"(\tt \cal \small \footnotesize \scriptsize \tiny \normalsize \large \Large \LARGE \huge)";

/// Reads the arguments of one defining command.
class DefinitionReader {
public:
  DefinitionReader(Expander &expander, const Token &command)
      : expander(expander), input(expander.input), command(command) {}

  void readCommand() {
    const bool isLong = !input.takeIf("*");
    const Token name = takeDefinedName(expander);
    Macro macro{.isLong = isLong, .parameters = readCount(), .body = readBody()};
    macro.isProtected =
        command.text.contains_insensitive("robust") ||
        (!macro.parameters.empty() && macro.parameters[0].kind != Parameter::Kind::Plain);
    finish(name, keep(std::move(macro)));
  }

  void readDef() {
    const Token name = input.takeVisible();
    Macro macro{.isLong = expander.prefixes.isLong, .isProtected = expander.prefixes.isProtected};
    for (Token token = input.peek(); token.kind < Kind::Fork && !token.is("{") && !token.is("}");
         token = input.peek()) {
      input.take();
      if (token.is("#") && input.peek().is("{")) {
        if (!macro.parameters.empty() && macro.parameters.back().tokens.empty())
          macro.parameters.back().kind = Parameter::Kind::UntilBrace;
      } else if (token.is("#")) {
        input.take();
        macro.parameters.emplace_back();
      } else if (macro.parameters.empty()) {
        macro.prefix.push_back(token);
      } else {
        macro.parameters.back().kind = Parameter::Kind::Delimited;
        macro.parameters.back().tokens.push_back(token);
      }
    }
    macro.body = readBody();
    if (command.is("\\edef") || command.is("\\xdef")) {
      macro.body = expander.expandAll(std::move(macro.body));
      macro.doubt = expander.findUnexpanded(macro.body, command);
    }
    expander.prefixes.isGlobal |= command.is("\\gdef") || command.is("\\xdef");
    define(expander, name, keep(std::move(macro)));
  }

  void readDocumentCommand() {
    const Token name = takeDefinedName(expander);
    Macro macro{.isProtected = !command.text.contains("Expandable")};
    const bool isRead = readSpecification(macro.parameters);
    macro.body = readBody();
    finish(name, isRead ? keep(std::move(macro)) : makeUnread(std::move(macro)));
  }

  void readPairedDelimiter() {
    const bool hasBody = !command.is("\\DeclarePairedDelimiter"),
               hasMore = command.text.ends_with("PP");
    const Token name = takeDefinedName(expander);
    Macro macro{.takesSize = true,
                .isProtected = true,
                .parameters = hasBody ? readCount() : std::vector<Parameter>(1),
                .body = hasMore ? readBody() : Tokens()};
    const auto addSide = [&](StringRef side, const Tokens &delimiter) {
      macro.body.push_back(command.as(side));
      llvm::append_range(macro.body, delimiter.empty() ? Tokens{command.as(".")} : delimiter);
    };
    addSide("\\left", readBody());
    const Tokens closing = readBody(), after = hasMore ? readBody() : Tokens();
    llvm::append_range(macro.body, hasBody ? readBody() : expander.spell("#1", command));
    addSide("\\right", closing);
    llvm::append_range(macro.body, after);
    finish(name, keep(std::move(macro)));
  }

  void readEnvironment() {
    input.takeIf("*");
    const Known<StringRef> name = expander.takeText(command);
    Token begin = command.as(expander.save("\\" + name.value));
    Macro macro;
    bool takesBody = command.text.ends_with("Environ"), isRead = true;
    if (command.text.contains("Document"))
      isRead = readSpecification(macro.parameters, &takesBody);
    else
      macro.parameters = readCount();
    macro.body = readBody();
    Tokens ending =
        command.text.ends_with("Environ") ? input.takeOptional().value_or(Tokens()) : readBody();
    if (takesBody)
      collectBody(macro, std::exchange(ending, {}));
    // Another look for an equation leaves it one.
    if (name.doubt || (command.text.starts_with("\\Provide") && !isVacant(begin)) ||
        (isDisplayEnvironment(name.value) && !takesBody && !endsVerbatim(ending)))
      return;
    define(expander, begin, isRead ? keep(std::move(macro)) : makeUnread(std::move(macro)));
    define(expander, command.as(expander.save("\\end" + name.value)), keep({.body = ending}));
  }

  void readLet() {
    const Token name = input.takeVisible();
    Tokens ahead;
    if (command.is("\\futurelet")) {
      ahead = {input.take(), input.take()};
      llvm::erase_if(ahead, [](const Token &token) { return token.kind == Kind::Finish; });
    } else if (input.takeIf("=") && input.peek().kind == Kind::Space) {
      input.take();
    }
    const Token meaning = ahead.empty() ? input.take() : ahead.back();
    input.push(std::move(ahead));
    if (meaning.kind >= Kind::Fork)
      input.push({meaning});
    const Macro *macro = expander.bindings.find(meaning);
    if (meaning.doubt)
      macro = keep({.kind = Macro::Kind::Opaque, .doubt = meaning.doubt});
    define(expander, name, macro ? copy(*macro, meaning) : makeAlias(expander.bindings, meaning));
    if (meaning.doubt && name.isDefinable())
      expander.bindings.doubt(name.text, meaning.doubt);
  }

  void readSwitch() {
    const Token name = input.takeVisible();
    if (!name.text.starts_with("\\if"))
      return;
    define(expander, name, makeAlias(expander.bindings, command.as("\\iffalse")));
    for (const StringRef value : {"true", "false"})
      define(
          expander, command.as(expander.save("\\" + name.text.drop_front(3) + value)),
          keep({.body = {command.as("\\let"), name, command.as(expander.save("\\if" + value))}}));
  }

private:
  const Macro *keep(Macro macro) { return expander.bindings.keep(std::move(macro)); }

  /// What a choice leaves to LaTeX, or to a font, goes by the name that it had.
  const Macro *copy(const Macro &macro, const Token &name) {
    if (macro.kind != Macro::Kind::Choice)
      return &macro;
    std::vector<const Macro *> alternatives = macro.alternatives;
    llvm::replace(alternatives, static_cast<const Macro *>(nullptr),
                  makeAlias(expander.bindings, name));
    return alternatives == macro.alternatives ? &macro
                                              : expander.bindings.choose(alternatives, macro.doubt);
  }

  /// A macro whose arguments are not read, so that neither is what it yields.
  const Macro *makeUnread(Macro macro) {
    const Doubt *doubt =
        expander.makeDoubt(command, "it has a kind of argument that is not read; use `m`, `o`, "
                                    "`O`, `s`, `t`, `d`, `D`, `r`, `R`, `g`, `G` or `l`");
    macro.parameters.clear();
    return expander.bindings.choose({keep(std::move(macro)), keep({})}, doubt);
  }

  bool isVacant(const Token &name) { return !expander.packages.isVacant(name).is(false); }

  /// A comment in a body is read where it stands, not at each use.
  Tokens readBody() {
    Tokens body;
    for (const Token &token : input.takeArgument())
      if (token.kind == Kind::Comment)
        input.comments.push_back(token);
      else
        body.push_back(token);
    return body;
  }

  /// `[2][default]`
  std::vector<Parameter> readCount() {
    unsigned count = 0;
    if (const auto tokens = input.takeOptional();
        !tokens || StringRef(join(*tokens)).getAsInteger(10, count) || count > 9)
      return {};
    std::vector<Parameter> parameters(count);
    if (const auto fallback = input.takeOptional(); fallback && count > 0)
      parameters.front() = {Parameter::Kind::Optional, *fallback};
    return parameters;
  }

  /// `s o m`, and returns whether all of it is understood.
  bool readSpecification(std::vector<Parameter> &parameters, bool *takesBody = nullptr) {
    Input letters;
    letters.open(input.takeArgument());
    while (!letters.isAtEnd()) {
      letters.takeIf("+");
      Parameter parameter{.nests = true, .mustTouch = letters.takeIf("!")};
      letters.takeIf("+");
      const StringRef letter = letters.takeVisible().text;
      const auto isOneOf = [&](StringRef all) {
        return letter.size() == 1 && all.contains(letter);
      };
      if (letter == "b" && takesBody)
        return *takesBody = true;
      if (isOneOf("st")) {
        parameter.kind = Parameter::Kind::Flag;
        parameter.opening = letter == "s" ? "*" : letters.takeVisible().text;
      } else if (isOneOf("oOdDrRgG")) {
        parameter.kind = Parameter::Kind::Optional;
        parameter.opening = isOneOf("oO") ? "[" : isOneOf("gG") ? "{" : letters.takeVisible().text;
        parameter.closing = isOneOf("oOgG") ? "]" : letters.takeVisible().text;
        parameter.tokens =
            isOneOf("ODRG") ? letters.takeArgument() : Tokens{command.as("\\NoValue")};
      } else if (letter == "l") {
        parameter.kind = Parameter::Kind::UntilBrace;
      } else if (letter != "m") {
        return false;
      }
      // A default may name another argument.
      if (parameter.opening.empty() || parameter.closing.empty() ||
          llvm::any_of(parameter.tokens, [](const Token &token) { return token.is("#"); }))
        return false;
      parameters.push_back(std::move(parameter));
    }
    return true;
  }

  /// Makes `macro` take all up to the end of its environment, as `\BODY` or its last argument.
  void collectBody(Macro &macro, const Tokens &ending) {
    Tokens code;
    const char last = '1' + macro.parameters.size();
    for (const Token &token : llvm::concat<const Token>(macro.body, ending))
      if (!code.empty() && code.back().is("#") && token.is(StringRef(&last, 1)))
        code.back() = token.as("\\BODY");
      else
        code.push_back(token);
    macro.body = embrace(std::move(code), command);
    macro.body.insert(macro.body.begin(), command.as("\\@collectbody"));
  }

  /// Heeds what `\providecommand` and `\newcommand` do if the name is taken.
  void finish(const Token &name, const Macro *macro) {
    Bindings &bindings = expander.bindings;
    const Macro *old = bindings.find(name);
    const bool isOwn = old && old->standsFor.empty();
    if (command.text.starts_with_insensitive("\\provide") && !name.doubt) {
      const bool isChoice = old && old->kind == Macro::Kind::Choice;
      std::vector<const Macro *> outcomes = isChoice ? old->alternatives : std::vector{old};
      for (const Macro *&outcome : outcomes)
        outcome = expander.packages.isProvidable(name, outcome) ? macro : outcome;
      if (outcomes != std::vector{old})
        define(expander, name, bindings.choose(outcomes, isChoice ? old->doubt : nullptr));
      return;
    }
    if ((command.text.starts_with_insensitive("\\new") ||
         isListed(pairedDelimiters, command.text)) &&
        !expander.files.isInPackage() && (isOwn || expander.packages.hasClass()) &&
        !isVacant(name) && !expander.packages.isProvidable(name, old) && !expandAlike(old, macro) &&
        !bindings.findForkDoubt()) {
      const std::string reason = fmt::format("`{}` is defined already, so LaTeX stops with an "
                                             "error; use `\\renewcommand` or another name",
                                             name.text.str());
      macro = bindings.choose({old, macro}, expander.makeDoubt(command, reason));
    }
    define(expander, name, macro);
  }

  Expander &expander;
  Input &input;
  const Token &command;
};

bool isFixed(Expander &expander, StringRef name, const Macro *macro) {
  if (isListed(fixedCommands, name))
    return true;
  if (name == "\\label" || name == "\\tag")
    return expander.files.isInPackage() || !macro || macro->kind != Macro::Kind::Text ||
           expander.arguments.count(*macro) > 0;
  StringRef environment = name.drop_front();
  environment.consume_front("end");
  if (isDisplayEnvironment(environment))
    return expander.files.isInPackage();
  return expander.files.isInPackage() && isListed(fixedInPackages, name);
}

/// `\g@addto@macro\name{code}`, or with `isBefore` its twin.
void extend(Expander &expander, const Token &command, bool isBefore) {
  const Token name = takeDefinedName(expander);
  const Tokens code = expander.input.takeArgument();
  const Macro *old = expander.bindings.find(name);
  const bool isChoice = old && old->kind == Macro::Kind::Choice;
  std::vector<const Macro *> outcomes = isChoice ? old->alternatives : std::vector{old};
  for (const Macro *&outcome : outcomes) {
    Macro macro;
    if (outcome && outcome->kind == Macro::Kind::Text) {
      macro = *outcome;
    } else if (!expander.packages.isVacant(name, outcome).is(true)) {
      // LaTeX may use its own command at any time.
      return expander.arguments.pushStored(code, command);
    }
    macro.isLoaded = true;
    macro.body.insert(isBefore ? macro.body.begin() : macro.body.end(), code.begin(), code.end());
    expander.charge(command, macro.body.size());
    outcome = expander.bindings.keep(std::move(macro));
  }
  define(expander, name, expander.bindings.choose(outcomes, isChoice ? old->doubt : nullptr));
}

} // namespace

bool isDefining(StringRef name) {
  return llvm::any_of(ArrayRef{defs, lets, commands, documentCommands, pairedDelimiters},
                      [&](StringRef names) { return isListed(names, name); });
}

Token takeDefinedName(Expander &expander) {
  const Tokens tokens = expander.input.takeArgument();
  const auto name = llvm::find_if(tokens, [](const Token &token) { return !token.isBlank(); });
  return name == tokens.end() ? Token() : *name;
}

const Macro *makeAlias(Bindings &bindings, Token token) {
  token.isFrozen = true;
  return bindings.keep({.kind = Macro::Kind::Alias, .body = {token}});
}

void define(Expander &expander, const Token &name, const Macro *macro) {
  const bool isGlobal = expander.takeGlobal();
  if (!name.isDefinable() ||
      (!expander.files.isInStandIns() && isFixed(expander, name.text, macro)))
    return;
  if (name.doubt)
    return expander.bindings.doubtAll(name.text, name.doubt);
  if (macro && macro->kind == Macro::Kind::Text && expander.files.isInStandIns()) {
    Macro standIn = *macro;
    standIn.standsFor = name.text;
    standIn.isLoaded = expander.files.areStandInsLoaded();
    macro = expander.bindings.keep(std::move(standIn));
  }
  if (macro && macro->isAliasOf(name.text))
    macro = nullptr;
  expander.bindings.bind(name.text, macro, isGlobal);
}

void declareInFont(Expander &expander, const Token &name, const Token &command) {
  const bool isOwn = expander.bindings.find(name);
  const Role role = getRole(normalize(name.text));
  if (!isOwn && (role == Role::Greek || role == Role::Accent || expander.files.isInPackage()) &&
      !expander.packages.isDefined(name).is(false))
    return;
  if (isOwn || !expander.packages.isDefined(name).is(true))
    return define(expander, name, expander.bindings.keep({.kind = Macro::Kind::Opaque}));
  expander.bindings.doubt(name.text,
                          expander.makeDoubt(command, fmt::format("it may make `{}` another "
                                                                  "symbol; use another name",
                                                                  name.text.str())));
}

void doubtDefinitions(Expander &expander, ArrayRef<Token> tokens, const Doubt *doubt) {
  bool follows = false;
  for (const Token &token : tokens) {
    if (!token.isCommand())
      continue;
    if (follows && !isFixed(expander, token.text, nullptr) && !expander.isPrimitive(token.text))
      expander.bindings.doubt(token.text, doubt);
    follows = isDefining(token.text);
  }
}

void addDefinitionCommands(Expander &expander) {
  const auto add = [&](StringRef names, void (DefinitionReader::*read)()) {
    expander.addCommand(names, [&expander, read](const Token &command) {
      (DefinitionReader(expander, command).*read)();
    });
  };
  add(defs, &DefinitionReader::readDef);
  add(lets, &DefinitionReader::readLet);
  add(commands, &DefinitionReader::readCommand);
  add(documentCommands, &DefinitionReader::readDocumentCommand);
  add(pairedDelimiters, &DefinitionReader::readPairedDelimiter);
  add(environments, &DefinitionReader::readEnvironment);
  add("\\newif", &DefinitionReader::readSwitch);
  expander.addCommand("\\global", [&](const Token &) { expander.prefixes.isGlobal = true; });
  expander.addCommand("\\long", [&](const Token &) { expander.prefixes.isLong = true; });
  expander.addCommand("\\protected", [&](const Token &) { expander.prefixes.isProtected = true; });
  expander.addCommand("\\@append \\@prepend", [&](const Token &command) {
    extend(expander, command, command.is("\\@prepend"));
  });
  expander.addCommand("\\@opaque", [&](const Token &) {
    define(expander, takeDefinedName(expander),
           expander.bindings.keep({.kind = Macro::Kind::Opaque}));
  });
  expander.addCommand("\\DeclareMathAccent \\DeclareMathDelimiter \\DeclareMathRadical",
                      [&](const Token &command) {
                        if (const Token name = takeDefinedName(expander); name.isCommand())
                          declareInFont(expander, name, command);
                      });
}

} // namespace texc::frontend::latex
