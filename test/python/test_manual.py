"""The Python in the README and the manual runs, a page at a time, and prints what is shown."""

import doctest
import re
import shutil

import pytest
from conftest import ROOT

FENCE = re.compile(r"^```(python|pycon)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "page", [page for page in PAGES if FENCE.search(page.read_text())], ids=lambda page: page.name
)
def test_page(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names = {}
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    for language, text in FENCE.findall(page.read_text()):
        if language == "python":
            exec(text, names)
        else:
            session = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
            assert runner.run(session, clear_globs=False).failed == 0
            names = session.globs


def test_the_readme_starts_with_python():
    assert FENCE.search("\n".join((ROOT / "README.md").read_text().splitlines()[:25]))
