#include "compiler/Frontend/Latex/Arguments.h"

#include "compiler/Frontend/Latex/Catalogue.h"
#include "compiler/Frontend/Latex/Definitions.h"
#include "compiler/Frontend/Latex/Expander.h"
#include "compiler/Frontend/Latex/Vocabulary.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

using llvm::ArrayRef;
using llvm::StringRef;

namespace texc::frontend::latex {
namespace {

using Kind = Token::Kind;

enum class Use {
  Grouped,  ///< typeset in a group, or no argument at all
  Text,     ///< the same, and not as mathematics
  Math,     ///< `\ensuremath`
  Typeset,  ///< perhaps in a group, and perhaps more than once or later
  Measured, ///< typeset in a box, which may never be used
  Stored,
  Unknown,
};

constexpr StringRef groupedCommands =
    R"(\\ \[ \] \( \) \frac \sqrt \over \cdot \times \sum \top \item \par \indent \newline )"
    R"(\linebreak \newpage \clearpage \cleardoublepage \pagebreak \nopagebreak \smallskip \medskip )"
    R"(\bigskip \vfill \maketitle \tableofcontents \appendix \appendices \sloppy \raggedright )"
    R"(\raggedleft \Huge \mdseries \scshape \slshape \ttfamily \selectfont \fontsize \qed \ref )"
    R"(\eqref \pageref \autoref \cref \Cref \cite \citep \citet \nocite \url \verb \includegraphics )"
    R"(\setlength \addtolength \hspace \pagestyle \thispagestyle \bibliography \bibliographystyle )"
    R"(\toprule \midrule \bottomrule \FloatBarrier \onecolumn \LaTeX \TeX \balance \linespread )"
    R"(\IEEEpeerreviewmaketitle \singlespacing \onehalfspacing \doublespacing \setstretch)";
constexpr StringRef textCommands =
    R"(\tag \intertext \shortintertext \footnote \footnotetext \vbox \vtop \parbox \makebox )"
    R"(\framebox \centerline \marginpar \caption \multicolumn \textmd \rotatebox \adjustbox \tcbox )"
    R"(\shadowbox \ovalbox \section \subsection \subsubsection \paragraph \subparagraph \chapter \part)";
constexpr StringRef typesetCommands =
    R"(\only \uncover \visible \onslide \alert \structure \pause \frametitle \hl \uline \added )"
    R"(\afterpage \abstract \proof \href \subfloat \subfigure \multirow \makecell \State \STATE \node)";
constexpr StringRef measuringCommands =
    R"(\setbox \sbox \savebox \settowidth \settoheight \settodepth \phantom \vphantom \hphantom)";

bool containsAny(StringRef name, ArrayRef<StringRef> parts) {
  return llvm::any_of(parts, [&](StringRef part) { return name.contains_insensitive(part); });
}

Use findUse(StringRef spelling) {
  const std::string name = normalize(spelling);
  const Role role = getRole(name);
  if (name == "\\ensuremath")
    return Use::Math;
  if (isListed(measuringCommands, name))
    return Use::Measured;
  if (role == Role::Text || isListed(textCommands, name))
    return Use::Text;
  if (role != Role::Other || isListed(groupedCommands, name))
    return Use::Grouped;
  if (containsAny(name, {"\\every", "hook", "toks", "\\@stored"}) ||
      llvm::any_of(ArrayRef<StringRef>{"\\AtBegin", "\\AtEnd", "\\After", "\\Before", "\\define@"},
                   [&](StringRef start) { return spelling.starts_with(start); }))
    return Use::Stored;
  return isListed(typesetCommands, name) || isKernelCommand(name) ? Use::Typeset : Use::Unknown;
}

/// Those that LaTeX defines as macros, and that so take a macro after them whole.
size_t countMathArguments(const Token &command) {
  const std::string name = normalize(command.text);
  if (name == "\\frac" || name == "\\stackrel" || name == "\\overset")
    return 2;
  if (isListed(R"(\mathop \mathrel \mathbin \mathord \mathopen \mathclose \mathinner \mathpunct )"
               R"(\overline \underline \widehat \widetilde \vcenter \hbox \noalign)",
               command.text))
    return 0;
  return llvm::is_contained({Role::Font, Role::Upright, Role::Text, Role::Accent, Role::Transparent,
                             Role::Brace, Role::IgnoredArgument},
                            getRole(name));
}

} // namespace

void Arguments::forgetOwner() {
  if (awaited.empty())
    owner.reset();
}

void Arguments::follow(const Token &token) {
  const bool isMath = expander.bindings.getGroup().isMath;
  if (token.kind == Kind::Paragraph || token.kind == Kind::Begin || token.is("\\[") ||
      (!awaited.empty() && token.is(awaited))) {
    const bool isClosed = token.is(std::exchange(awaited, ""));
    if (isClosed)
      return;
  }
  if (token.isCommand() && isMath)
    embraceMacros(token);
  else if (token.isCommand())
    doubtTarget(token);
  else if (!isMath && token.kind == Kind::Character)
    followKeys(token);
  if (!awaited.empty() || token.isBlank())
    return;
  if (token.isCommand()) {
    owner = token;
    awaited = token.is("\\setbox") ? "{" : "";
    embraceBranch();
  } else if (owner && !isMath && (token.is("[") || token.is("<"))) {
    awaited = token.is("[") ? "]" : ">";
    doubtResult();
  } else if (token.kind != Kind::Character || isMath ||
             !StringRef("*=0123456789").contains(token.text)) {
    owner.reset();
  }
}

void Arguments::open(Group &group) {
  if (!owner)
    return;
  const Token command = group.start = *std::exchange(owner, {});
  group.awaited = std::exchange(awaited, "");
  const Use use = findUse(command.text);
  if (use == Use::Math)
    group.isScope = !std::exchange(group.isMath, true);
  if (use == Use::Text)
    group.isMath = false;
  if (use < Use::Typeset)
    return;
  const char *reason =
      use == Use::Measured ? "the box that it fills may never be on the page; move this out of it"
      : use == Use::Stored
          ? "TeX may carry out its argument at any time; move the definition out of it"
      : use == Use::Typeset
          ? "what it does with a definition in its argument is not known; move that out of it"
          : "what it does with its arguments is not known; move this out of them, or say what it "
            "does with a `\\providecommand`";
  const Doubt *doubt = expander.makeDoubt(command, reason);
  if (use != Use::Typeset)
    group.hiding = doubt;
  if (use != Use::Measured)
    group.looseness = group.skipping = doubt;
  group.isStored |= use == Use::Stored;
}

void Arguments::close(const Group &group) {
  awaited = group.awaited == "{" ? "" : group.awaited;
  owner = group.start.isCommand() && group.awaited != "{" && !group.start.is("\\ensuremath") &&
                  !group.start.is("\\@stored")
              ? std::optional(group.start)
              : std::nullopt;
  embraceBranch();
}

void Arguments::pushStored(const Tokens &code, const Token &command) {
  Tokens tokens = embrace(code, command);
  tokens.insert(tokens.begin(), command.as("\\@stored"));
  expander.input.push(std::move(tokens));
}

/// `\frac\a\b` is `\frac{\a}{\b}`, whatever the two expand to.
void Arguments::embraceMacros(const Token &command) {
  Input &input = expander.input;
  Tokens tokens;
  const size_t wanted = countMathArguments(command);
  for (size_t i = 0; i < wanted && !input.isAtEnd(); ++i) {
    const Token next = input.peek();
    const Macro *macro = expander.findUsable(next);
    const bool isText = macro && macro->kind == Macro::Kind::Text;
    if (isText ? count(*macro) > 0
               : i + 1 == wanted || (next.isCommand() && countMathArguments(next)))
      break;
    llvm::append_range(tokens, isText || next.is("{") ? embrace(input.takeArgument(), next)
                                                      : input.takeArgument());
  }
  expander.charge(command, tokens.size());
  input.push(std::move(tokens));
}

/// `\pgfmathsetmacro\x`, `\patchcmd{\x}` and `\foreach \x` all give `\x` a new meaning.
void Arguments::doubtTarget(const Token &command) {
  // A preamble typesets nothing, so there any unknown command may do so.
  if (!(expander.packages.isInPreamble() && !expander.files.isInPackage()) &&
      !containsAny(command.text,
                   {"def", "let", "set", "new", "declare", "patch", "cmd", "macro", "foreach",
                    "read", "copy", "command", "\\for", "\\@for", "\\@tfor", "eval", "\\FP"}))
    return;
  if (isKernelCommand(command.text) || findUse(command.text) < Use::Stored)
    return;
  Input &input = expander.input;
  const bool isBraced = input.peekVisible().is("{");
  Tokens tokens;
  if (isBraced)
    tokens.push_back(input.take());
  if (input.peek().isCommand() && !expander.isPrimitive(input.peek().text) &&
      !isListed(R"(\else \or \fi)", input.peek().text)) {
    tokens.push_back(input.take());
    if (!isBraced || input.takeIf("}"))
      return doubtName(tokens.back(), command);
  }
  input.push(std::move(tokens));
}

/// `\StrLeft{abc}{1}[\x]` leaves its result in `\x`.
void Arguments::doubtResult() {
  Input &input = expander.input;
  if (!owner || findUse(owner->text) != Use::Unknown || !isOwnWord(input.peekVisible()))
    return;
  const Token name = input.take();
  if (input.peekVisible().is("]"))
    doubtName(name, *owner);
  else
    input.push({name});
}

void Arguments::doubtName(const Token &name, const Token &command) {
  const std::string reason =
      fmt::format("it may give `{}` another meaning; define that again after it", name.text.str());
  doubtDefinitions(expander, {command.as("\\def"), name}, expander.makeDoubt(command, reason));
}

/// A key of pgfkeys or LaTeX that is tied to a macro, a switch or code may be set at any later
/// time.
void Arguments::followKeys(const Token &token) {
  constexpr size_t longestHandler = 16;
  if (!expander.bindings.getGroup().skipping && awaited.empty())
    return;
  key = (StringRef(key).take_back(longestHandler) + token.text).str();
  const auto endsWith = [&](ArrayRef<StringRef> handlers) {
    return llvm::any_of(handlers, [&](StringRef handler) { return key.ends_with(handler); });
  };
  Input &input = expander.input;
  if (endsWith({"storein=", ".get=", "set:N=", ".store="})) {
    if (const Token name = takeDefinedName(expander); name.isCommand())
      pushStored({token.as("\\def"), name, token.as("{"), token.as("\\@value"), token.as("}")},
                 token);
  } else if (endsWith({".isif=", ".if=", "if_set:n=", "if_gset:n="})) {
    Tokens name = input.peekVisible().is("{") ? input.takeArgument() : Tokens();
    while (input.peek().kind == Kind::Character && llvm::isAlpha(input.peek().text.front()))
      name.push_back(input.take());
    pushStored(expander.spell("\\let\\if" + join(name) + "\\if@unknown@", token), token);
  } else if (endsWith({".code=", ".code:n=", "appendcode=", "prefixcode="}) &&
             input.peekVisible().is("{")) {
    pushStored(input.takeArgument(), token);
  }
}

/// In `\IfStrEq{a}{b}\yes\no`, TeX may carry out neither macro.
void Arguments::embraceBranch() {
  if (!owner || !awaited.empty() || expander.bindings.getGroup().isMath ||
      !(owner->text.starts_with_insensitive("\\if") || owner->text.ends_with("TF")) ||
      findUse(owner->text) != Use::Unknown)
    return;
  Input &input = expander.input;
  if (const Token next = input.peek(); isOwnWord(next) || next.is("\\relax"))
    input.push(embrace({input.take()}, next));
}

bool Arguments::isOwnWord(const Token &token) const {
  const Macro *macro = expander.bindings.find(token);
  return macro && macro->standsFor.empty() && count(*macro) == 0 &&
         (macro->kind == Macro::Kind::Text || macro->kind == Macro::Kind::Choice);
}

size_t Arguments::count(const Macro &macro) const {
  const auto countOwn = [](const Macro *each) -> size_t {
    return !each ? 0 : llvm::count_if(each->parameters, [](const Macro::Parameter &parameter) {
      return parameter.kind <= Macro::Parameter::Kind::Delimited;
    });
  };
  // A macro may leave its arguments to the one that it ends with.
  constexpr int longestChain = 8;
  const Macro *last = &macro;
  for (int i = 0; i < longestChain && last && countOwn(last) == 0 && !last->body.empty(); ++i) {
    const Token &end = last->body.back();
    last = expander.bindings.find(end);
    if (!last)
      return isDefining(end.text) ? 2 : countMathArguments(end);
  }
  size_t most = countOwn(last);
  for (const Macro *alternative : last ? ArrayRef(last->alternatives) : ArrayRef<const Macro *>())
    most = std::max(most, alternative && alternative->kind == Macro::Kind::Alias &&
                                  isDefining(alternative->body[0].text)
                              ? 2
                              : countOwn(alternative));
  return most;
}

size_t Arguments::count(const Token &token) const {
  return token.isCommand() ? count(Macro{.body = {token}}) : 0;
}

Tokens Arguments::takeFor(ArrayRef<Tokens> branches) {
  size_t wanted = 0;
  for (const Tokens &branch : branches)
    wanted = std::max(wanted, branch.empty() ? 0 : count(branch.back()));
  Input &input = expander.input;
  Tokens tokens;
  while (wanted > 0 && !input.isAtEnd()) {
    const Token next = input.peek();
    if (const std::optional<Tokens> optional = input.takeOptional()) {
      tokens.push_back(next);
      llvm::append_range(tokens, *optional);
      tokens.push_back(next.as("]"));
    } else if (next.is("*") || next.is("=") || next.is("#")) {
      tokens.push_back(input.take());
      wanted += next.is("#");
    } else {
      llvm::append_range(tokens,
                         next.is("{") ? embrace(input.takeArgument(), next) : input.takeArgument());
      --wanted;
    }
  }
  return tokens;
}

} // namespace texc::frontend::latex
