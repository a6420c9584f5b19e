#include "compiler/Frontend/Latex/Expander.h"

#include "compiler/Frontend/Latex/Catalogue.h"
#include "compiler/Frontend/Latex/Characters.h"
#include "compiler/Frontend/Latex/Definitions.h"
#include "compiler/Frontend/Latex/Environments.h"
#include "compiler/Frontend/Latex/Groups.h"
#include "compiler/Frontend/Latex/Numbers.h"
#include "compiler/Frontend/Latex/StandIns.h"
#include "compiler/Frontend/Latex/Vocabulary.h"
#include "compiler/Frontend/Limits.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

using llvm::ArrayRef;
using llvm::StringRef;

namespace texc::frontend::latex {

using Kind = Token::Kind;

Diagnostics::Trace trace(const Token &token) {
  Diagnostics::Trace result;
  const Token *outermost = &token;
  for (; outermost->call; outermost = outermost->call) {
    const std::string note = fmt::format("in the expansion of `{}`", outermost->call->text.str());
    // A macro that calls itself is named once.
    if (llvm::none_of(result.notes, [&](const auto &other) { return other.text == note; }))
      result.notes.push_back({outermost->range, note});
  }
  std::ranges::reverse(result.notes);
  result.range = outermost->range;
  return result;
}

Diagnostics::Note explain(const Doubt &doubt) {
  const SMRange range = trace(doubt.cause).range;
  const std::string written = quote(doubt.cause.range);
  return {range,
          fmt::format("it depends on this {}, {}: {}",
                      StringRef(written).contains_insensitive("if") ? "conditional" : "command",
                      written, doubt.reason)};
}

void refuse(const Token &token, std::string message) {
  auto [range, notes] = trace(token);
  throw Refusal{range, std::move(message), std::move(notes)};
}

[[noreturn]] static void runAway(const Token &token, const std::string &limit) {
  const Token *outermost = &token;
  while (outermost->call)
    outermost = outermost->call;
  refuse(token, fmt::format("runaway expansion of `{}`: {}", outermost->text.str(), limit));
}

Expander::Expander(StringRef text, TokenStorage &storage, Diagnostics &diagnostics)
    : storage(storage), diagnostics(diagnostics) {
  addExpansionCommands();
  addCharacterCommands(*this);
  addDefinitionCommands(*this);
  addEnvironmentCommands(*this);
  addGroupCommands(*this);
  addNumberCommands(*this);
  files.openMain(text);
  files.openStandIns(getStandIns(""), /*isLoaded=*/false, diagnostics.getStart());
}

void Expander::addExpandable(StringRef names, const Handler &handler) {
  for (const StringRef name : llvm::split(names, ' '))
    primitives[name] = {handler, true};
}

void Expander::addCommand(StringRef names, const Handler &handler) {
  for (const StringRef name : llvm::split(names, ' '))
    primitives[name] = {handler, false};
}

Token Expander::next() {
  while (true) {
    try {
      const Token token = step();
      if (!files.isInPackage())
        return token;
    } catch (const Refusal &refusal) {
      if (!recover(refusal))
        throw;
    }
  }
}

/// The fault may be ours, so this gives up only the macro at hand.
bool Expander::recover(const Refusal &refusal) {
  const bool mayBeOurs = files.isInPackage() || (std::exchange(isTooDeep, false) && metUnknownTest);
  if (expandedTokens > limits::latex::expandedTokens || !mayBeOurs)
    return false;
  const Tokens dropped = input.takePushed();
  if (!files.isInPackage() && llvm::any_of(dropped, [](const Token &token) {
        return token.depth == 0 && (token.is("\\begin") || token.is("\\[") || token.is("$"));
      }))
    return false;
  const Doubt *doubt = makeDoubt({Kind::Command, "", refusal.range},
                                 "it could not be followed to its end, as " + refusal.message);
  unwind(anchor);
  doubtDefinitions(*this, dropped, doubt);
  if (bindings.getGroup().display && bindings.countForks() < limits::nesting)
    pushBranches({{}}, doubt);
  metUnknownTest = isTooDeep = false;
  return true;
}

Depths Expander::getDepths() const {
  return {conditionals.getDepth(), bindings.countForks(), bindings.getGroup().depth};
}

void Expander::unwind(Depths depths) {
  conditionals.closeDownTo(depths.conditionals);
  while (bindings.countForks() > depths.forks) {
    bindings.branch();
    bindings.join();
  }
  while (bindings.getGroup().depth > depths.groups) {
    bindings.getGroup().isScope = false;
    bindings.leave();
  }
}

Token Expander::step() {
  while (input.comments.empty()) {
    files.forkIfEnded();
    Token token = input.take();
    if (token.kind == Kind::Finish && files.close()) {
      anchor = getDepths();
      continue;
    }
    if (token.kind == Kind::Comment || token.kind == Kind::Finish)
      return token;
    if (isOver)
      continue;
    if (token.depth == 0 && token.isCommand()) {
      metUnknownTest &= !bindings.find(token);
      anchor = getDepths();
    }
    if (!expand(token) && execute(token))
      return token;
  }
  const Token comment = input.comments.front();
  input.comments.pop_front();
  return comment;
}

bool Expander::execute(Token &token) {
  if (token.kind >= Kind::Fork)
    return followFork(token);
  token = resolve(token);
  if (token.isCommand() && token.doubt) {
    pushBranches({{}}, token.doubt);
    return false;
  }
  const Macro *macro = findUsable(token);
  if (macro && macro->kind == Macro::Kind::Register) {
    assignNumber(*this, token, *macro);
    return false;
  }
  if (const auto found = primitives.find(token.text);
      !macro && token.isCommand() && found != primitives.end()) {
    found->second.handler(token);
    arguments.forgetOwner();
    return false;
  }
  if (followCharacter(*this, token))
    return false;
  if (!token.isBlank() && !token.is("\\relax"))
    prefixes = {};
  metUnknownTest |= token.isCommand() && (token.text.contains_insensitive("if") ||
                                          token.text.contains('@') || token.text.contains(':'));
  followGroups(*this, token);
  return true;
}

bool Expander::followFork(Token &token) {
  metUnknownTest = true;
  arguments.forgetOwner();
  isTooDeep = token.kind == Kind::Fork && bindings.countForks() >= limits::nesting;
  if (isTooDeep)
    refuse(token, fmt::format("conditionals that cannot be decided may be nested at most {} deep",
                              limits::nesting));
  if (token.kind == Kind::Fork)
    bindings.fork(token.doubt);
  else if (token.kind == Kind::Branch)
    bindings.branch();
  else
    bindings.join();
  const bool starts = token.kind != Kind::Join;
  token.kind = starts ? Kind::Doubt : Kind::Space;
  token.doubt = starts ? bindings.findForkDoubt() : nullptr;
  token.text = starts ? "what stands here cannot be decided" : " ";
  return true;
}

const Macro *Expander::findUsable(const Token &token) {
  const Macro *macro = bindings.find(token);
  if (!macro || macro->kind != Macro::Kind::Choice)
    return macro;
  std::vector<const Macro *> usable = macro->alternatives;
  llvm::erase_if(usable, [&](const Macro *each) {
    return (!each || each->kind == Macro::Kind::Alias) && packages.isDefined(token, each).is(false);
  });
  return usable.size() == 1 ? usable.front() : macro;
}

Token Expander::resolve(const Token &token) {
  const Macro *macro = findUsable(token);
  if (!macro || macro->kind != Macro::Kind::Alias)
    return token;
  Token meaning = token.as(macro->body.front().kind, macro->body.front().text);
  meaning.isFrozen = true;
  meaning.doubt = macro->body.front().doubt;
  return meaning;
}

llvm::SaveAndRestore<unsigned> Expander::nest(const Token &token) {
  isTooDeep = nesting >= limits::nesting || token.depth > limits::latex::macroDepth;
  if (isTooDeep)
    runAway(token,
            fmt::format("macros may call each other at most {} deep",
                        nesting >= limits::nesting ? limits::nesting : limits::latex::macroDepth));
  return {nesting, nesting + 1};
}

bool Expander::expand(const Token &token) {
  if (!token.isDefinable())
    return false;
  const auto guard = nest(token);
  if (conditionals.expand(token)) {
    // A `\fi` within its own test comes back, for as long as that reads on.
    charge(token, 1);
    return true;
  }
  const Macro *macro = findUsable(token);
  if (macro && (macro->kind == Macro::Kind::Text || macro->kind == Macro::Kind::Choice)) {
    expandMacro(token, *macro);
    return true;
  }
  const Token command = resolve(token);
  const auto found = primitives.find(command.text);
  if (found == primitives.end() || !found->second.isExpandable || findUsable(command))
    return false;
  found->second.handler(command);
  return true;
}

void Expander::charge(const Token &token, size_t tokens) {
  expandedTokens += tokens;
  if (expandedTokens > limits::latex::expandedTokens)
    runAway(token, fmt::format("a document's macros may yield at most {} tokens",
                               limits::latex::expandedTokens));
}

void Expander::expandMacro(const Token &token, const Macro &macro) {
  if (macro.kind == Macro::Kind::Text) {
    // The turns of a `\loop` are not calls within each other.
    const bool repeats = token.is("\\iterate") && token.call && token.call->is("\\iterate");
    Tokens body = macro.expand(repeats ? *token.call : storage.calls.emplace_back(token), input);
    charge(token, body.size() + 1);
    return input.push(std::move(body));
  }
  std::vector<Tokens> branches;
  for (const Macro *alternative : macro.alternatives) {
    Token &use = branches.emplace_back().emplace_back(token);
    use.meaning = alternative;
    use.isFrozen = true;
  }
  pushBranches(std::move(branches), macro.doubt);
}

void Expander::pushBranches(std::vector<Tokens> branches, const Doubt *doubt, bool isForked) {
  Tokens following = arguments.takeFor(branches), tokens;
  // A mark has its place in a display from the token that it stands before.
  const auto filled = llvm::find_if(branches, [](auto &branch) { return !branch.empty(); });
  const Token place = filled == branches.end() ? doubt->cause : filled->front();
  for (const Tokens &branch : branches) {
    if (&branch != &branches.front())
      tokens.push_back(place.as(Kind::Branch, ""));
    else if (!isForked)
      tokens.emplace_back(place.as(Kind::Fork, "")).doubt = doubt;
    llvm::append_range(tokens, branch);
    llvm::append_range(tokens, following);
    llvm::erase_if(following, [](const Token &token) { return token.kind == Kind::Comment; });
  }
  tokens.push_back(place.as(Kind::Join, ""));
  charge(place, tokens.size());
  input.push(std::move(tokens));
}

const Doubt *Expander::makeDoubt(const Token &cause, std::string reason) {
  return &storage.doubts.emplace_back(Doubt{cause, std::move(reason)});
}

Token Expander::takeExpanded() {
  Token token = input.take();
  while (token.kind == Kind::Comment || expand(token)) {
    if (token.kind == Kind::Comment)
      input.comments.push_back(token);
    token = input.take();
  }
  return resolve(token);
}

Tokens Expander::expandAll(Tokens tokens) {
  input.open(std::move(tokens));
  Tokens result;
  try {
    for (Token token = input.take(); token.kind != Kind::Finish; token = input.take()) {
      const Macro *macro = bindings.find(token);
      const Token command = resolve(token);
      if (command.is("\\noexpand") || token.is("\\protect")) {
        if (token.is("\\protect"))
          result.push_back(token);
        llvm::append_range(result, input.isAtEnd() ? Tokens() : Tokens{input.take()});
      } else if (command.is("\\unexpanded")) {
        input.push({takeExpanded()});
        llvm::append_range(result, input.takeArgument());
      } else if ((macro && macro->isProtected) || !expand(token)) {
        result.push_back(token);
      }
    }
  } catch (const Refusal &) {
    input.close();
    throw;
  }
  input.close();
  return result;
}

const Doubt *Expander::findUnexpanded(ArrayRef<Token> tokens, const Token &command) {
  for (const Token &token : tokens) {
    if (token.doubt)
      return token.doubt;
    if (const Token meaning = resolve(token);
        meaning.isCommand() && !bindings.find(meaning) && !isPrimitive(meaning.text) &&
        !meaning.is("\\relax") && getRole(meaning.text) != Role::Greek)
      return makeDoubt(command, fmt::format("what `{}` expands to is not known; give it a "
                                            "definition, or write the result",
                                            meaning.text.str()));
  }
  return nullptr;
}

Known<StringRef> Expander::expandText(Tokens tokens, const Token &command) {
  tokens = expandAll(std::move(tokens));
  return {save(join(tokens)), findUnexpanded(tokens, command)};
}

Token Expander::takeCommandName(const Token &start) {
  std::string name = "\\", rest;
  const Doubt *doubt = nullptr;
  for (Token token = takeExpanded(); token.kind != Kind::Finish && !token.is("\\endcsname");
       token = takeExpanded()) {
    doubt = doubt ? doubt : findUnexpanded(token, start);
    if (!token.isCommand())
      (doubt ? rest : name) += token.kind == Kind::Space ? " " : token.text;
  }
  // Such a name is none that an equation could spell.
  if (!llvm::all_of(rest, llvm::isAlpha))
    name += "@" + rest;
  Token command = start.as(Kind::Command, save(name));
  command.doubt = doubt;
  return command;
}

Tokens Expander::spell(StringRef text, const Token &place) {
  Tokens tokens;
  for (const Token &token : tokenize(save(text)))
    tokens.push_back(place.as(token.kind, token.text));
  charge(place, tokens.size());
  return tokens;
}

void Expander::expandAfter() {
  const Token first = input.take();
  if (first.kind == Kind::Finish || conditionals.carryIntoBranches(first))
    return;
  if (const Token second = input.take(); second.kind != Kind::Finish && !expand(second))
    input.push({second});
  input.push({first});
}

void Expander::addExpansionCommands() {
  addExpandable("\\expandafter", [this](const Token &) { expandAfter(); });
  addExpandable("\\csname", [this](const Token &start) {
    const Token command = takeCommandName(start);
    if (packages.isDefined(command).is(false))
      bindings.bind(command.text, makeAlias(bindings, start.as("\\relax")), /*isGlobal=*/false);
    input.push({command});
  });
  // For a stand-in to leave its own command unexpanded, and so not understood.
  addCommand("\\@unread", [this](const Token &) {
    Token token = input.take();
    token.isFrozen = true;
    input.push({token});
  });
  addExpandable("\\expanded",
                [this](const Token &) { input.push(expandAll(input.takeArgument())); });
  addExpandable("\\unexpanded", [this](const Token &) { input.push(input.takeArgument()); });
  addExpandable("\\noexpand", [this](const Token &command) {
    const Token token = input.take();
    const Macro *macro = bindings.find(token);
    input.push({macro && macro->kind == Macro::Kind::Text ? command.as("\\relax") : token});
  });
  addExpandable("\\@ifnextchar \\kernel@ifnextchar \\new@ifnextchar", [this](const Token &) {
    const Tokens wanted = input.takeArgument();
    Tokens yes = input.takeArgument(), no = input.takeArgument();
    const bool matches =
        wanted.size() == 1 && spellAlike(resolve(wanted.front()), resolve(input.peekVisible()));
    input.push(std::move(matches ? yes : no));
  });
}

} // namespace texc::frontend::latex
