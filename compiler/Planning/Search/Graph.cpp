#include "compiler/Planning/Search/Graph.h"

#include "compiler/Planning/Search/Rules.h"

#include "llvm/ADT/GraphTraits.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/STLExtras.h"

#include <queue>

namespace {
struct Vertex {
  unsigned index;
  std::vector<const Vertex *> successors;
};
} // namespace

template <>
struct llvm::GraphTraits<const Vertex *> {
  using NodeRef = const Vertex *;
  using ChildIteratorType = std::vector<const Vertex *>::const_iterator;
  static NodeRef getEntryNode(NodeRef vertex) { return vertex; }
  static ChildIteratorType child_begin(NodeRef vertex) { return vertex->successors.begin(); }
  static ChildIteratorType child_end(NodeRef vertex) { return vertex->successors.end(); }
};

namespace texc::la {

/// Rewriting stops once it has added this many alternatives. Those nearest to the program come
/// first.
static constexpr std::size_t rewriteBudget = 30000;
static constexpr std::size_t rewriteBudgetPerRoot = 1000;
/// The weight of time beside operations. It is small because operation counts hold on every
/// machine, and decides between plans whose counts are within about a hundredth of each other.
static constexpr double weightOfTime = 0.01;

Graph::Graph(Pool &pool, llvm::ArrayRef<Expr> roots, const Options &options)
    : pool(pool), costOfFlop(options.minimisesTime ? 0 : 1),
      costOfSecond((options.minimisesTime ? 1 : weightOfTime) * options.machine.flopsPerSecond()),
      passes(options.passes), invariantOperands(options.invariantOperands) {
  Rules rules(pool, options, roots);
  for (const Expr root : roots)
    roots_.push_back(add(root));
  unsigned complete = 0;
  const auto completeNewNodes = [&] {
    for (; complete < nodes_.size(); ++complete)
      addAlternatives(complete, rules.essentialAlternatives(nodes_[complete].expr));
  };
  completeNewNodes();
  const std::size_t limit = choiceCount + rewriteBudget + (rewriteBudgetPerRoot * roots.size());
  for (unsigned node = 0; node < nodes_.size() && choiceCount < limit; ++node) {
    Alternatives alternatives = rules.optionalAlternatives(nodes_[node].expr);
    llvm::erase_if(alternatives, [&](const Alternative &alternative) {
      return undoesRewrite(node, alternative);
    });
    addAlternatives(node, std::move(alternatives));
    completeNewNodes();
  }
  breakCycles();
}

unsigned Graph::add(Expr expr) {
  const auto [entry, isNew] = indices.try_emplace(pool.representative(expr), nodes_.size());
  if (isNew)
    nodes_.push_back({entry->first});
  return entry->second;
}

bool Graph::isInvariant(Expr expr) const {
  if (passes <= 1)
    return false;
  if (expr->kind == Kind::Operand)
    return !invariantOperands.empty() && invariantOperands[expr->parameters[0]];
  if (const auto known = invariants.find(expr); known != invariants.end())
    return known->second;
  const bool all = llvm::all_of(expr->operands, [&](Expr operand) { return isInvariant(operand); });
  return invariants[expr] = all;
}

Exprs Graph::inputsOf(const Alternative &alternative) const {
  if (alternative.method == Method::Multiply &&
      (alternative.kernel->calling == Calling::AccumulateGram ||
       alternative.kernel->calling == Calling::OverwriteGram))
    return {alternative.operands.back()};
  if (alternative.method != Method::Add && alternative.method != Method::SymmetricProduct)
    return join(alternative.operands, alternative.tests);
  Exprs inputs;
  for (const Expr operand : alternative.operands) {
    const auto [coefficient, body] = pool.split(operand);
    inputs.push_back(body);
    if (!coefficient->isConstant())
      inputs.push_back(coefficient);
  }
  return inputs;
}

/// Whether `alternative` leads back to a form that `node` was itself derived from. The earlier form
/// is the one that has readers, so it is the one that must see the other's alternatives.
bool Graph::undoesRewrite(unsigned node, const Alternative &alternative) const {
  if (alternative.method != Method::Rewrite)
    return false;
  const auto target =
      indices.find(pool.representative(pool.split(alternative.operands.front()).body));
  if (target == indices.end())
    return false;
  llvm::SmallSetVector<unsigned, 8> forms;
  forms.insert(target->second);
  for (std::size_t next = 0; next < forms.size(); ++next)
    for (const Choice &choice : nodes_[forms[next]].choices)
      if (choice.alternative.method == Method::Rewrite ||
          nodes_[forms[next]].expr->kind == Kind::Scale)
        forms.insert(choice.inputs.front());
  return forms.contains(node);
}

void Graph::addAlternatives(unsigned node, Alternatives alternatives) {
  for (Alternative &alternative : alternatives) {
    llvm::SmallVector<unsigned, 2> inputs;
    for (const Expr input : inputsOf(alternative))
      if (const unsigned index = add(input); !llvm::is_contained(inputs, index))
        inputs.push_back(index);
    const bool repeats =
        alternative.method == Method::Rewrite &&
        llvm::any_of(nodes_[node].choices, [&](const Choice &choice) {
          return choice.alternative.method == Method::Rewrite && choice.inputs == inputs;
        });
    if (repeats)
      continue;
    // A rewrite must gain something.
    const double cost = ((costOfFlop * alternative.flops) + (costOfSecond * alternative.seconds) +
                         (alternative.rule ? 1 : 0)) /
                        (isInvariant(nodes_[node].expr) ? passes : 1);
    nodes_[node].choices.push_back({std::move(alternative), std::move(inputs), cost});
    ++choiceCount;
  }
}

/// Ranks the nodes by their cost without sharing, so that each has an alternative that reads only
/// nodes of lower rank. This is Knuth's generalisation of Dijkstra's algorithm.
std::vector<unsigned> Graph::rankByCost() const {
  struct Pending {
    unsigned node;
    std::size_t missing;
    double cost;
  };
  std::vector<Pending> pending;
  std::vector<std::vector<std::size_t>> readers(nodes_.size());
  using Entry = std::pair<double, unsigned>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> ready;
  for (auto [index, node] : llvm::enumerate(nodes_)) {
    for (const Choice &choice : node.choices) {
      for (const unsigned input : choice.inputs)
        readers[input].push_back(pending.size());
      pending.push_back({static_cast<unsigned>(index), choice.inputs.size(), choice.cost});
      if (choice.inputs.empty())
        ready.emplace(choice.cost, index);
    }
  }

  const unsigned unranked = nodes_.size();
  std::vector<unsigned> ranks(nodes_.size(), unranked);
  for (unsigned next = 0; !ready.empty();) {
    const auto [cost, node] = ready.top();
    ready.pop();
    if (ranks[node] != unranked)
      continue;
    ranks[node] = next++;
    for (const std::size_t reader : readers[node]) {
      Pending &choice = pending[reader];
      choice.cost += cost;
      if (--choice.missing == 0 && ranks[choice.node] == unranked)
        ready.emplace(choice.cost, choice.node);
    }
  }
  return ranks;
}

/// Rewrites can lead in a circle. Within each circle, only the alternatives towards cheaper nodes
/// stay.
void Graph::breakCycles() {
  std::vector<Vertex> vertices(nodes_.size());
  Vertex entry{};
  for (auto [index, vertex] : llvm::enumerate(vertices)) {
    vertex.index = index;
    entry.successors.push_back(&vertex);
    for (const Choice &choice : nodes_[index].choices)
      for (const unsigned input : choice.inputs)
        vertex.successors.push_back(&vertices[input]);
  }

  const std::vector<unsigned> ranks = rankByCost();
  std::vector<unsigned> positions(nodes_.size());
  std::vector<Node> sorted;
  for (auto circle = llvm::scc_begin<const Vertex *>(&entry); (*circle).front() != &entry;
       ++circle) {
    std::vector<const Vertex *> members = *circle;
    std::ranges::sort(members, {}, [&](const Vertex *vertex) { return ranks[vertex->index]; });
    for (const Vertex *member : members) {
      positions[member->index] = sorted.size();
      sorted.push_back(std::move(nodes_[member->index]));
    }
  }
  nodes_ = std::move(sorted);

  for (auto [position, node] : llvm::enumerate(nodes_)) {
    indices[node.expr] = position;
    for (Choice &choice : node.choices)
      for (unsigned &input : choice.inputs)
        input = positions[input];
    std::erase_if(node.choices, [&](const Choice &choice) {
      return llvm::any_of(choice.inputs, [&](unsigned input) { return input >= position; });
    });
  }
  for (unsigned &root : roots_)
    root = positions[root];
}

} // namespace texc::la
