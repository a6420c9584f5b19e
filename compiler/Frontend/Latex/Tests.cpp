#include "compiler/Frontend/Latex/Tests.h"

#include "compiler/Frontend/Latex/Catalogue.h"
#include "compiler/Frontend/Latex/Expander.h"
#include "compiler/Frontend/Latex/Numbers.h"
#include "compiler/Frontend/Latex/Vocabulary.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

#include <fmt/format.h>

using llvm::StringRef;

namespace texc::frontend::latex {
namespace {

using Kind = Token::Kind;

Answer negate(Answer answer) { return {!answer.value, answer.doubt}; }

Answer both(Answer left, Answer right) {
  if (left.is(false) || right.is(false))
    return {false};
  return {true, left.doubt ? left.doubt : right.doubt};
}

class Test {
public:
  Test(Expander &expander, const Token &command)
      : expander(expander), input(expander.input), packages(expander.packages), command(command) {}

  using Method = Answer (*)(Test &);
  static Method find(StringRef name);

  Answer giveUp(StringRef reason) const {
    return {false,
            expander.makeDoubt(command, reason.str() + "; keep only the branch that is meant")};
  }

private:
  /// Whether two commands that the document has not defined mean the same.
  Answer compareInstalled(const Token &left, const Token &right) {
    const auto isPlain = [&](const Token &token) {
      return token.is("\\relax") || isKnownTest(token.text);
    };
    if (left.text == right.text || (isPlain(left) && isPlain(right)))
      return {left.text == right.text};
    if (left.is("\\relax") || right.is("\\relax")) {
      const Answer defined = packages.isDefined(left.is("\\relax") ? right : left);
      return {false, defined.doubt};
    }
    const Answer first = packages.isDefined(left), second = packages.isDefined(right);
    if (first.is(false) || second.is(false))
      return both(negate(first), negate(second));
    return giveUp(fmt::format("whether `{}` and `{}` mean the same is up to LaTeX's packages",
                              left.text.str(), right.text.str()));
  }

  Answer compareMacros(const Macro &left, const Macro &right) {
    if (&left == &right)
      return {true};
    if (left.doubt || right.doubt)
      return {false, left.doubt ? left.doubt : right.doubt};
    if (!expandAlike(&left, &right) || left.isProtected != right.isProtected)
      return {false};
    if (left.kind == Macro::Kind::Opaque || left.isProtected)
      return giveUp("how LaTeX stores these commands is not followed");
    if (left.isLong != right.isLong && left.parameters.empty())
      return giveUp("the two differ at most in being `\\long`, which depends on LaTeX's version");
    return {left.isLong == right.isLong};
  }

  /// The meaning of a token, or else the token that LaTeX defines or that is a character.
  std::pair<const Macro *, Token> takeMeaning() {
    Token token = input.take();
    for (; token.kind == Kind::Comment; token = input.take())
      input.comments.push_back(token);
    const Macro *macro = expander.bindings.find(token);
    if (macro && macro->kind == Macro::Kind::Alias)
      return {nullptr, expander.resolve(token)};
    // Only the simplest stand-ins are what LaTeX has.
    if (macro && !macro->standsFor.empty() &&
        !isListed("\\empty \\@empty \\space \\@nnil \\@firstofone \\@firstoftwo \\@secondoftwo "
                  "\\@gobble",
                  macro->standsFor)) {
      token.text = macro->standsFor;
      token.isFrozen = true;
      token.meaning = macro;
      return {nullptr, token};
    }
    return {macro, token};
  }

