#!/usr/bin/python3
"""Times MTTKRP over all modes in each format. Prints Markdown."""

from common import Texc, make_parser, mttkrp_program, parse_options, print_header, print_row

FORMATS = {"coo": "COO", "fcoo": "F-COO", "csf": "CSF", "hicoo": "HiCOO"}


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--reorder", choices=["none", "random", "bfs-mcs", "lexi"], default="none")
    options = parse_options(parser)
    texc = Texc(options)

    print_header("tensor", *(f"{title}, ms" for title in FORMATS.values()))
    for tensor in options.tensors:
        program = mttkrp_program(len(texc("tensor", "stats", tensor)["extents"]))
        flags = f"--reorder={options.reorder}", "--repeat=10"
        reports = (texc.bench(program, tensor, f"--format=X={name}", *flags) for name in FORMATS)
        print_row(tensor.stem, *(f"{report['seconds'] * 1e3:.1f}" for report in reports))


if __name__ == "__main__":
    main()
