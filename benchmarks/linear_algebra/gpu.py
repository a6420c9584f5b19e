"""Times --target=cuda beside PyTorch on a folder of problems in Linnea's language.

Each result must agree with PyTorch's and with that of texc on the CPU. The table is Markdown.
"""

import argparse
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

import numpy as np
import torch
import torch_peer
from operands import random_operand
from problem import Problem, read_problem

sys.path.append(str(Path(__file__).resolve().parents[1] / "cuda"))
import harness


def make_operands(problem: Problem, dtype: str) -> tuple[list[torch.Tensor], harness.Operands]:
    """The peer's inputs, and the same tensors with texc's outputs, by name. All are row-major."""
    rng = np.random.default_rng(0)
    arrays = [random_operand(operand, rng) for operand in problem.inputs]
    inputs = [torch.from_numpy(a).cuda().to(harness.DTYPES[dtype]).contiguous() for a in arrays]
    operands: harness.Operands = {
        output.name: inputs[0].new_full((output.rows, output.columns), torch.nan)
        for output in problem.outputs
    }
    for operand, tensor in zip(problem.inputs, inputs, strict=True):
        is_number = operand.kind == "Scalar" and operand not in problem.outputs
        operands[operand.name] = tensor.item() if is_number else tensor
    return inputs, operands


def measure(
    problem: Problem, gpu: harness.Function, cpu: harness.Function, options: argparse.Namespace
) -> tuple[float, list[float]]:
    """The distance from the CPU's results, and the seconds of the two peers and of texc."""
    inputs, operands = make_operands(problem, options.dtype)
    actual, expected = gpu.results(operands), cpu.results(operands)
    distances = (harness.distance(actual[name], expected[name]) for name in actual)
    distance = harness.require_close(
        f"{problem.path}: the GPU and the CPU", distances, options.dtype
    )
    if options.once:
        return distance, []

    peers = []
    for phrases in torch_peer.AS_WRITTEN, torch_peer.CAREFUL:
        peer = torch_peer.prepare(problem, inputs, phrases)
        final = {
            name.name: value for (name, _), value in zip(problem.assignments, peer(), strict=True)
        }
        distances = (harness.distance(actual[name], final[name]) for name in actual)
        harness.require_close(f"{problem.path}: texc and PyTorch", distances, options.dtype)
        peers.append(peer)

    # An operand that is updated starts afresh in each call, and texc pays for the copy.
    updated = [
        (actual[o.name], t) for o, t in zip(problem.inputs, inputs, strict=True) if o.name in actual
    ]
    call = gpu.bind(operands | actual)

    def run() -> None:
        for operand, original in updated:
            operand.copy_(original)
        call()

    return distance, harness.seconds([*peers, run])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", type=Path, nargs="*", help="folders, or .la files")
    harness.add_options(parser)
    options = parser.parse_args()
    entries = options.problems or [Path(__file__).resolve().with_name("problems")]
    paths = [p for e in entries for p in (sorted(e.glob("*.la")) if e.is_dir() else [e])]
    flags = [f"--dtype={options.dtype}", "--layout=row"]
    with tempfile.TemporaryDirectory() as folder:
        on_gpu = harness.build_all(options.build, paths, flags, Path(folder), ".cu")
        on_cpu = harness.build_all(options.build, paths, flags, Path(folder), ".cpp")

    print(f"{harness.describe_machine()}, {options.dtype}\n")
    titles = ["as written, ms", "careful, ms", "texc, ms", "over as written", "over careful"]
    harness.print_head("problem", "from the CPU", *([] if options.once else titles))
    speedups = []
    for path, gpu, cpu in zip(paths, on_gpu, on_cpu, strict=True):
        distance, times = measure(read_problem(path), gpu, cpu, options)
        speedups.append([peer / times[-1] for peer in times[:-1]])
        figures = [1e3 * each for each in times] + speedups[-1]
        harness.print_row(path.stem, f"{distance:.0e}", *(f"{each:.2f}" for each in figures))
    if not options.once:
        means = (f"{geometric_mean(column):.2f}" for column in zip(*speedups, strict=True))
        harness.print_row("geometric mean", "", "", "", "", *means)


if __name__ == "__main__":
    main()
