#include "compiler/Frontend/Latex/Environments.h"

#include "compiler/Frontend/Latex/Catalogue.h"
#include "compiler/Frontend/Latex/Expander.h"
#include "compiler/Frontend/Latex/Groups.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

using llvm::StringRef;

namespace texc::frontend::latex {
namespace {

using Kind = Token::Kind;

/// amsmath carries out their text twice, the first time to measure it.
constexpr StringRef measuredDisplays = "align gather multline flalign alignat xalignat empheq";
constexpr StringRef alignedDisplays = "eqnarray subeqnarray IEEEeqnarray";
constexpr StringRef simpleDisplays = "equation displaymath dmath";
constexpr StringRef mathTables =
    "array subarray aligned alignedat split gathered lgathered multlined cases dcases rcases "
    "matrix "
    "pmatrix bmatrix Bmatrix vmatrix Vmatrix smallmatrix IEEEeqnarraybox";
constexpr StringRef textTables = "tabular tabularx tabulary longtable tabbing";
constexpr StringRef verbatimEnvironments =
    "verbatim Verbatim BVerbatim LVerbatim SaveVerbatim VerbatimOut spverbatim lstlisting minted "
    "comment alltt filecontents tcblisting luacode pycode CCSXML";

bool isAmong(StringRef names, StringRef name) { return isListed(names, name.rtrim('*')); }

bool isTable(StringRef name) {
  return isAmong(measuredDisplays, name) || isAmong(alignedDisplays, name) ||
         isAmong(mathTables, name) || isAmong(textTables, name);
}

bool isStructure(StringRef name) { return isTable(name) || isDisplayEnvironment(name); }

StringRef getName(const Token &token) { return token.text.drop_front(token.isCommand()); }

Group *findEnvironment(Expander &expander) {
  return findGroup(expander, [](auto &group) { return group.kind == Group::Kind::Environment; });
}

/// The position of `\end{name}` in `text`.
size_t findEnd(StringRef text, StringRef name, bool needsOwnLine) {
  const std::string end = "\\end{" + name.str() + "}";
  for (size_t at = text.find(end); needsOwnLine && at != StringRef::npos;
       at = text.find(end, at + 1))
    if (text.take_front(at).ends_with("\n") &&
        text.drop_front(at + end.size()).split('\n').first.rtrim(' ').empty())
      return at;
  return text.find(end);
}

/// Passes over the text of the environment at hand, and returns it.
StringRef skipText(Expander &expander, const Token &command, bool needsOwnLine) {
  Group *group = findEnvironment(expander);
  if (!group)
    return "";
  if (expander.bindings.countForks() > group->forks) {
    group->hiding = group->skipping = expander.bindings.findForkDoubt();
    if (!group->isScope)
      group->looseness = group->hiding;
    return "";
  }
  // Within an argument, it has been made into tokens already.
  Input &input = expander.input;
  const StringRef name = group->start.text;
  const Tokens pushed = input.takePushed(),
               end = expander.spell(("\\end{" + name + "}").str(), command);
  const auto found =
      std::ranges::search(pushed, end, [](auto &a, auto &b) { return spellAlike(a, b); });
  input.push({found.empty() ? pushed.begin() : found.begin(), pushed.end()});
  StringRef &rest = input.getUnreadText();
  const size_t position = findEnd(rest, name, needsOwnLine);
  if (!found.empty() || position == StringRef::npos)
    return "";
  const StringRef text = rest.take_front(position);
  rest = rest.drop_front(position);
  // The package drops the rest of the last line.
  if (!needsOwnLine && isListed(R"(\comment \verbatim \verbatim*)", command.text) &&
      expander.packages.isLoaded("verbatim.sty", command).is(true)) {
    rest = rest.drop_until([](char c) { return c == '\n'; });
    input.takePushed();
    input.push(end);
    input.push(pushed);
  }
  return text;
}

void skipVerbatim(Expander &expander, const Token &begin) {
  Input &input = expander.input;
  const Token command = begin.as(expander.save("\\" + begin.text));
  if (!begin.text.starts_with("filecontents")) {
    skipText(expander, command, /*needsOwnLine=*/false);
    return;
  }
  const std::string options = join(input.takeOptional().value_or(Tokens()));
  const StringRef name = expander.takeText(begin).value;
  const StringRef text = skipText(expander, command, /*needsOwnLine=*/false).split('\n').second;
  expander.files.write(
      name, text, StringRef(options).contains("overwrite") || StringRef(options).contains("force"));
}

/// Whether the document gives the environment a meaning. `\def\array{A}` does not.
bool isOwn(Expander &expander, StringRef name) {
  const Macro *begin = expander.bindings.find(("\\" + name).str());
  return begin && begin->kind != Macro::Kind::Opaque &&
         (expander.bindings.find(("\\end" + name).str()) ||
          (begin->standsFor.empty() && !isStructure(name) && !isAmong(verbatimEnvironments, name)));
}

void beginDocument(Expander &expander, const Token &command) {
  if (expander.files.getCurrent().isPreamble) {
    expander.input.getUnreadText() = {};
    return;
  }
  if (expander.packages.isInDocument() && !expander.bindings.findDoubt())
    return;
  expander.conditionals.closeGuesses();
  Depths depths = expander.getDepths();
  depths.groups = 0;
  expander.unwind(depths);
  expander.packages.beginDocument();
  expander.input.push(expander.spell(
      R"(\UseHook{begindocument/before}\UseHook{begindocument}\UseHook{begindocument/end})",
      command));
}

void endDocument(Expander &expander, const Token &command) {
  if (expander.files.getCurrent().isSubfile) {
    expander.input.getUnreadText() = {};
    return expander.input.push({command.as("\\endgroup")});
  }
  Tokens tokens = expander.hooks.use("enddocument", command);
  tokens.push_back(command.as("\\stop"));
  expander.input.push(std::move(tokens));
}

void begin(Expander &expander, const Token &command) {
  const auto [name, doubt] = expander.takeText(command);
  if (name == "document")
    return beginDocument(expander, command);
  Tokens tokens = expander.hooks.use("env/" + name + "/before", command);
  Token &start = tokens.emplace_back(command.as("\\@beginenvironment"));
  start.isFrozen = true;
  tokens.emplace_back(command.as(Kind::Begin, name)).doubt = doubt;
  expander.input.push(std::move(tokens));
}

void enterEnvironment(Expander &expander) {
  const Token start = expander.input.take();
  const StringRef name = start.text;
  Group &group = enterGroup(expander, Group::Kind::Environment, start);
  group.hiding = start.doubt;
  if (name == "lrbox")
    group.hiding = expander.makeDoubt(start, "the box that it fills may never be on the page; move "
                                             "this out of it");
  Tokens tokens = expander.hooks.use("env/" + name + "/begin", start);
  tokens.push_back(isOwn(expander, name) ? start.as(expander.save("\\" + name))
                                         : start.as(Kind::Begin, name));
  expander.input.push(std::move(tokens));
}

void end(Expander &expander, const Token &command) {
  const StringRef name = expander.takeText(command).value;
  if (name == "document")
    return endDocument(expander, command);
  Tokens tokens = expander.hooks.use("env/" + name + "/end", command);
  const Token ending = command.as(expander.save("\\end" + name));
  const bool isDefined = expander.bindings.find(ending);
  if (isDefined && (isOwn(expander, name) || !isStructure(name)))
    tokens.push_back(ending);
  if (!isOwn(expander, name))
    tokens.push_back(command.as(Kind::End, name));
  llvm::append_range(tokens, Tokens{command.as("\\@endenvironment"), command.as(Kind::End, name)});
  llvm::append_range(tokens, expander.hooks.use("env/" + name + "/after", command));
  expander.input.push(std::move(tokens));
}

/// Takes the text of the environment at hand as `\BODY`, for the code in the argument.
void collectBody(Expander &expander) {
  Input &input = expander.input;
  Tokens code = input.takeArgument(), body;
  for (int depth = 0; input.peek().kind != Kind::Finish; body.push_back(input.take())) {
    depth += input.peek().is("\\begin") - input.peek().is("\\end");
    if (depth < 0)
      break;
  }
  const Macro *macro = expander.bindings.keep({.isQuotation = true, .body = std::move(body)});
  expander.bindings.bind("\\BODY", macro, /*isGlobal=*/false);
  input.push(std::move(code));
}

void leaveStructure(Expander &expander, StringRef name) {
  Group *group = findGroup(expander, [&](const Group &each) {
    return each.kind == Group::Kind::Structure && getName(each.start) == name;
  });
  Bindings &bindings = expander.bindings;
  if (group && group->display == group && bindings.used) {
    bindings.used.reset();
    for (const StringRef changed : std::exchange(bindings.changedAfterUse, {})) {
      // LaTeX's counters are put back.
      if (changed.starts_with("count \\c@"))
        continue;
      group->hiding = expander.makeDoubt(
          group->start, "amsmath reads this display twice, and a global definition in it changes "
                        "the second reading; move that out of it");
      bindings.doubt(changed, group->hiding);
    }
  }
  leaveGroup(expander, group);
}

void enterStructure(Expander &expander, const Token &token, StringRef name) {
  Group &group = enterGroup(expander, Group::Kind::Structure, token);
  group.isMath = !isAmong(textTables, name);
  if (isDisplayEnvironment(name))
    startDisplay(expander, group);
  if (group.display == &group && isAmong(measuredDisplays, name))
    expander.bindings.used.emplace();
  if (isTable(name))
    enterGroup(expander, Group::Kind::Cell, token);
}

void enterOther(Expander &expander, const Token &begin) {
  const StringRef name = begin.text;
  Group &group = expander.bindings.getGroup();
  if (isAmong(verbatimEnvironments, name))
    return skipVerbatim(expander, begin);
  if (name == "math" || name == "minipage")
    group.isMath = name == "math";
  if (name.starts_with("solution"))
    group.hiding =
        expander.makeDoubt(begin, "an option may leave it off the page; move this out of it");
  const std::string command = "\\" + name.str();
  if (isKernelCommand(command) || expander.bindings.find(command) ||
      isAmong("abstract quote quotation description figure table proof subequations frame theorem "
              "lemma appendix appendices multicols algorithm algorithmic subfigure widetext",
              name))
    return;
  enterGroup(expander, Group::Kind::Cell, begin).looseness = expander.makeDoubt(
      begin,
      fmt::format("`{}` may be a table, whose lines are groups; move the definition before it",
                  name.str()));
}

} // namespace

bool isDisplayEnvironment(StringRef name) {
  return isAmong(measuredDisplays, name) || isAmong(alignedDisplays, name) ||
         isAmong(simpleDisplays, name);
}

bool endsVerbatim(llvm::ArrayRef<Token> code) {
  return llvm::any_of(code, [](const Token &token) {
    StringRef name = token.text;
    return name.consume_front("\\end") && isAmong(verbatimEnvironments, name);
  });
}

void followEnvironment(Expander &expander, const Token &token) {
  StringRef name = getName(token);
  if (token.kind == Kind::End || (token.isCommand() && name.consume_front("end"))) {
    if (isStructure(name))
      leaveStructure(expander, name);
    return;
  }
  // `\matrix{...}` and `\cases{...}` are plain TeX's, and have no end.
  if (token.isCommand() && (name.ends_with("matrix") || name == "cases"))
    return;
  if (isStructure(name))
    return enterStructure(expander, token, name);
  if (token.kind == Kind::Begin)
    return enterOther(expander, token);
  // As in `\newenvironment{hidden}{\comment}{\endcomment}`.
  if (const Group *group =
          isAmong(verbatimEnvironments, name) ? findEnvironment(expander) : nullptr) {
    const Macro *ending = expander.bindings.find(("\\end" + group->start.text).str());
    const auto ends = [](const Macro *macro) { return !macro || endsVerbatim(macro->body); };
    if (ending ? ends(ending) || llvm::any_of(ending->alternatives, ends)
               : group->start.text == name)
      skipText(expander, token, /*needsOwnLine=*/false);
  }
}

void addEnvironmentCommands(Expander &expander) {
  expander.addCommand("\\begin", [&](const Token &command) { begin(expander, command); });
  expander.addCommand("\\end", [&](const Token &command) { end(expander, command); });
  expander.addCommand("\\@beginenvironment", [&](const Token &) { enterEnvironment(expander); });
  expander.addCommand("\\@endenvironment", [&](const Token &) {
    const StringRef name = expander.input.take().text;
    leaveGroup(expander, findGroup(expander, [&](const Group &group) {
                 return group.kind == Group::Kind::Environment && group.start.text == name;
               }));
  });
  expander.addCommand("\\@collectbody", [&](const Token &) { collectBody(expander); });
  expander.addCommand("\\@skiptext \\@skiplines", [&](const Token &command) {
    skipText(expander, command, command.is("\\@skiplines"));
  });
  expander.addCommand("\\@ungrouped", [&](const Token &) {
    if (Group *group = findEnvironment(expander)) {
      group->isScope = false;
      if (expander.bindings.countForks() > group->forks)
        group->looseness = expander.bindings.findForkDoubt();
    }
  });
  expander.addCommand("\\stop \\@@end \\bye", [&](const Token &) {
    if (const Doubt *doubt = expander.bindings.findDoubt())
      expander.endDoubt = doubt;
    else
      expander.isOver = !expander.files.isInPackage();
  });
}

} // namespace texc::frontend::latex
