#include "compiler/Frontend/Latex/Document.h"

#include "compiler/Frontend/Latex/Catalogue.h"
#include "compiler/Frontend/Latex/Directives.h"
#include "compiler/Frontend/Latex/Expander.h"
#include "compiler/Frontend/Latex/Groups.h"
#include "compiler/Frontend/Latex/Vocabulary.h"
#include "compiler/Frontend/Limits.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

using llvm::SMLoc;
using llvm::StringRef;

namespace texc::frontend::latex {
namespace {

using Kind = Token::Kind;

class DocumentReader {
public:
  DocumentReader(StringRef text, TokenStorage &storage, Diagnostics &diagnostics)
      : expander(text, storage, diagnostics) {}

  std::vector<Passage> read() {
    for (Token token = expander.next(); token.kind != Kind::Finish; token = expander.next()) {
      if (token.kind == Kind::Comment)
        addComment(token);
      const Group *now = expander.bindings.getGroup().display;
      if (now == group) {
        if (group)
          add(token);
        continue;
      }
      if (group)
        finish(token);
      group = now;
      if (group)
        start(token);
    }
    if (group && !group->imbalance)
      refuse(display.start, "this display is never closed");
    return std::move(passages);
  }

private:
  void addComment(const Token &comment) {
    passages.push_back({comment});
    if (const auto directive = readDirective(comment.text); directive && directive->isSwitch())
      expander.files.isOff = directive->kind == Directive::Kind::Off;
  }

  void start(const Token &token) {
    display = {group->start};
    display.doubt = findHiding(expander);
    // Another branch has closed it, and this one has it open again.
    if (token.kind == Kind::Doubt)
      return;
    const StringRef name = token.text.ltrim('\\').rtrim('*');
    const bool takesArgument = isListed("alignat xalignat empheq IEEEeqnarray", name);
    if (takesArgument || name == "dmath")
      expander.input.takeOptional();
    if (takesArgument)
      expander.input.takeArgument();
    forks = expander.bindings.countForks();
  }

  void add(const Token &token) {
    if (display.tokens.size() >= limits::latex::displayTokens)
      refuse(display.start, fmt::format("a display may have at most {} tokens once its macros are "
                                        "expanded",
                                        limits::latex::displayTokens));
    display.tokens.push_back(token);
    // Each equation that starts within a branch is marked.
    if (expander.bindings.countForks() > forks && token.kind <= Kind::Command &&
        isListed("= \\leftarrow", normalize(token.text)))
      display.tokens.emplace_back(token.as(Kind::Doubt, "what stands here cannot be decided"))
          .doubt = expander.bindings.findForkDoubt();
  }

  void finish(const Token &token) {
    display.end = token;
    if (group->hiding)
      display.doubt = group->hiding;
    passages.push_back(std::move(display));
  }

  Expander expander;
  std::vector<Passage> passages;
  /// The display that is being read, its group, and the forks around it.
  Passage display;
  const Group *group = nullptr;
  size_t forks = 0;
};

/// The way back from a transcript to the files.
struct Transcript {
  std::optional<Diagnostics::Trace> operator()(SMRange range) const {
    if (range.Start.getPointer() < text.begin() || range.Start.getPointer() > text.end())
      return {};
    Diagnostics::Trace result = traceAt(range.Start, /*isEnd=*/false);
    const SMLoc end = traceAt(range.End, range.End != range.Start).range.End;
    if (range.End == range.Start)
      result.range.End = result.range.Start;
    else if (end.getPointer() > result.range.Start.getPointer())
      result.range.End = end;
    return result;
  }

  Diagnostics::Trace traceAt(SMLoc location, bool isEnd) const {
    const size_t offset = location.getPointer() - text.begin();
    const size_t position = llvm::upper_bound(offsets, offset - isEnd) - offsets.begin() - 1;
    const Token &token = originals[position];
    Diagnostics::Trace result = trace(token);
    // A comment is one token, and places within it count.
    if (token.kind == Kind::Comment && token.text.begin() == token.range.Start.getPointer()) {
      const SMLoc exact =
          SMLoc::getFromPointer(token.text.take_front(offset - offsets[position]).end());
      result.range = {exact, exact};
    }
    return result;
  }

  std::shared_ptr<TokenStorage> storage;
  StringRef text{};
  std::vector<size_t> offsets{};
  Tokens originals{};
};

std::string spell(const Token &token) {
  switch (token.kind) {
  case Kind::Character:
  case Kind::Command:
    return token.text.str();
  case Kind::Comment:
    return token.text.str() + "\n";
  case Kind::Begin:
    return "\\begin{" + token.text.str() + "}";
  case Kind::End:
    return "\\end{" + token.text.str() + "}";
  default:
    return " ";
  }
}

} // namespace

const Doubt *Passage::findDoubt(SMRange range) const {
  const auto precedes = [](const Token &token, SMLoc place) {
    return token.range.Start.getPointer() < place.getPointer();
  };
  for (auto token = llvm::lower_bound(tokens, range.Start, precedes);
       token != tokens.end() && precedes(*token, range.End); ++token)
    if (token->kind == Kind::Doubt && token->doubt)
      return token->doubt;
  return nullptr;
}

void Passage::refuseIfInDoubt(SMRange equation, SMRange target) const {
  if (doubt)
    throw Refusal{target, "whether this equation is typeset cannot be decided", {explain(*doubt)}};
  if (const Doubt *inner = findDoubt(equation))
    throw Refusal{target, "what this equation says cannot be decided", {explain(*inner)}};
}

std::vector<Passage> readDocument(StringRef text, TokenStorage &storage, Diagnostics &diagnostics) {
  return DocumentReader(text, storage, diagnostics).read();
}

void transcribe(llvm::ArrayRef<Token *> tokens, const std::shared_ptr<TokenStorage> &storage,
                Diagnostics &diagnostics) {
  if (tokens.empty())
    return;
  Transcript transcript{storage};
  std::string text;
  for (const Token *token : tokens) {
    if (!transcript.originals.empty() && transcript.originals.back().isCommand() &&
        llvm::isAlpha(text.back()) && llvm::isAlnum(spell(*token).front()))
      text += ' ';
    transcript.offsets.push_back(text.size());
    transcript.originals.push_back(*token);
    text += spell(*token);
  }
  transcript.text = storage->strings.save(text);
  for (const auto &[token, offset] : llvm::zip_equal(tokens, transcript.offsets)) {
    const char *start = transcript.text.begin() + offset;
    token->range = {SMLoc::getFromPointer(start),
                    SMLoc::getFromPointer(start + spell(*token).size())};
  }
  diagnostics.setTracer(std::move(transcript));
}

} // namespace texc::frontend::latex
