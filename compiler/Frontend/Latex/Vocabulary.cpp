#include "compiler/Frontend/Latex/Vocabulary.h"

#include "compiler/Frontend/Latex/Catalogue.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/ConvertUTF.h"

using llvm::StringRef;

namespace texc::frontend::latex {

/// In the order of Unicode, from U+0391 and from U+03B1.
static constexpr StringRef greekCapitals =
    R"(A B \Gamma \Delta E Z H \Theta I K \Lambda M N \Xi O \Pi P \Theta \Sigma T \Upsilon \Phi X )"
    R"(\Psi \Omega)";
static constexpr StringRef greekLetters =
    R"(\alpha \beta \gamma \delta \varepsilon \zeta \eta \theta \iota \kappa \lambda \mu \nu \xi o )"
    R"(\pi \rho \varsigma \sigma \tau \upsilon \varphi \chi \psi \omega)";

static constexpr std::pair<Role, StringRef> roles[] = {
    {Role::Ignored,
     R"(\nonumber \notag \displaystyle \textstyle \scriptstyle \scriptscriptstyle \limits \nolimits )"
     R"(\relax \strut \mathstrut \allowbreak \nobreak \displaybreak \qedhere \begingroup \endgroup )"
     R"(\tiny \scriptsize \footnotesize \small \normalsize \large \Large \LARGE \huge \unboldmath )"
     R"(\normalcolor \normalfont \upshape \IEEEnonumber \IEEEyesnumber \IEEEyessubnumber \delimsize )"
     R"(\MoveEqLeft \allowdisplaybreaks \ignorespaces \unskip \noindent \centering \hline \/ \* )"
     "\\! \\negthinspace \\negmedspace \\negthickspace \u200B \u2061 \u2062 \uFEFF"},
    {Role::IgnoredArgument, R"(\label \tag \color \phantom \vphantom \hphantom \vspace \noalign )"
                            R"(\index \footnote \stepcounter \refstepcounter \intertext )"
                            R"(\shortintertext)"},
    {Role::Transparent,
     R"(\ensuremath \mathop \mathrel \mathbin \mathord \mathopen \mathclose \mathinner \mathpunct )"
     R"(\smash \boxed \Aboxed \lefteqn \mathclap \mathllap \mathrlap \shoveleft \shoveright )"
     R"(\substack \smashoperator \vcenter \mathlarger \mathsmaller)"},
    {Role::Brace, R"(\underbrace \overbrace \underbracket \overbracket)"},
    {Role::Font,
     R"(\mathbf \boldsymbol \bm \pmb \mathcal \mathscr \mathfrak \mathbb \mathbbm \mathds )"
     R"(\mathnormal \mathbold \mathbfit \mathbfcal \mathsfit \symbf \symbfit \symbfup )"
     R"(\bold \Bbb \EuScript \CMcal \matheus)"},
    {Role::FontSwitch, R"(\bf \cal \boldmath \mit \bfseries \frak)"},
    {Role::Upright, R"(\mathrm \mathit \mathsf \mathtt \mathup \operatorname)"},
    {Role::UprightSwitch, R"(\rm \it \sf \tt \sc \em \sl \sffamily \rmfamily \itshape)"},
    {Role::Text, R"(\text \mbox \hbox \textrm \textnormal \textup \textit \textsf \texttt \textsc )"
                 R"(\textbf \textsl \emph \fbox)"},
    {Role::Accent, R"(\hat \tilde \bar \dot \ddot \check \breve \acute \grave \mathring \vec )"
                   R"(\underline)"},
    {Role::Greek, greekLetters},
    {Role::Greek,
     R"(\Gamma \Delta \Theta \Lambda \Xi \Pi \Sigma \Upsilon \Phi \Psi \Omega \epsilon )"
     R"(\phi \vartheta \varrho \varpi \varkappa \ell \hbar \nabla)"},
    {Role::ThinSpace, "\\, \\: \\> \\thinspace \\medspace \u2009 \u202F"},
    {Role::Space, "\\; ~ \\thickspace \\enspace \\enskip \\space \u00A0 \u2002"},
    {Role::Gap, "\\quad \\qquad \\hfill \\hfil \u2003"},
    {Role::Size,
     R"(\left \right \middle \big \Big \bigg \Bigg \bigl \Bigl \biggl \Biggl \bigr \Bigr )"
     R"(\biggr \Biggr \bigm \Bigm \biggm \Biggm)"},
};

/// The spelling to use, and then the others.
static constexpr StringRef synonyms[] = {
    R"(\leftarrow \gets \longleftarrow ← ⟵)",
    R"(= \coloneqq \coloneq \Coloneqq \triangleq \equiv \doteq \defeq ≔ ≜ ≡)",
    R"(: \colon \vcentcolon)",
    R"(\\ \cr \newline \tabularnewline)",
    "- − – ‐ ‑",
    R"(* \ast ∗ \circledast ⊛)",
    R"(\cdot \cdotp · ⋅ ∙)",
    R"(\times × \bigtimes)",
    R"(\odot ⊙)",
    R"(\otimes ⊗)",
    R"(\circ ∘)",
    R"(\oslash ⊘)",
    R"(\top \intercal ⊤ ⊺)",
    R"(\dagger \dag †)",
    "' ’ ′",
    R"(\sum ∑)",
    R"(\prod ∏)",
    R"(\infty ∞)",
    R"(< \lt)",
    R"(> \gt)",
    R"(\wedge \land)",
    R"(\vee \lor)",
    R"(\sqrt √)",
    R"(\frac \tfrac \dfrac \cfrac \nicefrac \sfrac)",
    R"(\dots \ldots \cdots \dotsc \dotsb \hdots … ⋯)",
    R"(\le \leq \leqslant ≤)",
    R"(\ge \geq \geqslant ≥)",
    R"(\ne \neq ≠)",
    R"(\in ∈)",
    R"(\forall ∀)",
    R"(| \vert \mid ∣)",
    R"(\| \Vert \parallel ‖ ∥)",
    R"([ \lbrack)",
    R"(] \rbrack)",
    R"(( \lparen)",
    R"() \rparen)",
    R"(\{ \lbrace)",
    R"(\} \rbrace)",
    R"(\langle ⟨ 〈)",
    R"(\rangle ⟩ 〉)",
    R"(\hat \widehat \Hat)",
    R"(\tilde \widetilde \Tilde)",
    R"(\bar \overline \widebar \Bar)",
    R"(\check \widecheck)",
    R"(\vec \overrightarrow)",
    R"(\left \mleft)",
    R"(\right \mright)",
    R"(i \imath)",
    R"(j \jmath)",
    R"(\mu µ)",
    R"(\epsilon ϵ)",
    R"(\phi ϕ)",
    R"(\vartheta ϑ)",
    R"(\varrho ϱ)",
    R"(\ell ℓ)",
    R"(\nabla ∇)",
    R"(\Delta ∆)",
    "h ℎ",
};

static constexpr StringRef scriptCharacters[] = {"^T ᵀ", "^- ⁻", "^+ ⁺", "^0 ⁰", "^1 ¹", "^2 ²",
                                                 "^3 ³", "^4 ⁴", "_0 ₀", "_1 ₁", "_2 ₂", "_3 ₃",
                                                 "_4 ₄", "_i ᵢ", "_j ⱼ", "_k ₖ", "_n ₙ"};

static constexpr StringRef combiningAccents[] = {"hat \u0302", "tilde \u0303", "bar \u0304 \u0305",
                                                 "dot \u0307", "ddot \u0308",  "vec \u20D7"};

/// The first word of the row that has `word` among its others.
static std::optional<StringRef> findInRows(llvm::ArrayRef<StringRef> rows, StringRef word) {
  for (const StringRef row : rows)
    if (const auto [first, others] = row.split(' '); isListed(others, word))
      return first;
  return {};
}

Role getRole(StringRef spelling) {
  static const llvm::StringMap<Role> table = [] {
    llvm::StringMap<Role> result{{"\\ ", Role::Space}};
    for (const auto &[role, words] : roles)
      for (const StringRef word : llvm::split(words, ' '))
        if (word.size() > 1 || !llvm::isAlpha(word.front()))
          result[word] = role;
    return result;
  }();
  return table.lookup(spelling);
}

/// Greek letters, and the bold, italic and other alphabets of mathematics.
static std::optional<std::string> normalizeLetter(llvm::UTF32 code) {
  const auto pick = [](StringRef words, size_t position) {
    return std::string(*std::next(llvm::split(words, ' ').begin(), position));
  };
  if (code >= 0x1D400 && code < 0x1D6A4) {
    const unsigned position = (code - 0x1D400) % 52;
    return std::string(1, position < 26 ? 'A' + position : 'a' + position - 26);
  }
  if (code >= 0x1D6A8 && code < 0x1D7CA) {
    const unsigned position = (code - 0x1D6A8) % 58;
    code = position < 26 ? 0x391 + position : 0x3B1 + position - 26;
  }
  if (code >= 0x391 && code <= 0x3A9)
    return pick(greekCapitals, code - 0x391);
  if (code >= 0x3B1 && code <= 0x3C9)
    return pick(greekLetters, code - 0x3B1);
  return {};
}

std::string normalize(StringRef spelling) {
  if (spelling.size() == 1)
    return spelling.str();
  if (const std::optional<StringRef> usual = findInRows(synonyms, spelling))
    return usual->str();
  // `\upbeta` and `\varSigma` are fonts.
  if (StringRef name = spelling;
      name.consume_front("\\up") ||
      (name.consume_front("\\var") && !name.empty() && llvm::isUpper(name.front())))
    if (std::string letter = "\\" + name.str(); getRole(letter) == Role::Greek)
      return letter;
  const llvm::UTF8 *bytes = spelling.bytes_begin();
  llvm::UTF32 code = 0;
  llvm::convertUTF8Sequence(&bytes, spelling.bytes_end(), &code, llvm::strictConversion);
  return normalizeLetter(code).value_or(spelling.str());
}

std::optional<StringRef> findScriptCharacter(StringRef character) {
  return findInRows(scriptCharacters, character);
}

std::optional<StringRef> findCombiningAccent(StringRef character) {
  return findInRows(combiningAccents, character);
}

} // namespace texc::frontend::latex
