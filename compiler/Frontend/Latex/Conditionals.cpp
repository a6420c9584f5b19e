#include "compiler/Frontend/Latex/Conditionals.h"

#include "compiler/Frontend/Latex/Expander.h"
#include "compiler/Frontend/Latex/Numbers.h"
#include "compiler/Frontend/Latex/Tests.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

namespace texc::frontend::latex {

using Kind = Token::Kind;

static bool endsBranch(const Token &token) {
  return token.is("\\else") || token.is("\\or") || token.is("\\fi");
}

static bool seemsConditional(const Token &token) {
  return token.isCommand() && token.text.starts_with("\\if") && !token.is("\\iff");
}

Conditionals::Conditionals(Expander &expander) : expander(expander) {
  // A test, and then its two branches as arguments.
  expander.addExpandable("\\@choose", [&expander](const Token &) {
    const Answer answer = carryOutTest(expander, expander.input.take());
    std::vector<Tokens> branches = {expander.input.takeArgument(), expander.input.takeArgument()};
    if (answer.doubt)
      expander.pushBranches(std::move(branches), answer.doubt);
    else
      expander.input.push(std::move(branches[!answer.value]));
  });
}

/// Call this with the token just taken. Packages have many tests whose branches are arguments.
bool Conditionals::opensConditional(const Token &token, bool isSkipped) {
  if (const Macro *macro = expander.bindings.find(token)) {
    const auto isConditional = [](const Macro *each) {
      return each && each->kind == Macro::Kind::Alias && seemsConditional(each->body.front());
    };
    return isConditional(macro) || llvm::any_of(macro->alternatives, isConditional);
  }
  if (!seemsConditional(token))
    return false;
  if (isKnownTest(token.text))
    return true;
  if (isSkipped && expander.packages.isDefined(token).is(false))
    return false;
  return !expander.input.peek().is("{");
}

bool Conditionals::expand(const Token &command) {
  const Token meaning = expander.resolve(command);
  const bool isPrimitive = !expander.bindings.find(meaning);
  if (isPrimitive && endsBranch(meaning))
    endBranch(meaning);
  else if (isPrimitive && meaning.is("\\unless"))
    start(expander.input.take(), /*negates=*/true);
  else if (opensConditional(command, /*isSkipped=*/false))
    start(command, /*negates=*/false);
  else
    return false;
  return true;
}

void Conditionals::start(const Token &command, bool negates) {
  const size_t position = open.size();
  open.push_back({command});
  Known<int64_t> skips;
  const bool isCase = expander.resolve(command).is("\\ifcase");
  if (isCase) {
    skips = takeNumber(expander, command);
  } else {
    const Answer answer = carryOutTest(expander, command);
    skips = {answer.value == negates ? -1 : 0, answer.doubt};
  }
  open.resize(std::max(open.size(), position + 1), {command});
  open[position].isTesting = false;
  if (skips.doubt) {
    Token fork = command.as(Kind::Fork, "");
    open[position].doubt = fork.doubt = skips.doubt;
    return expander.input.push({fork});
  }
  for (; skips.value != 0; --skips.value) {
    const Token end = skipBranch(position);
    if (end.is("\\fi"))
      open.pop_back();
    if (!end.is("\\or"))
      return;
  }
}

void Conditionals::endBranch(const Token &command) {
  if (open.empty())
    return;
  Conditional &conditional = open.back();
  if (conditional.isTesting) {
    // It ends the number of its own test.
    Token relax = command.as("\\relax");
    relax.isFrozen = true;
    return expander.input.push({relax, command});
  }
  if (!conditional.doubt) {
    for (Token end = command; !end.is("\\fi");)
      end = skipBranch(open.size() - 1);
    return open.pop_back();
  }
  Tokens marks;
  if (!command.is("\\fi") || !conditional.hasElse)
    marks.push_back(command.as(Kind::Branch, ""));
  conditional.hasBranched = true;
  conditional.hasElse |= command.is("\\else");
  if (command.is("\\fi")) {
    marks.push_back(command.as(Kind::Join, ""));
    open.pop_back();
  }
  expander.input.push(std::move(marks));
}

Token Conditionals::skipBranch(size_t position, Tokens *skipped) {
  Input &input = expander.input;
  for (int depth = 0; input.peek().kind != Kind::Finish;) {
    const Token token = input.take();
    const Token meaning = expander.resolve(token);
    if (opensConditional(token, /*isSkipped=*/true)) {
      ++depth;
    } else if (endsBranch(meaning) && !expander.bindings.find(meaning)) {
      if (depth == 0 && open.size() == position + 1)
        return meaning;
      // A conditional that was opened within the test ends first.
      if (meaning.is("\\fi") && depth == 0)
        open.pop_back();
      else
        depth -= meaning.is("\\fi");
    }
    if (skipped)
      skipped->push_back(token);
    else if (token.is("\\newif") && !expander.bindings.find(input.peek()))
      input.take();
  }
  const Token command = open[position].command;
  refuse(command, fmt::format("`{}` has no `\\fi`", command.text.str()));
}

bool Conditionals::carryIntoBranches(const Token &command) {
  Token end = expander.resolve(expander.input.peek());
  if (open.empty() || !open.back().doubt || !endsBranch(end) ||
      expander.arguments.count(command) == 0)
    return false;
  expander.input.take();
  Conditional conditional = open.back();
  std::vector<Tokens> branches = {{command}};
  while (!end.is("\\fi")) {
    conditional.hasElse |= end.is("\\else");
    Tokens &branch = branches.emplace_back();
    end = skipBranch(open.size() - 1, &branch);
    if (branch.size() > 1 && branch.end()[-2].is("\\expandafter"))
      branch.erase(branch.end() - 2);
  }
  // The branches that are over have not read the arguments.
  if (!conditional.hasElse || conditional.hasBranched)
    branches.emplace_back();
  open.pop_back();
  expander.pushBranches(std::move(branches), conditional.doubt, /*isForked=*/true);
  return true;
}

void Conditionals::closeGuesses() {
  while (!open.empty() && open.back().doubt && !isKnownTest(open.back().command.text) &&
         !expander.bindings.find(open.back().command)) {
    open.pop_back();
    expander.bindings.branch();
    expander.bindings.join();
  }
}

} // namespace texc::frontend::latex
