#include "compiler/Frontend/Latex/StandIns.h"

#include "llvm/ADT/StringSwitch.h"

#include <string>

using llvm::StringRef;

namespace texc::frontend::latex {

// `\@choose` takes a test, and then its two branches as arguments. Tests.cpp has the tests whose
// names end in `@`.

static constexpr StringRef programming = R"tex(
\let\bgroup={ \let\egroup=} \let\sp=^ \let\sb=_
\long\def\@firstofone#1{#1} \long\def\@firstoftwo#1#2{#1} \long\def\@secondoftwo#1#2{#2}
\long\def\@gobble#1{} \def\@gobbletwo#1#2{} \def\@gobblefour#1#2#3#4{} \def\@nnil{\@nil}
\def\empty{} \def\@empty{} \def\space{ } \def\protect{} \def\xspace{} \def\outer{} \def\m@th{}
\chardef\z@=0 \chardef\@ne=1 \chardef\tw@=2 \chardef\thr@@=3 \chardef\active=13 \chardef\m@ne=-1
\newcount\count@ \newcount\@tempcnta \newcount\@tempcntb \newif\if@tempswa
\def\makeatletter{\catcode`\@=11 } \def\makeatother{\catcode`\@=12 } \def\@makeother#1{\catcode`#1=12 }
\def\ExplSyntaxOn{\catcode`\_=11 \catcode`\:=11 } \def\ExplSyntaxOff{\catcode`\_=8 \catcode`\:=12 }
\def\MakeShortVerb{\@ifstar\@shortverb\@shortverb} \def\@shortverb#1{\global\catcode`#1=16 }
\def\DeleteShortVerb#1{\global\catcode`#1=12 } \def\UndefineShortVerb{\DeleteShortVerb}
\newcommand\DefineShortVerb[1][]{\@shortverb} \def\lstMakeShortInline{\DefineShortVerb}
\def\lstDeleteShortInline{\DeleteShortVerb} \def\newunicodechar#1{\def#1}
\def\@namedef#1{\expandafter\def\csname#1\endcsname} \def\@nameuse#1{\csname#1\endcsname}
\def\UseName{\@nameuse} \def\protected@edef{\edef} \def\protected@xdef{\xdef}
\def\NewCommandCopy#1#2{\let#1#2} \def\RenewCommandCopy{\NewCommandCopy}
\def\DeclareCommandCopy{\NewCommandCopy} \def\LetLtxMacro{\NewCommandCopy}
\def\g@addto@macro{\global\@append} \def\@ifstar#1#2{\@ifnextchar*{\@firstoftwo{#1}}{#2}}
\def\@dblarg#1{\@ifnextchar[{#1}{\@xdblarg{#1}}} \def\@xdblarg#1#2{#1[{#2}]{#2}}
\def\secdef#1#2{\@ifstar{#2}{\@dblarg{#1}}} \def\@testopt#1#2{\@ifnextchar[{#1}{#1[{#2}]}}
\def\loop#1\repeat{\def\iterate{#1\relax\expandafter\iterate\fi}\iterate} \let\repeat\fi
\def\read#1to{\@read} \def\readline{\read} \NewDocumentCommand\typein{o m}{\IfValueT{#1}{\@read#1}}
\def\typeout#1{} \def\message#1{} \def\wlog#1{} \def\@onlypreamble#1{} \def\show#1{}
\def\PackageWarning#1#2{} \def\PackageWarningNoLine#1#2{} \def\PackageInfo#1#2{} \def\PackageError#1#2#3{}
\def\ClassWarning#1#2{} \def\ClassWarningNoLine#1#2{} \def\ClassInfo#1#2{} \def\ClassError#1#2#3{}
\def\newlength{\global\@opaque} \def\newdimen{\newlength} \def\newskip{\newlength} \def\newbox{\newlength}
\def\newsavebox{\newlength} \def\newtoks{\newlength} \def\newread{\newlength} \def\newwrite{\newlength}
\def\newmuskip{\newlength} \def\font{\@opaque} \def\newfont{\@opaque}
\def\DeclareOldFontCommand#1#2#3{} \def\DeclareSymbolFontAlphabet#1#2{}
\def\AtBeginDocument{\AddToHook{begindocument}} \def\AtEndDocument{\AddToHook{enddocument}}
\newcommand\AtBeginEnvironment[2][]{\AddToHook{env/#2/begin}}
\newcommand\AtEndEnvironment[2][]{\AddToHook{env/#2/end}}
\newcommand\BeforeBeginEnvironment[2][]{\AddToHook{env/#2/before}}
\newcommand\AfterEndEnvironment[2][]{\AddToHook{env/#2/after}}
)tex";

// A counter that LaTeX steps or resets by itself is left unknown.
static constexpr StringRef counters = R"tex(
\def\value#1{\csname c@#1\endcsname} \def\@forget#1{\global\expandafter\@opaque\csname c@#1\endcsname}
\NewDocumentCommand\newcounter{m o}{\expandafter\newcount\csname c@#1\endcsname
  \global\@namedef{the#1}{\arabic{#1}}\IfValueT{#2}{\@forget{#1}}}
\def\setcounter#1#2{\@setcounter{#1}{\numexpr#2\relax}}
\def\addtocounter#1#2{\@setcounter{#1}{\numexpr\value{#1}+(#2)\relax}}
\def\stepcounter#1{\addtocounter{#1}1} \def\refstepcounter{\stepcounter}
\def\usecounter{\@forget} \def\@addtoreset#1#2{\@forget{#1}}
\NewDocumentCommand\numberwithin{s o m m}{\@forget{#3}} \def\counterwithin{\numberwithin}
\def\arabic#1{\number\value{#1}} \def\roman#1{\romannumeral\value{#1}}
\def\alph#1{\ifcase\value{#1}\or a\or b\or c\or d\or e\or f\or g\or h\or i\or j\or k\or l\or m\or n\or
  o\or p\or q\or r\or s\or t\or u\or v\or w\or x\or y\or z\fi}
\def\Alph#1{\ifcase\value{#1}\or A\or B\or C\or D\or E\or F\or G\or H\or I\or J\or K\or L\or M\or N\or
  O\or P\or Q\or R\or S\or T\or U\or V\or W\or X\or Y\or Z\fi}
\NewDocumentCommand\newtheorem{s m o m o}{\global\@namedef{#2}{}\global\@namedef{end#2}{}%
  \IfNoValueTF{#3}{\@forget{#2}}{\@forget{#3}}}
)tex";

static constexpr StringRef tests = R"tex(
\def\@ifundefined{\@choose\if@unnamed@} \def\@ifdefinable#1#2{#2}
\def\@ifpackageloaded#1{\@choose\if@loaded@{#1.sty}} \def\@ifclassloaded#1{\@choose\if@loaded@{#1.cls}}
\def\@ifpackagewith#1{\@choose\if@options@{#1.sty}} \def\@ifclasswith#1{\@choose\if@options@{#1.cls}}
\def\@ifpackagelater#1#2{\@ifpackageloaded{#1}{\@choose\if@unknown@}\@secondoftwo}
\def\@ifclasslater#1#2{\@ifclassloaded{#1}{\@choose\if@unknown@}\@secondoftwo}
\def\IfFormatAtLeastTF#1{\@choose\if@unknown@}
\def\IfPackageAtLeastTF{\@ifpackagelater} \def\IfClassAtLeastTF{\@ifclasslater}
\def\IfPackageLoadedTF{\@ifpackageloaded} \def\IfClassLoadedTF{\@ifclassloaded}
\def\IfPackageLoadedT#1#2{\@ifpackageloaded{#1}{#2}{}} \def\IfPackageLoadedF#1{\@ifpackageloaded{#1}{}}
\def\IfClassLoadedT#1#2{\@ifclassloaded{#1}{#2}{}} \def\IfClassLoadedF#1{\@ifclassloaded{#1}{}}
\def\IfPackageLoadedWithOptionsTF{\@ifpackagewith} \def\IfClassLoadedWithOptionsTF{\@ifclasswith}
\def\IfFileExists{\@choose\if@file@} \def\InputIfFileExists#1#2{\IfFileExists{#1}{#2\@@input{#1}}}
\def\BooleanTrue{\@true} \def\BooleanFalse{\@false} \def\IfBooleanTF#1{\@choose\if@same@{#1}\BooleanTrue}
\def\IfBooleanT#1#2{\IfBooleanTF{#1}{#2}{}} \def\IfBooleanF#1{\IfBooleanTF{#1}{}}
\def\IfNoValueTF#1{\@choose\if@same@{#1}\NoValue} \def\IfValueTF#1#2#3{\IfNoValueTF{#1}{#3}{#2}}
\def\IfNoValueT#1#2{\IfNoValueTF{#1}{#2}{}} \def\IfNoValueF#1{\IfNoValueTF{#1}{}}
\def\IfValueT{\IfNoValueF} \def\IfValueF{\IfNoValueT} \def\IfBlankTF{\@choose\if@blank@}
\def\IfBlankT#1#2{\IfBlankTF{#1}{#2}{}} \def\IfBlankF#1{\IfBlankTF{#1}{}}
\def\ifthenelse{\@choose\if@then@} \def\newboolean#1{\expandafter\newif\csname if#1\endcsname}
\def\provideboolean#1{\@choose\ifcsname if#1\endcsname{}{\newboolean{#1}}}
\def\setboolean#1#2{\lowercase{\def\@tempa{#2}}\csname#1\@tempa\endcsname}
)tex";

static constexpr StringRef etoolbox = R"tex(
\def\@not#1#2#3{#1{#3}{#2}} \def\@named#1#2{\expandafter#1\csname#2\endcsname}
\def\newbool{\newboolean} \def\providebool{\provideboolean} \def\setbool#1#2{\csname#1#2\endcsname}
\def\booltrue#1{\setbool{#1}{true}} \def\boolfalse#1{\setbool{#1}{false}}
\def\ifbool{\@choose\if@named@} \def\notbool#1{\@not{\ifbool{#1}}}
\def\newtoggle#1{\newbool{@toggle@#1}} \def\settoggle#1{\setbool{@toggle@#1}}
\def\providetoggle#1{\@choose\ifcsname if@toggle@#1\endcsname{}{\newtoggle{#1}}}
\def\toggletrue#1{\settoggle{#1}{true}} \def\togglefalse#1{\settoggle{#1}{false}}
\def\iftoggle#1{\ifbool{@toggle@#1}} \def\nottoggle#1{\@not{\iftoggle{#1}}}
\def\ifboolexpr{\@choose\if@boolexpr@} \def\ifboolexpe{\ifboolexpr}
\def\ifdef#1{\@choose\ifdefined#1} \def\ifcsdef#1{\@choose\ifcsname#1\endcsname}
\def\ifundef{\@choose\if@vacant@} \def\ifcsundef{\@ifundefined}
\def\ifdefempty{\@choose\if@empty@} \def\ifcsempty#1{\ifcsundef{#1}\@secondoftwo{\@named\ifdefempty{#1}}}
\def\ifdefvoid#1{\ifundef#1\@firstoftwo{\ifdefempty#1}}
\def\ifcsvoid#1{\ifcsundef{#1}\@firstoftwo{\@named\ifdefempty{#1}}}
\def\ifdefequal#1#2{\ifundef#1\@secondoftwo{\ifundef#2\@secondoftwo{\@choose\ifx#1#2}}}
\def\ifdefstring#1#2{\ifundef#1\@secondoftwo{\expandafter\ifstrequal\expandafter{#1}{#2}}}
\def\ifcsstring#1#2{\ifcsundef{#1}\@secondoftwo{\@named\ifdefstring{#1}{#2}}}
\def\ifstrequal{\@choose\if@same@} \def\ifstrempty{\ifstrequal{}}
\def\ifblank{\IfBlankTF} \def\notblank#1{\@not{\ifblank{#1}}}
\def\ifnumcomp#1#2#3{\@choose\ifnum\numexpr#1\relax#2\numexpr#3\relax}
\def\ifnumequal#1{\ifnumcomp{#1}=} \def\ifnumgreater#1{\ifnumcomp{#1}>} \def\ifnumless#1{\ifnumcomp{#1}<}
\def\ifnumodd#1{\@choose\ifodd\numexpr#1\relax}
\def\@unknownofone#1{\@choose\if@unknown@} \def\@unknownoftwo#1{\@unknownofone}
\def\ifdimcomp#1{\@unknownoftwo} \let\ifdimequal\@unknownoftwo \let\ifdimgreater\@unknownoftwo
\let\ifdimless\@unknownoftwo \let\ifdefstrequal\@unknownoftwo \let\ifcsequal\@unknownoftwo
\let\ifinlist\@unknownoftwo \let\ifdefmacro\@unknownofone \let\ifdefparam\@unknownofone
\let\ifdefprefix\@unknownofone \let\ifdefprotected\@unknownofone \let\ifdefltxprotect\@unknownofone
\let\ifdefcounter\@unknownofone \let\ifdeflength\@unknownofone \let\ifdefdimen\@unknownofone
\def\csdef{\@named\def} \def\csgdef{\@named\gdef} \def\csedef{\@named\edef} \def\csxdef{\@named\xdef}
\def\cslet{\@named\let} \def\letcs#1#2{\ifcsdef{#2}{\@named{\let\expandafter#1}{#2}}{\undef#1}}
\def\csletcs#1#2{\@named\letcs{#1}{#2}} \def\undef#1{\let#1\undefined} \def\gundef{\global\undef}
\def\csundef{\@named\undef} \def\csgundef{\@named\gundef} \def\robustify#1{}
\def\csuse#1{\ifcsdef{#1}{\@nameuse{#1}}{}} \def\expandonce#1{\unexpanded\expandafter{#1}}
\def\appto{\@append} \def\preto{\@prepend} \def\gappto{\global\appto} \def\gpreto{\global\preto}
\def\eappto#1#2{\expandafter\appto\expandafter#1\expandafter{\expanded{#2}}}
\def\epreto#1#2{\expandafter\preto\expandafter#1\expandafter{\expanded{#2}}}
\def\xappto{\global\eappto} \def\xpreto{\global\epreto}
\def\csappto{\@named\appto} \def\cspreto{\@named\preto} \def\csgappto{\@named\gappto}
\def\docsvlist{\forcsvlist\do} \def\forcsvlist#1#2{\@eachitem{#1}#2,\@nil}
\def\@eachitem#1#2,#3\@nil{\IfBlankF{#2}{\@oneitem{#1}#2\@nil}\IfBlankF{#3}{\@eachitem{#1}#3\@nil}}
\def\@oneitem#1#2#3\@nil{\ifstrempty{#3}{#1{#2}}{#1{#2#3}}}
\def\forlistloop#1#2{\@unread\forlistloop{#1{\@item}}} \def\dolistloop{\forlistloop\do}
\def\forlistcsloop{\forlistloop} \def\dolistcsloop{\dolistloop}
\def\AtEndPreamble{\AddToHook{begindocument/before}} \def\AfterPreamble{\AtBeginDocument}
\def\AfterEndPreamble{\AddToHook{begindocument/end}}
)tex";

static constexpr StringRef hiding = R"tex(
\def\@starting#1#2{\@namedef{#2}{#1}\@namedef{end#2}{}}
\def\excludecomment{\@starting\@skiplines} \def\includecomment{\@starting\@ungrouped}
\def\specialcomment#1#2#3{\@namedef{#1}{\@ungrouped#2}\@namedef{end#1}{#3}}
\def\excludeversion#1{\@starting\@skiptext{#1}\@namedef{@version@#1}##1{}}
\def\includeversion#1{\@starting{}{#1}\@namedef{@version@#1}##1{{##1}}} \def\markversion{\includeversion}
\def\processifversion#1{\@nameuse{@version@#1}}
\NewDocumentCommand\lstnewenvironment{m o o m m}{\@starting\@skiptext{#1}}
\def\DefineVerbatimEnvironment#1#2#3{\@starting\@skiptext{#1}}
\def\CustomVerbatimEnvironment{\DefineVerbatimEnvironment}
\NewDocumentCommand\newminted{o m m}{\IfNoValueTF{#1}{\@starting\@skiptext{#2code}}{\@starting\@skiptext{#1}}}
\NewDocumentCommand\newtcblisting{o m o o m}{\@starting\@skiptext{#2}}
)tex";

static constexpr StringRef mathematics = R"tex(
\NewDocumentCommand\DeclareMathOperator{s m m}{\newrobustcmd#2{\operatorname{#3}}}
\def\DeclareMathAlphabet#1#2#3#4#5{\let#1\mathcal}
\newcommand\DeclareBoldMathCommand[3][]{\def#2{\bm{#3}}} \def\bmdefine{\DeclareBoldMathCommand}
\def\mathchoice#1#2#3#4{\@choose\if@styles@{#1}{#2}{#3}{#4}{{#1}}{{#2}}}
\def\mathpalette#1#2{{#1\displaystyle{#2}}} \def\texorpdfstring#1#2{#1}
\newcommand\textcolor[3][]{{#3}} \def\mathcolor{\textcolor}
\newcommand\colorbox[2][]{\mbox} \newcommand\fcolorbox[3][]{\mbox}
\NewDocumentCommand\raisebox{m o o}{\mbox} \NewDocumentCommand\scalebox{m o}{\mbox}
\NewDocumentCommand\resizebox{s m m}{\mbox} \def\splitfrac#1#2{#1#2} \def\splitdfrac{\splitfrac}
\NewDocumentCommand\norm{s o t\big t\Big t\bigg t\Bigg m}{\left\|#7\right\|}
\NewDocumentCommand\abs{s o t\big t\Big t\bigg t\Bigg m}{\left|#7\right|}
\NewDocumentCommand\bra{s m}{\langle#2|} \NewDocumentCommand\ket{s m}{|#2\rangle}
\NewDocumentCommand\mel{s s m m m}{\langle#3|#4|#5\rangle} \def\Braket#1{\langle#1\rangle}
\NewDocumentCommand\braket{s m g}{\langle#2\IfValueT{#3}{|#3}\rangle}
\def\tr{\operatorname{tr}} \def\Tr{\operatorname{Tr}} \NewDocumentCommand\vb{s m}{\mathbf{#2}}
\def\qty{\@ifnextchar({}{\@ifnextchar|{}{\@unread\qty}}}
)tex";

static constexpr StringRef physics = R"tex(
\def\@put#1#2#3{\IfValueT{#2}{#1#2#3}}
\DeclareDocumentCommand\quantity{t\big t\Big t\bigg t\Bigg g o d() d||}{{%
  \IfValueTF{#5}{\left\{#5\right\}\@put[{#6}]\@put({#7})\@put|{#8}|}{%
  \IfValueTF{#6}{\left[#6\right]\@put({#7})\@put|{#8}|}{%
  \IfValueTF{#7}{\left(#7\right)\@put|{#8}|}{\IfValueTF{#8}{\left|#8\right|}{()}}}}}}
\def\qty{\quantity}
\def\@fenced#1#2#3{\DeclareDocumentCommand#1{s t\big t\Big t\bigg t\Bigg m}{{\left#2{##6}\right#3}}}
\@fenced\pqty() \@fenced\bqty[] \@fenced\Bqty\{\} \@fenced\vqty||
\@fenced\absolutevalue|| \def\abs{\absolutevalue} \@fenced\norm\|\|
\DeclareDocumentCommand\order{l m}{\mathcal{O}\pqty{#2}}
\DeclareDocumentCommand\commutator{l m m}{\bqty{#2,#3}} \def\comm{\commutator}
\DeclareDocumentCommand\anticommutator{l m m}{\Bqty{#2,#3}} \def\acomm{\anticommutator}
\def\acommutator{\acomm} \def\poissonbracket{\acomm} \def\pb{\acomm}
\DeclareDocumentCommand\vectorbold{s m}{\mathbf{#2}} \def\vb{\vectorbold}
\DeclareDocumentCommand\vectorarrow{s m}{\vec{\mathbf{#2}}} \def\va{\vectorarrow}
\DeclareDocumentCommand\vectorunit{s m}{\mathbf{\hat{#2}}} \def\vu{\vectorunit}
\def\dotproduct{\cdot} \def\vdot{\dotproduct} \let\divisionsymbol\div \let\real\Re \let\imaginary\Im
\def\trace{\operatorname{tr}} \def\Trace{\operatorname{Tr}} \def\rank{\operatorname{rank}}
\def\erf{\operatorname{erf}} \def\Residue{\operatorname{Res}}
\DeclareDocumentCommand\Re{g}{\operatorname{Re}\@put\{{#1}\}}
\DeclareDocumentCommand\Im{g}{\operatorname{Im}\@put\{{#1}\}}
\DeclareDocumentCommand\opbraces{m g o d()}{#1\IfValueT{#2}{\Bqty{#2}}\@put[{#3}]\@put({#4})}
\DeclareDocumentCommand\trigbraces{m o d()}{#1\IfValueTF{#3}{\IfValueT{#2}{^{#2}}\pqty{#3}}{\@put[{#2}]}}
\def\@wrap#1#2#3{\let#3#2\def#2{#1#3}}
\@ifpackagewith{physics}{notrig}{\def\tr{\trace}\def\Tr{\Trace}\def\Res{\Residue}}{
  \def\tr{\opbraces\trace} \def\Tr{\opbraces\Trace} \def\Res{\opbraces\Residue}
  \@wrap\opbraces\exp\exponential \@wrap\opbraces\det\determinant \@wrap\opbraces\Pr\Probability
  \@wrap\trigbraces\log\logarithm \@wrap\trigbraces\ln\naturallogarithm
  \@wrap\trigbraces\sin\sine \@wrap\trigbraces\cos\cosine \@wrap\trigbraces\tan\tangent
  \@wrap\trigbraces\csc\cosecant \@wrap\trigbraces\sec\secant \@wrap\trigbraces\cot\cotangent
  \@wrap\trigbraces\arcsin\arcsine \@wrap\trigbraces\arccos\arccosine
  \@wrap\trigbraces\arctan\arctangent \@wrap\trigbraces\sinh\hypsine
  \@wrap\trigbraces\cosh\hypcosine \@wrap\trigbraces\tanh\hyptangent
  \@wrap\trigbraces\coth\hypcotangent}
\DeclareDocumentCommand\qqtext{s m}{\IfBooleanF{#1}\quad\text{#2}\quad} \def\qq{\qqtext}
\def\qcomma{,\quad} \def\qc{\qcomma}
\def\@word#1{\expandafter\DeclareDocumentCommand\csname q#1\endcsname{s}{\IfBooleanF{##1}\quad\text{#1}\quad}}
\@word{if} \@word{then} \@word{else} \@word{otherwise} \@word{unless} \@word{given} \@word{using}
\@word{assume} \@word{since} \@word{let} \@word{for} \@word{all} \@word{even} \@word{odd}
\@word{integer} \@word{and} \@word{or} \@word{as} \@word{in}
\DeclareDocumentCommand\bra{s m t\ket s g}{\IfBooleanTF{#3}
  {\braket{#2}{\@put{}{#5}{}}\IfBooleanT{#4}{\IfNoValueT{#5}*}}
  {\left\langle{#2}\right|\IfBooleanT{#4}*\@put{}{#5}{}}}
\DeclareDocumentCommand\ket{s m}{\left|{#2}\right\rangle}
\DeclareDocumentCommand\innerproduct{s m g}{\left\langle{#2}\middle|{\IfValueTF{#3}{#3}{#2}}\right\rangle}
\def\braket{\innerproduct} \def\ip{\innerproduct}
\DeclareDocumentCommand\outerproduct{s m g}{\ket{#2}\left\langle{\IfValueTF{#3}{#3}{#2}}\right|}
\def\dyad{\outerproduct} \def\op{\dyad} \def\ketbra{\dyad}
\DeclareDocumentCommand\matrixelement{s s m m m}{\left\langle{#3}\middle|{#4}\middle|{#5}\right\rangle}
\def\matrixel{\matrixelement} \def\mel{\matrixelement}
\DeclareDocumentCommand\expectationvalue{s s m g}{%
  \IfValueTF{#4}{\mel{#4}{#3}{#4}}{\left\langle{#3}\right\rangle}}
\def\expval{\expectationvalue} \def\ev{\expectationvalue} \def\vev#1{\expval{#1}{0}}
\def\flatfrac#1#2{\left.#1\middle/#2\right.}
)tex";

static constexpr StringRef braket = R"tex(
\def\bra#1{\langle{#1}|} \def\ket#1{|{#1}\rangle} \def\braket#1{\langle{#1}\rangle}
\def\Bra#1{\left\langle#1\right|} \def\Ket#1{\left|#1\right\rangle} \def\Braket#1{\left\langle#1\right\rangle}
)tex";

static constexpr StringRef commath = R"tex(
\newcommand\envert[2][]{\left|#2\right|} \def\abs{\envert}
\newcommand\enVert[2][]{\left\|#2\right\|} \def\norm{\enVert}
\newcommand\del[2][]{\left(#2\right)} \newcommand\sbr[2][]{\left[#2\right]}
\newcommand\cbr[2][]{\left\{#2\right\}}
)tex";

// Its `\qty` is a number with a unit. It leaves that of physics alone.
static constexpr StringRef siunitx = R"tex(
\@ifpackageloaded{physics}{}{\def\qty{\@unread\qty}}
)tex";

StringRef getStandIns(StringRef file) {
  static const std::string always =
      (programming + counters + tests + etoolbox + hiding + mathematics).str();
  return llvm::StringSwitch<StringRef>(file)
      .Case("", always)
      .Case("braket.sty", braket)
      .Case("commath.sty", commath)
      .Case("comment.sty", R"(\def\comment{\@skiplines} \def\endcomment{})")
      .Case("physics.sty", physics)
      .Case("siunitx.sty", siunitx)
      .Default("");
}

} // namespace texc::frontend::latex
