"""Random documents of definitions, groups, conditionals, hooks and files, which LaTeX accepts."""

from random import Random

MACROS = [r"\MA", r"\MB", r"\MC"]
#: Defined here and there, and only tested.
FLAGS = ["flagA", "flagB"]
PREAMBLE = r"""\documentclass{article}
\usepackage{amsmath,ifthen,etoolbox,verbatim}
\makeatletter
\def\MA{a}\def\MB{b}\def\MC{c}\def\mode{p}\def\modeP{p}
\newif\ifsw \newtoggle{tg} \newcounter{ct} \newcount\reg
\newcommand{\twice}[1]{#1#1}\newcommand{\drop}[1]{}\newenvironment{own}{\def\MA{g}}{}
"""
#: What opens a group in text, and what closes it.
GROUPS = [
    ("{", "}"),
    (r"\begingroup ", r"\endgroup "),
    (r"\bgroup ", r"\egroup "),
    (r"\begin{center}", r"\end{center}"),
    (r"\begin{own}", r"\end{own}"),
    (r"\begin{minipage}{9cm}", r"\end{minipage}"),
    (r"\noindent{", "}"),
]
#: The same, for those that hold no display.
SMALL_GROUPS = [
    ("$ ", " $ "),
    (r"\(", r"\)"),
    (r"\mbox{", "}"),
    (r"\textbf{", "}"),
    (r"\ensuremath{", "}"),
    (r"\begin{tabular}{ll}", r"&\end{tabular}"),
    (r"\begin{tabular}{ll}q\\", r"\end{tabular}"),
]


