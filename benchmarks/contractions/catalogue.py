"""The default problems: contractions that each bring a different difficulty."""

from pathlib import Path

# The indices of C, A and B, the first of each running fastest, and their extents in alphabetical
# order.
CATALOGUE = {
    # Bound by memory: a small matrix applied to one mode, with and without a permutation.
    "ijka-ijkp-pa": (32, 64, 64, 64, 32),
    "ajik-ipjk-ap": (20, 88, 80, 72, 20),
    "kjai-pijk-pa": (28, 61, 67, 71, 29),
    # An outer product with a short sum, as in perturbative triples.
    "abcijk-pbia-kjcp": (24, 24, 24, 10, 10, 10, 24),
    # Between the two: a long sum into a small result, and a mode of a large cube.
    "ab-paq-qpb": (200, 240, 160, 200),
    "iaj-ipj-pa": (256, 192, 160, 256),
    # Bound by arithmetic: matrices, of even and of prime extents.
    "ij-ip-pj": (2400, 2400, 2400),
    "ij-pi-jp": (2003, 2111, 1999),
    # The ladder and ring terms of coupled cluster, and one in which no extent suits a vector.
    "abij-abpq-pqij": (64, 64, 32, 32, 64, 64),
    "abij-apiq-qbjp": (96, 96, 24, 24, 96, 24),
    "aibj-qapi-pjqb": (59, 53, 37, 41, 43, 47),
}


def write_catalogue(folder: Path) -> list[Path]:
    """Writes each as a .tccg file."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = []
    for name, extents in CATALOGUE.items():
        c, a, b = map(",".join, name.split("-"))
        sizes = zip(sorted(set(name) - {"-"}), extents, strict=True)
        lines = [f"C[{c}] = A[{a}] * B[{b}]", *(f"{index} = {extent}" for index, extent in sizes)]
        paths.append(folder / f"{name}.tccg")
        paths[-1].write_text("\n".join(lines) + "\n")
    return paths
