#!/usr/bin/python3
"""Times MTTKRP over all modes, and an iteration of CP-ALS. Prints Markdown.

texc chooses its formats and ordering. Loading and conversion are off the clock, for SPLATT too.
"""

from pathlib import Path
from statistics import geometric_mean, mean

from common import (
    RANK,
    Texc,
    make_parser,
    mttkrp_program,
    parse_options,
    print_header,
    print_row,
    time_splatt,
)


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--splatt", type=Path, help="the program 'splatt', to compare with")
    parser.add_argument("--iterations", type=int, default=10)
    options = parse_options(parser)
    texc = Texc(options)

    compared = ("SPLATT", "speed-up") if options.splatt else ()
    print_header("tensor", "MTTKRP, ms", *compared, "iteration, ms", *compared, "set-up, s")
    speedups = []
    for tensor in options.tensors:
        order = len(texc("tensor", "stats", tensor)["extents"])
        mttkrp = texc.bench(mttkrp_program(order), tensor)["median_seconds"]
        limits = (f"--rank={RANK}", f"--iterations={options.iterations}", "--tolerance=0")
        run = texc("cp", tensor, *limits)
        ours = mttkrp, mean(run["seconds"])
        cells = [[f"{own * 1e3:.1f}"] for own in ours]
        if options.splatt:
            theirs = time_splatt(options.splatt, tensor, options.threads, options.iterations)
            speedups.append([peer / own for own, peer in zip(ours, theirs, strict=True)])
            for group, peer, speedup in zip(cells, theirs, speedups[-1], strict=True):
                group += [f"{peer * 1e3:.1f}", f"{speedup:.2f}"]
        print_row(tensor.stem, *cells[0], *cells[1], f"{run['setup_seconds']:.2f}")
    if speedups:
        means = [f"{geometric_mean(column):.2f}" for column in zip(*speedups, strict=True)]
        print_row("geometric mean", "", "", means[0], "", "", means[1], "")


if __name__ == "__main__":
    main()
