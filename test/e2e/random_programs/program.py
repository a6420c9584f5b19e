"""A program with its inputs: its text, and its expected outputs."""

import textwrap
from dataclasses import dataclass, field, replace
from functools import partial
from operator import itemgetter

import numpy as np

from .evaluation import ARITHMETIC, broadcast, drop_missing_sides, evaluate, evaluate_indexed, holds
from .expressions import LETTERS, SCALAR, SIZE_OF, Expr, extents_of
from .rounding import Value, exactly, meaningful, rounded


@dataclass(frozen=True)
class Operand:
    shape: tuple
    # None for an output.
    array: np.ndarray | None
    properties: tuple = ()
    # IdentityMatrix or ZeroMatrix, for a constant.
    keyword: str | None = None
    # Of a sparse operand.
    format: str | None = None

    def declaration(self, name):
        sizes = [size for size in self.shape if size]
        if self.shape == SCALAR:
            head = f"Scalar {name}"
        else:
            vector = "ColumnVector" if self.shape[0] else "RowVector"
            keyword = self.keyword or {1: vector, 2: "Matrix"}.get(len(sizes), "Tensor")
            head = f"{keyword} {name}({', '.join(sizes)})"
        properties = ", ".join(filter(None, [*self.properties, self.format]))
        return f"{head} <{properties}>" if properties else head


@dataclass(frozen=True)
class Statement:
    target: str
    shape: tuple
    value: Expr
    # "let", "=", "+=" or "-="
    kind: str = "="
    # Of the left side, in index notation.
    letters: str | None = None

    def __str__(self):
        left = self.target + (f"[{','.join(self.letters)}]" if self.letters else "")
        if self.kind == "let":
            return f"let {left} = {self.value}"
        return f"{left} {self.kind} {self.value}"

    def statements(self):
        yield self

    def accesses(self):
        """In order, the names that are read and the name, if any, that is then written."""
        yield self.value.names() | ({self.target} if "=" in self.kind[1:] else set()), self.target

    def execute(self, values, sizes):
        if self.letters is None:
            value = evaluate(self.value, values)
        else:
            extents = {letter: sizes[size] for letter, size in SIZE_OF.items()}
            value, letters = evaluate_indexed(self.value, set(self.letters), values, extents)
            value = broadcast(value, letters, self.letters, extents)
            value = exactly(lambda array: array.reshape(extents_of(self.shape, sizes)), value)
        if self.kind in ("+=", "-="):
            value = rounded(ARITHMETIC[self.kind[0]], values[self.target], value)
        values[self.target] = value if self.kind == "let" else meaningful(value)


@dataclass(frozen=True)
class Walk(Statement):
    """Assigns each column in turn, or all as a batch. `value` reads the position as `z`."""

    # The range of a `for` loop, or None for a batch.
    span: str | None = None

    def __str__(self):
        statement = f"{self.target}[:,z] {self.kind} {self.value}"
        if self.span:
            return f"for z = {self.span} {{ {statement} }}"
        # Outside its loop, the variable of a `for` is no safe name for an index.
        return statement.replace(",z]", ",o]")

    def execute(self, values, sizes):
        positions, result = range(sizes[self.shape[1]]), values[self.target]
        for at in reversed(positions) if "-1" in (self.span or "") else positions:
            seen = {"z": Value.of([[at + 1]], result.dtype), self.target: result}
            if not self.span:
                del seen[self.target]
            column = evaluate(self.value, values | seen)
            if self.kind != "=":
                old = exactly(itemgetter((slice(None), [at])), result)
                column = rounded(ARITHMETIC[self.kind[0]], old, column)
            result = exactly(partial(np.where, np.array(positions) == at), column, result)
        values[self.target] = meaningful(result)


