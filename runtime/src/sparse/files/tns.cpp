// The dialects of .tns differ only in their headers, which the lengths of the first lines tell
// apart: an entry has one field more than the order, and a line of extents has not. A header that
// is as long as an entry shows only once the entries have been read.
#include "sparse/files/first_line.hpp"
#include "sparse/files/readers.hpp"
#include "sparse/files/table.hpp"
#include "sparse/instantiate.hpp"

#include <fmt/core.h>

#include <ranges>

namespace texc {
namespace detail {
namespace {

struct Dialect {
  std::string_view option;
  std::string_view title;
};

/// In the order of `TnsDialect`.
constexpr std::array<Dialect, 5> dialects{{{"frostt", "FROSTT"},
                                           {"parti", "ParTI"},
                                           {"mlir", "MLIR"},
                                           {"sptensor", "Tensor Toolbox"},
                                           {"comet", "COMET"}}};

std::string_view titleOf(TnsDialect dialect) { return dialects[static_cast<int>(dialect)].title; }

/// The start of a file, far enough to hold any header.
class Opening {
public:
  Opening(TextFile &file, std::optional<Words> line) : file_(file) {
    for (; line; line = lines_.size() < 4 ? file.nextWords() : std::nullopt) {
      if (!line->isComment)
        lines_.push_back(std::move(*line));
      else if (lines_.empty())
        readComment(std::move(*line));
    }
    rejectOtherObjects();
  }

  /// The first line, if nothing rules out that it is a header.
  std::optional<Words> findDoubtfulLine() const {
    return lines_.empty() || extents_ ? std::nullopt : std::optional(lines_[0]);
  }

  TnsDialect guessDialect() const {
    if (lines_.empty() || lines_[0].size() > 2)
      return TnsDialect::Frostt;
    if (lowercase(lines_[0].words[0]) == "sptensor")
      return TnsDialect::TensorToolbox;
    if (lines_[0].size() == 1)
      return TnsDialect::Parti;
    // Two fields are an order and a count, or an entry of a vector.
    if (isTitledMlir_ || std::ranges::any_of(lines_ | std::views::take(3),
                                             [](const Words &line) { return line.size() != 2; }))
      return TnsDialect::Mlir;
    if (!extents_ && lines_.size() == 2 && lines_[0].words[0] == "2" &&
        parseWhole(lines_[0].words[1]) && parseWhole(lines_[1].words[1]))
      file_.fail(lines_[0].line, "this is either a vector of two entries or the header of a "
                                 "matrix; say which with --tns=frostt or --tns=mlir");
    return TnsDialect::Frostt;
  }

  /// Consumes the header, and leaves the entries to be read from the file.
  TableLayout parseHeader(TnsDialect dialect, std::optional<int> base) {
    layout_.advice =
        fmt::format(" (read as {}; --tns sets the dialect and the base)", titleOf(dialect));
    if (base && layout_.base && base != layout_.base)
      file_.fail(baseLine_,
                 fmt::format("the file says that it counts from {}, but --tns says {}-based",
                             *layout_.base, *base));
    if (base)
      layout_.base = base;
    if (dialect == TnsDialect::Frostt)
      inferOrder();
    else if (dialect == TnsDialect::Comet)
      readExtentsAndCount();
    else
      readOrderAndExtents(dialect);
    for (const Words &line : lines_)
      file_.putBack(line);
    return layout_;
  }

private:
  /// Tensor Toolbox begins every file that it exports with the type of the object.
  void rejectOtherObjects() const {
    const std::string type = lines_.empty() ? "" : lowercase(lines_[0].words[0]);
    if (type == "tensor" || type == "matrix")
      file_.fail(lines_[0].line,
                 fmt::format("this is a dense {} from Tensor Toolbox, which texc does not read; "
                             "export sptensor(X) instead, or save the array as .npy",
                             type));
    if (type == "ktensor")
      file_.fail(lines_[0].line,
                 "this is a CP model from Tensor Toolbox, which texc does not read; "
                 "save each factor as .npy, or export sptensor(full(X))");
  }

