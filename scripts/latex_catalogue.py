#!/usr/bin/env python3
"""Writes compiler/Frontend/Latex/Catalogue.inc: which commands LaTeX, its common classes and its
common packages define, as pdflatex reports. Needs a TeX installation that has them all."""

import re
import subprocess
import tempfile
import textwrap
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CLASSES = """article report book letter minimal proc amsart amsbook amsproc scrartcl scrreprt
scrbook extarticle IEEEtran llncs elsarticle revtex4-1 revtex4-2 standalone"""
PACKAGES = """accents adjustbox afterpage algorithm algorithm2e algorithmic algorithmicx
algpseudocode alltt amsbsy amscd amsfonts amsmath amsopn amssymb amstext amsthm appendix array
authblk babel balance bm booktabs braket calc cancel caption cases cite cleveref color colortbl
commath comment csquotes dcolumn empheq enumerate enumitem environ epsfig epstopdf eso-pic
etoolbox eucal fancyhdr fancyvrb float fontenc footmisc framed fullpage geometry graphics graphicx
helvet hyperref ifpdf iftex ifthen import indentfirst inputenc keyval latexsym letltxmacro lineno
lipsum listings lmodern longtable makecell mathptmx mathrsfs mathtools mhsetup microtype mleftright
multicol multirow natbib newunicodechar nicefrac parskip pgfplots physics pifont placeins relsize
rotating setspace siunitx soul stmaryrd subcaption subfig subfigure subfiles tabularx tensor
textcomp threeparttable tikz times titlesec todonotes ulem upgreek url verbatim version versions
wrapfig xcolor xfrac xifthen xparse xspace"""

Survey = tuple[set[str], set[str]]

PROBE = r"""\newwrite\found \immediate\openout\found=found.txt
\def\probe#1#2{\ifcsname#2\endcsname\immediate\write\found{#1 #2 \expandafter
  \ifx\csname#2\endcsname\relax relax\else
  \pdfmdfivesum{\expandafter\meaning\csname#2\endcsname}\fi}\fi}
"""


def typeset(folder: Path, text: str) -> str:
    (folder / "p.tex").write_text(text)
    command = ["pdflatex", "-interaction=batchmode", "-draftmode", "-recorder", "p.tex"]
    subprocess.run(command, cwd=folder, capture_output=True, check=False, timeout=300)
    return (folder / "p.log").read_text("latin-1")


def read_installed(name: str) -> str:
    return Path(subprocess.check_output(["kpsewhich", name], text=True).strip()).read_text(
        "latin-1"
    )


def guess_kernel_names() -> set[str]:
    files = ["latex.ltx", "fontmath.ltx", "fonttext.ltx", "expl3-code.tex", "ot1enc.def"]
    words = set(re.findall("[A-Za-z@]+", "".join(map(read_installed, files))))
    switches = {word[2:] + end for word in words if word[:2] == "if" for end in ("true", "false")}
    derived = {start + word for word in words for start in ("end", "the", "c@")}
    return words | switches | derived


def survey(file: str) -> Survey:
    """The names to which `file` certainly gives a meaning, and those to which it may."""
    stem, _, extension = file.partition(".")
    start = r"\documentclass{article}" * (extension == "sty")
    loading = {"": "", "cls": rf"\documentclass{{{stem}}}", "sty": rf"\usepackage{{{stem}}}"}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if file:
            traced = rf"\tracingassigns=1 {loading[extension]}\begin{{document}}\end{{document}}"
            log = typeset(folder, start + traced)
            names = set(re.findall(r"^\{into \\([A-Za-z@][A-Za-z0-9@.*/-]*)=", log, re.M))
        else:
            names = guess_kernel_names()
        before, after, late = (
            "".join(rf"\probe{{{time}}}{{{name}}}" + "\n" for name in names) for time in "012"
        )
        body = rf"\begin{{document}}{late}\end{{document}}" if file else r"\stop"
        typeset(folder, PROBE + start + before * bool(file) + loading[extension] + after + body)
        found = [line.split() for line in (folder / "found.txt").read_text().splitlines()]
    old = {name: meaning for time, name, meaning in found if time == "0"}
    new = [row for row in found if row[1] not in ("probe", "found") and old.get(row[1]) != row[2]]
    certain = {name for time, name, meaning in new if time == "1" and meaning != "relax"}
    possible = {name for _, name, meaning in new if meaning != "relax" or name[:4] != "ver@"}
    return certain, possible


def abridge(certain: set[str], possible: set[str], is_kernel: bool) -> list[str]:
    """Internal names, and families of long ones, are kept only as their first letters."""
    families = Counter(name[:4] for name in possible if name.isalpha() and len(name) > 9)
    words = set()
    for name in possible:
        if not name.rstrip("*").isalpha():
            words.add(re.findall("^(?:@.{0,3}|[A-Za-z]*.)", name)[0] + "~")
        elif not is_kernel and len(name) > 9 and families[name[:4]] > 11:
            words.add(name[:4] + "~")
        else:
            words.add(name + "?" * (name not in certain))
    return sorted(words)


def find_loaded(names: set[str]) -> set[str]:
    return {name[4:] for name in names if re.fullmatch(r"ver@.*\.(sty|cls)", name)}


def write_entry(file: str, surveys: dict[str, Survey]) -> str:
    certain, possible = surveys[file]
    # What the start of any document changes.
    base = surveys["indentfirst.sty"][1] - certain if file else set()
    loads = find_loaded(certain - base) - {file}
    requests = r"\\RequirePackage\w*\s*(?:\[[^]]*\])?\s*\{([\w, -]+)\}"
    asked = re.findall(requests, re.sub("%.*", "", read_installed(file))) if file else []
    may_load = {name.strip() + ".sty" for names in asked for name in names.split(",")}
    may_load = (may_load | find_loaded(possible - base)) - loads - {file}
    for other in loads & surveys.keys():
        if file not in find_loaded(surveys[other][0]):
            base = base | surveys[other][0]
    own = {name for name in possible - base if not name.startswith(("ver@", "opt@"))}
    fields = [[file], sorted(loads), sorted(may_load), abridge(certain, own, not file)]
    lines = (textwrap.wrap(" ".join(field), 94, break_on_hyphens=False) for field in fields)
    texts = ["\n ".join(f'"{line} "' for line in field) or '""' for field in lines]
    return "{" + ",\n ".join([f'"{file}"', *texts[1:]]) + "},\n"


def main() -> None:
    files = ["", *(f"{n}.cls" for n in CLASSES.split()), *(f"{n}.sty" for n in PACKAGES.split())]
    with ThreadPoolExecutor(2) as pool:
        surveys = dict(zip(files, pool.map(survey, files), strict=True))
    missing = [file for file in files[1:] if f"ver@{file}" not in surveys[file][1]]
    if set(missing) - {"fontenc.sty"}:  # which unloads itself
        raise SystemExit(f"not installed: {', '.join(missing)}")
    target = Path(__file__).resolve().parents[1] / "compiler/Frontend/Latex/Catalogue.inc"
    head = "// Written by scripts/latex_catalogue.py. Catalogue.cpp explains the fields.\n"
    target.write_text(head + "".join(write_entry(file, surveys) for file in files))


if __name__ == "__main__":
    main()
