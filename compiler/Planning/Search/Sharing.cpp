// Dynamic programming is exact for a tree, but charges a shared node to each reader. So a set of
// nodes is declared free, the programme picks alternatives under that belief, and the true cost of
// the resulting plan judges the set. A local search improves the set one node at a time.
#include "compiler/Planning/Search/Sharing.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"

#include <limits>

namespace texc::la {
namespace {

/// The search ends after looking at this many alternatives.
constexpr std::size_t searchBudget = 40'000'000;
/// Finding the candidates takes a bit for each pair of nodes.
constexpr std::size_t mostNodes = 40'000;

/// The nodes that two inputs of one alternative, or two roots, can both reach.
std::vector<unsigned> findCandidates(const Graph &graph) {
  const std::size_t count = graph.nodes().size();
  std::vector<llvm::BitVector> reaches(count);
  llvm::BitVector twice(count);
  llvm::BitVector seen;
  llvm::BitVector both;
  const auto visit = [&](llvm::ArrayRef<unsigned> inputs) {
    seen.reset();
    for (const unsigned input : inputs) {
      if (seen.anyCommon(reaches[input])) {
        both = reaches[input];
        both &= seen;
        twice |= both;
      }
      seen |= reaches[input];
    }
  };
  for (auto [index, node] : llvm::enumerate(graph.nodes())) {
    reaches[index].resize(index + 1);
    reaches[index].set(index);
    for (const Graph::Choice &choice : node.choices) {
      visit(choice.inputs);
      reaches[index] |= seen;
    }
  }
  visit(graph.roots());

  std::vector<unsigned> candidates;
  for (const unsigned node : twice.set_bits())
    if (!graph.nodes()[node].expr->operands.empty() && !llvm::is_contained(graph.roots(), node))
      candidates.push_back(node);
  return candidates;
}

class Search {
public:
  explicit Search(const Graph &graph)
      : graph(graph), readers(graph.nodes().size()), states(graph.nodes().size()),
        stale(graph.nodes().size(), true), uses(graph.nodes().size()) {
    for (auto [index, node] : llvm::enumerate(graph.nodes()))
      for (const Graph::Choice &choice : node.choices)
        for (const unsigned input : choice.inputs)
          if (readers[input].empty() || readers[input].back() != index)
            readers[input].push_back(index);
    for (const unsigned root : graph.roots())
      states[root].free = true;
    keep(update());
  }

  void improve() {
    candidates = findCandidates(graph);
    descend();
    // Some gains need two changes at once. Undo each decision in turn, and descend from there.
    for (bool gained = true; gained && work < searchBudget;) {
      gained = false;
      for (const unsigned node : candidates)
        if (work < searchBudget && (states[node].free || isFactorization(node)))
          gained |= descendAfterToggling(node);
    }
    for (const unsigned node : candidates)
      if (work < searchBudget && isFactorization(node) && !states[node].free)
        restartFrom(node);
  }

  Selection selection() const {
    Selection result;
    for (const State &state : states) {
      result.choices.push_back(state.choice);
      result.prices.push_back(state.price());
    }
    return result;
  }

private:
  struct State {
    double cost = 0;
    unsigned choice = 0;
    bool free = false;

    double price() const { return free ? 0 : cost; }
  };

  bool isFactorization(unsigned node) const {
    return graph.nodes()[node].expr->kind == Kind::Factorization;
  }
  const Graph::Choice &chosen(unsigned node) const {
    return graph.nodes()[node].choices[states[node].choice];
  }
  static bool isBelow(double cost, double bound) { return cost < bound * (1 - 1e-9); }

  void set(unsigned node, const State &state) {
    if (state.price() != states[node].price())
      for (const unsigned reader : readers[node])
        stale.set(reader);
    journal.emplace_back(node, states[node]);
    states[node] = state;
  }

  void toggle(unsigned node) {
    State state = states[node];
    state.free = !state.free;
    set(node, state);
  }

