#include "compiler/Frontend/Diagnostics.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Unicode.h"
#include "llvm/Support/WithColor.h"

#include <fmt/format.h>

using llvm::SourceMgr;
using llvm::StringRef;

namespace texc::frontend {

static constexpr size_t maxReports = 30;
/// How many bytes of a long line are shown on either side of the caret.
static constexpr size_t excerptRadius = 120;
static constexpr size_t maxQuoteLength = 48;

static bool continuesCharacter(char byte) { return (byte & 0xC0) == 0x80; }

/// The text up to the last character boundary at or before `length`.
static StringRef takeCharacters(StringRef text, size_t length) {
  while (length > 0 && length < text.size() && continuesCharacter(text[length]))
    --length;
  return text.take_front(length);
}

/// The text as a terminal can show it: a tab or other control character becomes a space.
static std::string printable(StringRef text) {
  std::string result = text.str();
  std::ranges::replace_if(result, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
  return result;
}

static size_t displayWidth(StringRef text) {
  const int width = llvm::sys::unicode::columnWidthUTF8(printable(text));
  return width >= 0 ? width : text.size() - llvm::count_if(text, continuesCharacter);
}

static std::string toUtf8(StringRef bytes) {
  const llvm::ArrayRef<char> units(bytes.data(), bytes.size());
  std::string text;
  if (llvm::hasUTF16ByteOrderMark(units) && llvm::convertUTF16ToUTF8String(units, text))
    return text;
  bytes.consume_front("\xEF\xBB\xBF");
  // Bytes of another encoding become U+FFFD, which does no harm in a comment.
  return llvm::json::isUTF8(bytes) ? bytes.str() : llvm::json::fixUTF8(bytes);
}

StringRef Diagnostics::addFile(const llvm::MemoryBuffer &file) {
  std::string text;
  char previous = 0;
  for (const char c : toUtf8(file.getBuffer())) {
    if (c != '\n' || previous != '\r')
      text += c == '\r' ? '\n' : c;
    previous = c;
  }
  const unsigned id = sources.AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBufferCopy(text, file.getBufferIdentifier()), {});
  return sources.getMemoryBuffer(id)->getBuffer();
}

std::vector<std::string> Diagnostics::getFileNames() const {
  std::vector<std::string> names;
  for (unsigned id = 1; id <= sources.getNumBuffers(); ++id)
    names.push_back(sources.getMemoryBuffer(id)->getBufferIdentifier().str());
  return names;
}

Diagnostics::Trace Diagnostics::trace(SMRange range) const {
  return (tracer && range.isValid() ? tracer(range) : std::nullopt).value_or(Trace{range, {}});
}

Diagnostics &Diagnostics::report(SourceMgr::DiagKind kind, SMRange range, std::string message) {
  auto [place, steps] = trace(range);
  reports.push_back({{kind, place, std::move(message)}});
  if (kind != SourceMgr::DK_Note)
    for (Note &step : steps)
      note(step.range, std::move(step.text));
  return *this;
}

Diagnostics &Diagnostics::error(SMRange range, std::string message) {
  ++errorCount;
  return report(SourceMgr::DK_Error, range, std::move(message));
}

Diagnostics &Diagnostics::warning(SMRange range, std::string message) {
  return report(SourceMgr::DK_Warning, range, std::move(message));
}

Diagnostics &Diagnostics::remark(SMRange range, std::string message) {
  return report(SourceMgr::DK_Note, range, std::move(message));
}

Diagnostics &Diagnostics::note(SMRange range, std::string message) {
  reports.back().push_back({SourceMgr::DK_Note, trace(range).range, std::move(message)});
  return *this;
}

std::vector<Diagnostics::Note> Diagnostics::takeFirstError() {
  std::vector<Note> notes;
  for (const std::vector<Message> &messages : std::exchange(reports, {}))
    if (notes.empty() && messages.front().kind == SourceMgr::DK_Error)
      for (const Message &message : messages)
        notes.push_back({message.range, message.text});
  errorCount = 0;
  return notes;
}

StringRef Diagnostics::getLine(llvm::SMLoc location) const {
  const StringRef text =
      sources.getMemoryBuffer(sources.FindBufferContainingLoc(location))->getBuffer();
  const size_t offset = location.getPointer() - text.data();
  return text.slice(offset + 1 - sources.getLineAndColumn(location).second,
                    text.find('\n', offset));
}

Diagnostics::Position Diagnostics::getPosition(llvm::SMLoc location) const {
  location = trace({location, location}).range.Start;
  const auto [line, byte] = sources.getLineAndColumn(location);
  const StringRef before(location.getPointer() - (byte - 1), byte - 1);
  return {sources.getMemoryBuffer(sources.FindBufferContainingLoc(location))->getBufferIdentifier(),
          line, static_cast<unsigned>(byte - llvm::count_if(before, continuesCharacter))};
}

SMRange Diagnostics::getStart() const {
  const auto start = llvm::SMLoc::getFromPointer(
      sources.getMemoryBuffer(sources.getMainFileID())->getBufferStart());
  return {start, start};
}

void Diagnostics::print(llvm::raw_ostream &stream, const Message &message) const {
  const auto [start, end] = message.range;
  std::string place = sources.getMemoryBuffer(sources.getMainFileID())->getBufferIdentifier().str();
  if (start.isValid()) {
    const Position position = getPosition(start);
    place = fmt::format("{}:{}:{}", position.file.str(), position.line, position.column);
  }
  if (message.kind == SourceMgr::DK_Error)
    llvm::WithColor::error(stream, place);
  else if (message.kind == SourceMgr::DK_Warning)
    llvm::WithColor::warning(stream, place);
  else
    llvm::WithColor::note(stream, place);
  stream << message.text << '\n';
  if (!start.isValid())
    return;

  // SourceMgr's own printer leaves the caret out of any line that is not ASCII.
  const StringRef line = getLine(start);
  StringRef before = line.take_front(start.getPointer() - line.data());
  const StringRef after = takeCharacters(line.drop_front(before.size()), excerptRadius);
  before = before.take_back(excerptRadius).drop_while(continuesCharacter);
  const size_t marked = displayWidth(after.take_front(end.getPointer() - start.getPointer()));
  stream << printable(before) << printable(after) << '\n';
  llvm::WithColor(stream.indent(displayWidth(before)), llvm::raw_ostream::GREEN, true)
      << '^' << std::string(std::max<size_t>(marked, 1) - 1, '~');
  stream << '\n';
}

void Diagnostics::print(llvm::raw_ostream &stream) const {
  // Warnings about a program with errors are mostly their echoes.
  std::vector<const std::vector<Message> *> shown;
  for (const std::vector<Message> &report : reports)
    if (!hasErrors() || report.front().kind != SourceMgr::DK_Warning)
      shown.push_back(&report);
  std::ranges::sort(shown, {}, [&](auto *report) {
    const llvm::SMLoc start = report->front().range.Start;
    return std::tuple(report->front().kind == SourceMgr::DK_Note,
                      sources.FindBufferContainingLoc(start), start.getPointer(), report);
  });
  for (const auto *report : llvm::ArrayRef(shown).take_front(maxReports))
    for (const Message &message : *report)
      print(stream, message);
  if (shown.size() > maxReports)
    print(stream,
          {SourceMgr::DK_Note, {}, fmt::format("{} more not shown", shown.size() - maxReports)});
}

std::string quote(SMRange range) {
  const StringRef text(range.Start.getPointer(), range.End.getPointer() - range.Start.getPointer());
  const StringRef shown = takeCharacters(text.split('\n').first, maxQuoteLength);
  return fmt::format("`{}{}`", printable(shown), shown.size() < text.size() ? "..." : "");
}

std::string suggest(StringRef name, llvm::ArrayRef<StringRef> candidates) {
  // Any short name is one edit from any other, so those may differ only in case.
  unsigned bound = name.size() < 3 ? 1 : (name.size() + 2) / 3 + 1;
  StringRef best;
  for (const StringRef candidate : candidates) {
    const unsigned distance = name.edit_distance_insensitive(candidate, true, bound);
    if (distance < bound && candidate != name) {
      bound = distance;
      best = candidate;
    }
  }
  return best.empty() ? "" : fmt::format("; did you mean `{}`?", best.str());
}

std::string count(size_t number, StringRef one, StringRef many) {
  return fmt::format("{} {}", number, (number == 1 ? one : many).str());
}

} // namespace texc::frontend
