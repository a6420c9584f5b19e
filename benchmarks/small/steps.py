"""Times steps of control and estimation at small fixed sizes, beside Eigen and BLASFEO."""

import argparse
import ctypes
import os
import shlex
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
Array = NDArray[np.float64]

# The call goes through a volatile pointer, so that no side is inlined into the loop that times it.
LOOP = """
extern "C" void repeat(double *block, long calls) {
  void (*volatile call)(double *) = step;
  for (long i = 0; i < calls; ++i)
    call(block);
}
"""

BLASFEO_LOOP = """
extern "C" void repeat(double *block, long calls) {
  OPERANDS;
  Problem problem{operands};
  void (*volatile call)(Problem &) = [](Problem &each) { each.step(); };
  for (long i = 0; i < calls; ++i)
    call(problem);
  problem.finish();
}
"""


@dataclass
class Case:
    name: str
    n: int
    m: int

    def make_operands(self) -> tuple[list[Array], list[Array]]:
        """The inputs and the outputs, in the order of the function's parameters."""
        rng = np.random.default_rng(self.n)
        n, m = self.n, self.m

        def general(*shape: int) -> Array:
            return rng.standard_normal(shape) / n**0.5

        def definite(order: int) -> Array:
            root = general(order, order)
            return root @ root.T + np.eye(order)

        if self.name == "kalman":
            model = [general(n, n), definite(n), general(m, n), definite(m)]
            return [*model, general(m), general(n), definite(n)], [np.zeros(n), np.zeros((n, n))]
        if self.name == "riccati":
            inputs = [general(n, n), general(n, m), definite(n), definite(m), definite(n)]
            return inputs, [np.zeros((m, n)), np.zeros((n, n))]
        inputs = [definite(n), np.array(0.1), general(n), general(n), np.array(2.0)]
        return inputs, [np.zeros(()) for _ in range(3)]

    def find_offsets(self) -> list[int]:
        """The operands lie in one block, as in a struct, and each starts a cache line."""
        inputs, outputs = self.make_operands()
        return [0, *accumulate((array.size + 7) // 8 * 8 for array in inputs + outputs)]

    def call_texc(self) -> str:
        inputs, outputs = self.make_operands()
        arguments = [
            f"texc::columnMajor(operands[{i}], {', '.join(map(str, array.shape))})"
            if array.shape
            else f"*operands[{i}]"
            for i, array in enumerate(inputs + outputs)
        ]
        return f"{self.name}({', '.join(arguments)});"


def build(case: Case, side: str, folder: Path, options: argparse.Namespace) -> Path:
    stem = folder / f"{case.name}_{case.n}_{side}"
    library = stem.with_suffix(".so")
    sizes = f"{case.n}, {case.m}"
    places = ", ".join(f"block + {offset}" for offset in case.find_offsets())
    operands = f"#define OPERANDS double *const operands[]{{{places}}}\n"
    step = "static void step(double *block)"
    if side == "texc":
        generated = stem.with_name(f"{stem.name}_step.cpp")
        given = f"n={case.n}" + (f",m={case.m}" if case.name != "process" else "")
        command = [options.texc, HERE / f"{case.name}.texc", "--size", given, "-o", generated]
        subprocess.run(command, check=True)
        text = f'#include "{generated.stem}.hpp"\n{step} {{ OPERANDS; {case.call_texc()} }}\n{LOOP}'
        extra = [generated, f"-I{ROOT / 'runtime' / 'include'}"]
    elif library.exists():
        return library
    elif side == "Eigen":
        call = f"with_eigen::{case.name}<{sizes}>(operands);"
        text = f'#include "eigen_steps.hpp"\n{step} {{ OPERANDS; {call} }}\n{LOOP}'
        extra = [f"-I{options.eigen}"]
    else:
        problem = f"using Problem = with_blasfeo::{case.name}<{sizes}>;"
        text = f'#include "blasfeo_steps.hpp"\n{problem}\n{BLASFEO_LOOP}'
        extra = [f"-I{options.blasfeo / 'include'}", options.blasfeo / "lib" / "libblasfeo.a"]
    stem.with_suffix(".cpp").write_text(operands + text)
    flags = ["-std=c++20", "-O3", "-DNDEBUG", "-ffp-contract=fast", "-fno-math-errno"]
    flags += [*shlex.split(options.flags), "-fPIC", "-shared", "-Wl,-Bsymbolic", f"-I{HERE}"]
    command = [options.cxx, *flags, stem.with_suffix(".cpp"), *extra, "-o", library]
    subprocess.run(command, check=True)
    return library


def load(case: Case, library: Path) -> tuple[Callable[[int], float], list[Array]]:
    """A function that gives the seconds of one call among so many, and the outputs."""
    inputs, outputs = case.make_operands()
    offsets = case.find_offsets()
    memory = np.zeros(offsets[-1] + 8)
    block = memory[-memory.ctypes.data % 64 // 8 :]
    operands = []
    for array, offset in zip(inputs + outputs, offsets, strict=False):
        operands.append(block[offset : offset + array.size].reshape(array.shape, order="F"))
        operands[-1][...] = array
    repeat = ctypes.CDLL(str(library)).repeat

    def run(calls: int) -> float:
        start = time.perf_counter()
        repeat(ctypes.c_void_p(block.ctypes.data), ctypes.c_long(calls))
        return (time.perf_counter() - start) / calls

    return run, operands[len(inputs) :]


def measure(case: Case, libraries: dict[str, Path], rounds: int) -> dict[str, float]:
    """The least nanoseconds of each side. They take turns."""
    sides = {side: load(case, library) for side, library in libraries.items()}
    calls = {side: int(3e-3 / run(1000)) + 1 for side, (run, _) in sides.items()}
    for _, outputs in sides.values():
        for actual, expected in zip(outputs, sides["Eigen"][1], strict=True):
            np.testing.assert_allclose(actual, expected, rtol=1e-9, atol=1e-11)
    times = [{side: run(calls[side]) for side, (run, _) in sides.items()} for _ in range(rounds)]
    return {side: 1e9 * min(each[side] for each in times) for side in sides}


def report(cases: list[Case], results: list[dict[str, float]]) -> None:
    sides = list(results[0])
    peers = sides[1:]
    heads = [f"{side}, ns" for side in sides] + [f"over {peer}" for peer in peers]
    print("| step | n | m | " + " | ".join(heads) + " |")
    print("| --- |" + " ---: |" * (len(heads) + 2))
    for case, times in zip(cases, results, strict=True):
        cells = [case.name, str(case.n), "" if case.name == "process" else str(case.m)]
        cells += [f"{times[side]:.{1 if times[side] < 100 else 0}f}" for side in sides]
        cells += [f"{times[peer] / times['texc']:.2f}" for peer in peers]
        print("| " + " | ".join(cells) + " |")
    for peer in peers:
        ratios = [times[peer] / times["texc"] for times in results]
        mean = statistics.geometric_mean(ratios)
        print(f"\nOver {peer}: {mean:.2f} in the geometric mean, and {min(ratios):.2f} at worst.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--texc", default=ROOT / "build" / "bin" / "texc")
    parser.add_argument("--cxx", default=os.environ.get("CXX", "clang++-22"))
    parser.add_argument("--flags", default="-march=native", help="for every side")
    parser.add_argument("--eigen", default="/usr/include/eigen3", help="its headers")
    parser.add_argument("--blasfeo", type=Path, help="an installation, built with -fPIC")
    parser.add_argument("--steps", nargs="+", default=["kalman", "riccati", "process"])
    parser.add_argument("--sizes", nargs="+", type=int, default=[3, 4, 6, 8, 12, 16, 24, 32])
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--keep", type=Path, help="a folder in which the peers stay built")
    options = parser.parse_args()
    cases = [Case(name, n, (n + 1) // 2) for name in options.steps for n in options.sizes]
    sides = ["texc", "Eigen"] + (["BLASFEO"] if options.blasfeo else [])
    with tempfile.TemporaryDirectory() as temporary:
        folder = options.keep or Path(temporary)
        folder.mkdir(exist_ok=True)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            jobs = [
                {side: pool.submit(build, case, side, folder, options) for side in sides}
                for case in cases
            ]
        results = [
            measure(case, {side: job.result() for side, job in built.items()}, options.rounds)
            for case, built in zip(cases, jobs, strict=True)
        ]
    report(cases, results)


if __name__ == "__main__":
    main()