  /// Brings the choices up to date, and returns the true cost of the plan that they make.
  double update() {
    for (int node = stale.find_first(); node >= 0; node = stale.find_next(node)) {
      stale.reset(node);
      State best{std::numeric_limits<double>::infinity(), 0, states[node].free};
      for (auto [position, choice] : llvm::enumerate(graph.nodes()[node].choices)) {
        double cost = choice.cost;
        for (const unsigned input : choice.inputs)
          cost += states[input].price();
        if (cost < best.cost)
          best = {cost, static_cast<unsigned>(position), best.free};
      }
      work += graph.nodes()[node].choices.size() + readers[node].size();
      set(node, best);
    }
    return countUses();
  }

  double countUses() {
    for (const unsigned node : plan)
      uses[node] = 0;
    plan.clear();
    const auto use = [&](llvm::ArrayRef<unsigned> nodes) {
      for (const unsigned node : nodes)
        if (uses[node]++ == 0)
          plan.push_back(node);
    };
    use(graph.roots());
    double cost = 0;
    // NOLINTNEXTLINE(modernize-loop-convert): the plan grows.
    for (std::size_t next = 0; next < plan.size(); ++next) {
      cost += chosen(plan[next]).cost;
      use(chosen(plan[next]).inputs);
    }
    work += plan.size();
    return cost;
  }

  void keep(double cost) {
    total = cost;
    journal.clear();
  }

  void undo() {
    for (const auto &[node, state] : llvm::reverse(journal))
      states[node] = state;
    journal.clear();
  }

  /// Frees just what the present plan shares, if that costs no more.
  void adoptPlan() {
    countUses();
    for (const unsigned node : candidates)
      if (node != pinned && states[node].free != (uses[node] > 1))
        toggle(node);
    if (const double cost = update(); isBelow(total, cost))
      undo();
    else
      keep(cost);
  }

  void descend() {
    for (double before = 2 * total + 1; isBelow(total, before) && work < searchBudget;) {
      before = total;
      adoptPlan();
      std::vector<std::pair<double, unsigned>> gains;
      for (const unsigned node : candidates) {
        if (node == pinned || work >= searchBudget)
          continue;
        toggle(node);
        if (const double cost = update(); isBelow(cost, total))
          gains.emplace_back(cost, node);
        undo();
      }
      llvm::sort(gains);
      for (const auto &[estimate, node] : gains) {
        toggle(node);
        if (const double cost = update(); isBelow(cost, total))
          keep(cost);
        else
          undo();
      }
    }
  }

  bool descendAfterToggling(unsigned node) {
    std::vector<State> before = states;
    const double totalBefore = total;
    toggle(node);
    keep(update());
    if (total != totalBefore) {
      pinned = node;
      descend();
      pinned = none;
    }
    if (isBelow(total, totalBefore)) {
      descend();
      return true;
    }
    states = std::move(before);
    total = totalBefore;
    return false;
  }

  /// Tries the plan in which only `node` is shared. One dear factorization may replace many cheap
  /// ones, but not while those are all believed to be free.
  void restartFrom(unsigned node) {
    for (const unsigned other : candidates)
      if (states[other].free != (other == node))
        toggle(other);
    if (const double cost = update(); isBelow(cost, total)) {
      keep(cost);
      descend();
    } else {
      undo();
    }
  }

  static constexpr unsigned none = std::numeric_limits<unsigned>::max();

  const Graph &graph;
  std::vector<std::vector<unsigned>> readers;
  std::vector<unsigned> candidates;
  std::vector<State> states;
  llvm::BitVector stale;
  /// The states that `undo` restores.
  std::vector<std::pair<unsigned, State>> journal;
  /// The nodes that the last `countUses` reached, and how often.
  std::vector<unsigned> plan;
  std::vector<unsigned> uses;
  /// A node that `descend` leaves as it is.
  unsigned pinned = none;
  double total = 0;
  std::size_t work = 0;
};

} // namespace

Selection select(const Graph &graph, bool share) {
  Search search(graph);
  if (share && graph.nodes().size() <= mostNodes)
    search.improve();
  return search.selection();
}

} // namespace texc::la
