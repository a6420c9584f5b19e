"""Draws statements, loops and whole programs."""

import math
from dataclasses import replace

import numpy as np

from .evaluation import MAX_ELEMENTS, evaluate
from .expressions import LETTERS, SCALAR, Expr, Unsuitable, add, extents_of, number, padded, product
from .idioms import Idioms
from .program import Loop, Operand, Refactoring, Statement, Walk
from .rounding import Value
from .sparsity import ask_for_dense, dense, may_be_sparse


class Generator(Idioms):
    def __init__(self, seed, dtype):
        super().__init__(seed, dtype)
        self.count = 0
        # The assigned names whose values may be sparse.
        self.inferred = set()
        # The statements of the idiom that is being drawn.
        self.definitions = []

    def sparse_names(self):
        declared = {name for name, operand in self.program.operands.items() if operand.format}
        return declared | self.inferred

    def draw_shape(self, use_indices):
        if use_indices:
            return padded([self.size() for _ in range(self.random.choice([0, 1, 2, 2, 3, 3, 4]))])
        if self.chance(0.08):
            return (self.size(), self.size(), self.size())
        rows = self.side()
        return (rows, rows if self.chance(0.3) else self.side())

    def draw_value(self, shape, use_indices):
        """The right side of a statement, and the letters of its left."""
        if math.prod(extents_of(shape, self.program.sizes)) > MAX_ELEMENTS:
            raise Unsuitable
        if not use_indices or (shape[1] and not shape[0]):
            return self.array(shape, self.random.randint(1, 3)), None
        free = []
        for size in filter(None, shape):
            unused = [letter for letter in LETTERS[size] if letter not in free]
            if not unused:
                raise Unsuitable
            free.append(self.random.choice(unused))
        return (self.index_sum if self.chance(0.4) else self.term)(free, free, 1), "".join(free)

    def new_name(self):
        self.count += 1
        return f"X{self.count}"

    def draw_definition(self):
        name, kind = self.new_name(), "let" if self.chance(0.15) else "="
        if self.chance(0.03):
            # An output cannot have a product of run-time sizes as an extent.
            fixed = [size for size in self.program.sizes if size not in self.program.estimates]
            if not fixed:
                raise Unsuitable
            value = self.merged(*self.random.choices(fixed, k=2), self.size(), 1)
            return Statement(name, value.shape, value)
        use_indices = self.chance(0.35)
        shape = self.draw_shape(use_indices)
        value, letters = self.draw_value(shape, use_indices)
        if kind == "=" and self.chance(0.15):
            sparse = shape != SCALAR and self.chance(self.sparse_share)
            layout = ("RowMajor",) * (None not in shape and not sparse and self.chance(0.5))
            sparse_format = self.draw_format(shape) if sparse else None
            self.program.operands[name] = Operand(shape, None, layout, format=sparse_format)
        return Statement(name, shape, value, kind, letters)

    def draw_update(self, in_loop):
        """A new value for a name that has one. In a loop it must be dense."""
        sparse = self.sparse_names() if in_loop else set()
        targets = [name for name in self.assignable if name.data not in sparse]
        if not targets:
            raise Unsuitable
        target, kind = self.random.choice(targets[-6:]), self.random.choice(["=", "+=", "-="])
        value, letters = self.draw_value(target.shape, self.chance(0.35))
        if in_loop and letters is None and len(target.shape) == 2 and target.shape[0]:
            factor = self.matrix((target.shape[0], target.shape[0]), 1)
            value, kind = add(product(factor, target), value), "="
        return Statement(target.data, target.shape, value, kind, letters)

    def draw_walk(self):
        """Over the columns of a dense matrix that has been assigned."""
        assigned = {each.target for each in self.program.statements()} - self.sparse_names()
        targets = [name for name in self.assignable if name.data in assigned]
        targets = [name for name in targets if len(name.shape) == 2 and None not in name.shape]
        if not targets:
            raise Unsuitable
        target = self.random.choice(targets)
        (rows, count), position = target.shape, Expr("name", SCALAR, data="z")
        if not self.extent(count) or not self.extent(rows):
            raise Unsuitable
        wholes = [target, self.leaf((rows, count)), self.leaf((rows, rows, count))]
        columns = [
            Expr("part", padded(each.shape[:-1]), (each, position), (text, ()))
            for each, text in zip(wholes, [":,z", ":,z", ":,:,z"], strict=True)
        ]
        self.values["z"] = Value.of([[1]], self.program.dtype())
        self.names += 3 * columns
        value = self.matrix((rows, None), 2)
        self.names = [name for name in self.names if name.op == "name"]
        self.pool = [expr for expr in self.pool if "z" not in expr.names()]
        value = dense(ask_for_dense(value, self.sparse_names()), self.sparse_names())
        span = self.random.choice([None, None, f"1:{count}", f"{count}:-1:1"])
        return Walk(target.data, target.shape, value, self.random.choice(["=", "+="]), span=span)

    def draw_comparison(self):
        value = ask_for_dense(self.matrix(SCALAR, 1), self.sparse_names())
        bound = evaluate(value, self.values).reference.item() * self.random.choice([0.7, 1.4])
        if abs(bound) > np.finfo(self.program.dtype()).max:
            raise Unsuitable
        op = self.random.choice(["<", "<=", ">", ">="])
        return Expr(op, None, (value, number(float(f"{bound:.2g}"))))

    def draw_loop(self, depth):
        before, inferred = dict(self.values), set(self.inferred)
        body = [
            step for _ in range(self.random.randint(1, 4)) for step in self.draw_steps(depth + 1)
        ]
        condition = self.draw_comparison() if self.chance(0.4) else None
        if condition and self.chance(0.3):
            condition = Expr(
                self.random.choice(["and", "or"]), None, (condition, self.draw_comparison())
            )
        local = self.inferred - inferred
        self.names = [name for name in self.names if name.data not in local]
        self.assignable = [name for name in self.assignable if name.data not in local]
        self.pool = [expr for expr in self.pool if not expr.names() & local]
        few = [size for size, extent in self.program.sizes.items() if 0 < extent <= 4]
        # The body has been drawn on the values of its first pass.
        self.values = self.program.initial_values() | before
        loop = Loop(self.random.choice([1, 2, 3, 3, *few]), tuple(body), condition)
        earlier = {each.target for each in self.program.statements()}
        if all(each.target in earlier for each in loop.statements()) and self.chance(0.3):
            return replace(loop, count=0)
        return loop

    def draw_statement(self, depth):
        if self.chance(0.15):
            return self.draw_walk()
        is_update = self.chance(0.6 if depth else 0.2)
        statement = self.draw_update(depth > 0) if is_update else self.draw_definition()
        return self.admit(statement, is_update, depth)

    def admit(self, statement, is_update=False, depth=0):
        """Makes a statement valid, and its target known."""
        # `X = 2` would define a size.
        if statement.value.op == "number":
            raise Unsuitable
        statement = replace(statement, value=ask_for_dense(statement.value, self.sparse_names()))
        if depth and statement.kind != "let":
            # What outlives a pass is dense.
            if statement.letters is not None and may_be_sparse(
                statement.value, self.sparse_names()
            ):
                raise Unsuitable
            statement = replace(statement, value=dense(statement.value, self.sparse_names()))
        if not is_update and "*" not in (statement.shape[0] or ""):
            self.names.append(Expr("name", statement.shape, data=statement.target))
            self.assignable.append(self.names[-1])
        if may_be_sparse(statement.value, self.sparse_names()):
            self.inferred.add(statement.target)
        return statement

    def define(self, value, shape=None, letters=None, kind=None):
        kind = kind or ("=" if letters or self.chance(0.3) else "let")
        statement = Statement(self.new_name(), shape or value.shape, value, kind, letters)
        self.definitions.append(self.execute(self.admit(statement)))
        return self.names[-1]

    def factor(self, matrix, function):
        # Nothing else reads the product, whose small elements have the errors of its large ones.
        statement = Refactoring(self.new_name(), matrix.shape, matrix, function=function)
        self.definitions.append(self.execute(statement))

    def draw_idiom(self):
        self.definitions = []
        value = self.idiom()
        if value.op != "name":
            self.define(value, kind="=")
        return self.definitions

    def execute(self, step):
        step.execute(self.values, self.program.sizes)
        return step

    def draw_steps(self, depth=0):
        """A statement, a loop or an idiom, executed. `depth` counts the loops around it."""
        state = "names", "pool", "assignable", "inferred", "values"
        is_idiom = depth == 0 and self.chance(0.3)
        is_loop = depth < 2 and self.chance(0.12)
        while True:
            saved = {name: getattr(self, name).copy() for name in state}
            try:
                if is_idiom:
                    return self.draw_idiom()
                step = self.draw_loop(depth) if is_loop else self.draw_statement(depth)
                return [self.execute(step)]
            except Unsuitable:
                vars(self).update(saved)
                is_loop = is_loop and self.chance(0.8)


def random_program(seed, length, dtype=None):
    """A program of at least `length` statements, and its outputs."""
    generator = Generator(seed, dtype)
    program = generator.program
    while len(list(program.statements())) < length or not program.output_shapes():
        program.steps.extend(generator.draw_steps())
    return program, program.outputs(generator.values)
