#!/usr/bin/python3
"""Compares the fits of `texc cp` and `texc tucker` with those of pyttb. Prints Markdown."""

import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import pyttb
from common import Texc, make_parser, parse_options, print_header, print_row

ITERATIONS = 10


def load(path: Path) -> Any:
    if path.suffix == ".npy":
        return pyttb.tensor(np.load(path).astype(float))
    entries = np.loadtxt(path)
    return pyttb.sptensor.from_aggregator(entries[:, :-1].astype(int) - 1, entries[:, -1:])


def fit_with_pyttb(method: str, tensor: Any, start: list[Any]) -> float:
    options = {"maxiters": ITERATIONS, "stoptol": 0, "printitn": 0}
    ranks = [factor.shape[1] for factor in start]
    if method == "cp":
        report = pyttb.cp_als(tensor, ranks[0], init=pyttb.ktensor(start), **options)[2]
    else:
        report = pyttb.tucker_als(tensor, ranks, init=start, **options)[2]
    return float(report["fit"])


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--rank", type=int, default=5)
    parser.add_argument("--methods", nargs="+", choices=["cp", "tucker"], default=["cp", "tucker"])
    options = parse_options(parser, ("small3",))
    texc = Texc(options)
    limits = f"--rank={options.rank}", f"--iterations={ITERATIONS}", "--tolerance=0"

    print_header("tensor", "method", "texc", "pyttb", "difference")
    for path in options.tensors:
        tensor = load(path)
        rng = np.random.default_rng(0)
        start = [rng.random((extent, options.rank)) for extent in tensor.shape]
        for method in options.methods:
            with tempfile.TemporaryDirectory() as folder:
                for mode, factor in enumerate(start):
                    np.save(f"{folder}/factor{mode}.npy", factor)
                ours = texc(method, path, *limits, f"--init={folder}")["fit"]
            theirs = fit_with_pyttb(method, tensor, start)
            print_row(
                path.stem, method, f"{ours:.10f}", f"{theirs:.10f}", f"{abs(ours - theirs):.0e}"
            )


if __name__ == "__main__":
    main()
