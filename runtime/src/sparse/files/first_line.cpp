#include "sparse/files/first_line.hpp"

#include "sparse/instantiate.hpp"

#include <fmt/ranges.h>

namespace texc::detail {
namespace {

/// With fewer entries, the first may well have the largest indices and their number as its value.
constexpr Index beyondChance = 20;

/// The entries after the first line.
struct Body {
  Index count = 0;
  std::vector<Index> largest;
  bool hasZero = false;
  /// How many values are not whole numbers.
  Index fractions = 0;
  double largestValue = 0;

  bool fits(Extents extents, int base) const {
    return (base == 0 || !hasZero) && isWithin(extents, 1 - base);
  }
  bool isWithin(Extents extents, Index margin) const {
    return std::ranges::equal(largest, extents, [&](Index i, Index n) { return i <= n - margin; });
  }
  bool reaches(Extents extents) const {
    return std::ranges::equal(largest, extents, [&](Index i, Index n) { return i == n - hasZero; });
  }
  /// Whether a whole number is unlike the values.
  bool isUnlike(Index number) const {
    return fractions > 0 || 2 * largestValue < static_cast<double>(number);
  }
};

template <class T, class I>
Body surveyBody(const Table<T, I> &table) {
  Body body;
  body.count = table.count - 1;
  for (const Buffer<I> &mode : table.indices) {
    const auto [least, most] = std::minmax_element(mode.data() + 1, mode.data() + table.count);
    body.hasZero |= *least == 0;
    body.largest.push_back(*most);
  }
  for (Index p = 1; p < table.count; ++p) {
    body.fractions += table.values[p] != std::floor(table.values[p]);
    body.largestValue = std::max<double>(body.largestValue, std::abs(table.values[p]));
  }
  return body;
}

/// True of every sorted file, and so of all that texc writes.
template <class T, class I>
bool startsInOrder(const Table<T, I> &table) {
  for (const Buffer<I> &mode : table.indices)
    if (mode[0] != mode[1])
      return mode[0] < mode[1];
  return false;
}

class FirstLine {
public:
  FirstLine(const TextFile &file, const Words &line, std::vector<Index> numbers, Body body)
      : file_(file), line_(line), numbers_(std::move(numbers)), body_(std::move(body)),
        isLong_(body_.count >= beyondChance) {}

  /// If the line is the extents and then the count, the base of the entries.
  std::optional<int> readAsComet(std::optional<int> base) const {
    const Extents extents = Extents(numbers_).first(body_.largest.size());
    const Index count = numbers_.back();
    if (!body_.isWithin(extents, 0))
      return std::nullopt;
    const bool fromZero = base != 1 && body_.fits(extents, 0);
    const bool fromOne = base != 0 && body_.fits(extents, 1);
    const bool standsOut = isLong_ && body_.isUnlike(count);
    if (count == body_.count && standsOut && fromZero != fromOne)
      return fromOne;
    const std::string header = fmt::format(
        "the extents, {}, and the number of entries, as in COMET", describeShape(extents));
    if (count == body_.count && (isLong_ || (endsInDigits() && (fromZero || fromOne))))
      reject(header, fromZero && fromOne && !base
                         ? "--tns=comet, which counts from 0, or --tns=comet,1-based"
                         : "--tns=comet");
    const bool liesApart =
        fromZero && body_.count > 2 && body_.fractions == body_.count && endsInDigits();
    if ((standsOut || liesApart) && count > body_.count / 2)
      reject(fmt::format("{}, but {} entries follow and not {}", header, body_.count, count),
             "--tns=comet, once the count is right");
    return std::nullopt;
  }

  /// The extents may also follow the order, or the count.
  void rejectLeadingNumber() const {
    const Extents extents = Extents(numbers_).subspan(1);
    const Index order = std::ssize(extents);
    const bool isLikely = isLong_ ? body_.reaches(extents) || body_.fractions > body_.count / 2
                                  : order > 2 && body_.count > 1 && endsInDigits() &&
                                        (body_.reaches(extents) || body_.fractions == body_.count);
    if (!isLikely || !body_.isWithin(extents, body_.hasZero))
      return;
    if (numbers_[0] == order)
      reject("the order and the extents, " + describeShape(extents), "--tns=parti");
    if (numbers_[0] == body_.count)
      reject("the number of entries and the extents, " + describeShape(extents),
             "'# texc-extents:' in place of the first number");
  }

private:
  /// Nobody writes a count as 3.0.
  bool endsInDigits() const {
    return line_.words.back().find_first_not_of("0123456789") == std::string::npos;
  }

  [[noreturn]] void reject(const std::string &header, std::string_view remedy) const {
    file_.fail(line_.line,
               fmt::format("this is either an entry with the value {}, or {}; say which "
                           "with --tns=frostt, or with {}",
                           numbers_.back(), header, remedy));
  }

  const TextFile &file_;
  const Words &line_;
  std::vector<Index> numbers_;
  Body body_;
  bool isLong_;
};

} // namespace

template <class T, class I>
bool takeHiddenHeader(const TextFile &file, const Words &first, Table<T, I> &table,
                      TableLayout &layout) {
  const std::optional<Index> last = parseWhole(first.words.back());
  if (table.count < 2 || !last || *last < 1 || startsInOrder(table))
    return false;
  std::vector<Index> numbers;
  numbers.reserve(first.size());
  for (const Buffer<I> &mode : table.indices)
    numbers.push_back(mode[0]);
  numbers.push_back(*last);

  const FirstLine line(file, first, numbers, surveyBody(table));
  const std::optional<int> base = line.readAsComet(layout.base);
  if (!base) {
    line.rejectLeadingNumber();
    return false;
  }
  layout.base = base;
  layout.extents.assign(numbers.begin(), numbers.end() - 1);
  const auto dropFirst = [&](auto &column) {
    std::copy(column.data() + 1, column.data() + table.count, column.data());
  };
  std::ranges::for_each(table.indices, dropFirst);
  dropFirst(table.values);
  --table.count;
  return true;
}

#define INSTANTIATE(T, I)                                                                          \
  template bool takeHiddenHeader(const TextFile &, const Words &, Table<T, I> &, TableLayout &);
TEXC_FOR_SPARSE_TYPES(INSTANTIATE)

} // namespace texc::detail
