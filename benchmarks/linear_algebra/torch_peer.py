"""PyTorch as a peer: with each inverse as it is written, or with the solves of a careful user."""

from collections.abc import Callable

import numpy_peer
import torch
from problem import Problem
from translate import Phrases, translate

AS_WRITTEN: Phrases = numpy_peer.PHRASES | {
    "to scalar": "{0}.reshape(())",
    "from scalar": "like.new_ones(1, 1) * {0}",
    "from diagonal": "torch.diag({0})",
    "add diagonal": "torch.diagonal_scatter(t := {0}, t.diagonal() + {1})",
    "gram": "((t := {0}) @ t.T)",
    "triangle dense": "({0} @ {1})",
    "dense triangle": "({0} @ {1})",
    "invert": "torch.linalg.inv({0})",
    "solve": "(torch.linalg.inv({0}) @ {1})",
}
CAREFUL: Phrases = AS_WRITTEN | {name: numpy_peer.PHRASES[name] for name in ("invert", "solve")}


def solve(matrix: torch.Tensor, right: torch.Tensor, method: str) -> torch.Tensor:
    if method == "Cholesky":
        return torch.cholesky_solve(right, torch.linalg.cholesky_ex(matrix).L)
    if method == "Lu":
        return torch.linalg.solve_ex(matrix, right).result
    return torch.linalg.solve_triangular(matrix, right, upper=method == "Upper")


def invert(matrix: torch.Tensor, method: str) -> torch.Tensor:
    return solve(matrix, torch.eye(len(matrix), dtype=matrix.dtype, device=matrix.device), method)


def prepare(
    problem: Problem, inputs: list[torch.Tensor], phrases: Phrases
) -> Callable[[], list[torch.Tensor]]:
    """A function that returns the value of each assignment."""
    code = compile("\n".join(translate(problem, phrases)), problem.path.name, "exec")

    def run() -> list[torch.Tensor]:
        outputs: dict[int, torch.Tensor] = {}
        exec(code, globals(), {"inputs": inputs, "outputs": outputs, "like": inputs[0]})
        return list(outputs.values())

    return run
