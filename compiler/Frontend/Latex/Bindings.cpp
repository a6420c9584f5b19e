#include "compiler/Frontend/Latex/Bindings.h"

#include "llvm/ADT/STLExtras.h"

#include <set>

using llvm::ArrayRef;
using llvm::StringRef;

namespace texc::frontend::latex {

/// Beyond these, a choice forgets its oldest.
static constexpr size_t mostAlternatives = 16;

template <typename Stack>
static const Macro *findAt(const Stack &stack, unsigned depth) {
  const auto *above = llvm::partition_point(stack, [&](auto &each) { return each.depth <= depth; });
  return above == stack.begin() ? nullptr : above[-1].macro;
}

const Macro *Bindings::find(StringRef name) const {
  if (used)
    used->insert(name);
  const auto found = table.find(name);
  return found == table.end() || found->second.empty() ? nullptr : found->second.back().macro;
}

const Macro *Bindings::find(const Token &token) const {
  if (token.meaning || token.isFrozen || token.doubt || !token.isDefinable())
    return token.meaning;
  return find(token.text);
}

const Macro *Bindings::choose(ArrayRef<const Macro *> alternatives, const Doubt *doubt) {
  if (llvm::all_equal(alternatives))
    return alternatives.front();
  std::vector<const Macro *> distinct;
  for (const Macro *const &given : alternatives) {
    const bool isChoice = given && given->kind == Macro::Kind::Choice;
    for (const Macro *macro : isChoice ? ArrayRef(given->alternatives) : ArrayRef(given))
      if (llvm::none_of(distinct, [&](const Macro *other) {
            return expandAlike(macro, other) && (!macro || macro->isLong == other->isLong);
          }))
        distinct.push_back(macro);
    if (distinct.size() > mostAlternatives)
      distinct.erase(distinct.begin(), distinct.end() - mostAlternatives);
  }
  if (distinct.size() == 1)
    return distinct.front();
  return keep({.kind = Macro::Kind::Choice, .alternatives = std::move(distinct), .doubt = doubt});
}

Bindings::Stack &Bindings::change(StringRef name) {
  Stack &stack = table[name];
  if (!forks.empty())
    forks.back().before.stacks.try_emplace(name, stack);
  return stack;
}

void Bindings::noteLocal(StringRef name, unsigned depth) {
  Group *group = top;
  while (group->depth > depth)
    group = group->parent;
  if (depth > 0)
    group->locals.push_back(table.find(name)->first());
}

void Bindings::bind(StringRef name, const Macro *macro, bool isGlobal) {
  if (top->isStored && name.starts_with("\\"))
    threats[name] = {macro, top->skipping};
  else if (const auto threat = threats.find(name); threat != threats.end())
    macro = choose({macro, threat->second.first}, threat->second.second);
  Stack &stack = change(name);
  if (isGlobal && used && used->contains(name) && !expandAlike(findAt(stack, 0), macro))
    changedAfterUse.push_back(table.find(name)->first());
  if (isGlobal && top->skipping) {
    if (stack.empty() || stack.front().depth > 0)
      stack.insert(stack.begin(), {0, nullptr});
    for (Binding &binding : stack)
      binding.macro = choose({binding.macro, macro}, top->skipping);
  } else if (isGlobal) {
    stack = {{0, macro}};
  } else if (!stack.empty() && stack.back().depth == top->depth) {
    stack.back().macro = macro;
  } else {
    stack.push_back({top->depth, macro});
    noteLocal(name, top->depth);
  }
}

void Bindings::doubt(StringRef name, const Doubt *doubt) {
  // Each unknown meaning is unlike all others.
  const Macro *unknown = keep({.kind = Macro::Kind::Opaque, .doubt = doubt});
  Stack &stack = change(name);
  if (stack.empty() || stack.front().depth > 0)
    stack.insert(stack.begin(), {0, nullptr});
  for (Binding &binding : stack)
    binding.macro = choose({binding.macro, unknown}, doubt);
}

void Bindings::doubtAll(StringRef start, const Doubt *doubt) {
  for (const auto &[name, stack] : table)
    if (const Macro *macro = name.starts_with(start) ? find(name) : nullptr;
        macro && macro->standsFor.empty() && macro->kind != Macro::Kind::Choice &&
        !name.drop_front(start.size()).contains('@'))
      this->doubt(name, doubt);
}

Group &Bindings::enter(Group::Kind kind, const Token &start) {
  top = &groups.emplace_back(Group{.kind = kind,
                                   .start = start,
                                   .isMath = top->isMath,
                                   .display = top->display,
                                   .skipping = top->skipping,
                                   .isStored = top->isStored,
                                   .parent = top,
                                   .depth = top->depth + 1,
                                   .forks = forks.size()});
  return *top;
}

void Bindings::leave() {
  const Group &group = *top;
  top = top->parent;
  const Doubt *doubt = group.imbalance ? group.imbalance : group.looseness;
  for (const StringRef name : group.locals) {
    Stack &stack = change(name);
    if (stack.empty() || stack.back().depth != group.depth)
      continue;
    const Macro *inner = stack.pop_back_val().macro;
    if (doubt || !group.isScope)
      bind(name, doubt ? choose({find(name), inner}, doubt) : inner, /*isGlobal=*/false);
  }
}

void Bindings::doubtDownTo(Group &group, const Doubt *doubt) {
  for (Group *inner = top; inner != group.parent && inner->parent; inner = inner->parent) {
    inner->imbalance = doubt;
    for (const StringRef name : inner->locals)
      if (Stack &stack = change(name); !stack.empty() && stack.back().depth >= group.depth)
        stack.back().macro = choose({stack.back().macro, findAt(stack, group.depth - 1)}, doubt);
  }
}

void Bindings::fork(const Doubt *doubt) { forks.push_back({doubt, {top}}); }

void Bindings::branch() {
  if (forks.empty())
    return;
  Fork &fork = forks.back();
  State &outcome = fork.outcomes.emplace_back(State{std::exchange(top, fork.before.top)});
  for (const auto &[name, stack] : fork.before.stacks)
    outcome.stacks[name] = std::exchange(table[name], stack);
}

void Bindings::join() {
  if (forks.empty())
    return;
  branch();
  const Fork fork = std::move(forks.back());
  forks.pop_back();
  top = llvm::max_element(llvm::reverse(fork.outcomes), [](const State &a, const State &b) {
          return a.top->depth < b.top->depth;
        })->top;
  for (const State &outcome : fork.outcomes)
    for (Group *group = top; group->depth > outcome.top->depth; group = group->parent)
      group->imbalance = fork.doubt;
  for (const auto &entry : fork.before.stacks)
    merge(entry.first(), fork);
}

void Bindings::merge(StringRef name, const Fork &fork) {
  std::vector<const Stack *> stacks;
  std::set<unsigned> depths;
  for (const State &outcome : fork.outcomes) {
    const State &state = outcome.stacks.contains(name) ? outcome : fork.before;
    stacks.push_back(&state.stacks.find(name)->second);
    for (const Binding &binding : *stacks.back())
      depths.insert(binding.depth);
  }
  Stack &merged = change(name) = {};
  for (const unsigned depth : depths) {
    const auto meanings = llvm::to_vector(
        llvm::map_range(stacks, [&](const Stack *stack) { return findAt(*stack, depth); }));
    merged.push_back({depth, choose(meanings, fork.doubt)});
    noteLocal(name, depth);
  }
}

} // namespace texc::frontend::latex
