#include "compiler/Frontend/Diagnostics.h"

#include "compiler/Diagnostics/Utf8.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"

#include <fmt/format.h>

using llvm::StringRef;

namespace texc::frontend {

static constexpr size_t maxReports = 30;
static constexpr size_t maxQuoteLength = 48;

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

Diagnostics &Diagnostics::report(Severity severity, SMRange range, std::string message) {
  auto [place, steps] = trace(range);
  reports.push_back({{severity, place, std::move(message)}});
  if (severity != Severity::Note)
    for (Note &step : steps)
      note(step.range, std::move(step.text));
  return *this;
}

Diagnostics &Diagnostics::error(SMRange range, std::string message) {
  ++errorCount;
  return report(Severity::Error, range, std::move(message));
}

Diagnostics &Diagnostics::warning(SMRange range, std::string message) {
  return report(Severity::Warning, range, std::move(message));
}

Diagnostics &Diagnostics::remark(SMRange range, std::string message) {
  return report(Severity::Note, range, std::move(message));
}

Diagnostics &Diagnostics::note(SMRange range, std::string message) {
  reports.back().push_back({Severity::Note, trace(range).range, std::move(message)});
  return *this;
}

std::vector<Diagnostics::Note> Diagnostics::takeFirstError() {
  std::vector<Note> notes;
  for (const std::vector<Message> &messages : std::exchange(reports, {}))
    if (notes.empty() && messages.front().severity == Severity::Error)
      for (const Message &message : messages)
        notes.push_back({message.range, message.text});
  errorCount = 0;
  return notes;
}

bool Diagnostics::keepIf(llvm::function_ref<bool()> attempt) {
  const size_t reportsBefore = reports.size();
  const unsigned errorsBefore = errorCount;
  if (attempt())
    return true;
  reports.resize(reportsBefore);
  errorCount = errorsBefore;
  return false;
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
          line, static_cast<unsigned>(utf8::countCharacters(before) + 1)};
}

SMRange Diagnostics::getStart() const {
  const auto start = llvm::SMLoc::getFromPointer(
      sources.getMemoryBuffer(sources.getMainFileID())->getBufferStart());
  return {start, start};
}

SourcePlace Diagnostics::locate(SMRange range) const {
  if (!range.isValid())
    return {sources.getMemoryBuffer(sources.getMainFileID())->getBufferIdentifier().str()};
  const Position position = getPosition(range.Start);
  const StringRef line = getLine(range.Start);
  const StringRef meant = line.substr(range.Start.getPointer() - line.data(),
                                      range.End.getPointer() - range.Start.getPointer());
  return {.file = position.file.str(),
          .line = static_cast<int>(position.line),
          .column = static_cast<int>(position.column),
          .length = static_cast<int>(utf8::countCharacters(meant)),
          .lineText = line.str()};
}

std::vector<Diagnostic> Diagnostics::collect() const {
  // Warnings about a program with errors are mostly their echoes.
  std::vector<const std::vector<Message> *> shown;
  for (const std::vector<Message> &report : reports)
    if (!hasErrors() || report.front().severity != Severity::Warning)
      shown.push_back(&report);
  std::ranges::sort(shown, {}, [&](auto *report) {
    return std::tuple(report->front().severity == Severity::Note, rank(report->front().range.Start),
                      report);
  });
  std::vector<Diagnostic> collected;
  for (const auto *report : llvm::ArrayRef(shown).take_front(maxReports))
    for (const Message &message : *report)
      collected.push_back({message.severity, message.text, locate(message.range)});
  if (shown.size() > maxReports)
    collected.push_back(
        {Severity::Note, fmt::format("{} more not shown", shown.size() - maxReports), locate({})});
  return collected;
}

std::string quote(SMRange range) {
  const StringRef text(range.Start.getPointer(), range.End.getPointer() - range.Start.getPointer());
  const StringRef shown = utf8::takeBytes(text.split('\n').first, maxQuoteLength);
  return fmt::format("`{}{}`", utf8::printable(shown), shown.size() < text.size() ? "..." : "");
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