  /// The writer's comments keep what the entries alone would lose.
  void readComment(Words line) {
    if (isMatrixMarketBanner(line) && line.size() == 5)
      file_.fail(line.line, "a Matrix Market banner must be the first line of its file");
    isTitledMlir_ |= line.words == std::vector<std::string>{"extended", "FROSTT", "format"};
    const std::string key = line.words[0];
    line.words.erase(line.words.begin());
    if (key == "texc-base:") {
      if (line.size() != 1 || (line.words[0] != "0" && line.words[0] != "1"))
        file_.fail(line.line, "expected 0 or 1 after 'texc-base:'");
      layout_.base = line.words[0][0] - '0';
      baseLine_ = line.line;
    }
    if (key == "texc-extents:")
      extents_ = std::move(line);
  }

  void inferOrder() {
    if (extents_) {
      setOrder(extents_->size(), extents_->line);
      layout_.extents = headerNumbers(file_, extents_, extents_->size(), "the extents");
      layout_.extentsLine = extents_->line;
    } else if (lines_.empty()) {
      file_.fail(file_.lastLine(), "the file has no entries, and no header to give its extents");
    } else if (lines_.size() > 1 && lines_[1].size() == lines_[0].size() + 1 &&
               std::ranges::all_of(lines_[0].words,
                                   [](auto &word) { return parseWhole(word).has_value(); })) {
      file_.fail(lines_[0].line, "this line has one field fewer than the next; if it gives the "
                                 "extents, begin it with '# texc-extents:'");
    } else {
      setOrder(lines_[0].size() - 1, lines_[0].line);
    }
  }

  void readExtentsAndCount() {
    layout_.extents =
        numbers(lines_.empty() ? 0 : lines_[0].size(), "the extents and the number of entries");
    layout_.extentsLine = lastTaken_;
    setCount(layout_.extents.back());
    layout_.extents.pop_back();
    setOrder(std::ssize(layout_.extents), lastTaken_);
  }

  void readOrderAndExtents(TnsDialect dialect) {
    if (dialect == TnsDialect::TensorToolbox) {
      const std::optional<Words> line = take();
      if (!line || line->size() != 1 || lowercase(line->words[0]) != "sptensor")
        file_.fail(lastTaken_, "expected the word 'sptensor'" + layout_.advice);
    }
    // ParTI reads its header as numbers, whatever lines they are on.
    if (dialect == TnsDialect::Parti && !lines_.empty() && lines_[0].size() > 1) {
      Words order{lines_[0].line, {lines_[0].words[0]}, false};
      lines_[0].words.erase(lines_[0].words.begin());
      lines_.push_front(std::move(order));
    }
    const bool withCount = dialect == TnsDialect::Mlir;
    const std::vector<Index> first =
        withCount ? numbers(2, "the order and the number of entries") : numbers(1, "the order");
    setOrder(first[0], lastTaken_);
    if (withCount)
      setCount(first[1]);
    layout_.extents =
        numbers(first[0], first[0] == 1 ? "the extent" : fmt::format("{} extents", first[0]));
    layout_.extentsLine = lastTaken_;
    if (dialect == TnsDialect::TensorToolbox)
      setCount(numbers(1, "the number of entries")[0]);
  }

  void setOrder(Index order, Index line) {
    if (order < 1 || order > Index{maxOrder})
      file_.fail(line, fmt::format("the order would be {}, but must be 1 to {}{}", order, maxOrder,
                                   layout_.advice));
    layout_.order = order;
  }

  void setCount(Index count) {
    layout_.count = count;
    layout_.countLine = lastTaken_;
  }

  std::optional<Words> take() {
    if (lines_.empty())
      return std::nullopt;
    Words line = std::move(lines_.front());
    lines_.pop_front();
    lastTaken_ = line.line;
    return line;
  }

