#!/usr/bin/python3
"""Table II of Baskaran et al., "Efficient and scalable computations with sparse tensors".

Times the four all-but-one products of Tucker-HOOI on a tensor of order 4, at rank 10. Every version
is compiled by texc. An intermediate is pinned by making it an output, and reuse is ruled out by
compiling each product alone. Prints Markdown.
"""

import re

from common import Texc, make_parser, parse_options, print_header, print_row

SIZES = {"i": "I", "j": "J", "k": "K", "l": "L"} | dict.fromkeys("pqrs", "10")
PRODUCTS = [
    "YA[i,q,r,s] = X[i,j,k,l] * B[j,q] * C[k,r] * D[l,s]",
    "YB[p,j,r,s] = X[i,j,k,l] * A[i,p] * C[k,r] * D[l,s]",
    "YC[p,q,k,s] = X[i,j,k,l] * A[i,p] * B[j,q] * D[l,s]",
    "YD[p,q,r,l] = X[i,j,k,l] * A[i,p] * B[j,q] * C[k,r]",
]
FROM_XAB = ["YC[p,q,k,s] = XAB[p,q,k,l] * D[l,s]", "YD[p,q,r,l] = XAB[p,q,k,l] * C[k,r]"]
PARTIAL = [
    PRODUCTS[0],
    "XA[p,j,k,l] = X[i,j,k,l] * A[i,p]",
    "YB[p,j,r,s] = XA[p,j,k,l] * C[k,r] * D[l,s]",
    "XAB[p,q,k,l] = XA[p,j,k,l] * B[j,q]",
    *FROM_XAB,
]
OPTIMAL = [
    "XCD[i,j,r,s] = X[i,j,k,l] * C[k,r] * D[l,s]",
    "YA[i,q,r,s] = XCD[i,j,r,s] * B[j,q]",
    "YB[p,j,r,s] = XCD[i,j,r,s] * A[i,p]",
    "XAB[p,q,k,l] = X[i,j,k,l] * A[i,p] * B[j,q]",
    *FROM_XAB,
]
# The programs whose times are added, and their flags.
VERSIONS: dict[str, tuple[list[list[str]], list[str]]] = {
    "no reuse, in COO": ([[product] for product in PRODUCTS], ["--format=X=coo"]),
    "no reuse": ([[product] for product in PRODUCTS], []),
    "partial reuse": ([PARTIAL], []),
    "optimal reuse": ([OPTIMAL], []),
    "texc's own plan": ([PRODUCTS], []),
}


def make_program(statements: list[str]) -> str:
    """Declares the operands: those whose name starts with X are sparse or semi-sparse."""
    lines = [f"{size} ~ 1000" for size in "IJKL"]
    for name, indices in dict(re.findall(r"(\w+)\[(.*?)\]", " ".join(statements))).items():
        shape = ", ".join(SIZES[index] for index in indices.split(","))
        lines.append(f"Tensor {name}({shape}) <{'Sparse' if name.startswith('X') else ''}>")
    return "\n".join(lines + statements) + "\n"


def main() -> None:
    options = parse_options(make_parser(__doc__), ("events4",))
    texc = Texc(options)

    for tensor in options.tensors:
        print_header(tensor.stem, "ms", "Gflop")
        for version, (programs, flags) in VERSIONS.items():
            reports = [
                texc.bench(make_program(program), tensor, *flags, "--repeat=3")
                for program in programs
            ]
            seconds = sum(report["median_seconds"] for report in reports)
            flops = sum(report["flops"] for report in reports)
            print_row(version, f"{seconds * 1e3:.0f}", f"{flops / 1e9:.1f}")


if __name__ == "__main__":
    main()
