#!/usr/bin/python3
"""Times the reading of a .tns file, plain and compressed. Prints Markdown. Needs numpy.

The entries are in random order, so the time includes a full sort. Values have seven digits.
"""

import argparse
import gzip
import json
import os
import subprocess
import time
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
EXTENTS = (320_000, 2_000_000, 1_600_000)
MILLION = 1_000_000


def spell(numbers: np.ndarray, end: str, least_digits: int = 1) -> np.ndarray:
    """A row of characters for each number of up to seven digits, with NUL for leading zeros."""
    text = np.full((len(numbers), 8), ord(end), np.uint8)
    for place in range(7):
        text[:, 6 - place] = (ord("0") + numbers % 10) * ((numbers > 0) | (place < least_digits))
        numbers = numbers // 10
    return text


def write_tensor(path: Path, millions: int) -> None:
    rng = np.random.default_rng(0)
    partial = path.with_name("partial")
    with gzip.open(partial, "wb", 3) if path.suffix == ".gz" else partial.open("wb") as file:
        for _ in range(millions):
            whole, fraction = (rng.integers(n, size=MILLION, dtype=np.int32) for n in (10, MILLION))
            fields = [spell(rng.integers(1, n, MILLION, np.int32, True), " ") for n in EXTENTS]
            text = np.hstack([*fields, spell(whole, "."), spell(fraction, "\n", 6)])
            file.write(text[text != 0].tobytes())
    partial.rename(path)


def measure(texc: Path, path: Path) -> tuple[float, float, int]:
    """The seconds to load, those of the whole of `texc tensor stats`, and its peak bytes."""
    start = time.perf_counter()
    with subprocess.Popen([texc, "tensor", "stats", path, "--json"], stdout=subprocess.PIPE) as run:
        assert run.stdout
        report = json.load(run.stdout)
        usage = os.wait4(run.pid, 0)[2]
    return report["load_seconds"], time.perf_counter() - start, 1024 * usage.ru_maxrss


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--texc", type=Path, default=ROOT / "build" / "bin" / "texc")
    parser.add_argument("--work", type=Path, default=ROOT / "build" / "benchmarks" / "sparse")
    parser.add_argument("--millions", type=int, default=5, help="of nonzeros")
    options = parser.parse_args()

    options.work.mkdir(parents=True, exist_ok=True)
    print("| nonzeros | file | MB | load, s | ns each | all of `stats`, s | peak memory, MB |")
    print("| ---: | --- |" + " ---: |" * 5)
    millions = options.millions
    for suffix in (".tns", ".tns.gz"):
        path = options.work / f"random{millions}{suffix}"
        if not path.exists():
            write_tensor(path, millions)
        load, whole, peak = min(measure(options.texc, path) for _ in range(2))
        print(
            f"| {millions} million | {suffix} | {path.stat().st_size / 1e6:.0f} | {load:.2f} "
            f"| {load / millions * 1e3:.0f} | {whole:.2f} | {peak / 1e6:.0f} |"
        )


if __name__ == "__main__":
    main()