@dataclass(frozen=True)
class Refactoring(Statement):
    """Factors the square `value`, and multiplies the factors again."""

    function: str = "qr"

    def __str__(self):
        factors, formula = {
            "qr": ("{0}q, {0}r", "{0}q*{0}r"),
            "eigh": ("{0}w, {0}z", "{0}z*diag({0}w)*{0}z'"),
            "svd": ("{0}u, {0}s, {0}v", "{0}u*diag({0}s)*{0}v'"),
        }[self.function]
        text = f"let {factors} = {self.function}({{1}}); {{0}} = {formula}"
        return text.format(self.target, self.value)


@dataclass(frozen=True)
class Loop:
    # A number, or the name of a size.
    count: int | str
    steps: tuple
    condition: Expr | None

    def __str__(self):
        body = textwrap.indent("\n".join(map(str, self.steps)), "  ")
        until = f" until {self.condition}" if self.condition else ""
        return f"repeat {self.count} {{\n{body}\n}}{until}"

    def statements(self):
        for step in self.steps:
            yield from step.statements()

    def accesses(self):
        for step in self.steps:
            yield from step.accesses()
        if self.condition:
            yield self.condition.names(), None

    def execute(self, values, sizes):
        for _ in range(sizes.get(self.count, self.count)):
            for step in self.steps:
                step.execute(values, sizes)
            if self.condition and holds(self.condition, values):
                break


@dataclass(frozen=True)
class Program:
    sizes: dict
    # Of the run-time sizes.
    estimates: dict
    options: tuple
    operands: dict = field(default_factory=dict)
    # Statements and loops.
    steps: list = field(default_factory=list)

    def dtype(self):
        return np.float32 if "--dtype=f32" in self.options else np.float64

    def without(self, *prefixes):
        """The same program without the options that start so."""
        kept = tuple(option for option in self.options if not option.startswith(prefixes))
        return replace(self, options=kept)

    def statements(self):
        for step in self.steps:
            yield from step.statements()

    def read_operands(self):
        """Those that are read before they are assigned."""
        read, assigned = set(), set()
        for step in self.steps:
            for names, target in step.accesses():
                read |= names - assigned
                assigned.add(target)
        return {name: operand for name, operand in self.operands.items() if name in read}

    def inputs(self):
        inputs = {}
        for name, operand in self.read_operands().items():
            if not operand.keyword:
                array = drop_missing_sides(operand.array, operand.shape)
                inputs[name] = array if array.ndim else float(array)
        # Every run-time size must be the extent of some input.
        return inputs | {f"of_{size}": np.zeros(self.sizes[size]) for size in self.estimates}

    def __str__(self):
        lines = [f"# texc {' '.join(self.options)}, with the sizes {self.sizes}"]
        for size, value in self.sizes.items():
            if size in self.estimates:
                lines.append(f"{size} ~ {self.estimates[size]}")
                lines.append(f"ColumnVector of_{size}({size}); let read_{size} = of_{size}")
            else:
                lines.append(f"{size} = {value}")
            if any(statement.letters for statement in self.statements()):
                lines.append(f"Index {', '.join(LETTERS[size])} in {size}")
        used = self.read_operands().keys() | {each.target for each in self.statements()}
        lines += [each.declaration(name) for name, each in self.operands.items() if name in used]
        return "\n".join([*lines, *map(str, self.steps), ""])

    def initial_values(self):
        arrays = {size: [[extent]] for size, extent in self.sizes.items()}
        arrays |= {name: each.array for name, each in self.operands.items()}
        return {name: Value.of(a, self.dtype()) for name, a in arrays.items() if a is not None}

    def output_shapes(self):
        hidden = {each.target for each in self.statements() if each.kind == "let"}
        return {each.target: each.shape for each in self.statements() if each.target not in hidden}

    def execute(self):
        values = self.initial_values()
        for step in self.steps:
            step.execute(values, self.sizes)
        return values

    def outputs(self, values):
        """Those among the final `values`, in the shapes that texc gives them."""
        return {
            name: exactly(partial(drop_missing_sides, shape=shape), values[name])
            for name, shape in self.output_shapes().items()
        }
