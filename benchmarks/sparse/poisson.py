#!/usr/bin/python3
"""Times a direct solve of Poisson's equation beside MUMPS called by hand. Prints Markdown.

Each solve has a process of its own, so it orders, factors and solves from nothing. The ways take
turns, and each is judged by its fastest run.
"""

import argparse
import os
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = {
    "assembled": "Matrix A(N, N) <CSR, SPD>\nColumnVector f(N)\nu = inv(A)*f\n",
    "from_line": "Matrix T(n, n) <CSR, SPD>\nColumnVector f(N)\n"
    "u = inv(kron(eye(n), T) + kron(T, eye(n)))*f\n",
}
# A number is MUMPS's ICNTL(7).
WAYS = {
    "2": "MUMPS by hand, with the ordering that texc picks",
    "7": "MUMPS by hand, with its default ordering",
    "assembled": "texc, `inv(A)*f`",
    "from_line": "texc, `inv(kron(eye(n), T) + kron(T, eye(n)))*f`",
}


def build(folder: Path, work: Path, side: int) -> Path:
    for name, text in PROGRAMS.items():
        (work / f"{name}.texc").write_text(f"n = {side}\nN = n*n\n{text}")
        texc = folder / "bin" / "texc"
        subprocess.run([texc, f"{name}.texc", "-o", f"{name}.cpp"], cwd=work, check=True)
    cache = (folder / "CMakeCache.txt").read_text()
    mumps = dict(re.findall(r"TEXC_MUMPS_(\w+):\w+=(.*)", cache))
    sources = [Path(__file__).with_suffix(".hpp"), *(work / f"{name}.cpp" for name in PROGRAMS)]
    includes = [f"-I{path}" for path in (work, folder / "include", mumps["INCLUDE_DIR"])]
    libraries = [f"-L{folder / 'lib'}", f"-Wl,-rpath,{folder / 'lib'}", "-ltexc_runtime"]
    compiler = [os.environ.get("CXX", "clang++-22"), "-std=c++20", "-O3", "-march=native"]
    inputs = ["-x", "c++", *map(str, sources), "-x", "none", *libraries, mumps["LIBRARY"]]
    subprocess.run([*compiler, *includes, *inputs, "-o", work / "poisson"], check=True)
    return work / "poisson"


def measure(program: Path, side: int, way: str) -> float:
    seconds, residual = map(float, subprocess.check_output([program, str(side), way]).split())
    if not residual < 1e-13:
        raise RuntimeError(f"{WAYS[way]} leaves a residual of {residual}")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--side", type=int, default=1000, help="the points along the grid's side")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()

    work = options.build.resolve() / "benchmarks" / "sparse"
    work.mkdir(parents=True, exist_ok=True)
    program = build(options.build.resolve(), work, options.side)
    rounds = [
        {way: measure(program, options.side, way) for way in WAYS} for _ in range(options.rounds)
    ]
    times = {way: min(each[way] for each in rounds) for way in WAYS}
    fastest = min(seconds for way, seconds in times.items() if way not in PROGRAMS)
    print("| way | seconds | beside the faster by hand |\n| --- | ---: | ---: |")
    for way, seconds in times.items():
        print(f"| {WAYS[way]} | {seconds:.2f} | {seconds / fastest:.2f} |")


if __name__ == "__main__":
    main()
