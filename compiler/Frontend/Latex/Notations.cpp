#include "compiler/Frontend/Latex/Notations.h"

#include "compiler/Frontend/Latex/Vocabulary.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

using llvm::StringRef;

namespace texc::frontend::latex {
namespace {

using ast::Expression;
using Kind = Atom::Kind;

constexpr size_t longestUse = 40;
constexpr StringRef productSymbols[] = {"\\odot",   "\\circ",    "\\otimes",   "*",       "\\star",
                                        "\\bullet", "\\diamond", "\\boxtimes", "\\boxdot"};
/// In the order in which they get the symbols below.
constexpr StringRef integralForms[] = {"<##||##>", "<##|##>", "(##|##)"};
constexpr StringRef integralSymbols[] = {"v", "g", "eri"};

/// The other symbols that papers disagree on, each with what a comment may say of it.
const std::map<std::string, std::vector<StringRef>> choices = {{"\\exp", {"expm", "elementwise"}},
                                                               {"\\frac", {"elementwise"}},
                                                               {"\\|", {"frobenius"}},
                                                               {"|", {"det", "abs", "norm"}}};

/// Adds `#` to the form for each index. Commas do not count.
void addToUse(Row row, NotationUse &use, const Scope &scope) {
  for (const Atom &atom : row)
    if (const auto index = readIndices(atom, scope); !index) {
      use.form += atom.is("\\|") ? "||" : spell(atom);
    } else if (!index->empty()) {
      use.form += '#';
      use.indices.push_back(index->front());
    }
}

/// A symbol with its scripts, and with what follows in parentheses if it `hasArguments`.
std::optional<NotationUse> readOperatorUse(Row row, bool hasArguments, const Scope &scope) {
  if (row.empty() || !row.front().isName())
    return {};
  NotationUse use{1, row.front().text + llvm::join(row.front().accents, ""), {}};
  for (const bool isUpper : {true, false}) {
    use.form += isUpper ? '^' : '_';
    addToUse(gatherScripts(row.front(), isUpper), use, scope);
  }
  if (!hasArguments)
    return use;
  const Row rest = row.drop_front().take_front(longestUse);
  if (rest.empty() || !rest.front().is("(") || findClosing(rest) == rest.size())
    return {};
  use.length += findClosing(rest) + 1;
  addToUse(rest.take_front(use.length - 1), use, scope);
  return use;
}

/// A multiple of a product of cycles, which act from the right.
Expression readTerm(Row &row, llvm::ArrayRef<ast::Name> indices, SMRange range,
                    const Scope &scope) {
  const auto refusal = [place = row.empty() ? range : row.front().range] {
    return Refusal{place, "expected a number or cycles of the operator's indices, as in "
                          "`Operator P(i/jk) = 1 - (ij) - (ik)`"};
  };
  const size_t length = row.size();
  double factor = 1;
  if (const auto number = readNumber(row.take_front())) {
    const auto divisor = row.size() > 2 && row[1].is("/") ? readNumber(row[2]) : std::nullopt;
    if (divisor == 0)
      throw refusal();
    factor = *number / divisor.value_or(1);
    row = row.drop_front(divisor ? 3 : 1);
  }
  std::vector<std::vector<ast::Name>> cycles;
  while (!row.empty() && row.front().is("(") && findClosing(row) < row.size()) {
    const auto cycle = readIndices(row.slice(1, findClosing(row) - 1), scope);
    Names seen;
    if (!cycle || !row[findClosing(row)].isBare() || !llvm::all_of(*cycle, [&](auto &index) {
          return seen.insert(index.text).second &&
                 llvm::any_of(indices, [&](auto &own) { return own.text == index.text; });
        }))
      throw refusal();
    cycles.push_back(*cycle);
    row = row.drop_front(findClosing(row) + 1);
  }
  if (row.size() == length)
    throw refusal();
  Expression term{.kind = Expression::Kind::Call, .number = factor, .indices = indices.vec()};
  for (ast::Name &index : term.indices)
    for (const std::vector<ast::Name> &cycle : llvm::reverse(cycles)) {
      const size_t position =
          llvm::find_if(cycle, [&](auto &other) { return other.text == index.text; }) -
          cycle.begin();
      if (position < cycle.size())
        index = cycle[(position + 1) % cycle.size()];
    }
  return term;
}

/// A multiple of one.
struct Permutation {
  double factor;
  std::map<std::string, std::string> images;

