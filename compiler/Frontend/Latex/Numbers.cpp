#include "compiler/Frontend/Latex/Numbers.h"

#include "compiler/Frontend/Latex/Characters.h"
#include "compiler/Frontend/Latex/Definitions.h"
#include "compiler/Frontend/Latex/Expander.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

using llvm::StringRef;

namespace texc::frontend::latex {
namespace {

using Kind = Token::Kind;

class NumberReader {
public:
  NumberReader(Expander &expander, const Token &command) : expander(expander), command(command) {}

  Token takeVisible() const {
    Token token = expander.takeExpanded();
    while (token.kind == Kind::Space)
      token = expander.takeExpanded();
    return token;
  }

  void putBack(const Token &token) const {
    if (token.kind != Kind::Finish)
      expander.input.push({token});
  }

  Number read() {
    const auto guard = expander.nest(command);
    int64_t sign = 1;
    Token token = takeVisible();
    for (; token.is("-") || token.is("+"); token = takeVisible())
      sign *= token.is("-") ? -1 : 1;
    Number number = token.isCommand() ? readInternal(token) : readConstant(token);
    number.value *= sign;
    return number;
  }

  Number readInternal(const Token &token) {
    const Macro *macro = expander.findUsable(token);
    if (macro && macro->kind == Macro::Kind::Register)
      return findNumber(expander, macro->body.front().text);
    if (macro && macro->kind == Macro::Kind::Number)
      return {macro->number};
    if (!macro && token.is("\\catcode"))
      return findCategory(expander, read());
    if (macro || !token.is("\\numexpr"))
      return token.doubt ? Number{0, token.doubt} : giveUp(token);
    const Number sum = readSum();
    if (const Token next = takeVisible(); !next.is("\\relax"))
      putBack(next);
    return sum;
  }

  Number combine(Number left, char operation, Number right, bool rounds) const {
    if (left.doubt || right.doubt)
      return {0, left.doubt ? left.doubt : right.doubt};
    const int64_t a = left.value, b = right.value;
    if (operation == '/' && b == 0)
      return giveUp(command);
    const int64_t half = rounds ? (a < 0 ? -1 : 1) * (std::abs(b) / 2) : 0;
    return check(operation == '+'   ? a + b
                 : operation == '-' ? a - b
                 : operation == '*' ? a * b
                                    : (a + half) / b);
  }

private:
  Number giveUp(const Token &token) const {
    return {0, expander.makeDoubt(command, fmt::format("the value of `{}` is not known without "
                                                       "typesetting; write the number instead",
                                                       token.text.str()))};
  }

  Number check(int64_t value) const {
    return std::abs(value) > INT32_MAX ? giveUp(command) : Number{value};
  }

  Number readConstant(Token token) {
    Number number;
    bool hasDigits = token.is("`");
    if (hasDigits) {
      const Token character = expander.input.take();
      const StringRef text =
          character.text.drop_front(character.text.size() == 2 && character.text.starts_with("\\"));
      number = text.size() == 1 ? Number{text.bytes_begin()[0]} : giveUp(character);
      token = expander.takeExpanded();
    } else {
      const unsigned base = token.is("\"") ? 16 : token.is("'") ? 8 : 10;
      for (token = base == 10 ? token : expander.takeExpanded();
           token.kind == Kind::Character && token.text.front() < 'a' &&
           llvm::hexDigitValue(token.text.front()) < base;
           token = expander.takeExpanded()) {
        hasDigits = true;
        if (!number.doubt)
          number = check(number.value * base + llvm::hexDigitValue(token.text.front()));
      }
    }
    if (token.kind != Kind::Space)
      putBack(token);
    if (token.kind == Kind::Fork)
      return {0, token.doubt};
    return hasDigits ? number : giveUp(token);
  }

  Number readFactor() {
    const auto guard = expander.nest(command);
    if (const Token token = takeVisible(); !token.is("(")) {
      putBack(token);
      return read();
    }
    const Number sum = readSum();
    if (const Token token = takeVisible(); !token.is(")"))
      putBack(token);
    return sum;
  }

  Number readSum() {
    Number sum, term = readFactor();
    for (char sign = '+';;) {
      const Token token = takeVisible();
      if (token.is("*") || token.is("/")) {
        term = combine(term, token.text.front(), readFactor(), /*rounds=*/true);
        continue;
      }
      sum = combine(sum, sign, term, /*rounds=*/true);
      if (!token.is("+") && !token.is("-")) {
        putBack(token);
        return sum;
      }
      sign = token.text.front();
      term = readFactor();
    }
  }

