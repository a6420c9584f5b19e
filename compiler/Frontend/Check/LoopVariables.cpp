#include "compiler/Frontend/Check/LoopVariables.h"

#include "compiler/Frontend/Check/Operands.h"

#include "llvm/ADT/SetVector.h"

#include <fmt/format.h>

namespace texc::frontend {

using Kind = Node::Kind;

void LoopVariables::enter(const ast::File &file, const ast::Control &repeat, const Extent &count) {
  const ast::Control *end = &repeat;
  for (int depth = 1; depth > 0;) {
    ++end;
    if (end->kind != ast::Control::Kind::Show)
      depth += end->kind == ast::Control::Kind::Repeat ? 1 : -1;
  }
  std::set<std::string> assigned;
  for (size_t position = repeat.position; position < end->position; ++position)
    assigned.insert(file.assignments[position].target.text);
  Loop &loop = program.loops.emplace_back(Loop{count, program.scope});
  open.push_back({&loop, repeat.range, std::move(assigned)});
  program.scope = &loop;
}

void LoopVariables::carry(Symbol &symbol, bool isRead) {
  const Operand &operand = symbol.operand;
  for (auto &[loop, range, assigned, uses] : open) {
    if (!assigned.contains(operand.name) ||
        llvm::is_contained(llvm::map_range(uses, std::mem_fn(&Use::symbol)), &symbol))
      continue;
    const Node *current =
        program.add({.kind = Kind::Current, .shape = operand.shape, .range = range, .scope = loop});
    loop->variables.push_back({operand.name, symbol.value, current});
    uses.push_back({&symbol, isRead, range});
    symbol.value = current;
  }
}

void LoopVariables::beforeWrite(Symbol &symbol, SMRange target) {
  carry(symbol, llvm::any_of(open, [](const OpenLoop &each) { return each.loop->mayBeSkipped(); }));
  for (OpenLoop &each : open)
    for (Use &use : each.uses)
      if (use.symbol == &symbol)
        use.lastTarget = target;
}

std::vector<const Node *> LoopVariables::findDivisors(llvm::ArrayRef<const Node *> values) const {
  llvm::DenseSet<const Node *> carried, varying;
  for (const Use &use : open.back().uses)
    if (use.isRead)
      carried.insert(use.symbol->value);
  const Loop &loop = *open.back().loop;
  if (loop.variables.empty())
    return {};
  // No earlier node can depend on a variable.
  const auto nodes = llvm::drop_begin(program.nodes, loop.variables.front().current->id);
  for (const Node &node : nodes)
    if (node.kind == Kind::Current ||
        llvm::any_of(node.inputs, [&](const Node *input) { return varying.contains(input); }))
      varying.insert(&node);

  llvm::DenseSet<const Node *> reached(values.begin(), values.end());
  llvm::SetVector<const Node *> divisors;
  for (const Node &node : llvm::reverse(nodes)) {
    if (!reached.contains(&node) || !varying.contains(&node) || node.scope != &loop ||
        node.kind == Kind::Final || (node.shape.rank() > 0 && carried.contains(&node)))
      continue;
    reached.insert_range(node.inputs);
    if ((node.kind == Kind::Inverse || node.kind == Kind::Divide) && node.shape.rank() == 0 &&
        varying.contains(node.inputs.back()))
      divisors.insert(node.inputs.back());
  }
  return {divisors.begin(), divisors.end()};
}

void LoopVariables::leave(const Node *stop) {
  const auto [loop, range, assigned, uses] = std::move(open.back());
  open.pop_back();
  program.scope = loop->outer;
  Node repeat{.kind = Kind::Repeat, .shape = {}, .range = range, .loop = loop};
  if (stop)
    repeat.inputs.push_back(stop);
  loop->repeat = program.add(std::move(repeat));

  for (auto [variable, use] : llvm::zip_equal(loop->variables, uses)) {
    const Node *next = variable.next = use.symbol->value;
    const Shape &before = variable.initial ? variable.initial->shape : variable.current->shape;
    if (use.isRead && (before != next->shape || variable.current->shape != next->shape))
      diagnostics.error(use.lastTarget,
                        fmt::format("`{}` must keep its shape in a loop, but starts a pass as {} "
                                    "and ends it as {}",
                                    variable.name, before.str(), next->shape.str()));
    Node final{Kind::Final, next->shape, use.lastTarget, {next, loop->repeat}};
    std::vector<const Node *> &sources = program.nodes[variable.current->id].inputs = {next};
    if (variable.initial) {
      sources.push_back(variable.initial);
      if (loop->mayBeSkipped())
        final.inputs.push_back(variable.initial);
    }
    use.symbol->value = variable.final = program.add(std::move(final));
  }
}

} // namespace texc::frontend