  Answer compareMeanings() {
    auto [leftMacro, left] = takeMeaning();
    auto [rightMacro, right] = takeMeaning();
    if (left.doubt || right.doubt)
      return {false, left.doubt ? left.doubt : right.doubt};
    if (leftMacro && rightMacro)
      return compareMacros(*leftMacro, *rightMacro);
    if (rightMacro) {
      std::swap(left, right);
      leftMacro = rightMacro;
    }
    if (!leftMacro)
      return left.isCommand() && right.isCommand() ? compareInstalled(left, right)
                                                   : Answer{spellAlike(left, right)};
    if (right.isCommand() && packages.isDefined(right).is(false))
      return negate(packages.isDefined(left));
    if (right.is("\\relax"))
      return both(packages.isDefined(left), packages.isVacant(left));
    if (leftMacro->kind == Macro::Kind::Choice)
      return {false, leftMacro->doubt};
    if (!right.isCommand() || isKnownTest(right.text))
      return {false};
    return giveUp(fmt::format("the meaning of `{}` is up to LaTeX's packages", right.text.str()));
  }

  Answer compareCharacters(bool byCategory) {
    const Tokens tokens = {expander.takeExpanded(), expander.takeExpanded()};
    if (const Doubt *doubt = expander.findUnexpanded(tokens, command)) {
      Tokens marks;
      llvm::copy_if(tokens, std::back_inserter(marks),
                    [](auto &t) { return t.kind >= Kind::Fork; });
      input.push(std::move(marks));
      return {false, doubt};
    }
    const Token &left = tokens[0], &right = tokens[1];
    if (left.isCommand() || right.isCommand())
      return {left.isCommand() && right.isCommand()};
    if (byCategory && !left.text.empty() && !right.text.empty())
      return {getUsualCategory(left.text.front()) == getUsualCategory(right.text.front())};
    return {spellAlike(left, right)};
  }

  Answer compareNumbers() {
    const Known<int64_t> left = takeNumber(expander, command);
    Token relation = expander.takeExpanded();
    while (relation.kind == Kind::Space)
      relation = expander.takeExpanded();
    if (!relation.is("=") && !relation.is("<") && !relation.is(">")) {
      input.push({relation});
      return left.doubt ? Answer{false, left.doubt} : giveUp("this test is not understood");
    }
    const Known<int64_t> right = takeNumber(expander, command);
    return {relation.is("=")   ? left.value == right.value
            : relation.is("<") ? left.value < right.value
                               : left.value > right.value,
            left.doubt ? left.doubt : right.doubt};
  }

  Answer compareTexts(bool expands) {
    Tokens left = input.takeArgument(), right = input.takeArgument();
    if (expands) {
      left = expander.expandAll(std::move(left));
      right = expander.expandAll(std::move(right));
    }
    if (spellAlike(left, right))
      return {true};
    llvm::append_range(left, right);
    if (!expands)
      llvm::erase_if(left, [](const Token &token) { return !token.doubt; });
    return {false, expander.findUnexpanded(left, command)};
  }

  /// The letters, digits and signs of an argument, without its lengths.
  std::string takeSymbols() {
    std::string symbols;
    for (const Token &token : input.takeArgument())
      if (token.isCommand()
              ? getRole(normalize(token.text)) == Role::Greek || expander.arguments.isOwnWord(token)
              : llvm::any_of(token.text, llvm::isAlnum) || token.is("+") || token.is("-") ||
                    token.is("."))
        symbols += token.text;
    static const llvm::Regex length("-?[0-9.]+(mu|pt|em|ex|mm|cm)");
    std::string kept;
    StringRef rest = symbols;
    for (llvm::SmallVector<StringRef> found; length.match(rest, &found);) {
      kept.append(rest.begin(), found[0].begin());
      rest = rest.drop_front(found[0].end() - rest.begin());
    }
    return kept + rest.str();
  }

  /// Whether the four forms of a `\mathchoice` differ only in their looks.
  Answer compareStyles() {
    if (llvm::all_equal({takeSymbols(), takeSymbols(), takeSymbols(), takeSymbols()}))
      return {true};
    return giveUp("its four forms have different symbols");
  }

  Token takeCommand() {
    const Tokens tokens = input.takeArgument();
    return tokens.empty() ? Token() : tokens.front();
  }

