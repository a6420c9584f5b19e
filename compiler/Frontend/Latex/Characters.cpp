#include "compiler/Frontend/Latex/Characters.h"

#include "compiler/Frontend/Latex/Definitions.h"
#include "compiler/Frontend/Latex/Expander.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

#include <fmt/format.h>

using llvm::StringRef;

namespace texc::frontend::latex {

using Kind = Token::Kind;

static constexpr int64_t activeInMath = 0x8000;

/// The name under which one of the codes of `character` is bound. `table` is the first letter of
/// the command that sets it.
static std::string nameCode(char table, char character) { return {table, ' ', character}; }

Number findCategory(const Expander &expander, Number character) {
  const char c = static_cast<char>(character.value);
  if (character.doubt)
    return character;
  return findNumber(expander, nameCode('c', c), static_cast<int64_t>(getUsualCategory(c)));
}

void setCategory(Expander &expander, char character, Number category) {
  if (category.is(static_cast<int64_t>(getUsualCategory(character))))
    expander.bindings.bind(nameCode('c', character), nullptr, expander.takeGlobal());
  else
    bindNumber(expander, nameCode('c', character), category, expander.takeGlobal());
}

/// One that is in doubt is read as usual, and refused in an equation. `@` is then a letter.
static Category chooseCategory(const Expander &expander, char character) {
  const Number category = findCategory(expander, {character});
  if (category.doubt || category.value < 0 || category.value > static_cast<int>(Category::Verbatim))
    return character == '@' ? Category::Letter : getUsualCategory(character);
  return static_cast<Category>(category.value);
}

static void setCode(Expander &expander, const Token &command) {
  const Number character = takeNumber(expander, command);
  Number code = takeAssigned(expander, command);
  const char c = static_cast<char>(character.value);
  const bool isInMath = command.is("\\mathcode");
  if (character.doubt && isInMath && !expander.files.isInPackage())
    expander.endDoubt = character.doubt;
  if (character.doubt || character.value > 127)
    return;
  if (command.is("\\catcode"))
    return setCategory(expander, c, code);
  // The same place in another font is the same letter.
  if (isInMath && !code.doubt && llvm::isAlnum(c) && code.value % 256 == c)
    return expander.bindings.bind(nameCode('m', c), nullptr, expander.takeGlobal());
  if (isInMath && !code.is(activeInMath))
    code.doubt = expander.makeDoubt(
        command, fmt::format("it makes `{}` stand for another symbol; write that symbol", c));
  bindNumber(expander, nameCode(command.text[1], c), code, expander.takeGlobal());
}

bool followCharacter(Expander &expander, const Token &token) {
  if (token.kind != Kind::Character || token.isFrozen || !expander.bindings.getGroup().isMath)
    return false;
  // A special character that has lost its role is spelt as its command.
  const char c = token.text.size() == 2 && token.text[0] == '\\' ? token.text[1] : token.text[0];
  const Number code = findNumber(expander, nameCode('m', c), c == '\'' ? activeInMath : 0);
  Token same = token;
  same.isFrozen = true;
  if (const Doubt *doubt = code.doubt ? code.doubt : findCategory(expander, {c}).doubt) {
    expander.pushBranches({{same}}, doubt);
    return true;
  }
  if (code.value != activeInMath || token.isActive || StringRef("{}$&#^_").contains(token.text))
    return false;
  if (expander.bindings.find(token.text)) {
    Token active = token;
    active.isActive = true;
    expander.input.push({active});
  } else if (c != '\'') {
    expander.pushBranches({{same}}, expander.makeDoubt(token, "its `\\mathcode` makes it a macro, "
                                                              "whose definition was not found"));
  }
  return c != '\'' || expander.bindings.find(token.text);
}

static void changeCase(Expander &expander, const Token &command) {
  expander.input.push({expander.takeExpanded()});
  Tokens tokens = expander.input.takeArgument();
  for (Token &token : tokens) {
    if (token.kind != Kind::Character || token.text.size() != 1)
      continue;
    const char c = token.text.front();
    const Number code = findNumber(expander, nameCode(command.text[1], c),
                                   command.is("\\lowercase") ? llvm::toLower(c) : llvm::toUpper(c));
    if (!code.doubt && code.value > 0 && code.value < 128)
      token.text = expander.save(llvm::Twine(static_cast<char>(code.value)));
  }
  expander.input.push(std::move(tokens));
}

/// `\string` and `\detokenize`
static void writeOut(Expander &expander, const Token &command) {
  const bool takesOne = command.is("\\string");
  if (!takesOne)
    expander.input.push({expander.takeExpanded()});
  Tokens characters;
  for (const Token &token :
       takesOne ? Tokens{expander.input.take()} : expander.input.takeArgument()) {
    if (token.kind != Kind::Command) {
      Token &character = characters.emplace_back(token);
      character.isActive = false;
      if (token.kind == Kind::Character && StringRef("{}$&#^_").contains(token.text))
        character.text = expander.save("\\" + token.text);
      continue;
    }
    for (size_t i = 0; i < token.text.size(); ++i)
      characters.push_back(token.as(Kind::Character, token.text.substr(i, 1)));
    if (!takesOne && llvm::isAlpha(token.text.back()))
      characters.push_back(token.as(Kind::Space, " "));
  }
  expander.input.push(std::move(characters));
}

static void declareUnicode(Expander &expander, const Token &command) {
  llvm::UTF32 code = 0;
  std::string character;
  const bool isValid = !StringRef(join(expander.input.takeArgument())).getAsInteger(16, code) &&
                       llvm::convertUTF32ToUTF8String(llvm::ArrayRef(code), character);
  const Macro *macro = expander.bindings.keep({.body = expander.input.takeArgument()});
  Token name = command.as(Kind::Character, expander.save(character));
  name.isActive = isValid && code > 127;
  define(expander, name, macro);
}

/// A letter in its own place of another font stays that letter.
static void declareSymbol(Expander &expander, const Token &command) {
  const Tokens symbol = expander.input.takeArgument();
  expander.input.takeArgument();
  expander.input.takeArgument();
  Tokens place = expander.input.takeArgument();
  if (symbol.size() != 1)
    return;
  if (symbol.front().isCommand())
    return declareInFont(expander, symbol.front(), command);
  // Font packages move punctuation and signs to fonts of their own.
  if (expander.files.isInPackage() && !symbol.front().is("*"))
    return;
  place.insert(place.begin(),
               {command.as("\\mathcode"), command.as("`"), symbol[0], command.as("=")});
  place.push_back(command.as(Kind::Space, " "));
  expander.input.push(std::move(place));
}

void addCharacterCommands(Expander &expander) {
  expander.input.categoryOf = [&](char character) { return chooseCategory(expander, character); };
  const auto with = [&](void (*handler)(Expander &, const Token &)) {
    return [&expander, handler](const Token &command) { handler(expander, command); };
  };
  expander.addCommand("\\catcode \\mathcode \\lccode \\uccode", with(setCode));
  expander.addCommand("\\lowercase \\uppercase", with(changeCase));
  expander.addCommand("\\DeclareUnicodeCharacter", with(declareUnicode));
  expander.addCommand("\\DeclareMathSymbol", with(declareSymbol));
  expander.addExpandable("\\string \\detokenize", with(writeOut));
}

} // namespace texc::frontend::latex
