"""Times --target=cuda beside torch.einsum and cupy.einsum on .tccg files, and prints Markdown.

Each result must agree with PyTorch's and with that of texc on the CPU. With --permutations it
times, beside a copy, the permutations that turn the problems' large tensors into matrices.
"""

import argparse
import math
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

import cupy
import torch
from problem import Problem, find_problems, read_problem

sys.path.append(str(Path(__file__).resolve().parents[1] / "cuda"))
import harness

# So many calls are queued together, so that a peer's time in Python is hidden.
CALLS = 10


def random_tensor(problem: Problem, indices: list[str], dtype: str) -> torch.Tensor:
    """Row-major with its indices reversed, which is the same memory as TCCG's column-major."""
    return torch.rand(problem.shape(indices)[::-1], dtype=harness.DTYPES[dtype], device="cuda")


def measure(
    problem: Problem, gpu: harness.Function, cpu: harness.Function, options: argparse.Namespace
) -> tuple[float, list[float]]:
    """The distance from the CPU's result, and the seconds of each column."""
    c, a, b = (random_tensor(problem, t, options.dtype) for t in (problem.c, problem.a, problem.b))
    operands: harness.Operands = dict(zip(problem.names, (c, a, b), strict=True))
    (actual,), (expected,) = gpu.results(operands).values(), cpu.results(operands).values()
    distance = harness.distance(actual, expected)
    harness.require_close("the GPU and the CPU", [distance], options.dtype)
    if options.once:
        return distance, []
    rule = "{},{}->{}".format(
        *(problem.letters(t)[::-1] for t in (problem.a, problem.b, problem.c))
    )
    harness.require_close(
        "texc and PyTorch", [harness.distance(actual, torch.einsum(rule, a, b))], options.dtype
    )
    x, y = cupy.from_dlpack(a), cupy.from_dlpack(b)
    calls = [
        lambda: torch.einsum(rule, a, b),
        lambda: cupy.einsum(rule, x, y),
        lambda: torch.einsum(rule, a, b).contiguous(),
        lambda: cupy.ascontiguousarray(cupy.einsum(rule, x, y)),
        gpu.bind(operands),
    ]
    return distance, harness.seconds(calls, CALLS)


def compare_contractions(paths: list[Path], options: argparse.Namespace, folder: Path) -> None:
    flags = [f"--dtype={options.dtype}"]
    on_gpu = harness.build_all(
        options.build, paths, [*flags, f"--strategy={options.strategy}"], folder, ".cu"
    )
    on_cpu = harness.build_all(options.build, paths, flags, folder, ".cpp")
    titles = ["PyTorch, ms", "CuPy, ms", "texc, ms", "speed-up", "in C's layout"]
    harness.print_head("contraction", "from the CPU", *([] if options.once else titles))
    speedups = []
    for path, gpu, cpu in zip(paths, on_gpu, on_cpu, strict=True):
        distance, times = measure(read_problem(path), gpu, cpu, options)
        cells = []
        if times:
            speedups.append([min(times[:2]) / times[4], min(times[2:4]) / times[4]])
            cells = [f"{1e3 * times[column]:.3f}" for column in (0, 1, 4)]
            cells += [f"{each:.2f}" for each in speedups[-1]]
        harness.print_row(path.stem, f"{distance:.0e}", *cells)
    if speedups:
        means = (f"{geometric_mean(column):.2f}" for column in zip(*speedups, strict=True))
        harness.print_row("geometric mean", "", "", "", "", *means)


def find_permutations(problem: Problem) -> list[tuple[list[str], list[str]]]:
    """For each tensor of 2^23 elements or more, the order that puts the summed indices last, or
    for the result the order that has the indices of `a` first."""
    found = []
    for tensor, first in (problem.a, problem.c), (problem.b, problem.c), (problem.c, problem.a):
        order = [i for i in first if i in tensor] + [i for i in tensor if i not in first]
        if order != tensor and math.prod(problem.shape(tensor)) >= 2**23:
            found.append((order, tensor) if tensor is problem.c else (tensor, order))
    return found


def time_permutation(
    problem: Problem, source: list[str], target: list[str], function: harness.Function, dtype: str
) -> list[float]:
    """The seconds of a copy, of PyTorch and of texc."""
    a, b = (random_tensor(problem, indices, dtype) for indices in (source, target))
    view = a.permute([source[::-1].index(index) for index in target[::-1]])
    if not torch.equal(function.results({"A": a, "B": b})["B"], view):
        raise SystemExit(f"error: {source} as {target} is wrong")
    flat = b.view(a.shape)
    calls = [lambda: flat.copy_(a), lambda: b.copy_(view), function.bind({"A": a, "B": b})]
    return harness.seconds(calls, CALLS)


def compare_permutations(paths: list[Path], options: argparse.Namespace, folder: Path) -> None:
    cases = {}
    for problem in map(read_problem, paths):
        for source, target in find_permutations(problem):
            text = f"B[{','.join(target)}] = A[{','.join(source)}]\n"
            text += "".join(f"{index} = {problem.extents[index]}\n" for index in source)
            cases[text] = problem, source, target
    programs = [folder / f"permutation{number}.tccg" for number in range(len(cases))]
    for program, text in zip(programs, cases, strict=True):
        program.write_text(text)
    functions = harness.build_all(
        options.build, programs, [f"--dtype={options.dtype}"], folder, ".cu"
    )
    harness.print_head("permutation", "extents", "PyTorch / copy", "texc / copy")
    shares = []
    for (problem, source, target), function in zip(cases.values(), functions, strict=True):
        copy, *others = time_permutation(problem, source, target, function, options.dtype)
        shares.append([copy / each for each in others])
        extents = " ".join(map(str, problem.shape(source)))
        name = f"{''.join(source)} as {''.join(target)}"
        harness.print_row(name, extents, *(f"{each:.2f}" for each in shares[-1]))
    for title, summary in ("geometric mean", geometric_mean), ("least", min):
        harness.print_row(title, "", *(f"{summary(c):.2f}" for c in zip(*shares, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", type=Path, nargs="*", help="folders, or .tccg files")
    parser.add_argument("--strategy", default="auto")
    parser.add_argument("--permutations", action="store_true")
    harness.add_options(parser)
    options = parser.parse_args()
    print(f"{harness.describe_machine()}, CuPy {cupy.__version__}, {options.dtype}\n")
    compare = compare_permutations if options.permutations else compare_contractions
    with tempfile.TemporaryDirectory() as folder:
        compare(find_problems(options.problems, options.build), options, Path(folder))


if __name__ == "__main__":
    main()
