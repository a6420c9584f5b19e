#!/usr/bin/python3
"""Measures the block ratio and the time of each ordering, and of ParTI's Lexi-Order.

Blocks are 128 wide, and Lexi-Order makes five iterations. Prints Markdown.
"""

import subprocess
import tempfile
from pathlib import Path

from common import Texc, make_parser, parse_options, print_header, print_row, read_number


def run_parti(parti: Path, texc: Path, tensor: Path, threads: int) -> tuple[float, float]:
    """The block ratio and the seconds of the reordering."""
    with tempfile.TemporaryDirectory() as folder:
        copy = f"{folder}/tensor.tns"
        subprocess.run([texc, "tensor", "convert", tensor, copy, "--output-tns=parti"], check=True)
        flags = f"-e 1 -n 5 -b 7 -k 16 -m 0 -d -1 -t {threads}".split()
        output = subprocess.check_output([parti, "-i", copy, *flags], text=True)
    return read_number("alpha_b:", output), read_number(r"\[Renumbering\]:", output)


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--parti", type=Path, help="ParTI's example 'mttkrp_hicoo_reorder'")
    options = parse_options(parser)
    texc = Texc(options)

    print_header("tensor", "ordering", "block ratio", "slice size per block", "HiCOO / COO", "s")
    for tensor in options.tensors:
        for ordering in ("none", "bfs-mcs", "lexi"):
            stats = texc("tensor", "stats", tensor, "--block-size=128", f"--reorder={ordering}")
            found = stats["reordered"].get(ordering, stats)
            storage = found["storage_bytes"]
            print_row(
                tensor.stem,
                ordering,
                f"{found['block_ratio']:.3f}",
                f"{found['slice_size_per_block']:.3f}",
                f"{storage['hicoo'] / storage['coo']:.2f}",
                f"{found['seconds']:.2f}" if "seconds" in found else "",
            )
        if options.parti:
            ratio, seconds = run_parti(options.parti, options.texc, tensor, options.threads)
            print_row(tensor.stem, "ParTI's lexi", f"{ratio:.3f}", "", "", f"{seconds:.1f}")


if __name__ == "__main__":
    main()
