"""The wheel works in a new environment, and uses nothing of the checkout or of LLVM."""

import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from conftest import BUILD, ROOT

USE = """
import numpy as np, scipy.sparse, texc
A = scipy.sparse.csr_array([[4.0, 1], [2, 3]])
assert np.allclose(texc.compile("x = inv(A)*b")(A=A, b=[5, 5]), 1)
assert np.allclose(texc.einsum("ij,jk", *np.ones((2, 300, 300))), 300)
print(open("/proc/self/maps").read())
"""


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([ROOT / "scripts" / "wheel", folder], check=True)
    [path] = folder.iterdir()
    return path


@pytest.fixture(scope="module")
def run(wheel, tmp_path_factory):
    """Runs a command in an environment that has the wheel, and borrows NumPy and SciPy."""
    home = tmp_path_factory.mktemp("home with blanks")
    venv.create(home / "env")
    python = home / "env" / "bin" / "python"
    install = ["--python", python, "install", "--no-deps", "--no-index", "--quiet", wheel]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    [packages] = (home / "env").glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    variables = {"HOME": str(home), "PATH": f"{python.parent}:{os.defpath}", "CXX": "g++"}

    def run(*command, text=""):
        return subprocess.check_output(command, input=text, cwd=home, env=variables, text=True)

    return run


def test_it_is_small_and_passes_auditwheel(wheel):
    assert wheel.stat().st_size < 60e6
    shown = subprocess.check_output([sys.executable, "-m", "auditwheel", "show", wheel], text=True)
    tag = wheel.stem.rpartition("-")[2]
    assert tag.startswith("manylinux")
    assert f'the following platform tag: "{tag}"' in " ".join(shown.split())


def test_it_brings_its_own_libraries(run):
    files = {
        Path(line[line.index("/") :])
        for line in run("python", "-c", USE).split("\n")
        if "/" in line
    }
    borrowed = Path(sysconfig.get_path("purelib")).resolve()
    ours = {file for file in files if not file.is_relative_to(borrowed)}
    assert [file for file in ours if file.is_relative_to(ROOT) or file.is_relative_to(BUILD)] == []
    assert [file for file in ours if file.name.startswith(("libLLVM", "libMLIR", "libomp"))] == []
    for name in ("libopenblas", "libdmumps", "libgomp"):
        assert {file.parent.name for file in ours if file.name.startswith(name)} == {"texc.libs"}


def test_it_has_the_command(run):
    assert run("texc", "run", "-", "a=3", text="Scalar a\nb = 2*a\n").split() == ["b:", "6"]
    assert run("texc", "--version").split()[1] == run(
        "python", "-c", "import importlib.metadata as m; print(m.version('texc'), end='')"
    )


def test_it_exports_nothing_of_llvm(run):
    core = run("python", "-c", "import texc._core as core; print(core.__file__, end='')")
    assert run("nm", "-D", "--defined-only", "--just-symbols", core).split() == ["PyInit__core"]