  Token takeNamed(StringRef start = "\\") {
    const Known<StringRef> name = expander.takeText(command);
    Token token = command.as(Kind::Command, expander.save(start + name.value));
    token.doubt = name.doubt;
    return token;
  }

  /// Whether `token` is a macro that has no parameters and no body.
  Answer isEmpty(const Token &token) {
    const Macro *macro = expander.bindings.find(token);
    if (macro && !macro->doubt)
      return {macro->kind == Macro::Kind::Text && macro->parameters.empty() && macro->body.empty()};
    if (macro || !packages.isDefined(token).is(false))
      return macro ? Answer{false, macro->doubt} : giveUp("this command is up to LaTeX's packages");
    return {false};
  }

  /// The value of a test whose branches are arguments.
  Answer probe(Tokens test) {
    llvm::append_range(test, expander.spell("{1}{0}", command));
    const Known<StringRef> result = expander.expandText(std::move(test), command);
    return {result.value == "1", result.doubt};
  }

  /// A word of `\ifboolexpr`, or a command of `\ifthenelse`, in lower case.
  std::string takeWord(bool hasWords) {
    const Token first = input.peekVisible();
    if (!hasWords && !isListed("\\not \\and \\or \\( \\) \\equal \\boolean \\isundefined \\isodd "
                               "\\isempty \\isnamedefined",
                               first.text.lower()))
      return "";
    std::string word = input.take().text.ltrim('\\').lower();
    while (hasWords && !isListed("not and or bool togl test ( )", word) && word.size() < 4 &&
           !input.isAtEnd())
      word += input.take().text;
    return word;
  }

  Answer takeTerm(StringRef word) {
    if (word == "equal")
      return compareTexts(/*expands=*/true);
    if (word == "boolean" || word == "bool" || word == "togl")
      return carryOutTest(expander, takeNamed(word == "togl" ? "\\if@toggle@" : "\\if"));
    if (word == "isundefined")
      return packages.isVacant(takeCommand());
    if (word == "isnamedefined")
      return negate(packages.isVacant(takeNamed()));
    if (word == "isempty")
      return {join(input.takeArgument()).empty()};
    if (word == "test")
      return probe(input.takeArgument());
    if (word == "isodd") {
      // The package takes all for even that does not start as a constant or a `\value`.
      Tokens number = expander.expandAll(input.takeArgument());
      if (!number.empty() && number[0].isCommand() && !number[0].text.starts_with("\\c@"))
        return {false, expander.findUnexpanded(number[0], command)};
      input.push(std::move(number));
      return find("\\ifodd")(*this);
    }
    return word.empty() ? compareNumbers() : giveUp("this test is not understood");
  }

  /// `and` and `or` bind alike, from the left.
  Answer takeExpression(bool hasWords) {
    const auto guard = expander.nest(command);
    Answer result{true};
    for (std::string joint = "and"; joint == "and" || joint == "or"; joint = takeWord(hasWords)) {
      std::string word = takeWord(hasWords);
      bool negates = false;
      for (; word == "not"; word = takeWord(hasWords))
        negates = !negates;
      Answer term = word == "(" ? takeExpression(hasWords) : takeTerm(word);
      term = negates ? negate(term) : term;
      result = joint == "and" ? both(result, term) : negate(both(negate(result), negate(term)));
      if (input.isAtEnd())
        break;
    }
    return result;
  }

  Answer evaluate(bool hasWords) {
    // `\or` must not end a conditional when a number looks ahead.
    Tokens tokens = input.takeArgument();
    for (Token &token : tokens)
      if (token.is("\\or"))
        token.text = "\\OR";
    input.open(std::move(tokens));
    const llvm::scope_exit closing([&] { input.close(); });
    const Answer answer = takeExpression(hasWords);
    return input.isAtEnd() ? answer : giveUp("this test is not understood");
  }