class Generator:
    """Unless it `has_doubts`, all that the document does can be known from its files."""

    def __init__(self, seed, has_doubts):
        self.random = Random(seed)
        self.has_doubts = has_doubts
        self.files = {}
        self.included = []

    def pick(self, *choices):
        return self.random.choice(choices)

    def write(self):
        preamble = self.sequence(3, "preamble", 8)
        body = "".join(self.part() for _ in range(30))
        if self.random.random() < 0.5:
            kept = [name for name in self.included if self.random.random() < 0.6]
            preamble += rf"\includeonly{{{','.join(kept)}}}"
        main = f"{PREAMBLE}{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"
        return {"main.tex": main, **self.files}

    def part(self):
        # Doubts end here, so that later equations are worth comparing.
        fresh = r"\gdef\MA{a}\gdef\MB{b}\gdef\MC{c}" if self.random.random() < 0.2 else ""
        if self.random.random() < 0.1:
            self.included.append(self.add_file(self.sequence(2, "text"), ".tex"))
            return rf"\include{{{self.included[-1]}}}"
        return fresh + self.item(3, "text") + self.display()

    def add_file(self, text, extension):
        name = f"file{len(self.files)}"
        self.files[name + extension] = text + "\n"
        return name

    def sequence(self, depth, place, most=3):
        """`place` is preamble, package, code (of a hook or a macro), or text."""
        return "".join(self.item(depth, place) for _ in range(self.random.randint(1, most)))

    def item(self, depth, place):
        makers = [self.definition] * 3 + [self.setting] * 2
        if place == "text":
            makers += [self.display] * 2
        if depth == 0:
            return self.pick(*makers)()
        nested = [self.group, self.group, self.conditional, self.conditional, self.macro]
        nested += {
            "preamble": [self.hook, self.hook, self.package, self.file],
            "package": [self.hook],
            "text": [self.file, self.hidden],
        }.get(place, [])
        if self.random.random() < 0.4:
            return self.pick(*makers)()
        return self.pick(*nested)(depth - 1, place)

    def definition(self):
        name, other, letter = self.pick(*MACROS), self.pick(*MACROS), self.pick(*"abcdef")
        return self.pick(
            rf"\def{name}{{{letter}}}",
            rf"\def{name}{{{letter}}}",
            rf"\gdef{name}{{{letter}}}",
            rf"\global\def{name}{{{letter}}}",
            rf"\renewcommand{{{name}}}{{{letter}}}",
            rf"\providecommand{{{name}}}{{{letter}}}",
            rf"\let{name}{other} ",
            rf"\global\let{name}={other} ",
            rf"\edef{name}{{{other}}}",
            rf"\xdef{name}{{\ifsw {letter}\else {other}\fi}}",
            rf"\expandafter\def\csname {name[1:]}\endcsname{{{letter}}}",
            rf"\csgdef{{{name[1:]}}}{{{letter}}}",
            rf"\begingroup\def{other}{{{letter}}}\expandafter\endgroup"
            rf"\expandafter\def\expandafter{name}\expandafter{{{other}}}",
        )

    def setting(self):
        flag, number = self.pick(*FLAGS), self.random.randrange(4)
        value, prefix = self.pick("true", "false"), self.pick("", "", r"\global")
        return self.pick(
            rf"{prefix}\sw{value} ",
            rf"{prefix}\toggle{value}{{tg}}",
            rf"{prefix}\def\{flag}{{}}",
            rf"{prefix}\let\{flag}\undefined ",
            rf"{prefix}\let\{flag}\relax ",
            rf"{prefix}\def\mode{{{self.pick('p', 'q')}}}",
            rf"{prefix}\reg={number} ",
            rf"{prefix}\advance\reg by 1 ",
            rf"\setcounter{{ct}}{{{number}}}",
            r"\stepcounter{ct}",
        )

    def display(self):
        first, second = self.pick(*MACROS), self.pick(*MACROS)
        local = self.pick(
            rf"\def{first}{{d}}", rf"\let{first}{second} ", rf"\renewcommand{first}{{e}}", ""
        )
        equation = f"@y = {first} {second};"
        return self.pick(
            f"\n\\[ {equation} \\]\n",
            f"\n$$ {local} {equation} $$\n",
            f"\n\\begin{{equation*}} {self.definition()} {equation} \\end{{equation*}}\n",
            f"\n\\[ @y = {{{local} {first}}} {first}; \\]\n",
            f"\n\\[ @y = \\left. {local} {first} \\right. {first}; \\]\n",
            f"\n\\[ @y = \\ifmmode {first} \\else {second} \\fi; \\]\n",
            f"\n\\begin{{align*}} {local} & {equation} {local} \\\\\n"
            f" & {equation} \\end{{align*}}\n",
            f"\n\\begin{{gather*}} {local} {equation} \\\\\n {equation} \\end{{gather*}}\n",
        )

    def group(self, depth, place):
        if place == "text" and self.random.random() < 0.4:
            begin, end = self.pick(*SMALL_GROUPS)
            return begin + self.sequence(depth, "code") + end
        begin, end = self.pick(*GROUPS) if place == "text" else self.pick(*GROUPS[:2])
        inner = place if place == "text" else "code"
        if self.random.random() < 0.15 and (self.has_doubts or (begin, end) in GROUPS[:2]):
            begin += rf"\gdef\later{{{self.definition()}}}\aftergroup\later "
        if self.has_doubts and place == "text" and self.random.random() < 0.2:
            return self.pick(
                rf"\@iden{{{self.sequence(depth, place)}}}",
                rf"\@car{{}}{{{self.sequence(depth, 'code')}}}\@nil ",
                rf"\ifdim\textwidth>{self.pick(1, 99)}cm \let\open\begingroup\let\shut\endgroup"
                rf"\else\let\open\relax\let\shut\relax\fi\open{self.definition()}\shut ",
            )
        return begin + self.sequence(depth, inner) + end

    def conditional(self, depth, place):
        inner = "code" if place in ("preamble", "package") and self.random.random() < 0.7 else place
        yes, no = self.sequence(depth, inner), self.sequence(depth, inner)
        flag, number = self.pick(*FLAGS), self.random.randrange(4)
        name = self.pick(flag, flag, "top", "align", "mathbb", "chapter")
        primitives = [
            r"\iftrue ",
            r"\iffalse ",
            r"\ifsw ",
            rf"\ifdefined\{name} ",
            rf"\ifcsname {name}\endcsname ",
            rf"\ifx\{name}\undefined ",
            r"\ifx\mode\modeP ",
            r"\if\mode p",
            rf"\ifnum\reg>{number} ",
            rf"\ifnum\numexpr\value{{ct}}*2-1\relax<{number} ",
            r"\ifodd\value{ct}",
        ]
        tests = [
            rf"\@ifundefined{{{name}}}",
            rf"\ifdef{{\{name}}}",
            rf"\ifcsundef{{{name}}}",
            r"\iftoggle{tg}",
            r"\ifdefstring{\mode}{p}",
            rf"\ifnumless{{\reg}}{{{number}}}",
            r"\ifboolexpr{togl{tg} or not bool{sw}}",
            rf"\ifthenelse{{\boolean{{sw}} \and \not \value{{ct}}>{number}}}",
            r"\ifthenelse{\equal{\mode}{q} \OR \isodd{\reg}}",
            rf"\IfFileExists{{{self.pick('amsmath.sty', './absent.tex', 'main.tex')}}}",
        ]
        if place in ("preamble", "package"):
            tests += [rf"\@ifpackageloaded{{{self.pick('amsmath', 'amstext', 'bm')}}}"] * 2
        if self.has_doubts:
            primitives += [rf"\ifdim\textwidth>{self.pick(1, 99)}cm ", r"\ifnum\value{page}=1 "]
            tests += [rf"\IfFileExists{{{self.pick('hyperref.sty', 'absent.sty')}}}"]
        test = self.pick("", "", r"\unless") + self.pick(*primitives)
        return self.pick(
            rf"{test}{yes}\else {no}\fi ",
            rf"{test}{yes}\fi ",
            rf"\ifcase\reg\relax {yes}\or {no}\else {self.definition()}\fi ",
            rf"{test}\expandafter\@firstoftwo\else\expandafter\@secondoftwo\fi{{{yes}}}{{{no}}}",
            rf"{test}\else\expandafter\drop\fi{{{self.definition()}}}",
            *[f"{self.pick(*tests)}{{{yes}}}{{{no}}}"] * 3,
        )

    def macro(self, depth, place):
        code = self.sequence(depth, "code")
        name = r"\run" + "I" * depth
        return self.pick(rf"\twice{{{code}}}", rf"\drop{{{code}}}", rf"\def{name}{{{code}}}{name} ")

    def hook(self, depth, place):
        hooks = [
            r"\AtBeginDocument",
            r"\AtBeginDocument",
            r"\AtEndPreamble",
            r"\AfterEndPreamble",
            r"\AddToHook{begindocument}[mine]",
            r"\AddToHook{env/center/begin}",
            r"\AtBeginEnvironment{own}",
            r"\AfterEndEnvironment{center}",
            r"\AddToHookNext{env/minipage/before}",
        ]
        hook = self.pick(*hooks, *[r"\AtEndOfPackage"] * 3 * (place == "package"))
        return f"{hook}{{{self.sequence(depth, 'code', 2)}}}"

    def package(self, depth, place):
        options = "".join(rf"\DeclareOption{{{name}}}{{{self.definition()}}}" for name in "pq")
        processing = self.pick(r"\ProcessOptions\relax", r"\ProcessOptions*")
        name = self.add_file("", ".sty")
        self.files[f"{name}.sty"] = f"{options}{processing}\n{self.sequence(depth, 'package')}\n"
        return rf"\usepackage[{self.pick('', 'p', 'q,p', 'p,q')}]{{{name}}}\relax "

    def file(self, depth, place):
        tests = [r"\iftrue", r"\ifsw", *[r"\ifdim\textwidth>1cm"] * self.has_doubts]
        ending = rf"{self.pick(*tests)}\endinput\fi"
        text = f"{self.sequence(depth, place)}\n{ending}\n{self.sequence(depth, place)}"
        name = self.add_file(text, ".tex")
        return self.pick(rf"\input{{{name}}}", rf"\InputIfFileExists{{{name}}}{{}}{{}}")

    def hidden(self, depth, place):
        name = self.pick("comment", "verbatim")
        text = f"\\begin{{{name}}}\n{self.definition()}{self.display()}\\end{{{name}}}\n"
        return rf"\input{{{self.add_file(text, '.tex')}}}"
