"""Expression trees, and their text.

A shape is a tuple of the names of sizes, with None for the missing side of a vector or scalar: a
row vector is (None, "n"). An array has a dimension of 1 there. The side "m*n" is a merged one, as
of a Kronecker product, in which n runs fastest; "m+n" is that of a block matrix.
"""

import math
from dataclasses import dataclass

SCALAR = (None, None)
# The index letters that run over each size.
LETTERS = {"m": "abcde", "n": "fghij", "k": "pqrst", "l": "uvwxy"}
SIZE_OF = {letter: size for size, letters in LETTERS.items() for letter in letters}


class Unsuitable(Exception):
    """The expression is too large to make a test, or its literal evaluation is meaningless."""


def extents_of(shape, sizes):
    return [math.prod(sizes[size] for size in side.split("*")) if side else 1 for side in shape]


def in_rows(items, width):
    return [list(items[start : start + width]) for start in range(0, len(items), width)]


@dataclass(frozen=True)
class Expr:
    op: str
    # None for an expression in index notation.
    shape: tuple | None
    args: tuple = ()
    # The name, number, exponent, mode or index letters, for the ops that have one.
    data: object = None

    def walk(self):
        yield self
        for arg in self.args:
            yield from arg.walk()

    def names(self):
        return {part.data for part in self.walk() if part.op == "name"}

    def letters(self):
        """Those that no `sum[...]` within it names."""
        if self.op == "[]":
            return set(self.data)
        letters = set().union(*(arg.letters() for arg in self.args))
        if self.op == "over":
            return letters - {self.data[1]}
        return letters - set(self.data) if self.op == "sum" else letters

    def __str__(self):
        match self.op:
            case "name" | "number" | "constant_block":
                return str(self.data)
            case "'":
                return f"{self.args[0].enclosed(3)}'"
            case "^" | ".^":
                return f"{self.args[0].enclosed(3)}{self.op}{self.data}"
            case "[]":
                return f"{self.args[0].enclosed(3)}[{','.join(self.data)}]"
            case "sum":
                return f"sum[{','.join(self.data)}]({self.args[0]})"
            case "over":
                return f"{self.data[0]}[{self.data[1]}]({self.args[0]})"
            case "reduction":
                return f"{self.data}({self.args[0]})"
            case "vector_norm":
                return f"norm({self.args[0]}, {self.data})"
            case "part":
                return f"{self.args[0].enclosed(3)}[{self.data[0]}]"
            case "blocks":
                rows = in_rows([*map(str, self.args)], self.data)
                return f"[{'; '.join(map(', '.join, rows))}]"
            case "where":
                return "where({} > {}, {}, {})".format(*self.args)
            case "log_det":
                return f"log(det({self.args[0]}))"
            case "<" | "<=" | ">" | ">=" | "and" | "or":
                return f" {self.op} ".join(map(str, self.args))
            case "unfold" | "mode_product" | "leading_vectors":
                return f"{self.op}({', '.join(map(str, self.args))}, {self.data})"
            case "neg":
                return f"-{self.args[0].enclosed(3)}"
            case "+" | "-" | "*" | "/" | ".*" | "./":
                # In a chain of `*` an inner product needs no parentheses, wherever it stands.
                level = self.level()
                rest = [
                    str(arg) if self.op == "*" and arg.is_bare_chain() else arg.enclosed(level + 1)
                    for arg in self.args[1:]
                ]
                return (self.op if level else f" {self.op} ").join(
                    [self.args[0].enclosed(level), *rest]
                )
        return f"{self.op}({', '.join(map(str, self.args))})"

    def is_bare_chain(self):
        first = self
        while first.op == "*":
            first = first.args[0]
        return self.op == "*" and self.data and first.level() != 1

    def factors(self):
        """Those of a product, as its text groups them. An inner product is one."""
        for position, arg in enumerate(self.args):
            is_open = arg.is_bare_chain() if position else arg.op == "*"
            is_matrix = len(arg.shape) == 2 and arg.shape != SCALAR
            yield from arg.factors() if is_open and is_matrix else [arg]

    def level(self):
        return {"+": 0, "-": 0, "*": 1, "/": 1, ".*": 1, "./": 1, "neg": 2}.get(self.op, 3)

    def enclosed(self, level):
        return str(self) if self.level() >= level else f"({self})"


def padded(sizes):
    """The shape of a value with these dimensions; one dimension makes a column."""
    return (*sizes, None, None)[: max(len(sizes), 2)]


def number(value):
    return Expr("number", SCALAR, data=value)


def transpose(expr):
    return Expr("'", expr.shape[::-1], (expr,))


def inverse(expr):
    return Expr("inv", expr.shape, (expr,))


def add(*terms):
    return Expr("+", terms[0].shape, terms)


def subtract(left, right):
    return Expr("-", left.shape, (left, right))


def quotient(value, divisor):
    return Expr("/", value.shape, (value, divisor))


def call(function, shape, *args):
    return Expr(function, shape, args)


def product(*factors, bare=False):
    """With `bare`, it is written without parentheses within another product."""
    arrays = [factor for factor in factors if factor.shape != SCALAR] or factors
    return Expr("*", (arrays[0].shape[0], arrays[-1].shape[1]), factors, bare)
