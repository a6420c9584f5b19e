#include "sparse/files/table.hpp"

#include "sparse/instantiate.hpp"
#include "sparse/store.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

namespace texc::detail {
namespace {

constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }

const char *skipBlanks(const char *cursor) {
  while (isBlank(*cursor))
    ++cursor;
  return cursor;
}

/// Reads a word of up to 15 digits, which is exact as a double too. Null if it is anything else.
const char *readDigits(const char *cursor, Index &number) {
  const char *const begin = cursor;
  std::uint64_t digits = 0;
  for (; isDigit(*cursor); ++cursor)
    digits = (10 * digits) + (*cursor - '0');
  number = static_cast<Index>(digits);
  const bool plain = cursor != begin && cursor - begin <= 15;
  return plain && (isBlank(*cursor) || *cursor == '\n') ? cursor : nullptr;
}

std::string describeMiscount(std::string_view expected, Index fields, std::string_view advice) {
  return fmt::format("expected {}, but the line has {} field{}{}", expected, fields,
                     fields == 1 ? "" : "s", advice);
}

template <class I>
[[noreturn]] void rejectTooLarge(const TextFile &file, Index line, Index number) {
  throw IndexOverflow(file.path(), line,
                      fmt::format("{} is too large for {}-bit indices", number, 8 * sizeof(I)));
}

/// Parses lines into consecutive places of a table. A line in the usual spelling takes a short
/// path; any other is split into words, to be understood or explained.
template <class T, class I>
class Parser {
public:
  Parser(const TextFile &file, const TableLayout &layout, Table<T, I> &table, Index place)
      : file_(file), layout_(layout), table_(table), place_(place) {
    for (std::size_t mode = 0; mode < layout.order; ++mode)
      limits_[mode] = layout.extents.empty() ? std::numeric_limits<I>::max() - 1
                                             : layout.extents[mode] - 1 + layout.base.value_or(1);
  }

  /// Returns the place after the last entry.
  Index parse(Lines lines) {
    const char *const end = lines.text.data() + lines.text.size();
    line_ = lines.firstNumber;
    for (const char *cursor = lines.text.data(); cursor != end; ++line_) {
      const char *lineEnd = parseUsual(cursor, end);
      if (!lineEnd) {
        lineEnd = std::find(cursor, end, '\n');
        parseWords({cursor, lineEnd});
      }
      cursor = lineEnd + 1;
    }
    return place_;
  }

  const IndexRange &range() const { return range_; }

private:
  const char *parseUsual(const char *cursor, const char *end) {
    for (std::size_t mode = 0; mode < layout_.order; ++mode) {
      cursor = readDigits(skipBlanks(cursor), indices_[mode]);
      if (!cursor)
        return nullptr;
    }
    double value = 1;
    if (layout_.hasValues) {
      cursor = skipBlanks(cursor);
      Index whole = 0;
      if (const char *next = readDigits(cursor, whole)) {
        value = static_cast<double>(whole);
        cursor = next;
      } else if (const auto [stop, status] = std::from_chars(cursor, end, value);
                 status == std::errc()) {
        cursor = stop;
      } else {
        return nullptr;
      }
    } else {
      cursor = std::find(cursor, end, '\n');
    }
    cursor = skipBlanks(cursor);
    if (*cursor != '\n')
      return nullptr;
    append(value);
    return cursor;
  }

  void parseWords(std::string_view text) {
    std::array<std::string_view, maxOrder + 1> words;
    std::size_t count = 0;
    for (std::string_view word = takeWord(text); !word.empty(); word = takeWord(text), ++count)
      if (count < words.size())
        words[count] = word;
    if (count == 0)
      return;
    if (layout_.hasValues ? count != layout_.order + 1 : count < layout_.order)
      fail(describeMiscount(describeFields(), count, layout_.advice));
    for (std::size_t mode = 0; mode < layout_.order; ++mode) {
      const std::optional<Index> index = parseWhole(words[mode]);
      if (!index)
        fail(fmt::format("{} is not an index", quote(words[mode])));
      indices_[mode] = *index;
    }
    const std::optional<double> value = layout_.hasValues ? parseReal(words[count - 1]) : 1.0;
    if (!value)
      fail(fmt::format("{} is not a real number that a double can hold", quote(words[count - 1])));
    append(*value);
  }

