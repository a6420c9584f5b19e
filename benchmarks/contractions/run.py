"""Compares texc with NumPy, TBLIS and GEMM and prints Markdown.

The problems are those of catalogue.py, unless .tccg files are given.
Needs the packages in requirements.txt. Without pytblis it leaves TBLIS out.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Any

from command import add_options
from problem import find_problems
from report import Result, Roofline, plot, summary, table

AVX2 = {
    "TEXC_NO_AVX512": "1",
    "TEXC_CXXFLAGS": "-march=x86-64-v3",
    "OPENBLAS_CORETYPE": "Haswell",
    "BLIS_ARCH_TYPE": "haswell",
}


def probe_tblis_kernels() -> str:
    probe = "import numpy, pytblis; a = numpy.eye(9); pytblis.contract('ik,kj->ij', a, a)"
    environment = os.environ | {"BLIS_ARCH_DEBUG": "1"}
    result = subprocess.run([sys.executable, "-c", probe], env=environment, capture_output=True)
    chosen = re.search(r"sub-configuration '(\w+)'", result.stderr.decode())
    return chosen[1] if chosen else "unknown"


def choose_tblis_kernels() -> str:
    """Keeps TBLIS from kernels that are too narrow for a processor that is newer than it is."""
    flags = Path("/proc/cpuinfo").read_text().split()
    if "avx512f" in flags:
        os.environ.setdefault("BLIS_ARCH_TYPE", "skx")
    elif "avx2" in flags and probe_tblis_kernels() == "generic":
        os.environ.setdefault("BLIS_ARCH_TYPE", "haswell")
    return probe_tblis_kernels()


def run_json(command: list[str], options: argparse.Namespace) -> Any:
    environment = os.environ | {"OMP_NUM_THREADS": str(options.threads)}
    command = shlex.split(options.wrapper) + command
    result = subprocess.run(command, stdout=subprocess.PIPE, env=environment)
    if result.returncode != 0:
        raise SystemExit(f"{shlex.join(command)} failed")
    return json.loads(result.stdout)


def measure(path: Path, options: argparse.Namespace) -> Result:
    """Uses a new process, so that no case inherits another's memory or threads."""
    command = [sys.executable, str(Path(__file__).with_name("measure.py")), str(path)]
    for name in ("build", "threads", "dtype", "strategies", "rounds", "repeat"):
        command.append(f"--{name}={getattr(options, name)}")
    result = Result(**run_json(command + ["--primes"] * options.primes, options))
    rates = ", ".join(f"{name} {rate:.1f}" for name, rate in result.rates.items())
    print(f"{result.name}: {rates}", file=sys.stderr)
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", type=Path, nargs="*", help="folders, or .tccg files")
    add_options(parser, "auto")
    parser.add_argument("--primes", action="store_true", help="move extents to nearby primes")
    parser.add_argument("--avx2", action="store_true", help="hold every library to AVX2")
    parser.add_argument("--rounds", type=int, default=3, help="the turns that each library gets")
    parser.add_argument("--repeat", type=int, default=2, help="the timed calls in a turn")
    parser.add_argument("--plot", type=Path, help="measure the roofline and draw it in this SVG")
    parser.add_argument("--wrapper", default="", help="run each case under, say, 'taskset -c 0,1'")
    options = parser.parse_args()

    paths = find_problems(options.problems, options.build)
    probe = options.build / "bin" / "roofline"
    if options.plot and options.avx2:
        parser.error("the roofline is that of the whole processor, so --plot excludes --avx2")
    if options.plot and not probe.exists():
        parser.error(f"--plot needs: cmake --build {options.build} --target roofline")

    if options.avx2:
        os.environ.update(AVX2)
    tblis = choose_tblis_kernels()
    results = sorted((measure(path, options) for path in paths), key=lambda r: r.intensity)
    print(f"GFLOP/s, {options.dtype}, threads: {options.threads}")
    print(f"NumPy's BLAS: {results[0].blas}; TBLIS's kernels: {tblis}")
    print(f"\n{table(results)}\n\n{summary(results)}")
    if options.plot:
        plot(results, Roofline(**run_json([str(probe), options.dtype], options)), options.plot)


if __name__ == "__main__":
    main()
