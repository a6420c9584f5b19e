"""Macro expansion against pdfTeX's own: texc compiles the typeset page, or refuses.

In tex_pages/Inputs a comment after each equation says what becomes of it: `is` and the same right
side without macros, `hidden`, or `refused` and a part of the message.
TEXC_TEX_SEEDS sets the number of random documents of each kind.
"""

import os
import re
import subprocess
from pathlib import Path

import pytest
from tex_pages.generator import Generator
from tex_pages.pages import number_equations, typeset, understand

DOCUMENTS = sorted((Path(__file__).parent / "tex_pages" / "Inputs").glob("*.txt"))
SEEDS = range(int(os.environ.get("TEXC_TEX_SEEDS", 6)))
written = pytest.mark.parametrize("document", DOCUMENTS, ids=lambda path: path.stem)


class Written:
    """A document, and its twin without macros. `#--- NAME` starts another file."""

    def __init__(self, path):
        parts = re.split(r"(?m)^#--- (.*)\n", "#--- main.tex\n" + path.read_text())[1:]
        self.files, self.lines = number_equations(dict(zip(parts[::2], parts[1::2], strict=True)))
        fates = {
            number: re.search(r"% (is|hidden|refused) ?(.*)", line).groups()
            for number, line in self.lines.items()
        }
        self.refused = {n: text for n, (fate, text) in fates.items() if fate == "refused"}
        twins = (f"\\[ y_{{{n}}} = {text}; \\]\n" for n, (f, text) in fates.items() if f == "is")
        start = r"\documentclass{article}\usepackage{amsmath}\begin{document}"
        self.twin = {"main.tex": start + "".join(twins) + r"\end{document}"}

    def find_missing_packages(self):
        lists = re.findall(r"\\usepackage(?:\[.*?\])?\{(.*?)\}", self.files["main.tex"])
        files = {f"{name.strip()}.sty" for names in lists for name in names.split(",")}
        return [
            file
            for file in files - self.files.keys()
            if subprocess.run(["kpsewhich", file], capture_output=True).returncode
        ]


@written
def test_written_document_is_understood(texc, document):
    case = Written(document)
    understood, refused = understand(texc, case.files, case.lines)
    assert {case.lines[n]: text for n, text in refused.items() if n not in case.refused} == {}
    for number, cause in case.refused.items():
        assert cause in refused.get(number, ""), case.lines[number]
    expected, faulty = understand(texc, case.twin, case.lines)
    assert not faulty
    assert {case.lines[n]: text for n, text in understood.items()} == {
        case.lines[n]: text for n, text in expected.items()
    }


@written
def test_written_document_is_typeset_as_it_says(tmp_path, document):
    case = Written(document)
    if missing := case.find_missing_packages():
        pytest.skip(f"TeX lacks {', '.join(missing)}")
    page = {
        n: glyphs for n, glyphs in typeset(tmp_path, case.files).items() if n not in case.refused
    }
    assert {case.lines[n]: glyphs for n, glyphs in page.items()} == {
        case.lines[n]: glyphs for n, glyphs in typeset(tmp_path, case.twin).items()
    }


@pytest.mark.parametrize("has_doubts", [False, True], ids=["knowable", "with doubts"])
@pytest.mark.parametrize("seed", SEEDS)
def test_random_document(texc, seed, has_doubts, record_property):
    files, lines = number_equations(Generator(seed, has_doubts).write())
    page = typeset(texc.folder, files)
    understood, refused = understand(texc, files, lines)
    record_property("agreed", len(understood))
    record_property("refused", len(refused))
    assert all("cannot be decided" in message for message in refused.values())
    assert has_doubts or not refused
    letters = {n: "*".join(glyph[-1] for glyph in glyphs) for n, glyphs in page.items()}
    assert understood == {n: text for n, text in letters.items() if n not in refused}
