"""Formulas with their data, judged beside NumPy as written, both against extended precision."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from random_programs.factorizations import inverse as inv
from random_programs.factorizations import pivots
from random_programs.rounding import SLACK

__all__ = ["Case", "eye", "graded", "inv", "logdet", "spd"]


def eye(order, like):
    return np.eye(order, dtype=like.dtype)


def logdet(matrix):
    return np.log(np.abs(pivots(matrix))).sum()


def graded(rng, rows, columns, condition):
    rank = min(rows, columns)
    left, right = (np.linalg.qr(rng.standard_normal((side, rank)))[0] for side in (rows, columns))
    return (left * np.geomspace(1, 1 / condition, rank)) @ right.T


def spd(rng, order, condition=3):
    vectors = np.linalg.qr(rng.standard_normal((order, order)))[0]
    matrix = (vectors * np.geomspace(1, 1 / condition, order)) @ vectors.T
    return (matrix + matrix.T) / 2


@dataclass
class Case:
    """The program's output is Y, of which `part` is judged."""

    program: str
    formula: Callable
    values: dict
    part: Callable = lambda result: result
    dtype: type = np.float64
    options: list = field(default_factory=list)

    def evaluate(self, precision):
        values = {name: np.asarray(value, self.dtype) for name, value in self.values.items()}
        return self.formula(**{name: value.astype(precision) for name, value in values.items()})

    def error(self, result):
        truth = self.part(self.evaluate(np.longdouble))
        return np.linalg.norm(self.part(result) - truth) / np.linalg.norm(truth)

    def allowed_error(self):
        return SLACK * max(self.error(self.evaluate(self.dtype)), np.finfo(self.dtype).eps)

    def run(self, texc, *options):
        """Y, and what texc said."""
        dtype = "--dtype=f32" if self.dtype == np.float32 else "--dtype=f64"
        arguments = [*texc.bind(self.values), dtype, *self.options, *options, "-o", "out"]
        said = texc("run", texc.write(self.program), *arguments).stderr
        return np.load(texc.folder / "out" / "Y.npy"), said
