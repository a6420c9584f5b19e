#include "compiler/Frontend/Latex/Hooks.h"

#include "compiler/Frontend/Latex/Expander.h"

using llvm::StringRef;

namespace texc::frontend::latex {

using Kind = Token::Kind;

static constexpr StringRef documentLabel = "top-level";

Tokens makeOptional(Tokens code, const Doubt *doubt, const Token &place) {
  if (!doubt)
    return code;
  code.insert(code.begin(), place.as(Kind::Fork, ""))->doubt = doubt;
  code.push_back(place.as(Kind::Branch, ""));
  code.push_back(place.as(Kind::Join, ""));
  return code;
}

Hooks::Hooks(Expander &expander) : expander(expander) {
  expander.addCommand("\\AddToHook \\AddToHookNext",
                      [this](const Token &command) { add(command); });
  expander.addCommand("\\NewHook",
                      [&](const Token &command) { hooks[expander.takeText(command).value]; });
  expander.addCommand("\\UseHook \\UseOneTimeHook", [&](const Token &command) {
    expander.input.push(use(expander.takeText(command).value, command));
  });
  expander.addCommand(
      "\\RemoveFromHook \\DeclareHookRule \\ClearHookNext", [&](const Token &command) {
        hooks[expander.takeText(command).value].doubt = expander.makeDoubt(
            command,
            "changes to a hook are not followed; add only the code that is meant, in its order");
      });
}

Tokens Hooks::guard(Tokens code, const Token &place) const {
  return makeOptional(std::move(code), expander.bindings.findDoubt(), place);
}

void Hooks::add(const Token &command) {
  const StringRef name = expander.takeText(command).value;
  StringRef label = expander.files.getPackage().package.rsplit('.').first;
  if (const std::optional<Tokens> given = expander.input.takeOptional())
    label = expander.expandText(*given, command).value;
  label = label.empty() ? documentLabel : label;
  Tokens code = expander.input.takeArgument();
  if (!name.starts_with("begindocument") && !name.starts_with("enddocument") &&
      !name.starts_with("env/") && !hooks.contains(name))
    return expander.arguments.pushStored(code, command);
  Hook &hook = hooks[name];
  if (hook.isOver)
    return expander.input.push(std::move(code));
  code = guard(std::move(code), command);
  if (expander.files.isInPackage() && name.contains("document")) {
    code = embrace(std::move(code), command);
    code.insert(code.begin(), command.as("\\@packagecode"));
  }
  if (command.is("\\AddToHookNext"))
    return llvm::append_range(hook.next, code);
  auto chunk = llvm::find_if(hook.chunks, [&](const Chunk &each) { return each.label == label; });
  if (chunk == hook.chunks.end())
    chunk = hook.chunks.insert(chunk, {label, {}});
  llvm::append_range(chunk->code, code);
}

Tokens Hooks::use(const llvm::Twine &twine, const Token &place) {
  const std::string name = twine.str();
  const bool isOnce = StringRef(name).starts_with("begindocument");
  if (!isOnce && !hooks.contains(name))
    return {};
  Hook &hook = hooks[name];
  hook.isOver = isOnce;
  // The document's own code comes last, or in a hook that undoes things first.
  std::vector<Chunk> chunks = hook.chunks;
  if (const auto own = std::ranges::find(chunks, documentLabel, &Chunk::label); own != chunks.end())
    std::rotate(own, own + 1, chunks.end());
  if (StringRef(name).starts_with("env/") && StringRef(name).ends_with("/after"))
    std::ranges::reverse(chunks);
  chunks.push_back({"", hook.next});
  hook.next = makeOptional(hook.next, expander.bindings.findDoubt(), place);
  if (!expander.bindings.findDoubt() || chunks.back().code.empty())
    hook.next.clear();
  Tokens code;
  for (Chunk &chunk : chunks)
    llvm::append_range(code, makeOptional(std::move(chunk.code), hook.doubt, place));
  expander.charge(place, code.size());
  return code;
}

} // namespace texc::frontend::latex
