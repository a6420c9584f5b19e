"""The examples in README.md and docs/ work. A page's blocks are taken in order, in one folder:

texc, latex   compiles; one whose first line is `# NAME.texc` is saved under that name
sh            runs
console       each `$ COMMAND` runs, and prints the lines below it; `...` stands for any text
cpp, c        is saved if its first line is `// NAME.cpp`; a prototype is in a generated header;
              any other compiles as the body of a function
cuda          compiles, where nvcc is installed
tablegen      is a line of the kernel dialect
"""

import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", ROOT / "examples/README.md", *sorted(ROOT.glob("docs/*.md"))]
TOOLS = os.environ.get("TEXC_LLVM_TOOLS", "/usr/lib/llvm-22/bin")
FENCE = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)

# These install, build texc or take times. test/Install and test_tune.py cover what can be tested.
NOT_RUN = re.compile(r"\b(cmake|cpack|micromamba|pip|scripts/|benchmarks/|texc tune)")

# The command behind each block that shows only output, by the block's first words.
COMMAND_OF = {
    "Plan for ridge_regression": "texc explain examples/ridge_regression.texc",
    "model.texc:": "! texc model.texc",
    "solve.texc:": "! texc run solve.texc L=upper.npy b=ones.npy",
    "A.mtx:": "! texc tensor stats A.mtx; ! texc tensor stats X.tns",
}

# The files that the pages take for granted.
FILES = {
    "model.texc": "Matrix A(20, 30)\nMatrix B(40, 50)\nC[i,j] = A[i,k]*B[k,j]\n",
    "solve.texc": "ColumnVector b(4)\nMatrix L(4, 4) <LowerTriangular>\nx = inv(L)*b\n",
    "ols.texc": "n = 1500; m ~ 1000; Matrix X(n, m); ColumnVector y(n); b = inv(X'*X)*X'*y\n",
    "A.mtx": "%%MatrixMarket matrix coordinate real general\n"
    "30000000 30000000 900000000000000\n1 1 1\n",
    "X.tns": "2\n40 40\n" + "1 1 1\n" * 809 + "1 41 1\n",
    "mixed.tns": "2\n4 5\n1 1 1\n1 3 1\n2 2 1\n2 4 1\n3 1 1\n3 3 1\n4 2 1\n4 4 1\n",
    "tensor.tns": "1 1 1 1\n20 30 40 2\n",
}

# What the C++ fragments take for granted.
CPP_CONTEXT = """
#include <texc/blas.hpp>
#include <texc/guards.hpp>
#include <texc/sparse.hpp>
#include <texc/until.hpp>
#include <iostream>
#include <vector>
extern texc::Index m, rows, columns, count, I, J, K;
extern const std::int32_t *offsets, *indices, *i, *j, *k;
extern const double *values;
extern texc::View<double, 2> X, L;
texc::Convergence iterate(texc::View<double, 2>);
void f(const texc::Sparse<double, 2> &, const texc::Sparse<double, 3> &, texc::Sparse<double, 2> &);
"""


def squeeze(text):
    return " ".join(text.split())


def shows(shown, printed):
    """Whether `printed` is the text `shown`, apart from the widths of blanks."""
    return re.fullmatch(
        ".*".join(map(re.escape, map(squeeze, shown.split("...")))), squeeze(printed)
    )


class Reader:
    """Follows one page, in a folder that looks like the root of a built checkout."""

    def __init__(self, texc):
        self.texc = texc
        self.folder = texc.folder
        self.environment = texc.environment | {
            "PATH": os.pathsep.join([str(texc.path.parent), TOOLS, os.environ["PATH"]]),
            "TEXC_CXXFLAGS": "-O0",
        }
        (self.folder / "build").symlink_to(texc.build)
        shutil.copytree(ROOT / "examples", self.folder / "examples")
        self.write_data()

    def write_data(self):
        folder = self.folder
        for name, text in FILES.items():
            (folder / name).write_text(text)
        shutil.copy(ROOT / "examples/hls/small.mtx", folder / "bcsstk13.mtx")
        shutil.copy(ROOT / "test/Conversion/run-matrix-chain.mlir", folder / "program.mlir")
        upper = np.eye(4)
        upper[1, 3] = 0.5
        np.save(folder / "upper.npy", upper)
        np.save(folder / "ones.npy", np.ones(4))
        for name, order in [("enron.tns", 4), ("enron.tns.gz", 3)]:
            entries = np.random.default_rng(0).integers(1, 13, (200, order + 1))
            np.savetxt(folder / name, entries, fmt="%d")

    def shell(self, script):
        """What a script prints. As in a terminal, a `cd` lasts."""
        last = self.texc.folder / "working-folder"
        prelude = "set -euo pipefail; dot() { grep digraph; }"  # Graphviz need not be installed.
        result = subprocess.run(
            ["bash", "-c", f"{prelude}\n{script}\npwd > '{last}'"],
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=300,
        )
        assert result.returncode == 0, f"{script}\n{result.stdout}"
        self.folder = Path(last.read_text().rstrip("\n"))
        return result.stdout

    def expect(self, command, shown):
        printed = self.shell(command)
        assert shows(shown, printed), (
            f"{command}\nis shown to print\n{shown}\nbut prints\n{printed}"
        )

    def save(self, text):
        """The name of the file that a block has gone to, if its first line gives one."""
        named = re.match(r"(?:#|//) (\w+\.\w+)\n", text)
        if named:
            (self.folder / named[1]).write_text(text)
        return named and named[1]

    def program(self, text, suffix):
        self.texc(self.texc.write(text, self.save(text) or f"example.{suffix}"))

    def session(self, text):
        for command, shown in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
            self.expect(command, shown)

    def cpp(self, text):
        if self.save(text):
            return
        self.texc("ols.texc", "--extern-c", "-o", "ols.cpp")
        if re.fullmatch(r"\w+ \w+\([^;]*\);\n", text):
            headers = [(self.folder / name).read_text() for name in ("ols.hpp", "ols.h")]
            assert squeeze(text) in squeeze("".join(headers))
            return
        includes, statements = re.fullmatch(r"((?:#include.*\n)*)([\s\S]*)", text).groups()
        self.texc.write(f"{CPP_CONTEXT}{includes}void example() {{\n{statements}}}", "example.cpp")
        self.shell("c++ -std=c++20 -fsyntax-only -Ibuild/include example.cpp")

    def follow(self, language, text):
        if language in ("texc", "latex"):
            self.program(text, "texc" if language == "texc" else "tex")
        elif language == "sh":
            self.shell(text)
        elif text.startswith("$ "):
            self.session(text)
        elif text.startswith("{.name ="):
            table = (ROOT / "dialects/Algebra/Scalars/Functions.cpp").read_text()
            assert "".join(text.split()) in "".join(table.split())
        elif language in ("c", "cpp"):
            self.cpp(text)
        elif language == "cuda":
            self.texc.write(text, "example.cu")
            self.shell("! command -v nvcc || nvcc -std=c++20 -Ibuild/include -x c++ -c example.cu")
        elif language == "tablegen":
            assert text.strip() in (ROOT / "dialects/Kernel/DenseOps.td").read_text()
        elif commands := [how for start, how in COMMAND_OF.items() if text.startswith(start)]:
            self.expect(commands[0], text + "...")
        else:
            # A block that is none of the above has to be a program.
            self.program(text, "texc")


def read_blocks(page):
    """Those to follow. test/Install builds what the CMake blocks quote; test/python runs Python."""
    return [
        (language, text)
        for _, language, text in FENCE.findall(page.read_text())
        if language not in ("cmake", "python", "pycon")
        and not (language == "sh" and NOT_RUN.search(text))
    ]


def name_of(path):
    return path.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("page", [page for page in PAGES if read_blocks(page)], ids=name_of)
def test_page(texc, page):
    reader = Reader(texc)
    for language, text in read_blocks(page):
        reader.follow(language, text)


def test_shown_output_is_compared():
    assert shows("a  1\n...\nc ..., d\n", "a 1\nb\nc 3, d\n")
    assert not shows("a 1\n...\n", "a 2\nb\n")
    assert not shows("a 1\n", "a 1\nb\n")


def read_anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_somewhere():
    broken = []
    for page in PAGES:
        prose = re.sub(r"`[^`]*`", "", FENCE.sub("", page.read_text()))
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in read_anchors(target)):
                broken.append(f"{name_of(page)}: {path}#{anchor}")
    assert broken == []


def test_readme_lists_every_page():
    table = (ROOT / "README.md").read_text().split("## Manual")[1]
    assert [page.name for page in ROOT.glob("docs/*.md") if f"({name_of(page)})" not in table] == []


def test_architecture_names_files_that_exist():
    paths = re.findall(r"`(\w+/[\w/.]*)`", (ROOT / "docs/architecture.md").read_text())
    bases = [ROOT, ROOT / "compiler", ROOT / "runtime/include", ROOT / "runtime/src"]
    assert paths
    assert [path for path in paths if not any((base / path).exists() for base in bases)] == []


@pytest.mark.parametrize("example", sorted(ROOT.glob("examples/*/*.texc")), ids=name_of)
def test_example_has_a_plan(texc, example):
    assert texc.explain(example)["flops"] > 0
