"""scripts/tidy.py skips a source only if nothing that its result depends on has changed."""

import json
import os
import shutil
import subprocess

import pytest
from conftest import ROOT

pytestmark = pytest.mark.skipif(
    not shutil.which("clang-tidy-22"), reason="scripts/setup lint installs clang-tidy"
)

SETTINGS = "Checks: -*,modernize-use-nullptr\nWarningsAsErrors: '*'\nHeaderFilterRegex: '.*'\n"
SOURCE = '#include "a.h"\ntypedef int Count;\n#ifdef OLD\nint *old = 0;\n#endif\n'


def write_commands(folder, flags=""):
    source = str(folder / "a.cpp")
    command = f"clang++-22 {flags} -c {source}"
    entry = {"directory": str(folder), "file": source, "command": command}
    (folder / "compile_commands.json").write_text(json.dumps([entry]))


def tidy(folder, source="a.cpp"):
    """The status, and whether the source was checked."""
    result = subprocess.run(
        [ROOT / "scripts" / "tidy.py", folder, folder / source],
        env={**os.environ, "XDG_CACHE_HOME": str(folder / "cache")},
        capture_output=True,
        text=True,
    )
    assert "of 1 sources" in result.stdout, result.stderr
    return result.returncode, "checked 1 of" in result.stdout


@pytest.fixture
def passed(tmp_path):
    files = {".clang-tidy": SETTINGS, "a.cpp": SOURCE, "a.h": '#include "b.h"\n', "b.h": ""}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    write_commands(tmp_path)
    assert tidy(tmp_path) == (0, True)
    return tmp_path


def test_skips_what_has_passed(passed):
    (passed / "b.h").touch()
    assert tidy(passed) == (0, False)


@pytest.mark.parametrize(
    "name, text",
    [
        ("a.cpp", "int *pointer = 0;\n"),
        ("b.h", "int *pointer = 0;\n"),
        ("b.h", '#include "missing.h"\n'),
        (".clang-tidy", SETTINGS.replace("use-nullptr", "use-using")),
    ],
)
def test_a_changed_file_fails_every_time(passed, name, text):
    (passed / name).write_text(text)
    assert tidy(passed) == tidy(passed) == (1, True)


def test_sees_changed_flags(passed):
    write_commands(passed, "-DOLD")
    assert tidy(passed) == (1, True)


def test_never_skips_a_source_without_a_command(passed):
    (passed / "other.cpp").write_text(SOURCE)
    assert tidy(passed, "other.cpp") == tidy(passed, "other.cpp") == (0, True)