  std::string operator()(const std::string &index) const {
    const auto found = images.find(index);
    return found == images.end() ? index : found->second;
  }
};

/// The terms of `outer` times the operator `inner`, which acts first.
std::vector<Permutation> compose(llvm::ArrayRef<Permutation> outer, const Expression &inner) {
  std::vector<Permutation> product;
  const Expression &sum = inner.operands.front();
  for (const Permutation &first : outer)
    for (const auto &[op, term] : llvm::zip_equal(sum.operators, sum.operands)) {
      Permutation &both = product.emplace_back(first);
      both.factor *= op == ast::Operator::Minus ? -term.number : term.number;
      for (const auto &[from, to] : llvm::zip_equal(inner.indices, term.indices))
        both.images[from.text] = first(to.text);
    }
  return product;
}

} // namespace

std::optional<NotationUse> findIntegral(Row row, const Scope &scope) {
  if (row.empty() || !row.front().isOneOf({"\\langle", "(", "<"}) || !row.front().isBare())
    return {};
  const Row inside = row.drop_front().take_front(longestUse).take_while([](const Atom &atom) {
    return atom.isName() || atom.isOneOf({",", "|", "\\|"});
  });
  if (inside.size() + 1 == row.size())
    return {};
  const Atom &closing = row[inside.size() + 1];
  NotationUse use{inside.size() + 2, row.front().is("(") ? "(" : "<", {}};
  addToUse(inside, use, scope);
  use.form += closing.isOneOf({"\\rangle", ">"}) ? ">" : closing.text;
  return llvm::is_contained(integralForms, use.form) ? std::optional(use) : std::nullopt;
}

std::optional<NotationUse> findLikelyOperator(Row row, const Scope &scope) {
  auto use = readOperatorUse(row, /*hasArguments=*/true, scope);
  const auto isIndex = [&](const ast::Name &index) {
    return scope.isIndex(index.text) || !scope.isKnown(index.text);
  };
  if (!use || !llvm::is_contained({"P", "A", "S"}, row.front().text) || use->indices.size() < 2 ||
      !llvm::all_of(use->indices, isIndex) ||
      !llvm::all_of(row.slice(2, use->length - 3), [](const Atom &atom) {
        return (atom.isName() && atom.isBare()) || atom.isOneOf({",", "/", "|"});
      }))
    return {};
  return use;
}

void Notations::declareOperator(Row row, SMRange range, const Scope &scope) {
  const Row head = row.take_until([](const Atom &atom) { return atom.is("="); });
  const auto use = readOperatorUse(head, head.size() > 1, scope);
  if (!use || use->length != head.size() || use->indices.empty() || head.size() == row.size())
    throw Refusal{range, "expected an operator and its meaning, as in `Operator P(ij) = 1 - (ij)`"};
  Expression terms{.kind = Expression::Kind::Sum};
  row = row.drop_front(head.size() + 1);
  do {
    const bool hasSign = !row.empty() && row.front().isOneOf({"+", "-"});
    if (!hasSign && !terms.operands.empty())
      throw Refusal{row.front().range, "expected `+` or `-`"};
    terms.operators.push_back(hasSign && row.consume_front().is("-") ? ast::Operator::Minus
                                                                     : ast::Operator::Plus);
    terms.operands.push_back(readTerm(row, use->indices, range, scope));
  } while (!row.empty());
  if (!operators.emplace(use->form, Operator{use->indices, std::move(terms)}).second)
    throw Refusal{range, "an operator of this form is declared already; one declaration serves for "
                         "all indices"};
}

void Notations::declareIntegral(Row row, SMRange range, const Scope &scope) {
  const Row name = row.take_until([](const Atom &atom) { return atom.is("="); });
  const Row bracket = row.drop_front(std::min(name.size() + 1, row.size()));
  const auto use = findIntegral(bracket, scope);
  if (name.empty() || !llvm::all_of(spell(name), llvm::isAlnum) || !name.front().isName() || !use ||
      use->length != bracket.size())
    throw Refusal{range, "expected a symbol and a bracket, as in `Integral g = <pq|rs>`"};
  symbols[use->form] = spell(name);
}

void Notations::declareProduct(StringRef text, SMRange range) {
  const std::string symbol = normalize(text.split('=').first.trim());
  const StringRef meaning = text.split('=').second.trim();
  if (const auto found = choices.find(symbol); found != choices.end()) {
    if (!llvm::is_contained(found->second, meaning))
      throw Refusal{range, fmt::format("expected `= {}`", llvm::join(found->second, "` or `= "))};
    chosen[symbol] = {meaning.str()};
    return;
  }
  if (!llvm::is_contained(productSymbols, symbol))
    throw Refusal{range, fmt::format("only these can be given a meaning: {} {}",
                                     llvm::join(llvm::ArrayRef(productSymbols), " "),
                                     llvm::join(llvm::make_first_range(choices), " "))};
  if (!llvm::is_contained({"hadamard", "khatri_rao", "kron", "outer"}, meaning))
    throw Refusal{range, "expected `= hadamard`, `= khatri_rao`, `= kron` or `= outer`"};
  products[symbol] = meaning;
}

std::optional<std::pair<size_t, Expression>> Notations::findOperator(Row row,
                                                                     const Scope &scope) const {
  for (const bool hasArguments : {true, false}) {
    const auto use = operators.empty() ? std::nullopt : readOperatorUse(row, hasArguments, scope);
    const auto found = use ? operators.find(use->form) : operators.end();
    if (found == operators.end())
      continue;
    const SMRange range = getRange(row.take_front(use->length));
    std::map<std::string, ast::Name> actual;
    Names distinct;
    for (const auto &[own, given] : llvm::zip_equal(found->second.indices, use->indices)) {
      actual[own.text] = given;
      if (!distinct.insert(given.text).second)
        throw Refusal{given.range, "the indices of a permutation operator must differ"};
    }
    Expression call = makeCall(marks::permutations.str(), range, {found->second.terms});
    call.indices = use->indices;
    for (Expression &term : call.operands.front().operands)
      for (ast::Name &index : term.indices)
        index = actual[index.text];
    return std::pair(use->length, std::move(call));
  }
  return {};
}

std::optional<std::pair<size_t, Expression>>
Notations::findSumOfOperators(Row row, const Scope &scope) const {
  if (operators.empty() || !row.front().isOneOf({"(", "["}))
    return {};
  const size_t closing = findClosing(row.take_front(longestUse));
  if (closing == std::min(row.size(), longestUse) || !row[closing].isBare())
    return {};
  Expression call = makeCall(marks::permutations.str(), getRange(row.take_front(closing + 1)), {});
  std::vector<Permutation> all;
  for (Row term : splitRow(row.slice(1, closing - 1), {"+", "-"})) {
    const std::optional<double> number = readNumber(term.take_front());
    std::vector<Permutation> product{
        {(term.begin()[-1].is("-") ? -1 : 1) * number.value_or(1), {}}};
    if (term.empty())
      return {};
    for (term = term.drop_front(number.has_value()); !term.empty();) {
      const auto next = findOperator(term, scope);
      if (!next || product.size() > longestUse)
        return {};
      term = term.drop_front(next->first);
      llvm::copy_if(next->second.indices, std::back_inserter(call.indices),
                    [&](const ast::Name &index) { return !contains(call.indices, index.text); });
      product = compose(product, next->second);
    }
    llvm::append_range(all, product);
  }
  if (call.indices.empty())
    return {};
  Expression &sum = call.operands.emplace_back(Expression::Kind::Sum);
  for (const Permutation &permutation : all) {
    sum.operators.push_back(permutation.factor < 0 ? ast::Operator::Minus : ast::Operator::Plus);
    Expression &term = sum.operands.emplace_back(Expression{.kind = Expression::Kind::Call,
                                                            .number = std::abs(permutation.factor),
                                                            .indices = call.indices});
    for (ast::Name &index : term.indices)
      index.text = permutation(index.text);
  }
  return std::pair(closing + 1, std::move(call));
}

void Notations::survey(Row row, const Scope &scope) {
  for (; !row.empty(); row = row.drop_front()) {
    if (const auto use = findIntegral(row, scope))
      integralsInUse.insert(use->form);
    if (row.size() > 6 && row[0].is("\\langle") && row[3].is("|") && row[5].is("|"))
      operatorSymbols.insert(row[4].text);
    for (const Atoms &part : row.front().parts)
      survey(part, scope);
  }
}

std::string Notations::getSymbol(const NotationUse &integral) const {
  if (const auto found = symbols.find(integral.form); found != symbols.end())
    return found->second;
  const size_t position = llvm::find(integralForms, integral.form) - integralForms;
  std::string symbol = integralSymbols[integralsInUse.size() > 1 ? position : 0].str();
  if (operatorSymbols.contains(symbol))
    throw Refusal{integral.indices.front().range,
                  fmt::format("this integral may or may not be an element of the operator `{0}`; "
                              "name it, as with `% texc: Integral {0} = <pq||rs>`",
                              symbol)};
  return symbol;
}

std::vector<std::string> Notations::getChoice(const std::string &symbol) const {
  const auto found = chosen.find(symbol);
  return found == chosen.end() ? std::vector<std::string>() : found->second;
}

std::vector<std::string> Notations::getMeanings(const std::string &symbol) const {
  if (const auto found = products.find(symbol); found != products.end())
    return {found->second};
  if (symbol == "\\odot")
    return {"hadamard", "khatri_rao"};
  if (symbol == "\\circ")
    return {"hadamard", "outer"};
  if (symbol == "\\otimes")
    return {"kron", "outer"};
  if (symbol == "*" || symbol == "\\oslash")
    return {"hadamard"};
  return {};
}

} // namespace texc::frontend::latex
