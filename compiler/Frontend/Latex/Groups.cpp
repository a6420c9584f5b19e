#include "compiler/Frontend/Latex/Groups.h"

#include "compiler/Frontend/Latex/Environments.h"
#include "compiler/Frontend/Latex/Expander.h"
#include "compiler/Frontend/Latex/Vocabulary.h"
#include "compiler/Frontend/Limits.h"

#include <fmt/format.h>

namespace texc::frontend::latex {

using Kind = Group::Kind;

Group &enterGroup(Expander &expander, Kind kind, const Token &start) {
  if (expander.bindings.getGroup().depth >= limits::latex::groupDepth)
    refuse(start, fmt::format("groups may be nested at most {} deep", limits::latex::groupDepth));
  return expander.bindings.enter(kind, start);
}

Group *findGroup(Expander &expander, llvm::function_ref<bool(const Group &)> matches) {
  const unsigned floor =
      expander.files.isInPackage() ? expander.files.getCurrent().depths.groups : 0;
  for (Group *group = &expander.bindings.getGroup(); group->depth > floor; group = group->parent) {
    if (matches(*group))
      return group;
    if (group->display == group && !group->imbalance)
      break;
  }
  return nullptr;
}

static Group *findGroup(Expander &expander, Kind kind) {
  return findGroup(expander, [&](const Group &group) { return group.kind == kind; });
}

/// The innermost group, but for `\left`, `\begingroup` and those that may not be open.
static Group *findEnclosing(Expander &expander, Kind kind) {
  Group *group = findGroup(expander, [&](const Group &each) {
    return each.kind == kind || (each.kind != Kind::Fence && each.kind != Kind::Simple &&
                                 each.isScope && !each.imbalance);
  });
  return group && group->kind == kind ? group : nullptr;
}

void leaveGroup(Expander &expander, Group *group) {
  if (!group)
    return;
  Bindings &bindings = expander.bindings;
  Tokens after;
  const auto addAfter = [&](const Group &left) {
    if (!left.after.empty())
      llvm::append_range(after, makeOptional(left.after, left.imbalance, left.start));
  };
  while (bindings.getGroup().depth >= group->depth) {
    addAfter(bindings.getGroup());
    bindings.leave();
  }
  // If it was not open, TeX has left the next of its kind.
  if (group->imbalance && (group->kind == Kind::Simple || group->kind == Kind::Brace))
    if (Group *outer = findGroup(expander, group->kind)) {
      bindings.doubtDownTo(*outer, group->imbalance);
      addAfter(*outer);
    }
  expander.input.push(std::move(after));
}

void startDisplay(Expander &expander, Group &group) {
  group.isMath = true;
  if (!group.display && !expander.packages.isInPreamble() && !expander.files.isInPackage())
    group.display = &group;
}

const Doubt *findHiding(const Expander &expander) {
  for (const Group *group = &expander.bindings.getGroup(); group; group = group->parent)
    if (group->hiding)
      return group->hiding;
  const Doubt *doubt = expander.bindings.findForkDoubt();
  return doubt ? doubt : expander.endDoubt;
}

static void followDollar(Expander &expander, const Token &token) {
  Group *math = findEnclosing(expander, Kind::Math);
  const bool isDouble = expander.input.peek().is("$") &&
                        (math ? math->display == math : !expander.bindings.getGroup().display);
  if (isDouble)
    expander.input.take();
  if (math && (math->start.is("$") || math->display != math))
    return leaveGroup(expander, math);
  Group &group = enterGroup(expander, Kind::Math, token);
  group.isMath = true;
  if (isDouble)
    startDisplay(expander, group);
}

/// Mathematics that is still open was never begun, as after a `$` in verbatim text.
static void endParagraph(Expander &expander) {
  Group *math = findEnclosing(expander, Kind::Math);
  if (!math)
    return;
  if (math->display == math && !math->imbalance) {
    if (math->start.is("$"))
      refuse(math->start, "this display is never closed");
    return;
  }
  math->isScope = false;
  leaveGroup(expander, math);
}

static void endCell(Expander &expander, const Token &token) {
  Group *cell = findEnclosing(expander, Kind::Cell);
  if (!cell)
    return;
  // Only a table can have a `&`.
  if (token.is("&"))
    cell->looseness = nullptr;
  leaveGroup(expander, cell);
  enterGroup(expander, Kind::Cell, token).looseness = cell->looseness;
}

static void followCommand(Expander &expander, const Token &token) {
  const std::string name = normalize(token.text);
  if (name == "\\begingroup" || name == "\\left") {
    enterGroup(expander, name == "\\left" ? Kind::Fence : Kind::Simple, token);
  } else if (name == "\\endgroup") {
    leaveGroup(expander, findGroup(expander, [](const Group &group) {
                 return group.kind == Kind::Simple || group.kind == Kind::Environment;
               }));
  } else if (name == "\\right" || name == "\\middle") {
    // The bracket is still within the group.
    const Token bracket = expander.takeExpanded();
    expander.input.push({token.as(name == "\\right" ? "\\@endfence" : "\\@nextfence")});
    if (bracket.kind != Token::Kind::Finish)
      expander.input.push({bracket});
  } else if (name == "\\[" || name == "\\(") {
    Group &group = enterGroup(expander, Kind::Math, token);
    group.isMath = true;
    if (name == "\\[")
      startDisplay(expander, group);
  } else if (name == "\\]" || name == "\\)") {
    leaveGroup(expander, findGroup(expander, [&](const Group &group) {
                 return group.kind == Kind::Math && group.start.is("\\[") == (name == "\\]") &&
                        (name == "\\]" || group.display != &group);
               }));
  } else if ((name == "\\\\" && !token.is("\\newline")) || name == "\\crcr") {
    endCell(expander, token);
  } else if (name == "\\par") {
    endParagraph(expander);
  } else {
    followEnvironment(expander, token);
  }
}

void followGroups(Expander &expander, const Token &token) {
  if (token.is("{"))
    return expander.arguments.open(enterGroup(expander, Kind::Brace, token));
  if (token.is("}")) {
    Group *group = findGroup(expander, Kind::Brace);
    leaveGroup(expander, group);
    if (group)
      expander.arguments.close(*group);
    return;
  }
  if (token.is("$"))
    followDollar(expander, token);
  else if (token.is("&"))
    endCell(expander, token);
  else if (token.kind == Token::Kind::Paragraph)
    endParagraph(expander);
  else if (token.isCommand())
    followCommand(expander, token);
  else if (token.kind == Token::Kind::Begin || token.kind == Token::Kind::End)
    followEnvironment(expander, token);
  expander.arguments.follow(token);
}

void addGroupCommands(Expander &expander) {
  expander.addCommand("\\@endfence \\@nextfence", [&](const Token &command) {
    Group *fence = findEnclosing(expander, Kind::Fence);
    leaveGroup(expander, fence);
    if (fence && command.is("\\@nextfence"))
      enterGroup(expander, Kind::Fence, command);
  });
  expander.addCommand("\\aftergroup", [&](const Token &command) {
    Group *group = &expander.bindings.getGroup();
    while (!group->isScope && group->parent)
      group = group->parent;
    const Token token = expander.input.take();
    if (token.kind >= Token::Kind::Fork)
      return expander.input.push({token});
    // The branch or the argument that holds it may not be read.
    const Doubt *doubt = expander.bindings.countForks() > group->forks
                             ? expander.bindings.findForkDoubt()
                             : group->looseness;
    if (!doubt && !llvm::is_contained({Kind::Simple, Kind::Fence, Kind::Brace}, group->kind))
      doubt = expander.makeDoubt(command, "LaTeX may have opened further groups here; write what "
                                          "is meant after the group");
    llvm::append_range(group->after, makeOptional({token}, doubt, command));
  });
}

} // namespace texc::frontend::latex