  template <typename Question>
  Answer askOfText(Question question) {
    const Known<StringRef> text = expander.takeText(command);
    const Answer answer = question(text.value);
    return text.doubt ? Answer{false, text.doubt} : answer;
  }

  Expander &expander;
  Input &input;
  Packages &packages;
  const Token &command;
};

Test::Method Test::find(StringRef name) {
  static const llvm::StringMap<Method> methods = {
      {"\\iftrue", [](Test &) { return Answer{true}; }},
      {"\\iffalse", [](Test &) { return Answer{false}; }},
      {"\\ifmmode", [](Test &t) { return Answer{t.expander.bindings.getGroup().isMath}; }},
      {"\\ifdefined", [](Test &t) { return t.packages.isDefined(t.input.take()); }},
      {"\\ifcsname",
       [](Test &t) { return t.packages.isDefined(t.expander.takeCommandName(t.command)); }},
      {"\\ifx", [](Test &t) { return t.compareMeanings(); }},
      {"\\if", [](Test &t) { return t.compareCharacters(/*byCategory=*/false); }},
      {"\\ifcat", [](Test &t) { return t.compareCharacters(/*byCategory=*/true); }},
      {"\\ifnum", [](Test &t) { return t.compareNumbers(); }},
      {"\\ifodd",
       [](Test &t) {
         const Known<int64_t> number = takeNumber(t.expander, t.command);
         return Answer{number.value % 2 != 0, number.doubt};
       }},
      {"\\if@vacant@", [](Test &t) { return t.packages.isVacant(t.takeCommand()); }},
      {"\\if@unnamed@", [](Test &t) { return t.packages.isVacant(t.takeNamed()); }},
      {"\\if@named@", [](Test &t) { return carryOutTest(t.expander, t.takeNamed("\\if")); }},
      {"\\if@empty@", [](Test &t) { return t.isEmpty(t.takeCommand()); }},
      {"\\if@blank@", [](Test &t) { return t.takeTerm("isempty"); }},
      {"\\if@same@", [](Test &t) { return t.compareTexts(/*expands=*/false); }},
      {"\\if@styles@", [](Test &t) { return t.compareStyles(); }},
      {"\\if@then@", [](Test &t) { return t.evaluate(/*hasWords=*/false); }},
      {"\\if@boolexpr@", [](Test &t) { return t.evaluate(/*hasWords=*/true); }},
      {"\\if@file@",
       [](Test &t) {
         return t.askOfText(
             [&](StringRef file) { return t.expander.files.exists(file, t.command); });
       }},
      {"\\if@loaded@",
       [](Test &t) {
         return t.askOfText([&](StringRef file) { return t.packages.isLoaded(file, t.command); });
       }},
      {"\\if@options@", [](Test &t) {
         return t.askOfText([&](StringRef file) {
           return t.askOfText(
               [&](StringRef options) { return t.packages.hasOptions(file, options, t.command); });
         });
       }}};
  return methods.lookup(name);
}

} // namespace

bool isKnownTest(StringRef name) {
  return Test::find(name) ||
         isListed("\\ifcase \\ifdim \\ifvmode \\ifhmode \\ifinner \\ifvoid \\ifhbox \\ifvbox "
                  "\\ifeof \\iffontchar \\if@unknown@",
                  name);
}

Answer carryOutTest(Expander &expander, const Token &command) {
  const auto guard = expander.nest(command);
  const Token meaning = expander.resolve(command);
  const Macro *macro = expander.findUsable(meaning);
  if (const Doubt *doubt = macro ? macro->doubt : meaning.doubt)
    return {false, doubt};
  Test test(expander, meaning);
  if (const Test::Method method = macro ? nullptr : Test::find(meaning.text))
    return method(test);
  if (isKnownTest(meaning.text))
    return test.giveUp("it cannot be decided without typesetting");
  return test.giveUp(fmt::format("`{}` is not set by the document", meaning.text.str()));
}

} // namespace texc::frontend::latex
