"""The sizes, options and operands of a program that is being drawn."""

import random
from dataclasses import replace

import numpy as np

from . import operands
from .evaluation import evaluate
from .expressions import LETTERS, SCALAR, Expr, Unsuitable, extents_of, number
from .hardship import Hardship
from .program import Operand, Program
from .rounding import Value

MATRIX_FORMATS = ["CSR", "CSC"]
FORMATS = ["Sparse", "Sparse", "COO", "CSF", "FCOO", "HiCOO", "ModeGeneric", "ModeSpecific"]
# Each option, how often it is given, and its values.
OPTIONS = [
    ("--dtype", 0.25, ["f32"]),
    ("--layout", 0.25, ["row"]),
    ("--accuracy", 0.3, ["stable"]),
    ("--threads", 0.7, [1, 2, 3, 5]),
    ("--strategy", 0.4, ["log", "ttgt", "gett", "loops"]),
    ("--reorder", 0.3, ["none", "lexi", "bfs-mcs", "random"]),
    ("--memory-limit", 0.2, ["4K", "64K", "4M"]),
]
# A target for which even these small arrays are too large, so that kernels are fused and tiled.
TINY_CACHES = [
    f"--machine={field}"
    for field in ("l2_bytes=32", "l3_bytes=4096", "bytes_per_second=1e5", "call_seconds=1e-12")
]
# Most of these arrays are small, and so would seldom meet the library's kernels.
INLINING = [
    [],
    ["--inline-limit=0"],
    ["--no-exceptions"],
    ["--inline-limit=0"],
    ["--inline-limit=30"],
]


class Scope:
    """Operands and subexpressions recur, so that the compiler finds things to share."""

    def __init__(self, seed, dtype=None):
        self.random = random.Random(seed)
        self.rng = np.random.default_rng(seed)
        self.program = self.draw_settings(
            (TINY_CACHES if seed % 3 == 2 else []) + INLINING[seed % 5]
        )
        if dtype:
            options = (*self.program.without("--dtype").options, f"--dtype={dtype}")
            self.program = replace(self.program, options=options)
        self.sparse_share = [0, 0.15, 0, 0.5][seed % 4]
        # The share of the operands that are hard. Those of idioms all are, unless this is 0.
        self.hard_share = self.random.choice([0, 0.2, 0.4, 0.4, 0.7])
        degree = 0.4 if self.program.dtype() == np.float32 else 1
        self.hardship = Hardship(self.rng, degree if self.hard_share else 0)
        self.values = self.program.initial_values()
        # Names and subexpressions that may be used again.
        self.names = []
        self.pool = []
        self.assignable = []

    def chance(self, probability):
        return self.random.random() < probability

    def draw_settings(self, target):
        choice = self.random.choice
        extents = [*self.random.sample([2, 3, 4, 5, 7, 9], 3), choice([6, 11, 17, 37])]
        if self.chance(0.2):
            extents[0] = choice([0, 1, 1])
        if self.chance(0.1):
            # Enough for tiles, blocked factorizations and threads.
            extents[2:] = choice([13, 29]), choice([70, 131, 263])
        sizes = dict(zip(LETTERS, extents, strict=True))
        # An estimate need not be near the truth, or even in the same order as the others.
        share = choice([0, 0, 0.5, 1])
        estimates = {size: choice([10, 300, 2000]) for size in sizes if self.chance(share)}
        options = [f"{name}={choice(values)}" for name, p, values in OPTIONS if self.chance(p)]
        # Otherwise the plan is made for the data, which are small.
        if self.chance(0.3):
            options += [f"--size={size}={value}" for size, value in estimates.items()]
        return Program(sizes, estimates, (*options, *target))

    def size(self):
        return self.random.choice(list(self.program.sizes))

    def side(self):
        return None if self.chance(0.25) else self.size()

    def draw_format(self, shape):
        is_matrix = len(shape) == 2 and None not in shape
        return self.random.choice(FORMATS + 2 * MATRIX_FORMATS * is_matrix)

    def tame(self, shape, properties):
        extents = extents_of(shape, self.program.sizes)
        if np.prod(extents) > 80_000 or len(extents) > 6:
            raise Unsuitable
        return operands.random_array(extents, properties, self.rng)

    def draw_array(self, shape, properties, keyword, sparse):
        if keyword:
            return np.eye(*extents_of(shape, self.program.sizes)) * (keyword == "IdentityMatrix")
        array = self.tame(shape, properties)
        if self.chance(self.hard_share):
            array = self.hardship.harden(array, properties)
        return operands.thin_out(array, "Symmetric" in properties, self.rng) if sparse else array

    def declare(self, shape, properties=(), keyword=None, sparse=False, array=None, private=False):
        """A new operand, which unless it is `private` may be drawn again."""
        if array is None:
            array = self.draw_array(shape, properties, keyword, sparse)
        with np.errstate(over="ignore"):
            array = np.asarray(array, self.program.dtype()).astype(float)
        if not np.isfinite(array).all() or (
            "Positive" in properties and not array.diagonal().all()
        ):
            raise Unsuitable
        name = Expr("name", shape, data=f"{(keyword or 'A')[0]}{len(self.program.operands)}")
        if not private:
            self.names.append(name)
        if not (private or keyword or properties):
            self.assignable.append(name)
        if not keyword and not sparse and None not in shape and self.chance(0.15):
            properties = (*properties, self.random.choice(["RowMajor", "ColumnMajor"]))
        sparse_format = self.draw_format(shape) if sparse else None
        self.program.operands[name.data] = Operand(shape, array, properties, keyword, sparse_format)
        self.values[name.data] = Value.of(array, self.program.dtype())
        return name

    def conditioned(self, shape, properties, digits):
        """A matrix whose condition number is up to 10 to the power `digits`."""
        array = self.hardship.grade(self.tame(shape, ("FullRank",)), properties, digits)
        return self.declare(shape, properties, array=array)

    def near(self, expr):
        """An operand that has nearly the value of `expr`."""
        array = evaluate(expr, self.values).reference
        noise = self.rng.standard_normal(array.shape) / self.hardship.factor(11)
        return self.declare(expr.shape, array=array * (1 + noise))

    def draw_properties(self, shape):
        if len(shape) > 2 or None in shape:
            return ("Positive",) if self.chance(0.5 if shape == SCALAR else 0.1) else ()
        rows, columns = (self.program.sizes[size] for size in shape)
        if shape[0] == shape[1]:
            return self.random.choice(operands.ANY_SHAPE + 2 * operands.SQUARE)
        return self.random.choice(
            operands.ANY_SHAPE + (operands.TALL if rows >= columns else operands.WIDE)
        )

    def leaf(self, shape):
        known = [name for name in self.names if name.shape == shape]
        if known and self.chance(0.6):
            return self.random.choice(known)
        if shape == SCALAR and self.chance(0.4):
            if self.chance(0.1):
                return Expr("name", SCALAR, data=self.size())
            return number(self.random.choice([2, 0.5, 1, 3, 0.25]))
        if len(shape) == 2 and None not in shape and self.chance(0.08):
            return self.declare(
                shape, keyword=self.random.choice(3 * ["IdentityMatrix"] + ["ZeroMatrix"])
            )
        if shape != SCALAR and self.chance(self.sparse_share * (0.4 if None in shape else 1)):
            has_property = len(shape) == 2 and shape[0] == shape[1] and self.chance(0.3)
            properties = self.random.choice(operands.SPARSE_SQUARE) if has_property else ()
            return self.declare(shape, properties, sparse=True)
        return self.declare(shape, self.draw_properties(shape))