  std::vector<Index> numbers(Index count, std::string_view meaning) {
    return headerNumbers(file_, take(), count, meaning, layout_.advice);
  }

  TextFile &file_;
  std::deque<Words> lines_;
  std::optional<Words> extents_;
  bool isTitledMlir_ = false;
  Index baseLine_ = 1;
  Index lastTaken_ = 1;
  TableLayout layout_;
};

/// The base, if an index of 0 or one as large as its extent shows it.
std::optional<int> findBase(const TextFile &file, const IndexRange &range) {
  if (range.firstLineWithZero == noLine)
    return range.firstLineAtExtent == noLine ? std::nullopt : std::optional(1);
  if (range.firstLineAtExtent != noLine)
    file.fail(range.firstLineWithZero,
              fmt::format("an index is out of range: there is a 0 here, and one as large as its "
                          "extent on line {}; --tns=0-based or --tns=1-based says which is right",
                          range.firstLineAtExtent));
  return 0;
}

} // namespace

template <class T, class I>
SparseFile<T, I> readTns(TextFile &file, std::optional<Words> first, const TnsOptions &options) {
  Opening opening(file, std::move(first));
  TnsDialect dialect = options.dialect ? *options.dialect : opening.guessDialect();
  TableLayout layout = opening.parseHeader(dialect, options.base);
  Table<T, I> table = readTable<T, I>(file, layout);
  if (const std::optional<Words> line = opening.findDoubtfulLine();
      line && !options.dialect && dialect == TnsDialect::Frostt &&
      takeHiddenHeader(file, *line, table, layout))
    dialect = TnsDialect::Comet;

  const std::optional<int> shown = layout.base ? layout.base : findBase(file, table.range);
  const int base = shown.value_or(customaryBase(dialect));
  std::vector<Index> extents = layout.extents;
  for (std::size_t mode = extents.size(); mode < layout.order; ++mode)
    extents.push_back(table.range.largest[mode] + 1 - base);
  if (constexpr Index most = std::numeric_limits<I>::max(); std::ranges::count(extents, most) > 0)
    throw IndexOverflow(file.path(), std::min(table.range.firstLineWithZero, file.lastLine()),
                        fmt::format("indices start at 0, so an extent is {}, which is too large "
                                    "for {}-bit indices",
                                    most, 8 * sizeof(I)));
  SparseFile<T, I> result = toTensor(std::move(table), extents, base,
                                     fmt::format("{}, {}-based", titleOf(dialect), base));
  result.statesExtents = !layout.extents.empty();
  result.assumesBase = !shown && base == 1 && result.tensor.nonzeros() > 0;
  return result;
}

#define INSTANTIATE(T, I)                                                                          \
  template SparseFile<T, I> readTns(TextFile &, std::optional<Words>, const TnsOptions &);
TEXC_FOR_SPARSE_TYPES(INSTANTIATE)

} // namespace detail

TnsOptions parseTnsOptions(std::string_view text) {
  using detail::dialects;
  TnsOptions options;
  for (std::size_t begin = 0; begin <= text.size();) {
    const std::size_t end = std::min(text.find(',', begin), text.size());
    const std::string word = detail::lowercase(text.substr(begin, end - begin));
    const auto *dialect = std::ranges::find(dialects, word, &detail::Dialect::option);
    if (dialect != dialects.end() && !options.dialect)
      options.dialect = static_cast<TnsDialect>(dialect - dialects.begin());
    else if ((word == "0-based" || word == "1-based") && !options.base)
      options.base = word[0] - '0';
    else
      throw Error(fmt::format("expected a dialect (frostt, parti, mlir, sptensor, comet), a base "
                              "(0-based, 1-based) or one of each, but found {}",
                              detail::quote(text)));
    begin = end + 1;
  }
  return options;
}

} // namespace texc
