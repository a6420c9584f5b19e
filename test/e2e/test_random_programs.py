"""Random programs across the whole language, most of them on hard data.

Against an evaluation in extended precision, each output may have 100 times the error of the
formula as written. These variables make a long run, or look into one of its failures:

    TEXC_SEEDS=1000:4000:2     a range of seeds; 1001:4000:2 is the other half, for another process
    TEXC_STATEMENTS=4          the least length of a program, instead of 10
    TEXC_ACCURACY=fast,stable  the mode or modes to run each program in, instead of a random one
    TEXC_UNOPTIMISED=1         builds most programs at -O0, four times as fast as at the usual -O3
    TEXC_REDUCE=1              reduces a failure to a small program, and leaves its files

With `pytest --tb=line`, each failure is one line that starts with "seed".
"""

import os
import re
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from conftest import BUILD, Texc
from random_programs.generator import random_program
from random_programs.reduction import smaller_versions
from random_programs.rounding import SLACK
from sparse_files import read_sparse, write_sparse

SEEDS = range(*map(int, os.environ.get("TEXC_SEEDS", "0:40").split(":")))
STATEMENTS = int(os.environ.get("TEXC_STATEMENTS", 10))
MODES = os.environ.get("TEXC_ACCURACY")
REDUCE = os.environ.get("TEXC_REDUCE")
# Options that a program may be unable to meet, and what texc then says. It is run without them.
REFUSALS = {
    "--strategy=log": "LoG needs a matrix with stride 1",
    "--memory-limit": "memory limit",
    "--no-exceptions": "cannot use the runtime library",
}
FLAGS = os.environ.get("TEXC_CXXFLAGS", "")
LEVEL = "-O0" if os.environ.get("TEXC_UNOPTIMISED") else "-O3"
WARNINGS = "-Wall -Wextra -Werror"


def clang(*arguments):
    return subprocess.check_output(["clang++-22", *arguments], text=True).strip()


@pytest.fixture(scope="module")
def quick_build(tmp_path_factory):
    """Variables that make a build quick: the headers, and the code they share, compiled once."""
    texc = Texc(tmp_path_factory.mktemp("header"))
    text = "#include <texc/fixed.hpp>\n#include <texc/runtime.hpp>\n#include <texc/sparse.hpp>\n"
    # A few programs, which nothing calls, instantiate the templates that most others need.
    for seed in range(40 if len(SEEDS) > 200 else 12):
        program = random_program(seed, 10)[0].without(*REFUSALS)
        source = texc(texc.write(str(program), f"sample{seed}.texc"), *program.options).stdout
        text += re.sub(r"(?m)^(?=\S+ sample)", "static inline ", source)
    header = texc.write(text, "all.hpp")
    own = "-std=c++20 -march=native -ffp-contract=fast -fno-math-errno -fPIC -w"
    flags = f"{own} {LEVEL} {FLAGS}".split()
    once = ["-fpch-instantiate-templates", "-fpch-codegen"]
    clang(*flags, *once, "-I", BUILD / "include", header, "-o", f"{header}.pch")
    clang(*flags, "-shared", "-fuse-ld=lld", f"{header}.pch", "-o", f"{header}.so")
    return {
        "CXX": str(Path(__file__).parent / "random_programs" / "quick_compiler.sh"),
        "TEXC_CXXFLAGS": f"{LEVEL} {FLAGS} -include-pch {header}.pch {WARNINGS}",
        "SHARED_CODE": f"{header}.so",
        "START_FILE": clang("-print-file-name=crtbeginS.o"),
        "END_FILE": clang("-print-file-name=crtendS.o"),
    }


def run(texc, program, shapes):
    inputs = program.inputs()
    for name, operand in program.read_operands().items():
        if operand.format and operand.array.size:
            # Some zeros are stored too.
            rng, array = np.random.default_rng(0), inputs[name]
            stored = (array != 0) | (rng.random(array.shape) < 0.02)
            inputs[name] = f"{name}.tns"
            write_sparse(texc.folder / inputs[name], rng, array, stored)
    if REDUCE:
        texc.write(" ".join([*texc.bind(inputs), *program.options]), "arguments")
    outputs = texc.run(str(program), inputs, *program.options)
    sparse = [path for path in texc.folder.glob("out/*") if path.suffix != ".npy"]
    return outputs | {path.stem: read_sparse(path, shapes[path.stem]) for path in sparse}


def judge(actual, expected):
    """What is wrong with an output, if anything."""
    if actual.shape != expected.reference.shape:
        return f"has the shape {actual.shape}, not {expected.reference.shape}"
    error = expected.distance(actual)
    if error <= SLACK * expected.error:
        return None
    size = expected.size or 1
    return f"has the error {error / size:.1e}, and as written {expected.error / size:.1e}"


def find_fault(texc, program, expected):
    """What texc gets wrong, if anything, in one line."""
    try:
        actual = run(texc, program, {name: each.reference.shape for name, each in expected.items()})
    except AssertionError as error:
        freer = program.without(*(option for option, why in REFUSALS.items() if why in str(error)))
        if freer.options != program.options:
            return find_fault(texc, freer, expected)
        message = str(error).partition("\nassert ")[0].replace(f"{texc.folder}/", "")
        return f"texc failed: {' '.join(message.split())}"
    if actual.keys() != expected.keys():
        return f"the outputs are {sorted(actual)}"
    for name, value in expected.items():
        if fault := judge(actual[name], value):
            statements = [str(each) for each in program.statements() if each.target == name]
            return f"{name} {fault}: {'; '.join(statements)}"
    return None


def reduce(texc, program, expected):
    """Describes a small program that still fails. It is the last to be run."""
    while True:
        for smaller in smaller_versions(program):
            if find_fault(texc, *smaller):
                program, expected = smaller
                break
        else:
            return f"{find_fault(texc, program, expected)}\n{program}Its files: {texc.folder}"


def in_each_mode(program):
    if not MODES:
        return {"stable" if "--accuracy=stable" in program.options else "fast": program}
    others = program.without("--accuracy").options
    return {m: replace(program, options=(*others, f"--accuracy={m}")) for m in MODES.split(",")}


@pytest.mark.parametrize("seed", SEEDS)
def test_is_as_accurate_as_written(texc, quick_build, seed):
    # The modes share a build if their code is the same. A cache for all seeds would grow slow.
    texc.environment["XDG_CACHE_HOME"] = str(texc.folder)
    # A few are built just as a user's are, with no precompiled header.
    plain = {"CXX": "clang++-22", "TEXC_CXXFLAGS": f"{FLAGS} {WARNINGS}"}
    texc.environment |= plain if seed % 200 in (0, 25) else quick_build
    drawn, expected = random_program(seed, STATEMENTS)
    faults = []
    for mode, program in in_each_mode(drawn).items():
        if fault := find_fault(texc, program, expected):
            faults.append(f"seed {seed}, {mode}, {drawn.dtype().__name__}: {fault}")
            if REDUCE:
                pytest.fail(f"{faults[0]}\n{reduce(texc, program, expected)}", pytrace=False)
    if faults:
        pytest.fail(" | ".join(faults), pytrace=False)
    shutil.rmtree(texc.folder)
