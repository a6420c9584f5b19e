"""What the benchmarks in this folder share: their options, and ways to call texc and SPLATT."""

import argparse
import json
import re
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from tensors import generate

ROOT = Path(__file__).resolve().parents[2]
RANK = 16


def make_parser(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("tensors", type=Path, nargs="*", help=".tns files; default: generated")
    parser.add_argument("--texc", type=Path, default=ROOT / "build" / "bin" / "texc")
    parser.add_argument("--threads", type=int, default=2)
    return parser


def parse_options(
    parser: argparse.ArgumentParser, defaults: tuple[str, ...] = ("ratings3", "links3", "events4")
) -> argparse.Namespace:
    options = parser.parse_args()
    folder = ROOT / "build" / "benchmarks" / "decompositions"
    options.tensors = options.tensors or [generate(name, folder) for name in defaults]
    return options


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*titles: str) -> None:
    print()
    print_row(*titles)
    print_row("---", *["---:"] * (len(titles) - 1))


def read_number(pattern: str, text: str) -> float:
    """The number after `pattern` in a peer's output."""
    found = re.search(pattern + r"\s*([0-9.]+)", text)
    if not found:
        raise SystemExit(f"expected '{pattern}' in this output:\n{text}")
    return float(found[1])


class Texc:
    def __init__(self, options: argparse.Namespace) -> None:
        self.path = options.texc
        self.threads = f"--threads={options.threads}"

    def __call__(self, *arguments: str | Path) -> Any:
        """The JSON that a command prints."""
        command = [self.path, *arguments, self.threads, "--json"]
        result = subprocess.run(command, capture_output=True, text=True)
        if result.returncode != 0:
            raise SystemExit(result.stderr)
        return json.loads(result.stdout)

    def bench(self, program: str, tensor: Path, *arguments: str) -> Any:
        """Times a program on the tensor X, with random dense operands."""
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "benchmark.texc"
            path.write_text(program)
            return self("bench", path, f"X={tensor}", *arguments)


def mttkrp_program(order: int) -> str:
    """MTTKRP in every mode."""
    modes = range(order)
    lines = [f"Tensor X({', '.join(f'n{mode}' for mode in modes)}) <Sparse>"]
    lines += [f"Matrix {name}{m}(n{m}, {RANK}) <RowMajor>" for name in "UM" for m in modes]
    for mode in modes:
        others = " * ".join(f"U{other}[i{other},r]" for other in modes if other != mode)
        lines += [
            f"n{mode} ~ 100000",
            f"M{mode}[i{mode},r] = X[{','.join(f'i{index}' for index in modes)}] * {others}",
        ]
    return "\n".join(lines) + "\n"


def time_splatt(splatt: Path, tensor: Path, threads: int, iterations: int) -> tuple[float, float]:
    """The mean seconds of MTTKRP over all modes and of an iteration, each in its best setting."""
    times = []
    for copies in ("two", "all"):
        options = [f"--rank={RANK}", f"--iters={iterations}", f"--threads={threads}", "--tol=0"]
        command: list[str | Path] = [splatt, "cpd", tensor, *options, f"--csf={copies}"]
        output = subprocess.check_output([*command, "--nowrite", "--seed=1", "-v"], text=True)
        each = [float(time) for time in re.findall(r"its = +\d+ \(([0-9.]+)s\)", output)]
        times.append((read_number(r"\n +MTTKRP ", output) / len(each), sum(each) / len(each)))
    return min(mttkrp for mttkrp, _ in times), min(iteration for _, iteration in times)
