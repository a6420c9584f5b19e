// The text of a source file, and messages about places in it.
#pragma once

#include "compiler/Diagnostics/Diagnostic.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/SourceMgr.h"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace texc::frontend {

using llvm::SMRange;

/// Collects messages and returns them in the order of their places.
class Diagnostics {
public:
  struct Position {
    llvm::StringRef file;
    unsigned line;
    /// In characters, not bytes.
    unsigned column;
  };

  struct Note {
    SMRange range;
    std::string text;
  };

  /// The place in a file that some text came from, and the steps on its way.
  struct Trace {
    SMRange range;
    std::vector<Note> notes;
  };
  /// Yields nothing for a range that is in a file already.
  using Tracer = std::function<std::optional<Trace>(SMRange)>;

  /// Lets ranges lie in a text that was made from the files, as by expanding macros.
  void setTracer(Tracer newTracer) { tracer = std::move(newTracer); }

  /// Keeps a copy of `file` as UTF-8 with LF line ends and no byte order mark, and returns it.
  llvm::StringRef addFile(const llvm::MemoryBuffer &file);
  std::vector<std::string> getFileNames() const;

  /// An invalid range stands for the main file as a whole.
  Diagnostics &error(SMRange range, std::string message);
  Diagnostics &warning(SMRange range, std::string message);
  /// Adds to the latest error or warning.
  Diagnostics &note(SMRange range, std::string message);

  /// A note that stands alone.
  Diagnostics &remark(SMRange range, std::string message);

  /// Forgets all messages, and returns the first error followed by its notes.
  std::vector<Note> takeFirstError();

  /// Calls `attempt`, and forgets its messages unless it returns true.
  bool keepIf(llvm::function_ref<bool()> attempt);

  bool hasErrors() const { return errorCount > 0; }
  std::vector<Diagnostic> collect() const;

  /// Orders places by their files, and then within each.
  std::pair<unsigned, const char *> rank(llvm::SMLoc location) const {
    return {sources.FindBufferContainingLoc(location), location.getPointer()};
  }
  Position getPosition(llvm::SMLoc location) const;
  /// The start of the main file.
  SMRange getStart() const;

private:
  struct Message {
    Severity severity;
    SMRange range;
    std::string text;
  };

  Trace trace(SMRange range) const;
  Diagnostics &report(Severity severity, SMRange range, std::string message);
  SourcePlace locate(SMRange range) const;
  llvm::StringRef getLine(llvm::SMLoc location) const;

  llvm::SourceMgr sources;
  /// Each an error or warning and its notes.
  std::vector<std::vector<Message>> reports;
  unsigned errorCount = 0;
  Tracer tracer;
};

/// The source text of `range` in backquotes, on one line and shortened if it is long.
std::string quote(SMRange range);

/// "; did you mean `X`?" for the candidate nearest to `name`, or nothing if none is near.
std::string suggest(llvm::StringRef name, llvm::ArrayRef<llvm::StringRef> candidates);

/// "1 row", "2 rows"
std::string count(size_t number, llvm::StringRef one, llvm::StringRef many);

} // namespace texc::frontend
