"""Has these tests import the package of the build folder, which TEXC_BUILD may name."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("TEXC_BUILD", ROOT / "build")).resolve()

sys.path[:0] = [str(BUILD / "python")]
sys.path.append(str(ROOT / "test" / "e2e"))
os.environ["PYTHONPATH"] = str(BUILD / "python")
os.environ["XDG_CACHE_HOME"] = str(BUILD / "test" / "python-cache")
if (BUILD / "test" / "compiler.sh").exists():
    os.environ.setdefault("CXX", str(BUILD / "test" / "compiler.sh"))

# A shell starts its background jobs with Ctrl-C ignored.
PRELUDE = """
import os, signal
import numpy as np
import texc
signal.signal(signal.SIGINT, signal.default_int_handler)
"""


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture(scope="module")
def quick_builds(tmp_path_factory):
    """Builds without optimisation, with the runtime's headers parsed once, in a new cache."""
    folder = tmp_path_factory.mktemp("quick")
    header = folder / "all.hpp"
    names = ["fixed", "kept", "progress", "runtime", "sparse"]
    header.write_text("".join(f"#include <texc/{name}.hpp>\n" for name in names))
    flags = ["-std=c++20", "-march=native", "-ffp-contract=fast", "-fno-math-errno", "-fPIC", "-O0"]
    once = ["-fpch-instantiate-templates", "-I", BUILD / "python" / "texc" / "include"]
    subprocess.run(["clang++-22", *flags, *once, header, "-o", f"{header}.pch"], check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CXX", "clang++-22")
        patch.setenv("TEXC_CXXFLAGS", f"-O0 -include-pch {header}.pch -fuse-ld=lld")
        patch.setenv("XDG_CACHE_HOME", str(folder))
        yield


class Builds:
    """A cache of the test's own."""

    def __init__(self, folder):
        self.folder = folder / "texc"

    def count(self, kind="builds"):
        return len(list(self.folder.glob(f"{kind}/*.*")))


@pytest.fixture
def builds(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return Builds(tmp_path)


@pytest.fixture
def script(tmp_path):
    """Runs Python in another process, and returns what it prints."""

    def run(text, status=0):
        path = tmp_path / "script.py"
        path.write_text(PRELUDE + textwrap.dedent(text))
        result = subprocess.run(
            [sys.executable, path], capture_output=True, text=True, timeout=60, cwd=tmp_path
        )
        assert result.returncode == status, result.stdout + result.stderr
        return result.stdout

    return run