  Expander &expander;
  const Token &command;
};

std::string writeRoman(int64_t value) {
  static constexpr std::pair<int, StringRef> numerals[] = {
      {1000, "m"}, {900, "cm"}, {500, "d"}, {400, "cd"}, {100, "c"}, {90, "xc"}, {50, "l"},
      {40, "xl"},  {10, "x"},   {9, "ix"},  {5, "v"},    {4, "iv"},  {1, "i"}};
  std::string text;
  for (const auto &[worth, letters] : numerals)
    for (; value >= worth; value -= worth)
      text += letters;
  return text;
}

void writeNumber(Expander &expander, const Token &command) {
  constexpr int64_t largestRoman = 100'000;
  NumberReader reader(expander, command);
  const Number number = reader.read();
  if (number.doubt)
    expander.pushBranches({{}}, number.doubt);
  else if (!command.is("\\romannumeral"))
    expander.input.push(expander.spell(std::to_string(number.value), command));
  else if (number.value <= largestRoman)
    expander.input.push(expander.spell(writeRoman(number.value), command));
  else
    refuse(command, fmt::format("a Roman numeral may be at most {}", largestRoman));
}

/// `\advance\n by 2`
void calculate(Expander &expander, const Token &command) {
  const bool isGlobal = expander.takeGlobal();
  NumberReader reader(expander, command);
  const Token target = reader.takeVisible();
  const Macro *macro = expander.findUsable(target);
  if (!macro || macro->kind != Macro::Kind::Register)
    return reader.putBack(target);
  if (expander.input.takeIf("b"))
    expander.input.takeIf("y");
  const StringRef name = macro->body.front().text;
  const char operation = command.is("\\advance") ? '+' : command.is("\\multiply") ? '*' : '/';
  const Number operand = reader.read();
  bindNumber(expander, name,
             reader.combine(findNumber(expander, name), operation, operand, /*rounds=*/false),
             isGlobal);
}

} // namespace

Number takeNumber(Expander &expander, const Token &command) {
  return NumberReader(expander, command).read();
}

Number takeAssigned(Expander &expander, const Token &command) {
  NumberReader reader(expander, command);
  if (const Token token = reader.takeVisible(); !token.is("="))
    reader.putBack(token);
  return reader.read();
}

Number findNumber(const Expander &expander, StringRef name, int64_t usual) {
  const Macro *macro = expander.bindings.find(name);
  return macro ? Number{macro->number, macro->doubt} : Number{usual};
}

void bindNumber(Expander &expander, StringRef name, Number number, bool isGlobal) {
  const Macro macro{.kind = Macro::Kind::Number, .number = number.value, .doubt = number.doubt};
  expander.bindings.bind(name, expander.bindings.keep(macro), isGlobal);
}

void assignNumber(Expander &expander, const Token &command, const Macro &macro) {
  // After an unknown command, as in `\hskip\n pt`, it is only read.
  const Token next = expander.input.peekVisible();
  if (next.kind != Kind::Command && !next.is("=") && !next.is("-") && !next.is("`") &&
      !next.is("\"") && (next.text.empty() || !llvm::isDigit(next.text.front())))
    return expander.pushBranches({{}}, expander.makeDoubt(command, "this use of a counter is not "
                                                                   "followed; write the number"));
  const bool isGlobal = expander.takeGlobal();
  bindNumber(expander, macro.body.front().text, takeAssigned(expander, command), isGlobal);
}

void addNumberCommands(Expander &expander) {
  expander.addExpandable("\\the \\number \\romannumeral",
                         [&](const Token &command) { writeNumber(expander, command); });
  expander.addCommand("\\advance \\multiply \\divide",
                      [&](const Token &command) { calculate(expander, command); });
  // Unlike an assignment, it takes its value even if the counter is unknown.
  expander.addCommand("\\@setcounter", [&](const Token &command) {
    const Known<StringRef> name = expander.takeText(command);
    const Macro *counter = expander.findUsable(command.as(expander.save("\\c@" + name.value)));
    Tokens value = expander.input.takeArgument();
    if (!counter || counter->kind != Macro::Kind::Register)
      return;
    expander.input.open(std::move(value));
    const llvm::scope_exit closing([&] { expander.input.close(); });
    bindNumber(expander, counter->body[0].text, takeNumber(expander, command), /*isGlobal=*/true);
  });
  expander.addCommand("\\newcount", [&, count = 0](const Token &) mutable {
    const Token name = takeDefinedName(expander);
    const Token slot = name.as(expander.save(fmt::format("count {} {}", name.text.str(), ++count)));
    expander.prefixes.isGlobal = true;
    define(expander, name, expander.bindings.keep({.kind = Macro::Kind::Register, .body = {slot}}));
  });
  expander.addCommand("\\chardef \\mathchardef", [&](const Token &command) {
    const Token name = takeDefinedName(expander);
    const Number number = takeAssigned(expander, command);
    define(expander, name,
           expander.bindings.keep({.kind = number.doubt ? Macro::Kind::Opaque : Macro::Kind::Number,
                                   .number = number.value}));
  });
}

} // namespace texc::frontend::latex
