"""The fixtures of the end-to-end tests. TEXC_BUILD names the build folder, if it is not build/.

With TEXC_TARGET=cuda, whatever a test runs, checks or times is for the GPU. It is skipped if texc
refuses to compile it for one.
"""

import json
import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("TEXC_BUILD", ROOT / "build")).resolve()
QUICK_COMPILER = BUILD / "test" / "compiler.sh"
TARGET = os.environ.get("TEXC_TARGET")
NOT_FOR_GPU = re.compile(r"error: (.*--target=cuda.*)")


class Texc:
    """Runs texc in a folder of its own. A `program` is a text, or the Path of a file."""

    root = ROOT
    build = BUILD
    path = BUILD / "bin" / "texc"

    def __init__(self, folder):
        self.folder = folder
        self.target = TARGET
        self.skips_refusals = TARGET is not None
        self.environment = {**os.environ, "XDG_CACHE_HOME": str(BUILD / "test" / "cache")}
        if QUICK_COMPILER.exists() and "TEXC_CXXFLAGS" not in os.environ:
            self.environment.setdefault("CXX", str(QUICK_COMPILER))

    def __call__(self, *arguments, status=0):
        if self.target and arguments and arguments[0] in ("run", "check", "bench"):
            arguments = (*arguments, f"--target={self.target}")
        result = subprocess.run(
            [self.path, *map(str, arguments)],
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=300,
        )
        if self.skips_refusals and (refusal := NOT_FOR_GPU.search(result.stderr)):
            pytest.skip(refusal[1])
        assert result.returncode == status, result.stdout + result.stderr
        return result

    def write(self, program, name="program.texc"):
        if isinstance(program, Path):
            return program
        (self.folder / name).write_text(program)
        return self.folder / name

    def bind(self, values):
        """NAME=VALUE arguments for numbers and arrays."""
        bindings = []
        for position, (name, value) in enumerate(values.items()):
            if isinstance(value, np.ndarray):
                np.save(self.folder / f"input{position}.npy", value)
                value = f"input{position}.npy"
            bindings.append(f"{name}={value}")
        return bindings

    def run(self, program, values, *options):
        """The outputs of `texc run`, by name."""
        for old in self.folder.glob("out/*"):
            old.unlink()
        self("run", self.write(program), *self.bind(values), *options, "-o", "out")
        return {path.stem: np.load(path) for path in self.folder.glob("out/*.npy")}

    def refuse(self, program, values, *options):
        """The diagnostic of a `texc run` that must fail."""
        return self("run", self.write(program), *self.bind(values), *options, status=1).stderr

    def explain(self, program, *options):
        return json.loads(self("explain", self.write(program), "--json", *options).stdout)

    def compile_flags(self):
        """What a user passes, after the sources, to build a program on generated code."""
        library = BUILD / "lib"
        return [
            "-std=c++20",
            f"-I{BUILD / 'include'}",
            f"-L{library}",
            f"-Wl,-rpath,{library}",
            "-ltexc_runtime",
        ]


@pytest.fixture
def texc(tmp_path):
    return Texc(tmp_path)


@pytest.fixture(scope="session")
def reason_for_no_gpu(tmp_path_factory):
    """What texc says if it cannot run on a GPU here, or None."""
    texc = Texc(tmp_path_factory.mktemp("gpu"))
    command = [texc.path, "run", texc.write("Scalar a\nb = 2*a"), "a=1", "--target=cuda"]
    said = subprocess.run(command, env=texc.environment, capture_output=True, text=True).stderr
    found = re.search("no GPU can be used.*|it was built without the CUDA toolkit", said)
    return found and found[0]


@pytest.fixture
def gpu(texc, reason_for_no_gpu):
    """`texc`, running on a GPU."""
    if reason_for_no_gpu:
        pytest.skip(f"needs a GPU: {reason_for_no_gpu}")
    texc.target = "cuda"
    texc.skips_refusals = False
    return texc


@pytest.fixture
def rng():
    return np.random.default_rng(0)
