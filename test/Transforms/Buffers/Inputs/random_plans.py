"""Writes random plans on 2 x 2 matrices, and a program that checks their results.

Usage: random_plans.py FOLDER [SEED]
"""

import random
import sys
from pathlib import Path

PLANS = 200
# The first few are long, so that a value has many readers before one overwrites it.
LONG_PLANS = 10
ELEMENTS = [(0, 0), (1, 0), (0, 1), (1, 1)]
COVERS = {"": lambda i, j: True, "lower ": lambda i, j: i >= j, "upper ": lambda i, j: i <= j}


class Plan:
    """Grows one function, and evaluates it on whole numbers, which doubles hold exactly."""

    def __init__(self, rng):
        self.rng = rng
        self.inputs = {name: {e: rng.randint(-2, 2) for e in ELEMENTS} for name in "ABC"}
        self.values = dict(self.inputs)
        self.lines = []

    def pick(self):
        names = list(self.values)
        return self.rng.choice(names[-2:] if self.rng.random() < 0.5 else names[:9])

    def operand(self, triangles=False):
        name = self.pick()
        part = self.rng.choice(["", "", *COVERS]) if triangles else ""
        stored = {e: self.values[name][e] * COVERS[part](*e) for e in ELEMENTS}
        if self.rng.random() < 0.25:
            return f"trans {part}%{name} : !M", {(i, j): stored[j, i] for i, j in ELEMENTS}
        return f"{part}%{name} : !M", stored

    def destination(self):
        """The name of a destination, and whether the kernel adds to it."""
        if self.rng.random() < 0.4:
            return "empty", False
        return self.pick(), self.rng.random() < 0.7

    def gemm(self):
        (left, a), (right, b) = self.operand(), self.operand()
        target, adds = self.destination()
        value = {(i, j): a[i, 0] * b[0, j] + a[i, 1] * b[1, j] for i, j in ELEMENTS}
        if adds:
            value = {e: value[e] + self.values[target][e] for e in ELEMENTS}
        beta = "%one" if adds else "%zero"
        return f"gemm ins(%one : f64, {left}, {right}, {beta} : f64) outs(%{target} : !M)", value

    def map(self):
        (left, a), (right, b) = self.operand(triangles=True), self.operand()
        target, adds = self.destination()
        part = "" if target == "empty" else self.rng.choice(["", *COVERS])
        old = self.values.get(target, a)
        value = {e: a[e] - b[e] + adds * old[e] if COVERS[part](*e) else old[e] for e in ELEMENTS}
        total = "%r = arith.addf %d, %old : f64 kernel.yield %r" if adds else "kernel.yield %d"
        body = f"^bb0(%a: f64, %b: f64, %old: f64): %d = arith.subf %a, %b : f64 {total} : f64"
        return f"map ins({left}, {right}) outs({part}%{target} : !M) {{ {body} }}", value

    def copy(self):
        source, value = self.operand()
        return f"copy ins({source}) outs(%{self.destination()[0]} : !M)", value

    def grow(self):
        text, value = self.rng.choice([self.gemm, self.map, self.map, self.copy])()
        if max(map(abs, value.values())) < 2**20:
            name = f"t{len(self.lines)}"
            self.values[name] = value
            self.lines.append(f"%{name} = kernel.{text}")


def literal(matrices):
    return "{" + ", ".join(str(matrix[e]) for matrix in matrices for e in ELEMENTS) + "}"


def generate(name, length, rng):
    """The function, and the statements that check it."""
    plan = Plan(rng)
    for _ in range(length):
        plan.grow()
    outputs = {output: plan.pick() for output in rng.sample("ABCXY", rng.randint(1, 4))}
    arguments = ", ".join(f'%{n}: !M {{algebra.name = "{n}"}}' for n in plan.inputs)
    results = ", ".join(f'!M {{algebra.name = "{n}"}}' for n in outputs)
    returned = ", ".join(f"%{value}" for value in outputs.values())
    function = [
        f"func.func @{name}({arguments}) -> ({results}) {{",
        "%zero = arith.constant 0.0 : f64",
        "%one = arith.constant 1.0 : f64",
        "%empty = tensor.empty() : !M",
        *plan.lines,
        f"return {returned} : {', '.join(['!M'] * len(outputs))}",
        "}",
    ]
    junk = dict.fromkeys(ELEMENTS, 77)
    before = plan.inputs | {output: junk for output in outputs if output not in plan.inputs}
    after = before | {output: plan.values[value] for output, value in outputs.items()}
    views = ", ".join(f"texc::columnMajor(&m[{4 * n}], 2, 2)" for n in range(len(before)))
    check = (
        f'm = {literal(before.values())}; {name}({views}); assert("{name}" && '
        f"(m == Memory{literal(after.values())}));"
    )
    return "\n".join(function), check


def main():
    folder = Path(sys.argv[1])
    rng = random.Random(int(sys.argv[2]) if len(sys.argv) > 2 else 1)
    lengths = [60 if n < LONG_PLANS else rng.randint(0, 6) for n in range(PLANS)]
    plans = [generate(f"plan{n}", length, rng) for n, length in enumerate(lengths)]
    functions, checks = zip(*plans, strict=True)
    (folder / "plans.mlir").write_text("\n".join(["!M = tensor<2x2xf64>", *functions]))
    start = ['#include "plans.cpp"', "#include <cassert>", "using Memory = std::array<double, 20>;"]
    (folder / "main.cpp").write_text("\n".join([*start, "int main() { Memory m;", *checks, "}"]))


main()