  std::string describeFields() const {
    if (layout_.order == 0)
      return "one value";
    return fmt::format("{} {}{}", layout_.order, layout_.order == 1 ? "index" : "indices",
                       layout_.hasValues ? " and a value" : "");
  }

  void append(double value) {
    for (std::size_t mode = 0; mode < layout_.order; ++mode) {
      const Index index = indices_[mode];
      if (index <= 0 || index >= limits_[mode]) [[unlikely]]
        checkBorder(mode, index);
      range_.largest[mode] = std::max(range_.largest[mode], index);
      table_.indices[mode][place_] = static_cast<I>(index);
    }
    if (layout_.zeroDiagonal && indices_[0] == indices_[1] && value != 0)
      fail("a skew-symmetric matrix has zeros on its diagonal");
    if (std::abs(value) > std::numeric_limits<T>::max() && std::isfinite(value))
      fail(fmt::format("{} is too large for single precision", value));
    table_.values[place_++] = static_cast<T>(value);
  }

  void checkBorder(std::size_t mode, Index index) {
    const bool hasExtents = !layout_.extents.empty();
    const int least = layout_.base.value_or(0);
    if (index < least)
      fail(fmt::format("index {} in field {} is out of range: indices start at {}{}", index,
                       mode + 1, layout_.base ? std::to_string(least) : "0 or 1",
                       index == 0 ? layout_.advice : ""));
    if (index > limits_[mode] && !hasExtents)
      rejectTooLarge<I>(file_, line_, index);
    if (index > limits_[mode])
      fail(fmt::format("index {} in field {} is out of range: the extent is {}", index, mode + 1,
                       layout_.extents[mode]));
    if (index == 0)
      range_.firstLineWithZero = std::min(range_.firstLineWithZero, line_);
    if (hasExtents && index == layout_.extents[mode])
      range_.firstLineAtExtent = std::min(range_.firstLineAtExtent, line_);
  }

  [[noreturn]] void fail(const std::string &cause) const { file_.fail(line_, cause); }

  const TextFile &file_;
  const TableLayout &layout_;
  Table<T, I> &table_;
  Index place_;
  Index line_ = 0;
  std::array<Index, maxOrder> limits_{};
  std::array<Index, maxOrder> indices_{};
  IndexRange range_;
};

/// Pieces of about equal length, and an empty one that has the number of the next line.
std::vector<Lines> split(Lines block) {
  std::vector<Lines> pieces;
  for (int parts = partsFor(std::ssize(block.text) / 4); !block.text.empty(); --parts) {
    const std::size_t end = block.text.find('\n', (block.text.size() - 1) / parts) + 1;
    pieces.push_back({block.text.substr(0, end), block.firstNumber});
    block = {block.text.substr(end),
             block.firstNumber + std::ranges::count(pieces.back().text, '\n')};
  }
  pieces.push_back(block);
  return pieces;
}

void merge(IndexRange &total, const IndexRange &part) {
  for (std::size_t mode = 0; mode < maxOrder; ++mode)
    total.largest[mode] = std::max(total.largest[mode], part.largest[mode]);
  total.firstLineWithZero = std::min(total.firstLineWithZero, part.firstLineWithZero);
  total.firstLineAtExtent = std::min(total.firstLineAtExtent, part.firstLineAtExtent);
}

/// Each piece is given a place for every line; the gaps that comments leave are closed afterwards.
template <class T, class I>
void appendBlock(const TextFile &file, const TableLayout &layout, Lines block, Table<T, I> &table) {
  const std::vector<Lines> pieces = split(block);
  const int parts = static_cast<int>(pieces.size()) - 1;
  const auto placeOf = [&, first = table.count](int part) {
    return first + pieces[part].firstNumber - block.firstNumber;
  };
  if (placeOf(parts) > table.values.size())
    table.reserve(2 * placeOf(parts));

  std::vector<std::pair<Index, IndexRange>> results(parts);
  runParts(parts, [&](int part) {
    Parser<T, I> parser(file, layout, table, placeOf(part));
    const Index end = parser.parse(pieces[part]);
    results[part] = {end, parser.range()};
  });
  for (int part = 0; part < parts; ++part) {
    const Range filled{placeOf(part), results[part].first};
    const auto closeGap = [&](auto &column) {
      if (filled.begin != table.count)
        std::copy(column.data() + filled.begin, column.data() + filled.end,
                  column.data() + table.count);
    };
    std::ranges::for_each(table.indices, closeGap);
    closeGap(table.values);
    table.count += filled.end - filled.begin;
    merge(table.range, results[part].second);
  }
}

/// The number of the line that follows `skipped` entries of a block.
Index lineOfEntry(Lines block, Index skipped) {
  for (;; ++block.firstNumber) {
    if (!takeWord(block.text).empty() && skipped-- == 0)
      return block.firstNumber;
    block.text.remove_prefix(block.text.find('\n') + 1);
  }
}

} // namespace

