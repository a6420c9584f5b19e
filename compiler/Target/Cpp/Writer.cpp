#include "compiler/Target/Cpp/Writer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Unicode.h"

#include <fmt/core.h>

#include <utility>

using llvm::StringRef;

namespace texc::cpp {
namespace {

constexpr size_t width = 100;
constexpr size_t continuationIndent = 4;

/// A space at which a line may be broken.
struct Break {
  size_t position;
  /// Lower is better: outer brackets before inner ones, and loose operators before tight ones.
  size_t penalty;
  /// The position just after the enclosing bracket, or 0 if there is none.
  size_t bracket;
};

std::vector<Break> findBreaks(StringRef code) {
  static constexpr std::array<StringRef, 4> separators = {",;", "?:", "+-", "*/"};
  std::vector<Break> breaks;
  std::vector<size_t> brackets;
  bool inString = false;
  for (size_t position = 0; position < code.size(); ++position) {
    const char next = code[position];
    const bool isOperator = position > 0 && code[position - 1] == ' ';
    if (inString && next == '\\')
      ++position;
    else if (next == '"')
      inString = !inString;
    else if (inString)
      continue;
    else if (StringRef("([{").contains(next) || (next == '<' && !isOperator))
      brackets.push_back(position + 1);
    else if (StringRef(")]}>").contains(next) && !isOperator && !brackets.empty())
      brackets.pop_back();
    else if (next == ' ' && position > 0)
      for (auto [rank, characters] : llvm::enumerate(separators))
        if (characters.contains(code[position - 1]))
          breaks.push_back({position, (brackets.size() * separators.size()) + rank,
                            brackets.empty() ? 0 : brackets.back()});
  }
  return breaks;
}

/// The best break after `begin` that is no later than `end`, or else the first one after that.
const Break *chooseBreak(llvm::ArrayRef<Break> breaks, size_t begin, size_t end) {
  breaks = breaks.drop_front(std::ranges::upper_bound(breaks, begin, {}, &Break::position) -
                             breaks.begin());
  if (breaks.empty())
    return nullptr;
  const Break *best = &breaks.front();
  for (const Break &candidate :
       breaks.take_while([&](const Break &each) { return each.position <= end; }))
    if (candidate.penalty <= best->penalty)
      best = &candidate;
  return best;
}

/// `text` without the characters that could end a comment or disguise what follows it.
std::string printable(StringRef text) {
  std::string result;
  const llvm::UTF8 *next = text.bytes_begin();
  while (next != text.bytes_end()) {
    const llvm::UTF8 *first = next;
    llvm::UTF32 character = 0;
    if (llvm::convertUTF8Sequence(&next, text.bytes_end(), &character, llvm::strictConversion) !=
        llvm::conversionOK)
      next = first + 1;
    const auto code = static_cast<int>(character);
    if (llvm::sys::unicode::isPrintable(code) && !llvm::sys::unicode::isFormatting(code))
      result.append(first, next);
    else
      result += ' ';
  }
  return result;
}

} // namespace

std::string call(StringRef callee, llvm::ArrayRef<std::string> arguments) {
  return callee.str() + "(" + llvm::join(arguments, ", ") + ")";
}

std::string quote(StringRef text) {
  std::string literal = "\"";
  for (const char next : text) {
    if (next == '"' || next == '\\' || (next == '?' && literal.back() == '?'))
      literal += '\\';
    if (llvm::isPrint(next))
      literal += next;
    else
      literal += fmt::format("\\{:03o}", static_cast<unsigned char>(next));
  }
  return literal + '"';
}

void Writer::line(StringRef code) {
  if (captured) {
    *captured += code.str() + '\n';
    return;
  }
  // The lines of a captured block are laid out only now that their depth is known.
  for (size_t end = code.find('\n'); end != StringRef::npos; end = code.find('\n')) {
    wrap(code.take_front(end));
    indent += code[end - 1] == '{' ? 2 : 0;
    code = code.drop_front(end + 1);
    indent -= code.starts_with('}') ? 2 : 0;
  }
  wrap(code);
}

std::string Writer::captureBlock(const std::string &head, llvm::function_ref<void()> body) {
  std::optional<std::string> outer = std::exchange(captured, head + " {\n");
  body();
  return *std::exchange(captured, std::move(outer)) + '}';
}

void Writer::wrap(StringRef code) {
  const std::vector<Break> breaks = findBreaks(code);
  // Where each character has gone, so that a continuation can line up under its bracket.
  std::vector<size_t> columns;
  size_t column = indent;
  size_t begin = 0;
  while (column + code.size() - begin > width) {
    const Break *chosen = chooseBreak(breaks, begin, begin + width - std::min(column, width));
    if (!chosen)
      break;
    text += std::string(column, ' ') + code.slice(begin, chosen->position).str() + '\n';
    for (; begin <= chosen->position; ++begin)
      columns.push_back(column++);
    const bool aligned = chosen->bracket > 0 && columns[chosen->bracket] < width / 2;
    column = aligned ? columns[chosen->bracket] : indent + continuationIndent;
  }
  text += std::string(column, ' ') + code.drop_front(begin).str() + '\n';
}

void Writer::blank() {
  if (!text.empty() && !text.ends_with("\n\n") && !text.ends_with("{\n"))
    text += '\n';
}

void Writer::comment(StringRef words, StringRef marker) {
  const std::string start = std::string(indent, ' ') + marker.str();
  std::string current = start;
  const auto flush = [&] {
    // A backslash, or the trigraph for one, would pull the next line into the comment.
    text += current + (current.ends_with('\\') || current.ends_with("?\?/") ? " .\n" : "\n");
    current = start;
  };
  const std::string safe = printable(words);
  for (const StringRef word : llvm::split(safe, ' ')) {
    if (current != start && current.size() + 1 + word.size() > width)
      flush();
    if (!word.empty())
      current += ' ' + word.str();
  }
  flush();
}

void Writer::open(StringRef head) {
  line(head.str() + " {");
  indent += 2;
}

void Writer::close(StringRef tail) {
  if (!captured && text.ends_with("\n\n"))
    text.pop_back();
  indent -= 2;
  line("}" + tail.str());
}

void Writer::reopen(StringRef head) {
  close(" " + head.str() + " {");
  indent += 2;
}

} // namespace texc::cpp