template <class T, class I>
Table<T, I> readTable(TextFile &file, const TableLayout &layout) {
  Table<T, I> table;
  table.indices.resize(layout.order);
  constexpr Index most = std::numeric_limits<I>::max();
  for (const Index extent : layout.extents)
    if (extent >= most)
      rejectTooLarge<I>(file, layout.extentsLine, extent);
  for (Lines block = file.nextBlock(); !block.text.empty(); block = file.nextBlock()) {
    const Index before = table.count;
    appendBlock(file, layout, block, table);
    if (layout.count && table.count > *layout.count)
      file.fail(lineOfEntry(block, *layout.count - before),
                fmt::format("there are more entries than the {} that line {} promises",
                            *layout.count, layout.countLine));
    if (table.count > most)
      rejectTooLarge<I>(file, lineOfEntry(block, most - before), table.count);
  }
  if (layout.count && table.count < *layout.count)
    file.fail(file.lastLine(),
              fmt::format("the file ends after {} of the {} entries that line {} promises",
                          table.count, *layout.count, layout.countLine));
  return table;
}

template <class T, class I>
SparseFile<T, I> toTensor(Table<T, I> table, Extents extents, int base, std::string description) {
  Entries<I> entries{table.count, {}};
  for (Buffer<I> &mode : table.indices) {
    if (base != 0)
      forEach(table.count, [indices = mode.data()](Index p) { --indices[p]; });
    entries.indices.push_back(share(std::move(mode)));
  }
  const auto tensor = fromEntries(extents, std::move(entries), std::move(table.values));
  return {tensor, std::move(description), true, table.count - tensor.nonzeros(), base};
}

std::vector<Index> headerNumbers(const TextFile &file, const std::optional<Words> &line,
                                 Index count, std::string_view meaning, std::string_view advice) {
  if (!line)
    file.fail(file.lastLine(), fmt::format("the file ends before {}{}", meaning, advice));
  if (line->size() != count)
    file.fail(line->line, describeMiscount(meaning, line->size(), advice));
  std::vector<Index> numbers;
  for (const std::string &word : line->words) {
    const std::optional<Index> number = parseWhole(word);
    if (!number || *number < 0)
      file.fail(line->line,
                fmt::format("expected {}, but found {}{}", meaning, quote(word), advice));
    numbers.push_back(*number);
  }
  return numbers;
}

#define INSTANTIATE(T, I)                                                                          \
  template Table<T, I> readTable(TextFile &, const TableLayout &);                                 \
  template SparseFile<T, I> toTensor(Table<T, I>, Extents, int, std::string);
TEXC_FOR_SPARSE_TYPES(INSTANTIATE)

} // namespace texc::detail
